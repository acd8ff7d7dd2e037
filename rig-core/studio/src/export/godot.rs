//! A Godot BoneMap, which retargets the model onto Godot's humanoid profile.

use rigsmith_core::internal::model::{JointId, Role};

use super::godot_skeleton::bone_names;
use crate::project::Project;

pub const HEADER: &str = "[gd_resource type=\"BoneMap\" load_steps=2 format=3]\n\n\
    [sub_resource type=\"SkeletonProfileHumanoid\" id=\"Humanoid\"]\n\n\
    [resource]\nprofile = SubResource(\"Humanoid\")\n";

fn quoted(text: &str) -> String {
    let escaped = |c: char| match c {
        '"' | '\\' => format!("\\{c}"),
        c if c.is_control() => format!("\\u{:04x}", u32::from(c)),
        c => c.to_string(),
    };
    format!("&\"{}\"", text.chars().map(escaped).collect::<String>())
}

impl Project {
    /// Whether a BoneMap would name any bone. A creature's would not, whose head may have a role but is not human.
    pub fn has_bone_map(&self) -> bool {
        let roles = self.roles();
        let is_skinned = |joint: &JointId| self.character().skins.iter().any(|skin| skin.joints.contains(joint));
        roles.forward.is_none() && roles.joints.values().any(is_skinned)
    }

    /// For each joint, its name in Godot if it is a bone there.
    pub fn godot_bone_names(&self) -> Vec<Option<String>> {
        bone_names(self.character(), &self.model.document.json)
    }

    /// The text of a `.tres` file. A role is left empty where Godot makes no bone of its node.
    pub(super) fn bone_map(&self) -> String {
        let roles = self.roles();
        let names = self.godot_bone_names();
        let above_hips = roles.get(Role::Hips).into_iter().flat_map(|hips| self.skeleton().ancestors(hips));
        let root = above_hips.take_while(|&joint| names[joint].is_some()).last();
        let capitalised = |role: Role| role.name()[..1].to_uppercase() + &role.name()[1..];
        let entries =
            [("Root".to_owned(), root)].into_iter().chain(Role::all().map(|role| (capitalised(role), roles.get(role))));
        let line = |(role, joint): (String, Option<JointId>)| {
            let name = joint.and_then(|joint| names[joint].as_deref());
            format!("bone_map/{role} = {}\n", quoted(name.unwrap_or_default()))
        };
        entries.map(line).fold(HEADER.to_owned(), |text, line| text + &line)
    }
}
