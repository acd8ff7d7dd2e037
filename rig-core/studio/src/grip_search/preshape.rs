//! Fingers that go through an opening. Closing from a flat hand would stop them on its rim, so they start inside it.

use glam::{Affine3A, Vec3A};
use rigsmith_core::internal::grip::{Angles, Closing, FingerModel, FingerPose, HandShape, Probe, within_limits};
use rigsmith_core::internal::model::Finger;

use super::fitter::Fitter;
use super::loops::off_gate;

/// In degrees: a finger on a trigger, one that is hooked through a loop, and one that curls under it or behind it.
const ON_TRIGGER: Angles = [5.0, 20.0, 55.0, 30.0];
const HOOKED: Angles = [0.0, 40.0, 75.0, 40.0];
const UNDER: Angles = [-18.0, 50.0, 85.0, 45.0];
const TUCKED: Angles = [-4.0, 78.0, 95.0, 52.0];
/// A finger may go on by this many radians at each joint, to meet a trigger.
const SQUEEZE: f32 = 0.12;
/// A radian away from the usual angles is as bad as missing the opening by this many millimetres.
const STRAIN: f32 = 9.0;
/// Overlap counts this many times as much as missing.
const FIRMNESS: f32 = 5.0;

impl Fitter {
    /// The trigger, if the index finger can reach it.
    fn trigger(&self, socket: &Affine3A) -> Option<Vec3A> {
        let (trigger, index) = (socket.transform_point3a(self.gun?.trigger), self.hand.finger(Finger::Index)?);
        (trigger.distance(index.points[0]) < 1.25 * index.length).then_some(trigger)
    }

    /// How far the index fingertip is from a gun's trigger.
    pub fn trigger_error(&self, socket: &Affine3A, shape: &HandShape) -> Option<f32> {
        let index = self.hand.finger(Finger::Index)?;
        Some(index.tip(&index.pose(&shape[1])).0.distance(socket.transform_point3a(self.gun?.trigger)))
    }

    pub fn trigger_cost(&self, socket: &Affine3A, shape: &HandShape) -> f32 {
        self.trigger_error(socket, shape).map_or(0.0, |error| (0.3 * error / self.hand.millimetre()).min(12.0))
    }

    pub fn threaded_on_skin(&self, socket: &Affine3A, closing: Closing) -> Closing {
        let others = closing.goal;
        self.feel(socket, &others, true, |probe| self.threaded(socket, closing, probe))
    }

    /// The closing with the index finger starting at a trigger, or with the fingers starting in a loop.
    pub fn threaded(&self, socket: &Affine3A, mut closing: Closing, probe: &dyn Probe) -> Closing {
        if closing.forced {
            return closing;
        }
        if let Some((trigger, index)) = self.trigger(socket).zip(self.hand.finger(Finger::Index)) {
            let angles = self.thread(index, ON_TRIGGER, probe, |pose| index.tip(pose).0.distance(trigger)).0;
            let squeezed = std::array::from_fn(|i| angles[i] + if i > 1 { SQUEEZE } else { 0.0 });
            (closing.opened[1], closing.goal[1]) = (angles, within_limits(Finger::Index, squeezed));
        }
        self.pinch_key(socket, &mut closing, probe);
        if self.is_in_loop(socket) {
            for finger in self.hand.row() {
                let (index, angles) = (finger.finger as usize, self.hook(finger, socket, probe));
                closing.opened[index] = angles;
                closing.goal[index] =
                    std::array::from_fn(|i| if i > 0 { closing.goal[index][i].max(angles[i]) } else { angles[i] });
            }
        }
        closing
    }

    fn hook(&self, finger: &FingerModel, socket: &Affine3A, probe: &dyn Probe) -> Angles {
        if let Some(gate) = self.gate(socket, finger) {
            return self.thread(finger, HOOKED, probe, |pose| off_gate(finger, pose, gate)).0;
        }
        let [under, tucked] = [UNDER, TUCKED].map(|usual| self.thread(finger, usual, probe, |_| 0.0));
        if under.1 < tucked.1 { under.0 } else { tucked.0 }
    }

    /// The angles nearest to `usual`, in degrees, at which a finger is out of the prop and `miss` is least, and
    /// what is still wrong with them.
    pub fn thread(
        &self,
        finger: &FingerModel,
        usual: Angles,
        probe: &dyn Probe,
        miss: impl Fn(&FingerPose) -> f32,
    ) -> (Angles, f32) {
        let (usual, millimetre) = (usual.map(f32::to_radians), self.hand.millimetre());
        let cost = |angles: &Angles, firmness: f32| {
            let pose = finger.pose(angles);
            let overlap = |bone: usize| (probe.gap(finger, &pose, bone, 0.0, false) / millimetre).min(0.0).powi(2);
            let overlaps = if firmness > 0.0 { (0..finger.bone_count()).map(overlap).sum() } else { 0.0 };
            // The last joint follows the one before it.
            let loose = angles[3] - 0.55 * angles[2];
            let strain =
                angles.iter().zip(usual).map(|(own, usual)| (own - usual).powi(2)).sum::<f32>() + 2.0 * loose * loose;
            (miss(&pose) / millimetre).powi(2) + firmness * firmness * overlaps + STRAIN * STRAIN * strain
        };
        // It finds the opening first, and only then feels for the rim.
        let found = descend(finger.finger, usual, |own| cost(own, 0.0)).0;
        descend(finger.finger, found, |own| cost(own, FIRMNESS))
    }
}

/// Changes one angle at a time, or two neighbours against each other, in steps that shrink.
fn descend(finger: Finger, mut angles: Angles, cost: impl Fn(&Angles) -> f32) -> (Angles, f32) {
    const MOVES: [Angles; 5] =
        [[1.0, 0.0, 0.0, 0.0], [0.0, 1.0, 0.0, 0.0], [0.0, 0.0, 1.0, 0.5], [0.0, 0.0, 0.0, 1.0], [0.0, -0.7, 1.0, 0.5]];
    let (mut best, mut step) = (cost(&angles), 0.12);
    for _ in 0..16 {
        let before = best;
        for (change, way) in MOVES.iter().flat_map(|change| [(change, step), (change, -step)]) {
            let tried = within_limits(finger, std::array::from_fn(|i| angles[i] + change[i] * way));
            let tried_cost = cost(&tried);
            if tried_cost < best {
                (angles, best) = (tried, tried_cost);
            }
        }
        step *= if best < before { 1.0 } else { 0.4 };
        if step < 0.005 {
            break;
        }
    }
    (angles, best)
}
