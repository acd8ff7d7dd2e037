//! Toggles, exclusive groups, radials and presets.

use super::stage::*;

fn weapons() -> Value {
    let member = |name: &str, object: &str| json!({"name": name, "group": "Weapon", "targets": [{"object": object, "value": true, "off": false}]});
    json!([{"name": "Weapon", "kind": "group"}, with(member("Sword", "sword"), json!({"default": 1})), member("Axe", "axe")])
}

#[test]
fn a_toggle_sets_every_target_in_both_of_its_states() {
    let targets = json!([
        {"object": "axe", "value": false},
        {"shape": "puff"},
        {"material": "skin", "value": [1, 0, 0]},
        {"material": "skin", "property": "opacity", "value": 0.5},
        {"material": "#1", "property": "emissive", "value": [0, 4, 0]},
    ]);
    let mut figure = Figure::new(json!({"entries": [{"name": "All", "targets": targets}]}));
    let look = |figure: &Figure| {
        let [skin, other] = [0, 1].map(|index| figure.instance.material(index).unwrap());
        (figure.shows("axe"), figure.shape("puff"), skin.color(), other.emissive())
    };
    let off = (true, PUFF, [1.0; 4], [0.0; 3]);
    assert_eq!((figure.states("All"), look(&figure)), (vec![("Off", true), ("On", true)], off));
    assert_eq!(look(figure.set("All", 1.0).step(1)), (false, 1.0, [1.0, 0.0, 0.0, 0.5], [0.0, 4.0, 0.0]));
    assert_eq!(look(figure.set("All", 0.0).step(1)), off);
    assert_eq!(figure.instance.material(2), None);
}

#[test]
fn a_toggle_holds_its_off_value_the_whole_time_it_is_off() {
    for pin in [false, true] {
        let targets = json!([{"shape": "smile", "off": 0.5, "pin": pin}]);
        let mut figure = Figure::new(json!({"entries": [{"name": "Grin", "targets": targets}]}));
        assert!(figure.instance.play("tracking"));
        figure.plays("Grin", "smile", &[("Off", 0.5); 3]).set("Grin", 1.0).plays("Grin", "smile", &[("On", 1.0)]);
        figure.set("Grin", 0.0).plays("Grin", "smile", &[("Off", 0.5); 3]);
    }
}

#[test]
fn hiding_an_object_hides_what_it_carries() {
    let mut figure = Figure::new(json!({"entries": weapons()}));
    figure.set("Sword", 0.0).step(1);
    assert_eq!(["hand", "sword", "gem"].map(|bone| figure.shows(bone)), [true, false, false]);
    assert!(!figure.instance.is_visible(99));
}

#[test]
fn a_shape_with_no_mesh_is_set_on_every_mesh_that_has_it() {
    let weights = |target: Value| {
        let figure = Figure::new(json!({"entries": [{"name": "On", "default": 1, "targets": [target]}]}));
        [0, 5].map(|shape| figure.instance.shape_weights()[shape])
    };
    assert_eq!(weights(json!({"shape": "smile"})), [1.0, 1.0]);
    assert_eq!(weights(json!({"shape": "smile", "mesh": "teeth"})), [0.0, 1.0]);
}

#[test]
fn an_exclusive_group_is_one_layer_whose_states_turn_the_other_members_off() {
    let mut figure = Figure::loading(json!({"entries": weapons()}));
    assert_eq!(figure.order(), ["Weapon"]);
    assert_eq!(figure.states("Weapon"), [("Off", true), ("Sword", true), ("Axe", true)]);
    let held =
        |figure: &Figure| (figure.shows("sword"), figure.shows("axe"), figure.instance.layer_parameter("Weapon"));
    assert_eq!(held(figure.step(1)), (true, false, Some(1.0)));
    assert_eq!(held(figure.set("Axe", 1.0).step(1)), (false, true, Some(2.0)));
    assert_eq!(held(figure.set("Sword", 0.0).step(1)), (false, true, Some(2.0)));
    assert_eq!(held(figure.set("Weapon", 1.0).step(1)), (true, false, Some(1.0)));
    assert_eq!(held(figure.set("Weapon", 7.0).step(1)), (false, false, Some(0.0)));
    assert_eq!(figure.problems(), [""; 0]);
}

#[test]
fn a_radial_is_one_state_that_blends_between_its_ends() {
    let targets =
        json!([{"shape": "puff", "value": 0.75}, {"material": "skin", "property": "roughness", "off": 1, "value": 0}]);
    let mut figure = Figure::new(json!({"entries": [{"name": "Dial", "kind": "radial", "targets": targets}]}));
    assert_eq!(figure.states("Dial").len(), 1);
    for (dial, puff, roughness) in [(0.0, PUFF, 1.0), (0.5, 0.5, 0.5), (9.0, 0.75, 0.0)] {
        figure.set("Dial", dial).step(1);
        assert_eq!((figure.shape("puff"), figure.roughness()), (puff, roughness));
    }
}

#[test]
fn a_preset_sets_several_entries_at_once_and_leaves_them_free() {
    let mut entries = weapons();
    entries.as_array_mut().unwrap().extend([
        json!({"name": "Dial", "kind": "radial", "targets": [{"shape": "frown"}]}),
        json!({"name": "Fight", "kind": "preset", "sets": {"Axe": 1, "Dial": 0.5}}),
    ]);
    let mut figure = Figure::new(json!({"entries": entries}));
    assert!(!figure.instance.apply_preset("Dial") && figure.instance.apply_preset("Fight"));
    figure.plays("Fight (preset)", "frown", &[("Applied", 0.5)]);
    assert!(figure.shows("axe") && !figure.shows("sword"));
    figure.set("Dial", 1.0).plays("Fight (preset)", "frown", &[("Off", 1.0)]);
}

#[test]
fn an_own_layer_loops_in_time_and_settling_leaves_the_loop_alone() {
    let states = json!([
        {"name": "Wait", "transitions": [{"to": "Twitch", "after": 0.05}]},
        {"name": "Twitch", "targets": [{"shape": "brow"}], "transitions": [{"to": "Wait", "after": 0.03}]},
    ]);
    let mut figure = Figure::loading(json!({"own": [{"name": "Loop", "states": states}]}));
    figure.plays("Loop", "brow", &[("Wait", 0.0); 3]).plays("Loop", "brow", &[("Twitch", 1.0); 2]);
    assert_eq!(figure.settle().state("Loop"), "Twitch");
    figure.plays("Loop", "brow", &[("Wait", 0.0)]);
}

#[test]
fn settling_runs_a_layer_as_far_as_its_loop_but_ends_no_long_wait() {
    for (after, reached) in [(0.01, "A"), (60.0, "Intro")] {
        let state = |name: &str, to: &str| json!({"name": name, "transitions": [{"to": to, "after": after}]});
        let states = [state("Intro", "A"), state("A", "B"), state("B", "A")];
        assert_eq!(
            Figure::loading(json!({"own": [{"name": "Loop", "states": states}]})).settle().state("Loop"),
            reached
        );
    }
}

#[test]
fn a_tree_blends_its_children_along_its_parameter() {
    let child = |at: f32, shape: &str| json!({"at": at, "targets": [{"shape": shape}]});
    let tree = json!({"parameter": "mood", "children": [child(1.0, "smile"), child(-1.0, "frown"), {}]});
    let mut figure =
        Figure::new(json!({"parameters": {"mood": 0}, "own": [{"name": "Mood", "states": [{"tree": tree}]}]}));
    for (mood, weights) in [(-5.0, [0.0, 1.0]), (-0.5, [0.0, 0.5]), (0.0, [0.0, 0.0]), (0.25, [0.25, 0.0])] {
        figure.set("mood", mood).step(1);
        assert_eq!(["smile", "frown"].map(|shape| figure.shape(shape)), weights);
    }
}
