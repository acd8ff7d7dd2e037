//! Layers over the mannequin's face resolver.

use super::stage::*;
use crate::support::mannequin;

fn mannequin_with(entries: Value) -> Figure {
    let mut project = mannequin();
    project.rig.face.enabled = true;
    project.rig.set("layers", json!({"entries": entries})).unwrap();
    let mut figure = Figure::of(project.solver());
    figure.instance.set_blinking(false);
    figure.settle();
    figure
}

/// The most that a shape reaches in half a minute.
fn peak(figure: &mut Figure, shape: &str) -> f32 {
    (0..1800).map(|_| figure.step(1).shape(shape)).fold(0.0, f32::max)
}

#[test]
fn a_pinned_smile_wins_over_tracking_lets_go_and_does_not_stick() {
    let (mut figure, smile, pin) =
        (mannequin_with(json!([pinning("Grin", "mouthSmileLeft", 1.0)])), "mouthSmileLeft", "Grin (pin)");
    let shape = figure.solver.shape_names().position(|(_, shape)| shape == smile).unwrap();
    assert!(figure.instance.drive_shape(shape, 0.25));
    figure.plays(pin, smile, &[("Off", 0.25)]).set("Grin", 1.0).plays(pin, smile, &[("On", 1.0); 3]);
    figure.set("Grin", 0.0).plays(pin, smile, &[("Reset", 0.0), ("Off", 0.25), ("Off", 0.25)]);
    figure.instance.drive_shape(shape, 0.0);
    figure.set("Grin", 1.0).plays(pin, smile, &[("On", 1.0)]);
    figure.set("Grin", 0.0).plays(pin, smile, &[("Reset", 0.0), ("Off", 0.0), ("Off", 0.0)]);
}

#[test]
fn an_entry_pauses_blinking_while_it_is_on() {
    let mut figure = mannequin_with(json!([{"name": "Stare", "pauseBlink": true}]));
    figure.instance.set_blinking(true);
    assert_eq!(peak(figure.set("Stare", 1.0), "eyeBlinkLeft"), 0.0);
    assert!(peak(figure.set("Stare", 0.0), "eyeBlinkLeft") > 0.9);
}

#[test]
fn an_entry_pauses_lip_sync_while_it_is_on() {
    let mut figure = mannequin_with(json!([{"name": "Mute", "pauseLipSync": true}]));
    assert!(figure.instance.set_viseme("aa", 1.0));
    assert!(figure.step(30).shape("viseme_aa") > 0.9);
    assert!(figure.set("Mute", 1.0).step(30).shape("viseme_aa") < 0.01);
    assert!(figure.set("Mute", 0.0).step(30).shape("viseme_aa") > 0.9);
}

#[test]
fn a_shape_that_the_face_blinks_or_speaks_with_is_never_reset_and_does_not_stick() {
    let targets = ["viseme_aa", "eyeBlinkLeft", "cheekPuff"].map(|shape| json!({"shape": shape, "pin": true}));
    let mut figure =
        mannequin_with(json!([{"name": "All", "targets": targets}, pinning("Wink", "eyeBlinkRight", 1.0)]));
    assert!(!figure.resets("Wink (pin)"));
    assert!(figure.instance.set_viseme("aa", 0.5));
    let spoken = figure.settle().shape("viseme_aa");
    figure.set("All", 1.0).plays("All (pin)", "viseme_aa", &[("On", 1.0)]);
    figure.set("All", 0.0).plays("All (pin)", "viseme_aa", &[("Reset", spoken), ("Off", spoken)]);
    assert!(spoken > 0.4 && figure.shape("eyeBlinkLeft") == 0.0);
}

#[test]
fn hold_the_rest_holds_emotions_and_blink_and_speech_shapes_only_by_their_switches() {
    for (blink, lip_sync) in [(false, false), (true, false), (false, true)] {
        let rule = json!({"mesh": "face", "blink": blink, "lipSync": lip_sync});
        let mut figure = mannequin_with(json!([{"name": "Freeze", "default": 1, "holdTheRest": [rule]}]));
        figure.instance.set_blinking(true);
        assert!(figure.instance.set_emotion("happy", 1.0, 0.0) && figure.instance.set_viseme("aa", 1.0));
        let moves = ["mouthSmileLeft", "eyeBlinkLeft", "viseme_aa"].map(|shape| peak(&mut figure, shape) > 0.0);
        assert_eq!(moves, [false, !blink, !lip_sync]);
    }
}
