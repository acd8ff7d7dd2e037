//! Markers, actions' ends and seeking.

use rigsmith_core::internal::api::{bound, state_mut};
use rigsmith_core::internal::document::{ClipEdit, ClipSource};
use rigsmith_core::{ContactLimb, EventKind, Solver};
use serde_json::{Value, json};

use super::*;
use crate::support::mannequin;

const RATES: [f32; 5] = [0.7, 7.0, 30.0, 60.0, 241.0];

fn marked(action: &str, motion: Value, markers: Value) -> Actor {
    Actor::new(action, |rig| {
        set(rig, motion);
        rig.set("events", json!({ "markers": markers })).unwrap();
    })
}

fn length(clip: &str) -> f32 {
    bound(&mannequin().solver()).clips.iter().find(|playable| playable.clip.name == clip).unwrap().clip.duration
}

/// Each event's name and time.
fn listen(actor: &mut Actor, seconds: f32, rate: f32) -> Vec<(String, f32)> {
    let frames = (seconds * rate).ceil();
    let mut heard = Vec::new();
    for frame in 1..=frames as usize {
        actor.instance.update(seconds / frames, &actor.inputs);
        let now = frame as f32 * seconds / frames;
        heard.extend(actor.instance.events().map(|event| (event.name().to_owned(), now - event.seconds_ago())));
        assert_eq!(actor.instance.dropped_events(), 0);
    }
    heard
}

#[track_caller]
fn hears(actor: &Actor, seconds: f32, expected: &[(&str, f32)]) {
    for rate in RATES {
        let heard = listen(&mut actor.clone(), seconds, rate);
        let agrees = heard.iter().zip(expected).all(|(a, b)| a.0 == b.0 && (a.1 - b.1).abs() < 1e-3);
        assert!(agrees && heard.len() == expected.len(), "at {rate} frames a second: {heard:?}");
    }
}

fn three_markers(seconds: f32) -> Value {
    json!([{"name": "last", "time": seconds}, {"name": "first"}, {"name": "early", "time": 0.25 * seconds}])
}

#[test]
fn a_marker_fires_once_each_pass_at_any_frame_rate_and_backwards() {
    let lap = length("walk");
    let motion = json!({"actions": {"back": {"kind": "speed", "amount": -1, "inputs": inputs(&["walk"])}}});
    let markers = json!({"walk": [{"name": "first"}, {"name": "early", "time": 0.25 * lap}]});
    let forwards = [("first", 0.0), ("early", 0.25 * lap), ("first", lap), ("early", 1.25 * lap)];
    hears(&marked("walk", motion.clone(), markers.clone()), 1.9 * lap, &forwards);
    hears(&marked("back", motion, markers), 1.9 * lap, &[("early", 0.75 * lap), ("first", lap), ("early", 1.75 * lap)]);
}

#[test]
fn an_action_that_plays_once_passes_every_marker_and_then_ends_once() {
    let lap = length("wave");
    let motion = json!({"actions": {
        "stay": {"clip": "wave", "loop": false},
        "go-on": {"clip": "wave", "loop": false, "next": "idle"},
        "back": {"kind": "speed", "amount": -1, "loop": false, "inputs": inputs(&["wave"])},
    }});
    let markers = json!({"wave": three_markers(lap), "idle": [{"name": "rest", "time": 0.1}]});
    for (action, mut expected) in [
        ("stay", vec![("first", 0.0), ("early", 0.25 * lap), ("last", lap)]),
        ("go-on", vec![("first", 0.0), ("early", 0.25 * lap), ("last", lap), ("rest", lap + 0.1)]),
        ("back", vec![("last", 0.0), ("early", 0.75 * lap), ("first", lap)]),
    ] {
        expected.insert(3, (action, lap));
        hears(&marked(action, motion.clone(), markers.clone()), lap + 1.0, &expected);
    }
}

/// Two steps a stride in each gait, a little later in the run than in the walk.
fn stepping(action: &str) -> Actor {
    let steps =
        |clip: &str, first: f32| [first, first + 0.5].map(|part| json!({"name": "step", "time": part * length(clip)}));
    let motion = json!({
        "parameters": {"pace": {"easeSeconds": 0.5}},
        "actions": {"move": {"kind": "blend1d", "parameter": "pace", "inputs": inputs(&["walk", "run"])}},
    });
    marked(action, motion, json!({"walk": steps("walk", 0.2), "run": steps("run", 0.27)}))
}

/// A step of the run takes 0.33 s and one of the walk 0.53 s, so a double or a lost marker is outside these bounds.
#[track_caller]
fn assert_one_for_each_step(times: &[f32]) {
    let is_a_step = |pair: &[f32]| (0.2..0.65).contains(&(pair[1] - pair[0]));
    assert!(times.len() > 3 && times.windows(2).all(is_a_step), "{times:?}");
}

#[test]
fn a_blend_has_one_marker_for_each_step() {
    for (rate, pace) in RATES.into_iter().flat_map(|rate| [0.0, 0.3, 0.5, 0.6, 1.0].map(|pace| (rate, pace))) {
        let mut actor = stepping("move");
        assert!(actor.instance.set_blend_parameter("pace", pace));
        let times: Vec<f32> = listen(&mut actor, 6.0, rate).iter().map(|heard| heard.1).collect();
        assert_one_for_each_step(&times);
    }
}

#[test]
fn a_cross_fade_between_gaits_neither_doubles_a_step_nor_loses_one() {
    for (from, to) in [("walk", "run"), ("run", "walk")] {
        let mut actor = stepping(from).after(1.0);
        for _ in 0..70 {
            actor.step(1);
            let mut fading = actor.clone();
            let mut times: Vec<f32> = listen(&mut fading, 1.0, 60.0).iter().map(|heard| heard.1 - 1.0).collect();
            assert!(fading.instance.cross_fade(to, 0.25));
            times.extend(listen(&mut fading, 1.5, 60.0).iter().map(|heard| heard.1));
            assert_one_for_each_step(&times);
        }
    }
}

#[test]
fn an_interrupted_action_is_silent_and_a_layer_is_heard_while_it_shows() {
    let motion = json!({"parameters": {"arm": {"easeSeconds": 0}}, "actions": {
        "once": {"clip": "wave", "loop": false},
        "both": {"kind": "masked", "parameter": "arm", "mask": {"bones": ["spine"]}, "inputs": inputs(&["walk", "wave"])},
    }});
    let markers = json!({"wave": [{"name": "hello", "time": 0.5}]});
    let mut interrupted = marked("once", motion.clone(), markers.clone()).after(0.45);
    assert!(interrupted.instance.cross_fade("idle", 3.0));
    hears(&interrupted, 3.0, &[]);
    let mut layered = marked("both", motion, markers);
    hears(&layered, 1.0, &[]);
    assert!(layered.instance.set_blend_parameter("arm", 1.0));
    hears(&layered.settled(), 1.0, &[("hello", 0.5)]);
}

#[test]
fn an_overflow_is_counted_and_leaves_room_for_the_feet() {
    let mut actor = marked("walk", json!({}), json!({"walk": [{"name": "step", "time": 0.1}]}));
    actor.instance.update(1000.0 * length("walk"), &actor.inputs);
    assert_eq!((actor.instance.events().len(), actor.instance.dropped_events()), (20, 980));
    state_mut(&mut actor.instance).events.push_foot(5, true);
    let foot = actor.instance.events().last().unwrap();
    assert_eq!((foot.kind(), foot.limb()), (EventKind::FootDown, Some(ContactLimb::Additional(1))));
    actor.step(1);
    assert_eq!((actor.instance.events().len(), actor.instance.dropped_events()), (0, 0));
}

#[test]
fn a_late_joiner_seeks_to_the_pose_of_a_blend_and_hears_nothing_of_the_way() {
    let mut first = stepping("move");
    assert!(first.instance.set_blend_parameter("pace", 0.4));
    let first = first.settled().after(3.3);
    let mut late = stepping("idle");
    assert!(late.instance.play("move") && late.instance.set_blend_parameter("pace", 0.4));
    assert!(!late.instance.seek(f32::NAN) && late.instance.seek(first.instance.action_progress()));
    late.instance.update(0.0, &late.inputs);
    assert_eq!(late.instance.events().len(), 0);
    below(late.most_degrees_from(&first), 0.05);
    below(late.after(1.0).most_degrees_from(&first.after(1.0)), 0.05);
    assert!(!Actor::new("", |_| {}).instance.seek(0.5));
}

#[test]
fn markers_keep_their_frames_through_edits_and_reach_the_game() {
    let mut project = mannequin();
    let markers = json!({"wave": [{"name": "early", "time": 0.2}, {"name": "late", "time": 1.2}], "gone": []});
    project.rig.set("events", json!({ "markers": markers })).unwrap();
    let whole = project.clip_source("wave").unwrap();
    let edit = ClipEdit { start: 0.4, speed: 2.0, ..ClipEdit::default() };
    project.set_clip_source("wave", ClipSource { edit, ..whole.clone() });
    hears(&Actor::of(project.solver(), "wave"), 0.5, &[("late", 0.4)]);
    let problems = project.solver().problems().iter().map(|problem| problem.path().to_owned()).collect::<Vec<_>>();
    assert_eq!(problems, ["events.markers.gone", "events.markers.wave.0"]);

    project.set_clip_source("wave", whole);
    let rest = project.split_clip("wave", 1.0).unwrap();
    project.rename_clip(&rest, "farewell").unwrap();
    let folder = tempfile::tempdir().unwrap();
    let exported = Solver::load(&project.export(folder.path()).unwrap()[0]).unwrap();
    hears(&Actor::of(exported.clone(), "wave"), 0.9, &[("early", 0.2)]);
    hears(&Actor::of(exported, "farewell"), 0.5, &[("late", 0.2)]);
}
