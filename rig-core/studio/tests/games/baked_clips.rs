//! Which clips the baked GLB has, and under which names.

use rigsmith_core::ErrorKind;
use rigsmith_core::internal::gltf::{Document, list};
use rigsmith_core::internal::model::{Character, Clip};
use rigsmith_studio::export::Extras;
use rigsmith_studio::project::Project;
use serde_json::{Value, json};

use super::{equipped, exported};
use crate::files::builder::{Gltf, read};
use crate::files::embedding::{bounded, holds};
use crate::files::folder::Folder;
use crate::files::import::draco_triangle;
use crate::files::peers::validator_errors;

fn options(replace_clips: bool, clips: Option<&[&str]>) -> Extras {
    let baked_clips = clips.map(|clips| clips.iter().map(|&clip| clip.to_owned()).collect());
    Extras { baked_glb: true, replace_clips, baked_clips, ..Extras::default() }
}

fn baked(project: &Project, extras: Extras) -> Vec<u8> {
    let (_folder, files) = exported(project, extras);
    std::fs::read(files.iter().find(|file| file.to_string_lossy().ends_with(".baked.glb")).unwrap()).unwrap()
}

fn names(character: &Character) -> Vec<&str> {
    character.clips.iter().map(|clip| clip.name.as_str()).collect()
}

fn clip<'a>(character: &'a Character, name: &str) -> &'a Clip {
    character.clips.iter().find(|clip| clip.name == name).expect(name)
}

fn json_of(glb: &[u8]) -> Value {
    Document::parse(glb, None).unwrap().json
}

#[test]
fn replaced_clips_keep_their_names_and_places_and_have_the_solved_motion() {
    let project = equipped();
    let glbs = [false, true].map(|replace| baked(&project, options(replace, None)));
    let [both, replaced] = [0, 1].map(|index| read(&glbs[index]).unwrap());
    let own = names(project.character());
    assert_eq!(names(&replaced)[..own.len()], own);
    assert_eq!(replaced.clips.len(), both.clips.len() - own.len());
    for name in own {
        assert_eq!(clip(&replaced, name).tracks(), clip(&both, &format!("{name} (solved)")).tracks());
    }
    assert_ne!(clip(&replaced, "walk").tracks(), clip(&both, "walk").tracks());
    assert!(glbs[1].len() < glbs[0].len());
    assert_eq!(validator_errors(&glbs[1..]), [""; 0]);
}

#[test]
fn a_choice_leaves_the_other_clips_out_and_the_grips_in() {
    let project = equipped();
    let names_of = |replace, clips: &[&str]| {
        let character = read(&baked(&project, options(replace, Some(clips)))).unwrap();
        assert_eq!(character.rest_surface().points, project.character().rest_surface().points);
        let mut names: Vec<String> = character.clips.iter().map(|clip| clip.name.clone()).collect();
        names.sort();
        names
    };
    assert_eq!(names_of(false, &["walk", "move-aim", "walk"]), ["held grip", "move-aim", "walk", "walk (solved)"]);
    assert_eq!(names_of(true, &["walk"]), ["held grip", "walk"]);
    assert_eq!(names_of(true, &[]), ["held grip"]);

    let folder = Folder::new();
    let error = project.export_with(&folder.path("game"), options(true, Some(&["wlak"])), &|_| true).unwrap_err();
    assert!(error.kind() == ErrorKind::NotFound && error.cause().contains("wlak") && error.mend().contains("walk"));
    assert!(!folder.path("game").exists());
}

/// Has the clips `gone` and `slide`, whose data comes before the normals'.
fn sliding(mut file: Gltf) -> Gltf {
    for (name, far) in [("gone", 123.456), ("slide", 1.0)] {
        file.clip(name, "LINEAR", &[0.0, 1.0], &[(0, "translation", vec![0.0, 0.0, 0.0, far, 0.0, 0.0])]);
    }
    file.attribute("NORMAL", &[0.0_f32, 0.0, 1.0].repeat(3), 3);
    bounded(file)
}

#[test]
fn a_clip_that_is_left_out_takes_its_data_along_and_the_rest_is_still_found() {
    for file in [sliding(Gltf::triangle()), sliding(draco_triangle())] {
        let folder = Folder::new();
        let glb = baked(&folder.project(&file), options(true, Some(&["slide"])));
        assert!(!holds(&glb, &123.456_f32.to_le_bytes()));
        let [before, after] = [file.character(), read(&glb).unwrap()];
        assert_eq!(before.meshes[0].parts[0].normals, after.meshes[0].parts[0].normals);
        assert_eq!(before.rest_surface().points, after.rest_surface().points);
    }
}

#[test]
fn replacing_keeps_a_clips_extras_its_other_channels_and_the_numbers_that_an_extension_may_use() {
    let mut file = sliding(Gltf::triangle());
    let normals = file.primitive()["attributes"]["NORMAL"].clone();
    file.json["nodes"][0]["extensions"] = json!({ "ACME_fur": { "directions": normals } });
    file.push("materials", json!({}));
    let pointer = json!({ "KHR_animation_pointer": { "pointer": "/materials/0/emissiveFactor" } });
    let glow = json!({ "sampler": 0, "target": { "path": "pointer", "extensions": pointer } });
    let slide = &mut file.json["animations"][1];
    slide["channels"].as_array_mut().unwrap().push(glow.clone());
    slide["extras"] = json!({ "speed": 2 });

    let folder = Folder::new();
    let json = json_of(&baked(&folder.project(&file), options(true, Some(&["slide"]))));
    let [slide] = list(&json["animations"]) else { panic!("{json}") };
    assert_eq!((&slide["extras"]["speed"], &slide["channels"][0]), (&json!(2), &glow));
    assert_eq!(slide["channels"][1]["target"], json!({ "node": 0, "path": "translation" }));
    assert_eq!(json["meshes"][0]["primitives"][0]["attributes"]["NORMAL"], normals);
}

#[test]
fn a_channel_that_stands_still_has_two_keys_and_the_clip_keeps_its_length() {
    let mut file = bounded(Gltf::triangle());
    file.clip("aside", "LINEAR", &[0.0, 2.0], &[(0, "translation", [0.5, 0.0, 0.0].repeat(2))]);
    let folder = Folder::new();
    let character = read(&baked(&folder.project(&file), options(true, None))).unwrap();
    let [track] = clip(&character, "aside").tracks() else { panic!("{:?}", character.clips) };
    assert_eq!((&track.times[..], track.at(1.0).x), (&[0.0, 2.0][..], 0.5));
}
