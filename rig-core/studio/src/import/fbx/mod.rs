//! FBX, read by ufbx. Each FBX node becomes the glTF node of the same number, in metres and with +Y up.

mod convert;
mod curves;
mod geometry;
mod load;
mod materials;
mod meshes;
mod nodes;
mod picture;
mod rest;
mod shapes;
mod skins;
mod takes;
mod texture_files;
mod texture_search;
mod textures;

use std::path::Path;

use rigsmith_core::internal::error::Result;
use rigsmith_core::internal::limits::Budget;

pub use self::load::lacks_meshes;
use self::materials::Materials;
use super::Imported;
use super::builder::Builder;

/// The document that is being made, with the account of what it has cost and what it lacks.
struct Output {
    gltf: Builder,
    repairs: Vec<String>,
    budget: Budget,
}

pub fn import(bytes: &[u8], path: &Path) -> Result<Imported> {
    let scene = load::load(bytes)?;
    let mut output = Output { gltf: Builder::new(), repairs: load::repairs(&scene), budget: Budget::default() };
    let rest = rest::Rest::of(&scene);
    nodes::add_nodes(&scene, &rest, &mut output);
    let mut materials = Materials::new(&scene, path);
    let mesh_nodes = meshes::add_meshes(&scene, &rest, &mut materials, &mut output)?;
    skins::add_loose_bones(&scene, &rest, &mut output);
    takes::add_takes(&scene, &rest, &mesh_nodes, &mut output)?;
    let textures = materials.finish(&mut output);

    let mut document = output.gltf.finish()?;
    document.companions = textures.companions;
    document.notes = textures.notes;
    Ok(Imported { document, repairs: output.repairs })
}

/// Names for a message, in quotes. A long list is cut short, and says so.
fn quoted<T: AsRef<str>>(names: &[T]) -> String {
    const MOST: usize = 8;
    let listed: Vec<String> = names.iter().take(MOST).map(|name| format!("\"{}\"", name.as_ref())).collect();
    match names.len() - listed.len() {
        0 => listed.join(", "),
        more => format!("{} and {more} more", listed.join(", ")),
    }
}
