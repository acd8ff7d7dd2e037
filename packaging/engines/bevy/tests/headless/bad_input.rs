//! Each gives one message for a whole crowd, and the plain animation goes on.

use std::fs;

use bevy_rigsmith::Character;
use serde_json::json;

use crate::export::{CLIP_DATA, Export, MODEL, RIG, edit};
use crate::game::{Game, gap, logged};

fn assert_one_message(export: &Export, parts: &[&str]) {
    let lines = logged(&export.asset(""));
    assert_eq!(lines.len(), 1, "{lines:#?}");
    assert!(lines[0].contains("ERROR") && parts.iter().all(|part| lines[0].contains(part)), "{}", lines[0]);
}

fn assert_refused(name: &str, spoil: impl FnOnce(&Export), parts: &[&str]) {
    let export = Export::mannequin(name, json!({}));
    spoil(&export);
    let mut game = Game::new(&export);
    let clip = game.clip(MODEL, Some("walk"));
    let crowd = [(); 3].map(|()| game.spawn((game.model(MODEL), game.new_character().playing("run"))));
    let plain = game.spawn(game.model(MODEL));
    game.animate(crowd[0], clip.clone());
    game.animate(plain, clip);
    game.wait_until(|_| !logged(&export.asset("")).is_empty());
    game.run_frames(1);
    let first = game.pose(plain);
    game.run_frames(15);

    assert_one_message(&export, parts);
    assert!(gap(&first, &game.pose(plain), 1.0) > 0.05);
    assert_eq!(game.pose(crowd[0]), game.pose(plain));
    assert!(game.get::<Character>(crowd[0]).instance().is_none());
}

fn cut_short(export: &Export, file: &str) {
    let bytes = fs::read(export.file(file)).unwrap();
    fs::write(export.file(file), &bytes[..bytes.len() / 3]).unwrap();
}

/// Changes the model's JSON by text of the same length.
fn replace_in_model(export: &Export, old: &str, new: &str) {
    let mut bytes = fs::read(export.file(MODEL)).unwrap();
    let start = bytes.windows(old.len()).position(|found| found == old.as_bytes()).unwrap();
    bytes[start..start + old.len()].copy_from_slice(new.as_bytes());
    fs::write(export.file(MODEL), bytes).unwrap();
}

#[test]
fn a_newer_export() {
    assert_refused("newer", |export| edit(&export.file(RIG), json!({"version": 999})), &[RIG, "999"]);
}

#[test]
fn a_rig_file_that_is_cut_short() {
    assert_refused("short-rig", |export| cut_short(export, RIG), &[RIG]);
}

#[test]
fn clip_data_that_is_cut_short() {
    assert_refused("short-clips", |export| cut_short(export, CLIP_DATA), &[CLIP_DATA]);
}

#[test]
fn clip_data_that_is_missing() {
    let remove = |export: &Export| fs::remove_file(export.file(CLIP_DATA)).unwrap();
    assert_refused("no-clips", remove, &[CLIP_DATA, "whole folder"]);
}

#[test]
fn a_rig_file_that_is_missing() {
    assert_refused("no-rig", |export| fs::remove_file(export.file(RIG)).unwrap(), &[RIG, "not found"]);
}

#[test]
fn a_rig_that_was_not_exported() {
    let save = |export: &Export| fs::write(export.file(RIG), include_str!("../../../sample.rig.json")).unwrap();
    assert_refused("unexported", save, &[RIG, "rigsmith export"]);
}

#[test]
fn a_model_with_another_bone() {
    let rename = |export: &Export| replace_in_model(export, "\"leftHand\"", "\"leftClaw\"");
    assert_refused("other-bone", rename, &[RIG, MODEL, "leftHand", "leftClaw"]);
}

#[test]
fn a_model_with_the_same_names_and_other_proportions() {
    let lengthen = |export: &Export| replace_in_model(export, "\"translation\":[0.", "\"translation\":[1.");
    assert_refused("other-size", lengthen, &[RIG, MODEL, "rests somewhere else"]);
}

#[test]
fn an_unknown_action_lists_the_known_ones() {
    let export = Export::mannequin("no-action", json!({}));
    let mut game = Game::new(&export);
    for _ in 0..2 {
        game.start(game.new_character().playing("moonwalk"));
    }
    assert_one_message(&export, &["\"moonwalk\"", "\"walk\""]);
}

#[test]
fn a_character_without_a_model_starts_when_it_gets_one() {
    let export = Export::mannequin("no-model", json!({}));
    let mut game = Game::new(&export);
    let hero = game.spawn(game.new_character());
    game.wait_until(|_| !logged(&export.asset("")).is_empty());
    let model = game.model(MODEL);
    game.app.world_mut().entity_mut(hero).insert(model);
    game.wait_until(|game| game.get::<Character>(hero).instance().is_some());
    assert_one_message(&export, &["WorldAssetRoot"]);
}
