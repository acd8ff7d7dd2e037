//! What a feature is given when a game reloads its export under a living character.

use super::{Bound, State};
use crate::model::JointId;

pub struct Reload<'a> {
    pub bound: &'a Bound,
    pub old_bound: &'a Bound,
    pub old: &'a State,
    /// A new character of the old rig. What differs from it in `old` has been set by the game.
    pub old_start: &'a State,
}

impl Reload<'_> {
    /// For a value that starts as the rig has it: the game's if it has set one, and else the new rig's.
    pub fn keep<T: PartialEq>(&self, new: &mut T, read: impl Fn(&State) -> T) {
        let old = read(self.old);
        if old != read(self.old_start) {
            *new = old;
        }
    }

    /// Whether both skeletons have the same joints in the same order.
    pub fn has_same_joints(&self) -> bool {
        let (new, old) = (&self.bound.skeleton, &self.old_bound.skeleton);
        let is_same = |joint| new.name(joint) == old.name(joint) && new.parent(joint) == old.parent(joint);
        new.len() == old.len() && new.joints().all(is_same)
    }

    /// The joint of the new skeleton for one of the old.
    pub fn joint(&self, old: JointId) -> Option<JointId> {
        if self.has_same_joints() { Some(old) } else { self.bound.skeleton.find(self.old_bound.skeleton.name(old)) }
    }

    /// The grips that both rigs have.
    pub fn grips(&self) -> Vec<Namesake> {
        namesakes(&self.bound.grips.grips, &self.old_bound.grips.grips, |grip| &grip.name)
    }
}

/// The places of one name in the new rig's list and in the old one's.
#[derive(Clone, Copy)]
pub struct Namesake {
    pub new: usize,
    pub old: usize,
}

pub fn namesakes<'a, T, Name: PartialEq>(new: &'a [T], old: &'a [T], name: impl Fn(&'a T) -> Name) -> Vec<Namesake> {
    let pair = |(place, item)| Some(Namesake { new: place, old: old.iter().position(|old| name(old) == name(item))? });
    new.iter().enumerate().filter_map(pair).collect()
}
