//! A limb as it is in one pose.

use glam::Vec3A;

use super::limb::{Goal, Limb};
use super::two_bone::soften;
use crate::model::{Posed, Skeleton};

/// A limb is eased from this extension on, or from the animation's own if that is more.
const SOFT_START: f32 = 0.97;

/// A limb in a pose.
#[derive(Clone, Copy)]
pub struct LimbPose<'a> {
    pub skeleton: &'a Skeleton,
    pub limb: &'a Limb,
    pub pose: &'a Posed,
}

impl LimbPose<'_> {
    /// The goal that changes nothing.
    pub fn goal(&self) -> Goal {
        Goal::at(self.pose.position(self.limb.end), Some(self.pose.turn_from_rest(self.skeleton, self.limb.end)))
    }

    /// The extension up to which [`Self::softened`] changes nothing.
    pub fn soft_start(&self) -> f32 {
        SOFT_START.max(self.limb.extension(self.pose))
    }

    /// A goal's position, drawn in where it would straighten the limb further than the animation does.
    pub fn softened(&self, goal: &Goal) -> Vec3A {
        let demand = self.limb.demand(self.pose, goal.position, goal.sharing);
        if demand <= SOFT_START {
            return goal.position;
        }
        let root = self.limb.points(self.pose).root;
        let reach = self.limb.reach(self.pose);
        let start = self.soft_start();
        goal.position - (goal.position - root).normalize_or_zero() * (demand - soften(demand, start)) * reach
    }
}
