//! A rig with the files that it names: what the editor has open, and what each command works on.

mod bake;
mod check;
mod clips;
mod cores;
mod edits;
mod export;
mod grips;
mod ground;
mod library;
mod omissions;
mod open;
mod preview;
mod stored;

pub use bake::*;
pub use check::*;
pub use clips::find_clip;
pub use cores::*;
pub use export::Extras;
pub use grips::*;
pub use ground::*;
pub use library::*;
pub use open::*;
pub use preview::*;
pub use stored::RigFile;
