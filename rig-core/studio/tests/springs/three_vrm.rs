//! The same motion through three-vrm's springs, at 60 Hz.

use glam::{Quat, Vec3A};
use rigsmith_core::internal::api::bound;
use rigsmith_core::internal::math::{quantile, smoothstep};
use rigsmith_studio::project::Project;
use serde_json::{Value, json};

use super::vrm::new_springs;
use super::{DT, Player, below, degrees_apart, godette};
use crate::files::builder::Gltf;
use crate::files::folder::Folder;
use crate::files::peers::{has_peers, run, say};
use crate::support::corpus;

const FRAMES: usize = 180;
const LEAD_IN: usize = 300;

/// It speeds up to 3 m/s, weaves, and stops dead.
fn root_at(frame: usize) -> Vec3A {
    let seconds = (frame as f32 * DT).min(2.0);
    Vec3A::new(-0.2 * (5.0 * seconds).sin(), 0.0, -3.0 * seconds) * smoothstep(0.0, 1.0, seconds)
}

struct Case {
    label: &'static str,
    job: Value,
    /// For each frame.
    ours: Vec<Vec<Quat>>,
}

fn record(label: &'static str, project: &Project, clip: Option<&str>) -> Case {
    let solver = project.solver();
    let mut player = Player::new(&solver, clip);
    let (mut frames, mut ours) = (Vec::new(), Vec::new());
    for frame in 0..FRAMES {
        player.step_to(root_at(frame), if frame == 0 { 0.0 } else { DT });
        let locals = (0..solver.bone_count()).filter_map(|bone| player.instance.local(bone));
        let nodes = Vec::from_iter(locals.map(|local| [&local.translation[..], &local.rotation].concat()));
        frames.push(json!({ "root": root_at(frame).to_array(), "nodes": nodes }));
        ours.push(player.swings());
    }
    let swung = Vec::from_iter(bound(&solver).springs.joints().map(|joint| project.skeleton().node(joint).index()));
    Case { label, job: json!({ "file": project.rig.model, "swung": swung, "frames": frames, "leadIn": LEAD_IN }), ours }
}

/// The corpus has none of this file's buffers.
fn without_meshes(path: &std::path::Path) -> Gltf {
    let source: Value = serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap();
    let mut file = Gltf::with_nodes(source["nodes"].clone());
    for key in ["scenes", "extensions", "extensionsUsed"] {
        file.json[key] = source[key].clone();
    }
    file.json["scene"] = 0.into();
    for node in file.json["nodes"].as_array_mut().unwrap() {
        node.as_object_mut().unwrap().remove("mesh");
    }
    file
}

#[test]
fn springs_agree_with_three_vrm() {
    let Some((godette, sphere)) = godette().zip(corpus("vrm/spring_sphere_collider.gltf")) else { return };
    if !has_peers() {
        return;
    }
    let folders = [(); 3].map(|()| Folder::new());
    let cases = [
        record("godette, running", &godette, Some("run")),
        record("spring_sphere_collider", &folders[2].project(&without_meshes(&sphere)), None),
        record("extended colliders", &folders[0].project(&new_springs(Value::Null)), None),
        record("a centre", &folders[1].project(&new_springs(0.into())), None),
    ];
    let mut worst = [0.0_f32; 2];
    for (worst, keeps_lengths) in worst.iter_mut().zip([false, true]) {
        let mut jobs = Vec::from_iter(cases.iter().map(|case| case.job.clone()));
        jobs.iter_mut().for_each(|job| job["keepsLengths"] = keeps_lengths.into());
        let output = run("src/springs.ts", &[folders[0].write("jobs.json", json!(jobs).to_string().as_bytes())]);
        let results: Vec<Vec<Vec<[f32; 4]>>> = serde_json::from_slice(&output).unwrap();
        for (case, theirs) in cases.iter().zip(results) {
            let theirs = theirs.into_iter().map(|frame| Vec::from_iter(frame.into_iter().map(Quat::from_array)));
            let gaps = Vec::from_iter(theirs.zip(&case.ours).map(|(theirs, ours)| degrees_apart(&theirs, ours)));
            assert_eq!(gaps.len(), FRAMES);
            let (median, most) = (quantile(gaps.clone(), 0.5).unwrap(), gaps.into_iter().fold(0.0, f32::max));
            let swing = case.ours.iter().map(|ours| degrees_apart(ours, &case.ours[0])).fold(0.0, f32::max);
            let how = if keeps_lengths { "with lengths kept" } else { "as it is" };
            say(&format!("three-vrm {how}, {}: median {median:.3}°, most {most:.3}°, of {swing:.0}°", case.label));
            *worst = worst.max(most);
        }
    }
    // `springs.ts` says why three-vrm as it is agrees less.
    let [as_it_is, with_lengths_kept] = worst;
    below(as_it_is, 2.0);
    below(with_lengths_kept, 0.3);
}
