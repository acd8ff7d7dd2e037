//! Auto Setup: fills a rig from the skeleton and the skin. Shape decides first and names second, so that it is right
//! on conventions that it has never seen and on files with no names.

mod anatomy;
mod body;
mod creature;
mod fill;
mod fingers;
mod limbs;
mod lone_hands;
mod mapping;
mod missing;
mod names;
mod score;
mod trunk;
mod weights;

pub use self::anatomy::Anatomy;
pub use self::creature::measure_fold;
pub use self::fill::{Filler, SetupReport, auto_setup};
pub use self::mapping::{Mapping, map_roles};
pub use self::names::Hint;
