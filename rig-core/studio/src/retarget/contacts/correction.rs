//! A change to a frame: a shift of the pelvis and a turn of each segment. A hand or a foot does not turn with its limb.

use glam::{Quat, Vec3A};
use rigsmith_core::internal::math::angle_about;
use rigsmith_core::internal::model::{JointId, Posed};

use super::segments::{PerSegment, Segment};
use crate::retarget::transfer::Transfer;

/// A limb that is bent by less than about this, in radians, hinges the way that such limbs do.
const NEARLY_STRAIGHT: f32 = 0.15;
/// A knee or an elbow bends between these, in radians, or as far beyond as the clip has it.
const LEAST_BEND: f32 = 0.03;
const MOST_BEND: f32 = 2.7;

#[derive(Clone, Copy, Debug, Default)]
pub struct Correction {
    /// In lengths of the leg.
    pub shift: Vec3A,
    /// Rotation vectors, in the model space of the uncorrected frame.
    pub turns: PerSegment<Vec3A>,
}

impl Correction {
    pub fn add_scaled(&mut self, other: &Self, factor: f32) {
        self.shift += other.shift * factor;
        Segment::all().for_each(|segment| self.turns[segment] += other.turns[segment] * factor);
    }

    pub fn dot(&self, other: &Self) -> f32 {
        self.shift.dot(other.shift)
            + Segment::all().map(|segment| self.turns[segment].dot(other.turns[segment])).sum::<f32>()
    }
}

/// A knee or an elbow in one frame.
#[derive(Clone, Copy, Debug)]
pub struct Hinge {
    pub axis: Vec3A,
    /// How far it may be turned about that, in radians.
    pub least: f32,
    pub most: f32,
}

/// The target's bones that corrections turn.
pub struct Body<'a> {
    pub transfer: &'a Transfer<'a>,
    pub joints: PerSegment<Option<JointId>>,
    pub leg: f32,
    /// Each joint with its segment, parents first. A bone that starts at an elbow or a knee without hanging from it, as
    /// a Biped's twist bones do, is among them.
    turned: Vec<(JointId, Segment)>,
}

/// A frame before its correction.
pub struct Base {
    pub pose: Posed,
    pub hinges: PerSegment<Option<Hinge>>,
    /// For each of the body's turned joints.
    turns: Vec<Quat>,
}

impl<'a> Body<'a> {
    pub fn new(transfer: &'a Transfer<'a>, joints: PerSegment<Option<JointId>>, leg: f32) -> Self {
        let target = &transfer.target;
        let mut turned: Vec<_> = Segment::all().filter_map(|segment| Some((joints[segment]?, segment))).collect();
        for (joint, segment) in turned.clone() {
            if let (Segment::Forearm(_) | Segment::Shin(_), Some(parent)) = (segment, target.skeleton.parent(joint)) {
                let is_twin = |&other: &JointId| {
                    other != joint && target.position(other).distance(target.position(joint)) < 1e-2 * leg
                };
                turned.extend(target.skeleton.children(parent).filter(is_twin).map(|twin| (twin, segment)));
            }
        }
        turned.sort_by_key(|&(joint, _)| joint);
        Self { transfer, joints, leg, turned }
    }

    pub fn base(&self, pose: Posed) -> Base {
        let turns = self.turned.iter().map(|&(joint, _)| self.transfer.target.turn(&pose, joint)).collect();
        Base { hinges: PerSegment::from_fn(|segment| self.hinge(&pose, segment)), turns, pose }
    }

    fn hinge(&self, pose: &Posed, segment: Segment) -> Option<Hinge> {
        let target = &self.transfer.target;
        let (root, middle) = (self.joints[segment.parent()?]?, self.joints[segment]?);
        let at_rest = (target.position(middle) - target.position(root)).try_normalize()?;
        let forward = target.frame * Vec3A::Z;
        let (end, usual) = match segment {
            Segment::Forearm(side) => (self.joints[Segment::Hand(side)]?, at_rest.cross(forward)),
            Segment::Shin(side) => (self.joints[Segment::Foot(side)]?, forward.cross(at_rest)),
            _ => return None,
        };
        let upper = (pose.position(middle) - pose.position(root)).try_normalize()?;
        let lower = (pose.position(end) - pose.position(middle)).try_normalize()?;
        let usual = target.turn(pose, root) * usual.normalize_or_zero();
        let bent = upper.cross(lower);
        let side = if bent.dot(usual) < -NEARLY_STRAIGHT { -1.0 } else { 1.0 };
        let axis = (bent * side
            + usual * NEARLY_STRAIGHT * (1.0 - bent.length() / (3.0 * NEARLY_STRAIGHT)).max(0.0) * 2.0)
            .try_normalize()?;
        let bend = angle_about(axis, upper, lower);
        let (least, most) = if side > 0.0 { (LEAST_BEND, MOST_BEND) } else { (-MOST_BEND, -LEAST_BEND) };
        Some(Hinge { axis, least: (least - bend).min(0.0), most: (most - bend).max(0.0) })
    }

    /// Writes the corrected frame to `pose`, and returns how far that turns each segment.
    pub fn apply(&self, base: &Base, correction: &Correction, pose: &mut Posed) -> PerSegment<Quat> {
        let Transfer { target, hips, followers, .. } = self.transfer;
        let mut turns = PerSegment::<Quat>::default();
        for segment in Segment::all() {
            let above = segment.turned_by().map_or(Quat::IDENTITY, |parent| turns[parent]);
            turns[segment] = above * Quat::from_scaled_axis(correction.turns[segment].into());
        }
        pose.clone_from(&base.pose);
        for (&(joint, segment), &turn) in self.turned.iter().zip(&base.turns) {
            target.set_turn(pose, joint, turns[segment] * turn);
        }
        pose.move_to(target.skeleton, *hips, base.pose.position(*hips) + correction.shift * self.leg);
        followers.carry(target, pose);
        turns
    }
}
