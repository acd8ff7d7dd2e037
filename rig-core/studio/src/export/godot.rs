//! A Godot BoneMap, which retargets the model onto Godot's humanoid profile.

use std::collections::HashSet;

use rigsmith_core::internal::model::{Character, Humanoid, JointId, NodeId, Role};

pub const HEADER: &str = "[gd_resource type=\"BoneMap\" load_steps=2 format=3]\n\n\
    [sub_resource type=\"SkeletonProfileHumanoid\" id=\"Humanoid\"]\n\n\
    [resource]\nprofile = SubResource(\"Humanoid\")\n";

/// Each node's name as Godot's importer rewrites it, by joint.
fn godot_names(character: &Character) -> Vec<String> {
    let skeleton = &character.skeleton;
    let mut names = vec![String::new(); skeleton.len()];
    let mut taken = HashSet::new();
    for joint in (0..skeleton.len()).filter_map(|node| skeleton.joint_of_node(NodeId::new(node))) {
        let stem = Some(skeleton.name(joint).replace([':', '/'], "_")).filter(|name| !name.is_empty());
        let stem = stem.unwrap_or_else(|| "bone".to_owned());
        let mut spellings = std::iter::once(stem.clone()).chain((2..).map(|number| format!("{stem}_{number}")));
        names[joint] = spellings.find(|name| taken.insert(name.clone())).unwrap_or(stem);
    }
    names
}

fn quoted(text: &str) -> String {
    let escaped = |c: char| match c {
        '"' | '\\' => format!("\\{c}"),
        c if c.is_control() => format!("\\u{:04x}", u32::from(c)),
        c => c.to_string(),
    };
    format!("&\"{}\"", text.chars().map(escaped).collect::<String>())
}

/// The text of a `.tres` file.
pub fn bone_map(character: &Character, roles: &Humanoid) -> String {
    let names = godot_names(character);
    let is_bone = |joint: &JointId| character.skins.iter().any(|skin| skin.joints.contains(joint));
    let root = roles.get(Role::Hips).and_then(|hips| character.skeleton.ancestors(hips).filter(is_bone).last());
    let capitalised = |role: Role| role.name()[..1].to_uppercase() + &role.name()[1..];
    let entries =
        [("Root".to_owned(), root)].into_iter().chain(Role::all().map(|role| (capitalised(role), roles.get(role))));
    let line = |(role, joint): (String, Option<JointId>)| {
        format!("bone_map/{role} = {}\n", quoted(joint.map_or("", |joint| &names[joint])))
    };
    entries.map(line).fold(HEADER.to_owned(), |text, line| text + &line)
}
