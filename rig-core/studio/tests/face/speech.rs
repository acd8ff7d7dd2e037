//! Timed tracks and typed lines.

use rigsmith_core::Speech;
use rigsmith_core::internal::face::cues_of;

use super::stage::*;

const RHUBARB: &str = r#"{ "metadata": { "soundFile": "hi.wav", "duration": 1.0 }, "mouthCues": [
    { "start": 0.00, "end": 0.20, "value": "X" }, { "start": 0.20, "end": 0.40, "value": "A" },
    { "start": 0.40, "end": 0.60, "value": "D" }, { "start": 0.80, "end": 1.00, "value": "F" } ] }"#;

fn visemes(line: &str) -> String {
    cues_of(&Speech::from_text(line)).map(|cue| cue.1).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_rhubarb_track_plays_each_shape_at_its_time() {
    let mut head = Head::new(|_| {});
    head.instance.speak(&Speech::from_rhubarb(RHUBARB.as_bytes()).unwrap(), 0.0);
    let mouth = |frames| ["viseme_PP", "viseme_aa", "viseme_U"].map(|shape| head.clone().step(frames).weight(shape));
    assert_eq!([6, 18, 30, 42].map(mouth), [[0.0; 3], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0; 3]]);
    assert_eq!([54, 66].map(mouth), [[0.0, 0.0, 1.0], [0.0; 3]]);
    mouth(24)[..2].iter().for_each(|&weight| near(weight, 0.5));
    assert!(head.clone().step(59).instance.is_speaking() && !head.step(61).instance.is_speaking());
}

#[test]
fn a_bad_track_is_refused_with_its_cause() {
    for (old, new, cause) in [
        ("{ \"meta", "\"meta", "not valid JSON"),
        ("mouthCues", "cues", "no \"mouthCues\""),
        ("\"D\"", "\"Q\"", "mouthCues[2] has no \"value\""),
        ("\"start\": 0.20", "\"begin\": 0.20", "mouthCues[1] has no \"start\""),
        ("\"start\": 0.80", "\"start\": 0.10", "out of order"),
        ("\"end\": 1.00", "\"end\": 1e30", "out of order or range"),
    ] {
        let error = Speech::from_rhubarb(RHUBARB.replace(old, new).as_bytes()).unwrap_err();
        assert!(error.cause().contains(cause), "{error}");
    }
    assert!(Speech::from_cues(&[(f32::NAN, "aa")]).is_err());
    assert!(Speech::from_cues(&[(0.0, "zz")]).unwrap_err().mend().contains("aa, ee"));
}

#[test]
fn a_typed_line_becomes_visemes_by_its_spelling() {
    assert_eq!(visemes("Move the ship, Bob!"), "pp oh ff th ee ch ih pp sil pp oh pp sil");
    assert_eq!(visemes(" ... "), "");
    assert!(Speech::from_text("こんにちは").seconds() > 0.9);
    let seconds = Speech::from_text("The quick brown fox jumps over the lazy dog.").seconds();
    assert!((2.5..4.0).contains(&seconds), "{seconds}");
}

#[test]
fn a_line_that_is_cut_off_or_replaced_does_not_snap() {
    for next in [None, Some(held("oh", 1.0))] {
        let mut head = Head::new(|_| {});
        head.instance.speak(&held("aa", 2.0), 0.0);
        head = head.step(30);
        match &next {
            Some(line) => assert!(head.instance.speak(line, 0.0)),
            None => head.instance.stop_speaking(),
        }
        let open = head.watch("viseme_aa", 6);
        assert!(open[0] > 0.8 && open[2] > 0.1 && open[5] == 0.0, "{open:?}");
    }
}

#[test]
fn a_line_can_be_kept_in_step_with_its_sound_on_every_frame() {
    let (line, mut free) = (Speech::from_text("a map of a bay"), Head::new(|_| {}));
    let mut led = free.clone();
    free.instance.speak(&line, 0.0);
    for (frame, weight) in free.watch("viseme_aa", 60).into_iter().enumerate() {
        led.instance.speak(&line, frame as f32 * DT);
        near(led.watch("viseme_aa", 1)[0], weight);
    }
}

#[test]
fn a_viseme_that_the_model_lacks_borrows_from_a_vowel() {
    near(Head::new(|_| {}).saying("DD", 1.0).weight("viseme_I"), 0.6);
    near(Head::new(|face| face.visemes.retain(|name, _| name == "aa")).saying("oh", 1.0).weight("viseme_aa"), 0.75);
    assert!(!Head::new(|_| {}).instance.set_viseme("zz", 1.0));
}
