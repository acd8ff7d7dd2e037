//! Clips with a palm planted on a table, a desk or the floor.

use glam::{FloatExt, Quat, Vec3, vec3};

use super::hands::Hand;
use super::limbs::Foot;
use super::pose::{Pose, turn};
use super::{peak, sway};
use crate::skeleton::Side::{self, Left, Right};
use crate::skeleton::{FOOT, HIPS, UPPER_LEG, rest};
use crate::{DESK_HEIGHT, SEAT_HEIGHT, TABLE_HEIGHT};

/// The middle of the plane under the palm, from the wrist, once the hand is tilted by [`PALM_TILT`].
const PALM: Vec3 = vec3(0.055, -0.025, 0.0);

/// The heel of the hand is thicker than the knuckles, so a planted hand slopes down.
const PALM_TILT: f32 = -5.0;

/// From the hip joint down to the seat.
const THIGH_RADIUS: f32 = 0.0915;

impl Pose {
    /// Lays a palm on a level surface, with the fingers `outward` from +Z.
    fn plant_palm(&mut self, side: Side, centre: Vec3, outward: f32, pole: Vec3) {
        let heading = turn(0.0, outward - 90.0, 0.0);
        self.place_hand(side, centre - heading * PALM, heading * turn(0.0, 0.0, PALM_TILT), pole);
        self.shape_hand(side, Hand::FLAT);
    }
}

pub fn at_table(phase: f32) -> Pose {
    let mut pose = Pose::new(vec3(0.022 + 0.003 * sway(phase), -0.011, 0.015), turn(1.5, 4.0, 2.0));
    pose.bend_spine(3.0, -3.0, -4.5);
    pose.breathe(sway(phase + 0.2));
    pose.look(turn(5.0 + 0.6 * sway(phase + 0.1), -4.0 + 1.5 * sway(phase), 1.0));
    pose.place_foot(Left, Foot::flat(0.1, -0.04, 7.0));
    pose.place_foot(Right, Foot::flat(0.11, 0.11, 12.0));

    pose.shrug(Left, -6.0, 3.0);
    pose.plant_palm(Left, vec3(0.33, TABLE_HEIGHT, 0.2), 12.0, vec3(0.35, 0.0, -1.0));

    pose.shrug(Right, -7.0, 0.0);
    let wrist = vec3(0.125, 1.125 + 0.003 * sway(phase + 0.1), 0.26);
    pose.place_hand(Right, wrist, turn(-90.0, -102.0, 0.0), vec3(0.4, -0.6, -1.0));
    pose.shape_hand(Right, Hand::ROUND_MUG);
    pose
}

pub fn sit_at_desk(phase: f32) -> Pose {
    let mut pose = Pose::new(Vec3::Y * (SEAT_HEIGHT + THIGH_RADIUS - rest(UPPER_LEG).y), Quat::IDENTITY);
    pose.bend_spine(23.0, 0.0, 0.0);
    pose.breathe(0.6 * sway(phase));
    pose.look(turn(12.0 + 0.8 * sway(phase - 0.1), 2.0 * sway(phase + 0.3), 0.0));
    for (side, foot_z) in [(Left, 0.44), (Right, 0.39)] {
        pose.place_foot(side, Foot::flat(0.13, foot_z, 7.0));
        pose.shrug(side, -2.0, 8.0);
        pose.plant_palm(side, vec3(0.145, DESK_HEIGHT, 0.515), -14.0, vec3(0.42, -1.0, 0.0));
    }
    pose
}

pub fn push_up(phase: f32) -> Pose {
    /// How far the body leans from upright at the top and at the bottom.
    const PITCH: [f32; 2] = [73.6, 87.0];
    // The skew makes the way down slower than the push.
    let down = 0.5 - 0.5 * peak(phase - 0.03 * (1.0 - peak(phase)));
    let body = turn(PITCH[0].lerp(PITCH[1], down), 0.0, 0.0);
    let foot = Foot { roll: 70.0.lerp(78.0, down), ..Foot::flat(0.085, -1.0, 0.0) };
    let hips = foot.ankle().with_x(0.0) + body * (rest(HIPS) - rest(FOOT)).with_x(0.0) * 0.999;

    let mut pose = Pose::new(hips - rest(HIPS), body);
    pose.look(body * turn(-14.0 - 8.0 * down, 0.0, 0.0));
    for side in Side::BOTH {
        pose.place_foot(side, foot);
        pose.shrug(side, -3.0, 8.0.lerp(-10.0, down));
        pose.plant_palm(side, vec3(0.27, 0.0, 0.37), 8.0, vec3(0.7, 0.3, -1.0));
    }
    pose
}
