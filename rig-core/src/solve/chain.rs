//! Fill Chain From Hand: which joints above a bone should bend to place it.

use crate::model::{Humanoid, JointId, Role, SIDES, Skeleton};

/// A creature's leg has at most this many joints that are worth bending.
const MAX_FILLED: usize = 4;

/// The bending joints above `end`, from the body outwards. It starts below the spine and leaves out twist bones.
pub fn fill_chain(skeleton: &Skeleton, humanoid: &Humanoid, end: JointId) -> Vec<JointId> {
    for roles in SIDES.into_iter().flat_map(|side| [Role::arm(side), Role::leg(side)]) {
        // The deepest role of this limb that is the bone or carries it.
        let carrier = |role: &Role| humanoid.get(*role).is_some_and(|joint| skeleton.carries(joint, end));
        if let Some(last) = roles.iter().rposition(carrier) {
            let mut chain = humanoid.present(roles[..=last].iter().copied());
            // A collar bone may be beside its arm, and then cannot bend it.
            let is_loose = |joint: JointId| {
                matches!(humanoid.role_of(joint), Some(Role::Shoulder(_))) && !skeleton.carries(joint, end)
            };
            chain.retain(|&joint| joint != end && !is_loose(joint));
            return chain;
        }
    }
    let trunk = humanoid.present(Role::TRUNK);
    let mut chain = Vec::new();
    let mut below = end;
    let mut length = 0.0;
    for joint in skeleton.ancestors(end) {
        let span = skeleton.position(joint).distance(skeleton.position(below));
        length += span;
        let extent = |other: JointId| {
            let ends = skeleton.subtree(other).map(|tip| skeleton.position(tip).distance(skeleton.position(joint)));
            ends.fold(0.0, f32::max)
        };
        // A joint that also carries something of the limb's own size belongs to the body.
        let is_limb = |other: JointId| skeleton.subtree(other).len() >= 3 && extent(other) > 0.5 * length;
        let is_fork = skeleton.children(joint).any(|child| !skeleton.carries(child, end) && is_limb(child));
        if trunk.iter().any(|&bone| skeleton.carries(joint, bone)) || (is_fork && !chain.is_empty()) {
            break;
        }
        if span > 1e-3 * length && !is_twist_name(skeleton.name(joint)) {
            chain.push(joint);
        }
        below = joint;
    }
    chain.truncate(MAX_FILLED);
    chain.reverse();
    chain
}

pub fn is_twist_name(name: &str) -> bool {
    let name = name.to_lowercase();
    // "control" and "controller" hold "rol", but not "roll" before a non-letter.
    let is_roll =
        name.match_indices("roll").any(|(at, _)| !name[at + 4..].starts_with("er") && !name[..at].ends_with('t'));
    name.contains("twist") || name.contains('捩') || is_roll
}
