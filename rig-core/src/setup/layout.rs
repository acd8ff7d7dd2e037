//! Which pairs of branches are the arms and the legs, and whether they are a humanoid's.

use glam::Vec3A;

use super::anatomy::Anatomy;
use super::fingers;
use super::limbs::{self, LimbBones};
use super::named::{LimbKind, NamedPair};
use super::names::Hint;
use super::pairs::{Heights, LIMB_DEPTH, Pair};
use super::score::{ArmsScore, LegsScore, LimbScore, Score};
use super::weights::{self, doubt, posture};
use crate::model::math::{angle_between, reject, smoothstep};
use crate::model::{Finger, JointId, PerSide, nearest_up};

const ARM_HINTS: [Hint; 4] = [Hint::UpperArm, Hint::Arm, Hint::LowerArm, Hint::Hand];
const LEG_HINTS: [Hint; 4] = [Hint::UpperLeg, Hint::Leg, Hint::LowerLeg, Hint::Foot];

/// A humanoid's main parts. Left and right are a guess until the facing is known.
pub struct Layout {
    pub up: Vec3A,
    pub arms: Option<PerSide<LimbBones>>,
    pub legs: Option<PerSide<LimbBones>>,
    /// The names spell out all four limbs, and left is as they have it.
    pub is_named: bool,
    /// Why these may not be its arms and legs.
    pub doubt: Option<&'static str>,
}

impl Layout {
    /// `None` when the body is not a humanoid's.
    pub fn find(anatomy: &Anatomy, pairs: &[Pair]) -> Option<Self> {
        let arms = NamedPair::find(anatomy, LimbKind::Arm, None);
        let legs = NamedPair::find(anatomy, LimbKind::Leg, arms.as_ref().map(|arms| arms.pair().first));
        let named = Named { arms, legs };
        if let Named { arms: Some(arms), legs: Some(legs) } = &named {
            return named.lay_out(anatomy, arms, legs);
        }
        // Named arms are a pair however unlike they are.
        let mut pairs = pairs.to_vec();
        if let Some(arms) = named.arms.as_ref().map(NamedPair::pair) {
            pairs.retain(|pair| !pair.tops().iter().any(|top| arms.tops().contains(top)));
            pairs.push(arms);
        }
        let along = |up: Vec3A| {
            let heights = Heights::of_figure(anatomy, &pairs, up);
            Stance { anatomy, pairs: &pairs, up, floor: heights.bottom, height: heights.span() }.lay_out(&named)
        };
        // A body that lies along Z was exported without turning it upright. Half a body must stand.
        match along(Vec3A::Y) {
            Some(layout) if layout.is_whole() => Some(layout),
            half => [Vec3A::Z, Vec3A::NEG_Z].into_iter().filter_map(along).find(Self::is_whole).or(half),
        }
    }

    fn is_whole(&self) -> bool {
        self.arms.is_some() && self.legs.is_some()
    }

    /// From the right limb to the left, level.
    pub fn left(&self, anatomy: &Anatomy) -> Vec3A {
        let span = |pair: &PerSide<LimbBones>| anatomy.at(pair.left.top()) - anatomy.at(pair.right.top());
        reject(self.arms.iter().chain(&self.legs).map(span).sum(), self.up).normalize_or(Vec3A::X)
    }
}

/// The limbs that the names spell out.
struct Named {
    arms: Option<NamedPair>,
    legs: Option<NamedPair>,
}

impl Named {
    /// Names do not say whether the arms are forelegs, so that much is left to the shape.
    fn lay_out(&self, anatomy: &Anatomy, named_arms: &NamedPair, named_legs: &NamedPair) -> Option<Layout> {
        let (arms, legs) = (named_arms.pair(), named_legs.pair());
        let spine = arms.middle(anatomy) - legs.middle(anatomy);
        let hang = hang(anatomy, legs);
        let lean = angle_between(spine, Vec3A::Y);
        let soles = legs.heights(anatomy, Vec3A::Y).bottom;
        let is_on_all_fours = lean > posture::ALL_FOURS
            && angle_between(spine, hang) < posture::STRAIGHT_HIPS
            && arms.heights(anatomy, Vec3A::Y).bottom - soles < posture::HAND_ON_FLOOR * anatomy.extent[legs.second];
        let has_thumb =
            anatomy.skeleton.subtree(arms.first).any(|joint| anatomy.names[joint].finger() == Some(Finger::Thumb));
        if is_on_all_fours && !(has_thumb && lean < posture::LEVEL_BACK) {
            return None;
        }
        let doubt = if is_on_all_fours {
            Some("The body stands on all fours, so these may be an animal's legs.")
        } else if named_arms.has_rival {
            Some("Another arm in the file has the same names, so check that this is the skeleton that you want.")
        } else {
            None
        };
        let up = nearest_up(spine - hang);
        Some(Layout { is_named: true, doubt, ..self.limbs(anatomy, up, Some(arms), Some(legs)) })
    }

    fn limbs(&self, anatomy: &Anatomy, up: Vec3A, arms: Option<Pair>, legs: Option<Pair>) -> Layout {
        let route = |named: &Option<NamedPair>, top: JointId| {
            named.as_ref().and_then(|named| named.route_from(top)).map_or_else(|| vec![top], <[JointId]>::to_vec)
        };
        let tops: Vec<JointId> = arms.into_iter().chain(legs).flat_map(Pair::tops).collect();
        Layout {
            up,
            arms: arms.map(|Pair { first, second }| {
                let routes = PerSide { left: first, right: second }.map(|top| route(&self.arms, top));
                let mut arms = PerSide {
                    left: limbs::arm(anatomy, &routes.left, second),
                    right: limbs::arm(anatomy, &routes.right, first),
                };
                limbs::start_alike(&mut arms, &routes);
                arms
            }),
            legs: legs.map(|Pair { first, second }| {
                PerSide { left: first, right: second }
                    .map(|top| limbs::leg(anatomy, &route(&self.legs, top), up, &tops))
            }),
            is_named: false,
            doubt: None,
        }
    }
}

/// From where a pair starts to where it ends.
fn hang(anatomy: &Anatomy, pair: Pair) -> Vec3A {
    let end = |top: JointId| anatomy.points_under(top).max_by_key(|point| point.distance(anatomy.at(top)).to_bits());
    pair.tops().into_iter().filter_map(end).sum::<Vec3A>() * 0.5 - pair.middle(anatomy)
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

/// The pair with the highest score.
#[derive(Clone, Copy)]
struct Best {
    pair: Pair,
    is_close_call: bool,
}

/// A figure as it is seen with one way taken for up.
struct Stance<'a> {
    anatomy: &'a Anatomy<'a>,
    pairs: &'a [Pair],
    up: Vec3A,
    floor: f32,
    height: f32,
}

impl Stance<'_> {
    fn lay_out(&self, named: &Named) -> Option<Layout> {
        let best_legs = self.best(|pair| self.legs_score(pair));
        let legs = best_legs.map(|best| best.pair);
        let best_arms = self.best(|pair| self.arms_score(pair, legs));
        let arms = best_arms.map(|best| best.pair);
        let mut doubt = None;
        if [best_arms, best_legs].iter().flatten().any(|best| best.is_close_call) {
            doubt = Some("Another pair of branches would do nearly as well for the arms or the legs.");
        }
        let is_human = match (arms, legs) {
            (Some(arms), Some(legs)) if self.is_hunched(arms, legs) => {
                doubt = Some("The back is far from upright, so this may be an animal.");
                true
            }
            (Some(arms), Some(legs)) => self.is_upright(arms, legs),
            (Some(arms), None) => self.is_upper_body(arms),
            (None, Some(legs)) => self.is_lower_body(legs),
            (None, None) => false,
        };
        is_human.then(|| Layout { doubt, ..named.limbs(self.anatomy, self.up, arms, legs) })
    }

    /// Of those that score above zero. Of two that score alike, the first in the file.
    fn best<S: Score>(&self, score: impl Fn(Pair) -> S) -> Option<Best> {
        let scored: Vec<(f32, Pair)> =
            self.pairs.iter().map(|&pair| (score(pair).total(), pair)).filter(|&(total, _)| total > 0.0).collect();
        let (most, pair) = scored
            .iter()
            .copied()
            .reduce(|best, next| if next.0 > best.0 * (1.0 + weights::split::TIE) { next } else { best })?;
        let is_close_call =
            scored.iter().any(|&(total, other)| other.first != pair.first && total > doubt::PAIR_SHARE * most);
        Some(Best { pair, is_close_call })
    }

    /// Where a pair starts, as a part of the figure's height.
    fn level(&self, pair: Pair) -> f32 {
        (pair.middle(self.anatomy).dot(self.up) - self.floor) / self.height
    }

    /// How far over the floor it ends, likewise.
    fn clearance(&self, pair: Pair) -> f32 {
        (pair.heights(self.anatomy, self.up).bottom - self.floor) / self.height
    }

    fn lean(&self, arms: Pair, legs: Pair) -> f32 {
        angle_between(arms.middle(self.anatomy) - legs.middle(self.anatomy), self.up)
    }

    fn has_fingers(&self, pair: Pair) -> bool {
        self.anatomy.main_line(pair.first).into_iter().any(|joint| fingers::forks(self.anatomy, joint))
    }

    /// Hands with no arms, as in VR. Thighs with skirts on them fork too, but are close together.
    fn is_bare_hands(&self, pair: Pair) -> bool {
        let anatomy = self.anatomy;
        fingers::forks(anatomy, pair.first) && anatomy.distance(pair.first, pair.second) > anatomy.extent[pair.first]
    }

    /// Long arms on short legs reach the ground too, but another pair then starts lower and reaches as far down.
    fn hangs_over_legs(&self, pair: Pair) -> bool {
        self.pairs.iter().any(|&other| {
            self.level(pair) - self.level(other) > weights::arms::MIN_RISE
                && !pair.tops().iter().any(|&top| self.anatomy.skeleton.carries(top, other.first))
                && self.clearance(other) < self.clearance(pair)
        })
    }

    fn is_arm_like(&self, pair: Pair) -> bool {
        let line = self.anatomy.main_line(pair.first);
        !self.anatomy.any_named(&line, &LEG_HINTS)
            && (self.anatomy.any_named(&line, &ARM_HINTS)
                || self.is_bare_hands(pair)
                || (self.has_fingers(pair) && (self.level(pair) > weights::arms::HIGH || self.hangs_over_legs(pair))))
    }

    fn legs_score(&self, pair: Pair) -> LegsScore {
        let clearance = self.clearance(pair);
        let stands = clearance < weights::legs::MAX_CLEARANCE
            && self.level(pair) - clearance > weights::legs::MIN_DROP
            && !self.is_arm_like(pair);
        LegsScore {
            stands: f32::from(stands),
            limb: limb_score(self.anatomy, &pair, &LEG_HINTS, &ARM_HINTS).total(),
            clearance: 1.0 - weights::legs::CLEARANCE * clearance,
        }
    }

    fn arms_score(&self, pair: Pair, legs: Option<Pair>) -> ArmsScore {
        let is_above = legs.is_none_or(|legs| {
            let is_part_of_leg = legs.tops().iter().any(|&leg| self.anatomy.skeleton.carries(leg, pair.first));
            !is_part_of_leg && self.level(pair) - self.level(legs) > weights::arms::MIN_RISE
        });
        let at_crown = smoothstep(weights::arms::CROWN_START, weights::arms::CROWN_END, self.level(pair));
        ArmsScore {
            over_legs: f32::from(is_above),
            limb: limb_score(self.anatomy, &pair, &ARM_HINTS, &LEG_HINTS).total(),
            under_crown: 1.0 - at_crown * weights::arms::AT_CROWN,
            fingers: if self.has_fingers(pair) { weights::arms::FINGERS } else { 1.0 },
        }
    }

    /// A beast's spine is level and its legs are square to it; a person's continue it, unless seated.
    fn is_upright(&self, arms: Pair, legs: Pair) -> bool {
        let spine = arms.middle(self.anatomy) - legs.middle(self.anatomy);
        let is_straight = angle_between(spine, hang(self.anatomy, legs)) > posture::STRAIGHT_HIPS;
        self.lean(arms, legs) < posture::UPRIGHT
            && (self.up == Vec3A::Y || is_straight)
            && self.clearance(arms) > posture::HAND_CLEARANCE
    }

    /// It leans further than a person does, yet has hands, and no tail to balance on as a dinosaur has.
    fn is_hunched(&self, arms: Pair, legs: Pair) -> bool {
        let Self { anatomy, up, .. } = *self;
        let skeleton = anatomy.skeleton;
        let forward = reject(arms.middle(anatomy) - legs.middle(anatomy), up).normalize_or_zero();
        let trunk = skeleton.common_ancestor(arms.first, legs.first).into_iter().flat_map(|top| skeleton.subtree(top));
        let behind = trunk.filter(|&joint| anatomy.mass[joint] > 0.0 || (!anatomy.has_skin && anatomy.deforms(joint)));
        let tail = behind.map(|joint| (legs.middle(anatomy) - anatomy.at(joint)).dot(forward)).fold(0.0, f32::max);
        up == Vec3A::Y
            && (posture::UPRIGHT..posture::HUNCHED).contains(&self.lean(arms, legs))
            && self.clearance(arms) > posture::HAND_CLEARANCE
            && self.has_fingers(arms)
            && !anatomy.any_named(&anatomy.main_line(arms.first), &[Hint::Accessory])
            && tail < posture::LONG_TAIL * anatomy.extent[legs.second]
    }

    fn is_upper_body(&self, arms: Pair) -> bool {
        let anatomy = self.anatomy;
        let line = anatomy.main_line(arms.first);
        let spine = anatomy.roots.first().map_or(self.up, |&root| arms.middle(anatomy) - anatomy.at(root));
        let is_upright = angle_between(spine, self.up) < posture::UPRIGHT;
        !anatomy.any_named(&line, &LEG_HINTS)
            && (anatomy.any_named(&line, &ARM_HINTS)
                || self.is_bare_hands(arms)
                || (self.has_fingers(arms) && is_upright))
    }

    fn is_lower_body(&self, legs: Pair) -> bool {
        let anatomy = self.anatomy;
        let is_as_long = |pair: &&Pair| anatomy.extent[pair.first] > posture::SECOND_PAIR * anatomy.extent[legs.first];
        self.pairs.iter().filter(is_as_long).count() == 1
            && angle_between(hang(anatomy, legs), -self.up) < posture::HANGING_LEGS
            && self.height > posture::TALLER_THAN_WIDE * anatomy.skeleton.size()
            && anatomy.depth[legs.first] >= LIMB_DEPTH
    }
}
