//! Keep Contacts: what the source touches, the target touches too, with its own skin.
//!
//! The source is surveyed frame by frame, and its touches become goals. Each frame is then corrected twice. The first
//! corrections are smoothed over time, and the second stay near to those, so that the body prepares for a touch and
//! does not snap to it.

mod correction;
mod detect;
mod goals;
mod hull;
mod linear;
mod mobility;
mod segments;
mod solve;
mod survey;

use glam::Vec3A;
use rigsmith_core::internal::body::BoundBody;
use rigsmith_core::internal::document::{ClipContact, ClipSource};
use rigsmith_core::internal::model::{Character, Clip, PerSide, Pose, Posed, Role};

use self::correction::{Body, Correction};
use self::goals::{Plan, Planner};
use self::hull::Hull;
use self::mobility::mobilities;
use self::segments::PerSegment;
use self::solve::{Solver, Task};
use self::survey::{Palm, Survey};
use super::followers::Followers;
use super::transfer::Transfer;
use super::{Figure, clear_arms, play};

/// How many frames of a clip show which skin can be lowest in it.
const SAMPLED_POSES: usize = 10;
/// The standard deviation of the smoothing, in seconds, and how many of those it reaches.
const SMOOTHING: f32 = 0.07;
const SMOOTHING_REACH: f32 = 2.5;
/// The share of each force that the second correction has. With more, it would bring back what smoothing took out.
const LAST_EFFORT: f32 = 0.2;
/// The share of their mobility that the pelvis and the back have in it. A quick change belongs in the limbs, which are light.
const LAST_TRUNK_SHARE: f32 = 0.12;
/// In lengths of the leg: a source that is deeper in the floor than the first means to be, and a contact that lacks
/// more than the second is out of reach.
const STRAY_DEPTH: f32 = 0.1;
const OUT_OF_REACH: f32 = 0.03;

#[derive(Clone, Debug, Default)]
pub struct KeptContacts {
    /// The artist's, or else those that were found.
    pub contacts: Vec<ClipContact>,
    pub misses: Vec<Miss>,
}

impl KeptContacts {
    pub fn shift(&mut self, seconds: f32) {
        self.contacts.iter_mut().for_each(|contact| contact.shift(seconds));
        for miss in &mut self.misses {
            miss.contact.shift(seconds);
            miss.time += seconds;
        }
    }
}

/// A contact that the body cannot reach, at its worst.
#[derive(Clone, Debug)]
pub struct Miss {
    pub contact: ClipContact,
    pub time: f32,
    /// In the target's units.
    pub distance: f32,
}

/// Whether two files hold one character, whose clips need no fitting.
pub fn is_same_body(a: &Character, b: &Character) -> bool {
    let positions = |character| Character::parts(character).map(|(_, part)| &part.positions);
    a.parts().next().is_some() && positions(a).eq(positions(b))
}

/// Corrects the target's frames. `None`, with nothing changed, unless both have legs.
pub fn keep(
    transfer: &Transfer,
    shape: &BoundBody,
    clip: &Clip,
    times: &[f32],
    settings: &ClipSource,
    frames: &mut [Pose],
) -> Option<KeptContacts> {
    let target = &transfer.target;
    let leg = target.leg_length()?;
    let survey = survey(transfer, clip, times)?;
    let posed = |local: &Pose| target.posed(local);
    let samples: Vec<Posed> = frames.iter().step_by(frames.len().div_ceil(SAMPLED_POSES)).map(posed).collect();
    let hull = Hull::new(target, transfer.hips, &transfer.followers, leg, &samples);
    let palms = PerSide::from_fn(|side| Palm::of(target, side));
    let joints_in = |pose: Posed| {
        PerSegment::from_fn(|segment| hull.joints[segment].map_or(Vec3A::ZERO, |joint| pose.position(joint)))
    };
    let free: Vec<_> = frames.iter().map(posed).map(joints_in).collect();
    let contacts = settings.contacts.clone().unwrap_or_else(|| detect::contacts(&survey, times));
    let planner = Planner { shape, transfer, survey: &survey, hull: &hull, palms, leg, times, frames, free: &free };
    let Plan { goals, blocked } = planner.plan(&contacts, &settings.keep_reach);

    let is_free = |frame: usize, side| 1.0 - goals[frame].iter().map(|goal| goal.claim_on(side)).fold(0.0, f32::max);
    clear_arms(Figure { character: target.character, roles: target.roles }, shape, frames, is_free);

    let body = Body::new(transfer, hull.joints, leg);
    let solver = Solver { body: &body, hull: &hull, palms, mobilities: mobilities(target, &hull, leg) };
    let mut pose = target.pose.clone();
    let mut solve = |frame: usize, local: &mut Pose, prior: &Correction, correction: &mut Correction, is_last: bool| {
        let depth = (-survey.moments[frame].lowest() - STRAY_DEPTH).max(0.0) * 2.0;
        let lacks = solver.solve(
            &Task {
                base: &body.base(posed(local)),
                goals: &goals[frame],
                depth,
                prior,
                effort: if is_last { LAST_EFFORT } else { 1.0 },
                trunk_share: if is_last { LAST_TRUNK_SHARE } else { 1.0 },
            },
            correction,
            &mut pose,
        );
        if is_last {
            local.clone_from(&pose.local);
        }
        lacks
    };
    let mut corrections = Vec::with_capacity(frames.len());
    let mut correction = Correction::default();
    for (frame, local) in frames.iter_mut().enumerate() {
        solve(frame, local, &Correction::default(), &mut correction, false);
        corrections.push(correction);
    }
    let mut worst: Vec<Option<Miss>> = vec![None; contacts.len()];
    for (frame, local) in frames.iter_mut().enumerate() {
        let prior = smoothed(&corrections, times, frame);
        for (index, lack) in solve(frame, local, &prior, &mut prior.clone(), true) {
            if lack > OUT_OF_REACH && worst[index].as_ref().is_none_or(|miss| lack * leg > miss.distance) {
                worst[index] =
                    Some(Miss { contact: contacts[index].clone(), time: times[frame], distance: lack * leg });
            }
        }
    }
    Some(KeptContacts { contacts, misses: worst.into_iter().flatten().chain(blocked).collect() })
}

fn survey<'a>(transfer: &'a Transfer, clip: &Clip, times: &[f32]) -> Option<Survey<'a>> {
    let source = &transfer.source;
    let (hips, leg) = (source.roles.get(Role::Hips)?, source.leg_length()?);
    let sampled: Vec<f32> = times.iter().copied().step_by(times.len().div_ceil(SAMPLED_POSES)).collect();
    let mut samples = Vec::new();
    play(source.character, clip, &sampled, |pose| samples.push(pose.clone()));
    let mut hull = Hull::new(source, hips, &Followers::find(source, hips, false), leg, &samples);
    hull.floor += transfer.rest_lift.dot(source.up());
    let mut survey = Survey::new(source, hull, leg);
    play(source.character, clip, times, |pose| survey.add(pose));
    survey.settle_floor();
    Some(survey)
}

/// The Gaussian mean of the corrections round a frame.
fn smoothed(corrections: &[Correction], times: &[f32], frame: usize) -> Correction {
    let reach = SMOOTHING_REACH * SMOOTHING;
    let near = times.partition_point(|&time| time < times[frame] - reach)
        ..times.partition_point(|&time| time <= times[frame] + reach);
    let weight = |other: usize| (-0.5 * ((times[other] - times[frame]) / SMOOTHING).powi(2)).exp();
    let total: f32 = near.clone().map(weight).sum();
    let mut mean = Correction::default();
    near.for_each(|other| mean.add_scaled(&corrections[other], weight(other) / total));
    mean
}
