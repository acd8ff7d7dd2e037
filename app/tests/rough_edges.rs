//! Small things that get in an artist's way.

use eframe::egui::{Event, Key, Modifiers, Role, Shape, vec2};
use egui_kittest::kittest::Queryable;
use rigsmith_core::internal::gltf::read_container;
use serde_json::Value;

use crate::driver::Driver;

/// The editor on a mannequin whose glTF has been changed.
fn on_changed_mannequin(change: impl FnOnce(&mut Value)) -> Driver {
    use base64::Engine;
    let glb = rigsmith_assets::mannequin();
    let (mut gltf, buffer) = read_container(&glb).unwrap();
    let data = base64::engine::general_purpose::STANDARD.encode(buffer.unwrap());
    gltf["buffers"][0]["uri"] = format!("data:application/octet-stream;base64,{data}").into();
    change(&mut gltf);
    let folder = tempfile::tempdir().unwrap();
    let model = folder.path().join("hero.gltf");
    std::fs::write(&model, gltf.to_string()).unwrap();
    Driver::build(Some(model), None, folder)
}

/// Each text that the last frame painted.
fn painted(editor: &Driver) -> Vec<String> {
    let texts = editor.harness.output().shapes.iter().filter_map(|clipped| match &clipped.shape {
        Shape::Text(text) => Some(text.galley.rows.iter().map(|row| row.text()).collect()),
        _ => None,
    });
    texts.collect()
}

fn type_and_enter(editor: &mut Driver, text: &str) {
    editor.harness.event(Event::Text(text.to_owned()));
    editor.settle();
    editor.press(Modifiers::NONE, Key::Enter);
}

#[test]
fn front_side_and_top_keep_the_framing() {
    let mut editor = Driver::new();
    let viewport = editor.harness.get_by_label("Viewport").rect();
    let corner = viewport.left_center() + vec2(20.0, 0.0);
    editor.drag_with(eframe::egui::PointerButton::Secondary, Modifiers::NONE, corner, [60.0, 90.0]);
    editor.drag_with(eframe::egui::PointerButton::Middle, Modifiers::COMMAND, corner, [0.0, -150.0]);
    let framed = editor.harness.state().camera();
    for (side, from) in [("Side", glam::Vec3A::X), ("Top", glam::Vec3A::Y), ("Front", glam::Vec3A::Z)] {
        editor.click(side);
        let camera = editor.harness.state().camera();
        assert_eq!((camera.target, camera.distance), (framed.target, framed.distance), "{side}");
        assert!((camera.eye() - camera.target).normalize().dot(from) > 0.999, "{side}");
    }
}

#[test]
fn a_shape_that_several_meshes_have_is_one_bar() {
    let mut editor = on_changed_mannequin(|gltf| {
        let nodes = gltf["nodes"].as_array().unwrap().clone();
        let mut teeth = nodes.iter().find(|node| node["name"] == "face").unwrap().clone();
        let mut mesh = gltf["meshes"][teeth["mesh"].as_u64().unwrap() as usize].clone();
        mesh["name"] = "teeth".into();
        teeth["name"] = "teeth".into();
        teeth["mesh"] = gltf["meshes"].as_array().unwrap().len().into();
        gltf["meshes"].as_array_mut().unwrap().push(mesh);
        gltf["nodes"].as_array_mut().unwrap().push(teeth);
        gltf["scenes"][0]["nodes"].as_array_mut().unwrap().push(nodes.len().into());
    });
    let shapes = editor.session().document.solver.shape_names();
    assert_eq!(shapes.filter(|(_, name)| *name == "mouthSmileLeft").count(), 2);
    editor.click("Face");
    editor.click("Stage a Smile and a Line");
    let bars = |editor: &Driver| painted(editor).iter().filter(|text| *text == "mouthSmileLeft").count();
    assert_eq!(bars(&editor), 1);
    editor.click("Shapes");
    assert_eq!(editor.harness.query_all_by_label_contains("cheekPuff: ").count(), 1);
    editor.node(Role::TextInput, "Search shapes", 0).click();
    editor.settle();
    type_and_enter(&mut editor, "puff");
    assert!(editor.shows("face, teeth"));
}

#[test]
fn add_object_changes_nothing_until_an_object_is_chosen() {
    let mut editor = Driver::new();
    editor.click("Layers");
    editor.menu("Add…", "Toggle");
    let before = editor.rig();
    for button in ["Add Object", "Add Shape", "Add Material"] {
        editor.click(button);
        assert!(editor.rig() == before, "{button}");
        editor.press(Modifiers::NONE, Key::Escape);
    }
    editor.menu("Add Object", "face");
    assert_eq!(editor.rig().layers.entries[0].targets[0].object.as_deref(), Some("face"));
}

#[test]
fn hand_contact_that_a_scene_switched_on_goes_off_with_it_and_the_artists_own_stays() {
    let mut editor = Driver::new();
    let own = editor.rig();
    let hands = |editor: &Driver| (editor.rig().contact.hands.enabled, editor.rig().contact.hands.digit_contact);
    let usual = hands(&editor);
    for (workspace, scene) in
        [("Contact", "Flat"), ("Motion", "Stage a Greeting"), ("IK Compensation", "Stage a Desk Scene")]
    {
        editor.node(Role::Button, "Contact", 0).click();
        editor.settle();
        editor.click("Push-Up");
        editor.click("Walls");
        assert_eq!(hands(&editor), (true, true));
        editor.node(Role::Button, workspace, 0).click();
        editor.settle();
        editor.click(scene);
        assert_eq!(hands(&editor), usual, "{scene}");
        assert_eq!(editor.rig().reach.left_hand.reach_translation, own.reach.left_hand.reach_translation, "{scene}");
    }
    editor.harness.state_mut().session.as_mut().unwrap().document.rig().contact.hands.enabled = true;
    editor.node(Role::Button, "Contact", 0).click();
    editor.settle();
    editor.click("Push-Up");
    editor.click("Flat");
    assert_eq!(hands(&editor), (true, usual.1));
}

#[test]
fn enter_takes_the_only_match_of_a_search_and_none_of_several() {
    let mut editor = Driver::new();
    let search = |editor: &mut Driver, text: &str| {
        editor.node(Role::TextInput, "Search", 0).click();
        editor.settle();
        editor.type_over(text);
        editor.rig().scene.clip.unwrap()
    };
    assert_eq!(search(&mut editor, "desk"), "sit-at-desk");
    assert_eq!(search(&mut editor, "aim"), "sit-at-desk");
    assert_eq!(search(&mut editor, "rifle-aim"), "rifle-aim");

    editor.click("Face");
    editor.click("Expression Editor");
    editor.choose("Expression", "New Emotion");
    editor.click("Add Bone");
    for (list, text) in [("Add Shape", "puff"), ("Bone", "rightlowerl")] {
        editor.node(Role::ComboBox, list, 0).click();
        editor.settle();
        type_and_enter(&mut editor, text);
    }
    let emotion = &editor.rig().face.emotions["emotion"];
    assert_eq!((&*emotion.shapes[0].shape, emotion.bones[0].bone.as_deref()), ("cheekPuff", Some("rightLowerLeg")));
}

#[test]
fn a_hint_leaves_the_status_line_when_the_artist_goes_on() {
    const HINT: &str = "Drag a cue along";
    let mut editor = Driver::new();
    editor.click("Motion");
    editor.click("Stage a Greeting");
    editor.click("Pause");
    assert!(editor.shows(HINT));
    editor.click("Layers");
    assert!(!editor.shows(HINT));

    editor.click("Motion");
    editor.click("Stage a Greeting");
    editor.harness.input_mut().time = Some(editor.harness.ctx.input(|input| input.time) + 60.0);
    editor.settle();
    assert!(editor.shows(HINT), "nobody may have been looking");
    editor.press(Modifiers::NONE, Key::Space);
    assert!(!editor.shows(HINT));
}

#[test]
fn many_clips_leave_the_skeleton_in_sight() {
    let mut editor = on_changed_mannequin(|gltf| {
        let clips = gltf["animations"].as_array_mut().unwrap();
        for number in 0..60 {
            let mut clip = clips[0].clone();
            clip["name"] = format!("take {number}").into();
            clips.push(clip);
        }
    });
    editor.harness.set_size(vec2(1280.0, 720.0));
    editor.settle();
    assert!(editor.shows("take 59"));
    let bottom = editor.harness.get_by_label("Viewport").rect().bottom();
    assert!(editor.node(Role::Button, "spine", 0).rect().bottom() < bottom);
}

#[test]
fn a_long_bone_name_keeps_its_end() {
    let editor = on_changed_mannequin(|gltf| {
        for node in gltf["nodes"].as_array_mut().unwrap() {
            node["name"] = format!("a_very_long_rig_namespace:{}", node["name"].as_str().unwrap_or_default()).into();
        }
    });
    let painted = painted(&editor);
    for end in ["…hips", "…upperChest", "LowerArm"] {
        assert!(painted.iter().any(|text| text.starts_with('…') && text.ends_with(end)), "{end}: {painted:?}");
    }
}

#[test]
fn an_empty_stage_has_no_row_in_motion_but_its_ik_steps_show() {
    let mut editor = Driver::new();
    editor.click("Motion");
    assert!(editor.shows("Mute Eyes") && !editor.shows("Unused") && !editor.shows("The Game's"));
    editor.menu("Hold Step", "After 9: The Game's Last");
    assert_eq!(editor.rig().hold.after_stage, 9);
    assert!(editor.shows("after stage 9") && editor.shows("Hold Step") && !editor.shows("The Game's"));
}
