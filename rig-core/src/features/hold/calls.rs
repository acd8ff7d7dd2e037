//! A game's calls on the hold.

use std::fmt;

use super::settings::HoldSlot;
use super::state::EffectorState;
use crate::api::Instance;
use crate::frame::{new_limb, reserve};
use crate::model::{LimbId, NodeId, Side};
use crate::solve::{Ramp, fill_chain};

/// A hold counts as pinned while over-reach leaves it this much of its weight.
const PINNED_SHARE: f32 = 0.5;

impl Instance {
    /// Sets how firmly a hand is held, from 0 to 1, over `seconds` or at once. It does nothing for a hand that the rig
    /// has switched off.
    pub fn set_hand_weight(&mut self, side: Side, weight: f32, seconds: f32) {
        self.state.hold[HoldSlot::Hand(side).index()].weight.go_to(weight, seconds);
    }

    /// The same for any effector, by its bone. False when that bone is not a declared effector, or when the rig has
    /// switched it or the whole hold off.
    pub fn set_effector_weight(&mut self, bone: usize, weight: f32, seconds: f32) -> bool {
        let bound = &self.solver.0;
        if !bound.hold.enabled {
            return false;
        }
        let Some(joint) = bound.skeleton.joint_of_node(NodeId::new(bone)) else { return false };
        let mut latest_first = self.state.hold.iter_mut().rev();
        let Some(effector) = latest_first.find(|effector| effector.end == Some(joint) && effector.limb.is_some())
        else {
            return false;
        };
        effector.weight.go_to(weight, seconds);
        true
    }

    /// Declares an effector, with its chain filled as Fill Chain From Hand does and its rotation pinned, also on a hand
    /// that the rig has switched off. For one that can hold already, only the weight changes. False when the whole hold
    /// is off, or the bone has fewer than two joints above it to bend.
    pub fn add_effector(&mut self, bone: usize, weight: f32) -> bool {
        if self.set_effector_weight(bone, weight, 0.0) {
            return true;
        }
        let bound = &self.solver.0;
        if !bound.hold.enabled {
            return false;
        }
        let Some(end) = bound.skeleton.joint_of_node(NodeId::new(bone)) else { return false };
        let joints = fill_chain(&bound.skeleton, &bound.humanoid, end);
        if joints.len() < 2 {
            return false;
        }
        let added = new_limb(&bound.skeleton, &bound.humanoid, &bound.torso, joints, end);
        if added.length <= 0.0 {
            return false;
        }
        let limb = bound.limbs.iter().position(|limb| limb.end == end).unwrap_or_else(|| {
            self.state.added_limbs.push(added);
            bound.limbs.len() + self.state.added_limbs.len() - 1
        });
        let weight = Ramp::at(weight);
        self.state.hold.push(EffectorState {
            end: Some(end),
            limb: Some(LimbId::new(limb)),
            pin_rotation: true,
            weight,
            held: None,
        });
        reserve(bound, &self.state);
        true
    }

    /// How many holds were active in the last frame. It displays as `Active, 2/2 pinned`.
    pub fn hold_status(&self) -> HoldStatus {
        let active = || self.state.hold.iter().filter_map(|effector| Some((effector.held?, effector.weight.value)));
        let pinned = active().filter(|(held, weight)| held.strength >= PINNED_SHARE * weight).count();
        HoldStatus { active: active().count(), pinned }
    }

    /// How far a held bone ended from where the animation has it, in model units. `None` while it is not held.
    pub fn hold_drift(&self, bone: usize) -> Option<f32> {
        let joint = self.solver.0.skeleton.joint_of_node(NodeId::new(bone))?;
        let held =
            self.state.hold.iter().filter(|effector| effector.end == Some(joint)).find_map(|effector| effector.held)?;
        Some(held.point.distance(self.state.pose.position(joint)))
    }
}

/// How many holds have a weight, and how many of those still have their point.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct HoldStatus {
    pub(crate) active: usize,
    pub(crate) pinned: usize,
}

impl HoldStatus {
    /// The effectors with a weight above zero.
    pub fn active(&self) -> usize {
        self.active
    }

    /// Those of them that over-reach has not let go.
    pub fn pinned(&self) -> usize {
        self.pinned
    }
}

impl fmt::Display for HoldStatus {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.active {
            0 => write!(out, "Idle, 0 active"),
            active => write!(out, "Active, {}/{active} pinned", self.pinned),
        }
    }
}
