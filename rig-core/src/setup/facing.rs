//! Which way a humanoid faces, and so which of its limbs are the left ones.

use glam::Vec3A;

use super::anatomy::Anatomy;
use super::fingers;
use super::layout::Layout;
use super::limbs::LimbBones;
use super::score::{FacingVotes, Score};
use super::weights::facing;
use crate::model::math::{Bounds, reject};
use crate::model::{PerSide, SIDES, Side, Sided};

/// Puts each limb on its true side. Returns why that may be wrong, if it may.
pub fn face_forward(anatomy: &Anatomy, layout: &mut Layout) -> Option<&'static str> {
    let span = |pair: &PerSide<LimbBones>| anatomy.at(pair.left.top()) - anatomy.at(pair.right.top());
    if let (Some(arms), Some(legs)) = (&layout.arms, &mut layout.legs)
        && !layout.is_named
        && span(arms).dot(span(legs)) < 0.0
    {
        swap_sides(legs);
    }
    let votes = facing_votes(anatomy, layout);
    let total = votes.total();
    if total < 0.0 {
        layout.arms.iter_mut().chain(&mut layout.legs).for_each(swap_sides);
    }
    if votes.names * total < 0.0 {
        Some("The body faces the other way from what the names say, so check left and right.")
    } else if total.abs() <= facing::SURE && !layout.is_named {
        Some("Little shows which way the body faces, so check left and right.")
    } else {
        None
    }
}

fn swap_sides(pair: &mut PerSide<LimbBones>) {
    std::mem::swap(&mut pair.left, &mut pair.right);
}

fn facing_votes(anatomy: &Anatomy, layout: &Layout) -> FacingVotes {
    let forward = layout.left(anatomy).cross(layout.up);
    // Each sign counts in proportion up to `full`, a length at which it is unmistakable.
    let vote = |offset: Vec3A, full: f32| (offset.dot(forward) / full.max(f32::MIN_POSITIVE)).clamp(-1.0, 1.0);
    let bend = |limb: &LimbBones| {
        let (upper, lower) = (anatomy.at(limb.upper?), anatomy.at(limb.lower?));
        let offset = reject(lower - upper, (limb.tip - upper).normalize_or_zero());
        Some(vote(offset, facing::CLEAR_BEND * upper.distance(limb.tip)))
    };
    let foot = |leg: &LimbBones| {
        let ankle = leg.end?;
        let offset = Bounds::of(anatomy.points_under(ankle))?.centre() - anatomy.at(ankle);
        Some(vote(offset, facing::CLEAR_FOOT * anatomy.at(leg.top()).distance(leg.tip)))
    };
    let thumb = |arm: &LimbBones| {
        let thumb = fingers::thumb_offset(anatomy, arm.end?)?;
        Some(vote(thumb.offset, facing::CLEAR_THUMB * thumb.hand_length))
    };
    let leg = |side: Side| layout.legs.as_ref().map(|legs| &legs[side]);
    let arm = |side: Side| layout.arms.as_ref().map(|arms| &arms[side]);
    let knees = PerSide::from_fn(|side| facing::KNEE * leg(side).and_then(bend).unwrap_or(0.0));
    let feet = PerSide::from_fn(|side| facing::FOOT * leg(side).and_then(foot).unwrap_or(0.0));
    let elbows = PerSide::from_fn(|side| facing::ELBOW * arm(side).and_then(bend).unwrap_or(0.0));
    let thumbs = PerSide::from_fn(|side| facing::THUMB * arm(side).and_then(thumb).unwrap_or(0.0));
    let limbs = layout.arms.iter().chain(&layout.legs).flat_map(|pair| pair.iter().zip(SIDES));
    let named: Vec<f32> =
        limbs.filter_map(|(limb, side)| Some(anatomy.names[limb.top()].side?.sign() * side.sign())).collect();
    let of_names = if layout.is_named { facing::WHOLE_NAMES } else { facing::NAMES };
    FacingVotes {
        convention: facing::CONVENTION * forward.z,
        left_knee: knees.left,
        left_foot: feet.left,
        right_knee: knees.right,
        right_foot: feet.right,
        left_elbow: elbows.left,
        left_thumb: thumbs.left,
        right_elbow: elbows.right,
        right_thumb: thumbs.right,
        names: of_names * named.iter().sum::<f32>() / named.len().max(1) as f32,
    }
}
