use glam::{Affine3A, Vec3A};

use super::{ContactReport, HoldStatus, Inputs, Solver, new_limb};
use crate::face::FaceState;
use crate::layers::LayersState;
use crate::model::math::weight;
use crate::model::{Posed, Side, Sided, Transform, Trs};
use crate::motion::GazeState;
use crate::poser::Turns;
use crate::rig::{ContactSlot, ReachSlot, reach_index, slot_index};
use crate::solve::{Footing, Limb, Ramp, fill_chain};

/// One character: what it is playing, its weights, and its pose. A clone carries on exactly as the original would.
#[derive(Clone)]
pub struct Instance {
    pub(crate) solver: Solver,
    pub(crate) state: State,
}

#[derive(Clone)]
pub struct State {
    /// The clip's index, and whether it loops.
    pub playing: Option<(usize, bool)>,
    /// Seconds into the clip, before looping.
    pub time: f64,
    /// Seconds since the instance was made.
    pub clock: f64,
    pub gaze: GazeState,
    /// In the order of the bound effectors, then those that the game added.
    pub holds: Vec<HoldState>,
    /// The limbs of effectors that the game added. Their indices follow those of the solver's limbs.
    pub added_limbs: Vec<Limb>,
    pub contacts: Vec<ContactState>,
    /// For each reach effector: translation, rotation and pull.
    pub reach_weights: [[f32; 3]; 5],
    pub grips: Vec<GripState>,
    /// For each hand, a ghost's pose and its blend.
    pub ghosts: [Option<(Turns, f32)>; 2],
    pub face: FaceState,
    pub layers: LayersState,
    pub pose: Posed,
    pub weights: Vec<f32>,
    /// The root of the last frame.
    pub world_from_model: Affine3A,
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
            time: 0.0,
            clock: 0.0,
            gaze: GazeState::default(),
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
        super::frame::reserve(bound, &state);
        Self { solver, state }
    }

    /// Starts a clip from its beginning. False when there is none of that name.
    pub fn play(&mut self, clip: &str) -> bool {
        let bound = &self.solver.0;
        let Some(index) = bound.clips.iter().position(|playable| playable.clip.name == clip) else { return false };
        // Now, so that no frame has to.
        bound.clips[index].clip.compiled(bound.skeleton.rest(), &bound.rest_weights);
        (self.state.playing, self.state.time) = (Some((index, bound.clips[index].looping)), 0.0);
        true
    }

    /// Advances by `dt` seconds and solves the frame. It allocates nothing, except for the first frame on a
    /// thread other than the one that made the instance.
    pub fn update(&mut self, dt: f32, inputs: &Inputs) {
        let dt = if dt.is_finite() { dt.max(0.0) } else { 0.0 };
        self.state.time += f64::from(dt);
        self.state.clock += f64::from(dt);
        super::frame::run(&self.solver.0, &mut self.state, inputs, None, dt);
    }

    /// The same, on a pose from the game's own animation: a local transform for each bone. False, with nothing
    /// changed, unless there are [`Solver::bone_count`] of them.
    pub fn update_from(&mut self, pose: &[Transform], dt: f32, inputs: &Inputs) -> bool {
        if pose.len() != self.solver.bone_count() {
            return false;
        }
        let dt = if dt.is_finite() { dt.max(0.0) } else { 0.0 };
        self.state.clock += f64::from(dt);
        super::frame::run(&self.solver.0, &mut self.state, inputs, Some(pose), dt);
        true
    }

    /// Solves the frame with every ease and ramp already finished, as after a cut or a teleport. No time passes.
    pub fn settle(&mut self, inputs: &Inputs) {
        super::frame::run(&self.solver.0, &mut self.state, inputs, None, f32::INFINITY);
    }

    /// A bone's solved transform relative to its parent. `None` past the last bone.
    pub fn local(&self, bone: usize) -> Option<Transform> {
        self.solver.0.skeleton.joint_of_node(bone).map(|joint| self.state.pose.local.get(joint).plain())
    }

    /// A bone's solved matrix in model space, by columns. `None` past the last bone.
    pub fn model_matrix(&self, bone: usize) -> Option<[f32; 16]> {
        let joint = self.solver.0.skeleton.joint_of_node(bone)?;
        Some(glam::Mat4::from(self.state.pose.model[joint]).to_cols_array())
    }

    /// The weight of each shape, in the order of [`Solver::shape_names`].
    pub fn shape_weights(&self) -> &[f32] {
        &self.state.weights
    }

    /// Sets how firmly a hand is held, from 0 to 1, over `seconds` or at once.
    pub fn set_hand_weight(&mut self, side: Side, weight: f32, seconds: f32) {
        self.state.holds[side.index()].weight.go_to(weight, seconds);
    }

    /// The same for any effector, by its bone. False when that bone is not a declared effector.
    pub fn set_effector_weight(&mut self, bone: usize, weight: f32, seconds: f32) -> bool {
        let Some(joint) = self.solver.0.skeleton.joint_of_node(bone) else { return false };
        // Additional effectors first: one may hold a hand whose own group is off.
        let hold = self.state.holds.iter_mut().rev().find(|hold| hold.end == Some(joint));
        hold.map(|hold| hold.weight.go_to(weight, seconds)).is_some()
    }

    /// Declares an effector, with its chain filled as Fill Chain From Hand does and its rotation pinned. For one that
    /// is already declared, only the weight changes. False when the bone has fewer than two joints above it to bend.
    pub fn add_effector(&mut self, bone: usize, weight: f32) -> bool {
        if self.set_effector_weight(bone, weight, 0.0) {
            return true;
        }
        let bound = &self.solver.0;
        let Some(end) = bound.skeleton.joint_of_node(bone) else { return false };
        let joints = fill_chain(&bound.skeleton, &bound.humanoid, end);
        if joints.len() < 2 {
            return false;
        }
        let limb = bound.limbs.iter().position(|limb| limb.end == end).unwrap_or_else(|| {
            self.state.added_limbs.push(new_limb(&bound.skeleton, &bound.humanoid, &bound.torso, joints, end));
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
        super::frame::reserve(bound, &self.state);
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
