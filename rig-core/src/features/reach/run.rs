//! Reach's rows of the schedule.

use super::slots::{REACH_SLOTS, ReachSlot};
use crate::features::contact::{ContactSlot, slot_index};
use crate::frame::{EndTarget, GoalWeights, IkPass};
use crate::model::math::{reject, scale_rotation};
use crate::model::{Posed, SIDES, Trs};
use crate::solve::{PullConstraint, Pulls, comfortable_reach};

pub fn set_goals(pass: &mut IkPass, pose: &mut Posed) {
    if pass.stage != pass.bound.reach.stage {
        return;
    }
    reach_with_hips(pass, pose);
    for entry in REACH_SLOTS {
        let weights = pass.state.reach[entry.slot];
        if weights.reaches()
            && let Some(slot) = entry.limb()
            && let Some(limb) = &pass.bound.contact.limbs[slot_index(slot)]
        {
            let weights = GoalWeights { position: weights.translation, turn: weights.rotation };
            pass.blend_goal(pose, limb.limb, target(pass, entry.slot), weights).is_soft = true;
        }
    }
}

/// The game's target, or else the rig's.
fn target(pass: &IkPass, slot: ReachSlot) -> EndTarget {
    let stored = &pass.bound.reach.effectors[slot];
    let model_from_world = &pass.inputs.model_from_world;
    let Some(given) = pass.inputs.reach[slot] else {
        return EndTarget { position: stored.position, turn: stored.turn };
    };
    let is_turned = pass.state.reach[slot].rotation > 0.0;
    EndTarget {
        position: model_from_world.transform_point3a(given.translation),
        turn: if is_turned { Trs::from_matrix(model_from_world).rotation * given.rotation } else { stored.turn },
    }
}

/// Leaves the legs where they stand when the body moves.
pub fn stand(pass: &mut IkPass, pose: &Posed) {
    for leg in pass.bound.contact.legs() {
        let goal = pass.goal(pose, leg);
        goal.rides = GoalWeights::both(0.0);
        goal.is_soft = true;
        goal.is_standing = true;
    }
}

/// The hips carry everything. Their pull is how much of the way the feet come too.
fn reach_with_hips(pass: &mut IkPass, pose: &mut Posed) {
    let skeleton = &*pass.bound.skeleton;
    let weights = pass.state.reach.hips;
    let Some(body) = &pass.bound.reach.body else { return };
    if !weights.reaches() {
        return;
    }
    let EndTarget { position, turn } = target(pass, ReachSlot::Hips);
    let offset = (position - pose.position(body.hips)) * weights.translation;
    stand(pass, pose);
    for standing in pass.work.goals.iter_mut().flatten().filter(|goal| goal.is_standing) {
        standing.goal.position += offset * weights.pull;
    }
    let remaining = turn * pose.turn_from_rest(skeleton, body.hips).inverse();
    pose.turn(skeleton, body.hips, scale_rotation(remaining, weights.rotation));
    body.shift(skeleton, pose, offset);
    pass.ride(pose);
}

/// Feet with no target of their own stay where they stand for as long as the legs reach, and are then dragged.
pub fn pull(pass: &mut IkPass, pose: &mut Posed) {
    let bound = pass.bound;
    let weights = &pass.state.reach;
    let Some(body) = &bound.reach.body else { return };
    let mut limbs = weights.feet.iter().chain(weights.hands.iter());
    if pass.stage != bound.reach.stage || limbs.all(|weights| weights.pulling() <= 0.0) {
        return;
    }
    stand(pass, pose);
    let constraint = |slot: ContactSlot, amount: f32| {
        let limb = bound.contact.limbs[slot_index(slot)].as_ref()?.limb;
        let wanted = pass.work.goals[limb]?.goal.position;
        (amount > 0.0).then(|| PullConstraint::new(&bound.limbs[limb], pose, wanted, amount))
    };
    let by_hands = SIDES.map(|side| constraint(ContactSlot::Hand(side), weights.hands[side].pulling()));
    let by_feet = SIDES.map(|side| constraint(ContactSlot::Foot(side), weights.feet[side].pulling()));
    let by_standing = SIDES.map(|side| constraint(ContactSlot::Foot(side), 1.0 - weights.feet[side].translation));
    body.pull(&bound.skeleton, pose, Pulls { hands: &by_hands, standing: &by_standing, feet: &by_feet });
    pass.ride(pose);

    let up = bound.contact.clip_floor.normal;
    for side in SIDES {
        let Some(leg) = &bound.contact.limbs[slot_index(ContactSlot::Foot(side))] else { continue };
        let limb = &bound.limbs[leg.limb];
        let goal = &mut pass.goal(pose, leg.limb).goal;
        let span = goal.position - limb.points(pose).root;
        let room = (comfortable_reach(limb, pose).powi(2) - span.dot(up).powi(2)).max(0.0).sqrt();
        let level = reject(span, up);
        goal.position -= (level - level.clamp_length_max(room)) * (1.0 - weights.feet[side].translation);
    }
}
