//! The disk as an author's tool needs it: which file a path means, finding files, and replacing them safely.

mod identity;
mod lock;
mod overwrite;
mod walk;
mod write;

pub use identity::{absolute, home_of, is_same_file, real_path};
pub use lock::FolderLock;
pub(super) use overwrite::{Occupant, Writing};
pub use walk::walk;
pub use write::{remove_leftovers, write, write_all};
