//! Exports of the corpus in Blender and Babylon.js. `packaging/verify/open-exports` installs those and runs this.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::process::Command;

use glam::Vec3A;
use rigsmith_core::internal::api::bound;
use rigsmith_core::internal::document::{Ground, MANNEQUIN, Scene};
use rigsmith_core::internal::grip::Place;
use rigsmith_core::internal::math::rotation_arc;
use rigsmith_core::internal::model::{Character, Clip, Posed};
use rigsmith_studio::bake::bake_with;
use rigsmith_studio::export::Extras;
use rigsmith_studio::glb::Compression;
use rigsmith_studio::project::Project;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::files::builder::read;
use crate::files::folder::Folder;
use crate::files::peers::{run, say};
use crate::motion::MM;
use crate::support::{corpus, library};

const TOLERANCE: f32 = 0.1 * MM;
/// That of a baked GLB. Poses are compared on a key, since programs differ in how they turn between keys.
const FPS: f32 = 30.0;
/// Given to every shape at once, so that a wrong one shows.
const SHAPE_WEIGHT: f32 = 0.1;

/// The first five are compressed: three with meshopt and quantization, two of them with WebP too, and two with Draco.
const CHARACTERS: [&str; 10] = [
    "humanoids/valid_black_f_1_casual.glb",
    "humanoids/valid_asian_m_1_business.glb",
    "humanoids/viverse_mannequin.glb",
    "humanoids/quaternius_astronaut_draco.glb",
    "humanoids/kenney_skater_female.gltf",
    "humanoids/robot_expressive.glb",
    "humanoids/kaykit_knight.glb",
    "humanoids/quaternius_ual/AnimationLibrary_Godot_Standard.gltf",
    "humanoids/godette.vrm",
    "creatures/m2m_horse.glb",
];

/// Where things are in one pose.
#[derive(Deserialize)]
struct Places {
    nodes: HashMap<String, Vec3A>,
    /// In no order.
    vertices: Vec<Vec3A>,
}

/// A file to open and a pose to give it.
struct Case {
    label: String,
    job: Value,
    out: PathBuf,
    ours: Places,
}

/// The nodes are the skins' joints whose names are theirs alone.
fn places(character: &Character, clip: Option<&Clip>, frame: u32, shape_weight: Option<f32>) -> Places {
    let skeleton = &character.skeleton;
    let (mut pose, mut weights) = (Posed::at_rest(skeleton), character.rest_weights());
    if let Some(clip) = clip {
        clip.compiled(skeleton.rest(), &weights).sample(frame as f32 / FPS, &mut pose.local, &mut weights);
        pose.refresh_all(skeleton);
    }
    if let Some(weight) = shape_weight {
        weights.fill(weight);
    }
    let surface = character.surface(&pose.model, &weights);
    let corners: BTreeSet<u32> = surface.triangles.iter().flatten().copied().collect();
    let is_unique = |name: &str| skeleton.joints().filter(|&other| skeleton.name(other) == name).count() == 1;
    let joints = character.skins.iter().flat_map(|skin| &skin.joints).filter(|&&joint| is_unique(skeleton.name(joint)));
    Places {
        nodes: joints.map(|&joint| (skeleton.name(joint).to_owned(), pose.model[joint].translation)).collect(),
        vertices: corners.into_iter().map(|corner| surface.points[corner as usize]).collect(),
    }
}

/// A clip solved as an export solves it, on the source's own data: nothing is decoded, replaced or shortened.
fn solved(project: &Project, clip: &str) -> Character {
    let floor = bound(&project.solver()).contact.clip_floor;
    let floor = Ground { place: Place::new(floor.point, rotation_arc(Vec3A::Y, floor.normal)), ..Ground::default() };
    let scene = Scene { clip: Some(clip.to_owned()), surfaces: vec![floor], ..Scene::default() };
    read(&bake_with(project, &scene, FPS, Compression::Keep).unwrap()).unwrap()
}

/// The exported model at the start of its first clip with its shapes on, and the baked GLB in the middle of a walk.
fn cases(file: &Path, folder: &Folder) -> [Case; 2] {
    let mut project = Project::import(file.to_str().unwrap(), library()).unwrap().0;
    let source = project.character().clone();
    let own_walk = source.clips.iter().find(|clip| clip.name.to_lowercase().contains("walk"));
    let walk = own_walk.map_or_else(|| project.add_clip(MANNEQUIN, "walk").unwrap(), |clip| clip.name.clone());
    let extras =
        Extras { baked_glb: true, replace_clips: true, baked_clips: Some(vec![walk.clone()]), ..Extras::default() };
    let name = project.name();
    let written = project.export_with(&folder.path(&name), extras, &|_| true).unwrap().written;
    let case = |suffix: &str, clip: Option<&str>, frame: u32, shape_weight: Option<f32>, ours: Places| {
        let label = format!("{name}{suffix}");
        let file = written.iter().find(|path| path.ends_with(&label)).unwrap();
        let out = folder.path(&format!("{label}.json"));
        let job = json!({ "file": file, "out": out, "clip": clip, "frame": frame, "fps": FPS as u32, "shapeWeight": shape_weight });
        Case { label, job, out, ours }
    };
    let first = source.clips.first().map(|clip| &**clip);
    let baked = solved(&project, &walk);
    let motion = baked.clips.last().unwrap();
    let middle = (0.4 * motion.duration * FPS) as u32;
    [
        case(
            ".glb",
            first.map(|clip| &*clip.name),
            0,
            Some(SHAPE_WEIGHT),
            places(&source, first, 0, Some(SHAPE_WEIGHT)),
        ),
        case(".baked.glb", Some(&walk), middle, None, places(&baked, Some(motion), middle, None)),
    ]
}

/// How far the worst of `points` is from the nearest of `others`.
fn furthest(points: &[Vec3A], others: &[Vec3A]) -> f32 {
    let mut sorted = others.to_vec();
    sorted.sort_by(|a, b| a.x.total_cmp(&b.x));
    let nearest = |&point: &Vec3A| {
        let (before, after) = sorted.split_at(sorted.partition_point(|other| other.x < point.x));
        let mut best = f32::INFINITY;
        for side in [&mut before.iter().rev() as &mut dyn Iterator<Item = &Vec3A>, &mut after.iter()] {
            for other in side {
                if (other.x - point.x).abs() >= best {
                    break;
                }
                best = best.min(other.distance(point));
            }
        }
        best
    };
    points.iter().map(nearest).fold(0.0, f32::max)
}

/// Prints how far a program's results are from ours, and returns the cases that are too far.
fn compare(program: &str, cases: &[Case]) -> Vec<String> {
    let mut failures = Vec::new();
    for Case { label, out, ours, .. } in cases {
        let theirs: Places = serde_json::from_slice(&std::fs::read(out).unwrap()).unwrap();
        std::fs::remove_file(out).unwrap();
        assert!(!ours.nodes.is_empty() && !ours.vertices.is_empty(), "{label}");
        let gap =
            |(name, place): (&String, &Vec3A)| theirs.nodes.get(name).map_or(f32::INFINITY, |at| at.distance(*place));
        let bones = ours.nodes.iter().map(gap).fold(0.0, f32::max);
        let skin = furthest(&ours.vertices, &theirs.vertices).max(furthest(&theirs.vertices, &ours.vertices));
        let (bone_count, vertex_count) = (ours.nodes.len(), ours.vertices.len());
        let line = format!(
            "{program}, {label}: {bone_count} bones within {:.4} mm, {vertex_count} vertices within {:.4} mm",
            bones / MM,
            skin / MM
        );
        say(&line);
        if bones.max(skin) > TOLERANCE {
            failures.push(line);
        }
    }
    failures
}

#[test]
#[ignore = "needs Blender: run packaging/verify/open-exports"]
fn exports_open_in_blender_and_babylon_with_our_bones_and_skin() {
    let python = std::env::var_os("RIGSMITH_BLENDER_PYTHON").expect("run packaging/verify/open-exports");
    let folder = Folder::new();
    let cases: Vec<Case> = CHARACTERS.iter().flat_map(|file| cases(&corpus(file).unwrap(), &folder)).collect();
    let jobs: Value = cases.iter().map(|case| case.job.clone()).collect();
    let jobs = folder.write("jobs.json", jobs.to_string().as_bytes());

    run("src/babylon.ts", std::slice::from_ref(&jobs));
    let mut failures = compare("Babylon.js", &cases);

    let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../packaging/verify/blender/pose.py");
    let blender = Command::new(python).arg(script).arg(&jobs).output().unwrap();
    assert!(blender.status.success(), "{}", String::from_utf8_lossy(&blender.stderr));
    failures.extend(compare("Blender", &cases));
    assert!(failures.is_empty(), "{failures:#?}");
}
