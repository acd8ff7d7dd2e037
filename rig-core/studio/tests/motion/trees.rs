use rigsmith_core::ProblemKind;
use serde_json::json;

use super::*;

fn blend(sources: &[&str], value: f32) -> Actor {
    let action = json!({"kind": "blend1d", "parameter": "p", "inputs": inputs(sources)});
    actor("mix", json!({"parameters": {"p": {"value": value, "max": 9}}, "actions": {"mix": action}}))
}

fn plain(clip: &str) -> Actor {
    Actor::new(clip, |_| {})
}

#[test]
fn a_blend_plays_each_input_at_its_place_and_mixes_them_between() {
    let sources = ["idle", "sit-at-desk", "at-table"];
    for (value, clip) in [(0.0, "idle"), (1.0, "sit-at-desk"), (7.0, "at-table")] {
        below(blend(&sources, value).after(0.5).most_degrees_from(&plain(clip).after(0.5)), 0.01);
    }
    below(
        blend(&sources, 0.25).at("hips").distance(plain("idle").at("hips").lerp(plain("sit-at-desk").at("hips"), 0.25)),
        MM,
    );
}

#[test]
fn a_parameter_eases_to_its_new_value_within_its_range() {
    let mut actor = blend(&["idle", "sit-at-desk"], 0.0);
    assert!(actor.instance.set_blend_parameter("p", 1.0));
    assert!(!actor.instance.set_blend_parameter("q", 1.0) && !actor.instance.set_blend_parameter("p", f32::NAN));
    above(actor.clone().after(0.05).gap(&plain("sit-at-desk"), "hips"), 0.1);
    below(actor.after(1.0).most_degrees_from(&plain("sit-at-desk").after(1.0)), 0.01);
}

#[test]
fn a_2d_blend_is_exact_at_its_inputs_and_continuous_between_them() {
    let places =
        [("idle", [0.0, 0.0]), ("sit-at-desk", [0.0, 1.0]), ("at-table", [-1.0, 0.0]), ("rifle-aim", [1.0, 0.0])];
    let inputs = places.map(|(source, at)| json!({"source": source, "at": at}));
    let range = json!({"min": -2, "max": 2, "easeSeconds": 0});
    let action = json!({"kind": "blend2d", "parameter": "x", "parameterY": "y", "inputs": inputs});
    let mut actor = actor("mix", json!({"parameters": {"x": range, "y": range}, "actions": {"mix": action}}));
    let mut at = |[x, y]: [f32; 2]| {
        assert!(actor.instance.set_blend_parameter("x", x) && actor.instance.set_blend_parameter("y", y));
        actor.clone().settled()
    };
    places.into_iter().for_each(|(clip, place)| below(at(place).most_degrees_from(&plain(clip)), 0.01));
    for radius in [0.5, 1.0, 1.8] {
        let circle: Vec<Actor> =
            (0..=360).map(|step| at((glam::Vec2::from_angle((step as f32).to_radians()) * radius).into())).collect();
        circle.windows(2).for_each(|pair| below(largest_move(pair[0].pose(), pair[1].pose()), 0.06));
    }
}

/// The least that the feet pass each other by in any one second.
fn shortest_stride(mut actor: Actor) -> f32 {
    let mut second = |_| {
        let frames = (0..60).map(|_| {
            actor.step(1);
            actor.at("leftFoot").z - actor.at("rightFoot").z
        });
        let (low, high) = frames.fold((f32::MAX, f32::MIN), |(low, high), lead| (low.min(lead), high.max(lead)));
        high - low
    };
    (0..8).map(&mut second).fold(f32::MAX, f32::min)
}

#[test]
fn walk_and_run_keep_in_step_so_that_their_strides_never_cancel() {
    let loose = json!({"actions": {"mix": {"kind": "blend1d", "amount": 0.5, "inStep": false, "inputs": inputs(&["walk", "run"])}}});
    let least = shortest_stride(plain("walk")).min(shortest_stride(plain("run")));
    above(shortest_stride(blend(&["walk", "run"], 0.5)), 0.9 * least);
    below(shortest_stride(actor("mix", loose)), 0.75 * least);
}

#[test]
fn a_long_idle_does_not_slow_down_the_walk_that_it_is_mixed_with() {
    let progress = |actor: Actor| actor.after(2.0).instance.action_progress();
    below((progress(blend(&["idle", "walk"], 0.6)) - progress(plain("walk"))).abs(), 1e-3);
}

#[test]
fn walking_legs_under_an_aiming_torso_are_one_action() {
    let masked = json!({"kind": "masked", "mask": {"bones": ["spine"]}, "inputs": inputs(&["walk", "rifle-aim"])});
    for seconds in [0.2, 0.5, 0.9] {
        let both = actor("both", json!({"actions": {"both": masked}})).after(seconds);
        below(both.gap(&plain("walk").after(seconds), "leftFoot"), 0.01 * MM);
        below(both.degrees_from(&plain("rifle-aim").after(seconds), "rightHand"), 0.05);
    }
    let turned = actor("both", json!({"actions": {"both": masked}, "actions.both.keepFacing": false}));
    above(turned.degrees_from(&plain("rifle-aim"), "rightHand"), 20.0);
}

#[test]
fn a_mask_leaves_out_its_exceptions() {
    let mask = json!({"bones": ["spine"], "except": ["leftShoulder"]});
    let action = json!({"kind": "masked", "keepFacing": false, "mask": mask, "inputs": inputs(&["idle", "rifle-aim"])});
    let both = actor("both", json!({"actions": {"both": action}}));
    let local = |actor: &Actor, bone| actor.instance.local(actor.solver.find_bone(bone).unwrap()).unwrap().rotation;
    for (bone, clip) in [("leftLowerArm", "idle"), ("rightLowerArm", "rifle-aim")] {
        assert!(
            glam::Quat::from_array(local(&both, bone))
                .abs_diff_eq(glam::Quat::from_array(local(&plain(clip), bone)), 1e-5)
        );
    }
}

#[test]
fn an_additive_adds_how_a_motion_differs_from_its_first_frame_or_from_a_reference() {
    let added =
        |sources: &[&str]| actor("sum", json!({"actions": {"sum": {"kind": "additive", "inputs": inputs(sources)}}}));
    below(added(&["sit-at-desk", "wave"]).most_degrees_from(&plain("sit-at-desk")), 0.01);
    let waving = added(&["sit-at-desk", "wave"]).after(0.7);
    above(waving.gap(&plain("sit-at-desk").after(0.7), "rightHand"), 0.15);
    below(waving.gap(&plain("sit-at-desk").after(0.7), "hips"), 0.03);
    below(added(&["aim-up-left", "wave", "aim-up-left"]).after(0.7).most_degrees_from(&plain("wave").after(0.7)), 0.01);
}

#[test]
fn a_speed_node_plays_faster_or_backwards() {
    let at = |speed: f32| {
        actor(
            "paced",
            json!({"actions": {"paced": {"kind": "speed", "amount": speed, "inputs": inputs(&["push-up"])}}}),
        )
    };
    below(at(2.0).after(0.4).most_degrees_from(&plain("push-up").after(0.8)), 0.01);
    below(at(-1.0).after(0.4).most_degrees_from(&plain("push-up").after(1.6)), 0.01);
}

#[test]
fn a_missing_clip_an_unknown_parameter_and_a_cycle_are_named_and_the_rest_plays() {
    let actions = json!({
        "a": {"kind": "blend1d", "parameter": "haste", "amount": 0.5, "inputs": inputs(&["gone", "b", "walk"])},
        "b": {"kind": "speed", "inputs": inputs(&["a"])},
        "c": {"kind": "masked", "inputs": []},
    });
    let actor = actor("a", json!({"actions": actions})).after(0.3);
    for (path, kind, words) in [
        ("motion.actions.a.inputs.0.source", ProblemKind::Missing, "no clip \"gone\""),
        ("motion.actions.a.parameter", ProblemKind::Missing, "no parameter \"haste\""),
        ("motion.actions.b.inputs.0.source", ProblemKind::Structure, "cycle: a, b, a"),
        ("motion.actions.c.inputs", ProblemKind::Structure, "takes 2 inputs"),
    ] {
        let problems = actor.solver.problems();
        let found = problems.iter().filter(|problem| problem.path() == path && problem.message().contains(words));
        assert_eq!(Vec::from_iter(found.map(|problem| problem.kind())), [kind], "{path} in {problems:#?}");
    }
    below(actor.most_degrees_from(&plain("walk").after(0.3)), 0.01);
}

#[test]
fn a_tree_that_doubles_at_every_level_is_cut_off_and_still_plays() {
    let level = |level: usize| {
        let below = if level == 39 { "walk".to_owned() } else { (level + 1).to_string() };
        (level.to_string(), json!({"kind": "additive", "inputs": inputs(&[&below, &below])}))
    };
    let actor = actor("0", json!({"actions": (0..40).map(level).collect::<serde_json::Map<_, _>>()})).after(0.1);
    assert!(
        actor
            .solver
            .problems()
            .iter()
            .any(|problem| problem.kind() == ProblemKind::Limit && problem.message().contains("is left out"))
    );
    assert!(actor.at("head").is_finite());
}
