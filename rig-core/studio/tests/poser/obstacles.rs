//! Other props and the scenery in the fingers' way.

use glam::{Quat, Vec3A};
use rigsmith_core::Side;
use rigsmith_core::internal::document::{Ground, GroundKind};
use rigsmith_core::internal::grip::{GripHand, HandPose, Place, SCENERY_LAYER};
use rigsmith_core::internal::math::rotation_arc;
use rigsmith_core::internal::model::Finger;

use super::grips::take_bar;
use crate::support::mannequin;

#[test]
fn another_placed_prop_stops_the_fingers_when_its_layer_counts() {
    let mut project = mannequin();
    let (fitter, fit) = take_bar(&mut project);
    let (middle, ball) = (&fitter.hand.fingers[2], project.add_posable("builtin:ball").unwrap());
    let in_the_way = middle.points[3] + fitter.hand.palm * 0.06;
    project.rig.posables.get_mut(&ball).unwrap().place = Some(Place::new(in_the_way, Quat::IDENTITY));
    project.rig.posables.get_mut(&ball).unwrap().layer = "toys".into();
    project.rig.posables.get_mut("prop").unwrap().place = Some(Place::of(&fit.socket));
    let mut misses = |other_bodies, masked| {
        project.rig.posables.get_mut("prop").unwrap().other_bodies = other_bodies;
        project.rig.poser.use_layer_masks = masked;
        let fitter = project.fitter("prop", Side::Right, HandPose::Power, None).unwrap();
        fitter.close(&fit.socket, &GripHand::default()).missed.contains(&Finger::Middle)
    };
    assert_eq!([misses(false, false), misses(true, false), misses(true, true)], [false, true, false]);
}

#[test]
fn fingers_stop_on_a_table_or_a_floor_when_the_scenery_counts() {
    let mut project = mannequin();
    let (fitter, fit) = take_bar(&mut project);
    let (hand, middle) = (&fitter.hand, &fitter.hand.fingers[2]);
    let (top, up) = (hand.knuckles + hand.palm * 0.05, -hand.palm);
    project.rig.posables.get_mut("prop").unwrap().place = Some(Place::of(&fit.socket));
    for (kind, height) in [(GroundKind::Table, 0.75), (GroundKind::Floor, 0.0)] {
        let place = Place::new(top - up * height, rotation_arc(Vec3A::Y, up));
        project.rig.scene.surfaces = vec![Ground { kind, place, size: [1.0, height, 1.0], ..Ground::default() }];
        // How far the middle finger's lowest point is above the surface.
        let mut clearance = |other_bodies, layers: Option<&[&str]>| {
            project.rig.posables.get_mut("prop").unwrap().other_bodies = other_bodies;
            project.rig.poser.use_layer_masks = layers.is_some();
            project.rig.poser.layer_names = layers.unwrap_or_default().iter().map(|&name| name.into()).collect();
            let fitter = project.fitter("prop", Side::Right, HandPose::Power, None).unwrap();
            let pose = middle.pose(&fitter.close(&fit.socket, &GripHand::default()).shape[2]);
            let height = |bone: usize| (middle.capsule(&pose, bone).end - top).dot(up) - middle.radii[bone];
            (0..3).map(height).fold(f32::MAX, f32::min)
        };
        assert!(clearance(false, None) < -0.005 && clearance(true, Some(&["props"])) < -0.005, "{kind:?}");
        for layers in [None, Some(&["props", SCENERY_LAYER][..])] {
            let clearance = clearance(true, layers);
            assert!(clearance.abs() < 0.003, "{kind:?} {layers:?}: {clearance}");
        }
    }
}
