//! Which bones of a branch are the shoulder, the elbow and the wrist, or the hip, the knee and the ankle.
//!
//! The search is exhaustive. Every choice of three gets a [`SplitScore`]: the two segments should be of like length,
//! should span most of the branch, and should skip only bones that lie straight along them, as twist bones do. Names
//! add to the score, and where they spell out the whole limb they say which choices there are.

use glam::Vec3A;

use super::anatomy::Anatomy;
use super::fingers;
use super::limbs::LimbBones;
use super::named::{Allowed, LimbKind};
use super::names::Hint;
use super::score::{Score, SkipCost, SplitScore};
use super::weights::{doubt, split};
use crate::model::JointId;
use crate::model::math::along_segment;

/// Bones of a line that are considered. A tentacle has more, and is no arm.
const MAX_LINE: usize = 16;

/// Something for each of a limb's three joints. By default it is the joint's place in a [`Line`].
#[derive(Clone, Copy)]
pub struct Split<T = usize> {
    pub upper: T,
    lower: T,
    end: T,
}

pub type SplitHints = Split<&'static [Hint]>;

pub const ARM_HINTS: SplitHints =
    Split { upper: &[Hint::UpperArm, Hint::Arm], lower: &[Hint::LowerArm], end: &[Hint::Hand] };
pub const LEG_HINTS: SplitHints =
    Split { upper: &[Hint::UpperLeg, Hint::Hips], lower: &[Hint::LowerLeg, Hint::Leg], end: &[Hint::Foot] };

/// The bones of a branch's main line, and their places followed by the place where the last one ends.
pub struct Line {
    pub bones: Vec<JointId>,
    pub points: Vec<Vec3A>,
    /// The fingers all start at one point well beyond the last bone: that is the wrist, and the bone is the forearm.
    pub lacks_hand: bool,
    kind: LimbKind,
    /// Where the names spell out the limb.
    allowed: Option<Allowed>,
}

/// The three places that scored best.
#[derive(Clone, Copy)]
pub struct Choice {
    pub places: Split,
    is_close_call: bool,
}

impl Line {
    /// `route` is the top of the branch, and any bones after it that the names lead through.
    pub fn new(anatomy: &Anatomy, route: &[JointId], kind: LimbKind) -> Self {
        let led = route.len() - 1;
        let mut bones = [&route[..led], &anatomy.main_line(route[led])].concat();
        bones.truncate(led + MAX_LINE);
        let fork = (led..bones.len()).find(|&place| kind == LimbKind::Arm && fingers::forks(anatomy, bones[place]));
        bones.truncate(fork.map_or(bones.len(), |fork| fork + 1));
        let is_marker = |joint: JointId| {
            anatomy.is_tip(joint) || anatomy.names[joint].has(Hint::Control) && !anatomy.deforms(joint)
        };
        let kept = bones.iter().rposition(|&joint| !is_marker(joint)).map_or(1, |last| last + 1);
        bones.truncate(kept);
        let last = bones[kept - 1];
        let mut lacks_hand = false;
        let end = if fork.is_some() {
            let roots = fingers::chains(anatomy, last);
            let span = anatomy.at(last).distance(anatomy.at(bones[kept.saturating_sub(2)]));
            lacks_hand = kept > 1
                && roots.iter().map(|chain| anatomy.at(chain[0])).any(|start| {
                    let shared =
                        roots.iter().filter(|chain| anatomy.at(chain[0]).distance(start) < 0.01 * span).count();
                    shared >= 3 && start.distance(anatomy.at(last)) > 0.6 * span
                });
            Some(roots.iter().map(|chain| anatomy.at(chain[0])).sum::<Vec3A>() / roots.len().max(1) as f32)
        } else {
            let marker = anatomy.skeleton.children(last).find(|&child| anatomy.names[child].has(Hint::Tip));
            marker.map(|marker| anatomy.at(marker)).or(anatomy.far_end(last))
        };
        let mut points: Vec<Vec3A> = bones.iter().map(|&joint| anatomy.at(joint)).collect();
        points.extend(end.filter(|end| *end != anatomy.at(last)));
        let allowed = if led > 0 { Allowed::in_line(anatomy, &bones, kind) } else { None };
        lacks_hand &= allowed.as_ref().is_none_or(|allowed| allowed.end.is_empty());
        Self { bones, points, lacks_hand, kind, allowed }
    }

    fn allows(&self, places: Split) -> bool {
        let by_names = self.allowed.as_ref().is_none_or(|allowed| {
            allowed.upper.contains(&places.upper)
                && allowed.lower.contains(&places.lower)
                && (allowed.end.is_empty() || allowed.end.contains(&places.end))
        });
        by_names && (!self.lacks_hand || places.lower + 1 == self.bones.len())
    }

    /// The best three places. The end may be past the last bone. `start_cost` judges the upper one.
    pub fn split(&self, anatomy: &Anatomy, hints: SplitHints, start_cost: impl Fn(usize) -> f32) -> Option<Choice> {
        let count = self.points.len();
        let splits = (0..count).flat_map(|upper| {
            (upper + 1..count).flat_map(move |lower| (lower + 1..count).map(move |end| Split { upper, lower, end }))
        });
        let score = |places: Split| (self.score(anatomy, places, hints, start_cost(places.upper)).total(), places);
        let scored: Vec<_> =
            splits.filter(|&places| self.allows(places)).map(score).filter(|(total, _)| total.is_finite()).collect();
        // Of equal scores the first wins: the bone nearest to the body.
        let (best, places) =
            scored.iter().copied().reduce(|best, next| if next.0 > best.0 + split::TIE { next } else { best })?;
        let near = doubt::SAME_PLACE * self.points[places.upper].distance(self.points[places.lower]);
        let is_elsewhere = |other: Split| {
            let pairs = [(places.upper, other.upper), (places.lower, other.lower), (places.end, other.end)];
            pairs.into_iter().any(|(ours, theirs)| self.points[ours].distance(self.points[theirs]) > near)
        };
        let has_rival = scored.iter().any(|&(total, other)| total > best - doubt::SPLIT_LEAD && is_elsewhere(other));
        let has_bone_to_spare = places.end == self.bones.len() && places.lower > places.upper + 1;
        let is_close_call = self.allowed.is_none() && (has_rival || has_bone_to_spare);
        Some(Choice { places, is_close_call })
    }

    fn score(&self, anatomy: &Anatomy, places: Split, hints: SplitHints, start: f32) -> SplitScore {
        let whole = anatomy.extent[self.bones[0]].max(f32::MIN_POSITIVE);
        let upper = self.points[places.upper].distance(self.points[places.lower]);
        let lower = self.points[places.lower].distance(self.points[places.end]);
        let skips = |from: usize, to: usize| {
            (from + 1..to).map(move |place| self.skip_cost(anatomy, from, to, place, upper + lower))
        };
        SplitScore {
            span: split::SPAN * ((upper + lower) / whole).min(split::MAX_SPAN),
            imbalance: split::IMBALANCE * (upper / lower).ln().abs(),
            start,
            skipped: skips(places.upper, places.lower).chain(skips(places.lower, places.end)).collect(),
            upper_name: self.name_score(anatomy, places.upper, hints.upper, hints),
            lower_name: self.name_score(anatomy, places.lower, hints.lower, hints),
            end_name: self.name_score(anatomy, places.end, hints.end, hints),
        }
    }

    /// For the bone at `place`, in the segment between `from` and `to` of a limb of this length.
    fn skip_cost(&self, anatomy: &Anatomy, from: usize, to: usize, place: usize, length: f32) -> SkipCost {
        let (fraction, off) = along_segment(self.points[from], self.points[to], self.points[place]);
        let is_at_end =
            fraction > split::END_OF_SEGMENT || (fraction > split::END_OF_BRANCH && to == self.points.len() - 1);
        let misplaced = if is_at_end { split::SKIPPED_AT_END } else { split::SKIPPED_INSIDE };
        let is_twist = anatomy.names[self.bones[place]].has_any(&[Hint::Twist, Hint::Helper]);
        let mut bend = split::SKIPPED_BEND * off / length;
        if self.kind == LimbKind::Leg && self.allowed.as_ref().is_some_and(|allowed| allowed.end.contains(&to)) {
            bend = bend.min(split::SKIPPED_HOCK);
        }
        SkipCost { bend, place: if is_twist { 0.0 } else { misplaced } }
    }

    /// For the bone at `place`, as the joint whose hints are `sought`.
    fn name_score(&self, anatomy: &Anatomy, place: usize, sought: &[Hint], all: SplitHints) -> f32 {
        let Some(&joint) = self.bones.get(place) else { return split::NO_BONE };
        let name = &anatomy.names[joint];
        let any_joint = [all.upper, all.lower, all.end, &[Hint::Toes, Hint::Collar]];
        if name.has_any(&[Hint::Twist, Hint::Helper]) {
            split::TWIST_NAME
        } else if name.has_any(sought) {
            split::NAME_AGREES
        } else if any_joint.iter().any(|hints| name.has_any(hints)) {
            split::NAME_DISAGREES
        } else {
            0.0
        }
    }

    pub fn limb(&self, choice: Option<Choice>) -> LimbBones {
        let split = choice.map(|choice| choice.places);
        let bone = |place: usize| self.bones.get(place).copied();
        let places = split.unwrap_or(Split { upper: 0, lower: 1, end: self.points.len() - 1 });
        LimbBones {
            root: self.bones[0],
            collar: None,
            upper: bone(places.upper),
            lower: bone(places.lower),
            end: split.and_then(|split| bone(split.end)),
            toes: None,
            tip: self.points[places.end],
            is_close_call: choice.is_some_and(|choice| choice.is_close_call),
        }
    }
}
