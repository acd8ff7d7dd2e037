//! A VRM animation's expressions and look, played through a rig's own face and recorded as tracks of its shapes and
//! bones. The clip that results is an ordinary one, so a bake and an export need nothing more.

use glam::{Quat, Vec2, Vec3A};
use rigsmith_core::internal::api::{bind, bound};
use rigsmith_core::internal::document::{Keys, Rig};
use rigsmith_core::internal::face::{
    BoundFace, EYES, ExpressionKind, Face, FaceState, Pauses, WINKS, expression_named, resolve_bones, resolve_shapes,
    undotted, viseme_slot,
};
use rigsmith_core::internal::frame::{Subject, angles_of, rotation_of};
use rigsmith_core::internal::gaze::{EyeRanges, Gaze};
use rigsmith_core::internal::math::{angle_of, weight};
use rigsmith_core::internal::model::{Channel, Character, Clip, JointId, Posed, Role, SIDES, Track};
use rigsmith_core::internal::solve::Ramp;
use rigsmith_core::{Side, Solver};

use super::{Figure, key_times};

/// Exporters key every expression, used or not. A weight, or an angle in radians, that stays under this is not used.
const UNUSED: f32 = 1e-3;

/// The tracks of a clip that move the face.
pub struct FaceTracks<'a> {
    duration: f32,
    /// The X of each track is the expression's weight.
    expressions: Vec<(&'a str, &'a Track)>,
    /// Turns +Z to where the eyes look, as the head sees it.
    look: Option<&'a Track>,
}

impl<'a> FaceTracks<'a> {
    /// `None` if there are none.
    pub fn of(source: &'a Character, clip: &'a Clip) -> Option<Self> {
        let joints = source.declared.vrm_animation.as_ref()?;
        let track = |channel: Channel| clip.tracks().iter().find(|track| track.channel == channel);
        let keys = |track: &'a Track| (0..track.times.len()).map(move |index| track.key(index));
        let expressions: Vec<(&str, &Track)> = (joints.expressions.iter())
            .filter_map(|expression| Some((expression.name.as_str(), track(Channel::Translation(expression.joint))?)))
            .filter(|&(_, track)| keys(track).any(|key| key.x > UNUSED))
            .collect();
        let look = joints.look.and_then(|joint| track(Channel::Rotation(joint)));
        let look = look.filter(|&track| keys(track).any(|key| angle_of(Quat::from_vec4(key)) > UNUSED));
        (look.is_some() || !expressions.is_empty()).then_some(Self { duration: clip.duration, expressions, look })
    }
}

/// What of a rig decides how it plays face tracks.
#[derive(Clone, PartialEq)]
pub struct FaceSettings {
    face: Face,
    /// The most that the eyes turn aside, and up or down, in radians.
    eye_limits: Vec2,
    bone_ranges: Option<EyeRanges>,
    expression_ranges: Option<EyeRanges>,
}

impl FaceSettings {
    pub fn of(rig: &Rig) -> Self {
        let eyes = &rig.motion.gaze.eyes;
        let eye_limits = Vec2::new(eyes.max_yaw.to_radians(), eyes.max_pitch.to_radians()).max(Vec2::splat(UNUSED));
        let Gaze { bone_ranges, expression_ranges, .. } = rig.motion.gaze.clone();
        Self { face: rig.face.clone(), eye_limits, bone_ranges, expression_ranges }
    }
}

/// Face tracks, matched to a character.
pub struct FaceRetarget<'a> {
    tracks: FaceTracks<'a>,
    target: Figure<'a>,
    /// Of a rig that has only the face.
    solver: Solver,
    /// For each expression track, the face's slot, if that moves anything.
    slots: Vec<Option<usize>>,
    /// Empty where the eyes turn with shapes.
    eyes: Vec<(Side, JointId)>,
    eye_limits: Vec2,
    /// Those of the bones or of the shapes, whichever turn the eyes.
    ranges: Option<EyeRanges>,
}

impl<'a> FaceRetarget<'a> {
    /// `rig` and `keys` are the target's. Its face need not be enabled.
    pub fn new(tracks: FaceTracks<'a>, target: Figure<'a>, rig: &Rig, keys: &Keys) -> Self {
        let FaceSettings { mut face, eye_limits, bone_ranges, expression_ranges } = FaceSettings::of(rig);
        let eye = |side| Some((side, target.roles.get(Role::Eye(side))?));
        let mut eyes: Vec<(Side, JointId)> = SIDES.into_iter().filter_map(eye).collect();
        face.enabled = true;
        face.blink.enabled = false;
        face.look_with_shapes |= eyes.is_empty();
        let entries: Vec<(ExpressionKind, String)> =
            tracks.expressions.iter().map(|(name, _)| entry_for(&mut face, target.character, name)).collect();
        let Character { skeleton, shapes, .. } = target.character;
        let solver = bind(
            &Rig { bones: rig.bones.clone(), face, ..Rig::default() },
            &Subject { skeleton, keys, shapes, materials: &[], clips: &[] },
        );
        let face = &bound(&solver).face;
        let slot = |(kind, name): &(ExpressionKind, String)| face.slot(*kind, name).filter(|&slot| moves(face, slot));
        let slots = entries.iter().map(slot).collect();
        if face.has_look_shapes() {
            eyes.clear();
        }
        let ranges = if face.has_look_shapes() { expression_ranges } else { bone_ranges };
        Self { tracks, target, solver, slots, eyes, eye_limits, ranges }
    }

    /// A sentence for each kind of track that finds nothing to move.
    pub fn warnings(&self) -> Vec<String> {
        let unmatched = self.tracks.expressions.iter().zip(&self.slots).filter(|(_, slot)| slot.is_none());
        let names: Vec<String> = unmatched.map(|((name, _), _)| format!("\"{name}\"")).collect();
        let mut warnings = Vec::new();
        if !names.is_empty() {
            warnings.push(format!(
                "The face has nothing for these expression tracks, so they are not played: {}. Add expressions of \
                 those names in the Face workspace.",
                names.join(", ")
            ));
        }
        if self.tracks.look.is_some() && self.eyes.is_empty() && !bound(&self.solver).face.has_look_shapes() {
            let warning =
                "Its look track is not played. Give the eyes' bones their roles, or the face look expressions.";
            warnings.push(warning.to_owned());
        }
        warnings
    }

    pub fn clip(&self, name: &str) -> Clip {
        let (face, skeleton) = (&bound(&self.solver).face, &*self.target.character.skeleton);
        let rest_weights = self.target.character.rest_weights();
        let model_from_head = self.target.roles.body_frame(skeleton);
        let times = key_times(self.tracks.duration);
        let mut state = FaceState::new(face);
        let mut frames = Vec::with_capacity(times.len());
        let mut last_time = 0.0;
        for &time in &times {
            for ((_, track), slot) in self.tracks.expressions.iter().zip(&self.slots) {
                if let Some(slot) = *slot {
                    state.asked[slot] = Ramp::at(weight(track.at(time).x));
                }
            }
            let look = self.look_at(time);
            let ranges = self.ranges.as_ref();
            let looks = ranges.map_or(self.limited(look) / self.eye_limits, |ranges| ranges.weights(look));
            state.advance(face, looks, Pauses::default(), f64::from(time), time - last_time);
            last_time = time;

            let (mut pose, mut weights) = (Posed::at_rest(skeleton), rest_weights.clone());
            for &(side, eye) in self.eyes.iter().filter(|_| self.tracks.look.is_some()) {
                let look = self.limited(ranges.map_or(look, |ranges| ranges.turn_of_bone(look, side)));
                pose.turn(skeleton, eye, model_from_head * rotation_of(look) * model_from_head.inverse());
            }
            resolve_shapes(face, &mut state, &mut weights);
            resolve_bones(face, &state, skeleton, &mut pose);
            frames.push((pose.local, weights));
        }
        Clip::from_frames(name, &times, &frames, (skeleton.rest(), &rest_weights))
    }

    /// To the left and up, in radians.
    fn look_at(&self, time: f32) -> Vec2 {
        self.tracks.look.map_or(Vec2::ZERO, |track| angles_of(Quat::from_vec4(track.at(time)) * Vec3A::Z))
    }

    fn limited(&self, angles: Vec2) -> Vec2 {
        angles.clamp(-self.eye_limits, self.eye_limits)
    }
}

/// The table and the key that a track's name has in the face. An emotion that the rig lacks is sought in the model.
fn entry_for(face: &mut Face, character: &Character, name: &str) -> (ExpressionKind, String) {
    if viseme_slot(name).is_some() {
        return (ExpressionKind::Viseme, name.to_owned());
    }
    let known = EYES.iter().find(|known| known.eq_ignore_ascii_case(name));
    // A wink that the rig lacks is sought in the model too.
    if let Some(known) = known.filter(|&known| !WINKS.contains(known) || face.eyes.contains_key(*known)) {
        return (ExpressionKind::Eyes, (*known).to_owned());
    }
    let key = undotted(name);
    let in_any_case = face.emotions.keys().find(|known| known.eq_ignore_ascii_case(&key));
    let key = in_any_case.filter(|_| !face.emotions.contains_key(&key)).cloned().unwrap_or(key);
    face.emotions.entry(key.clone()).or_insert_with(|| expression_named(character, name).unwrap_or_default());
    (ExpressionKind::Emotion, key)
}

fn moves(face: &BoundFace, slot: usize) -> bool {
    let mut shapes = face.shapes.iter().flat_map(|shape| &shape.terms);
    let mut bones = face.bones.iter().flat_map(|bone| &bone.turn.terms);
    shapes.any(|&(user, share)| user == slot && share > 0.0) || bones.any(|&(user, _)| user == slot)
}
