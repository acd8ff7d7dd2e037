//! The parts of the window that every workspace shares.

mod error_curves;
pub mod menus;
pub mod outliner;
pub mod problems;
pub mod status;
pub mod timeline;
