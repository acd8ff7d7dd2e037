//! Gestures, nods and shakes, which are laid over an action.

mod bind;
mod calls;
mod nod;
mod playing;
mod settings;
mod stock;

pub use self::nod::Nods;
pub use self::playing::{BoundGesture, Gestures, Repertoire};
pub use self::settings::{Gesture, GestureChannel, MAX_CHANNELS};
