//! Colliders from the body's capsules, and which of them each chain meets.

use std::collections::BTreeMap;

use glam::Vec3A;
use serde::Deserialize;

use super::strands::Strand;
use super::{Figure, free_name, tuning};
use crate::document::{Rig, same_value, to_value};
use crate::features::body::{BodyCapsule, TaperedCapsule};
use crate::features::springs::settings::{SpringCollider, SpringKind, SpringShape, Springs};
use crate::model::{JointId, Role, Skeleton};
use crate::setup::Filler;

/// A capsule is made thinner, down to this share, so that no chain rests inside it. It is fitted to skin that may
/// include the roots of the hair.
const THINNEST: f32 = 0.7;
/// A chain meets what is within its length and this share of the body's size.
const WITHIN_REACH: f32 = 0.05;
/// The radius of a new collider on a bone that has no capsule, as a share of the body's size.
const NEW_RADIUS: f32 = 0.05;

/// One of the body's capsules, in model space at rest.
struct Candidate {
    name: String,
    role: Role,
    joint: JointId,
    shape: TaperedCapsule,
}

/// The body's capsules as they will be once Auto Setup is done: the ones just measured, unless the artist has others.
fn candidates(filler: &Filler, figure: &Figure) -> Vec<Candidate> {
    const PATH: &str = "body.capsules.";
    let mut capsules: BTreeMap<String, BodyCapsule> = filler.rig.body.capsules.clone();
    for (path, value) in &filler.values {
        let Some(name) = path.strip_prefix(PATH) else { continue };
        let is_automatic = match (capsules.get(name), filler.rig.auto.get(path)) {
            (Some(capsule), Some(recorded)) => same_value(&to_value(capsule), recorded),
            (None, None) => true,
            _ => false,
        };
        if is_automatic && let Ok(capsule) = BodyCapsule::deserialize(value) {
            capsules.insert(name.to_owned(), capsule);
        }
    }
    let candidate = |(name, capsule): (String, BodyCapsule)| {
        let role = Role::from_name(&capsule.role).filter(|_| capsule.is_valid())?;
        let joint = figure.roles.get(role)?;
        let [start, end] = [capsule.start, capsule.end].map(|offset| figure.anatomy.at(joint) + Vec3A::from(offset));
        let shape = TaperedCapsule { start, end, start_radius: capsule.start_radius, end_radius: capsule.end_radius };
        Some(Candidate { name, role, joint, shape })
    };
    capsules.into_iter().filter_map(candidate).collect()
}

fn scaled(shape: TaperedCapsule, factor: f32) -> TaperedCapsule {
    TaperedCapsule { start_radius: shape.start_radius * factor, end_radius: shape.end_radius * factor, ..shape }
}

fn is_clear(shape: &TaperedCapsule, strand: &Strand) -> bool {
    strand.tails().iter().all(|&tail| shape.gap(tail).distance >= 0.0)
}

impl Candidate {
    fn is_leg(&self) -> bool {
        matches!(self.role, Role::UpperLeg(_) | Role::LowerLeg(_))
    }

    /// A skirt meets the legs, however tight it is. Hands and forearms would only flick things about.
    fn is_met_by(&self, figure: &Figure, strand: &Strand) -> bool {
        let is_near = self.shape.gap(strand.points[0]).distance < strand.length() + WITHIN_REACH * figure.size;
        if strand.kind == SpringKind::Skirt {
            return self.is_leg() && is_near;
        }
        let is_in_the_way = !matches!(self.role, Role::LowerArm(_) | Role::Hand(_) | Role::Foot(_));
        is_in_the_way && is_near && is_clear(&scaled(self.shape, THINNEST), strand)
    }

    /// Thins it until these strands rest outside it.
    fn make_room(&mut self, strands: &[&Strand]) {
        const TRIES: usize = 6;
        let factors = (0..=TRIES).map(|attempt| 1.0 - (1.0 - THINNEST) * attempt as f32 / TRIES as f32);
        let mut shapes = factors.map(|factor| scaled(self.shape, factor));
        if let Some(shape) = shapes.find(|shape| strands.iter().all(|strand| is_clear(shape, strand))) {
            self.shape = shape;
        }
    }

    fn entry(&self, skeleton: &Skeleton, bone: String) -> SpringCollider {
        let TaperedCapsule { start, end, start_radius, end_radius } = self.shape;
        let [offset, end] = [start, end].map(|point| (point - skeleton.position(self.joint)).to_array());
        let sphere = SpringCollider { bone, offset, radius: start_radius, ..SpringCollider::default() };
        if offset == end {
            return sphere;
        }
        SpringCollider { shape: SpringShape::Capsule, end, end_radius: Some(end_radius), ..sphere }
    }
}

/// Gives the chain of each strand its colliders, and a radius with which it rests where it was modelled. `names` are
/// the chains'. A collider that `springs` has already is left as it is.
pub fn fit(filler: &mut Filler, figure: &Figure, strands: &[Strand], names: &[String], springs: &mut Springs) {
    let mut room: Vec<Vec<f32>> = strands.iter().map(|strand| vec![f32::MAX; strand.tails().len()]).collect();
    for mut candidate in candidates(filler, figure) {
        let met = Vec::from_iter((0..strands.len()).filter(|&index| candidate.is_met_by(figure, &strands[index])));
        let meeting = Vec::from_iter(met.iter().map(|&index| &strands[index]));
        if meeting.is_empty() {
            continue;
        }
        if meeting.iter().all(|strand| strand.kind != SpringKind::Skirt) {
            candidate.make_room(&meeting);
        }
        let entry = candidate.entry(figure.anatomy.skeleton, filler.key(candidate.joint));
        springs.colliders.entry(candidate.name.clone()).or_insert(entry);
        for index in met {
            springs.chains.entry(names[index].clone()).and_modify(|chain| chain.colliders.push(candidate.name.clone()));
            for (room, &tail) in room[index].iter_mut().zip(strands[index].tails()) {
                *room = room.min(candidate.shape.gap(tail).distance);
            }
        }
    }
    for (name, room) in names.iter().zip(room) {
        let Some(chain) = springs.chains.get_mut(name) else { continue };
        (chain.radius, chain.profile.radius) =
            tuning::split(room.into_iter().map(|room| room.clamp(0.0, chain.radius)).collect());
    }
}

/// Adds a collider on a bone and returns its name: the body's capsule if the bone has one, or else a small sphere.
pub fn spring_collider_on(rig: &mut Rig, bone: &str, body_size: f32) -> String {
    let is_on_bone = |capsule: &&BodyCapsule| rig.humanoid.get(&capsule.role).is_some_and(|key| key == bone);
    let sphere = SpringCollider { bone: bone.to_owned(), radius: NEW_RADIUS * body_size, ..SpringCollider::default() };
    let collider = match rig.body.capsules.values().find(is_on_bone) {
        Some(capsule) => SpringCollider {
            shape: SpringShape::Capsule,
            offset: capsule.start,
            radius: capsule.start_radius,
            end: capsule.end,
            end_radius: Some(capsule.end_radius),
            ..sphere
        },
        None => sphere,
    };
    let name = free_name(bone, |name| rig.springs.colliders.contains_key(name));
    rig.springs.colliders.insert(name.clone(), collider);
    name
}
