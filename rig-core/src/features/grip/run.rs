//! The IK steps of grips: arms reach to props, a second hand joins the first, and the fingers close.

use glam::{Affine3A, Quat, Vec3A};

use super::bind::GripSide;
use crate::api::Inputs;
use crate::frame::{Bound, IkPass, State};
use crate::model::{Posed, Sided, Trs};
use crate::solve::{LimbPose, shortfall};

impl IkPass<'_> {
    /// Where a hand's wrist must be, and its turn from rest, to hold a prop that is at `prop`.
    fn wrist_for(&self, side: &GripSide, prop: &Affine3A) -> Option<(usize, (Vec3A, Quat))> {
        let own = self.bound.grips.hands[side.side.index()].as_ref()?;
        let posed_from_rest = *prop * side.socket.inverse();
        Some((
            own.limb?,
            (posed_from_rest.transform_point3a(own.hand.joint), Trs::from_matrix(&posed_from_rest).rotation),
        ))
    }

    pub fn reach_to_props(&mut self, pose: &Posed) {
        for (index, grip) in self.bound.grips.grips.iter().enumerate() {
            let weight = self.state.grips[index].weight.value;
            let prop = standing_place(self.bound, self.state, self.inputs, index).filter(|_| weight > 0.0);
            if let Some((limb, target)) = prop.and_then(|prop| self.wrist_for(&grip.lead, &prop)) {
                self.blend_goal(pose, limb, target, [weight; 2]);
            }
        }
    }

    pub fn second_hands(&mut self, pose: &mut Posed) {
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
            self.aims[limb] = None;
            if let Some((limb, target)) = target(self, pose) {
                self.blend_goal(pose, limb, target, [weight; 2]);
                self.aims[limb].inspect(|aim| _ = bound.limbs[limb].solve(skeleton, pose, &aim.goal));
            }
        }
    }

    pub fn close_fingers(&self, pose: &mut Posed) {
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
