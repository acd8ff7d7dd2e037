use glam::{Affine3A, Quat, Vec3A};
use serde::{Deserialize, Serialize};

use super::bind::BoundSprings;
use super::snapshot::Snapshot;
use super::step::Simulation;
use crate::frame::{Bound, Edit, Feature, Reload, State};
use crate::model::JointId;
use crate::solve::Ramp;
#[cfg(feature = "setup")]
use crate::{model::Humanoid, setup::Filler, setup::Mapping};

/// A tail that moves less than this share of the body's size in a step is at rest.
pub const STILL: f32 = 2e-6;

/// How the next frame takes up the last one's motion.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Entry {
    Continue,
    /// With its motion, wherever the body has gone.
    Jump,
    /// From the animation's pose. A weight that rises from 0 hides the fall.
    Wake,
    /// Hanging at rest.
    Settle,
}

/// Where the character was in a frame.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Whereabouts {
    pub world_from_model: Affine3A,
    /// The body's move and turn from its origin, with no scale.
    pub model_from_body: Affine3A,
}

/// A link's local rotation, before and after the springs.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Written {
    pub animated: Quat,
    pub swung: Quat,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SpringState {
    pub weight: Ramp,
    pub(super) entry: Entry,
    pub(super) simulation: Simulation,
    /// The share of a step that has passed since the last whole one.
    pub(super) phase: f64,
    pub(super) last: Snapshot,
    pub(super) now: Snapshot,
    pub(super) between: Snapshot,
    pub(super) whereabouts: Whereabouts,
    /// The body's, in its own axes, in units a second.
    pub(super) velocity: Vec3A,
    pub(super) written: Vec<Written>,
}

impl SpringState {
    /// Whether a chain would move if time passed.
    pub fn is_moving(&self, springs: &BoundSprings) -> bool {
        let mut particles = self.simulation.particles.iter();
        self.entry != Entry::Wake
            && self.weight.value > 0.0
            && particles.any(|particle| particle.place.distance(particle.previous) > STILL * springs.size)
    }

    /// Takes over the motion of another character with the same links, wherever that one is.
    pub fn resume(&mut self, other: &Self) {
        self.clone_from(other);
        self.jump();
    }

    /// Says that the body's next move is no motion, as when a travelling clip starts again.
    pub fn jump(&mut self) {
        if self.entry == Entry::Continue {
            self.entry = Entry::Jump;
        }
    }
}

impl Feature for BoundSprings {
    type State = SpringState;

    fn start(&self) -> SpringState {
        SpringState {
            weight: Ramp::at(1.0),
            entry: Entry::Settle,
            simulation: Simulation::with_room(self),
            phase: 0.0,
            last: Snapshot::with_room(self),
            now: Snapshot::with_room(self),
            between: Snapshot::with_room(self),
            whereabouts: Whereabouts::default(),
            velocity: Vec3A::ZERO,
            written: vec![Written::default(); self.links.len()],
        }
    }

    fn reads(&self, _: &Bound) -> Vec<JointId> {
        Vec::new()
    }

    fn keep_calls(reload: &Reload, state: &mut State) {
        state.springs.weight = reload.old.springs.weight;
    }

    fn carry_over(edit: &Edit, state: &mut State) {
        let (new, old) = (&edit.bound.springs, &edit.old_bound.springs);
        let has_same_parts = new.joints().eq(old.joints())
            && new.chains.len() == old.chains.len()
            && new.colliders.len() == old.colliders.len()
            && new.centres == old.centres;
        if has_same_parts {
            state.springs.resume(&edit.old.springs);
        }
    }

    #[cfg(feature = "setup")]
    fn set_up(filler: &mut Filler, roles: &Humanoid, _: &Mapping) {
        super::setup::fill(filler, roles);
    }
}
