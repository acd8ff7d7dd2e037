//! A body that is no humanoid. Its limbs are offered as additional effectors and contact limbs, and its head and neck
//! get their roles, so that it can look.

use glam::{Quat, Vec3A};

use super::anatomy::Anatomy;
use super::head;
use super::mapping::{CreatureLimb, Mapping};
use super::names::Hint;
use super::pairs::{Heights, Pair};
use super::score::{HeadScore, Score};
use super::weights::{animal, hinge};
use crate::model::math::{inverse, reject, unit};
use crate::model::{Channel, Character, JointId, Role, Trs};

pub fn find(anatomy: &Anatomy, pairs: &[Pair]) -> Mapping {
    let skeleton = anatomy.skeleton;
    let figure = Heights::of_figure(anatomy, pairs, Vec3A::Y);
    let outermost = |top: &JointId| {
        !pairs.iter().flat_map(|pair| pair.tops()).any(|other| other != *top && skeleton.carries(other, *top))
    };
    let tops = pairs.iter().flat_map(|pair| pair.tops()).filter(outermost).flat_map(|top| fan_out(anatomy, top));
    let mut limbs: Vec<CreatureLimb> = tops.filter_map(|top| limb(anatomy, top, figure)).collect();
    limbs.sort_by_key(|limb| limb.end);
    let legs: Vec<&CreatureLimb> = limbs.iter().filter(|limb| limb.is_leg).collect();
    // A hammer has a head too, but no skin on it.
    let named = head::named(anatomy, skeleton.joints())
        .filter(|&head| anatomy.has_skin || (!limbs.is_empty() && anatomy.is_bone[head]));
    let head = named.or_else(|| guess_head(anatomy, &limbs, &legs, figure));

    let mean =
        |joints: Vec<JointId>| joints.iter().map(|&joint| anatomy.at(joint)).sum::<Vec3A>() / joints.len() as f32;
    let trunk = head.into_iter().flat_map(|head| skeleton.ancestors(head)).filter(|&joint| anatomy.mass[joint] > 0.0);
    let body = mean(trunk.chain(legs.iter().map(|leg| leg.chain[0])).collect());
    let middle = mean(legs.iter().map(|leg| leg.end).collect());
    let ahead = head.map(|head| (anatomy.at(head) - body).with_y(0.0));
    let forward = ahead.filter(|ahead| ahead.length() > animal::AHEAD * figure.span()).map_or(Vec3A::Z, nearest_axis);
    let has_forelegs = legs.len() > 2;
    for limb in &mut limbs {
        limb.is_front = has_forelegs && (anatomy.at(limb.end) - middle).dot(forward) > 0.0;
    }
    let mut mapping = Mapping { creature_limbs: limbs, ..Mapping::default() };
    if let Some(head) = head {
        record_head(anatomy, head, named.is_some(), &mut mapping);
        mapping.forward = Some(forward);
    }
    mapping
}

fn nearest_axis(way: Vec3A) -> Vec3A {
    let way = way.normalize();
    [Vec3A::X, Vec3A::Z, Vec3A::NEG_X, Vec3A::NEG_Z]
        .into_iter()
        .find(|axis| axis.dot(way) > animal::ON_AXIS)
        .unwrap_or(way)
}

fn carries_limb(anatomy: &Anatomy, limbs: &[CreatureLimb], joint: JointId) -> bool {
    limbs.iter().any(|limb| anatomy.skeleton.carries(joint, limb.chain[0]))
}

fn record_head(anatomy: &Anatomy, head: JointId, is_named: bool, mapping: &mut Mapping) {
    let limbs = &mapping.creature_limbs;
    // A head that legs hang from cannot turn without them.
    if carries_limb(anatomy, limbs, head) {
        return;
    }
    let is_free = |&joint: &JointId| anatomy.is_bone[joint] && !carries_limb(anatomy, limbs, joint);
    let free: Vec<JointId> = anatomy.skeleton.ancestors(head).take_while(is_free).collect();
    let named_neck = free.iter().rfind(|&&joint| anatomy.names[joint].has(Hint::Neck));
    // With no limbs to show where the body ends, only a name tells the neck from it.
    let neck = if limbs.is_empty() { named_neck } else { named_neck.or(free.last()) };
    if let Some(&neck) = neck {
        mapping.found(Role::Neck, neck, named_neck.is_some(), "It leads from the body to the head.");
    }
    mapping.found(Role::Head, head, is_named, "It is at the front of the body.");
    if !is_named {
        mapping
            .doubt(Role::Head, "No bone is named as the head, so this may be another bone of the neck, or the tail.");
    }
}

/// Of an animal on two legs or four: the branch of the trunk that is most like a neck, and the head on it.
fn guess_head(anatomy: &Anatomy, limbs: &[CreatureLimb], legs: &[&CreatureLimb], figure: Heights) -> Option<JointId> {
    if ![2, 4].contains(&legs.len()) {
        return None;
    }
    let skeleton = anatomy.skeleton;
    let middle = legs.iter().map(|leg| anatomy.at(leg.chain[0])).sum::<Vec3A>() / legs.len() as f32;
    let foot = |leg: &&CreatureLimb| {
        let last = *anatomy.main_line(leg.end).last()?;
        Some(anatomy.far_end(last).unwrap_or(anatomy.at(last)) - anatomy.at(leg.end))
    };
    let toes = legs.iter().filter_map(foot).sum::<Vec3A>().normalize_or_zero().with_y(0.0);
    let is_in_limb = |joint: JointId| {
        limbs.iter().any(|limb| skeleton.carries(limb.chain[0], joint) || skeleton.carries(limb.end, joint))
    };
    let starts_branch = |&joint: &JointId| {
        anatomy.is_bone[joint]
            && anatomy.deforms(joint)
            && !anatomy.names[joint].has(Hint::Accessory)
            && !carries_limb(anatomy, limbs, joint)
            && !is_in_limb(joint)
            && skeleton.parent(joint).is_some_and(|parent| carries_limb(anatomy, limbs, parent))
    };
    let score = |line: &Vec<JointId>| {
        let offset = (anatomy.at(line[line.len() - 1]) - middle) / figure.span();
        let way = offset.with_y(0.0).clamp_length_max(1.0);
        let forks = line.iter().any(|&joint| anatomy.children[joint].len() > 1);
        HeadScore {
            raised: animal::RAISED * offset.y,
            forks: if forks { animal::FORKS } else { 0.0 },
            feet: animal::FEET * way.dot(toes),
            convention: animal::CONVENTION * way.z,
        }
    };
    let lines = skeleton.joints().filter(starts_branch).map(|first| anatomy.main_line(first));
    let mut line =
        lines.filter(|line| score(line).total() > 0.0).max_by(|a, b| score(a).total().total_cmp(&score(b).total()))?;
    line.retain(|&joint| anatomy.deforms(joint) && !anatomy.is_tip(joint));
    line.iter().copied().find(|&joint| anatomy.children[joint].len() > 1).or(line.last().copied())
}

/// Where the character's own clips put a limb's middle joint, on average, from the line between its ends. A hock, a
/// knee and a wing each fold their own way, and a leg that is straight at rest does not show which.
pub fn measure_fold(character: &Character, limb: &CreatureLimb) -> Option<Vec3A> {
    let skeleton = &character.skeleton;
    let &[upper, lower] = limb.chain.last_chunk()?;
    let (root, middle) = (skeleton.position(upper), skeleton.position(lower));
    let tip = inverse(&skeleton.rest_model()[lower])?.transform_point3a(skeleton.position(limb.end));
    let parent = skeleton.rest_model()[skeleton.parent(lower)?];
    let tracks = character.clips.iter().flat_map(|clip| clip.tracks());
    let tracks = tracks.filter(|track| track.channel == Channel::Rotation(lower));
    let keys = tracks.flat_map(|track| (0..track.times.len()).map(|key| unit(Quat::from_vec4(track.key(key)))));
    let (sum, count) = keys.fold((Vec3A::ZERO, 0.0), |(sum, count), rotation| {
        let end = (parent * Trs { rotation, ..skeleton.rest().get(lower) }.matrix()).transform_point3a(tip);
        (sum + reject(middle - root, (end - root).normalize_or_zero()), count + 1.0)
    });
    Some(sum / count).filter(|fold| fold.length() > 0.03 * root.distance(middle))
}

/// A branch, or its children where it only anchors several limbs of like length, as on a spider.
fn fan_out(anatomy: &Anatomy, top: JointId) -> Vec<JointId> {
    let long: Vec<JointId> = anatomy.children[top]
        .iter()
        .copied()
        .filter(|&child| anatomy.extent[child] > 0.7 * anatomy.extent[top])
        .collect();
    if long.len() > 1 { long } else { vec![top] }
}

fn limb(anatomy: &Anatomy, top: JointId, figure: Heights) -> Option<CreatureLimb> {
    let mut line = anatomy.main_line(top);
    let last = line[line.len() - 1];
    let length = anatomy.extent[top];
    let lowest = anatomy.points_under(top).map(|point| point.y).fold(f32::MAX, f32::min);
    let mut is_leg = lowest - figure.bottom < 0.12 * length;
    // A foot that is an IK control lies where the leg ends, outside it.
    let end = anatomy.far_end(last).unwrap_or(anatomy.at(last));
    let is_loose_foot = |&joint: &JointId| {
        let is_apart = !anatomy.skeleton.carries(top, joint) && !anatomy.skeleton.carries(joint, top);
        is_apart
            && anatomy.mass[joint] > 0.0
            && anatomy.at(joint).y - figure.bottom < 0.12 * length
            && anatomy.at(joint).distance(end) < 0.2 * length
    };
    if anatomy.at(last).y - figure.bottom > 0.2 * length
        && let Some(foot) = anatomy.skeleton.joints().find(is_loose_foot)
    {
        line.push(foot);
        is_leg = true;
    }
    // A horn or an ear grows from the head, or has no third bone to be its hand.
    let is_ornament = anatomy.skeleton.ancestors(top).any(|above| anatomy.names[above].has(Hint::Head))
        || line.iter().filter(|&&joint| !anatomy.is_tip(joint)).count() < 3;
    if length < 0.15 * figure.span() || (!is_leg && is_ornament) {
        return None;
    }
    // The hinge is the outermost pair of bones that can do most of what the best pair can.
    let shorter_bone = |first: usize| {
        let [a, b] = [first, first + 1].map(|place| anatomy.at(line[place]).distance(anatomy.at(line[place + 1])));
        a.min(b)
    };
    let best = (0..line.len().checked_sub(2)?).map(shorter_bone).fold(0.0, f32::max);
    let first = (0..line.len() - 2)
        .rev()
        .find(|&first| shorter_bone(first) >= hinge::NEAR_BEST * best && best > hinge::MIN_BONE * length)?;
    let has_length =
        |place: &usize| anatomy.at(line[*place]).distance(anatomy.at(line[place + 1])) > hinge::MIN_BONE * length;
    let chain = (first.saturating_sub(1)..first + 2)
        .filter(|place| *place >= first || has_length(place))
        .map(|place| line[place]);
    Some(CreatureLimb { chain: chain.collect(), end: line[first + 2], is_leg, is_front: false })
}
