//! Where along a surveyed corridor a foot lands. Lengths are in legs, in the corridor's space.
//!
//! The step is first cut short where it would climb or drop too far. Then the ground round that place is divided into
//! cells, and the sole is tried on each: the cost is how much of it has no ground, and how far it is from the place.

use glam::Vec2;

use super::extent::{Extent, SOLE_MARGIN, TALL};
use super::patch::Patch;
use super::rail::{Ground, MAX_SLOPE, Rail};

/// The most samples on one rail of a corridor.
pub const CORRIDOR_SAMPLES: usize = 56;
pub type Corridor = Patch<CORRIDOR_SAMPLES>;

/// How far a foot may land from where it is wanted.
pub const SEARCH_RADIUS: f32 = 0.3;
/// Level ground this far beyond the sole is welcome too, which centres a foot on its tread.
const ELBOW_ROOM: f32 = 0.06;
const CELL: f32 = 0.0125;
const MAX_CELLS: usize = 112;
/// Ground this far under the sole counts as none.
const DEEP: f32 = 0.05;
/// Two heights within this are one level.
const SAME_LEVEL: f32 = 0.04;
/// A run takes no second step of stairs that is this much higher than the last foothold.
const MAX_RISE: f32 = 0.62;
/// A step that falls as far as is comfortable is shorter by this share.
const STEP_DOWN: f32 = 0.35;
/// The costs of a sole with nothing under it, of each cell of a riser in its hem, of no elbow room, of a slope of 1, and of each leg of too much rise. That
/// of being [`SEARCH_RADIUS`] away is 1.
const UNBORNE_COST: f32 = 5.0;
const BLOCKED_COST: f32 = 1.0;
const CRAMPED_COST: f32 = 1.0;
const SLOPE_COST: f32 = 0.5;
const RISE_COST: f32 = 20.0;
/// A step goes at least this share of the way that it is wanted to.
const LEAST_PROGRESS: f32 = 0.45;

/// The bounds of one step.
#[derive(Clone, Copy, Debug)]
pub struct StepBounds {
    /// The foothold that is stood on before it, as along and height.
    pub previous: Vec2,
    /// Whether the foot must land beyond that.
    pub must_advance: bool,
    /// How far above or below that a foot lands in comfort.
    pub comfortable_rise: f32,
    /// How many steps of stairs it takes even if that is more.
    pub risers: u8,
    /// Where the foot lands on level ground, and the nearest that a slope and that stairs may bring it.
    pub natural: f32,
    pub least_on_slope: f32,
    pub least_on_stairs: f32,
    /// Along the corridor.
    pub extent: Extent,
}

/// Where a step is wanted, before the sole is fitted.
#[derive(Clone, Copy, Debug, Default)]
pub struct Wish {
    pub along: f32,
    /// How far above or below the previous foothold it may land.
    rise: f32,
}

impl StepBounds {
    /// A step of stairs is always taken, however high, and so are those that the root is too fast to stop short of.
    pub fn wish(&self, rail: &Rail<CORRIDOR_SAMPLES>) -> Wish {
        let mut wish = Wish { along: self.natural, rise: self.comfortable_rise };
        let mut risers = 0;
        for span in rail.spans().filter(|span| span.to.along > self.previous.x) {
            let [before, after] = [span.from, span.to].map(|end| (end.ground.height - self.previous.y).abs());
            let has_step = span.has_step() && span.rise().abs() > SAME_LEVEL;
            risers += u8::from(has_step);
            if after <= wish.rise {
                continue;
            }
            let before_edge = span.from.along.midpoint(span.to.along) - self.extent.half;
            let is_too_fast = before_edge < self.least_on_stairs - self.extent.half * 0.5;
            if has_step && (before < SAME_LEVEL || is_too_fast || risers <= self.risers && after < MAX_RISE) {
                wish.rise = after + SAME_LEVEL;
                continue;
            }
            let limit = if has_step {
                before_edge.max(self.least_on_stairs)
            } else {
                let share = ((wish.rise - before) / (after - before).max(f32::MIN_POSITIVE)).clamp(0.0, 1.0);
                (span.from.along + span.length() * share).max(self.least_on_slope)
            };
            wish.along = wish.along.min(limit);
            break;
        }
        // A leg that reaches down cannot reach as far.
        let fall = rail.nearest(wish.along).map_or(0.0, |found| self.previous.y - found.ground.height);
        let share = STEP_DOWN * (fall / self.comfortable_rise).clamp(0.0, 1.0);
        let shortened = self.natural - (self.natural - self.previous.x).max(0.0) * share;
        wish.along = wish
            .along
            .min(shortened.max(self.least_on_slope.min(self.natural - SEARCH_RADIUS).max(self.least_on_stairs)));
        if let Some(found) = rail.nearest(wish.along) {
            wish.rise = wish.rise.max((found.ground.height - self.previous.y).abs() + SAME_LEVEL);
        }
        wish
    }

    /// The best place for the sole's middle, with its ground. `None` where there is none near the wish.
    pub fn choose(&self, corridor: &Corridor, wish: Wish) -> Option<(f32, Ground)> {
        let cells_of = |length: f32| (length / CELL).round() as usize;
        let Extent { ahead, behind, .. } = self.extent;
        let room = cells_of(ELBOW_ROOM.max(ahead).max(behind));
        let half = cells_of(self.extent.half + SOLE_MARGIN).min(MAX_CELLS / 4);
        let radius = cells_of(SEARCH_RADIUS).min(MAX_CELLS / 2 - 1 - half - room);
        let middle = radius + half + room;
        let cells = Cells::new(corridor, wish.along - middle as f32 * CELL, 2 * middle + 1);
        let least = self.previous.x + LEAST_PROGRESS * (wish.along - self.previous.x);
        let mut best: Option<(f32, usize, Fit)> = None;
        // Outwards from the wish, until the distance alone costs more than the best.
        for index in
            (0..=2 * radius).map(|turn| if turn % 2 == 0 { middle + turn / 2 } else { middle - turn.div_ceil(2) })
        {
            let along = cells.along(index);
            let distance_cost = ((along - wish.along) / SEARCH_RADIUS).powi(2);
            if best.as_ref().is_some_and(|best| best.0 <= distance_cost) {
                break;
            }
            if self.must_advance && along < least && wish.along > self.previous.x + self.extent.half {
                continue;
            }
            let Some(fit) = cells.fit(index, half, room, cells_of(behind), cells_of(ahead)) else { continue };
            let cost =
                distance_cost + fit.cost + RISE_COST * ((fit.height - self.previous.y).abs() - wish.rise).max(0.0);
            if best.as_ref().is_none_or(|best| cost < best.0) {
                best = Some((cost, index, fit));
            }
        }
        let (_, index, Fit { height, slope, .. }) = best?;
        let along = cells.along(index);
        let nearest = corridor.rails[0].nearest(along)?.ground;
        Some((
            along,
            Ground { height, slope, cross_slope: nearest.cross_slope.clamp(-MAX_SLOPE, MAX_SLOPE), ..nearest },
        ))
    }
}

/// The height of a cell with no ground.
const NO_GROUND: f32 = -1e3;

struct Cells {
    start: f32,
    /// The highest and the lowest ground across the rails, with the slope across them taken out.
    high: [f32; MAX_CELLS],
    low: [f32; MAX_CELLS],
    /// Of the first rail.
    slope: [f32; MAX_CELLS],
    cross_slope: [f32; MAX_CELLS],
}

/// A sole on some cells.
struct Fit {
    height: f32,
    slope: f32,
    cost: f32,
}

impl Cells {
    fn new(corridor: &Corridor, start: f32, count: usize) -> Self {
        let mut cells = Self {
            start,
            high: [NO_GROUND; MAX_CELLS],
            low: [NO_GROUND; MAX_CELLS],
            slope: [0.0; MAX_CELLS],
            cross_slope: [0.0; MAX_CELLS],
        };
        let cell_from = |along: f32| (((along - start) / CELL).ceil().max(0.0) as usize).min(count);
        // Until the second rail is surveyed, the first speaks for both.
        let [left, right, _] = &corridor.rails;
        for span in left.spans() {
            for index in cell_from(span.from.along)..cell_from(span.to.along) {
                let along = cells.along(index);
                let nearer = if along < span.from.along.midpoint(span.to.along) { span.from } else { span.to };
                cells.slope[index] = nearer.ground.slope.clamp(-MAX_SLOPE, MAX_SLOPE);
                cells.cross_slope[index] = nearer.ground.cross_slope.clamp(-MAX_SLOPE, MAX_SLOPE);
                cells.high[index] = span.height_at(along) - cells.cross_slope[index] * corridor.half_width;
            }
        }
        cells.low = cells.high;
        for span in right.spans() {
            for index in cell_from(span.from.along)..cell_from(span.to.along) {
                let height = span.height_at(cells.along(index)) + cells.cross_slope[index] * corridor.half_width;
                cells.high[index] = cells.high[index].max(height);
                cells.low[index] = cells.low[index].min(height);
            }
        }
        cells
    }

    fn along(&self, index: usize) -> f32 {
        self.start + index as f32 * CELL
    }

    /// `None` with no ground under the sole's middle. All are counts of cells.
    fn fit(&self, index: usize, half: usize, room: usize, behind: usize, ahead: usize) -> Option<Fit> {
        if self.high[index] <= NO_GROUND {
            return None;
        }
        let under = index - half..index + half + 1;
        let slope = self.slope[under.clone()].iter().sum::<f32>() / under.len() as f32;
        let level =
            |heights: &[f32; MAX_CELLS], cell: usize| heights[cell] - slope * (cell as f32 - index as f32) * CELL;
        let height = under.clone().map(|cell| level(&self.high, cell)).fold(NO_GROUND, f32::max);
        let gap = |cell: usize| ((height - level(&self.low, cell)).abs() / DEEP).min(1.0);
        let beyond = (under.start - room..under.start).chain(under.end..under.end + room);
        let is_tall = |cell: &usize| level(&self.high, *cell) > height + TALL;
        let blocked = (under.start - behind..under.start).chain(under.end..under.end + ahead).filter(is_tall).count();
        let cost = BLOCKED_COST * blocked as f32
            + UNBORNE_COST * under.clone().map(gap).sum::<f32>() / under.len() as f32
            + CRAMPED_COST * beyond.map(gap).sum::<f32>() / (2 * room) as f32
            + SLOPE_COST * (slope - self.slope[index]).abs();
        Some(Fit { height, slope, cost })
    }
}
