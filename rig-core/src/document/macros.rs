//! How a feature declares its part of the rig file.

/// Declares an object of the file: each key with its type and default. Keys that it does not know are kept.
///
/// A field may have serde's `rename` and `skip_serializing_if`. With `=> Reader` after its default, it is read by
/// `Reader(&mut field)`, which is a [`Field`](super::Field).
macro_rules! section {
    (
        $(#[$meta:meta])*
        $name:ident { $($(#[$($field_meta:tt)*])* $field:ident: $type:ty = $default:expr $(=> $reader:ident)?,)* }
    ) => {
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq, serde::Serialize)]
        #[cfg_attr(feature = "internal", derive(schemars::JsonSchema))]
        #[serde(default, rename_all = "camelCase")]
        pub struct $name {
            $($(#[$($field_meta)*])* pub $field: $type,)*
            #[serde(flatten)]
            pub unknown: serde_json::Map<String, serde_json::Value>,
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($field: $default,)* unknown: serde_json::Map::new() }
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(from: D) -> std::result::Result<Self, D::Error> {
                struct Visitor<'a>(&'a mut $name);

                impl<'de> serde::de::Visitor<'de> for Visitor<'_> {
                    type Value = ();

                    fn expecting(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                        out.write_str(concat!("struct ", stringify!($name)))
                    }

                    fn visit_map<A: serde::de::MapAccess<'de>>(self, object: A) -> std::result::Result<(), A::Error> {
                        $crate::document::read_fields(
                            object,
                            &[$(name_in_file!($field $([$($field_meta)*])*)),*],
                            &mut [$(&mut $($reader)?(&mut self.0.$field)),*],
                            &mut self.0.unknown,
                        )
                    }
                }

                let mut section = Self::default();
                from.deserialize_map(Visitor(&mut section))?;
                Ok(section)
            }
        }
    };
}

/// A field's name, or what its attributes rename it to.
macro_rules! name_in_file {
    ($field:ident) => { stringify!($field) };
    ($field:ident [serde(rename = $name:literal $(, skip_serializing_if = $test:literal)?)] $($rest:tt)*) => { $name };
    ($field:ident [serde(skip_serializing_if = $test:literal)] $($rest:tt)*) => { name_in_file!($field $($rest)*) };
    ($field:ident [serde $options:tt] $($rest:tt)*) => {
        compile_error!("a section's field takes only serde's `rename` and `skip_serializing_if`, in that order")
    };
    ($field:ident $other:tt $($rest:tt)*) => { name_in_file!($field $($rest)*) };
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
