//! Layers in the rig file, a bake and an export.

use rigsmith_core::Solver;
use rigsmith_core::internal::document::Rig;
use rigsmith_core::internal::gltf::{Document, import};
use rigsmith_core::internal::model::Channel;
use rigsmith_studio::bake::bake;
use rigsmith_studio::project::Project;

use super::stage::*;
use crate::support::{corpus, library, mannequin};

fn dressed() -> Project {
    let targets = json!([
        {"shape": "cheekPuff", "value": 0.75, "pin": true},
        {"material": "body", "value": [1, 0, 0]},
        {"object": "face", "value": false, "note": "kept"},
    ]);
    let entries = json!([
        {"name": "Puff", "targets": targets},
        {"name": "Look", "kind": "preset", "sets": {"Puff": 1}},
        {"name": "If", "kind": "condition", "when": [{"parameter": "Puff"}]},
    ]);
    let mut project = mannequin();
    project
        .rig
        .set("layers", json!({"parameters": {"go": 0}, "entries": entries, "own": [gesture("cheekPuff", false)]}))
        .unwrap();
    project.rig.scene.layers.values.insert("Puff".to_owned(), 1.0);
    project
}

#[test]
fn layers_survive_a_save_with_their_unknown_keys() {
    let rig = dressed().rig;
    assert_eq!(Rig::from_json(rig.to_json().as_bytes()).unwrap(), rig);
    assert!(rig.to_json().contains(r#""note": "kept""#));
}

#[test]
fn the_scenes_entries_bake_to_morph_tracks() {
    let (project, folder) = (dressed(), tempfile::tempdir().unwrap());
    let path = folder.path().join("baked.glb");
    std::fs::write(&path, bake(&project, &project.rig.scene, 30.0).unwrap()).unwrap();
    let baked = import(&Document::open(&path).unwrap()).unwrap();
    let channel = Channel::Weight(baked.shapes.iter().position(|shape| shape.name == "cheekPuff").unwrap());
    let track = baked.clips.last().unwrap().tracks().iter().find(|track| track.channel == channel).unwrap();
    assert_eq!(track.at(0.0).x, 0.75);
}

#[test]
fn an_export_gives_a_game_visibility_shapes_and_materials() {
    let folder = tempfile::tempdir().unwrap();
    let mut figure = Figure::of(Solver::load(&dressed().export(folder.path()).unwrap()[0]).unwrap());
    let body = figure.solver.material_names().position(|name| name == "body").unwrap();
    assert_eq!(figure.instance.layer_parameter_names().collect::<Vec<_>>(), ["go", "Puff", "Look", "If"]);
    assert!(figure.settle().shows("face") && figure.instance.apply_preset("Look"));
    assert_eq!((figure.step(1).shape("cheekPuff"), figure.shows("face")), (0.75, false));
    assert_eq!(figure.instance.material(body).unwrap().color(), [1.0, 0.0, 0.0, 1.0]);
}

#[test]
fn a_rename_reaches_presets_conditions_layers_and_the_scene() {
    let mut project = dressed();
    project.rig.rename_layer_parameter("Puff", "Cheeks");
    project.rig.rename_layer_parameter("go", "Cheeks");
    project.rig.layers.own[0].rename_state(1, "Going");
    assert_eq!(project.solver().problems(), []);
    assert!(!project.rig.to_json().contains("\"Puff\"") && project.rig.scene.layers.values.contains_key("Cheeks"));
}

#[test]
fn merging_a_rig_numbers_the_entries_whose_names_are_taken_and_shares_its_parameters() {
    let mut project = dressed();
    assert_eq!(project.rig.layers.merge("other", dressed().rig.layers), 4);
    let mut figure = Figure::of(project.solver());
    assert!(figure.solver.problems().iter().all(|problem| !problem.is_error()));
    let names: Vec<String> = figure.instance.layer_parameter_names().map(str::to_owned).collect();
    assert!(names.len() == 7 && figure.instance.apply_preset(&names[5]));
    assert_eq!(["Puff", &names[4]].map(|name| figure.instance.layer_parameter(name)), [Some(0.0), Some(1.0)]);
}

#[test]
fn the_knight_holds_one_shield_at_a_time() {
    let Some(path) = corpus("humanoids/kaykit_knight.glb") else { return };
    let (mut project, _) = Project::import(path.to_str().unwrap(), library()).unwrap();
    let shields = ["Badge_Shield", "Rectangle_Shield", "Round_Shield", "Spike_Shield"];
    let member = |name| json!({"name": name, "group": "Shield", "targets": [{"object": name, "off": false}]});
    let entries = [&shields.map(member)[..], &[json!({"name": "Shield", "kind": "group"})]].concat();
    project.rig.set("layers.entries", entries.into()).unwrap();
    let mut figure = Figure::of(project.solver());
    for held in shields {
        figure.set(held, 1.0).step(1);
        assert_eq!(shields.map(|shield| figure.shows(shield)), shields.map(|shield| shield == held));
    }
}
