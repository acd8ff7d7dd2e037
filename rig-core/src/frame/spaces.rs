//! Between the solver's joints and model space, and a game's bones and root. Root motion lies between the two, and so
//! does any move, turn or scale of a game's own skeleton.

use glam::{Affine3A, Mat4};

use super::bind::Bound;
use crate::features::actions::RootMotion;
use crate::model::{Posed, Trs};

impl Bound {
    /// The joint of a bone as a game numbers it.
    pub fn joint_of_bone(&self, bone: usize) -> Option<usize> {
        self.skeleton.joint_of_node(bone)
    }

    /// Whether a game sees no parent above the joint. A skeleton in a space of its own hangs from one more node.
    pub fn is_top(&self, joint: usize) -> bool {
        let parent = self.skeleton.parent(joint);
        parent.is_none_or(|parent| self.game_space.is_some() && self.skeleton.node(parent) == self.bone_count)
    }

    pub fn root_from_model(&self, travel: Option<RootMotion>) -> Affine3A {
        let travelled = travel.map_or(Affine3A::IDENTITY, |travel| travel.matrix(self.motion.actions.bank.up));
        self.game_space.map_or(travelled, |[game_from_model, _]| game_from_model * travelled)
    }

    /// A model-space matrix as the game sees it, by columns.
    pub fn carried(&self, travel: Option<RootMotion>, matrix: Affine3A) -> [f32; 16] {
        let is_moved = travel.is_some() || self.game_space.is_some();
        Mat4::from(if is_moved { self.root_from_model(travel) * matrix } else { matrix }).to_cols_array()
    }

    /// Root motion as a change of the game's root.
    pub fn in_game_space(&self, travel: RootMotion) -> Trs {
        let own = travel.carry(Trs::IDENTITY, self.motion.actions.bank.up);
        self.game_space
            .map_or(own, |[there, back]| Trs { scale: own.scale, ..Trs::from_matrix(&(there * own.matrix() * back)) })
    }

    /// A joint's local transform, with root motion folded into those at the top.
    pub fn local_in_game(&self, travel: Option<RootMotion>, pose: &Posed, joint: usize) -> Trs {
        let local = pose.local.get(joint);
        let Some(by) = travel.filter(|_| self.is_top(joint)).map(|travel| self.in_game_space(travel)) else {
            return local;
        };
        Trs {
            translation: by.translation + by.rotation * local.translation,
            rotation: by.rotation * local.rotation,
            ..local
        }
    }
}
