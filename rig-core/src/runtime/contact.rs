//! Contact within a frame: a rough pass that sets goals before the body is pulled, and an exact pass at the very end.

use glam::Vec3A;

use super::{Bound, BoundContactLimb, ContactState, Inputs, State};
use crate::model::{Posed, Skeleton};
use crate::rig::{ContactType, Extremity};
use crate::solve::{DigitJob, Goal, GroundJob, LimbPose, Plane};

/// The limbs that have contact on, with their indices.
fn enabled(bound: &Bound) -> impl Iterator<Item = (usize, &BoundContactLimb)> {
    bound
        .contact
        .limbs
        .iter()
        .enumerate()
        .filter_map(|(index, limb)| Some((index, limb.as_ref().filter(|limb| limb.enabled)?)))
}

impl BoundContactLimb {
    /// Whether something other than the limb takes care of the markers at the tip.
    fn front_bends(&self) -> bool {
        self.sole.kind == ContactType::Normal && (self.sole.toes.is_some() || self.digit_contact)
    }

    fn plate(&self, skeleton: &Skeleton, pose: &Posed) -> [Vec3A; 6] {
        self.sole.rear_plate(skeleton, pose, self.front_bends())
    }

    /// The markers that stay above the plane. Where fingers have their own spheres, those replace the two at the tip.
    pub fn markers(&self, skeleton: &Skeleton, pose: &Posed) -> [Vec3A; 6] {
        self.sole.rear_plate(skeleton, pose, self.front_bends() && self.sole.toes.is_none())
    }

    /// The height of the lowest marker or digit.
    fn height(&self, skeleton: &Skeleton, pose: &Posed, plane: &Plane) -> f32 {
        let digits = self.digits.iter().filter(|_| self.digit_contact);
        let digits = digits.map(|digit| plane.height(digit.centre(skeleton, pose)) - digit.radius);
        self.markers(skeleton, pose)
            .into_iter()
            .map(|marker| plane.height(marker))
            .chain(digits)
            .fold(f32::MAX, f32::min)
    }

    fn ground_job(&self, bound: &Bound, pose: &Posed, inputs: &Inputs, index: usize, dt: f32) -> GroundJob {
        let floor = inputs.floor(index);
        GroundJob {
            clip_floor: bound.contact.clip_floor,
            ground: floor.map(|(plane, _)| plane),
            plate: self.plate(&bound.skeleton, pose),
            length: bound.limbs[self.limb].length,
            weight: floor.map_or(1.0, |(_, weight)| weight),
            world_from_model: inputs.world_from_model,
            dt,
        }
    }

    /// Whether a plane is one to stay above. One that the limb's root is behind is not: to meet it, the limb would
    /// have to turn round and come out on the far side.
    fn can_meet(&self, bound: &Bound, pose: &Posed, plane: &Plane) -> f32 {
        let limb = &bound.limbs[self.limb];
        crate::model::math::smoothstep(-0.3, 0.0, plane.height(limb.points(pose)[0]) / limb.length)
    }
}

pub fn advance(bound: &Bound, state: &mut State, pose: &Posed, inputs: &Inputs, dt: f32) {
    for (index, limb) in enabled(bound) {
        limb.ground_job(bound, pose, inputs, index, dt).advance(&mut state.contacts[index].footing);
    }
}

/// Returns how far the pelvis must move for the limbs to follow the ground.
pub fn rough_pass(bound: &Bound, state: &State, pose: &Posed, inputs: &Inputs, goals: &mut [Option<Goal>]) -> Vec3A {
    let mut lowest: Option<f32> = None;
    for (index, limb) in enabled(bound) {
        let at = LimbPose { skeleton: &bound.skeleton, limb: &bound.limbs[limb.limb], pose };
        let (floor, footing) = (inputs.floor(index), &state.contacts[index].footing);
        if floor.is_none() && !limb.follow_ground && !limb.plant {
            continue;
        }
        let job = limb.ground_job(bound, pose, inputs, index, 0.0);
        let before = goals[limb.limb].unwrap_or(at.goal());
        let mut goal = Goal { turn: before.turn.or(at.goal().turn), ..before };
        let is_foot = limb.extremity == Extremity::Feet;
        // A hand follows the ground only while the clip has it there, as in a crawl.
        if limb.follow_ground && (is_foot || footing.down) {
            let rise = job.follow(footing, &mut goal);
            lowest = Some(lowest.map_or(rise, |lowest| lowest.min(rise)));
        }
        if limb.plant {
            job.plant(footing, &mut goal);
        }
        let moved = goal.position.distance(before.position) > 1e-6 * at.limb.length || limb.follow_ground;
        let lifted = floor.is_some_and(|(plane, weight)| {
            // A partial weight is applied once, by the exact pass.
            let weight = weight * limb.can_meet(bound, pose, &plane);
            weight >= 1.0 && limb.sole.rest_on(&at, &job.plate, &plane, 1.0, &mut goal)
        });
        if moved || lifted {
            goals[limb.limb] = Some(goal);
        }
    }
    bound.contact.clip_floor.normal * lowest.unwrap_or(0.0).min(0.0)
}

/// Keeps limbs that follow the ground or are planted from snapping straight.
pub fn soften(bound: &Bound, pose: &Posed, inputs: &Inputs, goals: &mut [Option<Goal>]) {
    for (index, limb) in enabled(bound).filter(|(_, limb)| limb.follow_ground || limb.plant) {
        if let Some(goal) =
            goals[limb.limb].as_mut().filter(|goal| goal.sharing == 0.0 && inputs.floor(index).is_some())
        {
            goal.position =
                LimbPose { skeleton: &bound.skeleton, limb: &bound.limbs[limb.limb], pose }.softened(goal.position);
        }
    }
}

pub fn exact_pass(bound: &Bound, state: &mut State, pose: &mut Posed, inputs: &Inputs) {
    let skeleton = &*bound.skeleton;
    for (index, limb) in enabled(bound) {
        let own = &mut state.contacts[index];
        own.report = super::ContactReport { is_down: own.footing.down, ..Default::default() };
        let Some((plane, weight)) = inputs.floor(index) else {
            own.landed.fill(None);
            continue;
        };
        let weight = weight * limb.can_meet(bound, pose, &plane);
        if weight > 0.0 {
            meet(bound, limb, own, pose, inputs, (plane, weight));
        }
        own.report.height = Some(limb.height(skeleton, pose, &plane));
        own.report.joint_through = plane.height(bound.limbs[limb.limb].points(pose)[1]) < 0.0;
    }
}

fn meet(
    bound: &Bound,
    contact: &BoundContactLimb,
    own: &mut ContactState,
    pose: &mut Posed,
    inputs: &Inputs,
    (plane, weight): (Plane, f32),
) {
    let (skeleton, limb, sole) = (&*bound.skeleton, &bound.limbs[contact.limb], &contact.sole);
    let at = LimbPose { skeleton, limb, pose };
    let mut goal = at.goal();
    if sole.rest_on(&at, &contact.plate(skeleton, pose), &plane, weight, &mut goal) {
        limb.solve(skeleton, pose, &goal);
    }
    sole.bend_toes(skeleton, pose, &plane, weight);
    let turn = pose.turn_from_rest(skeleton, limb.end);
    for (digit, landed) in contact.digits.iter().zip(&mut own.landed).filter(|_| contact.digit_contact) {
        let (up, inward, mode, roll_stiffness) =
            (turn * sole.up, turn * sole.inward, contact.digit_mode, contact.roll_stiffness);
        let mut in_model = landed.map(|point| inputs.model_from_world.transform_point3a(point));
        DigitJob { skeleton, digit, plane, up, inward, mode, roll_stiffness, weight }.run(pose, &mut in_model);
        *landed = in_model.map(|point| inputs.world_from_model.transform_point3a(point));
    }
    // What toes and fingers could not clear by bending, the limb lifts.
    let depth = -contact.height(skeleton, pose, &plane);
    if depth > 2e-6 * limb.length && weight >= 1.0 {
        let mut goal = LimbPose { skeleton, limb, pose }.goal();
        goal.position += plane.normal * depth;
        limb.solve(skeleton, pose, &goal);
    }
}
