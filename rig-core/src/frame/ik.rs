//! The IK steps that follow one stage. They edit one goal for each limb, in the order hold, reach, grip and rough
//! contact; then the body moves, each limb is solved once, and the fingers close.

use glam::{Quat, Vec3A};

use super::bind::Bound;
use super::limb_goal::LimbGoal;
use super::state::State;
use crate::api::Inputs;
use crate::features::contact::rough_pass;
use crate::features::hold::HoldJob;
use crate::model::math::{reject, scale_rotation, smoothstep};
use crate::model::{Posed, Trs};
use crate::solve::{Limb, LimbPose, PullConstraint, comfortable_reach};

/// The index of the hips among the reach effectors. Those before it are contact limbs.
const HIPS: usize = 4;
/// The least extension of an arm at which its collar bone helps.
const COLLAR_START: f32 = 0.9;

pub struct IkPass<'a> {
    pub bound: &'a Bound,
    pub state: &'a mut State,
    pub inputs: &'a Inputs,
    pub stage: u8,
    pub aims: &'a mut [Option<LimbGoal>],
}

fn limb_at<'a>(bound: &'a Bound, added: &'a [Limb], index: usize) -> &'a Limb {
    bound.limbs.get(index).unwrap_or_else(|| &added[index - bound.limbs.len()])
}

impl IkPass<'_> {
    /// `reference` is given at the stage of the hold.
    pub fn run(&mut self, pose: &mut Posed, reference: Option<&Posed>) {
        let (bound, stage) = (self.bound, self.stage);
        self.aims.fill(None);
        if let Some(reference) = reference {
            self.hold(pose, reference);
        }
        if stage == bound.reach.stage {
            self.reach_hips(pose);
            (0..HIPS).for_each(|index| self.reach(pose, index));
        }
        if stage == bound.grips.stage {
            self.reach_to_props(pose);
        }
        if stage == bound.contact.stage {
            let posture = rough_pass(bound, self.state, pose, self.inputs, self.aims);
            let moves = posture.tilt != Quat::IDENTITY || posture.drop != Vec3A::ZERO;
            if let Some(body) = bound.reach.body.as_ref().filter(|_| moves) {
                body.tilt(&bound.skeleton, pose, posture.pivot, posture.tilt);
                body.shift(&bound.skeleton, pose, posture.drop);
                self.ride(pose);
            }
        }
        if stage == bound.reach.stage {
            self.pull(pose);
        }
        if reference.is_some() {
            self.carry_held_points(pose);
        }
        for (index, aim) in self.aims.iter().enumerate() {
            let Some(LimbGoal { mut goal, is_soft, .. }) = *aim else { continue };
            let limb = limb_at(bound, &self.state.added_limbs, index);
            if is_soft {
                goal.position = LimbPose { skeleton: &bound.skeleton, limb, pose }.softened(&goal);
            }
            limb.solve(&bound.skeleton, pose, &goal);
        }
        if stage == bound.grips.stage {
            self.second_hands(pose);
            self.close_fingers(pose);
        }
    }

    /// A held hand goes along when the pelvis drops or the body is pulled, so that is no drift.
    fn carry_held_points(&mut self, pose: &Posed) {
        for hold in &mut self.state.holds {
            if let Some((point, end)) = hold.point.as_mut().zip(hold.end) {
                let moved = pose.position(end) - hold.free[2];
                (*point, hold.free) = (*point + moved, hold.free.map(|free| free + moved));
            }
        }
    }

    /// Takes the aims along after the body has moved.
    fn ride(&mut self, pose: &Posed) {
        for (index, aim) in self.aims.iter_mut().enumerate() {
            if let Some(aim) = aim {
                let limb = limb_at(self.bound, &self.state.added_limbs, index);
                aim.ride(&LimbPose { skeleton: &self.bound.skeleton, limb, pose });
            }
        }
    }

    fn aim(&mut self, pose: &Posed, index: usize) -> &mut LimbGoal {
        let limb = limb_at(self.bound, &self.state.added_limbs, index);
        self.aims[index].get_or_insert_with(|| LimbGoal::free(&LimbPose { skeleton: &self.bound.skeleton, limb, pose }))
    }

    /// Leaves the legs where they stand when the body moves.
    fn stand(&mut self, pose: &Posed) {
        for leg in self.bound.contact.limbs.iter().flatten().filter(|limb| limb.is_leg) {
            let aim = self.aim(pose, leg.limb);
            (aim.rides, aim.is_soft, aim.is_standing) = ([0.0; 2], true, true);
        }
    }

    fn hold(&mut self, pose: &Posed, reference: &Posed) {
        for hold in self.state.holds.iter_mut().filter(|hold| hold.weight.value > 0.0) {
            let Some(index) = hold.limb else { continue };
            let limb = limb_at(self.bound, &self.state.added_limbs, index);
            let held = HoldJob {
                skeleton: &self.bound.skeleton,
                limb,
                pulled: pose,
                reference,
                style: self.bound.hold.style,
                weight: hold.weight.value,
                pin_rotation: hold.pin_rotation,
            }
            .run();
            self.aims[index] = held.goal.map(|goal| {
                let mut aim = LimbGoal::free(&LimbPose { skeleton: &self.bound.skeleton, limb, pose });
                aim.goal = goal;
                aim
            });
            (hold.strength, hold.point, hold.free) = (held.strength, Some(held.point), limb.points(pose));
        }
    }

    fn target(&self, index: usize) -> (Vec3A, Quat) {
        let (own, back) = (&self.bound.reach.effectors[index], &self.inputs.model_from_world);
        self.inputs.reach[index].map_or((own.position, own.turn), |given| {
            let is_turned = self.state.reach_weights[index][1] > 0.0;
            (
                back.transform_point3a(given.translation),
                if is_turned { Trs::from_matrix(back).rotation * given.rotation } else { own.turn },
            )
        })
    }

    /// Moves a limb's goal part of the way to a place and a turn from rest.
    pub fn blend_goal(&mut self, pose: &Posed, index: usize, (position, turn): (Vec3A, Quat), weights: [f32; 2]) {
        let at = LimbPose { skeleton: &self.bound.skeleton, limb: &self.bound.limbs[index], pose };
        let aim = self.aim(pose, index);
        aim.rides = [0, 1].map(|part| aim.rides[part] * (1.0 - weights[part]));
        aim.is_standing &= weights[0] < 1.0;
        let goal = &mut aim.goal;
        goal.position = goal.position.lerp(position, weights[0]);
        if weights[1] > 0.0 {
            let now = goal.turn.or_else(|| at.goal().turn).unwrap_or_default();
            goal.turn = Some(scale_rotation(turn * now.inverse(), weights[1]) * now);
        }
        // The collar bone helps only as the arm runs out.
        let demand = at.limb.demand(pose, goal.position, 0.0);
        if demand > COLLAR_START {
            let start = at.limb.extension(pose).max(COLLAR_START);
            goal.sharing = goal.sharing.max(smoothstep(start, start + 0.08, demand));
        }
    }

    fn reach(&mut self, pose: &Posed, index: usize) {
        let [translation, rotation, _] = self.state.reach_weights[index];
        if let Some(limb) = self.bound.contact.limbs[index].as_ref().filter(|_| translation + rotation > 0.0) {
            self.blend_goal(pose, limb.limb, self.target(index), [translation, rotation]);
            self.aim(pose, limb.limb).is_soft = true;
        }
    }

    /// The hips carry everything. Their pull is how much of the way the feet come too.
    fn reach_hips(&mut self, pose: &mut Posed) {
        let [translation, rotation, pull] = self.state.reach_weights[HIPS];
        let Some(body) = self.bound.reach.body.as_ref().filter(|_| translation + rotation > 0.0) else { return };
        let skeleton = &*self.bound.skeleton;
        let (position, turn) = self.target(HIPS);
        let offset = (position - pose.position(body.hips)) * translation;
        self.stand(pose);
        for aim in self.aims.iter_mut().flatten().filter(|aim| aim.is_standing) {
            aim.goal.position += offset * pull;
        }
        pose.turn(
            skeleton,
            body.hips,
            scale_rotation(turn * pose.turn_from_rest(skeleton, body.hips).inverse(), rotation),
        );
        body.shift(skeleton, pose, offset);
        self.ride(pose);
    }

    /// Feet with no target of their own stay where they stand for as long as the legs reach, and are then dragged.
    fn pull(&mut self, pose: &mut Posed) {
        let (bound, weights) = (self.bound, self.state.reach_weights);
        let amount = |index: usize| weights[index][0] * weights[index][2];
        let Some(body) = bound.reach.body.as_ref().filter(|_| (0..HIPS).any(|index| amount(index) > 0.0)) else {
            return;
        };
        self.stand(pose);
        let tug = |index: usize, amount: f32| {
            let limb = bound.contact.limbs[index].as_ref().filter(|_| amount > 0.0)?.limb;
            Some(PullConstraint::new(&bound.limbs[limb], pose, self.aims[limb]?.goal.position, amount))
        };
        let hands = [2, 3].map(|index| tug(index, amount(index)));
        let feet = [0, 1].map(|index| tug(index, amount(index)));
        let standing = [0, 1].map(|index| tug(index, 1.0 - weights[index][0]));
        body.pull(&bound.skeleton, pose, [&hands, &standing, &feet]);
        self.ride(pose);

        let up = bound.contact.clip_floor.normal;
        for (leg, weights) in bound.contact.limbs[..2].iter().zip(weights) {
            let Some(leg) = leg else { continue };
            let (limb, goal) = (&bound.limbs[leg.limb], &mut self.aim(pose, leg.limb).goal);
            let span = goal.position - limb.points(pose)[0];
            let room = (comfortable_reach(limb, pose).powi(2) - span.dot(up).powi(2)).max(0.0).sqrt();
            let level = reject(span, up);
            goal.position -= (level - level.clamp_length_max(room)) * (1.0 - weights[0]);
        }
    }
}
