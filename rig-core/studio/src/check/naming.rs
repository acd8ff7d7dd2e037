//! A reading in words, and the field that mends it.

use rigsmith_core::internal::contact::{slot_index, slot_label, slot_path};
use rigsmith_core::internal::model::{JointId, LimbId, Role, Sided};

use super::finding::{Flaw, Subject};
use super::reading::Reading;
use crate::scene::Preview;

/// The subject and the path. `clip` is the one that keys would go on, if there is one.
pub fn describe(reading: &Reading, preview: &Preview, clip: Option<&str>) -> (String, String) {
    let bound = preview.bound();
    let in_keys = |otherwise: String| clip.map_or(otherwise, |clip| format!("corrections.{clip}"));
    match reading.on {
        Subject::Hold(slot) => (slot.label(), "hold.overReach".to_owned()),
        Subject::Contact(slot) => {
            let limb = bound.contact.limbs[slot_index(slot)].as_ref().filter(|_| reading.kind == Flaw::FootSlides);
            let path = limb
                .map_or_else(|| format!("{}.end", slot_path(slot)), |limb| format!("{}.plant", limb.extremity.path()));
            (slot_label(slot), path)
        }
        Subject::Joint(joint) => {
            (bound.skeleton.label(joint), cause_of_pop(joint, preview, in_keys("reach".to_owned())))
        }
        Subject::Role(role) => (part_label(reading.kind, role), in_keys("body.capsules".to_owned())),
        Subject::Prop(grip) => {
            let name = &bound.grips.grips[grip].name;
            match reading.kind {
                Flaw::AimMisses => (format!("The barrel of \"{name}\""), format!("grips.{name}")),
                Flaw::GripOverlaps => (format!("The prop of \"{name}\" in the body"), format!("grips.{name}")),
                _ => (format!("The prop of \"{name}\""), in_keys(format!("grips.{name}"))),
            }
        }
        Subject::SecondHand(grip) => {
            let name = &bound.grips.grips[grip].name;
            (format!("The second hand of \"{name}\""), format!("grips.{name}"))
        }
        Subject::Whole if reading.kind == Flaw::LoopPops => ("The loop's seam".to_owned(), in_keys("clips".to_owned())),
        Subject::Whole => ("The feet".to_owned(), in_keys("contact.feet.enabled".to_owned())),
    }
}

fn part_label(kind: Flaw, role: Role) -> String {
    match (kind, role) {
        (Flaw::LimbInBody, Role::LowerArm(side)) => format!("The {} arm", side.name()),
        (Flaw::LimbInBody, Role::LowerLeg(side)) => format!("The {} leg", side.name()),
        (_, Role::LowerArm(side)) => format!("The {} elbow", side.name()),
        (_, Role::LowerLeg(side)) => format!("The {} knee", side.name()),
        (Flaw::ThroughFloor, Role::Hips) => "The trunk".to_owned(),
        _ => format!("The {}", role.label()),
    }
}

/// `otherwise` is for a limb that nothing holds or plants.
fn cause_of_pop(joint: JointId, preview: &Preview, otherwise: String) -> String {
    let bound = preview.bound();
    let has_joint = |limb: LimbId| [bound.limbs[limb].hinge().lower, bound.limbs[limb].end].contains(&joint);
    if preview.state().hold.iter().any(|hold| hold.held.is_some() && hold.limb.is_some_and(has_joint)) {
        return "hold.overReach".to_owned();
    }
    let touching = bound.contact.limbs.iter().flatten().find(|limb| limb.enabled && has_joint(limb.limb));
    touching.map_or(otherwise, |limb| format!("{}.stiffness", limb.extremity.path()))
}
