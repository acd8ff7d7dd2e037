//! How the parts of a body hang together, whatever the file's hierarchy says.

use glam::Vec3A;

use crate::model::{Finger, Humanoid, Role, SIDES, Sided, Skeleton};

fn parent(role: Role) -> Option<Role> {
    Some(match role {
        Role::Hips => return None,
        Role::Spine | Role::UpperLeg(_) => Role::Hips,
        Role::Chest => Role::Spine,
        Role::UpperChest => Role::Chest,
        Role::Neck | Role::Shoulder(_) => Role::UpperChest,
        Role::Head => Role::Neck,
        Role::Jaw | Role::Eye(_) => Role::Head,
        Role::UpperArm(side) => Role::Shoulder(side),
        Role::LowerArm(side) => Role::UpperArm(side),
        Role::Hand(side) => Role::LowerArm(side),
        Role::Finger(side, _, 0) => Role::Hand(side),
        Role::Finger(side, finger, bone) => Role::Finger(side, finger, bone - 1),
        Role::LowerLeg(side) => Role::UpperLeg(side),
        Role::Foot(side) => Role::LowerLeg(side),
        Role::Toes(side) => Role::Foot(side),
    })
}

/// The roles from a role's parent to the hips.
pub fn ancestors(role: Role) -> impl Iterator<Item = Role> {
    std::iter::successors(parent(role), |&above| parent(above))
}

/// Whether `role` is `top` or hangs from it, as a hand does from an upper arm.
pub fn is_part_of(role: Role, top: Role) -> bool {
    role == top || ancestors(role).any(|above| above == top)
}

/// The role at the far end of a bone of a limb.
pub fn next_in_limb(role: Role) -> Option<Role> {
    match role {
        Role::UpperArm(side) => Some(Role::LowerArm(side)),
        Role::LowerArm(side) => Some(Role::Hand(side)),
        Role::Hand(side) => Some(Role::Finger(side, Finger::Middle, 0)),
        Role::UpperLeg(side) => Some(Role::LowerLeg(side)),
        Role::LowerLeg(side) => Some(Role::Foot(side)),
        _ => None,
    }
}

/// The way that a bone of a limb points, in model space at rest.
pub fn rest_direction(skeleton: &Skeleton, roles: &Humanoid, role: Role) -> Option<Vec3A> {
    let (joint, next) = roles.get(role).zip(roles.get(next_in_limb(role)?))?;
    (skeleton.position(next) - skeleton.position(joint)).try_normalize()
}

/// `rightChest` for `leftChest`. `None` for a name that starts with no side.
pub fn mirrored_name(name: &str) -> Option<String> {
    SIDES.into_iter().find_map(|side| Some(format!("{}{}", side.other().name(), name.strip_prefix(side.name())?)))
}
