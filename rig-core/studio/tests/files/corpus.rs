//! Other people's files, against the answers in the corpus's index.

use std::path::PathBuf;

use rigsmith_core::internal::gltf::{Document, import};
use rigsmith_core::internal::model::{Character, Role};
use rigsmith_core::internal::setup::map_roles;
use rigsmith_studio::project::Project;
use serde_json::Value;

use crate::support::{corpus, library};

/// The path and the index entry of each file of these kinds. Empty when there is no corpus.
pub fn entries(kinds: &[&str]) -> Vec<(PathBuf, Value)> {
    let Some(path) = corpus("index.json") else { return Vec::new() };
    let index: serde_json::Map<String, Value> = serde_json::from_slice(&std::fs::read(&path).unwrap()).unwrap();
    let wanted = index.into_iter().filter(|(_, entry)| kinds.iter().any(|kind| entry["kind"] == *kind));
    let entries: Vec<_> = wanted.map(|(file, entry)| (path.with_file_name(file), entry)).collect();
    assert!(!entries.is_empty(), "the index lists no {kinds:?}");
    entries
}

fn character(file: &str) -> Option<Character> {
    Some(import(&Document::open(&corpus(file)?).unwrap()).unwrap())
}

#[test]
fn every_file_opens_and_sets_up_without_an_error() {
    for (path, _) in entries(&["humanoid", "hand", "creature", "prop", "format-case"]) {
        let (project, _) = Project::import(path.to_str().unwrap(), library()).unwrap();
        assert!(project.character().rest_surface().points.iter().all(|point| point.is_finite()), "{path:?}");
        let problems = project.problems(&project.solver());
        assert!(!problems.iter().any(|problem| problem.is_error()), "{path:?}: {problems:?}");
    }
}

/// The labelled roles that the file gets wrong once `change` has edited it.
fn wrong_roles(change: impl Fn(&mut Value) -> bool) -> Vec<String> {
    let mut wrong = Vec::new();
    for (path, entry) in entries(&["humanoid", "hand"]) {
        let mut document = Document::open(&path).unwrap();
        if !change(&mut document.json) {
            continue;
        }
        let character = import(&document).unwrap();
        let roles = map_roles(&character).humanoid();
        for (role, right) in entry["bones"].as_object().unwrap() {
            let right: Vec<usize> = serde_json::from_value(right.clone()).unwrap();
            let found = roles.get(Role::from_name(role).unwrap()).map(|joint| character.skeleton.node(joint).index());
            if !found.map_or(right.is_empty(), |node| right.contains(&node)) {
                wrong.push(format!("{:?} {role} {found:?} {right:?}", path.file_name().unwrap()));
            }
        }
    }
    wrong
}

#[test]
fn roles_match_the_index() {
    assert_eq!(wrong_roles(|_| true), [""; 0]);
}

#[test]
fn roles_match_the_index_with_no_names_and_no_vrm_table() {
    let mut wrong = wrong_roles(|json| {
        json["extensions"] = Value::Null;
        let nodes = json["nodes"].as_array_mut().unwrap();
        nodes.iter_mut().for_each(|node| node["name"] = "".into());
        // Only names can join a flat list of joints into fingers.
        nodes.iter().filter(|node| node["children"].is_array()).count() > 1
    });
    // With no name, an eye is found only where its skin is a ball, and a last thumb bone only where it moves skin.
    wrong.retain(|line| !(line.contains("Eye None") || line.contains("unavi_robot") && line.contains("Thumb")));
    // This one's right collar bone is almost a point on the line of its upper arm, so shape cannot tell the two apart.
    wrong.retain(|line| {
        !["rightShoulder", "rightUpperArm"].iter().any(|role| line.contains(&format!("robot_expressive.glb\" {role}")))
    });
    assert_eq!(wrong, [""; 0]);
}

#[test]
fn creatures_get_their_limbs_and_a_head_that_faces_forwards() {
    let limbs = [("khronos_fox", 4), ("m2m_horse", 4), ("m2m_spider", 8), ("m2m_dragon", 6), ("m2m_bird", 4)];
    for (file, count) in limbs.into_iter().chain([("m2m_kaiju", 4), ("quaternius_velociraptor", 4)]) {
        let Some(character) = character(&format!("creatures/{file}.glb")) else { return };
        let mapping = map_roles(&character);
        let ends: Vec<_> = mapping.creature_limbs.iter().map(|limb| character.skeleton.name(limb.end)).collect();
        assert_eq!(ends.len(), count, "{file}: {ends:?}");
        assert_eq!(Vec::from_iter(mapping.roles.keys().copied()), [Role::Neck, Role::Head], "{file}");
        assert!(character.skeleton.name(mapping.roles[&Role::Head].joint).to_lowercase().contains("head"), "{file}");
        assert_eq!(mapping.forward, Some(glam::Vec3A::Z), "{file}");
    }
}

#[test]
fn a_meshopt_file_has_the_surface_of_its_decoded_twin() {
    let Some(packed) = character("humanoids/valid_black_f_1_casual.glb") else { return };
    let plain = character("humanoids/valid_black_f_1_casual_plain.glb").unwrap();
    let [packed, plain] = [packed, plain].map(|character| character.rest_surface().points);
    assert_eq!(packed.len(), plain.len());
    assert!(packed.iter().zip(plain).all(|(a, b)| a.distance(b) < 1e-4));
}
