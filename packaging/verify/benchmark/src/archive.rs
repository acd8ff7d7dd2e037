//! Our skeletons and clips as ozz's archives, since its Rust port has no builder.

use std::f32::consts::{FRAC_1_SQRT_2, SQRT_2};
use std::io::Cursor;

use glam::Vec4;
use ozz_animation_rs::{Animation, Archive, OzzError};
use rigsmith_core::internal::model::{Channel, Clip, JointId, LANES, Skeleton, keep_signs_continuous};

const LITTLE_ENDIAN: u8 = 1;

fn header(tag: &str, version: u32) -> Vec<u8> {
    [&[LITTLE_ENDIAN], tag.as_bytes(), &[0], &version.to_le_bytes()].concat()
}

fn whole(number: usize) -> [u8; 4] {
    (number as u32).to_le_bytes()
}

pub fn skeleton(skeleton: &Skeleton) -> Result<ozz_animation_rs::Skeleton, OzzError> {
    let mut bytes = header(ozz_animation_rs::Skeleton::tag(), ozz_animation_rs::Skeleton::version());
    let names: String = skeleton.joints().map(|joint| format!("{}\0", joint.index())).collect();
    bytes.extend([&whole(skeleton.len()), &whole(names.len()), names.as_bytes()].concat());
    bytes.extend(skeleton.parents().iter().flat_map(|parent| parent.map_or(-1, |parent| parent as i16).to_le_bytes()));
    // Both lay a pose out in the same way.
    let rows = skeleton.rest().groups().as_flattened().iter();
    bytes.extend(rows.flat_map(|row| row.to_array()).flat_map(f32::to_le_bytes));
    ozz_animation_rs::Skeleton::from_archive(&mut Archive::new(Cursor::new(bytes))?)
}

/// The three smallest components in 15 bits each, after the index and the sign of the largest.
fn packed_rotation(rotation: Vec4) -> [u16; 3] {
    let largest = rotation.abs().max_position();
    let others = (0..4).filter(|&axis| axis != largest);
    let quantised = others.map(|axis| ((rotation[axis] + FRAC_1_SQRT_2) / SQRT_2 * 32767.0).round() as u64);
    let flags = largest as u64 | u64::from(rotation[largest] < 0.0) << 2;
    let bits = quantised.zip([3, 18, 33]).fold(flags, |bits, (value, shift)| bits | value.min(32767) << shift);
    [0, 16, 32].map(|shift| (bits >> shift) as u16)
}

/// A channel's times and values. Keys that change nothing are left out, as ozz's own optimiser would leave them.
fn keys(skeleton: &Skeleton, clip: &Clip, channel: Channel) -> Vec<(f32, Vec4)> {
    let track = clip.tracks().iter().find(|track| track.channel == channel);
    let inner = track.iter().filter(|track| !track.is_constant()).flat_map(|track| &track.times);
    let inner = inner.copied().filter(|&time| 0.0 < time && time < clip.duration);
    let times: Vec<f32> = [0.0].into_iter().chain(inner).chain([clip.duration]).collect();
    let at = |&time: &f32| track.map_or_else(|| channel.read(skeleton.rest(), &[]), |track| track.at(time));
    let mut values: Vec<Vec4> = times.iter().map(at).collect();
    if matches!(channel, Channel::Rotation(_)) {
        keep_signs_continuous(&mut values);
    }
    let same = |a: usize, b: usize| values[a].abs_diff_eq(values[b], 1e-5);
    let is_needed = |&key: &usize| key == 0 || key + 1 == times.len() || !(same(key, key - 1) && same(key, key + 1));
    (0..times.len()).filter(is_needed).map(|key| (times[key], values[key])).collect()
}

pub fn animation(skeleton: &Skeleton, clip: &Clip) -> Result<Animation, OzzError> {
    let kinds: [fn(JointId) -> Channel; 3] = [Channel::Translation, Channel::Rotation, Channel::Scale];
    // Each key is ordered by the time of the key before it on its track, which is when the sampler needs it.
    let streams = kinds.map(|kind| {
        let mut stream = Vec::new();
        for track in 0..skeleton.len().next_multiple_of(LANES) {
            let keys = keys(skeleton, clip, kind(JointId::new(track.min(skeleton.len() - 1))));
            let needed_at = [-1.0].into_iter().chain(keys.iter().map(|key| key.0));
            stream.extend(needed_at.zip(&keys).map(|(needed_at, &(time, value))| (needed_at, track, time, value)));
        }
        stream.sort_by(|a, b| a.0.total_cmp(&b.0));
        stream
    });
    let mut times: Vec<f32> = streams.iter().flatten().map(|key| key.2).collect();
    times.sort_by(f32::total_cmp);
    times.dedup();

    let mut bytes = header(Animation::tag(), Animation::version());
    bytes.extend(clip.duration.to_le_bytes());
    let counts = [skeleton.len(), 0, times.len()].into_iter().chain(streams.iter().map(Vec::len)).chain([0; 6]);
    bytes.extend(counts.flat_map(whole));
    bytes.extend(times.iter().flat_map(|time| (time / clip.duration).to_le_bytes()));
    for (kind, stream) in streams.iter().enumerate() {
        let width = if times.len() <= usize::from(u8::MAX) { 1 } else { 2 };
        bytes.extend(
            stream.iter().flat_map(|key| whole(times.partition_point(|&time| time < key.2)).into_iter().take(width)),
        );
        let mut last = vec![None; skeleton.len() + LANES];
        for (index, key) in stream.iter().enumerate() {
            bytes.extend(last[key.1].replace(index).map_or(0, |last| (index - last) as u16).to_le_bytes());
        }
        // The interval of its seek table, which is empty.
        bytes.extend(1.0_f32.to_le_bytes());
        let halves = |value: Vec4| value.truncate().to_array().map(|number| half::f16::from_f32(number).to_bits());
        let packed = stream.iter().flat_map(|key| if kind == 1 { packed_rotation(key.3) } else { halves(key.3) });
        bytes.extend(packed.flat_map(u16::to_le_bytes));
    }
    Animation::from_archive(&mut Archive::new(Cursor::new(bytes))?)
}
