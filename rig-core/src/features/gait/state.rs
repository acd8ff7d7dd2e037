use glam::Vec3A;
use serde::{Deserialize, Serialize};

use super::bind::BoundGait;
use super::footprint::Footprint;
use super::forecast::Forecast;
use super::treadmill::Treadmill;
use super::watch::Watch;
use crate::frame::{Bound, Edit, Feature, State};
use crate::model::JointId;
use crate::solve::Eased;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct GaitState {
    /// For each leg.
    pub feet: Vec<FootGait>,
    /// At which the source pose travels over its ground at a cadence of 1, in model space.
    pub velocity: Vec3A,
    /// From 0 to 1, how much of the pose is a walk or a run.
    pub weight: f32,
    /// For a game's pose.
    pub(super) treadmill: Treadmill,
    pub(super) eased_weight: Eased<f32>,
    pub(super) has_started: bool,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct FootGait {
    /// As the source pose has it.
    pub print: Footprint,
    /// `None` unless the pose walks.
    pub forecast: Option<Forecast>,
    pub(super) velocity: Vec3A,
    pub(super) watch: Watch,
}

impl FootGait {
    pub fn is_down(&self) -> bool {
        self.watch.is_down
    }
}

impl Feature for BoundGait {
    type State = GaitState;

    fn start(&self) -> Self::State {
        GaitState { feet: vec![FootGait::default(); self.legs.len()], ..GaitState::default() }
    }

    fn reads(&self, _: &Bound) -> Vec<JointId> {
        self.legs.iter().flat_map(|leg| leg.sole.front.into_iter().chain([leg.sole.origin])).collect()
    }

    fn carry_over(edit: &Edit, state: &mut State) {
        if edit.keeps_motion && edit.bound.gait == edit.old_bound.gait {
            state.gait.clone_from(&edit.old.gait);
        }
    }
}
