//! What ufbx has worked round that a user could notice, and what a file has that glTF cannot hold.

use std::collections::BTreeSet;

use ufbx::{Scene, WarningType};

use super::quoted;

pub fn of_scene(scene: &Scene) -> Vec<String> {
    let has = |warning: WarningType| scene.metadata.has_warning[warning as usize];
    let has_surfaces = !scene.nurbs_surfaces.is_empty() || !scene.nurbs_trim_surfaces.is_empty();
    let has_constrained_takes = !scene.constraints.is_empty() && !scene.anim_curves.is_empty();
    let repairs = [
        (has(WarningType::UnsupportedVersion), "Its version of FBX is unknown; it is read as the nearest known one."),
        (has(WarningType::TruncatedArray), "Some of its mesh data is too short; the rest is filled in."),
        (has(WarningType::IndexClamped), "A mesh refers to data that it does not have; its last entry is used."),
        (has_garbled_names(scene), "Some of its names are not UTF-8; the letters at fault are replaced."),
        (has(WarningType::BadBase64Content), "A file that it embeds is damaged."),
        (has(WarningType::DuplicateObjectId), "Some of its objects share an id; only one of each is used."),
        (has_surfaces, "Its NURBS surfaces are left out. Convert them to polygons."),
        (!scene.cache_deformers.is_empty(), "Its point caches are not played."),
        (has_constrained_takes, "Its constraints are not solved. Bake the animation when you export it."),
    ];
    let repairs = repairs.into_iter().filter(|(applies, _)| *applies).map(|(_, repair)| repair.to_owned());
    repairs.chain(empty_layers(scene)).collect()
}

/// Of the names that a user sees. Exporters' own notes are often in an old code page, which does no harm.
fn has_garbled_names(scene: &Scene) -> bool {
    let nodes = scene.nodes.iter().map(|node| &node.element);
    let takes = scene.anim_stacks.iter().map(|take| &take.element);
    let shapes = scene.blend_channels.iter().map(|channel| &channel.element);
    let materials = scene.materials.iter().map(|material| &material.element);
    nodes.chain(takes).chain(shapes).chain(materials).any(|element| element.name.contains(char::REPLACEMENT_CHARACTER))
}

/// Layers of a mesh, such as its normals or UVs, that have no values.
fn empty_layers(scene: &Scene) -> Option<String> {
    let warnings = scene.metadata.warnings.iter().filter(|warning| warning.type_ == WarningType::MissingGeometryData);
    let layers: BTreeSet<&str> = warnings.filter_map(|warning| warning.description.rsplit(": ").next()).collect();
    let layers = Vec::from_iter(layers);
    (!layers.is_empty())
        .then(|| format!("A mesh has no values in these layers, and does without: {}.", quoted(&layers)))
}
