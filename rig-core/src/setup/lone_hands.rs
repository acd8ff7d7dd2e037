//! Files that hold hands and no body.

use super::anatomy::Anatomy;
use super::fingers::{Fan, FingerChain, branches, fan_under, forks, point_one_way};
use super::mapping::Mapping;
use super::names::Hint;
use crate::model::{FINGERS, Finger, JointId, Role, SIDES, Side};

/// A file with more bones than this is more than a pair of hands.
const MAX_HAND_BONES: usize = 40;

/// The roles of a file that holds only a hand, or two hands as flat lists of joints.
pub fn find(anatomy: &Anatomy) -> Option<Mapping> {
    let mut hands = flat_hands(anatomy);
    if hands.is_empty() {
        let bones: Vec<JointId> = anatomy.skeleton.joints().filter(|&joint| anatomy.is_bone[joint]).collect();
        let fork = bones.iter().copied().find(|&joint| branches(anatomy, joint).len() > 1)?;
        let fan = fan_under(anatomy, fork)
            .filter(|fan| bones.len() <= MAX_HAND_BONES && forks(anatomy, fork) && fan.fingers.len() >= 3)?;
        if !point_one_way(anatomy, fork, fan.wrist) {
            return None;
        }
        let named = anatomy
            .skeleton
            .ancestors(fork)
            .take(1)
            .find(|&above| anatomy.is_bone[above] && anatomy.names[above].has(Hint::Hand));
        let wrist = if anatomy.names[fork].has(Hint::Hand) { fork } else { named.unwrap_or(fork) };
        hands.push((wrist, fan));
    }
    let mut mapping = Mapping::default();
    for (wrist, fan) in hands {
        let (side, is_sure) = fan.side(anatomy, wrist);
        mapping.found(Role::Hand(side), wrist, anatomy.names[wrist].has(Hint::Hand), "The fingers fan out from it.");
        fan.record(anatomy, side, &mut mapping);
        if !is_sure {
            mapping.doubt(Role::Hand(side), "The hand is too flat to be sure which one it is.");
        }
    }
    Some(mapping)
}

/// Hands whose joints are all siblings, as OpenXR and WebXR give them. Only names can join those into fingers.
fn flat_hands(anatomy: &Anatomy) -> Vec<(JointId, Fan)> {
    let Some(siblings) = anatomy.children.iter().chain([&anatomy.roots]).find(|list| {
        list.iter()
            .filter(|&&joint| anatomy.names[joint].finger().is_some() && anatomy.children[joint].is_empty())
            .count()
            >= 10
    }) else {
        return Vec::new();
    };
    let sides: Vec<Option<Side>> = SIDES.map(Some).into_iter().chain([None]).collect();
    let hand = |side: Option<Side>| {
        let on_side = || siblings.iter().copied().filter(move |&joint| anatomy.names[joint].side == side);
        let parent = anatomy.skeleton.parent(siblings[0]).filter(|&parent| anatomy.is_bone[parent]);
        let wrist = on_side()
            .find(|&joint| anatomy.names[joint].has(Hint::Hand) && !anatomy.names[joint].has(Hint::Metacarpal))
            .or(parent)?;
        let chain = |finger: Finger| {
            // Each joint is the nearest that is left to the one before, which also holds for a curled finger.
            let mut left: Vec<JointId> =
                on_side().filter(|&joint| anatomy.names[joint].finger() == Some(finger)).collect();
            let mut chain = Vec::new();
            while !left.is_empty() {
                let from = anatomy.at(*chain.last().unwrap_or(&wrist));
                left.sort_by(|&a, &b| anatomy.at(b).distance(from).total_cmp(&anatomy.at(a).distance(from)));
                chain.extend(left.pop());
            }
            (!chain.is_empty()).then_some(FingerChain { finger, chain })
        };
        let fingers: Vec<_> = FINGERS.into_iter().filter_map(chain).collect();
        (fingers.len() >= 3).then(|| (wrist, Fan { wrist: anatomy.at(wrist), fingers }))
    };
    sides.into_iter().filter_map(hand).collect()
}
