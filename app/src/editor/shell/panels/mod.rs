//! The parts of the window that every workspace shares.

mod error_curves;
mod findings;
mod markers;
pub mod menus;
pub mod outliner;
pub mod problems;
pub mod status;
pub mod time_ruler;
pub mod timeline;
