use glam::{Quat, Vec3A};
use rigsmith_core::internal::api::bound;
use rigsmith_core::internal::contact::DigitMode;

use super::contact::UP;
use super::stage::*;

/// The left hand, its little finger curled under the palm, lowered by `depth` from just over a table.
fn pressed(mode: DigitMode, roll_stiffness: f32, depth: f32, enabled: bool) -> Actor {
    let actor = Actor::new("", |rig| {
        let hands = &mut rig.contact.hands;
        (hands.enabled, hands.digit_contact, hands.digit_mode, hands.roll_stiffness) =
            (enabled, true, mode, roll_stiffness);
    });
    let mut actor = actor.on(LEFT_HAND, 1.37, UP);
    let curl = |bone| (bone, Vec3A::ZERO, Quat::from_rotation_z(-0.45));
    for frame in 0..=60 {
        let lower = ("root", Vec3A::NEG_Y * depth * frame as f32 / 60.0, Quat::IDENTITY);
        actor.step_from(&[lower, curl("leftLittleProximal"), curl("leftLittleIntermediate")]);
    }
    actor
}

fn tip(actor: &Actor) -> Vec3A {
    bound(&actor.solver).contact.limbs[2].as_ref().unwrap().digits[4].centre(actor.skeleton(), actor.pose())
}

#[test]
fn a_sticky_tip_stays_where_a_spreading_one_slides_and_both_is_between() {
    let slide = |mode| {
        let actor = pressed(mode, 0.0, 0.025, true);
        above(actor.height(LEFT_HAND), -0.1 * MM);
        (tip(&actor) - tip(&pressed(mode, 0.0, 0.0, true))).with_y(0.0).length()
    };
    below(slide(DigitMode::Sticky), 0.5 * MM);
    above(slide(DigitMode::StickySpread), slide(DigitMode::Sticky) + MM);
    above(slide(DigitMode::Spread), slide(DigitMode::StickySpread) + MM);
}

#[test]
fn spread_splays_the_little_finger_outwards() {
    below(
        tip(&pressed(DigitMode::Spread, 0.0, 0.025, true)).z,
        tip(&pressed(DigitMode::Spread, 0.0, 0.0, true)).z - 5.0 * MM,
    );
}

#[test]
fn roll_stiffness_keeps_the_curl() {
    let curl = |stiffness| {
        let actor = pressed(DigitMode::Spread, stiffness, 0.025, true);
        actor.turn("leftLittleIntermediate").angle_between(actor.turn("leftLittleProximal"))
    };
    below((curl(1.0) - 0.45).abs(), 0.01);
    below(curl(0.0), 0.25);
}

#[test]
fn digits_do_nothing_without_the_limb() {
    below(tip(&pressed(DigitMode::Spread, 0.0, 0.025, false)).y, 1.365);
}

#[test]
fn laid_down_fingers_reach_the_table_only_under_a_palm_that_is_on_it() {
    let on_table = |lay: bool, level: f32| {
        let actor = Actor::new("", |rig| {
            let hands = &mut rig.contact.hands;
            (hands.enabled, hands.digit_contact, hands.lay_digits) = (true, true, lay);
        });
        actor.on(LEFT_HAND, level, UP)
    };
    let hover = |actor: &Actor| {
        let fingers = bound(&actor.solver).contact.limbs[2].as_ref().unwrap().digits[1..].iter();
        fingers.map(|digit| digit.centre(actor.skeleton(), actor.pose()).y - digit.radius - 1.45).fold(0.0, f32::max)
    };
    above(hover(&on_table(false, 1.45)), 5.0 * MM);
    below(hover(&on_table(true, 1.45)), MM);
    assert_eq!(on_table(true, 1.3).pose().local, on_table(false, 1.3).pose().local);
    below(super::limbs::largest_jump(30, |part| on_table(true, 1.3 + 0.15 * part).pose().clone()), MM);
}
