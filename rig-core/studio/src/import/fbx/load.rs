//! Parsing a file within the limits.

use std::borrow::Cow;

use rigsmith_core::internal::error::Result;
use rigsmith_core::internal::json::decode;
use rigsmith_core::internal::limits::{MAX_DECODED_BYTES, MAX_DEPTH, MAX_NODES, check};
use ufbx::{LoadOpts, PivotHandling, SceneRoot};

use super::refusal::{BINARY_START, refusal, refuse_cut_text};

pub fn load(bytes: &[u8]) -> Result<SceneRoot> {
    let bytes = &*as_ufbx_reads_it(bytes);
    let parse = |pivot_handling| {
        let parsed = ufbx::load_memory(bytes, LoadOpts { pivot_handling, ..options() });
        parsed.map_err(|error| refusal(&error, bytes))
    };
    let scene = parse(PivotHandling::Retain)?;
    check(scene.nodes.len(), MAX_NODES, "nodes")?;
    if scene.metadata.ascii {
        refuse_cut_text(bytes, scene.metadata.version)?;
    }
    // The joints of a figure of rigid parts are at the parts' pivots. A skin is bound to nodes as they are.
    if scene.skin_clusters.is_empty() && scene.nodes.iter().any(|node| has_pivot(node)) {
        drop(scene);
        return parse(PivotHandling::AdjustToPivot);
    }
    Ok(scene)
}

/// False for a file that cannot be read.
pub fn lacks_meshes(bytes: &[u8]) -> bool {
    let outline = ufbx::load_memory(&as_ufbx_reads_it(bytes), LoadOpts { ignore_all_content: true, ..options() });
    outline.is_ok_and(|scene| scene.meshes.is_empty() && scene.nodes.len() > 1)
}

/// A text file as UTF-8 with plain line ends. One whose names are in an old code page stays as it is.
fn as_ufbx_reads_it(bytes: &[u8]) -> Cow<'_, [u8]> {
    if bytes.starts_with(BINARY_START) {
        return bytes.into();
    }
    let Ok(mut text) = decode(bytes) else { return bytes.into() };
    text.truncate(text.trim_end_matches(|letter: char| letter.is_control() || letter.is_whitespace()).len());
    (text + "\n").into_bytes().into()
}

fn has_pivot(node: &ufbx::Node) -> bool {
    let pivot = node.element.props.find_prop("RotationPivot").map(|pivot| pivot.value_vec4);
    pivot.is_some_and(|pivot| [pivot.x, pivot.y, pivot.z] != [0.0; 3])
}

pub fn capped_memory() -> ufbx::AllocatorOpts {
    ufbx::AllocatorOpts { memory_limit: MAX_DECODED_BYTES, ..Default::default() }
}

fn options() -> LoadOpts<'static> {
    LoadOpts {
        temp_allocator: capped_memory(),
        result_allocator: capped_memory(),
        node_depth_limit: MAX_DEPTH as u32,
        target_axes: ufbx::CoordinateAxes::right_handed_y_up(),
        target_unit_meters: 1.0,
        handedness_conversion_axis: ufbx::MirrorAxis::X,
        space_conversion: ufbx::SpaceConversion::AdjustTransforms,
        geometry_transform_handling: ufbx::GeometryTransformHandling::ModifyGeometry,
        inherit_mode_handling: ufbx::InheritModeHandling::Compensate,
        generate_missing_normals: true,
        clean_skin_weights: true,
        use_blender_pbr_material: true,
        // Or it would read an OBJ too.
        file_format: ufbx::FileFormat::Fbx,
        ..Default::default()
    }
}
