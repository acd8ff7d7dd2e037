use glam::Affine3A;
use serde::{Deserialize, Serialize};

use super::bind::BoundPlacement;
use super::body::{FootGoal, Posture};
use super::foot::Foot;
use super::probe::Probes;
use super::stance::Stance;
use super::warp::Warp;
use crate::frame::{Bound, Edit, Feature, Reload, State};
use crate::model::JointId;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PlacementState {
    /// For each placed leg. A goal is `None` while the leg is left to the clip.
    pub(super) feet: Vec<Foot>,
    pub(super) goals: Vec<Option<FootGoal>>,
    pub(super) posture: Posture,
    pub(super) warp: Warp,
    pub(super) probes: Probes,
    /// False while the game has the character in the air.
    pub(super) is_grounded: bool,
    /// Whether the root has jumped in this frame.
    pub(super) has_teleported: bool,
    pub(super) last_root: Option<Affine3A>,
    /// The object that the character is carried by: that of the foot that came down last.
    pub(super) floor: Option<u8>,
}

impl Feature for BoundPlacement {
    type State = PlacementState;

    fn start(&self) -> Self::State {
        PlacementState {
            feet: vec![Foot::default(); self.legs.len()],
            goals: vec![None; self.legs.len()],
            posture: Posture::default(),
            warp: Warp::default(),
            probes: Probes::for_legs(self.legs.len()),
            is_grounded: true,
            has_teleported: false,
            last_root: None,
            floor: None,
        }
    }

    fn reads(&self, _: &Bound) -> Vec<JointId> {
        Vec::new()
    }

    fn keep_calls(reload: &Reload, state: &mut State) {
        state.placement.is_grounded = reload.old.placement.is_grounded;
        state.placement.warp.is_factor_applied = reload.old.placement.warp.is_factor_applied;
    }

    fn carry_over(edit: &Edit, state: &mut State) {
        let is_same = edit.bound.placement == edit.old_bound.placement && edit.bound.gait == edit.old_bound.gait;
        if edit.keeps_motion && is_same {
            state.placement.clone_from(&edit.old.placement);
        }
    }

    fn go_distant(_: &Bound, state: &mut State) {
        let placement = &mut state.placement;
        placement.start_again();
        placement.goals.fill(None);
        placement.probes.begin_update();
        placement.last_root = None;
        placement.floor = None;
        state.actions.mixer.cadence = 1.0;
        state.actions.mixer.travel_factor = 1.0;
    }
}

impl PlacementState {
    /// Forgets all that it has measured in the world's units.
    pub(super) fn start_again(&mut self) {
        self.feet.fill(Foot::default());
        self.posture = Posture::default();
        self.warp = self.warp.restarted();
    }

    /// Whether a placed leg is planted. `None` while it is left to the clip.
    pub fn is_planted(&self, placed: usize) -> Option<bool> {
        match self.feet.get(placed)?.stance {
            Stance::Hovering(_) => None,
            Stance::Planted(_) => Some(true),
            Stance::Stepping(_) => Some(false),
        }
    }
}
