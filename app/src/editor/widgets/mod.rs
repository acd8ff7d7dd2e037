//! Pieces of interface that know no session and no workspace.

pub mod bone_tree;
pub mod buttons;
pub mod fields;
pub mod icons;
pub mod search;
pub mod sections;
pub mod shape_list;
pub mod spotlight;
pub mod theme;
