//! Recognising the bones that Godot made of a model's nodes.
//!
//! Godot names every other node before the bones, so a bone that shares a mesh's name gets a number: `Head_2`. Its
//! skeleton has no meshes, and may be in another space, so neither the name nor the place tells which `Head` that is.
//! But it keeps each bone's parent and rest transform, and those do.

use std::collections::HashMap;

use crate::model::{Humanoid, JointId, Skeleton};

/// Godot keeps rest transforms as matrices, which rounds a rotation by far less than this.
const SAME_ROTATION: f32 = 1e-4;
/// As a part of the translation's length.
const SAME_TRANSLATION: f32 = 1e-4;

/// What Godot calls the bone of a node, before any number.
pub fn godot_bone_name(node: &str) -> String {
    if node.is_empty() { "bone".to_owned() } else { node.replace([':', '/'], "_") }
}

/// `Head` for `Head_2`. Godot counts from two.
fn unnumbered(name: &str) -> Option<&str> {
    let (stem, number) = name.rsplit_once('_')?;
    (!number.starts_with('0') && number.parse::<u32>().ok()? >= 2).then_some(stem)
}

/// What speaks for a node as the source of a bone, strongest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Evidence {
    children_alike: usize,
    has_same_translation: bool,
    has_role: bool,
    has_same_name: bool,
}

struct Recogniser<'a> {
    model: &'a Skeleton,
    roles: &'a Humanoid,
    game: &'a Skeleton,
    /// The model's joints under each name that Godot would start from.
    named: HashMap<String, Vec<JointId>>,
}

/// For each joint of the model, the game's bone that is plainly it. What is in any doubt is left out.
pub fn recognise(model: &Skeleton, roles: &Humanoid, game: &Skeleton) -> Vec<Option<JointId>> {
    let mut named = HashMap::<String, Vec<JointId>>::new();
    for joint in model.joints() {
        named.entry(godot_bone_name(model.name(joint))).or_default().push(joint);
    }
    let recogniser = Recogniser { model, roles, game, named };
    let mut bones = vec![None; model.len()];
    let mut sources: Vec<Option<JointId>> = vec![None; game.len()];
    for bone in game.joints() {
        let parent = game.parent(bone).and_then(|parent| sources[parent]);
        if let Some(joint) = recogniser.source_of(bone, parent).filter(|&joint| bones[joint].is_none()) {
            sources[bone] = Some(joint);
            bones[joint] = Some(bone);
        }
    }
    bones
}

impl Recogniser<'_> {
    /// The joints that Godot could have given this bone's name.
    fn namesakes(&self, bone: JointId) -> impl Iterator<Item = JointId> {
        let name = self.game.name(bone);
        [Some(name), unnumbered(name)].into_iter().filter_map(|name| self.named.get(name?)).flatten().copied()
    }

    fn has_same_rotation(&self, joint: JointId, bone: JointId) -> bool {
        let (ours, theirs) = (self.model.rest().get(joint).rotation, self.game.rest().get(bone).rotation);
        ours.abs_diff_eq(theirs, SAME_ROTATION) || ours.abs_diff_eq(-theirs, SAME_ROTATION)
    }

    fn evidence(&self, joint: JointId, bone: JointId) -> Evidence {
        let has_twin = |&child: &JointId| {
            self.namesakes(child)
                .any(|twin| self.model.parent(twin) == Some(joint) && self.has_same_rotation(twin, child))
        };
        let (ours, theirs) = (self.model.rest().get(joint).translation, self.game.rest().get(bone).translation);
        Evidence {
            children_alike: self.game.children(bone).filter(has_twin).count(),
            has_same_translation: ours.distance(theirs) <= SAME_TRANSLATION * ours.length(),
            has_role: self.roles.role_of(joint).is_some(),
            has_same_name: self.model.name(joint) == self.game.name(bone),
        }
    }

    /// `parent` is the source of the bone's parent, where that is known.
    fn source_of(&self, bone: JointId, parent: Option<JointId>) -> Option<JointId> {
        let weigh = |joint: JointId| {
            if parent.is_some() && self.model.parent(joint) != parent {
                return None;
            }
            let evidence = self.evidence(joint, bone);
            let is_alike = self.has_same_rotation(joint, bone);
            // A root may have taken in the transforms of the nodes above it, and is then known by its children.
            let is_root_alike = evidence.children_alike > 0 || is_alike && evidence.has_same_translation;
            (if parent.is_some() { is_alike } else { is_root_alike }).then_some((evidence, joint))
        };
        let candidates: Vec<(Evidence, JointId)> = self.namesakes(bone).filter_map(weigh).collect();
        let &(best, joint) = candidates.iter().max_by_key(|(evidence, _)| *evidence)?;
        (candidates.iter().filter(|(evidence, _)| *evidence == best).count() == 1).then_some(joint)
    }
}
