//! The models that need no file.

use rigsmith_studio::project::Library;

/// An empty library that knows `builtin:mannequin` and the sample props.
pub fn library() -> Library {
    Library::new(rigsmith_assets::builtin)
}
