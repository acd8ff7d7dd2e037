//! The face resolver: drivers ask for shapes, and it makes one face of them.

mod blink;
mod bound;
mod lids;
mod resolver;
mod slots;
mod speech;
mod state;
mod talk;
mod typed;

pub use self::blink::BlinkJob;
pub use self::bound::{BoundBone, BoundFace, Channel, Rules};
pub use self::lids::Lids;
pub use self::resolver::{Asks, resolve_bones, resolve_shapes};
pub use self::slots::{BLINK, Driver, EYES, FIRST_EMOTION, FIRST_LOOK, SILENCE, VISEMES, stand_ins, viseme_slot};
#[cfg(feature = "internal")]
pub use self::speech::MAX_LINE_SECONDS;
pub use self::speech::{Speech, cues_of};
pub use self::state::FaceState;
pub use self::talk::Yielding;

/// The drivers that layers have paused.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pauses {
    pub blink: bool,
    pub speech: bool,
}
