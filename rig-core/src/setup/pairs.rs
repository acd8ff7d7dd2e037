//! Branches that are each other's mirror image, and how tall the figure is that they make.

use glam::Vec3A;

use super::anatomy::Anatomy;
use super::fingers;
use super::score::{Score, Unlikeness};
use super::weights::{figure, unlikeness};
use crate::model::JointId;
use crate::model::math::Bounds;

/// Only this many of a bone's longest branches are compared, so that a head of hair costs little.
const MAX_BRANCHES: usize = 48;
/// How many of two branches' first bones are compared one by one.
const COMPARED_BONES: usize = 3;
/// The bones of a limb with a hinge and an end.
pub const LIMB_DEPTH: usize = 3;

#[derive(Clone, Copy, Debug)]
pub struct Pair {
    /// The top of the branch that is longer, if either is. It stands for both where one will do.
    pub first: JointId,
    pub second: JointId,
}

impl Pair {
    pub fn tops(self) -> [JointId; 2] {
        [self.first, self.second]
    }

    pub fn middle(self, anatomy: &Anatomy) -> Vec3A {
        anatomy.at(self.first).midpoint(anatomy.at(self.second))
    }

    /// What both branches reach, so that a thing in one hand does not count.
    pub fn heights(self, anatomy: &Anatomy, up: Vec3A) -> Heights {
        let [a, b] = self.tops().map(|top| Heights::of(anatomy.points_under(top), up));
        Heights { bottom: a.bottom.max(b.bottom), top: a.top.min(b.top) }
    }
}

/// The longest branches that move the body, of each set of siblings. The longest is first.
pub fn sibling_branches(anatomy: &Anatomy) -> impl Iterator<Item = Vec<JointId>> {
    anatomy.children.iter().chain([&anatomy.roots]).filter(|siblings| siblings.len() > 1).map(|siblings| {
        let mut branches = siblings.clone();
        branches.retain(|&branch| anatomy.deforms(branch) && anatomy.extent[branch] > 0.0);
        branches.sort_by(|&a, &b| anatomy.extent[b].total_cmp(&anatomy.extent[a]));
        branches.truncate(MAX_BRANCHES);
        branches
    })
}

/// Sibling branches of about the same length and weight, and long enough to be limbs. Lengths hold in any pose, where
/// positions would not.
pub fn find(anatomy: &Anatomy) -> Vec<Pair> {
    let mut pairs = Vec::new();
    for mut branches in sibling_branches(anatomy) {
        let mut matches: Vec<(f32, Pair)> = Vec::new();
        for (index, &first) in branches.iter().enumerate() {
            for &second in &branches[index + 1..] {
                matches.push((unlikeness(anatomy, first, second).total(), Pair { first, second }));
            }
        }
        matches.sort_by(|a, b| a.0.total_cmp(&b.0));
        for (_, pair) in matches.into_iter().take_while(|&(total, _)| total < unlikeness::LIMIT) {
            if pair.tops().iter().all(|branch| branches.contains(branch)) {
                branches.retain(|branch| !pair.tops().contains(branch));
                pairs.push(pair);
            }
        }
    }
    // Two figures in one file are like each other, and are no limbs.
    let skeleton = anatomy.skeleton;
    let holds_limbs = |top: JointId| {
        let is_limb = |pair: &&Pair| {
            pair.first != top
                && skeleton.carries(top, pair.first)
                && anatomy.extent[pair.second] > figure::WHOLE_LIMB * anatomy.extent[top]
        };
        let starts = Bounds::of(pairs.iter().filter(is_limb).map(|pair| pair.middle(anatomy)));
        starts.is_some_and(|starts| starts.size().length() > figure::WHOLE_TRUNK * anatomy.extent[top])
            && !fingers::point_one_way(anatomy, top, anatomy.at(top))
    };
    let is_limbs = |pair: &Pair| anatomy.depth[pair.second] <= LIMB_DEPTH || !pair.tops().into_iter().all(holds_limbs);
    let mut pairs: Vec<Pair> = pairs.iter().copied().filter(is_limbs).collect();
    let least = longest(anatomy, &pairs).map_or(0.0, |pair| figure::LEAST_LIMB * anatomy.extent[pair.first]);
    pairs.retain(|pair| anatomy.extent[pair.second] > least);
    pairs
}

/// The pair that gives the body its scale: the longest of those with a limb's joints, if any has them.
pub fn longest(anatomy: &Anatomy, pairs: &[Pair]) -> Option<Pair> {
    let rank = |pair: &Pair| (anatomy.depth[pair.second] >= LIMB_DEPTH, anatomy.extent[pair.second].to_bits());
    pairs.iter().copied().max_by_key(rank)
}

fn unlikeness(anatomy: &Anatomy, a: JointId, b: JointId) -> Unlikeness {
    let apart = |x: f32, y: f32| (x - y).abs() / x.max(y).max(f32::MIN_POSITIVE);
    let bones = |top: JointId| {
        let line = std::iter::successors(Some(top), |&above| anatomy.main_child(above));
        line.clone().zip(line.skip(1)).map(|(start, end)| anatomy.distance(start, end)).take(COMPARED_BONES)
    };
    let bone_error: f32 = bones(a).zip(bones(b)).map(|(x, y)| (x - y).abs()).sum();
    let same_side = anatomy.names[a].side.is_some() && anatomy.names[a].side == anatomy.names[b].side;
    Unlikeness {
        extent: unlikeness::EXTENT * apart(anatomy.extent[a], anatomy.extent[b]),
        bone_lengths: unlikeness::BONE_LENGTHS * bone_error / anatomy.extent[a].max(anatomy.extent[b]),
        depth: unlikeness::DEPTH * apart(anatomy.depth[a] as f32, anatomy.depth[b] as f32),
        mass: unlikeness::MASS * apart(anatomy.carried_mass[a], anatomy.carried_mass[b]),
        same_side: if same_side { unlikeness::SAME_SIDE } else { 0.0 },
    }
}

/// How low and how high something goes.
#[derive(Clone, Copy, Debug)]
pub struct Heights {
    pub bottom: f32,
    pub top: f32,
}

impl Heights {
    const EMPTY: Self = Self { bottom: f32::MAX, top: f32::MIN };

    pub fn of(points: impl Iterator<Item = Vec3A>, up: Vec3A) -> Self {
        points.map(|point| Self { bottom: point.dot(up), top: point.dot(up) }).fold(Self::EMPTY, Self::union)
    }

    fn union(self, other: Self) -> Self {
        Self { bottom: self.bottom.min(other.bottom), top: self.top.max(other.top) }
    }

    pub fn span(self) -> f32 {
        self.top - self.bottom
    }

    /// From the soles to the crown. What goes far beyond all the pairs is a banner, a staff or scenery.
    pub fn of_figure(anatomy: &Anatomy, pairs: &[Pair], up: Vec3A) -> Self {
        let all = Self::of(anatomy.roots.iter().flat_map(|&root| anatomy.points_under(root)), up);
        let Some(longest) = longest(anatomy, pairs) else { return all };
        let limbs = pairs.iter().map(|pair| pair.heights(anatomy, up)).fold(Self::EMPTY, Self::union);
        // Half a body has its arms in one plane, so their length is the measure.
        let size = limbs.span().max(anatomy.extent[longest.second]);
        let is_low =
            limbs.bottom - all.bottom > figure::UNDER_LIMBS * size && limbs.span() > anatomy.extent[longest.second];
        let is_high = all.top - limbs.top > figure::OVER_LIMBS * size;
        Self {
            bottom: if is_low { limbs.bottom } else { all.bottom },
            top: if is_high { limbs.top + figure::USUAL_HEAD * size } else { all.top },
        }
    }
}
