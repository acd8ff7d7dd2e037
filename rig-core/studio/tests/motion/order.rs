//! The order of the stages, and of the IK steps among them.

use glam::{Quat, Vec3A};
use rigsmith_core::internal::api::state_mut;
use rigsmith_core::internal::frame::Stages;
use rigsmith_core::{Side, Target};
use serde_json::json;

use super::*;

fn frozen(bones: &[&str]) -> Value {
    json!({"overrides": {"still": {"weight": 1, "bones": bones.iter().map(|&bone| (bone.to_owned(), json!({}))).collect::<serde_json::Map<_, _>>()}}})
}

const TRUNK: [&str; 7] = ["spine", "chest", "upperChest", "neck", "head", "leftEye", "rightEye"];

#[test]
fn the_games_code_sees_the_initial_pose_at_0_and_all_the_rest_at_9() {
    let mut actor = Actor::new("idle", |_| {}).looking(60.0);
    let (head, mut seen) = (actor.solver.find_bone("head").unwrap(), Vec::new());
    assert!(actor.instance.update_with(None, 0.0, &actor.inputs, |stage, pose| seen.push((stage, pose.local(head)))));
    assert_eq!(seen, [(0, Actor::new("idle", |_| {}).instance.local(head)), (9, actor.instance.local(head))]);
    assert_ne!(seen[0].1, seen[1].1);
}

#[test]
fn gaze_corrects_a_turn_of_the_head_at_stage_0_but_not_at_stage_9() {
    let yaw = |at: u8| {
        let mut actor = Actor::new("", |_| {}).looking(0.0);
        let head = actor.solver.find_bone("head").unwrap();
        actor.instance.update_with(None, 0.0, &actor.inputs, |stage, pose| {
            assert!(stage != at || pose.turn(head, Quat::from_rotation_y(0.5).to_array()));
        });
        actor.facing("head").x.to_radians()
    };
    below(yaw(0), 0.1);
    below((yaw(9) - 0.5).abs(), 1e-3);
}

#[test]
fn overrides_come_after_gaze_and_pointing_but_before_the_eyes() {
    let mut actor = actor("", frozen(&[&TRUNK[..], &["leftUpperArm"]].concat()));
    actor.inputs.set_pointing(Some(Target::Local([0.0, 1.5, 4.0])), 1.0);
    let actor = actor.looking(20.0);
    below(actor.facing("head").length() + actor.facing("leftUpperArm").length(), 1e-3);
    below((actor.facing("leftEye").x - 20.0).abs(), 0.5);
}

#[test]
fn pointing_comes_after_gaze_and_so_keeps_its_line() {
    let line = |look: f32| {
        let mut actor = Actor::new("", |_| {});
        actor.inputs.set_pointing(Some(Target::Angles { azimuth: 30.0, elevation: 0.0 }), 1.0);
        let actor = actor.looking(look);
        (actor.at("leftHand") - actor.at("leftUpperArm")).normalize()
    };
    below(line(70.0).distance(line(-20.0)), 0.005);
}

#[test]
fn gestures_nods_and_breath_come_after_overrides() {
    let mut actor = actor("", frozen(&[&TRUNK[..], &["rightUpperArm"]].concat()));
    assert!(actor.instance.gesture("wave", 2));
    actor.instance.nod(1, 20.0, 0.5);
    let actor = actor.after(1.0);
    above(actor.facing("rightUpperArm").length(), 10.0);
    below((actor.facing("head").y + 20.0).abs(), 0.01);
    let breathing = Actor::new("", |rig| {
        set(rig, frozen(&TRUNK));
        rig.motion.texture.enabled = true;
    });
    above(breathing.after(1.0).facing("upperChest").length(), 0.1);
}

#[test]
fn a_nod_comes_after_a_gesture_of_the_head_and_the_eyes_stay_on_their_target() {
    let gesture = json!({"mask": {"bones": ["neck"]}, "channels": [{"clip": "idle", "times": [0, 1, 2, 3]}]});
    let mut still = actor("", json!({"gestures": {"stiff": gesture}})).looking(0.0);
    assert!(still.instance.gesture("stiff", 1));
    let mut nodding = still.clone();
    nodding.instance.nod(1, 10.0, 0.5);
    let (still, nodding) = (still.after(1.0), nodding.after(1.0));
    below((nodding.degrees_from(&still, "head") - 10.0).abs(), 0.1);
    below(nodding.facing("leftEye").distance(still.facing("leftEye")), 0.2);
}

#[test]
fn an_ik_step_wins_over_the_stages_before_it_and_not_over_those_after() {
    let target = Vec3A::new(-0.3, 1.1, 0.3);
    for stage in 0..=9 {
        let mut actor = Actor::new("idle", |rig| {
            let hand = &mut rig.reach.right_hand;
            (hand.reach_translation, hand.position, rig.reach.after_stage) = (1.0, target.into(), stage);
        });
        assert!(actor.instance.gesture("wave", 2));
        assert_eq!(actor.after(1.0).at("rightHand").distance(target) < MM, stage >= 4, "after stage {stage}");
    }
}

#[test]
fn a_held_hand_stays_put_under_gaze_and_breath_while_the_other_waves() {
    let mut actor = Actor::new("sit-at-desk", |rig| {
        hold_hands(rig);
        rig.motion.texture.enabled = true;
    });
    let mut plain = Actor::new("sit-at-desk", |_| {});
    actor.inputs.set_look_at(Some([2.0, 1.3, 2.0]), 1.0);
    assert!(actor.instance.gesture("wave", 3));
    for frame in 0..150 {
        actor.step(1);
        plain.step(1);
        below(actor.gap(&plain, "leftHand"), 0.1 * MM);
        if (45..120).contains(&frame) {
            above(actor.gap(&plain, "rightHand"), 0.25);
            above(actor.degrees_from(&plain, "upperChest"), 8.0);
        }
    }
    actor.instance.set_hand_weight(Side::Left, 0.0, 0.0);
    above(actor.settled().gap(&plain, "leftHand"), 0.04);
}

#[test]
fn breath_and_sway_follow_their_seed() {
    let with = |seed: u32| actor("", json!({"texture": {"enabled": true, "seed": seed}})).after(2.0);
    assert_eq!(with(1).pose().local, with(1).pose().local);
    above(with(1).most_degrees_from(&with(2)), 0.1);
}

#[test]
fn a_stage_can_be_muted_or_cut_off() {
    let mut both = Actor::new("idle", |_| {}).looking(60.0);
    assert!(both.instance.gesture("wave", 2));
    let (both, plain) = (both.after(1.0), Actor::new("idle", |_| {}).after(1.0));
    let shown = |stages: Stages| {
        let mut actor = both.clone();
        state_mut(&mut actor.instance).stages = stages;
        let actor = actor.settled();
        [actor.degrees_from(&plain, "head") > 20.0, actor.at("rightHand").y > 1.3]
    };
    assert_eq!(shown(Stages::default()), [true, true]);
    assert_eq!(shown(Stages { muted: std::array::from_fn(|row| row == 2), cut: 0 }), [false, true]);
    assert_eq!(shown(Stages { cut: 6, ..Stages::default() }), [true, false]);
}
