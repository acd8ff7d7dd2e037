//! Gaze, pointing and aim.

use glam::{Quat, Vec2, Vec3A};
use rigsmith_core::internal::math::angle_between;
use rigsmith_core::internal::model::Trs;
use rigsmith_core::{Easing, ErrorKind, Follower, GazeExtent, Side, Target, Transform};
use serde_json::json;

use super::*;

fn angles(azimuth: f32, elevation: f32) -> Option<Target> {
    Some(Target::Angles { azimuth, elevation })
}

fn miss(from: Vec3A, direction: Vec3A, target: Vec3A) -> f32 {
    angle_between(direction, target - from).to_degrees()
}

fn finger_miss(actor: &Actor, side: &str, target: Vec3A) -> f32 {
    let [knuckle, tip] = ["Proximal", "Distal"].map(|bone| actor.at(&format!("{side}Index{bone}")));
    miss(knuckle, tip - knuckle, target)
}

#[test]
fn a_world_point_a_local_point_angles_and_a_moving_object_are_all_targets() {
    let root = Trs { translation: Vec3A::new(5.0, 0.0, -2.0), rotation: Quat::from_rotation_y(2.0), ..Trs::IDENTITY };
    let local = Vec3A::new(30.0, 11.5, 40.0);
    let world = root.matrix().transform_point3a(local);
    for target in [
        Some(Target::World(world.into())),
        Some(Target::Local(local.into())),
        angles(36.87, 11.2),
        Some(Target::Object { object: 3, offset: [0.0, 4.0, 0.0] }),
    ] {
        let mut actor = Actor::new("idle", |_| {});
        assert!(
            actor.inputs.set_root(root.plain())
                && actor.inputs.set_object(3, Some(Trs::at(world - Vec3A::Y * 4.0).plain()))
        );
        assert!(actor.inputs.set_gaze(target, 1.0) && actor.inputs.set_pointing(target, 1.0));
        let actor = actor.settled();
        below(miss(actor.at("leftEye"), actor.turn("leftEye") * Vec3A::Z, local), 0.5);
        below(finger_miss(&actor, "left", local), 4.0);
    }
}

#[test]
fn the_look_follows_an_object_and_lets_go_when_it_is_gone() {
    let mut actor = Actor::new("", |_| {});
    actor.inputs.set_gaze(Some(Target::Object { object: 0, offset: [0.0; 3] }), 1.0);
    for (x, yaw) in [(5.0, 45.0), (-5.0, -45.0)] {
        actor.inputs.set_object(0, Some(Transform { translation: [x, 1.6, 5.0], ..Transform::IDENTITY }));
        actor.step(90);
        below((actor.facing("leftEye").x - yaw).abs(), 1.5);
    }
    actor.inputs.set_object(0, None);
    below(actor.clone().after(3.0).most_degrees_from(&Actor::new("", |_| {})), 1e-3);
    assert!(!actor.inputs.set_gaze(Some(Target::Object { object: 8, offset: [0.0; 3] }), 1.0));
    assert!(!actor.inputs.set_pointing(angles(f32::NAN, 0.0), 1.0));
}

#[test]
fn a_look_ranges_from_the_eyes_alone_to_the_whole_body_over_still_feet() {
    let still = Actor::new("idle", |_| {});
    let extents = [GazeExtent::Eyes, GazeExtent::Head, GazeExtent::Torso, GazeExtent::Body];
    for (extent, parts) in extents.into_iter().zip(1..) {
        let mut actor = still.clone();
        actor.instance.set_gaze_extent(extent, false);
        let actor = actor.looking(70.0);
        for (index, bone) in ["leftEye", "head", "chest", "hips"].into_iter().enumerate() {
            assert_eq!(actor.degrees_from(&still, bone) > 5.0, index < parts, "{extent:?} {bone}");
        }
        below(actor.gap(&still, "leftToes").max(actor.gap(&still, "rightToes")), 0.2 * MM);
    }
}

#[test]
fn changing_the_extent_in_the_middle_of_a_look_is_eased() {
    let mut actor = Actor::new("", |_| {}).looking(70.0);
    for extent in [GazeExtent::Eyes, GazeExtent::Body, GazeExtent::Head] {
        actor.instance.set_gaze_extent(extent, false);
        below(actor.largest_step(1), 0.015);
        below(actor.largest_step(120), 0.05);
    }
}

#[test]
fn with_orientation_the_feet_step_round_to_a_target_that_is_out_of_range() {
    for (degrees, orientation, turns) in
        [(150_f32, true, true), (-179.0, true, true), (60.0, true, false), (150.0, false, false)]
    {
        let mut actor = actor("aim-up-left", json!({"gaze.orientation": orientation}));
        let start = actor.clone();
        let turn = Quat::from_rotation_y(degrees.to_radians());
        actor.inputs.set_look_at(Some((turn * Vec3A::new(0.0, 1.6, 50.0)).into()), 1.0);
        let (floor, mut lifted) = (start.at("leftFoot").y, 0.0_f32);
        for _ in 0..240 {
            let before = ["leftFoot", "rightFoot"].map(|foot| actor.travelled(foot));
            actor.step(1);
            let after = ["leftFoot", "rightFoot"].map(|foot| actor.travelled(foot));
            lifted = lifted.max(after[0].y - floor);
            // One foot always stands, and neither slides while it is down.
            below(after[0].y.min(after[1].y), floor + MM);
            before
                .into_iter()
                .zip(after)
                .filter(|(a, b)| a.y.max(b.y) < floor + MM)
                .for_each(|(a, b)| below(a.distance(b), 1.5 * MM));
        }
        assert_eq!(lifted > 0.03, turns);
        let stance = |actor: &Actor| actor.travelled("leftFoot") - actor.travelled("rightFoot");
        below(stance(&actor).distance(if turns { turn } else { Quat::IDENTITY } * stance(&start)), 2.0 * MM);
    }
}

#[test]
fn the_pace_and_the_easing_can_be_read_and_changed() {
    let part_after = |seconds: f32, easing: Easing| {
        let mut actor = Actor::new("", |_| {});
        assert_eq!(actor.instance.pace(Follower::Gaze), (0.4, Easing::Smooth));
        actor.instance.set_pace(Follower::Gaze, seconds, easing);
        assert_eq!(actor.instance.pace(Follower::Gaze), (seconds, easing));
        actor.inputs.set_gaze(angles(45.0, 0.0), 1.0);
        actor.clone().after(0.1).facing("head").x / actor.settled().facing("head").x
    };
    below((part_after(1.0, Easing::Linear) - 0.1).abs(), 0.005);
    below((part_after(0.5, Easing::Linear) - 0.2).abs(), 0.005);
    below((part_after(0.0, Easing::Smooth) - 1.0).abs(), 1e-4);
    above(part_after(1.0, Easing::EaseOut), 2.0 * part_after(1.0, Easing::Smooth));
}

#[test]
fn pointing_moves_the_left_shoulder_and_elbow_or_else_the_right() {
    let (still, target) = (Actor::new("idle", |_| {}), Vec3A::new(0.5, 2.0, 3.0));
    let mut actor = still.clone();
    actor.inputs.set_pointing(Some(Target::World(target.into())), 1.0);
    below(actor.largest_step(90), 0.09);
    let still = still.after(1.5);
    below(finger_miss(&actor, "left", target), 4.0);
    ["head", "rightHand", "leftShoulder"].into_iter().for_each(|bone| below(actor.degrees_from(&still, bone), 1e-3));
    actor.instance.set_pointing_arm(Side::Right);
    below(actor.largest_step(180), 0.09);
    below(finger_miss(&actor, "right", target), 4.0);
    below(actor.gap(&still.after(3.0), "leftHand"), 0.1 * MM);
}

#[test]
fn a_pointing_target_that_circles_the_body_never_makes_the_arm_jump() {
    let mut actor = Actor::new("idle", |_| {});
    actor.inputs.set_pointing(angles(0.0, 10.0), 1.0);
    let mut actor = actor.settled();
    for step in 0..720 {
        actor.inputs.set_pointing(angles(step as f32 * 0.5, 10.0), 1.0);
        below(actor.largest_step(1), 0.06);
    }
}

#[test]
fn stand_cannot_aim_and_says_why_but_an_aiming_action_can() {
    let mut actor = actor("stand", json!({"actions": {"stand": {"clip": "idle"}, "stand_aim": aim_node()}}));
    let refusal = actor.instance.aim(angles(20.0, 0.0)).unwrap_err();
    assert_eq!(refusal.kind(), ErrorKind::Invalid);
    assert_eq!(
        (refusal.cause(), refusal.mend()),
        ("the action \"stand\" does not aim", "First play one that does: stand_aim.")
    );
    below(actor.clone().after(0.5).most_degrees_from(&Actor::new("idle", |_| {}).after(0.5)), 1e-3);
    assert!(actor.instance.play("stand_aim"));
    assert!(actor.instance.aim(angles(20.0, 0.0)).is_ok() && actor.instance.aim(angles(f32::NAN, 0.0)).is_err());
}

/// How far the aim has turned the rifle to the left and up, in degrees.
fn barrel(actor: &Actor) -> Vec2 {
    let turn = actor.turn("rightHand") * Actor::new("rifle-aim", |_| {}).turn("rightHand").inverse();
    rigsmith_core::internal::frame::angles_of(turn * Vec3A::Z).map(f32::to_degrees)
}

#[test]
fn an_aim_interpolates_between_four_poses_and_stops_at_their_extremes() {
    let mut actor = actor("aim", json!({"actions": {"aim": aim_node()}}));
    for (wanted, got) in
        [([0., 0.], [0., 0.]), ([30., -20.], [30., -20.]), ([-15., 25.], [-15., 25.]), ([120., 70.], [50., 35.])]
    {
        actor.instance.aim(angles(wanted[0], wanted[1])).unwrap();
        below(barrel(&actor.clone().settled()).distance(got.into()), 2.0);
    }
    below(actor.clone().settled().most_degrees_from(&Actor::new("aim-up-left", |_| {})), 0.01);
    actor.instance.set_pace(Follower::Aim, 1.0, Easing::Linear);
    actor.instance.aim(angles(45.0, 0.0)).unwrap();
    below((barrel(&actor.after(0.2)).x - 18.0).abs(), 1.5);
}

#[test]
fn an_aim_between_two_poses_follows_a_point() {
    let inputs = json!([{"source": "aim-up-left", "at": [50, 35]}, {"source": "aim-down-left", "at": [50, -35]}]);
    let mut actor = actor("aim", json!({"actions": {"aim": {"kind": "aim", "inputs": inputs}}}));
    actor.instance.aim(Some(Target::World([0.0, 1.4 + 36.4, 100.0]))).unwrap();
    let barrel = barrel(&actor.settled());
    below((barrel.y - 20.0).abs(), 0.5);
    // Both poses aim 50 degrees aside, but a mix of them does not: each spine joint's own rotation is mixed, and the
    // three together turn 48.1 degrees. An aim does not solve for the barrel, so nothing takes that up.
    below((barrel.x - 50.0).abs(), 2.0);
}
