//! How far a supple person's joints go, with some room for the ways in which rigs share a turn between bones.

use std::ops::RangeInclusive;

use crate::features::body::{AngleRange, JointAxes, RangeOfMotion};
use crate::model::{Humanoid, Role, Skeleton};

/// A joint goes this many times as far where it also does the work of a neighbour that the rig lacks.
const STANDING_IN: f32 = 1.5;
/// Degrees that a joint may always go past its rest pose, which on a creature may be no human's.
const PAST_REST: f32 = 10.0;

/// In degrees.
struct Limits {
    bend: RangeInclusive<f32>,
    spread: RangeInclusive<f32>,
    twist: RangeInclusive<f32>,
}

fn limits(role: Role) -> Option<Limits> {
    Some(match role {
        Role::Spine | Role::Chest | Role::UpperChest => {
            Limits { bend: -40.0..=60.0, spread: -35.0..=35.0, twist: -55.0..=55.0 }
        }
        Role::Neck => Limits { bend: -55.0..=60.0, spread: -40.0..=40.0, twist: -60.0..=60.0 },
        Role::Head => Limits { bend: -60.0..=50.0, spread: -40.0..=40.0, twist: -70.0..=70.0 },
        Role::Shoulder(_) => Limits { bend: -35.0..=45.0, spread: -25.0..=55.0, twist: -45.0..=45.0 },
        Role::UpperArm(_) => Limits { bend: -80.0..=140.0, spread: -110.0..=100.0, twist: -140.0..=120.0 },
        // Animators often swing a forearm or a shin aside where a person would roll the bone above. Taking that away
        // would move the hand or the foot, so these two spread further than a person's do.
        Role::LowerArm(_) => Limits { bend: -20.0..=160.0, spread: -65.0..=110.0, twist: -110.0..=110.0 },
        Role::Hand(_) => Limits { bend: -95.0..=90.0, spread: -70.0..=70.0, twist: -120.0..=120.0 },
        // Crossed legs need that much outward twist.
        Role::UpperLeg(_) => Limits { bend: -55.0..=145.0, spread: -40.0..=115.0, twist: -125.0..=60.0 },
        Role::LowerLeg(_) => Limits { bend: -10.0..=165.0, spread: -45.0..=35.0, twist: -50.0..=50.0 },
        Role::Foot(_) => Limits { bend: -85.0..=65.0, spread: -40.0..=35.0, twist: -50.0..=50.0 },
        Role::Toes(_) => Limits { bend: -50.0..=90.0, spread: -20.0..=20.0, twist: -20.0..=20.0 },
        Role::Hips | Role::Jaw | Role::Eye(_) | Role::Finger(..) => return None,
    })
}

fn stands_in(roles: &Humanoid, role: Role) -> bool {
    match role {
        Role::Spine | Role::Chest | Role::UpperChest => {
            roles.present([Role::Spine, Role::Chest, Role::UpperChest]).len() < 3
        }
        Role::Head => roles.get(Role::Neck).is_none(),
        _ => false,
    }
}

pub fn human(skeleton: &Skeleton, roles: &Humanoid) -> impl Iterator<Item = (Role, RangeOfMotion)> {
    roles.joints.keys().filter_map(move |&role| {
        let Limits { bend, spread, twist } = limits(role)?;
        let rest = JointAxes::new(skeleton, roles, role)?.rest_angles();
        let factor = if stands_in(roles, role) { STANDING_IN } else { 1.0 };
        let range = |usual: RangeInclusive<f32>, rest: f32| AngleRange {
            min: (factor * usual.start()).min(rest.to_degrees() - PAST_REST).round().max(-AngleRange::LIMIT),
            max: (factor * usual.end()).max(rest.to_degrees() + PAST_REST).round().min(AngleRange::LIMIT),
            ..AngleRange::default()
        };
        let (bend, spread, twist) = (range(bend, rest.bend), range(spread, rest.spread), range(twist, rest.twist));
        Some((role, RangeOfMotion { bend, spread, twist, ..RangeOfMotion::default() }))
    })
}
