//! One finger's way in. When a bone touches, it and the bones nearer the wrist stop, and the others go on.
//!
//! It is conservative advancement: the finger takes as many steps at once as its least gap allows, and a contact is
//! then found by bisection.

use super::angles::{FingerAngles, HandShape};
use super::close::Closing;
use super::distance::FAR;
use super::finger::{FingerModel, FingerPose};
use super::hand::Hand;
use super::probe::Probe;
use super::self_collision::OwnBody;
use crate::model::Finger;

/// Halvings of the step in which a bone touched: enough to end within a tenth of a millimetre of the surface.
const BACK_OFF_STEPS: usize = 6;
/// How far skin that has already stopped may be pressed in by the bones that go on, in millimetres of the hand.
const GIVE: f32 = 0.8;
/// A smaller part of the way would be lost in rounding, and the finger would never arrive.
const MIN_STEP: f32 = 1e-5;
/// In a wrap, how fast the innermost joint that is still free goes, and the two beyond it. A finger leads with its
/// knuckle or it would claw; a thumb that did so would poke.
const FINGER_SPEEDS: [f32; 3] = [1.0, 0.45, 0.35];
const THUMB_SPEEDS: [f32; 3] = [1.0, 0.8, 0.7];
/// How much of a finger's length lies beyond the joint of each angle.
const LEVERS: FingerAngles = FingerAngles::new(1.0, 1.0, 0.65, 0.35);

impl Closing {
    /// How far each bone gets.
    pub fn advance(&self, hand: &Hand, finger: &FingerModel, probe: &dyn Probe, others: &HandShape) -> [f32; 3] {
        let count = finger.bone_count();
        let Self { start, stop, .. } = *self;
        let step = ((stop - start) / self.iterations as f32).max(MIN_STEP);
        let (from, to) = (self.opened[finger.finger], self.goal[finger.finger]);
        // The most that any point of the finger moves in one step.
        let arcs = to.zip_with(from, |to, from| (to - from).abs()).zip_with(LEVERS, |angle, lever| angle * lever);
        let stride = arcs.to_array().into_iter().sum::<f32>() * finger.length * step;
        let rest_of_hand = OwnBody::new(hand, finger, others);
        let gap_at = |pose: &FingerPose, bone: usize, outside: bool| {
            probe.gap(finger, pose, bone, hand.millimetre(), outside).min(rest_of_hand.gap(finger, pose, bone))
        };
        let feelers = if self.only_tips { count - 1 } else { 0 };
        let mut progress = [start; 3];
        // A bone that starts inside something may move, but no deeper.
        let opened = finger.pose(&self.angles(finger.finger, progress));
        let mut floors: [f32; 3] =
            std::array::from_fn(|bone| if bone < count { gap_at(&opened, bone, false).min(0.0) } else { 0.0 });
        let started_clear = floors.iter().all(|&floor| floor > -0.5 * finger.radii[0]);
        floors.iter_mut().filter(|floor| **floor < 0.0).for_each(|floor| *floor -= 0.1 * hand.millimetre());

        let speeds = if finger.finger == Finger::Thumb { THUMB_SPEEDS } else { FINGER_SPEEDS };
        let mut free = 0;
        let mut strides = 1.0;
        while free < count {
            if progress[free] >= stop {
                free += 1;
                continue;
            }
            let after = |steps: f32| -> [f32; 3] {
                let speed = |bone: usize| if self.wraps { speeds[bone - free] } else { 1.0 };
                std::array::from_fn(|b| {
                    if b < free { progress[b] } else { (progress[b] + step * steps * speed(b)).min(stop) }
                })
            };
            // The outermost bone that has gone too far, or else the least gap of those that move.
            let feel = |steps: f32| -> Result<f32, usize> {
                let pose = finger.pose(&self.angles(finger.finger, after(steps)));
                (free.saturating_sub(1).max(feelers)..count).rev().try_fold(FAR, |least, bone| {
                    let gap = gap_at(&pose, bone, started_clear) - floors[bone];
                    match bone < free {
                        true if gap < -GIVE * hand.millimetre() => Err(free),
                        true => Ok(least),
                        false if gap < 0.0 => Err(bone),
                        false => Ok(least.min(gap)),
                    }
                })
            };
            match feel(strides) {
                Ok(gap) => {
                    progress = after(strides);
                    strides = (gap / stride.max(f32::MIN_POSITIVE)).clamp(1.0, 8.0);
                }
                Err(mut touched) => {
                    let (mut clear, mut blocked) = (0.0, strides);
                    for _ in 0..BACK_OFF_STEPS {
                        let middle = 0.5 * (clear + blocked);
                        match feel(middle) {
                            Ok(_) => clear = middle,
                            Err(bone) => (blocked, touched) = (middle, bone),
                        }
                    }
                    progress = after(clear);
                    free = touched + 1;
                    strides = 1.0;
                }
            }
        }
        progress
    }
}
