//! Baking a layer into its clip. Only the tracks that it changes get new keys, and only where it acts.

use std::collections::BTreeSet;

use glam::Vec4;
use rigsmith_core::internal::model::{Channel, Clip, Interpolation, Pose, Track};

use super::CorrectedClip;
use crate::clip_tools::{as_linear, track_of, with_tracks};

/// Keys a second within a correction.
const RATE: f32 = 60.0;
/// A change below this is rounding: in a quaternion's units, or as a share of a translation's length.
const UNCHANGED: f32 = 1e-5;

/// The corrected frames of one stretch.
struct Stretch {
    times: Vec<f32>,
    poses: Vec<Pose>,
    changed: BTreeSet<Channel>,
}

impl CorrectedClip {
    pub fn baked(&self) -> Clip {
        let stretches: Vec<Stretch> =
            self.layer.ranges().into_iter().map(|range| self.stretch(*range.start(), *range.end())).collect();
        let rest = self.corrector.skeleton().rest();
        let changed: BTreeSet<Channel> = stretches.iter().flat_map(|stretch| &stretch.changed).copied().collect();
        let mut tracks = self.base.tracks().to_vec();
        for channel in changed {
            let at_rest = || track_of(channel, Interpolation::Linear, vec![0.0], vec![channel.read(rest, &[])]);
            let track =
                self.base.tracks().iter().find(|track| track.channel == channel).map_or_else(at_rest, as_linear);
            tracks.push(spliced(&track, stretches.iter().filter(|stretch| stretch.changed.contains(&channel))));
        }
        with_tracks(&self.base, tracks)
    }

    fn stretch(&self, start: f32, end: f32) -> Stretch {
        let frames = (start * RATE).ceil() as usize..=(end * RATE) as usize;
        let keyed = self.layer.keys().iter().flat_map(|key| [key.time, key.end()]);
        let mut times: Vec<f32> = frames.map(|frame| frame as f32 / RATE).chain(keyed).collect();
        let margin = 0.01 / RATE;
        times.retain(|&time| start + margin < time && time < end - margin);
        times.sort_by(f32::total_cmp);
        times.dedup_by(|later, earlier| *later - *earlier < margin);
        times.insert(0, start);
        times.push(end);
        times.dedup();

        let mut changed = BTreeSet::new();
        let correct = |&time: &f32| {
            let base = self.base_pose(time);
            let pose = self.corrected(base.clone(), time).local;
            let channels =
                self.corrector.skeleton().joints().flat_map(|j| [Channel::Translation(j), Channel::Rotation(j)]);
            changed.extend(channels.filter(|channel| differ(channel.read(&base.local, &[]), channel.read(&pose, &[]))));
            pose
        };
        let poses = times.iter().map(correct).collect();
        Stretch { times, poses, changed }
    }
}

fn differ(a: Vec4, b: Vec4) -> bool {
    a.distance(b) > UNCHANGED * a.length()
}

/// A linear track with its keys in each stretch replaced.
fn spliced<'a>(track: &Track, stretches: impl Iterator<Item = &'a Stretch>) -> Track {
    let (mut times, mut values) = (Vec::new(), Vec::new());
    let mut old = track.times.iter().copied().zip(track.values.iter().copied()).peekable();
    for stretch in stretches {
        let (start, end) = (stretch.times[0], stretch.times[stretch.times.len() - 1]);
        while let Some((time, value)) = old.next_if(|&(time, _)| time <= end) {
            if time < start {
                times.push(time);
                values.push(value);
            }
        }
        times.extend(&stretch.times);
        values.extend(stretch.poses.iter().map(|pose| track.channel.read(pose, &[])));
    }
    for (time, value) in old {
        times.push(time);
        values.push(value);
    }
    track_of(track.channel, Interpolation::Linear, times, values)
}
