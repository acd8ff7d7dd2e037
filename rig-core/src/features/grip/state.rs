use glam::Affine3A;
use serde::{Deserialize, Serialize};

use super::bind::BoundGrips;
use super::stored::Turns;
use crate::frame::{Bound, Edit, Feature, Reload, State};
use crate::model::{JointId, PerSide};
use crate::solve::Ramp;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct GripsState {
    /// For each of the rig's grips.
    pub stored: Vec<GripState>,
    pub ghosts: PerSide<Option<GhostPose>>,
}

/// The fingers of a ghost, to be blended onto the master hand.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct GhostPose {
    pub turns: Turns,
    /// From 0 to 1.
    pub blend: f32,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct GripState {
    pub weight: Ramp,
    pub second_weight: Ramp,
    /// Where the game has put the prop for the arm to reach to, in world space.
    pub placed: Option<Affine3A>,
    /// Whether the prop has been taken from the place where the rig stands it.
    pub is_picked_up: bool,
    /// Where the prop was in the last frame, in model space, without its scale.
    pub prop: Affine3A,
}

impl Feature for BoundGrips {
    type State = GripsState;

    fn start(&self) -> Self::State {
        let open = GripState { second_weight: Ramp::at(1.0), ..GripState::default() };
        GripsState { stored: vec![open; self.grips.len()], ghosts: PerSide::default() }
    }

    fn reads(&self, bound: &Bound) -> Vec<JointId> {
        let mut joints = Vec::new();
        for hand in self.hands.iter().flatten().map(|side| &side.hand) {
            joints.push(hand.wrist);
            // A flat list of finger joints is posed through their matrices.
            if !hand.is_chained(&bound.skeleton) {
                joints.extend(bound.skeleton.subtree(hand.wrist));
            }
        }
        joints
    }

    fn keep_calls(reload: &Reload, state: &mut State) {
        for pair in reload.grips() {
            state.grips.stored[pair.new].clone_from(&reload.old.grips.stored[pair.old]);
        }
        state.grips.ghosts = reload.old.grips.ghosts;
    }

    /// The scene says which grips are closed.
    fn carry_over(_: &Edit, _: &mut State) {}
}
