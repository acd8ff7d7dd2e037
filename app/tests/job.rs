//! The main job from end to end, and the files that go in and out.

use eframe::egui::Role;
use glam::Vec3A;

use crate::driver::Driver;

#[test]
fn a_character_goes_from_a_file_to_a_game_by_clicks() {
    let mut editor = Driver::demo();
    let model = editor.path("hero.glb");
    std::fs::write(&model, rigsmith_assets::mannequin()).unwrap();
    editor.menu("File", "Open…");
    editor.type_path(&model);
    editor.click("Auto Setup");
    editor.click("Pause");
    assert_eq!(editor.rig().hold.left_hand.chain, ["leftShoulder", "leftUpperArm", "leftLowerArm"]);
    assert_eq!(editor.rig().hold.torso_reference.as_deref(), Some("upperChest"));

    editor.click("IK Compensation");
    editor.choose("Clip", "sit-at-desk");
    let animated = editor.at("leftHand");
    editor.click("Gaze");
    editor.node(Role::CheckBox, "Look Target", 0).click();
    editor.settle();
    assert!(editor.at("leftHand").distance(animated) > 0.02, "the look must carry a free hand along");
    assert!(editor.shows("Weight is 0") && editor.shows("Idle, 0 active"));
    editor.node(Role::Button, "Enabled", 0).click();
    editor.settle();
    editor.node(Role::Slider, "Weight", 0).set_value_accesskit(1.0);
    editor.settle();
    assert!(editor.at("leftHand").distance(animated) < 1e-4);
    assert!(editor.shows("Active, 1/1 pinned"));

    let open_finger = editor.at("rightMiddleDistal");
    editor.click("Poser");
    editor.click("Grip a Sample Bottle");
    assert_eq!(editor.rig().grips["bottle right"].hold.bones.len(), 15);
    assert!(editor.at("rightMiddleDistal").distance(open_finger) > 0.01);

    editor.click("Contact");
    let measured = editor.rig().contact.feet.bottom;
    editor.type_number("Bottom", 0, "12.5");
    assert_eq!(editor.rig().contact.feet.bottom, 0.125);
    editor.menu("Edit", "Undo");
    assert_eq!(editor.rig().contact.feet.bottom, measured);
    assert!(editor.rig().grips.contains_key("bottle right"), "one undo takes back one edit");
    editor.menu("Edit", "Redo");
    assert_eq!(editor.rig().contact.feet.bottom, 0.125);

    editor.click("Export");
    editor.type_path(&editor.path("game"));
    let (rig, time) = (editor.rig(), editor.session().player.preview.time);
    let [x, y, z] = rig.scene.look_at.unwrap();
    let exported = editor.path("game/hero.rig.json").display().to_string();
    let arguments = [exported, "sit-at-desk".into(), time.to_string(), format!("{x},{y},{z}"), "bottle right".into()];
    let printed = crate::example::pose(&arguments).unwrap();
    assert_eq!(printed.lines().count(), editor.session().document.project.skeleton().len());
    let in_game = |line: &str| {
        let words: Vec<&str> = line.split_whitespace().collect();
        (words[3].to_owned(), Vec3A::from_array([0, 1, 2].map(|axis| words[axis].parse().unwrap())))
    };
    for (bone, place) in printed.lines().map(in_game) {
        assert!(editor.at(&bone).distance(place) < 2e-5, "{bone} differs in the game");
    }

    editor.menu("File", "Save");
    editor.type_path(&editor.path("hero.rig.json"));
    let (saved, finger) = (editor.rig(), editor.at("rightMiddleDistal"));
    editor.menu("File", "Demo Scene");
    assert_ne!(editor.rig(), saved);
    editor.menu("File", "Open…");
    editor.type_path(&editor.path("hero.rig.json"));
    assert_eq!(editor.rig(), saved);
    editor.click("Pause");
    editor.harness.state_mut().session.as_mut().unwrap().player.seek(time);
    assert!(editor.at("rightMiddleDistal").distance(finger) < 1e-4);
}

#[test]
fn a_file_that_is_no_model_is_named_and_the_document_stays() {
    let mut editor = Driver::new();
    let (before, broken) = (editor.rig(), editor.path("half copied.glb"));
    std::fs::write(&broken, &rigsmith_assets::mannequin()[..5000]).unwrap();
    editor.menu("File", "Open…");
    editor.type_path(&broken);
    assert!(editor.shows("half copied.glb: the file is cut short"));
    editor.click("OK");
    assert_eq!(editor.rig(), before);
}

#[test]
fn opening_asks_about_unsaved_work() {
    let mut editor = Driver::new();
    editor.click("Contact");
    editor.type_number("Back", 0, "9");
    let edited = editor.rig();
    editor.menu("File", "Demo Scene");
    editor.click("Cancel");
    assert_eq!(editor.rig(), edited);
    editor.menu("File", "Demo Scene");
    editor.click("Discard");
    assert_eq!(editor.rig().model, "builtin:mannequin");
}

#[test]
fn dropped_files_become_a_character_clips_or_a_prop() {
    let mut editor = Driver::demo();
    let (model, prop) = (editor.path("hero.glb"), editor.path("flask.glb"));
    std::fs::write(&model, rigsmith_assets::mannequin()).unwrap();
    std::fs::write(&prop, rigsmith_assets::Prop::Bottle.glb()).unwrap();
    editor.drop_file(&model);
    assert!(editor.rig().model.ends_with("hero.glb"));
    editor.drop_file(&prop);
    assert_eq!(editor.rig().scene.grips, ["flask right"]);
    std::fs::copy(&model, editor.path("pack.glb")).unwrap();
    editor.drop_file(&editor.path("pack.glb"));
    editor.click("Add Its Clips to This Rig");
    assert!(editor.rig().clips.contains_key("pack walk"));
}

#[test]
fn a_changed_model_reloads_and_a_half_written_one_does_not() {
    let mut editor = Driver::new();
    let (path, mut bytes) = (editor.path("hero.glb"), rigsmith_assets::mannequin());
    std::fs::write(&path, &bytes[..bytes.len() / 2]).unwrap();
    editor.wait_for("Showing the last good version");
    assert!(editor.session().document.project.skeleton().find("leftHand").is_some());

    let at = bytes.windows(10).position(|text| text == b"\"leftHand\"").unwrap();
    bytes[at..at + 10].copy_from_slice(b"\"wrist_L1\"");
    std::fs::write(&path, &bytes).unwrap();
    editor.wait_for("\"leftHand\" is now called \"wrist_L1\"");
    assert!(editor.shows("No problems"));
    let project = &editor.session().document.project;
    assert_eq!(project.joint("leftHand"), project.skeleton().find("wrist_L1"));
}
