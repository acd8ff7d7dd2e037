//! The order of the layers, their names, and who decides.

use rigsmith_core::internal::api::state;
use rigsmith_core::internal::layers::{Property, Voice};

use super::stage::*;

#[test]
fn the_later_layer_decides() {
    let order = |first: f32, second: f32| {
        Figure::new(json!({"own": [holding("A", "smile", first), holding("B", "smile", second)]})).shape("smile")
    };
    assert_eq!((order(0.25, 0.75), order(0.75, 0.25)), (0.75, 0.25));
}

#[test]
fn a_layer_blends_by_its_weight_and_an_additive_one_adds() {
    let faded = with(holding("Faded", "smile", 1.0), json!({"weight": 0.5, "fade": "go"}));
    let added = with(holding("Added", "smile", 0.125), json!({"additive": true}));
    let mut figure = Figure::new(json!({"parameters": {"go": 1}, "own": [faded, added]}));
    assert_eq!(figure.step(9).shape("smile"), 0.625);
    assert_eq!(figure.set("go", 0.0).step(1).shape("smile"), 0.125);
}

#[test]
fn layers_stand_in_their_order_under_their_names() {
    let source = json!({"shape": "still"});
    let entries = json!([
        with(pinning("Grin", "smile", 1.0), json!({"pauseLipSync": true, "pauseBlink": true})),
        {"name": "Watch", "kind": "shape", "source": source},
        touching("Near", "fade", json!([])),
        {"name": "Copy", "kind": "follow", "source": source},
        touching("Pat", "hold", json!([])),
        {"name": "Look", "kind": "preset"},
        {"name": "If", "kind": "condition", "when": [{"parameter": "Grin"}]},
        {"name": "Dial", "kind": "radial"},
        {"name": "Hats", "kind": "group"},
        {"name": "Cap", "group": "Hats"},
    ]);
    let merged = json!({"name": "Tail", "entries": [pinning("Wag", "brow", 1.0)], "own": [empty("Tail base", true)]});
    let figure = Figure::new(json!({"entries": entries, "own": [empty("Base", true)], "merged": [merged]}));
    let expected = "Base, Grin, Dial, Hats, If, Look (preset), Pat (touch), Copy, Tail base, Wag, Near (distance), \
                    Watch (shape), Grin (pin), Wag (pin), Blink pause, Lip sync pause";
    assert_eq!(figure.order().join(", "), expected);
}

#[test]
fn pin_layers_stay_last_after_a_games_layers_even_one_named_like_them() {
    let mut figure = Figure::new(json!({"entries": [pinning("Grin", "smile", 1.0)]}));
    let other = figure.set("Grin", 1.0).step(1).instance.clone();
    let set = json!({"name": "game", "own": [holding("Other (pin)", "smile", 0.5)]});
    figure.instance.add_layers(&set.to_string()).unwrap();
    assert_eq!(figure.order(), ["Grin", "Other (pin)", "Grin (pin)"]);
    assert_eq!(other.layer_states().count(), 2);
    figure.plays("Grin (pin)", "smile", &[("On", 1.0); 3]);
    // The new layer owns the shape, so there is no Reset any more.
    figure.set("Grin", 0.0).plays("Grin (pin)", "smile", &[("Off", 0.5)]);
    assert!(figure.instance.remove_layers("game") && !figure.instance.remove_layers("game"));
    figure.plays("Grin (pin)", "smile", &[("Off", 0.0)]);
    assert!(figure.resets("Grin (pin)"));
}

#[test]
fn a_fade_stays_with_its_layer_when_layers_are_added_before_it() {
    let faded = with(holding("Faded", "smile", 1.0), json!({"fade": "go"}));
    let mut figure = Figure::new(json!({"parameters": {"go": 0.5}}));
    for set in [json!({"name": "a", "own": [holding("Brow", "brow", 1.0)]}), json!({"name": "b", "own": [faded]})] {
        figure.instance.add_layers(&set.to_string()).unwrap();
    }
    assert_eq!((figure.step(1).shape("smile"), figure.shape("brow")), (0.5, 1.0));
    assert!(figure.set("go", 0.25).instance.remove_layers("a"));
    assert_eq!((figure.step(1).shape("smile"), figure.shape("brow")), (0.25, 0.0));
}

#[test]
fn two_pieces_that_hold_one_shape_get_a_warning_unless_they_are_in_one_group() {
    let pieces =
        [pinning("Grin", "smile", 1.0), json!({"name": "Smirk", "targets": [{"shape": "smile", "value": 0.5}]})];
    let problems = Figure::new(json!({"entries": pieces})).problems();
    assert_eq!(problems.len(), 1);
    let expected = "layers.entries.1.targets.0: \"Smirk\" and \"Grin\" both hold \"smile\", and \"Grin\" decides";
    assert!(problems[0].starts_with(expected), "{problems:?}");
    let [first, second] = pieces.map(|piece| with(piece, json!({"group": "Mouth"})));
    assert_eq!(
        Figure::new(json!({"entries": [first, second, {"name": "Mouth", "kind": "group"}]})).problems(),
        [""; 0]
    );
}

#[test]
fn who_decides_a_shape_is_the_last_voice() {
    let fade = touching("Near", "fade", json!([{"shape": "smile", "off": 0.5}]));
    let mut figure = Figure::new(json!({"entries": [fade]}));
    let decider = |figure: &Figure| {
        let voices = state(&figure.instance).layers.playing.voices(figure.compiled(), Property::Shape(0));
        let (voice, value) = *voices.last().unwrap();
        assert_eq!(value.x, figure.shape("smile"));
        voice
    };
    assert_eq!(decider(&figure), Voice::LeftBy(0));
    assert!(figure.instance.play("tracking"));
    assert_eq!(decider(figure.step(1)), Voice::Face);
    assert_eq!(decider(figure.touch(0.0).step(1)), Voice::Layer(0));
}
