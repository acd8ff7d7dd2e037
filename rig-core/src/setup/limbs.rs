//! Which bones of a branch are the shoulder, the elbow and the wrist, or the hip, the knee and the ankle.
//!
//! The search is exhaustive. Every choice of three gets a [`SplitScore`]: the two segments should be of like length,
//! should span most of the branch, and should skip only bones that lie straight along them, as twist bones do. Names
//! add to the score, and where they spell out the whole limb they say which choices there are.

use glam::Vec3A;

use super::anatomy::Anatomy;
use super::fingers;
use super::mapping::Mapping;
use super::named::{Allowed, LimbKind};
use super::names::Hint;
use super::score::{Score, SkipCost, SplitScore};
use super::weights::{doubt, split};
use crate::model::math::{along_segment, reject};
use crate::model::{JointId, Role, Side};

/// Bones of a line that are considered. A tentacle has more, and is no arm.
const MAX_LINE: usize = 16;

#[derive(Clone, Debug)]
pub struct LimbBones {
    /// The branch's first bone.
    pub root: JointId,
    pub collar: Option<JointId>,
    pub upper: Option<JointId>,
    pub lower: Option<JointId>,
    pub end: Option<JointId>,
    pub toes: Option<JointId>,
    /// Where the lower segment ends, also when no bone is there.
    pub tip: Vec3A,
    /// Other bones would do nearly as well for its joints.
    pub is_close_call: bool,
}

impl LimbBones {
    pub fn top(&self) -> JointId {
        self.upper.or(self.end).unwrap_or(self.root)
    }
}

/// Something for each of a limb's three joints. By default it is the joint's place in a [`Line`].
#[derive(Clone, Copy)]
struct Split<T = usize> {
    upper: T,
    lower: T,
    end: T,
}

type SplitHints = Split<&'static [Hint]>;

const ARM_HINTS: SplitHints =
    Split { upper: &[Hint::UpperArm, Hint::Arm], lower: &[Hint::LowerArm], end: &[Hint::Hand] };
const LEG_HINTS: SplitHints =
    Split { upper: &[Hint::UpperLeg, Hint::Hips], lower: &[Hint::LowerLeg, Hint::Leg], end: &[Hint::Foot] };

/// The bones of a branch's main line, and their places followed by the place where the last one ends.
struct Line {
    bones: Vec<JointId>,
    points: Vec<Vec3A>,
    /// The fingers all start at one point well beyond the last bone: that is the wrist, and the bone is the forearm.
    lacks_hand: bool,
    kind: LimbKind,
    /// Where the names spell out the limb.
    allowed: Option<Allowed>,
}

/// The three places that scored best.
#[derive(Clone, Copy)]
struct Choice {
    places: Split,
    is_close_call: bool,
}

impl Line {
    /// `route` is the top of the branch, and any bones after it that the names lead through.
    fn new(anatomy: &Anatomy, route: &[JointId], kind: LimbKind) -> Self {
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
    fn split(&self, anatomy: &Anatomy, hints: SplitHints, start_cost: impl Fn(usize) -> f32) -> Option<Choice> {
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

    fn limb(&self, choice: Option<Choice>) -> LimbBones {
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

/// `route` starts at the top of the arm, and `opposite` is the top of the other.
pub fn arm(anatomy: &Anatomy, route: &[JointId], opposite: JointId) -> LimbBones {
    let top = route[0];
    let line = Line::new(anatomy, route, LimbKind::Arm);
    if anatomy.is_named(top, &[Hint::Hand]) {
        return LimbBones { upper: None, lower: None, end: Some(top), ..line.limb(None) };
    }
    let last = line.bones[line.bones.len() - 1];
    if line.bones.len() < 3
        && fingers::forks(anatomy, last)
        && !line.lacks_hand
        && !anatomy.names[last].has(Hint::LowerArm)
    {
        // A hand alone, or on a forearm, as in VR.
        let lower = line.bones.len().checked_sub(2).map(|place| line.bones[place]);
        return LimbBones { upper: None, lower, end: Some(last), ..line.limb(None) };
    }
    let middle = anatomy.at(top).midpoint(anatomy.at(opposite));
    let whole = anatomy.extent[top];
    let start_cost = |place: usize| {
        let is_at_breastbone = line.points[place].distance(middle) < split::BREASTBONE_RADIUS * whole;
        if is_at_breastbone { split::AT_BREASTBONE } else { 0.0 }
    };
    let split = line.split(anatomy, ARM_HINTS, start_cost);
    let before = &line.bones[..split.map_or(0, |choice| choice.places.upper)];
    let collar = before.iter().copied().zip(line.points.windows(2)).max_by_key(|&(joint, ends)| {
        (
            anatomy.mass[joint] > 0.0,
            // MMD puts a helper of no length at each end of the collar bone.
            ends[0].distance(ends[1]) > 1e-3 * whole,
            anatomy.names[joint].has_any(&[Hint::Collar, Hint::Shoulder]),
            std::cmp::Reverse(joint),
        )
    });
    let collar = collar.map(|(joint, _)| joint).filter(|&joint| anatomy.is_bone[joint]);
    LimbBones { collar: collar.or_else(|| loose_collar(anatomy, top)), ..line.limb(split) }
}

/// A collar bone that is beside its arm and not over it, as when only a rig's deforming bones were exported.
fn loose_collar(anatomy: &Anatomy, top: JointId) -> Option<JointId> {
    let side = anatomy.names[top].side?;
    let is_collar = |&joint: &JointId| {
        anatomy.names[joint].side == Some(side)
            && anatomy.is_named(joint, &[Hint::Collar, Hint::Shoulder])
            && anatomy.deforms(joint)
            && anatomy.depth[joint] <= 2
            && (split::BREASTBONE_RADIUS..split::LOOSE_COLLAR)
                .contains(&(anatomy.distance(joint, top) / anatomy.extent[top]))
    };
    // Beside an arm that hangs from the chest, such a bone is a pad or a helper.
    let parent = anatomy.skeleton.parent(top);
    let is_loose = parent.is_none_or(|parent| anatomy.distance(parent, top) > anatomy.extent[top]);
    if is_loose { anatomy.skeleton.joints().find(is_collar) } else { None }
}

/// `limbs` are the first bones of all arms and legs.
pub fn leg(anatomy: &Anatomy, route: &[JointId], up: Vec3A, limbs: &[JointId]) -> LimbBones {
    let top = route[0];
    let mut line = Line::new(anatomy, route, LimbKind::Leg);
    let loose_foot = loose_foot(anatomy, &line, up, limbs);
    if let Some(foot) = loose_foot {
        line.points.truncate(line.bones.len());
        line.points.push(anatomy.at(foot));
    }
    let dropped = |place: usize| {
        split::DROPPED_HIP * (line.points[0] - line.points[place]).dot(up).max(0.0) / anatomy.extent[top]
    };
    let mut leg = line.limb(line.split(anatomy, LEG_HINTS, dropped));
    if leg.lower.is_some() {
        leg.end = leg.end.or(loose_foot);
    }
    leg.toes = leg.end.and_then(|foot| {
        let is_toes = |&child: &JointId| {
            let is_out = reject(anatomy.at(child) - anatomy.at(foot), up).length() > 0.02 * anatomy.extent[top];
            let is_real = anatomy.names[child].has(Hint::Toes) || anatomy.deforms(child) || anatomy.depth[child] > 1;
            is_out
                && is_real
                && !anatomy.is_tip(child)
                && !anatomy.names[child].has_any(&[Hint::Control, Hint::Accessory, Hint::Helper, Hint::Twist])
        };
        // Daz and Rigify put a bone or two between the ankle and the toes.
        let named =
            anatomy.skeleton.subtree(foot).skip(1).filter(|&below| anatomy.names[below].has(Hint::Toes)).find(is_toes);
        named.or(anatomy.main_child(foot).filter(is_toes))
    });
    leg
}

/// A foot that is not under its leg: the bone outside all limbs that is nearest to where the leg ends.
fn loose_foot(anatomy: &Anatomy, line: &Line, up: Vec3A, limbs: &[JointId]) -> Option<JointId> {
    let skeleton = anatomy.skeleton;
    let last = line.bones[line.bones.len() - 1];
    let end = line.points[line.points.len() - 1];
    if anatomy.any_named(&line.bones, &[Hint::Foot]) || line.bones.len() < 2 {
        return None;
    }
    let span = line.points[0].distance(anatomy.at(last));
    // With no skin to show where the shin ends, it is taken to repeat the thigh.
    let end = if line.points.len() == 2 && !anatomy.has_skin { 2.0 * end - line.points[0] } else { end };
    let candidates = skeleton.joints().filter(|&joint| {
        let name = &anatomy.names[joint];
        let is_at_end = line.bones.len() == 2 && anatomy.at(joint).distance(end) < 0.2 * span;
        let is_foot = anatomy.mass[joint] > 0.0 || ((name.has(Hint::Foot) || is_at_end) && !name.has(Hint::Control));
        let is_apart = limbs.iter().all(|&limb| !skeleton.carries(limb, joint) && !skeleton.carries(joint, limb));
        let is_below = (anatomy.at(last) - anatomy.at(joint)).dot(up) > 0.4 * span;
        is_foot && is_apart && is_below && anatomy.is_bone[joint] && !anatomy.names[joint].has(Hint::Accessory)
    });
    let side = anatomy.names[last].side;
    let is_its_foot = |joint: JointId| anatomy.is_named(joint, &[Hint::Foot]) && anatomy.names[joint].side == side;
    let nearest = candidates.min_by_key(|&joint| (!is_its_foot(joint), anatomy.at(joint).distance(end).to_bits()))?;
    (anatomy.at(nearest).distance(end) < 1.5 * span).then_some(nearest)
}

/// Gives a role to a bone, if there is one. `hints` are what its name would say.
fn record(anatomy: &Anatomy, mapping: &mut Mapping, role: Role, joint: Option<JointId>, hints: &[Hint], reason: &str) {
    if let Some(joint) = joint {
        mapping.found(role, joint, anatomy.names[joint].has_any(hints), reason);
    }
}

pub fn record_arm(anatomy: &Anatomy, arm: &LimbBones, side: Side, mapping: &mut Mapping) {
    let reason = "It joins the chest to the upper arm.";
    record(anatomy, mapping, Role::Shoulder(side), arm.collar, &[Hint::Collar, Hint::Shoulder], reason);
    let reason = "It starts the long bones of a mirrored pair of branches on the chest.";
    record(anatomy, mapping, Role::UpperArm(side), arm.upper, &[Hint::UpperArm, Hint::Arm, Hint::Shoulder], reason);
    let reason = "It divides the arm into two parts of like length.";
    record(anatomy, mapping, Role::LowerArm(side), arm.lower, &[Hint::LowerArm, Hint::Arm], reason);
    record(anatomy, mapping, Role::Hand(side), arm.end, &[Hint::Hand], "The forearm ends here.");
    if arm.is_close_call {
        for role in [Role::UpperArm(side), Role::LowerArm(side), Role::Hand(side)] {
            mapping.doubt(role, "Other bones of the arm would do nearly as well.");
        }
    }
}

pub fn record_leg(anatomy: &Anatomy, leg: &LimbBones, side: Side, mapping: &mut Mapping) {
    let reason = "It starts one of a mirrored pair of branches that reach the ground.";
    record(anatomy, mapping, Role::UpperLeg(side), leg.upper, &[Hint::UpperLeg, Hint::Leg, Hint::Hips], reason);
    let reason = "It divides the leg into two parts of like length.";
    record(anatomy, mapping, Role::LowerLeg(side), leg.lower, &[Hint::LowerLeg, Hint::Leg], reason);
    let is_loose = leg.end.is_some_and(|end| !anatomy.skeleton.carries(leg.root, end));
    let reason = if is_loose { "It is not under the leg, but the shin ends here." } else { "The shin ends here." };
    record(anatomy, mapping, Role::Foot(side), leg.end, &[Hint::Foot], reason);
    record(anatomy, mapping, Role::Toes(side), leg.toes, &[Hint::Toes], "It continues the foot forwards.");
    if leg.is_close_call {
        for role in [Role::UpperLeg(side), Role::LowerLeg(side), Role::Foot(side)] {
            mapping.doubt(role, "Other bones of the leg would do nearly as well.");
        }
    }
}
