//! Valid files, mutated and truncated from a seed: each is refused with a reason, or goes all the way to a finite pose.
//!
//! `RIGSMITH_DAMAGE_ROUNDS` runs more than the quick default.

use fastrand::Rng;
use glam::Quat;
use rigsmith_core::Inputs;
use rigsmith_core::internal::api::bind;
use rigsmith_core::internal::document::{Keys, Rig, rebind};
use rigsmith_core::internal::frame::{Playable, Subject};
use rigsmith_core::internal::gltf::{Document, import};
use rigsmith_core::internal::setup::auto_setup;
use rigsmith_studio::glb::Writer;
use serde_json::{Value, json};

use super::body::Body;
use super::builder::Gltf;
use super::conventions::{MIXAMO, OPENXR};
use super::import::{draco_triangle, meshopt_triangle, triangle_with_shapes};
use super::mapping::creature;

fn originals() -> Vec<Gltf> {
    let mut figure = Body::new(&MIXAMO).gltf_with_rings(2);
    let turn = [Quat::IDENTITY, Quat::from_rotation_y(1.0)].map(|turn| turn.to_array()).concat();
    figure.clip(
        "turn",
        "LINEAR",
        &[0.0, 1.0],
        &[(1, "rotation", turn), (0, "translation", vec![0.0, 1.0, 0.0, 0.0, 0.9, 0.1])],
    );
    let mut shapes = triangle_with_shapes();
    shapes.clip("smile", "CUBICSPLINE", &[0.0, 1.0], &[(0, "weights", vec![0.5; 24]), (0, "scale", vec![1.0; 18])]);
    let mut declared = figure.clone();
    let body = Body::new(&MIXAMO);
    let roles =
        body.bones.iter().enumerate().filter_map(|(node, bone)| Some((bone.role?.name(), json!({ "node": node }))));
    declared.json["extensions"]["VRMC_vrm"]["humanoid"]["humanBones"] = roles.collect();
    let others = [Body::new(&OPENXR), Body::new(&MIXAMO).nameless().skinless(), creature(2, 0.2)]
        .map(|body| body.gltf_with_rings(2));
    [figure, declared, shapes, meshopt_triangle(), draco_triangle()].into_iter().chain(others).collect()
}

/// A value somewhere in the JSON: nearly always a leaf.
fn somewhere<'a>(value: &'a mut Value, random: &mut Rng) -> &'a mut Value {
    let count = value.as_array().map(Vec::len).or(value.as_object().map(|map| map.len())).unwrap_or(0);
    if count == 0 || random.u8(..16) == 0 {
        return value;
    }
    let child = match value {
        Value::Array(items) => &mut items[random.usize(..count)],
        _ => value.as_object_mut().unwrap().values_mut().nth(random.usize(..count)).unwrap(),
    };
    somewhere(child, random)
}

fn damaged(mut file: Gltf, random: &mut Rng) -> Vec<u8> {
    let odd = json!([
        null,
        -1,
        0,
        0,
        1,
        2,
        3,
        7,
        20,
        65_536,
        4_294_967_295_u32,
        u64::MAX,
        0.5,
        1e-30,
        1e9,
        1e38,
        "",
        [],
        {},
        true
    ]);
    let kind = random.u8(..8);
    for _ in 0..random.usize(1..4) {
        let pick = random.choice(odd.as_array().unwrap()).unwrap().clone();
        match kind {
            0..=2 => *somewhere(&mut file.json, random) = pick,
            3 => {
                // Sound as a file, absurd as a body.
                let numbers = [0.0, 0.0, 1.0, -1.0, 1e-20, 1e4];
                let nodes = file.json["nodes"].as_array_mut().unwrap();
                let (node, key) = (random.usize(..nodes.len()), random.choice(["translation", "scale"]).unwrap());
                let same = random.choice(numbers).unwrap();
                nodes[node][key] = json!([same, same, if random.bool() { same } else { 1.0 }]);
            }
            4 | 5 if !file.binary.is_empty() => {
                let at = 4 * random.usize(..file.binary.len() / 4);
                let number = random.choice([f32::NAN, f32::INFINITY, f32::MAX, 1e25, -1.0, 0.0]).unwrap();
                file.binary[at..at + 4].copy_from_slice(&number.to_le_bytes());
            }
            _ => {}
        }
    }
    let mut bytes = file.glb();
    let at = random.usize(..bytes.len());
    match kind {
        6 => bytes[at] = random.u8(..),
        7 => bytes.truncate(at),
        _ => {}
    }
    bytes
}

pub fn use_fully(document: &Document) -> Result<(), rigsmith_core::Error> {
    let character = import(document)?;
    assert!(character.rest_surface().points.iter().all(|point| point.is_finite()), "the surface is not finite");
    Writer::new(document)?.finish();

    let (mut rig, mut keys) = (Rig::default(), Keys::default());
    auto_setup(&character, &mut rig, &mut keys).expect("Auto Setup succeeds on any readable model");
    let mut rig = Rig::from_json(rig.to_json().as_bytes()).expect("the rig reads back");
    assert_eq!(rebind(&rig, &character.skeleton, Default::default).keys, keys);

    (rig.hold.enabled, rig.contact.feet.enabled, rig.contact.hands.enabled) = (true, true, true);
    (rig.hold.left_hand.weight, rig.hold.right_hand.weight) = (1.0, 1.0);
    let clips: Vec<_> = character.clips.iter().map(|clip| Playable { clip: clip.clone(), looping: true }).collect();
    let solver = bind(
        &rig,
        &Subject {
            skeleton: &character.skeleton,
            keys: &keys,
            shapes: &character.shapes,
            materials: &[],
            clips: &clips,
        },
    );
    let (mut instance, mut inputs) = (solver.instance(), Inputs::new());
    inputs.set_look_at(Some([1.0, 1.0, 1.0]), 1.0);
    for limb in rig.contact.slots() {
        inputs.set_floor(limb, [0.0, 0.1, 0.0], [0.0, 1.0, 0.0], 1.0);
    }
    solver.clip_names().take(1).for_each(|name| assert!(instance.play(name)));
    instance.update(0.4, &inputs);
    let numbers = (0..solver.bone_count()).flat_map(|bone| instance.model_matrix(bone).unwrap());
    assert!(numbers.chain(instance.shape_weights().iter().copied()).all(f32::is_finite), "the pose is not finite");
    Ok(())
}

#[test]
fn damaged_files_never_panic_or_give_a_pose_that_is_not_a_number() {
    let rounds = std::env::var("RIGSMITH_DAMAGE_ROUNDS").map_or(1200, |rounds| rounds.parse().unwrap());
    let originals = originals();
    let (mut read, mut failed) = (0, Vec::new());
    for seed in 0..rounds {
        let bytes = damaged(originals[seed % originals.len()].clone(), &mut Rng::with_seed(seed as u64));
        match std::panic::catch_unwind(|| use_fully(&Document::parse(&bytes, None)?)) {
            Ok(Ok(())) => read += 1,
            Ok(Err(error)) => assert!(!error.cause().is_empty() && !error.mend().is_empty()),
            Err(_) => failed.push(seed),
        }
    }
    assert_eq!(failed, [0; 0], "these seeds fail");
    assert!(read > rounds / 4 && read < rounds * 9 / 10, "{read} of {rounds} were read: the damage tests little");
}
