//! Pointing at something with a nearly straight arm and the index finger.

use glam::{Quat, Vec2, Vec3A, Vec4Swizzles};
use serde::{Deserialize, Serialize};

use super::arm::{Arm, ArmShape, Fingers};
use crate::frame::{Pace, ResolvedTarget, Smoothed, angles_of, rotation_of};
use crate::model::math::smoothstep;
use crate::model::{Pose, Posed, Sided, Skeleton};

/// How far an arm swings across the chest, and how far out and back, in radians. Also how far up or down.
const ACROSS: f32 = 0.85;
const OUTWARD: f32 = 2.0;
const RAISED: f32 = 1.45;
/// How far the elbow sags from the line to the target, as a slope: once the arm is up, and as it sets out.
const SAG_RAISED: f32 = 0.12;
const SAG_LOWERED: f32 = 0.75;

/// One arm's pointing: yaw and pitch in the body's frame at rest, the weight, and how near the target is.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Point {
    smoothed: Smoothed,
    /// Where the animation has the shoulder, which the angles are measured from.
    origin: Vec3A,
}

/// An arm on a body.
#[derive(Clone, Copy)]
pub struct Pointer<'a> {
    pub skeleton: &'a Skeleton,
    pub arm: &'a Arm,
    /// The body's frame at rest, and its size.
    pub frame: Quat,
    pub size: f32,
}

impl Point {
    pub fn weight(&self) -> f32 {
        self.smoothed.value().z
    }

    pub fn has_arrived(&self) -> bool {
        self.smoothed.has_arrived()
    }
}

impl Pointer<'_> {
    /// Yaw and pitch, with the seam of the yaw behind the other shoulder, where the arm cannot go. A target that
    /// passes there swings the arm back through the front.
    fn angles(&self, direction: Vec3A) -> Vec2 {
        const MIDDLE: f32 = 0.5 * (OUTWARD - ACROSS);
        let sign = self.arm.side.sign();
        let angles = angles_of(Quat::from_rotation_y(-MIDDLE * sign) * direction);
        let yaw = angles.x * smoothstep(std::f32::consts::PI, 2.4, angles.x.abs());
        Vec2::new(yaw + MIDDLE * sign, angles.y)
    }

    pub fn advance(&self, point: &mut Point, pose: &Posed, target: Option<ResolvedTarget>, pace: Pace, dt: f32) {
        point.origin = pose.position(self.arm.upper);
        let wanted = target.map_or(point.smoothed.target().with_z(0.0), |target| {
            let span = self.frame.inverse() * (target.point - point.origin);
            self.angles(span).extend(target.weight).extend((self.size / span.length()).min(4.0))
        });
        if point.weight() <= 0.0 {
            point.smoothed = Smoothed::at(wanted.with_z(0.0));
        }
        if point.smoothed.step(wanted, pace, dt).z < 1e-5 && wanted.z == 0.0 {
            point.smoothed = Smoothed::at(wanted);
        }
    }

    pub fn apply(&self, point: &Point, pose: &mut Posed, spare: &mut Pose) {
        let skeleton = self.skeleton;
        let value = point.smoothed.value();
        let sign = self.arm.side.sign();
        // The target's offset, times its nearness: that stays finite for a target that is very far.
        let moved = (pose.position(self.arm.upper) - point.origin) * (value.w / self.size);
        let span = self.frame * (rotation_of(value.xy()) * Vec3A::Z) - moved;
        let chest = skeleton.parent(self.arm.upper).map_or(Quat::IDENTITY, |up| pose.turn_from_rest(skeleton, up));
        let angles = self.angles((chest * self.frame).inverse() * span);
        let within = Vec2::new((angles.x * sign).clamp(-ACROSS, OUTWARD) * sign, angles.y.clamp(-RAISED, RAISED));
        let frame = self.frame * rotation_of(within);
        let elbow = Vec3A::new(0.6 * sign, -0.8, 0.0);
        let sag = SAG_RAISED + (SAG_LOWERED - SAG_RAISED) * (1.0 - value.z).max(0.0);
        let shape = ArmShape {
            upper: Vec3A::Z + elbow * sag,
            lower: Vec3A::Z - elbow * sag,
            along: Vec3A::Z,
            palm: Vec3A::new(-0.6 * sign, -0.8, 0.0),
        };
        spare.clone_from(skeleton.rest());
        self.arm.write(skeleton, &shape.map(|direction| frame * direction), Fingers::Pointing, spare);
        pose.local.blend_masked(spare, &self.arm.mask, value.z.min(1.0));
        pose.refresh(skeleton, self.arm.upper);
    }
}
