//! Edits that need the model as well as the rig.

use glam::Vec3A;
use rigsmith_core::Problem;
use rigsmith_core::internal::contact::{ContactSlot, Dimensions, Extremity, measure_limb};
use rigsmith_core::internal::document::{Fix, fix_of};
use rigsmith_core::internal::error::Result;
use rigsmith_core::internal::hold::HoldSlot;
use rigsmith_core::internal::model::{JointId, Role, SIDES, Sided};
use rigsmith_core::internal::solve::fill_chain;

use super::open::Project;

impl Project {
    fn chain_above(&mut self, end: Option<String>) -> Vec<String> {
        let chain = end.and_then(|key| self.joint(&key)).map(|end| fill_chain(self.skeleton(), &self.roles(), end));
        chain.unwrap_or_default().into_iter().map(|joint| self.key_for(joint)).collect()
    }

    /// Fill Chain From Hand.
    pub fn fill_hold_chain(&mut self, slot: HoldSlot) {
        self.rig.hold.effector_mut(slot).chain = self.chain_above(self.rig.hold.effector(slot).effector.clone());
    }

    /// Fills a contact limb's chain, and finds how its sole lies. The first limb of a group also gives the dimensions.
    pub fn fill_contact_chain(&mut self, slot: ContactSlot) {
        let end = self.rig.contact.limb(slot).end.clone();
        let chain = self.chain_above(end.clone());
        let joints: Vec<JointId> = chain.iter().filter_map(|key| self.joint(key)).collect();
        let measured = end.and_then(|key| measure_limb(self.character(), &self.roles(), &joints, self.joint(&key)?));
        let contact = &mut self.rig.contact;
        contact.limb_mut(slot).chain = chain;
        if let Some(measured) = measured
            && matches!(slot, ContactSlot::Additional(_))
        {
            let extremity = contact.extremity(slot);
            contact.limb_mut(slot).forward = measured.forward.to_array();
            contact.limb_mut(slot).up = measured.up.to_array();
            if contact.slots().all(|other| {
                other == slot || contact.extremity(other) != extremity || contact.limb(other).end.is_none()
            }) {
                contact
                    .group_mut(extremity)
                    .dimensions_mut()
                    .into_iter()
                    .zip(measured.dimensions)
                    .for_each(|(dimension, new)| *dimension = new);
            }
        }
    }

    /// Gives a role a bone, or none, and updates what follows from the roles.
    pub fn set_role(&mut self, role: Role, joint: Option<JointId>) -> Result<()> {
        self.assign_role(role, joint);
        self.auto_setup().map(drop)
    }

    /// A bone has one role at most.
    pub(super) fn assign_role(&mut self, role: Role, joint: Option<JointId>) {
        match joint.map(|joint| self.key_for(joint)) {
            Some(key) => {
                self.rig.humanoid.retain(|_, assigned| *assigned != key);
                self.rig.humanoid.insert(role.name(), key)
            }
            None => self.rig.humanoid.remove(&role.name()),
        };
    }

    /// The joint on the other side of the body: the one at the mirrored place, and as deep in the hierarchy.
    pub fn mirror_joint(&self, joint: JointId) -> Option<JointId> {
        let (skeleton, roles) = (self.skeleton(), self.roles());
        let size = self.body_size();
        let left = roles.body_frame(skeleton) * Vec3A::X;
        let middle = roles.present(Role::TRUNK).first().map_or(0.0, |&trunk| skeleton.position(trunk).dot(left));
        let aside = skeleton.position(joint).dot(left) - middle;
        let place = skeleton.position(joint) - left * 2.0 * aside;
        let depth = |joint: JointId| skeleton.ancestors(joint).count();
        let error = |other: JointId| {
            skeleton.position(other).distance(place) + 0.02 * size * depth(other).abs_diff(depth(joint)) as f32
        };
        let opposite = skeleton.joints().filter(|&other| (skeleton.position(other).dot(left) - middle) * aside < 0.0);
        opposite.min_by(|&a, &b| error(a).total_cmp(&error(b))).filter(|&mirrored| error(mirrored) < 0.15 * size)
    }

    /// Gives a role's opposite the mirror of its bone. False when there is no such bone.
    pub fn mirror_role(&mut self, role: Role) -> Result<bool> {
        let joint = self.roles().get(role);
        let mirrored = joint.and_then(|joint| self.mirror_joint(joint));
        if role.side().is_none() || joint.is_some() != mirrored.is_some() {
            return Ok(false);
        }
        self.set_role(role.mirrored(), mirrored).map(|()| true)
    }

    /// Measures a group's dimensions and digits again, and drops the artist's.
    pub fn fit_to_mesh(&mut self, extremity: Extremity) -> Result<()> {
        self.auto_setup()?;
        let keys = ["digits", "bulge", "thickness", "shape", "heelRoom", "jointRadius"];
        let sides = SIDES.map(|side| keys.map(|key| format!("{}.{key}", side.name())));
        let mut names = Dimensions::KEYS.into_iter().chain(sides.iter().flatten().map(String::as_str));
        names.try_for_each(|name| self.rig.reset(&format!("{}.{name}", extremity.path())))
    }

    /// Makes the change that a problem's button offers.
    pub fn mend(&mut self, problem: &Problem) -> Result<()> {
        match fix_of(problem) {
            Some(&Fix::FillHoldChain(slot)) => self.fill_hold_chain(slot),
            Some(&Fix::FillContactChain(slot)) => self.fill_contact_chain(slot),
            Some(&Fix::DisableHold(slot)) => self.rig.hold.effector_mut(slot).enabled = false,
            Some(Fix::Reset) => self.rig.reset(problem.path())?,
            Some(Fix::HideGrip(name)) => self.rig.scene.grips.retain(|shown| shown != name),
            Some(Fix::ConfirmRoles(roles)) => self.confirm_roles(roles),
            Some(Fix::AutoSetup) => {
                self.auto_setup()?;
                // The artist's own value is kept by Auto Setup, and may be the one at fault.
                if self.solver().problems().contains(problem) {
                    self.rig.reset(problem.path())?;
                }
            }
            None => {}
        }
        Ok(())
    }
}
