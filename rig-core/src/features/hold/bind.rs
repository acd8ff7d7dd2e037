use super::job::HoldStyle;
use super::settings::{Effector, HoldSlot, SwivelReference};
use crate::document::{Fix, ProblemKind};
use crate::frame::Binder;
use crate::model::{JointId, LimbId};

#[derive(Clone, Debug)]
pub struct BoundHold {
    pub enabled: bool,
    pub stage: u8,
    pub style: HoldStyle,
    /// Each at the [`HoldSlot::index`] of its slot.
    pub effectors: Vec<BoundEffector>,
}

#[derive(Clone, Copy, Debug)]
pub struct BoundEffector {
    pub slot: HoldSlot,
    /// `None` when the rig names no bone or the model has lost it.
    pub end: Option<JointId>,
    /// `None` when it is switched off or faulty.
    pub limb: Option<LimbId>,
    pub weight: f32,
    pub pin_rotation: bool,
}

impl BoundHold {
    pub fn bind(binder: &mut Binder) -> Self {
        binder.hold()
    }
}

impl Binder<'_> {
    fn hold(&mut self) -> BoundHold {
        let hold = &self.rig.hold;
        let torso = hold.torso_reference.as_deref().and_then(|key| self.joint("hold.torsoReference", key));
        let effectors: Vec<_> = hold.slots().map(|slot| self.effector(slot, hold.effector(slot))).collect();
        let holding: Vec<_> = effectors.iter().filter_map(|effector| Some((effector.slot, effector.limb?))).collect();
        for (index, &(slot, limb)) in holding.iter().enumerate() {
            let joints = &self.limbs[limb].joints;
            let shared = holding[..index].iter().find_map(|&(other, limb)| {
                Some((other, *self.limbs[limb].joints.iter().find(|joint| joints.contains(joint))?))
            });
            if let Some((other, joint)) = shared {
                let label = other.label();
                let bone = self.skeleton.label(joint);
                let message =
                    format!("{label} also bends \"{bone}\". Hold one point on a limb, or the two will fight.");
                self.warning(
                    ProblemKind::Conflict,
                    format!("{}.effector", slot.path()),
                    message,
                    Some(Fix::DisableHold(other)),
                );
            }
        }
        BoundHold {
            enabled: hold.enabled,
            stage: self.ik_stage("hold", hold.after_stage),
            style: HoldStyle {
                mode: hold.solver_mode,
                over_reach: hold.over_reach,
                torso: if hold.swivel_reference == SwivelReference::TorsoRelative { torso } else { None },
            },
            effectors,
        }
    }

    fn effector(&mut self, slot: HoldSlot, effector: &Effector) -> BoundEffector {
        let path = slot.path();
        let end = effector.effector.as_deref().and_then(|key| self.joint(&format!("{path}.effector"), key));
        if !(0.0..=1.0).contains(&effector.weight) {
            self.warning(
                ProblemKind::OutOfRange,
                format!("{path}.weight"),
                "A weight runs from 0 to 1; the nearer is used.",
                Some(Fix::Reset),
            );
        }
        if effector.effector.is_none() && effector.enabled && effector.weight > 0.0 && self.rig.hold.enabled {
            self.warning(
                ProblemKind::Missing,
                format!("{path}.effector"),
                "It has a weight but no bone to hold. Pick one.",
                None,
            );
        }
        let limb = match end {
            Some(end) if effector.enabled => self.effector_limb(slot, &effector.chain, end),
            _ => None,
        };
        BoundEffector { slot, end, limb, weight: effector.weight, pin_rotation: effector.pin_rotation }
    }

    fn effector_limb(&mut self, slot: HoldSlot, chain: &[String], end: JointId) -> Option<LimbId> {
        let path = format!("{}.chain", slot.path());
        let fix = Some(Fix::FillHoldChain(slot));
        let mut joints = self.joints(&path, chain)?;
        if let Some(&turned) = joints.iter().find(|&&joint| self.torso.turns(joint)) {
            let bone = self.skeleton.label(turned);
            let message =
                format!("\"{bone}\" is a bone the gaze turns. Bending it would undo the look, so it is left out.");
            self.warning(ProblemKind::Conflict, &path, message, fix.clone());
            joints.retain(|&joint| !self.torso.turns(joint));
        }
        self.limb(joints, end).map_err(|why| self.warning(ProblemKind::Structure, path, why, fix)).ok()
    }
}
