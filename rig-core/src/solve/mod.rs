//! The solvers. Each is one small job on a pose in model space: it allocates nothing, and a target that it cannot
//! reach is a result, not an error.

mod aim;
mod chain;
mod digit;
mod ease;
mod fabrik;
mod ground;
mod hold;
mod limb;
mod pelvis;
mod pull;
mod sole;
mod two_bone;

pub use aim::*;
pub use chain::*;
pub use digit::*;
pub use ease::*;
pub use fabrik::*;
pub use ground::*;
pub use hold::*;
pub use limb::*;
pub use pelvis::*;
pub use pull::*;
pub use sole::*;
pub use two_bone::*;
