//! The Rigsmith editor and its commands. This library exists for the binary and its tests, and promises no API.

pub mod builtin;
pub mod cli;
pub mod editor;
pub mod grip_batch;
mod grip_sheet;
pub mod hand_view;
mod lettering;
pub mod picture;
pub mod review;
mod stick_figure;
