//! Which bone at the end of a neck is the head.

use glam::Vec3A;

use super::anatomy::Anatomy;
use super::names::Hint;
use super::weights::head;
use crate::model::JointId;

/// Of these bones, the one that is called the head and carries most.
pub fn named(anatomy: &Anatomy, bones: impl Iterator<Item = JointId>) -> Option<JointId> {
    let is_head = |&joint: &JointId| {
        anatomy.is_named(joint, &[Hint::Head]) && anatomy.names[joint].side.is_none() && anatomy.deforms(joint)
    };
    let rank =
        |&joint: &JointId| (anatomy.carried_mass[joint].to_bits(), anatomy.depth[joint], std::cmp::Reverse(joint));
    bones.filter(is_head).max_by_key(rank)
}

pub struct Guess {
    pub head: JointId,
    pub is_sure: bool,
}

/// With no skin to weigh, the head is where the line forks into eyes and jaw, or else the last bone that is not the
/// marker at the crown. A skull is long beside the bones of a neck.
pub fn bare(anatomy: &Anatomy, line: &[JointId], arm_length: f32, starts_at_neck: bool) -> Option<Guess> {
    let after_neck =
        line.iter().rposition(|&joint| anatomy.names[joint].has(Hint::Neck)).and_then(|neck| line.get(neck + 1));
    if let Some(&head) = after_neck.or(line.iter().find(|&&joint| anatomy.children[joint].len() > 1)) {
        return Some(Guess { head, is_sure: true });
    }
    let is_skull = |a: JointId, b: JointId| anatomy.distance(a, b) > head::SKULL * arm_length;
    let is_longer =
        |a: JointId, b: JointId, c: JointId| anatomy.distance(b, c) >= head::LONGER * anatomy.distance(a, b);
    Some(match *line {
        [] => return None,
        [head] => Guess { head, is_sure: true },
        [head, crown] if starts_at_neck && is_skull(head, crown) => Guess { head, is_sure: true },
        [neck, head] => Guess { head, is_sure: !is_skull(neck, head) },
        [.., neck, head, crown] if is_longer(neck, head, crown) => Guess { head, is_sure: is_skull(head, crown) },
        [neck, head, crown] if is_skull(neck, crown) => Guess { head, is_sure: false },
        [.., head] => Guess { head, is_sure: false },
    })
}

/// The bone of the line that adds the most skin.
pub fn heaviest(anatomy: &Anatomy, line: &[JointId], forward: Vec3A) -> Option<JointId> {
    let beyond = |place: usize| line.get(place + 1).map_or(0.0, |&next| anatomy.carried_mass[next]);
    let added_mass = |&place: &usize| (anatomy.carried_mass[line[place]] - beyond(place)).max(0.0).to_bits();
    let heaviest = (0..line.len()).max_by_key(added_mass)?;
    let place =
        if heaviest == 0 && beyond(0) > head::OVER_COARSE_NECK * anatomy.carried_mass[line[0]] { 1 } else { heaviest };
    let [_, .., before, last] = line[..=place] else { return Some(line[place]) };
    // Automatic weights give the skull to a marker at its top. The bone before that then has the chin, or nothing.
    let reach = |joint: JointId, from: JointId, way: Vec3A| {
        anatomy.own_skin(joint).iter().map(|&point| (point - anatomy.at(from)).dot(way)).fold(0.0, f32::max)
    };
    let onward = anatomy.at(last) - anatomy.at(before);
    let has_chin = reach(before, line[0], forward) > head::CHIN * reach(last, line[0], forward)
        && onward.normalize_or_zero().dot(forward) < head::MARKER_LEAN;
    let is_marker = anatomy.children[last].is_empty() && (anatomy.mass[before] == 0.0 || has_chin);
    Some(if is_marker { before } else { last })
}
