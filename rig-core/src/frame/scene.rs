//! Checks the names in a rig's scene against what was bound.

use super::Bound;
use crate::document::{Choice, Cue, CueKind, Fix, ProblemKind, Scene, rig_warning};

impl Bound {
    /// The names that a cue of this kind can have. `None` for a kind that takes none.
    pub fn cue_names(&self, kind: CueKind) -> Option<Vec<String>> {
        Some(match kind {
            CueKind::Look | CueKind::Point | CueKind::Aim | CueKind::Nod | CueKind::Shake => return None,
            CueKind::Gesture => self.gestures.all.iter().map(|gesture| gesture.name.clone()).collect(),
            CueKind::Grip => self.grips.grips.iter().map(|grip| grip.name.clone()).collect(),
            CueKind::Action => self.actions.trees.iter().map(|tree| tree.name.clone()).collect(),
            CueKind::Parameter => self.actions.parameters.iter().map(|parameter| parameter.name.clone()).collect(),
            CueKind::Override => self.overrides.all.iter().map(|pose| pose.name.clone()).collect(),
            CueKind::HoldWeight => self.hold.effectors.iter().map(|effector| effector.slot.cue_name()).collect(),
        })
    }

    /// Warns of each name in the scene that the rig lacks.
    pub fn check_scene(&mut self, scene: &Scene) {
        let actions = &self.actions;
        let exists =
            |name: &str| actions.find(name).is_some() || name.parse().is_ok_and(|i: usize| i < actions.trees.len());
        if let Some(name) = scene.clip.as_ref().filter(|name| !exists(name)) {
            let message = format!("There is no action or clip \"{name}\". Pick another.");
            self.problems.push(rig_warning(ProblemKind::Missing, "scene.clip", message, Some(Fix::Reset)));
        }
        for name in scene.grips.iter().filter(|&name| self.grips.grips.iter().all(|grip| grip.name != *name)) {
            let message = format!("There is no grip \"{name}\" that works, so it cannot be shown.");
            self.problems.push(rig_warning(
                ProblemKind::Missing,
                "scene.grips",
                message,
                Some(Fix::HideGrip(name.clone())),
            ));
        }
        for (index, cue) in scene.cues.iter().enumerate() {
            if cue.is_for_face() {
                self.check_face_cue(index, cue);
            } else if self.cue_names(cue.kind).is_some_and(|names| !names.contains(&cue.name)) {
                let kind = cue.kind.label().to_lowercase();
                let name = &cue.name;
                let message = format!("There is no {kind} \"{name}\", so this cue does nothing. Pick another.");
                self.problems.push(rig_warning(
                    ProblemKind::Missing,
                    format!("scene.cues.{index}.name"),
                    message,
                    None,
                ));
            }
        }
    }

    fn check_face_cue(&mut self, index: usize, cue: &Cue) {
        let path = format!("scene.cues.{index}");
        let is_missing = |name: &&String| !name.is_empty() && self.face.is_on() && !self.face.emotions.contains(name);
        if let Some(name) = cue.emotion.as_ref().filter(is_missing) {
            let message = format!("There is no emotion \"{name}\", so the face does not take it. Pick another.");
            self.problems.push(rig_warning(ProblemKind::Missing, format!("{path}.emotion"), message, None));
        }
        let has_other_call =
            !matches!(cue.kind, CueKind::Look | CueKind::Gesture) || cue.target.is_some() || !cue.name.is_empty();
        if has_other_call {
            let kind = cue.kind.label().to_lowercase();
            let message = format!("A cue with an emotion or a line moves only the face. Give the {kind} its own cue.");
            self.problems.push(rig_warning(ProblemKind::NoEffect, path, message, None));
        }
    }
}
