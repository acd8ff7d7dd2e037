//! A rig's corrections and saved poses among its clips: baking them, keeping them on their frames, and what is wrong
//! with them.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use rigsmith_core::internal::body::BodyShape;
use rigsmith_core::internal::carry::CarryStyle;
use rigsmith_core::internal::document::{
    Choice, ClipEdit, CorrectedPart, CorrectionKey, Corrections, Keys, SavedPose, rig_warning,
};
use rigsmith_core::internal::frame::Playable;
use rigsmith_core::internal::model::{Clip, Humanoid};
use rigsmith_core::{Problem, ProblemKind};

use super::library::Model;
use super::open::Project;
use crate::clip_tools::speed_of;
use crate::corrections::{BodyLimb, CorrectedClip, Corrector, Target, mirrored_key, pose_as_clip};

/// What has been baked, which stays good until the body changes.
#[derive(Clone, Default)]
pub struct CorrectionCache(Arc<Mutex<Option<Baked>>>);

struct Baked {
    model: Arc<Model>,
    roles: Humanoid,
    keys: Keys,
    shape: BodyShape,
    corrector: Arc<Corrector>,
    /// At most one of each name.
    clips: Vec<(Recipe, Arc<Clip>)>,
}

#[derive(Clone)]
enum Recipe {
    Pose(SavedPose),
    Corrected { base: Arc<Clip>, keys: Vec<CorrectionKey> },
}

impl Recipe {
    fn is_pose(&self) -> bool {
        matches!(self, Self::Pose(_))
    }

    fn is_same(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Pose(ours), Self::Pose(theirs)) => ours == theirs,
            (Self::Corrected { base, keys }, Self::Corrected { base: their_base, keys: their_keys }) => {
                Arc::ptr_eq(base, their_base) && keys == their_keys
            }
            _ => false,
        }
    }
}

impl Project {
    fn with_baked<T>(&self, act: impl FnOnce(&mut Baked) -> T) -> T {
        let roles = self.roles();
        let mut cache = self.corrected.0.lock().unwrap_or_else(PoisonError::into_inner);
        cache.take_if(|baked| {
            !Arc::ptr_eq(&baked.model, &self.model) || baked.roles != roles || baked.shape != self.rig.body
        });
        // The rig has come to mention another bone, which changes no clip.
        if let Some(baked) = cache.as_mut().filter(|baked| baked.keys != self.keys) {
            baked.keys.clone_from(&self.keys);
            baked.corrector = Arc::new(Corrector::new(self));
        }
        act(cache.get_or_insert_with(|| Baked {
            model: self.model.clone(),
            roles,
            keys: self.keys.clone(),
            shape: self.rig.body.clone(),
            corrector: Arc::new(Corrector::new(self)),
            clips: Vec::new(),
        }))
    }

    pub fn corrector(&self) -> Arc<Corrector> {
        self.with_baked(|baked| baked.corrector.clone())
    }

    fn baked(&self, name: &str, recipe: Recipe) -> Arc<Clip> {
        let is_its_place =
            |(known, clip): &(Recipe, Arc<Clip>)| clip.name == name && known.is_pose() == recipe.is_pose();
        let known = self.with_baked(|baked| baked.clips.iter().find(|entry| is_its_place(entry)).cloned());
        if let Some((_, clip)) = known.filter(|(known, _)| known.is_same(&recipe)) {
            return clip;
        }
        // With the cache unlocked, so that clips can be baked side by side.
        let clip = Arc::new(match &recipe {
            Recipe::Pose(pose) => pose_as_clip(&self.corrector(), name, pose),
            Recipe::Corrected { base, keys } => {
                CorrectedClip::new(self.corrector(), base.clone(), keys.clone()).baked()
            }
        });
        self.with_baked(|baked| {
            baked.clips.retain(|entry| !is_its_place(entry));
            baked.clips.push((recipe.clone(), clip.clone()));
        });
        clip
    }

    /// The saved poses as clips, but for one whose name a clip has taken.
    pub(super) fn add_poses(&self, clips: &mut Vec<Playable>) {
        for (name, pose) in &self.rig.poses {
            if clips.iter().all(|playable| playable.clip.name != *name) {
                clips.push(Playable { clip: self.baked(name, Recipe::Pose(pose.clone())), looping: true });
            }
        }
    }

    pub(super) fn correct(&self, clips: &mut [Playable]) {
        for Playable { clip, .. } in clips {
            let Some(Corrections { muted: false, keys, .. }) = self.rig.corrections.get(&clip.name) else { continue };
            let keys: Vec<CorrectionKey> = keys.iter().filter(|key| is_baked(key)).cloned().collect();
            if !keys.is_empty() {
                *clip = self.baked(&clip.name, Recipe::Corrected { base: clip.clone(), keys });
            }
        }
    }

    /// A clip with its keys, even if they are muted as a whole. `None` if there is no such clip, or it is an export's.
    pub fn corrected_clip(&self, name: &str) -> Option<CorrectedClip> {
        if self.is_export() {
            return None;
        }
        let base = self.uncorrected_playables().0.into_iter().find(|playable| playable.clip.name == name)?.clip;
        let keys = self.rig.corrections.get(name).map(|corrections| corrections.keys.clone());
        Some(CorrectedClip::new(self.corrector(), base, keys.unwrap_or_default()))
    }

    pub fn set_correction_keys(&mut self, clip: &str, keys: Vec<CorrectionKey>) {
        if keys.is_empty() {
            self.rig.corrections.remove(clip);
        } else {
            self.rig.corrections.entry(clip.to_owned()).or_default().keys = keys;
        }
    }

    pub(super) fn copy_corrections(&mut self, from: &str, to: &str, is_wanted: impl Fn(&CorrectionKey) -> bool) {
        let Some(corrections) = self.rig.corrections.get(from).cloned() else { return };
        let keys = corrections.keys.iter().filter(|key| is_wanted(key)).cloned().collect();
        self.rig.corrections.insert(to.to_owned(), corrections);
        self.set_correction_keys(to, keys);
    }

    pub fn without_corrections(&self) -> Self {
        let mut plain = self.clone();
        plain.rig.corrections.clear();
        plain
    }

    /// Keeps a clip's keys on their poses when it is trimmed, mirrored or given another speed.
    pub(super) fn retime_corrections(&mut self, clip: &str, old: &ClipEdit, new: &ClipEdit) {
        let Some(mut corrections) = self.rig.corrections.remove(clip) else { return };
        let stretch = speed_of(old) / speed_of(new);
        let corrector = self.corrector();
        for key in &mut corrections.keys {
            key.time = key.time * stretch + (old.start.max(0.0) - new.start.max(0.0)) / speed_of(new);
            for seconds in [&mut key.hold, &mut key.fade_in, &mut key.fade_out] {
                *seconds *= stretch;
            }
            if old.mirror != new.mirror {
                *key = mirrored_key(&corrector, key, |joint| self.key_for(joint));
            }
        }
        self.rig.corrections.insert(clip.to_owned(), corrections);
    }

    /// The keys that a game needs, since they are on a carry and not in a clip.
    pub fn corrections_of_carries(&self) -> BTreeMap<String, Corrections> {
        let mut all = self.rig.corrections.clone();
        all.values_mut().for_each(|corrections| corrections.keys.retain(|key| !key.muted && key.grip.is_some()));
        all.retain(|_, corrections| !corrections.muted && !corrections.keys.is_empty());
        all
    }

    fn fault_of_carry(&self, key: &CorrectionKey) -> Option<(ProblemKind, String)> {
        let name = key.grip.as_ref()?;
        let carry = self.rig.grips.get(name).and_then(|grip| grip.carry.as_ref());
        let is_on_arm =
            matches!(Target::of_part(key.part), Some(Target::End(BodyLimb::Arm(_)) | Target::Middle(BodyLimb::Arm(_))));
        let (kind, cause) = if carry.is_none_or(|carry| carry.style == CarryStyle::Clip) {
            (ProblemKind::Missing, format!("no grip \"{name}\" has a carry with a place of its own"))
        } else if !is_on_arm || key.pin {
            (ProblemKind::NoEffect, "a carry has only hands and elbows, and no pins".to_owned())
        } else {
            return None;
        };
        Some((
            kind,
            format!("{} at {:.2} s does nothing: {cause}. It is kept until you delete it.", key_label(key), key.time),
        ))
    }

    pub(super) fn problems_of_correcting(&self) -> Vec<Problem> {
        if self.rig.corrections.is_empty() && self.rig.poses.is_empty() {
            return Vec::new();
        }
        let mut problems = Vec::new();
        let mut warn = |kind, path: String, message: String| problems.push(rig_warning(kind, path, message, None));
        let corrector = self.corrector();
        for (name, pose) in &self.rig.poses {
            if self.has_source_clip(name) {
                let message = format!("A clip is called \"{name}\" too, and hides this pose. Rename one of them.");
                warn(ProblemKind::NoEffect, format!("poses.{name}"), message);
            } else if let Some(message) = lost_bones(&corrector, pose) {
                warn(ProblemKind::Missing, format!("poses.{name}"), message);
            }
        }
        let clips = self.uncorrected_playables().0;
        for (name, corrections) in &self.rig.corrections {
            let path = format!("corrections.{name}");
            let Some(Playable { clip, .. }) = clips.iter().find(|playable| playable.clip.name == *name) else {
                let message = format!(
                    "There is no clip \"{name}\" any more. Its keys are kept: give them to another clip in Correct, or \
                     delete them."
                );
                warn(ProblemKind::Missing, path, message);
                continue;
            };
            if self.is_export() && corrections.keys.iter().any(is_baked) {
                let message = "An export's clips are finished, so a game ignores these keys. Correct the rig that it \
                               was made from.";
                warn(ProblemKind::NoEffect, path.clone(), message.to_owned());
            }
            for (index, key) in corrections.keys.iter().enumerate() {
                if let Some((kind, message)) =
                    self.fault_of_carry(key).or_else(|| fault_of(&corrector, key, clip.duration))
                {
                    warn(kind, format!("{path}.keys.{index}"), message);
                }
            }
        }
        problems
    }
}

/// Whether a key goes into its clip. The runtime plays those of a carry.
fn is_baked(key: &CorrectionKey) -> bool {
    !key.muted && key.grip.is_none()
}

/// In words: `Left hand`, or a bone's key.
pub fn key_label(key: &CorrectionKey) -> String {
    let part = key.bone.as_deref().filter(|_| key.part == CorrectedPart::Bone).unwrap_or(key.part.label());
    match &key.grip {
        Some(grip) => format!("{part} with {grip}"),
        None if key.pin => format!("{part} pin"),
        None => part.to_owned(),
    }
}

fn lost_bones(corrector: &Corrector, pose: &SavedPose) -> Option<String> {
    let lost: Vec<&str> = pose.bones.keys().filter(|key| corrector.joint(key).is_none()).map(String::as_str).collect();
    (!lost.is_empty()).then(|| {
        format!("The model has lost bones of this pose: {}. They are kept, in case they return.", lost.join(", "))
    })
}

/// Why a key does nothing, or not all that it says.
fn fault_of(corrector: &Corrector, key: &CorrectionKey, duration: f32) -> Option<(ProblemKind, String)> {
    let (label, time) = (key_label(key), key.time);
    Some(match corrector.target_of(key) {
        _ if !key.is_sound() => (
            ProblemKind::OutOfRange,
            format!("{label} at {time:.2} s has a number that is far too large, so it does nothing. Reset it."),
        ),
        None => (
            ProblemKind::Missing,
            format!(
                "The key at {time:.2} s is on \"{label}\", which the character lacks. It is kept: restore the bone, or delete the key."
            ),
        ),
        Some(target) if key.pin && !matches!(target, Target::End(_)) => {
            (ProblemKind::NoEffect, format!("{label} at {time:.2} s: only a hand or a foot can be pinned. Delete it."))
        }
        Some(_) if time - key.fade_in > duration || key.end() + key.fade_out < 0.0 => (
            ProblemKind::OutOfRange,
            format!(
                "{label} at {time:.2} s is outside the clip, which lasts {duration:.2} s. It is kept: move it or delete it."
            ),
        ),
        Some(_) => (ProblemKind::Missing, lost_bones(corrector, &key.pose)?),
    })
}
