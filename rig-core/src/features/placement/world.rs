//! The character's place in the world in one frame.

use glam::{Affine3A, Vec3A};

use crate::api::Inputs;
use crate::frame::{Bound, FrameTime};
use crate::model::math::reject;

#[derive(Clone, Copy, Debug)]
pub struct World {
    pub world_from_model: Affine3A,
    pub model_from_world: Affine3A,
    /// The world's length of a model unit.
    pub scale: f32,
    /// Units in the world: the model's up, and the way that it faces.
    pub up: Vec3A,
    pub forward: Vec3A,
    /// A point of the clip's floor, where the root has it.
    pub floor: Vec3A,
    pub time: FrameTime,
}

impl World {
    pub fn new(bound: &Bound, inputs: &Inputs, time: FrameTime) -> Self {
        let Inputs { world_from_model, model_from_world, .. } = *inputs;
        let (up, scale) = world_from_model.transform_vector3a(bound.gait.floor.normal).normalize_and_length();
        Self {
            world_from_model,
            model_from_world,
            scale,
            up,
            forward: world_from_model.transform_vector3a(bound.gait.frame * Vec3A::Z) / scale,
            floor: world_from_model.transform_point3a(bound.gait.floor.point),
            time,
        }
    }

    pub fn point(&self, in_model: Vec3A) -> Vec3A {
        self.world_from_model.transform_point3a(in_model)
    }

    pub fn vector(&self, in_model: Vec3A) -> Vec3A {
        self.world_from_model.transform_vector3a(in_model)
    }

    /// A direction at the length that it has.
    pub fn direction(&self, in_model: Vec3A) -> Vec3A {
        self.vector(in_model) / self.scale
    }

    pub fn direction_in_model(&self, direction: Vec3A) -> Vec3A {
        self.model_from_world.transform_vector3a(direction) * self.scale
    }

    /// Of a point over the clip's floor.
    pub fn height(&self, point: Vec3A) -> f32 {
        (point - self.floor).dot(self.up)
    }

    /// The part of a vector that lies along the floor.
    pub fn level(&self, vector: Vec3A) -> Vec3A {
        reject(vector, self.up)
    }
}
