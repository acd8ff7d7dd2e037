//! Taking the travel out of a clip, or handing it to the root bone.

use glam::{Quat, Vec3A};
use rigsmith_core::internal::math::axis_angle;
use rigsmith_core::internal::model::{Channel, Clip, Interpolation, JointId};

use super::body::Body;
use super::defects::varies;
use super::keys::{pose_times, track_of, with_tracks};
use super::path::{Path, Placement, root_motion};
use crate::retarget::Figure;

/// The clip played over the origin.
pub fn in_place(body: &Body, clip: &Clip) -> Clip {
    let times = pose_times(clip);
    let path = Path::of(body, clip, &times);
    let carriers = carriers(body, clip, path.is_root_motion);
    moved(body, clip, &times, &carriers, |frame| -path.places[frame].shift, None)
}

/// The clip started over the origin, with its travel made by the root.
pub fn on_root(body: &Body, clip: Clip) -> Clip {
    let Some(joint) = body.root else { return clip };
    let times = pose_times(&clip);
    let Path { mut places, is_root_motion } = Path::of(body, &clip, &times);
    let start = places[0].shift;
    places.iter_mut().for_each(|place| place.shift -= start);
    let root = if is_root_motion { None } else { Some(RootPath { joint, places }) };
    moved(body, &clip, &times, &carriers(body, &clip, is_root_motion), |_| -start, root)
}

/// A retargeted clip in which the target's root goes the way that the source's does in `take`. The body is posed as before.
pub fn with_root_motion(source: Figure, take: &Clip, target: Figure, clip: Clip) -> Clip {
    let Some((from, to)) = Body::of(source).zip(Body::of(target)) else { return clip };
    let times = pose_times(&clip);
    let Some((joint, mut places)) = to.root.zip(root_motion(&from, take, &times)) else { return clip };
    // A clip for the same skeleton has it there already.
    if root_motion(&to, &clip, &times).is_some() {
        return clip;
    }
    let target_from_source = to.frame * from.frame.inverse();
    places.iter_mut().for_each(|place| place.shift = target_from_source * place.shift * (to.leg / from.leg));
    moved(&to, &clip, &times, &carriers(&to, &clip, false), |_| Vec3A::ZERO, Some(RootPath { joint, places }))
}

/// The highest joints that place a part of the body: the hips, and any limb or marker that hangs beside them. Without
/// `with_root`, they are looked for under the root.
pub fn carriers(body: &Body, clip: &Clip, with_root: bool) -> Vec<JointId> {
    let skeleton = body.skeleton;
    let travelling = clip.tracks().iter().filter(|track| matches!(track.channel, Channel::Translation(_)));
    let mut joints: Vec<JointId> =
        travelling.filter(|track| varies(track)).filter_map(|track| track.channel.joint()).collect();
    joints.extend(body.figure.roles.joints.values());
    joints.push(body.hips);
    if with_root {
        joints.extend(body.root);
    } else if let Some(root) = body.root {
        joints.retain(|&joint| !skeleton.carries(joint, root));
    }
    joints.sort();
    joints.dedup_by(|later, earlier| skeleton.carries(*earlier, *later));
    joints
}

struct RootPath {
    joint: JointId,
    /// One for each time.
    places: Vec<Placement>,
}

/// The clip with its carriers shifted in model space, and its root put on a path without taking them along.
fn moved(
    body: &Body,
    clip: &Clip,
    times: &[f32],
    carriers: &[JointId],
    shift_in: impl Fn(usize) -> Vec3A,
    root: Option<RootPath>,
) -> Clip {
    let skeleton = body.skeleton;
    let turns = root.iter().flat_map(|root| &root.places).any(|place| place.yaw != 0.0);
    let joints = carriers.iter().copied().chain(root.as_ref().map(|root| root.joint));
    let mut channels: Vec<Channel> = joints.clone().map(Channel::Translation).collect();
    if turns {
        channels.extend(joints.map(Channel::Rotation));
    }
    let mut columns = vec![Vec::with_capacity(times.len()); channels.len()];
    body.play(clip, times, |frame, pose| {
        let wanted = |&joint: &JointId| (pose.position(joint) + shift_in(frame), pose.turn_from_rest(skeleton, joint));
        let wanted: Vec<(Vec3A, Quat)> = carriers.iter().map(wanted).collect();
        if let Some(RootPath { joint, places }) = &root {
            pose.turn_later(skeleton, *joint, axis_angle(body.up, places[frame].yaw));
            pose.move_to(skeleton, *joint, skeleton.position(*joint) + places[frame].shift);
        }
        for (&joint, (position, turn)) in carriers.iter().zip(wanted) {
            pose.turn_later(skeleton, joint, turn * pose.turn_from_rest(skeleton, joint).inverse());
            pose.move_to(skeleton, joint, position);
        }
        for (column, channel) in columns.iter_mut().zip(&channels) {
            column.push(channel.read(&pose.local, &[]));
        }
    });
    let mut tracks = clip.tracks().to_vec();
    for (channel, values) in channels.into_iter().zip(columns) {
        tracks.push(track_of(channel, Interpolation::Linear, times.to_vec(), values));
    }
    with_tracks(clip, tracks)
}
