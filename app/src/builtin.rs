//! The models that need no file.

use rigsmith_assets::Prop;

use crate::core::project::Library;

/// An empty library that knows `builtin:mannequin` and the sample props.
pub fn library() -> Library {
    Library::new(|name| match name {
        "mannequin" => Some(rigsmith_assets::mannequin()),
        _ => Prop::ALL.into_iter().find(|prop| prop.name() == name).map(Prop::glb),
    })
}
