use rigsmith_core::internal::model::{Character, NodeId};
use serde_json::json;

use crate::builtin::library;

#[derive(clap::Args)]
#[group(skip)]
pub struct Arguments {
    /// A .glb, .gltf, .vrm, .fbx, .bvh or .vrma file
    model: String,
    /// Prints JSON for scripts
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<()> {
    let model = library().get(&arguments.model)?;
    if arguments.json {
        say!("{:#}", as_json(&model.character));
    } else {
        print(&arguments.model, &model.character);
    }
    Ok(())
}

/// Each mesh's name, vertices, triangles, and whether it is skinned.
fn meshes(character: &Character) -> impl Iterator<Item = (String, usize, usize, bool)> {
    character.meshes.iter().map(|mesh| {
        let vertices = mesh.parts.iter().map(|part| part.positions.len()).sum();
        (
            character.skeleton.label(mesh.joint),
            vertices,
            mesh.parts.iter().map(|part| part.triangles.len()).sum(),
            mesh.skin.is_some(),
        )
    })
}

fn as_json(character: &Character) -> serde_json::Value {
    let skeleton = &character.skeleton;
    let nodes = (0..skeleton.len()).filter_map(|node| skeleton.joint_of_node(NodeId::new(node))).map(|joint| {
        let node = skeleton.node(joint).index();
        let name = skeleton.name(joint);
        let position = skeleton.position(joint).to_array();
        let parent = skeleton.parent(joint).map(|parent| skeleton.node(parent).index());
        json!({ "node": node, "name": name, "parent": parent, "position": position })
    });
    let meshes = meshes(character).map(|(name, vertices, triangles, skinned)| json!({ "name": name, "vertices": vertices, "triangles": triangles, "skinned": skinned }));
    let clips = character
        .clips
        .iter()
        .map(|clip| json!({ "name": clip.name, "seconds": clip.duration, "tracks": clip.tracks().len() }));
    json!({
        "nodes": nodes.collect::<Vec<_>>(),
        "meshes": meshes.collect::<Vec<_>>(),
        "clips": clips.collect::<Vec<_>>(),
        "shapes": character.shapes,
        "licence": character.declared.licence,
        "repairs": character.repairs,
    })
}

fn print(name: &str, character: &Character) {
    let skeleton = &character.skeleton;
    say!("{name}\n\nSkeleton: {} nodes, {} skins", skeleton.len(), character.skins.len());
    for joint in skeleton.joints() {
        say!("  {}{}", "  ".repeat(skeleton.ancestors(joint).count().min(40)), skeleton.label(joint));
    }
    say!("\nMeshes: {}", character.meshes.len());
    for (name, vertices, triangles, skinned) in meshes(character) {
        say!("  {name}: {vertices} vertices, {triangles} triangles, {}", if skinned { "skinned" } else { "rigid" });
    }
    say!("\nClips: {}", character.clips.len());
    for (index, clip) in character.clips.iter().enumerate() {
        say!("  {index}: {} ({:.2} s)", clip.name, clip.duration);
    }
    say!("\nShapes: {}", character.shapes.len());
    for shapes in character.shapes.chunk_by(|a, b| a.mesh == b.mesh) {
        let names: Vec<&str> =
            shapes.iter().map(|shape| if shape.name.is_empty() { "(unnamed)" } else { &shape.name }).collect();
        say!("  {}: {}", shapes[0].mesh, names.join(", "));
    }
    if let Some(licence) = &character.declared.licence {
        say!("\nLicence");
        licence.terms.iter().for_each(|term| say!("  {}: {}", term.label, term.text));
    }
    say!("\nRepairs: {}", character.repairs.len());
    character.repairs.iter().for_each(|repair| say!("  {repair}"));
}
