//! Gait: when each foot of the source pose stands and swings, and where it will land. It changes no pose. Foot placement
//! and the foot events read it.
//!
//! The strides of a rig's own clips are measured once, so their future is known. A game's pose is watched, and each
//! foot is expected to do what it did a stride ago.

mod bind;
mod clip_strides;
mod footprint;
mod forecast;
mod run;
mod state;
mod strokes;
mod swing;
mod track;
mod treadmill;
mod watch;

pub use self::bind::{BoundGait, GaitLeg};
pub use self::clip_strides::ClipStrides;
pub use self::footprint::Footprint;
pub use self::forecast::{Forecast, walking_velocity};
pub use self::run::advance;
pub use self::state::{FootGait, GaitState};
pub use self::swing::{Progress, Swing};
