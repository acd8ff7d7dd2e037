//! A pose as degrees of freedom, and overriding some of them.
//!
//! A joint has six: its offset from rest, then its turn from rest as an axis that is as long as its angle in degrees.
//! Both are along the model's axes with its parent at rest, so they mean the same whatever axes the bones have.

use glam::{Affine3A, Quat, Vec3, Vec3A};
use serde::{Deserialize, Serialize};

use super::settings::OverrideBone;
use crate::model::math::{angle_of, inverse, to_local, weight};
use crate::model::{JointId, Pose, Skeleton};

pub const FREEDOMS: usize = 6;

/// Values for one joint, each with how much of it is taken.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct JointOverride {
    pub joint: JointId,
    pub values: [f32; FREEDOMS],
    pub weights: [f32; FREEDOMS],
}

pub struct BoundOverride {
    pub name: String,
    pub weight: f32,
    pub joints: Vec<JointOverride>,
}

pub fn freedoms_of(skeleton: &Skeleton, pose: &Pose, joint: JointId) -> [f32; FREEDOMS] {
    let parent = skeleton.rest_parent(joint);
    let rest = skeleton.rest();
    let offset = parent.transform_vector3a(pose.translation(joint) - rest.translation(joint));
    let outward = Affine3A { matrix3: parent.matrix3.transpose(), ..parent };
    let turn = to_local(&outward, pose.rotation(joint) * rest.rotation(joint).inverse());
    let axis = turn.xyz().normalize_or_zero() * angle_of(turn).to_degrees().copysign(turn.w);
    [offset.x, offset.y, offset.z, axis.x, axis.y, axis.z]
}

impl JointOverride {
    pub fn of(joint: JointId, bone: &OverrideBone) -> Self {
        let six = |a: [f32; 3], b: [f32; 3]| [a[0], a[1], a[2], b[0], b[1], b[2]];
        let weights = six(bone.translation_weights, bone.turn_weights).map(weight);
        Self { joint, values: six(bone.translation, bone.turn), weights }
    }

    pub fn apply(&self, skeleton: &Skeleton, pose: &mut Pose, weight: f32) {
        let joint = self.joint;
        let now = freedoms_of(skeleton, pose, joint);
        let mixed: [f32; FREEDOMS] =
            std::array::from_fn(|i| now[i] + (self.values[i] - now[i]) * (self.weights[i] * weight));
        if self.weights[..3] != [0.0; 3]
            && let Some(inside) = inverse(&skeleton.rest_parent(joint))
        {
            let offset = inside.transform_vector3a(Vec3A::from_slice(&mixed));
            pose.set_translation(joint, skeleton.rest().translation(joint) + offset);
        }
        if self.weights[3..] != [0.0; 3] {
            let turn = Quat::from_scaled_axis(Vec3::from_slice(&mixed[3..]).map(f32::to_radians));
            pose.set_rotation(joint, skeleton.turned(joint, turn));
        }
    }

    /// Whether its values are numbers that a pose can be made of.
    pub fn is_sound(&self) -> bool {
        self.values.iter().all(|value| value.abs() < 1e12)
    }
}
