//! Contact as the eye judges it: on the skin, with Auto Setup's own measurements.

use glam::{Quat, Vec3A};
use rigsmith_core::internal::document::{Ground, Scene};
use rigsmith_core::internal::grip::Place;
use rigsmith_core::internal::model::Posed;
use rigsmith_studio::project::Project;
use rigsmith_studio::scene::Preview;

use super::stage::*;
use crate::support::{corpus, library, mannequin};

/// The height of the lowest skin that a bone carries.
fn lowest(project: &Project, pose: &Posed, bone: &str, normal: Vec3A) -> f32 {
    let (skin, joint) = (project.character().surface(&pose.model, &[]), project.joint(bone).unwrap());
    let points = skin.points_of(|owner| project.skeleton().carries(joint, owner));
    points.iter().map(|point| point.dot(normal)).fold(f32::MAX, f32::min)
}

/// The skin's height over a plane that the posed left hand is pushed 3 cm into.
fn pushed(project: &Project, pose: &[(&str, Vec3A, Quat)], normal: Vec3A) -> f32 {
    let mut actor = Actor::of(project.solver(), "");
    actor.step_from(pose);
    let level = lowest(project, actor.pose(), "leftHand", normal) + 0.03;
    actor.inputs.set_floor(LEFT_HAND, (normal * level).to_array(), normal.to_array(), 1.0);
    actor.step_from(pose);
    lowest(project, actor.pose(), "leftHand", normal) - level
}

fn with_hands() -> Project {
    let mut project = mannequin();
    (project.rig.contact.hands.enabled, project.rig.contact.hands.digit_contact) = (true, true);
    project
}

#[test]
fn the_back_of_a_hand_rests_on_a_table() {
    let (mut project, palm_up) = (with_hands(), [("leftLowerArm", Vec3A::ZERO, Quat::from_rotation_x(3.1))]);
    project.rig.contact.hands.digit_contact = false;
    below(pushed(&project, &palm_up, Vec3A::Y).abs(), 4.0 * MM);
    project.rig.contact.hands.left.thickness = 0.0;
    below(pushed(&project, &palm_up, Vec3A::Y), -20.0 * MM);
}

#[test]
fn a_fist_meets_a_wall_with_its_knuckles() {
    let mut project = with_hands();
    let bones: Vec<String> =
        project.rig.contact.hands.left.digits[1..].iter().flat_map(|digit| digit.bones.clone()).collect();
    let fist: Vec<_> = bones.iter().map(|bone| (bone.as_str(), Vec3A::ZERO, Quat::from_rotation_z(-1.4))).collect();
    for normal in [Vec3A::NEG_X, Vec3A::new(-0.8, 0.6, 0.0), Vec3A::new(-0.8, -0.6, 0.0)] {
        above(pushed(&project, &fist, normal), -3.0 * MM);
    }
    below(pushed(&project, &fist, Vec3A::NEG_X), 4.0 * MM);
    project.rig.contact.hands.left.digits.iter_mut().for_each(|digit| digit.knuckles.clear());
    below(pushed(&project, &fist, Vec3A::NEG_X), -6.0 * MM);
}

#[test]
fn a_thick_toe_cap_that_tips_past_the_vertical_stays_out_of_the_floor() {
    let Some(path) = corpus("humanoids/kaykit_knight.glb") else { return };
    let mut project = Project::import(path.to_str().unwrap(), library()).unwrap().0;
    project.rig.contact.feet.enabled = true;
    let floor = Ground { place: Place::new(Vec3A::Y * 0.04, Quat::IDENTITY), ..Ground::default() };
    let scene = Scene { clip: Some("Walking_A".to_owned()), surfaces: vec![floor], ..Scene::default() };
    let mut preview = Preview::new(&project, &project.solver(), &scene).unwrap();
    for step in 0..32_u8 {
        preview.settle_at(f64::from(preview.duration() * f32::from(step) / 32.0));
        ["foot.l", "foot.r"]
            .iter()
            .for_each(|foot| above(lowest(&project, preview.pose(), foot, Vec3A::Y), 0.04 - 2.0 * MM));
    }
}
