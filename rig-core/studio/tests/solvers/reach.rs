use glam::{Quat, Vec3A};
use rigsmith_core::internal::model::Trs;
use rigsmith_core::{ReachEffector, Side};

use super::contact::{UP, feet};
use super::limbs::largest_jump;
use super::stage::*;

const HAND: ReachEffector = ReachEffector::Hand(Side::Left);
const FOOT: ReachEffector = ReachEffector::Foot(Side::Left);

fn standing() -> Actor {
    feet("idle", |_| {}).on(LEFT_FOOT, 0.0, UP).on(RIGHT_FOOT, 0.0, UP)
}

fn reaching(
    mut actor: Actor,
    effector: ReachEffector,
    target: Vec3A,
    [translation, rotation, pull]: [f32; 3],
) -> Actor {
    actor.inputs.set_reach_target(effector, Some(Trs::at(target).plain()));
    actor.instance.set_reach_weights(effector, translation, rotation, pull);
    actor.settled()
}

#[test]
fn reach_blends_place_and_rotation_apart() {
    let target = Vec3A::new(0.3, 1.2, 0.3);
    let half = reaching(standing(), HAND, target, [0.5, 0.0, 0.0]);
    below(half.at("leftHand").distance(standing().at("leftHand").midpoint(target)), 0.1 * MM);
    below(half.degrees_from(&standing(), "leftHand"), 0.1);
    let turned = reaching(standing(), HAND, target, [0.0, 1.0, 0.0]);
    below(turned.gap(&standing(), "leftHand"), 0.1 * MM);
    below(turned.turn("leftHand").angle_between(Quat::IDENTITY), 2e-3);
}

#[test]
fn a_hand_pulled_far_takes_chest_and_hips_and_the_feet_stay_out_of_the_floor() {
    for target in [[0.5, 1.2, 1.0], [0.4, 0.1, 0.7], [0.5, 1.3, 2.0]].map(Vec3A::from) {
        below(reaching(standing(), HAND, target, [1.0, 0.0, 0.0]).gap(&standing(), "chest"), 0.01 * MM);
        let actor = reaching(standing(), HAND, target, [1.0, 0.0, 1.0]);
        below(actor.at("leftHand").distance(target), MM);
        above(actor.gap(&standing(), "chest").min(actor.gap(&standing(), "hips")), 0.04);
        above(actor.height(LEFT_FOOT).min(actor.height(RIGHT_FOOT)), -0.1 * MM);
        assert!(!actor.instance.contact(LEFT_FOOT).unwrap().joint_through());
    }
}

#[test]
fn a_pull_never_jumps() {
    let actor = standing();
    let pose = |part: f32| {
        reaching(actor.clone(), HAND, Vec3A::new(0.4, 1.2, 0.2 + 2.0 * part), [1.0, 0.0, 1.0]).pose().clone()
    };
    below(largest_jump(60, pose), 5.0 * MM);
}

#[test]
fn the_rough_pass_stops_a_target_under_the_floor_from_dragging_the_body_down() {
    let target = standing().at("leftFoot") - Vec3A::Y * 0.4;
    below(reaching(standing(), FOOT, target, [1.0, 0.0, 1.0]).gap(&standing(), "hips"), MM);
    above(reaching(feet("idle", |_| {}), FOOT, target, [1.0, 0.0, 1.0]).gap(&standing(), "hips"), 0.35);
}

#[test]
fn lowered_hips_leave_the_feet_where_they_stand() {
    let actor = reaching(standing(), ReachEffector::Hips, standing().at("hips") - Vec3A::Y * 0.3, [1.0, 0.0, 0.0]);
    below((actor.gap(&standing(), "hips") - 0.3).abs().max(actor.gap(&standing(), "leftFoot")), 0.1 * MM);
}

#[test]
fn a_knee_is_smooth_as_the_target_passes_the_length_of_the_leg() {
    let seated = feet("sit-at-desk", |_| {});
    let knee = |step: i32| {
        let target = seated.at("leftUpperLeg") + Vec3A::new(0.0, -0.6, 0.8) * 0.838 * step as f32 / 1000.0;
        reaching(seated.clone(), FOOT, target, [1.0, 0.0, 0.0]).at("leftLowerLeg")
    };
    (950..1050).for_each(|step| below(knee(step).distance(knee(step + 1)), 3.0 * MM));
    below(
        largest_move(reaching(seated.clone(), FOOT, seated.at("leftFoot"), [1.0, 0.0, 0.0]).pose(), seated.pose()),
        0.1 * MM,
    );
}

#[test]
fn an_end_with_no_turn_of_its_own_keeps_the_clips_in_reach_and_beyond_it() {
    for target in [[0.3, 1.2, 0.3], [0.9, 1.6, 0.9], [0.1, 0.9, -0.3]].map(Vec3A::from) {
        let actor = reaching(standing(), HAND, target, [1.0, 0.0, 0.0]);
        above(actor.gap(&standing(), "leftHand"), 0.1);
        below(actor.degrees_from(&standing(), "leftHand"), 0.1);
    }
}
