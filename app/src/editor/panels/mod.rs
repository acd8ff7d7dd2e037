//! The parts of the window that every workspace shares.

pub mod menus;
pub mod outliner;
pub mod status;
pub mod timeline;
