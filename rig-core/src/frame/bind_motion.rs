//! Binds what the stages play: actions, gaze, pointing, overrides and gestures.

use glam::Vec3A;

use super::bind::{Binder, Bound};
use super::motion::MAX_LEGS;
use crate::document::{Choice, CueKind, Fix, Motion, Scene, problem};
use crate::features::actions::{BoundActions, ClipBank};
use crate::features::contact::BoundContact;
use crate::features::gaze::{GazeExtent, GazeJob};
use crate::features::gestures::BoundGesture;
use crate::features::grip::BoundGrips;
use crate::features::overrides::BoundOverride;
use crate::features::pointing::Arm;
use crate::features::reach::BoundReach;
use crate::model::math::reject;
use crate::model::{SIDES, Sided};

pub struct BoundMotion {
    /// What an instance starts from, and the numbers that frames read as they are.
    pub settings: Motion,
    pub actions: BoundActions,
    pub gaze: GazeJob,
    /// Left, then right.
    pub arms: [Option<Arm>; 2],
    /// The limbs that the body stands on, a left and a right one first.
    pub legs: Vec<usize>,
    /// On the floor, between the feet at rest.
    pub pivot: Vec3A,
    pub overrides: Vec<BoundOverride>,
    pub gestures: Vec<BoundGesture>,
}

impl Binder<'_> {
    pub fn motion(
        &mut self,
        contact: &BoundContact,
        reach: &BoundReach,
        grips: &BoundGrips,
        has_look_shapes: bool,
    ) -> BoundMotion {
        let (motion, subject) = (&self.rig.motion, self.subject);
        let legs: Vec<usize> = contact.limbs.iter().flatten().filter(|limb| limb.is_leg).map(|leg| leg.limb).collect();
        let feet: Vec<usize> = legs.iter().map(|&leg| self.limbs[leg].end).collect();
        let middle = feet.iter().map(|&foot| self.skeleton.position(foot)).sum::<Vec3A>() / feet.len().max(1) as f32;
        let hips = reach.body.as_ref().map(|body| body.hips);
        if legs.len() > MAX_LEGS && motion.gaze.extent == GazeExtent::Body {
            let message = format!(
                "A look that turns the hips leaves {MAX_LEGS} feet in place, and the other {} slide. Choose Torso.",
                legs.len() - MAX_LEGS
            );
            self.warning("motion.gaze.extent", message, None);
        }
        let bank = ClipBank::new(
            subject.skeleton.clone(),
            subject.shapes.iter().map(|shape| shape.weight).collect(),
            &self.humanoid,
            (hips, feet),
            subject.clips.iter().map(|playable| playable.clip.clone()),
        );
        let arms = SIDES.map(|side| self.arm(side, grips));
        let (actions, overrides, gestures) = Default::default();
        BoundMotion {
            settings: Motion { actions, overrides, gestures, ..motion.clone() },
            pivot: reject(middle, bank.up),
            actions: self.actions(bank),
            gaze: GazeJob::new(&motion.gaze, (self.skeleton, &self.torso), hips, has_look_shapes),
            overrides: motion.overrides.iter().map(|(name, own)| self.pose_override(name, own)).collect(),
            gestures: self.gestures(&arms),
            arms,
            legs,
        }
    }
}

impl Bound {
    /// The names that a cue of this kind can have. `None` for a kind that takes none.
    pub fn cue_names(&self, kind: CueKind) -> Option<Vec<String>> {
        let motion = &self.motion;
        Some(match kind {
            CueKind::Look | CueKind::Point | CueKind::Aim | CueKind::Nod | CueKind::Shake => return None,
            CueKind::Gesture => motion.gestures.iter().map(|own| own.name.clone()).collect(),
            CueKind::Grip => self.grips.grips.iter().map(|own| own.name.clone()).collect(),
            CueKind::Action => motion.actions.trees.iter().map(|own| own.name.clone()).collect(),
            CueKind::Parameter => motion.actions.parameters.iter().map(|own| own.name.clone()).collect(),
            CueKind::Override => motion.overrides.iter().map(|own| own.name.clone()).collect(),
            CueKind::HoldWeight => {
                let additional = (1..self.hold.effectors.len() - 1).map(|number| number.to_string());
                SIDES.into_iter().map(|side| side.name().to_owned()).chain(additional).collect()
            }
        })
    }

    /// Warns of each name in the scene that the rig lacks.
    pub fn check_scene(&mut self, scene: &Scene) {
        let actions = &self.motion.actions;
        let exists =
            |name: &str| actions.find(name).is_some() || name.parse().is_ok_and(|i: usize| i < actions.trees.len());
        if let Some(name) = scene.clip.as_ref().filter(|name| !exists(name)) {
            let message = format!("There is no action or clip \"{name}\". Pick another.");
            self.problems.push(problem(false, "scene.clip", message, Some(Fix::Reset)));
        }
        for name in scene.grips.iter().filter(|&name| self.grips.grips.iter().all(|grip| grip.name != *name)) {
            let message = format!("There is no grip \"{name}\" that works, so it cannot be shown.");
            self.problems.push(problem(false, "scene.grips", message, Some(Fix::HideGrip(name.clone()))));
        }
        for (index, cue) in scene.cues.iter().enumerate() {
            if self.cue_names(cue.kind).is_some_and(|names| !names.contains(&cue.name)) {
                let (kind, name) = (cue.kind.label().to_lowercase(), &cue.name);
                let message = format!("There is no {kind} \"{name}\", so this cue does nothing. Pick another.");
                self.problems.push(problem(false, format!("scene.cues.{index}.name"), message, None));
            }
        }
    }
}
