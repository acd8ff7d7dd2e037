//! Takes a VRM's look-at ranges.

use super::ranges::{EyeRange, EyeRanges};
use super::settings::Gaze;
use crate::model::{DeclaredLook, DeclaredRange, Humanoid, Role};
use crate::setup::Filler;

pub fn fill(filler: &mut Filler, roles: &Humanoid) {
    let character = filler.character;
    let Some(DeclaredLook { origin, inner, outer, up, down }) = character.declared.look else { return };
    let Some(head) = roles.get(Role::Head) else { return };
    let range = |DeclaredRange { input, output }| EyeRange { input, output, ..EyeRange::default() };
    let ranges = EyeRanges {
        origin: origin.map(|offset| character.skeleton.rest_model()[head].transform_vector3a(offset).to_array()),
        inner: range(inner),
        outer: range(outer),
        up: range(up),
        down: range(down),
        ..EyeRanges::default()
    };
    if character.declared.looks_with_shapes {
        return filler.set("motion.gaze.expressionRanges".to_owned(), &ranges);
    }
    filler.set("motion.gaze.boneRanges".to_owned(), &ranges);
    // The eyes' own limits hold too, so they must leave room for the file's.
    let usual = Gaze::default().eyes;
    let (yaw, pitch) = (inner.output.max(outer.output), up.output.max(down.output));
    for (key, most, usual) in [("maxYaw", yaw, usual.max_yaw), ("maxPitch", pitch, usual.max_pitch)] {
        if most > usual {
            filler.set(format!("motion.gaze.eyes.{key}"), &most);
        }
    }
}
