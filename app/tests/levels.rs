//! Levels, paths and driving in the Contact workspace.

use eframe::egui::{Key, Modifiers};
use glam::Vec3A;
use rigsmith_core::{ContactLimb, Side};

use crate::driver::Driver;

fn in_contact() -> Driver {
    let mut editor = Driver::new();
    editor.click("Contact");
    editor
}

fn root(editor: &Driver) -> Vec3A {
    editor.session().player.preview.world_from_model().translation
}

#[test]
fn staged_stairs_have_real_steps_and_switch_placement_on() {
    let mut editor = in_contact();
    editor.click("Stairs");
    let rig = editor.rig();
    let steps = rig.scene.surfaces[1].steps.as_ref().unwrap();
    assert_eq!((steps.rise, steps.tread, rig.placement.enabled), (0.17, 0.29, true));
    assert!(editor.session().player.preview.has_walker() && editor.session().document.problems.is_empty());
}

#[test]
fn a_dropped_level_keeps_its_origin_and_its_name() {
    let mut editor = in_contact();
    std::fs::write(editor.path("cellar.glb"), rigsmith_assets::builtin("bottle").unwrap()).unwrap();
    editor.drop_file(&editor.path("cellar.glb"));
    editor.wait_for("Added cellar");
    let scene = editor.rig().scene;
    assert_eq!((scene.surface_name(0).as_str(), scene.surfaces[0].place.position), ("cellar", [0.0; 3]));
    editor.type_number("Scale", 0, "3");
    assert!(Vec3A::from(editor.rig().scene.path[0]).distance(3.0 * Vec3A::from(scene.path[0])) < 1e-4);
}

#[test]
fn a_path_is_drawn_and_dragged_on_the_ground() {
    let mut editor = in_contact();
    editor.click("Flat");
    editor.click("Draw Path");
    let point = Vec3A::new(1.0, 0.0, 1.5);
    editor.click_point(point);
    editor.press(Modifiers::NONE, Key::Escape);
    let last = |editor: &Driver| Vec3A::from(editor.rig().scene.path[1]);
    assert!(last(&editor).distance(point) < 0.02 && editor.session().player.preview.duration() > 1.3);
    editor.drag_widget("Path point 2", [40.0, -30.0]);
    assert!(last(&editor).distance(point) > 0.2 && last(&editor).y.abs() < 0.005);
    editor.menu("Edit", "Undo");
    assert!(last(&editor).distance(point) < 0.02);
}

#[test]
fn keys_drive_the_character_until_escape() {
    let mut editor = in_contact();
    editor.click("Flat");
    editor.click("Drive");
    let before = editor.rig();
    editor.harness.key_down(Key::W);
    editor.harness.run_steps(120);
    editor.harness.key_up(Key::W);
    editor.harness.run_steps(40);
    let on_screen = |point: Vec3A| editor.harness.state().on_screen(point.to_array()).unwrap();
    let ahead = editor.session().player.preview.world_from_model().transform_point3a(Vec3A::Z * 0.1);
    let seen = on_screen(ahead) - on_screen(root(&editor));
    assert!(root(&editor).length() > 1.0 && -seen.y > seen.x.abs(), "it walks away from the camera: {seen}");
    assert_eq!((editor.session().player.preview.instance.action(), editor.rig()), (Some("idle"), before));
    editor.press(Modifiers::NONE, Key::Escape);
    assert!(!editor.session().player.preview.is_driven() && root(&editor).length() < 0.01);
}

#[test]
fn a_tilted_floor_and_a_push_up_are_placed_once_placement_is_on() {
    let mut editor = in_contact();
    editor.click("Stairs");
    let hand = ContactLimb::Hand(Side::Left);
    for (course, limb) in [("Tilted Floor", ContactLimb::Foot(Side::Left)), ("Push-Up", hand)] {
        editor.click(course);
        let preview = &editor.session().player.preview;
        assert_eq!(preview.state().placement.is_planted(0), Some(true), "{course}");
        let height = preview.instance.contact(limb).unwrap().height().unwrap();
        assert!(height.abs() < 0.003, "{course}: {height}");
    }
}
