//! The preview's surfaces, and walking across them.

use glam::{Quat, Vec3A};
use rigsmith_core::internal::project::{Preview, STEP};
use rigsmith_core::internal::rig::{Ground, GroundKind, Place, Scene};

use super::stage::*;
use crate::support::mannequin;

fn preview(clip: &str, kind: GroundKind, place: [f32; 3], size: [f32; 3], travel: f32) -> Preview {
    let mut project = mannequin();
    let contact = &mut project.rig.contact;
    (contact.hands.enabled, contact.feet.enabled, contact.feet.follow_ground, contact.feet.plant) =
        (true, true, true, true);
    let surface = Ground { kind, size, place: Place::new(place.into(), Quat::IDENTITY), ..Ground::default() };
    let scene =
        Scene { clip: Some(clip.into()), surfaces: vec![Ground::default(), surface], travel, ..Scene::default() };
    Preview::new(&project, &project.solver(), &scene).unwrap()
}

fn place_of(preview: &Preview, bone: &str) -> Vec3A {
    preview.world_from_model().transform_point3a(preview.pose().position(preview.bound().skeleton.find(bone).unwrap()))
}

#[test]
fn a_walk_over_stairs_a_hill_and_rough_ground_has_no_pop_at_the_ankle() {
    for (kind, height) in [(GroundKind::Stairs, 0.5), (GroundKind::Hill, 0.4), (GroundKind::Rough, 0.12)] {
        let mut preview = preview("walk", kind, [0.0, 0.0, 2.58], [1.0, height, 3.56], 5.0);
        let mut path = Vec::new();
        while preview.time < f64::from(preview.duration()) {
            preview.advance_to(preview.time + STEP, DT);
            above(preview.instance.contact(LEFT_FOOT).unwrap().height().unwrap(), -0.1 * MM);
            path.push(place_of(&preview, "leftFoot"));
        }
        above(path.iter().map(|place| place.y).fold(0.0, f32::max), height);
        // The clip's own sharpest change of step is 17 mm.
        path.windows(3).for_each(|three| below((three[0] + three[2] - 2.0 * three[1]).length(), 25.0 * MM));
    }
}

#[test]
fn a_hand_beside_a_table_is_not_lifted_onto_it() {
    let free = Actor::new("idle", |_| {}).at("leftHand");
    let lift = |x: f32| {
        let preview = preview("idle", GroundKind::Table, [x, 0.0, free.z], [0.2, free.y - 0.03, 0.6], 0.0);
        place_of(&preview, "leftHand").y - free.y
    };
    above(lift(free.x + 0.06), 0.02);
    below(lift(free.x + 0.3).abs(), MM);
}

#[test]
fn a_wall_stops_a_hand() {
    let preview = preview("sit-at-desk", GroundKind::Wall, [0.0, 0.6, 0.6], [2.0, 1.0, 0.2], 0.0);
    below(place_of(&preview, "leftMiddleDistal").z, 0.5);
}
