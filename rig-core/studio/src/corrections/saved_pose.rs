//! A whole pose as the rig stores it: in model space, so that it outlasts a change of the bones' axes.

use glam::{Quat, Vec3A};
use rigsmith_core::internal::document::{PosedBone, SavedPose};
use rigsmith_core::internal::math::{angle_of, reject};
use rigsmith_core::internal::model::{Clip, JointId, Posed, Role, SIDES, Trs};

use super::corrector::Corrector;
use super::keying::rotation_vector;
use crate::clip_tools::mirrored;

/// The length of a pose's clip.
pub const POSE_SECONDS: f32 = 1.0 / super::FRAME_RATE;
/// An angle in radians, or a length over the skeleton's size, that is not worth storing.
const NEGLIGIBLE: f32 = 1e-4;

/// The pose with its travel over the floor taken out. `key_for` gives a joint its key in the rig.
pub fn saved_pose(corrector: &Corrector, pose: &Posed, mut key_for: impl FnMut(JointId) -> String) -> SavedPose {
    let skeleton = corrector.skeleton();
    let back = corrector.frame.inverse();
    let travel = travel(corrector, pose);
    let mut so_far = Posed::at_rest(skeleton);
    let mut saved = SavedPose::default();
    for joint in skeleton.joints().filter(|&joint| !is_root(corrector, joint)) {
        let (turn, place) = (corrector.turn_of(pose, joint), pose.position(joint) - travel);
        let is_moved = place.distance(so_far.position(joint)) > NEGLIGIBLE * skeleton.size();
        if is_moved || angle_of(turn * corrector.turn_of(&so_far, joint).inverse()) > NEGLIGIBLE {
            let bone = PosedBone {
                turn: (back * rotation_vector(turn)).to_array().map(f32::to_degrees),
                shift: is_moved.then(|| (back * (place - skeleton.position(joint))).to_array()),
                ..PosedBone::default()
            };
            place_bone(corrector, &mut so_far, joint, &bone, Vec3A::ZERO);
            saved.bones.insert(key_for(joint), bone);
        }
    }
    saved
}

/// Blends a pose towards a saved one, where it stands.
pub fn blend_in(corrector: &Corrector, pose: &mut Posed, saved: &SavedPose, weight: f32) {
    let skeleton = corrector.skeleton();
    let travel = travel(corrector, pose);
    let mut wanted = pose.clone();
    for joint in skeleton.joints().filter(|&joint| !is_root(corrector, joint)) {
        let scale = pose.local.get(joint).scale;
        wanted.local.set(joint, &Trs { scale, ..skeleton.rest().get(joint) });
    }
    wanted.refresh_all(skeleton);
    let mut bones: Vec<(JointId, &PosedBone)> =
        saved.bones.iter().filter_map(|(key, bone)| Some((corrector.joint(key)?, bone))).collect();
    // What hangs from a root that has moved or turned must not go along with it twice.
    let tops = skeleton.joints().filter(|&joint| {
        !is_root(corrector, joint) && skeleton.parent(joint).is_some_and(|parent| is_root(corrector, parent))
    });
    for top in tops {
        place_bone(corrector, &mut wanted, top, &PosedBone { shift: Some([0.0; 3]), ..PosedBone::default() }, travel);
    }
    bones.sort_by_key(|&(joint, _)| joint);
    for (joint, bone) in bones {
        place_bone(corrector, &mut wanted, joint, bone, travel);
    }
    pose.local.blend(&wanted.local, weight);
    pose.refresh_all(skeleton);
}

pub fn pose_as_clip(corrector: &Corrector, name: &str, saved: &SavedPose) -> Clip {
    let skeleton = corrector.skeleton();
    let mut pose = Posed::at_rest(skeleton);
    blend_in(corrector, &mut pose, saved, 1.0);
    let frames = [(pose.local.clone(), Vec::new()), (pose.local, Vec::new())];
    Clip::from_frames(name, &[0.0, POSE_SECONDS], &frames, (skeleton.rest(), &[]))
}

pub fn mirrored_pose(corrector: &Corrector, saved: &SavedPose, key_for: impl FnMut(JointId) -> String) -> SavedPose {
    let clip = mirrored(corrector.figure(), &pose_as_clip(corrector, "", saved));
    saved_pose(corrector, &corrector.figure().character.pose_at(&clip, 0.0), key_for)
}

fn place_bone(corrector: &Corrector, pose: &mut Posed, joint: JointId, bone: &PosedBone, travel: Vec3A) {
    let skeleton = corrector.skeleton();
    let turn = Quat::from_scaled_axis(corrector.frame * glam::Vec3::from(bone.turn.map(f32::to_radians)));
    pose.turn(skeleton, joint, turn * corrector.turn_of(pose, joint).inverse());
    if let Some(shift) = bone.shift {
        pose.move_to(skeleton, joint, skeleton.position(joint) + corrector.frame * Vec3A::from(shift) + travel);
    }
}

/// Whether a joint is above the hips. It says where the character is, and is no part of a pose.
fn is_root(corrector: &Corrector, joint: JointId) -> bool {
    let hips = corrector.figure().roles.get(Role::Hips);
    hips.is_some_and(|hips| joint != hips && corrector.skeleton().carries(joint, hips))
}

/// How far the feet, or else the hips, are from where they rest, along the floor.
fn travel(corrector: &Corrector, pose: &Posed) -> Vec3A {
    let roles = corrector.figure().roles;
    let mut joints = roles.present(SIDES.map(Role::Foot));
    if joints.is_empty() {
        joints = roles.present([Role::Hips]);
    }
    let moves = joints.iter().map(|&joint| pose.position(joint) - corrector.skeleton().position(joint));
    reject(moves.sum::<Vec3A>() / joints.len().max(1) as f32, corrector.frame * Vec3A::Y)
}
