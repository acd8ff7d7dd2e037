//! A rig with the files that it names: what the editor has open, and what each command works on.

mod clip_batch;
mod clip_edits;
mod clips;
mod corrections;
mod doubts;
mod edits;
mod fitting;
mod grips;
mod levels;
mod library;
mod markers;
mod omissions;
mod open;
mod opened_export;
mod overwrite;
mod role_map;
mod save;
mod sift;
mod stored;
mod unknown_keys;

pub use self::clip_batch::{ClipChoice, FileOfClips, Retargeted};
pub use self::clips::{Fitted, find_clip};
pub use self::corrections::key_label;
pub use self::doubts::Doubt;
pub use self::fitting::{contact_label, supports_of};
pub use self::grips::KeepGoing;
pub use self::library::{Library, MODEL_ENDINGS, Model, Stamp, resolve, stamp_of, stem_of};
pub use self::open::{Project, RIG_SUFFIX, is_rig_path};
pub use self::opened_export::Belongings;
pub use self::overwrite::{Occupant, Writing};
pub use self::role_map::{Applied, ROLE_MAP_SUFFIX};
pub use self::save::Saved;
pub use self::sift::{Sifted, sift_models};
pub use self::stored::RigFile;
pub use self::unknown_keys::{unknown_keys, unknown_keys_in};
