//! Moving a part of the body with the parts that hang from it and no others, whatever the file's hierarchy is: a loose hand
//! comes along, and a Biped's thighs stay when its spine bends.

use glam::{Quat, Vec3A};
use rigsmith_core::internal::body::is_part_of;
use rigsmith_core::internal::model::{JointId, Posed, Role};

use super::Figure;

/// About the part's own joint.
pub fn turn_part(figure: Figure, pose: &mut Posed, top: Role, rotation: Quat) {
    let skeleton = &*figure.character.skeleton;
    let Some(top_joint) = figure.roles.get(top) else { return };
    let pivot = pose.position(top_joint);
    for (joint, follows) in borders(figure, top) {
        let rotation = if follows { rotation } else { rotation.inverse() };
        if joint != top_joint {
            pose.move_to(skeleton, joint, pivot + rotation * (pose.position(joint) - pivot));
        }
        pose.turn(skeleton, joint, rotation);
    }
}

pub fn move_part(figure: Figure, pose: &mut Posed, top: Role, shift: Vec3A) {
    for (joint, follows) in borders(figure, top) {
        pose.move_to(&figure.character.skeleton, joint, pose.position(joint) + if follows { shift } else { -shift });
    }
}

/// The joints that are in the part while their parents are not, or the other way round, and whether each is. Parents first.
fn borders(Figure { character, roles }: Figure, top: Role) -> Vec<(JointId, bool)> {
    let follows = |role: Role| is_part_of(role, top);
    let is_carried = |joint: JointId| {
        character.skeleton.ancestors(joint).find_map(|above| roles.role_of(above)).is_some_and(follows)
    };
    let all = roles.joints.iter().map(|(&role, &joint)| (joint, follows(role)));
    let mut borders: Vec<_> = all.filter(|&(joint, follows)| follows != is_carried(joint)).collect();
    borders.sort_unstable();
    borders
}
