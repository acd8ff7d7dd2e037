//! Loading a level of a million triangles, and baking long walks.

use std::time::Instant;

use rigsmith_core::Error;
use rigsmith_core::internal::document::{Ground, MANNEQUIN, Scene};
use rigsmith_studio::bake::bake;
use rigsmith_studio::project::{Library, Project};
use rigsmith_studio::scene::Preview;
use serde_json::json;

/// Squares along each side of the level, of two triangles each, and its side in metres.
const CELLS: u32 = 708;
const SIDE: f32 = 220.0;
const WALK_METRES: f32 = 200.0;
const RUNS: usize = 3;

/// Writes rolling ground as a glTF, and returns its path.
fn write_level(folder: &std::path::Path) -> std::io::Result<String> {
    let grid = |side: u32| (0..side).flat_map(move |x| (0..side).map(move |z| (x, z)));
    let corner = |(x, z): (u32, u32)| {
        let [x, z] = [x, z].map(|cell| (cell as f32 / CELLS as f32 - 0.5) * SIDE);
        [x, 0.3 * (0.7 * x).sin() * (0.5 * z).sin() + 0.2 * (0.9 * z).sin(), z]
    };
    let square =
        |(x, z): (u32, u32)| [0, 1, CELLS + 2, 0, CELLS + 2, CELLS + 1].map(|offset| x * (CELLS + 1) + z + offset);
    let positions: Vec<u8> = grid(CELLS + 1).flat_map(corner).flat_map(f32::to_le_bytes).collect();
    let indices: Vec<u8> = grid(CELLS).flat_map(square).flat_map(u32::to_le_bytes).collect();
    let gltf = json!({
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}],
        "buffers": [{"uri": "level.bin", "byteLength": positions.len() + indices.len()}],
        "bufferViews": [
            {"buffer": 0, "byteLength": positions.len()},
            {"buffer": 0, "byteOffset": positions.len(), "byteLength": indices.len()},
        ],
        "accessors": [
            {"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": positions.len() / 12,
             "min": [-SIDE, -1, -SIDE], "max": [SIDE, 1, SIDE]},
            {"bufferView": 1, "componentType": 5125, "type": "SCALAR", "count": indices.len() / 4},
        ],
    });
    std::fs::write(folder.join("level.bin"), [positions, indices].concat())?;
    std::fs::write(folder.join("level.gltf"), gltf.to_string())?;
    Ok(folder.join("level.gltf").to_string_lossy().into_owned())
}

/// Prints the least of a few runs.
fn time<T>(label: &str, mut job: impl FnMut() -> Result<T, Error>) -> Result<(), Error> {
    let mut least = f64::MAX;
    for _ in 0..RUNS {
        let start = Instant::now();
        std::hint::black_box(job()?);
        least = least.min(start.elapsed().as_secs_f64());
    }
    println!("{label:<52}{:>8.0} ms", least * 1e3);
    Ok(())
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let folder = tempfile::tempdir()?;
    let file = write_level(folder.path())?;
    let (mut project, _) = Project::import(MANNEQUIN, Library::new(rigsmith_assets::builtin))?;
    project.switch_on_placement();
    time(&format!("loading {} triangles, with their tree", 2 * CELLS * CELLS), || {
        let mut fresh = project.clone();
        fresh.library = project.library.emptied();
        fresh.level(&file, None)
    })?;

    let walk = Scene { clip: Some("walk".to_owned()), ..Scene::default() };
    let path = vec![[1.0, 1.0, -0.5 * WALK_METRES], [1.0, 1.0, 0.5 * WALK_METRES]];
    let on_level = Scene { surfaces: vec![project.level(&file, None)?], path: path.clone(), ..walk.clone() };
    let surfaces = vec![Ground::default(), project.level("builtin:bottle", None)?];
    let past_bottle = Scene { surfaces: surfaces.clone(), path, ..walk.clone() };
    time("baking 200 m past a bottle", || bake(&project, &past_bottle, 30.0))?;
    time("baking 200 m over the level", || bake(&project, &on_level, 30.0))?;
    let short = Scene { path: vec![[1.0, 1.0, 0.0], [1.0, 1.0, 20.0]], ..on_level };
    time("the preview after an edit, with 20 m over the level", || Preview::new(&project, &project.solver(), &short))?;
    project.rig.placement.enabled = false;
    let planned = Scene { surfaces, travel: WALK_METRES, ..walk };
    time("baking 2 minutes past a bottle, with placement off", || bake(&project, &planned, 30.0))?;
    Ok(())
}
