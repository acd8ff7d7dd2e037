//! The plug-in gives the editor's pose. The editor's is read from `rigsmith bake`, as Bevy plays that at its keys.

use std::fs;

use bevy_animation::{AnimationClip, AnimationPlayer};
use bevy_asset::Assets;
use bevy_ecs::prelude::*;
use bevy_math::{Quat, Vec3};
use bevy_mesh::morph::MorphWeights;
use bevy_rigsmith::runtime::Hit;
use bevy_rigsmith::{Animation, Character, CharacterReady};
use bevy_transform::prelude::*;
use serde_json::{Value, json};

use crate::export::{BAKE, Export, FPS, MODEL, RIG, corpus};
use crate::game::{Game, gap};

/// In metres.
const TOLERANCE: f32 = 1e-4;
const WEIGHT_TOLERANCE: f32 = 1e-3;
/// By which the rig must change the plain animation for agreement to say anything, in metres.
const CLEAR_EFFECT: f32 = 0.005;
const TARGET: [f32; 3] = [2.0, 1.9, 1.5];

struct Frame {
    pose: Vec<GlobalTransform>,
    weights: Vec<f32>,
}

impl Frame {
    fn of(game: &Game, model: Entity) -> Self {
        let morphs = game.descendants(model).into_iter().filter_map(|node| game.app.world().get::<MorphWeights>(node));
        // The first is the model's own root, which a game moves and a bake does not.
        Self { pose: game.pose(model).split_off(1), weights: morphs.flat_map(MorphWeights::weights).copied().collect() }
    }
}

/// The editor steps by the differences of these, which are not all the same number.
fn time_of(frame: usize) -> f32 {
    (frame as f64 / f64::from(FPS)) as f32
}

/// All but the last, where the editor stops and a game's loop starts again.
fn baked_frames(export: &Export) -> Vec<Frame> {
    let mut game = Game::new(export);
    let clip = game.clip(BAKE, None);
    let seconds = game.app.world().resource::<Assets<AnimationClip>>().get(&clip).unwrap().duration();
    let model = game.spawn(game.model(BAKE));
    game.animate(model, clip);
    let frame = |index| {
        let world = game.app.world_mut();
        for mut player in world.query::<&mut AnimationPlayer>().iter_mut(world) {
            player.playing_animations_mut().for_each(|(_, playing)| _ = playing.set_seek_time(time_of(index)));
        }
        game.update(0.0);
        Frame::of(&game, model)
    };
    (0..((seconds * FPS) as usize).max(1)).map(frame).collect()
}

/// The hero is at its first frame. `before` makes the game's calls for each later one.
fn assert_agrees(game: &mut Game, hero: Entity, baked: &[Frame], mut before: impl FnMut(&mut Game, &Frame)) {
    let rig: Value = serde_json::from_slice(&fs::read(game.export.file(RIG)).unwrap()).unwrap();
    let units_a_metre = 1.0 / rig["metresPerUnit"].as_f64().unwrap_or(1.0) as f32;
    let (mut distance, mut weight) = (0.0_f32, 0.0_f32);
    for (index, baked) in baked.iter().enumerate() {
        if index > 0 {
            before(game, baked);
            game.update(time_of(index) - time_of(index - 1));
        }
        let played = Frame::of(game, hero);
        distance = distance.max(gap(&played.pose, &baked.pose, units_a_metre));
        assert_eq!(played.weights.len(), baked.weights.len());
        weight = played.weights.iter().zip(&baked.weights).map(|(a, b)| (a - b).abs()).fold(weight, f32::max);
    }
    let (name, animation) = (game.export.name.clone(), game.character(hero).animation);
    let apart = format!("{:.4} mm and {weight:.1e} of a shape's weight", 1e3 * distance);
    println!("{name}, on {animation:?}'s animation, is within {apart} of the editor, over {} frames", baked.len());
    assert!(distance < TOLERANCE && weight < WEIGHT_TOLERANCE, "{name} is {apart} from the editor");
}

/// A look with a held hand, breath and a face. A bake starts with its springs under way, so they are off.
fn looking() -> Value {
    json!({
        "hold": {"enabled": true, "leftHand": {"weight": 1}},
        "motion": {"texture": {"enabled": true}},
        "face": {"enabled": true},
        "contact": {"feet": {"enabled": false}},
        "placement": {"enabled": false},
        "springs": {"enabled": false},
    })
}

/// With no clip, it looks from the rest pose.
fn assert_look_agrees(export: &Export, clip: Option<&str>) {
    let look = format!("--look-at={}", TARGET.map(|number| number.to_string()).join(","));
    export.bake(&clip.map_or(vec![look.as_str()], |clip| vec![&look, "--clip", clip]));
    let baked = baked_frames(export);
    let looking = |mut character: Character| {
        character.inputs.set_look_at(Some(TARGET), 1.0);
        character
    };
    if let Some(clip) = clip {
        let mut game = Game::new(export);
        let hero = game.start(looking(game.new_character().playing(clip)));
        assert_agrees(&mut game, hero, &baked, |_, _| {});
    }

    let mut game = Game::new(export);
    let clip = clip.map(|clip| game.clip(MODEL, Some(clip)));
    let hero = game.spawn(game.model(MODEL));
    game.wait_until(|game| !game.descendants(hero).is_empty());
    if let Some(clip) = clip {
        game.animate(hero, clip);
    }
    game.update(0.0);
    assert!(gap(&Frame::of(&game, hero).pose, &baked[0].pose, 1.0) > CLEAR_EFFECT, "the rig does nothing");
    let character = looking(game.new_character());
    assert_eq!(character.animation, Animation::Bevy);
    game.app.world_mut().entity_mut(hero).insert(character);
    game.wait_until(|game| game.get::<Character>(hero).instance().is_some());
    assert_agrees(&mut game, hero, &baked, |_, _| {});
}

#[test]
fn the_mannequin_agrees_on_either_animation() {
    assert_look_agrees(&Export::mannequin("mannequin", looking()), Some("walk"));
}

fn assert_corpus_agrees(models: &[&str]) {
    let Some(corpus) = corpus() else { return };
    for model in models {
        let model = corpus.join(model);
        let export = Export::of_model(model.file_stem().unwrap().to_str().unwrap(), &model, looking());
        let report = export.run(&["inspect", export.file(MODEL).to_str().unwrap(), "--json"]);
        let report: Value = serde_json::from_slice(&report).unwrap();
        let clips = || report["clips"].as_array().unwrap().iter().filter_map(|clip| clip["name"].as_str());
        let walk = clips().find(|name| name.to_lowercase().contains("walk"));
        assert_look_agrees(&export, walk.or(clips().next()));
    }
}

#[test]
fn corpus_characters_agree_on_either_animation() {
    assert_corpus_agrees(&[
        "humanoids/robot_expressive.glb",
        "humanoids/kaykit_knight.glb",
        "humanoids/gdquest_mannequiny.glb",
        "humanoids/rocketbox_male_adult_17.glb",
        "creatures/khronos_fox.glb",
    ]);
}

const RISE: f32 = 0.17;
const TREAD: f32 = 0.29;
const STEPS: u8 = 5;
/// Along +Z.
const FIRST_STEP: f32 = 1.0;

fn stairs_height(z: f32) -> f32 {
    RISE * ((z - FIRST_STEP) / TREAD + 1.0).floor().clamp(0.0, f32::from(STEPS))
}

/// The treads alone, which are all that a ray straight down meets.
fn write_stairs(export: &Export) {
    let edges = (0..STEPS).map(|step| FIRST_STEP + TREAD * f32::from(step));
    let edges: Vec<f32> = [-10.0].into_iter().chain(edges).chain([10.0]).collect();
    let mut corners = Vec::new();
    for tread in edges.windows(2) {
        let (near, far) = (tread[0], tread[1]);
        let quad = [(-5.0, near), (-5.0, far), (5.0, far), (-5.0, near), (5.0, far), (5.0, near)];
        corners.extend(quad.map(|(x, z)| [x, stairs_height(near.midpoint(far)), z]));
    }
    let bytes: Vec<u8> = corners.as_flattened().iter().flat_map(|number| number.to_le_bytes()).collect();
    let gltf = json!({
        "asset": {"version": "2.0"},
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": corners.len()}],
        "bufferViews": [{"buffer": 0, "byteLength": bytes.len()}],
        "buffers": [{"uri": "stairs.bin", "byteLength": bytes.len()}],
    });
    fs::write(export.file("stairs.bin"), bytes).unwrap();
    fs::write(export.file("stairs.gltf"), gltf.to_string()).unwrap();
}

fn answer_probes(game: &mut Game, hero: Entity) {
    game.character(hero).cast_probes(|ray, length| {
        let point = ray.origin.with_y(stairs_height(ray.origin.z));
        (0.0..=length).contains(&(ray.origin.y - point.y)).then(|| Hit::new(point.into(), Vec3::Y.into()))
    });
}

#[test]
fn a_walk_up_stairs_agrees() {
    /// How often the editor answers the probes before it starts.
    const SETTLING_ROUNDS: usize = 12;
    let export = Export::mannequin("stairs", json!({"springs": {"enabled": false}}));
    write_stairs(&export);
    export.bake(&["--clip", "walk", "--level", export.file("stairs.gltf").to_str().unwrap(), "--path=0,0,0,0,0,3.5"]);
    let baked = baked_frames(&export);
    // The mannequin's first node has no animation of its own, so a bake has the root's way in it.
    let root = |frame: &Frame| frame.pose[0].compute_transform();
    assert!(root(baked.last().unwrap()).translation.y > 0.8);
    assert!(root(&baked[0]).rotation.angle_between(Quat::IDENTITY) < 0.1);

    let mut game = Game::new(&export);
    game.app.add_observer(|ready: On<CharacterReady>, mut characters: Query<&mut Character>| {
        characters.get_mut(ready.entity).unwrap().instance_mut().unwrap().set_speed_factor_applied(true);
    });
    let hero = game.start_at(game.new_character().playing("walk"), root(&baked[0]));
    for _ in 1..SETTLING_ROUNDS {
        answer_probes(&mut game, hero);
        game.instance(hero).skip_easing();
        game.update(0.0);
    }
    assert_agrees(&mut game, hero, &baked, |game, frame| {
        answer_probes(game, hero);
        *game.get_mut(hero) = root(frame);
    });
}
