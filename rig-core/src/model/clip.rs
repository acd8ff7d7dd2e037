use std::sync::OnceLock;

use glam::{Quat, Vec4};

use super::compiled::CompiledClip;
use super::ids::{JointId, JointRange};
use super::math::{scale_rotation, unit};
use super::pose::{Pose, ROTATION_ROW, SCALE_ROW, TRANSLATION_ROW};

/// What a track drives: a part of a joint's transform, or the weight of a shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Channel {
    Translation(JointId),
    Rotation(JointId),
    Scale(JointId),
    Weight(usize),
}

/// Where a channel's numbers are in a pose.
#[derive(Clone, Copy, Debug)]
pub struct ChannelRows {
    pub joint: JointId,
    pub first: usize,
    pub count: usize,
}

impl Channel {
    /// `None` for a shape.
    pub fn rows(self) -> Option<ChannelRows> {
        match self {
            Self::Translation(joint) => Some(ChannelRows { joint, first: TRANSLATION_ROW, count: 3 }),
            Self::Rotation(joint) => Some(ChannelRows { joint, first: ROTATION_ROW, count: 4 }),
            Self::Scale(joint) => Some(ChannelRows { joint, first: SCALE_ROW, count: 3 }),
            Self::Weight(_) => None,
        }
    }

    pub fn joint(self) -> Option<JointId> {
        self.rows().map(|rows| rows.joint)
    }

    /// The same channel on another skeleton, or `None` where its joint or shape has no counterpart.
    pub fn mapped(self, joints: &[Option<JointId>], shapes: &[Option<usize>]) -> Option<Self> {
        Some(match self {
            Self::Translation(joint) => Self::Translation((*joints.get(joint.index())?)?),
            Self::Rotation(joint) => Self::Rotation((*joints.get(joint.index())?)?),
            Self::Scale(joint) => Self::Scale((*joints.get(joint.index())?)?),
            Self::Weight(shape) => Self::Weight((*shapes.get(shape)?)?),
        })
    }

    /// The channel's value in a pose.
    pub fn read(self, pose: &Pose, weights: &[f32]) -> Vec4 {
        match self {
            Self::Translation(joint) => pose.translation(joint).extend(0.0),
            Self::Rotation(joint) => pose.rotation(joint).into(),
            Self::Scale(joint) => pose.get(joint).scale.extend(0.0),
            Self::Weight(shape) => Vec4::new(weights[shape], 0.0, 0.0, 0.0),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Interpolation {
    Step,
    Linear,
    Cubic,
}

/// The keys of one channel, as glTF defines them.
#[derive(Clone, Debug, PartialEq)]
pub struct Track {
    pub channel: Channel,
    pub interpolation: Interpolation,
    /// In seconds, never falling, at least one.
    pub times: Vec<f32>,
    /// One for each time; for a cubic track three: in-tangent, value, out-tangent.
    pub values: Vec<Vec4>,
}

impl Track {
    pub fn key(&self, index: usize) -> Vec4 {
        if self.interpolation == Interpolation::Cubic { self.values[3 * index + 1] } else { self.values[index] }
    }

    pub fn is_constant(&self) -> bool {
        let flat = self.interpolation != Interpolation::Cubic
            || self.values.chunks(3).all(|key| key[0] == Vec4::ZERO && key[2] == Vec4::ZERO);
        flat && (1..self.times.len()).all(|index| self.key(index) == self.key(0))
    }

    /// The exact value at a time. At a step, the value after it.
    pub fn at(&self, time: f32) -> Vec4 {
        self.evaluate(self.times.partition_point(|&key| key <= time), time)
    }

    /// The exact value as the time is approached from before.
    pub fn just_before(&self, time: f32) -> Vec4 {
        self.evaluate(self.times.partition_point(|&key| key < time), time)
    }

    fn evaluate(&self, next: usize, time: f32) -> Vec4 {
        let is_rotation = matches!(self.channel, Channel::Rotation(_));
        let finish = |value: Vec4| if is_rotation { unit(Quat::from_vec4(value)).into() } else { value };
        if next == 0 || next == self.times.len() || self.interpolation == Interpolation::Step {
            return finish(self.key(next.saturating_sub(1)));
        }
        let (from, to) = (self.key(next - 1), self.key(next));
        let span = self.times[next] - self.times[next - 1];
        let t = (time - self.times[next - 1]) / span;
        finish(if t <= 0.0 {
            from
        } else if t >= 1.0 {
            to
        } else if self.interpolation == Interpolation::Cubic {
            let tangents = self.values[3 * next - 1] * (t - 1.0) + self.values[3 * next] * t;
            from.lerp(to, t * t * (3.0 - 2.0 * t)) + tangents * (span * t * (t - 1.0))
        } else if is_rotation {
            let (from, to) = (unit(Quat::from_vec4(from)), unit(Quat::from_vec4(to)));
            (from * scale_rotation(from.inverse() * to, t)).into()
        } else {
            from.lerp(to, t)
        })
    }
}

/// An animation of one skeleton.
#[derive(Clone, Debug)]
pub struct Clip {
    pub name: String,
    /// In seconds.
    pub duration: f32,
    tracks: Vec<Track>,
    compiled: OnceLock<CompiledClip>,
}

impl Clip {
    /// Of two tracks on one channel, the later is kept.
    pub fn new(name: impl Into<String>, mut tracks: Vec<Track>) -> Self {
        let duration = tracks.iter().filter_map(|track| track.times.last().copied()).fold(0.0, f32::max);
        tracks.reverse();
        tracks.sort_by_key(|track| track.channel);
        tracks.dedup_by_key(|track| track.channel);
        Self { name: name.into(), duration, tracks, compiled: OnceLock::new() }
    }

    /// Records poses at the given times. Channels that never leave `rest` and `rest_weights` get no track.
    pub fn from_frames(name: &str, times: &[f32], frames: &[(Pose, Vec<f32>)], rest: (&Pose, &[f32])) -> Self {
        let (rest, rest_weights) = rest;
        let joints =
            JointRange(0..rest.len()).flat_map(|j| [Channel::Translation(j), Channel::Rotation(j), Channel::Scale(j)]);
        let tracks = joints.chain((0..rest_weights.len()).map(Channel::Weight)).filter_map(|channel| {
            let mut values: Vec<Vec4> = frames.iter().map(|(pose, weights)| channel.read(pose, weights)).collect();
            if matches!(channel, Channel::Rotation(_)) {
                keep_signs_continuous(&mut values);
            }
            let at_rest = channel.read(rest, rest_weights);
            let moves = values.iter().any(|&value| value != at_rest);
            moves.then(|| Track { channel, interpolation: Interpolation::Linear, times: times.to_vec(), values })
        });
        Self { duration: times.last().copied().unwrap_or(0.0), ..Self::new(name, tracks.collect()) }
    }

    /// Sorted by channel.
    pub fn tracks(&self) -> &[Track] {
        &self.tracks
    }

    /// The same motion on a skeleton whose joints and shapes are numbered differently.
    pub fn mapped(&self, name: &str, joints: &[Option<JointId>], shapes: &[Option<usize>]) -> Self {
        let moved = |track: &Track| Some(Track { channel: track.channel.mapped(joints, shapes)?, ..track.clone() });
        Self { duration: self.duration, ..Self::new(name, self.tracks.iter().filter_map(moved).collect()) }
    }

    /// The form that frames sample. It is built on first use, from the rest pose of the clip's skeleton.
    pub fn compiled(&self, rest: &Pose, rest_weights: &[f32]) -> &CompiledClip {
        self.compiled.get_or_init(|| CompiledClip::new(&self.tracks, rest, rest_weights))
    }
}

/// Times from 0 to `duration` inclusive, `rate` a second.
pub fn frame_times(duration: f32, rate: f32) -> Vec<f32> {
    // A last interval under a hundredth of a frame is rounding, not a frame.
    let whole = (duration * rate - 0.01).ceil().max(0.0) as usize;
    (0..whole).map(|frame| (frame as f64 / f64::from(rate)) as f32).chain([duration]).collect()
}

/// Negates quaternions so that each lies in the same hemisphere as the one before.
pub fn keep_signs_continuous(rotations: &mut [Vec4]) {
    for index in 1..rotations.len() {
        if rotations[index].dot(rotations[index - 1]) < 0.0 {
            rotations[index] = -rotations[index];
        }
    }
}
