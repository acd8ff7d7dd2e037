//! Expressions that move bones.

use glam::{Mat4, Quat, Vec3};
use rigsmith_core::internal::face::{BoneOffset, Expression, Scope};
use rigsmith_core::internal::math::angle_of;
use rigsmith_core::internal::model::{Character, Role};
use rigsmith_core::{Inputs, Transform};
use serde_json::json;

use super::stage::*;

/// The mannequin with no shapes, and a jaw with a chin on it under a node that has these axes.
fn jawed(axes: Quat, scale: f32) -> Character {
    let mut character = rewritten(|json, _| {
        let nodes = json["nodes"].as_array_mut().unwrap();
        let (head, first) = (nodes.iter().position(|node| node["name"] == "head").unwrap(), nodes.len());
        nodes[head]["children"].as_array_mut().unwrap().push(first.into());
        let inside = |point: Vec3| (axes.inverse() * point / scale).to_array();
        nodes.push(
            json!({ "name": "skull", "rotation": axes.to_array(), "scale": vec![scale; 3], "children": [first + 1] }),
        );
        nodes.push(json!({ "name": "jaw", "translation": inside(Vec3::Y * 0.01), "children": [first + 2] }));
        nodes.push(json!({ "name": "chin", "translation": inside(Vec3::Z * 0.1) }));
    });
    character.shapes.clear();
    let jaw = character.skeleton.find("jaw").unwrap();
    let (rig, keys) = set_up(&character);
    character.declared.roles = rig.roles(&keys, &character.skeleton);
    character.declared.roles.joints.insert(Role::Jaw, jaw);
    character
}

fn matrix(head: &Head, bone: &str) -> Mat4 {
    Mat4::from_cols_array(&head.instance.model_matrix(head.solver.find_bone(bone).unwrap()).unwrap())
}

fn chin(head: &Head) -> Vec3 {
    matrix(head, "chin").w_axis.truncate()
}

fn jaw_degrees(head: &Head) -> f32 {
    angle_of(Quat::from_mat4(&matrix(head, "jaw"))).to_degrees()
}

#[test]
fn a_jaw_bone_with_no_shapes_speaks_the_same_whatever_its_axes() {
    let drop = |axes, scale| {
        let head = Head::set_up(&jawed(axes, scale), |_| {}).step(1);
        assert_eq!(chin(&head.clone().saying("pp", 1.0)), chin(&head));
        chin(&head.clone().saying("aa", 1.0)) - chin(&head)
    };
    let plain = drop(Quat::IDENTITY, 1.0);
    near(plain.y, -0.1 * 10_f32.to_radians().sin());
    near(plain.distance(drop(Quat::from_scaled_axis(Vec3::new(1.0, -2.0, 0.5)), 0.01)), 0.0);
}

#[test]
fn a_bones_offset_turns_with_the_head() {
    let character = jawed(Quat::from_rotation_z(1.0), 1.0);
    let mut head =
        Head::set_up(&character, |face| face.visemes.get_mut("aa").unwrap().bones[0].translation = [0.0, 0.0, 0.01]);
    head = head.saying("aa", 1.0);
    let in_head = |head: &Head| matrix(head, "head").inverse().transform_point3(chin(head));
    let before = in_head(&head);
    near(before.z, 0.01 + 0.1 * 10_f32.to_radians().cos());
    let mut pose: Vec<Transform> =
        (0..head.solver.bone_count()).map(|bone| head.solver.instance().local(bone).unwrap()).collect();
    pose[head.solver.find_bone("head").unwrap()].rotation = Quat::from_rotation_y(1.2).to_array();
    head.instance.update_from(&pose, DT, &Inputs::new());
    near(in_head(&head).distance(before), 0.0);
}

#[test]
fn a_jaw_is_shared_as_a_mouth_shape_is() {
    let gaping = |scope| {
        let head = Head::set_up(&jawed(Quat::IDENTITY, 1.0), |face| {
            let rotation = Quat::from_rotation_x(20_f32.to_radians()).to_array();
            let bones = vec![BoneOffset { bone: Some("jaw".into()), rotation, ..BoneOffset::default() }];
            for name in ["gape", "yawn"] {
                face.emotions.insert(name.into(), Expression { bones: bones.clone(), ..Expression::default() });
            }
            face.lower_scope = scope;
        });
        head.feeling("gape", 1.0).feeling("yawn", 1.0)
    };
    let is_at =
        |head: Head, degrees: f32| assert!((jaw_degrees(&head) - degrees).abs() < 0.01, "{}", jaw_degrees(&head));
    is_at(gaping(Scope::PerShape), 20.0);
    is_at(gaping(Scope::PerShape).saying("aa", 1.0), 14.0);
    is_at(gaping(Scope::PerRegion).saying("aa", 1.0).step(20), 10.0);
}
