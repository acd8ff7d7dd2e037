//! A handle that is joined to its prop at both ends, as on a tankard, a kettle or a case. Fingers hook through it.

use glam::{Affine3A, Vec3A};
use rigsmith_core::internal::grip::{FingerModel, FingerPose, HandShape, PerFinger};
use rigsmith_core::internal::math::{along_segment, angle_between, reject};
use rigsmith_core::internal::model::{FINGERS, Finger};

use super::fitter::Fitter;
use super::grasp_prior::{Placement, Site};
use super::starts::frame;
use super::survey::{Form, HALF_FIST, Handle, Use, knuckle_guard};
use super::weights;

/// Fingers count as hooked while what is wrong with them costs less than this.
pub const HOOKED: f32 = 5.0;
/// A knuckle guard is taken to leave this much room at each side of the fist, in millimetres of the hand.
const GUARD_ROOM: f32 = 10.0;

/// In the prop's frame.
#[derive(Clone, Copy, Debug)]
pub struct Loop {
    /// The middle of the bar.
    pub centre: Vec3A,
    /// Along the bar, towards the thumb.
    pub axis: Vec3A,
    /// From the bar towards the body.
    pub inward: Vec3A,
    /// From the bar's middle to its inner side.
    pub radius: f32,
    /// Half of the length of the opening that fingers fit in.
    pub reach: f32,
}

impl Loop {
    /// `None` unless the handle is a bail.
    pub fn of(handle: &Handle, millimetre: f32) -> Option<Self> {
        let Use::Bail(opening) = handle.purpose else { return None };
        Some(Self {
            centre: handle.centre * millimetre,
            axis: handle.axis,
            inward: opening.inward,
            radius: opening.radius * millimetre,
            reach: opening.reach * millimetre,
        })
    }

    /// Fingers go inside a hilt's knuckle guard as they go through a bail. `None` unless the handle has one.
    pub fn of_guard(handle: &Handle, form: &Form, millimetre: f32) -> Option<Self> {
        let Use::Haft = handle.purpose else { return None };
        Some(Self {
            centre: handle.centre * millimetre,
            axis: handle.axis,
            inward: knuckle_guard(&form.points, handle.centre, handle.axis)?,
            radius: handle.radius * millimetre,
            reach: (HALF_FIST + GUARD_ROOM) * millimetre,
        })
    }
}

impl Fitter {
    /// The loop whose bar is in the crook of the fingers, with the body beyond it.
    fn loop_in_hand(&self, socket: &Affine3A) -> Option<&Loop> {
        let hand = &self.hand;
        let crook = hand.knuckles + (hand.along * 12.0 + hand.palm * 24.0) * hand.millimetre();
        self.loops.iter().find(|handle| {
            let offset = socket.transform_point3a(handle.centre) - crook;
            reject(offset, hand.across).length() < 40.0 * hand.millimetre()
                && offset.dot(hand.across).abs() < 0.5 * hand.width + handle.reach
                && socket.transform_vector3a(handle.axis).dot(hand.across).abs() > 0.7
                && socket.transform_vector3a(handle.inward).dot(hand.along + hand.palm) > 0.0
        })
    }

    pub fn is_in_loop(&self, socket: &Affine3A) -> bool {
        self.loop_in_hand(socket).is_some()
    }

    /// Where a finger should cross the loop's opening. `None` for one that is above or below it.
    pub fn gate(&self, socket: &Affine3A, finger: &FingerModel) -> Option<Vec3A> {
        let handle = self.loop_in_hand(socket)?;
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

    /// A big thing hangs from its loop along the forearm, where a cup may stand out from the palm.
    pub fn hanging_cost(&self, socket: &Affine3A) -> f32 {
        let Some(handle) = self.loop_in_hand(socket) else { return 0.0 };
        let lever = self.survey.form.mass.distance(handle.centre / self.hand.millimetre());
        let turn = angle_between(socket.transform_vector3a(handle.inward), self.hand.along);
        weights::HANGS.of(lever) * ((turn - weights::HANGING_TURN).max(0.0) / weights::ROLL).powi(2)
    }

    /// Placements with as many fingers through the loop as it takes, from the index finger on.
    pub fn through_loop(&self, handle: &Loop) -> Vec<Placement> {
        let hand = &self.hand;
        let millimetre = self.hand.millimetre();
        let Some(first) = hand.row().next() else { return Vec::new() };
        let height = |finger: &FingerModel| (finger.points[0] - hand.knuckles).dot(hand.across);
        let fits = |finger: &&FingerModel| height(first) - height(finger) + 1.6 * finger.radii[1] < 2.0 * handle.reach;
        let middle = 0.5 * (height(first) + height(hand.row().filter(fits).last().unwrap_or(first)));
        let crook = hand.knuckles + hand.across * middle + hand.palm * (hand.palm_depth + handle.radius);
        let on_prop = frame(handle.centre, handle.axis, handle.inward);
        let mut starts = Vec::new();
        for (turn, out) in
            [0.3_f32, 0.6, 0.9, 1.2].into_iter().flat_map(|turn| [0.0, 10.0, 20.0].map(|out| (turn, out)))
        {
            for (lift, rise) in [(2.0, -2.0), (2.0, 4.0), (10.0, 1.0)] {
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
