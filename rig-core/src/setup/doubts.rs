//! A last look over the roles, however they were found, for what a rigger would query.

use super::anatomy::Anatomy;
use super::mapping::Mapping;
use super::names::Hint;
use super::weights::{confidence, doubt};
use crate::model::{FINGERS, Finger, Role, SIDES, Side};

/// Names that belong to one part of the body in every convention.
const PLAIN_NAMES: [Hint; 10] = [
    Hint::Neck,
    Hint::Head,
    Hint::Collar,
    Hint::UpperArm,
    Hint::LowerArm,
    Hint::Hand,
    Hint::UpperLeg,
    Hint::LowerLeg,
    Hint::Foot,
    Hint::Toes,
];

pub fn review(anatomy: &Anatomy, mapping: &mut Mapping) {
    let roles = mapping.humanoid();
    let is_by_shape = |mapping: &Mapping, role: Role| {
        mapping.roles.get(&role).is_some_and(|finding| finding.confidence < confidence::NAMED)
    };
    for role in Role::main() {
        let Some(joint) = roles.get(role) else { continue };
        let name = &anatomy.names[joint];
        if is_by_shape(mapping, role) && name.has_any(&PLAIN_NAMES) {
            mapping.doubt(role, "The bone is named as another part of the body.");
        } else if name.has_any(&[Hint::Twist, Hint::Helper, Hint::Accessory]) {
            mapping.doubt(role, "The bone is named as a helper or an accessory.");
        }
    }
    let has = |side: Side, finger: Finger| Role::finger(side, finger).into_iter().any(|role| roles.get(role).is_some());
    let [left, right] = SIDES.map(|side| FINGERS.map(|finger| has(side, finger)));
    if left != right && left.contains(&true) && right.contains(&true) {
        for role in Role::all().filter(|role| matches!(role, Role::Finger(..))) {
            if is_by_shape(mapping, role) {
                mapping.doubt(role, "The two hands have different fingers.");
            }
        }
    }
    let arm = |side: Side| [Role::UpperArm(side), Role::LowerArm(side), Role::Hand(side)];
    let leg = |side: Side| [Role::UpperLeg(side), Role::LowerLeg(side), Role::Foot(side)];
    for limbs in [SIDES.map(arm), SIDES.map(leg)] {
        if !limbs.as_flattened().iter().any(|&role| is_by_shape(mapping, role)) {
            continue;
        }
        let segments = |[upper, lower, end]: [Role; 3]| {
            let lower = roles.get(lower)?;
            Some(Segments {
                upper: anatomy.distance(roles.get(upper)?, lower),
                lower: anatomy.distance(lower, roles.get(end)?),
            })
        };
        let why = match limbs.map(segments) {
            [Some(left), Some(right)] => left.query(right),
            [None, None] => None,
            _ => Some("One side has a joint that the other lacks."),
        };
        if let Some(why) = why {
            limbs.as_flattened().iter().for_each(|&role| mapping.doubt(role, why));
        }
    }
}

/// The lengths of a limb's two long bones.
#[derive(Clone, Copy)]
struct Segments {
    upper: f32,
    lower: f32,
}

impl Segments {
    fn query(self, other_side: Self) -> Option<&'static str> {
        let ratio = |a: f32, b: f32| a.max(b) / a.min(b);
        if ratio(self.upper, other_side.upper).max(ratio(self.lower, other_side.lower)) > doubt::UNEVEN_SIDES {
            Some("The left limb and the right one are of different lengths.")
        } else if ratio(self.upper, self.lower) > doubt::UNEVEN_SEGMENTS {
            Some("One half of the limb is far longer than the other.")
        } else {
            None
        }
    }
}
