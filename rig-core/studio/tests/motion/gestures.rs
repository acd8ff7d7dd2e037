//! Gestures, nods and pose overrides.

use serde_json::json;

use super::*;

/// A gesture whose two channels are two poses of the mannequin.
fn two_poses(weights: [f32; 2]) -> Actor {
    let channel = |clip: &str| json!({"clip": clip, "times": [0, 0.5, 1, 1.5]});
    let gesture = json!({"mask": {"bones": ["spine"]}, "channels": [channel("aim-up-left"), channel("aim-up-right")]});
    weighted(actor("idle", json!({"gestures": {"turn": gesture}})), "turn", weights)
}

fn weighted(mut actor: Actor, name: &str, weights: [f32; 2]) -> Actor {
    assert!((0..2).all(|channel| actor.instance.set_channel_weight(name, channel, weights[channel], 0.0)));
    assert!(actor.instance.gesture(name, 1) && !actor.instance.set_channel_weight(name, 2, 1.0, 0.0));
    actor
}

#[test]
fn a_gesture_moves_only_its_own_joints_on_top_of_the_motion() {
    let mut waving = Actor::new("walk", |_| {});
    assert!(waving.instance.gesture("wave", 2) && !waving.instance.gesture("juggle", 1));
    let (waving, walking) = (waving.after(0.9), Actor::new("walk", |_| {}).after(0.9));
    above(waving.at("rightHand").y, waving.at("rightUpperArm").y);
    ["leftHand", "leftFoot", "head"].into_iter().for_each(|bone| below(waving.gap(&walking, bone), 0.01 * MM));
}

#[test]
fn stages_1_to_3_play_in_order_with_stage_2_repeated() {
    for repeats in [0, 1, 4] {
        let mut actor = Actor::new("idle", |_| {});
        assert!(actor.instance.gesture("wave", repeats));
        let (mut stages, mut across) = (Vec::new(), Vec::new());
        for _ in 0..300 {
            below(actor.largest_step(1), 0.08);
            stages.push(actor.instance.gesture_stage("wave"));
            across.extend((stages.last() == Some(&Some(2))).then(|| actor.at("rightHand").x));
        }
        let flaps = across.windows(3).filter(|x| x[0] < x[1] && x[1] >= x[2]).count();
        stages.dedup();
        let wanted: Vec<_> =
            [Some(1), Some(2), Some(3), None].into_iter().filter(|stage| repeats > 0 || *stage != Some(2)).collect();
        assert_eq!((stages, flaps), (wanted, repeats as usize));
        below(actor.most_degrees_from(&Actor::new("idle", |_| {}).after(5.0)), 1e-3);
    }
}

#[test]
fn a_gesture_can_be_finished_early_or_started_again_without_a_jump() {
    let mut actor = Actor::new("idle", |_| {});
    assert!(actor.instance.gesture("wave", u32::MAX));
    actor.instance.update(1e5, &actor.inputs);
    assert_eq!(actor.instance.gesture_stage("wave"), Some(2));
    assert!(actor.instance.gesture("wave", 100));
    below(actor.largest_step(60), 0.08);
    assert!(actor.instance.finish_gesture("wave"));
    below(actor.largest_step(80), 0.08);
    assert_eq!(actor.instance.gesture_stage("wave"), None);
}

#[test]
fn channel_weights_1_and_0_give_one_channel_and_half_each_a_mix() {
    let local = |actor: &Actor| actor.pose().local.rotation(actor.skeleton().find("chest").unwrap());
    let [left, right] = ["aim-up-left", "aim-up-right"].map(|clip| local(&Actor::new(clip, |_| {})));
    for (weights, wanted) in [([1.0, 0.0], left), ([0.0, 1.0], right), ([0.5, 0.5], left.slerp(right, 0.5))] {
        assert!(local(&two_poses(weights).after(0.75)).abs_diff_eq(wanted, 1e-5), "{weights:?}");
    }
}

#[test]
fn the_chop_is_tentative_emphatic_or_in_between() {
    let height = |weights| weighted(Actor::new("idle", |_| {}), "chop", weights).after(0.68).at("rightHand").y;
    let [small, half, large] = [[1.0, 0.0], [0.5, 0.5], [0.0, 1.0]].map(height);
    above(large, small + 0.15);
    below((half - small.midpoint(large)).abs(), 0.03);
}

#[test]
fn channel_weights_can_change_as_the_gesture_plays() {
    let mut actor = two_poses([1.0, 0.0]).after(0.4);
    assert!(actor.instance.set_channel_weight("turn", 0, 0.0, 0.6));
    assert!(actor.instance.set_channel_weight("turn", 1, 1.0, 0.6));
    below(actor.clone().after(0.3).most_degrees_from(&two_poses([0.5, 0.5]).after(0.7)), 0.05);
    below(actor.after(0.7).most_degrees_from(&two_poses([0.0, 1.0]).after(1.1)), 0.05);
}

#[test]
fn a_gesture_from_a_range_of_a_clip_replaces_the_motion_or_adds_to_it() {
    let waved = |action: &str, additive: bool| {
        let channel = json!({"clip": "wave", "times": [0, 0.5, 1.1, 1.7]});
        let gesture = json!({"mask": {"bones": ["rightUpperArm"]}, "additive": additive, "channels": [channel]});
        let mut actor = actor(action, json!({"gestures": {"hello": gesture}}));
        assert!(actor.instance.gesture("hello", 3));
        let actor = actor.after(2.0);
        actor.pose().local.rotation(actor.skeleton().find("rightLowerArm").unwrap())
    };
    let source = Actor::new("wave", |_| {}).after(0.8);
    let source = source.pose().local.rotation(source.skeleton().find("rightLowerArm").unwrap());
    assert!(waved("sit-at-desk", false).abs_diff_eq(source, 1e-3));
    above(waved("sit-at-desk", true).angle_between(source), 0.3);
}

#[test]
fn a_gesture_with_a_missing_clip_or_wrong_times_is_named() {
    let channels = json!([{"clip": "gone", "times": [0, 1, 2, 3]}, {"clip": "wave", "times": [1, 0, 0, 0]}]);
    let actor = actor("idle", json!({"gestures": {"bad": {"channels": channels}}}));
    let paths: Vec<_> = actor.solver.problems().iter().map(|problem| problem.path()).collect();
    assert_eq!(paths, ["motion.gestures.bad.channels.0.clip", "motion.gestures.bad.channels.1.times"]);
    assert_eq!(actor.solver.gesture_names().collect::<Vec<_>>(), ["wave", "chop", "wave-left", "chop-left"]);
}

#[test]
fn nods_and_shakes_have_their_count_size_and_speed() {
    for is_shake in [false, true] {
        let mut actor = Actor::new("", |_| {});
        assert!(if is_shake { actor.instance.shake(3, 20.0, 1.5) } else { actor.instance.nod(3, 20.0, 1.5) });
        let frame = |_| {
            actor.step(1);
            if is_shake { actor.facing("head").x } else { -actor.facing("head").y }
        };
        let angles: Vec<f32> = (0..150).map(frame).collect();
        let peaks: Vec<f32> =
            angles.windows(3).filter(|x| x[0] < x[1] && x[1] >= x[2] && x[1] > 1.0).map(|x| x[1]).collect();
        assert!(peaks.len() == 3 && peaks.iter().all(|peak| (peak - 20.0).abs() < 0.2), "{peaks:?}");
        assert!(angles[115].abs() > 0.5 && angles[121..].iter().all(|angle| angle.abs() < 1e-3));
        assert!(!actor.instance.nod(1, f32::NAN, 1.0) && !actor.instance.shake(1, 10.0, 0.0));
    }
}

#[test]
fn a_captured_pose_overrides_the_whole_of_another() {
    let (source, mut actor) = (Actor::new("push-up", |_| {}).after(0.4), Actor::new("walk", |_| {}));
    let mut values = vec![0.0; 6 * source.solver.bone_count()];
    assert!(source.instance.capture_pose(&mut values) && !source.instance.capture_pose(&mut [0.0; 6]));
    assert!(actor.instance.set_pose_override(&values, &vec![1.0; values.len()]));
    below(largest_move(actor.clone().after(0.3).pose(), source.pose()), 0.05 * MM);
    assert!(!actor.instance.set_pose_override(&vec![f32::NAN; values.len()], &vec![1.0; values.len()]));
    assert!(!actor.instance.set_pose_override(&values, &[]) && actor.instance.set_pose_override(&[], &[]));
    below(actor.after(0.3).most_degrees_from(&Actor::new("walk", |_| {}).after(0.3)), 1e-3);
}

#[test]
fn each_degree_of_freedom_has_a_weight_of_its_own() {
    let mut actor = Actor::new("wave", |_| {}).after(0.7);
    let (count, first) = (6 * actor.solver.bone_count(), 6 * actor.solver.find_bone("rightUpperArm").unwrap());
    let (mut before, mut after, mut weights) = (vec![0.0; count], vec![0.0; count], vec![0.0; count]);
    actor.instance.capture_pose(&mut before);
    (weights[first + 3], weights[first + 5]) = (1.0, 0.25);
    actor.instance.set_pose_override(&before.iter().map(|value| value + 20.0).collect::<Vec<_>>(), &weights);
    actor.settled().instance.capture_pose(&mut after);
    (0..count).for_each(|index| below((after[index] - before[index] - 20.0 * weights[index]).abs(), 1e-3));
}

#[test]
fn a_stored_override_ramps_in_by_name() {
    let mut actor = actor("", json!({"overrides": {"tilt": {"bones": {"head": {"turn": [0, 40, 0]}}}}}));
    below(actor.facing("head").x.abs(), 1e-3);
    assert!(
        actor.instance.set_override_weight("tilt", 1.0, 1.0) && !actor.instance.set_override_weight("lean", 1.0, 0.0)
    );
    below((actor.after(0.5).facing("head").x - 20.0).abs(), 0.01);
}
