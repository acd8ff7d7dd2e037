//! The choices and the plain structs that several calls share.

use std::ffi::c_char;

use rigsmith_core as runtime;

use crate::guard::{Answer, Outcome};

/// The character's own left or right.
pub type Side = u32;
pub const SIDE_LEFT: Side = 0;
pub const SIDE_RIGHT: Side = 1;

/// A contact limb.
pub type Limb = u32;
pub const LIMB_LEFT_FOOT: Limb = 0;
pub const LIMB_RIGHT_FOOT: Limb = 1;
pub const LIMB_LEFT_HAND: Limb = 2;
pub const LIMB_RIGHT_HAND: Limb = 3;
/// The first of the rig's `contact.additional`. Add 1 for each one after it.
pub const LIMB_ADDITIONAL: Limb = 4;

/// A reach effector.
pub type ReachEffector = u32;
pub const REACH_LEFT_FOOT: ReachEffector = 0;
pub const REACH_RIGHT_FOOT: ReachEffector = 1;
pub const REACH_LEFT_HAND: ReachEffector = 2;
pub const REACH_RIGHT_HAND: ReachEffector = 3;
pub const REACH_HIPS: ReachEffector = 4;

/// What a target's `value` is.
pub type TargetKind = u32;
/// A point in world space.
pub const TARGET_WORLD: TargetKind = 0;
/// A point in model space, which goes along with the character.
pub const TARGET_LOCAL: TargetKind = 1;
/// Degrees to the character's left, then degrees up. The third number is ignored.
pub const TARGET_ANGLES: TargetKind = 2;
/// A point in the space of `object`, which rigsmith_inputs_set_object places.
pub const TARGET_OBJECT: TargetKind = 3;

/// What to look, point or aim at.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Target {
    pub kind: TargetKind,
    pub value: [f32; 3],
    pub object: u32,
}

/// UTF-8 with no closing zero. It lasts until the handle that it came from is changed or freed.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Text {
    pub bytes: *const c_char,
    pub length: usize,
}

impl From<&str> for Text {
    fn from(text: &str) -> Self {
        // An empty `str` may point nowhere, which C's functions do not allow.
        Self { bytes: if text.is_empty() { c"".as_ptr() } else { text.as_ptr().cast() }, length: text.len() }
    }
}

/// The option that a constant stands for.
pub fn choose<T: Copy>(kind: &str, code: u32, options: &[(u32, T)]) -> Outcome<T> {
    let option = options.iter().find(|option| option.0 == code);
    option.map(|option| option.1).or_refuse(format_args!("{code} is not one of the RIGSMITH_{kind} constants"))
}

const LEFT: runtime::Side = runtime::Side::Left;
const RIGHT: runtime::Side = runtime::Side::Right;

pub fn side_of(side: Side) -> Outcome<runtime::Side> {
    choose("SIDE", side, &[(SIDE_LEFT, LEFT), (SIDE_RIGHT, RIGHT)])
}

pub fn limb_of(limb: Limb) -> runtime::ContactLimb {
    use runtime::ContactLimb::*;
    match limb {
        LIMB_LEFT_FOOT => Foot(LEFT),
        LIMB_RIGHT_FOOT => Foot(RIGHT),
        LIMB_LEFT_HAND => Hand(LEFT),
        LIMB_RIGHT_HAND => Hand(RIGHT),
        LIMB_ADDITIONAL.. => Additional((limb - LIMB_ADDITIONAL) as usize),
    }
}

pub fn effector_of(effector: ReachEffector) -> Outcome<runtime::ReachEffector> {
    use runtime::ReachEffector::*;
    let options = [
        (REACH_LEFT_FOOT, Foot(LEFT)),
        (REACH_RIGHT_FOOT, Foot(RIGHT)),
        (REACH_LEFT_HAND, Hand(LEFT)),
        (REACH_RIGHT_HAND, Hand(RIGHT)),
        (REACH_HIPS, Hips),
    ];
    choose("REACH", effector, &options)
}

pub fn target_of(target: Option<Target>) -> Outcome<Option<runtime::Target>> {
    use runtime::Target::*;
    let Some(Target { kind, value, object }) = target else { return Ok(None) };
    let options = [
        (TARGET_WORLD, World(value)),
        (TARGET_LOCAL, Local(value)),
        (TARGET_ANGLES, Angles { azimuth: value[0], elevation: value[1] }),
        (TARGET_OBJECT, Object { object: object as usize, offset: value }),
    ];
    choose("TARGET", kind, &options).map(Some)
}
