//! Pin layers, frame by frame.

use super::stage::*;

const PIN: &str = "Grin (pin)";

fn grinning() -> Value {
    json!({"entries": [pinning("Grin", "smile", 1.0)]})
}

fn moods() -> Value {
    let member = |name: &str, shape: &str| with(pinning(name, shape, 1.0), json!({"group": "Mood"}));
    let happy = with(member("Happy", "smile"), json!({"default": 1}));
    json!({"entries": [{"name": "Mood", "kind": "group"}, happy, member("Sad", "frown")]})
}

#[test]
fn a_pinned_smile_wins_over_a_clip_and_lets_go_after_one_reset() {
    let mut figure = Figure::new(grinning());
    assert!(figure.instance.play("tracking"));
    figure.plays(PIN, "smile", &[("Off", TRACKED)]).set("Grin", 1.0).plays(PIN, "smile", &[("On", 1.0); 3]);
    figure.set("Grin", 0.0).plays(PIN, "smile", &[("Reset", 0.0), ("Off", TRACKED), ("Off", TRACKED)]);
}

#[test]
fn a_pinned_shape_that_nothing_else_moves_goes_back_to_its_rest_and_stays() {
    let mut figure = Figure::new(json!({"entries": [pinning("Grin", "puff", 1.0)]}));
    figure.set("Grin", 1.0).plays(PIN, "puff", &[("On", 1.0)]);
    figure.set("Grin", 0.0).plays(PIN, "puff", &[("Reset", PUFF), ("Off", PUFF), ("Off", PUFF)]);
}

#[test]
fn a_pin_layer_starts_in_load_and_passes_on_to_reset() {
    let mut figure = Figure::loading(grinning());
    assert!(figure.instance.play("tracking"));
    figure.plays(PIN, "smile", &[("Load", 0.0), ("Reset", 0.0), ("Off", TRACKED)]);
}

#[test]
fn reset_lasts_a_sixtieth_of_a_second_and_at_least_a_frame() {
    for (rate, frames) in [(20.0, 1), (60.0, 1), (120.0, 2), (144.0, 3), (240.0, 4), (1200.0, 20)] {
        let mut figure = Figure::new(grinning());
        figure.set("Grin", 1.0).step(1).set("Grin", 0.0);
        let resets = (0..99).filter(|_| {
            figure.instance.update(1.0 / rate, &figure.inputs);
            figure.state(PIN) == "Reset"
        });
        assert_eq!(resets.count(), frames, "at {rate} frames a second");
    }
}

#[test]
fn settling_passes_load_and_reset_at_once() {
    let mut figure = Figure::loading(moods());
    let look = |figure: &Figure| (figure.state("Mood (pin)").to_owned(), figure.shape("smile"), figure.shape("frown"));
    assert_eq!(look(figure.settle()), ("Happy".to_owned(), 1.0, 0.0));
    assert_eq!(look(figure.set("Sad", 1.0).settle()), ("Sad".to_owned(), 0.0, 1.0));
}

#[test]
fn a_saved_choice_loads_with_the_default_members_shapes_at_rest() {
    let mut figure = Figure::loading(moods());
    figure.set("Sad", 1.0).plays("Mood (pin)", "smile", &[("Load", 0.0), ("Reset", 0.0), ("Off", 0.0), ("Sad", 0.0)]);
}

#[test]
fn an_exclusive_group_goes_from_member_to_member_through_reset_and_off() {
    let mut figure = Figure::new(moods());
    figure.set("Sad", 1.0).plays("Mood (pin)", "frown", &[("Reset", 0.0), ("Off", 0.0), ("Sad", 1.0)]);
    assert_eq!(figure.shape("smile"), 0.0);
    // A member sets only its own shapes, so the other's are free.
    assert!(figure.instance.play("tracking"));
    assert_eq!(figure.step(1).shape("smile"), TRACKED);
}

#[test]
fn of_several_layers_on_one_shape_whichever_turns_off_last_puts_it_to_rest() {
    for (first, last, between) in [("Low", "High", 1.0), ("High", "Low", 0.5)] {
        let mut figure = Figure::new(json!({"entries": [pinning("Low", "puff", 0.5), pinning("High", "puff", 1.0)]}));
        assert_eq!(figure.set("Low", 1.0).set("High", 1.0).step(1).shape("puff"), 1.0);
        assert_eq!(figure.set(first, 0.0).step(3).shape("puff"), between);
        assert_eq!(figure.set(last, 0.0).step(3).shape("puff"), PUFF);
    }
}

#[test]
fn an_upper_layer_that_turns_off_covers_a_lower_one_for_the_moment_only() {
    let mut figure = Figure::new(json!({"entries": [pinning("Low", "smile", 0.5), pinning("Grin", "smile", 1.0)]}));
    figure.set("Low", 1.0).set("Grin", 1.0).step(1).set("Grin", 0.0);
    figure.plays(PIN, "smile", &[("Reset", 0.0), ("Off", 0.5), ("Off", 0.5)]);
}

#[test]
fn a_pause_layer_is_shared_and_stays_on_until_the_last_entry_is_off() {
    let entries = ["A", "B"].map(|name| json!({"name": name, "pauseBlink": true}));
    let mut figure = Figure::new(json!({"entries": entries}));
    assert_eq!(figure.order(), ["A", "B", "Blink pause"]);
    for (name, value, state) in [("A", 1.0, "Paused"), ("B", 1.0, "Paused"), ("A", 0.0, "Paused"), ("B", 0.0, "Off")] {
        assert_eq!(figure.set(name, value).step(1).state("Blink pause"), state);
    }
}
