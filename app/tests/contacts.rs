//! A borrowed clip's contacts, and its source, in the Setup workspace.

use eframe::egui::{Key, Modifiers, Role, vec2};
use rigsmith_core::internal::document::{BodyPart, ClipContact, ClipSource, RetargetedLimb};

use crate::driver::Driver;
use crate::retarget::take;

/// Paused at the start of a dropped take, whose hips are at these places.
fn borrowing(steps: &[&str]) -> Driver {
    let mut editor = Driver::new();
    std::fs::write(editor.path("take.bvh"), take(steps)).unwrap();
    editor.drop_file(&editor.path("take.bvh"));
    editor.wait_until("the clip", |editor| !editor.rig().clips.is_empty());
    editor.choose("Clip", "take");
    editor.click("Pause");
    scrub_to(&mut editor, 0.0);
    editor
}

fn scrub_to(editor: &mut Driver, share: f32) {
    let track = editor.node(Role::Slider, "Time", 0).rect().shrink(1.0);
    editor.drag(track.left_top() + vec2(share * track.width(), 3.0), [0.0; 2]);
}

fn source(editor: &Driver) -> ClipSource {
    editor.rig().clips["take"].clone()
}

fn contact_of(editor: &Driver, part: BodyPart) -> Option<ClipContact> {
    source(editor).contacts?.into_iter().find(|contact| contact.part == part)
}

#[test]
fn contacts_are_trimmed_drawn_deleted_and_found_again() {
    let mut editor = borrowing(&["0", "0", "1"]);
    assert!(source(&editor).keep_contacts && source(&editor).contacts.is_none());
    let lane = editor.node(Role::Slider, "Lane: Left hand", 0).rect();
    editor.drag_widget("End of Left foot on floor", [-lane.width() / 2.0, 0.0]);
    let trimmed = contact_of(&editor, BodyPart::LeftFoot).unwrap();
    assert!((trimmed.to - 1.0).abs() < 0.05, "{trimmed:?}");

    let standing = editor.at("leftHand").y;
    editor.drag(lane.center(), [lane.width() / 4.0, 0.0]);
    let drawn = contact_of(&editor, BodyPart::LeftHand).unwrap();
    assert!((drawn.from - 1.0).abs() < 0.05 && (drawn.to - 1.5).abs() < 0.05, "{drawn:?}");
    scrub_to(&mut editor, 0.6);
    assert!(editor.at("leftHand").y < standing - 0.5);
    editor.press(Modifiers::COMMAND, Key::Z);
    assert!(contact_of(&editor, BodyPart::LeftHand).is_none());

    editor.click("Right foot on floor");
    editor.click("Delete Contact");
    assert!(contact_of(&editor, BodyPart::RightFoot).is_none() && contact_of(&editor, BodyPart::LeftFoot).is_some());
    editor.click("Find Them Again");
    assert!(source(&editor).contacts.is_none() && editor.shows("Right foot on floor"));
}

#[test]
fn a_limb_is_told_to_keep_its_reach_and_every_part_can_have_a_lane() {
    let mut editor = borrowing(&["0", "1"]);
    editor.node(Role::Button, "Reach", 0).click();
    editor.settle();
    assert_eq!(source(&editor).keep_reach, [RetargetedLimb::LeftArm]);
    assert!(!editor.shows("Lane: Seat"));
    editor.click("All Lanes");
    assert!(editor.shows("Lane: Seat"));
}

#[test]
fn the_camera_makes_room_for_the_source_and_follows_a_clip_that_travels() {
    let mut editor = borrowing(&["0", "10", "600"]);
    let alone = editor.harness.state().camera().target;
    editor.click("Show Source");
    let start = editor.harness.state().camera().target;
    assert!(start.x < alone.x - 0.2, "{alone} and {start}");
    scrub_to(&mut editor, 0.45);
    assert!(editor.harness.state().camera().target.distance(start) < 1e-4, "a sway leaves it be");
    scrub_to(&mut editor, 0.9);
    let (hips, target) = (editor.at("hips"), editor.harness.state().camera().target);
    assert!(hips.z > 3.0 && (target.z - hips.z).abs() < 0.3, "{hips} and {target}");
}
