//! Hips, spine, neck, head, eyes and jaw.

use glam::Vec3A;

use super::anatomy::Anatomy;
use super::body::Layout;
use super::limbs::LimbBones;
use super::mapping::Mapping;
use super::names::Hint;
use crate::model::math::{Bounds, reject};
use crate::model::{JointId, PerSide, Role, SIDES, Sided};

pub fn record(anatomy: &Anatomy, layout: &Layout, mapping: &mut Mapping) {
    let skeleton = anatomy.skeleton;
    let fork = |pair: &PerSide<LimbBones>| skeleton.common_ancestor(pair.left.root, pair.right.root);
    let middle = |pair: &PerSide<LimbBones>| anatomy.at(pair.left.top()).midpoint(anatomy.at(pair.right.top()));
    let arms = layout.arms.as_ref().filter(|arms| arms.left.upper.is_some());
    let chest = arms.and_then(fork);
    let hips = match layout.legs.as_ref().and_then(|legs| Some((fork(legs)?, middle(legs)))) {
        Some((pelvis, centre)) => Some(hips(anatomy, pelvis, chest, centre)),
        None => chest.and_then(|chest| skeleton.ancestors(chest).find(|&above| anatomy.names[above].has(Hint::Hips))),
    };
    if let Some(hips) = hips {
        mapping.found(Role::Hips, hips, anatomy.names[hips].has(Hint::Hips), "The legs and the spine meet here.");
    }
    let Some((arms, chest)) = arms.zip(chest) else { return };

    let height = |joint: JointId| anatomy.at(joint).dot(layout.up);
    let mut spine: Vec<JointId> =
        std::iter::once(chest).chain(skeleton.ancestors(chest)).take_while(|&j| Some(j) != hips).collect();
    spine.reverse();
    let lowest = layout.legs.as_ref().map_or(f32::MIN, |legs| middle(legs).dot(layout.up));
    let is_spine = |joint: JointId| {
        let is_pelvis = height(joint) < lowest || anatomy.names[joint].has(Hint::Hips);
        anatomy.is_bone[joint]
            && (joint == chest
                || !is_pelvis && (hips.is_some() || skeleton.parent(joint).is_some() || anatomy.mass[joint] > 0.0))
    };
    spine.retain(|&joint| is_spine(joint));

    let above = neck_line(anatomy, layout, chest, arms);
    let arm_length = anatomy.at(arms.left.top()).distance(arms.left.tip);
    let is_over_shoulders = height(chest) - middle(arms).dot(layout.up) > 0.08 * arm_length;
    let head = named_head(anatomy, &above).or_else(|| {
        if anatomy.has_skin {
            heaviest_head(anatomy, &above, layout.left(anatomy).cross(layout.up))
        } else {
            bare_head(anatomy, &above, arm_length, is_over_shoulders)
        }
    });
    let mut neck = above.first().copied().filter(|&first| Some(first) != head && anatomy.is_bone[first]);
    if spine.len() > 1
        && (anatomy.names[chest].has(Hint::Neck) || (neck.is_none() && head.is_some() && is_over_shoulders))
    {
        neck = spine.pop();
    }
    if let Some(neck) = neck {
        let reason = if neck == chest {
            "It carries the head, and the collar bones too."
        } else {
            "It rises from the chest to the head."
        };
        mapping.found(Role::Neck, neck, anatomy.names[neck].has(Hint::Neck), reason);
    }
    let places = match spine.len() {
        0 => vec![],
        1 => vec![(Role::Spine, 0)],
        2 => vec![(Role::Spine, 0), (Role::Chest, 1)],
        count => vec![(Role::Spine, 0), (Role::Chest, count / 2), (Role::UpperChest, count - 1)],
    };
    for (role, place) in places {
        let name = skeleton.name(spine[place]).to_lowercase();
        let is_named = ["spine", "chest", "torso", "abdomen", "waist", "上半身"].iter().any(|word| name.contains(word));
        let reason = if place + 1 == spine.len() {
            "It is the top of the spine, and carries both arms."
        } else {
            "It lies between the hips and the arms."
        };
        mapping.found(role, spine[place], is_named, reason);
    }
    if let Some(head) = head {
        mapping.found(
            Role::Head,
            head,
            anatomy.names[head].has(Hint::Head),
            "It carries the most of what lies above the neck.",
        );
        record_face(anatomy, layout, head, mapping);
    }
}

/// Where the legs meet the spine, or the bone next to that one if it is much nearer to the hip joints: a Biped hangs
/// its thighs from the first spine bone, and some rigs from a root on the floor.
fn hips(anatomy: &Anatomy, pelvis: JointId, chest: Option<JointId>, centre: Vec3A) -> JointId {
    let skeleton = anatomy.skeleton;
    let fork = chest.and_then(|chest| skeleton.common_ancestor(pelvis, chest)).unwrap_or(pelvis);
    let next = chest.and_then(|chest| skeleton.path(fork, chest).first().copied().filter(|&next| next != chest));
    let off = |joint: JointId| anatomy.at(joint).distance(centre);
    let is_named = |joint: JointId| anatomy.names[joint].has(Hint::Hips);
    let rise = chest.map_or(0.0, off);
    let parent = skeleton
        .parent(fork)
        .filter(|&parent| off(parent) < 0.5 * off(fork) || (is_named(parent) && off(parent) < off(fork)));
    let child = next.filter(|&child| off(fork) > rise && off(child) < 0.5 * off(fork));
    parent.or(child).filter(|&other| anatomy.is_bone[other] && !is_named(fork)).unwrap_or(fork)
}

/// The line of bones that goes up from the chest between the arms.
fn neck_line(anatomy: &Anatomy, layout: &Layout, chest: JointId, arms: &PerSide<LimbBones>) -> Vec<JointId> {
    let left = layout.left(anatomy);
    let width = anatomy.at(arms.left.top()).distance(anatomy.at(arms.right.top()));
    let next = |&from: &JointId| {
        let is_candidate = |&&child: &&JointId| {
            let is_central = (anatomy.at(child) - anatomy.at(from)).dot(left).abs() < 0.2 * width;
            is_central && arms.iter().all(|arm| arm.root != child) && !anatomy.is_tip(child)
        };
        let rank = |&&child: &&JointId| {
            let is_named = anatomy.skeleton.subtree(child).any(|below| anatomy.names[below].has(Hint::Head));
            let top =
                anatomy.points_under(child).map(|point| (point - anatomy.at(from)).dot(layout.up)).fold(0.0, f32::max);
            (anatomy.deforms(child), is_named, top.to_bits())
        };
        anatomy.children[from].iter().filter(is_candidate).max_by_key(rank).copied()
    };
    let line: Vec<JointId> = std::iter::successors(Some(chest), next).skip(1).take(8).collect();
    let rises =
        |&first: &JointId| anatomy.points_under(first).any(|point| (point - anatomy.at(chest)).dot(layout.up) > 0.0);
    if line.first().is_some_and(rises) { line } else { Vec::new() }
}

fn named_head(anatomy: &Anatomy, line: &[JointId]) -> Option<JointId> {
    let is_named = |joint: JointId| {
        anatomy.names[joint].has(Hint::Head) && !anatomy.names[joint].has_any(&[Hint::Tip, Hint::Control])
    };
    line.iter().copied().find(|&joint| is_named(joint) && anatomy.deforms(joint))
}

/// With no skin to weigh, the head is where the line forks into eyes and jaw, or else the last bone that is not the
/// marker at the crown. A skull is long beside the bones of a neck.
fn bare_head(anatomy: &Anatomy, line: &[JointId], arm_length: f32, starts_at_neck: bool) -> Option<JointId> {
    if let Some(&fork) = line.iter().find(|&&joint| anatomy.children[joint].len() > 1) {
        return Some(fork);
    }
    let span = |a: JointId, b: JointId| anatomy.at(a).distance(anatomy.at(b));
    let is_skull = |a: JointId, b: JointId| span(a, b) > 0.27 * arm_length;
    match *line {
        [head, crown] if starts_at_neck && is_skull(head, crown) => Some(head),
        [a, b, head, ..] if !is_skull(a, head) && span(b, head) < 1.3 * span(a, b) => Some(head),
        _ => line.get(1).or(line.first()).copied(),
    }
}

fn heaviest_head(anatomy: &Anatomy, line: &[JointId], forward: Vec3A) -> Option<JointId> {
    let beyond = |place: usize| line.get(place + 1).map_or(0.0, |&next| anatomy.carried_mass[next]);
    let added_mass = |&place: &usize| (anatomy.carried_mass[line[place]] - beyond(place)).max(0.0).to_bits();
    let heaviest = (0..line.len()).max_by_key(added_mass)?;
    // A coarse mesh gives the neck as much as the head.
    let place = if heaviest == 0 && beyond(0) > 0.3 * anatomy.carried_mass[line[0]] { 1 } else { heaviest };
    // Automatic weights give the skull to a marker at its top. The bone before that then has the chin, or nothing.
    let front = |joint: JointId| {
        anatomy.own_skin(joint).iter().map(|&point| (point - anatomy.at(line[0])).dot(forward)).fold(0.0, f32::max)
    };
    let is_marker = place >= 2
        && anatomy.children[line[place]].is_empty()
        && (anatomy.mass[line[place - 1]] == 0.0 || front(line[place - 1]) > 0.7 * front(line[place]));
    Some(line[place - usize::from(is_marker)])
}

fn record_face(anatomy: &Anatomy, layout: &Layout, head: JointId, mapping: &mut Mapping) {
    let left = layout.left(anatomy);
    let origin = anatomy.at(head);
    let features = || {
        anatomy
            .skeleton
            .subtree(head)
            .skip(1)
            .filter(|&joint| !anatomy.is_tip(joint) && !anatomy.names[joint].has(Hint::Control))
    };
    // An eyeball's skin is a small ball round its own joint, in front of the head's.
    let is_ball = |joint: JointId| {
        Bounds::of(anatomy.own_skin(joint).iter().copied()).is_some_and(|bounds| {
            let size = bounds.size();
            let offset = anatomy.at(joint) - origin;
            let is_round = size.min_element() > 0.7 * size.max_element()
                && bounds.centre().distance(anatomy.at(joint)) < 0.2 * size.max_element();
            is_round
                && size.max_element() < offset.length()
                && reject(offset, layout.up).dot(left.cross(layout.up)) > 0.0
        })
    };
    for side in SIDES {
        let on_side = || {
            features().filter(|&joint| {
                (anatomy.at(joint) - origin).dot(left) * side.sign() > 0.02 * anatomy.at(joint).distance(origin)
            })
        };
        let named = on_side().find(|&joint| anatomy.names[joint].has(Hint::Eye));
        if let Some(eye) =
            named.or_else(|| on_side().find(|&joint| is_ball(joint) && anatomy.skeleton.name(joint).is_empty()))
        {
            let reason =
                if named.is_some() { "It is on this side of the head." } else { "Its skin is a ball in the face." };
            mapping.found(Role::Eye(side), eye, named.is_some(), reason);
        }
    }
    if let Some(jaw) = features().find(|&joint| anatomy.names[joint].has(Hint::Jaw)) {
        mapping.found(Role::Jaw, jaw, true, "It is under the head.");
    }
}
