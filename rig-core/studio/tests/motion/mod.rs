//! The motion pipeline.

mod actions;
mod corpus;
mod cues;
mod events;
mod following;
mod gestures;
mod inertia;
mod order;
mod replay;
mod trees;

use glam::Vec3A;
use rigsmith_core::internal::document::Rig;
use rigsmith_core::internal::math::angle_of;
use serde_json::{Value, json};

pub use self::actions::traveller;
pub use self::replay::{busy_rig, direct};
pub use crate::solvers::stage::*;

/// Sets keys of the rig's `motion`.
pub fn set(rig: &mut Rig, motion: Value) {
    for (key, value) in motion.as_object().unwrap() {
        rig.set(&format!("motion.{key}"), value.clone()).unwrap();
    }
}

pub fn actor(action: &str, motion: Value) -> Actor {
    Actor::new(action, |rig| set(rig, motion))
}

pub fn aim_node() -> Value {
    let inputs = rigsmith_assets::AIM_POSES.map(|(name, at)| json!({"source": name, "at": at}));
    json!({"kind": "aim", "inputs": inputs})
}

pub fn inputs(sources: &[&str]) -> Value {
    sources.iter().enumerate().map(|(index, source)| json!({"source": source, "at": [index, 0]})).collect()
}

impl Actor {
    pub fn after(mut self, seconds: f32) -> Self {
        self.step((seconds / DT).round() as usize);
        self
    }

    /// Where a bone is with root motion, as a game reads it.
    pub fn travelled(&self, bone: &str) -> Vec3A {
        Vec3A::from_slice(&self.instance.model_matrix(self.solver.find_bone(bone).unwrap()).unwrap()[12..])
    }

    /// How far a bone's forward is turned to the left and up, in degrees.
    pub fn facing(&self, bone: &str) -> glam::Vec2 {
        rigsmith_core::internal::frame::angles_of(self.turn(bone) * Vec3A::Z).map(f32::to_degrees)
    }

    /// The most that any joint's model-space rotation differs from another actor's, in degrees.
    pub fn most_degrees_from(&self, other: &Self) -> f32 {
        let turn = |actor: &Self, joint| actor.pose().turn_from_rest(actor.skeleton(), joint);
        let angles = self.skeleton().joints().map(|joint| angle_of(turn(self, joint) * turn(other, joint).inverse()));
        angles.max_by(f32::total_cmp).unwrap().to_degrees()
    }

    /// Steps, and returns the furthest that a joint moved in one frame.
    pub fn largest_step(&mut self, frames: usize) -> f32 {
        let step = |_| {
            let before = self.pose().clone();
            self.step(1);
            largest_move(&before, self.pose())
        };
        (0..frames).map(step).max_by(f32::total_cmp).unwrap()
    }
}
