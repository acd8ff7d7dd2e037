//! Closing a hand: where its fingers start, where they are bound for, and the order that they go in.

use super::distance::FAR;
use super::finger::FingerModel;
use super::hand::{Angles, Hand, HandShape};
use super::poses::{Poses, within_limits};
use super::probe::Probe;
use super::self_collision::crosses;
use super::settings::{HandPose, Posable, Poser, Tweak};
use crate::model::math::weight;
use crate::model::{FINGERS, Finger};

/// More steps than this from open to closed would only take longer.
pub const MAX_ITERATIONS: u32 = 1000;

/// In radians.
const THUMB_BACK: f32 = 0.15;

/// One closing's settings.
#[derive(Clone, Debug)]
pub struct Closing {
    pub opened: HandShape,
    pub goal: HandShape,
    /// Where it starts and stops, as fractions of the way from `opened` to `goal`.
    pub span: [f32; 2],
    pub iterations: u32,
    pub only_tips: bool,
    /// Ignores what is in the way.
    pub forced: bool,
    /// The knuckles lead and the outer joints follow, so that the fingers wrap instead of clawing.
    pub wraps: bool,
    /// Radians added to each joint afterwards.
    pub curls: [f32; 5],
    /// Fingers that keep these angles.
    pub locked: [Option<Angles>; 5],
}

#[derive(Clone, Copy, Debug)]
pub struct Closed {
    pub shape: HandShape,
    /// For each finger and bone, the gap to the solid. [`FAR`] where there is no such bone.
    pub gaps: [[f32; 3]; 5],
}

impl Closing {
    pub fn new(poses: &Poses, hand: &Hand, poser: &Poser, posable: &Posable, gesture: HandPose) -> Self {
        let own_goal = posable.custom_end_pose.as_ref().filter(|_| gesture == HandPose::Custom);
        let mut goal = own_goal.map_or(*poses.get(gesture), |angles| hand.shape_of(angles, poses.get(gesture)));
        let mut opened = *poses.get(HandPose::Opened);
        // The thumb swings in front of the palm before it closes, as it does when a hand approaches something.
        if gesture != HandPose::Opened {
            opened[0][0] = goal[0][0];
            opened[0][1] = opened[0][1].max(72_f32.to_radians());
        }
        let wraps = matches!(gesture, HandPose::Power | HandPose::Precision);
        // In the pose the thumb rests on the fingers. Round a prop it must be free to go on until something stops it.
        if wraps && !posable.force_end_pose {
            let [_, lift, first, second] = goal[0];
            goal[0][1..].copy_from_slice(&[lift.min(0.3), first.max(0.7), second.max(0.9)]);
            // It starts bent back a little, to get round something stout.
            opened[0][2..].iter_mut().for_each(|angle| *angle = (*angle - THUMB_BACK).max(-THUMB_BACK));
        }
        Self {
            opened,
            goal,
            span: [weight(posable.start), weight(posable.stop).max(weight(posable.start))],
            iterations: poser.max_iterations.clamp(1, MAX_ITERATIONS),
            only_tips: poser.only_finger_tips,
            forced: posable.force_end_pose,
            wraps,
            curls: [0.0; 5],
            locked: [None; 5],
        }
    }

    /// Closes the thumb from another place round the palm.
    pub fn opposed(mut self, opposition: f32) -> Self {
        (self.opened[0][0], self.goal[0][0]) = (opposition, opposition);
        self
    }

    /// Applies the artist's changes. `last` is the shape that locked fingers keep.
    pub fn tweaked(mut self, tweak_of: impl Fn(Finger) -> Option<Tweak>, last: &HandShape) -> Self {
        for (index, tweak) in FINGERS.into_iter().enumerate().filter_map(|(i, finger)| Some((i, tweak_of(finger)?))) {
            let radians = |degrees: f32| if degrees.is_finite() { degrees.to_radians() } else { 0.0 };
            self.opened[index][0] += radians(tweak.spread);
            self.goal[index][0] += radians(tweak.spread);
            self.curls[index] = radians(tweak.curl);
            self.locked[index] = tweak.locked.then_some(last[index]);
        }
        self
    }

    /// A finger's angles with each bone some fraction of the way.
    pub fn angles(&self, finger: Finger, progress: [f32; 3]) -> Angles {
        let (from, to) = (self.opened[finger as usize], self.goal[finger as usize]);
        std::array::from_fn(|i| from[i] + (to[i] - from[i]) * progress[i.saturating_sub(1)])
    }

    /// Closes the fingers, then the thumb, which they can stop as the prop does.
    pub fn close(&self, hand: &Hand, probe: &dyn Probe) -> Closed {
        let mut closed = Closed { shape: self.opened, gaps: [[FAR; 3]; 5] };
        let mut neighbour: Option<&FingerModel> = None;
        for finger in hand.row() {
            let mut own = self.clone();
            // Where it would cross the finger before it, it tries again further from the thumb.
            for _ in 0..6 {
                own.close_finger(hand, finger, probe, &mut closed);
                if neighbour.is_none_or(|other| !crosses(&closed.shape, finger, other))
                    || self.locked[finger.finger as usize].is_some()
                {
                    break;
                }
                own.opened[finger.finger as usize][0] -= 0.04;
                own.goal[finger.finger as usize][0] -= 0.04;
            }
            neighbour = Some(finger);
        }
        if let Some(thumb) = hand.finger(Finger::Thumb) {
            self.close_finger(hand, thumb, probe, &mut closed);
        }
        closed
    }

    /// Closes one finger and records it in `closed`.
    pub fn close_finger(&self, hand: &Hand, finger: &FingerModel, probe: &dyn Probe, closed: &mut Closed) {
        let index = finger.finger as usize;
        let angles = self.locked[index].unwrap_or_else(|| {
            let progress =
                if self.forced { [self.span[1]; 3] } else { self.advance(hand, finger, probe, &closed.shape) };
            let mut angles = self.angles(finger.finger, progress);
            if self.curls[index] != 0.0 {
                let first = if finger.finger == Finger::Thumb { 2 } else { 1 };
                angles[first..].iter_mut().for_each(|angle| *angle += self.curls[index]);
                angles = within_limits(finger.finger, angles);
            }
            angles
        });
        let pose = finger.pose(&angles);
        closed.shape[index] = angles;
        for bone in 0..finger.bone_count() {
            closed.gaps[index][bone] = probe.gap(finger, &pose, bone, 12.0 * hand.millimetre(), false);
        }
    }
}
