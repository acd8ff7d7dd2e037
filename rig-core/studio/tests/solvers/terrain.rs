//! The preview's surfaces, and walking across them.

use glam::{Quat, Vec3A};
use rigsmith_core::internal::document::{Ground, GroundKind, Scene};
use rigsmith_core::internal::grip::Place;
use rigsmith_studio::project::Project;
use rigsmith_studio::scene::{Preview, STEP};

use super::stage::*;
use crate::support::{corpus, library, mannequin};

fn staged(clip: &str, kind: GroundKind, place: [f32; 3], size: [f32; 3], travel: f32) -> Project {
    let mut project = mannequin();
    let contact = &mut project.rig.contact;
    (contact.hands.enabled, contact.feet.enabled, contact.feet.follow_ground, contact.feet.plant) =
        (true, true, true, true);
    let surface = Ground { kind, size, place: Place::new(place.into(), Quat::IDENTITY), ..Ground::default() };
    project.rig.scene =
        Scene { clip: Some(clip.into()), surfaces: vec![Ground::default(), surface], travel, ..Scene::default() };
    project
}

fn play(project: &Project) -> Preview {
    Preview::new(project, &project.solver(), &project.rig.scene).unwrap()
}

fn preview(clip: &str, kind: GroundKind, place: [f32; 3], size: [f32; 3], travel: f32) -> Preview {
    play(&staged(clip, kind, place, size, travel))
}

fn course(kind: GroundKind, height: f32, length: f32) -> Project {
    staged("walk", kind, [0.0, 0.0, 2.58], [1.0, height, length], 5.0)
}

fn frames(mut preview: Preview) -> impl Iterator<Item = Preview> {
    (0..(f64::from(preview.duration()) / STEP) as usize).map(move |_| {
        preview.advance_to(preview.time + STEP, DT);
        preview.clone()
    })
}

fn place_of(preview: &Preview, bone: &str) -> Vec3A {
    preview.world_from_model().transform_point3a(preview.pose().position(preview.bound().skeleton.find(bone).unwrap()))
}

/// The largest change in a path's step from one frame to the next.
fn sharpest(path: impl Iterator<Item = Vec3A>) -> f32 {
    let path: Vec<Vec3A> = path.collect();
    path.windows(3).map(|three| (three[0] + three[2] - 2.0 * three[1]).length()).fold(0.0, f32::max)
}

#[test]
fn a_walk_over_stairs_a_hill_and_rough_ground_has_no_pop_at_the_ankle_or_the_knee() {
    let stairs = [2.8, 3.56].map(|length| (GroundKind::Stairs, 0.5, length));
    for (kind, height, length) in
        [(GroundKind::Hill, 0.4, 3.56), (GroundKind::Rough, 0.12, 3.56)].into_iter().chain(stairs)
    {
        for plant in [false, true] {
            let mut project = course(kind, height, length);
            project.rig.contact.feet.plant = plant;
            let frames: Vec<Preview> = frames(play(&project)).collect();
            frames
                .iter()
                .for_each(|frame| above(frame.instance.contact(LEFT_FOOT).unwrap().height().unwrap(), -0.1 * MM));
            above(frames.iter().map(|frame| place_of(frame, "leftFoot").y).fold(0.0, f32::max), height);
            // The clip's own sharpest is 17 mm at the ankle and 16 mm at the knee.
            for bone in ["leftFoot", "rightFoot", "leftLowerLeg", "rightLowerLeg"] {
                let sharpest = sharpest(frames.iter().map(|frame| place_of(frame, bone)));
                assert!(sharpest < 24.0 * MM, "{bone} on {kind:?} of {length} m: {sharpest}");
            }
        }
    }
}

#[test]
fn on_stairs_fitted_to_the_stride_feet_stand_wholly_on_treads() {
    // Each of its treads is as deep as a step of the walk is long, 64 cm.
    let project = staged("walk", GroundKind::Stairs, [0.0, 0.0, 3.73], [1.0, 0.6, 5.6], 7.3);
    let mut flat = 0;
    for frame in frames(play(&project)) {
        for foot in frame.bound().contact.limbs[..2].iter().flatten() {
            let markers = foot.sole.posed(project.skeleton(), frame.pose());
            let markers = markers.map(|marker| frame.world_from_model().transform_point3a(marker));
            let heights = markers.map(|marker| frame.terrain.under(marker, Vec3A::Y, 1.0).unwrap().height(marker));
            // Coming down, a heel may graze a nosing sooner than drop with a jerk. It is then near the tread or the riser.
            let is_clear = |point: Vec3A| frame.terrain.under(point, Vec3A::Y, 1.0).unwrap().height(point) > 0.0;
            let is_near_air =
                |marker: Vec3A| [Vec3A::Y, Vec3A::Z].iter().any(|&way| is_clear(marker + way * 10.0 * MM));
            assert!(markers.iter().all(is_near_air), "at {} s: {heights:?}", frame.time);
            if (markers.heel.inner.y - markers.tip.inner.y).abs() < MM && heights.iter().any(|height| height < MM) {
                heights.iter().for_each(|height| below(height, 3.0 * MM));
                flat += 1;
            }
        }
    }
    assert!(flat > 100, "{flat}");
}

#[test]
fn toes_that_dip_through_the_floor_do_not_turn_the_walk_round() {
    let mut project = course(GroundKind::Hill, 0.4, 3.56);
    project.rig.contact.feet.front = 0.3;
    let mut preview = play(&project);
    let start = preview.world_from_model().translation.z;
    preview.settle_at(1.0);
    below((preview.world_from_model().translation.z - start - 1.2).abs(), 0.05);
}

#[test]
fn the_legs_of_creatures_fold_as_in_their_clips_when_lifted_straight() {
    for file in ["creatures/khronos_fox.glb", "creatures/m2m_horse.glb"] {
        let Some(path) = corpus(file) else { return };
        let mut project = Project::import(path.to_str().unwrap(), library()).unwrap().0;
        (project.rig.contact.feet.enabled, project.rig.contact.hands.enabled) = (true, true);
        let sharpest_knee = |lift: f32| {
            let mut project = project.clone();
            let floor = Ground { place: Place::new(Vec3A::Y * lift, Quat::IDENTITY), ..Ground::default() };
            project.rig.scene = Scene { clip: Some("Walk".into()), surfaces: vec![floor], ..Scene::default() };
            let frames: Vec<Preview> = frames(play(&project)).collect();
            let limbs = frames[0].bound().limbs.iter();
            limbs.map(|limb| sharpest(frames.iter().map(|frame| limb.points(frame.pose()).mid))).fold(0.0, f32::max)
        };
        let size = project.skeleton().size();
        below(sharpest_knee(0.04 * size), 1.5 * sharpest_knee(-size));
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
