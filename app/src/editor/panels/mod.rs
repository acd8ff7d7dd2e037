//! The parts of the window that every workspace shares.

mod bone_tree;
pub mod error_curves;
pub mod menus;
pub mod outliner;
pub mod problems;
pub mod status;
pub mod timeline;
