//! What moves a body before IK: actions, gaze, pointing, overrides, gestures, breath, and borrowed clips.

mod retarget;
mod standing;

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
