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

pub use blink::*;
pub use bound::*;
pub use lids::*;
pub use resolver::*;
pub use slots::*;
pub use speech::*;
pub use state::*;
pub use talk::*;

/// What the crate's root publishes.
pub mod public {
    pub use super::Speech;
}

/// The drivers that layers have paused.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pauses {
    pub blink: bool,
    pub speech: bool,
}
