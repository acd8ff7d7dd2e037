//! Transitions by inertialization.

use glam::Vec3A;
use serde_json::json;

use super::*;

/// Short enough for an acceleration not to pass for a jump in speed.
const MOMENT: f32 = 1.0 / 2000.0;
const ENDS: [&str; 5] = ["hips", "head", "leftHand", "rightHand", "leftFoot"];

/// Steps a moment, and returns how fast each of `ENDS` went.
fn velocities(actor: &mut Actor) -> [Vec3A; 5] {
    let before = ENDS.map(|bone| actor.travelled(bone));
    actor.instance.update(MOMENT, &actor.inputs);
    std::array::from_fn(|index| (actor.travelled(ENDS[index]) - before[index]) / MOMENT)
}

fn largest_difference(a: [Vec3A; 5], b: [Vec3A; 5]) -> f32 {
    a.into_iter().zip(b).map(|(a, b)| a.distance(b)).fold(0.0, f32::max)
}

#[test]
fn place_and_speed_are_continuous_even_when_it_is_interrupted() {
    let (mut actor, mut random) = (Actor::new("run", |_| {}), fastrand::Rng::with_seed(3));
    let mut jumps = Vec::new();
    for _ in 0..60 {
        // Between keys, where a clip has one speed.
        actor.instance.update(random.u8(1..12) as f32 / 30.0 + 0.0071, &actor.inputs);
        let mut unchanged = actor.clone();
        assert!(actor.instance.inertialize(["idle", "run", "walk", "sit-at-desk", "wave"][random.usize(..5)], 0.4));
        actor.instance.update(0.0, &actor.inputs);
        below(largest_move(actor.pose(), unchanged.pose()), 0.1 * MM);
        jumps.push(largest_difference(velocities(&mut actor), velocities(&mut unchanged)));
    }
    // In metres a second, of feet that go at up to 6. A few changes fall on a key, where the clip itself turns a corner.
    jumps.sort_by(f32::total_cmp);
    below(jumps[50], 0.15);
}

#[test]
fn it_ends_on_the_new_action_alone_whatever_the_frame_rate() {
    let mut actor = Actor::new("run", |rig| rig.motion.inertialize = true).after(0.3);
    let mut faded = actor.clone();
    assert!(actor.instance.play("sit-at-desk") && faded.instance.cross_fade("sit-at-desk", 0.25));
    let mut coarse = actor.clone();
    coarse.instance.update(0.1, &coarse.inputs);
    below(actor.clone().after(0.1).most_degrees_from(&coarse), 0.05);
    above(faded.after(0.1).most_degrees_from(&coarse), 1.0);
    let sitting = Actor::new("sit-at-desk", |_| {});
    below(actor.clone().settled().most_degrees_from(&sitting), 0.01);
    below(actor.after(0.3).most_degrees_from(&sitting.after(0.3)), 0.01);
}

#[test]
fn an_action_that_hands_on_keeps_its_speed() {
    let jump = |inertialize: bool| {
        let actions = json!({
            "dash": {"clip": "run", "loop": false, "next": "rest"},
            "rest": {"clip": "idle", "inertialize": inertialize},
        });
        let mut actor = actor("dash", json!({ "actions": actions }));
        assert!(actor.instance.seek(0.995));
        actor.instance.update(0.0, &actor.inputs);
        let mut before = velocities(&mut actor);
        while actor.instance.action_progress() < 0.998 {
            before = velocities(&mut actor);
        }
        while actor.instance.action() == Some("dash") {
            velocities(&mut actor);
        }
        largest_difference(before, velocities(&mut actor))
    };
    below(jump(true), 0.3);
    above(jump(false), 1.0);
}

#[test]
fn root_motion_coasts_to_the_new_speed() {
    let actions = json!({"go": {"clip": "glide", "rootMotion": true}, "stop": {"kind": "speed", "amount": 0, "inputs": inputs(&["go"])}});
    let mut actor = super::actions::traveller(0.0, json!({ "actions": actions })).after(0.5);
    let start = actor.travelled("hips");
    assert!(actor.instance.inertialize("stop", 0.4));
    below(velocities(&mut actor)[0].distance(Vec3A::Z), 0.01);
    // From a metre a second to nothing, along a curve whose mean is a half.
    below(actor.after(1.0).travelled("hips").distance(start + Vec3A::Z * 0.2), MM);
}
