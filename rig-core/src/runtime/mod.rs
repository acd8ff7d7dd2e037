//! Binds a rig to a skeleton, and runs the stages of each frame.

mod aim;
mod bind;
mod bind_contact;
mod bind_grips;
mod bind_hold;
mod clip_data;
mod contact;
mod face;
mod frame;
mod ghost;
mod grips;
mod inputs;
mod instance;
mod layers;
mod prop_steps;
mod report;
mod solver;
mod steps;

pub use bind::*;
pub use bind_contact::*;
pub use bind_grips::*;
pub use bind_hold::*;
pub use clip_data::*;
pub use ghost::*;
pub use inputs::*;
pub use instance::*;
pub use report::*;
pub use solver::*;
