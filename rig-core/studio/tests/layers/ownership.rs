//! The test that decides what Reset sets.

use rigsmith_core::internal::layers::Property;

use super::stage::*;

const PIN: &str = "Grin (pin)";

fn over(layer: Value) -> Figure {
    Figure::new(json!({"parameters": {"go": 0}, "own": [layer], "entries": [pinning("Grin", "smile", 1.0)]}))
}

#[test]
fn a_layer_with_write_defaults_on_everywhere_owns_what_it_animates_somewhere() {
    assert!(!over(gesture("smile", true)).resets(PIN));
    assert!(over(gesture("frown", true)).resets(PIN));
    let mut mixed = gesture("smile", true);
    mixed["states"][0]["writeDefaults"] = json!(false);
    assert!(over(mixed).resets(PIN));
}

#[test]
fn a_layer_owns_what_every_animation_of_it_has_a_curve_for() {
    let mut layer = gesture("smile", false);
    assert!(over(layer.clone()).resets(PIN));
    let child = json!({"targets": [{"shape": "smile"}]});
    layer["states"][0]["tree"] = json!({"parameter": "go", "children": [child, {"at": 1}]});
    assert!(over(layer.clone()).resets(PIN));
    layer["states"][0]["tree"]["children"][1] = child;
    assert!(!over(layer).resets(PIN));
}

#[test]
fn a_direct_tree_owns_what_a_child_has_a_curve_for_and_an_idle_owner_leaves_nothing_stuck() {
    let mut layer = gesture("frown", false);
    layer["states"][1]["tree"] = direct("smile")["states"][0]["tree"].clone();
    let mut figure = over(layer);
    assert!(!figure.resets(PIN));
    figure.set("Grin", 1.0).step(1).set("Grin", 0.0).plays(PIN, "smile", &[("Off", 0.0)]);
}

#[test]
fn a_layer_that_is_additive_has_no_weight_or_can_be_faded_owns_nothing() {
    assert!(!over(with(direct("smile"), json!({"weight": 0.1}))).resets(PIN));
    for more in [json!({"additive": true}), json!({"weight": 0}), json!({"fade": "go"})] {
        assert!(over(with(direct("smile"), more.clone())).resets(PIN), "{more}");
    }
}

#[test]
fn with_nothing_to_reset_a_layer_goes_straight_to_off_and_the_owner_decides_from_the_first_frame() {
    let mut figure = over(direct("smile"));
    assert_eq!(figure.states(PIN), [("Off", false), ("On", false)]);
    figure.set("go", 0.5).set("Grin", 1.0).plays(PIN, "smile", &[("On", 1.0)]);
    figure.set("Grin", 0.0).plays(PIN, "smile", &[("Off", 0.5)]);
}

#[test]
fn a_wrong_guess_costs_one_moment() {
    let mut figure = over(with(direct("smile"), json!({"fade": "go"})));
    figure.set("go", 1.0).set("Grin", 1.0).step(1).set("Grin", 0.0);
    figure.plays(PIN, "smile", &[("Reset", 0.0), ("Off", 1.0), ("Off", 1.0)]);
}

#[test]
fn reset_sets_only_the_shapes_and_properties_that_nobody_owns() {
    let rough = json!({"material": "skin", "property": "roughness"});
    let fade = touching("Near", "fade", json!([{"shape": "brow"}, {"shape": "frown"}, rough]));
    let owner = json!({"name": "Owner", "targets": [{"shape": "brow"}, rough]});
    let figure = Figure::new(json!({"entries": [fade, owner]}));
    let compiled = figure.compiled();
    let reset = compiled.layers[1].states.iter().find(|state| state.name == "Reset").unwrap();
    let set: Vec<Property> = reset.curves.iter().map(|curve| compiled.slots[curve.slot].property).collect();
    assert_eq!(set, [Property::Shape(1)]);
}
