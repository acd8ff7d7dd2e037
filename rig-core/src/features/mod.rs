//! One folder for each feature. `frame/schedule.rs` lists them, and DEVELOPERS.md says how to add one.

pub mod actions;
pub mod body;
pub mod carry;
pub mod contact;
pub mod face;
pub mod gaze;
pub mod gestures;
pub mod grip;
pub mod handling;
pub mod hold;
pub mod layers;
pub mod overrides;
pub mod pointing;
pub mod reach;
pub mod texture;
pub mod twist;
