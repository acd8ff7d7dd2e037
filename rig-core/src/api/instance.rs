use glam::{Affine3A, Vec3A};

use super::inputs::Inputs;
use super::solver::Solver;
use super::stage_pose::StagePose;
use crate::document::{ContactSlot, ReachSlot, reach_index, slot_index};
use crate::face::FaceState;
use crate::frame::{Call, ContactReport, HoldStatus, MotionState, Stages, State, UserStage, new_limb, reserve};
use crate::layers::LayersState;
use crate::model::math::weight;
use crate::model::{Posed, Side, Sided, Transform, Trs};
use crate::motion::GazeState;
use crate::solve::{Footing, Ramp, fill_chain};

/// A longer step than this, in seconds, counts as this long.
const MAX_STEP: f32 = 1e6;

/// One character: what it is playing, its weights, and its pose. A clone carries on exactly as the original would.
#[derive(Clone)]
pub struct Instance {
    pub(crate) solver: Solver,
    pub(crate) state: State,
}

#[derive(Clone, Debug, Default)]
pub struct HoldState {
    pub end: Option<usize>,
    pub limb: Option<usize>,
    pub pin_rotation: bool,
    pub weight: Ramp,
    /// The weight that over-reach left in the last frame.
    pub strength: f32,
    /// Where the animation has the bone, while the hold is active.
    pub point: Option<Vec3A>,
    /// Shoulder, elbow and hand as they would be with no hold.
    pub free: [Vec3A; 3],
}

#[derive(Clone, Debug, Default)]
pub struct ContactState {
    pub footing: Footing,
    /// How far following the ground raised the limb in the last frame, and the weight that it had.
    pub followed: Option<(f32, f32)>,
    /// For each digit, where it touched down, in world space.
    pub landed: Vec<Option<Vec3A>>,
    pub report: ContactReport,
}

#[derive(Clone, Debug, Default)]
pub struct GripState {
    pub weight: Ramp,
    pub second_weight: Ramp,
    /// Where the game has put the prop for the arm to reach to, in world space.
    pub placed: Option<Affine3A>,
    /// Where the prop was in the last frame, in model space, without its scale.
    pub prop: Affine3A,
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

    /// Sets how firmly a hand is held, from 0 to 1, over `seconds` or at once. It does nothing for a hand that the rig
    /// has switched off.
    pub fn set_hand_weight(&mut self, side: Side, weight: f32, seconds: f32) {
        self.state.holds[side.index()].weight.go_to(weight, seconds);
    }

    /// The same for any effector, by its bone. False when that bone is not a declared effector, or when the rig has
    /// switched it or the whole hold off.
    pub fn set_effector_weight(&mut self, bone: usize, weight: f32, seconds: f32) -> bool {
        let bound = &self.solver.0;
        let (true, Some(joint)) = (bound.hold.enabled, bound.skeleton.joint_of_node(bone)) else { return false };
        let hold = self.state.holds.iter_mut().rev().find(|hold| hold.end == Some(joint) && hold.limb.is_some());
        hold.map(|hold| hold.weight.go_to(weight, seconds)).is_some()
    }

    /// Declares an effector, with its chain filled as Fill Chain From Hand does and its rotation pinned, also on a hand
    /// that the rig has switched off. For one that can hold already, only the weight changes. False when the whole hold
    /// is off, or the bone has fewer than two joints above it to bend.
    pub fn add_effector(&mut self, bone: usize, weight: f32) -> bool {
        if self.set_effector_weight(bone, weight, 0.0) {
            return true;
        }
        let bound = &self.solver.0;
        let (true, Some(end)) = (bound.hold.enabled, bound.skeleton.joint_of_node(bone)) else { return false };
        let joints = fill_chain(&bound.skeleton, &bound.humanoid, end);
        if joints.len() < 2 {
            return false;
        }
        let added = new_limb(&bound.skeleton, &bound.humanoid, &bound.torso, joints, end);
        if added.length <= 0.0 {
            return false;
        }
        let limb = bound.limbs.iter().position(|limb| limb.end == end).unwrap_or_else(|| {
            self.state.added_limbs.push(added);
            bound.limbs.len() + self.state.added_limbs.len() - 1
        });
        let weight = Ramp::at(weight);
        self.state.holds.push(HoldState {
            end: Some(end),
            limb: Some(limb),
            pin_rotation: true,
            weight,
            ..HoldState::default()
        });
        reserve(bound, &self.state);
        true
    }

    /// How many holds were active in the last frame. It displays as `Active, 2/2 pinned`.
    pub fn hold_status(&self) -> HoldStatus {
        let active = || self.state.holds.iter().filter(|hold| hold.point.is_some());
        let pinned = active().filter(|hold| hold.strength >= 0.5 * hold.weight.value).count();
        HoldStatus { active: active().count(), pinned }
    }

    /// How far a held bone ended from where the animation has it, in model units. `None` while it is not held.
    pub fn hold_drift(&self, bone: usize) -> Option<f32> {
        let joint = self.solver.0.skeleton.joint_of_node(bone)?;
        let point = self.state.holds.iter().filter(|hold| hold.end == Some(joint)).find_map(|hold| hold.point)?;
        Some(point.distance(self.state.pose.position(joint)))
    }

    /// How a contact limb fared. `None` when the rig has no such limb.
    pub fn contact(&self, limb: ContactSlot) -> Option<ContactReport> {
        self.solver.0.contact.limbs.get(slot_index(limb))?.as_ref()?;
        Some(self.state.contacts[slot_index(limb)].report)
    }

    /// Sets how far an effector reaches for its target's place and rotation, and how much it pulls: each 0 to 1.
    pub fn set_reach_weights(&mut self, effector: ReachSlot, translation: f32, rotation: f32, pull: f32) {
        self.state.reach_weights[reach_index(effector)] = [translation, rotation, pull].map(weight);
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
