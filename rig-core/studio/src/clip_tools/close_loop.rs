//! Making a clip end in the pose that it starts in. Each track's miss is eased out over the last seconds, on top of its
//! own motion, so the clip keeps its length and its detail.

use std::collections::BTreeMap;

use glam::{Quat, Vec3A, Vec4};
use rigsmith_core::internal::math::{axis_angle, smoothstep, unit};
use rigsmith_core::internal::model::{Channel, Clip, Interpolation, Track};

use super::body::Body;
use super::keys::{FRAME_RATE, filled, pose_times, section, track_of, with_tracks};
use super::path::{Path, SWAY};
use super::travel::carriers;

/// With a `body`, its travel is kept: the last pose is the first, moved to where the clip has got to.
pub fn closed(clip: &Clip, seconds: f32, body: Option<&Body>) -> Clip {
    if clip.duration <= 0.0 {
        return clip.clone();
    }
    let arrivals = body.map(|body| arrivals(body, clip)).unwrap_or_default();
    let from = (clip.duration - seconds).clamp(0.0, clip.duration.next_down());
    let close = |track: &Track| {
        let wanted = arrivals.get(&track.channel).copied().unwrap_or_else(|| track.at(0.0));
        if track.at(clip.duration) == wanted { track.clone() } else { eased(track, wanted, from, clip.duration) }
    };
    with_tracks(clip, clip.tracks().iter().map(close).collect())
}

/// The last values of the channels that hold the travel.
fn arrivals(body: &Body, clip: &Clip) -> BTreeMap<Channel, Vec4> {
    let skeleton = body.skeleton;
    let Path { places, is_root_motion } = Path::of(body, clip, &pose_times(clip));
    if is_root_motion {
        let is_the_roots = |track: &&Track| {
            track.channel.joint().zip(body.base).is_some_and(|(joint, base)| skeleton.carries(joint, base))
        };
        let tracks = clip.tracks().iter().filter(is_the_roots);
        return tracks.map(|track| (track.channel, track.at(clip.duration))).collect();
    }
    let (first, last) = (places[0], places[places.len() - 1]);
    let shift = last.shift - first.shift;
    let shift = if shift.length() < SWAY * body.leg { Vec3A::ZERO } else { shift };
    let turn = axis_angle(body.up, last.yaw);
    let mut arrivals = BTreeMap::new();
    body.play(clip, &[0.0], |_, pose| {
        let pivot = body.pelvis(pose);
        for joint in carriers(body, clip, false) {
            pose.turn_later(skeleton, joint, turn);
            pose.move_to(skeleton, joint, pivot + shift + turn * (pose.position(joint) - pivot));
            for channel in [Channel::Translation(joint), Channel::Rotation(joint)] {
                arrivals.insert(channel, channel.read(&pose.local, &[]));
            }
        }
    });
    arrivals
}

/// The track, unchanged up to `from`, and with the value `wanted` at `end`.
fn eased(track: &Track, wanted: Vec4, from: f32, end: f32) -> Track {
    let Track { channel, interpolation, mut times, mut values } = section(track, 0.0, from);
    let mut tail = section(track, from, end).times;
    if interpolation != Interpolation::Step {
        tail = filled(&tail, FRAME_RATE);
    }
    // Both parts have a key where they meet, and a part with no length has two.
    let before = times.partition_point(|&time| time < from);
    times.truncate(before);
    values.truncate(before);
    let found = track.at(end);
    for time in tail {
        let share = smoothstep(from, end, time);
        times.push(time);
        values.push(if matches!(channel, Channel::Rotation(_)) {
            let miss = Quat::from_vec4(wanted) * Quat::from_vec4(found).inverse();
            unit(Quat::IDENTITY.slerp(miss, share) * Quat::from_vec4(track.at(time))).into()
        } else {
            track.at(time) + (wanted - found) * share
        });
    }
    track_of(channel, interpolation, times, values)
}
