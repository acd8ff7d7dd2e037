//! A clip's way over the floor, apart from the body's sway.
//!
//! A root bone's path is the animator's own. The hips' path is the straight line between its ends, plus a moving average
//! of what departs from that line. The departure is continued past each end by point reflection, so the ends are exact.

use std::f32::consts::{PI, TAU};

use glam::{Quat, Vec3A, Vec4};
use rigsmith_core::internal::math::{reject, twist_about};
use rigsmith_core::internal::model::{Clip, Posed};

use super::body::Body;

/// The width of the moving average: about one stride, so that its sway cancels.
const STRIDE_SECONDS: f32 = 1.0;
/// Hips that stay within this many leg lengths of a line, and this many radians of a heading, only sway.
pub const SWAY: f32 = 0.15;
const SWAY_ANGLE: f32 = PI / 6.0;
/// A root that stays within this many leg lengths and radians of its rest makes no root motion.
const STILL: f32 = 0.01;
/// The cosine of the lean beyond which a body has no heading, as in a roll or a fall.
const UPRIGHT: f32 = 0.5;

/// Where a body is, from where it rests.
#[derive(Clone, Copy, Debug, Default)]
pub struct Placement {
    pub shift: Vec3A,
    /// In radians about the body's up. It counts whole turns.
    pub yaw: f32,
}

pub struct Path {
    /// One for each time. Level with the floor.
    pub places: Vec<Placement>,
    /// Whether it is the root that travels, and not the hips.
    pub is_root_motion: bool,
}

impl Path {
    pub fn of(body: &Body, clip: &Clip, times: &[f32]) -> Self {
        let level = |place: Placement| Placement { shift: reject(place.shift, body.up), ..place };
        let hips: Vec<Placement> = hips_places(body, clip, times).into_iter().map(level).collect();
        if let Some(root) = root_motion(body, clip, times) {
            let places: Vec<Placement> = root.into_iter().map(level).collect();
            let lead = |frame: usize| hips[frame].shift - places[frame].shift;
            // A root that stirs while the hips walk away from it is not what travels.
            if (0..times.len()).all(|frame| lead(frame).distance(lead(0)) < 2.0 * body.leg) {
                return Self { places, is_root_motion: true };
            }
        }
        Self { places: without_sway(&hips, times, body.leg), is_root_motion: false }
    }
}

/// The root's place at each time, with its height. `None` if it stays at rest.
pub fn root_motion(body: &Body, clip: &Clip, times: &[f32]) -> Option<Vec<Placement>> {
    let base = body.base?;
    let mut keyed = clip.tracks().iter().filter_map(|track| track.channel.joint());
    keyed.find(|&joint| body.skeleton.carries(joint, base))?;
    let mut shifts = Vec::new();
    let mut turns = Vec::new();
    body.play(clip, times, |_, pose| {
        shifts.push(pose.position(base) - body.skeleton.position(base));
        turns.push(pose.turn_from_rest(body.skeleton, base));
    });
    let places = placements(&shifts, &turns, body.up);
    places.iter().any(|place| place.shift.length() > STILL * body.leg || place.yaw.abs() > STILL).then_some(places)
}

fn hips_places(body: &Body, clip: &Clip, times: &[f32]) -> Vec<Placement> {
    let at_rest = body.pelvis(&Posed::at_rest(body.skeleton));
    let mut shifts = Vec::new();
    let mut turns = Vec::new();
    body.play(clip, times, |_, pose| {
        shifts.push(body.pelvis(pose) - at_rest);
        turns.push(pose.turn_from_rest(body.skeleton, body.hips));
    });
    placements(&shifts, &turns, body.up)
}

/// The heading is held while the body is not upright.
fn placements(shifts: &[Vec3A], turns: &[Quat], up: Vec3A) -> Vec<Placement> {
    let mut yaw = 0.0;
    let place = |(&shift, &turn): (&Vec3A, &Quat)| {
        if (turn * up).dot(up) > UPRIGHT {
            yaw += (twist_about(up, turn) - yaw + PI).rem_euclid(TAU) - PI;
        }
        Placement { shift, yaw }
    };
    shifts.iter().zip(turns).map(place).collect()
}

/// Its yaw starts at 0, since hips that stand at an angle have not turned.
fn without_sway(places: &[Placement], times: &[f32], leg: f32) -> Vec<Placement> {
    let first_yaw = places[0].yaw;
    let turns = places.iter().any(|place| (place.yaw - first_yaw).abs() > SWAY_ANGLE);
    // Shift and yaw are smoothed as one vector.
    let packed = |place: &Placement| place.shift.extend(if turns { place.yaw - first_yaw } else { 0.0 });
    let (first, last) = (packed(&places[0]), packed(&places[places.len() - 1]));
    let duration = times[times.len() - 1].max(f32::MIN_POSITIVE);
    let line = |time: f32| first.lerp(last, time / duration);
    let departures: Vec<Vec4> = places.iter().zip(times).map(|(place, &time)| packed(place) - line(time)).collect();
    let is_straight = departures.iter().all(|off| off.truncate().length() < SWAY * leg && off.w.abs() < SWAY_ANGLE);
    let place = |&time: &f32| {
        let bend = if is_straight { Vec4::ZERO } else { moving_average(&departures, times, time) };
        let smooth = line(time) + bend;
        Placement { shift: Vec3A::from_vec4(smooth), yaw: smooth.w }
    };
    times.iter().map(place).collect()
}

/// `values` are 0 at both ends.
fn moving_average(values: &[Vec4], times: &[f32], centre: f32) -> Vec4 {
    const SAMPLES: usize = 32;
    let duration = times[times.len() - 1];
    let within = |time: f32| {
        let next = times.partition_point(|&key| key < time).clamp(1, times.len() - 1);
        let gap = (times[next] - times[next - 1]).max(f32::MIN_POSITIVE);
        values[next - 1].lerp(values[next], ((time - times[next - 1]) / gap).clamp(0.0, 1.0))
    };
    let reflected = |time: f32| {
        if time < 0.0 {
            -within(-time)
        } else if time > duration {
            -within(2.0 * duration - time)
        } else {
            within(time)
        }
    };
    // A short clip, such as a lunge, has no stride to cancel, and a wide window would flatten it.
    let width = STRIDE_SECONDS.min(0.25 * duration);
    let offsets = (0..SAMPLES).map(|sample| width * ((sample as f32 + 0.5) / SAMPLES as f32 - 0.5));
    offsets.map(|offset| reflected(centre + offset)).sum::<Vec4>() / SAMPLES as f32
}
