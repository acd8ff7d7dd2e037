use glam::{Quat, Vec3A};

use super::slots::PerEffector;
use super::state::ReachWeights;
use crate::document::{Fix, ProblemKind};
use crate::features::contact::{BoundContact, slot_index};
use crate::frame::Binder;
use crate::model::math::unit;
use crate::model::{Role, SIDES, TorsoPart};
use crate::solve::Body;

pub struct BoundReach {
    pub stage: u8,
    pub effectors: PerEffector<ReachTarget>,
    pub body: Option<Body>,
}

#[derive(Clone, Copy, Debug)]
pub struct ReachTarget {
    pub position: Vec3A,
    pub turn: Quat,
    pub weights: ReachWeights,
}

impl BoundReach {
    pub fn bind(binder: &mut Binder, contact: &BoundContact) -> Self {
        binder.reach(contact)
    }
}

impl Binder<'_> {
    fn reach(&mut self, contact: &BoundContact) -> BoundReach {
        let reach = &self.rig.reach;
        let skeleton = self.skeleton;
        let legs = contact.limbs.iter().flatten().filter(|limb| limb.is_leg);
        let mut carried = self.humanoid.present([Role::Hips].into_iter().chain(SIDES.map(Role::UpperLeg)));
        carried.extend(legs.map(|leg| self.limbs[leg.limb].joints[0]));
        let hips =
            carried.first().and_then(|&first| carried.iter().try_fold(first, |a, &b| skeleton.common_ancestor(a, b)));
        let spine =
            self.torso.joints.iter().filter(|entry| entry.part < TorsoPart::Neck).map(|entry| entry.joint).collect();
        let effectors = PerEffector::from_fn(|entry| {
            let effector = reach.effector(entry.slot);
            let path = entry.path;
            let mut weights = ReachWeights::new(effector.reach_translation, effector.reach_rotation, effector.pull);
            let exists = entry.limb().map_or(hips.is_some(), |limb| contact.limbs[slot_index(limb)].is_some());
            if !Vec3A::from(effector.position).is_finite() {
                self.error(
                    ProblemKind::OutOfRange,
                    format!("{path}.position"),
                    "The target is not a point.",
                    Some(Fix::Reset),
                );
                weights = ReachWeights::default();
            } else if !exists && weights.reaches() {
                self.warning(
                    ProblemKind::Missing,
                    path,
                    "The rig has no such limb to reach with.",
                    Some(Fix::AutoSetup),
                );
            }
            ReachTarget { position: effector.position.into(), turn: unit(Quat::from_array(effector.rotation)), weights }
        });
        BoundReach {
            stage: self.ik_stage("reach", reach.after_stage),
            effectors,
            body: hips.map(|hips| Body { hips, spine }),
        }
    }
}
