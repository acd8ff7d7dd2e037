//! A hand's geometry, measured from its skeleton at rest.

use glam::{Affine3A, Mat3A, Vec3A};

use super::angles::{FingerAngles, HandShape};
use super::finger::FingerModel;
use super::settings::{HandAngles, HandSpec};
use crate::model::math::{angle_about, angle_between, reject};
use crate::model::{FINGERS, Finger, JointId, Side, Sided, Skeleton};

/// The length from the wrist to the middle fingertip of the hand that millimetres are quoted for, in metres.
pub const ADULT_HAND: f32 = 0.185;
/// How far the thumb's pad is turned from facing the index finger towards facing across the palm, in radians.
const THUMB_ROLL: f32 = 0.55;

/// The stubbiest of hands has a palm this many fingers long.
const LONGEST_PALM: f32 = 3.0;

#[derive(Clone, Debug)]
pub struct Hand {
    pub side: Side,
    /// The bone that carries the hand, and its joint. It is the forearm on a rig that has no hand bone.
    pub wrist: JointId,
    pub joint: Vec3A,
    /// Where the hand begins.
    pub origin: Vec3A,
    /// Unit vectors: towards the fingers, towards the thumb's side, and out of the palm.
    pub along: Vec3A,
    pub across: Vec3A,
    pub palm: Vec3A,
    /// The middle of the row of knuckles.
    pub knuckles: Vec3A,
    /// Across the knuckles, flesh included.
    pub width: f32,
    /// From the wrist to the furthest fingertip, with the finger straight.
    pub length: f32,
    pub palm_depth: f32,
    /// The bones between the wrist and the fingers, parents first.
    pub palm_bones: Vec<JointId>,
    /// The thumb first, if there is one.
    pub fingers: Vec<FingerModel>,
}

/// Where a hand begins: at the joint of the bone that carries it, unless that bone is as long as a forearm.
fn heel(skeleton: &Skeleton, wrist: JointId, row: &[&FingerModel], knuckles: Vec3A) -> Vec3A {
    let joint = skeleton.position(wrist);
    let root_of = |finger: &&FingerModel| {
        let root = skeleton.children(wrist).find(|&child| skeleton.carries(child, finger.joints[0]));
        root.map_or(finger.points[0], |root| skeleton.position(root))
    };
    let roots = row.iter().map(root_of).sum::<Vec3A>() / row.len() as f32;
    let palm = roots.distance(knuckles);
    let finger = row.iter().map(|finger| finger.length).fold(0.0, f32::max);
    // Palm bones start at the wrist. With none, the palm is taken to be as long as a finger.
    if palm > 0.5 * finger {
        if roots.distance(joint) > 1.3 * palm { roots } else { joint }
    } else if knuckles.distance(joint) > LONGEST_PALM * finger {
        knuckles.move_towards(joint, finger)
    } else {
        joint
    }
}

/// The bones of a finger that bend.
pub const MAX_FINGER_BONES: usize = 3;

impl Hand {
    /// `None` when the wrist or every finger is missing. `joint` finds a bone key.
    pub fn new(
        skeleton: &Skeleton,
        side: Side,
        spec: &HandSpec,
        joint: impl Fn(&str) -> Option<JointId>,
    ) -> Option<Self> {
        let wrist = joint(spec.wrist.as_deref()?)?;

        let mut fingers = Vec::new();
        for (&finger, spec) in &spec.fingers {
            let joints: Option<Vec<JointId>> = spec.bones.iter().take(MAX_FINGER_BONES).map(|key| joint(key)).collect();
            let Some(joints) = joints.filter(|joints| !joints.is_empty()) else { continue };
            let tip = skeleton.position(joints[joints.len() - 1]) + Vec3A::from(spec.tip);
            let points: [Vec3A; 4] = std::array::from_fn(|i| joints.get(i).map_or(tip, |&j| skeleton.position(j)));
            let length: f32 = points.windows(2).map(|pair| pair[0].distance(pair[1])).sum();
            let radius =
                |i: usize| spec.radii.get(i).copied().filter(|r| *r > 0.0 && *r < length).unwrap_or(0.1 * length);
            if length > 0.0 && length.is_finite() {
                let end = spec.end.as_deref().and_then(&joint);
                let radii = std::array::from_fn(radius);
                fingers.push(FingerModel {
                    finger,
                    joints,
                    end,
                    points,
                    radii,
                    length,
                    axes: FingerAngles::from_array([Vec3A::X; 4]),
                    rest: FingerAngles::default(),
                });
            }
        }
        let row: Vec<&FingerModel> = fingers.iter().filter(|finger| finger.finger != Finger::Thumb).collect();
        let (first, last) = (*row.first()?, *row.last()?);
        let knuckles = row.iter().map(|finger| finger.points[0]).sum::<Vec3A>() / row.len() as f32;
        let origin = heel(skeleton, wrist, &row, knuckles);
        let along = (knuckles - origin).try_normalize().or((first.points[1] - first.points[0]).try_normalize())?;
        // With one finger, or with all of them starting at one point, the thumb or the tips tell the sides apart.
        let sideways =
            [first.points[0] - last.points[0], first.points[3] - last.points[3], fingers[0].points[3] - knuckles];
        let sideways =
            sideways.map(|span| reject(span, along)).into_iter().find(|span| span.length() > 0.05 * first.length);
        let sideways = sideways.map_or_else(|| along.any_orthonormal_vector(), Vec3A::normalize);
        let mut hand = Self {
            side,
            wrist,
            joint: skeleton.position(wrist),
            origin,
            along,
            across: sideways,
            palm: along.cross(sideways) * side.sign(),
            knuckles,
            width: (first.points[0] - last.points[0]).dot(sideways).abs() + first.radii[0] + last.radii[0],
            length: row.iter().map(|finger| finger.points[0].distance(origin) + finger.length).fold(0.0, f32::max),
            palm_depth: if spec.palm_depth.is_finite() { spec.palm_depth } else { first.radii[0] },
            palm_bones: (skeleton.subtree(wrist).skip(1))
                .filter(|&bone| {
                    fingers.iter().any(|finger| bone != finger.joints[0] && skeleton.carries(bone, finger.joints[0]))
                })
                .collect(),
            fingers: Vec::new(),
        };
        fingers.iter_mut().for_each(|finger| hand.measure(finger));
        hand.fingers = fingers;
        Some(hand)
    }

    /// Finds a finger's axes and the angles that it has at rest.
    fn measure(&self, finger: &mut FingerModel) {
        let bones: [Vec3A; 3] = std::array::from_fn(|i| finger.points[i + 1] - finger.points[i]);
        let first = bones[0].normalize_or(self.along);
        let hinge;
        if finger.finger == Finger::Thumb {
            let round = self.across.cross(self.palm);
            let outward = reject(first, self.along).normalize_or(self.across);
            let lift = self.along.cross(outward);
            let pad = first.cross(lift) * THUMB_ROLL.cos() + round.cross(outward) * THUMB_ROLL.sin();
            hinge = first.cross(pad).normalize_or(-lift);
            finger.axes.spread = round;
            finger.axes.base = lift;
            finger.rest.spread = angle_about(round, self.across, outward);
            finger.rest.base = angle_between(self.along, first);
        } else {
            let sideways = self.along.cross(self.across);
            let flat = reject(first, self.palm);
            // A finger that points out of the palm at rest has no direction in it.
            let flat = if flat.dot(self.along) > 0.3 { flat.normalize() } else { self.along };
            hinge = flat.cross(self.palm);
            finger.axes.spread = sideways;
            finger.axes.base = hinge;
            finger.rest.spread = angle_about(sideways, self.along, flat);
            finger.rest.base = angle_about(hinge, flat, first);
        }
        finger.axes.middle = hinge;
        finger.axes.tip = hinge;
        finger.rest.middle = angle_about(hinge, bones[0], bones[1]);
        finger.rest.tip = angle_about(hinge, bones[1], bones[2]);
    }

    /// A millimetre on an adult's hand, scaled to this one, in scene units.
    pub fn millimetre(&self) -> f32 {
        0.001 * self.length / ADULT_HAND
    }

    pub fn finger(&self, finger: Finger) -> Option<&FingerModel> {
        self.fingers.iter().find(|model| model.finger == finger)
    }

    /// The fingers without the thumb. There is at least one.
    pub fn row(&self) -> impl Iterator<Item = &FingerModel> {
        self.fingers.iter().filter(|finger| finger.finger != Finger::Thumb)
    }

    /// On the skin, in the hollow of the palm.
    pub fn palm_centre(&self) -> Vec3A {
        self.origin.lerp(self.knuckles, 0.75) + self.palm * self.palm_depth
    }

    /// The palm as a pose point: +X to the thumb's side and +Y into the hand.
    pub fn palm_frame(&self) -> Affine3A {
        let axes = Mat3A::from_cols(self.across, -self.palm, self.across.cross(-self.palm));
        Affine3A { matrix3: axes, translation: self.palm_centre() }
    }

    pub fn rest_shape(&self) -> HandShape {
        FINGERS.map(|finger| self.finger(finger).map_or(FingerAngles::default(), |finger| finger.rest))
    }

    /// Stored degrees as a shape. A finger that they leave out keeps `otherwise`.
    pub fn shape_of(&self, angles: &HandAngles, otherwise: &HandShape) -> HandShape {
        let stored = |finger: Finger| angles.get(&finger).filter(|angles| angles.iter().all(|angle| angle.is_finite()));
        FINGERS.map(|finger| {
            stored(finger).map_or(otherwise[finger], |&degrees| FingerAngles::from_array(degrees).map(f32::to_radians))
        })
    }

    /// A shape as stored degrees, to a hundredth.
    pub fn angles_of(&self, shape: &HandShape) -> HandAngles {
        let degrees = |angle: f32| (angle.to_degrees() * 100.0).round() / 100.0;
        self.fingers.iter().map(|finger| (finger.finger, shape[finger.finger].map(degrees).to_array())).collect()
    }
}
