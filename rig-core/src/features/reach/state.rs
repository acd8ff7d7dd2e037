use serde::{Deserialize, Serialize};

use super::bind::BoundReach;
use super::slots::{PerEffector, REACH_SLOTS};
use crate::frame::{Bound, Edit, Feature, Reload, State};
use crate::model::JointId;
use crate::model::math::weight;

/// Of one effector, each from 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ReachWeights {
    pub translation: f32,
    pub rotation: f32,
    pub pull: f32,
}

impl ReachWeights {
    /// From numbers that may be anything.
    pub fn new(translation: f32, rotation: f32, pull: f32) -> Self {
        Self { translation: weight(translation), rotation: weight(rotation), pull: weight(pull) }
    }

    pub fn reaches(self) -> bool {
        self.translation + self.rotation > 0.0
    }

    /// A target pulls only as far as it is reached for.
    pub fn pulling(self) -> f32 {
        self.translation * self.pull
    }
}

impl Feature for BoundReach {
    type State = PerEffector<ReachWeights>;

    fn start(&self) -> Self::State {
        PerEffector::from_fn(|entry| self.effectors[entry.slot].weights)
    }

    fn reads(&self, _: &Bound) -> Vec<JointId> {
        self.body.iter().flat_map(|body| [&[body.hips][..], &body.spine].concat()).collect()
    }

    fn keep_calls(reload: &Reload, state: &mut State) {
        for slot in REACH_SLOTS.map(|entry| entry.slot) {
            reload.keep(&mut state.reach[slot], |state| state.reach[slot]);
        }
    }

    /// The weights are the rig's, which the edit may have changed.
    fn carry_over(_: &Edit, _: &mut State) {}
}
