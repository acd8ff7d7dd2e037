//! A newly loaded export under a living character.

use super::instance::Instance;
use super::solver::Solver;
use crate::frame::{Edit, Reload, State};

impl Instance {
    /// Goes on with another solver, as when the export has changed on disk. Its action keeps its place, and all that
    /// the game has set by name stays set. What the game has left alone takes the new rig's value, and what the new rig
    /// lacks is let go. A transition that is under way ends, and [ids](crate::Id) must be asked for again.
    ///
    /// If the old solver was from [`Solver::for_skeleton`], make the new one the same way.
    pub fn reload(&mut self, solver: &Solver) {
        let added_layers = self.added_layers();
        let old = std::mem::replace(self, solver.instance());
        let (bound, old_bound) = (&*solver.0, &*old.solver.0);
        let reload = Reload { bound, old_bound, old: &old.state, old_start: &State::at_rest(old_bound) };
        for set in added_layers {
            // A set that names what the new model lacks is let go, like any other name.
            _ = self.add_layers(&set);
        }
        self.set_detail(old.detail());
        self.state.detail.level = old.state.detail.level;
        self.state.clock = old.state.clock;
        self.state.skips_easing = old.state.skips_easing;
        self.state.world_from_model = old.state.world_from_model;
        if reload.has_same_joints() {
            self.state.pose.clone_from(&old.state.pose);
        }
        self.state.keep_calls(&reload);
        for added in &old.state.hold[old_bound.hold.effectors.len()..] {
            if let Some(end) = added.end.and_then(|end| reload.joint(end)) {
                self.add_effector(bound.skeleton.node(end).index(), added.weight.target);
            }
        }
        self.state.carry_over(&Edit { bound, old_bound, old: &old.state, keeps_motion: true, has_touch_point: true });
    }
}
