//! Transitions by inertialization: the new action plays alone at once, and how the old pose differed from it dies away.
//!
//! With `x` that difference and `v` its rate at the moment of the change, the offset after `t` of `T` seconds is the
//! quintic Hermite curve `x h0(t / T) + v T h1(t / T)`, which ends with no speed and no acceleration. So position and
//! velocity are continuous at both ends. Both rates are measured by sampling a moment ahead, so no frame keeps a history.

use glam::{Quat, Vec3A};
use serde::{Deserialize, Serialize};

use super::{BoundActions, CrossFade, Mixer};
use crate::features::actions::root_motion::RootMotion;
use crate::features::actions::sample::Sample;
use crate::model::math::unit;
use crate::model::{JointId, Trs};

/// The spare poses that a change takes: the old and the new motion, each at two moments.
pub const INERTIA_SPARES: usize = 4;
/// The time over which rates are measured, in seconds.
const MOMENT: f32 = 1.0 / 480.0;
/// The old velocity dies away within this many seconds, or a long transition would fling the limbs far past both poses.
const MOMENTUM_SECONDS: f32 = 0.25;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Inertia {
    /// In seconds. There is no offset once the first has reached the second.
    pub(super) elapsed: f32,
    length: f32,
    /// They are empty until the first transition, unless the rig has an action that inertializes.
    joints: Vec<Decay<Offset>>,
    shapes: Vec<Decay<f32>>,
    /// By how much the old root motion was faster, in a second.
    root_velocity: RootMotion,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
struct Decay<T> {
    value: T,
    rate: T,
}

/// From one local transform to another.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
struct Offset {
    translation: Vec3A,
    /// The axis times the angle, in the parent's space.
    rotation: Vec3A,
    scale: Vec3A,
}

/// What a second sample of a motion has found.
struct Glimpse {
    /// From the first sample to it. It may be negative.
    seconds: f32,
    root_motion: RootMotion,
}

impl Offset {
    /// Of the two ways round, it takes the one nearer to `near`.
    fn between(new: Trs, old: Trs, near: Quat) -> Self {
        let turn = unit(old.rotation * new.rotation.inverse());
        let turn = if turn.dot(near) < 0.0 { -turn } else { turn };
        Self {
            translation: old.translation - new.translation,
            rotation: turn.to_scaled_axis().into(),
            scale: old.scale - new.scale,
        }
    }

    fn plus(self, other: Self, weight: f32) -> Self {
        Self {
            translation: self.translation + other.translation * weight,
            rotation: self.rotation + other.rotation * weight,
            scale: self.scale + other.scale * weight,
        }
    }

    fn turn(&self) -> Quat {
        Quat::from_scaled_axis(self.rotation.into())
    }
}

impl Inertia {
    fn is_active(&self) -> bool {
        self.elapsed < self.length
    }

    pub fn stop(&mut self) {
        self.length = 0.0;
    }

    pub fn apply(&self, sample: &mut Sample) {
        if !self.is_active() {
            return;
        }
        let part = self.elapsed.max(0.0) / self.length;
        let of_value = 1.0 - part.powi(3) * (10.0 - part * (15.0 - 6.0 * part));
        let momentum_seconds = self.length.min(MOMENTUM_SECONDS);
        let part = (self.elapsed / momentum_seconds).min(1.0);
        let of_rate = momentum_seconds * (part - part.powi(3) * (6.0 - part * (8.0 - 3.0 * part)));
        for (index, Decay { value, rate }) in self.joints.iter().enumerate() {
            let offset = Offset::default().plus(*value, of_value).plus(*rate, of_rate);
            let joint = JointId::new(index);
            let local = sample.pose.get(joint);
            let moved = Trs {
                translation: local.translation + offset.translation,
                rotation: offset.turn() * local.rotation,
                scale: local.scale + offset.scale,
            };
            sample.pose.set(joint, &moved);
        }
        for (weight, Decay { value, rate }) in sample.weights.iter_mut().zip(&self.shapes) {
            *weight += value * of_value + rate * of_rate;
        }
    }

    /// The integral of `h0` so far, in seconds.
    fn coasted(&self) -> f32 {
        let part = (self.elapsed / self.length).min(1.0);
        self.length * (part - part.powi(4) * (2.5 - part * (3.0 - part)))
    }
}

impl Mixer {
    /// After this, no transition allocates.
    pub fn make_room_for_inertia(&mut self, actions: &BoundActions) {
        self.inertia.joints.resize(actions.bank.skeleton.len(), Decay::default());
        self.inertia.shapes.resize(actions.bank.rest_weights.len(), Decay::default());
        self.make_room_to_look_ahead();
    }

    /// Changes to an action as [`Self::play`] does, but with no cross-fade. `has_just_ended` says that the old one has
    /// reached its last frame at this very moment, and so still has its speed.
    pub fn inertialize(
        &mut self,
        actions: &BoundActions,
        tree: usize,
        seconds: f32,
        has_just_ended: bool,
        spares: &mut [Sample],
    ) {
        let samples =
            spares.split_first_chunk_mut::<INERTIA_SPARES>().filter(|_| seconds > 0.0 && self.action().is_some());
        let Some(([old, old_next, new, new_next], spares)) = samples else { return self.play(actions, tree, 0.0) };
        self.make_room_for_inertia(actions);
        self.sample(actions, true, old, spares);
        let of_old = self.glimpse(actions, if has_just_ended { -MOMENT } else { MOMENT }, old_next, spares);
        self.play(actions, tree, seconds);
        self.fade = CrossFade::default();
        self.inertia.stop();
        self.sample(actions, true, new, spares);
        let of_new = self.glimpse(actions, MOMENT, new_next, spares);

        let inertia = &mut self.inertia;
        for (index, decay) in inertia.joints.iter_mut().enumerate() {
            let [old, old_next, new, new_next] =
                [&*old, &*old_next, &*new, &*new_next].map(|sample| sample.pose.get(JointId::new(index)));
            let value = Offset::between(new, old, Quat::IDENTITY);
            let change = |new, old| Offset::between(new, old, value.turn()).plus(value, -1.0);
            let rate = Offset::default()
                .plus(change(new, old_next), 1.0 / of_old.seconds)
                .plus(change(new_next, old), 1.0 / of_new.seconds);
            *decay = Decay { value, rate };
        }
        for (index, decay) in inertia.shapes.iter_mut().enumerate() {
            let old_rate = (old_next.weights[index] - old.weights[index]) / of_old.seconds;
            let new_rate = (new_next.weights[index] - new.weights[index]) / of_new.seconds;
            *decay = Decay { value: old.weights[index] - new.weights[index], rate: old_rate - new_rate };
        }
        inertia.root_velocity = RootMotion::default()
            .plus(of_old.root_motion, 1.0 / of_old.seconds)
            .plus(of_new.root_motion, -1.0 / of_new.seconds);
        inertia.elapsed = 0.0;
        inertia.length = seconds;
    }

    /// Lets the offset die away, and adds what is left of the old root motion to the new.
    pub(super) fn coast(&mut self, root_motion: RootMotion, dt: f32) -> RootMotion {
        let inertia = &mut self.inertia;
        if !inertia.is_active() {
            return root_motion;
        }
        let before = inertia.coasted();
        inertia.elapsed += dt;
        root_motion.plus(inertia.root_velocity, inertia.coasted() - before)
    }

    /// Samples the mix a moment from now, and leaves the mixer as it was. It looks the other way rather than across the
    /// seam of a loop, where a clip may jump.
    fn glimpse(&mut self, actions: &BoundActions, seconds: f32, out: &mut Sample, spares: &mut [Sample]) -> Glimpse {
        let bookmark = self.bookmark();
        let mut glimpse = Glimpse { seconds, root_motion: RootMotion::default() };
        for seconds in [seconds, -seconds] {
            let root_motion =
                if seconds > 0.0 { self.integrate(actions, seconds) } else { self.rewind(actions, -seconds) };
            glimpse = Glimpse { seconds, root_motion: self.coast(root_motion, seconds) };
            self.sample(actions, true, out, spares);
            let has_wrapped = self.weights(0.0).filter(|play| play.weight > 0.0).any(|play| {
                let leaves = self.span(play.slot).zip(&actions.trees[play.tree].leaves);
                leaves.filter(|(_, leaf)| leaf.looping).any(|(at, leaf)| {
                    actions.bank.seconds(leaf.clip) > MOMENT && self.times[at].floor() != self.earlier_times[at].floor()
                })
            });
            self.return_to(bookmark);
            if !has_wrapped {
                break;
            }
        }
        glimpse
    }

    /// Winds the clips and the cross-fade back.
    fn rewind(&mut self, actions: &BoundActions, seconds: f32) -> RootMotion {
        let mut root_motion = RootMotion::default();
        for play in self.weights(0.0) {
            let span = self.span(play.slot);
            let moved =
                self.timing(actions, play.tree).advance(&mut self.times[span], -f64::from(seconds), self.cadence);
            root_motion = root_motion.plus(moved, play.weight);
        }
        self.fade.elapsed = (self.fade.elapsed - seconds).max(0.0);
        root_motion
    }
}
