//! The way of a swinging sole from one foothold to the next, over what lies between.
//!
//! The sole rises on one S curve and falls on another. Each point of the ground says that the sole must have risen to
//! it by the time that it gets there, and must not have fallen under it before it has passed. The sole can meet that by
//! rising sooner or by setting off later, and takes the mix of the two with the least acceleration.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::choice::{CORRIDOR_SAMPLES, Corridor};
use super::extent::{Extent, SOLE_MARGIN, TALL};
use super::foothold::SolePlace;
use super::patch::{MIDDLE_RAIL, RAIL_SIDES};
use super::rail::{Ground, Span};
use crate::features::gait::Progress;
use crate::model::math::smoothstep;

/// In legs: how far the sole keeps over an obstacle, and how far from a foothold it needs all of that.
const CLEARANCE: f32 = 0.025;
const CLEARANCE_RAMP: f32 = 0.08;
/// In legs: ground this little over a sole is no obstacle, and an obstacle is at least this far from a foothold.
const FLUSH: f32 = 0.002;
const LEAST_GAP: f32 = 0.003;
/// The shares of the swing that are tried for the sole to wait before it sets off, or to arrive early by.
const DELAYS: [f32; 6] = [0.0, 0.05, 0.1, 0.15, 0.2, 0.26];
/// The longest of those leaves the sole at most this many legs behind the clip's.
const MAX_LAG: f32 = 0.3;
/// The least share of the swing that a rise or a fall takes.
const LEAST_SHARE: f32 = 0.18;
/// Each sample of each rail, and a corner between each two, is met by both ends of the sole.
const MAX_NEEDS: usize = RAIL_SIDES.len() * 2 * CORRIDOR_SAMPLES * 2;

/// Heights are in legs.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Arc {
    /// The share of the difference in height that is a slope, which the sole follows as it goes forward.
    sloped: f32,
    /// How far the sole goes over the higher foothold.
    pub over: f32,
    /// The more of how far it rises and how far it falls, off that slope.
    pub climb: f32,
    rise: Climb,
    fall: Climb,
}

/// The rise, or the fall with time running backwards. Both are shares of the swing.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Climb {
    /// How long it takes,
    share: f32,
    /// and how long the sole waits before it goes forward.
    delay: f32,
}

impl Default for Arc {
    /// Along the straight line.
    fn default() -> Self {
        let climb = Climb { share: 0.5, delay: 0.0 };
        Self { sloped: 1.0, over: 0.0, climb: 0.0, rise: climb, fall: climb }
    }
}

impl Arc {
    /// The phase of the clip's swing that the sole is at.
    pub fn delayed(&self, phase: f32) -> f32 {
        (phase - self.rise.delay) / (1.0 - self.rise.delay - self.fall.delay)
    }

    /// Over the first foothold. `gone` is the share of the way, and `difference` the second foothold's height.
    pub fn height(&self, phase: f32, gone: f32, difference: f32) -> f32 {
        let stepped = difference * (1.0 - self.sloped);
        difference * self.sloped * gone + (stepped.max(0.0) + self.over) * smoothstep(0.0, self.rise.share, phase)
            - ((-stepped).max(0.0) + self.over) * smoothstep(1.0 - self.fall.share, 1.0, phase)
    }

    /// `extent` is along the corridor.
    pub fn over(corridor: &Corridor, from: &SolePlace, to: &SolePlace, extent: Extent, progress: &Progress) -> Self {
        if corridor.space.along_of(to.centre) < corridor.space.along_of(from.centre) {
            // A step back is a step forward with time reversed.
            let forward = Self::over(corridor, to, from, extent, progress);
            return Self { rise: forward.fall, fall: forward.rise, ..forward };
        }
        let way = Way::new(corridor, from, to, extent);
        let stepped = way.difference * (1.0 - way.sloped);
        // On the stack, since a frame allocates nothing.
        let (mut room, mut count) = ([Vec2::ZERO; MAX_NEEDS], 0);
        way.visit_needs(corridor, |need| {
            room[count] = need;
            count += 1;
        });
        let needs = &room[..count];
        let peak = needs.iter().map(|need| need.y).fold(stepped.max(0.0), f32::max);
        let (up, down) = (peak, peak - stepped);
        if up.max(down) <= FLUSH {
            return Self::default();
        }
        // In proportion to the roots of their heights, both have the same acceleration.
        let rise_share = (up.sqrt() / (up.sqrt() + down.sqrt())).clamp(LEAST_SHARE, 1.0 - LEAST_SHARE);
        let longest = DELAYS[DELAYS.len() - 1];
        let delays = DELAYS.map(|delay| delay * (MAX_LAG / (longest * way.length)).min(1.0));
        let mut rises = delays.map(|delay| Climb { share: if down > FLUSH { rise_share } else { 1.0 }, delay });
        let mut falls = delays.map(|delay| Climb { share: if up > FLUSH { 1.0 - rise_share } else { 1.0 }, delay });
        let mut fall = falls[0];
        let mut rise = rises[0];
        // Each delay shortens the other's time, so the longer climb is settled first.
        for is_rise in [up >= down, up < down] {
            let (climbs, other, start, height) =
                if is_rise { (&mut rises, fall, 0.0, up) } else { (&mut falls, rise, stepped, down) };
            // Of the needs that have been met, the last. One that is no higher and comes no sooner asks for no more.
            let mut met = Vec2::new(0.0, start + FLUSH);
            for need in needs {
                let gone = if is_rise { need.x } else { way.length - need.x };
                if need.y > start + FLUSH && (need.y > met.y || gone < met.x) {
                    met = Vec2::new(gone, need.y);
                    let phase = progress.phase_at(need.x / way.length);
                    let phase = if is_rise { phase } else { 1.0 - phase };
                    let part = inverse_smoothstep((need.y - start) / height);
                    for climb in climbs.iter_mut() {
                        let arrival = climb.delay + phase * (1.0 - climb.delay - other.delay);
                        climb.share = climb.share.min(arrival / part);
                    }
                }
            }
            let cost = |climb: &Climb| {
                let forward = way.length / (1.0 - climb.delay - other.delay).powi(2);
                Vec2::new(forward, height / climb.share.powi(2).max(f32::MIN_POSITIVE)).length()
            };
            let best = climbs.iter().copied().min_by(|a, b| cost(a).total_cmp(&cost(b))).unwrap_or(other);
            *(if is_rise { &mut rise } else { &mut fall }) = Climb { share: best.share.max(LEAST_SHARE), ..best };
        }
        Self { sloped: way.sloped, over: peak - stepped.max(0.0), climb: up.max(down), rise, fall }
    }
}

fn inverse_smoothstep(value: f32) -> f32 {
    0.5 - ((1.0 - 2.0 * value.min(1.0)).asin() / 3.0).sin()
}

/// Two footholds in a corridor's space.
struct Way {
    start: f32,
    length: f32,
    from: Ground,
    to: Ground,
    difference: f32,
    sloped: f32,
    extent: Extent,
}

impl Way {
    fn new(corridor: &Corridor, from: &SolePlace, to: &SolePlace, extent: Extent) -> Self {
        let space = &corridor.space;
        let [start, end] = [from, to].map(|place| space.along_of(place.centre));
        let (from, to) = (space.ground_of(&from.plane(), 0.0, start), space.ground_of(&to.plane(), 0.0, end));
        let (length, difference) = ((end - start).max(2.0 * LEAST_GAP), to.height - from.height);
        let by_slope = from.slope.midpoint(to.slope) * length;
        let sloped = if difference.abs() > FLUSH { (by_slope / difference).clamp(0.0, 1.0) } else { 1.0 };
        Self { start, length, from, to, difference, sloped, extent }
    }

    /// A step whose place is known only roughly is not under either foothold, since the sole fits there.
    fn corner_of(&self, span: &Span) -> Option<Vec2> {
        let corner = span.corner()?;
        let room = self.extent.half + LEAST_GAP;
        let along = match span.has_step() {
            true if span.rise() > 0.0 => corner.x.max((self.start + room).min(span.to.along)),
            true => corner.x.min((self.start + self.length - room).max(span.from.along)),
            false => corner.x,
        };
        Some(corner.with_x(along))
    }

    /// Gives how high the sole's middle must be when it has gone how far, over the slope that it follows. Each point of
    /// the ground is met by the leading end of the sole, and left by the trailing one.
    fn visit_needs(&self, corridor: &Corridor, mut visit: impl FnMut(Vec2)) {
        let slope = self.difference * self.sloped / self.length;
        let stepped = self.difference * (1.0 - self.sloped);
        let mut meet = |left: f32, point: Vec2| {
            let (along, height) = (point.x - self.start, point.y - self.from.height);
            let over =
                |ground: &Ground, run: f32| point.y - ground.height - ground.slope * run - ground.cross_slope * left;
            let is_beside_first = along.abs() < self.extent.half && over(&self.from, along) > FLUSH;
            let is_beside_second =
                (along - self.length).abs() < self.extent.half && over(&self.to, along - self.length) > FLUSH;
            if is_beside_first || is_beside_second {
                return;
            }
            for (end, room) in [(1.0, self.extent.ahead), (-1.0, self.extent.behind)] {
                let gone = along - end * self.extent.half;
                if gone <= 0.0 || gone >= self.length {
                    continue;
                }
                let share = gone / self.length;
                let pitch = self.from.slope + (self.to.slope - self.from.slope) * share;
                let roll = self.from.cross_slope + (self.to.cross_slope - self.from.cross_slope) * share;
                let need = height - pitch * end * self.extent.half - roll * left - slope * gone;
                if need > stepped.min(0.0) + FLUSH {
                    let margin = SOLE_MARGIN + room * smoothstep(0.0, TALL, need - stepped.min(0.0));
                    let gone = (gone - end * margin).max(LEAST_GAP).min(self.length - LEAST_GAP);
                    let room = smoothstep(0.0, CLEARANCE_RAMP, gone.min(self.length - gone));
                    visit(Vec2::new(gone, need + (CLEARANCE * room).min(need - stepped.min(0.0))));
                }
            }
        };
        for (index, (rail, side)) in corridor.rails.iter().zip(RAIL_SIDES).enumerate() {
            let left = side * corridor.half_width;
            rail.found().for_each(|found| meet(left, Vec2::new(found.along, found.ground.height)));
            // The outer rails know a step better than the middle one does.
            let is_vague = index == MIDDLE_RAIL;
            let spans = rail.spans().filter(|span| !(is_vague && span.has_step()));
            spans.filter_map(|span| self.corner_of(&span)).for_each(|corner| meet(left, corner));
        }
    }
}
