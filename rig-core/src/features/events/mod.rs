//! Events: what happened during the last update, as a list of fixed size.

mod bind;
mod calls;
mod event;
mod footfalls;
mod markers;
mod settings;
mod state;

pub use self::bind::BoundEvents;
pub use self::event::{Event, EventKind};
pub use self::footfalls::hear_feet;
pub use self::settings::{ClipMarker, Events};
pub use self::state::begin;
