//! The IK steps that follow one stage. They edit one goal for each limb, in the order hold, reach, grip and rough
//! contact; then the body moves, each limb is solved once, and the fingers close.

use glam::{Affine3A, Quat, Vec3A};

use super::{Bound, GripSide, Inputs, State, contact};
use crate::model::math::{part_of, smoothstep};
use crate::model::{Posed, Sided, Trs};
use crate::solve::{Goal, HoldJob, Limb, LimbPose, shortfall};

/// The index of the hips among the reach effectors. Those before it are contact limbs.
const HIPS: usize = 4;

pub struct Steps<'a> {
    pub bound: &'a Bound,
    pub state: &'a mut State,
    pub inputs: &'a Inputs,
    pub stage: u8,
    pub goals: &'a mut [Option<Goal>],
}

fn limb_at<'a>(bound: &'a Bound, added: &'a [Limb], index: usize) -> &'a Limb {
    bound.limbs.get(index).unwrap_or_else(|| &added[index - bound.limbs.len()])
}

impl Steps<'_> {
    /// `reference` is given at the stage of the hold.
    pub fn run(&mut self, pose: &mut Posed, reference: Option<&Posed>) {
        let (bound, stage) = (self.bound, self.stage);
        self.goals.fill(None);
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
        let mut drop = Vec3A::ZERO;
        if stage == bound.contact.stage {
            drop = contact::rough_pass(bound, self.state, pose, self.inputs, self.goals);
        }
        if let Some(body) = &bound.reach.body {
            body.shift(&bound.skeleton, pose, drop);
        }
        if stage == bound.reach.stage {
            self.pull(pose);
        }
        if stage == bound.contact.stage {
            contact::soften(bound, pose, self.inputs, self.goals);
        }
        for (index, goal) in self.goals.iter().enumerate() {
            if let Some(goal) = goal {
                limb_at(bound, &self.state.added_limbs, index).solve(&bound.skeleton, pose, goal);
            }
        }
        if stage == bound.grips.stage {
            self.second_hands(pose);
            self.close_fingers(pose);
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
            self.goals[index] = held.goal;
            (hold.strength, hold.point, hold.free) = (held.strength, Some(held.point), limb.points(pose));
        }
    }

    fn target(&self, index: usize) -> (Vec3A, Quat) {
        let (own, back) = (&self.bound.reach.effectors[index], &self.inputs.model_from_world);
        self.inputs.reach[index].map_or((own.position, own.turn), |given| {
            (back.transform_point3a(given.translation), Trs::from_matrix(back).rotation * given.rotation)
        })
    }

    /// Moves a limb's goal part of the way to a place and a turn from rest.
    fn blend_goal(&mut self, pose: &Posed, index: usize, (position, turn): (Vec3A, Quat), weights: [f32; 2]) {
        let at = LimbPose { skeleton: &self.bound.skeleton, limb: &self.bound.limbs[index], pose };
        let goal = self.goals[index].get_or_insert(at.goal());
        goal.position = goal.position.lerp(position, weights[0]);
        if weights[1] > 0.0 {
            let now = goal.turn.or(at.goal().turn).unwrap_or_default();
            goal.turn = Some(part_of(turn * now.inverse(), weights[1]) * now);
        }
        // The collar bone helps only as the arm runs out.
        let start = at.limb.extension(pose).max(0.9);
        goal.sharing = goal.sharing.max(smoothstep(start, start + 0.08, at.limb.demand(pose, goal.position, 0.0)));
    }

    fn reach(&mut self, pose: &Posed, index: usize) {
        let [translation, rotation, _] = self.state.reach_weights[index];
        if let Some(limb) = self.bound.contact.limbs[index].as_ref().filter(|_| translation + rotation > 0.0) {
            self.blend_goal(pose, limb.limb, self.target(index), [translation, rotation]);
        }
    }

    /// The hips carry everything. Their pull is how much of the way the feet come too.
    fn reach_hips(&mut self, pose: &mut Posed) {
        let [translation, rotation, pull] = self.state.reach_weights[HIPS];
        let Some(body) = self.bound.reach.body.as_ref().filter(|_| translation + rotation > 0.0) else { return };
        let skeleton = &*self.bound.skeleton;
        let (position, turn) = self.target(HIPS);
        let offset = (position - pose.position(body.hips)) * translation;
        for leg in self.bound.contact.limbs[..2].iter().flatten() {
            let at = LimbPose { skeleton, limb: &self.bound.limbs[leg.limb], pose };
            self.goals[leg.limb].get_or_insert(at.goal()).position += offset * pull;
        }
        pose.turn(skeleton, body.hips, part_of(turn * pose.turn_from_rest(skeleton, body.hips).inverse(), rotation));
        body.shift(skeleton, pose, offset);
    }

    /// Hands drag the body first and feet last, so that a foot that pulls keeps its place against a hand.
    fn pull(&mut self, pose: &mut Posed) {
        let (bound, weights) = (self.bound, self.state.reach_weights);
        let amount = |index: usize| weights[index][0] * weights[index][2];
        let Some(body) = bound.reach.body.as_ref().filter(|_| (0..HIPS).any(|index| amount(index) > 0.0)) else {
            return;
        };
        // Feet with no target of their own stay where they stand, for as long as the legs reach.
        for leg in bound.contact.limbs[..2].iter().flatten() {
            self.goals[leg.limb]
                .get_or_insert(LimbPose { skeleton: &bound.skeleton, limb: &bound.limbs[leg.limb], pose }.goal());
        }
        for index in (0..HIPS).rev().filter(|&index| amount(index) > 0.0) {
            let limb = bound.contact.limbs[index].as_ref().map(|limb| limb.limb);
            if let Some((limb, goal)) = limb.and_then(|limb| Some((&bound.limbs[limb], self.goals[limb]?))) {
                body.pull(&bound.skeleton, pose, limb, goal.position, amount(index));
            }
        }
    }

    /// Where a hand's wrist must be, and its turn from rest, to hold a prop that is at `prop`.
    fn wrist_for(&self, side: &GripSide, prop: &Affine3A) -> Option<(usize, (Vec3A, Quat))> {
        let own = self.bound.grips.hands[side.side.index()].as_ref()?;
        let posed_from_rest = *prop * side.socket.inverse();
        Some((
            own.limb?,
            (posed_from_rest.transform_point3a(own.hand.origin), Trs::from_matrix(&posed_from_rest).rotation),
        ))
    }

    fn reach_to_props(&mut self, pose: &Posed) {
        for (index, grip) in self.bound.grips.grips.iter().enumerate() {
            let weight = self.state.grips[index].weight.value;
            let prop = standing_place(self.bound, self.state, self.inputs, index).filter(|_| weight > 0.0);
            if let Some((limb, target)) = prop.and_then(|prop| self.wrist_for(&grip.lead, &prop)) {
                self.blend_goal(pose, limb, target, [weight; 2]);
            }
        }
    }

    fn second_hands(&mut self, pose: &mut Posed) {
        let (bound, skeleton) = (self.bound, &*self.bound.skeleton);
        for (index, grip) in bound.grips.grips.iter().enumerate() {
            let weight = self.state.grips[index].weight.value * self.state.grips[index].second_weight.value;
            let Some(second) = grip.second.as_ref().filter(|_| weight > 0.0) else { continue };
            let target = |steps: &Self, pose: &Posed| {
                steps.wrist_for(second, &prop_matrix(bound, steps.state, pose, steps.inputs, index))
            };
            let Some((limb, _)) = target(self, pose) else { continue };
            // A carried prop is drawn in by the leading arm where the second could not reach it.
            let lead = bound.grips.hands[grip.lead.side.index()].as_ref().and_then(|own| own.limb);
            for lead in lead
                .filter(|_| standing_place(bound, self.state, self.inputs, index).is_none())
                .into_iter()
                .cycle()
                .take(4)
            {
                let Some((_, (wrist, _))) = target(self, pose) else { break };
                let lacking = shortfall(&bound.limbs[limb], pose, wrist) * weight;
                if lacking.length() < 1e-3 * bound.limbs[limb].length {
                    break;
                }
                let mut goal = LimbPose { skeleton, limb: &bound.limbs[lead], pose }.goal();
                goal.position -= lacking;
                bound.limbs[lead].solve(skeleton, pose, &goal);
                if weight < 1.0 {
                    break;
                }
            }
            self.goals[limb] = None;
            if let Some((limb, target)) = target(self, pose) {
                self.blend_goal(pose, limb, target, [weight; 2]);
                self.goals[limb].inspect(|goal| _ = bound.limbs[limb].solve(skeleton, pose, goal));
            }
        }
    }

    fn close_fingers(&self, pose: &mut Posed) {
        let (grips, skeleton) = (&self.bound.grips, &self.bound.skeleton);
        let mut apply = |side: usize, turns, weight: f32| {
            if let Some(own) = grips.hands[side].as_ref().filter(|_| weight > 0.0) {
                own.hand.apply(skeleton, pose, turns, weight);
            }
        };
        for (grip, state) in grips.grips.iter().zip(&self.state.grips) {
            apply(grip.lead.side.index(), &grip.lead.turns, state.weight.value);
            if let Some(second) = &grip.second {
                apply(second.side.index(), &second.turns, state.weight.value * state.second_weight.value);
            }
        }
        for (side, ghost) in self.state.ghosts.iter().enumerate() {
            if let Some((turns, blend)) = ghost {
                apply(side, turns, *blend);
            }
        }
    }
}

/// Where a grip's prop stands in model space, unless it rides the hand.
fn standing_place(bound: &Bound, state: &State, inputs: &Inputs, grip: usize) -> Option<Affine3A> {
    let from_game = state.grips[grip]
        .placed
        .map(|placed| Trs { scale: Vec3A::ONE, ..Trs::from_matrix(&(inputs.model_from_world * placed)) }.matrix());
    from_game.or(bound.grips.grips[grip].placed)
}

fn prop_matrix(bound: &Bound, state: &State, pose: &Posed, inputs: &Inputs, grip: usize) -> Affine3A {
    let lead = &bound.grips.grips[grip].lead;
    let carried = || {
        Some(bound.grips.hands[lead.side.index()].as_ref()?.hand.posed_from_rest(&bound.skeleton, pose) * lead.socket)
    };
    standing_place(bound, state, inputs, grip).or_else(carried).unwrap_or_default()
}

/// Records where each grip's prop is in the finished pose.
pub fn place_props(bound: &Bound, state: &mut State, pose: &Posed, inputs: &Inputs) {
    for grip in 0..state.grips.len() {
        state.grips[grip].prop = prop_matrix(bound, state, pose, inputs, grip);
    }
}
