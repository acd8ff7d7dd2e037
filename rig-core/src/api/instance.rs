use glam::Affine3A;

use super::inputs::Inputs;
use super::solver::Solver;
use super::stage_pose::StagePose;
use crate::features::contact::ContactState;
use crate::features::face::FaceState;
use crate::features::gaze::GazeState;
use crate::features::grip::GripState;
use crate::features::hold::HoldState;
use crate::features::layers::LayersState;
use crate::frame::{Call, MotionState, Stages, State, UserStage, reserve};
use crate::model::math::weight;
use crate::model::{Posed, Transform, Trs};
use crate::solve::Ramp;

/// A longer step than this, in seconds, counts as this long.
const MAX_STEP: f32 = 1e6;

/// One character: what it is playing, its weights, and its pose. A clone carries on exactly as the original would.
#[derive(Clone)]
pub struct Instance {
    pub(crate) solver: Solver,
    pub(crate) state: State,
}

impl Instance {
    pub(crate) fn new(solver: Solver) -> Self {
        let bound = &solver.0;
        let holds = bound.hold.effectors.iter().map(|effector| HoldState {
            end: effector.end,
            limb: effector.limb,
            pin_rotation: effector.pin_rotation,
            weight: Ramp::at(effector.weight),
            ..HoldState::default()
        });
        let contacts = bound.contact.limbs.iter().map(|limb| ContactState {
            landed: vec![None; limb.as_ref().map_or(0, |limb| limb.digits.len())],
            ..ContactState::default()
        });
        let state = State {
            playing: None,
            stages: Stages::default(),
            skips_easing: false,
            motion: MotionState::new(&bound.motion),
            clock: 0.0,
            gaze: GazeState::new(&bound.motion.settings.gaze),
            holds: holds.collect(),
            added_limbs: Vec::new(),
            contacts: contacts.collect(),
            reach_weights: bound.reach.effectors.map(|effector| effector.weights),
            grips: vec![GripState { second_weight: Ramp::at(1.0), ..GripState::default() }; bound.grips.grips.len()],
            ghosts: [None; 2],
            face: FaceState::new(&bound.face),
            layers: LayersState::new(&bound.layers),
            pose: Posed::at_rest(&bound.skeleton),
            weights: bound.rest_weights.clone(),
            world_from_model: Affine3A::IDENTITY,
        };
        reserve(bound, &state);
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
        outside: Option<&'a [Transform]>,
        dt: f32,
        inputs: &'a Inputs,
        user: Option<UserStage<'a>>,
    ) -> bool {
        if outside.is_some_and(|pose| pose.len() != self.solver.bone_count()) {
            return false;
        }
        let dt = if dt.is_finite() { dt.clamp(0.0, MAX_STEP) } else { 0.0 };
        let steps = [dt, if std::mem::take(&mut self.state.skips_easing) { f32::INFINITY } else { dt }];
        self.state.clock += f64::from(dt);
        crate::frame::run(&self.solver.0, &mut self.state, Call { inputs, outside, steps, user });
        true
    }

    /// A bone's solved transform relative to its parent. `None` past the last bone.
    pub fn local(&self, bone: usize) -> Option<Transform> {
        let (bound, joint) = (&self.solver.0, self.solver.0.joint_of_bone(bone)?);
        Some(bound.local_in_game(self.state.applied_travel(), &self.state.pose, joint).plain())
    }

    /// Writes [`local`](Self::local) of every bone. False unless there is room for exactly that many.
    pub fn read_pose(&self, pose: &mut [Transform]) -> bool {
        let fits = pose.len() == self.solver.bone_count();
        pose.iter_mut().enumerate().filter(|_| fits).for_each(|(bone, own)| *own = self.local(bone).unwrap_or(*own));
        fits
    }

    /// A bone's solved matrix in model space, by columns. `None` past the last bone.
    pub fn model_matrix(&self, bone: usize) -> Option<[f32; 16]> {
        let bound = &self.solver.0;
        Some(bound.carried(self.state.applied_travel(), self.state.pose.model[bound.joint_of_bone(bone)?]))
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

pub fn state_mut(instance: &mut Instance) -> &mut State {
    &mut instance.state
}

pub fn solver_of(instance: &Instance) -> &Solver {
    &instance.solver
}
