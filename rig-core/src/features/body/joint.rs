//! A joint's bend, spread and twist, as a doctor would measure them.
//!
//! Each joint has axes of its own: +Y along the bone, +Z the way that it bends. They are carried once by the bone and
//! once by the part above, and lie together in a T-pose. The turn `q` between them is split by swing-twist
//! decomposition, `q = swing * twist`, and bend and spread are the swing's rotation vector. That is well defined up to
//! half a turn of swing.

use glam::{EulerRot, Quat, Vec3, Vec3A};

use super::roles::{ancestors, rest_direction};
use crate::model::math::{angle_about, axis_angle, facing, reject, rotation_arc, smoothstep, twist_about};
use crate::model::{Finger, Humanoid, JointId, Posed, Role, Sided, Skeleton};

/// The sines of the bend at rest between which an elbow comes to say which way it hinges.
const SLIGHT_BEND: f32 = 0.3;
const CLEAR_BEND: f32 = 0.6;

/// In radians, with the signs of [`RangeOfMotion`](super::RangeOfMotion).
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct JointAngles {
    pub bend: f32,
    pub spread: f32,
    pub twist: f32,
}

impl JointAngles {
    pub fn min(self, other: Self) -> Self {
        self.zip(other, f32::min)
    }

    pub fn max(self, other: Self) -> Self {
        self.zip(other, f32::max)
    }

    /// The largest of the three differences.
    pub fn distance(self, other: Self) -> f32 {
        let apart = self.zip(other, |a, b| (a - b).abs());
        apart.bend.max(apart.spread).max(apart.twist)
    }

    fn zip(self, other: Self, join: impl Fn(f32, f32) -> f32) -> Self {
        Self {
            bend: join(self.bend, other.bend),
            spread: join(self.spread, other.spread),
            twist: join(self.twist, other.twist),
        }
    }
}

#[derive(Clone, Copy, Debug)]
enum JointKind {
    /// An elbow is one too: clips swing a forearm to right angles with its hinge, where a hinge's angles are undefined.
    Ball,
    /// It bends first, so that its spread is the angle out of the hinge's plane however far it is folded.
    Hinge,
    /// It twists first, as the forearm does, so that its bend is always towards the palm.
    Wrist,
}

/// What a joint's angles are measured in.
#[derive(Clone, Copy, Debug)]
pub struct JointAxes {
    pub joint: JointId,
    /// The joint of the nearest role above it.
    pub parent: JointId,
    kind: JointKind,
    /// The axes that each of the two carries, in model space at rest.
    in_joint: Quat,
    in_parent: Quat,
    /// 1 or -1, from a turn about +Z or +Y to the angle that both sides share.
    spread_sign: f32,
    twist_sign: f32,
}

/// The ways that a bone points, bends and spreads in a T-pose, with +X left, +Y up and +Z forward.
struct Directions {
    along: Vec3A,
    bend: Vec3A,
    spread: Vec3A,
}

impl Directions {
    fn of(role: Role) -> Option<Self> {
        let out = Vec3A::X * role.side().map_or(1.0, Sided::sign);
        Some(match role {
            Role::Spine | Role::Chest | Role::UpperChest | Role::Neck | Role::Head => {
                Self { along: Vec3A::Y, bend: Vec3A::Z, spread: out }
            }
            Role::Shoulder(_) | Role::UpperArm(_) | Role::LowerArm(_) => {
                Self { along: out, bend: Vec3A::Z, spread: Vec3A::Y }
            }
            Role::Hand(_) => Self { along: out, bend: Vec3A::NEG_Y, spread: Vec3A::Z },
            Role::UpperLeg(_) | Role::Foot(_) => Self { along: Vec3A::NEG_Y, bend: Vec3A::Z, spread: out },
            Role::LowerLeg(_) => Self { along: Vec3A::NEG_Y, bend: Vec3A::NEG_Z, spread: out },
            Role::Toes(_) => Self { along: Vec3A::Z, bend: Vec3A::Y, spread: out },
            Role::Hips | Role::Jaw | Role::Eye(_) | Role::Finger(..) => return None,
        })
    }
}

impl JointAxes {
    /// `None` for the hips, the face and the fingers, and for a role that has no bone or no role above it.
    pub fn new(skeleton: &Skeleton, roles: &Humanoid, role: Role) -> Option<Self> {
        let Directions { along, bend, spread } = Directions::of(role)?;
        let (above, parent) = ancestors(role).find_map(|above| Some((above, roles.get(above)?)))?;
        let axes = facing(bend, along);
        let rest = RestPose { skeleton, roles, body: roles.body_frame(skeleton) };
        Some(Self {
            joint: roles.get(role)?,
            parent,
            kind: match role {
                Role::LowerLeg(_) => JointKind::Hinge,
                Role::Hand(_) => JointKind::Wrist,
                _ => JointKind::Ball,
            },
            in_joint: rest.orientation(role) * axes,
            in_parent: rest.orientation(above) * axes,
            spread_sign: bend.cross(along).dot(spread),
            twist_sign: role.side().map_or(1.0, Sided::sign),
        })
    }

    /// The axes as the part above carries them, in model space.
    pub fn parent_frame(&self, skeleton: &Skeleton, pose: &Posed) -> Quat {
        pose.turn_from_rest(skeleton, self.parent) * self.in_parent
    }

    /// The joint's turn in those axes.
    pub fn turn(&self, skeleton: &Skeleton, pose: &Posed) -> Quat {
        self.parent_frame(skeleton, pose).inverse() * pose.turn_from_rest(skeleton, self.joint) * self.in_joint
    }

    pub fn rest_angles(&self) -> JointAngles {
        self.angles_of(self.in_parent.inverse() * self.in_joint)
    }

    pub fn angles_of(&self, turn: Quat) -> JointAngles {
        let twist = twist_about(Vec3A::Y, turn);
        let untwist = Quat::from_rotation_y(-twist);
        let of_swing = |swing: Quat| {
            let vector = if swing.w < 0.0 { -swing } else { swing }.to_scaled_axis();
            (vector.x, vector.z, twist)
        };
        let (bend, spread, twist) = match self.kind {
            JointKind::Ball => of_swing(turn * untwist),
            JointKind::Wrist => of_swing(untwist * turn),
            JointKind::Hinge => turn.to_euler(EulerRot::XZY),
        };
        JointAngles { bend, spread: spread * self.spread_sign, twist: twist * self.twist_sign }
    }

    /// The rotation that adds to the twist of a bone which points along a unit direction.
    pub fn twist_by(&self, along: Vec3A, angle: f32) -> Quat {
        axis_angle(along, angle * self.twist_sign)
    }

    pub fn turn_of(&self, angles: JointAngles) -> Quat {
        let (spread, twist) = (angles.spread * self.spread_sign, angles.twist * self.twist_sign);
        let swing = || Quat::from_scaled_axis(Vec3::new(angles.bend, 0.0, spread));
        match self.kind {
            JointKind::Ball => swing() * Quat::from_rotation_y(twist),
            JointKind::Wrist => Quat::from_rotation_y(twist) * swing(),
            JointKind::Hinge => Quat::from_euler(EulerRot::XZY, angles.bend, spread, twist),
        }
    }
}

struct RestPose<'a> {
    skeleton: &'a Skeleton,
    roles: &'a Humanoid,
    body: Quat,
}

impl RestPose<'_> {
    /// From a part in a T-pose that faces +Z to that part at rest. The trunk and the feet are taken to rest upright.
    fn orientation(&self, role: Role) -> Quat {
        let inherited = match role {
            Role::UpperArm(_) | Role::UpperLeg(_) => self.body,
            Role::LowerArm(side) => self.orientation(Role::UpperArm(side)),
            Role::Hand(side) => self.orientation(Role::LowerArm(side)),
            Role::LowerLeg(side) => self.orientation(Role::UpperLeg(side)),
            _ => return self.body,
        };
        let Some((t_pose, direction)) = Directions::of(role).zip(rest_direction(self.skeleton, self.roles, role))
        else {
            return inherited;
        };
        let aimed = rotation_arc(inherited * t_pose.along, direction) * inherited;
        axis_angle(direction, self.roll(role, direction, aimed * Vec3A::Z).unwrap_or(0.0)) * aimed
    }

    /// The roll that takes a bone's `front` to the way that a bent elbow folds, or to a hand's thumb side.
    fn roll(&self, role: Role, direction: Vec3A, front: Vec3A) -> Option<f32> {
        match role {
            Role::UpperArm(side) => {
                let bend = reject(rest_direction(self.skeleton, self.roles, Role::LowerArm(side))?, direction);
                Some(angle_about(direction, front, bend) * smoothstep(SLIGHT_BEND, CLEAR_BEND, bend.length()))
            }
            Role::Hand(side) => {
                let knuckle = |finger| Some(self.skeleton.position(self.roles.get(Role::Finger(side, finger, 0))?));
                let last = [Finger::Little, Finger::Ring, Finger::Middle].into_iter().find_map(knuckle)?;
                Some(angle_about(direction, front, knuckle(Finger::Index)? - last))
            }
            _ => None,
        }
    }
}
