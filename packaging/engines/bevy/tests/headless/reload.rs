//! Exports that change under a living character, as Bevy's own file watcher notices them.

use std::fs;

use bevy_camera::visibility::Visibility;
use bevy_ecs::prelude::*;
use bevy_gltf::GltfPlugin;
use bevy_rigsmith::Character;
use serde_json::json;

use crate::export::{CLIP_DATA, Export, MODEL, RIG, edit};
use crate::game::{Game, gap, logged};

fn has_marker(game: &Game, hero: Entity, marker: &str) -> bool {
    game.get::<Character>(hero).solver().unwrap().marker_names().any(|name| name == marker)
}

fn marker(name: &str) -> serde_json::Value {
    json!({"events": {"markers": {"walk": [{"name": name, "time": 0.1}]}}})
}

fn assert_moves(game: &mut Game, hero: Entity) {
    let before = game.pose(hero);
    game.run_frames(10);
    assert!(gap(&before, &game.pose(hero), 1.0) > 0.05);
}

#[test]
fn a_character_goes_on_with_a_new_export() {
    let export = Export::mannequin("reload", json!({}));
    let mut game = Game::with(&export, true, GltfPlugin::default());
    let hero = game.start(game.new_character().playing("walk"));
    assert!(game.instance(hero).set_layer_parameter("Faceless", 1.0));
    game.run_frames(20);
    let (pose, progress) = (game.pose(hero), game.instance(hero).action_progress());

    export.export_with(marker("new"));
    game.wait_until(|game| has_marker(game, hero, "new"));
    let old_head = game.bone(hero, "head");
    game.server().reload(export.asset(MODEL));
    game.wait_until(|game| game.get::<Character>(hero).bone("head").is_some_and(|head| head != old_head));

    assert_eq!(game.instance(hero).action(), Some("walk"));
    assert!((game.instance(hero).action_progress() - progress).abs() < 1e-4);
    let hand = game.descendants(hero).iter().position(|&node| node == game.bone(hero, "rightHand")).unwrap();
    assert!(gap(&pose[hand..=hand], &game.pose(hero)[hand..=hand], 1.0) < 1e-3);
    assert_eq!(*game.get::<Visibility>(game.bone(hero, "face")), Visibility::Hidden);
    assert_moves(&mut game, hero);
    assert_eq!(logged("reload/"), [""; 0]);
}

#[test]
fn a_character_outlives_a_damaged_export_and_takes_up_the_mended_one() {
    let export = Export::mannequin("mended", json!({}));
    let mut game = Game::with(&export, true, GltfPlugin::default());
    let hero = game.start(game.new_character().playing("walk"));
    let clip_data = fs::read(export.file(CLIP_DATA)).unwrap();

    fs::write(export.file(CLIP_DATA), &clip_data[..clip_data.len() / 2]).unwrap();
    game.wait_until(|_| !logged("mended/").is_empty());
    assert_moves(&mut game, hero);
    let late = game.spawn((game.model(MODEL), game.new_character().playing("run")));

    edit(&export.file(RIG), marker("new"));
    fs::write(export.file(CLIP_DATA), clip_data).unwrap();
    game.wait_until(|game| has_marker(game, hero, "new") && game.get::<Character>(late).instance().is_some());
    assert_moves(&mut game, late);
    assert_eq!(logged("mended/").len(), 1);
}
