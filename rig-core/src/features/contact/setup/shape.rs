//! Picks the points of a foot's skin that it rests on, and measures the skin that stands out from a limb.

use std::f32::consts::{PI, TAU};

use glam::Vec3A;

use super::soles::{BEND, Foot, Measured};
use crate::features::contact::shape::{BoundPoint, MAX_POINTS, SolePose};
use crate::model::math::{axis_angle, quantile, reject};
use crate::model::{JointId, Skeleton};
use crate::setup::Anatomy;

/// The sole is tried at these tilts, in degrees, in this many directions each, and with the toes or the shin turned by these radians.
const TILTS: [f32; 11] = [0.0, 2.0, 5.0, 10.0, 17.0, 25.0, 35.0, 50.0, 70.0, 90.0, 110.0];
const DIRECTIONS: usize = 16;
const TOE_BENDS: [f32; 2] = [0.5, 1.0];
const SHIN_BENDS: [f32; 3] = [0.0, -0.7, 0.5];
/// In legs: how far the points may leave the skin under a level sole. Each radian of tilt allows as much again.
const TOLERANCE: f32 = 0.0008;
/// In legs: the skin that is no higher than this over the sole can meet the riser behind the heel,
const RISER_HEIGHT: f32 = 0.25;
/// with the shin leaning back by this slope as the foot lands.
const SHIN_LEAN: f32 = 0.15;
/// The most joints under an ankle that are tried as its hoof.
const MAX_SOLE_JOINTS: usize = 6;
/// In lengths of the limb: the skin within this of a knee or an elbow, along the limb, is that joint's.
const JOINT_BAND: f32 = 0.06;

/// A way for the sole to meet a plane.
struct Trial {
    pose: SolePose,
    normal: Vec3A,
    tolerance: f32,
}

impl Foot<'_> {
    /// Adds the point that is furthest under those that it has, until none is far under. Empty with no skin.
    pub fn shape(&self, sole: &Measured) -> Vec<BoundPoint> {
        let (skin, hinge) = self.weighted_skin(sole);
        let across = sole.forward.cross(sole.up);
        let toe_bends = TOE_BENDS.into_iter().filter(|_| hinge.is_some()).map(|bend| (bend, 0.0));
        let shin_bends = SHIN_BENDS.into_iter().map(|bend| (0.0, bend));
        let hinge = hinge.unwrap_or_default();
        let mut trials = Vec::new();
        for (toes, shin) in shin_bends.chain(toe_bends) {
            let [toes_turn, shin_turn] = [toes, shin].map(|bend| axis_angle(across, bend));
            let pose = SolePose { toes_origin: hinge - toes_turn * hinge, toes_turn, shin_turn, ..SolePose::default() };
            for tilt in TILTS.map(f32::to_radians) {
                for way in (0..DIRECTIONS).map(|way| TAU * way as f32 / DIRECTIONS as f32) {
                    let normal = axis_angle(axis_angle(sole.up, way) * across, tilt) * sole.up;
                    let tolerance = TOLERANCE * self.length() * (1.0 + tilt * tilt.max(1.0) + shin.abs());
                    trials.push(Trial { pose, normal, tolerance });
                }
            }
        }
        let height = |point: &BoundPoint, trial: &Trial| trial.pose.point(point).dot(trial.normal);
        let lowest_of = |trial: &Trial| {
            trial.pose.heights(&skin, trial.normal).zip(skin.iter().copied()).min_by(|a, b| a.0.total_cmp(&b.0))
        };
        let Some(lowest) = trials.iter().map(lowest_of).collect::<Option<Vec<_>>>() else { return Vec::new() };
        let mut reached = vec![f32::MAX; trials.len()];
        let mut shape = Vec::new();
        while shape.len() < MAX_POINTS {
            let lack = |index: &usize| (reached[*index] - lowest[*index].0) / trials[*index].tolerance;
            let worst = (0..trials.len()).rev().max_by(|a, b| lack(a).total_cmp(&lack(b)));
            let Some(worst) = worst.filter(|worst| lack(worst) > 1.0) else { break };
            let point = lowest[worst].1;
            reached.iter_mut().zip(&trials).for_each(|(reached, trial)| *reached = reached.min(height(&point, trial)));
            shape.push(point);
        }
        shape
    }

    /// The last joint under the ankle that carries nearly all of the sole, such as a hoof's, or else the one that
    /// carries most of it.
    pub fn sole_joint(&self, sole: &Measured) -> Option<JointId> {
        /// In legs.
        const SOLE_DEPTH: f32 = 0.03;
        const NEARLY_ALL: f32 = 0.95;
        let skeleton = &*self.character.skeleton;
        let skin = self.skin(&self.character.bind_pose(self.ankle));
        let top = skeleton.position(self.ankle).dot(sole.up) - sole.dimensions.bottom + SOLE_DEPTH * self.length();
        let low: Vec<usize> = (0..skin.len()).filter(|&index| skin[index].dot(sole.up) < top).collect();
        let carried = |joint: JointId| {
            let (turned, hinge) = self.turned_skin(sole, joint);
            let shares = low.iter().filter_map(|&index| share(sole, skin[index], *turned.get(index)?, hinge));
            (joint, (shares.sum::<f32>() / low.len().max(1) as f32).min(NEARLY_ALL))
        };
        let joints = skeleton.descendants(self.ankle).take(MAX_SOLE_JOINTS).map(carried);
        joints.filter(|&(_, share)| share > 0.5).max_by(|a, b| a.1.total_cmp(&b.1)).map(|(joint, _)| joint)
    }

    fn length(&self) -> f32 {
        let skeleton = &self.character.skeleton;
        skeleton.position(self.hip).distance(skeleton.position(self.ankle))
    }

    /// The foot's skin but for the shaft of a boot, and the joint of its toes. Bending a joint shows what it carries.
    fn weighted_skin(&self, sole: &Measured) -> (Vec<BoundPoint>, Option<Vec3A>) {
        let ankle = self.character.skeleton.position(self.ankle);
        let skin = self.skin(&self.character.bind_pose(self.ankle));
        let bent = self.bent_skin(sole);
        let tipped = self.turned_skin(sole, self.ankle).0;
        let point = |(index, &point): (usize, &Vec3A)| {
            let share = |turned: &[Vec3A], hinge: Vec3A| share(sole, point, *turned.get(index)?, hinge);
            BoundPoint {
                offset: point - ankle,
                toes: bent.as_ref().and_then(|(bent, hinge)| share(bent, *hinge)).unwrap_or(0.0),
                shin: 1.0 - share(&tipped, ankle).unwrap_or(1.0),
            }
        };
        let top = sole.top(self.length());
        let low = skin.iter().enumerate().map(point).filter(|point| point.offset.dot(sole.up) <= top);
        (low.collect(), bent.as_ref().map(|(_, hinge)| *hinge - ankle))
    }

    /// How far a hem or a boot stands out behind the heel.
    pub fn heel_room(&self, sole: &Measured, knee: JointId) -> f32 {
        let skeleton = &*self.character.skeleton;
        let ankle = skeleton.position(self.ankle);
        let surface = self.character.body_surface(&self.character.bind_pose(self.ankle), &[]);
        let skin = surface.points_of(|owner| skeleton.carries(knee, owner) || skeleton.carries(self.ankle, owner));
        let top = RISER_HEIGHT * self.length() - sole.dimensions.bottom;
        let low = skin.iter().map(|&point| point - ankle).filter(|offset| offset.dot(sole.up) < top);
        let behind = low.map(|offset| -offset.dot(sole.forward) + SHIN_LEAN * offset.dot(sole.up).max(0.0));
        (behind.fold(0.0, f32::max) - sole.dimensions.back).max(0.0)
    }
}

/// How much a joint carries a point of skin, from where [`Foot::turned_skin`] takes it.
fn share(sole: &Measured, point: Vec3A, turned: Vec3A, hinge: Vec3A) -> Option<f32> {
    let whole = hinge + axis_angle(sole.forward.cross(sole.up), BEND) * (point - hinge) - point;
    let share = (turned - point).dot(whole) / whole.length_squared();
    share.is_finite().then(|| share.clamp(0.0, 1.0))
}

/// How thick a limb is at its knee or elbow. With no skin there, as a usual one.
pub fn joint_radius(anatomy: &Anatomy, skeleton: &Skeleton, upper: JointId, lower: JointId, end: JointId) -> f32 {
    const USUAL: f32 = 0.07;
    let [root, middle, tip] = [upper, lower, end].map(|joint| skeleton.position(joint));
    let (axis, length) = (tip - root).normalize_and_length();
    let skin = skeleton.subtree(upper).flat_map(|joint| anatomy.own_skin(joint)).map(|&point| point - middle);
    let round =
        skin.filter(|offset| offset.dot(axis).abs() < JOINT_BAND * length).map(|offset| reject(offset, axis).length());
    // The furthest skin may be a sleeve's or a coat's.
    quantile(round, 0.75).filter(|&radius| radius < length / PI).unwrap_or(USUAL * length)
}
