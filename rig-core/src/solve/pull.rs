//! Pull: a target beyond a limb's length drags the body towards it.

use glam::{Quat, Vec3A};

use super::limb::Limb;
use crate::model::math::{clamp_angle, rotation_arc};
use crate::model::{Posed, Skeleton};

/// The body starts to follow at this extension, or at the animation's own if that is more.
const START: f32 = 0.95;
/// A fixed count keeps the result continuous in the target.
const PASSES: usize = 12;
/// How far the hips, and each spine joint, lean over all of the passes, in radians.
const MAX_LEAN: [f32; 2] = [0.9, 0.25];
/// The parts of a shortfall that leaning, and moving the hips, try to make up in one pass.
const LEAN_SHARE: f32 = 0.3;
const SHIFT_SHARE: f32 = 0.06;

pub struct Body {
    /// Carries the spine and the legs.
    pub hips: usize,
    /// From the hips upwards. None of them carries a leg.
    pub spine: Vec<usize>,
}

/// A limb, and a point that it wants within its reach.
#[derive(Clone, Copy)]
pub struct PullConstraint<'a> {
    pub limb: &'a Limb,
    pub target: Vec3A,
}

/// How far from its root a limb reaches without strain.
pub fn comfortable_reach(limb: &Limb, pose: &Posed) -> f32 {
    limb.reach(pose) * START.max(limb.extension(pose))
}

/// How far, and which way, a limb's root must move to have the target in reach.
pub fn shortfall(limb: &Limb, pose: &Posed, target: Vec3A) -> Vec3A {
    let span = target - limb.points(pose)[0];
    span.normalize_or_zero() * (span.length() - comfortable_reach(limb, pose)).max(0.0)
}

impl<'a> PullConstraint<'a> {
    /// Asks for `amount`, from 0 to 1, of what the limb lacks.
    pub fn new(limb: &'a Limb, pose: &Posed, target: Vec3A, amount: f32) -> Self {
        Self { limb, target: target - shortfall(limb, pose, target) * (1.0 - amount) }
    }
}

/// The mean of the shortfalls, weighted by their lengths, so that a limb joins in without a jump.
fn compromise(tugs: &[Option<PullConstraint>], pose: &Posed) -> Vec3A {
    let lacks = tugs.iter().flatten().map(|tug| shortfall(tug.limb, pose, tug.target));
    let (sum, total) =
        lacks.fold((Vec3A::ZERO, 0.0), |(sum, total), lack| (sum + lack * lack.length(), total + lack.length()));
    sum / f32::max(total, f32::MIN_POSITIVE)
}

impl Body {
    /// Leans and moves the body until the `hands` reach, as far as it can without tearing the `standing` feet from
    /// their places. Where it cannot do both the hands win, and pulling `feet` win over them.
    pub fn pull(&self, skeleton: &Skeleton, pose: &mut Posed, [hands, standing, feet]: [&[Option<PullConstraint>]; 3]) {
        // A body bends towards a thing before it moves to it.
        for _ in 0..PASSES {
            hands.iter().flatten().for_each(|tug| self.lean(skeleton, pose, tug));
            self.shift(skeleton, pose, compromise(hands, pose) * SHIFT_SHARE);
        }
        for _ in 0..PASSES {
            self.shift(skeleton, pose, compromise(standing, pose));
            self.shift(skeleton, pose, compromise(hands, pose));
            self.shift(skeleton, pose, compromise(feet, pose));
        }
    }

    fn lean(&self, skeleton: &Skeleton, pose: &mut Posed, tug: &PullConstraint) {
        let (shoulder, lack) = (tug.limb.hinge()[0], shortfall(tug.limb, pose, tug.target));
        let trunk = || std::iter::once(self.hips).chain(self.spine.iter().copied());
        let carriers = || trunk().filter(|&joint| lack != Vec3A::ZERO && skeleton.carries(joint, shoulder));
        let step = lack * (LEAN_SHARE / carriers().count().max(1) as f32);
        for joint in carriers() {
            let arm = pose.position(shoulder) - pose.position(joint);
            let limit = MAX_LEAN[usize::from(joint != self.hips)] / PASSES as f32;
            pose.turn(skeleton, joint, clamp_angle(rotation_arc(arm, arm + step), limit));
        }
    }

    pub fn shift(&self, skeleton: &Skeleton, pose: &mut Posed, offset: Vec3A) {
        if offset != Vec3A::ZERO && offset.is_finite() {
            pose.move_to(skeleton, self.hips, pose.position(self.hips) + offset);
        }
    }

    /// Turns the whole body about a point.
    pub fn tilt(&self, skeleton: &Skeleton, pose: &mut Posed, pivot: Vec3A, turn: Quat) {
        if turn != Quat::IDENTITY {
            let arm = pose.position(self.hips) - pivot;
            pose.turn(skeleton, self.hips, turn);
            self.shift(skeleton, pose, turn * arm - arm);
        }
    }
}
