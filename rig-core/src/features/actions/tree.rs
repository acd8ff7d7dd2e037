//! Blend trees, as frames play them.

use glam::Vec2;

use super::mixer::ParameterState;
use super::settings::MAX_INPUTS;
use super::space::Space;
use crate::model::{JointId, JointMask};

/// The most clips in one tree, and the most nodes from its top to a clip.
pub const MAX_LEAVES: usize = 96;
pub const MAX_DEPTH: usize = 12;

/// An action as frames play it.
#[derive(Clone, Debug)]
pub struct Tree {
    pub name: String,
    pub root: TreeNode,
    pub leaves: Vec<Leaf>,
    pub looping: bool,
    pub next: Option<usize>,
    pub fade_seconds: f32,
    /// Whether the transition into it is by inertia, and not a cross-fade.
    pub inertializes: bool,
    pub root_motion: bool,
    /// The leaf whose shoulders an aim is measured from, if the tree has an aim node.
    pub aims_from: Option<usize>,
}

/// One use of a clip.
#[derive(Clone, Copy, Debug)]
pub struct Leaf {
    pub clip: usize,
    pub looping: bool,
    /// Leaves of one group keep in step. It is the index of the first of them.
    pub group: usize,
}

#[derive(Clone, Debug)]
pub enum TreeNode {
    /// Stands in for an input that is at fault.
    Rest,
    Leaf(usize),
    Masked {
        inputs: Box<[TreeNode; 2]>,
        weight: Drive,
        mask: JointMask,
        facing: Vec<Facing>,
    },
    /// The base, what is added and, if there is one, the reference.
    Additive {
        inputs: Vec<TreeNode>,
        weight: Drive,
        mask: JointMask,
    },
    Blend {
        inputs: Vec<TreeNode>,
        space: Space,
        place: [Drive; 2],
    },
    Speed {
        input: Box<TreeNode>,
        speed: Drive,
    },
}

/// Joints from the top of a mask upwards, which share the turn that makes the last face as it does in its own motion.
pub type Facing = Vec<JointId>;

/// Where a node gets a number from.
#[derive(Clone, Copy, Debug)]
pub enum Drive {
    Fixed(f32),
    Parameter(usize),
    /// The aim's azimuth (0) or elevation (1), in degrees.
    Aim(usize),
}

/// What the drives are at one moment.
#[derive(Clone, Copy)]
pub struct Drives<'a> {
    pub parameters: &'a [ParameterState],
    pub aim: Vec2,
}

impl Drives<'_> {
    pub fn get(&self, drive: Drive) -> f32 {
        match drive {
            Drive::Fixed(value) => value,
            Drive::Parameter(index) => self.parameters[index].eased.value,
            Drive::Aim(axis) => self.aim[axis],
        }
    }

    pub fn weight(&self, drive: Drive) -> f32 {
        crate::model::math::weight(self.get(drive))
    }

    pub fn weights(&self, space: &Space, place: [Drive; 2]) -> [f32; MAX_INPUTS] {
        space.weights(Vec2::from(place.map(|drive| self.get(drive))))
    }
}

impl Tree {
    /// The action that plays one clip as it is.
    pub fn of_clip(name: &str, clip: usize, looping: bool, fade_seconds: f32) -> Self {
        Self {
            name: name.to_owned(),
            root: TreeNode::Leaf(0),
            leaves: vec![Leaf { clip, looping, group: 0 }],
            looping,
            next: None,
            fade_seconds,
            inertializes: false,
            root_motion: false,
            aims_from: None,
        }
    }
}

impl TreeNode {
    /// How many spare poses sampling it takes.
    pub fn spares(&self) -> usize {
        let most = |inputs: &[Self]| inputs.iter().map(Self::spares).max().unwrap_or(0);
        match self {
            Self::Rest | Self::Leaf(_) => 0,
            Self::Speed { input, .. } => input.spares(),
            Self::Masked { inputs, .. } => 1 + most(&inputs[..]),
            Self::Blend { inputs, .. } => 1 + most(inputs),
            Self::Additive { inputs, .. } => 2 + most(inputs),
        }
    }
}
