//! When the source touches what. Lengths are in lengths of its leg, and times in seconds.

use rigsmith_core::Side;
use rigsmith_core::internal::document::{BodyPart, Choice, ClipContact, Support};
use rigsmith_core::internal::model::SIDES;

use super::segments::Segment;
use super::survey::{ON_BODY, Survey};

/// A part this near the floor is on it. One that is further under it is on a stair that goes down, or in water.
pub const ON_FLOOR: f32 = 0.035;
const UNDER_FLOOR: f32 = -0.2;
/// A shin's skin can come near the floor at the ankle, and a forearm's at the wrist. The joint must be low too.
const LOW_JOINT: f32 = 0.22;
/// A foot off the floor stands on something when it goes slower than this, for this long.
const STILL: f32 = 0.05;
const LEAST_STANCE: f32 = 0.15;
/// Hands whose knuckles are within this many lengths of a hand hold each other, or one thing.
const TOGETHER: f32 = 1.1;
/// A knuckle within this many lengths of a hand from the skin, and moving over it slower than this, rests on it.
const ON_SKIN: f32 = 0.24;
const RESTING: f32 = 0.35;
const LEAST_REST: f32 = 0.25;
/// A touch that is broken for less than this is one touch.
const LEAST_GAP: f32 = 0.07;

pub fn contacts(survey: &Survey, times: &[f32]) -> Vec<ClipContact> {
    let moments = &survey.moments;
    let mut all = Vec::new();
    let mut add = |part: BodyPart, on: Support, least: f32, touches: &dyn Fn(usize) -> bool| {
        let contact = |(from, to)| ClipContact { part, on, from, to, ..ClipContact::default() };
        let is_whole = |from: f32, to: f32| from == times[0] && to == times[times.len() - 1];
        all.extend(
            runs(times, touches)
                .into_iter()
                .filter(|&(from, to)| to - from >= least || is_whole(from, to))
                .map(contact),
        );
    };
    // Of a frame and the next, or at the end of the one before.
    let speed = |frame: usize, place: &dyn Fn(usize) -> Option<glam::Vec3A>| {
        let first = frame.min(times.len().checked_sub(2)?);
        Some(place(first)?.distance(place(first + 1)?) / survey.leg / (times[first + 1] - times[first]))
    };
    let is_down = |frame: usize, part: BodyPart| {
        let pivot = Segment::pivot_of(part);
        let is_middle_joint = matches!(pivot, Segment::Shin(_) | Segment::Forearm(_));
        let moment = &moments[frame];
        (UNDER_FLOOR..ON_FLOOR).contains(&moment.height(part))
            && !(is_middle_joint && survey.hull.height(moment.joints[pivot]) > LOW_JOINT * survey.leg)
    };
    for &part in BodyPart::ALL {
        add(part, Support::Floor, 0.0, &|frame| is_down(frame, part));
    }
    for side in SIDES {
        let (foot, hand) = (Segment::Foot(side), Segment::Hand(side));
        let is_still =
            |frame: usize| speed(frame, &|frame| Some(moments[frame].joints[foot])).is_some_and(|speed| speed < STILL);
        if survey.hull.joints[foot].is_some() {
            add(foot.part(), Support::Place, LEAST_STANCE, &|frame| !is_down(frame, foot.part()) && is_still(frame));
        }
        let Some(palm) = survey.palms[side] else { continue };
        let are_together = |frame: usize| {
            let palms = moments[frame].palms;
            palms.left.zip(palms.right).is_some_and(|(left, right)| left.distance(right) < TOGETHER * palm.hand_length)
        };
        if side == Side::Left {
            add(hand.part(), Support::OtherHand, 0.0, &are_together);
        }
        let rests_on = |frame: usize| {
            let near = ON_BODY
                .iter()
                .filter_map(|&(support, segments)| Some((support, survey.nearest(&moments[frame], side, segments)?)));
            let (support, nearest) = near.min_by_key(|(_, nearest)| nearest.gap().to_bits())?;
            let over_skin =
                speed(frame, &|frame| survey.palm_on(&moments[frame], side, nearest.segment)).unwrap_or(0.0);
            let rests =
                nearest.gap() < ON_SKIN * palm.hand_length && over_skin < RESTING && !is_down(frame, hand.part());
            rests.then_some(support)
        };
        let supports: Vec<Option<Support>> = (0..times.len()).map(rests_on).collect();
        for (support, _) in ON_BODY {
            add(hand.part(), support, LEAST_REST, &|frame| supports[frame] == Some(support));
        }
    }
    all
}

/// The first and the last time of each run of frames.
fn runs(times: &[f32], holds: &dyn Fn(usize) -> bool) -> Vec<(f32, f32)> {
    let mut runs: Vec<(f32, f32)> = Vec::new();
    for frame in (0..times.len()).filter(|&frame| holds(frame)) {
        match runs.last_mut() {
            Some((_, end)) if *end == times[frame.saturating_sub(1)] || times[frame] - *end < LEAST_GAP => {
                *end = times[frame]
            }
            _ => runs.push((times[frame], times[frame])),
        }
    }
    runs
}
