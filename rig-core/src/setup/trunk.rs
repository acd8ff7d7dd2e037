//! The roles of a humanoid's trunk: hips, spine, neck and head.

use super::anatomy::Anatomy;
use super::column::{Column, Girdle};
use super::layout::Layout;
use super::mapping::Mapping;
use super::names::Hint;
use super::{face, hips};
use crate::model::{JointId, Role};

pub fn record(anatomy: &Anatomy, layout: &Layout, mapping: &mut Mapping) {
    let pelvis = layout.legs.as_ref().map(|legs| Girdle::of(anatomy, legs));
    let column = Column::find(anatomy, layout, pelvis);
    let up_from = |chest: JointId| std::iter::once(chest).chain(anatomy.skeleton.ancestors(chest));
    let hips = match pelvis {
        Some(pelvis) => hips::find(anatomy, pelvis, column.chest),
        None => column.chest.and_then(|chest| up_from(chest).find(|&above| anatomy.names[above].has(Hint::Hips))),
    };
    if let Some(hips) = hips {
        mapping.found(Role::Hips, hips, anatomy.names[hips].has(Hint::Hips), "The legs and the spine meet here.");
    }

    let lowest = pelvis.map_or(f32::MIN, |pelvis| pelvis.middle.dot(layout.up));
    let is_spine = |&joint: &JointId| {
        let is_pelvis = anatomy.at(joint).dot(layout.up) < lowest || anatomy.names[joint].has(Hint::Hips);
        let is_root = hips.is_none() && anatomy.skeleton.parent(joint).is_none() && anatomy.mass[joint] == 0.0;
        anatomy.is_bone[joint] && (Some(joint) == column.chest || !(is_pelvis || is_root))
    };
    let over_hips = column.chest.into_iter().flat_map(up_from).take_while(|&joint| Some(joint) != hips);
    let mut spine: Vec<JointId> = over_hips.filter(is_spine).collect();
    spine.reverse();
    if let Some(neck) = take_neck(anatomy, &column, &mut spine) {
        let reason = if column.above.contains(&neck) {
            "It rises from the chest to the head."
        } else {
            "It carries the head, and the collar bones too."
        };
        mapping.found(Role::Neck, neck, anatomy.names[neck].has(Hint::Neck), reason);
    }
    record_spine(anatomy, &spine, mapping);
    if let Some(head) = column.head {
        let reason = "It carries the most of what lies above the neck.";
        mapping.found(Role::Head, head, anatomy.names[head].has(Hint::Head), reason);
        if let Some(why) = column.head_doubt {
            mapping.doubt(Role::Head, why);
        }
        face::record(anatomy, layout, head, mapping);
    }
}

/// The first bone of the neck. Where the collar bones hang from it, it is taken off the spine.
fn take_neck(anatomy: &Anatomy, column: &Column, spine: &mut Vec<JointId>) -> Option<JointId> {
    let is_named = |joint: JointId| anatomy.names[joint].has(Hint::Neck);
    if let Some(place) = (1..spine.len()).find(|&place| is_named(spine[place])) {
        return spine.drain(place..).next();
    }
    let neck = column
        .above
        .iter()
        .copied()
        .take_while(|&joint| Some(joint) != column.head)
        .find(|&joint| anatomy.is_bone[joint]);
    if neck.is_none() && spine.len() > 1 && column.head.is_some() && column.is_chest_over_shoulders {
        return spine.pop();
    }
    neck
}

fn record_spine(anatomy: &Anatomy, spine: &[JointId], mapping: &mut Mapping) {
    let places = match spine.len() {
        0 => vec![],
        1 => vec![(Role::Spine, 0)],
        2 => vec![(Role::Spine, 0), (Role::Chest, 1)],
        count => vec![(Role::Spine, 0), (Role::Chest, count / 2), (Role::UpperChest, count - 1)],
    };
    for (role, place) in places {
        let reason = if place + 1 == spine.len() {
            "It is the top of the spine."
        } else {
            "It lies between the hips and the arms."
        };
        mapping.found(role, spine[place], anatomy.names[spine[place]].has(Hint::Spine), reason);
    }
}
