use glam::Vec3A;
use serde::{Deserialize, Serialize};

use super::bind::{BoundCarries, BoundCarry};
use super::keys::CarryOffset;
use crate::frame::{Bound, Edit, Feature, Reload, State};
use crate::model::JointId;
use crate::solve::{Eased, Ramp};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CarriesState {
    /// For each of the rig's grips: how much of its carry and its aim the game wants.
    pub weights: Vec<Ramp>,
    pub barrel: BarrelState,
    /// For each carry, what the editor shows in place of its keys while they are dragged. Otherwise empty.
    pub drafts: Vec<CarryOffset>,
}

/// A target is its yaw and pitch in radians, and the body's height over its distance.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct BarrelState {
    /// From 0, carried, to 1, aimed.
    pub raised: Eased<f32>,
    pub is_wanted: bool,
    pub target: Vec3A,
    /// What is left of the target's leaps. A target that moves steadily is followed with none.
    pub lag: Eased<Vec3A>,
    /// Where the target is measured from, in model space.
    pub origin: Vec3A,
}

impl BarrelState {
    pub fn has_arrived(&self) -> bool {
        self.raised.value == f32::from(self.is_wanted) && self.lag.value.abs_diff_eq(Vec3A::ZERO, 1e-5)
    }
}

/// How much a carry does in this frame, from 0 to 1.
#[derive(Clone, Copy, Debug)]
pub struct CarryWeights {
    pub whole: f32,
    /// The share of that which is aimed.
    pub aimed: f32,
    /// The share of that which the second hand takes part in.
    pub second: f32,
}

impl CarryWeights {
    /// The carry lets go of the spine and the collar bones as the aim takes them.
    pub fn of_torso(&self) -> f32 {
        self.whole * (1.0 - self.aimed)
    }
}

impl BoundCarry {
    /// `None` while it does nothing: the hand is open, or the prop stands somewhere.
    pub fn weights(&self, state: &State) -> Option<CarryWeights> {
        let grip = &state.grips.stored[self.grip];
        let whole = grip.weight.value * state.carry.weights[self.grip].value;
        if whole <= 0.0 || grip.placed.is_some() {
            return None;
        }
        Some(CarryWeights {
            whole,
            aimed: if self.aim.is_some() { state.carry.barrel.raised.value } else { 0.0 },
            second: grip.second_weight.value,
        })
    }
}

impl Feature for BoundCarries {
    type State = CarriesState;

    fn start(&self) -> Self::State {
        CarriesState {
            weights: vec![Ramp::at(1.0); self.muzzles.len()],
            barrel: BarrelState::default(),
            drafts: Vec::new(),
        }
    }

    /// It reads the torso, the arms and the body's capsules, and no finger.
    fn reads(&self, _: &Bound) -> Vec<JointId> {
        Vec::new()
    }

    fn keep_calls(reload: &Reload, state: &mut State) {
        for pair in reload.grips() {
            state.carry.weights[pair.new] = reload.old.carry.weights[pair.old];
        }
    }

    fn carry_over(edit: &Edit, state: &mut State) {
        if edit.keeps_motion {
            state.carry.barrel = edit.old.carry.barrel;
        }
    }
}
