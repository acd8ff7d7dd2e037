//! Whether a clip can be played on another character as it is.

use rigsmith_core::internal::document::{ClipSource, match_by_name};
use rigsmith_core::internal::model::{Channel, Character, Clip, JointId, Skeleton, Track};

/// As a part of the skeleton's size.
const SAME_PLACE: f32 = 2e-3;

/// The joint map, if every bone that the clip turns is in the target, under the same parent and with the same rest.
pub fn same_skeleton(
    source: &Character,
    target: &Character,
    clip: &Clip,
    settings: &ClipSource,
) -> Option<Vec<Option<JointId>>> {
    // Only its table says what its nodes are. By name or place, the node for the look could pass for a root.
    if source.declared.vrm_animation.is_some() {
        return None;
    }
    let (from, to) = (&*source.skeleton, &*target.skeleton);
    let tolerance = SAME_PLACE * from.size();
    let mut joints = match_by_name(from, to);
    if settings.scale_keys {
        match_renamed(from, to, &mut joints, tolerance);
    }
    let agrees = |joint: JointId| {
        joints[joint].is_some_and(|counterpart| {
            let (a, b) = (from.rest_model()[joint], to.rest_model()[counterpart]);
            let same_parent =
                from.parent(joint).and_then(|p| joints[p]).is_none_or(|p| to.parent(counterpart) == Some(p));
            same_parent
                && a.translation.distance(b.translation) <= tolerance
                && a.matrix3.abs_diff_eq(b.matrix3, 0.02 * a.matrix3.x_axis.length())
                && from.rest().translation(joint).abs_diff_eq(
                    to.rest().translation(counterpart),
                    0.02 * from.rest().translation(joint).length() + 1e-4 * from.size(),
                )
        })
    };
    let turned = clip.tracks().iter().filter(|track| matches!(track.channel, Channel::Rotation(_)));
    // Tip markers come and go between exports of one skeleton.
    let mut bones = turned.filter_map(|track| track.channel.joint());
    let mut matched = 0;
    let all = bones.all(|joint| {
        matched += usize::from(joints[joint].is_some());
        agrees(joint) || (joints[joint].is_none() && from.subtree(joint).len() == 1)
    });
    // The travel may be keyed on a node over the skeleton, which the target lacks.
    let is_lost = |track: &Track| {
        let moves = track.values.iter().any(|value| !value.abs_diff_eq(track.values[0], 1e-5));
        let carries_bones =
            |joint: JointId| joints[joint].is_none() && from.descendants(joint).any(|below| joints[below].is_some());
        moves && track.channel.joint().is_some_and(carries_bones)
    };
    (all && matched > 0 && !clip.tracks().iter().any(is_lost)).then_some(joints)
}

/// Pairs a bone that has no namesake with the free one at its place under its parent's counterpart.
fn match_renamed(from: &Skeleton, to: &Skeleton, joints: &mut [Option<JointId>], tolerance: f32) {
    for joint in from.joints() {
        if joints[joint.index()].is_none()
            && let Some(parent) = from.parent(joint).and_then(|parent| joints[parent.index()])
        {
            let is_free = |&child: &JointId| {
                to.position(child).distance(from.position(joint)) <= tolerance && !joints.contains(&Some(child))
            };
            joints[joint.index()] = to
                .children(parent)
                .filter(is_free)
                .min_by_key(|&child| to.subtree(child).len().abs_diff(from.subtree(joint).len()));
        }
    }
}
