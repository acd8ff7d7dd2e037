//! Every length of a prop that a hand can close round, whatever it is for.
//!
//! From points all over the surface, the prop is cut across the likely directions. Where the cut is small enough, its
//! neighbours give the true axis, and a row of cuts as long as a fist says how good a bar it is.

use glam::{Mat3A, Vec3A};
use rigsmith_core::internal::math::{quantile, reject};

use super::form::{Form, outer_product};
use super::merit::Merit;
use super::section::{Cut, Section};
use crate::grip_search::colliders::{main_axis, widest_direction};
use crate::grip_search::mesh::SurfacePoint;
use crate::grip_search::weights::Graded;

/// Seeds are this far apart, or further on a prop so large that there would be many more than this.
const SEED_SPACING: f32 = 14.0;
const SEEDS: f32 = 500.0;
/// The surface this near a seed gives its directions.
const NEIGHBOURHOOD: f32 = 42.0;
/// A fist is measured by this many cuts to each side of its middle, this far apart.
const CUTS: usize = 3;
const STEP: f32 = 13.0;
/// Bars that are nearer than this, and nearer in direction than this cosine, are the same.
const SAME_PLACE: f32 = 9.0;
const SAME_WAY: f32 = 0.97;
/// No hand gets a hold round more than this.
const WIDEST: f32 = 135.0;
const DEEPEST: f32 = 105.0;

/// A wire cuts into the fingers. By the mean of width and depth.
const THIN: Graded = Graded::new(2.0, 24.0, 2.0);
/// A blade is flat, by depth over width. That is surer when it is broad too, and when it has an edge.
const FLAT: Graded = Graded::new(1.0, 0.6, 0.15);
const ONLY_FLAT: f32 = 0.5;
const BROAD: Graded = Graded::new(1.5, 28.0, 55.0);
const EDGED: Graded = Graded::new(1.2, 0.55, 0.25);
/// The surface of a handle faces across it.
const SLOPED: Graded = Graded::new(1.5, 0.05, 0.6);
/// For a bar on which no finger finds room, and for one that is too short for any.
const CROWDED: f32 = 3.0;
const SHORT: f32 = 3.0;
/// Fingers meet the thumb round a handle. By its depth, and by its width.
const DEEP: Graded = Graded::new(2.0, 38.0, 105.0);
const WIDE: Graded = Graded::new(2.0, 42.0, 125.0);

#[derive(Clone, Copy, Debug)]
pub struct Bar {
    /// Along it, either way.
    pub axis: Vec3A,
    /// The cut through its middle, with the median size of all cuts and their mean slope and crowding.
    pub section: Section,
    /// The share of a fist's length over which it goes on.
    pub filled: f32,
}

impl Bar {
    /// What its cross-section says of it as a handle.
    pub fn shape_merit(&self) -> Merit {
        let Section { width, depth, bluntness, slope, .. } = self.section;
        Merit::default()
            .less("thin", THIN.of(0.5 * (width + depth)))
            .less("blade", FLAT.of(depth / width) * (ONLY_FLAT + BROAD.of(width) + EDGED.of(bluntness)))
            .less("sloped", SLOPED.of(slope))
    }

    pub fn thickness_cost(&self) -> f32 {
        DEEP.of(self.section.depth) + WIDE.of(self.section.width)
    }

    pub fn shortness_cost(&self) -> f32 {
        SHORT * (1.0 - self.filled)
    }

    /// What it is worth to a whole fist.
    pub fn fist_merit(&self) -> Merit {
        self.shape_merit()
            .less("thick", self.thickness_cost())
            .less("short", self.shortness_cost())
            .less("no room", CROWDED * self.section.crowding)
    }
}

pub fn find_bars(form: &Form) -> Vec<Bar> {
    let mut tried: Vec<(Vec3A, Vec3A)> = Vec::new();
    let mut bars = Vec::new();
    for seed in seeds(form) {
        for axis in directions(form, &seed) {
            let right = reject(seed.normal, axis).normalize();
            let Some(first) = (Cut { origin: seed.point, normal: axis, right }).section(&form.mesh) else { continue };
            let is_same = |&(centre, way): &(Vec3A, Vec3A)| {
                centre.distance(first.centre) < SAME_PLACE && way.dot(axis).abs() > SAME_WAY
            };
            if first.depth < DEEPEST && !tried.iter().any(is_same) {
                tried.push((first.centre, axis));
                bars.extend(bar_through(form, &first, axis));
            }
        }
    }
    bars
}

/// Samples that are spread evenly through space, which gives a thin part more than its area would.
fn seeds(form: &Form) -> Vec<SurfacePoint> {
    let spacing = SEED_SPACING.max((0.6 * form.area / SEEDS).sqrt());
    let mut seeds: Vec<SurfacePoint> = Vec::new();
    for sample in &form.samples {
        if seeds.iter().rev().all(|seed| seed.point.distance_squared(sample.point) > spacing * spacing) {
            seeds.push(*sample);
        }
    }
    seeds
}

/// The ways that a bar might run through a seed: as the surface spreads, as it does not face, and as the whole prop.
fn directions(form: &Form, seed: &SurfacePoint) -> Vec<Vec3A> {
    let is_near = |sample: &&SurfacePoint| sample.point.distance_squared(seed.point) < NEIGHBOURHOOD * NEIGHBOURHOOD;
    let near: Vec<&SurfacePoint> = form.samples.iter().filter(is_near).collect();
    let points: Vec<Vec3A> = near.iter().map(|sample| sample.point).collect();
    let facing: Mat3A = near.iter().map(|sample| outer_product(sample.normal)).sum();
    let most_faced = widest_direction(facing, Vec3A::ZERO);
    let mut ways: Vec<Vec3A> = Vec::new();
    for way in [most_faced.cross(widest_direction(facing, most_faced)), main_axis(&points, Vec3A::ZERO), form.axes[0]] {
        if way.dot(seed.normal).abs() < 0.6 && ways.iter().all(|other| other.dot(way).abs() < SAME_WAY) {
            ways.push(way);
        }
    }
    ways
}

/// Whether a cut continues a bar, and is neither a guard, a head nor a sliver at its end.
pub fn is_alike(bar: &Section, other: &Section) -> bool {
    (0.5 * bar.width..1.35 * bar.width + 10.0).contains(&other.width)
        && (0.4 * bar.depth..1.5 * bar.depth + 10.0).contains(&other.depth)
}

/// The cut `distance` along an axis from another.
pub fn cut_beside(form: &Form, from: &Section, axis: Vec3A, distance: f32) -> Option<Section> {
    let right = reject(from.wide, axis).try_normalize()?;
    Cut { origin: from.centre + axis * distance, normal: axis, right }.section(&form.mesh)
}

/// The bar that a cut is part of, given about which way it runs.
pub fn bar_through(form: &Form, first: &Section, guess: Vec3A) -> Option<Bar> {
    let ends = [-1.5 * STEP, 1.5 * STEP]
        .map(|distance| cut_beside(form, first, guess, distance).filter(|end| is_alike(first, end)));
    let axis = match ends {
        [None, None] => return None,
        // A cut that is square already is left so: a lump on one side would only pull its centres askew.
        [Some(from), Some(to)] if first.slope > 0.05 => (to.centre - from.centre).normalize_or(guess),
        _ => guess,
    };
    let middle = cut_beside(form, first, axis, 0.0)?;
    let mut cuts = vec![middle];
    for step in [STEP, -STEP] {
        let next = |last: &Section| cut_beside(form, last, axis, step).filter(|cut| is_alike(&middle, cut));
        cuts.extend(std::iter::successors(Some(middle), next).take(1 + CUTS).skip(1));
    }
    let median = |of: fn(&Section) -> f32| quantile(cuts.iter().map(of), 0.5);
    let mean = |of: fn(&Section) -> f32| cuts.iter().map(of).sum::<f32>() / cuts.len() as f32;
    let section = Section {
        width: median(|cut| cut.width)?,
        depth: median(|cut| cut.depth)?,
        bluntness: median(|cut| cut.bluntness)?,
        slope: mean(|cut| cut.slope),
        crowding: mean(|cut| cut.crowding),
        ..middle
    };
    let filled = cuts.len() as f32 / (2 * CUTS + 1) as f32;
    (section.width < WIDEST && section.depth < DEEPEST).then_some(Bar { axis, section, filled })
}
