//! Auto Setup's part: each hand's chain, and the torso reference.

use serde_json::Value;

use super::settings::{HoldSlot, HoldSource};
use crate::model::{Humanoid, Role, SIDES};
use crate::setup::Filler;
use crate::solve::fill_chain;

impl Filler<'_> {
    pub fn hold(&mut self, roles: &Humanoid) {
        let skeleton = &*self.character.skeleton;
        let is_manual = self.rig.hold.source == HoldSource::Manual;
        let mut arms = Vec::new();
        for side in SIDES {
            let slot = HoldSlot::Hand(side);
            let path = format!("{}.effector", slot.path());
            let by_role = roles.get(Role::Hand(side));
            let by_role = by_role.filter(|&hand| fill_chain(skeleton, roles, hand).len() >= 2);
            let current_key = self.rig.hold.effector(slot).effector.clone();
            let is_artists = current_key.as_deref() != self.rig.auto.get(&path).and_then(Value::as_str);
            let assigned = current_key.and_then(|key| self.keys.find(self.rig, skeleton, &key));
            if is_manual {
                self.values.extend(self.rig.auto.get(&path).map(|last| (path.clone(), last.clone())));
            } else if let Some(hand) = by_role {
                let key = self.key(hand);
                self.set(path, &key);
            }
            if let Some(hand) = if is_manual || is_artists { assigned } else { by_role } {
                let chain = fill_chain(skeleton, roles, hand);
                arms.extend(chain.first().copied());
                let chain = self.keys_of(&chain);
                self.set(format!("{}.chain", slot.path()), &chain);
            }
        }
        let chest = [Role::UpperChest, Role::Chest, Role::Spine].into_iter().filter_map(|role| roles.get(role));
        // In a rig whose arms hang from the root, the spine says nothing of where they go.
        let upper_arms = roles.present(SIDES.map(Role::UpperArm));
        let has_spine = chest.clone().next().is_some();
        let chest = chest.into_iter().find(|&chest| upper_arms.iter().all(|&arm| skeleton.carries(chest, arm)));
        let between_arms = || {
            skeleton
                .common_ancestor(*arms.first()?, *arms.get(1)?)
                .filter(|&joint| has_spine || self.anatomy.is_bone[joint])
        };
        if let Some(torso) = chest.or_else(between_arms) {
            let key = self.key(torso);
            self.set("hold.torsoReference".to_owned(), &key);
        }
    }
}
