//! Finds twist bones: those that lie along a segment, in its chain or beside it, and move a ring of its skin.

use std::ops::RangeInclusive;

use glam::Vec3A;

use super::segment::Segment;
use super::settings::Twist;
use crate::model::math::Bounds;
use crate::model::{Humanoid, JointId};
use crate::setup::{Anatomy, Filler};
use crate::solve::is_twist_name;

/// How far a twist bone, and the middle of its skin, may be from the segment's line, in lengths of the segment. A
/// muscle's skin is on one side, so its middle is further out.
const MOST_OFF: f32 = 0.12;
/// Where along the segment its joint may be.
const ON_SEGMENT: RangeInclusive<f32> = -0.05..=1.05;
/// Where its skin must be, unless its name says what it is. Nearer the ends are the helpers of elbows and knees.
const BETWEEN_JOINTS: RangeInclusive<f32> = 0.15..=0.87;

/// A twist bone, and how far along its segment it acts.
struct Found {
    joint: JointId,
    segment: Segment,
    along: f32,
}

pub fn fill(filler: &mut Filler, roles: &Humanoid) {
    let anatomy = filler.anatomy;
    let segments: Vec<Segment> = Segment::all(anatomy.skeleton, roles).collect();
    let free = anatomy.skeleton.joints().filter(|&joint| anatomy.is_bone[joint] && roles.role_of(joint).is_none());
    let best = |joint| {
        let fitting = segments.iter().filter_map(|segment| fit(anatomy, segment, joint));
        // A bone at the elbow is at an end of two segments.
        fitting.min_by(|a, b| (a.along - 0.5).abs().total_cmp(&(b.along - 0.5).abs()))
    };
    let mut found: Vec<Found> = free.filter_map(best).collect();
    for segment in segments.iter().filter(|segment| segment.is_upper) {
        if must_untwist(anatomy, segment, &found) {
            found.push(Found { joint: segment.joint, segment: *segment, along: 0.0 });
        }
    }
    let mut twist = Twist::default();
    for Found { joint, segment, along } in found {
        twist.insert(&filler.key(joint), &segment, along);
    }
    for (name, entry) in &twist.bones {
        filler.set(format!("twist.bones.{name}"), entry);
    }
}

fn skin_middle(anatomy: &Anatomy, joint: JointId) -> Option<Vec3A> {
    Bounds::of(anatomy.own_skin(joint).iter().copied()).map(|bounds| bounds.centre())
}

fn fit(anatomy: &Anatomy, segment: &Segment, joint: JointId) -> Option<Found> {
    let skeleton = anatomy.skeleton;
    let hangs_near = skeleton.carries(skeleton.parent(segment.joint).unwrap_or(segment.joint), joint);
    let pivot = segment.place_of(skeleton.position(joint));
    if !hangs_near || !segment.may_drive(skeleton, joint) || pivot.off > MOST_OFF || !ON_SEGMENT.contains(&pivot.along)
    {
        return None;
    }
    let skin = skin_middle(anatomy, joint).map(|middle| segment.place_of(middle));
    let place = skin.unwrap_or(pivot);
    let is_in_chain = skeleton.carries(joint, segment.next);
    let is_twist = if is_twist_name(skeleton.name(joint)) {
        // With no skin to go by, what it carries says which way it points.
        let mut carried = skeleton.subtree(joint).map(|below| segment.place_of(skeleton.position(below)).along);
        ON_SEGMENT.contains(&place.along) && (is_in_chain || carried.all(|along| ON_SEGMENT.contains(&along)))
    } else {
        BETWEEN_JOINTS.contains(&place.along) && (is_in_chain || skin.is_some_and(|skin| skin.off <= MOST_OFF))
    };
    is_twist.then_some(Found { joint, segment: *segment, along: place.along })
}

/// Whether an upper arm's or a thigh's own bone moves the skin nearest the body, which is to stay untwisted.
fn must_untwist(anatomy: &Anatomy, segment: &Segment, found: &[Found]) -> bool {
    let twist_bones = || found.iter().filter(|bone| bone.segment.role == segment.role);
    let Some(nearest) = twist_bones().map(|bone| bone.along).reduce(f32::min) else { return false };
    let is_nearer = |middle| segment.place_of(middle).along < nearest - BETWEEN_JOINTS.start();
    twist_bones().any(|bone| anatomy.skeleton.carries(bone.joint, segment.next))
        || skin_middle(anatomy, segment.joint).is_some_and(is_nearer)
}
