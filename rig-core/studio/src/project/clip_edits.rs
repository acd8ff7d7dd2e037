//! Editing a rig's clips: their settings, splitting and renaming, and what is wrong with the result.

use std::sync::Arc;

use rigsmith_core::internal::document::{ClipEdit, ClipSource, CueKind, SavedPose, rig_warning, unique_name};
use rigsmith_core::internal::error::{InFile, Result, fault};
use rigsmith_core::internal::model::Clip;
use rigsmith_core::{ErrorKind, Problem, ProblemKind};

use super::clips::find_clip;
use super::library::Model;
use super::open::Project;
use crate::clip_tools::{SHORTEST_SECONDS, Span, has_motion, is_still, speed_of, warnings};
use crate::retarget::Figure;

impl Project {
    /// Whether the model or the rig has a clip of this name.
    pub fn has_clip(&self, name: &str) -> bool {
        self.has_source_clip(name) || self.rig.poses.contains_key(name)
    }

    /// One that is made from a take.
    pub(super) fn has_source_clip(&self, name: &str) -> bool {
        self.rig.clips.contains_key(name) || self.model_has_clip(name)
    }

    fn model_has_clip(&self, name: &str) -> bool {
        self.character().clips.iter().any(|clip| clip.name == name)
    }

    /// A clip's settings, also for one of the model's that has none yet. `None` for a clip that cannot be edited: an
    /// action, the generated pose, or one that an opened export has finished.
    pub fn clip_source(&self, name: &str) -> Option<ClipSource> {
        let is_editable = self.model_has_clip(name) && !self.is_export();
        self.rig.clips.get(name).cloned().or_else(|| is_editable.then(|| unedited(name)))
    }

    /// Stores a clip's settings. One of the model's that is left as it comes needs none.
    pub fn set_clip_source(&mut self, name: &str, source: ClipSource) {
        if let Some(old) = self.clip_source(name).filter(|old| old.edit != source.edit) {
            self.retime_corrections(name, &old.edit, &source.edit);
            self.retime_markers(name, &old.edit, &source.edit);
        }
        if source == unedited(name) {
            self.rig.clips.remove(name);
        } else {
            self.rig.clips.insert(name.to_owned(), source);
        }
    }

    /// The file that a clip is made from, and the whole take in it.
    pub fn take_of(&self, source: &ClipSource) -> Result<(Arc<Model>, Arc<Clip>)> {
        let from = if source.in_model { self.model.clone() } else { self.library.get(&source.file)? };
        let take = find_clip(&from.character.clips, &source.clip, |clip| &clip.name).in_file(&from.source)?.clone();
        Ok((from, take))
    }

    /// Ends a clip at `seconds` of its playing time, and makes a new one of the rest. Returns the new one's name.
    pub fn split_clip(&mut self, name: &str, seconds: f32) -> Result<String> {
        let source = self.editable_clip(name)?;
        let Span { start, end } = Span::of(&self.take_of(&source)?.1, &source.edit);
        let cut = start + seconds * speed_of(&source.edit);
        if !(start + SHORTEST_SECONDS..=end - SHORTEST_SECONDS).contains(&cut) {
            let cause = format!("splitting \"{name}\" at {seconds:.2} s would leave a part with no length");
            return Err(fault(ErrorKind::Invalid, cause, "Choose a time inside the clip."));
        }
        // The parts of `take` are `take 2`, `take 3` and so on, whichever of them is split.
        let stem = name.rsplit_once(' ').filter(|(stem, number)| number.parse::<u32>().is_ok() && self.has_clip(stem));
        let rest = unique_name(stem.map_or(name, |(stem, _)| stem), |name| self.is_motion_name(name));
        let part = |edit: ClipEdit| ClipSource { edit, ..source.clone() };
        self.set_clip_source(&rest, source.clone());
        self.copy_corrections(name, &rest, |key| key.end() + key.fade_out > seconds);
        self.copy_corrections(name, name, |key| key.time - key.fade_in < seconds);
        self.copy_markers(name, &rest, |marker| marker.time >= seconds);
        self.copy_markers(name, name, |marker| marker.time < seconds);
        self.set_clip_source(name, part(ClipEdit { end: Some(cut), ..source.edit.clone() }));
        self.set_clip_source(&rest, part(ClipEdit { start: cut, ..source.edit.clone() }));
        Ok(rest)
    }

    /// Makes another clip of the same take with the same settings, and returns its name.
    pub fn duplicate_clip(&mut self, name: &str) -> Result<String> {
        let source = self.editable_clip(name)?;
        let copy = unique_name(name, |name| self.is_motion_name(name));
        self.set_clip_source(&copy, source);
        self.copy_corrections(name, &copy, |_| true);
        self.copy_markers(name, &copy, |_| true);
        Ok(copy)
    }

    /// Whatever plays the clip follows it. A clip of the model is there under its old name again, unedited.
    pub fn rename_clip(&mut self, old: &str, new: &str) -> Result<()> {
        let source = if self.rig.poses.contains_key(old) { None } else { Some(self.editable_clip(old)?) };
        if new.is_empty() || self.is_motion_name(new) {
            let cause = format!("\"{new}\" is empty, or the name of another clip or an action");
            return Err(fault(ErrorKind::Invalid, cause, "Choose another name."));
        }
        let rig = &mut self.rig;
        if let Some(source) = source {
            rig.clips.remove(old);
            rig.clips.insert(new.to_owned(), source);
        } else if let Some(pose) = rig.poses.remove(old) {
            rig.poses.insert(new.to_owned(), pose);
        }
        if let Some(corrections) = rig.corrections.remove(old) {
            rig.corrections
                .entry(new.to_owned())
                .and_modify(|strays| strays.keys.extend(corrections.keys.clone()))
                .or_insert(corrections);
        }
        if let Some(markers) = rig.events.markers.remove(old) {
            rig.events.markers.entry(new.to_owned()).or_default().extend(markers);
        }
        rig.accepted
            .iter_mut()
            .flat_map(|accepted| &mut accepted.clip)
            .filter(|clip| *clip == old)
            .for_each(|clip| new.clone_into(clip));
        // Where either may be named, an action hides a clip of its name.
        let is_hidden = rig.motion.actions.contains_key(old);
        let channels = rig.motion.gestures.values_mut().flat_map(|gesture| &mut gesture.channels);
        let mut of_clips: Vec<&mut String> = channels.map(|channel| &mut channel.clip).collect();
        let cues = rig.scene.cues.iter_mut().filter(|cue| cue.kind == CueKind::Action);
        let mut of_either: Vec<&mut String> = cues.map(|cue| &mut cue.name).chain(&mut rig.scene.clip).collect();
        for action in rig.motion.actions.values_mut() {
            of_clips.push(&mut action.clip);
            of_either.extend(action.inputs.iter_mut().map(|input| &mut input.source).chain(&mut action.next));
        }
        if !is_hidden {
            of_clips.append(&mut of_either);
        }
        of_clips.into_iter().filter(|name| *name == old).for_each(|name| new.clone_into(name));
        Ok(())
    }

    /// Makes a still clip of a pose, and returns its name.
    pub fn save_pose(&mut self, pose: SavedPose) -> String {
        let name = unique_name("pose", |name| self.is_motion_name(name));
        self.rig.poses.insert(name.clone(), pose);
        name
    }

    fn is_motion_name(&self, name: &str) -> bool {
        let is_exported = self.exported_clips().iter().any(|playable| playable.clip.name == name);
        self.has_clip(name) || is_exported || self.rig.motion.actions.contains_key(name)
    }

    fn editable_clip(&self, name: &str) -> Result<ClipSource> {
        self.clip_source(name).ok_or_else(|| {
            let cause = format!("\"{name}\" is no clip that can be edited");
            fault(ErrorKind::NotFound, cause, "Choose a clip of the model, or a borrowed one.")
        })
    }

    /// The warnings of a clip that plays. [`Self::playables`] has the error of one that does not.
    pub(super) fn problems_of_editing(&self, name: &str, source: &ClipSource) -> Vec<Problem> {
        let roles = self.roles();
        let (Ok((from, take)), Ok(clip)) =
            (self.take_of(source), self.borrowed(&roles, name, source).map(|fitted| fitted.clip))
        else {
            return Vec::new();
        };
        let path = format!("clips.{name}");
        let figure = Figure { character: self.character(), roles: &roles };
        let mut problems = warnings(figure, &take, &clip, &source.edit, &format!("{path}.edit"));
        if let Some(cause) = lack_of_motion(&from, &take, &clip, source) {
            let message = format!("{}: {cause}. Export it with its animation, or remove it.", from.source);
            problems.push(rig_warning(ProblemKind::NoEffect, path, message, None));
        }
        problems
    }
}

/// Why a take shows nothing on the character, if it does not. `result` is the clip that `source` made of it.
pub(super) fn lack_of_motion(from: &Model, take: &Clip, result: &Clip, source: &ClipSource) -> Option<String> {
    if !has_motion(&from.character, take) {
        return Some(format!("the clip \"{}\" has no motion: it never leaves the rest pose", take.name));
    }
    // An edit may well leave only a pose.
    let is_lost = source.edit == ClipEdit::default() && is_still(result) && !is_still(take);
    is_lost.then(|| format!("the clip \"{}\" has no motion for any part that this character has", take.name))
}

fn unedited(name: &str) -> ClipSource {
    ClipSource { clip: name.to_owned(), in_model: true, ..ClipSource::default() }
}
