//! Compressed clip data.

mod damage;
mod exports;
mod frozen;
mod tolerance;

use std::sync::Arc;

use glam::{Quat, Vec3A, Vec4};
use rigsmith_core::internal::frame::Playable;
use rigsmith_core::internal::model::{
    Channel, Clip, Interpolation, JointId, Node, NodeId, Posed, Skeleton, Track, Trs, frame_times,
};
use rigsmith_studio::clip_compression::{Compressed, Compressor, Tolerance};

const SHELL_METRES: f32 = 0.03;
const ROOT: JointId = JointId::new(0);

/// A line of joints, each `length` from its parent, under a root of this scale.
fn chain(joints: usize, length: f32, root_scale: f32) -> Skeleton {
    let node = |index: usize| Node {
        name: format!("joint {index}"),
        parent: index.checked_sub(1).map(NodeId::new),
        rest: match index {
            0 => Trs { scale: Vec3A::splat(root_scale), ..Trs::IDENTITY },
            _ => Trs::at(Vec3A::Y * length),
        },
    };
    Skeleton::new(&(0..joints).map(node).collect::<Vec<_>>()).unwrap()
}

/// In metres, with one shape and the default tolerance.
fn compressor(skeleton: &Skeleton) -> Compressor<'_> {
    Compressor { skeleton, rest_weights: vec![0.0], metres_per_unit: 1.0, tolerance: Tolerance::default() }
}

fn playable(clip: &Clip) -> Playable {
    Playable { clip: Arc::new(clip.clone()), looping: true }
}

fn compress(compressor: &Compressor, clips: &[Clip]) -> Compressed {
    compressor.compress(&clips.iter().map(playable).collect::<Vec<_>>(), &|_| true).unwrap()
}

/// Keys on a curve. A cubic track gets the curve's slopes.
fn track(channel: Channel, interpolation: Interpolation, times: &[f32], curve: impl Fn(f32) -> Vec4) -> Track {
    let key = |&time: &f32| match interpolation {
        Interpolation::Cubic => {
            let slope = (curve(time + 0.01) - curve(time - 0.01)) / 0.02;
            vec![slope, curve(time), slope]
        }
        _ => vec![curve(time)],
    };
    Track { channel, interpolation, times: times.to_vec(), values: times.iter().flat_map(key).collect() }
}

/// A turn about all three axes, which differs with the seed.
fn sway(seed: usize, time: f32) -> Vec4 {
    let wave = |rate: f32| 0.4 * (rate * time + seed as f32).sin();
    Quat::from_scaled_axis([wave(2.0), wave(3.1), wave(4.3)].into()).into()
}

/// Every joint sways, at 30 keys a second.
fn swaying(skeleton: &Skeleton, seconds: f32) -> Vec<Track> {
    let times = frame_times(seconds, 30.0);
    let of_joint = |joint: JointId| {
        track(Channel::Rotation(joint), Interpolation::Linear, &times, |time| sway(joint.index(), time))
    };
    skeleton.joints().map(of_joint).collect()
}

/// The worst error in millimetres, found apart from the encoder's gauge: of points 3 cm from each joint in 14
/// directions, at each key, just before it, and at this many seeded times. A weight's error counts as that many metres.
fn worst_error(compressor: &Compressor, source: &Clip, decoded: &Clip, random_times: usize) -> f32 {
    let Compressor { skeleton, rest_weights, metres_per_unit, .. } = compressor;
    let mut random = fastrand::Rng::with_seed(7);
    let mut times: Vec<f32> =
        source.tracks().iter().flat_map(|track| &track.times).flat_map(|&key| [key, key.next_down()]).collect();
    times.extend((0..random_times).map(|_| random.f32() * source.duration));
    times.sort_by(f32::total_cmp);
    times.dedup();
    let corners = [[1.0, 1.0, 1.0], [1.0, 1.0, -1.0], [1.0, -1.0, 1.0], [-1.0, 1.0, 1.0]].map(Vec3A::from);
    let directions: Vec<Vec3A> = Vec3A::AXES.into_iter().chain(corners).flat_map(|line| [line, -line]).collect();
    let sample = |clip: &Clip, time: f32| {
        let (mut pose, mut weights) = (Posed::at_rest(skeleton), rest_weights.clone());
        clip.compiled(skeleton.rest(), rest_weights).sample(time, &mut pose.local, &mut weights);
        pose.refresh_all(skeleton);
        (pose.model, weights)
    };
    let points_of = |joint: JointId| -> Vec<Vec3A> {
        let local_from_model = skeleton.rest_model()[joint].matrix3.inverse();
        directions.iter().map(|way| local_from_model * way.normalize() * SHELL_METRES / *metres_per_unit).collect()
    };
    let points: Vec<Vec<Vec3A>> = skeleton.joints().map(points_of).collect();
    let mut worst = 0.0_f32;
    let mut note = |metres: f32| {
        assert!(metres.is_finite(), "{}", source.name);
        worst = worst.max(1000.0 * metres);
    };
    for time in times {
        let ((wanted, wanted_weights), (found, found_weights)) = (sample(source, time), sample(decoded, time));
        for joint in skeleton.joints() {
            let (wanted, found) = (wanted[joint], found[joint]);
            for &point in &points[joint] {
                let off = found.translation - wanted.translation + (found.matrix3 - wanted.matrix3) * point;
                note(off.length() * metres_per_unit);
            }
        }
        wanted_weights.iter().zip(found_weights).for_each(|(wanted, found)| note((found - wanted).abs()));
    }
    worst
}
