//! Reading what exporters really write.

use std::f32::consts::FRAC_PI_2;

use base64::Engine;
use draco_core::{DataType, FaceIndex, GeometryAttributeType, PointAttribute, PointIndex};
use glam::{Affine3A, Quat, Vec3, Vec3A};
use rigsmith_core::Side;
use rigsmith_core::internal::gltf::{Document, import};
use rigsmith_core::internal::model::{Character, Finger, JointId, NodeId, Role};
use rigsmith_core::internal::setup::map_roles;
use rigsmith_studio::glb::Writer;
use serde_json::{Value, json};

use super::body::Body;
use super::builder::{Gltf, TRIANGLE, read};
use super::conventions::MIXAMO;
use super::folder::Folder;

#[track_caller]
fn assert_triangle_at(character: &Character, offset: [f32; 3]) {
    let surface = character.rest_surface();
    assert_eq!((surface.points.len(), surface.triangles.len()), (3, 1));
    for corner in TRIANGLE.as_chunks().0.iter().map(|&corner| Vec3A::from(corner) + Vec3A::from(offset)) {
        assert!(surface.points.iter().any(|point| point.distance(corner) < 1e-4), "{:?}", surface.points);
    }
}

#[track_caller]
fn assert_one_repair(character: &Character, words: &str) {
    assert!(matches!(&character.repairs[..], [only] if only.contains(words)), "{:?}", character.repairs);
}

#[test]
fn quantized_positions_are_scaled_and_padded_rows_skipped() {
    let mut file = Gltf::triangle();
    let padded = TRIANGLE.chunks(3).flat_map(|corner| [corner[0], corner[1], corner[2], -1.0]);
    let accessor = file.attribute("POSITION", &padded.map(|number| (number * 32767.0) as i16).collect::<Vec<_>>(), 4);
    (accessor["type"], accessor["normalized"]) = ("VEC3".into(), true.into());
    file.json["bufferViews"][1]["byteStride"] = 8.into();
    assert_triangle_at(&file.character(), [0.0; 3]);

    file.attribute("POSITION", &TRIANGLE.map(|number| (number * 200.0) as u8), 3);
    file.json["nodes"][0]["scale"] = json!([0.005, 0.005, 0.005]);
    assert_triangle_at(&file.character(), [0.0; 3]);
}

pub fn meshopt_triangle() -> Gltf {
    let mut file = Gltf::triangle();
    file.primitive()["indices"] = file.accessor(&[0_u32, 1, 2], 1).into();
    let streams = [
        (meshopt::encode_vertex_buffer(TRIANGLE.as_chunks::<3>().0).unwrap(), "ATTRIBUTES", 12),
        (meshopt::encode_index_buffer(&[0, 1, 2], 3).unwrap(), "TRIANGLES", 4),
    ];
    for (index, (bytes, mode, stride)) in streams.into_iter().enumerate() {
        let packed = file.view(&bytes);
        let mut spec = file.json["bufferViews"][packed].clone();
        (spec["mode"], spec["byteStride"], spec["count"]) = (mode.into(), stride.into(), 3.into());
        let view = &mut file.json["bufferViews"][index];
        (view["buffer"], view["extensions"]) = (1.into(), json!({ "EXT_meshopt_compression": spec }));
    }
    file.push(
        "buffers",
        json!({ "byteLength": 48, "extensions": { "EXT_meshopt_compression": { "fallback": true } } }),
    );
    file
}

pub fn draco_triangle() -> Gltf {
    let (mut mesh, mut position) = (draco_core::Mesh::new(), PointAttribute::new());
    position.init(GeometryAttributeType::Position, 3, DataType::Float32, false, 3);
    position.buffer_mut().write(0, TRIANGLE.map(f32::to_le_bytes).as_flattened());
    mesh.add_attribute(position);
    mesh.set_num_faces(1);
    mesh.set_face(FaceIndex(0), [0, 1, 2].map(PointIndex));
    let (mut encoder, mut packed) = (draco_core::MeshEncoder::new(), draco_core::EncoderBuffer::new());
    encoder.set_mesh(mesh);
    encoder.encode(&draco_core::EncoderOptions::new(), &mut packed).unwrap();

    let mut file = Gltf::triangle();
    file.json["accessors"][0].as_object_mut().unwrap().remove("bufferView");
    let spec = json!({ "bufferView": file.view(packed.data()), "attributes": { "POSITION": 0 } });
    file.primitive()["extensions"] = json!({ "KHR_draco_mesh_compression": spec });
    file
}

#[test]
fn meshopt_and_draco_meshes_unpack_also_after_being_written_again() {
    for file in [meshopt_triangle(), draco_triangle()] {
        assert_triangle_at(&file.character(), [0.0; 3]);
        let written = Writer::new(&Document::parse(&file.glb(), None).unwrap()).unwrap().finish();
        assert_triangle_at(&read(&written).unwrap(), [0.0; 3]);
    }
}

pub fn triangle_with_shapes() -> Gltf {
    let mut file = Gltf::triangle();
    let dense = file.accessor(&[0.0_f32, 0.0, 1.0].repeat(3), 3);
    let zeros = json!({ "componentType": 5126, "count": 3, "type": "VEC3" });
    let (empty, sparse) = (file.push("accessors", zeros.clone()), file.push("accessors", zeros));
    let (rows, values) = (file.view(&[2]), file.view([0.0, 0.0, 5.0].map(f32::to_le_bytes).as_flattened()));
    file.json["accessors"][sparse]["sparse"] = json!({ "count": 1, "indices": { "bufferView": rows, "componentType": 5121 }, "values": { "bufferView": values } });
    file.primitive()["targets"] = json!([{ "POSITION": empty }, { "POSITION": dense }, {}, { "POSITION": sparse }]);
    file.json["meshes"][0]["extras"] = json!({ "targetNames": ["empty", "dense", "bare", "sparse"] });
    file
}

#[test]
fn dense_sparse_and_empty_shapes_load_with_their_names_aligned() {
    let character = triangle_with_shapes().character();
    let lift = |name: &str| {
        let weights: Vec<f32> = character.shapes.iter().map(|shape| f32::from(shape.name == name)).collect();
        Vec::from_iter(character.surface(character.skeleton.rest_model(), &weights).points.iter().map(|point| point.z))
    };
    assert_eq!(["empty", "dense", "bare", "sparse"].map(lift), [[0.0; 3], [1.0; 3], [0.0; 3], [0.0, 0.0, 5.0]]);
}

#[test]
fn eight_weights_are_kept_for_drawing_and_the_largest_four_measure_the_skin() {
    let mut file = Gltf::skinned_triangle(8);
    file.attribute("JOINTS_0", &[0_u8, 1, 2, 3].repeat(3), 4);
    file.attribute("WEIGHTS_0", &[0.01_f32, 0.02, 0.15, 0.03].repeat(3), 4);
    file.attribute("JOINTS_1", &[4_u8, 5, 6, 7].repeat(3), 4);
    file.attribute("WEIGHTS_1", &[0.04_f32, 0.45, 0.2, 0.1].repeat(3), 4);
    file.json["skins"][0]["inverseBindMatrices"] = file.matrices([Affine3A::IDENTITY; 8]).into();
    let character = file.character();
    assert_triangle_at(&character, [0.0, 0.0, (0.45 * 5.0 + 0.2 * 6.0 + 0.15 * 2.0 + 0.1 * 7.0) / 0.9]);
    assert_eq!(character.meshes[0].parts[0].wide_influences[0].slots, [5, 6, 2, 7, 4, 3, 1, 0]);
    assert_eq!(character.repairs, [""; 0]);
    file.attribute("JOINTS_2", &[0_u8; 12], 4);
    file.attribute("WEIGHTS_2", &[0.001_f32; 12], 4);
    assert_one_repair(&file.character(), "3 vertices with over eight weights");
}

#[test]
fn missing_bind_matrices_are_identity() {
    let mut file = Gltf::skinned_triangle(3);
    file.attribute("JOINTS_0", &[2_u8; 12], 4);
    assert_triangle_at(&file.character(), [0.0, 0.0, 2.0]);
}

#[test]
fn several_skins_share_one_skeleton_and_keep_their_own_order_and_matrices() {
    let mut file = Gltf::skinned_triangle(2);
    let binds = file.matrices([Affine3A::from_translation(Vec3::Z * 10.0), Affine3A::IDENTITY]);
    file.push("skins", json!({ "joints": [2, 1], "inverseBindMatrices": binds }));
    file.push("nodes", json!({ "mesh": 0, "skin": 1 }));
    let character = file.character();
    let depths: Vec<f32> = character.rest_surface().points.iter().map(|point| point.z).collect();
    assert_eq!((character.skeleton.len(), &depths[..]), (4, &[0.0, 0.0, 0.0, 11.0, 11.0, 11.0][..]));
}

#[test]
fn a_skinned_meshs_own_transform_is_ignored_but_the_joints_ancestors_count() {
    let mut file = Gltf::skinned_triangle(1);
    file.json["nodes"][0]["translation"] = json!([100, 0, 0]);
    file.push("nodes", json!({ "translation": [0, 7, 0], "children": [1] }));
    assert_triangle_at(&file.character(), [0.0, 7.0, 0.0]);
}

#[test]
fn a_scaled_and_turned_armature_has_the_world_pose_of_its_applied_twin() {
    let armature = Affine3A::from_scale(Vec3::splat(0.01)) * Affine3A::from_rotation_x(FRAC_PI_2);
    let nested = Body::new(&MIXAMO).under(armature.inverse()).applied().under(armature);
    let [nested, applied] = [nested, Body::new(&MIXAMO)].map(|body| body.gltf().character());
    let surface = applied.rest_surface().points;
    let joint_gap = |joint: JointId| nested.skeleton.position(joint).distance(applied.skeleton.position(joint));
    assert!(nested.skeleton.joints().all(|joint| joint_gap(joint) < 1e-4));
    // A ring of skin may start at another spoke, so its middle is compared.
    let middle = |points: &[Vec3A]| points.iter().sum::<Vec3A>() / 8.0;
    let rings = nested.rest_surface().points;
    assert!(rings.chunks(8).zip(surface.chunks(8)).all(|(a, b)| middle(a).distance(middle(b)) < 1e-4));
    assert_eq!(map_roles(&nested).humanoid(), map_roles(&applied).humanoid());
}

#[test]
fn nodes_saved_out_of_the_bind_pose_are_shown_as_saved_and_the_bind_pose_is_recovered() {
    let body = Body::new(&MIXAMO);
    let mut file = body.gltf();
    file.json["nodes"][body.find("LeftArm")]["rotation"] = json!(Quat::from_rotation_z(-FRAC_PI_2).to_array());
    let character = file.character();
    let [hips, hand] = ["Hips", "LeftHand"].map(|name| character.skeleton.find(name).unwrap());
    assert!(character.rest_surface().points_of(|owner| owner == hand).iter().all(|point| point.y < 0.9));
    assert!(character.bind_pose(hips)[hand].translation.distance(body.bones[body.find("LeftHand")].at.into()) < 1e-4);
}

#[test]
fn a_mirrored_mesh_keeps_its_outside_out() {
    let mut file = Gltf::triangle();
    file.json["nodes"][0]["scale"] = json!([-1, 1, 1]);
    let surface = file.character().rest_surface();
    let [a, b, c] = surface.triangles[0].map(|corner| surface.points[corner as usize]);
    assert_eq!((b - a).cross(c - a), Vec3A::Z);
}

#[test]
fn a_file_with_no_mesh_has_its_skeleton_and_clips() {
    let mut file = Gltf::with_nodes(json!([{ "name": "Hips" }]));
    file.clip("hop", "LINEAR", &[0.0, 2.0], &[(0, "translation", vec![0.0, 0.0, 0.0, 0.0, 1.0, 0.0])]);
    let character = file.character();
    assert_eq!(
        (character.meshes.len(), character.skeleton.name(JointId::new(0)), character.clips[0].duration),
        (0, "Hips", 2.0)
    );
    assert_eq!(character.repairs, [""; 0]);
}

#[test]
fn one_hand_as_vrm_0_and_vrm_1_has_the_same_thumb() {
    let old = [("Proximal", 2), ("Intermediate", 0), ("Distal", 1)];
    let old = old.map(|(bone, node)| json!({ "bone": format!("leftThumb{bone}"), "node": node }));
    let new = json!({
        "leftThumbMetacarpal": { "node": 2 },
        "leftThumbProximal": { "node": 0 },
        "leftThumbDistal": { "node": 1 },
    });
    for (name, bones) in [("VRM", json!(old)), ("VRMC_vrm", new)] {
        let mut file = Gltf::with_nodes(json!([{ "children": [1] }, {}, { "children": [0] }]));
        file.json["extensions"][name] = json!({ "humanoid": { "humanBones": bones } });
        let character = file.character();
        let mapping = map_roles(&character);
        let thumb = Role::finger(Side::Left, Finger::Thumb).map(|role| &mapping.roles[&role]);
        assert_eq!(
            thumb.map(|found| (character.skeleton.node(found.joint), found.confidence)),
            [2, 0, 1].map(|node| (NodeId::new(node), 1.0))
        );
    }
}

#[test]
fn weights_that_are_not_numbers_are_one_repair_for_the_whole_mesh() {
    let mut file = Gltf::skinned_triangle(2);
    file.json["skins"][0]["inverseBindMatrices"] = file.matrices([Affine3A::IDENTITY; 2]).into();
    file.attribute("WEIGHTS_0", &[f32::NAN; 12], 4);
    let first = file.primitive().clone();
    file.attribute("WEIGHTS_0", &[1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, f32::NAN, 0.0, 0.0, 0.0], 4);
    file.json["meshes"][0]["primitives"].as_array_mut().unwrap().extend([first.clone(), first]);
    let character = file.character();
    assert!(character.rest_surface().points.iter().all(|point| point.is_finite()));
    assert_one_repair(&character, "Mesh \"Body\" has 7 vertices with missing or invalid weights");
}

#[test]
fn absurdly_large_numbers_are_repaired_before_they_overflow() {
    let mut file = Gltf::skinned_triangle(1);
    file.json["nodes"][1]["scale"] = json!([2, 2, 2]);
    let mut far_bind = file.clone();
    far_bind.json["skins"][0]["inverseBindMatrices"] = far_bind.matrices([Affine3A::from_scale(Vec3::MAX)]).into();
    file.attribute("POSITION", &TRIANGLE.map(|number| number * f32::MAX), 3);
    for (file, words) in [(file, "missing corner"), (far_bind, "bound as they rest")] {
        let character = file.character();
        assert!(character.rest_surface().points.iter().all(|point| point.is_finite()));
        assert!(character.repairs.concat().contains(words), "{:?}", character.repairs);
    }
}

#[test]
fn an_unknown_extension_is_a_repair_even_when_required() {
    let mut file = Gltf::triangle();
    (file.json["extensionsUsed"], file.json["extensionsRequired"]) = (json!(["ACME_fur"]), json!(["ACME_fur"]));
    assert_one_repair(&file.character(), "ACME_fur");
}

/// Only as much of a KTX2 file as gives its size.
fn ktx2(side: u32) -> Vec<u8> {
    let words = [0, 1, side, side, 0, 0, 1, 1, 1].map(u32::to_le_bytes);
    [b"\xABKTX 20\xBB\r\n\x1A\n", words.as_flattened()].concat()
}

fn textured(texture: Value, image: Value) -> Gltf {
    let mut file = Gltf::triangle();
    file.push("images", image);
    file.push("textures", texture);
    let material = json!({ "pbrMetallicRoughness": { "baseColorTexture": { "index": 0 } } });
    file.primitive()["material"] = file.push("materials", material).into();
    file
}

fn data_uri(bytes: &[u8]) -> String {
    format!("data:application/octet-stream;base64,{}", base64::engine::general_purpose::STANDARD.encode(bytes))
}

#[test]
fn webp_and_ktx2_sources_are_kept_through_import_and_writing() {
    let webp = b"RIFF\x16\0\0\0WEBPVP8X\x0A\0\0\0\0\0\0\0\x03\0\0\x03\0\0".to_vec();
    for (extension, bytes, mime) in
        [("EXT_texture_webp", webp, "image/webp"), ("KHR_texture_basisu", ktx2(4), "image/ktx2")]
    {
        let file =
            textured(json!({ "extensions": { extension: { "source": 0 } } }), json!({ "uri": data_uri(&bytes) }));
        let source = Document::parse(&file.glb(), None).unwrap();
        let written = Document::parse(&Writer::new(&source).unwrap().finish(), None).unwrap();
        assert_eq!(written.json["images"][0]["mimeType"], mime);
        for character in [source, written].map(|document| import(&document).unwrap()) {
            let image = character.materials[0].color_texture.unwrap().image;
            assert_eq!(character.images[image].as_deref(), Some(&bytes[..]));
        }
    }
}

#[test]
fn a_missing_remote_or_oversized_texture_is_a_repair() {
    let cases = [
        ("skin.png".to_owned(), "\"skin.png\", which is missing"),
        ("https://example.invalid/skin.png".to_owned(), "only relative paths"),
        (data_uri(&ktx2(16_385)), "the limit is 16384"),
    ];
    for (uri, words) in cases {
        let character = textured(json!({ "source": 0 }), json!({ "uri": uri })).character();
        assert_one_repair(&character, words);
        assert!(character.materials[0].color_texture.is_none());
    }
}

#[test]
fn buffers_come_from_data_uris_and_relative_paths_however_spelt() {
    let (folder, mut file) = (Folder::new(), Gltf::triangle());
    folder.write("data/my mesh.bin", &file.binary);
    for uri in [
        &data_uri(&file.binary),
        "data/my%20mesh.bin",
        "data/my mesh.bin",
        "data\\My Mesh.BIN",
        "./data/../data/my mesh.bin",
    ] {
        file.json["buffers"][0]["uri"] = uri.into();
        let path = folder.write("model.gltf", &[b"\xEF\xBB\xBF", file.json.to_string().as_bytes()].concat());
        assert_triangle_at(&import(&Document::open(path.as_ref()).unwrap()).unwrap(), [0.0; 3]);
    }
}
