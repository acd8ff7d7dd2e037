//! Making tracks, and choosing the times of their keys.

use glam::Vec4;
use rigsmith_core::internal::model::{Channel, Clip, Interpolation, Track, frame_times, keep_signs_continuous};

/// Keys a second at which a cubic track is written out as a linear one.
const CURVE_RATE: f32 = 240.0;
/// The fewest keys a second that a tool gives a track which it works out anew.
pub const FRAME_RATE: f32 = 30.0;
/// The most keys that are put between two others, which bounds the memory.
const MAX_PIECES: f32 = 256.0;

/// A clip with the name and the length of another. Of two tracks on one channel, the later is kept.
pub fn with_tracks(clip: &Clip, tracks: Vec<Track>) -> Clip {
    let mut result = Clip::new(&clip.name, tracks);
    result.duration = clip.duration;
    result
}

pub fn renamed(clip: &Clip, name: &str) -> Clip {
    let mut result = with_tracks(clip, clip.tracks().to_vec());
    name.clone_into(&mut result.name);
    result
}

pub fn track_of(channel: Channel, interpolation: Interpolation, times: Vec<f32>, mut values: Vec<Vec4>) -> Track {
    if matches!(channel, Channel::Rotation(_)) {
        keep_signs_continuous(&mut values);
    }
    Track { channel, interpolation, times, values }
}

/// The times, with others spread evenly between those that are further apart than `rate` a second.
pub fn filled(times: &[f32], rate: f32) -> Vec<f32> {
    let mut all = Vec::with_capacity(times.len());
    for pair in times.windows(2) {
        let gap = pair[1] - pair[0];
        let pieces = (gap * rate).round().clamp(1.0, MAX_PIECES);
        all.extend((0..pieces as usize).map(|piece| pair[0] + gap * piece as f32 / pieces));
    }
    all.extend(times.last());
    all
}

/// The part of a track between two times, with a key on each. A cubic track becomes a linear one.
pub fn section(track: &Track, start: f32, end: f32) -> Track {
    let inside = (0..track.times.len()).filter(|&key| start < track.times[key] && track.times[key] < end);
    let mut times = vec![start];
    times.extend(inside.clone().map(|key| track.times[key]));
    times.push(end);
    if track.interpolation == Interpolation::Cubic {
        let times = if track.is_constant() { times } else { filled(&times, CURVE_RATE) };
        let values = times.iter().map(|&time| track.at(time)).collect();
        return track_of(track.channel, Interpolation::Linear, times, values);
    }
    let mut values = vec![track.at(start)];
    values.extend(inside.map(|key| track.key(key)));
    values.push(track.at(end));
    track_of(track.channel, track.interpolation, times, values)
}

/// The same motion as a linear track.
pub fn as_linear(track: &Track) -> Track {
    let mut times = track.times.clone();
    match track.interpolation {
        Interpolation::Linear => return track.clone(),
        _ if track.is_constant() => {}
        Interpolation::Cubic => times = filled(&times, CURVE_RATE),
        Interpolation::Step => times.extend(track.times[1..].iter().map(|time| time.next_down())),
    }
    times.sort_by(f32::total_cmp);
    times.dedup();
    let values = times.iter().map(|&time| track.at(time)).collect();
    track_of(track.channel, Interpolation::Linear, times, values)
}

/// The times at which a tool looks at the whole pose: those of the track with the most keys, with its gaps filled.
pub fn pose_times(clip: &Clip) -> Vec<f32> {
    let densest = clip.tracks().iter().max_by_key(|track| track.times.len());
    let inside = densest.into_iter().flat_map(|track| &track.times).filter(|&&time| 0.0 < time && time < clip.duration);
    let mut times = vec![0.0];
    times.extend(inside);
    times.push(clip.duration);
    times.dedup();
    filled(&times, FRAME_RATE)
}

/// Times at which linear keys give the whole clip again.
pub fn linear_key_times(clip: &Clip) -> Vec<f32> {
    let mut times = vec![0.0, clip.duration];
    for track in clip.tracks() {
        times.extend(&track.times);
        if track.interpolation == Interpolation::Step {
            times.extend(track.times.iter().map(|time| time.next_down()));
        }
    }
    if clip.tracks().iter().any(|track| track.interpolation == Interpolation::Cubic) {
        times.extend(frame_times(clip.duration, CURVE_RATE));
    }
    times.retain(|time| (0.0..=clip.duration).contains(time));
    times.sort_by(f32::total_cmp);
    times.dedup();
    times
}
