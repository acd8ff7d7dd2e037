//! What each contact asks of the target's body in each frame.

use std::ops::Range;

use glam::Vec3A;
use rigsmith_core::Side;
use rigsmith_core::internal::body::BoundBody;
use rigsmith_core::internal::document::{BodyPart, ClipContact, RetargetedLimb, Support};
use rigsmith_core::internal::math::{Bounds, smoothstep};
use rigsmith_core::internal::model::{JointId, PerSide, Pose, Role};

use super::Miss;
use super::detect::ON_FLOOR;
use super::hull::Hull;
use super::segments::{PerSegment, Segment};
use super::survey::{ON_BODY, Palm, Survey, carrier};
use crate::retarget::reference::Reference;
use crate::retarget::transfer::Transfer;

/// How long a contact takes to ease in, and out.
const EASE_SECONDS: f32 = 0.2;
/// A hand can have far to go to its place on a body of another shape.
const ON_BODY_EASE_SECONDS: f32 = 0.4;
/// A knee keeps its place on the floor this firmly, since thighs differ in length and a foot or a hand matters more.
const KNEE_WEIGHT: f32 = 0.7;
/// The force with which a hand or a foot is drawn to its contact, a knee, the seat, and any other part. Where a body cannot touch
/// with all that its source does, the weaker give way.
const END_FORCE: f32 = 1.5;
const KNEE_FORCE: f32 = 1.0;
const SEAT_FORCE: f32 = 0.7;
const OTHER_FORCE: f32 = 0.25;
/// A touch that is over sooner than the first of these, in seconds, is a graze, which is not worth a lurch. One that
/// lasts for the second has all of its force. A running foot is down for less, and counts.
const GRAZE: f32 = 0.1;
const REST: f32 = 0.5;
/// A hand or a knee that slides faster than the second of these, in lengths of the leg a second, has no place to keep.
const RESTING_SPEED: f32 = 0.3;
const SLIDING_SPEED: f32 = 1.0;
/// A forearm is about this far along the way from the shoulder to the hand. It is buried if its middle is deeper in the
/// trunk than this, in lengths of the leg.
const FOREARM_ON_REACH: f32 = 0.75;
const BURIED: f32 = 0.04;
/// A foot is flat while it is tilted by less than the first of these, and is held so with this force.
const FLAT_FOOT: f32 = 6_f32.to_radians();
const ROLLING_FOOT: f32 = 25_f32.to_radians();
const FLAT_FORCE: f32 = 0.6;
/// Reach gives way to a touch.
const REACH_WEIGHT: f32 = 0.95;

/// Lengths are in the target's model space.
#[derive(Clone, Copy, Debug)]
pub enum Aim {
    /// A part's lowest skin is this high over the floor.
    Height { part: BodyPart, height: f32 },
    /// A segment's joint is here or, if `is_level`, over here.
    Place { segment: Segment, point: Vec3A, is_level: bool },
    /// A foot is tilted no further.
    Flat { foot: Segment },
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
    /// The most force that it may use.
    pub force: f32,
    /// The place in the list of the contact that it keeps. `None` for what may be missed without a word.
    pub contact: Option<usize>,
}

impl Goal {
    /// How far it has the say over a hand, from 0 to 1.
    pub fn claim_on(&self, side: Side) -> f32 {
        let has_hand = match self.aim {
            Aim::Height { part, .. } => part == Segment::Hand(side).part() || part == Segment::Forearm(side).part(),
            Aim::OnBody { side: ours, .. } => ours == side,
            Aim::Place { .. } | Aim::Flat { .. } | Aim::Hands { .. } | Aim::Reach { .. } => false,
        };
        if has_hand { self.weight } else { 0.0 }
    }
}

pub struct Plan {
    /// For each frame.
    pub goals: Vec<Vec<Goal>>,
    /// The contacts that are not tried, since the trunk is in the way.
    pub blocked: Vec<Miss>,
}

pub struct Planner<'a> {
    pub shape: &'a BoundBody,
    pub transfer: &'a Transfer<'a>,
    pub survey: &'a Survey<'a>,
    pub hull: &'a Hull,
    pub palms: PerSide<Option<Palm>>,
    pub leg: f32,
    pub times: &'a [f32],
    /// The target's frames before any contact is kept, and its joints in them.
    pub frames: &'a [Pose],
    pub free: &'a [PerSegment<Vec3A>],
}

impl Planner<'_> {
    pub fn plan(&self, contacts: &[ClipContact], reaching: &[RetargetedLimb]) -> Plan {
        let mut blocked = Vec::new();
        let mut goals = vec![Vec::new(); self.times.len()];
        for (index, contact) in contacts.iter().enumerate() {
            let frames_between = |from: f32, to: f32| {
                self.times.partition_point(|&time| time < from)..self.times.partition_point(|&time| time <= to)
            };
            let held = frames_between(contact.from, contact.to);
            if held.is_empty() {
                continue;
            }
            let is_on_body = ON_BODY.iter().any(|&(support, _)| support == contact.on);
            let ease = if is_on_body { ON_BODY_EASE_SECONDS } else { EASE_SECONDS };
            let eased = frames_between(contact.from - ease, contact.to + ease);
            let (part, segment) = (contact.part, Segment::pivot_of(contact.part));
            let lasting =
                if held.len() == self.times.len() { 1.0 } else { smoothstep(GRAZE, REST, contact.to - contact.from) };
            let force = match segment {
                Segment::Foot(_) => END_FORCE,
                Segment::Hand(_) => END_FORCE * lasting,
                Segment::Shin(_) => KNEE_FORCE * lasting,
                Segment::Pelvis => SEAT_FORCE * lasting,
                _ => OTHER_FORCE * lasting,
            };
            let eased_weight = |frame: usize| {
                smoothstep(ease, 0.0, (contact.from - self.times[frame]).max(self.times[frame] - contact.to))
            };
            let mut add = |strength: f32, is_reported: bool, aim: &dyn Fn(usize) -> Option<Aim>| {
                for frame in eased.clone() {
                    let weight = strength * eased_weight(frame);
                    let contact = (is_reported && force >= KNEE_FORCE && held.contains(&frame)).then_some(index);
                    goals[frame].extend(aim(frame).map(|aim| Goal {
                        aim,
                        weight,
                        force: force * weight * weight,
                        contact,
                    }));
                }
            };

            match (contact.on, segment) {
                (Support::Floor, _) => {
                    add(1.0, true, &|frame| self.height(part, frame, &held));
                    match segment {
                        Segment::Foot(_) => add(1.0, true, &self.place(segment, held.clone(), true)),
                        Segment::Hand(_) => {
                            add(self.stillness(segment, held.clone()), false, &self.place(segment, held.clone(), true))
                        }
                        Segment::Shin(_) => add(
                            KNEE_WEIGHT * self.stillness(segment, held.clone()),
                            false,
                            &self.place(segment, held.clone(), true),
                        ),
                        _ => {}
                    }
                }
                (Support::Place, _) => add(1.0, true, &self.place(segment, held.clone(), false)),
                (Support::OtherHand, Segment::Hand(_)) => add(1.0, true, &|frame| self.hands(frame)),
                (support, Segment::Hand(side)) => {
                    let middle = held.start.midpoint(held.end - 1);
                    let Some(aim) = self.on_body(side, support, middle) else { continue };
                    match aim(middle).and_then(|aim| self.depth_behind_trunk(aim, middle)) {
                        Some(distance) => {
                            blocked.push(Miss { contact: contact.clone(), time: self.times[middle], distance })
                        }
                        None => add(1.0, true, &aim),
                    }
                }
                _ => {}
            }
            if let (Support::Floor, Segment::Foot(_)) = (contact.on, segment) {
                for frame in eased {
                    goals[frame].push(self.flat(segment, frame, eased_weight(frame)));
                }
            }
        }
        for (frame, goals) in goals.iter_mut().enumerate() {
            let aims = reaching.iter().filter_map(|&limb| self.reach(limb, frame));
            goals.extend(aims.map(|aim| Goal { aim, weight: REACH_WEIGHT, force: KNEE_FORCE, contact: None }));
        }
        Plan { goals, blocked }
    }

    /// How deep in the trunk an arm would be on its way to a leg that a big belly hides. `None` if the way is clear.
    fn depth_behind_trunk(&self, aim: Aim, frame: usize) -> Option<f32> {
        let Aim::OnBody { side, segment: Segment::Thigh(_) | Segment::Shin(_), carrier, point } = aim else {
            return None;
        };
        let target = &self.transfer.target;
        let pose = target.posed(&self.frames[frame]);
        let shoulder = pose.position(self.hull.joints[Segment::UpperArm(side)]?);
        let forearm = shoulder.lerp(target.carried(&pose, carrier, point), FOREARM_ON_REACH);
        let (_, gap) = self.shape.nearest(target.skeleton, &pose, forearm, |role| Role::TRUNK.contains(&role))?;
        Some(-gap.distance).filter(|&depth| depth > BURIED * self.leg)
    }

    /// As high as the source has it, so that a foot comes down and leaves as it does there. Where the source is higher
    /// than a touch can be, the contact is the artist's, and the part is brought down.
    fn height(&self, part: BodyPart, frame: usize, held: &Range<usize>) -> Option<Aim> {
        let theirs = |frame: usize| self.survey.moments[frame].height(part).max(0.0);
        let when_held = theirs(frame.clamp(held.start, held.end - 1));
        let height = if when_held.is_finite() {
            (theirs(frame) - when_held * smoothstep(ON_FLOOR, 2.0 * ON_FLOOR, when_held)).max(0.0)
        } else {
            0.0
        };
        height.is_finite().then_some(Aim::Height { part, height: height * self.leg })
    }

    /// A sole that is flat on the floor in the source stays so. One that rolls there is free to roll further.
    fn flat(&self, foot: Segment, frame: usize, weight: f32) -> Goal {
        let tilt = self.survey.moments[frame].tilt(foot, self.transfer.source.up());
        let weight = weight * smoothstep(ROLLING_FOOT, FLAT_FOOT, tilt);
        Goal { aim: Aim::Flat { foot }, weight, force: FLAT_FORCE * weight * weight, contact: None }
    }

    /// From 1, for a joint that stays where it is in the source, to 0.
    fn stillness(&self, segment: Segment, held: Range<usize>) -> f32 {
        let seconds = self.times[held.end - 1] - self.times[held.start];
        let steps =
            self.survey.moments[held].windows(2).map(|pair| pair[0].joints[segment].distance(pair[1].joints[segment]));
        smoothstep(SLIDING_SPEED, RESTING_SPEED, steps.sum::<f32>() / self.survey.leg / seconds.max(f32::MIN_POSITIVE))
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
