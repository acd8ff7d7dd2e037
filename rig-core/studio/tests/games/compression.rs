//! Exports and bakes in the plain glTF that every engine reads.

use std::io::Cursor;

use glam::Vec3A;
use image::{ImageFormat, Rgba, RgbaImage};
use rigsmith_core::internal::gltf::{Document, Reader, list, number};
use rigsmith_core::internal::model::Character;
use rigsmith_studio::bake::{bake, bake_with};
use rigsmith_studio::export::Extras;
use rigsmith_studio::glb::{Compression, Writer, engine_warnings};
use rigsmith_studio::project::Project;
use serde_json::{Value, json};

use crate::files::builder::{Gltf, TRIANGLE, read};
use crate::files::embedding::{PNG, bounded, carrying};
use crate::files::folder::Folder;
use crate::files::import::{draco_triangle, meshopt_triangle, triangle_with_shapes};
use crate::files::peers::validator_errors;
use crate::support::{corpus, library};

const MESHOPT: &str = "EXT_meshopt_compression";
const DRACO: &str = "KHR_draco_mesh_compression";
const POINTER: &str = "KHR_animation_pointer";

fn requiring(mut file: Gltf, extension: &str) -> Gltf {
    file.push("extensionsUsed", extension.into());
    file.push("extensionsRequired", extension.into());
    file
}

fn decoded(file: &Gltf) -> Vec<u8> {
    let source = Document::parse(&file.glb(), None).unwrap();
    Writer::new(&Compression::Decode.apply(&source).unwrap()).unwrap().finish()
}

fn json_of(glb: &[u8]) -> Value {
    Document::parse(glb, None).unwrap().json
}

/// What Bevy's reader asks of a file, and that no compression is left in it.
#[track_caller]
fn assert_plain(glb: &[u8]) {
    let json = json_of(glb);
    let text = json.to_string();
    for word in ["meshopt_comp", DRACO, "KHR_mesh_quantization", "EXT_texture_webp", "basisu", "extensionsRequired"] {
        assert!(!text.contains(word), "{word}");
    }
    assert!(list(&json["textures"]).iter().all(|texture| texture["source"].is_u64()));
    for accessor in gltf::Gltf::from_slice(glb).unwrap().accessors() {
        let Some(sparse) = accessor.sparse() else { continue };
        let end = sparse.indices().offset() + sparse.count() * sparse.indices().index_type().size();
        assert_eq!(end, sparse.indices().view().length(), "Godot wants sparse indices to end with their view");
    }
    assert_eq!(engine_warnings("it", glb, Compression::Decode), [""; 0]);
}

/// With every shape on.
fn points(character: &Character) -> Vec<Vec3A> {
    character.surface(character.skeleton.rest_model(), &vec![0.5; character.shapes.len()]).points
}

#[test]
fn a_model_a_prop_a_baked_glb_and_a_bake_are_decoded_unless_told_otherwise() {
    for (file, extension) in [(draco_triangle(), DRACO), (meshopt_triangle(), MESHOPT)] {
        let (folder, file) = (Folder::new(), requiring(bounded(file), extension));
        let model = folder.project(&file);
        let carrier = carrying(&model.rig.model);
        assert!(model.is_compressed() && carrier.is_compressed());
        for compression in [Compression::Decode, Compression::Keep] {
            let extras = Extras { baked_glb: true, compression, ..Extras::default() };
            let notes = model.export_with(&folder.path("model"), extras, &|_| true).unwrap().notes;
            let extras = Extras { compression, ..Extras::default() };
            let prop_notes = carrier.export_with(&folder.path("carrier"), extras, &|_| true).unwrap().notes;
            let files = ["model/hero.glb", "model/hero.baked.glb", "carrier/props/prop.glb"];
            let mut glbs = files.map(|name| std::fs::read(folder.path(name)).unwrap()).to_vec();
            glbs.push(bake_with(&model, &model.rig.scene, 5.0, compression).unwrap());
            for glb in &glbs {
                assert_eq!(points(&read(glb).unwrap()), points(&file.character()));
                match compression {
                    Compression::Decode => assert_plain(glb),
                    Compression::Keep => assert_eq!(json_of(glb)["extensionsRequired"], json!([extension])),
                }
            }
            let is_kept = compression == Compression::Keep;
            let warning = |file: &str| format!("Godot and Bevy refuse {file}, which requires {extension}");
            assert_eq!(notes.concat().contains(&warning("hero.baked.glb")), is_kept, "{notes:?}");
            assert_eq!(prop_notes.concat().contains(&warning("props/prop.glb")), is_kept, "{prop_notes:?}");
            if !is_kept {
                assert_eq!(validator_errors(&glbs), [""; 0]);
            }
        }
    }
}

#[test]
fn quantized_attributes_and_sparse_shapes_become_floats_of_the_same_values() {
    let mut file = requiring(Gltf::triangle(), "KHR_mesh_quantization");
    file.attribute("POSITION", &TRIANGLE.map(|number| (number * 60_000.0) as u16), 3);
    file.json["nodes"][0]["scale"] = json!([1e-4, 1e-4, 1e-4]);
    file.attribute("NORMAL", &[0_i8, 90, 90].repeat(3), 3)["normalized"] = true.into();
    file.attribute("TEXCOORD_0", &[0_i16, -7, 4095, 0, 0, 4095], 2);
    let (rows, values) = (file.view(&[2]), file.view([0, 0, -500].map(i16::to_le_bytes).as_flattened()));
    let sparse = json!({ "count": 1, "indices": { "bufferView": rows, "componentType": 5121 }, "values": { "bufferView": values } });
    let shape = file.push("accessors", json!({ "componentType": 5122, "count": 3, "type": "VEC3", "sparse": sparse }));
    let still = file.accessor(&[0_i16; 9], 3);
    file.primitive()["targets"] = json!([{ "POSITION": shape }, { "POSITION": still }]);
    for accessor in [shape, still] {
        file.json["accessors"][accessor]["min"] = json!([0, 0, -500]);
    }

    let glb = decoded(&file);
    assert_plain(&glb);
    assert_eq!(points(&read(&glb).unwrap()), points(&file.character()));
    let document = Document::parse(&glb, None).unwrap();
    let reader = Reader::new(&document).unwrap();
    let attribute =
        |name: &str| reader.floats(number(&file.json["meshes"][0]["primitives"][0]["attributes"][name]).unwrap());
    assert_eq!(attribute("TEXCOORD_0").unwrap(), [0.0, -7.0, 4095.0, 0.0, 0.0, 4095.0]);
    assert!(Vec3A::from_slice(&attribute("NORMAL").unwrap()).abs_diff_eq(Vec3A::new(0.0, 1.0, 1.0).normalize(), 1e-6));
    assert_eq!(document.json["accessors"][shape]["sparse"]["count"], 1);
    assert_eq!(validator_errors(&[glb]), [""; 0]);
}

#[test]
fn two_draco_streams_that_share_an_accessor_each_get_their_own() {
    let mut file = draco_triangle();
    let twin = file.primitive().clone();
    file.json["meshes"][0]["primitives"].as_array_mut().unwrap().push(twin);
    let glb = decoded(&file);
    let primitives = &json_of(&glb)["meshes"][0]["primitives"];
    assert_ne!(primitives[0]["attributes"]["POSITION"], primitives[1]["attributes"]["POSITION"]);
    assert_eq!(points(&read(&glb).unwrap()), points(&file.character()));
}

#[test]
fn a_packed_view_that_an_unknown_extension_names_is_decoded_in_its_place() {
    let mut file = meshopt_triangle();
    file.json["extensions"] = json!({ "ACME_fur": { "roots": 0 } });
    let document = Document::parse(&decoded(&file), None).unwrap();
    assert_eq!(document.json["extensions"], file.json["extensions"]);
    assert_eq!(
        document.slice(&document.json["bufferViews"][0]).unwrap(),
        TRIANGLE.map(f32::to_le_bytes).as_flattened()
    );
}

#[test]
fn damage_in_a_mesh_that_no_node_shows_is_an_error_with_a_way_round() {
    let mut file = Gltf::triangle();
    let stream = json!({ "bufferView": file.view(b"DRACO and nonsense"), "attributes": { "POSITION": 0 } });
    file.push(
        "meshes",
        json!({ "primitives": [{ "attributes": { "POSITION": 0 }, "extensions": { DRACO: stream } }] }),
    );
    let folder = Folder::new();
    let project = folder.project(&file);
    let error = project.export(&folder.path("game")).unwrap_err();
    assert!(error.file().ends_with("hero.glb") && error.cause().contains("Draco"), "{error}");
    assert!(error.mend().contains("keep its compression") && !folder.path("game").exists(), "{error}");
    let extras = Extras { compression: Compression::Keep, ..Extras::default() };
    project.export_with(&folder.path("game"), extras, &|_| true).unwrap();
}

fn with_texture(extension: &str, bytes: &[u8]) -> Gltf {
    let mut file = requiring(Gltf::triangle(), extension);
    file.attribute("TEXCOORD_0", &[0.0_f32; 6], 2);
    let view = file.view(bytes);
    file.push("images", json!({ "bufferView": view, "mimeType": "image/webp" }));
    file.push("textures", json!({ "extensions": { extension: { "source": 0 } } }));
    let texture = json!({ "index": 0, "extensions": { "KHR_texture_transform": { "scale": [2, 3] } } });
    file.push("extensionsUsed", "KHR_texture_transform".into());
    file.primitive()["material"] = file.push("materials", json!({ "emissiveTexture": texture })).into();
    file
}

fn webp(pixels: &RgbaImage) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    pixels.write_to(&mut bytes, ImageFormat::WebP).unwrap();
    bytes.into_inner()
}

/// One UASTC block, four pixels square, in the mode for a solid colour.
fn ktx2(color: Rgba<u8>) -> Vec<u8> {
    let words = |words: &[u32]| words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<u8>>();
    let header = words(&[0, 1, 4, 4, 0, 0, 1, 1, 0]);
    let index = words(&[104, 44, 0, 0, 0, 0, 0, 0]);
    let level = words(&[160, 0, 16, 0, 16, 0]);
    let format = words(&[44, 0, 2 | 40 << 16, 166 | 1 << 8 | 2 << 16, 3 | 3 << 8, 16, 0, 127 << 16, 0, 0, u32::MAX]);
    let block = 0x17 | u128::from(u32::from_le_bytes(color.0)) << 5;
    [b"\xABKTX 20\xBB\r\n\x1A\n", &header[..], &index, &level, &format, &[0; 12], &block.to_le_bytes()].concat()
}

#[test]
fn webp_and_ktx2_become_png_with_the_same_pixels_also_on_a_baked_prop() {
    let orange = Rgba([250, 120, 10, 255]);
    let pixels = RgbaImage::from_pixel(4, 4, orange);
    for (extension, bytes) in [("EXT_texture_webp", webp(&pixels)), ("KHR_texture_basisu", ktx2(orange))] {
        let (folder, file) = (Folder::new(), with_texture(extension, &bytes));
        let carrier = carrying(&folder.write("prop.glb", &file.glb()));
        for glb in [decoded(&file), bake(&carrier, &carrier.rig.scene, 5.0).unwrap()] {
            assert_plain(&glb);
            let character = read(&glb).unwrap();
            let texture = character.materials.last().unwrap().emissive_texture.unwrap();
            let png = character.images[texture.image].as_deref().unwrap();
            assert_eq!(image::load_from_memory_with_format(png, ImageFormat::Png).unwrap().into_rgba8(), pixels);
            assert_eq!(texture.uv_scale.to_array(), [2.0, 3.0]);
        }
    }
}

#[test]
fn a_texture_with_a_png_besides_stays_and_one_that_cannot_be_decoded_is_named() {
    let whole = webp(&RgbaImage::from_fn(16, 16, |x, y| Rgba([(x * y) as u8, 7, y as u8, 255])));
    let mut file = with_texture("EXT_texture_webp", &whole[..whole.len() / 2]);
    let warnings = engine_warnings("hero.glb", &decoded(&file), Compression::Decode);
    assert!(warnings.concat().contains("Bevy refuses hero.glb, which requires EXT_texture_webp"), "{warnings:?}");

    let view = file.view(PNG);
    file.json["textures"][0]["source"] =
        file.push("images", json!({ "bufferView": view, "mimeType": "image/png" })).into();
    let json = json_of(&decoded(&file));
    assert_eq!((&json["textures"], &json["extensionsRequired"]), (&file.json["textures"], &Value::Null));
}

#[test]
fn empty_shapes_missing_bounds_a_missing_scene_and_pointers_to_nodes_are_written_as_bevy_reads_them() {
    let mut file = requiring(triangle_with_shapes(), POINTER);
    file.clip("slide", "LINEAR", &[0.0, 1.0], &[(0, "translation", vec![0.0, 0.0, 0.0, 1.0, 2.0, 3.0])]);
    let pointing = |pointer: &str| json!({ "path": "pointer", "extensions": { POINTER: { "pointer": pointer } } });
    file.json["animations"][0]["channels"][0]["target"] = pointing("/nodes/0/translation");
    assert!(gltf::Gltf::from_slice(&file.glb()).is_err());
    let glb = decoded(&file);
    assert_plain(&glb);
    let (before, after) = (file.character(), read(&glb).unwrap());
    assert_eq!((points(&before), before.clips[0].tracks()), (points(&after), after.clips[0].tracks()));
    assert_eq!(json_of(&glb)["scenes"], json!([{ "nodes": [0] }]));

    file.json["animations"][0]["channels"][0]["target"] = pointing("/materials/0/emissiveFactor");
    let glb = decoded(&requiring(file, "KHR_materials_sheen"));
    let warnings = engine_warnings("hero.glb", &glb, Compression::Decode);
    assert!(warnings[0].contains("Godot and Bevy refuse hero.glb, which requires KHR_materials_sheen"), "{warnings:?}");
    assert!(
        warnings[1].contains("Bevy refuses hero.glb, whose clips drive /materials/0/emissiveFactor"),
        "{warnings:?}"
    );
}

#[test]
fn a_skin_that_is_too_large_for_bevy_is_named() {
    let warnings = |joints| engine_warnings("hero.glb", &decoded(&Gltf::skinned_triangle(joints)), Compression::Decode);
    assert!(warnings(256).is_empty() && warnings(257).concat().contains("257 joints in one skin"));
}

#[test]
fn compressed_characters_of_the_corpus_lose_nothing() {
    let names = [
        "valid_black_f_1_casual.glb",
        // Its sparse shapes share their views.
        "valid_black_f_1_casual_plain.glb",
        "viverse_mannequin.glb",
        "quaternius_astronaut_draco.glb",
        "kenney_skater_female.gltf",
    ];
    for name in names {
        let Some(file) = corpus(&format!("humanoids/{name}")) else { return };
        let (folder, project) = (Folder::new(), Project::import(file.to_str().unwrap(), library()).unwrap().0);
        let written = project.export(&folder.path("game")).unwrap();
        let model = written.iter().find(|path| path.extension().is_some_and(|suffix| suffix == "glb")).unwrap();
        let glb = std::fs::read(model).unwrap();
        assert_plain(&glb);
        let (before, after) = (project.character(), read(&glb).unwrap());
        let (was, is) = (points(before), points(&after));
        // Draco's weights are made to add up to one before they are written, and again when they are read.
        assert!(was.len() == is.len() && was.iter().zip(&is).all(|(was, is)| was.distance(*is) < 1e-5), "{name}");
        for ((_, was), (_, is)) in before.parts().zip(after.parts()) {
            assert!(was.triangles == is.triangles && was.colors == is.colors, "{name}");
            assert!(was.uv_sets.iter().map(|set| &set.uvs).eq(is.uv_sets.iter().map(|set| &set.uvs)), "{name}");
        }
        assert!(before.clips.iter().map(|clip| clip.tracks()).eq(after.clips.iter().map(|clip| clip.tracks())));
        let (source, json) = (&project.model.document.json, json_of(&glb));
        for key in ["nodes", "skins", "materials", "animations", "extensions"] {
            assert_eq!(source[key], json[key], "{key} of {name}");
        }
        assert_eq!(validator_errors(&[glb]), [""; 0], "{name}");
    }
}
