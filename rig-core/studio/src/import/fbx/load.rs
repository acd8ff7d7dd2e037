//! Parsing a file within the limits, and saying why that fails.

use std::borrow::Cow;

use rigsmith_core::internal::error::{Result, fault};
use rigsmith_core::internal::gltf::damaged;
use rigsmith_core::internal::json::decode;
use rigsmith_core::internal::limits::{MAX_DECODED_BYTES, MAX_DEPTH, MAX_NODES, check};
use rigsmith_core::{Error, ErrorKind};
use ufbx::{ErrorType, LoadOpts, PivotHandling, Scene, SceneRoot, WarningType};

const BINARY_START: &[u8] = b"Kaydara FBX";
/// The last bytes of a binary file.
const BINARY_END: &[u8] = b"\xF8\x5A\x8C\x6A\xDE\xF5\xD9\x7E\xEC\xE9\x0C\xE3\x75\x8F\x29\x0B";

const LIGHTER: &str = "If the file is not damaged, export the character alone, or fewer or shorter takes.";

pub fn load(bytes: &[u8]) -> Result<SceneRoot> {
    let bytes = &*as_ufbx_reads_it(bytes);
    let parse = |pivot_handling| {
        let parsed = ufbx::load_memory(bytes, LoadOpts { pivot_handling, ..options() });
        parsed.map_err(|error| refusal(&error, bytes))
    };
    let scene = parse(PivotHandling::Retain)?;
    check(scene.nodes.len(), MAX_NODES, "nodes")?;
    // Text that ends between two of its sections is well formed, but its objects hang from nothing.
    if scene.metadata.ascii && !bytes.windows(b"Connections:".len()).rev().any(|word| word == b"Connections:") {
        return Err(cut_short(bytes));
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

fn refusal(error: &ufbx::Error, bytes: &[u8]) -> Error {
    let holds = |mark: &[u8]| bytes.windows(mark.len()).any(|window| window == mark);
    let is_binary = bytes.starts_with(BINARY_START);
    let is_whole = if is_binary { holds(BINARY_END) } else { bytes.trim_ascii_end().ends_with(b"}") };
    match error.type_ {
        _ if !holds(b"FBX") => {
            fault(ErrorKind::Unsupported, "this is not an FBX file", "Export the model as FBX or as glTF 2.0.")
        }
        ErrorType::TruncatedFile => cut_short(bytes),
        ErrorType::Unknown if !is_whole => cut_short(bytes),
        ErrorType::UnsupportedVersion => {
            let cause = format!("this version of FBX ({}) is not read", error.info());
            fault(ErrorKind::Unsupported, cause, "Export it as FBX 7.4 or 7.5.")
        }
        ErrorType::NodeDepthLimit => {
            let cause = format!("it has more levels of nodes than the limit of {MAX_DEPTH}");
            fault(ErrorKind::TooLarge, cause, LIGHTER)
        }
        _ => failure(error),
    }
}

/// For an error of ufbx's that the file's outline does not explain.
pub fn failure(error: &ufbx::Error) -> Error {
    match error.type_ {
        ErrorType::MemoryLimit | ErrorType::OutOfMemory | ErrorType::AllocationLimit => {
            let cause = format!("it unpacks to more than the limit of {} MiB", MAX_DECODED_BYTES >> 20);
            fault(ErrorKind::TooLarge, cause, LIGHTER)
        }
        _ => damaged(format!("its FBX data is damaged ({})", error.description.to_lowercase())),
    }
}

fn cut_short(bytes: &[u8]) -> Error {
    let cause = format!("the FBX file is cut short ({} bytes)", bytes.len());
    fault(ErrorKind::Damaged, cause, "Copy or export it again, and wait for that to finish.")
}

/// What ufbx has worked round that a user could notice, and what the file has that glTF cannot hold.
pub fn repairs(scene: &Scene) -> Vec<String> {
    let has = |warning: WarningType| scene.metadata.has_warning[warning as usize];
    let has_surfaces = !scene.nurbs_surfaces.is_empty() || !scene.nurbs_trim_surfaces.is_empty();
    let repairs = [
        (has(WarningType::UnsupportedVersion), "Its version of FBX is unknown; it is read as the nearest known one."),
        (has(WarningType::TruncatedArray), "Some of its mesh data is too short; the rest is filled in."),
        (has(WarningType::MissingGeometryData), "A mesh lacks some of its data, which is left out."),
        (has(WarningType::IndexClamped), "A mesh refers to data that it does not have; its last entry is used."),
        (has(WarningType::BadUnicode), "Some of its names are not UTF-8; the letters at fault are replaced."),
        (has(WarningType::BadBase64Content), "A file that it embeds is damaged."),
        (has(WarningType::DuplicateObjectId), "Some of its objects share an id; only one of each is used."),
        (has_surfaces, "Its NURBS surfaces are left out. Convert them to polygons."),
        (!scene.cache_deformers.is_empty(), "Its point caches are not played."),
    ];
    repairs.into_iter().filter(|(applies, _)| *applies).map(|(_, repair)| repair.to_owned()).collect()
}
