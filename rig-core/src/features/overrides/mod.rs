//! Pose overrides: chosen degrees of freedom, set over the motion.

mod bind;
mod calls;
mod freedoms;
mod run;
mod settings;
mod state;

pub use self::bind::BoundOverrides;
pub use self::freedoms::{JointOverride, freedoms_of};
pub use self::run::{advance, apply};
pub use self::settings::Override;
