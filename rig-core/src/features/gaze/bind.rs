use glam::Vec3A;

use super::job::GazeJob;
use super::settings::{Gaze, GazeExtent};
use crate::document::{Fix, ProblemKind};
use crate::features::actions::BoundActions;
use crate::features::contact::BoundContact;
use crate::features::face::BoundFace;
use crate::features::reach::BoundReach;
use crate::frame::Binder;
use crate::model::math::reject;
use crate::model::{LimbId, Role, Side};

/// The most legs that stay on the floor while a look turns the hips.
pub const MAX_LEGS: usize = 8;

pub struct BoundGaze {
    pub settings: Gaze,
    pub job: GazeJob,
    /// The limbs that the body stands on, a left and a right one first.
    pub legs: Vec<LimbId>,
    /// On the floor, between the feet at rest.
    pub pivot: Vec3A,
}

impl BoundGaze {
    pub fn bind(
        binder: &mut Binder,
        contact: &BoundContact,
        reach: &BoundReach,
        actions: &BoundActions,
        face: &BoundFace,
    ) -> Self {
        let settings = binder.rig.motion.gaze.clone();
        let legs: Vec<LimbId> = contact.legs().collect();
        if legs.len() > MAX_LEGS && settings.extent == GazeExtent::Body {
            let message = format!(
                "A look that turns the hips leaves {MAX_LEGS} feet in place, and the other {} slide. Choose Torso.",
                legs.len() - MAX_LEGS
            );
            binder.warning(ProblemKind::Limit, "motion.gaze.extent", message, None);
        }
        let feet = legs.iter().map(|&leg| binder.skeleton.position(binder.limbs[leg].end));
        let middle = feet.sum::<Vec3A>() / legs.len().max(1) as f32;
        let hips = reach.body.as_ref().map(|body| body.hips);
        for (key, ranges) in [("boneRanges", &settings.bone_ranges), ("expressionRanges", &settings.expression_ranges)]
        {
            if ranges.as_ref().is_some_and(|ranges| !ranges.are_sound()) {
                let message = "A range's numbers cannot be below 0, so 0 is used.";
                binder.warning(ProblemKind::OutOfRange, format!("motion.gaze.{key}"), message, Some(Fix::Reset));
            }
        }
        let left_eye = binder.humanoid.get(Role::Eye(Side::Left));
        let job = GazeJob::new(&settings, binder.skeleton, &binder.torso, hips, face.has_look_shapes(), left_eye);
        Self { settings, job, legs, pivot: reject(middle, actions.bank.up) }
    }
}
