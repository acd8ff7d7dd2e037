//! A saved rig on a model that was exported again.

use glam::{Affine3A, Vec3};
use rigsmith_core::Side;
use rigsmith_core::internal::document::match_shapes;
use rigsmith_core::internal::model::{NodeId, Role, Shape};
use rigsmith_studio::project::Project;

use super::body::Body;
use super::conventions::{CHARACTER_CREATOR, MIXAMO};
use super::folder::Folder;

fn reexported(before: &Body, after: &Body) -> Project {
    let folder = Folder::new();
    folder.reexport(&mut folder.project(&before.gltf()), &after.gltf())
}

/// Opens the rig of `before` on `after`, and asserts that each role is on the bone that `after` has for it.
#[track_caller]
fn assert_rebinds(before: &Body, after: &Body) -> Project {
    let project = reexported(before, after);
    let roles = project.roles();
    for role in Role::all().filter(|role| !matches!(role, Role::Jaw | Role::Eye(_))) {
        let node = roles.get(role).map(|joint| project.skeleton().node(joint).index());
        assert_eq!(node, after.bone_of(role), "{}: {:?}", role.name(), project.changes);
    }
    project
}

fn mixamo() -> Body {
    Body::new(&MIXAMO).renamed(|name| format!("mixamorig:{name}"))
}

#[test]
fn reordered_nodes() {
    let changes = assert_rebinds(&mixamo(), &mixamo().shuffled(1)).changes;
    assert!(matches!(&changes[..], [only] if only.contains("another node index")), "{changes:?}");
}

#[test]
fn names_as_engines_and_exporters_rewrite_them() {
    for prefix in ["mixamorig_", "mixamorig", "mixamorig1:", ""] {
        let after = mixamo().renamed(|name| name.replace("mixamorig:", prefix)).arms_lowered(40.0).shuffled(2);
        let changes = assert_rebinds(&mixamo(), &after).changes;
        assert!(changes.contains(&format!("\"mixamorig:Hips\" is now called \"{prefix}Hips\".")), "{changes:?}");
    }
}

#[test]
fn one_renamed_bone_is_found_by_its_place_and_listed() {
    let after = Body::new(&MIXAMO).renamed(|name| name.replace("LeftForeArm", "Unterarm"));
    assert_eq!(assert_rebinds(&Body::new(&MIXAMO), &after).changes, ["\"LeftForeArm\" is now called \"Unterarm\"."]);
}

#[test]
fn every_bone_renamed_and_resized_is_found_by_its_role() {
    let after = mixamo().renamed(|name| name.chars().rev().collect()).under(Affine3A::from_scale(Vec3::splat(1.3)));
    assert_rebinds(&mixamo(), &after.shuffled(3));
}

#[test]
fn a_bone_added_inside_a_chain() {
    let mut after = Body::new(&MIXAMO).with(&MIXAMO, "*ForeArm > *Twist+lowerArm/hand");
    let (hand, twist) = (after.find("LeftHand"), after.find("LeftTwist"));
    after.bones[hand].parent = Some(twist);
    let project = assert_rebinds(&Body::new(&MIXAMO), &after.shuffled(4));
    assert!(project.changes.contains(&"\"LeftHand\" is now under \"LeftTwist\".".to_owned()));
    assert_eq!(project.problems(&project.solver()), []);
}

#[test]
fn a_removed_bone_is_an_error_by_name_and_no_other_takes_its_index() {
    let before = Body::new(&MIXAMO);
    let mut after = before.clone().keeping(|body, bone| body.bones[bone].name != "LeftForeArm");
    after.add("Badge", Some(0), Vec3::new(0.1, 1.0, 0.1), Vec3::Y, 0.01);
    let project = assert_rebinds(&before, &after);
    assert!(project.changes.contains(&"\"LeftForeArm\" is gone.".to_owned()));
    let problems = project.problems(&project.solver());
    assert!(problems.iter().any(|problem| problem.is_error() && problem.message().contains("LeftForeArm")));
}

#[test]
fn unnamed_nodes() {
    for body in [Body::new(&MIXAMO), Body::new(&CHARACTER_CREATOR)].map(Body::nameless) {
        assert_eq!(assert_rebinds(&body, &body).changes, [""; 0]);
        assert_rebinds(&body, &body.clone().shuffled(5));
    }
}

#[test]
fn both_sides_with_the_same_names() {
    let body = Body::new(&MIXAMO).renamed(|name| name.replace("Left", "").replace("Right", ""));
    assert_eq!(assert_rebinds(&body, &body).changes, [""; 0]);
    assert_rebinds(&body, &body.clone().shuffled(6));
    for role in [Role::Hand, Role::UpperLeg] {
        for side in [Side::Left, Side::Right] {
            assert_rebinds(
                &body,
                &body.clone().keeping(|body, bone| !body.carries(body.bone_of(role(side)).unwrap(), bone)),
            );
        }
    }
}

#[test]
fn names_that_clash_once_an_engine_drops_their_dots() {
    let before = Body::new(&MIXAMO).with(&MIXAMO, "Spine2 > hand.L+bust/neck").renamed(|name| match name {
        "LeftHand" => "handL".to_owned(),
        _ => name.to_owned(),
    });
    // three.js numbers the second of two equal names, and here that is the hand.
    let after = before.clone().renamed(|name| name.replace("handL", "handL_1").replace('.', ""));
    assert_rebinds(&before, &after);
}

#[test]
fn a_mesh_with_a_bones_name_does_not_take_its_place() {
    let (folder, body) = (Folder::new(), Body::new(&MIXAMO));
    let mut file = body.gltf();
    file.json["nodes"][body.bones.len() + 1]["name"] = "Head".into();
    let mut project = folder.project(&file);
    // Godot numbers the second of the two.
    for name in ["Head", "Head_2"] {
        file.json["nodes"][body.find("Head")]["name"] = name.into();
        let after = folder.reexport(&mut project, &file);
        assert_eq!(
            after.roles().get(Role::Head),
            after.skeleton().joint_of_node(NodeId::new(body.find("Head"))),
            "{name}"
        );
    }
}

#[test]
fn shapes_rebind_by_name_and_mesh_and_never_by_index() {
    let shapes = |list: &[(&str, &str)]| {
        Vec::from_iter(list.iter().map(|&(mesh, name)| Shape { mesh: mesh.into(), name: name.into(), weight: 0.0 }))
    };
    let old =
        shapes(&[("Face", "jawOpen"), ("Teeth", "jawOpen"), ("Face", "blink.L"), ("Face", "gone"), ("Brow", "up")]);
    let new = shapes(&[("Teeth", "jawOpen"), ("Face", "blinkL"), ("Face", "jawOpen"), ("Face", "new"), ("Face", "up")]);
    assert_eq!(match_shapes(&old, &new), [Some(2), Some(0), Some(1), None, Some(4)]);
}
