//! Which bone is the hips: the one where the legs meet the spine, or one near it that is much nearer to the hip joints.

use super::anatomy::Anatomy;
use super::column::Girdle;
use super::names::Hint;
use super::weights::trunk;
use crate::model::JointId;

pub fn find(anatomy: &Anatomy, pelvis: Girdle, chest: Option<JointId>) -> Option<JointId> {
    let meet = |legs: JointId| chest.and_then(|chest| anatomy.skeleton.common_ancestor(legs, chest)).unwrap_or(legs);
    let search = Search { anatomy, pelvis, chest, fork: pelvis.fork.map(meet) };
    if let Some(fork) = search.fork {
        if search.is_named(fork) {
            return Some(fork);
        }
        if let Some(parent) = search.over_fork(fork) {
            return Some(parent);
        }
        if search.off(fork) < search.spine_length() && anatomy.is_bone[fork] {
            return Some(fork);
        }
    }
    search.under_fork().or(search.fork)
}

struct Search<'a> {
    anatomy: &'a Anatomy<'a>,
    pelvis: Girdle,
    chest: Option<JointId>,
    /// The last bone that carries the legs and the chest.
    fork: Option<JointId>,
}

impl Search<'_> {
    fn is_named(&self, joint: JointId) -> bool {
        self.anatomy.is_named(joint, &[Hint::Hips])
    }

    /// How far a bone is from between the hip joints.
    fn off(&self, joint: JointId) -> f32 {
        self.anatomy.at(joint).distance(self.pelvis.middle)
    }

    fn spine_length(&self) -> f32 {
        self.chest.map_or(0.0, |chest| self.off(chest))
    }

    fn is_much_nearer(&self, joint: JointId, than: JointId) -> bool {
        self.off(joint) < trunk::MUCH_NEARER * self.off(than)
    }

    fn has_skin(&self, joint: JointId) -> bool {
        self.anatomy.mass[joint] > 0.0
    }

    /// A Biped hangs its thighs from the first spine bone.
    fn over_fork(&self, fork: JointId) -> Option<JointId> {
        let parent = self.anatomy.skeleton.parent(fork)?;
        let is_hips = if self.is_named(parent) {
            self.off(parent) <= self.off(fork) + trunk::AS_NEAR * self.spine_length()
        } else {
            // A weightless root may happen to stand between the hip joints.
            self.is_much_nearer(parent, fork) && (self.has_skin(parent) || !self.has_skin(fork))
        };
        (is_hips && self.anatomy.is_bone[parent]).then_some(parent)
    }

    /// Some rigs hang their legs from a root on the floor, and some are rooted in the chest.
    fn under_fork(&self) -> Option<JointId> {
        let anatomy = self.anatomy;
        let length = self.spine_length();
        let spine = anatomy.skeleton.ancestors(self.chest?).take_while(|&joint| Some(joint) != self.fork);
        let beats = |joint: JointId, fork: JointId| {
            self.is_much_nearer(joint, fork) || (self.off(joint) < self.off(fork) && self.off(fork) < length)
        };
        let is_near = |&joint: &JointId| {
            anatomy.is_bone[joint] && self.off(joint) < length && self.fork.is_none_or(|fork| beats(joint, fork))
        };
        let mut near: Vec<JointId> = spine.chain(self.pelvis.fork).filter(is_near).collect();
        near.sort();
        if let Some(&named) = near.iter().find(|&&joint| self.is_named(joint)) {
            return Some(named);
        }
        let first = *near.first()?;
        let is_better = |&joint: &JointId| !self.has_skin(first) && self.is_much_nearer(joint, first);
        let place = near.iter().copied().find(is_better).unwrap_or(first);
        // Of bones that are stacked at one place, the weightless ones before the body's own are roots.
        near.retain(|&joint| anatomy.distance(joint, place) <= trunk::AS_NEAR * length);
        near.iter().find(|&&joint| self.has_skin(joint)).or(near.last()).copied()
    }
}
