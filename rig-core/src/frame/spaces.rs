//! Between the solver's joints and model space, and a game's bones and root. Root motion lies between the two, and so
//! does any move, turn or scale of a game's own skeleton.

use glam::{Affine3A, Mat4};

use super::Bound;
use crate::features::actions::RootMotion;
use crate::model::{JointId, NodeId, Posed, Trs};

/// Between the rig's model space and that of a game's skeleton.
#[derive(Clone, Copy, Debug)]
pub struct GameSpace {
    pub game_from_model: Affine3A,
    pub model_from_game: Affine3A,
}

impl Bound {
    /// The joint of a bone as a game numbers it.
    pub fn joint_of_bone(&self, bone: usize) -> Option<JointId> {
        self.skeleton.joint_of_node(NodeId::new(bone))
    }

    /// Whether a game sees no parent above the joint. A skeleton in a space of its own hangs from one more node.
    pub fn is_top(&self, joint: JointId) -> bool {
        let parent = self.skeleton.parent(joint);
        parent.is_none_or(|parent| self.game_space.is_some() && self.skeleton.node(parent).index() == self.bone_count)
    }

    pub fn root_from_model(&self, root_motion: Option<RootMotion>) -> Affine3A {
        let moved = root_motion.map_or(Affine3A::IDENTITY, |root_motion| root_motion.matrix(self.actions.bank.up));
        self.game_space.map_or(moved, |space| space.game_from_model * moved)
    }

    /// The same, or `None` where the two are one.
    pub fn carrier(&self, root_motion: Option<RootMotion>) -> Option<Affine3A> {
        (root_motion.is_some() || self.game_space.is_some()).then(|| self.root_from_model(root_motion))
    }

    /// A model-space matrix as the game sees it, by columns.
    pub fn carried(&self, root_motion: Option<RootMotion>, matrix: Affine3A) -> [f32; 16] {
        Mat4::from(self.carrier(root_motion).map_or(matrix, |root| root * matrix)).to_cols_array()
    }

    /// Root motion as a change of the game's root.
    pub fn in_game_space(&self, root_motion: RootMotion) -> Trs {
        let moved = root_motion.carry(Trs::IDENTITY, self.actions.bank.up);
        self.game_space.map_or(moved, |space| Trs {
            scale: moved.scale,
            ..Trs::from_matrix(&(space.game_from_model * moved.matrix() * space.model_from_game))
        })
    }

    /// A joint's local transform, with root motion folded into those at the top.
    pub fn local_in_game(&self, root_motion: Option<RootMotion>, pose: &Posed, joint: JointId) -> Trs {
        let local = pose.local.get(joint);
        let by = match root_motion {
            Some(root_motion) if self.is_top(joint) => self.in_game_space(root_motion),
            _ => return local,
        };
        Trs {
            translation: by.translation + by.rotation * local.translation,
            rotation: by.rotation * local.rotation,
            ..local
        }
    }
}
