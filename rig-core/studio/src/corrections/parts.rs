//! What a key can act on.

use rigsmith_core::Side;
use rigsmith_core::internal::document::{CorrectedPart, CorrectionKey};
use rigsmith_core::internal::model::{JointId, Role, SIDES, Sided};

use super::corrector::Corrector;
use super::saved_pose::mirrored_pose;
use crate::clip_tools::opposites;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum BodyLimb {
    Arm(Side),
    Leg(Side),
}

impl BodyLimb {
    pub fn all() -> impl Iterator<Item = Self> {
        SIDES.map(Self::Arm).into_iter().chain(SIDES.map(Self::Leg))
    }

    /// From the body outwards.
    pub fn roles(self) -> [Role; 3] {
        match self {
            Self::Arm(side) => [Role::UpperArm(side), Role::LowerArm(side), Role::Hand(side)],
            Self::Leg(side) => [Role::UpperLeg(side), Role::LowerLeg(side), Role::Foot(side)],
        }
    }
}

/// A key's part, found on the character.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Target {
    Pose,
    Hips,
    Head,
    /// A hand or a foot.
    End(BodyLimb),
    /// An elbow or a knee.
    Middle(BodyLimb),
    Bone(JointId),
}

impl Target {
    /// Those that are dragged.
    pub fn handles() -> impl Iterator<Item = Self> {
        [Self::Hips, Self::Head]
            .into_iter()
            .chain(BodyLimb::all().flat_map(|limb| [Self::End(limb), Self::Middle(limb)]))
    }

    pub fn part(self) -> CorrectedPart {
        use CorrectedPart as Part;
        match self {
            Self::Pose => Part::Pose,
            Self::Hips => Part::Hips,
            Self::Head => Part::Head,
            Self::End(BodyLimb::Arm(side)) => side.pick(Part::LeftHand, Part::RightHand),
            Self::End(BodyLimb::Leg(side)) => side.pick(Part::LeftFoot, Part::RightFoot),
            Self::Middle(BodyLimb::Arm(side)) => side.pick(Part::LeftElbow, Part::RightElbow),
            Self::Middle(BodyLimb::Leg(side)) => side.pick(Part::LeftKnee, Part::RightKnee),
            Self::Bone(_) => Part::Bone,
        }
    }

    /// An empty key of its lane. A bone's still needs its bone key.
    pub fn lane(self) -> CorrectionKey {
        CorrectionKey { part: self.part(), ..CorrectionKey::default() }
    }

    /// `None` for a bone, which needs its joint.
    pub fn of_part(part: CorrectedPart) -> Option<Self> {
        Self::handles().chain([Self::Pose]).find(|target| target.part() == part)
    }

    fn mirrored(self) -> Self {
        let other = |limb: BodyLimb| match limb {
            BodyLimb::Arm(side) => BodyLimb::Arm(side.other()),
            BodyLimb::Leg(side) => BodyLimb::Leg(side.other()),
        };
        match self {
            Self::End(limb) => Self::End(other(limb)),
            Self::Middle(limb) => Self::Middle(other(limb)),
            central => central,
        }
    }
}

/// The key for the other side of the body. `key_for` gives a joint its key in the rig.
pub fn mirrored_key(
    corrector: &Corrector,
    key: &CorrectionKey,
    mut key_for: impl FnMut(JointId) -> String,
) -> CorrectionKey {
    // A prop stays in its hand.
    if key.grip.is_some() {
        return key.clone();
    }
    let opposite = |bone: &String| opposites(corrector.figure())[corrector.joint(bone)?];
    let ([left, up, forward], [pitch, yaw, roll]) = (key.shift, key.turn);
    CorrectionKey {
        part: Target::of_part(key.part).map_or(key.part, |target| target.mirrored().part()),
        bone: key.bone.as_ref().and_then(opposite).map(&mut key_for).or(key.bone.clone()),
        shift: [-left, up, forward],
        turn: [pitch, -yaw, -roll],
        swivel: -key.swivel,
        pose: if key.part == CorrectedPart::Pose {
            mirrored_pose(corrector, &key.pose, key_for)
        } else {
            key.pose.clone()
        },
        ..key.clone()
    }
}
