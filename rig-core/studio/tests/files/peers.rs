//! The corpus in other programs: three.js's skinning and Khronos's validator, run from `packaging/verify/peers`.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;

use glam::Vec3A;
use rigsmith_core::internal::document::{MANNEQUIN, Scene};
use rigsmith_core::internal::model::{Character, Posed};
use rigsmith_studio::bake::bake;
use rigsmith_studio::export::Extras;
use rigsmith_studio::project::Project;
use serde_json::json;

use super::corpus::entries;
use super::folder::Folder;
use super::output::playing;
use crate::support::{library, skip};

/// As a fraction of the model's height.
const TOLERANCE: f32 = 1e-4;

fn peers() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../packaging/verify/peers")
}

/// Not through `eprintln!`, which the test runner hides when a test passes.
pub fn say(line: &str) {
    std::io::stderr().write_all(format!("{line}\n").as_bytes()).unwrap();
}

/// False, after a [`skip`], when they are not installed.
pub fn has_peers() -> bool {
    let has_them = peers().join("node_modules").is_dir();
    if !has_them {
        skip("run `npm ci` in packaging/verify/peers");
    }
    has_them
}

/// The corpus's characters. None when it or the peers are missing.
fn characters() -> Vec<String> {
    if !has_peers() {
        return Vec::new();
    }
    entries(&["humanoid", "hand", "creature"]).iter().map(|(path, _)| path.to_str().unwrap().to_owned()).collect()
}

pub fn run(script: &str, arguments: &[String]) -> Vec<u8> {
    let mut node = Command::new("node");
    let output = node.current_dir(peers()).args(["--import", "tsx", script]).args(arguments).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}

/// The errors that Khronos's validator finds in these files. None when it is not installed.
pub fn validator_errors(glbs: &[Vec<u8>]) -> Vec<String> {
    if !has_peers() {
        return Vec::new();
    }
    let folder = Folder::new();
    let files: Vec<String> =
        glbs.iter().enumerate().map(|(index, glb)| folder.write(&format!("{index}.glb"), glb)).collect();
    serde_json::from_slice::<Vec<Vec<String>>>(&run("src/validate.ts", &files)).unwrap().concat()
}

/// Meshes in the order of their nodes, as the script lists them.
fn skinned(character: &Character, clip: Option<usize>, time: f32) -> Vec<Vec3A> {
    let mut character = character.clone();
    let skeleton = character.skeleton.clone();
    character.meshes.sort_by_key(|mesh| skeleton.node(mesh.joint));
    let (mut pose, mut weights) = (Posed::at_rest(&skeleton), character.rest_weights());
    if let Some(clip) = clip {
        character.clips[clip].compiled(skeleton.rest(), &weights).sample(time, &mut pose.local, &mut weights);
        pose.refresh_all(&skeleton);
    }
    character.surface(&pose.model, &weights).points
}

#[test]
fn skinned_vertices_agree_with_three_js() {
    let (folder, library) = (Folder::new(), library());
    let (mut jobs, mut cases) = (Vec::new(), Vec::new());
    for file in characters() {
        let character = &library.get(&file).unwrap().character;
        let height = character.rest_surface().bounds().unwrap().size().y;
        let clips = character.clips.iter().enumerate();
        let longest = clips.max_by(|a, b| a.1.duration.total_cmp(&b.1.duration));
        // An odd fraction, so that the time falls between keys.
        let moving = longest.map(|(index, clip)| (Some(index), 0.377 * clip.duration));
        for (clip, time) in [(None, 0.0)].into_iter().chain(moving) {
            let out = folder.path(&format!("{}.bin", jobs.len()));
            jobs.push(json!({ "file": file, "out": out, "clip": clip, "time": time }));
            cases.push((format!("{file}, clip {clip:?}"), out, skinned(character, clip, time), height));
        }
    }
    if jobs.is_empty() {
        return;
    }
    run("src/skin.ts", &[folder.write("jobs.json", json!(jobs).to_string().as_bytes())]);
    let mut errors = Vec::new();
    for (label, out, ours, height) in cases {
        let bytes = std::fs::read(out).unwrap();
        let numbers: Vec<f32> = bytes.as_chunks().0.iter().map(|&bytes| f32::from_ne_bytes(bytes)).collect();
        assert_eq!(numbers.len(), 3 * ours.len(), "{label}");
        // Where a file's own numbers are not finite, three.js passes that on and we repair it.
        let pairs = numbers.chunks(3).map(Vec3A::from_slice).zip(&ours).filter(|(theirs, _)| theirs.is_finite());
        let gaps: Vec<f32> = pairs.map(|(theirs, &ours)| theirs.distance(ours) / height).collect();
        assert!(gaps.len() > ours.len() / 2, "{label}");
        if gaps.len() < ours.len() {
            say(&format!("three.js gives no position for {} vertices of {label}", ours.len() - gaps.len()));
        }
        errors.push((gaps.into_iter().fold(0.0, f32::max), label));
    }
    errors.sort_by(|a, b| b.0.total_cmp(&a.0));
    say(&format!("three.js: {} poses, worst {:e} of the height, in {}", errors.len(), errors[0].0, errors[0].1));
    errors.retain(|(error, _)| *error > TOLERANCE);
    assert!(errors.is_empty(), "{errors:#?}");
}

#[test]
fn a_bake_adds_no_validator_errors() {
    let (folder, mut files) = (Folder::new(), Vec::new());
    for file in characters() {
        let mut project = Project::import(&file, library()).unwrap().0;
        let first = project.character().clips.first().map(|clip| clip.name.clone());
        let clip = first.or_else(|| project.add_clip(MANNEQUIN, "walk").ok());
        let scene = Scene { look_at: Some([2.0, 1.0, 2.0]), ..clip.as_deref().map(playing).unwrap_or_default() };
        let baked = folder.write(&format!("{}.glb", files.len()), &bake(&project, &scene, 30.0).unwrap());
        files.extend([file, baked]);
    }
    if files.is_empty() {
        return;
    }
    let errors: Vec<Vec<String>> = serde_json::from_slice(&run("src/validate.ts", &files)).unwrap();
    assert_eq!(errors.len(), files.len());
    let mut added = Vec::new();
    for (paths, errors) in files.chunks(2).zip(errors.chunks(2)) {
        let new = errors[1].iter().filter(|error| !errors[0].contains(error));
        added.extend(new.map(|error| format!("{}: {error}", paths[0])));
    }
    assert!(added.is_empty(), "{added:#?}");
}

#[test]
fn an_export_with_its_baked_glb_has_no_validator_errors() {
    if !has_peers() {
        return;
    }
    let extras = Extras { baked_glb: true, ..Extras::default() };
    let (_folder, files) = crate::games::exported(&crate::games::equipped(), extras);
    let models = files.iter().filter_map(|file| file.to_str()).filter(|file| file.ends_with(".glb"));
    let errors: Vec<Vec<String>> =
        serde_json::from_slice(&run("src/validate.ts", &models.map(str::to_owned).collect::<Vec<_>>())).unwrap();
    assert_eq!(errors, [[""; 0]; 3]);
}
