//! Measuring a hand for the Poser: where each finger ends, and how thick its bones and the palm are.

use glam::Vec3A;

use super::hand::Hand;
use super::poses::Poses;
use super::settings::{FingerSpec, HandPose, HandSpec};
use crate::document::Choice;
use crate::model::math::{Bounds, along_segment, angle_between, quantile, reject};
use crate::model::{FINGERS, Finger, Humanoid, JointId, Role, Side};
use crate::setup::{Anatomy, Hint};

/// `key_of` names a joint. `None` for a side with no fingers.
pub fn measure(
    anatomy: &Anatomy,
    roles: &Humanoid,
    side: Side,
    key_of: &mut dyn FnMut(JointId) -> String,
) -> Option<(HandSpec, Hand)> {
    // Some rigs have no hand bone, and hang their fingers from the forearm.
    let wrist = roles.get(Role::Hand(side)).or(roles.get(Role::LowerArm(side)))?;
    let mut keys = std::collections::HashMap::new();
    let mut key = |joint: JointId| {
        let key = key_of(joint);
        keys.insert(key.clone(), joint);
        key
    };
    let mut spec = HandSpec { wrist: Some(key(wrist)), ..HandSpec::default() };
    for finger in FINGERS {
        let joints = roles.present(Role::finger(side, finger));
        let Some(&last) = joints.last() else { continue };
        let before = anatomy.at(joints.len().checked_sub(2).map_or(wrist, |place| joints[place]));
        let loose_end = loose_end(anatomy, finger, last, before);
        let tip = tip(anatomy, last, before, loose_end).to_array();
        let bones = joints.iter().map(|&joint| key(joint)).collect();
        let end = loose_end.map(&mut key);
        spec.fingers.insert(finger, FingerSpec { bones, end, tip, ..FingerSpec::default() });
    }
    let build = |spec: &HandSpec| Hand::new(anatomy.skeleton, side, spec, |key| keys.get(key).copied());
    let bare = build(&spec)?;
    for finger in &bare.fingers {
        let pose = finger.pose(&finger.rest);
        let radius = |bone: usize| {
            let (start, end) = (finger.points[bone], finger.points[bone + 1]);
            let axis = (end - start).normalize_or_zero();
            let pad = finger.pad(&pose, bone);
            // The first bone of a thumb owns half the palm; only its outer part is thumb.
            let from = if finger.finger == Finger::Thumb && bone == 0 { 0.5 } else { -0.1 };
            let on_pad = |point: &&Vec3A| {
                (from..1.1).contains(&along_segment(start, end, **point).0)
                    && angle_between(reject(**point - start, axis), pad) < 1.2
            };
            let depths =
                anatomy.own_skin(finger.joints[bone]).iter().filter(on_pad).map(|&point| (point - start).dot(pad));
            quantile(depths, 0.8).filter(|&depth| depth > 0.015 * bare.length && depth < 0.5 * finger.length)
        };
        let measured: Vec<Option<f32>> = (0..finger.bone_count()).map(radius).collect();
        let usual = measured.iter().rev().flatten().next().copied().unwrap_or(0.046 * bare.length);
        spec.fingers.get_mut(&finger.finger)?.radii =
            measured.into_iter().map(|radius| radius.unwrap_or(usual)).collect();
    }
    let centre = bare.origin.lerp(bare.knuckles, 0.75);
    let is_central = |offset: &Vec3A| {
        reject(*offset, bare.palm).length() < 0.45 * bare.knuckles.distance(bare.origin) && offset.dot(bare.palm) > 0.0
    };
    let depths = palm_skin(anatomy, &bare)
        .into_iter()
        .map(|point| point - centre)
        .filter(is_central)
        .map(|offset| offset.dot(bare.palm));
    spec.palm_depth = quantile(depths, 0.7).unwrap_or(0.075 * bare.length);
    let hand = build(&spec)?;
    let poses = Poses::generate(&hand);
    spec.poses = HandPose::ALL.iter().map(|&pose| (pose, hand.angles_of(poses.get(pose)))).collect();
    Some((spec, hand))
}

/// The skin of the wrist bone and of any palm bones.
pub fn palm_skin(anatomy: &Anatomy, hand: &Hand) -> Vec<Vec3A> {
    let skeleton = anatomy.skeleton;
    let is_flat = !skeleton.carries(hand.wrist, hand.fingers[0].joints[0]);
    let of_palm = |&joint: &JointId| {
        let is_finger =
            hand.fingers.iter().flat_map(|finger| &finger.joints).any(|&bone| skeleton.carries(bone, joint));
        let is_near = anatomy.at(joint).distance(hand.origin) < 0.5 * hand.length;
        !is_finger
            && (skeleton.carries(hand.wrist, joint)
                || (is_flat && is_near && anatomy.names[joint].has(Hint::Metacarpal)))
    };
    skeleton.joints().filter(of_palm).flat_map(|joint| anatomy.own_skin(joint)).copied().collect()
}

/// The tip joint of a finger in a flat list.
fn loose_end(anatomy: &Anatomy, finger: Finger, last: JointId, before: Vec3A) -> Option<JointId> {
    let siblings = anatomy.skeleton.parent(last).map_or(&anatomy.roots, |parent| &anatomy.children[parent]);
    siblings.iter().copied().find(|&joint| {
        let name = &anatomy.names[joint];
        name.finger() == Some(finger)
            && name.has(Hint::Tip)
            && anatomy.at(joint).distance(anatomy.at(last)) < 2.0 * anatomy.at(last).distance(before)
    })
}

/// From the last joint to the end of the finger.
fn tip(anatomy: &Anatomy, last: JointId, before: Vec3A, loose_end: Option<JointId>) -> Vec3A {
    let origin = anatomy.at(last);
    let onward = origin - before;
    let skin: Vec<Vec3A> = anatomy
        .skin_under(last)
        .chain(loose_end.into_iter().flat_map(|end| anatomy.skin_under(end)))
        .map(|p| p - origin)
        .collect();
    let marker = loose_end.or(anatomy.skeleton.children(last).next()).map(|end| anatomy.at(end) - origin);
    let marker = marker.filter(|offset| offset.length() > 0.1 * onward.length());
    // The middle of the skin's outer part gives the direction, and its furthest point the length.
    let first_guess = marker.unwrap_or(onward).normalize_or_zero();
    let furthest = |direction: Vec3A| skin.iter().map(|point| point.dot(direction)).fold(0.0, f32::max);
    let threshold = 0.5 * furthest(first_guess);
    let outer = Bounds::of(skin.iter().copied().filter(|point| point.dot(first_guess) > threshold));
    let measured =
        outer.and_then(|outer| outer.centre().try_normalize()).map(|direction| direction * furthest(direction));
    measured.filter(|tip| tip.length() > 0.2 * onward.length()).or(marker).unwrap_or(onward * 0.85)
}
