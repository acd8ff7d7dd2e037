//! Warnings of what Hold the Rest overrules, and of the layers' limits.

use rigsmith_core::internal::model::Shape;

use super::stage::*;

fn freezing(name: &str, at_zero: bool) -> Value {
    json!({"name": name, "holdTheRest": [{"mesh": "face", "atZero": at_zero}]})
}

#[test]
fn hold_the_rest_against_anothers_pin_names_the_one_that_decides() {
    let (grin, freeze) = (pinning("Grin", "brow", 1.0), freezing("Freeze", true));
    for (entries, winner, weight) in [(json!([grin, freeze]), "Freeze", 0.0), (json!([freeze, grin]), "Grin", 1.0)] {
        let mut figure = Figure::new(json!({"entries": entries}));
        assert_eq!(figure.set("Grin", 1.0).set("Freeze", 1.0).step(1).shape("brow"), weight);
        let problems = figure.problems();
        assert_eq!(problems.len(), 1, "{problems:?}");
        assert!(problems[0].contains("brow") && problems[0].contains(&format!("\"{winner}\" decides")), "{problems:?}");
    }
}

#[test]
fn hold_the_rest_against_a_plain_target_or_another_rule_warns_once() {
    let plain = json!({"name": "Grin", "targets": [{"shape": "brow"}]});
    for other in [plain, freezing("Still", false)] {
        let layers = json!({"own": [holding("Puff", "puff", 1.0)], "entries": [freezing("Freeze", true), other]});
        assert_eq!(Figure::new(layers).problems().len(), 1);
    }
}

#[test]
fn hold_the_rest_does_not_warn_within_a_group_or_where_both_want_the_same() {
    let member = |entry: Value| with(entry, json!({"group": "Mood"}));
    let group = json!({"name": "Mood", "kind": "group"});
    let grouped = json!([group, member(pinning("Grin", "brow", 1.0)), member(freezing("Freeze", true))]);
    for entries in [grouped, json!([pinning("Calm", "brow", 0.0), freezing("Freeze", true)])] {
        assert_eq!(Figure::new(json!({"entries": entries})).problems(), [""; 0]);
    }
}

#[test]
fn the_entry_that_lags_at_the_end_of_a_long_chain_is_named() {
    let shape = |index: usize| Shape { mesh: "face".to_owned(), name: format!("s{index}"), weight: 0.0 };
    let follow = |index: usize| {
        let (source, target) = (shape(index).name, shape(index + 1).name);
        json!({"name": target, "kind": "follow", "source": {"shape": source}, "targets": [{"shape": target}]})
    };
    let entries: Vec<Value> = (0..5).map(follow).chain([pinning("Go", "s0", 1.0)]).collect();
    let mut figure = Figure::with_shapes(json!({"entries": entries}), &(0..6).map(shape).collect::<Vec<_>>());
    figure.settle().set("Go", 1.0).step(1);
    assert_eq!([figure.shape("s4"), figure.shape("s5")], [1.0, 0.0]);
    let problems = figure.problems();
    assert!(problems.len() == 1 && problems[0].starts_with("layers.entries.4.source.shape"), "{problems:?}");
}

#[test]
fn a_number_that_is_cut_down_is_named() {
    let problems = Figure::new(json!({"parameters": {"score": 5e9}})).problems();
    assert!(problems.len() == 1 && problems[0].starts_with("layers.parameters.score"), "{problems:?}");
}
