//! The limbs of a body that is no humanoid: offered as additional effectors and contact limbs.

use glam::{Quat, Vec3A};

use super::anatomy::{Anatomy, Pair};
use super::mapping::CreatureLimb;
use super::names::Hint;
use super::weights::hinge;
use crate::model::math::{Bounds, inverse, reject, unit};
use crate::model::{Channel, Character, JointId, Trs};

pub fn limbs(anatomy: &Anatomy, pairs: &[Pair]) -> Vec<CreatureLimb> {
    let Some(bounds) = Bounds::of(anatomy.roots.iter().flat_map(|&root| anatomy.points_under(root))) else {
        return Vec::new();
    };
    let skeleton = anatomy.skeleton;
    let outermost = |top: &JointId| {
        !pairs.iter().flat_map(|pair| pair.tops()).any(|other| other != *top && skeleton.carries(other, *top))
    };
    let tops = pairs.iter().flat_map(|pair| pair.tops()).filter(outermost).flat_map(|top| fan_out(anatomy, top));
    let mut limbs: Vec<CreatureLimb> = tops.filter_map(|top| limb(anatomy, top, &bounds)).collect();
    // The front of a beast is the end with the head; failing that, +Z.
    let legs: Vec<Vec3A> = limbs.iter().filter(|limb| limb.is_leg).map(|limb| anatomy.at(limb.end)).collect();
    let middle = legs.iter().sum::<Vec3A>() / legs.len().max(1) as f32;
    let head = skeleton.joints().find(|&joint| anatomy.names[joint].has(Hint::Head));
    let forward = head.map_or(Vec3A::Z, |head| (anatomy.at(head) - middle).with_y(0.0));
    for limb in &mut limbs {
        limb.is_front = legs.len() > 2 && (anatomy.at(limb.end) - middle).dot(forward) > 0.0;
    }
    limbs.sort_by_key(|limb| limb.end);
    limbs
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

fn limb(anatomy: &Anatomy, top: JointId, bounds: &Bounds) -> Option<CreatureLimb> {
    let mut line = anatomy.main_line(top);
    let last = line[line.len() - 1];
    let length = anatomy.extent[top];
    let lowest = anatomy.points_under(top).map(|point| point.y).fold(f32::MAX, f32::min);
    let mut is_leg = lowest - bounds.min.y < 0.12 * length;
    // A foot that is an IK control lies where the leg ends, outside it.
    let end = anatomy.far_end(last).unwrap_or(anatomy.at(last));
    let is_loose_foot = |&joint: &JointId| {
        let is_apart = !anatomy.skeleton.carries(top, joint) && !anatomy.skeleton.carries(joint, top);
        is_apart
            && anatomy.mass[joint] > 0.0
            && anatomy.at(joint).y - bounds.min.y < 0.12 * length
            && anatomy.at(joint).distance(end) < 0.2 * length
    };
    if anatomy.at(last).y - bounds.min.y > 0.2 * length
        && let Some(foot) = anatomy.skeleton.joints().find(is_loose_foot)
    {
        line.push(foot);
        is_leg = true;
    }
    // A horn or an ear grows from the head, or has no third bone to be its hand.
    let is_ornament = anatomy.skeleton.ancestors(top).any(|above| anatomy.names[above].has(Hint::Head))
        || line.iter().filter(|&&joint| !anatomy.is_tip(joint)).count() < 3;
    if length < 0.15 * bounds.size().y || (!is_leg && is_ornament) {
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
