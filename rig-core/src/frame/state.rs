//! One character's state.

use glam::Affine3A;

use super::motion::MotionState;
use super::run::Stages;
use crate::features::actions::RootMotion;
use crate::features::contact::ContactState;
use crate::features::face::FaceState;
use crate::features::gaze::GazeState;
use crate::features::grip::{GripState, Turns};
use crate::features::hold::HoldState;
use crate::features::layers::LayersState;
use crate::model::Posed;
use crate::solve::Limb;

#[derive(Clone)]
pub struct State {
    /// For the preview: its action, and whether that may start again at its end.
    pub playing: Option<(usize, bool)>,
    pub stages: Stages,
    pub skips_easing: bool,
    pub motion: MotionState,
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

impl State {
    /// The root motion that the pose is read with, if there is any.
    pub fn applied_travel(&self) -> Option<RootMotion> {
        Some(self.motion.travel).filter(|travel| self.motion.applies_root_motion && *travel != RootMotion::default())
    }
}
