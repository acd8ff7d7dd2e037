//! The rig document: names and options, as the file holds them. Binding turns it into something that runs.
//!
//! Lengths are in scene units. Points and directions on the body are in model space with the skeleton at rest, so
//! that they mean the same whatever axes an importer gives the bones.

/// Declares an object of the file: each key with its type and default. Keys that it does not know are kept.
macro_rules! section {
    ($(#[$meta:meta])* $name:ident { $($(#[$field_meta:meta])* $field:ident: $type:ty = $default:expr,)* }) => {
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        #[cfg_attr(feature = "internal", derive(schemars::JsonSchema))]
        #[serde(default, rename_all = "camelCase")]
        pub struct $name {
            $($(#[$field_meta])* pub $field: $type,)*
            #[serde(flatten)]
            pub unknown: serde_json::Map<String, serde_json::Value>,
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($field: $default,)* unknown: serde_json::Map::new() }
            }
        }
    };
}

/// Declares one of the file's choices, each option with the label that the editor shows.
macro_rules! choice {
    ($(#[$meta:meta])* $name:ident { $($(#[$option_meta:meta])* $option:ident = $label:literal,)* }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
        #[cfg_attr(feature = "internal", derive(schemars::JsonSchema))]
        #[serde(rename_all = "camelCase")]
        pub enum $name {
            $($(#[$option_meta])* $option,)*
        }

        impl $crate::rig::Choice for $name {
            const ALL: &[Self] = &[$(Self::$option),*];

            fn label(self) -> &'static str {
                match self {
                    $(Self::$option => $label,)*
                }
            }
        }
    };
}

mod auto;
mod bones;
mod contact;
mod document;
mod face;
mod hold;
mod layers;
mod lenient;
mod motion;
mod outline;
mod poser;
mod problem;
mod rebind;
mod scene;
mod syntax;
mod text;
mod typed;
#[cfg(feature = "internal")]
mod unknown;
mod values;

pub use auto::*;
pub use bones::*;
pub use contact::*;
pub use document::*;
pub use face::*;
pub use hold::*;
pub use layers::*;
pub use motion::*;
pub use outline::lines_of;
pub use poser::*;
pub use problem::*;
pub use rebind::*;
pub use scene::*;
pub use syntax::{has_comments, read_json};
pub use typed::decode;
#[cfg(feature = "internal")]
pub use unknown::*;
pub use values::read_values;

/// A closed set of options.
pub trait Choice: Copy + PartialEq + 'static {
    const ALL: &[Self];

    fn label(self) -> &'static str;
}

impl Choice for crate::model::Side {
    const ALL: &[Self] = &crate::model::SIDES;

    fn label(self) -> &'static str {
        crate::model::Sided::title(self)
    }
}

/// For a key that is left out of the file while it has its default.
fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// The stage that an IK step follows unless it names another: the last that moves the body.
pub const DEFAULT_IK_STAGE: u8 = 6;
pub const NO_ROTATION: [f32; 4] = [0.0, 0.0, 0.0, 1.0];
