//! The outline of a foot or a hand, and how it comes to rest on a plane.

use glam::{Quat, Vec3A};

use super::dimensions::Dimensions;
use super::markers::{MarkerRow, Markers};
use super::settings::{ContactType, Pivot};
use crate::model::math::{angle_of, axis_angle, reject, rotation_arc, scale_rotation, smoothstep};
use crate::model::{JointId, Posed, Skeleton};
use crate::solve::{Goal, LimbPose, Plane, turn_to_clear};

/// How far toes bend at the ball, in radians.
const MAX_TOE_BEND: f32 = 1.3;
/// A sole that faces the plane within the first of these angles, in radians, rolls flat. Beyond the second it meets
/// the plane with an edge and does not roll.
const FULL_ROLL_TILT: f32 = 1.2;
const NO_ROLL_TILT: f32 = 1.9;
/// A sole counts as flat while its highest rear marker is within the first of these shares of the length from heel to
/// ball, and not at all beyond the second.
const FLAT_HEIGHT: f32 = 0.15;
const RAISED_HEIGHT: f32 = 0.4;
/// The cosine to the plane's normal from which a sole counts as facing it.
const SOLE_DOWN: f32 = 0.5;
/// The cosines to the plane's normal between which toes begin to bend clear of it, and do so fully.
const TOES_AWAY: f32 = -0.2;
const TOES_FACING: f32 = 0.1;
/// In lengths of the limb: a depth that is only rounding, and the shortest lever that a plate rolls on.
const NO_DEPTH: f32 = 2e-6;
const LEAST_LEVER: f32 = 1e-3;

/// A limb's markers. Vectors are in model space at rest.
#[derive(Clone, Debug)]
pub struct Sole {
    pub kind: ContactType,
    pub forward: Vec3A,
    pub up: Vec3A,
    /// Towards the big toe or the thumb.
    pub inward: Vec3A,
    /// The joint that the dimensions start from.
    pub origin: JointId,
    /// The joint that bends at the ball, under the normal type.
    pub toes: Option<JointId>,
    /// From the origin.
    pub markers: Markers,
    /// See [`crate::features::contact::settings::ContactLimb::bulge`].
    pub bulge: f32,
    /// See [`crate::features::contact::settings::ContactLimb::thickness`].
    pub thickness: f32,
    pub pivot: Pivot,
    pub stiffness: f32,
}

/// The markers of a contact type.
pub fn outline(kind: ContactType, forward: Vec3A, up: Vec3A, inward: Vec3A, dimensions: Dimensions) -> Markers {
    let Dimensions { bottom, back, middle, front, in_side, out_side } = dimensions;
    let [heel, ball, tip] = match kind {
        ContactType::Normal => [-back, middle, middle + front].map(|along| forward * along - up * bottom),
        ContactType::Ankle => [-back, middle + front, middle + front].map(|along| forward * along - up * bottom),
        ContactType::ToeBase => [-back, front, front].map(|along| forward * along - up * bottom),
        ContactType::Hoof => [-back, front, front].map(|along| up * along + forward * bottom),
    };
    let row = |middle: Vec3A| MarkerRow { inner: middle + inward * in_side, outer: middle + inward * -out_side };
    Markers { heel: row(heel), ball: row(ball), tip: row(tip) }
}

impl Sole {
    /// The direction away from the plate: a hoof stands on its tip.
    pub fn plate_normal(&self) -> Vec3A {
        if self.kind == ContactType::Hoof { -self.forward } else { self.up }
    }

    /// A point given from the origin at rest, as a joint carries it in a pose.
    fn carried(&self, skeleton: &Skeleton, pose: &Posed, joint: JointId, offset: Vec3A) -> Vec3A {
        let from_joint = skeleton.position(self.origin) + offset - skeleton.position(joint);
        pose.position(joint) + pose.turn_from_rest(skeleton, joint) * from_joint
    }

    /// How the skin at the ball moves out of the outline as the toes bend up: as far below one plate as the other.
    fn sag(&self, skeleton: &Skeleton, pose: &Posed) -> Vec3A {
        let toes = match self.toes {
            Some(toes) if self.bulge > 0.0 => toes,
            _ => return Vec3A::ZERO,
        };
        let [foot, toes] = [self.origin, toes].map(|joint| pose.turn_from_rest(skeleton, joint));
        let bend = (toes * self.forward).dot(foot * self.up).max(0.0);
        let between = foot * self.up + toes * self.up;
        -between * (self.bulge * bend / between.dot(foot * self.up).max(1.0))
    }

    /// The markers in a pose.
    pub fn posed(&self, skeleton: &Skeleton, pose: &Posed) -> Markers {
        let turn = pose.turn_from_rest(skeleton, self.origin);
        let mut markers = self.markers.map(|marker| pose.position(self.origin) + turn * marker);
        if let Some(toes) = self.toes {
            // The deepest skin may be anywhere under the toes, so the tip goes down with the ball.
            let sag = self.sag(skeleton, pose);
            markers.ball = markers.ball.map(|marker| marker + sag);
            markers.tip = self.markers.tip.map(|offset| self.carried(skeleton, pose, toes, offset) + sag);
        }
        markers
    }

    /// The markers that the limb must lift, with the ball as the toes carry it for a tip: the two plates hinge on a
    /// joint above the sole, so with the heel up that is the lower of the two.
    pub fn rear_plate(&self, skeleton: &Skeleton, pose: &Posed, front_bends: bool) -> Markers {
        let mut markers = self.posed(skeleton, pose);
        if front_bends {
            let sag = self.sag(skeleton, pose);
            markers.tip = match self.toes {
                Some(toes) => self.markers.ball.map(|offset| self.carried(skeleton, pose, toes, offset) + sag),
                None => markers.ball,
            };
        }
        markers
    }

    /// Moves each marker whose plate faces away from a plane through to the top of the foot or the back of the hand.
    pub fn nearest_face(&self, skeleton: &Skeleton, pose: &Posed, plane: &Plane, markers: &mut Markers) {
        let through = |joint: JointId| {
            let up = pose.turn_from_rest(skeleton, joint) * self.up;
            if up.dot(plane.normal) < 0.0 { up * self.thickness } else { Vec3A::ZERO }
        };
        let rear = through(self.origin);
        let front = self.toes.map_or(rear, through);
        markers.heel = markers.heel.map(|marker| marker + rear);
        markers.ball = markers.ball.map(|marker| marker + rear);
        markers.tip = markers.tip.map(|marker| marker + front);
    }

    /// From 0 to 1, how nearly the heel and the ball both lie on a plane, sole down.
    pub fn flatness(&self, skeleton: &Skeleton, pose: &Posed, plane: &Plane) -> f32 {
        let Markers { heel, ball, .. } = self.posed(skeleton, pose);
        let highest = heel.iter().chain(ball.iter()).map(|marker| plane.height(marker)).fold(0.0, f32::max);
        let facing = (pose.turn_from_rest(skeleton, self.origin) * self.up).dot(plane.normal);
        smoothstep(RAISED_HEIGHT, FLAT_HEIGHT, highest / heel.inner.distance(ball.inner))
            * smoothstep(0.0, SOLE_DOWN, facing)
    }

    /// Rolls and lifts a goal until the plate is on or above the plane. False when it already is.
    ///
    /// `plate` is from [`Self::rear_plate`] in `pose`. The roll is only as large as the depth calls for, so that
    /// nothing jumps at touch-down.
    pub fn rest_on(&self, at: &LimbPose, plate: &Markers, plane: &Plane, weight: f32, goal: &mut Goal) -> bool {
        let end_turn = at.pose.turn_from_rest(at.skeleton, at.limb.end);
        let change = goal.turn.map_or(Quat::IDENTITY, |turn| turn * end_turn.inverse());
        let offsets = plate.map(|marker| change * (marker - at.pose.position(at.limb.end)));
        let depth_of = |position: Vec3A, roll: Quat| {
            -offsets.iter().map(|offset| plane.height(position + roll * offset)).fold(f32::MAX, f32::min)
        };
        let depth = depth_of(goal.position, Quat::IDENTITY);
        if depth <= NO_DEPTH * at.limb.length {
            return false;
        }
        let normal = change * (at.pose.turn_from_rest(at.skeleton, self.origin) * self.plate_normal());
        let flat = rotation_arc(normal, plane.normal);
        let tilt = angle_of(flat);
        // Pushed up by `depth` at its lowest edge, the plate turns about its far edge.
        let downhill = reject(plane.normal, normal).normalize_or_zero();
        let spans = offsets.map(|offset| offset.dot(downhill));
        // The joint counts too, or a short plate far from it would be rolled clear off the plane.
        let lever = spans.iter().fold(0.0, f32::max) - spans.iter().fold(0.0, f32::min);
        let angle = tilt.min(depth / lever.max(LEAST_LEVER * at.limb.length));
        let angle = angle * (1.0 - self.stiffness) * smoothstep(NO_ROLL_TILT, FULL_ROLL_TILT, tilt) * weight;
        let roll = scale_rotation(flat, angle / tilt.max(f32::MIN_POSITIVE));

        let toes = offsets.tip.middle();
        let follow = match self.pivot {
            Pivot::Ankle => 0.0,
            Pivot::Auto => 0.5,
            Pivot::Toes => 1.0,
        };
        goal.position += reject(toes - roll * toes, plane.normal) * follow;
        goal.position += plane.normal * depth_of(goal.position, roll).max(0.0) * weight;
        goal.turn = Some(roll * change * end_turn);
        true
    }

    /// Bends the toes up at the ball until their markers clear the plane.
    pub fn bend_toes(&self, skeleton: &Skeleton, pose: &mut Posed, plane: &Plane, weight: f32) {
        let Some(toes) = self.toes else { return };
        let axis = pose.turn_from_rest(skeleton, toes) * self.forward.cross(self.up);
        let hinge = pose.position(toes);
        let markers = self.posed(skeleton, pose);
        let needed = |marker: Vec3A| turn_to_clear(hinge, axis, marker, plane);
        // Toes that point straight into the plane, or away from the sole's side of it, cannot bend clear.
        let sole = pose.turn_from_rest(skeleton, toes) * self.up;
        let angle = markers.tip.iter().map(needed).fold(0.0, f32::max)
            * smoothstep(TOES_AWAY, TOES_FACING, sole.dot(plane.normal));
        if angle > 0.0 {
            pose.turn(skeleton, toes, axis_angle(axis, angle.min(MAX_TOE_BEND) * weight));
        }
    }
}
