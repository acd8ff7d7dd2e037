//! Writing a GLB from a glTF file that has been read.

mod animations;
mod image;
mod mend;
mod moving_node;
mod notes;
mod pack;
mod portable;
mod prop;
mod prop_material;
mod refusals;
mod rewrite;
mod still_keys;
mod usage;
mod write;

pub(crate) use self::animations::{clear_motion, drop_unused_data};
pub(crate) use self::image::media_type;
pub(crate) use self::notes::note_of_outside_file;
pub use self::notes::{notes_on_writing, outside_buffer_files};
pub use self::portable::Compression;
pub(crate) use self::portable::is_compressed;
pub use self::refusals::engine_warnings;
pub use self::write::Writer;
pub(crate) use self::write::{push_to, set_transform};

/// The entries of one of the file's lists, to change.
fn slots_of<'a>(
    json: &'a mut serde_json::Value,
    key: &str,
) -> impl Iterator<Item = &'a mut serde_json::Value> + use<'a> {
    json.get_mut(key).and_then(serde_json::Value::as_array_mut).into_iter().flatten()
}
