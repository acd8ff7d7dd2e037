//! Bones and skin that are no part of the body, and would spoil its measures: a thing that one hand holds, and
//! cameras, lights and props that stand far off.

use super::anatomy::Anatomy;
use super::names::Hint;
use super::pairs::{self, LIMB_DEPTH};
use super::weights::stranger;
use crate::model::JointId;

/// Names of bones that are the body's, however lopsided.
const BODY_PARTS: [Hint; 11] = [
    Hint::Spine,
    Hint::Neck,
    Hint::Head,
    Hint::Arm,
    Hint::LowerArm,
    Hint::Hand,
    Hint::Leg,
    Hint::UpperLeg,
    Hint::LowerLeg,
    Hint::Foot,
    Hint::Toes,
];

/// False when there are none.
pub fn leave_out(anatomy: &mut Anatomy) -> bool {
    let mut held = Held::default();
    for branches in pairs::sibling_branches(anatomy) {
        let limbs: Vec<JointId> = branches.into_iter().filter(|&top| anatomy.depth[top] >= LIMB_DEPTH).collect();
        for (index, &first) in limbs.iter().enumerate() {
            limbs[index + 1..].iter().for_each(|&second| held.compare(anatomy, first, second));
        }
    }
    let remote = remote(anatomy);
    held.bones.iter().chain(&remote).for_each(|&top| anatomy.leave_out(top));
    held.skins.iter().for_each(|skin| anatomy.trim_skin(skin.joint, skin.radius));
    !(held.bones.is_empty() && held.skins.is_empty() && remote.is_empty())
}

/// What one limb has and its mirror image has not.
#[derive(Default)]
struct Held {
    bones: Vec<JointId>,
    skins: Vec<HeldSkin>,
}

/// A bone whose skin beyond `radius` is a held thing.
struct HeldSkin {
    joint: JointId,
    radius: f32,
}

/// Two bones at the same place in two branches.
struct Twins {
    joints: [JointId; 2],
    /// From the branches' tops.
    distance: f32,
    segments: usize,
    /// The children of either that have no twin.
    odd: Vec<JointId>,
    is_last: bool,
}

impl Held {
    fn compare(&mut self, anatomy: &Anatomy, first: JointId, second: JointId) {
        let all = twins(anatomy, first, second);
        if all.iter().all(|twins| twins.segments < stranger::MIRRORED_SEGMENTS) {
            return;
        }
        let length = all.iter().map(|twins| twins.distance).fold(0.0, f32::max);
        for twins in all.iter().filter(|twins| twins.segments > 0) {
            let least = (length - twins.distance).max(stranger::HELD_LENGTH * length);
            let is_long = |&&top: &&JointId| {
                anatomy.extent[top] + anatomy.distance(top, anatomy.skeleton.parent(top).unwrap_or(top)) > least
            };
            let long: Vec<JointId> = twins.odd.iter().filter(is_long).copied().collect();
            // With one on each side, they are the rest of limbs that are not quite alike.
            if let [top] = long[..]
                && !anatomy.is_named(top, &BODY_PARTS)
            {
                self.bones.push(top);
            }
            let [a, b] = twins.joints;
            let (longer, shorter) = if anatomy.extent[a] > anatomy.extent[b] { (a, b) } else { (b, a) };
            if twins.is_last && long.is_empty() && anatomy.extent[longer] - anatomy.extent[shorter] > least {
                self.skins.push(HeldSkin { joint: longer, radius: stranger::SKIN_MARGIN * anatomy.extent[shorter] });
            }
        }
    }
}

/// Walks down two branches together, for as long as their bones are of the same lengths.
fn twins(anatomy: &Anatomy, first: JointId, second: JointId) -> Vec<Twins> {
    let start = |joints, distance, segments| Twins { joints, distance, segments, odd: Vec::new(), is_last: true };
    let mut all = vec![start([first, second], 0.0, 0)];
    let mut next = 0;
    while let Some(&Twins { joints: [a, b], distance, segments, .. }) = all.get(next) {
        let moving = |joint: JointId| anatomy.children[joint].iter().copied().filter(|&child| anatomy.deforms(child));
        let mut free: Vec<JointId> = moving(b).take(stranger::MAX_CHILDREN).collect();
        let mut ours: Vec<JointId> = moving(a).take(stranger::MAX_CHILDREN).collect();
        // A socket may be as far from the wrist as a finger is, so the deepest choose first.
        ours.sort_by_key(|&child| std::cmp::Reverse(anatomy.depth[child]));
        for child in ours {
            let length = anatomy.distance(a, child);
            let error = |other: JointId| (anatomy.distance(b, other) - length).abs();
            let near = (0..free.len()).filter(|&place| error(free[place]) <= stranger::SAME_LENGTH * length);
            let likeness = |&place: &usize| {
                (anatomy.depth[free[place]].abs_diff(anatomy.depth[child]), error(free[place]).to_bits())
            };
            match near.min_by_key(likeness) {
                Some(place) => {
                    all[next].is_last = false;
                    all.push(start(
                        [child, free.remove(place)],
                        distance + length,
                        segments + usize::from(length > 0.0),
                    ));
                }
                None => all[next].odd.push(child),
            }
        }
        all[next].odd.append(&mut free);
        next += 1;
    }
    all
}

/// Branches that start several limbs' lengths from the body, and from the bone that they hang on.
fn remote(anatomy: &Anatomy) -> Vec<JointId> {
    let skeleton = anatomy.skeleton;
    let pairs = pairs::find(anatomy);
    let Some(longest) = pairs::longest(anatomy, &pairs) else { return Vec::new() };
    if anatomy.depth[longest.second] < LIMB_DEPTH {
        return Vec::new();
    }
    let reach = stranger::REMOTE * anatomy.extent[longest.second].max(anatomy.distance(longest.first, longest.second));
    let is_remote = |&joint: &JointId| {
        anatomy.depth[joint] > 0
            && anatomy.at(joint).distance(longest.middle(anatomy)) > reach
            && skeleton.parent(joint).is_none_or(|parent| anatomy.distance(joint, parent) > 0.5 * reach)
            && (anatomy.depth[joint] < LIMB_DEPTH || !pairs.iter().any(|pair| skeleton.carries(joint, pair.first)))
            && !skeleton.carries(joint, longest.first)
    };
    skeleton.joints().filter(is_remote).collect()
}
