//! The body's capsules and ranges in the Setup workspace.

use eframe::egui::{Key, Modifiers};
use rigsmith_studio::project::Project;

use crate::driver::Driver;

#[test]
fn a_capsule_is_typed_dragged_mirrored_kept_and_reset() {
    let mut editor = Driver::new();
    let fitted = editor.rig().body;
    assert!(!editor.shows("Left upper leg capsule"));
    editor.click("Body Shape");
    editor.click("Left upper leg capsule");
    editor.type_number("Start Radius", 0, "15");
    editor.drag_widget("Capsule end", [30.0, 0.0]);
    editor.drag_widget("End radius", [-20.0, 0.0]);
    editor.click("Mirror Capsule");
    editor.click("Auto Setup");
    let capsules = editor.rig().body.capsules;
    let (was, left, right) = (&fitted.capsules["leftUpperLeg"], &capsules["leftUpperLeg"], &capsules["rightUpperLeg"]);
    assert!(left.start_radius == 0.15 && left.end[0] > was.end[0] + 0.01 && left.end_radius != was.end_radius);
    assert!(right.start_radius == 0.15 && (right.end[0] + left.end[0]).abs() < 1e-4);
    editor.click("Reset Start Radius");
    assert_eq!(editor.rig().body.capsules["leftUpperLeg"].start_radius, was.start_radius);
    editor.click("Duplicate");
    assert!(editor.rig().body.capsules.contains_key("leftUpperLeg 2"));
    editor.click("Remove Capsule");
    editor.click("Fit to Skin");
    assert_eq!(editor.rig().body, fitted);
}

#[test]
fn a_range_is_typed_dragged_mirrored_and_reset() {
    let mut editor = Driver::new();
    let human = editor.rig().body.ranges["leftUpperLeg"].clone();
    editor.click("Joint Ranges");
    editor.choose("Joint", "Left upper leg");
    editor.type_number("Bend", 0, "-20");
    editor.drag_widget("Most spread", [0.0, 25.0]);
    editor.click("Mirror Range");
    let ranges = editor.rig().body.ranges;
    assert!(ranges["leftUpperLeg"].bend.min == -20.0 && ranges["leftUpperLeg"].spread.max < human.spread.max - 5.0);
    assert_eq!(ranges["rightUpperLeg"], ranges["leftUpperLeg"]);
    editor.click("Reset Bend");
    assert_eq!(editor.rig().body.ranges["leftUpperLeg"].bend, human.bend);
}

#[test]
fn with_fitted_clips_a_drag_is_still_one_step_of_undo() {
    let folder = tempfile::tempdir().unwrap();
    let mut project = Project::import("builtin:mannequin", rigsmith::builtin::library()).unwrap().0;
    let name = project.add_clip("builtin:mannequin", "walk").unwrap();
    project.rig.clips.get_mut(&name).unwrap().keep_contacts = true;
    let path = folder.path().join("hero.rig.json");
    project.save(&path).unwrap();
    let mut editor = Driver::build(Some(path), None, folder);
    editor.click("Body Shape");
    editor.choose("Capsule", "Left upper leg");
    editor.drag_widget("Capsule end", [30.0, 0.0]);
    assert_ne!(editor.rig().body, project.rig.body);
    editor.press(Modifiers::COMMAND, Key::Z);
    assert_eq!(editor.rig().body, project.rig.body);
}
