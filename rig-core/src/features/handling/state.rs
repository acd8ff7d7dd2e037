use serde::{Deserialize, Serialize};

use super::anchor::{Anchor, OnBody};
use super::arm::Winding;
use super::bind::BoundHandling;
use super::phases::GRASP;
use crate::features::grip::PerFinger;
use crate::frame::{Bound, Edit, Feature, Reload, State};
use crate::model::{JointId, PerSide};
use crate::solve::Ramp;
#[cfg(feature = "setup")]
use crate::{model::Humanoid, setup::Filler, setup::Mapping};

/// Where a grip's prop is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PropLocation {
    /// The grip is open, and its prop has not been put anywhere.
    Nowhere,
    /// It stands in the world.
    World,
    /// It hangs in a socket.
    Socket,
    /// The grip's hand has it.
    Hand,
    /// It has gone to another grip.
    OtherGrip,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct HandlingState {
    /// For each of the rig's grips.
    pub props: Vec<Prop>,
    /// From 0, straight, through [`NO_CURL`] to 1, as in a fist.
    pub curls: PerSide<PerFinger<Ramp>>,
    /// Whether any call has been made. Until then, a frame does nothing here.
    pub is_used: bool,
}

pub const NO_CURL: f32 = 0.5;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Prop {
    pub custody: Custody,
    /// Where it rests, or last rested.
    pub anchor: Option<Anchor>,
    /// While it moves: how far the hand is from where it would have the prop at its anchor.
    pub miss: f32,
}

/// What says where a prop is.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub enum Custody {
    /// The grip itself, by its weight.
    #[default]
    Grip,
    /// Its anchor.
    Resting,
    Moving(Move),
    /// The grip of this index.
    Passed(usize),
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Move {
    /// See [`phases`](super::phases). Its target is 1 for a hand that takes the prop and 0 for one that leaves it.
    pub progress: Ramp,
    /// The weight that the game gave the second hand. It has it again afterwards.
    pub second_weight: Ramp,
    /// In a hand-over, the grip of the other hand.
    pub partner: Option<usize>,
    /// Where the prop rests, or where the hands meet.
    pub anchor: Anchor,
    pub winding: Winding,
}

impl Move {
    pub fn is_taking(&self) -> bool {
        self.progress.target > 0.0
    }
}

impl Prop {
    /// `None` when the new rig lacks the other grip or the joint that it depends on.
    fn reloaded(self, reload: &Reload, new_grip: impl Fn(usize) -> Option<usize>) -> Option<Self> {
        let on_new_body = |old: OnBody| Some(OnBody { joint: reload.joint(old.joint)?, ..old });
        let new_anchor = |old: Anchor| match old {
            Anchor::Socket(old) => on_new_body(old).map(Anchor::Socket),
            Anchor::Meeting(old) => on_new_body(old).map(Anchor::Meeting),
            Anchor::World(_) | Anchor::Model(_) => Some(old),
        };
        let custody = match self.custody {
            Custody::Passed(other) => Custody::Passed(new_grip(other)?),
            Custody::Moving(motion) => {
                let partner = if let Some(old) = motion.partner { Some(new_grip(old)?) } else { None };
                Custody::Moving(Move { partner, anchor: new_anchor(motion.anchor)?, ..motion })
            }
            Custody::Grip | Custody::Resting => self.custody,
        };
        let anchor = if let Some(old) = self.anchor { Some(new_anchor(old)?) } else { None };
        Some(Self { custody, anchor, ..self })
    }
}

impl HandlingState {
    pub fn motion(&self, grip: usize) -> Option<&Move> {
        match &self.props[grip].custody {
            Custody::Moving(motion) => Some(motion),
            _ => None,
        }
    }

    /// Whether the prop is anywhere but where the grip alone would have it.
    pub fn is_handled(&self, grip: usize) -> bool {
        !matches!(self.props[grip].custody, Custody::Grip)
    }

    /// The grip that has this grip's prop now. It is the grip itself unless the prop has changed hands.
    pub fn keeper(&self, grip: usize) -> usize {
        let grip = if let Custody::Passed(other) = self.props[grip].custody { other } else { grip };
        let Some((motion, partner)) = self.motion(grip).and_then(|motion| Some((motion, motion.partner?))) else {
            return grip;
        };
        // Both hands go by the giver's progress, so that exactly one has the prop.
        let (giver, taker) = if motion.is_taking() { (partner, grip) } else { (grip, partner) };
        if self.motion(giver).is_some_and(|giving| giving.progress.value > GRASP) { giver } else { taker }
    }

    /// Records that `taker` has the prop that `giver` had, and that any grip before it had.
    pub fn pass(&mut self, giver: usize, taker: usize) {
        for (index, prop) in self.props.iter_mut().enumerate() {
            let had_it = index == giver || matches!(prop.custody, Custody::Passed(other) if other == giver);
            if had_it && index != taker {
                prop.custody = Custody::Passed(taker);
            }
        }
    }
}

pub fn location(state: &State, grip: usize) -> PropLocation {
    let at_rest = |anchor: Option<Anchor>| match anchor {
        Some(Anchor::World(_) | Anchor::Model(_)) => PropLocation::World,
        Some(Anchor::Socket(_)) => PropLocation::Socket,
        Some(Anchor::Meeting(_)) => PropLocation::Hand,
        None => PropLocation::Nowhere,
    };
    let prop = &state.handling.props[grip];
    let weight = &state.grips.stored[grip].weight;
    match prop.custody {
        _ if state.handling.keeper(grip) != grip => PropLocation::OtherGrip,
        Custody::Moving(motion) if motion.progress.value > GRASP => PropLocation::Hand,
        Custody::Moving(motion) => at_rest(Some(motion.anchor)),
        Custody::Resting => at_rest(prop.anchor),
        _ if weight.value > 0.0 => PropLocation::Hand,
        _ => PropLocation::Nowhere,
    }
}

impl Feature for BoundHandling {
    type State = HandlingState;

    fn start(&self) -> Self::State {
        HandlingState {
            props: vec![Prop::default(); self.handlers.len()],
            curls: PerSide::from_fn(|_| [Ramp::at(NO_CURL); 5]),
            is_used: false,
        }
    }

    fn reads(&self, _: &Bound) -> Vec<JointId> {
        self.sockets.iter().map(|socket| socket.on_body.joint).collect()
    }

    fn keep_calls(reload: &Reload, state: &mut State) {
        let (new, old) = (&mut state.handling, &reload.old.handling);
        (new.curls, new.is_used) = (old.curls, old.is_used);
        let mut grips = reload.grips();
        grips.retain(|pair| reload.bound.handling.handlers[pair.new].is_some());
        let new_grip = |old: usize| grips.iter().find(|pair| pair.old == old).map(|pair| pair.new);
        for pair in &grips {
            new.props[pair.new] = old.props[pair.old].reloaded(reload, new_grip).unwrap_or_default();
        }
    }

    /// The scene's cues say what is handled.
    fn carry_over(_: &Edit, _: &mut State) {}

    #[cfg(feature = "setup")]
    fn set_up(filler: &mut Filler, roles: &Humanoid, _: &Mapping) {
        super::setup::fill(filler, roles);
    }
}
