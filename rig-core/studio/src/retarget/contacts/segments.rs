//! A humanoid as the few rigid pieces that keeping contacts moves.

use std::ops::{Index, IndexMut};

use rigsmith_core::Side;
use rigsmith_core::internal::document::BodyPart;
use rigsmith_core::internal::model::{JointId, Role, SIDES, Sided};

use crate::retarget::reference::Reference;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Segment {
    Pelvis,
    Spine,
    Chest,
    Neck,
    Collar(Side),
    UpperArm(Side),
    Forearm(Side),
    Hand(Side),
    Thigh(Side),
    Shin(Side),
    Foot(Side),
}

impl Segment {
    const TRUNK: [Self; 4] = [Self::Pelvis, Self::Spine, Self::Chest, Self::Neck];
    const OF_SIDE: [fn(Side) -> Self; 7] =
        [Self::Collar, Self::UpperArm, Self::Forearm, Self::Hand, Self::Thigh, Self::Shin, Self::Foot];
    const COUNT: usize = Self::TRUNK.len() + 2 * Self::OF_SIDE.len();

    /// Each after its parent.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        Self::TRUNK.into_iter().chain(SIDES.into_iter().flat_map(|side| Self::OF_SIDE.map(|segment| segment(side))))
    }

    fn index(self) -> usize {
        let sided = |side: Side, place: usize| Self::TRUNK.len() + side.index() * Self::OF_SIDE.len() + place;
        match self {
            Self::Pelvis => 0,
            Self::Spine => 1,
            Self::Chest => 2,
            Self::Neck => 3,
            Self::Collar(side) => sided(side, 0),
            Self::UpperArm(side) => sided(side, 1),
            Self::Forearm(side) => sided(side, 2),
            Self::Hand(side) => sided(side, 3),
            Self::Thigh(side) => sided(side, 4),
            Self::Shin(side) => sided(side, 5),
            Self::Foot(side) => sided(side, 6),
        }
    }

    /// In the body, whatever the skeleton's hierarchy is.
    pub fn parent(self) -> Option<Self> {
        Some(match self {
            Self::Pelvis => return None,
            Self::Spine | Self::Thigh(_) => Self::Pelvis,
            Self::Chest => Self::Spine,
            Self::Neck | Self::Collar(_) => Self::Chest,
            Self::UpperArm(side) => Self::Collar(side),
            Self::Forearm(side) => Self::UpperArm(side),
            Self::Hand(side) => Self::Forearm(side),
            Self::Shin(side) => Self::Thigh(side),
            Self::Foot(side) => Self::Shin(side),
        })
    }

    /// The segment whose turn it shares. A hand or a foot keeps the way that it points.
    pub fn turned_by(self) -> Option<Self> {
        if matches!(self, Self::Hand(_) | Self::Foot(_)) { None } else { self.parent() }
    }

    /// Itself, its parent, and so on to the pelvis.
    pub fn line(self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), |segment| segment.parent())
    }

    pub fn part(self) -> BodyPart {
        match self {
            Self::Pelvis => BodyPart::Seat,
            Self::Spine | Self::Chest | Self::Collar(_) => BodyPart::Back,
            Self::Neck => BodyPart::Head,
            Self::UpperArm(side) | Self::Forearm(side) => side.pick(BodyPart::LeftElbow, BodyPart::RightElbow),
            Self::Hand(side) => side.pick(BodyPart::LeftHand, BodyPart::RightHand),
            Self::Thigh(side) | Self::Shin(side) => side.pick(BodyPart::LeftKnee, BodyPart::RightKnee),
            Self::Foot(side) => side.pick(BodyPart::LeftFoot, BodyPart::RightFoot),
        }
    }

    pub fn of_part(part: BodyPart) -> impl Iterator<Item = Self> + Clone {
        Self::all().filter(move |segment| segment.part() == part)
    }

    /// The segment whose joint stands for where a part is: the ankle, the knee, the wrist or the elbow.
    pub fn pivot_of(part: BodyPart) -> Self {
        match part {
            BodyPart::Back => Self::Chest,
            _ => Self::of_part(part).last().unwrap_or(Self::Pelvis),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct PerSegment<T>([T; Segment::COUNT]);

impl<T> PerSegment<T> {
    pub fn from_fn(mut make: impl FnMut(Segment) -> T) -> Self {
        let mut all = Segment::all();
        Self(std::array::from_fn(|_| make(all.next().unwrap_or(Segment::Pelvis))))
    }
}

impl<T: Default> Default for PerSegment<T> {
    fn default() -> Self {
        Self::from_fn(|_| T::default())
    }
}

impl<T> Index<Segment> for PerSegment<T> {
    type Output = T;

    fn index(&self, segment: Segment) -> &T {
        &self.0[segment.index()]
    }
}

impl<T> IndexMut<Segment> for PerSegment<T> {
    fn index_mut(&mut self, segment: Segment) -> &mut T {
        &mut self.0[segment.index()]
    }
}

/// The joint that each segment turns about. `hips` is the pelvis's.
pub fn joints_of(figure: &Reference, hips: JointId) -> PerSegment<Option<JointId>> {
    let roles = figure.roles;
    let thighs = roles.present(SIDES.map(Role::UpperLeg));
    let mut back = roles.present([Role::Spine, Role::Chest, Role::UpperChest]);
    // A Biped's first spine bone carries the legs, and so is part of the pelvis.
    back.retain(|&bone| !thighs.iter().any(|&thigh| figure.skeleton.carries(bone, thigh)));
    PerSegment::from_fn(|segment| match segment {
        Segment::Pelvis => Some(hips),
        Segment::Spine => back.first().copied(),
        Segment::Chest => back.get(1..).and_then(<[JointId]>::last).copied(),
        Segment::Neck => roles.get(Role::Neck).or(roles.get(Role::Head)),
        Segment::Collar(side) => roles.get(Role::Shoulder(side)),
        Segment::UpperArm(side) => roles.get(Role::UpperArm(side)),
        Segment::Forearm(side) => roles.get(Role::LowerArm(side)),
        Segment::Hand(side) => roles.get(Role::Hand(side)),
        Segment::Thigh(side) => roles.get(Role::UpperLeg(side)),
        Segment::Shin(side) => roles.get(Role::LowerLeg(side)),
        Segment::Foot(side) => roles.get(Role::Foot(side)),
    })
}
