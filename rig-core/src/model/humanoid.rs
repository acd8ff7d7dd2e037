//! The roles of VRM 1.0's humanoid, and the joints that fill them.

use std::collections::BTreeMap;

use glam::{Quat, Vec3A};
use serde::{Deserialize, Serialize};

use super::ids::JointId;
use super::math::{facing, reject};
use super::skeleton::Skeleton;

/// The character's own left or right.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "internal", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub enum Side {
    /// +X on a character that faces +Z.
    Left,
    /// -X on a character that faces +Z.
    #[default]
    Right,
}

pub const SIDES: [Side; 2] = [Side::Left, Side::Right];

/// What the crate needs of a [`Side`] without promising it.
pub trait Sided: Copy {
    fn pick<T>(self, left: T, right: T) -> T;

    fn name(self) -> &'static str {
        self.pick("left", "right")
    }

    fn title(self) -> &'static str {
        self.pick("Left", "Right")
    }

    fn other(self) -> Side {
        self.pick(Side::Right, Side::Left)
    }

    /// 1 on the left, -1 on the right.
    fn sign(self) -> f32 {
        self.pick(1.0, -1.0)
    }

    fn index(self) -> usize {
        self.pick(0, 1)
    }
}

impl Sided for Side {
    fn pick<T>(self, left: T, right: T) -> T {
        if self == Self::Left { left } else { right }
    }
}

/// One of a hand's five digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "internal", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
#[allow(missing_docs, reason = "the names say all")]
pub enum Finger {
    Thumb,
    Index,
    Middle,
    Ring,
    Little,
}

pub const FINGERS: [Finger; 5] = [Finger::Thumb, Finger::Index, Finger::Middle, Finger::Ring, Finger::Little];

impl Finger {
    /// As the rig file has it: `index`.
    pub fn name(self) -> &'static str {
        ["thumb", "index", "middle", "ring", "little"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Role {
    Hips,
    Spine,
    Chest,
    UpperChest,
    Neck,
    Head,
    Jaw,
    Eye(Side),
    Shoulder(Side),
    UpperArm(Side),
    LowerArm(Side),
    Hand(Side),
    UpperLeg(Side),
    LowerLeg(Side),
    Foot(Side),
    Toes(Side),
    /// One of a finger's three bones, from 0 at the palm.
    Finger(Side, Finger, usize),
}

impl Role {
    pub const TRUNK: [Self; 6] = [Self::Hips, Self::Spine, Self::Chest, Self::UpperChest, Self::Neck, Self::Head];

    pub fn arm(side: Side) -> [Self; 4] {
        [Self::Shoulder(side), Self::UpperArm(side), Self::LowerArm(side), Self::Hand(side)]
    }

    pub fn leg(side: Side) -> [Self; 4] {
        [Self::UpperLeg(side), Self::LowerLeg(side), Self::Foot(side), Self::Toes(side)]
    }

    pub fn finger(side: Side, finger: Finger) -> [Self; 3] {
        [0, 1, 2].map(|bone| Self::Finger(side, finger, bone))
    }

    /// The roles without which a body is not whole: hips, head, and three joints of each limb.
    pub fn main() -> impl Iterator<Item = Self> {
        let limbs = [Self::UpperArm, Self::LowerArm, Self::Hand, Self::UpperLeg, Self::LowerLeg, Self::Foot];
        [Self::Hips, Self::Head].into_iter().chain(SIDES.into_iter().flat_map(move |side| limbs.map(|role| role(side))))
    }

    /// Every role, each after those that carry it.
    pub fn all() -> impl Iterator<Item = Self> {
        let of_side = |side| {
            let fingers = FINGERS.into_iter().flat_map(move |finger| Self::finger(side, finger));
            [Self::Eye(side)].into_iter().chain(Self::arm(side)).chain(fingers).chain(Self::leg(side))
        };
        Self::TRUNK.into_iter().chain([Self::Jaw]).chain(SIDES.into_iter().flat_map(of_side))
    }

    pub fn side(self) -> Option<Side> {
        use Role::*;
        match self {
            Hips | Spine | Chest | UpperChest | Neck | Head | Jaw => None,
            Eye(side)
            | Shoulder(side)
            | UpperArm(side)
            | LowerArm(side)
            | Hand(side)
            | UpperLeg(side)
            | LowerLeg(side)
            | Foot(side)
            | Toes(side)
            | Finger(side, ..) => Some(side),
        }
    }

    /// The same role on the other side; a central role is its own mirror.
    pub fn mirrored(self) -> Self {
        let Some(side) = self.side() else { return self };
        let on = |side| Self::all().filter(move |role| role.side() == Some(side));
        on(side).zip(on(side.other())).find(|(role, _)| *role == self).map_or(self, |(_, mirror)| mirror)
    }

    /// In words: `left upper arm`.
    pub fn label(self) -> String {
        let part = match self {
            Self::Hips => "hips",
            Self::Spine => "spine",
            Self::Chest => "chest",
            Self::UpperChest => "upper chest",
            Self::Neck => "neck",
            Self::Head => "head",
            Self::Jaw => "jaw",
            Self::Eye(_) => "eye",
            Self::Shoulder(_) => "shoulder",
            Self::UpperArm(_) => "upper arm",
            Self::LowerArm(_) => "lower arm",
            Self::Hand(_) => "hand",
            Self::UpperLeg(_) => "upper leg",
            Self::LowerLeg(_) => "lower leg",
            Self::Foot(_) => "foot",
            Self::Toes(_) => "toes",
            Self::Finger(_, Finger::Thumb, bone) => &format!("thumb {}", ["metacarpal", "proximal", "distal"][bone]),
            Self::Finger(_, finger, bone) => {
                &format!("{} {}", finger.name(), ["proximal", "intermediate", "distal"][bone])
            }
        };
        self.side().map_or_else(|| part.to_owned(), |side| format!("{} {part}", side.name()))
    }

    /// As VRM 1.0 and the rig file spell it: `leftUpperArm`.
    pub fn name(self) -> String {
        let label = self.label();
        let mut words = label.split(' ');
        let first = words.next().unwrap_or_default().to_owned();
        words.fold(first, |name, word| name + &word[..1].to_uppercase() + &word[1..])
    }

    pub fn from_name(name: &str) -> Option<Self> {
        static BY_NAME: std::sync::LazyLock<BTreeMap<String, Role>> =
            std::sync::LazyLock::new(|| Role::all().map(|role| (role.name(), role)).collect());
        BY_NAME.get(name).copied()
    }
}

/// The joint that fills each role that a character has.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Humanoid {
    pub joints: BTreeMap<Role, JointId>,
    /// The way that an animal faces, whose few roles do not show it. Up is then +Y.
    pub forward: Option<Vec3A>,
    /// The size of the body, where far nodes make the skeleton much larger.
    pub size: Option<f32>,
}

impl FromIterator<(Role, JointId)> for Humanoid {
    fn from_iter<I: IntoIterator<Item = (Role, JointId)>>(roles: I) -> Self {
        Self { joints: roles.into_iter().collect(), ..Self::default() }
    }
}

impl Humanoid {
    pub fn get(&self, role: Role) -> Option<JointId> {
        self.joints.get(&role).copied()
    }

    pub fn role_of(&self, joint: JointId) -> Option<Role> {
        self.joints.iter().find(|&(_, &filler)| filler == joint).map(|(&role, _)| role)
    }

    /// The longest side of the box round the body's joints at rest.
    pub fn body_size(&self, skeleton: &Skeleton) -> f32 {
        self.size.filter(|&size| size > 0.0 && size.is_finite()).unwrap_or_else(|| skeleton.size())
    }

    /// The joints of those of the roles that are filled, in order.
    pub fn present(&self, roles: impl IntoIterator<Item = Role>) -> Vec<JointId> {
        roles.into_iter().filter_map(|role| self.get(role)).collect()
    }

    /// The rotation that takes +X to the body's left, +Y to its up and +Z to its front, at rest.
    pub fn body_frame(&self, skeleton: &Skeleton) -> Quat {
        if let Some(forward) = self.forward.and_then(|forward| forward.with_y(0.0).try_normalize())
            && self.get(Role::UpperLeg(Side::Left)).is_none()
        {
            return facing(forward, Vec3A::Y);
        }
        let at = |role| self.get(role).map(|joint| skeleton.position(joint));
        let span = |role: fn(Side) -> Role| Some(at(role(Side::Left))? - at(role(Side::Right))?);
        let trunk = self.present(Role::TRUNK);
        let rise = trunk.first().zip(trunk.last()).map(|(&a, &b)| skeleton.position(b) - skeleton.position(a));
        let drop = at(Role::Foot(Side::Left)).zip(at(Role::UpperLeg(Side::Left))).map(|(foot, hip)| hip - foot);
        let up = nearest_up(rise.unwrap_or_default() + drop.unwrap_or_default());
        let left = [Role::UpperArm, Role::UpperLeg, Role::Eye].into_iter().find_map(span).unwrap_or(Vec3A::X);
        let left = reject(left, up).try_normalize().unwrap_or_else(|| up.any_orthonormal_vector());
        facing(left.cross(up), up)
    }
}

/// +Y, unless the body clearly lies along another axis, as one exported with Z up does.
pub fn nearest_up(rise: Vec3A) -> Vec3A {
    let rise = rise.normalize_or(Vec3A::Y);
    if rise.y > 0.35 {
        return Vec3A::Y;
    }
    let axes = [Vec3A::X, Vec3A::Z, Vec3A::NEG_X, Vec3A::NEG_Y, Vec3A::NEG_Z];
    axes.into_iter().max_by(|a, b| a.dot(rise).total_cmp(&b.dot(rise))).unwrap_or(Vec3A::Y)
}
