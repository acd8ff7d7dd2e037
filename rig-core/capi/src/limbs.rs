//! The hold, contact and reach.

use crate::prelude::*;

/// How the holds fared in the last frame.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HoldStatus {
    /// The effectors with a weight above zero.
    pub active: u32,
    /// Those of them that over-reach has not let go.
    pub pinned: u32,
}

/// How a contact limb fared in the last frame.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct ContactReport {
    /// The lowest marker's height over the plane, in model units. It is negative when the limb could not get clear.
    pub height: f32,
    /// Without a plane, the height is 0.
    pub has_floor: bool,
    /// Whether the clip has the limb on its floor.
    pub is_down: bool,
    /// Whether the knee or the elbow is behind the plane.
    pub joint_through: bool,
}

/// Sets how firmly a hand is held, over `seconds`.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_instance_set_hand_weight(
    instance: Mut<Instance>,
    side: Side,
    weight: f32,
    seconds: f32,
) -> Status {
    guard(|| {
        instance.write()?.set_hand_weight(side_of(side)?, weight, seconds);
        Ok(())
    })
}

/// The same for any declared effector, by its bone.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_instance_set_effector_weight(
    instance: Mut<Instance>,
    bone: u32,
    weight: f32,
    seconds: f32,
) -> Status {
    guard(|| {
        instance
            .write()?
            .set_effector_weight(bone as usize, weight, seconds)
            .or_lacks("effector switched on for bone", bone)
    })
}

/// Declares an effector and fills its chain. For one that is already declared, only the weight changes.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_instance_add_effector(instance: Mut<Instance>, bone: u32, weight: f32) -> Status {
    guard(|| {
        instance
            .write()?
            .add_effector(bone as usize, weight)
            .or_lacks("hold switched on, or no two joints to bend above bone", bone)
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_instance_hold_status(instance: Ref<Instance>, status: Out<HoldStatus>) -> Status {
    guard(|| {
        let holds = instance.read()?.hold_status();
        status.set(HoldStatus { active: holds.active() as u32, pinned: holds.pinned() as u32 })
    })
}

/// How far a held bone ended from where the animation has it, in model units. RIGSMITH_NONE while it is not held.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_instance_hold_drift(instance: Ref<Instance>, bone: u32, drift: Out<f32>) -> Status {
    guard(|| drift.set(instance.read()?.hold_drift(bone as usize).ok_or(NOTHING)?))
}

/// RIGSMITH_NONE when the rig has no such limb.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_instance_contact(instance: Ref<Instance>, limb: Limb, report: Out<ContactReport>) -> Status {
    guard(|| {
        let contact = instance.read()?.contact(limb_of(limb)).ok_or(NOTHING)?;
        report.set(ContactReport {
            height: contact.height().unwrap_or_default(),
            has_floor: contact.height().is_some(),
            is_down: contact.is_down(),
            joint_through: contact.joint_through(),
        })
    })
}

/// Sets how far an effector reaches for its target's place and rotation, and how much it pulls the body.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_instance_set_reach_weights(
    instance: Mut<Instance>,
    effector: ReachEffector,
    translation: f32,
    rotation: f32,
    pull: f32,
) -> Status {
    guard(|| {
        instance.write()?.set_reach_weights(effector_of(effector)?, translation, rotation, pull);
        Ok(())
    })
}
