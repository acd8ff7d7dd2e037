//! Units, axes, and the parts of an FBX transform.

use glam::Vec3;

use super::writer::{Fbx, ROOT, ROTATION, SCALING, TRANSLATION};
use super::{Moment, assert_repaired, clip_names, read};

#[test]
fn any_unit_becomes_metres() {
    for centimetres in [0.1, 1.0, 2.54, 100.0] {
        let mut file = Fbx::with_unit(centimetres);
        let hips = file.bone("hips", ROOT, [0.0, 10.0, 0.0]);
        let spine = file.bone("spine", hips, [0.0, 5.0, 0.0]);
        let square = file.square();
        file.mesh("badge", spine, square);
        let take = file.take("step", 0.0..1.0);
        file.key(take, hips, TRANSLATION, &[0.0, 1.0], &[[0.0, 10.0, 0.0], [0.0, 10.0, 8.0]]);
        let (character, unit) = (read(&file), centimetres as f32 / 100.0);
        Moment::at_rest(&character).assert_at("spine", Vec3::new(0.0, 15.0, 0.0) * unit);
        Moment::in_clip(&character, "step", 0.5).assert_has_vertex(Vec3::new(1.0, 16.0, 4.0) * unit);
    }
}

#[test]
fn any_axes_become_y_up_and_right_handed() {
    let axes = [Vec3::X, Vec3::Y, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Y, Vec3::NEG_Z];
    for (up, front) in axes.into_iter().flat_map(|up| axes.map(|front| (up, front))).filter(|(a, b)| a.dot(*b) == 0.0) {
        for right in [up.cross(front), front.cross(up)] {
            let mut file = Fbx::in_metres();
            file.set_axes(up, front, right);
            let hips = file.bone("hips", ROOT, up.into());
            let hand = file.bone("hand", hips, (2.0 * right + 3.0 * front).into());
            let triangle = file.geometry(&[Vec3::ZERO, right, up], &[[0, 1, 2]]);
            file.mesh("fan", hand, triangle);
            let character = read(&file);
            Moment::at_rest(&character).assert_at("hand", [2.0, 1.0, 3.0]);
            Moment::at_rest(&character).assert_has_vertex([3.0, 1.0, 3.0]);
            assert!(character.skeleton.rest_model().iter().all(|matrix| matrix.matrix3.determinant() > 0.0));
        }
    }
}

#[test]
fn a_pre_rotation_comes_before_the_keys_in_their_own_order() {
    const Z_THEN_Y_THEN_X: i64 = 5;
    let mut file = Fbx::in_metres();
    let arm = file.bone("arm", ROOT, [0.0; 3]);
    file.bone("hand", arm, [1.0, 0.0, 0.0]);
    file.set_integer(arm, "RotationActive", 1);
    file.set_integer(arm, "RotationOrder", Z_THEN_Y_THEN_X);
    file.set(arm, "PreRotation", &[0.0, 90.0, 0.0]);
    let take = file.take("raise", 0.0..1.0);
    file.key(take, arm, ROTATION, &[0.0, 1.0], &[[0.0; 3], [90.0, 0.0, 90.0]]);
    let character = read(&file);
    Moment::at_rest(&character).assert_at("hand", [0.0, 0.0, -1.0]);
    Moment::in_clip(&character, "raise", 1.0).assert_at("hand", [1.0, 0.0, 0.0]);
}

#[test]
fn a_rigid_part_turns_about_its_pivot_which_becomes_its_joint() {
    let mut file = Fbx::in_metres();
    let square = file.square();
    let lid = file.mesh("lid", ROOT, square);
    file.set(lid, "RotationPivot", &[1.0, 0.0, 0.0]);
    file.set(lid, "ScalingPivot", &[1.0, 0.0, 0.0]);
    let take = file.take("open", 0.0..1.0);
    file.key(take, lid, ROTATION, &[0.0, 1.0], &[[0.0; 3], [0.0, 0.0, 90.0]]);
    let character = read(&file);
    Moment::at_rest(&character).assert_at("lid", [1.0, 0.0, 0.0]);
    Moment::at_rest(&character).assert_has_vertex([0.0; 3]);
    Moment::in_clip(&character, "open", 1.0).assert_has_vertex([1.0, -1.0, 0.0]);
}

#[test]
fn a_geometric_transform_moves_the_mesh_and_not_the_children() {
    let mut file = Fbx::in_metres();
    let square = file.square();
    let blade = file.mesh("blade", ROOT, square);
    file.set(blade, "GeometricTranslation", &[0.0, 0.0, 5.0]);
    file.node("tip", "Null", blade);
    let character = read(&file);
    Moment::at_rest(&character).assert_has_vertex([1.0, 1.0, 5.0]);
    Moment::at_rest(&character).assert_at("tip", [0.0; 3]);
}

/// The `InheritType` of a Maya joint with Segment Scale Compensate.
pub const IGNORES_PARENT_SCALE: i64 = 2;

#[test]
fn a_joint_that_compensates_for_its_parents_scale_keeps_its_length() {
    let mut file = Fbx::in_metres();
    let arm = file.bone("arm", ROOT, [0.0; 3]);
    let forearm = file.bone("forearm", arm, [1.0, 0.0, 0.0]);
    file.bone("hand", forearm, [1.0, 0.0, 0.0]);
    file.set_integer(forearm, "InheritType", IGNORES_PARENT_SCALE);
    let take = file.take("stretch", 0.0..1.0);
    file.key(take, arm, SCALING, &[0.0, 1.0], &[[1.0; 3], [3.0, 1.0, 1.0]]);
    Moment::in_clip(&read(&file), "stretch", 1.0).assert_at("hand", [4.0, 0.0, 0.0]);
}

#[test]
fn cameras_and_lights_are_left_out_unless_they_carry_something() {
    let mut file = Fbx::in_metres();
    let (camera, aim) = (file.node("camera", "Camera", ROOT), file.node("aim", "Null", ROOT));
    file.connect_to_property(aim, camera, "LookAtProperty");
    file.node("sun", "Light", ROOT);
    let lamp = file.node("lamp", "Light", ROOT);
    let shade = file.bone("shade", lamp, [0.0, 1.0, 0.0]);
    let take = file.take("sway", 0.0..1.0);
    file.key(take, camera, TRANSLATION, &[0.0, 1.0], &[[0.0; 3], [900.0; 3]]);
    file.key(take, shade, TRANSLATION, &[0.0, 1.0], &[[0.0; 3], [0.0, 2.0, 0.0]]);
    let character = read(&file);
    let skeleton = &character.skeleton;
    assert_eq!(Vec::from_iter(skeleton.joints().map(|joint| skeleton.name(joint))), ["RootNode", "lamp", "shade"]);
    assert_repaired(&character, "Cameras and lights are left out: \"camera\", \"aim\", \"sun\"");
    assert_eq!(clip_names(&character), ["sway"]);
    Moment::in_clip(&character, "sway", 1.0).assert_at("shade", [0.0, 2.0, 0.0]);
}
