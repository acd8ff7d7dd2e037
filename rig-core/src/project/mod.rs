//! A rig with the files that it names: what the editor has open, and what each command works on.

mod bake;
mod check;
mod clips;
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

pub use self::bake::bake;
pub use self::check::{Finding, Flaw, Trace};
pub use self::disk::{absolute, is_same_file, walk, write, write_all};
pub use self::export::{Extras, export_holding};
pub use self::grips::KeepGoing;
pub use self::ground::{fit_stairs, surface_matrix};
pub use self::library::{Library, MODEL_ENDINGS, Model, Stamp, resolve, stamp_of, stem_of};
pub use self::open::{Project, RIG_SUFFIX, is_rig_path};
pub use self::preview::{Checkpoint, Preview, STEP, call};
pub use self::save::Saved;
pub use self::stored::RigFile;
