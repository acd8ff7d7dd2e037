//! A rig with the files that it names: what the editor has open, and what each command works on.

mod bake;
mod check;
mod clips;
mod cores;
mod disk;
mod edits;
mod export;
mod grips;
mod ground;
mod library;
mod omissions;
mod open;
mod opened_export;
mod preview;
mod save;
mod stored;

pub use bake::*;
pub use check::*;
pub use clips::find_clip;
pub use cores::*;
pub use disk::{absolute, is_same_file, real_path, walk, write, write_all};
pub use export::{Exported, Extras, export_holding};
pub use grips::*;
pub use ground::*;
pub use library::*;
pub use open::*;
pub use preview::*;
pub use save::Saved;
pub use stored::RigFile;
