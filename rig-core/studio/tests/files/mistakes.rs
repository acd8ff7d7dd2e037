//! Auto Setup's roles against those that a generated figure should get.

use rigsmith_core::internal::model::Role;
use rigsmith_core::internal::setup::map_roles;

use super::body::Body;

/// A role that went to another bone than the body says, or to one where the body has none.
pub struct Mistake {
    pub role: Role,
    /// It has a bone, and no doubt.
    pub is_silent: bool,
    pub words: String,
}

pub struct Marks {
    pub mistakes: Vec<Mistake>,
    pub doubts: Vec<&'static str>,
}

/// `labels` is the body with its names.
pub fn mark(body: &Body, labels: &Body) -> Marks {
    let character = body.gltf().character();
    let mapping = map_roles(&character);
    let is_named = body.bones.iter().any(|bone| !bone.name.is_empty());
    let is_skinned = body.bones.iter().any(|bone| bone.radius > 0.0);
    let mistake = |role: Role| {
        let wanted = body.bone_of(role);
        let finding = mapping.roles.get(&role);
        let found = finding.map(|finding| character.skeleton.node(finding.joint).index());
        let label = |bone: Option<usize>| bone.map_or("none", |i| labels.bones.get(i).map_or("?", |bone| &bone.name));
        let is_fair = match (role, wanted, found) {
            (_, _, Some(found)) if found >= body.bones.len() => false,
            // Any bones of the back will do, as long as they are under the neck.
            (Role::Spine | Role::Chest | Role::UpperChest, _, Some(found)) => {
                body.bone_of(Role::Neck).is_none_or(|neck| neck != found && body.carries(found, neck))
            }
            // With no names, an animal's hock will do for its foot, and its paw for the toes.
            (Role::Foot(_), Some(foot), Some(_)) if !is_named && label(found).starts_with("hock") => {
                found == body.bones[foot].parent
            }
            (Role::Toes(side), _, Some(paw)) if !is_named && label(body.bones[paw].parent).starts_with("hock") => {
                found == body.bone_of(Role::Foot(side))
            }
            (Role::Chest | Role::UpperChest, _, None) => true,
            (Role::Jaw | Role::Eye(_), Some(_), None) => !is_named,
            // With neither names nor skin, nothing tells two bones at one place apart.
            (_, Some(a), Some(b)) if !is_named && !is_skinned => body.bones[a].at == body.bones[b].at,
            _ => wanted == found,
        };
        (!is_fair).then(|| Mistake {
            role,
            is_silent: finding.is_some_and(|finding| finding.doubt.is_none()),
            words: format!("{} is {}, not {}", role.name(), label(found), label(wanted)),
        })
    };
    Marks {
        mistakes: Role::all().filter_map(mistake).collect(),
        doubts: mapping.roles.values().filter_map(|finding| finding.doubt).collect(),
    }
}
