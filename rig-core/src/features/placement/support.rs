//! The plane that a sole rests on: of those over all the ground under it, the lowest at its middle. That is a linear
//! programme, solved here one slope at a time. A slope stays within those of the ground, so a sole bridges a hollow but
//! is level on stairs.

use glam::{Vec2, Vec3A};

use super::patch::{MIDDLE_RAIL, Patch, RAIL_SIDES};
use super::rail::{Found, Ground, MAX_SLOPE, Span, crest};

/// Samples along each rail under a sole.
pub const SOLE_SAMPLES: usize = 6;
/// Each sample, and a crest on two of its sides.
const MAX_POINTS: usize = 3 * RAIL_SIDES.len() * SOLE_SAMPLES;
/// Ground further than this under the plane, in legs, does not bear the sole.
const BEARING: f32 = 0.04;
/// How often a range of slopes is halved, and how often each slope is solved for.
const HALVINGS: usize = 8;
const PASSES: usize = 2;

pub struct Support {
    /// At the patch's origin.
    pub ground: Ground,
    /// The share of the sole that has ground under it.
    pub borne: f32,
}

/// `None` with no ground.
pub fn support(patch: &Patch<SOLE_SAMPLES>) -> Option<Support> {
    let found = || patch.rails.iter().flat_map(|rail| rail.found()).map(|found| found.ground);
    let highest = found().max_by(|a, b| a.height.total_cmp(&b.height))?;
    // As to the left and along.
    let slopes = || found().map(|ground| Vec2::new(ground.cross_slope, ground.slope));
    let limit = Vec2::splat(MAX_SLOPE);
    let least = slopes().fold(limit, Vec2::min).max(-limit);
    let most = slopes().fold(-limit, Vec2::max).min(limit);

    let mut room = [Vec3A::ZERO; MAX_POINTS];
    let points = outline(patch, &mut room);
    let over = |point: &Vec3A, slope: Vec2| point.y - slope.x * point.x - slope.y * point.z;
    let touching = |slope: Vec2| points.iter().max_by(|a, b| over(a, slope).total_cmp(&over(b, slope))).copied();
    let mut slope = Vec2::ZERO.max(least).min(most);
    for axis in (0..PASSES).flat_map(|_| [1, 0]) {
        let (mut low, mut high) = (least[axis], most[axis]);
        for _ in 0..if high > low { HALVINGS } else { 0 } {
            // The sole tips away from the point that holds it up.
            let point = touching(slope)?;
            let lever = Vec2::new(point.x, point.z)[axis];
            if lever > 0.0 {
                low = slope[axis];
            } else {
                high = slope[axis];
            }
            slope[axis] = low.midpoint(high);
        }
    }
    let height = over(&touching(slope)?, slope);
    let bearing = patch.rails.iter().zip(RAIL_SIDES).flat_map(|(rail, side)| {
        let point = move |found: &Found| Vec3A::new(side * patch.half_width, found.ground.height, found.along);
        rail.found().filter(move |found| height - over(&point(found), slope) < BEARING)
    });
    let (mut borne, mut on_other_floor, mut other_floor) = (0, 0, None);
    for found in bearing {
        borne += 1;
        if found.ground.object != highest.object {
            (on_other_floor, other_floor) = (on_other_floor + 1, found.ground.object);
        }
    }
    // Across the edge of a moving floor, it goes with the side that bears most of it.
    let object = if 2 * on_other_floor > borne { other_floor } else { highest.object };
    Some(Support {
        ground: Ground { height, slope: slope.y, cross_slope: slope.x, object },
        borne: borne as f32 / (RAIL_SIDES.len() * SOLE_SAMPLES) as f32,
    })
}

/// The samples and the crests between them, as to the left, up and along.
fn outline<'a>(patch: &Patch<SOLE_SAMPLES>, room: &'a mut [Vec3A; MAX_POINTS]) -> &'a [Vec3A] {
    let mut count = 0;
    let mut add = |point: Vec3A| {
        room[count] = point;
        count += 1;
    };
    for (rail, side) in patch.rails.iter().zip(RAIL_SIDES) {
        let left = side * patch.half_width;
        rail.found().for_each(|found| add(Vec3A::new(left, found.ground.height, found.along)));
        rail.spans()
            .filter_map(|span: Span| span.corner())
            .for_each(|corner| add(Vec3A::new(left, corner.y, corner.x)));
        if side == 0.0 {
            continue;
        }
        for (middle, outer) in patch.rails[MIDDLE_RAIL].samples().iter().zip(rail.samples()) {
            let Some((middle, outer)) = middle.found().zip(outer.found()) else { continue };
            let (first, second) = (middle.ground.cross_slope * side, outer.ground.cross_slope * side);
            if let Some(run) = crest(patch.half_width, outer.ground.height - middle.ground.height, first, second) {
                add(Vec3A::new(run * side, middle.ground.height + first * run, middle.along));
            }
        }
    }
    &room[..count]
}
