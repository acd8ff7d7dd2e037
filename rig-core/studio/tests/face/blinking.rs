//! Blinks, the lids and the look.

use rigsmith_core::Inputs;

use super::stage::*;

const LID: &str = "eyeBlinkLeft";

fn blinking(seed: u32) -> Head {
    Head::new(|face| (face.blink.enabled, face.blink.seed) = (true, seed))
}

/// The frames on which the lids come to be shut.
fn shuts(weights: &[f32]) -> Vec<usize> {
    (1..weights.len()).filter(|&frame| weights[frame] == 1.0 && weights[frame - 1] < 1.0).collect()
}

#[test]
fn blinking_is_automatic_and_irregular_at_about_its_rate() {
    let lids = blinking(1).watch(LID, 3600);
    let frames = shuts(&lids);
    assert_eq!(frames.len(), 17);
    let gaps: Vec<usize> = frames.windows(2).map(|pair| pair[1] - pair[0]).collect();
    assert!(gaps.iter().max().unwrap() - gaps.iter().min().unwrap() > 60 && gaps.iter().all(|&gap| gap > 30));
    assert!(lids[0] == 0.0 && lids.iter().filter(|&&lid| lid == 0.0).count() > 3300);
}

#[test]
fn every_blink_shuts_the_eyes_fully_even_at_30_hertz() {
    let mut head = blinking(5);
    let frame = |_| {
        head.instance.update(1.0 / 30.0, &Inputs::new());
        head.weight(LID)
    };
    assert_eq!(shuts(&(0..1800).map(frame).collect::<Vec<_>>()).len(), 17);
}

#[test]
fn blinking_is_seeded_by_the_rig_or_by_the_game() {
    let rhythm = |mut head: Head| shuts(&head.watch(LID, 900));
    assert_eq!(rhythm(blinking(1)), rhythm(blinking(1)));
    assert_ne!(rhythm(blinking(1)), rhythm(blinking(2)));
    let mut head = blinking(1);
    head.instance.set_blink_seed(2);
    assert_eq!(rhythm(head), rhythm(blinking(2)));
}

#[test]
fn blinking_can_be_switched_off_and_a_blink_under_way_is_finished() {
    assert_eq!(Head::new(|_| {}).watch(LID, 600), [0.0; 600]);
    assert_eq!(Head::new(|face| (face.blink.enabled, face.blink.per_minute) = (true, 0.0)).watch(LID, 600), [0.0; 600]);
    let free = blinking(1).watch(LID, 900);
    let shut = shuts(&free)[0];
    let mut head = blinking(1).step(shut);
    head.instance.set_blinking(false);
    assert_eq!(head.watch(LID, 20), free[shut..shut + 20]);
    assert_eq!(head.watch(LID, 600), [0.0; 600]);
    head.instance.set_blinking(true);
    assert!(!shuts(&head.watch(LID, 600)).is_empty());
}

#[test]
fn a_game_can_ask_for_one_blink_now() {
    let mut head = Head::new(|_| {}).step(10);
    head.instance.blink();
    let mut lids = head.watch(LID, 3);
    head.instance.blink();
    lids.extend(head.watch(LID, 57));
    assert_eq!(shuts(&lids), [4]);
    assert!(lids[13] > 0.0 && lids[15..] == [0.0; 45]);
}

#[test]
fn happy_with_closed_eyes_plus_speech_plus_a_blink_never_passes_shut() {
    // The emotion closes the lids with a shape of its own, as VRoid's do.
    let mut character = renamed(|_, name| if name == "cheekPuff" { "joy" } else { name }.to_owned());
    let index = |name: &str| character.shapes.iter().position(|shape| shape.name == name).unwrap();
    let (lid, joy) = (index(LID), index("joy"));
    for mesh in character.meshes.iter_mut().filter(|mesh| !mesh.shapes.is_empty()) {
        std::sync::Arc::make_mut(&mut mesh.parts)
            .iter_mut()
            .for_each(|part| part.morphs[joy] = part.morphs[lid].clone());
    }
    let happy = expression(&[("joy", 0.7), ("browInnerUp", 0.6), ("viseme_aa", 1.0)]);
    let mut head = Head::set_up(&character, |face| {
        face.emotions.insert("happy".into(), happy);
        face.visemes.insert("oh".into(), expression(&[("viseme_O", 1.0), ("viseme_aa", 0.0)]));
    });
    head = head.feeling("happy", 1.0).saying("oh", 1.0);
    head.instance.blink();
    let mut most = [0.0_f32; 2];
    for _ in 0..20 {
        head = head.step(1);
        most = [most[0].max(head.weight(LID) + head.weight("joy")), most[1].max(head.weight("eyeBlinkRight"))];
        for (shape, weight) in [("joy", 0.7), ("browInnerUp", 0.6), ("viseme_O", 1.0), ("viseme_aa", 0.2)] {
            near(head.weight(shape), weight);
        }
    }
    most.into_iter().for_each(|lid| near(lid, 1.0));
}

#[test]
fn a_blink_shuts_wide_eyes_and_leaves_the_brows_up() {
    let mut head = Head::new(|_| {}).feeling("surprised", 1.0);
    head.instance.blink();
    let head = head.step(5);
    assert_eq!([LID, "eyeWideLeft", "browInnerUp"].map(|shape| head.weight(shape)), [1.0, 0.0, 0.9]);
    assert_eq!(head.step(15).weight("eyeWideLeft"), 1.0);
}

#[test]
fn gaze_drives_look_shapes_only_where_they_were_chosen_over_bones() {
    let names = [("browDownLeft", "look_left"), ("browDownRight", "look_right"), ("browInnerUp", "LookUp")];
    let character = renamed(|_, name| names.iter().find(|pair| pair.0 == name).map_or(name, |pair| pair.1).to_owned());
    for chosen in [false, true] {
        // The mannequin has eye bones, so Auto Setup leaves the choice off.
        let mut head = Head::set_up(&character, |face| face.look_with_shapes |= chosen);
        let mut inputs = Inputs::new();
        inputs.set_look_at(Some([-2.0, 2.5, 2.0]), 1.0);
        head.instance.settle(&inputs);
        assert_eq!(names.map(|pair| head.weight(pair.1) > 0.05), [false, chosen, chosen]);
        head.instance.settle(&Inputs::new());
        assert_eq!(names.map(|pair| head.weight(pair.1)), [0.0; 3]);
    }
}
