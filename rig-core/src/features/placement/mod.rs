//! Foot placement: the runtime asks the game for rays, chooses footholds, and warps the strides to reach them.
//!
//! Each foot is planted on a foothold, steps to the next, or hovers as the clip has it. While it stands, its
//! planner surveys the ground ahead, picks a place that the sole fits, and shapes an arc that clears
//! what lies between. The clip gives the timing, the lift and the roll of the foot. The body's height comes from the
//! footholds, so the game's root may rise in jumps.
//!
//! What is remembered is in world space, and rides on the floor that it was found on.

mod arc;
mod bind;
mod body;
mod calls;
mod choice;
mod extent;
mod fading;
mod feeler;
mod foot;
mod foothold;
mod landing;
mod patch;
mod planner;
mod probe;
mod rail;
mod run;
mod settings;
mod stance;
mod state;
mod step;
mod support;
mod teamwork;
mod warp;
mod world;

pub use self::bind::BoundPlacement;
pub use self::body::{move_body, set_goals};
pub use self::probe::{Hit, Probe};
pub use self::run::{advance, advance_warp, note_ankles};
pub use self::settings::Placement;
pub use self::warp::turn_legs;
