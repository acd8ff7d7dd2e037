//! Expressions. Each morph target is the head built again with a few controls turned up.

use glam::{Quat, Vec3, vec3};

use super::eyes::Lids;
use super::head::{self, BROW_HEIGHT, MOUTH_HALF_WIDTH, MOUTH_HEIGHT};
use crate::geometry::Mesh;
use crate::geometry::curve::{ease, spot};
use crate::glb::MorphTarget;
use crate::skeleton::HEAD;
use crate::skeleton::Side::{self, Left, Right};

const JAW_HINGE: Vec3 = vec3(0.0, 1.605, -0.005);
const JAW_OPEN_RADIANS: f32 = 0.2;
const MOUTH: Vec3 = vec3(0.0, MOUTH_HEIGHT, 0.092);

/// A friendly face smiles a little at rest.
const RESTING_SMILE: f32 = 0.4;

/// One movement of the face. An amount of 1 is the whole of it, and a negative one is the opposite movement.
#[derive(Clone, Copy)]
enum Control {
    Lid(Side, Lids),
    InnerBrow(Side, f32),
    OuterBrow(Side, f32),
    Cheek(Side),
    Puff,
    Smile(Side, f32),
    Jaw(f32),
    Pucker(f32),
    UpperLip(f32),
    /// Rolls the lips in together.
    Press,
    /// Draws the lower lip in under the teeth.
    Bite,
}

use Control::{Bite, Cheek, InnerBrow, Jaw, Lid, OuterBrow, Press, Pucker, Puff, Smile, UpperLip};

const TARGETS: [(&str, &[Control]); 24] = [
    ("eyeBlinkLeft", &[Lid(Left, Lids::SHUT)]),
    ("eyeBlinkRight", &[Lid(Right, Lids::SHUT)]),
    ("browInnerUp", &[InnerBrow(Left, 1.0), InnerBrow(Right, 1.0)]),
    ("browDownLeft", &[InnerBrow(Left, -0.9), OuterBrow(Left, -0.3)]),
    ("browDownRight", &[InnerBrow(Right, -0.9), OuterBrow(Right, -0.3)]),
    ("browOuterUpLeft", &[OuterBrow(Left, 1.0)]),
    ("browOuterUpRight", &[OuterBrow(Right, 1.0)]),
    ("eyeWideLeft", &[Lid(Left, Lids::WIDE)]),
    ("eyeWideRight", &[Lid(Right, Lids::WIDE)]),
    ("cheekSquintLeft", &[Cheek(Left), Lid(Left, Lids::SQUINT)]),
    ("cheekSquintRight", &[Cheek(Right), Lid(Right, Lids::SQUINT)]),
    ("cheekPuff", &[Puff, Pucker(0.3)]),
    ("mouthSmileLeft", &[Smile(Left, 1.0)]),
    ("mouthSmileRight", &[Smile(Right, 1.0)]),
    ("mouthFrownLeft", &[Smile(Left, -1.1)]),
    ("mouthFrownRight", &[Smile(Right, -1.1)]),
    ("jawOpen", &[Jaw(1.0)]),
    ("viseme_aa", &[Jaw(0.75), UpperLip(0.5)]),
    ("viseme_E", &[Jaw(0.4), UpperLip(0.5), Pucker(-0.3)]),
    ("viseme_I", &[Jaw(0.18), UpperLip(0.6), Pucker(-0.5)]),
    ("viseme_O", &[Jaw(0.6), UpperLip(1.0), Pucker(0.75)]),
    ("viseme_U", &[Jaw(0.22), UpperLip(0.7), Pucker(1.1)]),
    ("viseme_PP", &[Press]),
    ("viseme_FF", &[Bite, Jaw(0.08), UpperLip(0.9)]),
];

/// The head at rest, and its morph targets.
pub fn face() -> (Mesh, Vec<MorphTarget>) {
    let skin = Mesh::join([head::skull(), head::lips(), head::brows()]);
    let shape = |controls: &[Control]| {
        let all = [Smile(Left, RESTING_SMILE), Smile(Right, RESTING_SMILE)].iter().chain(controls);
        let skin = skin.clone().moved(|point| point + all.clone().map(|control| control.offset(point)).sum::<Vec3>());
        let lids = Side::BOTH.map(|side| {
            let moved = controls.iter().find_map(|control| match *control {
                Lid(which, lids) if which == side => Some(lids),
                _ => None,
            });
            moved.unwrap_or(Lids::OPEN).mesh().on(side)
        });
        Mesh::join([skin].into_iter().chain(lids))
    };
    (shape(&[]).rigid(HEAD), TARGETS.map(|(name, controls)| MorphTarget { name, shape: shape(controls) }).into())
}

impl Control {
    /// How far this moves a point of the skin, the lips or the brows.
    fn offset(self, point: Vec3) -> Vec3 {
        let sided = |side: Side, centre, radii, push| side.point(push) * spot(side.point(point), centre, radii);
        let near_mouth = spot(point, MOUTH, vec3(0.04, 0.02, 0.04));
        let above = point.y - MOUTH_HEIGHT;
        // The lips part in the middle and stay joined at the corners.
        let parting = (1.0 - (point.x / MOUTH_HALF_WIDTH).powi(2)).max(0.0).powf(0.7) * ease(0.03, 0.05, point.z);
        let lip = parting * ease(0.022, 0.006, above.abs());
        match self {
            Lid(..) => Vec3::ZERO,
            InnerBrow(side, amount) => {
                sided(side, vec3(0.017, BROW_HEIGHT + 0.004, 0.09), vec3(0.02, 0.016, 0.03), Vec3::Y * 0.008 * amount)
            }
            OuterBrow(side, amount) => {
                sided(side, vec3(0.05, BROW_HEIGHT + 0.004, 0.075), vec3(0.022, 0.016, 0.03), Vec3::Y * 0.009 * amount)
            }
            Cheek(side) => sided(side, vec3(0.042, 1.608, 0.08), vec3(0.02, 0.016, 0.03), vec3(0.001, 0.005, 0.003)),
            Puff => {
                let cheek = |side| sided(side, vec3(0.046, 1.578, 0.064), Vec3::splat(0.03), vec3(0.01, 0.0, 0.007));
                cheek(Left) + cheek(Right)
            }
            Smile(side, amount) => {
                let push = vec3(0.005 * amount.max(0.0), 0.009 * amount, -0.003 * amount.max(0.0));
                sided(side, vec3(0.03, MOUTH_HEIGHT + 0.002, 0.08), vec3(0.019, 0.021, 0.03), push)
            }
            Jaw(amount) => {
                let cheek = ease(0.02, -0.035, above);
                let share = (cheek + (ease(1e-4, -1e-4, above) - cheek) * parting) * ease(-0.03, 0.04, point.z);
                let arm = point - JAW_HINGE;
                (Quat::from_rotation_x(JAW_OPEN_RADIANS * amount) * arm - arm) * share
            }
            Pucker(amount) => vec3(-0.52 * point.x, 0.0, 0.008) * near_mouth * amount,
            UpperLip(amount) if above > 0.0 => vec3(0.0, 0.003, 0.0005) * lip * amount,
            Press => vec3(0.06 * point.x, -0.5 * above, -0.002) * spot(point, MOUTH, vec3(0.04, 0.011, 0.04)),
            Bite if above < 0.0 => vec3(0.0, 0.0005, -0.005) * lip,
            UpperLip(_) | Bite => Vec3::ZERO,
        }
    }
}
