//! The mannequin's joints and where they rest. Rest rotations are identity, so every joint's axes are the world's.

use std::sync::LazyLock;

use glam::{Quat, Vec3, vec3};

/// An index into [`JOINTS`]. Limb constants name the left side; [`Side::of`] gives either.
pub type Joint = usize;

pub const ROOT: Joint = 0;
pub const HIPS: Joint = 1;
pub const SPINE: Joint = 2;
pub const CHEST: Joint = 3;
pub const UPPER_CHEST: Joint = 4;
pub const NECK: Joint = 5;
pub const HEAD: Joint = 6;
pub const EYE: Joint = 7;
pub const SHOULDER: Joint = 8;
pub const UPPER_ARM: Joint = 9;
pub const LOWER_ARM: Joint = 10;
pub const HAND: Joint = 11;
pub const UPPER_LEG: Joint = 12;
pub const LOWER_LEG: Joint = 13;
pub const FOOT: Joint = 14;
pub const TOES: Joint = 15;

const FIRST_SIDED: Joint = EYE;
const FIRST_DIGIT: Joint = TOES + 1;
const JOINTS_PER_SIDE: usize = FIRST_DIGIT + 3 * DIGITS.len() - FIRST_SIDED;
pub const JOINT_COUNT: usize = FIRST_SIDED + 2 * JOINTS_PER_SIDE;

const WRIST: Vec3 = vec3(0.71, 1.425, -0.02);

/// Name, parent and world position, in the order of the constants above.
const BODY: [(&str, Option<Joint>, Vec3); FIRST_DIGIT] = [
    ("root", None, Vec3::ZERO),
    ("hips", Some(ROOT), vec3(0.0, 0.96, 0.0)),
    ("spine", Some(HIPS), vec3(0.0, 1.06, -0.005)),
    ("chest", Some(SPINE), vec3(0.0, 1.18, -0.01)),
    ("upperChest", Some(CHEST), vec3(0.0, 1.31, -0.015)),
    ("neck", Some(UPPER_CHEST), vec3(0.0, 1.48, -0.025)),
    ("head", Some(NECK), vec3(0.0, 1.58, -0.01)),
    ("Eye", Some(HEAD), vec3(0.0325, 1.636, 0.0672)),
    ("Shoulder", Some(UPPER_CHEST), vec3(0.025, 1.435, -0.01)),
    ("UpperArm", Some(SHOULDER), vec3(0.175, 1.425, -0.02)),
    ("LowerArm", Some(UPPER_ARM), vec3(0.46, 1.425, -0.03)),
    ("Hand", Some(LOWER_ARM), WRIST),
    ("UpperLeg", Some(HIPS), vec3(0.09, 0.915, 0.0)),
    ("LowerLeg", Some(UPPER_LEG), vec3(0.09, 0.5, 0.008)),
    ("Foot", Some(LOWER_LEG), vec3(0.09, 0.078, -0.02)),
    ("Toes", Some(FOOT), vec3(0.09, 0.02, 0.115)),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Left,
    Right,
}

impl Side {
    pub const BOTH: [Side; 2] = [Side::Left, Side::Right];

    /// This side's counterpart of a left joint. Joints on the midline are their own counterparts.
    pub fn of(self, left: Joint) -> Joint {
        if self == Side::Right && left >= FIRST_SIDED { left + JOINTS_PER_SIDE } else { left }
    }

    /// The sign of X on this side.
    pub fn sign(self) -> f32 {
        if self == Side::Left { 1.0 } else { -1.0 }
    }

    /// This side's counterpart of a point or direction given for the left.
    pub fn point(self, left: Vec3) -> Vec3 {
        left.with_x(left.x * self.sign())
    }

    /// This side's counterpart of a rotation given for the left.
    pub fn rotation(self, left: Quat) -> Quat {
        Quat::from_xyzw(left.x, left.y * self.sign(), left.z * self.sign(), left.w)
    }
}

/// A straight finger or thumb of the left hand.
pub struct Digit {
    name: &'static str,
    /// The first joint, from the wrist.
    base: Vec3,
    /// Degrees about the digit's own length, towards the thumb side, and down.
    roll_splay_droop: [f32; 3],
    /// Of the three bones; the last runs to the skin of the tip.
    pub lengths: [f32; 3],
    /// At the middle joint.
    pub radius: f32,
}

pub const THUMB: usize = 0;

pub const DIGITS: [Digit; 5] = [
    digit("Thumb", vec3(0.022, -0.006, 0.018), [62.0, 40.0, 14.0], [0.044, 0.033, 0.029], 0.0115),
    digit("Index", vec3(0.090, 0.001, 0.029), [0.0, 4.0, 0.0], [0.042, 0.024, 0.023], 0.0094),
    digit("Middle", vec3(0.094, 0.003, 0.008), [0.0, 0.0, 0.0], [0.045, 0.028, 0.024], 0.0096),
    digit("Ring", vec3(0.089, 0.001, -0.0125), [0.0, -3.5, 0.0], [0.042, 0.026, 0.024], 0.0092),
    digit("Little", vec3(0.080, -0.002, -0.0315), [0.0, -8.0, 0.0], [0.034, 0.020, 0.021], 0.0086),
];

const fn digit(name: &'static str, base: Vec3, roll_splay_droop: [f32; 3], lengths: [f32; 3], radius: f32) -> Digit {
    Digit { name, base, roll_splay_droop, lengths, radius }
}

impl Digit {
    /// The digit's axes: +X runs to the tip and the nail faces +Y.
    pub fn frame(&self) -> Quat {
        let [roll, splay, droop] = self.roll_splay_droop.map(f32::to_radians);
        Quat::from_rotation_y(-splay) * Quat::from_rotation_z(-droop) * Quat::from_rotation_x(roll)
    }
}

/// The three left joints of one of [`DIGITS`], from the palm outwards.
pub fn digit_joints(digit: usize) -> [Joint; 3] {
    [0, 1, 2].map(|bone| FIRST_DIGIT + 3 * digit + bone)
}

pub struct RestJoint {
    /// The VRM 1.0 role.
    pub name: String,
    pub parent: Option<Joint>,
    /// In world space.
    pub position: Vec3,
}

/// Every joint, parents first.
pub static JOINTS: LazyLock<Vec<RestJoint>> = LazyLock::new(|| {
    let mut joints = Vec::from(BODY.map(|(name, parent, position)| RestJoint { name: name.into(), parent, position }));
    for (index, digit) in DIGITS.iter().enumerate() {
        let bones =
            if index == THUMB { ["Metacarpal", "Proximal", "Distal"] } else { ["Proximal", "Intermediate", "Distal"] };
        let (mut parent, mut position) = (HAND, WRIST + digit.base);
        for (bone, length) in bones.into_iter().zip(digit.lengths) {
            joints.push(RestJoint { name: format!("{}{bone}", digit.name), parent: Some(parent), position });
            parent = joints.len() - 1;
            position += digit.frame() * Vec3::X * length;
        }
    }
    let sided = joints.split_off(FIRST_SIDED);
    for (side, prefix) in [(Side::Left, "left"), (Side::Right, "right")] {
        joints.extend(sided.iter().map(|left| RestJoint {
            name: format!("{prefix}{}", left.name),
            parent: left.parent.map(|parent| side.of(parent)),
            position: side.point(left.position),
        }));
    }
    joints
});

/// A joint's world position in the T-pose.
pub fn rest(joint: Joint) -> Vec3 {
    JOINTS[joint].position
}

/// A joint's rest position from its parent.
pub fn offset(joint: Joint) -> Vec3 {
    rest(joint) - JOINTS[joint].parent.map_or(Vec3::ZERO, rest)
}
