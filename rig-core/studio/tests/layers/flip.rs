//! A touch that toggles.

use super::stage::*;

const INSIDE: f32 = 0.2;
const OUTSIDE: f32 = 2.0;

fn flipping(more: Value) -> Value {
    let mut entry = with(touching("Lamp", "hold", json!([{"shape": "brow"}])), more);
    entry["touch"]["flip"] = true.into();
    entry
}

fn lamp() -> Figure {
    Figure::new(json!({"entries": [flipping(json!({}))]}))
}

#[test]
fn each_touch_flips_it_once_and_it_stays() {
    let mut figure = lamp();
    assert_eq!((figure.order(), figure.problems()), (vec!["Lamp (flip)"], vec![]));
    for expected in [("On", 1.0), ("Off", 0.0), ("On", 1.0)] {
        figure.touch(INSIDE).plays("Lamp (flip)", "brow", &[expected; 4]);
        figure.touch(OUTSIDE).plays("Lamp (flip)", "brow", &[expected; 4]);
    }
}

#[test]
fn a_point_that_trembles_on_the_surface_flips_it_once() {
    let mut figure = lamp();
    for distance in [0.49, 0.51, 0.49, 0.52, 0.48] {
        assert_eq!(figure.touch(distance).step(1).shape("brow"), 1.0);
    }
}

#[test]
fn it_can_start_on_and_a_game_or_a_preset_can_set_it() {
    let preset = json!({"name": "Wake", "kind": "preset", "sets": {"Lamp": 1}});
    let mut figure = Figure::new(json!({"entries": [preset, flipping(json!({"default": 1}))]}));
    assert_eq!((figure.shape("brow"), figure.problems()), (1.0, vec![]));
    assert_eq!(figure.set("Lamp", 0.0).step(1).shape("brow"), 0.0);
    assert!(figure.instance.apply_preset("Wake"));
    assert_eq!(figure.step(1).shape("brow"), 1.0);
    assert_eq!(figure.touch(INSIDE).step(1).shape("brow"), 0.0);
}

#[test]
fn it_pins_as_a_toggle_does() {
    let mut figure = Figure::new(json!({"entries": [flipping(json!({"targets": [{"shape": "smile", "pin": true}]}))]}));
    assert!(figure.instance.play("tracking"));
    assert_eq!(figure.step(1).shape("smile"), TRACKED);
    assert_eq!(figure.touch(INSIDE).step(1).touch(OUTSIDE).step(1).shape("smile"), 1.0);
}

#[test]
fn layers_that_are_added_during_a_touch_do_not_flip_it_again() {
    let mut figure = lamp();
    figure.touch(INSIDE).step(1).instance.add_layers(r#"{"name": "game"}"#).unwrap();
    assert_eq!(figure.step(2).shape("brow"), 1.0);
}

#[test]
fn a_fade_does_not_flip_and_says_so() {
    let mut entry = flipping(json!({}));
    entry["touch"]["mode"] = "fade".into();
    let figure = Figure::new(json!({"entries": [entry]}));
    assert_eq!(figure.order(), ["Lamp (distance)"]);
    assert!(figure.problems()[0].starts_with("layers.entries.0.touch.flip"));
}
