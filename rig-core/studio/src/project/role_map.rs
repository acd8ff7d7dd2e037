//! A rig's roles in a file of their own, for other characters with the same skeleton.
//!
//! The file is a rig with no model and only `humanoid`, `forward`, `confirmedRoles` and `bones`, so a whole rig serves
//! as one too. A role that the artist has taken away has an empty key.

use std::collections::BTreeMap;
use std::path::Path;

use rigsmith_core::ErrorKind;
use rigsmith_core::internal::document::{Rig, rebind};
use rigsmith_core::internal::error::{InFile, Result, fault};
use rigsmith_core::internal::files::read;
use rigsmith_core::internal::model::{Humanoid, Role};

use super::open::{Project, is_rig_path};
use super::overwrite::Writing;

pub const ROLE_MAP_SUFFIX: &str = ".roles.json";

/// What applying a role map did.
#[derive(Clone, Debug, Default)]
pub struct Applied {
    /// How many roles have another bone than before, or none.
    pub changed: usize,
    /// The roles whose bones this character lacks. They are as they were.
    pub unmatched: Vec<Role>,
}

impl std::fmt::Display for Applied {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "Roles that the map changed: {}.", self.changed)?;
        if !self.unmatched.is_empty() {
            let roles: Vec<String> = self.unmatched.iter().map(|role| role.label()).collect();
            write!(out, " This character lacks its bones for: {}.", roles.join(", "))?;
        }
        Ok(())
    }
}

/// Each role's bone key, with an empty one where Auto Setup's bone was taken away.
fn choices(rig: &Rig) -> BTreeMap<String, String> {
    let automatic = rig.auto.keys().filter_map(|path| path.strip_prefix("humanoid."));
    automatic.map(|role| (role.to_owned(), String::new())).chain(rig.humanoid.clone()).collect()
}

impl Project {
    pub fn save_role_map(&self, path: &Path) -> Result<()> {
        let mut map = Rig { humanoid: choices(&self.rig), forward: self.rig.forward, ..Rig::default() };
        let doubts = self.doubts();
        map.confirmed_roles = self.rig.humanoid.clone();
        map.confirmed_roles.retain(|role, _| doubts.iter().all(|doubt| doubt.role.name() != *role));
        let parent = |key: &&String| self.rig.bones.get(*key)?.parent.as_ref();
        for key in self.rig.humanoid.values() {
            let line = std::iter::successors(Some(key), parent).take(self.rig.bones.len());
            map.bones.extend(line.filter_map(|key| Some((key.clone(), self.rig.bones.get(key)?.clone()))));
        }
        self.write_one(
            path,
            map.part_to_json(&["humanoid", "forward", "confirmedRoles", "bones"]).as_bytes(),
            Writing::RoleMap,
        )
    }

    /// Gives the map's roles to this character's bones of the same names or, failing names, places. A doubt that was
    /// open on the map's character stays open. After an error nothing has changed.
    pub fn apply_role_map(&mut self, path: &Path) -> Result<Applied> {
        if !is_rig_path(path) {
            return Err(fault(
                ErrorKind::Unsupported,
                "this is not a role map",
                "Choose a .roles.json file, or a rig.",
            )
            .in_file(path));
        }
        let map = Rig::from_json(&read(path)?).in_file(path)?;
        let keys = rebind(&map, self.skeleton(), Humanoid::default).keys;
        let mut applied = Applied::default();
        let mut found = Vec::new();
        for (name, key) in choices(&map) {
            let role = Role::from_name(&name).ok_or_else(|| {
                fault(
                    ErrorKind::Invalid,
                    format!("\"{name}\" is no role"),
                    "Spell it as VRM 1.0 does, as in leftUpperArm.",
                )
                .in_file(path)
            })?;
            match keys.find(&map, self.skeleton(), &key) {
                _ if key.is_empty() => found.push((role, None)),
                Some(joint) => found.push((role, Some(joint))),
                None => applied.unmatched.push(role),
            }
        }
        let matched = found.iter().filter(|(_, joint)| joint.is_some()).count();
        if matched <= applied.unmatched.len() {
            let cause = format!(
                "{} lacks the bones for {} of its {} roles",
                self.model.stem(),
                applied.unmatched.len(),
                matched + applied.unmatched.len()
            );
            return Err(fault(
                ErrorKind::Invalid,
                cause,
                "Use a map that was saved from a character with the same skeleton.",
            )
            .in_file(path));
        }

        let before = self.roles();
        found.iter().for_each(|&(role, joint)| self.assign_role(role, joint));
        self.rig.forward = map.forward.or(self.rig.forward);
        let is_checked =
            |role: &Role| map.confirmed_roles.contains_key(&role.name()) && !applied.unmatched.contains(role);
        let checked: Vec<Role> = self.doubts().iter().map(|doubt| doubt.role).filter(is_checked).collect();
        self.confirm_roles(&checked);
        self.auto_setup()?;
        let after = self.roles();
        applied.changed = Role::all().filter(|&role| before.get(role) != after.get(role)).count();
        Ok(applied)
    }
}
