//! What Write Defaults does, and how the one setting is chosen.

use super::stage::*;

/// The setting that a toggle gets among these own layers, and the problems.
fn setting(layers: Value) -> (bool, Vec<String>) {
    let figure =
        Figure::new(json!({"parameters": {"go": 0}, "own": layers, "entries": [pinning("Grin", "smile", 1.0)]}));
    let states = figure.states("Grin");
    assert_eq!(states[0].1, states[1].1);
    (states[0].1, figure.problems())
}

#[test]
fn write_defaults_on_puts_back_what_the_layer_animates_and_off_leaves_the_last_value() {
    for (write_defaults, after) in [(true, PUFF), (false, 1.0)] {
        let mut figure = Figure::new(json!({"parameters": {"go": 1}, "own": [gesture("puff", write_defaults)]}));
        assert_eq!(figure.shape("puff"), 1.0);
        figure.set("go", 0.0).plays("Gesture", "puff", &[("Idle", after); 3]);
    }
}

#[test]
fn an_empty_state_covers_what_is_under_it_only_with_write_defaults_on() {
    for (write_defaults, seen) in [(true, 0.0), (false, TRACKED)] {
        let mut figure = Figure::new(json!({"parameters": {"go": 1}, "own": [gesture("smile", write_defaults)]}));
        assert!(figure.instance.play("tracking"));
        figure.set("go", 0.0).plays("Gesture", "smile", &[("Idle", seen); 2]);
    }
}

#[test]
fn entries_take_the_setting_that_every_own_state_agrees_on() {
    for is_on in [true, false] {
        assert_eq!(setting(json!([empty("A", is_on), gesture("brow", is_on)])), (is_on, vec![]));
    }
}

#[test]
fn with_no_own_states_entries_use_write_defaults_on() {
    assert_eq!(setting(json!([])), (true, vec![]));
}

#[test]
fn a_mix_gives_write_defaults_on_and_a_warning_that_names_the_layers() {
    let (is_on, problems) = setting(json!([empty("A", false), empty("B", true), empty("C", false)]));
    assert!(
        is_on && problems.len() == 1 && problems[0].contains("on in \"B\" and off in \"A\", \"C\""),
        "{problems:?}"
    );
}

#[test]
fn additive_layers_lone_trees_and_pin_layers_are_not_counted() {
    let additive = with(empty("Additive", true), json!({"additive": true}));
    let tree = json!({"name": "Tree", "states": [{"writeDefaults": true, "tree": {"parameter": "go"}}]});
    assert_eq!(setting(json!([empty("A", false), additive, tree])), (false, vec![]));
    assert_eq!(setting(json!([empty("A", true), direct("brow")])), (true, vec![]));
}

#[test]
fn merged_layers_match_write_defaults_unless_told_to_keep_their_own() {
    for (more, expected) in [(json!({}), false), (json!({"matchWriteDefaults": false}), true)] {
        let set = with(json!({"name": "Set", "own": [gesture("puff", true)], "entries": [{"name": "Hat"}]}), more);
        let mut figure = Figure::new(json!({"parameters": {"go": 1}, "own": [empty("Base", false)], "merged": [set]}));
        assert_eq!((figure.states("Gesture")[0].1, figure.states("Hat")[0].1), (expected, expected));
        assert_eq!(figure.set("go", 0.0).step(1).shape("puff"), if expected { PUFF } else { 1.0 });
    }
}

#[test]
fn an_additive_layer_and_a_lone_direct_tree_keep_write_defaults_on_either_way() {
    for matches in [true, false] {
        let layers = json!([with(empty("Additive", false), json!({"additive": true})), direct("brow")]);
        let set = json!({"name": "Set", "matchWriteDefaults": matches, "own": layers});
        let figure = Figure::new(json!({"parameters": {"go": 0}, "own": [empty("Base", false)], "merged": [set]}));
        assert!(figure.states("Additive")[0].1 && figure.states("Direct")[0].1);
    }
}

#[test]
fn every_state_of_a_pin_layer_has_write_defaults_off() {
    let entries = json!([
        with(pinning("Grin", "smile", 1.0), json!({"pauseBlink": true, "pauseLipSync": true})),
        {"name": "Freeze", "holdTheRest": [{"mesh": "face"}]},
        {"name": "Watch", "kind": "shape", "source": {"shape": "smile"}, "targets": [{"shape": "brow"}]},
        touching("Near", "fade", json!([{"shape": "frown"}])),
    ]);
    let figure = Figure::new(json!({"own": [empty("Base", true)], "entries": entries}));
    for layer in ["Grin (pin)", "Freeze (pin)", "Watch (shape)", "Near (distance)", "Blink pause", "Lip sync pause"] {
        assert!(figure.states(layer).iter().all(|state| !state.1), "{layer}");
    }
    assert!(figure.states("Grin").iter().all(|state| state.1));
}
