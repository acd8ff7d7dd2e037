//! First values for each kind of chain. They follow the chain's length and its number of bones, so that a kind moves
//! alike on any character.

use glam::Vec3A;

use super::Figure;
use super::strands::Strand;
use crate::features::springs::settings::{SpringChain, SpringKind, SpringProfile};
use crate::model::math::{along_segment, quantile};

/// The size of a person, in the metres that the speeds below are for.
const PERSON: f32 = 1.7;
/// A chain that is shorter than this share of the body's size is a tuft, which keeps its shape.
const TUFT: f32 = 0.12;
/// The least and the most radius, as shares of the body's size.
const THINNEST: f32 = 0.006;
const THICKEST: f32 = 0.03;
/// A skirt's radius: the room that its skin needs over a leg that is not quite a capsule.
const SKIRT_MARGIN: f32 = 0.018;
/// Factors that differ from 1 by less than this are not written.
const SAME_FACTOR: f32 = 1e-4;

struct Feel {
    /// In metres a second, at the top of the chain.
    stiffness: f32,
    /// The share of that which is left at its end.
    taper: f32,
    /// About how many radians the whole chain would droop if it stuck out level.
    droop: f32,
    drag: f32,
    /// In degrees.
    angle_limit: f32,
    /// Some of the root's travel is taken out, or a run would hold everything out level.
    carried: f32,
}

const FIRM: Feel = Feel { stiffness: 1.6, taper: 0.7, droop: 0.15, drag: 0.3, angle_limit: 35.0, carried: 0.7 };
const HAIR: Feel = Feel { stiffness: 0.4, taper: 0.6, droop: 2.0, drag: 0.2, angle_limit: 90.0, carried: 0.6 };
const TAIL: Feel = Feel { stiffness: 0.8, taper: 0.5, droop: 2.2, drag: 0.2, angle_limit: 60.0, carried: 0.6 };
/// One that the model's own clips move is held where the animator has it, and only lags.
const HELD_TAIL: Feel = Feel { droop: 0.25, ..TAIL };
const SKIRT: Feel = Feel { stiffness: 0.9, taper: 0.7, droop: 0.5, drag: 0.4, angle_limit: 90.0, carried: 0.85 };
const CLOTH: Feel = Feel { stiffness: 0.35, taper: 0.7, droop: 2.0, drag: 0.2, angle_limit: 90.0, carried: 0.5 };

/// All but its bones and its colliders.
pub fn chain_for(figure: &Figure, strand: &Strand) -> SpringChain {
    let is_tuft = strand.length() < TUFT * figure.size;
    let feel = match strand.kind {
        SpringKind::Skirt => SKIRT,
        SpringKind::Tail if strand.is_animated => HELD_TAIL,
        SpringKind::Tail => TAIL,
        SpringKind::Ear => FIRM,
        _ if is_tuft || strand.direction().dot(figure.down()) < 0.0 => FIRM,
        SpringKind::Hair => HAIR,
        SpringKind::Cloth | SpringKind::Other => CLOTH,
    };
    let links = strand.tails().len();
    let stiffness = feel.stiffness * figure.size / PERSON;
    let tapered = |link: usize| 1.0 + (feel.taper - 1.0) * link as f32 / (links - 1).max(1) as f32;
    let radius = if strand.kind == SpringKind::Skirt { SKIRT_MARGIN * figure.size } else { thickness(figure, strand) };
    SpringChain {
        kind: strand.kind,
        tip: strand.tip.map(|tip| tip.to_array()),
        stiffness,
        drag: feel.drag,
        // Each bone droops from the one above it, by about its gravity over its stiffness.
        gravity: stiffness * feel.droop / links as f32,
        gravity_direction: without_noise(figure.down()).to_array(),
        radius,
        angle_limit: feel.angle_limit,
        carried: feel.carried,
        profile: SpringProfile { stiffness: split((0..links).map(tapered).collect()).1, ..SpringProfile::default() },
        ..SpringChain::default()
    }
}

fn without_noise(direction: Vec3A) -> Vec3A {
    (direction / SAME_FACTOR).round() * SAME_FACTOR
}

/// How far the nearer of its skin is from its bones. A flat lock of hair is as thick as its thin side.
fn thickness(figure: &Figure, strand: &Strand) -> f32 {
    let distances = strand.joints.iter().zip(strand.points.windows(2)).flat_map(|(&joint, ends)| {
        figure.anatomy.own_skin(joint).iter().map(|&point| along_segment(ends[0], ends[1], point).1)
    });
    quantile(distances, 0.25).unwrap_or(0.0).clamp(THINNEST * figure.size, THICKEST * figure.size)
}

/// The largest of some values, and each as a factor of it. There are no factors when all are the same.
pub fn split(values: Vec<f32>) -> (f32, Vec<f32>) {
    let largest = values.iter().copied().max_by(|a, b| a.abs().total_cmp(&b.abs())).unwrap_or(0.0);
    let factors = Vec::from_iter(values.iter().map(|value| value / largest));
    let is_even = largest == 0.0 || factors.iter().all(|factor| (factor - 1.0).abs() < SAME_FACTOR);
    (largest, if is_even { Vec::new() } else { factors })
}
