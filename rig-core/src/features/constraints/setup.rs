//! Takes the constraints that the model declares.

use glam::Vec3A;

use super::settings::{BoneAxis, ConstraintKind, Constraints, NodeConstraint};
use crate::document::Choice;
use crate::model::DeclaredRule;
use crate::setup::Filler;

pub fn fill(filler: &mut Filler) {
    let mut constraints = Constraints::default();
    for declared in &filler.character.declared.constraints {
        let (kind, direction) = match declared.rule {
            DeclaredRule::Roll(axis) => (ConstraintKind::Roll, axis),
            DeclaredRule::Aim(axis) => (ConstraintKind::Aim, axis),
            DeclaredRule::Rotation => (ConstraintKind::Rotation, Vec3A::X),
        };
        constraints.insert(NodeConstraint {
            bone: filler.key(declared.joint),
            source: Some(filler.key(declared.source)),
            kind,
            axis: BoneAxis::ALL.iter().copied().find(|axis| axis.direction() == direction).unwrap_or(BoneAxis::X),
            weight: declared.weight,
            ..NodeConstraint::default()
        });
    }
    if !constraints.bones.is_empty() {
        filler.set("constraints.enabled".to_owned(), &true);
    }
    for (name, entry) in &constraints.bones {
        filler.set(format!("constraints.bones.{name}"), entry);
    }
}
