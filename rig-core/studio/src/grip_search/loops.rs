//! A handle that is joined to its prop at both ends, as on a tankard, a kettle or a case. Fingers hook through it.

use glam::{Affine3A, Vec3A};
use rigsmith_core::internal::grip::{FingerModel, FingerPose, HandShape, PerFinger};
use rigsmith_core::internal::math::{along_segment, range_along, reject};
use rigsmith_core::internal::model::{FINGERS, Finger};

use super::colliders::main_axis;
use super::fitter::Fitter;
use super::grasp_prior::{Placement, Site};
use super::handles::{Span, span};
use super::mesh::Triangle;
use super::outline::{Hole, Outline};
use super::starts::frame;
use super::weights;

/// Lengths here are in millimetres of the hand. An opening must pass a rod of this radius.
const ROOM: f32 = 7.5;
/// The most that a handle measures from its opening outwards.
const THICKEST: f32 = 45.0;
/// A body narrower than this is better held in the hand, unless its handle takes the whole row of fingers.
const WRAPPED: f32 = 88.0;
/// What one finger needs of an opening's length.
const FINGER: f32 = 17.0;

/// Fingers count as hooked while what is wrong with them costs less than this.
pub const HOOKED: f32 = 5.0;

/// In the prop's frame.
#[derive(Clone, Copy, Debug)]
pub struct Loop {
    /// The middle of the bar.
    pub centre: Vec3A,
    /// Along the bar, upwards if it stands.
    pub axis: Vec3A,
    /// From the bar towards the body.
    pub inward: Vec3A,
    /// From the bar's middle to its inner side.
    pub radius: f32,
    /// Half of the length of the opening that fingers fit in.
    pub reach: f32,
}

/// The loop that the prop is best held by, if any. Props stand on their file's Y.
pub fn find_loop(triangles: &[Triangle], points: &[Vec3A], millimetre: f32) -> Option<Loop> {
    let right = main_axis(points, Vec3A::Y);
    let through = right.cross(Vec3A::Y);
    let bulk = points.iter().sum::<Vec3A>() / points.len() as f32;
    let girth = span(points, through).length;
    let handle = |hole: &Hole| {
        let roomy = hole.points.iter().step_by(1 + hole.points.len() / 1000).copied();
        let roomy: Vec<Vec3A> = roomy.filter(|&point| hole.room(point) > ROOM * millimetre).collect();
        let to_body = bulk - hole.centre();
        let (axis, way) =
            if to_body.y.abs() < to_body.dot(right).abs() { (Vec3A::Y, right) } else { (right, Vec3A::Y) };
        let inward = way * to_body.dot(way).signum();
        let Span { middle, length } = span(&roomy, axis);
        let reach = 0.5 * length + ROOM * millimetre;
        let is_level = |point: &Vec3A| (point.dot(axis) - middle).abs() < FINGER * millimetre;
        let opening: Vec<Vec3A> = hole.points.iter().copied().filter(is_level).collect();
        let inner = range_along(&opening, inward).0;
        let bar: Vec<Vec3A> =
            points.iter().copied().filter(|point| is_level(point) && point.dot(inward) < inner).collect();
        let Span { middle: outward, length: thickness } = span(&bar, inward);
        let Span { middle: plane, length: breadth } = span(&bar, through);
        let fingers = 2.0 * reach / (FINGER * millimetre);
        let is_better = fingers >= if girth > WRAPPED * millimetre { 1.8 } else { 4.0 };
        let is_bar = bar.len() > 3 && thickness.max(breadth) < THICKEST * millimetre;
        // A ring or a frame has no body, and any part of it is a plain bar.
        let has_body = to_body.dot(inward) > 0.5 * span(&opening, inward).length;
        let centre = axis * middle + inward * outward + through * plane;
        (!roomy.is_empty() && is_better && is_bar && has_body).then_some(Loop {
            centre,
            axis,
            inward,
            radius: inner - outward,
            reach,
        })
    };
    let holes = Outline::new(triangles, right, Vec3A::Y, millimetre)?.holes();
    holes.iter().filter_map(handle).max_by(|a, b| a.reach.total_cmp(&b.reach))
}

impl Fitter {
    /// Whether the loop's bar is in the crook of the fingers, with the body beyond it.
    pub fn is_in_loop(&self, socket: &Affine3A) -> bool {
        let hand = &self.hand;
        let Some(handle) = self.handle_loop else { return false };
        let crook = hand.knuckles + (hand.along * 12.0 + hand.palm * 24.0) * hand.millimetre();
        let offset = socket.transform_point3a(handle.centre) - crook;
        reject(offset, hand.across).length() < 40.0 * hand.millimetre()
            && offset.dot(hand.across).abs() < 0.5 * hand.width + handle.reach
            && socket.transform_vector3a(handle.axis).dot(hand.across).abs() > 0.7
            && socket.transform_vector3a(handle.inward).dot(hand.along + hand.palm) > 0.0
    }

    /// Where a finger should cross the loop's opening. `None` for one that is above or below it.
    pub fn gate(&self, socket: &Affine3A, finger: &FingerModel) -> Option<Vec3A> {
        let handle = self.handle_loop?;
        let [axis, inward] = [handle.axis, handle.inward].map(|way| socket.transform_vector3a(way));
        let centre = socket.transform_point3a(handle.centre) + inward * (handle.radius + finger.radii[1]);
        let height = (finger.points[0] - centre).dot(axis);
        let room = (handle.reach - finger.radii[1]).max(0.0);
        (height.abs() < handle.reach).then(|| centre + axis * height.clamp(-room, room))
    }

    /// The fingers that have no room in the loop that the hand is hooked through.
    pub fn beside_loop(&self, socket: &Affine3A) -> PerFinger<bool> {
        let is_beside = |finger: &FingerModel| finger.finger != Finger::Thumb && self.gate(socket, finger).is_none();
        let is_in_loop = self.is_in_loop(socket);
        FINGERS.map(|finger| is_in_loop && self.hand.finger(finger).is_some_and(is_beside))
    }

    /// The cost of fingers that should be through the loop and are not, or only by their tips.
    pub fn unhooked(&self, socket: &Affine3A, shape: &HandShape) -> f32 {
        if !self.is_in_loop(socket) {
            return 0.0;
        }
        let cost = |finger: &FingerModel| {
            let angles = &shape[finger.finger];
            let miss = off_gate(finger, &finger.pose(angles), self.gate(socket, finger)?) / self.hand.millimetre();
            Some(weights::OFF_GATE * miss + weights::HOOK_SPREAD * angles.spread * angles.spread)
        };
        let costs: Vec<f32> = self.hand.row().filter_map(cost).collect();
        let lacking = self.hand.row().count().min(2).saturating_sub(costs.len());
        costs.iter().sum::<f32>() / costs.len().max(1) as f32 * weights::HOOKED_FINGERS + HOOKED * lacking as f32
    }

    /// Placements with as many fingers through the loop as it takes, from the index finger on.
    pub fn through_loop(&self) -> Vec<Placement> {
        let hand = &self.hand;
        let millimetre = self.hand.millimetre();
        let Some((handle, first)) = self.handle_loop.zip(hand.row().next()) else { return Vec::new() };
        let height = |finger: &FingerModel| (finger.points[0] - hand.knuckles).dot(hand.across);
        let fits = |finger: &&FingerModel| height(first) - height(finger) + 1.6 * finger.radii[1] < 2.0 * handle.reach;
        let middle = 0.5 * (height(first) + height(hand.row().filter(fits).last().unwrap_or(first)));
        let crook = hand.knuckles + hand.across * middle + hand.palm * (hand.palm_depth + handle.radius);
        let on_prop = frame(handle.centre, handle.axis, handle.inward);
        let mut starts = Vec::new();
        for (turn, out) in
            [0.3_f32, 0.6, 0.9, 1.2].into_iter().flat_map(|turn| [0.0, 10.0, 20.0].map(|out| (turn, out)))
        {
            for (lift, rise) in [2.0, 10.0].into_iter().flat_map(|lift| [-2.0, 4.0].map(|rise| (lift, rise))) {
                let centre = crook + (hand.along * out + hand.palm * lift + hand.across * rise) * millimetre;
                let on_hand = frame(centre, hand.across, hand.along * turn.cos() + hand.palm * turn.sin());
                starts.push(Placement::new(on_hand * on_prop.inverse(), 0.0, Site::Given));
            }
        }
        starts
    }
}

/// How far the middle of a finger passes from a point.
pub fn off_gate(finger: &FingerModel, pose: &FingerPose, gate: Vec3A) -> f32 {
    let bone = 1.min(finger.bone_count() - 1);
    let (start, end) = (pose.points[bone], pose.points[bone + 1]);
    start.lerp(end, along_segment(start, end, gate).0.clamp(0.2, 0.75)).distance(gate)
}
