//! Hold the rest.

use super::stage::*;

/// A toggle that pins the frown and holds the rest of the face.
fn frozen(rule: Value, layers: Value) -> Figure {
    let entry = with(pinning("Freeze", "frown", 1.0), json!({"holdTheRest": [with(json!({"mesh": "face"}), rule)]}));
    Figure::new(json!({"own": layers, "entries": [entry]}))
}

/// How many of the four other shapes are held.
fn count(figure: &Figure) -> usize {
    let shapes = &figure.compiled().held["layers.entries.0.holdTheRest.0"];
    assert_eq!(shapes.others, 4);
    shapes.held
}

#[test]
fn hold_the_rest_holds_the_other_shapes_of_its_mesh_and_lets_them_go() {
    let mut figure = frozen(json!({}), json!([]));
    assert!(figure.instance.play("tracking"));
    figure.set("Freeze", 1.0).plays("Freeze (pin)", "smile", &[("On", 0.0); 2]);
    assert_eq!((figure.shape("frown"), figure.shape("puff")), (1.0, PUFF));
    figure.set("Freeze", 0.0).plays("Freeze (pin)", "smile", &[("Reset", 0.0), ("Off", TRACKED)]);
}

#[test]
fn it_keeps_only_the_shapes_that_a_clip_or_a_layer_moves() {
    assert_eq!(count(&frozen(json!({}), json!([]))), 1);
    let mut figure = frozen(json!({}), json!([holding("Brow", "brow", 1.0)]));
    assert_eq!((count(&figure), figure.set("Freeze", 1.0).step(1).shape("brow")), (2, 0.0));
}

#[test]
fn it_keeps_a_shape_that_is_named_to_be_held_always() {
    assert_eq!(count(&frozen(json!({"always": ["still"]}), json!([]))), 2);
}

#[test]
fn at_zero_it_keeps_a_shape_that_the_model_has_above_zero() {
    let mut figure = frozen(json!({"atZero": true}), json!([]));
    assert_eq!((count(&figure), figure.set("Freeze", 1.0).step(1).shape("puff")), (2, 0.0));
    assert_eq!(figure.set("Freeze", 0.0).step(3).shape("puff"), PUFF);
}

#[test]
fn it_is_pruned_again_when_a_game_adds_layers() {
    let mut figure = frozen(json!({}), json!([]));
    figure.set("Freeze", 1.0).step(1);
    figure.instance.add_layers(&json!({"name": "game", "own": [holding("Brow", "brow", 1.0)]}).to_string()).unwrap();
    assert_eq!((count(&figure), figure.step(1).shape("brow")), (2, 0.0));
}
