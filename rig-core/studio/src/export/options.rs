//! What can be chosen of an export.

use crate::clip_compression::Tolerance;
use crate::glb::Compression;

/// An export's options. The default is what the runtime needs, in files that every engine reads.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Extras {
    pub godot_bone_map: bool,
    pub baked_glb: bool,
    /// In the baked GLB, a solved clip takes the place and the name of the model's own.
    pub replace_clips: bool,
    /// The only clips and actions that the baked GLB has. `None` for all.
    pub baked_clips: Option<Vec<String>>,
    /// Names a VRM model `.vrm` and not `.glb`, since importers go by that.
    pub keep_vrm: bool,
    /// Of meshes and textures.
    pub compression: Compression,
    /// Compresses the clip data, to within this. `None` keeps it exact.
    pub clip_tolerance: Option<Tolerance>,
}
