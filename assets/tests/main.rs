//! Checks the generated files by reading their bytes back.

use std::collections::HashMap;

use glam::{Mat4, Quat, Vec3};
use rigsmith_assets::{DESK_HEIGHT, Prop, TABLE_HEIGHT, icon, mannequin};
use serde_json::Value;

/// How far skin may be from a surface that it rests on, in metres.
const CONTACT: f32 = 0.002;

struct Glb {
    json: Value,
    binary: Vec<u8>,
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn index(value: &Value) -> usize {
    value.as_u64().expect("an index") as usize
}

impl Glb {
    fn new(bytes: &[u8]) -> Self {
        let end = 20 + u32::from_le_bytes([bytes[12], bytes[13], bytes[14], bytes[15]]) as usize;
        Self { json: serde_json::from_slice(&bytes[20..end]).expect("JSON"), binary: bytes[end + 8..].to_vec() }
    }

    fn numbers(&self, accessor: &Value) -> Vec<f32> {
        let accessor = &self.json["accessors"][index(accessor)];
        let view = &self.json["bufferViews"][index(&accessor["bufferView"])];
        let bytes = &self.binary[index(&view["byteOffset"])..][..index(&view["byteLength"])];
        match index(&accessor["componentType"]) {
            5121 => bytes.iter().map(|&byte| byte.into()).collect(),
            5123 => bytes.as_chunks().0.iter().map(|&short| u16::from_le_bytes(short).into()).collect(),
            _ => bytes.as_chunks().0.iter().map(|&float| f32::from_le_bytes(float)).collect(),
        }
    }

    fn primitives(&self) -> impl Iterator<Item = &Value> {
        list(&self.json["meshes"]).iter().flat_map(|mesh| list(&mesh["primitives"]))
    }

    fn triangles(&self) -> Vec<[Vec3; 3]> {
        let mut corners = Vec::new();
        for primitive in self.primitives() {
            let positions = self.numbers(&primitive["attributes"]["POSITION"]);
            let indices = self.numbers(&primitive["indices"]);
            corners.extend(indices.iter().map(|&at| Vec3::from_slice(&positions[3 * at as usize..])));
        }
        corners.as_chunks().0.to_vec()
    }

    /// The lowest skin whose heaviest joint has `part` in its name, at a key of a clip.
    fn lowest(&self, clip: &Value, key: usize, part: &str) -> f32 {
        let nodes = list(&self.json["nodes"]);
        let translation = |node: &Value| serde_json::from_value(node["translation"].clone()).unwrap_or([0.0; 3]).into();
        let mut locals: Vec<(Quat, Vec3)> = nodes.iter().map(|node| (Quat::IDENTITY, translation(node))).collect();
        for channel in list(&clip["channels"]) {
            let values = self.numbers(&clip["samplers"][index(&channel["sampler"])]["output"]);
            let local = &mut locals[index(&channel["target"]["node"])];
            if channel["target"]["path"] == "rotation" {
                local.0 = Quat::from_slice(&values[(4 * key).min(values.len() - 4)..]);
            } else {
                local.1 = Vec3::from_slice(&values[3 * key..]);
            }
        }
        let mut world: Vec<_> =
            locals.into_iter().map(|(turn, at)| Mat4::from_rotation_translation(turn, at)).collect();
        for (parent, node) in nodes.iter().enumerate() {
            list(&node["children"]).iter().map(index).for_each(|child| world[child] = world[parent] * world[child]);
        }
        let binds = self.numbers(&self.json["skins"][0]["inverseBindMatrices"]);
        let skin: Vec<_> =
            world.iter().zip(binds.as_chunks().0).map(|(at, bind)| *at * Mat4::from_cols_array(bind)).collect();
        let wanted: Vec<_> = nodes.iter().map(|node| node["name"].to_string().contains(part)).collect();

        let mut lowest = f32::MAX;
        for primitive in self.primitives() {
            let [positions, joints, weights] =
                ["POSITION", "JOINTS_0", "WEIGHTS_0"].map(|name| self.numbers(&primitive["attributes"][name]));
            for vertex in (0..positions.len() / 3).filter(|vertex| wanted[joints[4 * vertex] as usize]) {
                let point = Vec3::from_slice(&positions[3 * vertex..]);
                let height = |slot: usize| weights[slot] * skin[joints[slot] as usize].transform_point3(point).y;
                lowest = lowest.min((4 * vertex..4 * vertex + 4).map(height).sum());
            }
        }
        lowest
    }
}

fn bounds(triangles: &[[Vec3; 3]]) -> (Vec3, Vec3) {
    triangles.as_flattened().iter().fold((Vec3::MAX, Vec3::MIN), |(low, high), &at| (low.min(at), high.max(at)))
}

#[test]
fn the_mannequin_is_repeatable_life_size_and_within_budget() {
    let bytes = mannequin();
    assert!(bytes == mannequin());
    let triangles = Glb::new(&bytes).triangles();
    let (low, high) = bounds(&triangles);
    assert!(low.y.abs() < 1e-6 && (high.y - 1.75).abs() < 0.01, "{low} to {high}");
    assert!(triangles.len() <= 25_000, "{}", triangles.len());
}

#[test]
fn weights_sum_to_one() {
    let glb = Glb::new(&mannequin());
    for primitive in glb.primitives() {
        let weights = glb.numbers(&primitive["attributes"]["WEIGHTS_0"]);
        assert!(weights.chunks(4).all(|four| (four.iter().sum::<f32>() - 1.0).abs() < 1e-6));
    }
}

#[test]
fn every_morph_target_moves_the_face() {
    let glb = Glb::new(&mannequin());
    let face = &glb.json["meshes"][1];
    assert_eq!(list(&face["extras"]["targetNames"]).len(), 24);
    for (target, name) in list(&face["extras"]["targetNames"]).iter().enumerate() {
        let offsets = &glb.json["accessors"][index(&face["primitives"][0]["targets"][target]["POSITION"])];
        assert!(index(&offsets["sparse"]["count"]) > 10, "{name}");
    }
}

#[test]
fn no_clip_jumps_between_keys_or_at_its_loop() {
    let glb = Glb::new(&mannequin());
    for clip in list(&glb.json["animations"]) {
        for channel in list(&clip["channels"]).iter().filter(|channel| channel["target"]["path"] == "rotation") {
            let values = glb.numbers(&clip["samplers"][index(&channel["sampler"])]["output"]);
            let keys: Vec<_> = values.chunks(4).map(Quat::from_slice).collect();
            assert_eq!(keys.first(), keys.last(), "{} {channel}", clip["name"]);
            let step = keys.windows(2).map(|pair| pair[0].angle_between(pair[1])).fold(0.0, f32::max);
            assert!(step.to_degrees() < 30.0, "{} {channel}: {step}", clip["name"]);
        }
    }
}

#[test]
fn every_clip_stands_on_the_floor_and_only_the_run_leaves_it() {
    let glb = Glb::new(&mannequin());
    for clip in list(&glb.json["animations"]) {
        let keys = glb.numbers(&clip["samplers"][0]["input"]).len();
        for key in (0..keys).step_by(keys / 20) {
            let lowest = glb.lowest(clip, key, "");
            assert!(
                lowest > -CONTACT && (lowest < CONTACT || clip["name"] == "run"),
                "{} {key}: {lowest}",
                clip["name"]
            );
        }
    }
}

#[test]
fn planted_fingers_rest_on_their_surface() {
    let glb = Glb::new(&mannequin());
    for (name, height) in [("sit-at-desk", DESK_HEIGHT), ("push-up", 0.0), ("at-table", TABLE_HEIGHT)] {
        let clip = list(&glb.json["animations"]).iter().find(|clip| clip["name"] == name).expect(name);
        for key in [0, 15, 30] {
            for finger in ["leftThumb", "leftIndex", "leftLittle"] {
                let gap = glb.lowest(clip, key, finger) - height;
                assert!(gap.abs() < CONTACT, "{name} {key} {finger}: {gap}");
            }
        }
    }
}

#[test]
fn props_are_closed_outward_and_life_size() {
    for (prop, length) in Prop::ALL.into_iter().zip([0.112, 0.235, 0.072, 0.92, 0.2, 0.88, 0.063]) {
        let triangles = Glb::new(&prop.glb()).triangles();
        let mut unmatched = HashMap::new();
        for triangle in &triangles {
            let [a, b, c] = triangle.map(|corner| corner.to_array().map(f32::to_bits));
            for (from, to) in [(a, b), (b, c), (c, a)] {
                *unmatched.entry((from.min(to), from.max(to))).or_insert(0) += if from < to { 1 } else { -1 };
            }
        }
        assert!(unmatched.values().all(|&count| count == 0), "{prop:?} is open");
        assert!(triangles.iter().map(|[a, b, c]| a.dot(b.cross(*c))).sum::<f32>() > 0.0, "{prop:?} is inside out");
        assert!(triangles.len() < 3000, "{prop:?}");
        let (low, high) = bounds(&triangles);
        assert!(((high - low).max_element() / length - 1.0).abs() < 0.03, "{prop:?} spans {}", high - low);
    }
}

#[test]
fn the_icon_is_an_opaque_tile_with_soft_clear_corners() {
    let alphas: Vec<_> = icon(64).chunks(4).map(|pixel| pixel[3]).collect();
    assert_eq!((alphas.len(), alphas[0], alphas[32 * 64 + 32]), (64 * 64, 0, 255));
    assert!(alphas.iter().any(|alpha| (64..192).contains(alpha)));
    assert!(icon(0).is_empty());
}
