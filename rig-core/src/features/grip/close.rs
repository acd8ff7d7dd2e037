//! Closing a hand: where its fingers start, where they are bound for, and the order that they go in.

use super::angles::{FingerAngles, HandShape, PerFinger};
use super::distance::FAR;
use super::finger::FingerModel;
use super::hand::Hand;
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
    pub start: f32,
    pub stop: f32,
    pub iterations: u32,
    pub only_tips: bool,
    /// Ignores what is in the way.
    pub forced: bool,
    /// The knuckles lead and the outer joints follow, so that the fingers wrap instead of clawing.
    pub wraps: bool,
    /// Radians of flexion added to each joint afterwards, from the palm outwards.
    pub curls: PerFinger<[f32; 3]>,
    /// Fingers that keep these angles.
    pub locked: PerFinger<Option<FingerAngles>>,
}

#[derive(Clone, Copy, Debug)]
pub struct Closed {
    pub shape: HandShape,
    /// For each finger and bone, the gap to the solid. [`FAR`] where there is no such bone.
    pub gaps: PerFinger<[f32; 3]>,
}

impl Closing {
    pub fn new(poses: &Poses, hand: &Hand, poser: &Poser, posable: &Posable, gesture: HandPose) -> Self {
        let custom_goal = if gesture == HandPose::Custom { posable.custom_end_pose.as_ref() } else { None };
        let mut goal = custom_goal.map_or(*poses.get(gesture), |angles| hand.shape_of(angles, poses.get(gesture)));
        let mut opened = *poses.get(HandPose::Opened);
        // The thumb swings in front of the palm before it closes, as it does when a hand approaches something.
        if gesture != HandPose::Opened {
            let thumb = &mut opened[Finger::Thumb];
            thumb.spread = goal[Finger::Thumb].spread;
            thumb.base = thumb.base.max(72_f32.to_radians());
        }
        let wraps = matches!(gesture, HandPose::Power | HandPose::Precision);
        // In the pose the thumb rests on the fingers. Round a prop it must be free to go on until something stops it.
        if wraps && !posable.force_end_pose {
            let thumb = &mut goal[Finger::Thumb];
            thumb.base = thumb.base.min(0.3);
            thumb.middle = thumb.middle.max(0.7);
            thumb.tip = thumb.tip.max(0.9);
            // It starts bent back a little, to get round something stout.
            let thumb = &mut opened[Finger::Thumb];
            thumb.middle = (thumb.middle - THUMB_BACK).max(-THUMB_BACK);
            thumb.tip = (thumb.tip - THUMB_BACK).max(-THUMB_BACK);
        }
        Self {
            opened,
            goal,
            start: weight(posable.start),
            stop: weight(posable.stop).max(weight(posable.start)),
            iterations: poser.max_iterations.clamp(1, MAX_ITERATIONS),
            only_tips: poser.only_finger_tips,
            forced: posable.force_end_pose,
            wraps,
            curls: [[0.0; 3]; 5],
            locked: [None; 5],
        }
    }

    /// Closes the thumb from another place round the palm.
    pub fn opposed(mut self, opposition: f32) -> Self {
        self.opened[Finger::Thumb].spread = opposition;
        self.goal[Finger::Thumb].spread = opposition;
        self
    }

    /// Applies the artist's changes. `last` is the shape that locked fingers keep.
    pub fn tweaked(mut self, tweak_of: impl Fn(Finger) -> Option<Tweak>, last: &HandShape) -> Self {
        for finger in FINGERS {
            let Some(tweak) = tweak_of(finger) else { continue };
            let radians = |degrees: f32| if degrees.is_finite() { degrees.to_radians() } else { 0.0 };
            self.opened[finger].spread += radians(tweak.spread);
            self.goal[finger].spread += radians(tweak.spread);
            self.curls[finger] = tweak.flexion(finger).map(radians);
            self.locked[finger] = tweak.locked.then_some(last[finger]);
        }
        self
    }

    /// A finger's angles with each bone some fraction of the way.
    pub fn angles(&self, finger: Finger, progress: [f32; 3]) -> FingerAngles {
        let (from, to) = (self.opened[finger], self.goal[finger]);
        let [first, second, third] = progress;
        FingerAngles {
            spread: from.spread + (to.spread - from.spread) * first,
            base: from.base + (to.base - from.base) * first,
            middle: from.middle + (to.middle - from.middle) * second,
            tip: from.tip + (to.tip - from.tip) * third,
        }
    }

    /// Closes the fingers, then the thumb, which they can stop as the prop does.
    pub fn close(&self, hand: &Hand, probe: &dyn Probe) -> Closed {
        let mut closed = Closed { shape: self.opened, gaps: [[FAR; 3]; 5] };
        let mut neighbour: Option<&FingerModel> = None;
        for finger in hand.row() {
            let mut closing = self.clone();
            // Where it would cross the finger before it, it tries again further from the thumb.
            for _ in 0..6 {
                closing.close_finger(hand, finger, probe, &mut closed);
                if neighbour.is_none_or(|other| !crosses(&closed.shape, finger, other))
                    || self.locked[finger.finger].is_some()
                {
                    break;
                }
                closing.opened[finger.finger].spread -= 0.04;
                closing.goal[finger.finger].spread -= 0.04;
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
        let angles = self.locked[finger.finger].unwrap_or_else(|| {
            let progress = if self.forced { [self.stop; 3] } else { self.advance(hand, finger, probe, &closed.shape) };
            let mut angles = self.angles(finger.finger, progress);
            if self.curls[finger.finger] != [0.0; 3] {
                let [base, middle, tip] = self.curls[finger.finger];
                // A thumb's first angle is from the fingers' direction, so it shrinks as the thumb closes.
                angles.base += if finger.finger == Finger::Thumb { -base } else { base };
                angles.middle += middle;
                angles.tip += tip;
                angles = within_limits(finger.finger, angles);
            }
            angles
        });
        let pose = finger.pose(&angles);
        closed.shape[finger.finger] = angles;
        for bone in 0..finger.bone_count() {
            closed.gaps[finger.finger][bone] = probe.gap(finger, &pose, bone, 12.0 * hand.millimetre(), false);
        }
    }
}
