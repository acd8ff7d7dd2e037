//! What Auto Setup could not find, in words.

use super::mapping::Mapping;
use crate::model::{FINGERS, Humanoid, Role, SIDES, Side, Sided};

pub fn missing(roles: &Humanoid, mapping: &Mapping) -> Vec<String> {
    if roles.0.is_empty() {
        return vec![match mapping.creature_limbs.len() {
            0 => "No humanoid and no limbs were found. Assign roles or effectors by hand.".to_owned(),
            count => format!("This is not a humanoid. Its {count} limbs are offered as additional effectors."),
        }];
    }
    let lacks = |role: &Role| roles.get(*role).is_none();
    let hands: Vec<Side> = SIDES.into_iter().filter(|&side| !lacks(&Role::Hand(side))).collect();
    if roles.0.keys().all(|role| matches!(role, Role::Hand(_) | Role::Finger(..) | Role::LowerArm(_))) {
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
