//! A change to the clip's pose that shows at once, before the clip has been made again with it.

use glam::Quat;
use rigsmith_core::internal::carry::{BoundCarry, CarryKeys, CarryOffset, CarryStyle};
use rigsmith_core::internal::frame::Bound;
use rigsmith_core::internal::model::{Pose, Skeleton, Trs};
use rigsmith_core::{Side, StagePose};

use super::Preview;
use crate::corrections::CorrectedClip;

#[derive(Clone, Debug, PartialEq)]
pub struct PosePatch {
    from: Pose,
    to: Pose,
    /// For each bound carry.
    pub(super) carries: Vec<CarryOffset>,
}

/// A carry that has taken the place of a clip's arm.
pub struct Carrier {
    pub grip: String,
    /// Of its keys, in model space.
    pub axes: Quat,
}

impl Preview {
    pub fn carrier_of(&self, side: Side) -> Option<Carrier> {
        let bound = self.bound();
        let mut placed = bound.carry.carries.iter().rev().filter(|carry| carry.style != CarryStyle::Clip);
        placed.find_map(|carry| {
            let weights = carry.weights(self.state())?;
            let has_arm = carry.lead.side == side || carry.second.is_some() && weights.second > 0.0;
            has_arm.then(|| Carrier {
                grip: bound.grips.grips[carry.grip].name.clone(),
                axes: carry.axes(bound, self.pose(), weights.of_torso()),
            })
        })
    }
}

impl PosePatch {
    /// From the pose that a bound clip has to a frame of `draft`.
    pub fn new(from: Pose, draft: &CorrectedClip, time: f32, bound: &Bound) -> Self {
        let offset = |carry: &BoundCarry| {
            CarryKeys::new(draft.layer.keys(), draft.base.duration, &bound.grips.grips[carry.grip].name).at(time)
        };
        Self { from, to: draft.pose(time).local, carries: bound.carry.carries.iter().map(offset).collect() }
    }

    /// Adds the difference between the two.
    pub(super) fn apply(&self, skeleton: &Skeleton, pose: &mut StagePose) {
        if [&self.from, &self.to].iter().any(|pose| pose.len() != skeleton.len()) {
            return;
        }
        for joint in skeleton.joints() {
            let (from, to, bone) = (self.from.get(joint), self.to.get(joint), skeleton.node(joint).index());
            if let Some(now) = pose.local(bone).filter(|_| from != to).as_ref().map(Trs::from_plain) {
                let translation = now.translation + to.translation - from.translation;
                let rotation = now.rotation * from.rotation.inverse() * to.rotation;
                pose.set_local(bone, Trs { translation, rotation, ..now }.plain());
            }
        }
    }
}
