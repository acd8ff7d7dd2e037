//! Doubtful grips, and showing where a prop is held: in the editor and on the command line.

use eframe::egui::{Key, Modifiers};
use glam::Vec3A;
use rigsmith_assets::Prop;

use crate::commands::{run, set_up, succeed};
use crate::driver::Driver;

#[test]
fn a_doubt_is_said_with_its_reason_and_exits_with_zero() {
    let folder = set_up();
    let said = succeed(folder.path(), "grip hero.rig.json builtin:sword builtin:ball --size - --size 0.5");
    let lines: Vec<&str> = said.lines().collect();
    assert!(lines[0].starts_with("ball right") && lines[0].contains("doubtful (it is too big"), "{said}");
    assert!(lines[1].starts_with("sword right") && !lines[1].contains("doubtful"), "{said}");
}

#[test]
fn near_is_kept_beside_the_prop() {
    let folder = set_up();
    let folder = folder.path();
    std::fs::write(folder.join("rifle.glb"), Prop::Rifle.glb()).unwrap();
    let hint = folder.join("rifle.glb.grip.json");
    for (near, code) in [("0,0", 2), ("0,nan,0", 2), ("0,70,270", 1), ("0,0,0 --point=0,0,0,1,0,0,0,1,0", 2)] {
        assert_eq!(run(folder, &format!("grip hero.rig.json rifle.glb --near={near}")).0, code, "{near}");
        assert!(!hint.exists());
    }
    succeed(folder, "grip hero.rig.json rifle.glb --near=-0.02,0.07,0.27");
    succeed(folder, "setup hero.glb -o other.rig.json");
    succeed(folder, "grip other.rig.json rifle.glb");
    let [ours, theirs] = ["hero.rig.json", "other.rig.json"].map(|file| {
        let rig: serde_json::Value = serde_json::from_slice(&std::fs::read(folder.join(file)).unwrap()).unwrap();
        serde_json::from_value::<[f32; 3]>(rig["grips"]["rifle right"]["hold"]["socket"]["position"].clone()).unwrap()
    });
    assert!(hint.exists() && ours == theirs);
    assert!(Vec3A::from(ours).length() > 0.17, "the rifle's origin, in its pistol grip, is far from the hand");
}

#[test]
fn a_click_moves_the_hand_and_keys_flip_and_roll_it() {
    let mut editor = Driver::new();
    editor.click("Pause");
    editor.click("Poser");
    editor.menu("Add a Sample", "rifle");
    // The hand's place and its two directions on the prop.
    let held = |editor: &Driver| {
        let project = &editor.session().document.project;
        let hand = project.hand(rigsmith_core::Side::Right).unwrap();
        let on_prop = hand.socket_of(&project.rig.grips["rifle right"].hold).inverse();
        (on_prop.transform_point3a(hand.palm_centre()), on_prop.matrix3 * hand.across, on_prop.matrix3 * hand.palm)
    };
    assert!(held(&editor).0.z < 0.05);
    editor.click("Place Hand");
    assert!(editor.shows("Click the prop where the hand goes"));
    let preview = &editor.session().player.preview;
    let prop = preview.world_from_model() * preview.state().grips.stored[0].prop;
    editor.click_point(prop.transform_point3a(rigsmith_assets::RIFLE_FOREGRIP.into()));
    editor.settle();
    let (place, thumbward, _) = held(&editor);
    assert!((place.z - 0.27).abs() < 0.05, "{place}");

    editor.press(Modifiers::NONE, Key::V);
    let (place, flipped, palm) = held(&editor);
    assert!((place.z - 0.27).abs() < 0.05 && flipped.dot(thumbward) < -0.6, "{place} {flipped}");
    editor.press(Modifiers::NONE, Key::T);
    let (_, same_way, rolled) = held(&editor);
    let degrees = palm.angle_between(rolled).to_degrees();
    assert!(same_way.dot(flipped) > 0.8 && (25.0..65.0).contains(&degrees), "{degrees}");

    editor.click("Score");
    assert!(editor.shows("force closure") && editor.shows("torque of the weight"));
    editor.click("Forget");
    assert!(held(&editor).0.z < 0.05 && editor.rig().posables["rifle"].hint.is_none());
}
