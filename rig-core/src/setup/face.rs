//! The eyes and the jaw.

use super::anatomy::Anatomy;
use super::layout::Layout;
use super::mapping::Mapping;
use super::names::Hint;
use crate::model::math::{Bounds, reject};
use crate::model::{JointId, Role, SIDES, Sided};

pub fn record(anatomy: &Anatomy, layout: &Layout, head: JointId, mapping: &mut Mapping) {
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
        // The bones round an eye have its name and more: `eye.corner.1.R`.
        let eyes = on_side().filter(|&joint| anatomy.names[joint].has(Hint::Eye));
        let named = eyes.min_by_key(|&joint| anatomy.names[joint].word_count);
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
