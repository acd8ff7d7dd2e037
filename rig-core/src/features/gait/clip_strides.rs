//! The strides of a clip that loops, measured once.
//!
//! In a clip that was made with care the feet stand on the floor at one speed, which tells exactly when each is down.
//! In another they skate, hover or pause, and each is taken to stand while it is low and does not go forward.

use glam::Vec3A;

use super::bind::BoundGait;
use super::footprint::Footprint;
use super::strokes::Strokes;
use super::swing::Swing;
use super::track::{TimedSwing, Track};
use super::watch::{DOWN_HEIGHT, LEAST_SPEED, still_speed};
use crate::model::math::quantile;

/// How often a second a clip is sampled, and the fewest and the most samples.
const RATE: f32 = 120.0;
const MIN_SAMPLES: usize = 64;
const MAX_SAMPLES: usize = 2048;
/// A foot is taken to be down for at least this share of the time. Its floor is the height that it is then under, for
/// a clip whose feet hover.
const DOWN_SHARE: f32 = 0.1;
/// The furthest that floor is from the clip's, in lengths of the leg.
const MAX_HOVER: f32 = 0.1;
/// Feet go back no further than the ground does. This many times as far allows for their overshoot.
const MAX_STROKE: f32 = 1.2;
/// The cosine of the most that the way of the standing feet differs from that of the strokes.
const SAME_WAY: f32 = 0.7;
/// In a loose gait: the share of its way back that a foot is under its floor for, the share of its lift that it stands
/// within, and the share of its mean speed at which it may creep forward as it does.
const LOOSE_DOWN_SHARE: f32 = 0.25;
const LOOSE_LIFT: f32 = 0.25;
const CREEP: f32 = 0.025;

#[derive(Clone, Debug)]
pub struct ClipStrides {
    /// How far the ground passes under it in one play, in model space.
    pub travel: Vec3A,
    /// For each leg, in the order of their times. None is empty.
    swings: Vec<Vec<TimedSwing>>,
}

impl ClipStrides {
    /// How many even samples a clip is measured from.
    pub fn sample_count(seconds: f32) -> usize {
        ((seconds * RATE) as usize).clamp(MIN_SAMPLES, MAX_SAMPLES)
    }

    /// `tracks` has each leg's footprint at each of those. `None` for a clip that does not walk on the spot.
    pub fn measure(gait: &BoundGait, tracks: &[Vec<Footprint>], seconds: f32) -> Option<Self> {
        let dt = seconds / tracks.first()?.len() as f32;
        let tracks: Vec<Track> =
            gait.legs.iter().zip(tracks).map(|(leg, prints)| Track { prints, length: leg.length, dt }).collect();
        let strokes = Strokes::of(&tracks)?;
        let fits_strokes = |strides: &Self| {
            let (direction, distance) = strides.travel.normalize_and_length();
            direction.dot(strokes.direction) > SAME_WAY && strokes.mean_length(&tracks) < MAX_STROKE * distance
        };
        let exact = Self::exact(gait, &tracks, seconds).filter(fits_strokes);
        exact.or_else(|| strokes.are_plain().then(|| Self::loose(gait, &tracks, strokes.direction, seconds))?)
    }

    fn new(gait: &BoundGait, velocity: Vec3A, swings: Vec<Vec<TimedSwing>>, seconds: f32) -> Option<Self> {
        let travels = velocity.is_finite() && velocity.length() > LEAST_SPEED * gait.size();
        (travels && swings.iter().all(|swings| !swings.is_empty())).then(|| Self { travel: velocity * seconds, swings })
    }

    /// By the speed of whichever foot bears the body.
    fn exact(gait: &BoundGait, tracks: &[Track], seconds: f32) -> Option<Self> {
        let top_of = |track: &Track| {
            let floor = quantile(track.prints.iter().map(|print| print.height), DOWN_SHARE).unwrap_or(0.0);
            floor.clamp(0.0, MAX_HOVER * track.length) + DOWN_HEIGHT * track.length
        };
        let feet: Vec<(&Track, f32)> = tracks.iter().map(|track| (track, top_of(track))).collect();
        let bearing = tracks[0].samples().filter_map(|sample| {
            let low = feet.iter().filter(|(track, top)| track.print(sample).height < *top).map(|&(track, _)| track);
            let lowest = low.min_by(|a, b| a.print(sample).mean_height.total_cmp(&b.print(sample).mean_height))?;
            Some(-lowest.velocity(sample))
        });
        let velocities: Vec<Vec3A> = bearing.collect();
        // The median, since a foot that skims the floor goes the other way, and faster.
        let median = |axis: usize| quantile(velocities.iter().map(|velocity| velocity[axis]), 0.5).unwrap_or(0.0);
        let velocity = gait.straightened(Vec3A::new(median(0), median(1), median(2)));
        let swings_of = |&(track, top): &(&Track, f32)| {
            let slow = still_speed(track.length, velocity);
            let stands =
                |sample| track.print(sample).height < top && (track.velocity(sample) + velocity).length() < slow;
            track.swings(velocity, stands)
        };
        Self::new(gait, velocity, feet.iter().map(swings_of).collect(), seconds)
    }

    /// By the mean speed at which the feet go back.
    fn loose(gait: &BoundGait, tracks: &[Track], direction: Vec3A, seconds: f32) -> Option<Self> {
        let direction = gait.straightened(direction).normalize();
        let stances: Vec<Vec<bool>> = tracks.iter().map(|track| loose_stance(track, direction)).collect();
        let speed_of = |(track, stance): (&Track, &Vec<bool>)| {
            let standing = || track.samples().filter(|&sample| stance[sample]);
            -standing().map(|sample| track.velocity(sample).dot(direction)).sum::<f32>() / standing().count() as f32
        };
        let velocity = direction * (tracks.iter().zip(&stances).map(speed_of).sum::<f32>() / tracks.len() as f32);
        let swings_of = |(track, stance): (&Track, &Vec<bool>)| {
            let mut swings = track.swings(velocity, |sample| stance[sample % stance.len()]);
            // A foot that is planted keeps to the common speed, so its stance is stretched to that about its middle.
            for TimedSwing { swing, .. } in &mut swings {
                let middle = swing.lift_off.midpoint(swing.landing);
                let half = velocity * (0.5 * (swing.cycle_seconds - swing.seconds));
                (swing.lift_off, swing.landing) = (middle - half, middle + half);
            }
            swings
        };
        Self::new(gait, velocity, tracks.iter().zip(&stances).map(swings_of).collect(), seconds)
    }

    /// A leg's swing that is under way at a time in plays, or else its next one, with the plays until it lands.
    pub fn next_landing(&self, leg: usize, plays: f64) -> Option<(f32, &Swing)> {
        let now = (plays - plays.floor()) as f32;
        let swings = self.swings.get(leg)?;
        let later = swings.iter().find(|timed| timed.lands > now).map(|timed| (timed.lands - now, &timed.swing));
        later.or_else(|| swings.first().map(|timed| (timed.lands + 1.0 - now, &timed.swing)))
    }
}

/// For each sample, whether the foot is low, wherever its own floor is, and does not go forward.
fn loose_stance(track: &Track, direction: Vec3A) -> Vec<bool> {
    let gone = |sample: usize| track.shift(sample).dot(direction);
    let creep = CREEP * track.samples().map(|sample| gone(sample).abs()).sum::<f32>() / track.prints.len() as f32;
    let height = |sample: usize| track.print(sample).height;
    let going_back = track.samples().filter(|&sample| gone(sample) <= creep);
    let floor = quantile(going_back.map(height), LOOSE_DOWN_SHARE).unwrap_or(0.0);
    let lift = track.samples().map(height).fold(floor, f32::max) - floor;
    let top = floor + (LOOSE_LIFT * lift).max(DOWN_HEIGHT * track.length);
    track.samples().map(|sample| gone(sample) <= creep && height(sample) < top).collect()
}
