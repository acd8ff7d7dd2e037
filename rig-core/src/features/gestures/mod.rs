//! Gestures, nods and shakes, which are laid over an action.

mod bind;
mod calls;
mod nod;
mod playing;
mod run;
mod settings;
mod state;
mod stock;

pub use self::bind::BoundGestures;
pub use self::run::{advance, apply, apply_nods};
pub use self::settings::{Gesture, GestureChannel, MAX_CHANNELS};
