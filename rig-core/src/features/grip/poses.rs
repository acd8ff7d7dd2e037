//! The six poses, made for each hand from its own proportions.
//!
//! Tips are brought together by coordinate descent on `firmness * error² + Σ change²`, a penalty method in which the
//! firmness rises from round to round.

use super::angles::{FingerAngles, HandShape};
use super::finger::{Ball, Capsule, FingerModel};
use super::hand::Hand;
use super::settings::{HandPose, HandSpec};
use crate::document::Choice;
use crate::model::Finger;

/// The least and the most of each angle that a human hand can make, in degrees and in the rig file's order.
pub const FINGER_LIMITS: [[f32; 2]; 4] = [[-25.0, 25.0], [-20.0, 90.0], [0.0, 105.0], [-5.0, 80.0]];
pub const THUMB_LIMITS: [[f32; 2]; 4] = [[-10.0, 115.0], [8.0, 75.0], [-10.0, 60.0], [-15.0, 80.0]];

pub fn limits_of(finger: Finger) -> [[f32; 2]; 4] {
    if finger == Finger::Thumb { THUMB_LIMITS } else { FINGER_LIMITS }
}

pub fn within_limits(finger: Finger, angles: FingerAngles) -> FingerAngles {
    let limits = FingerAngles::from_array(limits_of(finger));
    angles.zip_with(limits, |angle, [least, most]| angle.clamp(least.to_radians(), most.to_radians()))
}

/// What an average hand does, in degrees: thumb, then index to little finger.
fn usual(pose: HandPose) -> HandShape {
    let degrees = match pose {
        HandPose::Opened => {
            [[25., 50., 0., 0.], [5., 0., 3., 2.], [0., 0., 3., 2.], [-4., 0., 3., 2.], [-9., 0., 3., 2.]]
        }
        HandPose::IndexPinch => [
            [60., 38., 12., 18.],
            [2., 48., 42., 20.],
            [-2., 40., 52., 26.],
            [-3., 42., 60., 30.],
            [-5., 42., 64., 34.],
        ],
        HandPose::FullPinch => {
            [[80., 38., 10., 15.], [0., 58., 32., 14.], [0., 60., 34., 14.], [0., 62., 32., 14.], [0., 64., 24., 12.]]
        }
        HandPose::Precision => {
            [[85., 28., 30., 35.], [1., 66., 72., 42.], [0., 72., 76., 44.], [-1., 76., 80., 46.], [-2., 80., 82., 48.]]
        }
        HandPose::Power => [
            [60., 30., 40., 50.],
            [1., 82., 100., 65.],
            [0., 85., 100., 65.],
            [-1., 87., 100., 65.],
            [-2., 89., 100., 65.],
        ],
        HandPose::Custom => {
            [[40., 38., 12., 15.], [3., 20., 28., 14.], [0., 24., 32., 16.], [-3., 28., 36., 18.], [-6., 32., 38., 18.]]
        }
    };
    degrees.map(|angles| FingerAngles::from_array(angles).map(f32::to_radians))
}

/// A hand's six poses, in the order of [`HandPose`].
#[derive(Clone, Debug)]
pub struct Poses([HandShape; 6]);

impl Poses {
    /// The stored poses, with an average hand's where one is missing.
    pub fn stored(hand: &Hand, spec: &HandSpec) -> Self {
        Self(std::array::from_fn(|index| {
            let pose = HandPose::ALL[index];
            spec.poses.get(&pose).map_or(usual(pose), |angles| hand.shape_of(angles, &usual(pose)))
        }))
    }

    /// Fits each pose to the hand: in the pinches the tips meet, and in the fists the thumb lies on a finger.
    pub fn generate(hand: &Hand) -> Self {
        Self(std::array::from_fn(|index| {
            let pose = HandPose::ALL[index];
            let mut shape = usual(pose);
            let row: Vec<&FingerModel> = hand.row().collect();
            if let Some(thumb) = hand.finger(Finger::Thumb) {
                let second = row[1.min(row.len() - 1)];
                match pose {
                    HandPose::IndexPinch => pinch(&mut shape, thumb, row[0]),
                    HandPose::FullPinch => gather(&mut shape, thumb, &row, second),
                    HandPose::Precision => lay_thumb(&mut shape, thumb, second),
                    HandPose::Power => lay_thumb(&mut shape, thumb, row[0]),
                    HandPose::Opened | HandPose::Custom => {}
                }
            }
            shape
        }))
    }

    pub fn get(&self, pose: HandPose) -> &HandShape {
        &self.0[pose as usize]
    }
}

/// Changes the angles of some fingers, as little as it can, to bring `error` to nothing. The error is a length over
/// the finger's length.
pub fn fit(shape: &mut HandShape, fingers: &[&FingerModel], error: impl Fn(&HandShape) -> f32) {
    let start = *shape;
    for firmness in [30.0, 300.0, 3000.0] {
        let cost = |shape: &HandShape| {
            let changes =
                shape.iter().zip(start).flat_map(|(now, start)| now.zip_with(start, |a, b| (a - b).powi(2)).to_array());
            firmness * error(shape).powi(2) + changes.sum::<f32>()
        };
        let mut best = cost(shape);
        let mut step = 0.1;
        for _ in 0..60 {
            let before = best;
            for (finger, angle) in fingers.iter().flat_map(|model| (0..4).map(|angle| (model.finger, angle))) {
                for change in [step, -step] {
                    let mut angles = shape[finger].to_array();
                    angles[angle] += change;
                    let mut tried = *shape;
                    tried[finger] = within_limits(finger, FingerAngles::from_array(angles));
                    let tried_cost = cost(&tried);
                    if tried_cost < best {
                        (*shape, best) = (tried, tried_cost);
                        break;
                    }
                }
            }
            step *= if best < before { 1.0 } else { 0.5 };
            if step < 1e-3 {
                break;
            }
        }
    }
}

fn tip_of(shape: &HandShape, finger: &FingerModel) -> Ball {
    finger.tip(&finger.pose(&shape[finger.finger]))
}

/// The gap between two fingertips: negative where they overlap.
pub fn tip_gap(shape: &HandShape, a: &FingerModel, b: &FingerModel) -> f32 {
    let (a, b) = (tip_of(shape, a), tip_of(shape, b));
    a.centre.distance(b.centre) - a.radius - b.radius
}

/// Brings two tips together, pad to pad.
fn pinch(shape: &mut HandShape, thumb: &FingerModel, finger: &FingerModel) {
    fit(shape, &[thumb, finger], |shape| {
        let pose = finger.pose(&shape[finger.finger]);
        let (tip, thumb_tip) = (finger.tip(&pose), tip_of(shape, thumb));
        let last = finger.bone_count() - 1;
        let onward = (pose.points[last + 1] - pose.points[last]).normalize_or_zero();
        let meeting = (finger.pad(&pose, last) + onward * 0.5).normalize_or_zero();
        let aside = thumb_tip.centre.distance(tip.centre + meeting * (tip.radius + thumb_tip.radius));
        tip_gap(shape, thumb, finger).hypot(0.5 * aside) / finger.length
    });
}

/// Brings the thumb to one finger, then each other tip to the thumb, or to its neighbour where that is in the way.
fn gather(shape: &mut HandShape, thumb: &FingerModel, row: &[&FingerModel], first: &FingerModel) {
    pinch(shape, thumb, first);
    let mut placed = vec![first];
    for &finger in row.iter().filter(|finger| finger.finger != first.finger) {
        fit(shape, &[finger], |shape| {
            let gaps = placed.iter().map(|other| tip_gap(shape, finger, other));
            let (to_thumb, to_others) = (tip_gap(shape, finger, thumb), gaps.fold(f32::MAX, f32::min));
            // Only index and middle finger fit round the thumb's tip; the others close up on them.
            let keenness = if finger.finger == Finger::Index { 1.0 } else { 0.1 };
            to_thumb.min(to_others).hypot(keenness * to_thumb) / finger.length
        });
        placed.push(finger);
    }
}

/// Lays the thumb's tip on the back of a closed finger's middle bone.
fn lay_thumb(shape: &mut HandShape, thumb: &FingerModel, finger: &FingerModel) {
    let pose = finger.pose(&shape[finger.finger]);
    let bone = 1.min(finger.bone_count() - 1);
    let Capsule { start, end, radius } = finger.capsule(&pose, bone);
    let place = start.midpoint(end) - finger.pad(&pose, bone) * (radius + tip_of(shape, thumb).radius);
    fit(shape, &[thumb], |shape| 0.3 * tip_of(shape, thumb).centre.distance(place) / thumb.length);
}
