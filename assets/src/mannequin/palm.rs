//! The left palm, with the first bone of the thumb. Points are measured from the wrist.

use glam::{Vec3, vec3};

use crate::geometry::curve::ease;
use crate::geometry::field::{capsule, fuse, surface};
use crate::geometry::{Mesh, Weights};
use crate::material::BODY;
use crate::skeleton::{DIGITS, HAND, THUMB, digit_joints, rest};

const BOUNDS: [Vec3; 2] = [vec3(-0.018, -0.045, -0.06), vec3(0.12, 0.03, 0.08)];
const CELL: f32 = 0.006;

pub fn palm() -> Mesh {
    let knuckles = [1, 2, 3, 4].map(|digit| (rest(digit_joints(digit)[0]) - rest(HAND), 1.12 * DIGITS[digit].radius));
    let [thumb_joint, ..] = digit_joints(THUMB);
    let [thumb_base, thumb_knuckle, _] = digit_joints(THUMB).map(|joint| rest(joint) - rest(HAND));

    let metacarpals = |point: Vec3| {
        let bone = |knuckle: (Vec3, f32)| capsule(point, (vec3(0.016, 0.0, 0.42 * knuckle.0.z), 0.013), knuckle);
        let bones = knuckles.into_iter().map(bone).fold(f32::MAX, |all, bone| fuse(all, bone, 0.008));
        let heel = capsule(point, (vec3(0.024, -0.007, -0.015), 0.012), (vec3(0.064, -0.006, -0.028), 0.0105));
        let pads = capsule(point, (vec3(0.087, -0.005, 0.026), 0.008), (vec3(0.079, -0.006, -0.027), 0.0075));
        fuse(fuse(bones, heel, 0.01), pads, 0.008)
    };
    let thumb = |point: Vec3| capsule(point, (thumb_base, 0.0135), (thumb_knuckle, 0.0126));
    let hand = |point: Vec3| {
        let thenar = capsule(point, (vec3(0.025, -0.01, 0.009), 0.0115), (vec3(0.044, -0.011, 0.024), 0.012));
        let web = capsule(point, (thumb_knuckle, 0.007), (vec3(0.066, -0.003, 0.027), 0.007));
        fuse(fuse(metacarpals(point), fuse(thumb(point), thenar, 0.006), 0.008), web, 0.01)
    };
    let weights =
        |point| Weights::rigid(HAND).blend(thumb_joint, ease(-0.014, 0.014, metacarpals(point) - thumb(point)));
    surface(hand, BOUNDS, CELL, BODY).skinned(weights).moved(|point| point + rest(HAND))
}
