//! Level of detail, by hand and by distance.

use bevy_camera::{Camera, Camera2d, Camera3d};
use bevy_ecs::prelude::*;
use bevy_rigsmith::DetailByDistance;
use bevy_rigsmith::runtime::Detail::{self, Distant, Full, Medium};
use bevy_transform::prelude::*;
use serde_json::json;

use crate::export::{Export, MODEL};
use crate::game::{Game, gap};

fn detail_in_the_next_frame(game: &mut Game, hero: Entity) -> Detail {
    game.run_frames(1);
    game.instance(hero).detail()
}

#[test]
fn a_detail_that_is_set_before_loading_is_kept_and_a_distant_character_moves_in_every_frame() {
    let export = Export::mannequin("detail-by-hand", json!({}));
    let mut game = Game::new(&export);
    let clip = game.clip(MODEL, Some("walk"));
    let characters = [game.new_character().playing("walk"), game.new_character()];
    let [by_rig, by_bevy] = characters.map(|mut character| {
        character.detail = Distant;
        game.start(character)
    });
    game.animate(by_bevy, clip);
    game.run_frames(20);
    for hero in [by_rig, by_bevy] {
        for _ in 0..8 {
            let before = game.pose(hero);
            assert_eq!(detail_in_the_next_frame(&mut game, hero), Distant);
            assert!(gap(&before, &game.pose(hero), 1.0) > 0.005);
        }
        game.character(hero).detail = Full;
        assert_eq!(detail_in_the_next_frame(&mut game, hero), Full);
    }
}

#[test]
fn detail_follows_the_distance_and_does_not_flicker_at_a_border() {
    let export = Export::mannequin("detail-by-distance", json!({}));
    let mut game = Game::new(&export);
    let hero = game.start(game.new_character().playing("walk"));
    let cart = game.spawn(Transform::from_xyz(100.0, 0.0, 0.0));
    game.app.world_mut().entity_mut(hero).insert((DetailByDistance::new(10.0, 30.0), ChildOf(cart)));
    let camera = game.spawn((Camera3d::default(), Transform::from_xyz(100.0, 0.0, 0.0)));
    let away = [(9.9, Full), (10.1, Medium), (9.9, Medium), (29.9, Medium), (30.1, Distant), (29.9, Distant)];
    let back = [(27.1, Distant), (26.9, Medium), (29.9, Medium), (9.1, Medium), (8.9, Full), (9.9, Full)];
    let cuts = [(500.0, Distant), (1.0, Full)];
    for (distance, wanted) in away.into_iter().chain(back).chain(cuts) {
        game.get_mut::<Transform>(camera).translation.z = distance;
        assert_eq!(detail_in_the_next_frame(&mut game, hero), wanted, "at {distance}");
    }
}

#[test]
fn the_nearest_active_3d_camera_counts() {
    let export = Export::mannequin("detail-cameras", json!({}));
    let mut game = Game::new(&export);
    let hero = game.start(game.new_character());
    game.app.world_mut().entity_mut(hero).insert(DetailByDistance::new(10.0, 30.0));
    game.spawn(Camera2d);
    game.character(hero).detail = Medium;
    assert_eq!(detail_in_the_next_frame(&mut game, hero), Medium);

    game.spawn((Camera3d::default(), Transform::from_xyz(0.0, 0.0, 50.0)));
    let near = game.spawn((Camera3d::default(), Transform::from_xyz(2.0, 0.0, 0.0)));
    assert_eq!(detail_in_the_next_frame(&mut game, hero), Full);
    game.get_mut::<Camera>(near).is_active = false;
    assert_eq!(detail_in_the_next_frame(&mut game, hero), Distant);
}
