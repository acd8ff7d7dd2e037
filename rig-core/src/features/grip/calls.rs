//! A game's calls on stored grips. None of them needs collision code.

use glam::{Affine3A, Vec3};

use super::bind::BoundGrip;
use crate::api::{Instance, Solver};
use crate::model::math::{angle_of, turn_between};
use crate::model::{Side, Transform, Trs};

impl Solver {
    pub(crate) fn grip_index(&self, name: &str) -> Option<usize> {
        self.grip_names().position(|known| known == name)
    }

    fn grip(&self, name: &str) -> Option<&BoundGrip> {
        self.grip_index(name).map(|index| &self.0.grips.grips[index])
    }

    /// The name of the posable that a grip holds. Grips that share one share a prop.
    pub fn grip_prop(&self, grip: &str) -> Option<&str> {
        self.grip(grip).map(|grip| grip.posable.as_str())
    }

    /// The model of a grip's prop, by its path from the rig file. `None` too for a prop that has only colliders.
    pub fn grip_prop_file(&self, grip: &str) -> Option<&str> {
        let posable = self.0.grips.posables.get(self.grip_prop(grip)?)?;
        Some(posable.model.as_str()).filter(|file| !file.is_empty())
    }

    /// The hand of a grip, or the one that leads where it has two.
    pub fn grip_hand(&self, grip: &str) -> Option<Side> {
        self.grip(grip).map(|grip| grip.lead.side)
    }
}

impl Instance {
    pub(crate) fn grip_index(&self, name: &str) -> Option<usize> {
        self.solver.grip_index(name)
    }

    /// Closes or opens a stored grip, from 0 to 1, over `seconds` or at once. False when there is none of that name.
    #[must_use = "false means that there is no grip of that name"]
    pub fn set_grip_weight(&mut self, grip: &str, weight: f32, seconds: f32) -> bool {
        let Some(index) = self.grip_index(grip) else { return false };
        self.state.grips.stored[index].weight.go_to(weight, seconds);
        true
    }

    /// Takes a grip's second hand off the prop or puts it back, as for a reload. It starts at 1. False when the grip
    /// does not exist or has one hand.
    #[must_use = "false means that there is no two-handed grip of that name"]
    pub fn set_second_hand_weight(&mut self, grip: &str, weight: f32, seconds: f32) -> bool {
        let Some(index) = self.grip_index(grip) else { return false };
        if self.solver.0.grips.grips[index].second.is_none() {
            return false;
        }
        self.state.grips.stored[index].second_weight.go_to(weight, seconds);
        true
    }

    /// Stands a grip's prop somewhere in the world, so that the arm reaches to it. `None` goes back to what the rig
    /// says. The scale is ignored. False when there is no such grip, the transform is not finite, or the hand has
    /// no arm to reach with.
    #[must_use = "false means that there is no grip of that name, or that its prop cannot stand there"]
    pub fn place_prop(&mut self, grip: &str, prop: Option<Transform>) -> bool {
        self.grip_index(grip).is_some_and(|index| self.place_prop_at(index, prop))
    }

    pub(crate) fn place_prop_at(&mut self, index: usize, prop: Option<Transform>) -> bool {
        let place = prop.as_ref().map(rigid);
        let grips = &self.solver.0.grips;
        let Some(grip) = grips.grips.get(index) else { return false };
        let has_arm = grips.hands[grip.lead.side].as_ref().is_some_and(|hand| hand.limb.is_some());
        if place.is_some_and(|place| !place.is_finite() || !has_arm) {
            return false;
        }
        self.state.grips.stored[index].placed = place;
        true
    }

    /// Where to draw a grip's prop, in world space, with the scale that the grip was made for.
    #[must_use = "`None` means that there is no grip of that name"]
    pub fn prop_transform(&self, grip: &str) -> Option<Transform> {
        self.prop_transform_at(self.grip_index(grip)?)
    }

    pub(crate) fn prop_transform_at(&self, index: usize) -> Option<Transform> {
        let scale = Affine3A::from_scale(Vec3::splat(self.solver.0.grips.grips.get(index)?.scale));
        Some(self.in_world(self.state.grips.stored[index].prop * scale))
    }

    /// Of a posable's grips for one hand, the one that the hand is nearest to taking, with the world transform that
    /// snaps the prop into it. `prop` is where the prop is now. Half a turn counts as much as two hands' lengths.
    #[must_use = "`None` means that this hand has no grip on a posable of that name"]
    pub fn nearest_grip(&self, posable: &str, side: Side, prop: Transform) -> Option<(&str, Transform)> {
        let bound = &self.solver.0;
        let hand = &bound.grips.hands[side].as_ref()?.hand;
        let carried = hand.posed_from_rest(&bound.skeleton, &self.state.pose);
        let prop = rigid(&Trs::from_matrix(&(self.state.world_from_model.inverse() * rigid(&prop))).plain());
        let choices = bound.grips.grips.iter().filter(|grip| grip.posable == posable).filter_map(|grip| {
            let socket = [Some(&grip.lead), grip.second.as_ref()]
                .into_iter()
                .flatten()
                .find(|holder| holder.side == side)?
                .socket;
            let wanted = prop * socket.inverse();
            let gap =
                wanted.transform_point3a(hand.palm_centre()).distance(carried.transform_point3a(hand.palm_centre()));
            let turn = angle_of(turn_between(&carried, &wanted));
            Some((gap / hand.length + turn * std::f32::consts::FRAC_2_PI, grip, socket))
        });
        let (_, grip, socket) = choices.min_by(|a, b| a.0.total_cmp(&b.0))?;
        Some((&grip.name, self.in_world(carried * socket * Affine3A::from_scale(Vec3::splat(grip.scale)))))
    }
}

pub fn rigid(transform: &Transform) -> Affine3A {
    Trs { scale: glam::Vec3A::ONE, ..Trs::from_plain(transform) }.matrix()
}
