//! Separate toes, and ground that is an imported mesh.

use glam::{Quat, Vec3A};
use rigsmith_core::internal::document::{Ground, GroundKind, Scene};
use rigsmith_core::internal::grip::Place;
use rigsmith_core::internal::model::JointId;
use rigsmith_core::internal::solve::Plane;
use rigsmith_studio::project::Project;
use rigsmith_studio::scene::Preview;
use serde_json::json;

use crate::support::{library, mannequin};

/// The mannequin's skeleton with three toes of two bones on each foot.
fn toed(folder: &std::path::Path) -> Project {
    let source = mannequin();
    let skeleton = source.skeleton();
    let plain = |joint: JointId| {
        let translation = skeleton.rest().translation(joint).to_array();
        let children: Vec<usize> = skeleton.children(joint).map(JointId::index).collect();
        json!({ "name": skeleton.name(joint), "translation": translation, "children": children })
    };
    let mut nodes: Vec<_> = skeleton.joints().map(plain).collect();
    for (ball, across) in ["leftToes", "rightToes"].into_iter().flat_map(|ball| [-0.02, 0.0, 0.02].map(|x| (ball, x))) {
        let first = nodes.len();
        nodes[skeleton.find(ball).unwrap()]["children"].as_array_mut().unwrap().push(first.into());
        nodes.push(json!({ "translation": [across, 0.0, 0.02], "children": [first + 1] }));
        nodes.push(json!({ "translation": [0.0, 0.0, 0.025] }));
    }
    let path = folder.join("toed.gltf");
    std::fs::write(&path, json!({ "asset": { "version": "2.0" }, "nodes": nodes }).to_string()).unwrap();
    Project::import(path.to_str().unwrap(), library()).unwrap().0
}

#[test]
fn a_toe_with_a_larger_sphere_bends_up_by_itself() {
    let folder = tempfile::tempdir().unwrap();
    let mut project = toed(folder.path());
    assert_eq!(project.rig.contact.feet.left.digits.len(), 3);
    project.rig.contact.feet.enabled = true;
    project.rig.contact.feet.left.digits[1].radius += 0.012;
    let scene = Scene { surfaces: vec![Ground::default()], ..Scene::default() };
    let mut solve = |digit_contact: bool| {
        project.rig.contact.feet.digit_contact = digit_contact;
        let preview = Preview::new(&project, &project.solver(), &scene).unwrap();
        let (bound, floor) = (preview.bound(), Plane { point: Vec3A::ZERO, normal: Vec3A::Y });
        let toes = bound.contact.limbs[0].as_ref().unwrap().digits.iter();
        let heights: Vec<f32> =
            toes.map(|toe| floor.height(toe.centre(&bound.skeleton, preview.pose())) - toe.radius).collect();
        (heights, preview.pose().position(bound.skeleton.find("leftFoot").unwrap()))
    };
    let ((before, ankle), (after, same_ankle)) = (solve(false), solve(true));
    assert!(before[1] < -0.01, "{before:?}");
    assert!(after.iter().all(|height| (-1e-4..2e-3).contains(height)), "{after:?}");
    assert!(ankle.distance(same_ankle) < 1e-3);
}

#[test]
fn a_foot_rests_on_an_imported_mesh_and_the_other_beside_it_does_not() {
    let mut project = mannequin();
    project.rig.contact.feet.enabled = true;
    let [left, right] = ["leftFoot", "rightFoot"].map(|name| project.skeleton().find(name).unwrap());
    let under = project.skeleton().position(left).with_y(0.0) + Vec3A::new(0.04, 0.0, 0.06);
    // The sample ball, flattened into a mound 5 cm high.
    let (model, place) = (Some("builtin:ball".to_owned()), Place::new(under, Quat::IDENTITY));
    let mound = Ground { kind: GroundKind::Mesh, model, place, size: [3.5, 1.4, 12.0], ..Ground::default() };
    let preview =
        Preview::new(&project, &project.solver(), &Scene { surfaces: vec![mound], ..Scene::default() }).unwrap();
    let lift = |foot: JointId| preview.pose().position(foot).y - project.skeleton().position(foot).y;
    assert!((0.03..0.07).contains(&lift(left)), "{}", lift(left));
    assert_eq!(lift(right), 0.0);
}

#[test]
fn the_measured_bulge_keeps_a_bending_sole_further_out_of_the_floor() {
    let Some(path) = crate::support::corpus("humanoids/kaykit_knight.glb") else { return };
    let mut project = Project::import(path.to_str().unwrap(), library()).unwrap().0;
    // The bulge is for a sole that rests on its outline, as those of released rigs do.
    (project.rig.contact.feet.enabled, project.rig.contact.feet.use_shape) = (true, false);
    let floor = Ground { place: Place::new(Vec3A::Y * 0.03, Quat::IDENTITY), ..Ground::default() };
    let scene = Scene { clip: Some("Walking_A".to_owned()), surfaces: vec![floor], ..Scene::default() };
    let deepest = |project: &Project| {
        let (mut preview, foot) =
            (Preview::new(project, &project.solver(), &scene).unwrap(), project.joint("foot.l").unwrap());
        let sink = |step: u8| {
            preview.settle_at(f64::from(preview.duration() * f32::from(step) / 24.0));
            let skin = project.character().surface(&preview.pose().model, &[]);
            skin.points_of(|owner| project.skeleton().carries(foot, owner))
                .iter()
                .map(|point| 0.03 - point.y)
                .fold(0.0, f32::max)
        };
        (0..24).map(sink).fold(0.0, f32::max)
    };
    let measured = deepest(&project);
    project.rig.contact.feet.left.bulge = 0.0;
    assert!(measured < 0.002 && deepest(&project) > 0.003, "{measured} and {}", deepest(&project));
}
