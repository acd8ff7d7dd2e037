//! An arm that is posed afresh, whatever the clip did with it: the elbow hinges as it does at rest, at a given place on
//! its circle, and the forearm takes a share of the hand's twist.

use glam::{Quat, Vec3A};

use super::obstacles::{Obstacles, Rod};
use super::spine::half_rotation;
use crate::features::body::{BoundBody, BoundRange};
use crate::features::grip::Hand;
use crate::frame::EndTarget;
use crate::model::math::{axis_angle, facing, reject, rotation_arc, scale_rotation, unit};
use crate::model::{JointId, Posed, Role, Side, Sided, Skeleton};
use crate::solve::{Goal, Hinge, Limb, LimbPoints};

/// The share of its length that a leading arm reaches, which may hang, and a second arm, whose elbow must not snap.
pub const LEAD_REACH: f32 = 0.99;
pub const SECOND_REACH: f32 = 0.965;
/// The collar bone helps from this share of the arm's length on, by up to this many radians.
const COLLAR_START: f32 = 0.9;
const COLLAR_LIMIT: f32 = 0.45;
/// The share of a forearm's radius that is firm. The rest may press into the body.
const FIRM: f32 = 0.85;
/// A person's forearm, in lengths of the arm, for a body with no capsule there.
const USUAL_RADIUS: f32 = 0.07;
/// How often an elbow is lifted to get out of the body, and by how many radians at most each time.
const LIFTS: usize = 3;
const MAX_LIFT: f32 = 0.35;
/// The least radius of the elbow's circle that a lift is reckoned with, in lengths of the arm.
const LEAST_LEVER: f32 = 0.15;
/// A wrist that misses by more than this share of the arm is solved again, as under an unevenly scaled bone.
const EXACT: f32 = 1e-4;

#[derive(Clone, Debug)]
pub struct CarryArm {
    pub side: Side,
    pub limb: Limb,
    /// From +Z along the fingers and +Y to the thumb, to model space at rest.
    pub hand_axes: Quat,
    /// From the wrist, in model space at rest.
    pub fist: Rod,
    pub radius: f32,
    pub wrist_range: Option<BoundRange>,
    /// The share of its length that it reaches.
    reach: f32,
    collar: Option<JointId>,
    /// From model space at rest to +Z along each bone and +Y along the elbow's hinge.
    upper_from_rest: Quat,
    lower_from_rest: Quat,
}

/// Shoulder, elbow and wrist, for any lift of the elbow.
#[derive(Clone, Copy, Debug)]
pub struct ArmTriangle {
    pub shoulder: Vec3A,
    pub wrist: Vec3A,
    /// The elbow's circle, and the unit directions on it at no lift and at a quarter turn.
    centre: Vec3A,
    radius: f32,
    under: Vec3A,
    outward: Vec3A,
}

impl ArmTriangle {
    /// `lift` is in radians.
    pub fn elbow(&self, lift: f32) -> Vec3A {
        self.centre + self.elbow_side(lift) * self.radius
    }

    /// The unit direction from the line of the shoulder and the wrist to the elbow.
    pub fn elbow_side(&self, lift: f32) -> Vec3A {
        let (sine, cosine) = lift.sin_cos();
        self.under * cosine + self.outward * sine
    }
}

impl CarryArm {
    pub fn new(skeleton: &Skeleton, limb: &Limb, hand: &Hand, body: &BoundBody, reach: f32) -> Self {
        let Hinge { upper, lower } = limb.hinge();
        let [shoulder, elbow, wrist] = [upper, lower, limb.end].map(|joint| skeleton.position(joint));
        let hinge = limb.fold(skeleton).cross(wrist - shoulder);
        let forearm = body.capsules.iter().find(|capsule| capsule.role == Role::LowerArm(hand.side));
        let radius = forearm.map_or(USUAL_RADIUS * limb.length, |capsule| capsule.offsets.radius_at(0.5));
        Self {
            side: hand.side,
            limb: limb.clone(),
            hand_axes: facing(hand.along, hand.across),
            fist: Rod { start: Vec3A::ZERO, end: hand.knuckles - hand.joint, radius: 0.5 * hand.width },
            radius: FIRM * radius,
            wrist_range: body.range(Role::Hand(hand.side)).filter(|range| range.axes.joint == limb.end).copied(),
            reach,
            collar: limb.joints.len().checked_sub(3).map(|index| limb.joints[index]),
            upper_from_rest: facing(elbow - shoulder, hinge).inverse(),
            lower_from_rest: facing(wrist - elbow, hinge).inverse(),
        }
    }

    pub fn shoulder(&self, pose: &Posed) -> Vec3A {
        pose.position(self.limb.hinge().upper)
    }

    /// Where the pose has the hand.
    pub fn hand(&self, skeleton: &Skeleton, pose: &Posed) -> EndTarget {
        EndTarget { position: pose.position(self.limb.end), turn: pose.turn_from_rest(skeleton, self.limb.end) }
    }

    /// The way from the furthest that it reaches to a wrist that is further.
    pub fn shortfall(&self, pose: &Posed, wrist: Vec3A) -> Vec3A {
        let span = wrist - self.shoulder(pose);
        span - span.clamp_length_max(self.reach * self.limb.reach(pose))
    }

    /// Swings the collar bone towards a wrist that the arm can barely reach.
    pub fn reach_with_collar(&self, skeleton: &Skeleton, pose: &mut Posed, wrist: Vec3A, weight: f32) {
        let Some(collar) = self.collar else { return };
        let shoulder = self.shoulder(pose);
        let (direction, distance) = (wrist - shoulder).normalize_and_length();
        let lack = distance - COLLAR_START * self.limb.reach(pose);
        let bone = shoulder - pose.position(collar);
        if lack > 0.0 && bone != Vec3A::ZERO {
            let step = lack.min(COLLAR_LIMIT * bone.length()) * weight;
            pose.turn(skeleton, collar, rotation_arc(bone, bone + reject(direction, bone.normalize()) * step));
        }
    }

    /// `left` is the body's left. A wrist that is out of reach is drawn in.
    pub fn triangle(&self, pose: &Posed, wrist: Vec3A, left: Vec3A) -> ArmTriangle {
        let LimbPoints { root, mid, end } = self.limb.points(pose);
        let (upper, lower) = (root.distance(mid), mid.distance(end));
        let axis = (wrist - root).normalize_or(left);
        let distance = root.distance(wrist).max((upper - lower).abs() + EXACT * upper).min(upper + lower);
        let along = (upper * upper - lower * lower + distance * distance) / (2.0 * distance).max(f32::MIN_POSITIVE);
        let under = left.cross(axis).try_normalize().unwrap_or_else(|| axis.any_orthonormal_vector());
        ArmTriangle {
            shoulder: root,
            wrist: root + axis * distance,
            centre: root + axis * along,
            radius: (upper * upper - along * along).max(0.0).sqrt(),
            under,
            outward: axis.cross(under) * self.side.sign(),
        }
    }

    /// The lift, from `lift` up, that takes the elbow's half of the forearm out of the body.
    pub fn clear_lift(&self, triangle: &ArmTriangle, mut lift: f32, obstacles: &Obstacles) -> f32 {
        let lever = triangle.radius.max(LEAST_LEVER * self.limb.length);
        for _ in 0..LIFTS {
            let elbow = triangle.elbow(lift);
            let depth =
                obstacles.depth(&Rod { start: elbow, end: elbow.midpoint(triangle.wrist), radius: self.radius });
            if depth <= 0.0 {
                break;
            }
            lift += (depth / lever).min(MAX_LIFT);
        }
        lift
    }

    /// The rotations of the two bones that make the triangle, with no twist in the forearm.
    pub fn hinged(&self, triangle: &ArmTriangle, lift: f32) -> ArmTurns {
        let elbow_side = triangle.elbow_side(lift);
        let elbow = triangle.centre + elbow_side * triangle.radius;
        let hinge = elbow_side.cross(triangle.wrist - triangle.shoulder);
        ArmTurns {
            upper: facing(elbow - triangle.shoulder, hinge) * self.upper_from_rest,
            lower: facing(triangle.wrist - elbow, hinge) * self.lower_from_rest,
            forearm: triangle.wrist - elbow,
        }
    }

    /// Blends each joint from the pose's rotation to the one that makes the triangle and gives the hand its `turn`.
    pub fn pose(&self, skeleton: &Skeleton, pose: &mut Posed, wanted: &ArmPose, weight: f32) {
        let &ArmPose { ref triangle, turn, .. } = wanted;
        if self.limb.detached {
            return self.blend_to(skeleton, pose, EndTarget { position: triangle.wrist, turn }, weight);
        }
        let ArmTurns { upper: upper_turn, lower: mut lower_turn, forearm } = self.hinged(triangle, wanted.lift);
        let has_twist_bones = !self.limb.twists.is_empty();
        if !has_twist_bones {
            lower_turn = half_twist(turn * lower_turn.inverse(), forearm) * lower_turn;
        }

        let Hinge { upper, lower } = self.limb.hinge();
        let change = |joint: JointId, wanted: Quat| wanted * pose.turn_from_rest(skeleton, joint).inverse();
        let upper_change = change(upper, upper_turn);
        let lower_change = change(lower, lower_turn);
        let wrist_change = scale_rotation(lower_change.inverse() * change(self.limb.end, turn), weight);
        let elbow_change = scale_rotation(upper_change.inverse() * lower_change, weight);
        let shoulder_change = scale_rotation(upper_change, weight);
        pose.turn_later(skeleton, upper, shoulder_change);
        pose.turn_later(skeleton, lower, elbow_change);
        if has_twist_bones {
            let turn = shoulder_change * elbow_change * wrist_change * pose.turn_from_rest(skeleton, self.limb.end);
            pose.refresh(skeleton, upper);
            self.limb.turn_end(skeleton, pose, turn);
        } else {
            pose.turn_later(skeleton, self.limb.end, wrist_change);
            pose.refresh(skeleton, upper);
        }
        if weight >= 1.0 && pose.position(self.limb.end).distance(triangle.wrist) > EXACT * self.limb.length {
            self.limb.solve(skeleton, pose, &Goal::at(triangle.wrist, Some(turn)));
        }
    }

    /// Moves the hand part of the way to a target, and leaves the elbow on the side where the pose has it.
    pub fn blend_to(&self, skeleton: &Skeleton, pose: &mut Posed, target: EndTarget, weight: f32) {
        let now = self.hand(skeleton, pose);
        let turn = scale_rotation(target.turn * now.turn.inverse(), weight) * now.turn;
        self.limb.solve(skeleton, pose, &Goal::at(now.position.lerp(target.position, weight), Some(turn)));
    }

    /// Turns the wrist back into its range.
    pub fn limit_wrist(&self, skeleton: &Skeleton, pose: &mut Posed, weight: f32) {
        let Some(range) = &self.wrist_range else { return };
        let turn = range.axes.turn(skeleton, pose);
        let angles = range.axes.angles_of(turn);
        let allowed = range.clamp(angles);
        if allowed != angles {
            let frame = range.axes.parent_frame(skeleton, pose);
            let back = frame * range.axes.turn_of(allowed) * turn.inverse() * frame.inverse();
            pose.turn(skeleton, self.limb.end, scale_rotation(back, weight));
        }
    }
}

/// From rest, in model space.
pub struct ArmTurns {
    pub upper: Quat,
    pub lower: Quat,
    /// From the elbow to the wrist.
    forearm: Vec3A,
}

/// All that says how an arm is to be.
pub struct ArmPose {
    pub triangle: ArmTriangle,
    /// Of the elbow, in radians.
    pub lift: f32,
    /// The hand's, from rest.
    pub turn: Quat,
}

/// Half of a rotation's twist about a direction.
fn half_twist(rotation: Quat, direction: Vec3A) -> Quat {
    let axis = direction.normalize_or_zero();
    half_rotation(unit(Quat::from_vec4((axis * axis.dot(rotation.xyz().into())).extend(rotation.w))))
}

/// A wrist's own turn as a rotation of the hand at rest. The angles are in radians.
pub fn wrist_turn(hand: &Hand, bend: f32, spread: f32, twist: f32) -> Quat {
    axis_angle(hand.across.cross(hand.palm), twist)
        * axis_angle(hand.along.cross(hand.across), spread)
        * axis_angle(hand.along.cross(hand.palm), bend)
}
