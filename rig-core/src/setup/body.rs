//! Which pairs of branches are the arms and the legs, and which way the body faces.

use glam::Vec3A;

use super::anatomy::{Anatomy, Pair};
use super::limbs::LimbBones;
use super::mapping::Mapping;
use super::names::Hint;
use super::{fingers, limbs, trunk};
use crate::model::math::{Bounds, angle_between, reject, smoothstep};
use crate::model::{Role, SIDES, Side, Sided};

const ARM_HINTS: [Hint; 3] = [Hint::UpperArm, Hint::LowerArm, Hint::Hand];
const LEG_HINTS: [Hint; 4] = [Hint::UpperLeg, Hint::Leg, Hint::LowerLeg, Hint::Foot];

/// A humanoid's main parts. Each pair has its left first once the facing is known.
pub struct Layout {
    pub up: Vec3A,
    pub arms: Option<[LimbBones; 2]>,
    pub legs: Option<[LimbBones; 2]>,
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
            let arm = &arms[side.index()];
            limbs::record_arm(anatomy, arm, side, &mut mapping);
            if let Some(palm) = arm.end.or(arm.lower) {
                fingers::record(anatomy, palm, side, &mut mapping);
            }
        }
        if let Some(legs) = &layout.legs {
            limbs::record_leg(anatomy, &legs[side.index()], side, &mut mapping);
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
        let span = |pair: &[LimbBones; 2]| anatomy.at(pair[0].top()) - anatomy.at(pair[1].top());
        reject(self.arms.iter().chain(&self.legs).map(span).sum(), self.up).normalize_or(Vec3A::X)
    }
}

fn lay_out(anatomy: &Anatomy, pairs: &[Pair], up: Vec3A) -> Option<Layout> {
    let heights = |top: usize| {
        anatomy
            .points_under(top)
            .map(|point| point.dot(up))
            .fold((f32::MAX, f32::MIN), |(a, b), h| (a.min(h), b.max(h)))
    };
    let (floor, crown) = anatomy.roots.iter().map(|&root| heights(root)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))?;
    let height = crown - floor;
    let middle = |pair: &Pair| anatomy.at(pair.0[0]).midpoint(anatomy.at(pair.0[1]));
    let weight = |pair: &Pair, own: &[Hint], other: &[Hint]| {
        let line = anatomy.main_line(pair.0[0]);
        let named = |hints: &[Hint], factor: f32| if anatomy.any_named(&line, hints) { factor } else { 1.0 };
        let bulk = if anatomy.has_skin { anatomy.carried_mass[pair.0[0]].powf(0.3) } else { 1.0 };
        let is_accessory = anatomy.any_named(&line[..line.len().min(2)], &[Hint::Accessory, Hint::Control]);
        anatomy.extent[pair.0[0]] * bulk * named(own, 2.0) * named(other, 0.3) * if is_accessory { 0.1 } else { 1.0 }
    };
    let has_fingers =
        |pair: &Pair| anatomy.main_line(pair.0[0]).into_iter().any(|joint| fingers::forks(anatomy, joint));
    let best = |score: &dyn Fn(&Pair) -> f32| {
        pairs
            .iter()
            .map(|pair| (score(pair), *pair))
            .filter(|entry| entry.0 > 0.0)
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .map(|e| e.1)
    };

    // Long arms on short legs reach the ground too, but another pair then starts lower and reaches as far down.
    let hangs_over_legs = |pair: &Pair| {
        pairs.iter().any(|other| {
            (middle(pair) - middle(other)).dot(up) > 0.08 * height
                && !pair.0.iter().any(|&top| anatomy.skeleton.carries(top, other.0[0]))
                && heights(other.0[0]).0 < heights(pair.0[0]).0
        })
    };
    let is_arm_like = |pair: &Pair| {
        let line = anatomy.main_line(pair.0[0]);
        let named_leg = anatomy.any_named(&line, &LEG_HINTS);
        !named_leg
            && (anatomy.any_named(&line, &ARM_HINTS)
                || (has_fingers(pair) && (middle(pair).dot(up) - floor > 0.7 * height || hangs_over_legs(pair))))
    };
    let legs = best(&|pair| {
        let (bottom, start) = (heights(pair.0[0]).0.max(heights(pair.0[1]).0), middle(pair).dot(up));
        let stands = bottom - floor < 0.3 * height && start - bottom > 0.1 * height && !is_arm_like(pair);
        f32::from(stands) * weight(pair, &LEG_HINTS, &ARM_HINTS) * (1.0 - 2.0 * (bottom - floor) / height)
    });
    let arms = best(&|pair| {
        let is_above = legs.is_none_or(|legs| {
            let is_part_of_leg = legs.0.iter().any(|&leg| anatomy.skeleton.carries(leg, pair.0[0]));
            !is_part_of_leg && (middle(pair) - middle(&legs)).dot(up) > 0.08 * height
        });
        // Twin tails of hair start near the crown.
        let placed = 1.0 - smoothstep(0.85, 0.95, (middle(pair).dot(up) - floor) / height) * 0.6;
        f32::from(is_above) * weight(pair, &ARM_HINTS, &LEG_HINTS) * placed * if has_fingers(pair) { 2.5 } else { 1.0 }
    });

    let hang = |pair: &Pair| {
        let end = |top: usize| {
            anatomy.points_under(top).max_by(|a, b| a.distance(anatomy.at(top)).total_cmp(&b.distance(anatomy.at(top))))
        };
        pair.0.iter().filter_map(|&top| end(top)).sum::<Vec3A>() * 0.5 - middle(pair)
    };
    let is_human = match (arms, legs) {
        (Some(arms), Some(legs)) => {
            // A beast's spine is level and its legs are square to it; a person's continue it, unless seated.
            let spine = middle(&arms) - middle(&legs);
            let is_upright =
                angle_between(spine, up) < 0.7 && (up == Vec3A::Y || angle_between(spine, hang(&legs)) > 2.6);
            is_upright && heights(arms.0[0]).0 - floor > 0.03 * height
        }
        (Some(arms), None) => {
            let line = anatomy.main_line(arms.0[0]);
            let spine = anatomy.roots.first().map_or(up, |&root| middle(&arms) - anatomy.at(root));
            !anatomy.any_named(&line, &LEG_HINTS)
                && (anatomy.any_named(&line, &ARM_HINTS) || (has_fingers(&arms) && angle_between(spine, up) < 0.7))
        }
        (None, Some(legs)) => {
            let is_alone =
                pairs.iter().filter(|pair| anatomy.extent[pair.0[0]] > 0.5 * anatomy.extent[legs.0[0]]).count() == 1;
            let width = anatomy.skeleton.size();
            is_alone && angle_between(hang(&legs), -up) < 0.5 && height > 0.8 * width && anatomy.depth[legs.0[0]] >= 3
        }
        (None, None) => false,
    };
    is_human.then(|| Layout {
        up,
        arms: arms.map(|pair| [0, 1].map(|i| limbs::arm(anatomy, pair.0[i], pair.0[1 - i]))),
        legs: legs.map(|pair| {
            pair.0.map(|top| limbs::leg(anatomy, top, up, &[pair.0, arms.map_or(pair.0, |arms| arms.0)].concat()))
        }),
    })
}

/// Puts the left limbs first. False when the evidence is thin.
fn face_forward(anatomy: &Anatomy, layout: &mut Layout) -> bool {
    let span = |pair: &[LimbBones; 2]| anatomy.at(pair[0].top()) - anatomy.at(pair[1].top());
    if let (Some(arms), Some(legs)) = (&layout.arms, &mut layout.legs)
        && span(arms).dot(span(legs)) < 0.0
    {
        legs.swap(0, 1);
    }
    let forward = layout.left(anatomy).cross(layout.up);
    // Each sign counts in proportion up to `full`, a length at which it is unmistakable.
    let vote = |offset: Vec3A, full: f32| (offset.dot(forward) / full.max(f32::MIN_POSITIVE)).clamp(-1.0, 1.0);
    let bend = |limb: &LimbBones| {
        let (upper, lower) = (anatomy.at(limb.upper?), anatomy.at(limb.lower?));
        Some(vote(reject(lower - upper, (limb.tip - upper).normalize_or_zero()), 0.05 * upper.distance(limb.tip)))
    };
    let mut votes = 0.15 * forward.z;
    for leg in layout.legs.iter().flatten() {
        votes += 0.3 * bend(leg).unwrap_or(0.0);
        if let Some((foot, bounds)) = leg.end.and_then(|foot| Some((foot, Bounds::of(anatomy.points_under(foot))?))) {
            votes += vote(bounds.centre() - anatomy.at(foot), 0.04 * anatomy.at(leg.top()).distance(leg.tip));
        }
    }
    for arm in layout.arms.iter().flatten() {
        votes -= 0.2 * bend(arm).unwrap_or(0.0);
        if let Some((offset, length)) = arm.end.and_then(|hand| fingers::thumb_offset(anatomy, hand)) {
            votes += 0.3 * vote(offset, 0.3 * length);
        }
    }
    let limbs = layout.arms.iter().chain(&layout.legs).flat_map(|pair| pair.iter().zip(SIDES));
    let named: Vec<f32> =
        limbs.filter_map(|(limb, side)| Some(anatomy.names[limb.top()].side?.sign() * Side::sign(side))).collect();
    votes += 0.9 * named.iter().sum::<f32>() / named.len().max(1) as f32;
    if votes < 0.0 {
        layout.arms.iter_mut().chain(&mut layout.legs).for_each(|pair| pair.swap(0, 1));
    }
    votes.abs() > 0.5
}
