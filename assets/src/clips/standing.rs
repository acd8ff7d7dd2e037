//! Clips that stand free.

use glam::{FloatExt, Quat, Vec3, vec3};

use super::hands::Hand;
use super::limbs::{Arm, Foot};
use super::pose::{Pose, turn};
use super::sway;
use crate::RIFLE_FOREGRIP;
use crate::geometry::curve::ease;
use crate::skeleton::Side::{self, Left, Right};
use crate::skeleton::{CHEST, HEAD, LOWER_ARM, SPINE, UPPER_CHEST};

const HANGING: Arm = Arm { forward: -2.0, out: 15.0, inward: 16.0, elbow: 17.0, wrist: -3.0 };

/// The rifle's origin in world space, which puts its butt in the right shoulder.
const RIFLE: Vec3 = vec3(-0.11, 1.42, 0.29);

pub fn idle(phase: f32) -> Pose {
    idle_leaning(phase, 0.0)
}

/// `lean` moves the weight from 0 to 1 onto the left leg.
fn idle_leaning(phase: f32, lean: f32) -> Pose {
    let weight = 0.4 + 0.6 * sway(phase) + lean;
    let mut pose = Pose::new(vec3(0.011 * weight, -0.007, 0.004), turn(1.0, 0.0, 1.2 * weight));
    pose.bend_spine(0.0, 1.2 * sway(phase - 0.1), -1.9 * weight);
    pose.breathe(sway(phase + 0.2));
    pose.look(turn(1.0 + 0.6 * sway(phase + 0.1), 2.0 * sway(phase), 0.5 * sway(phase - 0.2)));
    for (side, z) in [(Left, -0.025), (Right, 0.005)] {
        pose.place_foot(side, Foot::flat(0.11, z, 8.0));
        pose.shrug(side, -6.0, 0.0);
        pose.swing_arm(side, Arm { elbow: HANGING.elbow + 1.5 * sway(phase), ..HANGING });
        pose.shape_hand(side, Hand::RELAXED);
    }
    pose
}

pub fn wave(phase: f32) -> Pose {
    const RAISED: f32 = 0.5;
    const LOWERING: f32 = 1.1;
    const END: f32 = 1.7;
    let seconds = phase * END;
    let envelope = |risen: f32, falling: f32| ease(0.0, risen, seconds) * ease(END, falling, seconds);
    // The elbow folds first and unfolds last, so the hand rises in front of the body rather than out to the side.
    let (raised, folded) = (envelope(RAISED, LOWERING), envelope(RAISED - 0.1, LOWERING + 0.15));
    let flap = |lag: f32| raised.powi(2) * sway((seconds - RAISED) / (LOWERING - RAISED) - lag);

    let mut pose = idle_leaning(0.0, raised);
    pose.rotations[HEAD] *= turn(-2.0 * raised, -4.0 * raised, 4.0 * raised);
    pose.shrug(Right, 12.0 * raised, 0.0);
    let arm = Arm {
        forward: HANGING.forward.lerp(25.0, raised),
        out: HANGING.out.lerp(52.0, raised) + 3.0 * flap(-0.08),
        inward: HANGING.inward.lerp(-58.0, raised),
        elbow: HANGING.elbow.lerp(110.0, folded) + 17.0 * flap(0.0),
        wrist: HANGING.wrist + 14.0 * flap(0.14),
    };
    pose.swing_arm(Right, arm);
    pose.rotations[Right.of(LOWER_ARM)] *= turn(-8.0 * raised, 0.0, 0.0);
    pose.shape_hand(Right, Hand::RELAXED.lerp(Hand::SPREAD, raised));
    pose
}

pub fn rifle_aim(phase: f32) -> Pose {
    let mut pose = Pose::new(vec3(0.003 * sway(phase), -0.028, 0.0), turn(4.0, -36.0, 0.0));
    pose.bend_spine(6.0, 0.0, 0.0);
    pose.breathe(0.7 * sway(phase + 0.2));
    pose.look(turn(12.0, -4.0, 14.0));
    pose.place_foot(Left, Foot::flat(0.13, 0.14, -14.0));
    pose.place_foot(Right, Foot::flat(0.13, -0.2, 50.0));
    pose.shrug(Left, -2.0, 8.0);
    pose.shrug(Right, 6.0, 0.0);

    // `held` is where the centre of the grip lies from the wrist, in the hand's own space.
    let mut hold = |side: Side, grip: Vec3, rotation: Quat, held: Vec3, pole: Vec3, hand: Hand| {
        pose.place_hand(side, side.point(grip) - rotation * held, rotation, pole);
        pose.shape_hand(side, hand);
    };
    let on_grip = turn(-8.0, 0.0, 0.0) * turn(-90.0, -104.0, 4.0);
    hold(Right, RIFLE, on_grip, vec3(0.085, -0.034, 0.008), vec3(1.0, -0.75, -0.3), Hand::ON_TRIGGER);
    let (foregrip, palm_up) = (RIFLE + Vec3::from(RIFLE_FOREGRIP), turn(180.0, -140.0, 14.0));
    hold(Left, foregrip, palm_up, vec3(0.078, -0.04, 0.0), vec3(0.35, -1.0, 0.0), Hand::UNDER_FOREGRIP);
    pose
}

/// The rifle aim, turned by the back so that the barrel points this far to the left and up.
pub fn aim_corner([left, up]: [f32; 2]) -> Pose {
    let (level, mut pose) = (rifle_aim(0.0), rifle_aim(0.0));
    for (joint, share) in [(SPINE, 0.3), (CHEST, 0.68), (UPPER_CHEST, 1.0)] {
        pose.orient(joint, turn(-up * share, left * share, 0.0) * level.rotation(joint));
    }
    pose
}
