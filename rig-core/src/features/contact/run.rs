//! The rough pass, which follows the ground: it sets the limbs' goals and lowers the body before Pull moves it.

use glam::{Quat, Vec3A};

use super::ground::GroundJob;
use super::limb::enabled;
use super::pelvis::Lowest;
use super::settings::Extremity;
use super::state::ContactState;
use crate::frame::{Frame, IkPass, LimbGoal, State};
use crate::model::Posed;
use crate::model::math::{rotation_arc, scale_rotation, smoothstep};

pub fn advance(&Frame { bound, inputs, time, .. }: &Frame, state: &mut State, pose: &Posed) {
    if !bound.contact.is_on {
        return;
    }
    let dt = time.ease_dt;
    let mut lowest = Lowest::default();
    let mut first = None;
    let mut has_ground = false;
    for (index, limb) in enabled(bound) {
        // After a teleport, where a toe touched down is nowhere near.
        if dt.is_infinite() {
            state.contact[index].landed.fill(None);
        }
        if let Some(motion) = state.floors.motion(inputs.floor_object(index)) {
            let ContactState { footing, landed, .. } = &mut state.contact[index];
            footing.ride(motion);
            landed.iter_mut().flatten().for_each(|point| *point = motion.transform_point3a(*point));
        }
        let plate = limb.with_plate(limb.sole.outline_pose(&bound.skeleton, pose)).plate;
        let job = limb.ground_job(bound, plate, inputs, index);
        let footing = &mut state.contact[index].footing;
        job.advance(footing, dt);
        if limb.follow_ground && limb.extremity == Extremity::Feet {
            has_ground |= job.ground.is_some();
            let job = GroundJob { weight: 1.0, ..job };
            lowest = lowest.with(footing, job.room(footing, bound.limbs[limb.limb].points(pose), limb.plant));
            first = first.or(Some((index, job.length)));
        }
    }
    let Some((first, length)) = first else { return };
    let pelvis = &mut state.contact[first].footing.pelvis;
    if has_ground {
        pelvis.advance(lowest, inputs, bound.contact.clip_floor.normal, length, dt);
    } else {
        *pelvis = Default::default();
    }
}

/// How the body must move for its limbs to follow the ground: a turn about a point, then a drop.
struct Posture {
    pivot: Vec3A,
    tilt: Quat,
    drop: Vec3A,
}

/// Sums over the limbs of one group that follow the ground, each weighted by how much it does.
#[derive(Clone, Copy, Default)]
struct Followers {
    weight: f32,
    root: Vec3A,
    under: Vec3A,
    rise: f32,
}

/// What following the ground did to one limb.
#[derive(Clone, Copy, Debug)]
pub struct Followed {
    /// How far it was raised, times the weight.
    rise: f32,
    weight: f32,
    /// The point of the clip's floor under it.
    under: Vec3A,
}

pub fn set_goals(pass: &mut IkPass, pose: &mut Posed) {
    let IkPass { bound, state, inputs, stage, .. } = *pass;
    if stage != bound.contact.stage || !bound.contact.is_on {
        return;
    }
    pass.work.followed.fill(None);
    for (index, limb) in enabled(bound) {
        let at = pass.limb_in(pose, limb.limb);
        let floor = inputs.floor(index);
        let footing = &state.contact[index].footing;
        if state.contact[index].placed.is_some() || floor.is_none() && !limb.follow_ground && !limb.plant {
            continue;
        }
        let posed = limb.with_plate(limb.sole.pose(at.skeleton, pose));
        let mut job = limb.ground_job(bound, posed.plate, inputs, index);
        let end_turn = Some(limb.sole.end_turn(&at, &posed.pose));
        let mut wanted = pass.work.goals[limb.limb].unwrap_or_else(|| LimbGoal::riding(&at, end_turn));
        let unpinned = wanted.with_turn(&at).goal.turn.is_none();
        wanted.goal.turn = wanted.goal.turn.or(end_turn);
        let before = wanted.goal;
        // A limb that has a target of its own is already where it is wanted.
        let bearing =
            if limb.is_leg { 1.0 } else { job.bearing() } * wanted.rides.position.max(f32::from(wanted.is_standing));
        job.weight *= bearing;
        if limb.follow_ground && job.weight > 0.0 {
            let rise = job.follow(footing, &mut wanted.goal);
            pass.work.followed[index] = Some(Followed { rise, weight: job.weight, under: job.under });
            wanted.rides.position *= 1.0 - job.weight;
            wanted.rides.turn *= 1.0 - job.weight;
        }
        if limb.plant {
            job.plant(footing, &mut wanted.goal);
        }
        let moved = pass.work.followed[index].is_some()
            || wanted.goal.position.distance(before.position) > 1e-6 * at.limb.length;
        let lifted = floor.is_some_and(|(plane, weight)| {
            // The exact pass alone applies a partial weight, and lifts an end whose angle is not yet known.
            let weight = weight * limb.can_meet(bound, pose, &plane);
            weight >= 1.0 && !unpinned && limb.sole.rest_on(&at, &posed, &plane, 1.0, &mut wanted.goal)
        });
        if moved || lifted {
            wanted.is_soft |= moved;
            pass.work.goals[limb.limb] = Some(wanted);
        }
    }
}

pub fn move_body(pass: &mut IkPass, pose: &mut Posed) {
    let bound = pass.bound;
    if pass.stage != bound.contact.stage || !bound.contact.is_on {
        return;
    }
    let Posture { pivot, tilt, drop } = posture(pass, pose);
    if let Some(body) = &bound.reach.body
        && (tilt != Quat::IDENTITY || drop != Vec3A::ZERO)
    {
        body.tilt(&bound.skeleton, pose, pivot, tilt);
        body.shift(&bound.skeleton, pose, drop);
        pass.ride(pose);
    }
}

fn followers(pass: &IkPass, pose: &Posed, extremity: Extremity) -> Followers {
    let mut group = Followers::default();
    for (index, limb) in enabled(pass.bound).filter(|(_, limb)| limb.extremity == extremity) {
        let Some(Followed { rise, weight, under }) = pass.work.followed[index] else { continue };
        group.weight += weight;
        group.root += pass.limb(limb.limb).points(pose).root * weight;
        group.under += under * weight;
        group.rise += rise;
    }
    group
}

/// A body on all fours pitches with the ground between its hind limbs and its front ones. Then any body drops until no
/// limb has further to reach than in the clip.
fn posture(pass: &IkPass, pose: &Posed) -> Posture {
    let bound = pass.bound;
    let followed = &pass.work.followed;
    let up = bound.contact.clip_floor.normal;
    let mut pivot = Vec3A::ZERO;
    let mut tilt = Quat::IDENTITY;
    let [hind, front] = [Extremity::Feet, Extremity::Hands].map(|extremity| followers(pass, pose, extremity));
    if hind.weight > 0.0 && front.weight > 0.0 {
        let span = front.under / front.weight - hind.under / hind.weight;
        let rise = front.rise / front.weight - hind.rise / hind.weight;
        pivot = (hind.root / hind.weight).midpoint(front.root / front.weight);
        // Hands close beside the feet are a crouch, which has no length to pitch.
        let length = smoothstep(0.15, 0.35, span.length() / bound.skeleton.size());
        tilt = scale_rotation(rotation_arc(span, span + up * rise), length * hind.weight.min(front.weight).min(1.0));
    }
    let needs = enabled(bound).filter_map(|(index, limb)| {
        let Followed { rise, weight, .. } = followed[index]?;
        let arm = bound.limbs[limb.limb].points(pose).root - pivot;
        Some(rise - (tilt * arm - arm).dot(up) * weight)
    });
    let eased = pass
        .state
        .contact
        .iter()
        .zip(followed)
        .filter_map(|(limb, followed)| Some(limb.footing.pelvis.offset * followed.as_ref()?.weight));
    let drop = needs.fold(0.0, f32::min) + eased.sum::<f32>();
    // A straight leg has nothing to spare for that ease, nor for a foot that a slope or a plant has moved sideways.
    let strains = enabled(bound).filter_map(|(index, contact)| {
        let weight = followed[index]?.weight;
        let at = pass.limb_in(pose, contact.limb);
        let root = pivot + tilt * (at.limb.points(pose).root - pivot) + up * drop;
        let span = root - pass.work.goals[contact.limb]?.goal.position;
        // Lowering the hip does less for a leg the further it slants, until it is no longer worth it.
        let upright = span.normalize_or_zero().dot(up);
        let steepness = upright / upright.powi(2).max(0.7);
        Some((span.length() - at.soft_start() * at.limb.reach(pose)).max(0.0) * steepness * weight)
    });
    Posture { pivot, tilt, drop: up * (drop - strains.fold(0.0, f32::max)) }
}
