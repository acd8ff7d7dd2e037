//! How a feature declares its part of the rig file.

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

        impl $crate::document::Choice for $name {
            const ALL: &[Self] = &[$(Self::$option),*];

            fn label(self) -> &'static str {
                match self {
                    $(Self::$option => $label,)*
                }
            }
        }
    };
}
