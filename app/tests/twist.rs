//! The twist bones' section of the Setup workspace.

use crate::driver::Driver;

#[test]
fn a_twist_bone_is_added_given_a_share_and_removed() {
    let mut editor = Driver::new();
    editor.click("Twist Bones");
    editor.click("Share the Twist");
    assert!(editor.shows("There are no twist bones"));
    editor.choose("Add a Bone", "head");
    assert!(editor.shows("lies along no arm or leg"));
    editor.click("OK");
    editor.choose("Add a Bone", "leftUpperArm");
    editor.type_number("leftUpperArm", 0, "0.4");
    let entry = &editor.rig().twist.bones["leftUpperArm"];
    assert_eq!((entry.segment.as_str(), entry.share), ("leftUpperArm", 0.4));
    assert!(editor.session().document.problems.is_empty());
    editor.click("Remove leftUpperArm");
    assert!(editor.rig().twist.bones.is_empty());
}
