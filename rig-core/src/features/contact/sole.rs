//! The outline of a foot or a hand, and how it comes to rest on a plane.

use glam::{Mat3A, Quat, Vec3A};

use super::dimensions::Dimensions;
use super::markers::{MarkerRow, Markers};
use super::settings::{ContactType, Pivot};
use super::shape::{SolePose, SoleShape};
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
#[derive(Clone, Debug, PartialEq)]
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
    /// It carries some of the skin of the heel.
    pub shin: JointId,
    /// The joint that carries the front of its shape: the toes, or a hoof.
    pub front: Option<JointId>,
    /// From the origin.
    pub markers: Markers,
    pub shape: SoleShape,
    /// See [`crate::features::contact::settings::ContactLimb::heel_room`].
    pub heel_room: f32,
    /// See [`crate::features::contact::settings::ContactLimb::bulge`].
    pub bulge: f32,
    /// See [`crate::features::contact::settings::ContactLimb::thickness`].
    pub thickness: f32,
    pub pivot: Pivot,
    pub stiffness: f32,
}

/// A sole in a pose, with its [rear plate](Sole::rear_plate).
#[derive(Clone, Copy)]
pub struct PosedSole {
    pub pose: SolePose,
    pub plate: Markers,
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

    /// From the heel row to the tip row.
    pub fn plate_forward(&self) -> Vec3A {
        if self.kind == ContactType::Hoof { self.up } else { self.forward }
    }

    pub fn pose(&self, skeleton: &Skeleton, pose: &Posed) -> SolePose {
        let mut posed = self.outline_pose(skeleton, pose);
        if self.shape.has_shin() {
            posed.shin_turn = pose.turn_from_rest(skeleton, self.shin);
        }
        posed
    }

    /// The same without the shin, which carries no marker.
    pub fn outline_pose(&self, skeleton: &Skeleton, pose: &Posed) -> SolePose {
        let (origin, turn) = (pose.position(self.origin), pose.turn_from_rest(skeleton, self.origin));
        let Some(toes) = self.front else {
            return SolePose { origin, turn, toes_origin: origin, toes_turn: turn, shin_turn: turn };
        };
        let toes_turn = pose.turn_from_rest(skeleton, toes);
        let toes_origin = pose.position(toes) + toes_turn * (skeleton.position(self.origin) - skeleton.position(toes));
        SolePose { origin, turn, toes_origin, toes_turn, shin_turn: turn }
    }

    /// How far along a direction its outline begins.
    pub fn lowest_marker(&self, pose: &SolePose, direction: Vec3A) -> f32 {
        let sag = self.sag(&Mat3A::from_quat(pose.turn), &Mat3A::from_quat(pose.toes_turn)).dot(direction);
        let lowest = |row: MarkerRow, origin: Vec3A, turn: Quat| {
            let inside = turn.inverse() * direction;
            origin.dot(direction) + row.inner.dot(inside).min(row.outer.dot(inside))
        };
        let Markers { heel, ball, tip } = self.markers;
        let front = lowest(ball, pose.toes_origin, pose.toes_turn).min(lowest(tip, pose.toes_origin, pose.toes_turn));
        lowest(heel, pose.origin, pose.turn).min(lowest(ball, pose.origin, pose.turn).min(front) + sag)
    }

    /// The height of its shape over a plane, or else `of_outline`, which gives that of its markers.
    pub fn shape_height(&self, pose: &SolePose, plane: &Plane, only_rear: bool, of_outline: impl Fn() -> f32) -> f32 {
        if self.shape.is_empty() {
            return of_outline();
        }
        let level = plane.point.dot(plane.normal);
        pose.lowest(self.shape.rows(only_rear), self.up, plane.normal, || of_outline() + level) - level
    }

    /// How the skin at the ball moves out of the outline as the toes bend up: as far below one plate as the other. It
    /// takes the turns of the foot and the toes.
    fn sag(&self, foot: &Mat3A, toes: &Mat3A) -> Vec3A {
        if self.toes.is_none() || self.bulge <= 0.0 {
            return Vec3A::ZERO;
        }
        let up = foot * self.up;
        let bend = (toes * self.forward).dot(up).max(0.0);
        let between = up + toes * self.up;
        -between * (self.bulge * bend / between.dot(up).max(1.0))
    }

    /// The markers in a pose.
    pub fn posed(&self, skeleton: &Skeleton, pose: &Posed) -> Markers {
        self.rear_plate(&self.outline_pose(skeleton, pose), false)
    }

    /// The markers that the limb must lift. Where the front bends, the tip is the ball as the toes carry it: the two
    /// plates hinge on a joint above the sole, so with the heel up that is the lower of the two.
    pub fn rear_plate(&self, pose: &SolePose, front_bends: bool) -> Markers {
        let (foot, toes) = (Mat3A::from_quat(pose.turn), Mat3A::from_quat(pose.toes_turn));
        let Markers { heel, ball, tip } = self.markers;
        let front = if front_bends { ball } else { tip };
        let (front_origin, front_turn) =
            if self.toes.is_some() { (pose.toes_origin, toes) } else { (pose.origin, foot) };
        // The deepest skin may be anywhere under the toes, so the tip goes down with the ball.
        let sag = self.sag(&foot, &toes);
        Markers {
            heel: heel.map(|offset| pose.origin + foot * offset),
            ball: ball.map(|offset| pose.origin + foot * offset + sag),
            tip: front.map(|offset| front_origin + front_turn * offset + sag),
        }
    }

    /// Moves each marker whose plate faces away from a plane through to the top of the foot or the back of the hand.
    pub fn nearest_face(&self, pose: &SolePose, plane: &Plane, markers: &mut Markers) {
        let through = |turn: Quat| {
            let up = turn * self.up;
            if up.dot(plane.normal) < 0.0 { up * self.thickness } else { Vec3A::ZERO }
        };
        let rear = through(pose.turn);
        let front = if self.toes.is_some() { through(pose.toes_turn) } else { rear };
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
    /// `posed` is the sole in the pose of `at`. The roll is only as large as the depth calls for, so that nothing jumps
    /// at touch-down.
    pub fn rest_on(&self, at: &LimbPose, posed: &PosedSole, plane: &Plane, weight: f32, goal: &mut Goal) -> bool {
        let end = at.pose.position(at.limb.end);
        let end_turn = self.end_turn(at, &posed.pose);
        let change = goal.turn.map_or(Quat::IDENTITY, |turn| turn * end_turn.inverse());
        // `turn` is from where the pose has the sole.
        let depth_of = |position: Vec3A, turn: Quat| {
            // The plane, as the sole sees it where the pose has it.
            let normal = turn.inverse() * plane.normal;
            let of_outline = || posed.plate.iter().map(|marker| (marker - end).dot(normal)).fold(f32::MAX, f32::min);
            let level = end.dot(normal);
            let lowest = if self.shape.is_empty() {
                of_outline()
            } else {
                let rows = self.shape.rows(self.toes.is_some());
                posed.pose.lowest(rows, self.up, normal, || of_outline() + level) - level
            };
            -plane.height(position) - lowest
        };
        let depth = depth_of(goal.position, change);
        if depth <= NO_DEPTH * at.limb.length {
            return false;
        }
        let changed = Mat3A::from_quat(change);
        let offsets = posed.plate.map(|marker| changed * (marker - end));
        let normal = changed * (posed.pose.turn * self.plate_normal());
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
        // The roll may lift a round sole clear, which then comes down to the plane again.
        let least = if self.shape.is_empty() { 0.0 } else { -depth };
        goal.position += plane.normal * depth_of(goal.position, roll * change).max(least) * weight;
        goal.turn = Some(roll * change * end_turn);
        true
    }

    /// The turn from rest of the limb's end, which is most often the sole's own.
    pub fn end_turn(&self, at: &LimbPose, posed: &SolePose) -> Quat {
        if self.origin == at.limb.end { posed.turn } else { at.pose.turn_from_rest(at.skeleton, at.limb.end) }
    }

    /// Bends the toes up at the ball until their markers clear the plane. False when they already do.
    pub fn bend_toes(
        &self,
        skeleton: &Skeleton,
        pose: &mut Posed,
        posed: &SolePose,
        plane: &Plane,
        weight: f32,
    ) -> bool {
        let Some(toes) = self.toes else { return false };
        let SoleShape { toe_points, toe_rows, .. } = &self.shape;
        let level = plane.point.dot(plane.normal);
        if !toe_points.is_empty() && posed.gradient(plane.normal).lowest(toe_rows) >= level {
            return false;
        }
        let axis = posed.toes_turn * self.forward.cross(self.up);
        let hinge = pose.position(toes);
        let needed = |point: Vec3A| turn_to_clear(hinge, axis, point, plane);
        let heights = toe_points.iter().zip(posed.heights(toe_points, plane.normal));
        let of_shape = heights.map(|(point, height)| if height < level { needed(posed.point(point)) } else { 0.0 });
        let of_shape = of_shape.reduce(f32::max).unwrap_or(f32::MAX);
        let of_outline = self.rear_plate(posed, false).tip.iter().map(needed).fold(0.0, f32::max);
        // Toes that point straight into the plane, or away from the sole's side of it, cannot bend clear.
        let facing = (posed.toes_turn * self.up).dot(plane.normal);
        let angle = of_shape.min(of_outline) * smoothstep(TOES_AWAY, TOES_FACING, facing);
        if angle > 0.0 {
            pose.turn(skeleton, toes, axis_angle(axis, angle.min(MAX_TOE_BEND) * weight));
        }
        angle > 0.0
    }
}
