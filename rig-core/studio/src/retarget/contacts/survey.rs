//! What the source does in each frame: how high each part is, and where its hands are on its body.

use glam::Vec3A;
use rigsmith_core::Side;
use rigsmith_core::internal::document::{BodyPart, Support};
use rigsmith_core::internal::math::{angle_between, quantile};
use rigsmith_core::internal::model::{Finger, JointId, PerSide, Posed, Role, SIDES};

use super::hull::Hull;
use super::segments::{PerSegment, Segment};
use crate::retarget::reference::Reference;

/// The share of frames in which a foot is taken to be down, and how far from the reference pose's floor, in lengths of the
/// leg, that may put the floor of a character with no skin.
const PLANTED_SHARE: f32 = 0.25;
const MOST_FLOOR_ERROR: f32 = 0.15;
/// The frames over which that floor may drift, and how far. More is a stair.
const DRIFT_FRAMES: usize = 30;
const MOST_DRIFT: f32 = 0.12;
/// A hand with no fingers, in lengths of its arm, and how far out on a hand its knuckles are.
const USUAL_HAND: f32 = 0.3;
const KNUCKLES: f32 = 0.6;

/// What a hand can rest on, and the segments that each is made of.
pub const ON_BODY: [(Support, &[Segment]); 5] = [
    (Support::Hips, &[Segment::Pelvis]),
    (Support::Chest, &[Segment::Spine, Segment::Chest]),
    (Support::Face, &[Segment::Neck]),
    (Support::LeftLeg, &[Segment::Thigh(Side::Left), Segment::Shin(Side::Left)]),
    (Support::RightLeg, &[Segment::Thigh(Side::Right), Segment::Shin(Side::Right)]),
];

/// The point of a hand that touches things: its middle knuckle.
#[derive(Clone, Copy, Debug)]
pub struct Palm {
    pub joint: JointId,
    /// In the reference pose.
    pub point: Vec3A,
    /// From the wrist to the middle finger's last joint.
    pub hand_length: f32,
}

impl Palm {
    pub fn of(figure: &Reference, side: Side) -> Option<Self> {
        let wrist = Role::Hand(side);
        let by_finger = |finger: Finger| {
            let [first, _, last] = Role::finger(side, finger);
            let joint = figure.roles.get(first)?;
            Some(Self { joint, point: figure.position(joint), hand_length: figure.length(&[wrist, first, last])? })
        };
        by_finger(Finger::Middle).or_else(|| by_finger(Finger::Index)).or_else(|| {
            let hand_length = USUAL_HAND * figure.length(&[Role::UpperArm(side), Role::LowerArm(side), wrist])?;
            let onward = (figure.at(wrist)? - figure.at(Role::LowerArm(side))?).try_normalize()?;
            Some(Self {
                joint: figure.roles.get(wrist)?,
                point: figure.at(wrist)? + onward * KNUCKLES * hand_length,
                hand_length,
            })
        })
    }

    pub fn place(&self, figure: &Reference, pose: &Posed) -> Vec3A {
        if self.point == figure.position(self.joint) {
            pose.position(self.joint)
        } else {
            figure.carried(pose, self.joint, self.point)
        }
    }
}

/// The bone that carries a segment's surface. The face goes with the head, not with the neck.
pub fn carrier(figure: &Reference, hull: &Hull, segment: Segment) -> Option<JointId> {
    if segment == Segment::Neck { figure.roles.get(Role::Head).or(hull.joints[segment]) } else { hull.joints[segment] }
}

/// One frame of the source, in its model space.
#[derive(Clone)]
pub struct Moment {
    /// Of each segment's skin over the floor, in lengths of the leg. Infinite when it is far from it.
    pub heights: PerSegment<f32>,
    pub joints: PerSegment<Vec3A>,
    /// Each segment's turn from the reference pose, as its [`carrier`] has it, and that bone's place.
    carriers: PerSegment<(glam::Quat, Vec3A)>,
    pub palms: PerSide<Option<Vec3A>>,
}

impl Moment {
    pub fn height(&self, part: BodyPart) -> f32 {
        Segment::of_part(part).map(|segment| self.heights[segment]).fold(f32::INFINITY, f32::min)
    }

    /// How far a segment leans from the way that it stands in the reference pose, in radians.
    pub fn tilt(&self, segment: Segment, up: Vec3A) -> f32 {
        let (turn, _) = self.carriers[segment];
        angle_between(turn * up, up)
    }

    pub fn lowest(&self) -> f32 {
        Segment::all().map(|segment| self.heights[segment]).fold(f32::INFINITY, f32::min)
    }
}

pub struct Survey<'a> {
    pub figure: &'a Reference<'a>,
    pub hull: Hull,
    pub leg: f32,
    pub palms: PerSide<Option<Palm>>,
    pub moments: Vec<Moment>,
}

impl<'a> Survey<'a> {
    pub fn new(figure: &'a Reference<'a>, hull: Hull, leg: f32) -> Self {
        Self { figure, hull, leg, palms: PerSide::from_fn(|side| Palm::of(figure, side)), moments: Vec::new() }
    }

    pub fn add(&mut self, pose: &Posed) {
        let Self { figure, hull, .. } = &*self;
        let carried = |joint: JointId| (figure.turn(pose, joint), pose.position(joint));
        self.moments.push(Moment {
            heights: PerSegment::from_fn(|segment| {
                hull.lowest(pose, segment).map_or(f32::INFINITY, |point| hull.height(point) / self.leg)
            }),
            joints: PerSegment::from_fn(|segment| {
                hull.joints[segment].map_or(Vec3A::ZERO, |joint| pose.position(joint))
            }),
            carriers: PerSegment::from_fn(|segment| carrier(figure, hull, segment).map(carried).unwrap_or_default()),
            palms: self.palms.map(|palm| palm.map(|palm| palm.place(figure, pose))),
        });
    }

    /// With no skin, the soles are a guess, so the floor is put where the feet usually are. A suit's capture drifts up and
    /// down, so that is followed from second to second.
    pub fn settle_floor(&mut self) {
        let usual_height = |moments: &[Moment]| {
            let lower_foot = |moment: &Moment| {
                SIDES.map(|side| moment.heights[Segment::Foot(side)]).into_iter().fold(f32::INFINITY, f32::min)
            };
            quantile(moments.iter().map(lower_foot).filter(|height| height.is_finite()), PLANTED_SHARE)
        };
        let Some(level) =
            usual_height(&self.moments).filter(|level| !self.hull.has_skin && level.abs() < MOST_FLOOR_ERROR)
        else {
            return;
        };
        let count = self.moments.len();
        let level_near = |frame: usize| {
            let start = frame.saturating_sub(DRIFT_FRAMES).min(count.saturating_sub(2 * DRIFT_FRAMES));
            let near = usual_height(&self.moments[start..count.min(start + 2 * DRIFT_FRAMES)]);
            near.filter(|near| (near - level).abs() < MOST_DRIFT).unwrap_or(level)
        };
        let levels: Vec<f32> = (0..count + 2 * DRIFT_FRAMES).step_by(DRIFT_FRAMES).map(level_near).collect();
        for (frame, moment) in self.moments.iter_mut().enumerate() {
            let (from, to) = (levels[frame / DRIFT_FRAMES], levels[frame / DRIFT_FRAMES + 1]);
            let level = from + (to - from) * (frame % DRIFT_FRAMES) as f32 / DRIFT_FRAMES as f32;
            Segment::all().for_each(|segment| moment.heights[segment] -= level);
        }
    }

    /// Where a palm is on a segment, as a point of the reference pose.
    pub fn palm_on(&self, moment: &Moment, side: Side, segment: Segment) -> Option<Vec3A> {
        let (turn, place) = moment.carriers[segment];
        let origin = self.figure.position(carrier(self.figure, &self.hull, segment)?);
        Some(origin + turn.inverse() * (moment.palms[side]? - place))
    }

    /// The nearest skin of these segments to a palm.
    pub fn nearest(&self, moment: &Moment, side: Side, segments: &[Segment]) -> Option<Nearest> {
        let on = |&segment: &Segment| {
            let palm = self.palm_on(moment, side, segment)?;
            let skin = self
                .hull
                .surface(segment)
                .iter()
                .copied()
                .min_by_key(|point| point.distance_squared(palm).to_bits())?;
            Some(Nearest { segment, skin, palm })
        };
        segments.iter().filter_map(on).min_by_key(|nearest| nearest.gap().to_bits())
    }
}

/// A palm and the skin under it, in the reference pose.
#[derive(Clone, Copy, Debug)]
pub struct Nearest {
    pub segment: Segment,
    pub skin: Vec3A,
    pub palm: Vec3A,
}

impl Nearest {
    pub fn gap(&self) -> f32 {
        self.skin.distance(self.palm)
    }
}
