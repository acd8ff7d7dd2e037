use glam::Vec3A;
use serde::{Deserialize, Serialize};

use super::bind::{BoundEffector, BoundHold};
use crate::frame::{Bound, Edit, Feature, Reload, State, namesakes};
use crate::model::{JointId, LimbId};
use crate::solve::{LimbPoints, Ramp};
#[cfg(feature = "setup")]
use crate::{model::Humanoid, setup::Filler, setup::Mapping};

/// One effector of one character.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct EffectorState {
    pub end: Option<JointId>,
    pub limb: Option<LimbId>,
    pub pin_rotation: bool,
    pub weight: Ramp,
    /// What it did in the last frame, if it was active.
    pub held: Option<HeldPoint>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct HeldPoint {
    /// Where the animation has the bone.
    pub point: Vec3A,
    /// The weight that over-reach left.
    pub strength: f32,
    /// Shoulder, elbow and hand as they would be with no hold.
    pub free: LimbPoints,
}

impl Feature for BoundHold {
    /// The bound effectors in their order, then those that the game added.
    type State = Vec<EffectorState>;

    fn start(&self) -> Self::State {
        let start = |effector: &BoundEffector| EffectorState {
            end: effector.end,
            limb: effector.limb,
            pin_rotation: effector.pin_rotation,
            weight: Ramp::at(effector.weight),
            held: None,
        };
        self.effectors.iter().map(start).collect()
    }

    fn reads(&self, _: &Bound) -> Vec<JointId> {
        self.style.torso.into_iter().collect()
    }

    fn keep_calls(reload: &Reload, state: &mut State) {
        for pair in namesakes(&reload.bound.hold.effectors, &reload.old_bound.hold.effectors, |effector| effector.slot)
        {
            reload.keep(&mut state.hold[pair.new].weight, |state| state.hold[pair.old].weight);
        }
    }

    /// The weights are the rig's, which the edit may have changed.
    fn carry_over(_: &Edit, _: &mut State) {}

    #[cfg(feature = "setup")]
    fn set_up(filler: &mut Filler, roles: &Humanoid, _: &Mapping) {
        filler.hold(roles);
    }
}
