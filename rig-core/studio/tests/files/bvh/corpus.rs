//! Other people's takes, against the roles and the poses in the index of the corpus's sources.

use glam::Vec3A;
use rigsmith_core::internal::model::Role;
use rigsmith_studio::project::Project;
use serde_json::{Map, Value};

use super::position;
use crate::support::{corpus, library};

/// As a fraction of the figure's height.
const TOLERANCE: f32 = 0.005;

fn takes() -> Vec<(Project, Value)> {
    let Some(path) = corpus("sources/index.json") else { return Vec::new() };
    let index: Map<String, Value> = serde_json::from_slice(&std::fs::read(&path).unwrap()).unwrap();
    let open = |file: &str| Project::import(path.with_file_name(file).to_str().unwrap(), library()).unwrap().0;
    let wanted = index.into_iter().filter(|(file, _)| file.ends_with(".bvh") || file.ends_with(".vrma"));
    let takes: Vec<_> = wanted.map(|(file, entry)| (open(&file), entry)).collect();
    assert!(!takes.is_empty(), "the index lists no BVH or VRMA");
    takes
}

#[test]
fn roles_match_the_index() {
    for (take, entry) in takes() {
        for (role, right) in entry["bones"].as_object().unwrap() {
            let found = take.roles().get(Role::from_name(role).unwrap()).map(|joint| take.skeleton().name(joint));
            assert!(right.as_array().unwrap().contains(&found.into()), "{}: {role} is {found:?}", take.name());
        }
    }
}

/// Import chooses the unit, the heading and the origin, so this compares what those leave alone: how far each joint is
/// from each other at any of the times, and how much higher.
#[test]
fn poses_match_the_index() {
    for (take, entry) in takes() {
        let times: Vec<f32> = serde_json::from_value(entry["pose"]["times"].clone()).unwrap();
        let (mut found, mut wanted) = (Vec::new(), Vec::new());
        for (joint, points) in entry["pose"]["at"].as_object().unwrap() {
            found.extend(times.iter().map(|&time| position(take.character(), joint, time)));
            wanted
                .extend(serde_json::from_value::<Vec<[f32; 3]>>(points.clone()).unwrap().into_iter().map(Vec3A::from));
        }
        let spans = |points: &[Vec3A]| -> Vec<Vec3A> {
            points.iter().flat_map(|from| points.iter().map(move |to| to - from)).collect()
        };
        let (found, wanted) = (spans(&found), spans(&wanted));
        let total = |spans: &[Vec3A]| spans.iter().map(|span| span.length()).sum::<f32>();
        let scale = total(&wanted) / total(&found);
        let tolerance = TOLERANCE * entry["pose"]["height"].as_f64().unwrap() as f32;
        for (found, wanted) in found.into_iter().map(|span| span * scale).zip(wanted) {
            let error = (found.length() - wanted.length()).abs().max((found.y - wanted.y).abs());
            assert!(error < tolerance, "{}: {found} is not {wanted}", take.name());
        }
    }
}
