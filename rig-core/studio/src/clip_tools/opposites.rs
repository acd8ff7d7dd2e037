//! Which joint and which shape stands for each on the other side of the body.

use std::collections::HashMap;

use glam::Vec3A;
use rigsmith_core::internal::model::{JointId, Role, Shape};

use crate::retarget::Figure;

/// Joints that nothing else pairs are opposite if they mirror within this share of the body's size.
const TOLERANCE: f32 = 0.02;

const SIDE_WORDS: [(&str, &str); 5] = [("left", "right"), ("Left", "Right"), ("LEFT", "RIGHT"), ("l", "r"), ("L", "R")];

/// For each joint its opposite: itself in the middle of the body, and `None` for one that only one side has.
///
/// Roles decide first. Any other joint is looked for under its parent's opposite, by name and then by place.
pub fn opposite_joints(figure: Figure, left: Vec3A) -> Vec<Option<JointId>> {
    let Figure { character, roles } = figure;
    let skeleton = &*character.skeleton;
    let mut opposites = vec![None; skeleton.len()];
    for (role, &joint) in &roles.joints {
        opposites[joint] = roles.get(role.mirrored());
    }
    for trunk in roles.present(Role::TRUNK) {
        for above in skeleton.ancestors(trunk) {
            opposites[above].get_or_insert(above);
        }
    }
    let tops: Vec<JointId> = skeleton.joints().filter(|&joint| skeleton.parent(joint).is_none()).collect();
    let offset = |joint: JointId| skeleton.position(joint) - skeleton.rest_parent(joint).translation;
    let tolerance = TOLERANCE * roles.body_size(skeleton);
    for joint in skeleton.joints() {
        if opposites[joint].is_some() {
            continue;
        }
        let mut candidates: Vec<JointId> = match skeleton.parent(joint) {
            Some(parent) => opposites[parent].into_iter().flat_map(|other| skeleton.children(other)).collect(),
            None => tops.clone(),
        };
        candidates.retain(|&other| opposites[other].is_none());
        let names = opposite_names(skeleton.name(joint));
        let by_name = candidates.iter().find(|&&other| names.iter().any(|name| name == skeleton.name(other)));
        let miss = |other: &JointId| offset(*other).distance(offset(joint).reflect(left));
        let by_place = || candidates.iter().min_by(|a, b| miss(a).total_cmp(&miss(b))).filter(|a| miss(a) < tolerance);
        // A top node is the middle of what it carries, wherever it stands.
        let as_top = (skeleton.parent(joint).is_none() && skeleton.subtree(joint).len() > 1).then_some(&joint);
        if let Some(&other) = by_name.or(as_top).or_else(by_place) {
            opposites[joint] = Some(other);
            opposites[other] = Some(joint);
        }
    }
    opposites
}

/// For each shape the one whose name, or whose mesh's, has the other side in it, or else itself.
pub fn opposite_shapes(shapes: &[Shape]) -> Vec<usize> {
    let indices: HashMap<(&str, &str), usize> =
        shapes.iter().enumerate().map(|(index, shape)| ((shape.mesh.as_str(), shape.name.as_str()), index)).collect();
    let find = |mesh: &str, name: &str| indices.get(&(mesh, name)).copied();
    let opposite = |(index, shape): (usize, &Shape)| {
        let by_name = opposite_names(&shape.name).iter().find_map(|name| find(&shape.mesh, name));
        let by_mesh = || opposite_names(&shape.mesh).iter().find_map(|mesh| find(mesh, &shape.name));
        by_name.or_else(by_mesh).unwrap_or(index)
    };
    shapes.iter().enumerate().map(opposite).collect()
}

/// The name with the other side's word in place of each that may mean a side: `hand.L`, `lForearm`, `eyeBlinkLeft`.
fn opposite_names(name: &str) -> Vec<String> {
    let mut names = Vec::new();
    for (word, other) in SIDE_WORDS.into_iter().flat_map(|(left, right)| [(left, right), (right, left)]) {
        for (at, _) in name.match_indices(word) {
            let (before, after) = (&name[..at], &name[at + word.len()..]);
            let starts_word = word.starts_with(char::is_uppercase) || !before.ends_with(char::is_alphabetic);
            let stands_alone = starts_word && !after.starts_with(char::is_lowercase) && name != word;
            if word.len() > 1 || stands_alone {
                names.push(format!("{before}{other}{after}"));
            }
        }
    }
    names
}
