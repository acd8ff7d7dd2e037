//! Auto Setup: fills a rig from the skeleton and the skin. Where a whole set of names says what the bones are, it is
//! believed. Otherwise the shape decides, so that it is right on conventions that it has never seen and on files with
//! no names. What is doubtful is marked as such.

mod anatomy;
mod body;
mod column;
mod creature;
mod doubts;
mod face;
mod facing;
mod fill;
mod fingers;
mod head;
mod hips;
mod layout;
mod limbs;
mod line;
mod lone_hands;
mod mapping;
mod missing;
mod named;
mod names;
mod pairs;
mod phalanges;
mod score;
mod strangers;
mod trunk;
mod weights;

pub use self::anatomy::Anatomy;
pub use self::creature::measure_fold;
pub use self::fill::{Filler, SetupReport, auto_setup};
pub use self::mapping::{Mapping, map_roles};
pub use self::names::{Hint, words};
