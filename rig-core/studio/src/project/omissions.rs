//! What a preview, a bake or an export cuts short, leaves out or takes from elsewhere, as warnings of the rig.

use rigsmith_core::internal::document::{Scene, rig_error, rig_warning};
use rigsmith_core::internal::model::Clip;
use rigsmith_core::{Problem, ProblemKind, Solver};

use super::clips::find_clip;
use super::library::Model;
use super::open::Project;
use crate::clip_tools::{Span, repairs_of, trimmed};
use crate::glb::outside_buffer_files;
use crate::retarget::{FaceRetarget, FaceTracks, Figure, MAX_ARM_SPACE, thinned_rate};
use crate::scene::cuts;

impl Project {
    pub fn omissions(&self, solver: &Solver) -> Vec<Problem> {
        let mut problems = problems_of_writing("model", &self.model);
        for (name, posable) in &self.rig.posables {
            if let Ok(prop) = self.library.get(&posable.model) {
                problems.extend(problems_of_writing(&format!("posables.{name}.model"), &prop));
            }
        }
        problems.extend(self.problems_of_borrowing());
        problems.extend(cuts(solver, &self.rig.scene));
        problems
    }

    /// The problems that the rig would have with this scene for its own.
    pub fn problems_in(&self, scene: &Scene) -> Vec<Problem> {
        let mut staged = self.clone();
        staged.rig.scene = scene.clone();
        staged.problems(&staged.solver())
    }

    pub(super) fn problems_of_borrowing(&self) -> Vec<Problem> {
        let mut problems = Vec::new();
        for (name, source) in &self.rig.clips {
            let path = format!("clips.{name}");
            if source.arm_space.abs() > MAX_ARM_SPACE {
                let message = format!("Arm space goes up to {MAX_ARM_SPACE} degrees either way, so that is used.");
                problems.push(rig_warning(ProblemKind::OutOfRange, format!("{path}.armSpace"), message, None));
            }
            problems.extend(self.problems_of_editing(name, source));
            if source.in_model {
                continue;
            }
            let Ok(from) = self.library.get(&source.file) else { continue };
            for file in outside_buffer_files(&from.document) {
                let message = format!("{}: It is read from {file}, outside its folder.", from.source);
                problems.push(rig_warning(ProblemKind::File, &path, message, None));
            }
            let Ok(clip) = find_clip(&from.character.clips, &source.clip, |clip| &clip.name) else { continue };
            for repair in repairs_of(&from.character, clip) {
                problems.push(rig_warning(ProblemKind::File, &path, format!("{}: {repair}", from.source), None));
            }
            if let Some(tracks) = FaceTracks::of(&from.character, clip) {
                let roles = self.roles();
                let target = Figure { character: self.character(), roles: &roles };
                for warning in FaceRetarget::new(tracks, target, &self.rig, &self.keys).warnings() {
                    problems.push(rig_warning(ProblemKind::NoEffect, &path, warning, None));
                }
            }
            problems.extend(self.problems_of_fitting(name, source));
            let thinned = |clip: &Clip| thinned_rate(&from.character, self.character(), clip, source);
            // Only a take that is too long as a whole is trimmed to find out.
            let of_part = |_| thinned(&trimmed(clip, Span::checked(clip, &source.edit).ok()?));
            if let Some(rate) = thinned(clip).and_then(of_part) {
                let message =
                    format!("It is so long that it is retargeted at {rate:.1} keys a second. Cut it shorter.");
                problems.push(rig_warning(ProblemKind::Limit, path, message, None));
            }
        }
        problems
    }
}

fn problems_of_writing(path: &str, model: &Model) -> Vec<Problem> {
    match model.notes_on_writing() {
        Ok(notes) => notes
            .iter()
            .map(|note| rig_warning(ProblemKind::File, path, format!("{}: {note}", model.source), None))
            .collect(),
        Err(error) => vec![rig_error(ProblemKind::File, path, format!("{}: {error}", model.source), None)],
    }
}
