//! Shapes, visibility and materials.

use bevy_camera::visibility::Visibility;
use bevy_mesh::morph::MorphWeights;
use serde_json::json;

use crate::export::Export;
use crate::game::Game;

#[test]
fn the_games_own_shapes_show_beside_the_rigs() {
    for (face_is_on, plays_actions) in [(true, false), (true, true), (false, false), (false, true)] {
        let export = Export::mannequin("shapes", json!({"face": {"enabled": face_is_on, "blink": {"enabled": false}}}));
        let mut game = Game::new(&export);
        let hero = game.start(if plays_actions { game.new_character().playing("idle") } else { game.new_character() });
        let solver = game.character(hero).solver().unwrap().clone();
        let place = |name| solver.shape_names().position(|(_, shape)| shape == name).unwrap();
        let (own, rigs) = (place("jawOpen"), place("cheekPuff"));
        let face = game.bone(hero, "face");

        game.get_mut::<MorphWeights>(face).weights_mut()[own] = 0.4;
        let head = game.position(game.bone(hero, "head"));
        game.character(hero).inputs.set_touch_point(0, Some(head.into()));
        game.run_frames(30);
        let weights = game.get::<MorphWeights>(face).weights();
        assert!((weights[own] - 0.4).abs() < 1e-3 && weights[rigs] > 0.5, "{face_is_on} {plays_actions} {weights:?}");

        game.get_mut::<MorphWeights>(face).weights_mut()[own] = 0.0;
        game.character(hero).inputs.set_touch_point(0, None);
        game.run_frames(60);
        assert!(game.get::<MorphWeights>(face).weights().iter().all(|weight| weight.abs() < 1e-3));
    }
}

#[test]
fn a_layer_hides_a_node_and_so_can_the_game() {
    let export = Export::mannequin("visibility", json!({}));
    let mut game = Game::new(&export);
    let hero = game.start(game.new_character());
    let (face, hand) = (game.bone(hero, "face"), game.bone(hero, "leftHand"));
    *game.get_mut(hand) = Visibility::Hidden;
    for (value, expected) in [(1.0, Visibility::Hidden), (0.0, Visibility::Inherited)] {
        assert!(game.instance(hero).set_layer_parameter("Faceless", value));
        game.run_frames(2);
        assert_eq!(*game.get::<Visibility>(face), expected);
        assert_eq!(*game.get::<Visibility>(hand), Visibility::Hidden);
    }
}

#[cfg(feature = "materials")]
#[test]
fn a_layer_colours_one_character_and_not_those_that_share_its_material() {
    use bevy_asset::{AssetApp, Assets};
    use bevy_color::Color;
    use bevy_mesh::Mesh3d;
    use bevy_pbr::{MeshMaterial3d, StandardMaterial};

    let export = Export::mannequin("materials", json!({}));
    let mut game = Game::new(&export);
    game.app.init_asset::<StandardMaterial>();
    let [hero, other] = [(); 2].map(|()| game.start(game.new_character()));
    // With no renderer, Bevy gives the meshes no materials.
    let shared = game.app.world_mut().resource_mut::<Assets<StandardMaterial>>().add(Color::WHITE);
    let meshes = |game: &Game, character| -> Vec<_> {
        game.descendants(character).into_iter().filter(|&part| game.app.world().get::<Mesh3d>(part).is_some()).collect()
    };
    for mesh in [meshes(&game, hero), meshes(&game, other)].concat() {
        game.app.world_mut().entity_mut(mesh).insert(MeshMaterial3d(shared.clone()));
    }
    let red_meshes = |game: &Game, character| {
        let materials = game.app.world().resource::<Assets<StandardMaterial>>();
        let color = |mesh| materials.get(&game.get::<MeshMaterial3d<StandardMaterial>>(mesh).0).unwrap().base_color;
        meshes(game, character).into_iter().filter(|&mesh| color(mesh) == Color::linear_rgb(1.0, 0.0, 0.0)).count()
    };

    assert!(game.instance(hero).set_layer_parameter("Red", 1.0));
    game.run_frames(30);
    assert!((1..meshes(&game, hero).len()).contains(&red_meshes(&game, hero)));
    assert_eq!(red_meshes(&game, other), 0);
    assert!(game.instance(hero).set_layer_parameter("Red", 0.0));
    game.run_frames(30);
    assert_eq!(red_meshes(&game, hero), 0);
}
