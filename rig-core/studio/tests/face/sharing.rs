//! How the face is shared.

use rigsmith_core::Inputs;
use rigsmith_core::internal::api::{bound, state};
use rigsmith_core::internal::face::{Face, Pauses, Region, Scope, resolve_shapes};

use super::stage::*;

const SMILE: &str = "mouthSmileLeft";

/// An emotion and a viseme that share a shape in each region, and the emotion has one more on the mouth.
fn clashing(edit: impl FnOnce(&mut Face)) -> Head {
    let head = Head::new(|face| {
        let shared = |weight| ["jawOpen", "cheekPuff", "browInnerUp"].map(|shape| (shape, weight));
        face.emotions.insert("glee".into(), expression(&[&shared(0.5)[..], &[(SMILE, 0.9)]].concat()));
        face.visemes.insert("aa".into(), expression(&shared(0.4)));
        edit(face);
    });
    head.feeling("glee", 1.0)
}

/// The weights that the face makes of a clip's, which are all `clip`.
fn over_a_clip(head: &Head, clip: f32, pauses: Pauses) -> Vec<f32> {
    let (face, mut face_state) = (&bound(&head.solver).face, state(&head.instance).face.clone());
    let mut weights = vec![clip; head.instance.shape_weights().len()];
    face_state.advance(face, glam::Vec2::ZERO, pauses, state(&head.instance).clock, 0.0);
    resolve_shapes(face, &mut face_state, &mut weights);
    weights
}

#[test]
fn speech_keeps_most_of_a_shared_mouth_shape_and_the_emotion_makes_room() {
    near(clashing(|_| {}).weight("jawOpen"), 0.5);
    near(clashing(|_| {}).saying("aa", 1.0).weight("jawOpen"), 0.4 + 0.2 * 0.5);
    near(clashing(|face| face.speech_share = 1.0).saying("aa", 1.0).weight("jawOpen"), 0.4);
}

#[test]
fn the_emotion_makes_room_without_a_jump() {
    let jaw: Vec<f32> =
        (0..=100).map(|step| clashing(|_| {}).saying("aa", step as f32 / 100.0).weight("jawOpen")).collect();
    assert!(jaw.windows(2).all(|pair| (pair[0] - pair[1]).abs() < 0.01));
}

#[test]
fn per_shape_is_the_default_and_a_smile_survives_every_frame_of_speech() {
    let face = Face::default();
    assert_eq!([face.lower_scope, face.mid_scope, face.upper_scope], [Scope::PerShape; 3]);
    let mut head = clashing(|_| {});
    head.instance.speak(&held("aa", 1.0), 0.0);
    assert!(head.clone().step(30).weight("browInnerUp") > 0.8);
    assert_eq!(head.watch(SMILE, 120), [0.9; 120]);
}

#[test]
fn per_shape_gives_a_shape_back_as_soon_as_speech_leaves_it() {
    let head = clashing(|face| _ = face.visemes.insert("aa".into(), expression(&[("jawOpen", 0.1)]))).saying("aa", 1.0);
    near(head.weight("jawOpen"), 0.2);
    near(head.saying("aa", 0.0).saying("oh", 1.0).weight("jawOpen"), 0.5);
}

#[test]
fn closed_lips_claim_the_jaw_from_an_open_mouthed_emotion() {
    let head = Head::new(|_| {}).feeling("surprised", 1.0);
    near(head.clone().saying("pp", 1.0).weight("jawOpen"), 0.2 * head.weight("jawOpen"));
    assert!(head.weight("jawOpen") > 0.3);
}

#[test]
fn on_the_mid_and_upper_face_the_drivers_play_together() {
    let head = clashing(|_| {}).saying("aa", 1.0);
    near(head.weight("cheekPuff"), 0.9);
    near(head.weight("browInnerUp"), 0.9);
}

#[test]
fn nothing_passes_its_full_value() {
    let mut head = clashing(|_| {});
    for emotion in head.solver.clone().emotion_names() {
        head = head.feeling(emotion, 1.0);
    }
    (0..24).for_each(|shape| assert!(head.instance.drive_shape(shape, 7.0)));
    let head = head.saying("aa", 1.0).saying("oh", 1.0);
    assert!(head.instance.shape_weights().iter().all(|weight| (0.0..=1.0).contains(weight)));
    assert_eq!(head.weight("browInnerUp"), 1.0);
}

#[test]
fn visemes_together_make_no_more_than_one_mouth() {
    let head = Head::new(|_| {}).saying("aa", 1.0).saying("oh", 1.0);
    assert_eq!([head.weight("viseme_aa"), head.weight("viseme_O")], [0.5; 2]);
}

#[test]
fn per_region_eases_the_smile_off_for_the_line_waits_and_brings_it_back_gently() {
    let mut head = clashing(|face| face.lower_scope = Scope::PerRegion);
    head.instance.speak(&held("aa", 1.0), 0.0);
    let smile = head.watch(SMILE, 130);
    // Frame i ends at (i + 1) / 60 s: gone by 0.15 s, away until 1.4 s, back by 1.9 s.
    assert!(smile[0] > 0.85 && smile[..9].windows(2).all(|pair| pair[1] < pair[0]));
    smile[8..84].iter().for_each(|&weight| near(weight, 0.0));
    assert!(smile[83..114].windows(2).all(|pair| pair[1] > pair[0] && pair[1] - pair[0] < 0.05));
    smile[113..].iter().for_each(|&weight| near(weight, 0.9));
}

#[test]
fn per_region_keeps_the_mouth_clear_when_the_next_line_follows_within_the_wait() {
    let mut head = clashing(|face| face.lower_scope = Scope::PerRegion);
    head.instance.speak(&held("aa", 0.5), 0.0);
    let mut smile = head.watch(SMILE, 50);
    assert!(!head.instance.is_speaking());
    head.instance.speak(&held("oh", 0.5), 0.0);
    smile.extend(head.watch(SMILE, 30));
    assert!(smile[9..].iter().all(|&weight| weight == 0.0));
}

#[test]
fn per_region_holds_through_a_pause_inside_the_line() {
    let mut head = clashing(|face| face.lower_scope = Scope::PerRegion);
    let cues = [(0.0, "aa"), (0.2, "sil"), (1.8, "oh"), (2.0, "sil")];
    head.instance.speak(&rigsmith_core::Speech::from_cues(&cues).unwrap(), 0.0);
    assert!(head.watch(SMILE, 120)[9..].iter().all(|&weight| weight == 0.0));
}

#[test]
fn per_region_counts_a_games_own_visemes_as_a_line_but_not_its_silence() {
    let head = clashing(|face| face.lower_scope = Scope::PerRegion).saying("sil", 1.0).step(20);
    assert_eq!(head.weight(SMILE), 0.9);
    let head = head.saying("aa", 0.3).step(20).saying("aa", 0.0).step(20);
    assert_eq!(head.weight(SMILE), 0.0);
    assert_eq!(head.step(40).weight(SMILE), 0.9);
}

#[test]
fn each_region_has_the_same_switch_and_it_leaves_the_others_alone() {
    let switches: [fn(&mut Face) -> &mut Scope; 3] =
        [|face| &mut face.lower_scope, |face| &mut face.mid_scope, |face| &mut face.upper_scope];
    for (region, switch) in switches.into_iter().enumerate() {
        let head = clashing(|face| *switch(face) = Scope::PerRegion).saying("oh", 1.0).step(20);
        for (other, shape) in ["jawOpen", "cheekPuff", "browInnerUp"].into_iter().enumerate() {
            near(head.weight(shape), if other == region { 0.0 } else { 0.5 });
        }
    }
}

#[test]
fn a_whole_face_shape_leaves_with_the_mouth_and_one_off_the_face_stays() {
    for (region, left) in [(Region::Whole, 0.0), (Region::None, 0.9)] {
        let head = clashing(|face| {
            face.lower_scope = Scope::PerRegion;
            face.shapes.get_mut(SMILE).unwrap().region = region;
        });
        near(head.saying("aa", 1.0).step(20).weight(SMILE), left);
    }
}

#[test]
fn settling_finishes_the_fades() {
    let mut head = clashing(|face| face.lower_scope = Scope::PerRegion);
    assert!(head.instance.set_emotion("surprised", 1.0, 5.0));
    head.instance.speak(&held("oh", 1.0), 0.5);
    head.instance.settle(&Inputs::new());
    assert_eq!([SMILE, "eyeWideLeft", "viseme_O"].map(|shape| head.weight(shape)), [0.0, 1.0, 1.0]);
}

#[test]
fn a_clips_tracks_pass_through_add_to_an_emotion_and_give_way_to_speech() {
    let head = clashing(|_| {}).saying("aa", 1.0);
    let weights = over_a_clip(&head, 0.05, Pauses::default());
    near(weights[head.index("browDownLeft")], 0.05);
    near(weights[head.index(SMILE)], 0.95);
    near(weights[head.index("jawOpen")], 0.4 + 0.2 * 0.55);
    assert_eq!(over_a_clip(&head, 1.5, Pauses::default())[head.index(SMILE)], 1.5);
}

#[test]
fn a_games_own_driver_shows_gives_way_to_speech_and_lets_go() {
    let mut head = clashing(|_| {}).feeling("glee", 0.0);
    let jaw = head.index("jawOpen");
    assert!(head.instance.drive_shape(jaw, 1.0) && !head.instance.drive_shape(999, 1.0));
    near(head.clone().step(1).weight("jawOpen"), 1.0);
    near(head.clone().saying("aa", 1.0).weight("jawOpen"), 0.6);
    head.instance.drive_shape(jaw, f32::NAN);
    near(head.step(1).weight("jawOpen"), 0.0);
}

#[test]
fn paused_drivers_ask_for_nothing() {
    let mut head = Head::new(|_| {}).saying("aa", 1.0);
    head.instance.blink();
    let head = head.step(5);
    for (blink, speech) in [(false, false), (true, false), (false, true)] {
        let weights = over_a_clip(&head, 0.0, Pauses { blink, speech });
        assert_eq!(["eyeBlinkLeft", "viseme_aa"].map(|shape| weights[head.index(shape)] == 0.0), [blink, speech]);
    }
}

#[test]
fn an_emotion_fades_in_over_its_time() {
    let mut head = Head::new(|_| {});
    assert!(head.instance.set_emotion("happy", 1.0, 0.5) && !head.instance.set_emotion("smug", 1.0, 0.0));
    for (frame, weight) in head.watch(SMILE, 40).into_iter().enumerate() {
        near(weight, 0.9 * ((frame + 1) as f32 / 30.0).min(1.0));
    }
}

/// The weights at each sixth of a second of a performance.
fn performance(rate: usize) -> Vec<f32> {
    let mut head = Head::new(|face| {
        (face.lower_scope, face.blink.enabled, face.blink.per_minute) = (Scope::PerRegion, true, 90.0)
    });
    let mut weights = Vec::new();
    for sixth in 0..36 {
        match sixth {
            0 => assert!(head.instance.set_emotion("happy", 1.0, 0.7)),
            3 => assert!(head.instance.speak(&rigsmith_core::Speech::from_text("Maybe so, friend"), -0.123)),
            7 => head.instance.blink(),
            20 => assert!(head.instance.speak(&held("oh", 3.0), 0.0)),
            25 => head.instance.stop_speaking(),
            _ => {}
        }
        (0..rate / 6).for_each(|_| head.instance.update(1.0 / rate as f32, &Inputs::new()));
        weights.extend(head.instance.shape_weights());
    }
    weights
}

#[test]
fn the_face_is_the_same_at_30_60_and_144_hertz_and_replays_to_the_bit() {
    let usual = performance(60);
    assert!(usual.iter().filter(|&&weight| weight > 0.01 && weight < 0.5).count() > 30);
    for rate in [30, 144] {
        performance(rate).into_iter().zip(&usual).for_each(|(found, &wanted)| near(found, wanted));
    }
    assert_eq!(performance(60), usual);
}

#[test]
fn a_face_that_is_off_does_nothing_and_says_so() {
    let mut head = Head::new(|face| (face.enabled, face.blink.enabled) = (false, true));
    assert!(!head.instance.set_emotion("happy", 1.0, 0.0) && !head.instance.set_viseme("aa", 1.0));
    assert!(!head.instance.drive_shape(0, 1.0) && head.solver.emotion_names().next().is_none());
    head.instance.blink();
    head.instance.speak(&held("aa", 9.0), 0.0);
    assert_eq!(head.watch("eyeBlinkLeft", 400), [0.0; 400]);
    assert!(head.instance.shape_weights().iter().all(|&weight| weight == 0.0));
}
