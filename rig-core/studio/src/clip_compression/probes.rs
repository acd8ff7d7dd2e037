//! The times at which a compressed clip is compared with its source.
//!
//! The runtime plays a curve as short straight pieces, and may cut the two clips' curves at different places. So the
//! worst error can be anywhere between two keys, and there must be several probes on each piece.

use glam::Vec4;
use rigsmith_core::internal::model::{Channel, Clip, Interpolation, Track};

/// Each interval has a probe at its start and one in its middle.
const MIN_PROBES: usize = 2;
const MAX_PROBES: usize = 256;
/// For each unit of distance between two quaternions.
const PROBES_PER_ARC: f32 = 32.0;
/// For the square root of how far a cubic leaves its chord, as a part of its range.
const PROBES_PER_BEND: f32 = 1000.0;
/// Where in an interval that is looked at.
const BEND_SAMPLES: [f32; 3] = [0.2, 0.5, 0.8];

/// In rising order: every key, the moment before every jump, and times between the keys.
pub fn probe_times(clip: &Clip) -> Vec<f32> {
    let mut moving: Vec<&Track> = clip.tracks().iter().filter(|track| !track.is_constant()).collect();
    moving.sort_by_key(|track| track.times.len());
    let mut probes = vec![0.0];
    for tracks in moving.chunk_by(|a, b| a.times == b.times) {
        let times = &tracks[0].times;
        let ranges: Vec<f32> = tracks.iter().map(|track| range(track)).collect();
        for (key, (&from, &to)) in times.iter().zip(&times[1..]).enumerate() {
            let needs = tracks.iter().zip(&ranges).map(|(track, &range)| probes_needed(track, key, range));
            let count = (needs.fold(0.0, f32::max).ceil() as usize).clamp(MIN_PROBES, MAX_PROBES);
            probes.extend((0..count).map(|probe| from + (to - from) * probe as f32 / count as f32));
            if from == to || tracks.iter().any(|track| track.interpolation == Interpolation::Step) {
                probes.push(to.next_down());
            }
        }
        probes.extend(times.last());
    }
    probes.sort_unstable_by(f32::total_cmp);
    probes.dedup();
    probes
}

/// How far a track's values spread, in the component where they spread most. It is 1 for a rotation.
pub fn range(track: &Track) -> f32 {
    if matches!(track.channel, Channel::Rotation(_)) {
        return 1.0;
    }
    let keys = (0..track.times.len()).map(|key| track.key(key));
    let (low, high) = keys.fold((Vec4::MAX, Vec4::MIN), |(low, high), key| (low.min(key), high.max(key)));
    (high - low).max_element().max(f32::MIN_POSITIVE)
}

/// For the interval that starts at `key`.
fn probes_needed(track: &Track, key: usize, range: f32) -> f32 {
    let (a, b) = (track.key(key), track.key(key + 1));
    match (track.interpolation, track.channel) {
        (Interpolation::Linear, Channel::Rotation(_)) => PROBES_PER_ARC * a.distance(b).min(a.distance(-b)),
        (Interpolation::Cubic, _) => {
            let (from, to) = (track.times[key], track.times[key + 1]);
            let bends = BEND_SAMPLES.map(|part| track.at(from + (to - from) * part).distance(a.lerp(b, part)));
            PROBES_PER_BEND * (bends.into_iter().fold(0.0, f32::max) / range).sqrt()
        }
        _ => 0.0,
    }
}
