//! Pull: a target beyond a limb's length drags the body towards it.

use glam::Vec3A;

use super::Limb;
use crate::model::math::{arc, at_most};
use crate::model::{Posed, Skeleton};

/// The body starts to follow at this extension, or at the animation's own if that is more.
const START: f32 = 0.95;
/// How far each spine joint leans for one limb, in radians.
const MAX_LEAN: f32 = 0.25;
/// The part of the shortfall that the spine tries to make up. The hips take the rest.
const SPINE_SHARE: f32 = 0.6;

pub struct Body {
    /// Carries the spine and the legs.
    pub hips: usize,
    /// From the hips upwards. None of them carries a leg.
    pub spine: Vec<usize>,
}

/// How far, and which way, a limb's root must move to have the target in reach.
pub fn shortfall(limb: &Limb, pose: &Posed, target: Vec3A) -> Vec3A {
    let span = target - limb.points(pose)[0];
    let comfortable = limb.reach(pose) * START.max(limb.extension(pose));
    span.normalize_or_zero() * (span.length() - comfortable).max(0.0)
}

impl Body {
    /// Leans the spine, then moves the hips, by `amount` (0 to 1) of what the limb lacks.
    pub fn pull(&self, skeleton: &Skeleton, pose: &mut Posed, limb: &Limb, target: Vec3A, amount: f32) {
        let shoulder = limb.hinge()[0];
        let wanted = shortfall(limb, pose, target) * amount;
        if wanted == Vec3A::ZERO {
            return;
        }
        let place = pose.position(shoulder) + wanted;
        let carriers = || self.spine.iter().copied().filter(|&joint| skeleton.carries(joint, shoulder));
        let step = wanted * (SPINE_SHARE / carriers().count().max(1) as f32);
        for joint in carriers() {
            let arm = pose.position(shoulder) - pose.position(joint);
            pose.turn(skeleton, joint, at_most(arc(arm, arm + step), MAX_LEAN));
        }
        self.shift(skeleton, pose, place - pose.position(shoulder));
    }

    pub fn shift(&self, skeleton: &Skeleton, pose: &mut Posed, offset: Vec3A) {
        if offset != Vec3A::ZERO && offset.is_finite() {
            pose.move_to(skeleton, self.hips, pose.position(self.hips) + offset);
        }
    }
}
