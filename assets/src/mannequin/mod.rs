//! The mannequin: pale shells over dark ball joints. Paired parts are modelled on the left and mirrored.

mod eyes;
mod face;
mod fingers;
mod head;
mod limbs;
mod palm;
mod torso;

use crate::clips;
use crate::geometry::Mesh;
use crate::glb::Document;
use crate::skeleton::{HEAD, Side};

/// The built-in mannequin as GLB bytes.
///
/// It is 1.75 m tall and stands on y = 0 in a T-pose, facing +Z with its left towards +X and its palms down. The one
/// skin's joints are named by VRM 1.0 role and have identity rest rotations. The `body` mesh has no morph targets; the
/// `face` mesh has ARKit-style expressions and visemes, named in `extras.targetNames`.
///
/// Clips are in place and keyed 30 times a second. All but `wave` loop.
///
/// - `idle` stands, breathes and shifts its weight.
/// - `walk` and `run` start at left heel strike. A planted foot moves back at 1.2 and 3 m/s.
/// - `sit-at-desk` sits over the origin at [`SEAT_HEIGHT`](crate::SEAT_HEIGHT), with its forearms and palms at
///   [`DESK_HEIGHT`](crate::DESK_HEIGHT) from z = 0.2 forwards.
/// - `push-up` is one repetition, from the top.
/// - `wave` raises the right arm until 0.5 s, waves one loopable cycle until 1.1 s and lowers it until 1.7 s. It starts
///   and ends in the first pose of `idle`.
/// - `rifle-aim` aims [`Prop::Rifle`](crate::Prop::Rifle) along +Z, with the rifle's origin at (-0.11, 1.42, 0.29).
/// - `at-table` stands with its left palm at x = 0.33, z = 0.2 on [`TABLE_HEIGHT`](crate::TABLE_HEIGHT), and its right
///   hand ready for a mug.
pub fn mannequin() -> Vec<u8> {
    let left =
        Mesh::join([limbs::arm(), palm::palm(), fingers::fingers(), limbs::leg(), limbs::foot(), eyes::eyeball()]);
    let body = Mesh::join([torso::torso(), head::ears_and_teeth().rigid(HEAD), left.on(Side::Right), left]);
    let (face, targets) = face::face();

    let mut document = Document::with_skeleton();
    document.add_mesh("body", &body, &[]);
    document.add_mesh("face", &face, &targets);
    for clip in clips::all() {
        document.add_clip(&clip);
    }
    document.into_bytes()
}
