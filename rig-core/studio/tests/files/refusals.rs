//! Files that are refused: each error names the file, the cause and the way out.

use rigsmith_core::ErrorKind::{self, Damaged, Invalid, NotFound, TooLarge, Unsupported};
use rigsmith_core::internal::files::MAX_FILE_BYTES;
use rigsmith_core::internal::limits::{
    MAX_CLIP_SECONDS, MAX_DECODED_BYTES, MAX_DEPTH, MAX_NODES, MAX_SHAPES, MAX_VERTICES,
};
use serde_json::{Value, json};

use super::builder::Gltf;
use super::folder::Folder;
use super::import::{meshopt_triangle, triangle_with_shapes};
use crate::support::library;

#[track_caller]
fn assert_path_refused(path: &str, kind: ErrorKind, cause: &str, mend: &str) {
    let error = library().get(path).err().expect("it was read");
    assert_eq!(error.kind(), kind, "{error}");
    assert!(error.file() == path && error.cause().contains(cause) && error.mend().contains(mend), "{error}");
}

#[track_caller]
fn assert_refused(bytes: &[u8], kind: ErrorKind, cause: &str, mend: &str) {
    assert_path_refused(&Folder::new().write("hero.glb", bytes), kind, cause, mend);
}

#[track_caller]
fn assert_over_limit(file: &Gltf, what: &str, limit: usize) {
    assert_refused(&file.glb(), TooLarge, &format!("{what}, and the limit is {limit}"), "lighter");
}

#[test]
fn foreign_formats_are_named_with_the_way_out() {
    assert_refused(b"version https://git-lfs.github.com/spec/v1\n", Unsupported, "Git LFS pointer", "git lfs pull");
    assert_refused(br#"{ "asset": { "version": "1.0" } }"#, Unsupported, "glTF 1.0", "2.0");
    assert_refused(b"glTF\x01\0\0\0\x14\0\0\0", Unsupported, "glTF 1.0", "2.0");
    assert_refused(b"BLENDER-v402", Unsupported, "Blender file", "Export");
    assert_refused(b"PK\x03\x04", Unsupported, "zip", "Unpack");
    assert_refused(b"{}", Unsupported, "not glTF", ".glb");
    assert_refused(b"", Damaged, "empty", "again");
}

#[test]
fn a_half_written_file_is_called_cut_short() {
    let glb = Gltf::triangle().glb();
    for length in [6, 30, glb.len() - 40, glb.len() - 1] {
        assert_refused(&glb[..length], Damaged, "cut short", "again");
    }
}

#[test]
fn a_buffer_must_be_a_regular_file_at_a_relative_path() {
    let (folder, mut file) = (Folder::new(), Gltf::triangle());
    let absolute = folder.write("data/mesh.bin", &file.binary);
    let cases = [
        (absolute.as_str(), Unsupported, "only relative paths"),
        (&format!("file://{absolute}"), Unsupported, "only relative paths"),
        (&absolute.replace('/', "%2F"), Unsupported, "only relative paths"),
        ("C:\\models\\mesh.bin", Unsupported, "only relative paths"),
        ("data", Invalid, "not a regular file"),
        ("gone.bin", NotFound, "\"gone.bin\", which is missing"),
        ("data:;base64,@@@", Damaged, "damaged base64"),
    ];
    for (uri, kind, cause) in cases {
        file.json["buffers"][0]["uri"] = uri.into();
        assert_path_refused(
            &folder.write("hero.gltf", file.json.to_string().as_bytes()),
            kind,
            cause,
            "beside the model",
        );
    }
}

#[test]
fn the_file_size_limit() {
    let folder = Folder::new();
    let path = folder.write("huge.glb", b"glTF");
    std::fs::File::options().write(true).open(&path).unwrap().set_len(MAX_FILE_BYTES + (1 << 20)).unwrap();
    assert_path_refused(&path, TooLarge, "the limit is 1024 MiB", "smaller");
}

#[test]
fn the_node_limit() {
    let nodes = |count: usize| Gltf::with_nodes(vec![json!({}); count].into());
    assert_eq!(nodes(MAX_NODES).character().skeleton.len(), MAX_NODES);
    assert_over_limit(&nodes(MAX_NODES + 1), "nodes", MAX_NODES);
}

#[test]
fn the_depth_limit() {
    let link = |child: usize| json!({ "children": [child], "translation": [0, 1, 0] });
    let chain = |depth: usize| Gltf::with_nodes((1..depth).map(link).chain([json!({})]).collect::<Value>());
    assert_eq!(Folder::new().project(&chain(MAX_DEPTH)).skeleton().len(), MAX_DEPTH);
    assert_over_limit(&chain(MAX_DEPTH + 1), "levels of nodes", MAX_DEPTH);
}

#[test]
fn the_vertex_limit_counts_each_use_of_a_mesh() {
    let mut file = Gltf::triangle();
    file.json["accessors"][0] = json!({ "componentType": 5126, "type": "VEC3", "count": MAX_VERTICES + 1 });
    assert_over_limit(&file, "vertices in one mesh", MAX_VERTICES);
    file.json["accessors"][0]["count"] = (MAX_VERTICES / 1000).into();
    file.json["nodes"] = vec![json!({ "mesh": 0 }); 1001].into();
    assert_over_limit(&file, "vertices", MAX_VERTICES);
}

#[test]
fn the_shape_limit() {
    let mut file = Gltf::triangle();
    file.primitive()["targets"] = vec![json!({}); MAX_SHAPES + 1].into();
    assert_over_limit(&file, "shapes", MAX_SHAPES);
}

#[test]
fn the_limit_on_unpacked_data() {
    let mut zeros = triangle_with_shapes();
    zeros.json["accessors"][2]["count"] = (1_u64 << 40).into();
    let mut packed = meshopt_triangle();
    packed.json["bufferViews"][0]["extensions"]["EXT_meshopt_compression"]["count"] = (1_u64 << 40).into();
    for file in [zeros, packed] {
        assert_over_limit(&file, "bytes of mesh and animation data", MAX_DECODED_BYTES);
    }
}

#[test]
fn a_channel_past_the_clip_length_limit_is_left_out() {
    let mut file = Gltf::triangle();
    file.clip("endless", "LINEAR", &[0.0, 2.0 * MAX_CLIP_SECONDS], &[(0, "scale", vec![1.0; 6])]);
    let character = file.character();
    assert_eq!(character.clips[0].duration, 0.0);
    assert!(character.repairs[0].contains("beyond four hours"));
}

#[test]
fn a_hierarchy_must_be_a_tree() {
    let cases = [
        (json!([{ "children": [1] }, { "children": [0] }]), "loop"),
        (json!([{ "children": [2] }, { "children": [2] }, {}]), "two parents"),
        (json!([{ "children": [9] }]), "node 9"),
    ];
    for (nodes, cause) in cases {
        assert_refused(&Gltf::with_nodes(nodes).glb(), Damaged, cause, "Export");
    }
}

#[test]
fn a_half_written_model_leaves_the_last_good_one() {
    let (folder, library, glb) = (Folder::new(), library(), Gltf::triangle().glb());
    let path = folder.write("hero.glb", &glb);
    let model = library.get(&path).unwrap();
    assert!(model.changed_on_disk().is_none());
    folder.write("hero.glb", &glb[..50]);
    assert!(model.changed_on_disk().is_some() && library.reload(&path).is_err());
    assert_eq!(library.get(&path).unwrap().character.meshes.len(), 1);
    folder.write("hero.glb", &Gltf::skinned_triangle(1).glb());
    assert_eq!(library.reload(&path).unwrap().character.skins.len(), 1);
}
