//! Which meshes are shown, and the glTF mesh of each.

use std::collections::{HashMap, HashSet};

use rigsmith_core::internal::error::Result;
use rigsmith_core::internal::limits::{MAX_SHAPES, MAX_VERTICES, check};
use serde_json::{Value, json};
use ufbx::{Mesh, Node, Scene};

use super::convert::number_of;
use super::geometry::Primitive;
use super::materials::Materials;
use super::nodes::{authored, name_of};
use super::rest::Rest;
use super::shapes::morphs_of;
use super::skins::Skin;
use super::{Output, quoted};

/// How Unreal's collision shapes are named.
const COLLIDER_PREFIXES: [&str; 4] = ["UBX_", "UCP_", "UCX_", "USP_"];

/// Returns the nodes that have been given a mesh.
pub fn add_meshes<'a>(
    scene: &'a Scene,
    rest: &Rest,
    materials: &mut Materials<'a>,
    output: &mut Output,
) -> Result<Vec<&'a Node>> {
    let mut instanced = HashMap::new();
    let mut holders = Vec::new();
    let (mut vertices, mut shapes) = (0, 0);
    for node in shown_nodes(scene, output) {
        let Some(mesh) = node.mesh.as_deref() else { continue };
        vertices += mesh.num_vertices;
        check(vertices, MAX_VERTICES, "vertices")?;
        shapes += morphs_of(mesh).len();
        check(shapes, MAX_SHAPES, "shapes")?;

        let skin = Skin::of(node, mesh, output)?;
        let material_ids: Vec<u32> = node.materials.iter().map(|material| material.element.typed_id).collect();
        // A skin's slots can depend on its node, so only rigid instances share a mesh.
        let key = (mesh.element.typed_id, material_ids, skin.as_ref().map(|_| number_of(node)));
        let added = match instanced.get(&key) {
            Some(&added) => added,
            None => add_mesh(node, mesh, skin.as_ref(), materials, output)?,
        };
        instanced.insert(key, added);
        let Some(added) = added else { continue };
        output.gltf.json["nodes"][number_of(node)]["mesh"] = added.into();
        if let Some(skin) = skin {
            output.gltf.json["nodes"][number_of(node)]["skin"] = skin.add(node, rest, output).into();
        }
        holders.push(node);
    }
    Ok(holders)
}

/// The nodes with a mesh, less those that would be drawn over the model, since glTF cannot hide a mesh.
fn shown_nodes<'a>(scene: &'a Scene, output: &mut Output) -> Vec<&'a Node> {
    let mut shown: Vec<&Node> = (&scene.nodes).into_iter().filter(|node| node.mesh.is_some()).collect();
    let names: HashSet<&str> = shown.iter().map(|node| &*authored(node).element.name).collect();
    let mut leave_out = |kind: &str, is_unwanted: &dyn Fn(&Node) -> bool| {
        let (unwanted, wanted): (Vec<&Node>, Vec<&Node>) = shown.iter().partition(|node| is_unwanted(authored(node)));
        if !unwanted.is_empty() && !wanted.is_empty() {
            let names: Vec<String> = unwanted.iter().map(|node| name_of(authored(node))).collect();
            output.repairs.push(format!("{kind} are left out: {}.", quoted(&names)));
            shown = wanted;
        }
    };
    leave_out("Lower levels of detail", &|node| is_lower_detail(node, &names));
    leave_out("Collision meshes", &|node| COLLIDER_PREFIXES.iter().any(|prefix| node.element.name.starts_with(prefix)));
    leave_out("Hidden meshes", &|node| !node.visible);
    shown
}

/// Whether it is in a level of a LOD group other than the first, or is `NAME_LOD1` beside `NAME_LOD0`.
fn is_lower_detail(node: &Node, mesh_names: &HashSet<&str>) -> bool {
    let is_later_level = |level: &Node| {
        let group = level.parent.as_deref().filter(|parent| parent.attrib_type == ufbx::ElementType::LodGroup);
        group.and_then(|group| group.children.first()).is_some_and(|first| number_of(first) != number_of(level))
    };
    let is_named_so = node.element.name.rsplit_once("_LOD").is_some_and(|(name, level)| {
        level.parse::<u32>().is_ok_and(|level| level > 0) && mesh_names.contains(&*format!("{name}_LOD0"))
    });
    is_named_so || std::iter::successors(Some(node), |node| node.parent.as_deref()).any(is_later_level)
}

/// `None` for a mesh with no triangles.
fn add_mesh<'a>(
    node: &'a Node,
    mesh: &Mesh,
    skin: Option<&Skin>,
    materials: &mut Materials<'a>,
    output: &mut Output,
) -> Result<Option<usize>> {
    let label = format!("Mesh \"{}\"", name_of(node));
    let mut primitives = Vec::new();
    let mut entries: Vec<Value> = Vec::new();
    let mut triangles = 0;
    for part in mesh.material_parts.iter().filter(|part| part.num_triangles > 0) {
        let material = materials.get(node.materials.get(part.index as usize).map(|material| &**material), output)?;
        let primitive = Primitive::new(mesh, part, &material, &output.budget)?;
        triangles += primitive.triangle_count();
        if primitive.triangle_count() > 0 {
            let mut entry = primitive.add(&mut output.gltf);
            entry["material"] = material.index.into();
            if let Some(skin) = skin {
                skin.add_attributes(&primitive.sources(), &mut entry["attributes"], &mut output.gltf);
            }
            entries.push(entry);
            primitives.push(primitive);
        }
    }
    if mesh.num_point_faces + mesh.num_line_faces > 0 {
        output.repairs.push(format!("{label} has points or lines, which are left out."));
    }
    if triangles < mesh.num_triangles {
        let lost = mesh.num_triangles - triangles;
        output.repairs.push(format!("{label} has {lost} triangles with a missing corner, which are left out."));
    }
    if entries.is_empty() {
        return Ok(None);
    }

    let mut entry = json!({"name": name_of(node)});
    let morphs = morphs_of(mesh);
    if !morphs.is_empty() {
        let sources: Vec<Vec<usize>> = primitives.iter().map(Primitive::sources).collect();
        let vertex_count = sources.iter().map(Vec::len).sum::<usize>().max(mesh.num_vertices);
        output.budget.spend(morphs.len() * vertex_count, size_of::<glam::Vec3>())?;
        for morph in &morphs {
            let offsets = morph.offsets(mesh.num_vertices, output);
            for (entry, sources) in entries.iter_mut().zip(&sources) {
                let accessor = output.gltf.add_offsets(sources.iter().map(|&vertex| offsets[vertex]));
                crate::glb::push_to(&mut entry["targets"], json!({"POSITION": accessor}));
            }
        }
        entry["weights"] = morphs.iter().map(|morph| morph.saved_weight()).collect();
        entry["extras"]["targetNames"] = morphs.iter().map(|morph| morph.name()).collect();
    }
    entry["primitives"] = entries.into();
    Ok(Some(output.gltf.push("meshes", entry)))
}
