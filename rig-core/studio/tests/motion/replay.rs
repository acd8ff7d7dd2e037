//! The same calls give the same motion: to the bit at one frame rate, and all but the same at another.

use rigsmith_core::{Easing, Follower, GazeExtent, Target};
use serde_json::json;

use super::*;

pub fn busy_rig(rig: &mut Rig) {
    let actions = json!({
        "move": {"kind": "blend1d", "parameter": "speed", "inputs": inputs(&["idle", "walk", "run"])},
        "aim": aim_node(),
        "move-aim": {"kind": "masked", "mask": {"bones": ["spine"]}, "inputs": inputs(&["move", "aim"])},
        "hello": {"clip": "wave", "loop": false, "next": "idle"},
    });
    let overrides = json!({"tilt": {"bones": {"head": {"turn": [0, 0, 15]}}}});
    set(
        rig,
        json!({"actions": actions, "overrides": overrides, "parameters": {"speed": {"max": 2}}, "texture.enabled": true}),
    );
}

/// The calls of each sixth of a second.
pub fn direct(actor: &mut Actor, tick: usize, easing: Easing) {
    let Actor { instance, inputs, .. } = actor;
    match tick {
        0 => [Follower::Gaze, Follower::Pointing, Follower::Aim]
            .into_iter()
            .for_each(|follower| instance.set_pace(follower, 0.5, easing)),
        1 => _ = inputs.set_look_at(Some([2.0, 2.0, 2.0]), 1.0),
        2 => assert!(instance.set_blend_parameter("speed", 1.0)),
        4 => assert!(instance.gesture("chop", 3)),
        6 => assert!(instance.set_channel_weight("chop", 1, 1.0, 0.5)),
        7 => _ = inputs.set_pointing(Some(Target::Local([1.0, 2.0, 3.0])), 1.0),
        9 => assert!(instance.set_blend_parameter("speed", 1.8)),
        11 => _ = instance.nod(2, 15.0, 2.0),
        13 => _ = inputs.set_pointing(None, 1.0),
        15 => assert!(instance.cross_fade("move-aim", 0.6)),
        16 => instance.aim(Some(Target::World([-2.0, 3.0, 4.0]))).unwrap(),
        19 => assert!(instance.set_override_weight("tilt", 1.0, 0.4)),
        22 => assert!(instance.cross_fade("push-up", 0.7)),
        23 => assert!(instance.play("hello")),
        26 => instance.set_gaze_extent(GazeExtent::Body, true),
        36 => _ = inputs.set_look_at(Some([-3.0, 1.5, -2.0]), 1.0),
        _ => {}
    }
}

/// The actor at each tick.
fn run(frames_a_tick: usize, easing: Easing) -> Vec<Actor> {
    let mut actor = Actor::new("move", busy_rig);
    let tick = |tick| {
        direct(&mut actor, tick, easing);
        (0..frames_a_tick).for_each(|_| actor.instance.update(1.0 / (6 * frames_a_tick) as f32, &actor.inputs));
        actor.clone()
    };
    (0..54).map(tick).collect()
}

#[test]
fn the_same_inputs_replay_to_the_same_bits_from_the_start_or_from_a_clone() {
    let (first, second) = (run(10, Easing::Smooth), run(10, Easing::Smooth));
    assert!(first.iter().zip(&second).all(|(a, b)| a.pose().model == b.pose().model));
    let mut clone = first[20].clone();
    for (tick, original) in first.iter().enumerate().skip(21) {
        direct(&mut clone, tick, Easing::Smooth);
        clone.step(10);
        assert_eq!(clone.pose().model, original.pose().model);
    }
}

#[test]
fn motion_at_30_60_and_144_hz_agrees_within_half_a_degree() {
    for easing in [Easing::Smooth, Easing::EaseOut, Easing::Linear] {
        let [slow, usual, fast] = [5, 10, 24].map(|frames| run(frames, easing));
        let apart =
            |tick: usize| slow[tick].most_degrees_from(&fast[tick]).max(usual[tick].most_degrees_from(&fast[tick]));
        let all: Vec<f32> = (0..fast.len()).map(apart).collect();
        assert!(all.iter().all(|&degrees| degrees < 0.5), "{easing:?}: {all:.2?}");
        below(slow[53].travelled("leftFoot").distance(fast[53].travelled("leftFoot")), MM);
    }
}
