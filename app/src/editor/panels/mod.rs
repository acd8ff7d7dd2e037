//! The parts of the window that every workspace shares.

mod bone_tree;
pub mod menus;
pub mod outliner;
pub mod status;
pub mod timeline;
