//! Scenes with no way to go, whose feet the runtime places.

use glam::{Quat, Vec3A};
use rigsmith_core::internal::api::floor_of;
use rigsmith_core::internal::contact::slot_index;
use rigsmith_studio::project::Project;
use rigsmith_studio::scene::{Preview, STEP};
use serde_json::{Value, json};

use super::levels::{block, play, root, staged};
use super::stage::*;

fn floor(height: f32, degrees: f32) -> Value {
    json!({"place": {"position": [0, height, 0], "rotation": Quat::from_rotation_z(degrees.to_radians()).to_array()}})
}

fn on_floor(clip: &str, height: f32, degrees: f32) -> Project {
    staged(json!({"clip": clip, "surfaces": [floor(height, degrees)]}))
}

fn at(preview: &Preview, bone: &str) -> Vec3A {
    preview.world_from_model().transform_point3a(preview.pose().position(preview.bound().skeleton.find(bone).unwrap()))
}

/// Of each foot's lowest marker over the ground under it.
fn sole_heights(preview: &Preview) -> [f32; 2] {
    let bound = preview.bound();
    [LEFT_FOOT, RIGHT_FOOT].map(|foot| {
        let markers =
            bound.contact.limbs[slot_index(foot)].as_ref().unwrap().sole.posed(&bound.skeleton, preview.pose());
        let points = markers.iter().map(|marker| preview.world_from_model().transform_point3a(marker));
        let height = |point: Vec3A| preview.terrain.under(point, Vec3A::Y, 0.3).unwrap().height(point);
        points.map(height).fold(f32::MAX, f32::min)
    })
}

#[track_caller]
fn assert_stands(preview: &Preview) {
    let heights = sole_heights(preview);
    assert!(heights.iter().all(|height| height.abs() < 3.0 * MM), "{heights:?} at {} s", preview.time);
}

#[test]
fn the_runtime_places_the_feet_on_a_floor_of_any_height_and_tilt() {
    for (height, degrees) in [(0.0, 0.0), (0.07, 15.0), (2.0, -25.0), (-3.0, 10.0)] {
        let mut preview = play(&on_floor("idle", height, degrees));
        assert!(floor_of(&preview.inputs, LEFT_FOOT).is_none() && !preview.is_walking() && !preview.has_history());
        for time in [0.0, 0.5, 1.5] {
            preview.play_to(time);
            assert_eq!([0, 1].map(|leg| preview.state().placement.is_planted(leg)), [Some(true); 2]);
            assert_stands(&preview);
        }
        below((root(&preview).y - height).abs(), 0.01);
        below(preview.steady_root().length(), MM);
    }
}

#[test]
fn with_placement_off_each_foot_gets_its_plane_and_the_root_stays() {
    let mut project = on_floor("idle", 0.07, 15.0);
    project.rig.placement.enabled = false;
    let preview = play(&project);
    assert!(floor_of(&preview.inputs, LEFT_FOOT).is_some() && root(&preview) == Vec3A::ZERO);
}

#[test]
fn the_feet_stay_on_a_floor_that_is_dragged_while_time_stands_still() {
    for path in [json!([]), json!([[0, 0, 0]])] {
        let scene = |height, degrees| json!({"clip": "idle", "surfaces": [floor(height, degrees)], "path": path});
        let mut preview = play(&staged(scene(0.0, 0.0)));
        preview.play_to(1.0);
        for part in (1..=10_u8).map(f32::from) {
            let mut edited = play(&staged(scene(0.03 * part, 2.0 * part)));
            edited.continue_from(&preview);
            // A paused editor does so in every frame.
            (0..8).for_each(|_| edited.finish_easing());
            assert_stands(&edited);
            preview = edited;
        }
    }
}

#[test]
fn an_edit_while_paused_leaves_a_swinging_foot_where_it_is() {
    let project = staged(json!({"clip": "walk", "surfaces": [floor(0.0, 10.0)], "travel": 4}));
    let mut preview = play(&project);
    for time in [1.2, 1.5, 1.8] {
        preview.play_to(time);
        let mut edited = play(&project);
        edited.continue_from(&preview);
        edited.finish_easing();
        below(largest_move(edited.pose(), preview.pose()), MM);
    }
}

#[test]
fn a_jump_in_time_gives_the_same_pose_whatever_came_before() {
    let mut preview = play(&on_floor("walk", 0.0, 10.0));
    let mut direct = preview.clone();
    direct.settle_at(0.3);
    preview.play_to(0.8);
    preview.settle_at(0.3);
    below(largest_move(preview.pose(), direct.pose()), 0.01 * MM);
}

#[test]
fn a_walk_on_the_spot_keeps_its_strides_and_closes_its_loop() {
    for (path, degrees) in [(json!([]), 0.0), (json!([]), 12.0), (json!([[0, 0, 0]]), 0.0)] {
        let mut project = staged(json!({"clip": "walk", "surfaces": [floor(0.0, degrees)], "path": path}));
        let mut placed = play(&project).with_springs_under_way();
        let first = placed.pose().clone();
        project.rig.placement.enabled = false;
        let mut plain = play(&project);
        while placed.time < f64::from(placed.duration()) {
            let time = (placed.time + STEP).min(f64::from(placed.duration()));
            [&mut placed, &mut plain].into_iter().for_each(|preview| preview.play_to(time));
            below((at(&placed, "leftFoot").z - at(&plain, "leftFoot").z).abs(), 0.05);
            // The sole rests on its skin, which leaves a corner of its outline 3.4 mm under as it rolls.
            above(sole_heights(&placed).into_iter().fold(f32::MAX, f32::min), -5.0 * MM);
        }
        below(root(&placed).length(), MM);
        if !placed.has_walker() {
            below(largest_move(placed.pose(), &first), 5.0 * MM);
        }
    }
}

#[test]
fn one_who_sits_does_not_stand_on_the_chair() {
    let chair = block([0.0, 0.0, -0.15], [0.4, 0.42, 0.4]);
    let mut preview = play(&staged(json!({"clip": "sit-at-desk", "surfaces": [{}, chair]})));
    preview.play_to(1.0);
    below(root(&preview).length(), MM);
    below(at(&preview, "leftFoot").y, 0.15);
}

#[test]
fn a_character_that_is_shaken_takes_its_feet_along_and_stands_again() {
    let mut preview = play(&on_floor("idle", 0.5, 10.0));
    let before = at(&preview, "hips");
    preview.displace(Vec3A::new(0.3, 0.2, 0.0));
    preview.play_to(1.0);
    below((at(&preview, "hips") - before).distance(Vec3A::new(0.3, 0.2, 0.0)), 0.04);
    preview.displace(Vec3A::ZERO);
    preview.play_to(2.5);
    assert_stands(&preview);
}

#[test]
fn a_run_that_starts_in_the_air_starts_at_its_full_stride() {
    let mut project = on_floor("run", 0.0, 0.0);
    let mut placed = play(&project);
    project.rig.placement.enabled = false;
    let mut plain = play(&project);
    for start in (0..10).map(|part| f64::from(part) * 0.05) {
        for preview in [&mut placed, &mut plain] {
            preview.settle_at(start);
            preview.play_to(start + 3.0 * STEP);
        }
        below(largest_move(placed.pose(), plain.pose()), 0.1);
    }
}

#[test]
fn the_check_finds_the_same_in_the_clips_with_placement_on() {
    let findings = |project: Project| project.check(&project.solver(), &|_| true).unwrap().len();
    let project = staged(json!({}));
    assert_eq!(findings(project.without_placement()), findings(project));
}
