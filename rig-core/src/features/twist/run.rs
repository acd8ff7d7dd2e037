//! The twist bones' rows of the schedule.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use glam::Quat;

use super::bind::BoundSegment;
use crate::frame::{Frame, State, Work};
use crate::model::math::{axis_angle, inverse};
use crate::model::{JointId, Posed, Skeleton};

/// A twist that changes by more than this in one frame has been cut to, and is taken the short way.
const CUT: f32 = FRAC_PI_2;
/// The most twist that is shared out. From here to a whole turn the bones unwind, so a hand that spins never flips them.
const MOST_TWIST: f32 = 1.5 * PI;

/// Follows each twist on from the last frame, so that it passes half a turn without a jump.
pub fn advance(frame: &Frame, state: &mut State, pose: &Posed) {
    let is_teleported = frame.time.ease_dt > frame.time.dt;
    for (bound, angle) in frame.bound.twist.segments.iter().zip(&mut state.twist) {
        let now = short_way(bound.segment.twist(&frame.bound.skeleton, pose));
        let followed = now + TAU * ((*angle - now) / TAU).round();
        let is_continuous = !is_teleported && (followed - *angle).abs() <= CUT && followed.abs() < TAU;
        *angle = if is_continuous { followed } else { now };
    }
}

fn short_way(angle: f32) -> f32 {
    angle - TAU * (angle / TAU).round()
}

/// The twist to share out. It is 0 again at a whole turn.
fn shared(angle: f32) -> f32 {
    let unwound = MOST_TWIST * (TAU - angle.abs()) / (TAU - MOST_TWIST);
    angle.abs().min(unwound).copysign(angle)
}

pub fn apply(frame: &Frame, state: &State, pose: &mut Posed, _: &mut Work) {
    for (bound, &angle) in frame.bound.twist.segments.iter().zip(&state.twist) {
        share_out(&frame.bound.skeleton, pose, bound, shared(angle));
    }
}

fn share_out(skeleton: &Skeleton, pose: &mut Posed, BoundSegment { segment, bones }: &BoundSegment, twist: f32) {
    let untwisted =
        pose.turn_from_rest(skeleton, segment.joint) * axis_angle(segment.axis, -segment.own_twist(skeleton, pose));
    let posed_from_rest = inverse(&skeleton.rest_model()[segment.joint]).map(|back| pose.model[segment.joint] * back);
    let (next_position, next_turn) = (pose.position(segment.next), pose.turn_from_rest(skeleton, segment.next));
    for bone in bones {
        // A Biped's forearm twist hangs from the upper arm, so nothing else takes it along with the forearm.
        if !skeleton.carries(segment.joint, bone.joint)
            && let Some(posed_from_rest) = posed_from_rest
        {
            pose.move_to(skeleton, bone.joint, posed_from_rest.transform_point3a(skeleton.position(bone.joint)));
        }
        turn_to(skeleton, pose, bone.joint, untwisted * axis_angle(segment.axis, bone.share * twist));
    }
    // Bones in the chain have taken the rest of the limb with them.
    if bones.iter().any(|bone| skeleton.carries(bone.joint, segment.next)) {
        pose.move_to(skeleton, segment.next, next_position);
        turn_to(skeleton, pose, segment.next, next_turn);
    }
}

fn turn_to(skeleton: &Skeleton, pose: &mut Posed, joint: JointId, turn_from_rest: Quat) {
    pose.turn(skeleton, joint, turn_from_rest * pose.turn_from_rest(skeleton, joint).inverse());
}
