//! Pose overrides: chosen degrees of freedom, set over the motion.

mod bind;
mod calls;
mod freedoms;
mod settings;

pub use self::freedoms::{BoundOverride, JointOverride, freedoms_of};
pub use self::settings::Override;
