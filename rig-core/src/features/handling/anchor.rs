//! Where a prop rests.

use glam::{Affine3A, Mat3A, Quat, Vec3A};
use serde::{Deserialize, Serialize};

use super::bind::{BoundSocket, Handler};
use crate::frame::Bound;
use crate::model::math::scale_rotation;
use crate::model::{JointId, Posed, Role, Sided, Skeleton, Trs};

/// Where two hands meet, from between the shoulders, in lengths of the arm: below them, and before the trunk's skin.
const MEETING_DROP: f32 = 0.42;
const MEETING_AHEAD: f32 = 0.5;
/// How far the fingers point inwards there, for each unit forwards.
const MEETING_INWARDS: f32 = 0.55;

/// Each holds the prop's place, without its scale.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Anchor {
    World(Affine3A),
    /// Where the rig stands it.
    Model(Affine3A),
    Socket(OnBody),
    /// Between two hands.
    Meeting(OnBody),
}

/// A place that a joint carries.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct OnBody {
    pub joint: JointId,
    /// From the joint, in model space at rest.
    pub place: Affine3A,
}

impl OnBody {
    /// In model space.
    pub fn posed(&self, skeleton: &Skeleton, pose: &Posed) -> Affine3A {
        let turn = pose.turn_from_rest(skeleton, self.joint);
        Affine3A::from_rotation_translation(turn, pose.position(self.joint).into()) * self.place
    }
}

impl Anchor {
    /// The prop in model space.
    pub fn prop(&self, skeleton: &Skeleton, pose: &Posed, model_from_world: &Affine3A) -> Affine3A {
        match self {
            Self::World(place) => Trs { scale: Vec3A::ONE, ..Trs::from_matrix(&(*model_from_world * *place)) }.matrix(),
            Self::Model(place) => *place,
            Self::Socket(on_body) | Self::Meeting(on_body) => on_body.posed(skeleton, pose),
        }
    }

    /// The joint that it goes with, if it is on the body.
    pub fn carrier(&self) -> Option<JointId> {
        match self {
            Self::Socket(on_body) | Self::Meeting(on_body) => Some(on_body.joint),
            Self::World(_) | Self::Model(_) => None,
        }
    }

    pub fn in_socket(socket: &BoundSocket, handler: &Handler) -> Self {
        Self::Socket(OnBody { place: socket.on_body.place * handler.socket_from_prop, ..socket.on_body })
    }

    /// Before the chest, with the prop turned halfway between what would suit each hand. `None` without a trunk.
    pub fn between(bound: &Bound, giver: &Handler, taker: &Handler) -> Option<Self> {
        let skeleton = &*bound.skeleton;
        let joint = bound.torso.chest().or(bound.humanoid.get(Role::Hips))?;
        let (up, forward) = (bound.torso.frame * Vec3A::Y, bound.torso.frame * Vec3A::Z);
        let suited = |handler: &Handler| {
            let inwards = bound.torso.frame * Vec3A::NEG_X * handler.side.sign();
            let fingers = (forward + inwards * MEETING_INWARDS).normalize();
            let axes = |along: Vec3A, across: Vec3A| Mat3A::from_cols(along, across, along.cross(across));
            let hand_turn = axes(fingers, up) * axes(handler.along, handler.across).transpose();
            Quat::from_mat3a(&(hand_turn * handler.prop_in_hand.matrix3)).normalize()
        };
        let turn = scale_rotation(suited(taker) * suited(giver).inverse(), 0.5) * suited(giver);

        let arms = [giver, taker].map(|handler| &bound.limbs[handler.limb]);
        let [first, second] = arms.map(|arm| skeleton.position(arm.hinge().upper));
        let length = arms[0].length.min(arms[1].length);
        let spine = first.midpoint(second) - up * MEETING_DROP * length;
        let trunk = bound.body.capsules.iter().filter(|capsule| Role::TRUNK[..4].contains(&capsule.role));
        let fronts = trunk.map(|capsule| {
            let middle = skeleton.position(capsule.joint) + capsule.offsets.centre_at(0.5);
            (middle - spine).dot(forward) + capsule.offsets.radius_at(0.5)
        });
        let point = spine + forward * (fronts.fold(0.0, f32::max) + MEETING_AHEAD * length);
        let handles = giver.handle.midpoint(taker.handle);
        let origin = point - turn * handles - skeleton.position(joint);
        Some(Self::Meeting(OnBody { joint, place: Affine3A::from_rotation_translation(turn, origin.into()) }))
    }
}

/// Part of the way from one place of a prop to another, turning about a point of the prop.
pub fn blend(from: &Affine3A, to: &Affine3A, pivot: Vec3A, fraction: f32) -> Affine3A {
    let [start, end] = [from, to].map(|place| Trs::from_matrix(place).rotation);
    let turn = scale_rotation(end * start.inverse(), fraction) * start;
    let point = from.transform_point3a(pivot).lerp(to.transform_point3a(pivot), fraction);
    Affine3A::from_rotation_translation(turn, (point - turn * pivot).into())
}
