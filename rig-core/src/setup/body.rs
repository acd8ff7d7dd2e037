//! Which pairs of branches are the arms and the legs, and which way the body faces.

use glam::Vec3A;

use super::anatomy::{Anatomy, Pair};
use super::limbs::LimbBones;
use super::mapping::Mapping;
use super::names::Hint;
use super::score::{ArmsScore, FacingVotes, LegsScore, LimbScore, Score};
use super::weights::{self, facing};
use super::{fingers, limbs, trunk};
use crate::model::math::{Bounds, angle_between, reject, smoothstep};
use crate::model::{JointId, PerSide, Role, SIDES, Side, Sided};

const ARM_HINTS: [Hint; 3] = [Hint::UpperArm, Hint::LowerArm, Hint::Hand];
const LEG_HINTS: [Hint; 4] = [Hint::UpperLeg, Hint::Leg, Hint::LowerLeg, Hint::Foot];

/// A humanoid's main parts. Left and right are a guess until the facing is known.
pub struct Layout {
    pub up: Vec3A,
    pub arms: Option<PerSide<LimbBones>>,
    pub legs: Option<PerSide<LimbBones>>,
}

/// `None` when the body is not a humanoid's.
pub fn find(anatomy: &Anatomy, pairs: &[Pair]) -> Option<Mapping> {
    // A body that lies along Z was exported without turning it upright. Half a body must stand.
    let lying =
        || [Vec3A::Z, Vec3A::NEG_Z].into_iter().filter_map(|up| lay_out(anatomy, pairs, up)).find(Layout::is_whole);
    let mut layout = match lay_out(anatomy, pairs, Vec3A::Y) {
        Some(layout) if layout.is_whole() => layout,
        half => lying().or(half)?,
    };
    let is_sure = face_forward(anatomy, &mut layout);
    let mut mapping = Mapping::default();
    for side in SIDES {
        if let Some(arms) = &layout.arms {
            let arm = &arms[side];
            limbs::record_arm(anatomy, arm, side, &mut mapping);
            if let Some(palm) = arm.end.or(arm.lower) {
                fingers::record(anatomy, palm, side, &mut mapping);
            }
        }
        if let Some(legs) = &layout.legs {
            limbs::record_leg(anatomy, &legs[side], side, &mut mapping);
        }
    }
    trunk::record(anatomy, &layout, &mut mapping);
    if !is_sure {
        for role in Role::all().filter(|role| role.side().is_some()) {
            mapping.doubt(role, "Little shows which way the body faces, so check left and right.");
        }
    }
    Some(mapping)
}

impl Layout {
    fn is_whole(&self) -> bool {
        self.arms.is_some() && self.legs.is_some()
    }

    /// From the right limb to the left, level.
    pub fn left(&self, anatomy: &Anatomy) -> Vec3A {
        let span = |pair: &PerSide<LimbBones>| anatomy.at(pair.left.top()) - anatomy.at(pair.right.top());
        reject(self.arms.iter().chain(&self.legs).map(span).sum(), self.up).normalize_or(Vec3A::X)
    }
}

/// How low and how high something goes.
#[derive(Clone, Copy)]
struct Heights {
    bottom: f32,
    top: f32,
}

impl Heights {
    const EMPTY: Self = Self { bottom: f32::MAX, top: f32::MIN };

    fn union(self, other: Self) -> Self {
        Self { bottom: self.bottom.min(other.bottom), top: self.top.max(other.top) }
    }
}

/// `sought` are the hints of the kind of limb that the pair is tried as, and `other` those of the other kind.
fn limb_score(anatomy: &Anatomy, pair: &Pair, sought: &[Hint], other: &[Hint]) -> LimbScore {
    let line = anatomy.main_line(pair.first);
    let named = |hints: &[Hint], factor: f32| if anatomy.any_named(&line, hints) { factor } else { 1.0 };
    let is_accessory = anatomy.any_named(&line[..line.len().min(2)], &[Hint::Accessory, Hint::Control]);
    LimbScore {
        length: anatomy.extent[pair.first],
        bulk: if anatomy.has_skin { anatomy.carried_mass[pair.first].powf(weights::limb::BULK_POWER) } else { 1.0 },
        name_agrees: named(sought, weights::limb::NAME_AGREES),
        name_disagrees: named(other, weights::limb::NAME_DISAGREES),
        accessory: if is_accessory { weights::limb::ACCESSORY } else { 1.0 },
    }
}

/// The pair with the highest score above zero.
fn best<S: Score>(pairs: &[Pair], score: impl Fn(&Pair) -> S) -> Option<Pair> {
    let scored = pairs.iter().map(|pair| (score(pair).total(), *pair)).filter(|&(total, _)| total > 0.0);
    scored.max_by(|(a, _), (b, _)| a.total_cmp(b)).map(|(_, pair)| pair)
}

fn lay_out(anatomy: &Anatomy, pairs: &[Pair], up: Vec3A) -> Option<Layout> {
    let heights = |top: JointId| {
        let levels = anatomy.points_under(top).map(|point| point.dot(up));
        levels.map(|level| Heights { bottom: level, top: level }).fold(Heights::EMPTY, Heights::union)
    };
    let Heights { bottom: floor, top: crown } =
        anatomy.roots.iter().map(|&root| heights(root)).reduce(Heights::union)?;
    let height = crown - floor;
    let middle = |pair: &Pair| anatomy.at(pair.first).midpoint(anatomy.at(pair.second));
    let has_fingers =
        |pair: &Pair| anatomy.main_line(pair.first).into_iter().any(|joint| fingers::forks(anatomy, joint));

    // Long arms on short legs reach the ground too, but another pair then starts lower and reaches as far down.
    let hangs_over_legs = |pair: &Pair| {
        pairs.iter().any(|other| {
            (middle(pair) - middle(other)).dot(up) > weights::arms::MIN_RISE * height
                && !pair.tops().iter().any(|&top| anatomy.skeleton.carries(top, other.first))
                && heights(other.first).bottom < heights(pair.first).bottom
        })
    };
    let is_arm_like = |pair: &Pair| {
        let line = anatomy.main_line(pair.first);
        let named_leg = anatomy.any_named(&line, &LEG_HINTS);
        !named_leg
            && (anatomy.any_named(&line, &ARM_HINTS)
                || (has_fingers(pair) && (middle(pair).dot(up) - floor > 0.7 * height || hangs_over_legs(pair))))
    };
    let legs = best(pairs, |pair| {
        let bottom = heights(pair.first).bottom.max(heights(pair.second).bottom);
        let start = middle(pair).dot(up);
        let stands = bottom - floor < weights::legs::MAX_CLEARANCE * height
            && start - bottom > weights::legs::MIN_DROP * height
            && !is_arm_like(pair);
        LegsScore {
            stands: f32::from(stands),
            limb: limb_score(anatomy, pair, &LEG_HINTS, &ARM_HINTS).total(),
            clearance: 1.0 - weights::legs::CLEARANCE * (bottom - floor) / height,
        }
    });
    let arms = best(pairs, |pair| {
        let is_above = legs.is_none_or(|legs| {
            let is_part_of_leg = legs.tops().iter().any(|&leg| anatomy.skeleton.carries(leg, pair.first));
            !is_part_of_leg && (middle(pair) - middle(&legs)).dot(up) > weights::arms::MIN_RISE * height
        });
        let level = (middle(pair).dot(up) - floor) / height;
        let at_crown = smoothstep(weights::arms::CROWN_START, weights::arms::CROWN_END, level);
        ArmsScore {
            over_legs: f32::from(is_above),
            limb: limb_score(anatomy, pair, &ARM_HINTS, &LEG_HINTS).total(),
            under_crown: 1.0 - at_crown * weights::arms::AT_CROWN,
            fingers: if has_fingers(pair) { weights::arms::FINGERS } else { 1.0 },
        }
    });

    let hang = |pair: &Pair| {
        let end = |top: JointId| {
            anatomy.points_under(top).max_by(|a, b| a.distance(anatomy.at(top)).total_cmp(&b.distance(anatomy.at(top))))
        };
        pair.tops().iter().filter_map(|&top| end(top)).sum::<Vec3A>() * 0.5 - middle(pair)
    };
    let is_human = match (arms, legs) {
        (Some(arms), Some(legs)) => {
            // A beast's spine is level and its legs are square to it; a person's continue it, unless seated.
            let spine = middle(&arms) - middle(&legs);
            let is_upright =
                angle_between(spine, up) < 0.7 && (up == Vec3A::Y || angle_between(spine, hang(&legs)) > 2.6);
            is_upright && heights(arms.first).bottom - floor > 0.03 * height
        }
        (Some(arms), None) => {
            let line = anatomy.main_line(arms.first);
            let spine = anatomy.roots.first().map_or(up, |&root| middle(&arms) - anatomy.at(root));
            !anatomy.any_named(&line, &LEG_HINTS)
                && (anatomy.any_named(&line, &ARM_HINTS) || (has_fingers(&arms) && angle_between(spine, up) < 0.7))
        }
        (None, Some(legs)) => {
            let is_alone =
                pairs.iter().filter(|pair| anatomy.extent[pair.first] > 0.5 * anatomy.extent[legs.first]).count() == 1;
            let width = anatomy.skeleton.size();
            is_alone && angle_between(hang(&legs), -up) < 0.5 && height > 0.8 * width && anatomy.depth[legs.first] >= 3
        }
        (None, None) => false,
    };
    is_human.then(|| Layout {
        up,
        arms: arms.map(|Pair { first, second }| PerSide {
            left: limbs::arm(anatomy, first, second),
            right: limbs::arm(anatomy, second, first),
        }),
        legs: legs.map(|pair| {
            let tops = [pair.tops(), arms.unwrap_or(pair).tops()].concat();
            PerSide { left: pair.first, right: pair.second }.map(|top| limbs::leg(anatomy, top, up, &tops))
        }),
    })
}

/// Puts each limb on its true side. False when the evidence is thin.
fn face_forward(anatomy: &Anatomy, layout: &mut Layout) -> bool {
    let span = |pair: &PerSide<LimbBones>| anatomy.at(pair.left.top()) - anatomy.at(pair.right.top());
    if let (Some(arms), Some(legs)) = (&layout.arms, &mut layout.legs)
        && span(arms).dot(span(legs)) < 0.0
    {
        swap_sides(legs);
    }
    let votes = facing_votes(anatomy, layout).total();
    if votes < 0.0 {
        layout.arms.iter_mut().chain(&mut layout.legs).for_each(swap_sides);
    }
    votes.abs() > facing::SURE
}

fn swap_sides(pair: &mut PerSide<LimbBones>) {
    std::mem::swap(&mut pair.left, &mut pair.right);
}

fn facing_votes(anatomy: &Anatomy, layout: &Layout) -> FacingVotes {
    let forward = layout.left(anatomy).cross(layout.up);
    // Each sign counts in proportion up to `full`, a length at which it is unmistakable.
    let vote = |offset: Vec3A, full: f32| (offset.dot(forward) / full.max(f32::MIN_POSITIVE)).clamp(-1.0, 1.0);
    let bend = |limb: &LimbBones| {
        let (upper, lower) = (anatomy.at(limb.upper?), anatomy.at(limb.lower?));
        let offset = reject(lower - upper, (limb.tip - upper).normalize_or_zero());
        Some(vote(offset, facing::CLEAR_BEND * upper.distance(limb.tip)))
    };
    let foot = |leg: &LimbBones| {
        let ankle = leg.end?;
        let offset = Bounds::of(anatomy.points_under(ankle))?.centre() - anatomy.at(ankle);
        Some(vote(offset, facing::CLEAR_FOOT * anatomy.at(leg.top()).distance(leg.tip)))
    };
    let thumb = |arm: &LimbBones| {
        let thumb = fingers::thumb_offset(anatomy, arm.end?)?;
        Some(vote(thumb.offset, facing::CLEAR_THUMB * thumb.hand_length))
    };
    let leg = |side: Side| layout.legs.as_ref().map(|legs| &legs[side]);
    let arm = |side: Side| layout.arms.as_ref().map(|arms| &arms[side]);
    let knees = PerSide::from_fn(|side| facing::KNEE * leg(side).and_then(bend).unwrap_or(0.0));
    let feet = PerSide::from_fn(|side| facing::FOOT * leg(side).and_then(foot).unwrap_or(0.0));
    let elbows = PerSide::from_fn(|side| facing::ELBOW * arm(side).and_then(bend).unwrap_or(0.0));
    let thumbs = PerSide::from_fn(|side| facing::THUMB * arm(side).and_then(thumb).unwrap_or(0.0));
    let limbs = layout.arms.iter().chain(&layout.legs).flat_map(|pair| pair.iter().zip(SIDES));
    let named: Vec<f32> =
        limbs.filter_map(|(limb, side)| Some(anatomy.names[limb.top()].side?.sign() * side.sign())).collect();
    FacingVotes {
        convention: facing::CONVENTION * forward.z,
        left_knee: knees.left,
        left_foot: feet.left,
        right_knee: knees.right,
        right_foot: feet.right,
        left_elbow: elbows.left,
        left_thumb: thumbs.left,
        right_elbow: elbows.right,
        right_thumb: thumbs.right,
        names: facing::NAMES * named.iter().sum::<f32>() / named.len().max(1) as f32,
    }
}
