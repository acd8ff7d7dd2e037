//! One folder for each feature. `frame/schedule.rs` lists them, and DEVELOPERS.md says how to add one.

pub mod actions;
pub mod body;
pub mod carry;
pub mod constraints;
pub mod contact;
pub mod events;
pub mod face;
pub mod floors;
pub mod gait;
pub mod gaze;
pub mod gestures;
pub mod grip;
pub mod handling;
pub mod hold;
pub mod layers;
pub mod overrides;
pub mod placement;
pub mod pointing;
pub mod reach;
pub mod springs;
pub mod texture;
pub mod twist;
