//! The preview as a game: levels, paths, floors that move, and driving.

use std::sync::Arc;

use glam::{Quat, Vec3A};
use rigsmith_core::internal::api::floor_of;
use rigsmith_core::internal::document::Scene;
use rigsmith_core::internal::model::Posed;
use rigsmith_studio::bake::bake;
use rigsmith_studio::project::Project;
use rigsmith_studio::scene::{Gaits, Preview, STEP, Steering, Terrain, TriangleTree};
use serde_json::{Value, json};

use super::stage::*;
use crate::support::{corpus, library, mannequin};

pub fn staged(scene: Value) -> Project {
    let mut project = mannequin();
    project.switch_on_placement();
    project.rig.set("scene", scene).unwrap();
    project
}

pub fn play(project: &Project) -> Preview {
    Preview::new(project, &project.solver(), &project.rig.scene).unwrap()
}

fn at_end(mut preview: Preview) -> Preview {
    preview.play_to(f64::from(preview.duration()));
    preview
}

pub fn root(preview: &Preview) -> Vec3A {
    preview.world_from_model().translation
}

pub fn block(base: [f32; 3], size: [f32; 3]) -> Value {
    json!({"kind": "wall", "place": {"position": base}, "size": size})
}

fn stairs() -> Value {
    json!({"kind": "stairs", "place": {"position": [0, 0, 4]}, "size": [4, 1, 1], "steps": {}})
}

#[test]
fn steps_have_their_own_size_and_old_stairs_keep_theirs() {
    let height = |surface: Value, z: f32| {
        let terrain = play(&staged(json!({ "surfaces": [surface] }))).terrain;
        terrain.ray(Vec3A::new(0.1, 9.0, z), Vec3A::NEG_Y, 20.0).unwrap().point.y
    };
    let first_riser = 4.0 - 0.75 - 5.0 * 0.29;
    for step in 0..6 {
        for into in [0.005, 0.285] {
            below((height(stairs(), first_riser + step as f32 * 0.29 + into) - (step + 1) as f32 * 0.17).abs(), 1e-4);
        }
    }
    below((height(json!({"kind": "stairs", "size": [1, 2, 8.75]}), -2.9) - 1.0).abs(), 1e-4);
}

#[test]
fn a_ray_meets_a_level_however_it_is_wound_and_slips_through_no_seam() {
    let mut terrain = play(&staged(json!({"surfaces": [{"kind": "rough", "size": [7, 0.3, 7]}]}))).terrain;
    let flipped = terrain.meshes[0].tree.triangles.iter().map(|&[a, b, c]| [a, c, b]).collect();
    let right_way = terrain.clone();
    terrain.meshes[0].tree = Arc::new(TriangleTree::new(Arc::new(flipped)));
    // On every corner and edge.
    for (x, z) in (-13..=13).flat_map(|x| (-13..=13).map(move |z| (x, z))) {
        let cast =
            |terrain: &Terrain| terrain.ray(Vec3A::new(x as f32, 8.0, z as f32) * 0.25, Vec3A::NEG_Y, 5.0).unwrap();
        below(cast(&terrain).point.distance(cast(&right_way).point), 1e-5);
        above(cast(&terrain).normal.y, 0.5);
    }
    assert!(terrain.ray(Vec3A::Y, Vec3A::NEG_Y, 0.5).is_none() && terrain.ray(Vec3A::NAN, Vec3A::NEG_Y, 5.0).is_none());
}

#[test]
fn an_edit_or_a_new_scale_builds_no_new_tree() {
    let mut project = mannequin();
    project.rig.scene.surfaces = vec![project.level("builtin:bottle", None).unwrap()];
    let top = |preview: &Preview| preview.terrain.ray(Vec3A::Y * 9.0, Vec3A::NEG_Y, 20.0).unwrap().point.y;
    let before = play(&project);
    project.rig.scene.surfaces[0].size = [3.0; 3];
    let after = play(&project.clone());
    assert!(Arc::ptr_eq(&before.terrain.meshes[0].tree, &after.terrain.meshes[0].tree));
    below((top(&after) - 3.0 * top(&before)).abs(), 1e-4);
}

#[test]
fn a_path_is_walked_at_the_clips_pace_and_facing_the_way() {
    let project = staged(json!({"clip": "walk", "surfaces": [{}], "path": [[1, 0, 1], [1, 0, 5], [5, 0, 5]]}));
    let mut preview = play(&project);
    assert!(
        preview.has_history() && preview.path_warnings().is_empty() && floor_of(&preview.inputs, LEFT_FOOT).is_none()
    );
    // The pace is measured on the straight, since the runtime's speed factor slows a turn.
    let mut straight = staged(json!({"clip": "walk", "surfaces": [{}], "path": [[0, 0, 0], [6, 0, 0]]}));
    for is_placed in [true, false] {
        straight.rig.placement.enabled = is_placed;
        below((play(&straight).duration() - 5.0).abs(), 0.05);
    }
    while preview.time < f64::from(preview.duration()) {
        let before = root(&preview);
        preview.play_to(preview.time + STEP);
        let facing = preview.world_from_model().transform_vector3a(Vec3A::Z);
        above((root(&preview) - before).normalize().dot(facing), 0.99);
    }
    below(root(&preview).distance(Vec3A::new(5.0, 0.0, 5.0)), 0.05);
}

#[test]
fn stairs_take_longer_and_a_comparison_goes_the_same_way() {
    let flat = play(&staged(json!({"clip": "walk", "surfaces": [{}], "travel": 8})));
    let project = staged(json!({"clip": "walk", "surfaces": [{}, stairs()], "travel": 8}));
    let mut after = play(&project);
    above(after.duration(), flat.duration() + 1.0);
    below((after.trail().iter().map(|place| place.y).fold(0.0, f32::max) - 1.02).abs(), MM);
    let mut before = Preview::new(&project, &project.solver_before(), &project.rig.scene).unwrap();
    let mut coarse = after.clone();
    [&mut before, &mut after].into_iter().for_each(|preview| preview.play_to(4.0));
    below(root(&before).distance(root(&after)), MM);
    (1..=40).for_each(|frame| coarse.advance_to(f64::from(frame) / 10.0, 0.1));
    below(root(&coarse).distance(root(&after)), MM);
}

#[test]
fn the_character_goes_under_a_lintel_and_falls_from_a_ledge() {
    let surfaces = json!([{}, block([0.0, 0.0, 0.0], [3.0, 2.0, 4.0]), block([0.0, 4.0, 1.0], [3.0, 0.3, 0.5])]);
    let preview = play(&staged(json!({"clip": "walk", "surfaces": surfaces, "path": [[0, 2, 0], [0, 2, 5]]})));
    let trail = preview.trail();
    assert!(trail.iter().filter(|place| place.z < 2.0).all(|place| (place.y - 2.0).abs() < MM));
    assert!(trail.windows(2).all(|pair| pair[0].distance(pair[1]) < 0.15));
    below(root(&at_end(preview)).y.abs(), MM);
}

#[test]
fn a_start_inside_a_slab_comes_out_on_top_of_it() {
    let surfaces = json!([{}, block([0.0, -1.0, 0.0], [9.0, 2.0, 9.0]), block([0.0, 3.5, 0.0], [9.0, 0.2, 9.0])]);
    below((root(&play(&staged(json!({"clip": "idle", "surfaces": surfaces, "path": [[0, 0, 0]]})))).y - 1.0).abs(), MM);
}

#[test]
fn what_is_wrong_with_a_path_is_said() {
    let path = json!([[0, 0, 0], [0, 0, 4]]);
    let slab = block([0.0, -1.0, 0.0], [2.0, 1.0, 2.0]);
    for (clip, surfaces, words) in [
        ("idle", json!([{}]), "stops after 0.0"),
        ("walk", json!([slab]), "no ground below"),
        ("walk", json!([{}, block([0.0, 0.0, 2.0], [2.0, 2.0, 0.2])]), "higher than a step"),
    ] {
        let preview = at_end(play(&staged(json!({"clip": clip, "surfaces": surfaces, "path": path}))));
        assert!(matches!(preview.path_warnings(), [only] if only.contains(words)), "{:?}", preview.path_warnings());
        assert!(preview.pose().model.iter().all(|matrix| matrix.is_finite()) && root(&preview).y.abs() < MM);
    }
    for path in [json!([[0, 0, 0], [0, 0, 0]]), json!([[0, 0, 0], [0, 0, 1], [0, 0, 0]]), json!([[1e30, 0, 0]])] {
        let preview = at_end(play(&staged(json!({"clip": "walk", "surfaces": [{}], "path": path}))));
        below(root(&preview).length(), 0.1);
    }
}

/// Where the last animation of a GLB ends with the hips, and the way that they then face.
fn baked_end(project: &Project) -> (Vec3A, Vec3A) {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("baked.glb");
    std::fs::write(&file, bake(project, &project.rig.scene, 30.0).unwrap()).unwrap();
    let model = library().get(file.to_str().unwrap()).unwrap();
    let (skeleton, clip) = (&model.character.skeleton, model.character.clips.last().unwrap());
    let (mut pose, mut weights) = (Posed::at_rest(skeleton), model.character.rest_weights());
    clip.compiled(skeleton.rest(), &weights).sample(clip.duration, &mut pose.local, &mut weights);
    pose.refresh_all(skeleton);
    let hips = skeleton.find("hips").unwrap();
    (pose.position(hips), pose.turn_from_rest(skeleton, hips) * Vec3A::Z)
}

#[test]
fn a_bake_has_the_travel_and_the_turn_also_of_a_clip_that_travels() {
    let mut project = staged(json!({"clip": "walk", "surfaces": [{}], "path": [[0, 0, 0], [0, 0, 3], [-3, 0, 3]]}));
    assert!(!project.root_travel_of("walk"));
    // A walk that travels is made by baking one.
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("travelling.glb");
    let straight = Scene { clip: Some("walk".to_owned()), travel: 1.28, ..Scene::default() };
    std::fs::write(&file, bake(&mannequin(), &straight, 30.0).unwrap()).unwrap();
    let travelling = project.add_clip(file.to_str().unwrap(), "walk (solved)").unwrap();
    assert!(project.root_travel_of(&travelling));
    for clip in ["walk".to_owned(), travelling] {
        project.rig.scene.clip = Some(clip);
        // The pace is measured on the straight, since the runtime's speed factor slows a turn by up to 0.65 s.
        let straight = Scene { path: project.rig.scene.path[..2].to_vec(), ..project.rig.scene.clone() };
        below((Preview::new(&project, &project.solver(), &straight).unwrap().duration() - 3.0 / 1.2).abs(), 0.1);
        let (hips, facing) = baked_end(&project);
        below(hips.with_y(0.0).distance(Vec3A::new(-3.0, 0.0, 3.0)), 0.1);
        above(facing.dot(Vec3A::NEG_X), 0.95);
    }
}

#[test]
fn a_platform_carries_the_character_and_its_feet() {
    let mut platform = block([0.5, 0.0, 0.0], [3.0, 0.1, 3.0]);
    platform["motion"] = json!({"shift": [2, 1, 0], "degrees": 90, "seconds": 6});
    let mut preview = play(&staged(json!({"clip": "idle", "surfaces": [{}, platform]})));
    assert_eq!(preview.duration(), 6.0);
    let foot = preview.bound().skeleton.find("leftFoot").unwrap();
    let on_platform = |preview: &Preview| {
        let platform_from_model = preview.terrain.meshes[1].world_from_mesh.inverse() * preview.world_from_model();
        platform_from_model.transform_point3a(preview.pose().position(foot))
    };
    let start = on_platform(&preview);
    for tenth in 1..=30 {
        preview.play_to(f64::from(tenth) / 10.0);
        below(on_platform(&preview).distance(start), 5.0 * MM);
    }
    below(
        root(&preview)
            .distance(Vec3A::new(2.5, 1.1, 0.0) + Quat::from_rotation_y(90_f32.to_radians()) * Vec3A::X * -0.5),
        0.03,
    );
}

#[test]
fn a_driven_character_climbs_stairs_stops_at_a_wall_strafes_and_stands() {
    let project = staged(json!({"clip": "idle", "surfaces": [{}, stairs(), block([0.0, 0.0, 8.0], [20.0, 2.0, 0.2])]}));
    let gaits = Gaits { moving: "walk".to_owned(), still: "idle".to_owned() };
    let mut preview =
        Preview::driven(&project, &project.solver(), &project.rig.scene, &gaits, &play(&project)).unwrap();
    let mut drive = |direction: Vec3A, strafes: bool, seconds: f64| {
        preview.steer(Steering { direction, strafes });
        preview.play_to(preview.time + seconds);
        (
            root(&preview),
            preview.world_from_model().transform_vector3a(Vec3A::Z),
            preview.instance.action().unwrap().to_owned(),
        )
    };
    below(drive(Vec3A::ZERO, false, 1.0).0.length(), MM);
    let (at_wall, _, action) = drive(Vec3A::Z, false, 16.0);
    assert!((7.2..7.7).contains(&at_wall.z) && action == "idle", "{at_wall} {action}");
    let (aside, facing, action) = drive(Vec3A::X, true, 2.0);
    assert!(aside.x > 1.5 && facing.z > 0.999 && action == "walk", "{aside} {facing} {action}");
    above(drive(Vec3A::X, false, 1.0).1.x, 0.99);
    let stopped = drive(Vec3A::ZERO, false, 1.0).0;
    below(drive(Vec3A::ZERO, false, 1.0).0.distance(stopped), MM);
}

#[test]
fn the_stairs_of_a_real_level_are_climbed() {
    let Some(file) = corpus("levels/kaykit_stairs_walled.glb") else { return };
    let mut project = staged(json!({"clip": "walk", "path": [[0, 0, 1.6], [0, 0, 0.05]]}));
    project.rig.scene.surfaces = vec![project.level(file.to_str().unwrap(), Some(0.4)).unwrap()];
    assert_eq!(project.rig.scene.surface_name(0), "kaykit_stairs_walled");
    above(root(&at_end(play(&project))).y, 1.3);
}

#[test]
fn a_picture_begins_beyond_a_roof_that_hides_the_character_but_not_beyond_a_post() {
    let (eye, target) = (Vec3A::new(0.0, 9.0, -8.0), Vec3A::Y);
    let depth = |cover: Value| {
        play(&staged(json!({"clip": "idle", "surfaces": [{}, cover], "path": [[0, 0, 0]]}))).depth_of_cover(eye, target)
    };
    let under_roof = depth(block([0.0, 4.0, 0.0], [20.0, 0.2, 20.0]));
    above(under_roof, 5.0 * 2.0_f32.sqrt());
    below(under_roof, eye.distance(target) - 1.0);
    assert_eq!(depth(block([0.0, 0.0, -2.0], [0.1, 6.0, 0.1])), 0.0);
}
