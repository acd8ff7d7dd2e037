//! From the file's space to glTF's: +Y up, in metres, and with a person starting on the floor at the origin.

use std::f32::consts::FRAC_PI_2;

use glam::{Quat, Vec3A};
use rigsmith_core::internal::math::{angle_about, quantile, rotation_arc};
use rigsmith_core::internal::model::Posed;

use super::axes::{AXES, is_within, nearest_axis};
use super::body::Body;
use super::rest::Rest;
use super::take::Take;

/// What speaks for an up axis, beside a trunk that points along it and a floor at 0, which count 1 each: that the zero
/// pose stands along it, and that it is Y or Z.
const ZERO_POSE_VOTE: f32 = 0.5;
const Y_VOTE: f32 = 0.25;
const Z_VOTE: f32 = 0.1;
/// The share of a take for which a trunk must point along an axis to speak for it.
const STANDING_SHARE: f32 = 0.1;
/// The height of the lowest joint of a figure that is on a floor at 0, in parts of its size.
const ON_FLOOR: std::ops::Range<f32> = -0.05..0.12;
/// A figure that is flatter than this along an axis, in parts of its size, shows no floor there.
const FLAT: f32 = 0.05;
/// A trunk within this many degrees of the up axis is upright.
const UPRIGHT: f32 = 45.0;
/// The share of frames that may dip under the floor, and how far above those, in parts of the figure's size, a frame
/// is still on it.
const DIPPING_SHARE: f32 = 0.05;
const FLOOR_BAND: f32 = 0.04;

struct Unit {
    name: &'static str,
    metres: f32,
}

const UNITS: [Unit; 4] = [
    Unit { name: "metres", metres: 1.0 },
    Unit { name: "centimetres", metres: 0.01 },
    Unit { name: "millimetres", metres: 0.001 },
    Unit { name: "inches", metres: 0.0254 },
];
/// In metres: the heights that people have, and the one that a person of no known unit is given.
const HEIGHTS: std::ops::Range<f32> = 0.9..2.3;
const USUAL_HEIGHT: f32 = 1.75;

/// The axis of the file's space that points up. The zero pose alone does not tell: it may lie flat.
pub fn up_axis(take: &Take, body: Option<&Body>) -> Vec3A {
    let zero_pose = take.zero_pose();
    let standing = body.filter(|body| body.stands(take, &zero_pose));
    let zero_pose_up = match body {
        Some(_) => standing.map(|body| nearest_axis(body.trunk(&zero_pose))),
        None => Some(Vec3A::Y),
    };
    let votes = |up: Vec3A| {
        let is_on_floor = |pose: &&Posed| {
            // A hand or a prop that starts at the origin touches every plane through it. An animal is held up by legs.
            let is_held_up = body.is_some() || pose.position(take.top).dot(up) > ON_FLOOR.end * take.size;
            let is_flat = take.height(pose, up) <= FLAT * take.size;
            ON_FLOOR.contains(&(take.lowest(pose, up) / take.size)) && is_held_up && !is_flat
        };
        let on_floor = take.samples.iter().filter(is_on_floor).count() as f32 / take.samples.len() as f32;
        let rise = |body: &Body| {
            quantile(take.samples.iter().map(|pose| (body.axes(pose) * Vec3A::Y).dot(up)), 1.0 - STANDING_SHARE)
        };
        let upright = body.and_then(rise).unwrap_or(0.0).max(0.0);
        let custom = Y_VOTE * f32::from(up == Vec3A::Y) + Z_VOTE * f32::from(up == Vec3A::Z);
        upright + on_floor + ZERO_POSE_VOTE * f32::from(zero_pose_up == Some(up)) + custom
    };
    let candidates = if body.is_some() { &AXES[..] } else { &[Vec3A::Y, Vec3A::Z] };
    candidates.iter().copied().max_by(|&a, &b| votes(a).total_cmp(&votes(b))).unwrap_or(Vec3A::Y)
}

pub struct Placement {
    pub turn: Quat,
    /// After the turn, in the file's unit.
    pub shift: Vec3A,
    pub metres_per_unit: f32,
    pub notes: Vec<String>,
}

impl Placement {
    /// Anything but a person is only turned upright, since nothing tells its size or its front.
    pub fn new(take: &Take, body: Option<&Body>, up: Vec3A, rest: &Rest) -> Self {
        let turn = rotation_arc(up, Vec3A::Y);
        let mut placement = Self { turn, shift: Vec3A::ZERO, metres_per_unit: 1.0, notes: Vec::new() };
        if up != Vec3A::Y {
            let sign = if up.min_element() < 0.0 { "-" } else { "" };
            let letter = ["X", "Y", "Z"][up.abs().max_position()];
            placement.notes.push(format!("It is taken to have {sign}{letter} up, and is turned upright."));
        }
        if let Some(body) = body {
            placement.find_unit(take.height(&rest.pose, Vec3A::Y));
            placement.face_ahead(body, &take.samples[0]);
            placement.shift = -(placement.turn * body.centre(&take.samples[0])).with_y(floor(take, body, up));
            placement.note_shift(take);
        }
        placement
    }

    fn find_unit(&mut self, height: f32) {
        if let Some(Unit { name, metres }) = UNITS.iter().find(|unit| HEIGHTS.contains(&(height * unit.metres))) {
            self.metres_per_unit = *metres;
            self.notes.push(format!("Its lengths are taken to be {name}."));
        } else if height.is_normal() {
            self.metres_per_unit = USUAL_HEIGHT / height;
            self.notes.push(format!("Its lengths are in no usual unit, so it is made {USUAL_HEIGHT} m tall."));
        }
    }

    /// By quarter turns only, so that a walk along an axis stays along one however the hips swing.
    fn face_ahead(&mut self, body: &Body, first: &Posed) {
        let quarters = (angle_about(Vec3A::Y, self.turn * body.left(first), Vec3A::X) / FRAC_PI_2).round();
        if quarters != 0.0 {
            self.turn = Quat::from_rotation_y(quarters * FRAC_PI_2) * self.turn;
            self.notes.push(format!("The take is turned by {} degrees, to start facing +Z.", quarters * 90.0));
        }
    }

    fn note_shift(&mut self, take: &Take) {
        if self.shift.length() > ON_FLOOR.end * take.size {
            let [x, y, z] = (self.shift * self.metres_per_unit).to_array();
            self.notes
                .push(format!("The take is moved by {x:.2}, {y:.2}, {z:.2} m, to start on the floor at the origin."));
        }
    }
}

/// The height at which the lowest joint is while the person stands.
fn floor(take: &Take, body: &Body, up: Vec3A) -> f32 {
    let upright: Vec<&Posed> = take.samples.iter().filter(|pose| is_within(UPRIGHT, body.trunk(pose), up)).collect();
    if upright.is_empty() {
        // The joints of someone who lies are above the floor, so the file's own floor is believed if it can be.
        let lowest = quantile(take.samples.iter().map(|pose| take.lowest(pose, up)), DIPPING_SHARE).unwrap_or(0.0);
        return if ON_FLOOR.contains(&(lowest / take.size)) { 0.0 } else { lowest };
    }
    let heights: Vec<f32> = upright.iter().map(|pose| take.lowest(pose, up)).collect();
    let lowest = quantile(heights.iter().copied(), DIPPING_SHARE).unwrap_or(0.0);
    quantile(heights.into_iter().filter(|height| *height <= lowest + FLOOR_BAND * take.size), 0.5).unwrap_or(lowest)
}
