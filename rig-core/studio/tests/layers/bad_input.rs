//! What is wrong is named, and the rest works.

use super::stage::*;

#[test]
fn a_target_that_is_gone_is_an_error_by_name_and_the_other_rows_work() {
    let targets = json!([
        {"object": "cape"}, {"shape": "wink"}, {"shape": "brow", "mesh": "teeth"}, {"material": "gold"}, {},
        {"shape": "frown", "value": [1, 0, 0]}, {"shape": "smile"},
    ]);
    let figure = Figure::new(json!({"entries": [{"name": "All", "default": 1, "targets": targets}]}));
    let problems = figure.problems();
    assert_eq!(problems.len(), 6);
    for (index, word) in ["\"cape\"", "\"wink\"", "\"teeth\"", "\"gold\"", "must name", "colour"].iter().enumerate() {
        assert!(
            problems[index].starts_with(&format!("layers.entries.0.targets.{index}: "))
                && problems[index].contains(word)
        );
    }
    assert_eq!(figure.shape("smile"), 1.0);
}

#[test]
fn a_model_with_no_shapes_says_so_and_still_hides_objects() {
    let entry = json!({"name": "A", "default": 1, "targets": [{"shape": "smile"}, {"object": "axe", "value": false}]});
    let mut figure = Figure::with_shapes(json!({"entries": [entry]}), &[]);
    assert!(figure.problems()[0].contains("has no shapes") && !figure.step(1).shows("axe"));
}

#[test]
fn an_unnamed_shape_is_known_by_its_place() {
    let entry = json!({"name": "A", "default": 1, "targets": [{"mesh": "teeth", "shape": "#1"}]});
    assert_eq!(Figure::new(json!({"entries": [entry]})).shape(""), 1.0);
}

#[test]
fn each_faulty_reference_is_a_problem_at_its_field() {
    let entries = json!([
        {"name": ""},
        {"name": "go"},
        {"name": "A", "group": "None", "holdTheRest": [{"mesh": "hair"}], "targets": [{"object": "axe", "value": true}]},
        {"name": "B", "kind": "preset", "sets": {"B": 1}},
        {"name": "C", "kind": "condition", "when": [{"parameter": "gone"}]},
        {"name": "D", "kind": "follow", "source": {"shape": "brow"}, "targets": [{"shape": "brow"}]},
        {"name": "E", "kind": "touch", "touch": {"bone": "tail"}},
    ]);
    let layers =
        json!([{"name": "F"}, {"name": "G", "fade": "gone", "states": [{"transitions": [{"to": "Nowhere"}]}]}]);
    let figure = Figure::new(json!({"parameters": {"go": 0}, "entries": entries, "own": layers}));
    let mut paths: Vec<&str> =
        figure.solver.problems().iter().map(|problem| &problem.path()["layers.".len()..]).collect();
    paths.sort_unstable();
    let expected = "entries.0.name entries.1.name entries.2.group entries.2.holdTheRest.0.mesh entries.2.targets.0 \
                    entries.3.sets entries.4.when.0 entries.5.source.shape entries.6.touch.bone own.0.states own.1.fade \
                    own.1.states.0.transitions.0.to";
    assert_eq!(paths.join(" "), expected);
}

#[test]
fn a_games_layers_may_name_a_parameter_twice_as_in_the_first_release() {
    let mut figure = Figure::new(json!({}));
    figure.instance.add_layers(r#"{"name": "game", "parameters": {"mood": 0, "mood": 0.5}}"#).unwrap();
    assert_eq!(figure.instance.layer_parameter("mood"), Some(0.5));
}

#[test]
fn a_games_faulty_layers_are_refused_with_the_reason_and_change_nothing() {
    let mut figure = Figure::new(json!({"merged": [{"name": "Tail", "own": [empty("Wag", true)]}]}));
    let gone = json!({"name": "game", "own": [holding("A", "wink", 1.0)]}).to_string();
    for (json, word) in
        [("{", "cannot be read"), ("{}", "empty"), (r#"{"name": "Tail"}"#, "taken"), (&gone, "\"wink\"")]
    {
        let error = figure.instance.add_layers(json).unwrap_err().to_string();
        assert!(error.contains(word), "{error}");
    }
    assert!(!figure.instance.remove_layers("Tail"));
    assert_eq!(figure.order(), ["Wag"]);
}

#[test]
fn huge_numbers_and_follows_that_feed_each_other_stay_finite() {
    let follow = |name: &str, source: &str, shape: &str| json!({"name": name, "kind": "follow", "source": {"shape": source}, "targets": [{"shape": shape, "value": 1e300}]});
    let entries = [follow("A", "puff", "brow"), follow("B", "brow", "puff")];
    let mut figure =
        Figure::loading(json!({"parameters": {"go": 1e300}, "own": [direct("smile")], "entries": entries}));
    assert!(!figure.instance.set_layer_parameter("go", f32::NAN) && !figure.instance.set_layer_parameter("gone", 1.0));
    assert!(figure.step(20).settle().instance.shape_weights().iter().all(|weight| weight.is_finite()));
}
