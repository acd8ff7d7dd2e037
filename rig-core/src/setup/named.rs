//! Arms and legs that their names spell out. The names say which line of bones a limb is and which of them may be
//! each joint; the shape chooses only among those.

use super::anatomy::Anatomy;
use super::names::Hint;
use super::pairs::Pair;
use super::weights::named;
use crate::model::{JointId, PerSide, Side};

/// How far up from a hand or a foot its limb is looked for.
const MAX_LIMB_BONES: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LimbKind {
    Arm,
    Leg,
}

impl LimbKind {
    fn lower(self) -> Hint {
        if self == Self::Arm { Hint::LowerArm } else { Hint::LowerLeg }
    }

    fn end(self) -> Hint {
        if self == Self::Arm { Hint::Hand } else { Hint::Foot }
    }
}

/// The places in a line of bones that the names allow for each joint. `end` is empty where none has its name.
#[derive(Clone, Debug)]
pub struct Allowed {
    pub upper: Vec<usize>,
    pub lower: Vec<usize>,
    pub end: Vec<usize>,
}

impl Allowed {
    /// `None` unless the names give an upper joint over a lower one, and that over any end.
    pub fn in_line(anatomy: &Anatomy, bones: &[JointId], kind: LimbKind) -> Option<Self> {
        let places = |hints: &[Hint]| -> Vec<usize> {
            (0..bones.len()).filter(|&place| anatomy.is_named(bones[place], hints)).collect()
        };
        let first_of = |choices: &[&[Hint]]| {
            choices.iter().map(|hints| places(hints)).find(|found| !found.is_empty()).unwrap_or_default()
        };
        let (upper, mut lower) = match kind {
            LimbKind::Arm => {
                // `Shoulder, Arm, ForeArm` has a collar bone first. `Shoulder, Arm, Hand` and `Collar, Shoulder, Arm` have not.
                let is_shoulder_a_collar = !places(&[Hint::LowerArm]).is_empty() && places(&[Hint::Collar]).is_empty();
                let loosely: &[Hint] = if is_shoulder_a_collar { &[Hint::Arm] } else { &[Hint::Arm, Hint::Shoulder] };
                (
                    first_of(&[&[Hint::UpperArm], loosely, &[Hint::Shoulder]]),
                    first_of(&[&[Hint::LowerArm], &[Hint::Arm]]),
                )
            }
            LimbKind::Leg => {
                (first_of(&[&[Hint::UpperLeg], &[Hint::Leg, Hint::Hips]]), first_of(&[&[Hint::LowerLeg], &[Hint::Leg]]))
            }
        };
        let end = places(&[kind.end()]);
        let top = *upper.first()?;
        lower.retain(|&place| place > top && end.last().is_none_or(|&end| place < end));
        (!lower.is_empty()).then_some(Self { upper, lower, end })
    }
}

/// One limb as the names have it.
#[derive(Clone, Debug)]
pub struct Route {
    /// From the body to the hand or the foot, or to the lower joint where neither is named.
    pub bones: Vec<JointId>,
    upper: JointId,
    has_end: bool,
}

impl Route {
    fn last(&self) -> JointId {
        self.bones[self.bones.len() - 1]
    }

    fn length(&self, anatomy: &Anatomy) -> f32 {
        let line = self.bones.iter().copied().skip_while(|&joint| joint != self.upper);
        line.clone().zip(line.skip(1)).map(|(start, end)| anatomy.distance(start, end)).sum()
    }

    /// Whether its own bones, or those beside them, have skin. A rig may have the same names over again on bones that
    /// only carry these.
    fn has_skin(&self, anatomy: &Anatomy) -> bool {
        let beside = anatomy.children[self.upper].iter().filter(|&&child| anatomy.names[child].has(Hint::Twist));
        beside.chain([&self.upper]).any(|&joint| anatomy.mass[joint] > 0.0)
    }
}

/// Both arms or both legs.
#[derive(Clone, Debug)]
pub struct NamedPair {
    pub routes: PerSide<Route>,
    /// Another limb has as good a claim to the same names.
    pub has_rival: bool,
}

impl NamedPair {
    /// `near` is a bone of the figure that is wanted, where the file may have several.
    pub fn find(anatomy: &Anatomy, kind: LimbKind, near: Option<JointId>) -> Option<Self> {
        let lefts = routes(anatomy, kind, Side::Left);
        let left = best(anatomy, &lefts, near)?;
        let rights = routes(anatomy, kind, Side::Right);
        let right = best(anatomy, &rights, Some(left.upper))?;
        let lengths = [left, right].map(|route| route.length(anatomy));
        if lengths[0].min(lengths[1]) <= named::SHORTER_SIDE * lengths[0].max(lengths[1]) {
            return None;
        }
        let skeleton = anatomy.skeleton;
        let is_rival = |other: &Route| {
            other.has_end == left.has_end
                && other.has_skin(anatomy) == left.has_skin(anatomy)
                && !skeleton.carries(left.upper, other.last())
                && !skeleton.carries(other.upper, left.last())
        };
        // A limb starts under the last bone that it shares with the other.
        let apart_from = |route: &Route, other: &Route| {
            let mut route = route.clone();
            route.bones.retain(|&joint| !skeleton.carries(joint, other.upper));
            route
        };
        let routes = PerSide { left: apart_from(left, right), right: apart_from(right, left) };
        let is_whole = routes.iter().all(|route| Allowed::in_line(anatomy, &route.bones, kind).is_some());
        is_whole.then(|| Self { routes, has_rival: lefts.iter().any(is_rival) })
    }

    pub fn pair(&self) -> Pair {
        Pair { first: self.routes.left.bones[0], second: self.routes.right.bones[0] }
    }

    /// The way from this bone, if one of the two starts there.
    pub fn route_from(&self, top: JointId) -> Option<&[JointId]> {
        self.routes.iter().map(|route| &route.bones[..]).find(|bones| bones[0] == top)
    }
}

fn routes(anatomy: &Anatomy, kind: LimbKind, side: Side) -> Vec<Route> {
    let skeleton = anatomy.skeleton;
    let route = |last: JointId| {
        let mut bones: Vec<JointId> =
            std::iter::once(last).chain(skeleton.ancestors(last)).take(MAX_LIMB_BONES).collect();
        bones.reverse();
        // The pelvis has the name that some rigs give to a thigh, so the names are read from the side's first bone.
        let first = bones.iter().position(|&joint| anatomy.names[joint].side == Some(side))?;
        let allowed = Allowed::in_line(anatomy, &bones[first..], kind)?;
        let upper = bones[first + allowed.upper[0]];
        anatomy.deforms(upper).then_some(Route { bones, upper, has_end: !allowed.end.is_empty() })
    };
    let is_last = |&joint: &JointId| {
        anatomy.names[joint].side == Some(side) && anatomy.is_named(joint, &[kind.lower(), kind.end()])
    };
    skeleton.joints().filter(is_last).filter_map(route).collect()
}

fn best<'a>(anatomy: &Anatomy, routes: &'a [Route], near: Option<JointId>) -> Option<&'a Route> {
    let rank = |route: &&Route| {
        let last = route.last();
        // The deeper that two bones meet, the more surely they are of one figure.
        let meeting = near.and_then(|near| anatomy.skeleton.common_ancestor(near, last));
        let is_plain = !anatomy.any_named(&route.bones, &[Hint::Control]);
        let carried = (anatomy.carried_mass[last] > 0.0, anatomy.depth[last]);
        (route.has_skin(anatomy), meeting, route.has_end, is_plain, carried, std::cmp::Reverse(last))
    };
    routes.iter().max_by_key(rank)
}
