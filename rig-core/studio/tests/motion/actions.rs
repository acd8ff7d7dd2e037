use std::sync::Arc;

use glam::{Affine3A, Quat, Vec3A};
use rigsmith_core::internal::api::bind;
use rigsmith_core::internal::frame::{Playable, Subject};
use rigsmith_core::internal::model::{Channel, Clip, Interpolation, Track, Trs};
use serde_json::json;

use super::*;

#[test]
fn a_loop_starts_again_and_an_action_that_plays_once_keeps_its_last_frame() {
    let motion = json!({"actions": {"once": {"clip": "push-up", "loop": false}}});
    let (looped, once) = (actor("push-up", motion.clone()), actor("once", motion));
    below(looped.clone().after(2.5).most_degrees_from(&looped.clone().after(0.5)), 0.01);
    above(looped.clone().after(2.5).most_degrees_from(&looped), 10.0);
    let once = once.after(2.5);
    below(once.most_degrees_from(&looped), 0.01);
    assert_eq!(once.instance.action_progress(), 1.0);
}

#[test]
fn an_action_that_ends_hands_on_to_its_next() {
    let actor =
        actor("hello", json!({"actions": {"hello": {"clip": "wave", "loop": false, "next": "idle"}}})).after(1.6);
    assert_eq!(actor.instance.action(), Some("hello"));
    let actor = actor.after(1.1);
    assert_eq!(actor.instance.action(), Some("idle"));
    below(actor.most_degrees_from(&Actor::new("idle", |_| {}).after(1.0)), 0.01);
}

#[test]
fn a_transition_blends_into_the_new_motion() {
    let (standing, sitting) = (Actor::new("idle", |_| {}), Actor::new("sit-at-desk", |_| {}));
    let mut actor = standing.clone();
    assert!(actor.instance.cross_fade("sit-at-desk", 1.0) && !actor.instance.play("nothing"));
    let middle = standing.after(0.5).at("hips").midpoint(sitting.clone().after(0.5).at("hips"));
    below(actor.clone().after(0.5).at("hips").distance(middle), MM);
    below(actor.after(1.1).most_degrees_from(&sitting.after(1.1)), 0.01);
}

#[test]
fn a_fade_that_is_interrupted_again_and_again_never_jumps() {
    let (mut actor, mut random) = (Actor::new("idle", |_| {}), fastrand::Rng::with_seed(7));
    for _ in 0..60 {
        assert!(
            actor
                .instance
                .cross_fade(["idle", "sit-at-desk", "at-table", "rifle-aim", "push-up"][random.usize(..5)], 1.0)
        );
        let before = actor.pose().clone();
        actor.instance.update(0.0, &actor.inputs);
        // The order in which the poses are mixed may change.
        below(largest_move(&before, actor.pose()), 20.0 * MM);
        below(actor.largest_step(random.usize(1..40)), 0.08);
    }
}

#[test]
fn asking_for_the_same_loop_on_every_frame_does_not_restart_it() {
    let mut actor = Actor::new("walk", |_| {});
    for _ in 0..20 {
        assert!(actor.instance.play("walk"));
        actor.step(1);
    }
    below((actor.instance.action_progress() - 20.0 / 64.0).abs(), 1e-4);
}

#[test]
fn a_run_takes_over_from_a_walk_on_the_same_foot() {
    for frames in [10, 26, 42, 58] {
        let mut actor = Actor::new("walk", |_| {});
        actor.step(frames);
        assert!(actor.instance.play("run"));
        let apart = (actor.instance.action_progress() - frames as f32 / 64.0).rem_euclid(1.0);
        below(apart.min(1.0 - apart), 0.15);
    }
}

/// The mannequin with one clip, whose hips go a metre forward and turn by `degrees` in a second.
pub fn traveller(degrees: f32, motion: Value) -> Actor {
    let mut project = crate::support::mannequin();
    set(&mut project.rig, motion);
    let (skeleton, hips) = (&project.character().skeleton, project.joint("hips").unwrap());
    let track = |channel, values: [glam::Vec4; 2]| Track {
        channel,
        interpolation: Interpolation::Linear,
        times: vec![0.0, 1.0],
        values: values.into(),
    };
    let start = skeleton.rest().translation(hips);
    let tracks = vec![
        track(Channel::Translation(hips), [start, start + Vec3A::Z].map(|point| point.extend(0.0))),
        track(Channel::Rotation(hips), [0.0, degrees].map(|angle| Quat::from_rotation_y(angle.to_radians()).into())),
    ];
    let clips = [Playable { clip: Arc::new(Clip::new("glide", tracks)), looping: true }];
    let subject = Subject { skeleton, keys: &project.keys, shapes: &[], materials: &[], clips: &clips };
    Actor::of(bind(&project.rig, &subject), "go")
}

#[test]
fn root_motion_is_applied_across_loops_or_stays_in_the_clip() {
    let rest = Actor::new("", |_| {}).at("hips");
    let applied = traveller(0.0, json!({"actions": {"go": {"clip": "glide", "rootMotion": true}}})).after(2.5);
    below(applied.travelled("hips").distance(rest + Vec3A::Z * 2.5), MM);
    assert_eq!(applied.instance.root_motion(), rigsmith_core::Transform::IDENTITY);
    let kept = traveller(0.0, json!({"actions": {"go": {"clip": "glide"}}})).after(2.5);
    below(kept.travelled("hips").distance(rest + Vec3A::Z * 0.5), MM);
}

#[test]
fn root_motion_that_is_handed_to_the_game_takes_it_where_the_pose_would_have_gone() {
    let actions = json!({"go": {"clip": "glide", "rootMotion": true}});
    let mut handed = traveller(90.0, json!({"actions": actions, "applyRootMotion": false}));
    let (rest, mut root) = (handed.at("leftHand"), Affine3A::IDENTITY);
    for _ in 0..150 {
        handed.step(1);
        root *= Trs::from_plain(&handed.instance.root_motion()).matrix();
    }
    below(handed.travelled("leftHand").distance(rest), MM);
    let applied = traveller(90.0, json!({"actions": actions})).after(2.5);
    below(root.transform_point3a(rest).distance(applied.travelled("leftHand")), MM);
    // Forward, left, and half way back.
    below(applied.travelled("hips").distance(handed.at("hips") + Vec3A::new(1.0, 0.0, 0.5)), MM);
}

#[test]
fn an_action_that_plays_once_backwards_starts_at_its_end_and_hands_on() {
    let back = json!({"kind": "speed", "amount": -1, "inputs": inputs(&["wave"]), "loop": false, "next": "idle"});
    let actor = actor("back", json!({"actions": {"back": back}})).after(0.5);
    below(actor.most_degrees_from(&Actor::new("wave", |_| {}).after(1.2)), 0.05);
    below((actor.instance.action_progress() - 0.5 / 1.7).abs(), 1e-3);
    assert_eq!(actor.after(1.3).instance.action(), Some("idle"));
}

#[test]
fn a_ramp_can_be_hurried_and_is_not_slowed_by_being_asked_again() {
    let mut ramp = rigsmith_core::internal::solve::Ramp::at(0.0);
    ramp.go_to(1.0, 100.0);
    for _ in 0..4 {
        ramp.go_to(1.0, 1.0);
        ramp.step(0.25);
    }
    assert_eq!(ramp.value, 1.0);
}
