//! What a bake and an export take from the files that a model names.

use rigsmith_core::internal::document::Scene;
use rigsmith_core::internal::gltf::{Document, import};
use rigsmith_core::internal::grip::{Grip, Posable};
use rigsmith_studio::bake::bake;
use rigsmith_studio::export::Extras;
use rigsmith_studio::glb::{Compression, Writer};
use rigsmith_studio::project::Project;
use serde_json::{Value, json};

use super::builder::{Gltf, TRIANGLE};
use super::folder::Folder;
use super::import::{draco_triangle, meshopt_triangle, triangle_with_shapes};
use super::peers::validator_errors;
use crate::support::{library, mannequin};

const SECRET: &[u8] = b"The safe opens to 7-31-19, and the key is under the mat.";
/// One grey pixel.
pub const PNG: &[u8] = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01\0\0\0\x01\x08\0\0\0\0:~\x9bU\
    \0\0\0\nIDATx\x9cch\0\0\0\x82\0\x81w\xcdr\xb6\0\0\0\0IEND\xaeB`\x82";

pub fn holds(bytes: &[u8], part: &[u8]) -> bool {
    bytes.windows(part.len()).any(|window| window == part)
}

/// With the bounds that the validator wants of positions.
pub fn bounded(mut file: Gltf) -> Gltf {
    file.json["accessors"][0]["min"] = json!([0, 0, 0]);
    file.json["accessors"][0]["max"] = json!([1, 1, 0]);
    file
}

fn textured(image: Value) -> Gltf {
    let mut file = bounded(Gltf::triangle());
    file.attribute("TEXCOORD_0", &[0.0_f32; 6], 2);
    file.push("images", image);
    file.push("textures", json!({ "source": 0 }));
    let material = json!({ "emissiveTexture": { "index": 0 }, "emissiveFactor": [1, 1, 1] });
    file.primitive()["material"] = file.push("materials", material).into();
    file
}

/// Adds a view of the whole of a private file, and returns it.
fn private_view(file: &mut Gltf) -> usize {
    let buffer = file.push("buffers", json!({ "uri": "../../private/notes.txt", "byteLength": SECRET.len() }));
    file.push("bufferViews", json!({ "buffer": buffer, "byteLength": SECRET.len() }))
}

/// The mannequin, with this prop in its hand in the scene.
pub fn carrying(prop: &str) -> Project {
    let mut project = mannequin();
    project.rig.posables.insert("prop".to_owned(), Posable { model: prop.to_owned(), ..Posable::default() });
    project.rig.grips.insert("held".to_owned(), Grip { posable: "prop".to_owned(), ..Grip::default() });
    project.rig.scene = Scene { clip: Some("wave".to_owned()), grips: vec!["held".to_owned()], ..Scene::default() };
    project
}

pub fn said(project: &Project) -> String {
    project.problems(&project.solver()).iter().map(|problem| format!("{problem}\n")).collect()
}

struct Shipped {
    /// The model's export, baked export and bake, then the same file's export and bake as a prop.
    glbs: Vec<Vec<u8>>,
    /// The problems with the file as the model, and as a prop.
    said: [String; 2],
}

impl Shipped {
    fn of(folder: &Folder, file: &Gltf) -> Self {
        Self::with(folder, file, Compression::Decode)
    }

    /// `compression` is for the model's export.
    fn with(folder: &Folder, file: &Gltf, compression: Compression) -> Self {
        folder.write("private/notes.txt", SECRET);
        let path = folder.write("art/models/hero.glb", &file.glb());
        let (model, carrier) = (Project::import(&path, library()).unwrap().0, carrying(&path));
        let extras = Extras { baked_glb: true, compression, ..Extras::default() };
        model.export_with(&folder.path("model"), extras, &|_| true).unwrap();
        carrier.export(&folder.path("carrier")).unwrap();
        let read = |name: &str| std::fs::read(folder.path(name)).unwrap();
        let baked = |project: &Project| bake(project, &project.rig.scene, 5.0).unwrap();
        let glbs = vec![
            read("model/hero.glb"),
            read("model/hero.baked.glb"),
            baked(&model),
            read("carrier/props/prop.glb"),
            baked(&carrier),
        ];
        Self { glbs, said: [said(&model), said(&carrier)] }
    }

    fn count_holding(&self, part: &[u8]) -> usize {
        self.glbs.iter().filter(|glb| holds(glb, part)).count()
    }

    #[track_caller]
    fn says(&self, words: &[&str]) {
        for said in &self.said {
            assert!(said.lines().any(|line| words.iter().all(|word| line.contains(word))), "{words:?} in {said}");
        }
    }

    #[track_caller]
    fn is_valid(&self) {
        assert_eq!(validator_errors(&self.glbs), [""; 0]);
    }
}

#[test]
fn a_file_that_only_claims_to_be_an_image_is_left_out_and_named() {
    let disguised = [b"\x89PNG\r\n\x1a\n", SECRET].concat();
    for uri in ["../../private/notes.txt", "../../private/notes.png"] {
        let folder = Folder::new();
        folder.write("private/notes.png", &disguised);
        let shipped = Shipped::of(&folder, &textured(json!({ "uri": uri, "mimeType": "image/png" })));
        assert_eq!(shipped.count_holding(SECRET), 0);
        shipped.says(&[uri, "is not an image"]);
        shipped.is_valid();
        assert_eq!(Document::parse(&shipped.glbs[0], None).unwrap().json["materials"][0], json!({}));
    }
}

#[test]
fn an_image_in_a_view_of_another_file_must_be_an_image_too() {
    let mut file = textured(json!({ "mimeType": "image/png" }));
    file.json["images"][0]["bufferView"] = private_view(&mut file).into();
    let shipped = Shipped::of(&Folder::new(), &file);
    assert_eq!(shipped.count_holding(SECRET), 0);
    shipped.says(&["notes.txt", "is not an image"]);
}

#[test]
fn a_texture_from_outside_the_folder_is_embedded_and_named() {
    let folder = Folder::new();
    folder.write("art/textures/skin.png", PNG);
    let shipped = Shipped::of(&folder, &textured(json!({ "uri": "../textures/skin.png" })));
    assert_eq!(shipped.count_holding(PNG), shipped.glbs.len());
    shipped.says(&["../textures/skin.png", "outside the model's folder"]);
}

#[test]
fn a_texture_inside_the_folder_needs_no_word_however_it_is_spelt() {
    let folder = Folder::new();
    folder.write("art/models/maps/skin.png", PNG);
    let shipped = Shipped::of(&folder, &textured(json!({ "uri": "../models/maps/skin.png" })));
    assert_eq!(shipped.count_holding(PNG), shipped.glbs.len());
    assert_eq!(shipped.said, ["", ""]);
}

#[test]
fn a_missing_texture_is_named() {
    Shipped::of(&Folder::new(), &textured(json!({ "uri": "skin.png" }))).says(&["skin.png", "lacks it"]);
}

#[cfg(unix)]
#[test]
fn a_link_that_leads_outside_is_named_by_where_it_leads() {
    for (link, target, uri) in [("skin.png", "private/photo.png", "skin.png"), ("maps", "private", "maps/photo.png")] {
        let folder = Folder::new();
        folder.write("private/photo.png", PNG);
        std::fs::create_dir_all(folder.path("art/models")).unwrap();
        std::os::unix::fs::symlink(folder.path(target), folder.path("art/models").join(link)).unwrap();
        Shipped::of(&folder, &textured(json!({ "uri": uri }))).says(&["private/photo.png", "outside"]);
    }
}

#[test]
fn a_buffer_that_nothing_reads_is_left_out_with_or_without_a_view() {
    let mut with_view = bounded(Gltf::triangle());
    private_view(&mut with_view);
    let mut without = with_view.clone();
    without.json["bufferViews"].as_array_mut().unwrap().pop();
    for file in [with_view, without] {
        let shipped = Shipped::of(&Folder::new(), &file);
        assert_eq!(shipped.count_holding(&SECRET[..8]), 0);
        shipped.says(&["notes.txt", "Nothing uses 56 bytes"]);
        assert!(!shipped.said[0].contains("takes data from"));
        shipped.is_valid();
    }
}

#[test]
fn of_a_view_only_what_an_accessor_reads_is_embedded() {
    let (folder, mut file) = (Folder::new(), bounded(Gltf::triangle()));
    let positions = TRIANGLE.map(f32::to_le_bytes);
    let data = [SECRET, positions.as_flattened(), SECRET].concat();
    folder.write("art/shared.bin", &data);
    file.json["buffers"] = json!([{ "uri": "../shared.bin", "byteLength": data.len() }]);
    file.json["bufferViews"][0]["byteLength"] = data.len().into();
    file.json["accessors"][0]["byteOffset"] = SECRET.len().into();
    let shipped = Shipped::of(&folder, &file);
    assert_eq!(shipped.count_holding(&SECRET[..8]), 0);
    assert_eq!(shipped.count_holding(positions.as_flattened()), shipped.glbs.len());
    shipped.says(&["../shared.bin", "outside the model's folder"]);
    shipped.says(&["Nothing uses 112 bytes"]);
    shipped.is_valid();
}

fn written(file: &Gltf) -> Vec<u8> {
    Writer::new(&Document::parse(&file.glb(), None).unwrap()).unwrap().finish()
}

#[test]
fn sparse_and_compressed_data_are_in_use_and_a_view_beside_them_is_not() {
    for mut file in [triangle_with_shapes(), draco_triangle(), meshopt_triangle()] {
        let buffers = file.json["buffers"].clone();
        file.view(SECRET);
        file.json["buffers"] = buffers;
        let glb = written(&file);
        assert!(!holds(&glb, SECRET));
        let [before, after] = [file.character(), import(&Document::parse(&glb, None).unwrap()).unwrap()];
        let points = |character: &rigsmith_core::internal::model::Character| {
            character.surface(character.skeleton.rest_model(), &[1.0; 4]).points
        };
        assert_eq!(points(&before), points(&after));
    }
}

#[test]
fn an_unknown_extension_keeps_its_data_however_it_names_it() {
    let mut file = Gltf::triangle();
    file.view(SECRET);
    let [fur, table, ranged] = [b"furs", b"rows", b"runs"].map(|bytes| file.view(bytes));
    file.json["extensions"] = json!({ "ACME_fur": { "bufferView": fur }, "ACME_table": { "values": [table] } });
    file.json["nodes"][0]["extensions"] = json!({ "ACME_run": file.json["bufferViews"][ranged] });
    let glb = written(&file);
    let document = Document::parse(&glb, None).unwrap();
    let bytes_at = |holder: &Value| &document.buffers[0][holder["byteOffset"].as_u64().unwrap() as usize..][..4];
    assert_eq!(bytes_at(&document.json["bufferViews"][fur]), b"furs");
    assert_eq!(bytes_at(&document.json["bufferViews"][table]), b"rows");
    assert_eq!(bytes_at(&document.json["nodes"][0]["extensions"]["ACME_run"]), b"runs");
    assert!(!holds(&glb, SECRET));
}

#[test]
fn a_meshopt_fallback_buffer_with_no_tag_is_written_as_one() {
    let mut file = bounded(meshopt_triangle());
    file.json["buffers"][1] = json!({ "byteLength": 48 });
    file.json["extensionsUsed"] = json!(["EXT_meshopt_compression"]);
    file.json["extensionsRequired"] = json!(["EXT_meshopt_compression"]);
    let shipped = Shipped::with(&Folder::new(), &file, Compression::Keep);
    let json = Document::parse(&shipped.glbs[0], None).unwrap().json;
    let tagged = json!({ "byteLength": 48, "extensions": { "EXT_meshopt_compression": { "fallback": true } } });
    assert_eq!(json["buffers"][1], tagged);
    assert_eq!([0, 1].map(|view| json["bufferViews"][view]["buffer"].clone()), [1, 1]);
    shipped.is_valid();
}

#[test]
fn a_fallback_that_is_left_out_makes_meshopt_required() {
    let mut file = meshopt_triangle();
    file.json["buffers"][1]["uri"] = "plain.bin".into();
    let shipped = Shipped::with(&Folder::new(), &file, Compression::Keep);
    let json = Document::parse(&shipped.glbs[0], None).unwrap().json;
    assert_eq!(json["extensionsRequired"], json!(["EXT_meshopt_compression"]));
    shipped.says(&["Buffer 1", "leaves it out"]);
}
