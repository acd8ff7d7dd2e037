//! Contact: feet and hands stay above a plane each, follow the ground and stay planted.

mod bind;
mod calls;
mod digit;
mod dimensions;
mod exact;
mod ground;
mod joints;
mod limb;
mod markers;
mod pelvis;
mod run;
mod settings;
#[cfg(feature = "setup")]
mod setup;
mod shape;
mod sole;
mod state;

pub use self::bind::{BoundContact, BoundContactLimb};
pub use self::calls::ContactReport;
pub use self::dimensions::Dimensions;
pub use self::exact::exact_pass;
pub use self::ground::SWING_SPEED;
pub use self::markers::Markers;
pub use self::run::{Followed, advance, move_body, set_goals};
pub use self::settings::{
    Contact, ContactGroup, ContactLimb, ContactSlot, ContactType, DigitMode, Extremity, Pivot, slot_index, slot_label,
    slot_path,
};
#[cfg(feature = "setup")]
pub use self::setup::measure_limb;
pub use self::shape::{BoundPoint, MAX_POINTS, SolePose};
pub use self::sole::Sole;
pub use self::state::ContactState;
