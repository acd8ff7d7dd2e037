//! The disk as an author's tool needs it: which file a path means, finding files, and replacing them safely.

mod identity;
mod lock;
mod staging_folder;
mod walk;
mod write;

pub use self::identity::{absolute, home_of, is_same_file, real_path, relative_path};
pub use self::lock::FolderLock;
pub use self::staging_folder::StagingFolder;
pub use self::walk::{nearest_named, walk};
pub use self::write::{remove_leftovers, unwritable, write, write_all};
