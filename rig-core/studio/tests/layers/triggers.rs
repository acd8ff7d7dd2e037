//! Condition, shape and touch triggers, and follows.

use rigsmith_core::Transform;

use super::stage::*;

fn dial() -> Value {
    json!({"name": "Dial", "kind": "radial", "targets": [{"shape": "smile"}]})
}

fn watching(name: &str, kind: &str, source: Value, target: Value) -> Value {
    json!({"name": name, "kind": kind, "source": source, "targets": [target]})
}

#[test]
fn a_condition_trigger_is_on_while_all_or_any_of_its_tests_hold() {
    let when =
        json!([{"parameter": "health", "is": "below", "value": 20}, {"parameter": "team", "is": "equal", "value": 2}]);
    for (any, expected) in [(false, [0.0, 0.0, 1.0]), (true, [0.0, 1.0, 1.0])] {
        let entry =
            json!({"name": "Hurt", "kind": "condition", "when": when, "any": any, "targets": [{"shape": "frown"}]});
        let mut figure = Figure::new(json!({"parameters": {"health": 100, "team": 0}, "entries": [entry]}));
        let frowns = [("health", 20.0), ("health", 5.0), ("team", 2.0)];
        assert_eq!(frowns.map(|(name, value)| figure.set(name, value).step(1).shape("frown")), expected);
        assert!(!figure.instance.set_layer_parameter("Hurt", 0.0));
        assert_eq!(figure.instance.layer_parameter("Hurt"), Some(1.0));
    }
}

#[test]
fn a_shape_trigger_ramps_between_two_thresholds_or_switches_at_one_in_the_same_frame() {
    for (mode, expected) in [("ramp", [0.0, 0.5, 1.0, 0.0]), ("switch", [0.0, 1.0, 1.0, 0.0])] {
        let source = json!({"shape": "smile", "mode": mode, "from": 0.25, "to": 0.75});
        let mut figure =
            Figure::new(json!({"entries": [dial(), watching("Lift", "shape", source, json!({"shape": "brow"}))]}));
        assert_eq!([0.25, 0.5, 0.9, 0.1].map(|dial| figure.set("Dial", dial).step(1).shape("brow")), expected);
    }
}

#[test]
fn a_follow_copies_the_final_weight_times_its_factor_down_a_chain_with_no_lag() {
    let follow = |name: &str, source: &str, shape: &str| {
        watching(name, "follow", json!({"shape": source}), json!({"shape": shape, "value": 0.5}))
    };
    let entries =
        json!([follow("Second", "brow", "frown"), follow("First", "smile", "brow"), pinning("Grin", "smile", 1.0)]);
    let mut figure = Figure::new(json!({"entries": entries}));
    assert!(figure.instance.play("tracking"));
    assert_eq!(figure.step(1).shape("brow"), TRACKED / 2.0);
    figure.set("Grin", 1.0).step(1);
    assert_eq!((figure.shape("brow"), figure.shape("frown")), (0.5, 0.25));
}

#[test]
fn a_hold_trigger_is_on_or_off_and_a_fade_goes_by_distance() {
    let entries =
        [touching("Hold", "hold", json!([{"shape": "brow"}])), touching("Fade", "fade", json!([{"shape": "frown"}]))];
    let mut figure = Figure::new(json!({"entries": entries}));
    for (distance, weights) in [(0.6, [0.0, 0.0]), (0.375, [1.0, 0.25]), (0.0, [1.0, 1.0]), (0.5, [0.0, 0.0])] {
        figure.touch(distance).step(1);
        assert_eq!(["brow", "frown"].map(|shape| figure.shape(shape)), weights);
    }
}

#[test]
fn a_touch_feels_the_nearest_point_of_the_world_from_its_offset_on_the_bone() {
    let touch = json!({"bone": "hand", "mode": "fade", "offset": [0, 0, 1], "radius": 1, "innerRadius": 0.5});
    let entry = json!({"name": "Near", "kind": "touch", "touch": touch, "targets": [{"shape": "brow"}]});
    let mut figure = Figure::new(json!({"entries": [entry]}));
    figure.inputs.set_root(Transform {
        translation: [10.0, 0.0, 0.0],
        rotation: [0.0, 0.0, 0.0, 1.0],
        scale: [2.0; 3],
    });
    assert!(
        figure.inputs.set_touch_point(0, Some([0.0, 2.0, 1.0]))
            && figure.inputs.set_touch_point(9, Some([11.5, 4.0, 2.0]))
    );
    assert_eq!(figure.step(1).shape("brow"), 0.5);
    assert!(!figure.inputs.set_touch_point(9, Some([f32::NAN; 3])) && !figure.inputs.set_touch_point(64, None));
    assert_eq!(figure.step(1).shape("brow"), 0.0);
}

#[test]
fn a_hold_trigger_holds_a_shapes_off_value_the_whole_time_it_rests() {
    let entry = touching("Pat", "hold", json!([{"shape": "smile", "off": 0.5}]));
    let mut figure = Figure::new(json!({"own": [empty("Base", false)], "entries": [entry]}));
    assert!(figure.instance.play("tracking"));
    figure.plays("Pat (touch)", "smile", &[("Off", 0.5); 3]);
}

#[test]
fn a_fade_and_a_shape_trigger_set_their_off_value_at_load_and_at_each_end_until_something_else_moves_it() {
    let target = json!({"shape": "smile", "off": 0.5});
    let puffing = json!({"name": "Puff", "targets": [{"shape": "frown"}]});
    let shape = watching("T", "shape", json!({"shape": "frown"}), target.clone());
    for (layer, entry) in [("T (distance)", touching("T", "fade", json!([target]))), ("T (shape)", shape)] {
        let mut figure = Figure::loading(json!({"entries": [entry, puffing]}));
        figure.plays(layer, "smile", &[("Load", 0.5), ("Reset", 0.5), ("Off", 0.5), ("Off", 0.5)]);
        figure.touch(0.0).set("Puff", 1.0).plays(layer, "smile", &[("On", 1.0)]);
        figure.touch(9.0).set("Puff", 0.0).plays(layer, "smile", &[("Reset", 0.5), ("Off", 0.5)]);
        assert!(figure.instance.play("tracking"));
        figure.plays(layer, "smile", &[("Off", TRACKED)]);
    }
}

/// A Hold trigger on the skin's roughness, over an own layer that holds it at 0.75 while `go` is up.
fn polishing(write_defaults: bool) -> Figure {
    let entry = touching("Rub", "hold", json!([{"material": "skin", "property": "roughness", "value": 0, "off": 1}]));
    let mut layer = gesture("brow", write_defaults);
    layer["states"][1]["targets"] = json!([{"material": "skin", "property": "roughness", "value": 0.75}]);
    Figure::new(json!({"parameters": {"go": 0}, "own": [layer], "entries": [entry]}))
}

#[test]
fn with_write_defaults_off_a_hold_trigger_hands_a_property_back_through_reset() {
    let mut figure = polishing(false);
    assert_eq!(figure.roughness(), 1.0);
    assert_eq!(figure.touch(0.0).step(1).roughness(), 0.0);
    figure.touch(9.0);
    for state in ["Reset", "Off", "Off"] {
        assert_eq!((figure.step(1).roughness(), figure.state("Rub (touch)")), (1.0, state));
    }
    assert_eq!(figure.set("go", 1.0).step(1).roughness(), 0.75);
}

#[test]
fn with_write_defaults_on_a_hold_trigger_holds_a_property_at_rest() {
    let mut figure = polishing(true);
    assert!(!figure.resets("Rub (touch)"));
    assert_eq!(figure.set("go", 1.0).step(2).roughness(), 1.0);
}

#[test]
fn of_two_off_values_the_later_layers_is_loaded_and_then_the_last_to_turn_off_stays() {
    let fade = |name: &str, radius: f32, off: f32| {
        let entry = touching(name, "fade", json!([{"material": "skin", "property": "roughness", "off": off}]));
        with(entry, json!({"touch": {"bone": "hand", "mode": "fade", "radius": radius}}))
    };
    let layers = json!({"entries": [fade("Wide", 2.0, 0.125), fade("Narrow", 1.0, 0.25)]});
    assert_eq!(Figure::new(layers.clone()).roughness(), 0.25);
    let mut figure = Figure::loading(layers);
    assert_eq!(figure.step(5).roughness(), 0.25);
    assert_eq!(figure.touch(0.0).step(3).touch(1.5).step(3).touch(9.0).step(3).roughness(), 0.125);
}
