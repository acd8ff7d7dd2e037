//! The Rigsmith runtime: plays a rig that the editor exported, and gives the pose that the editor showed.
//!
//! A [`Solver`] is a rig bound to a skeleton. Each character has an [`Instance`] of it, and each frame its [`Inputs`]
//! say what to look at and where the ground is.
//!
//! ```no_run
//! use rigsmith_core::{ContactLimb, Inputs, Side, Solver};
//!
//! let solver = Solver::load("export/hero.rig.json")?;
//! let mut hero = solver.instance();
//! hero.play("idle");
//! hero.set_hand_weight(Side::Left, 1.0, 0.25);
//!
//! let mut inputs = Inputs::new();
//! inputs.set_look_at(Some([2.0, 1.6, 1.0]), 1.0);
//! inputs.set_floor(ContactLimb::Foot(Side::Right), [0.0, 0.1, 0.0], [0.0, 1.0, 0.0], 1.0);
//! hero.update(1.0 / 60.0, &inputs);
//!
//! for bone in 0..solver.bone_count() {
//!     println!("{:?}", hero.local(bone));
//! }
//! # Ok::<(), rigsmith_core::Error>(())
//! ```
//!
//! Units and axes are glTF's: scene units, right-handed, +Y up, quaternions as x, y, z, w.

#[macro_use]
mod document;

mod api;
mod error;
mod features;
mod files;
mod frame;
#[cfg(feature = "gltf")]
mod gltf;
#[doc(hidden)]
pub mod internal;
mod json;
mod model;
#[cfg(feature = "setup")]
mod setup;
mod solve;

pub use api::{Bone, Follower, Inputs, Instance, Solver, StagePose};
pub use document::{Easing, Problem};
pub use error::Error;
pub use features::contact::{ContactReport, ContactSlot as ContactLimb};
pub use features::face::Speech;
pub use features::gaze::GazeExtent;
pub use features::grip::ghost::{Collider, Ghost};
pub use features::hold::HoldStatus;
pub use features::layers::MaterialState;
pub use features::reach::ReachSlot as ReachEffector;
pub use frame::Target;
pub use model::{Side, Transform};
