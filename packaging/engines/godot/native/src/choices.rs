//! The enums of `rigsmith.gd`. A value's code is its place in its list.

use godot::prelude::*;
use rigsmith_core::Side::{Left, Right};
use rigsmith_core::{
    ContactLimb, Detail, Easing, EventKind, Finger, Follower, GazeExtent, IdKind, MaterialFactor, ProblemKind,
    PropLocation, ReachEffector, Side, Target,
};

use crate::values::{field, index, number};

pub const SIDES: [Side; 2] = [Left, Right];
/// The rig's additional limbs come after these.
const LIMBS: [ContactLimb; 4] =
    [ContactLimb::Foot(Left), ContactLimb::Foot(Right), ContactLimb::Hand(Left), ContactLimb::Hand(Right)];
pub const EFFECTORS: [ReachEffector; 5] = [
    ReachEffector::Foot(Left),
    ReachEffector::Foot(Right),
    ReachEffector::Hand(Left),
    ReachEffector::Hand(Right),
    ReachEffector::Hips,
];
pub const FOLLOWERS: [Follower; 3] = [Follower::Gaze, Follower::Pointing, Follower::Aim];
pub const EASINGS: [Easing; 3] = [Easing::Smooth, Easing::EaseOut, Easing::Linear];
pub const EXTENTS: [GazeExtent; 4] = [GazeExtent::Eyes, GazeExtent::Head, GazeExtent::Torso, GazeExtent::Body];
pub const FINGERS: [Finger; 5] = [Finger::Thumb, Finger::Index, Finger::Middle, Finger::Ring, Finger::Little];
pub const DETAILS: [Detail; 3] = [Detail::Full, Detail::Medium, Detail::Distant];
pub const FACTORS: [MaterialFactor; 8] = [
    MaterialFactor::Color,
    MaterialFactor::Emissive,
    MaterialFactor::Shade,
    MaterialFactor::Matcap,
    MaterialFactor::Rim,
    MaterialFactor::Outline,
    MaterialFactor::UvScale,
    MaterialFactor::UvOffset,
];
pub const PROP_LOCATIONS: [PropLocation; 5] =
    [PropLocation::Nowhere, PropLocation::World, PropLocation::Socket, PropLocation::Hand, PropLocation::OtherGrip];
pub const EVENT_KINDS: [EventKind; 4] =
    [EventKind::FootDown, EventKind::FootUp, EventKind::ActionEnd, EventKind::Marker];
pub const PROBLEM_KINDS: [ProblemKind; 8] = [
    ProblemKind::Missing,
    ProblemKind::OutOfRange,
    ProblemKind::Structure,
    ProblemKind::Conflict,
    ProblemKind::NoEffect,
    ProblemKind::Limit,
    ProblemKind::UnknownKey,
    ProblemKind::File,
];
pub const ID_KINDS: [IdKind; 11] = [
    IdKind::Action,
    IdKind::BlendParameter,
    IdKind::LayerParameter,
    IdKind::Emotion,
    IdKind::Viseme,
    IdKind::Grip,
    IdKind::SecondHand,
    IdKind::Carry,
    IdKind::Override,
    IdKind::Socket,
    IdKind::Muzzle,
];

pub fn choose<T: Copy>(options: &[T], code: i32) -> Option<T> {
    options.get(index(code)).copied()
}

pub fn code_of<T: PartialEq>(options: &[T], value: T) -> Option<i64> {
    options.iter().position(|option| *option == value).map(number)
}

pub fn limb_of(code: i32) -> Option<ContactLimb> {
    let additional = || usize::try_from(code).ok()?.checked_sub(LIMBS.len());
    choose(&LIMBS, code).or_else(|| additional().map(ContactLimb::Additional))
}

pub fn limb_code(limb: ContactLimb) -> Option<i64> {
    match limb {
        ContactLimb::Additional(place) => Some(number(LIMBS.len() + place)),
        _ => code_of(&LIMBS, limb),
    }
}

/// Reads what `RigsmithTarget.to_native` gives. Null is no target, and `None` is anything else.
pub fn target_of(target: &Variant) -> Option<Option<Target>> {
    if target.is_nil() {
        return Some(None);
    }
    let value: Vector3 = field(target, "value")?;
    let target = match field::<String>(target, "kind")?.as_str() {
        "world" => Target::World(value.to_array()),
        "local" => Target::Local(value.to_array()),
        "angles" => Target::Angles { azimuth: value.x, elevation: value.y },
        "object" => Target::Object { object: index(field(target, "object")?), offset: value.to_array() },
        _ => return None,
    };
    Some(Some(target))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_limb_keeps_its_code() {
        assert_eq!(limb_of(5), Some(ContactLimb::Additional(1)));
        assert_eq!(limb_of(-1), None);
        for code in 0..8 {
            assert_eq!(limb_of(code).and_then(limb_code), Some(code.into()));
        }
    }
}
