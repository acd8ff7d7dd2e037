//! The five effectors, and a value for each of them.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

use crate::features::contact::ContactSlot;
use crate::model::{PerSide, Side};

/// Which reach effector.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ReachSlot {
    /// An ankle.
    Foot(Side),
    /// A wrist.
    Hand(Side),
    /// The hips, which carry the body.
    Hips,
}

/// An effector, its place in the rig file and its name in the editor.
#[derive(Clone, Copy, Debug)]
pub struct ReachEntry {
    pub slot: ReachSlot,
    pub path: &'static str,
    pub label: &'static str,
}

pub const REACH_SLOTS: [ReachEntry; 5] = [
    ReachEntry { slot: ReachSlot::Foot(Side::Left), path: "reach.leftFoot", label: "Left foot" },
    ReachEntry { slot: ReachSlot::Foot(Side::Right), path: "reach.rightFoot", label: "Right foot" },
    ReachEntry { slot: ReachSlot::Hand(Side::Left), path: "reach.leftHand", label: "Left hand" },
    ReachEntry { slot: ReachSlot::Hand(Side::Right), path: "reach.rightHand", label: "Right hand" },
    ReachEntry { slot: ReachSlot::Hips, path: "reach.hips", label: "Hips" },
];

impl ReachEntry {
    /// The contact limb that reaches for it. The hips have none.
    pub fn limb(self) -> Option<ContactSlot> {
        match self.slot {
            ReachSlot::Foot(side) => Some(ContactSlot::Foot(side)),
            ReachSlot::Hand(side) => Some(ContactSlot::Hand(side)),
            ReachSlot::Hips => None,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct PerEffector<T> {
    pub feet: PerSide<T>,
    pub hands: PerSide<T>,
    pub hips: T,
}

impl<T> PerEffector<T> {
    /// Makes them in the order of [`REACH_SLOTS`].
    pub fn from_fn(make: impl FnMut(ReachEntry) -> T) -> Self {
        let [left_foot, right_foot, left_hand, right_hand, hips] = REACH_SLOTS.map(make);
        Self {
            feet: PerSide { left: left_foot, right: right_foot },
            hands: PerSide { left: left_hand, right: right_hand },
            hips,
        }
    }
}

impl<T> Index<ReachSlot> for PerEffector<T> {
    type Output = T;

    fn index(&self, slot: ReachSlot) -> &T {
        match slot {
            ReachSlot::Foot(side) => &self.feet[side],
            ReachSlot::Hand(side) => &self.hands[side],
            ReachSlot::Hips => &self.hips,
        }
    }
}

impl<T> IndexMut<ReachSlot> for PerEffector<T> {
    fn index_mut(&mut self, slot: ReachSlot) -> &mut T {
        match slot {
            ReachSlot::Foot(side) => &mut self.feet[side],
            ReachSlot::Hand(side) => &mut self.hands[side],
            ReachSlot::Hips => &mut self.hips,
        }
    }
}
