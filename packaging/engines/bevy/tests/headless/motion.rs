//! Poses, root motion, props and events.

use bevy_ecs::prelude::*;
use bevy_gltf::GltfPlugin;
use bevy_gltf::convert_coordinates::GltfConvertCoordinates;
use bevy_math::{Quat, Vec3};
use bevy_rigsmith::runtime::EventKind;
use bevy_rigsmith::{Character, CharacterEvent, CharacterReady};
use bevy_transform::prelude::*;
use serde_json::json;

use crate::export::{Export, MODEL, RIG};
use crate::game::{Game, gap, logged};

/// In metres.
const SAME: f32 = 1e-4;

fn far_and_turned() -> Transform {
    Transform::from_xyz(3.0, 1.0, -2.0).with_rotation(Quat::from_rotation_y(2.0))
}

#[test]
fn nothing_piles_up_on_bones_without_a_track_or_stays_after_the_character() {
    let still = json!({"motion": {"texture": {"enabled": false}}, "springs": {"enabled": false}});
    let export = Export::mannequin("piling", still);
    let mut game = Game::new(&export);
    let (hero, plain) = (game.start(game.new_character()), game.spawn(game.model(MODEL)));
    game.character(hero).inputs.set_look_at(Some([2.0, 1.6, 1.0]), 0.5);
    game.instance(hero).skip_easing();
    game.run_frames(2);
    let first = game.pose(hero);
    assert!(gap(&first, &game.pose(plain), 1.0) > 0.01);
    game.run_frames(30);
    assert!(gap(&first, &game.pose(hero), 1.0) < SAME);

    game.app.world_mut().entity_mut(hero).remove::<Character>();
    game.run_frames(1);
    assert_eq!(game.pose(hero), game.pose(plain));
}

#[test]
fn each_of_a_crowd_moves_as_it_would_alone() {
    let export = Export::mannequin("crowd", json!({}));
    let member = |game: &mut Game, number: u8| {
        let mut character = game.new_character().playing(["walk", "run", "wave"][usize::from(number % 3)]);
        character.inputs.set_look_at(Some([0.0, 2.0, 3.0]), 1.0);
        game.start_at(character, Transform::from_xyz(f32::from(number), 0.0, 0.0))
    };
    let mut game = Game::new(&export);
    let crowd: Vec<_> = (0..12).map(|number| member(&mut game, number)).collect();
    game.run_frames(20);
    for number in [0, 4, 11] {
        let mut alone = Game::new(&export);
        let hero = member(&mut alone, number);
        alone.run_frames(20);
        assert!(gap(&alone.pose(hero), &game.pose(crowd[usize::from(number)]), 1.0) < SAME);
    }
}

#[test]
fn root_motion_moves_the_entity_as_it_would_the_pose() {
    // Stepping round to a target behind is root motion.
    let export = Export::mannequin("root-motion", json!({"motion": {"gaze": {"orientation": true}}}));
    for rotate_scene_entity in [false, true] {
        let convert_coordinates = GltfConvertCoordinates { rotate_scene_entity, rotate_meshes: false };
        let mut game = Game::with(&export, false, GltfPlugin { convert_coordinates, ..GltfPlugin::default() });
        let moved = game.start_at(game.new_character().playing("idle").moved_by_root_motion(), far_and_turned());
        let posed = game.start_at(game.new_character().playing("idle"), far_and_turned());
        let behind =
            far_and_turned().transform_point(Vec3::new(3.0, 1.6, if rotate_scene_entity { 2.0 } else { -2.0 }));
        for hero in [moved, posed] {
            game.character(hero).inputs.set_look_at(Some(behind.into()), 1.0);
        }
        for _ in 0..90 {
            game.run_frames(1);
            assert!(gap(&game.pose(moved)[1..], &game.pose(posed)[1..], 1.0) < SAME);
        }
        assert!(game.get::<Transform>(moved).rotation.angle_between(far_and_turned().rotation) > 0.5);
        assert_eq!(*game.get::<Transform>(posed), far_and_turned());
    }
}

#[test]
fn a_prop_keeps_its_place_in_a_moving_hand_under_any_parent() {
    let export = Export::mannequin("props", json!({}));
    export.run(&["grip", RIG, "builtin:sword", "--name", "sword"]);
    export.export_with(json!({}));
    let mut game = Game::new(&export);
    let shelf = game.spawn(far_and_turned().with_scale(Vec3::splat(2.0)));
    let (sword, spoon) = (game.spawn((Transform::IDENTITY, ChildOf(shelf))), game.spawn(Transform::IDENTITY));
    let mut character = game.new_character().playing("walk");
    character.hold("sword", sword, 0.0);
    character.hold("spoon", spoon, 0.0);
    let hero = game.start(character);
    let cart = game.spawn(far_and_turned());
    game.app.world_mut().entity_mut(hero).insert(ChildOf(cart));

    let hand = game.bone(hero, "rightHand");
    let in_hand = |game: &Game| GlobalTransform::from(game.get::<GlobalTransform>(sword).reparented_to(game.get(hand)));
    let first = in_hand(&game);
    assert!(game.position(sword).distance(game.position(hand)) < 0.3);
    for _ in 0..20 {
        game.get_mut::<Transform>(cart).translation.x += 0.1;
        game.run_frames(1);
        assert!(gap(&[first], &[in_hand(&game)], 1.0) < SAME);
    }
    assert_eq!(logged("no grip \"spoon\"").len(), 1);

    let left_at = game.position(sword);
    assert_eq!(game.character(hero).release("sword", 0.1), Some(sword));
    game.run_frames(10);
    assert_eq!(game.position(sword), left_at);
    let rigs = game.app.world().resource::<bevy_asset::Assets<bevy_rigsmith::Rig>>();
    let file = rigs.get(game.get::<Character>(hero).rig()).unwrap().prop_path("sword").unwrap();
    assert!(export.assets().join(file.path()).is_file());
}

#[test]
fn events_reach_the_game_with_their_character() {
    #[derive(Resource, Default)]
    struct Heard {
        ready: Vec<Entity>,
        events: Vec<CharacterEvent>,
    }
    let export = Export::mannequin("events", json!({"events": {"feet": true}}));
    let mut game = Game::new(&export);
    game.app
        .init_resource::<Heard>()
        .add_observer(|ready: On<CharacterReady>, mut heard: ResMut<Heard>| heard.ready.push(ready.entity))
        .add_systems(bevy_app::Update, |mut events: MessageReader<CharacterEvent>, mut heard: ResMut<Heard>| {
            heard.events.extend(events.read().cloned());
        });
    let waver = game.start(game.new_character().playing("wave"));
    let walker = game.start(game.new_character().playing("walk"));
    game.run_frames(75);

    let Heard { ready, events } = game.app.world().resource();
    assert_eq!(ready, &[waver, walker]);
    let of_kind = |kind| events.iter().filter(move |event| event.kind == kind);
    let markers: Vec<_> = of_kind(EventKind::Marker).map(|event| (event.character, event.name.as_str())).collect();
    assert_eq!(markers, [(waver, "hello")]);
    assert!(
        of_kind(EventKind::FootDown).filter(|event| event.character == walker && event.limb.is_some()).count() >= 2
    );
}
