//! What each contact asks of the target's body in each frame.

use std::ops::Range;

use glam::Vec3A;
use rigsmith_core::Side;
use rigsmith_core::internal::document::{BodyPart, ClipContact, RetargetedLimb, Support};
use rigsmith_core::internal::math::{Bounds, smoothstep};
use rigsmith_core::internal::model::{JointId, PerSide, Role};

use super::detect::ON_FLOOR;
use super::hull::Hull;
use super::segments::{PerSegment, Segment};
use super::survey::{ON_BODY, Palm, Survey, carrier};
use crate::retarget::reference::Reference;
use crate::retarget::transfer::Transfer;

/// How long a contact takes to ease in, and out.
const EASE_SECONDS: f32 = 0.2;
/// A knee keeps its place on the floor this firmly, since thighs differ in length and a foot or a hand matters more.
const KNEE_WEIGHT: f32 = 0.7;
/// Reach gives way to a touch.
const REACH_WEIGHT: f32 = 0.95;

/// Lengths are in the target's model space.
#[derive(Clone, Copy, Debug)]
pub enum Aim {
    /// A part's lowest skin is this high over the floor.
    Height { part: BodyPart, height: f32 },
    /// A segment's joint is here or, if `is_level`, over here.
    Place { segment: Segment, point: Vec3A, is_level: bool },
    /// The left palm is this far from the right.
    Hands { offset: Vec3A },
    /// A palm is at this point of the reference pose, as a bone of a segment carries it.
    OnBody { side: Side, segment: Segment, carrier: JointId, point: Vec3A },
    /// A limb's end is this far from its root.
    Reach { root: Segment, end: Segment, offset: Vec3A },
}

#[derive(Clone, Copy, Debug)]
pub struct Goal {
    pub aim: Aim,
    pub weight: f32,
    /// The place in the list of the contact that it keeps. `None` for what may be missed without a word.
    pub contact: Option<usize>,
}

pub struct Planner<'a> {
    pub transfer: &'a Transfer<'a>,
    pub survey: &'a Survey<'a>,
    pub hull: &'a Hull,
    pub palms: PerSide<Option<Palm>>,
    pub leg: f32,
    pub times: &'a [f32],
    /// The target's joints in each frame, before any contact is kept.
    pub free: &'a [PerSegment<Vec3A>],
}

impl Planner<'_> {
    /// For each frame.
    pub fn goals(&self, contacts: &[ClipContact], reaching: &[RetargetedLimb]) -> Vec<Vec<Goal>> {
        let mut goals = vec![Vec::new(); self.times.len()];
        for (index, contact) in contacts.iter().enumerate() {
            let frames_between = |from: f32, to: f32| {
                self.times.partition_point(|&time| time < from)..self.times.partition_point(|&time| time <= to)
            };
            let held = frames_between(contact.from, contact.to);
            if held.is_empty() {
                continue;
            }
            let eased = frames_between(contact.from - EASE_SECONDS, contact.to + EASE_SECONDS);
            let mut add = |strength: f32, is_reported: bool, aim: &dyn Fn(usize) -> Option<Aim>| {
                for frame in eased.clone() {
                    let outside = (contact.from - self.times[frame]).max(self.times[frame] - contact.to);
                    let weight = strength * smoothstep(EASE_SECONDS, 0.0, outside);
                    let contact = (is_reported && held.contains(&frame)).then_some(index);
                    goals[frame].extend(aim(frame).map(|aim| Goal { aim, weight, contact }));
                }
            };
            let (part, segment) = (contact.part, Segment::pivot_of(contact.part));
            match (contact.on, segment) {
                (Support::Floor, _) => {
                    add(1.0, true, &|frame| self.height(part, frame, held.contains(&frame)));
                    match segment {
                        Segment::Foot(_) | Segment::Hand(_) => add(1.0, true, &self.place(segment, held.clone(), true)),
                        Segment::Shin(_) => add(KNEE_WEIGHT, false, &self.place(segment, held.clone(), true)),
                        _ => {}
                    }
                }
                (Support::Place, _) => add(1.0, true, &self.place(segment, held.clone(), false)),
                (Support::OtherHand, Segment::Hand(_)) => add(1.0, true, &|frame| self.hands(frame)),
                (support, Segment::Hand(side)) => {
                    if let Some(aim) = self.on_body(side, support, held.start.midpoint(held.end - 1)) {
                        add(1.0, true, &aim);
                    }
                }
                _ => {}
            }
        }
        for (frame, goals) in goals.iter_mut().enumerate() {
            let aims = reaching.iter().filter_map(|&limb| self.reach(limb, frame));
            goals.extend(aims.map(|aim| Goal { aim, weight: REACH_WEIGHT, contact: None }));
        }
        goals
    }

    /// As high as the source has it, so that a foot comes down and leaves as it does there.
    fn height(&self, part: BodyPart, frame: usize, is_held: bool) -> Option<Aim> {
        let height = self.survey.moments[frame].height(part).max(0.0);
        // Higher than a touch can be, the contact is the artist's.
        let height = if is_held && height > 2.0 * ON_FLOOR { 0.0 } else { height };
        height.is_finite().then_some(Aim::Height { part, height: height * self.leg })
    }

    /// The joint moves only as the source's does, round where it would have been on average.
    fn place(&self, segment: Segment, held: Range<usize>, is_level: bool) -> impl Fn(usize) -> Option<Aim> {
        let theirs = move |frame: usize| {
            self.transfer.facing * self.survey.moments[frame].joints[segment] * self.transfer.leg_ratio
        };
        let anchor =
            held.clone().map(|frame| self.free[frame][segment] - theirs(frame)).sum::<Vec3A>() / held.len() as f32;
        let exists = self.hull.joints[segment].is_some() && self.survey.hull.joints[segment].is_some();
        move |frame| exists.then(|| Aim::Place { segment, point: anchor + theirs(frame), is_level })
    }

    fn hand_ratio(&self, side: Side) -> Option<f32> {
        Some(self.palms[side]?.hand_length / self.survey.palms[side]?.hand_length)
    }

    fn hands(&self, frame: usize) -> Option<Aim> {
        let palms = self.survey.moments[frame].palms;
        self.palms.right?;
        Some(Aim::Hands { offset: self.transfer.facing * (palms.left? - palms.right?) * self.hand_ratio(Side::Left)? })
    }

    /// The hand goes to the place on the target's skin that answers to where the source has it in this frame.
    fn on_body(&self, side: Side, support: Support, frame: usize) -> Option<impl Fn(usize) -> Option<Aim>> {
        let Transfer { source, target, facing, .. } = self.transfer;
        let (_, segments) = ON_BODY.into_iter().find(|&(known, _)| known == support)?;
        let nearest = self.survey.nearest(&self.survey.moments[frame], side, segments)?;
        let segment = nearest.segment.line().find(|&segment| !self.hull.surface(segment).is_empty())?;
        let in_body = |figure: &Reference, points: &[Vec3A]| {
            Bounds::of(points.iter().map(|&point| figure.frame.inverse() * point))
        };
        let theirs = in_body(source, self.survey.hull.surface(nearest.segment))?;
        let ours = in_body(target, self.hull.surface(segment))?;
        let shares = (source.frame.inverse() * nearest.skin - theirs.centre())
            / theirs.size().max(Vec3A::splat(f32::MIN_POSITIVE));
        let like = target.frame * (ours.centre() + shares * ours.size());
        let skin =
            self.hull.surface(segment).iter().copied().min_by_key(|point| point.distance_squared(like).to_bits())?;
        let carrier = carrier(target, self.hull, segment)?;
        let ratio = self.hand_ratio(side)?;
        Some(move |frame: usize| {
            let palm = self.survey.palm_on(&self.survey.moments[frame], side, nearest.segment)?;
            Some(Aim::OnBody { side, segment, carrier, point: skin + *facing * (palm - nearest.skin) * ratio })
        })
    }

    fn reach(&self, limb: RetargetedLimb, frame: usize) -> Option<Aim> {
        let arm = |side: Side| {
            (
                Segment::UpperArm(side),
                Segment::Hand(side),
                [Role::UpperArm(side), Role::LowerArm(side), Role::Hand(side)],
            )
        };
        let leg = |side: Side| {
            (Segment::Thigh(side), Segment::Foot(side), [Role::UpperLeg(side), Role::LowerLeg(side), Role::Foot(side)])
        };
        let (root, end, roles) = match limb {
            RetargetedLimb::LeftArm => arm(Side::Left),
            RetargetedLimb::RightArm => arm(Side::Right),
            RetargetedLimb::LeftLeg => leg(Side::Left),
            RetargetedLimb::RightLeg => leg(Side::Right),
        };
        let Transfer { source, target, facing, .. } = self.transfer;
        let joints = &self.survey.moments[frame].joints;
        let ratio = target.length(&roles)? / source.length(&roles)?;
        Some(Aim::Reach { root, end, offset: *facing * (joints[end] - joints[root]) * ratio })
    }
}
