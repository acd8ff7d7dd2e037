//! What becomes of placed feet when the editor does what no game would: it jumps in time, and moves the ground while
//! time stands still.

use glam::Vec3A;
use rigsmith_core::Instance;
use rigsmith_core::internal::api::{state, state_mut};

use super::Preview;

/// How many times the probes are answered, with no time passing, for the runtime to know the ground at a start.
pub const SETTLING_ROUNDS: usize = 12;
/// A foot has jumped when it goes further in a frame than this many legs, and this many more a second.
const JUMP_DISTANCE: f32 = 0.1;
const JUMP_SPEED: f32 = 15.0;

impl Preview {
    /// Whether the runtime places the feet on the scene's ground.
    pub fn is_placed(&self) -> bool {
        !self.bound().placement.legs.is_empty() && !self.terrain.is_empty()
    }

    /// Finishes every ease with no time passing. A placed foot that is in the middle of a step stays there.
    pub fn finish_easing(&mut self) {
        let before = self.is_placed().then(|| self.instance.clone());
        self.instance.settle(&self.inputs);
        if let Some(before) = before {
            copy_footholds(&mut self.instance, &before);
            self.step(self.time, 0.0);
        }
    }

    /// Settles with the feet put down anew, where the pose has them.
    pub(super) fn settle_afresh(&mut self, time: f64) {
        if self.is_placed() {
            let mut fresh = self.solver.instance();
            fresh.set_speed_factor_applied(true);
            copy_footholds(&mut self.instance, &fresh);
        }
        self.settle(time);
    }

    /// Where the source pose has each foot, in model space.
    pub(super) fn footprints(&self) -> Vec<Vec3A> {
        self.state().gait.feet.iter().map(|foot| foot.print.centre).collect()
    }

    /// As they do when a clip that is no loop starts again.
    pub(super) fn have_feet_jumped(&self, before: &[Vec3A], dt: f32) -> bool {
        let furthest = (JUMP_DISTANCE + JUMP_SPEED * dt) * self.bound().gait.size();
        self.footprints().iter().zip(before).any(|(now, before)| now.distance(*before) > furthest)
    }

    /// Whether the footholds of the preview before an edit are good for this one.
    pub(super) fn stands_as(&self, other: &Self) -> bool {
        let (bound, old) = (self.bound(), other.bound());
        self.standing.is_some()
            && other.standing.is_some()
            && self.scene.cues.is_empty()
            && self.scene.surfaces == other.scene.surfaces
            && bound.placement == old.placement
            && bound.gait == old.gait
    }

    /// Where they are not, it keeps those that it found by itself, before it took up the other's motion.
    pub(super) fn take_back_footholds(&mut self, replayed: &Instance) {
        if self.standing.is_none() || self.state().actions.root_motion == state(replayed).actions.root_motion {
            copy_footholds(&mut self.instance, replayed);
        } else {
            self.settle_afresh(self.time);
        }
    }
}

/// With the floors that they ride on and the gait that times them. Both instances are of one solver.
pub fn copy_footholds(to: &mut Instance, from: &Instance) {
    let (to, from) = (state_mut(to), state(from));
    to.placement.clone_from(&from.placement);
    to.floors.clone_from(&from.floors);
    to.gait.clone_from(&from.gait);
}
