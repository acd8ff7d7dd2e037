//! Which bones of a finger's chain are its phalanges: not its palm bones, its tips, or nulls that stand on a joint.

use glam::Vec3A;

use super::anatomy::Anatomy;
use super::names::{ASIDE, Hint};
use super::weights::phalanx;
use crate::model::JointId;

const PHALANGES: usize = 3;

/// One to three bones.
pub fn of_finger(anatomy: &Anatomy, chain: &[JointId], wrist: Vec3A) -> Vec<JointId> {
    first_three(anatomy, chain, beyond_palm(anatomy, chain, wrist))
}

/// How many bones a finger has after its phalanges that no name marks as tips.
pub fn unnamed_tips(anatomy: &Anatomy, chain: &[JointId], wrist: Vec3A) -> usize {
    beyond_palm(anatomy, chain, wrist).len().saturating_sub(PHALANGES)
}

/// One to three bones. A thumb ends in as many `tips` as the fingers do, so any more that it has are in the wrist.
pub fn of_thumb(anatomy: &Anatomy, chain: &[JointId], wrist: Vec3A, tips: usize) -> Vec<JointId> {
    let mut bones = joints(anatomy, chain, wrist);
    let tips = tips.max(usize::from(is_marker(anatomy, &bones)));
    let mut carpals = bones.len().saturating_sub(PHALANGES + tips);
    if let [first, second, third, _, ..] = bones[..]
        && anatomy.distance(first, second) < phalanx::CARPAL * anatomy.distance(second, third)
    {
        carpals = carpals.max(1);
    }
    bones.drain(..carpals);
    first_three(anatomy, chain, bones)
}

/// A chain without its named tips, and with one bone for each place.
fn joints(anatomy: &Anatomy, chain: &[JointId], wrist: Vec3A) -> Vec<JointId> {
    let count = chain.iter().rposition(|&joint| !anatomy.names[joint].has(Hint::Tip)).map_or(1, |last| last + 1);
    let near = phalanx::SAME_JOINT * anatomy.at(chain[count - 1]).distance(wrist);
    let worth = |&&joint: &&JointId| {
        (anatomy.mass[joint] > 0.0, !anatomy.names[joint].has_any(&ASIDE), std::cmp::Reverse(joint))
    };
    let places = chain[..count].chunk_by(|&a, &b| anatomy.distance(a, b) < near);
    places.filter_map(|place| place.iter().max_by_key(worth)).copied().collect()
}

fn beyond_palm(anatomy: &Anatomy, chain: &[JointId], wrist: Vec3A) -> Vec<JointId> {
    let mut bones = joints(anatomy, chain, wrist);
    let real = bones.len() - usize::from(is_marker(anatomy, &bones));
    let reach = |place: usize| anatomy.at(bones[place]).distance(wrist);
    let is_in_palm = |&place: &usize| {
        let share = if real - place > PHALANGES {
            phalanx::SPARE_IN_PALM
        } else if anatomy.names[bones[place]].finger().is_some() && bones.len() - place == PHALANGES {
            phalanx::NAMED_IN_PALM
        } else {
            phalanx::IN_PALM
        };
        anatomy.names[bones[place]].has(Hint::Metacarpal)
            || (bones.len() - place > 2 && reach(place) < share * reach(place + 1))
    };
    let first = (0..bones.len() - 1).rfind(is_in_palm).map_or(0, |last| last + 1);
    bones.split_off(first)
}

/// Whether the last bone moves no skin, on a finger that has some.
fn is_marker(anatomy: &Anatomy, bones: &[JointId]) -> bool {
    let [.., before, last] = *bones else { return false };
    anatomy.has_skin && anatomy.carried_mass[last] == 0.0 && anatomy.depth[last] == 1 && anatomy.mass[before] > 0.0
}

fn first_three(anatomy: &Anatomy, chain: &[JointId], mut bones: Vec<JointId>) -> Vec<JointId> {
    bones.truncate(PHALANGES);
    // With no name to say otherwise, that is the tip of a finger with fewer bones.
    if bones.last() == chain.last() && is_marker(anatomy, &bones) && anatomy.names[bones[0]].finger().is_none() {
        bones.pop();
    }
    bones
}
