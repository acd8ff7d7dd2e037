//! A few capsules that stand for a prop's shape: the fattest is split in two until all are thin or there are enough.

use glam::Vec3A;
use rigsmith_core::internal::carry::{PropCapsule, Rod};
use rigsmith_core::internal::math::{quantile, range_along, reject};

use super::rounded;
use super::shape::{HeldShape, axes_of, mean};

/// Each costs a game's frame a little.
const MAX_CAPSULES: usize = 5;
/// A radius that is not worth a split, in lengths of the hand.
const THIN: f32 = 0.13;
/// The share of a part's surface that its capsule holds. Corners may stand out.
const HELD: f32 = 0.9;
/// Where along an axis a cut is tried, as shares of the part's size.
const CUTS: [f32; 5] = [0.2, 0.35, 0.5, 0.65, 0.8];
const FEWEST_POINTS: usize = 20;
/// One of this many points is enough for a capsule.
const STRIDE: usize = 3;

struct Part {
    points: Vec<Vec3A>,
    rod: Rod,
}

impl Part {
    fn new(points: Vec<Vec3A>) -> Option<Self> {
        let centre = mean(&points).filter(|_| points.len() >= FEWEST_POINTS)?;
        let [axis, ..] = axes_of(&points);
        let radius = quantile(points.iter().map(|&point| reject(point - centre, axis).length()), HELD)?;
        let (least, most) = range_along(&points, axis);
        // Ends drawn in by half a radius are right on average for a flat end.
        let inset = (0.5 * radius).min(0.5 * (most - least));
        let at = |along: f32| reject(centre, axis) + axis * along;
        Some(Self { rod: Rod { start: at(least + inset), end: at(most - inset), radius }, points })
    }

    /// Its capsule's radius, summed over its points.
    fn looseness(&self) -> f32 {
        self.rod.radius * self.points.len() as f32
    }

    fn halves(&self) -> Option<[Self; 2]> {
        let cuts = axes_of(&self.points).into_iter().flat_map(|axis| CUTS.map(|share| (axis, share)));
        let halves = cuts.filter_map(|(axis, share)| {
            let (least, most) = range_along(&self.points, axis);
            let (near, far) = self.points.iter().partition(|point| point.dot(axis) < least + share * (most - least));
            Some([Self::new(near)?, Self::new(far)?])
        });
        let looseness = |[near, far]: &[Self; 2]| near.looseness() + far.looseness();
        halves.min_by(|a, b| looseness(a).total_cmp(&looseness(b))).filter(|best| looseness(best) < self.looseness())
    }
}

pub fn fit(shape: &HeldShape) -> Vec<PropCapsule> {
    let mut open: Vec<Part> = Part::new(shape.points.iter().copied().step_by(STRIDE).collect()).into_iter().collect();
    let mut done = Vec::new();
    while let Some(fattest) = open.pop() {
        let has_room = open.len() + done.len() + 2 <= MAX_CAPSULES;
        match if has_room && fattest.rod.radius > THIN { fattest.halves() } else { None } {
            Some(halves) => open.extend(halves),
            None => done.push(fattest.rod),
        }
        open.sort_by(|a, b| a.rod.radius.total_cmp(&b.rod.radius));
    }
    let stored = |rod: &Rod| PropCapsule {
        start: rounded(shape.point_in_prop(rod.start)),
        end: rounded(shape.point_in_prop(rod.end)),
        radius: shape.length_in_prop(rod.radius),
        ..PropCapsule::default()
    };
    done.iter().map(stored).collect()
}
