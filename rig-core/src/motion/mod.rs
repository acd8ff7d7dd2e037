//! What moves a body before IK: actions, gaze, pointing, overrides, gestures, breath, and borrowed clips.

mod chase;
mod gesture;
mod nod;
mod overrides;
mod retarget;
mod standing;
mod stock;
mod target;
mod texture;

pub use self::chase::{Chase, Pace};
pub use self::gesture::{BoundGesture, GestureSource, Gestures, Repertoire};
pub use self::nod::Nods;
pub use self::overrides::{BoundOverride, FREEDOMS, JointOverride, freedoms_of};
#[cfg(feature = "internal")]
pub use self::retarget::Figure;
pub use self::retarget::MAX_ARM_SPACE;
#[cfg(feature = "internal")]
pub use self::retarget::arm_space_needed;
#[cfg(feature = "internal")]
pub use self::retarget::borrow_clip;
#[cfg(feature = "internal")]
pub use self::retarget::thinned_rate;
pub use self::standing::STANDING;
#[cfg(feature = "internal")]
pub use self::standing::standing_clip;
pub use self::stock::Stock;
pub use self::target::{Sight, Target, angles_of, rotation_of};
pub use self::texture::{breathe_and_sway, hash};
