//! Fingers that go through an opening. Closing from a flat hand would stop them on its rim, so they start inside it.
//!
//! That start, the preshape, is found by pattern search on `miss² + FIRMNESS² * overlap² + STRAIN² * strain`.

use glam::{Affine3A, Vec3A};
use rigsmith_core::internal::grip::{Closing, FingerAngles, FingerModel, FingerPose, HandShape, Probe, within_limits};
use rigsmith_core::internal::model::Finger;

use super::fitter::Fitter;
use super::loops::off_gate;
use super::weights;

/// In degrees: a finger on a trigger, one that is hooked through a loop, and one that curls under it or behind it.
const ON_TRIGGER: FingerAngles = FingerAngles::new(5.0, 20.0, 55.0, 30.0);
const HOOKED: FingerAngles = FingerAngles::new(0.0, 40.0, 75.0, 40.0);
const UNDER: FingerAngles = FingerAngles::new(-18.0, 50.0, 85.0, 45.0);
const TUCKED: FingerAngles = FingerAngles::new(-4.0, 78.0, 95.0, 52.0);
/// A finger may go on by this many radians at each joint, to meet a trigger.
const SQUEEZE: FingerAngles = FingerAngles::new(0.0, 0.0, 0.12, 0.12);
/// A radian away from the usual angles is as bad as missing the opening by this many millimetres.
const STRAIN: f32 = 9.0;
/// Overlap counts this many times as much as missing.
const FIRMNESS: f32 = 5.0;

/// The hand is on a gun's grip while its fist is within this many millimetres of the grip's middle.
const ON_GRIP: f32 = 55.0;

/// In the prop's frame.
#[derive(Clone, Copy, Debug)]
pub struct Trigger {
    /// Where the middle of the index fingertip belongs.
    pub point: Vec3A,
    /// The middle of the grip behind it.
    pub grip: Vec3A,
}

/// Where a finger starts, and what is still wrong with that.
pub struct Preshape {
    pub angles: FingerAngles,
    pub cost: f32,
}

impl Fitter {
    /// The trigger in model space, if the hand is on its grip.
    fn trigger_at_hand(&self, socket: &Affine3A) -> Option<Vec3A> {
        let trigger = self.trigger?;
        let from_grip = self.on_prop(socket).centre.distance(trigger.grip / self.hand.millimetre());
        (from_grip < ON_GRIP).then(|| socket.transform_point3a(trigger.point))
    }

    /// The trigger, if the index finger can reach it.
    fn trigger_in_reach(&self, socket: &Affine3A) -> Option<Vec3A> {
        let trigger = self.trigger_at_hand(socket)?;
        let index = self.hand.finger(Finger::Index)?;
        (trigger.distance(index.points[0]) < 1.25 * index.length).then_some(trigger)
    }

    /// How far the index fingertip is from a gun's trigger.
    pub fn trigger_error(&self, socket: &Affine3A, shape: &HandShape) -> Option<f32> {
        let index = self.hand.finger(Finger::Index)?;
        Some(index.tip(&index.pose(&shape[Finger::Index])).centre.distance(self.trigger_at_hand(socket)?))
    }

    pub fn trigger_cost(&self, socket: &Affine3A, shape: &HandShape) -> f32 {
        self.trigger_error(socket, shape)
            .map_or(0.0, |error| (weights::OFF_TRIGGER * error / self.hand.millimetre()).min(weights::MOST_OFF_TRIGGER))
    }

    pub fn preshaped_on_skin(&self, socket: &Affine3A, closing: Closing) -> Closing {
        let others = closing.goal;
        self.feel(socket, &others, true, |probe| self.preshaped(socket, closing, probe))
    }

    /// The closing with the index finger starting at a trigger, or with the fingers starting in a loop.
    pub fn preshaped(&self, socket: &Affine3A, mut closing: Closing, probe: &dyn Probe) -> Closing {
        if closing.forced {
            return closing;
        }
        if let Some((trigger, index)) = self.trigger_in_reach(socket).zip(self.hand.finger(Finger::Index)) {
            let angles =
                self.preshape(index, ON_TRIGGER, probe, |pose| index.tip(pose).centre.distance(trigger)).angles;
            let squeezed = angles.zip_with(SQUEEZE, |angle, more| angle + more);
            closing.opened[Finger::Index] = angles;
            closing.goal[Finger::Index] = within_limits(Finger::Index, squeezed);
        }
        self.pinch_key(socket, &mut closing, probe);
        if self.is_in_loop(socket) {
            for finger in self.hand.row() {
                let angles = self.hook(finger, socket, probe);
                let further = closing.goal[finger.finger].zip_with(angles, f32::max);
                closing.opened[finger.finger] = angles;
                closing.goal[finger.finger] = FingerAngles { spread: angles.spread, ..further };
            }
        }
        closing
    }

    fn hook(&self, finger: &FingerModel, socket: &Affine3A, probe: &dyn Probe) -> FingerAngles {
        if let Some(gate) = self.gate(socket, finger) {
            return self.preshape(finger, HOOKED, probe, |pose| off_gate(finger, pose, gate)).angles;
        }
        let [under, tucked] = [UNDER, TUCKED].map(|usual| self.preshape(finger, usual, probe, |_| 0.0));
        if under.cost < tucked.cost { under.angles } else { tucked.angles }
    }

    /// The angles nearest to `usual`, in degrees, at which a finger is out of the prop and `miss` is least.
    pub fn preshape(
        &self,
        finger: &FingerModel,
        usual: FingerAngles,
        probe: &dyn Probe,
        miss: impl Fn(&FingerPose) -> f32,
    ) -> Preshape {
        let usual = usual.map(f32::to_radians);
        let millimetre = self.hand.millimetre();
        let unfelt = |angles: &FingerAngles, pose: &FingerPose| {
            // The last joint follows the one before it.
            let loose = angles.tip - 0.55 * angles.middle;
            let changes = angles.zip_with(usual, |angle, usual| (angle - usual).powi(2));
            let strain = changes.to_array().into_iter().sum::<f32>() + 2.0 * loose * loose;
            (miss(pose) / millimetre).powi(2) + STRAIN * STRAIN * strain
        };
        // Feeling is the dear part, so it stops once the cost is past the one to beat.
        let felt = |angles: &FingerAngles, to_beat: f32| {
            let pose = finger.pose(angles);
            let mut cost = unfelt(angles, &pose);
            for bone in (0..finger.bone_count()).rev() {
                if cost >= to_beat {
                    break;
                }
                cost += (FIRMNESS * probe.gap(finger, &pose, bone, 0.0, false).min(0.0) / millimetre).powi(2);
            }
            cost
        };
        // It finds the opening first, and only then feels for the rim.
        let found = descend(finger.finger, usual, |angles, _| unfelt(angles, &finger.pose(angles))).angles;
        descend(finger.finger, found, felt)
    }
}

/// Changes one angle at a time, or two neighbours against each other, in steps that shrink. `cost` is also given the
/// least so far.
fn descend(finger: Finger, mut angles: FingerAngles, cost: impl Fn(&FingerAngles, f32) -> f32) -> Preshape {
    const MOVES: [FingerAngles; 5] = [
        FingerAngles::new(1.0, 0.0, 0.0, 0.0),
        FingerAngles::new(0.0, 1.0, 0.0, 0.0),
        FingerAngles::new(0.0, 0.0, 1.0, 0.5),
        FingerAngles::new(0.0, 0.0, 0.0, 1.0),
        FingerAngles::new(0.0, -0.7, 1.0, 0.5),
    ];
    let mut best = cost(&angles, f32::MAX);
    let mut step = 0.12;
    for _ in 0..16 {
        let before = best;
        for (change, way) in MOVES.iter().flat_map(|change| [(change, step), (change, -step)]) {
            let tried = within_limits(finger, angles.zip_with(*change, |angle, change| angle + change * way));
            let tried_cost = cost(&tried, best);
            if tried_cost < best {
                (angles, best) = (tried, tried_cost);
            }
        }
        step *= if best < before { 1.0 } else { 0.4 };
        if step < 0.005 {
            break;
        }
    }
    Preshape { angles, cost: best }
}
