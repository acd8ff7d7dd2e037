//! Other people's FBX files, against the poses on which two other readers agree.

use std::collections::BTreeMap;

use glam::Vec3A;
use rigsmith_core::internal::document::Scene;
use rigsmith_studio::bake::bake;
use rigsmith_studio::project::Project;
use serde::Deserialize;

use super::Moment;
use crate::files::output::playing;
use crate::files::peers::validator_errors;
use crate::support::{corpus, library};

/// As a share of the height. The two readers agree within this.
const TOLERANCE: f32 = 0.003;

#[derive(Deserialize)]
struct Entry {
    pose: Option<Reference>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Reference {
    /// With none, the pose is the rest pose.
    take_name: Option<String>,
    times: Vec<f32>,
    height: f32,
    /// For each node, its position at each time.
    at: BTreeMap<String, Vec<[f32; 3]>>,
}

/// Each FBX file's path and entry. Empty when there is no corpus.
fn entries() -> Vec<(String, Entry)> {
    let Some(path) = corpus("sources/index.json") else { return Vec::new() };
    let index: BTreeMap<String, serde_json::Value> = serde_json::from_slice(&std::fs::read(&path).unwrap()).unwrap();
    let entry_of = |(file, entry): (String, _)| {
        (path.with_file_name(file).to_str().unwrap().to_owned(), serde_json::from_value(entry).unwrap())
    };
    let entries: Vec<_> = index.into_iter().filter(|(file, _)| file.ends_with(".fbx")).map(entry_of).collect();
    assert!(!entries.is_empty(), "the index lists no FBX");
    entries
}

#[test]
fn poses_match_the_index() {
    for (path, entry) in entries() {
        let Some(Reference { take_name, times, height, at }) = entry.pose else { continue };
        let model = library().get(&path).unwrap();
        for (index, &time) in times.iter().enumerate() {
            let moment = match &take_name {
                Some(take) => Moment::in_clip(&model.character, take, time),
                None => Moment::at_rest(&model.character),
            };
            for (node, positions) in &at {
                let error = moment.position(node).distance(Vec3A::from(positions[index])) / height;
                assert!(error < TOLERANCE, "{path}: {node} is off by {error} of the height at {time} s");
            }
        }
    }
}

#[test]
fn every_file_sets_up_and_bakes_to_a_valid_glb() {
    let bake_of = |(path, _): (String, Entry)| {
        let project = Project::import(&path, library()).unwrap().0;
        let problems = project.problems(&project.solver());
        assert!(!problems.iter().any(|problem| problem.is_error()), "{path}: {problems:?}");
        let scene = project.character().clips.first().map_or_else(Scene::default, |clip| playing(&clip.name));
        bake(&project, &scene, 30.0).unwrap()
    };
    let glbs: Vec<Vec<u8>> = entries().into_iter().map(bake_of).collect();
    assert_eq!(validator_errors(&glbs), [""; 0]);
}

#[test]
fn embedded_and_neighbouring_textures_are_found() {
    for file in ["ufbx_barbarian_embedded", "ufbx_slime_ascii_embedded", "prop_kaykit_crossbow/Skeleton_Crossbow"] {
        let Some(path) = corpus(&format!("sources/fbx/{file}.fbx")) else { return };
        let character = &library().get(path.to_str().unwrap()).unwrap().character;
        let texture = character.materials[0].color_texture.unwrap();
        assert!(image::load_from_memory(character.images[texture.image].as_ref().unwrap()).is_ok(), "{file}");
    }
}
