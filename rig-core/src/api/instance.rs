use glam::Affine3A;

use super::inputs::Inputs;
use super::solver::Solver;
use super::stage_pose::StagePose;
use crate::frame::{Call, Edit, FrameTime, State, UserStage, reserve, run};
use crate::model::{Transform, Trs};

/// A longer frame than this, in seconds, counts as this long.
const MAX_DT: f32 = 1e6;

/// One character: what it is playing, its weights, and its pose. A clone carries on exactly as the original would.
#[derive(Clone)]
pub struct Instance {
    pub(crate) solver: Solver,
    pub(crate) state: State,
}

impl Instance {
    pub(crate) fn new(solver: Solver) -> Self {
        let state = State::at_rest(&solver.0);
        reserve(&solver.0, &state);
        Self { solver, state }
    }

    /// Advances by `dt` seconds and solves the frame. It allocates nothing, except for the first frame on a
    /// thread other than the one that made the instance.
    pub fn update(&mut self, dt: f32, inputs: &Inputs) {
        self.run(None, dt, inputs, None);
    }

    /// The same, on a pose from the game's own animation: a local transform for each bone. False, with nothing
    /// changed, unless there are [`Solver::bone_count`] of them.
    pub fn update_from(&mut self, pose: &[Transform], dt: f32, inputs: &Inputs) -> bool {
        self.run(Some(pose), dt, inputs, None)
    }

    /// Either of those, with the game's own code as stages 0 and 9. `user` is called with each of the two numbers.
    pub fn update_with(
        &mut self,
        pose: Option<&[Transform]>,
        dt: f32,
        inputs: &Inputs,
        mut user: impl FnMut(u8, &mut StagePose),
    ) -> bool {
        self.run(pose, dt, inputs, Some(&mut user))
    }

    /// Makes the next update finish every ease, ramp and cross-fade, as after a cut or a teleport.
    pub fn skip_easing(&mut self) {
        self.state.skips_easing = true;
    }

    /// Solves the action's frame with the easing skipped. No time passes.
    pub fn settle(&mut self, inputs: &Inputs) {
        self.skip_easing();
        self.update(0.0, inputs);
    }

    fn run<'a>(
        &mut self,
        game_pose: Option<&'a [Transform]>,
        dt: f32,
        inputs: &'a Inputs,
        user: Option<UserStage<'a>>,
    ) -> bool {
        if game_pose.is_some_and(|pose| pose.len() != self.solver.bone_count()) {
            return false;
        }
        let dt = if dt.is_finite() { dt.clamp(0.0, MAX_DT) } else { 0.0 };
        let ease_dt = if std::mem::take(&mut self.state.skips_easing) { f32::INFINITY } else { dt };
        self.state.clock += f64::from(dt);
        run(&self.solver.0, &mut self.state, Call { inputs, game_pose, time: FrameTime { dt, ease_dt }, user });
        true
    }

    /// A bone's solved transform relative to its parent. `None` past the last bone.
    pub fn local(&self, bone: usize) -> Option<Transform> {
        let bound = &self.solver.0;
        let joint = bound.joint_of_bone(bone)?;
        Some(bound.local_in_game(self.state.actions.applied_root_motion(), &self.state.pose, joint).plain())
    }

    /// Writes [`local`](Self::local) of every bone. False unless there is room for exactly that many.
    pub fn read_pose(&self, pose: &mut [Transform]) -> bool {
        if pose.len() != self.solver.bone_count() {
            return false;
        }
        for (bone, local) in pose.iter_mut().enumerate() {
            *local = self.local(bone).unwrap_or(*local);
        }
        true
    }

    /// A bone's solved matrix in model space, by columns. `None` past the last bone.
    pub fn model_matrix(&self, bone: usize) -> Option<[f32; 16]> {
        let bound = &self.solver.0;
        Some(bound.carried(self.state.actions.applied_root_motion(), self.state.pose.model[bound.joint_of_bone(bone)?]))
    }

    /// The weight of each shape, in the order of [`Solver::shape_names`].
    pub fn shape_weights(&self) -> &[f32] {
        &self.state.weights
    }

    /// A model-space matrix as a transform in the world of the last frame.
    pub(crate) fn in_world(&self, matrix: Affine3A) -> Transform {
        Trs::from_matrix(&(self.state.world_from_model * matrix)).plain()
    }
}

pub fn state(instance: &Instance) -> &State {
    &instance.state
}

/// For the studio's preview, which can enter a scene at any time. The editor goes through the preview.
pub fn state_mut(instance: &mut Instance) -> &mut State {
    &mut instance.state
}

pub fn solver_of(instance: &Instance) -> &Solver {
    &instance.solver
}

/// Has each feature of `instance` take up what was under way in `old`, whose rig it has after an edit.
pub fn carry_over(instance: &mut Instance, old: &Instance, keeps_motion: bool, has_touch_point: bool) {
    let (bound, old_bound) = (&*instance.solver.0, &*old.solver.0);
    instance.state.carry_over(&Edit { bound, old_bound, old: &old.state, keeps_motion, has_touch_point });
}
