//! A VRM's springs as the rig stores them.

use glam::Vec3A;

use super::strands::Strand;
use super::{Figure, free_name, kinds};
use crate::features::springs::settings::{
    SpringChain, SpringCollider, SpringKind, SpringProfile, SpringShape, Springs,
};
use crate::model::{ChainEnd, DeclaredChain, DeclaredCollider, DeclaredLink, DeclaredShape};
use crate::setup::Filler;

pub fn convert(filler: &mut Filler, figure: &Figure) -> Springs {
    let declared = &filler.character.declared.springs;
    let mut springs = Springs::default();
    let mut collider_names = Vec::new();
    for source in &declared.colliders {
        let bone = filler.key(source.joint);
        let name = free_name(&bone, |name| springs.colliders.contains_key(name));
        springs.colliders.insert(name.clone(), SpringCollider { bone, ..collider(source) });
        collider_names.push(name);
    }
    for source in &declared.chains {
        let mut joints = Vec::from_iter(source.links.iter().map(|link| link.joint));
        let mut tip = None;
        match source.end {
            ChainEnd::Joint(end) => joints.push(end),
            ChainEnd::Tip(offset) => tip = Some(offset),
        }
        let strand = Strand::new(figure, joints, tip);
        let chain = SpringChain {
            kind: kinds::of(figure, &strand, &source.name).unwrap_or(SpringKind::Other),
            bones: filler.keys_of(&strand.joints),
            tip: tip.map(|tip| tip.to_array()),
            centre: source.centre.map(|joint| filler.key(joint)),
            carried: if source.centre.is_some() { 1.0 } else { 0.0 },
            colliders: source.colliders.iter().map(|&index| collider_names[index].clone()).collect(),
            ..values(source)
        };
        let name = free_name(&chain.bones[0], |name| springs.chains.contains_key(name));
        springs.chains.insert(name, chain);
    }
    springs
}

fn collider(source: &DeclaredCollider) -> SpringCollider {
    let sphere = SpringCollider {
        offset: source.offset.to_array(),
        radius: source.radius,
        inside: source.is_inside,
        ..SpringCollider::default()
    };
    match source.shape {
        DeclaredShape::Sphere => sphere,
        DeclaredShape::Capsule { end } => SpringCollider { shape: SpringShape::Capsule, end: end.to_array(), ..sphere },
        DeclaredShape::Plane { normal } => {
            SpringCollider { shape: SpringShape::Plane, normal: normal.to_array(), ..sphere }
        }
    }
}

/// The chain gets the largest of its joints' values and the profile the rest, so that one field tunes them all.
fn values(source: &DeclaredChain) -> SpringChain {
    let split = |value: fn(&DeclaredLink) -> f32| super::tuning::split(source.links.iter().map(value).collect());
    let (stiffness, stiffness_profile) = split(|link| link.stiffness);
    let (drag, drag_profile) = split(|link| link.drag);
    let (gravity, gravity_profile) = split(|link| link.gravity);
    let (radius, radius_profile) = split(|link| link.radius);
    // VRM multiplies the two, and does not ask for a unit.
    let strength = source.gravity_direction.length();
    SpringChain {
        stiffness,
        drag,
        gravity: gravity * strength,
        gravity_direction: source.gravity_direction.normalize_or(Vec3A::NEG_Y).to_array(),
        radius,
        profile: SpringProfile {
            stiffness: stiffness_profile,
            drag: drag_profile,
            gravity: gravity_profile,
            radius: radius_profile,
            ..SpringProfile::default()
        },
        ..SpringChain::default()
    }
}
