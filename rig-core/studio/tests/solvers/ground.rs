//! Following the ground and planting.

use glam::{Quat, Vec3A};
use rigsmith_core::ContactLimb;
use rigsmith_core::internal::api::bound;
use rigsmith_core::internal::model::Trs;
use rigsmith_studio::project::Project;

use super::contact::{UP, feet};
use super::stage::*;
use crate::support::{corpus, library};

#[test]
fn a_foot_comes_down_to_lower_ground_only_when_following_and_the_pelvis_drops() {
    let on_step =
        |follow| feet("idle", |feet| feet.follow_ground = follow).on(LEFT_FOOT, -0.15, UP).on(RIGHT_FOOT, 0.0, UP);
    above(on_step(false).height(LEFT_FOOT), 0.149);
    below(on_step(true).height(LEFT_FOOT).max(on_step(true).height(RIGHT_FOOT)), MM);
    below((on_step(true).gap(&on_step(false), "hips") - 0.15).abs(), MM);
}

#[test]
fn a_swinging_foot_keeps_its_arc() {
    let walker =
        |level| feet("walk", |feet| feet.follow_ground = true).on(LEFT_FOOT, level, UP).on(RIGHT_FOOT, level, UP);
    let (mut low, mut level) = (walker(-0.1), walker(0.0));
    for _ in 0..70 {
        [&mut low, &mut level].into_iter().for_each(|actor| actor.step(1));
        below((low.height(LEFT_FOOT) - level.height(LEFT_FOOT)).abs(), 0.2 * MM);
    }
}

#[test]
fn a_foot_keeps_up_with_a_sinking_platform_but_eases_down_a_step() {
    let mut actor = feet("idle", |feet| feet.follow_ground = true).on(LEFT_FOOT, 0.0, UP).on(RIGHT_FOOT, 0.0, UP);
    let mut lower_to = |level: f32| {
        actor.inputs.set_floor(LEFT_FOOT, [0.0, level, 0.0], UP, 1.0);
        actor.step(1);
        actor.height(LEFT_FOOT)
    };
    let hover: Vec<f32> = (1..=30_u8).map(|frame| lower_to(-5.0 * MM * f32::from(frame))).collect();
    below(hover[29], MM);
    above(lower_to(-0.25), 0.08);
}

#[test]
fn a_crouching_leg_reaches_down_before_the_pelvis_does() {
    let on_step = |level| {
        let mut actor = feet("", |feet| feet.follow_ground = true).on(LEFT_FOOT, level, UP);
        let bend = |bone, angle| (bone, Vec3A::ZERO, Quat::from_rotation_x(angle));
        let crouch = [bend("leftUpperLeg", -1.0), bend("leftLowerLeg", 2.0), bend("leftFoot", -1.0)];
        (0..60).for_each(|_| actor.step_from(&crouch));
        actor
    };
    let (low, level) = (on_step(-0.1), on_step(0.0));
    below(low.gap(&level, "hips").max((low.gap(&level, "leftFoot") - 0.1).abs()), MM);
}

#[test]
fn a_jump_with_no_ground_leaves_no_foot_behind() {
    let mut actor = feet("", |feet| feet.follow_ground = true);
    actor.inputs.set_root(Trs::at([0.0, 0.3, 0.0]).plain());
    actor.step(1);
    below(largest_move(actor.pose(), feet("", |_| {}).pose()), 0.1 * MM);
}

#[test]
fn a_planted_foot_does_not_drift_and_is_let_go_gently() {
    let mut actor = feet("", |feet| feet.plant = true).on(LEFT_FOOT, 0.0, UP);
    let frame = |actor: &mut Actor, offset: Vec3A| {
        let bend = |bone, angle| (bone, Vec3A::ZERO, Quat::from_rotation_x(angle));
        let root = ("root", offset + Vec3A::Y * (0.02 - 0.061), Quat::IDENTITY);
        actor.step_from(&[root, bend("leftUpperLeg", -0.4), bend("leftLowerLeg", 0.8), bend("leftFoot", -0.4)]);
        actor.at("leftFoot")
    };
    let start = (0..60).map(|_| frame(&mut actor, Vec3A::ZERO)).fold(Vec3A::ZERO, |_, place| place);
    for step in 0..=30 {
        below(frame(&mut actor, Vec3A::Z * MM * step as f32).distance(start), MM);
        assert!(actor.instance.contact(LEFT_FOOT).unwrap().is_down());
    }
    let mut last = start.z;
    for _ in 0..60 {
        let now = frame(&mut actor, Vec3A::new(0.0, 0.1, 0.03)).z;
        below((now - last).abs(), 4.0 * MM);
        last = now;
    }
    below((last - frame(&mut feet("", |_| {}), Vec3A::Z * 0.03).z).abs(), 0.1 * MM);
}

#[test]
fn a_horse_pitches_with_a_slope_and_keeps_four_hooves_on_it() {
    let Some(path) = corpus("creatures/m2m_horse.glb") else { return };
    let mut project = Project::import(path.to_str().unwrap(), library()).unwrap().0;
    for group in [&mut project.rig.contact.feet, &mut project.rig.contact.hands] {
        (group.enabled, group.follow_ground) = (true, true);
    }
    let (level, hooves) = (Actor::of(project.solver(), ""), [0, 1, 2, 3].map(ContactLimb::Additional));
    let actor = hooves.into_iter().fold(level.clone(), |actor, hoof| actor.on(hoof, 0.0, [0.0, 1.0, -0.27]));
    for hoof in hooves {
        // The model's front hooves rest a little higher than its hind ones, and keep that.
        let floor = bound(&level.solver).contact.clip_floor.point.y;
        below((actor.height(hoof) - level.clone().on(hoof, floor, UP).height(hoof)).abs(), 2.0 * MM);
    }
    below((actor.degrees_from(&level, "head") - 15.0).abs(), 1.0);
}
