//! The search holds each kind of thing the way that people do.

use std::f32::consts::FRAC_PI_2;

use glam::{Quat, Vec3A};
use rigsmith_core::Side;
use rigsmith_core::internal::grip::HandPose;
use rigsmith_core::internal::math::angle_about;
use rigsmith_core::internal::model::{Finger, SIDES};
use rigsmith_studio::grip_search::{Fit, Fitter, Triangle};
use rigsmith_studio::project::Project;

use super::grips::{palm_on_prop, resized, take, take_mesh};
use super::shapes::{bar, turned};
use super::solids::block;
use crate::support::{corpus, library, mannequin};

fn bent(mesh: Vec<Triangle>, change: impl Fn(Vec3A) -> Vec3A) -> Vec<Triangle> {
    mesh.iter().map(|triangle| triangle.map(&change)).collect()
}

fn moved(mesh: Vec<Triangle>, by: [f32; 3]) -> Vec<Triangle> {
    bent(mesh, |corner| corner + Vec3A::from(by))
}

/// How far a direction of the prop is turned from the knuckles about the handle, in degrees.
fn roll((fitter, fit): &(Fitter, Fit), handle: Vec3A, way: Vec3A) -> f32 {
    let [handle, way] = [handle, way].map(|axis| fit.socket.transform_vector3a(axis));
    angle_about(handle, fitter.hand.along, way).to_degrees().abs()
}

#[test]
fn vessels_stand_upright_with_the_thumb_on_their_wall() {
    for prop in ["builtin:mug", "builtin:bottle"] {
        let (fitter, fit) = take(&mut mannequin(), prop, Side::Right, HandPose::Power);
        assert!(fit.is_sound(&fitter.hand) && fit.socket.y_axis.dot(fitter.hand.across) > 0.9, "{prop}");
        let mut thumb = fit.touches[Finger::Thumb].unwrap().contacts.into_iter().flatten();
        assert!(thumb.all(|contact| contact.normal.dot(fit.socket.y_axis).abs() < 0.5), "{prop}");
    }
}

#[test]
fn guns_have_the_index_finger_at_the_trigger() {
    for (prop, side) in [("builtin:pistol", Side::Left), ("builtin:rifle", Side::Right)] {
        let (fitter, fit) = take(&mut mannequin(), prop, side, HandPose::Power);
        assert!(fitter.trigger_error(&fit.socket, &fit.shape).unwrap() < 0.012, "{prop}");
        assert!(fit.socket.z_axis.dot(fitter.hand.along) > 0.7, "{prop} points ahead");
    }
}

#[test]
fn a_trigger_finger_is_inside_the_guard_and_ahead_of_the_trigger() {
    let mut project = mannequin();
    let (fitter, found) = take(&mut project, "builtin:pistol", Side::Right, HandPose::Power);
    let index = &fitter.hand.fingers[1];
    // Closing it again, as a drag does, must not pull the finger out.
    for fit in [&found, &fitter.place(&found.socket, &project.rig.grips["held"].hold).unwrap()] {
        let tip = fit.socket.inverse().transform_point3a(index.tip(&index.pose(&fit.shape[Finger::Index])).centre);
        assert!(tip.x.abs() < 0.007 && (0.014..0.042).contains(&tip.y) && (0.053..0.08).contains(&tip.z), "{tip}");
        assert!(fit.sink < 0.0015);
    }
}

#[test]
fn a_knife_cuts_the_way_that_the_knuckles_face() {
    for (side, edge) in SIDES.into_iter().zip([1.0, -1.0]) {
        let wedge = |corner: Vec3A| corner.with_x(corner.x * (0.55 - 30.0 * edge * corner.z));
        let blade = moved(bent(block([0.004, 0.2, 0.032]), wedge), [0.0, 0.16, 0.0]);
        let held = take_mesh(&mut mannequin(), &[bar(0.024, 0.12, 16), blade].concat(), side, HandPose::Power);
        assert!(held.1.is_sound(&held.0.hand) && held.1.socket.y_axis.dot(held.0.hand.across) > 0.7);
        assert!(roll(&held, Vec3A::Y, Vec3A::Z * edge) < 15.0, "{side:?}");
    }
}

#[test]
fn a_pan_has_its_bottom_towards_the_knuckles() {
    let bowl = turned(&[(0.0, -0.04), (0.1, -0.04), (0.12, 0.0), (0.116, 0.0), (0.098, -0.036), (0.0, -0.036)], 24);
    let handle = bent(bar(0.024, 0.18, 16), |corner| Quat::from_rotation_x(FRAC_PI_2) * corner - Vec3A::Z * 0.205);
    for side in SIDES {
        let held = take_mesh(&mut mannequin(), &[bowl.clone(), handle.clone()].concat(), side, HandPose::Power);
        assert!(held.1.is_sound(&held.0.hand) && held.1.socket.z_axis.dot(held.0.hand.along) > 0.35);
        assert!(roll(&held, Vec3A::Z, Vec3A::NEG_Y) < 15.0, "{side:?}");
    }
}

#[test]
fn a_hammer_is_held_near_its_butt_in_a_hand_of_any_size() {
    let hammer = [bar(0.024, 0.32, 16), moved(block([0.11, 0.04, 0.04]), [0.025, 0.16, 0.0])].concat();
    for scale in [0.8, 1.4] {
        let mut project = resized(scale);
        let held = take_mesh(&mut project, &hammer, Side::Right, HandPose::Power);
        let from_butt = (palm_on_prop(&project, "held").translation.y + 0.16) / scale;
        assert!(from_butt < 0.085 && roll(&held, Vec3A::Y, Vec3A::X) < 15.0, "{scale}: {from_butt}");
    }
}

#[test]
fn a_jug_too_wide_for_the_hand_hangs_from_fingers_through_its_handle() {
    let strut = |y: f32| moved(block([0.06, 0.014, 0.016]), [0.085, y, 0.0]);
    let jug = [bar(0.13, 0.2, 24), moved(bar(0.02, 0.114, 12), [0.11, 0.0, 0.0]), strut(0.05), strut(-0.05)].concat();
    for side in SIDES {
        let (fitter, fit) = take_mesh(&mut mannequin(), &jug, side, HandPose::Power);
        assert!(
            fit.sink < 0.002 && fit.missed.is_empty() && fit.socket.y_axis.dot(fitter.hand.across) > 0.9,
            "{fit:?}"
        );
        for finger in &fitter.hand.fingers[1..4] {
            let points = finger.pose(&fit.shape[finger.finger as usize]).points;
            let points = points.map(|point| fit.socket.inverse().transform_point3a(point));
            let crossing = points.windows(2).filter(|pair| pair[0].z * pair[1].z < 0.0);
            let mut places = crossing.map(|pair| pair[0].lerp(pair[1], pair[0].z / (pair[0].z - pair[1].z)));
            assert!(places.any(|at| (0.065..0.1).contains(&at.x) && at.y.abs() < 0.043), "{:?}", finger.finger);
        }
    }
}

#[test]
fn a_case_is_no_gun_and_hangs_by_its_handle() {
    let post = |x: f32| moved(block([0.014, 0.04, 0.016]), [x, 0.165, 0.0]);
    let handle = moved(block([0.114, 0.016, 0.018]), [0.0, 0.184, 0.0]);
    let case = [block([0.42, 0.3, 0.08]), handle, post(-0.05), post(0.05)].concat();
    let (fitter, fit) = take_mesh(&mut mannequin(), &case, Side::Right, HandPose::Power);
    assert!(fitter.trigger_error(&fit.socket, &fit.shape).is_none() && fit.is_sound(&fitter.hand), "{fit:?}");
    assert!(fit.socket.x_axis.dot(fitter.hand.across).abs() > 0.9 && fit.socket.y_axis.dot(fitter.hand.along) < -0.5);
}

#[test]
fn a_key_is_pressed_on_the_side_of_the_index_finger_and_points_ahead() {
    for side in SIDES {
        let (fitter, fit) = take(&mut mannequin(), "builtin:key", side, HandPose::IndexPinch);
        let (hand, thumb) = (&fitter.hand, &fitter.hand.fingers[0]);
        let tip = thumb.tip(&thumb.pose(&fit.shape[Finger::Thumb])).centre;
        assert!(fit.is_sound(hand) && fit.socket.inverse().transform_point3a(tip).z.abs() < 0.013);
        assert!(fit.socket.z_axis.dot(hand.along) > 0.9 && fit.socket.x_axis.dot(hand.across).abs() > 0.9);
    }
}

#[test]
fn a_knife_is_taken_by_its_handle_even_in_a_big_hand() {
    let Some((knife, giant)) = corpus("props/quaternius_knife.glb")
        .zip(corpus("humanoids/quaternius_ual/AnimationLibrary_Godot_Standard.gltf"))
    else {
        return;
    };
    let ways = [mannequin(), Project::import(giant.to_str().unwrap(), library()).unwrap().0].map(|mut project| {
        let posable = project.add_posable(knife.to_str().unwrap()).unwrap();
        project.rig.posables.get_mut(&posable).unwrap().size = Some(0.3);
        take(&mut project, knife.to_str().unwrap(), Side::Right, HandPose::Power);
        palm_on_prop(&project, "held").x_axis
    });
    // Its blade points up, and so must the thumb.
    assert!(ways.iter().all(|way| way.y > 0.5), "{ways:?}");
}

#[test]
fn a_long_hilt_is_held_under_its_guard() {
    let parts = [
        bar(0.028, 0.26, 16),
        moved(block([0.02, 0.02, 0.2]), [0.0, 0.14, 0.0]),
        moved(block([0.006, 0.8, 0.045]), [0.0, 0.55, 0.0]),
    ];
    let (fitter, fit) = take_mesh(&mut mannequin(), &parts.concat(), Side::Right, HandPose::Power);
    let index = fit.socket.inverse().transform_point3a(fitter.hand.fingers[1].points[0]);
    assert!(fit.is_sound(&fitter.hand) && (0.06..0.13).contains(&index.y), "{index}");
}

#[test]
fn fingers_with_next_to_no_way_to_go_still_arrive() {
    let mut project = mannequin();
    let (_, found) = take(&mut project, "builtin:ball", Side::Right, HandPose::Power);
    let name = project.rig.grips["held"].posable.clone();
    let ball = project.rig.posables.get_mut(&name).unwrap();
    (ball.start, ball.stop) = (0.1, 0.100_000_1);
    let fitter = project.fitter(&name, Side::Right, HandPose::Power, None).unwrap();
    let fit = fitter.place(&found.socket, &project.rig.grips["held"].hold).unwrap();
    assert!(fit.shape[Finger::Middle].base < found.shape[Finger::Middle].base);
}

#[test]
fn the_sample_sword_is_held_clear_of_its_pommel() {
    let (fitter, fit) = take(&mut mannequin(), "builtin:sword", Side::Right, HandPose::Power);
    let knuckles = fit.socket.inverse().transform_point3a(fitter.hand.knuckles);
    assert!(fit.is_sound(&fitter.hand) && knuckles.y.abs() < 0.02, "{knuckles}");
}
