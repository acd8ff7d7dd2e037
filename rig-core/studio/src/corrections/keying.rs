//! From a drag to a key.

use glam::{Quat, Vec3A};
use rigsmith_core::internal::document::CorrectionKey;
use rigsmith_core::internal::math::angle_of;
use rigsmith_core::internal::model::Posed;

use super::layer::Offset;
use super::{CorrectedClip, FRAME_RATE};

/// A clip is a loop if no bone with a role ends further than this from how it started, in radians.
const SEAM: f32 = 10_f32.to_radians();

/// A change to a part as it is now, in model space.
#[derive(Clone, Copy, Debug, Default)]
pub struct Adjustment {
    pub shift: Vec3A,
    pub rotation: Quat,
    /// Radians about the line from a limb's root to its end.
    pub swivel: f32,
}

impl CorrectedClip {
    /// The key of a lane that a drag changes at a time: the part's pin, or else its key that is whole there.
    pub fn key_at(&self, lane: &CorrectionKey, time: f32) -> Option<usize> {
        let keys = self.layer.keys();
        let slack = 0.5 / FRAME_RATE;
        let is_whole = |&(index, weight): &(usize, f32)| {
            weight >= 1.0 || (keys[index].time - slack..keys[index].end() + slack).contains(&time)
        };
        let whole = |pin: bool| self.layer.in_lane(&CorrectionKey { pin, ..lane.clone() }, time).find(is_whole);
        whole(true).or_else(|| whole(false)).map(|(index, _)| index)
    }

    /// A key in the lane of another that leaves the pose at its time as it is.
    pub fn new_key(&self, lane: CorrectionKey, time: f32) -> CorrectionKey {
        let mut sum = Offset::default();
        for (index, weight) in self.layer.in_lane(&lane, time) {
            sum.add_scaled(Offset::of(&self.layer.keys()[index]), weight);
        }
        let mut key = CorrectionKey { time, wrap: self.is_loop(), ..lane };
        sum.write(&mut key);
        key
    }

    /// Changes a key of this clip, or one from [`Self::new_key`], so that its part makes an adjustment at a time.
    pub fn adjust(&self, key: &mut CorrectionKey, time: f32, adjustment: Adjustment) {
        let corrector = &self.corrector;
        let Some((target, joint)) =
            corrector.target_of(key).and_then(|target| Some((target, corrector.joint_of(target)?)))
        else {
            return;
        };
        let mut offset = Offset::of(key);
        let axes = if key.pin { corrector.frame } else { corrector.shift_axes(target, &self.base_pose(time)) };
        offset.shift += axes.inverse() * adjustment.shift;
        offset.swivel += adjustment.swivel;
        if adjustment.rotation != Quat::IDENTITY {
            let axes = corrector.turn_of(&self.pose(time), joint) * corrector.frame;
            let turn = Quat::from_scaled_axis(offset.turn.into()) * axes.inverse() * adjustment.rotation * axes;
            offset.turn = rotation_vector(turn);
        }
        offset.write(key);
    }

    /// Whether the clip ends in the pose that it starts in, wherever that is.
    pub fn is_loop(&self) -> bool {
        let [first, last] = [0.0, self.base.duration].map(|time| self.base_pose(time));
        let turn = |pose: &Posed, joint| self.corrector.turn_of(pose, joint);
        let mut joints = self.corrector.figure().roles.joints.values();
        joints.all(|&joint| angle_of(turn(&first, joint).inverse() * turn(&last, joint)) < SEAM)
    }
}

/// The same for a key on a carry, whose axes in model space are these.
pub fn adjust_carried(key: &mut CorrectionKey, axes: Quat, adjustment: Adjustment) {
    let mut offset = Offset::of(key);
    offset.shift += axes.inverse() * adjustment.shift;
    offset.swivel += adjustment.swivel;
    offset.turn =
        rotation_vector(axes.inverse() * adjustment.rotation * axes * Quat::from_scaled_axis(offset.turn.into()));
    offset.write(key);
}

/// The shorter way round.
pub(super) fn rotation_vector(turn: Quat) -> Vec3A {
    if turn.w < 0.0 { -turn } else { turn }.normalize().to_scaled_axis().into()
}
