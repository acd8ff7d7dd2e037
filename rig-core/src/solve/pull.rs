//! Pull: a target beyond a limb's length drags the body towards it.
//!
//! The method is iterative relaxation: damped cyclic coordinate descent (CCD) leans the trunk, and then the hips are
//! moved by each group of limbs in turn, by `sum(lack * |lack|) / sum(|lack|)`.

use glam::{Quat, Vec3A};

use super::limb::Limb;
use crate::model::math::{clamp_angle, rotation_arc};
use crate::model::{JointId, Posed, Skeleton};

/// The body starts to follow at this extension, or at the animation's own if that is more.
const START: f32 = 0.95;
/// A fixed count keeps the result continuous in the target.
const PASSES: usize = 12;
/// How far the hips, and each spine joint, lean over all of the passes, in radians.
const MAX_HIPS_LEAN: f32 = 0.9;
const MAX_SPINE_LEAN: f32 = 0.25;
/// The parts of a shortfall that leaning, and moving the hips, try to make up in one pass.
const LEAN_SHARE: f32 = 0.3;
const SHIFT_SHARE: f32 = 0.06;

pub struct Body {
    /// Carries the spine and the legs.
    pub hips: JointId,
    /// From the hips upwards. None of them carries a leg.
    pub spine: Vec<JointId>,
}

/// A limb, and a point that it wants within its reach.
#[derive(Clone, Copy)]
pub struct PullConstraint<'a> {
    pub limb: &'a Limb,
    pub target: Vec3A,
}

/// Everything that pulls on one body.
#[derive(Clone, Copy)]
pub struct Pulls<'a> {
    pub hands: &'a [Option<PullConstraint<'a>>],
    /// The feet that only keep their places.
    pub standing: &'a [Option<PullConstraint<'a>>],
    pub feet: &'a [Option<PullConstraint<'a>>],
}

/// How far from its root a limb reaches without strain.
pub fn comfortable_reach(limb: &Limb, pose: &Posed) -> f32 {
    limb.reach(pose) * START.max(limb.extension(pose))
}

/// How far, and which way, a limb's root must move to have the target in reach.
pub fn shortfall(limb: &Limb, pose: &Posed, target: Vec3A) -> Vec3A {
    let span = target - limb.points(pose).root;
    span.normalize_or_zero() * (span.length() - comfortable_reach(limb, pose)).max(0.0)
}

impl<'a> PullConstraint<'a> {
    /// Asks for `amount`, from 0 to 1, of what the limb lacks.
    pub fn new(limb: &'a Limb, pose: &Posed, target: Vec3A, amount: f32) -> Self {
        Self { limb, target: target - shortfall(limb, pose, target) * (1.0 - amount) }
    }
}

/// The mean of the shortfalls, weighted by their lengths, so that a limb joins in without a jump.
fn compromise(pulls: &[Option<PullConstraint>], pose: &Posed) -> Vec3A {
    let lacks = pulls.iter().flatten().map(|pull| shortfall(pull.limb, pose, pull.target));
    let (sum, total) =
        lacks.fold((Vec3A::ZERO, 0.0), |(sum, total), lack| (sum + lack * lack.length(), total + lack.length()));
    sum / f32::max(total, f32::MIN_POSITIVE)
}

impl Body {
    /// Leans and moves the body until the `hands` reach, as far as it can without tearing the `standing` feet from
    /// their places. Where it cannot do both the hands win, and pulling `feet` win over them.
    pub fn pull(&self, skeleton: &Skeleton, pose: &mut Posed, Pulls { hands, standing, feet }: Pulls) {
        // A body bends towards a thing before it moves to it.
        for _ in 0..PASSES {
            hands.iter().flatten().for_each(|pull| self.lean(skeleton, pose, pull));
            self.shift(skeleton, pose, compromise(hands, pose) * SHIFT_SHARE);
        }
        for _ in 0..PASSES {
            self.shift(skeleton, pose, compromise(standing, pose));
            self.shift(skeleton, pose, compromise(hands, pose));
            self.shift(skeleton, pose, compromise(feet, pose));
        }
    }

    fn lean(&self, skeleton: &Skeleton, pose: &mut Posed, pull: &PullConstraint) {
        let shoulder = pull.limb.hinge().upper;
        let lack = shortfall(pull.limb, pose, pull.target);
        let trunk = || std::iter::once(self.hips).chain(self.spine.iter().copied());
        let carriers = || trunk().filter(|&joint| lack != Vec3A::ZERO && skeleton.carries(joint, shoulder));
        let share = lack * (LEAN_SHARE / carriers().count().max(1) as f32);
        for joint in carriers() {
            let arm = pose.position(shoulder) - pose.position(joint);
            let limit = if joint == self.hips { MAX_HIPS_LEAN } else { MAX_SPINE_LEAN } / PASSES as f32;
            pose.turn(skeleton, joint, clamp_angle(rotation_arc(arm, arm + share), limit));
        }
    }

    pub fn shift(&self, skeleton: &Skeleton, pose: &mut Posed, offset: Vec3A) {
        if offset != Vec3A::ZERO && offset.is_finite() {
            pose.shift(skeleton, self.hips, offset);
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
