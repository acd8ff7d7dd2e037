//! Clips as frames sample them: linear keys on shared timelines, four joints to a row.

use std::collections::BTreeMap;

use glam::Vec4;
use wide::f32x4;

use super::clip::{Channel, Interpolation, Track, keep_signs_continuous};
use super::ids::JointId;
use super::math::quantile;
use super::pose::{LANES, Pose, ROTATION_ROW, normalize_rows};

/// How far a linear key may stray from glTF's curve: in quaternion units (half radians), or as a fraction of the
/// track's range.
const TOLERANCE: f32 = 4e-5;
/// Exporters bake every channel of every bone, and most then differ from key to key only by rounding: by less than this,
/// in quaternion units or as a fraction of a scale.
const ROUNDING: f32 = 1e-6;
/// The most pieces that one interval is cut into.
const MAX_PIECES: usize = 64;
/// One timeline for the whole clip needs one search a frame. It is used unless it would multiply the keys by more
/// than this, as it would when every track has times of its own.
const MAX_KEY_GROWTH: usize = 4;
/// Below this many keys, growth does not matter.
const FEW_KEYS: usize = 1 << 16;

/// The tracks that write the same rows of a pose, or one shape's track.
struct Block<'a> {
    /// The group and its first row. `None` for a shape.
    place: Option<(usize, usize)>,
    tracks: Vec<&'a Track>,
}

/// Blocks that share a timeline.
#[derive(Clone, Debug, Default)]
struct Section {
    /// A time stands twice where a track steps.
    times: Vec<f32>,
    /// The group and first row of each translation and scale block.
    vectors: Vec<(u32, u32)>,
    /// The group of each rotation block.
    rotations: Vec<u32>,
    shapes: Vec<u32>,
    /// For each time: the rows of the vectors, then those of the rotations.
    rows: Vec<f32x4>,
    /// For each time: a weight for each shape.
    weights: Vec<f32>,
}

#[derive(Clone, Debug)]
pub struct CompiledClip {
    /// The rest pose with the constant tracks applied.
    base: Pose,
    base_weights: Vec<f32>,
    sections: Vec<Section>,
}

impl CompiledClip {
    pub fn new(tracks: &[Track], rest: &Pose, rest_weights: &[f32]) -> Self {
        let (mut base, mut base_weights) = (rest.clone(), rest_weights.to_vec());
        let mut by_place = BTreeMap::<_, Vec<&Track>>::new();
        let mut blocks = Vec::new();
        let lengths = (0..rest.len()).map(|joint| rest.translation(JointId::new(joint)).length());
        let usual_length = quantile(lengths.filter(|&length| length > 0.0), 0.5).unwrap_or(0.0);
        for track in tracks {
            match (track.channel, track.channel.rows(), is_still(track, usual_length)) {
                (_, Some(rows), true) => base.write(rows.joint, rows.first, &track.at(0.0).to_array()[..rows.count]),
                (_, Some(rows), false) => {
                    by_place.entry((rows.joint.index() / LANES, rows.first)).or_default().push(track)
                }
                (Channel::Weight(shape), _, true) => base_weights[shape] = track.key(0).x,
                _ => blocks.push(Block { place: None, tracks: vec![track] }),
            }
        }
        blocks.extend(by_place.into_iter().map(|(place, tracks)| Block { place: Some(place), tracks }));
        // Shapes, then vectors, then rotations: the order of a section's rows.
        blocks.sort_by_key(|block| block.place.map(|(_, row)| row == ROTATION_ROW));

        let separate_keys: usize = blocks.iter().map(|block| key_times(std::slice::from_ref(block)).len()).sum();
        let shared_keys = key_times(&blocks).len() * blocks.len();
        let together =
            if shared_keys <= FEW_KEYS.max(separate_keys * MAX_KEY_GROWTH) { blocks.len().max(1) } else { 1 };
        let sections = blocks.chunks(together).map(|blocks| Section::new(blocks, &base)).collect();
        Self { base, base_weights, sections }
    }

    /// Writes the whole pose and every shape's weight. Times outside the clip give its ends.
    pub fn sample(&self, time: f32, pose: &mut Pose, weights: &mut [f32]) {
        pose.clone_from(&self.base);
        weights.copy_from_slice(&self.base_weights);
        for section in &self.sections {
            section.sample(time, pose, weights);
        }
    }
}

/// Whether a track is constant but for rounding. `usual_length` is that of the skeleton's bones.
fn is_still(track: &Track, usual_length: f32) -> bool {
    let first = track.key(0);
    let noise = match track.channel {
        _ if track.interpolation == Interpolation::Cubic => return track.is_constant(),
        // A translation has the rounding of the model-space positions that it was made from.
        Channel::Translation(_) => TOLERANCE * first.length().min(usual_length),
        Channel::Rotation(_) => ROUNDING,
        Channel::Scale(_) => ROUNDING * first.truncate().abs().min_element(),
        Channel::Weight(_) => 0.0,
    };
    track.values.iter().all(|value| value.abs_diff_eq(first, noise))
}

fn key_times(blocks: &[Block]) -> Vec<f32> {
    let mut lists: Vec<&[f32]> = blocks.iter().flat_map(|block| &block.tracks).map(|track| &track.times[..]).collect();
    lists.dedup();
    let mut times = lists.concat();
    times.sort_unstable_by(f32::total_cmp);
    times.dedup();
    times
}

/// The size against which a track's error is judged.
fn range(track: &Track) -> f32 {
    if matches!(track.channel, Channel::Rotation(_)) {
        return 1.0;
    }
    let keys = (0..track.times.len()).map(|index| track.key(index));
    let (low, high) = keys.fold((Vec4::MAX, Vec4::MIN), |(low, high), key| (low.min(key), high.max(key)));
    (high - low).max_element().max(high.abs().max_element() * 1e-2).max(f32::MIN_POSITIVE)
}

/// How many straight pieces follow a track between two times that have no key between them.
fn pieces(track: &Track, range: f32, from: f32, to: f32) -> usize {
    let is_rotation = matches!(track.channel, Channel::Rotation(_));
    let (a, b) = (track.at(from), track.just_before(to));
    let towards_a = |value: Vec4| if is_rotation && value.dot(a) < 0.0 { -value } else { value };
    let needed = if track.interpolation == Interpolation::Cubic {
        let error = |t: f32| {
            let straight = a.lerp(towards_a(b), t);
            let straight = if is_rotation { straight.normalize_or_zero() } else { straight };
            towards_a(track.at(from + (to - from) * t)).distance(straight)
        };
        // The error falls with the square of the pieces. An S curve bends most at its ends, where these samples
        // see a fraction of it; hence the margin.
        (8.0 * error(0.2).max(error(0.5)).max(error(0.8)) / (range * TOLERANCE)).sqrt()
    } else {
        // A normalised lerp over an arc of c radians on the unit sphere strays from slerp by at most 0.016 c^3.
        a.distance(towards_a(b)) * 1.12 * (0.016 / TOLERANCE).cbrt()
    };
    (needed.ceil() as usize).clamp(1, MAX_PIECES)
}

/// The section's times, each with whether it stands for the moment just before a step.
fn timeline(blocks: &[Block]) -> Vec<(f32, bool)> {
    let tracks = || blocks.iter().flat_map(|block| block.tracks.iter().copied());
    let is_curved = |track: &&Track| match track.interpolation {
        Interpolation::Step => false,
        Interpolation::Linear => matches!(track.channel, Channel::Rotation(_)),
        Interpolation::Cubic => true,
    };
    let can_jump =
        |track: &&Track| track.interpolation == Interpolation::Step || track.times.windows(2).any(|t| t[0] == t[1]);
    let curved: Vec<_> = tracks().filter(is_curved).map(|track| (track, range(track))).collect();
    let jumping: Vec<_> = tracks().filter(can_jump).collect();
    let keys = key_times(blocks);
    let mut times = Vec::with_capacity(keys.len());
    for (index, &time) in keys.iter().enumerate() {
        if jumping.iter().any(|track| track.just_before(time) != track.at(time)) {
            times.push((time, true));
        }
        times.push((time, false));
        if let Some(&next) = keys.get(index + 1) {
            let count = curved.iter().map(|&(track, range)| pieces(track, range, time, next)).max().unwrap_or(1);
            let between = (1..count).map(|piece| time + (next - time) * piece as f32 / count as f32);
            times.extend(between.filter(|&inner| time < inner && inner < next).map(|inner| (inner, false)));
        }
    }
    times
}

impl Section {
    fn new(blocks: &[Block], base: &Pose) -> Self {
        let timeline = timeline(blocks);
        let mut section = Self { times: timeline.iter().map(|&(time, _)| time).collect(), ..Self::default() };
        let values = |track: &Track| {
            let at = |&(time, before): &(f32, bool)| if before { track.just_before(time) } else { track.at(time) };
            let mut values: Vec<Vec4> = timeline.iter().map(at).collect();
            if matches!(track.channel, Channel::Rotation(_)) {
                keep_signs_continuous(&mut values);
            }
            values
        };
        let width = |row| if row == ROTATION_ROW { 4 } else { 3 };
        let stride: usize = blocks.iter().filter_map(|block| block.place).map(|(_, row)| width(row)).sum();
        let shape_count = blocks.iter().filter(|block| block.place.is_none()).count();
        section.rows = vec![f32x4::ZERO; stride * timeline.len()];
        section.weights = vec![0.0; shape_count * timeline.len()];
        let mut first = 0;
        for block in blocks {
            let Some((group, row)) = block.place else {
                if let Channel::Weight(shape) = block.tracks[0].channel {
                    for (key, value) in section.weights.chunks_mut(shape_count).zip(values(block.tracks[0])) {
                        key[section.shapes.len()] = value.x;
                    }
                    section.shapes.push(shape as u32);
                }
                continue;
            };
            let rows = first..first + width(row);
            first = rows.end;
            for key in section.rows.chunks_mut(stride) {
                key[rows.clone()].copy_from_slice(&base.groups()[group][row..row + rows.len()]);
            }
            for track in &block.tracks {
                let lane = track.channel.joint().map_or(0, |joint| joint.index() % LANES);
                for (key, value) in section.rows.chunks_mut(stride).zip(values(track)) {
                    for (lanes, number) in key[rows.clone()].iter_mut().zip(value.to_array()) {
                        lanes.as_mut_array()[lane] = number;
                    }
                }
            }
            if row == ROTATION_ROW {
                section.rotations.push(group as u32);
            } else {
                section.vectors.push((group as u32, row as u32));
            }
        }
        section
    }

    fn sample(&self, time: f32, pose: &mut Pose, weights: &mut [f32]) {
        let next = self.times.partition_point(|&key| key <= time);
        let (from, to) = (next.saturating_sub(1), next.min(self.times.len() - 1));
        let t = if from == to { 0.0 } else { (time - self.times[from]) / (self.times[to] - self.times[from]) };

        let split = 3 * self.vectors.len();
        let stride = split + 4 * self.rotations.len();
        let [a, b] = [from, to].map(|key| self.rows[key * stride..][..stride].split_at(split));
        let (groups, lanes) = (pose.groups_mut(), f32x4::splat(t));
        let vectors = a.0.as_chunks::<3>().0.iter().zip(b.0.as_chunks::<3>().0);
        for (&(group, row), (a, b)) in self.vectors.iter().zip(vectors) {
            let mixed: [f32x4; 3] = std::array::from_fn(|i| a[i] + (b[i] - a[i]) * lanes);
            groups[group as usize][row as usize..][..3].copy_from_slice(&mixed);
        }
        let rotations = a.1.as_chunks::<4>().0.iter().zip(b.1.as_chunks::<4>().0);
        for (&group, (a, b)) in self.rotations.iter().zip(rotations) {
            let mixed = normalize_rows(std::array::from_fn(|i| a[i] + (b[i] - a[i]) * lanes));
            groups[group as usize][ROTATION_ROW..][..4].copy_from_slice(&mixed);
        }
        let [a, b] = [from, to].map(|key| &self.weights[key * self.shapes.len()..][..self.shapes.len()]);
        for (&shape, (a, b)) in self.shapes.iter().zip(a.iter().zip(b)) {
            weights[shape as usize] = a + (b - a) * t;
        }
    }
}
