//! What Auto Setup could not find, in words.

use super::anatomy::Anatomy;
use super::mapping::Mapping;
use crate::model::{FINGERS, Humanoid, JointId, Role, SIDES, Side, Sided};

pub fn missing(anatomy: &Anatomy, roles: &Humanoid, mapping: &Mapping) -> Vec<String> {
    let mut notes = absent_roles(roles, mapping);
    if anatomy.strays > 0 {
        notes.push(format!("{} vertices lie far from their bones, and were not measured.", anatomy.strays));
    }
    let chest = roles.present([Role::Spine, Role::Chest, Role::UpperChest]).pop();
    let is_loose = |&arm: &JointId| chest.is_some_and(|chest| !anatomy.skeleton.carries(chest, arm));
    if roles.present(SIDES.map(Role::UpperArm)).iter().any(is_loose) {
        notes.push("The arms do not hang from the spine, so they stay behind when the gaze turns it.".to_owned());
    }
    notes
}

fn absent_roles(roles: &Humanoid, mapping: &Mapping) -> Vec<String> {
    if roles.joints.keys().all(|role| matches!(role, Role::Neck | Role::Head)) {
        return vec![match mapping.creature_limbs.len() {
            0 if roles.get(Role::Head).is_some() => {
                "Only a head was found. Assign other roles or effectors by hand.".to_owned()
            }
            0 => "No humanoid and no limbs were found. Assign roles or effectors by hand.".to_owned(),
            count => format!("This is not a humanoid. Its {count} limbs are offered as additional effectors."),
        }];
    }
    let lacks = |role: &Role| roles.get(*role).is_none();
    let hands: Vec<Side> = SIDES.into_iter().filter(|&side| !lacks(&Role::Hand(side))).collect();
    if roles.joints.keys().all(|role| matches!(role, Role::Hand(_) | Role::Finger(..) | Role::LowerArm(_))) {
        match hands[..] {
            [side] => return vec![format!("This is a {} hand with no body.", side.name())],
            [_, _] => return vec!["This is a pair of hands with no body.".to_owned()],
            _ => {}
        }
    }
    let mut absent: Vec<String> =
        [Role::Hips, Role::Spine, Role::Head].into_iter().filter(lacks).map(Role::label).collect();
    let arms = SIDES.map(|side| [Role::UpperArm(side), Role::LowerArm(side), Role::Hand(side)]);
    let legs = SIDES.map(|side| [Role::UpperLeg(side), Role::LowerLeg(side), Role::Foot(side)]);
    for (pair, limbs) in [("arms", arms.as_flattened()), ("legs", legs.as_flattened())] {
        if limbs.iter().all(lacks) {
            absent.push(pair.to_owned());
        } else {
            absent.extend(limbs.iter().copied().filter(lacks).map(Role::label));
        }
    }
    let is_bare = |&side: &Side| FINGERS.iter().all(|&finger| Role::finger(side, finger).iter().all(lacks));
    absent.extend(hands.into_iter().filter(is_bare).map(|side| format!("{} fingers", side.name())));
    if absent.is_empty() { Vec::new() } else { vec![format!("Not found: {}.", absent.join(", "))] }
}
