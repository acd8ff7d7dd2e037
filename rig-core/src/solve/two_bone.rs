use glam::{Quat, Vec3A};

use super::limb::LimbPoints;
use crate::model::math::{angle_about, axis_angle, reject, rotation_arc, smoothstep};

/// Below this bend, as the elbow's distance from the shoulder-to-hand line over the limb's length, a limb is too
/// straight to tell which way it should fold.
const STRAIGHT: f32 = 0.06;

/// Bends two bones so that their end meets a target. Everything is in model space.
#[derive(Clone, Copy, Debug)]
pub struct TwoBone {
    /// As posed now.
    pub points: LimbPoints,
    pub target: Vec3A,
    /// The way that the elbow should go when a straight limb has to fold. Need not be a unit.
    pub fold: Vec3A,
    /// Applied to the whole limb first. The limb then swings to the target by the shortest way, so this is what
    /// decides where on its circle the elbow ends up. There is no pole for a target to pass through.
    pub swivel: Quat,
}

/// For each bone, the model-space rotation from how it was to how it is.
#[derive(Clone, Copy, Debug)]
pub struct Bend {
    pub upper: Quat,
    pub lower: Quat,
}

impl TwoBone {
    #[inline]
    pub fn solve(&self) -> Bend {
        let LimbPoints { root, mid, end } = self.points;
        let (upper, lower) = (mid - root, end - mid);
        // The triangle is solved in double precision: near full stretch its height is a difference of squares.
        let (a, b) = (upper.as_dvec3().length(), lower.as_dvec3().length());
        let axis = (end - root).try_normalize().unwrap_or_else(|| upper.normalize_or(Vec3A::Y));
        let swing = if self.swivel == Quat::IDENTITY {
            rotation_arc(axis, self.target - root)
        } else {
            rotation_arc(self.swivel * axis, self.target - root) * self.swivel
        };
        if a.min(b) <= 1e-6 * (a + b) {
            return Bend { upper: swing, lower: swing };
        }

        let distance = (self.target - root).as_dvec3().length().max((a - b).abs() + 1e-7 * (a + b)).min(a + b);
        let along = (a * a - b * b + distance * distance) / (2.0 * distance);
        let height = (a * a - along * along).max(0.0).sqrt() as f32;

        let elbow = axis * along as f32 + self.elbow_side(axis, reject(upper, axis), height, (a + b) as f32) * height;
        let hand = axis * distance as f32;
        Bend { upper: swing * rotation_arc(upper, elbow), lower: swing * rotation_arc(lower, hand - elbow) }
    }

    /// The animation's side. A nearly straight limb has none worth keeping, so it turns to `fold` as it bends: the
    /// more it bends the further, which leaves a limb that need not bend exactly as it was.
    fn elbow_side(&self, axis: Vec3A, offset: Vec3A, height: f32, length: f32) -> Vec3A {
        let now = offset.length();
        if now >= STRAIGHT * length {
            return offset / now;
        }
        let fold = reject(self.fold, axis).try_normalize().unwrap_or_else(|| axis.any_orthonormal_vector());
        if now < 1e-6 * length {
            return fold;
        }
        let side = reject(offset, axis).normalize_or(fold);
        let doubt = smoothstep(STRAIGHT * length, 0.3 * STRAIGHT * length, now) * (1.0 - now / height.max(now));
        let mut angle = angle_about(axis, side, fold);
        // A hinge bent slightly backwards is half a turn from `fold`. It must always go round the same way.
        if angle < -2.8 {
            angle += std::f32::consts::TAU;
        }
        axis_angle(axis, angle * doubt) * side
    }
}

/// Eases a reach so that a limb never snaps straight. Both values are fractions of the limb's length: up to `start`
/// the reach is unchanged, and beyond it the result only approaches 1.
pub fn soften(reach: f32, start: f32) -> f32 {
    let room = 1.0 - start;
    if reach <= start || room <= 1e-6 { reach } else { start + room * (1.0 - ((start - reach) / room).exp()) }
}
