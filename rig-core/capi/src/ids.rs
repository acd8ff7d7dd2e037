//! Names that are looked up once.

use rigsmith_core as runtime;

use crate::prelude::*;

/// What an id stands for.
pub type IdKind = u32;
/// An action or a clip.
pub const ID_KIND_ACTION: IdKind = 0;
pub const ID_KIND_BLEND_PARAMETER: IdKind = 1;
pub const ID_KIND_LAYER_PARAMETER: IdKind = 2;
pub const ID_KIND_EMOTION: IdKind = 3;
pub const ID_KIND_VISEME: IdKind = 4;
/// A grip's weight, and its prop.
pub const ID_KIND_GRIP: IdKind = 5;
/// This, a carry and a muzzle go by the name of their grip.
pub const ID_KIND_SECOND_HAND: IdKind = 6;
pub const ID_KIND_CARRY: IdKind = 7;
pub const ID_KIND_OVERRIDE: IdKind = 8;
pub const ID_KIND_SOCKET: IdKind = 9;
pub const ID_KIND_MUZZLE: IdKind = 10;

const KINDS: [(IdKind, runtime::IdKind); 11] = [
    (ID_KIND_ACTION, runtime::IdKind::Action),
    (ID_KIND_BLEND_PARAMETER, runtime::IdKind::BlendParameter),
    (ID_KIND_LAYER_PARAMETER, runtime::IdKind::LayerParameter),
    (ID_KIND_EMOTION, runtime::IdKind::Emotion),
    (ID_KIND_VISEME, runtime::IdKind::Viseme),
    (ID_KIND_GRIP, runtime::IdKind::Grip),
    (ID_KIND_SECOND_HAND, runtime::IdKind::SecondHand),
    (ID_KIND_CARRY, runtime::IdKind::Carry),
    (ID_KIND_OVERRIDE, runtime::IdKind::Override),
    (ID_KIND_SOCKET, runtime::IdKind::Socket),
    (ID_KIND_MUZZLE, runtime::IdKind::Muzzle),
];

/// Looks a name up once, for the calls that are made on every frame. The id is never 0, and holds for this solver's
/// instances only. RIGSMITH_NONE when the rig has no such thing.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_solver_id(solver: Ref<Solver>, kind: IdKind, name: In<c_char>, id: Out<u32>) -> Status {
    guard(|| id.set(solver.read()?.id(choose("ID_KIND", kind, &KINDS)?, name.text()?).ok_or(NOTHING)?.into()))
}

/// rigsmith_instance_play for an action's id.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_instance_play_id(instance: Mut<Instance>, action: u32) -> Status {
    guard(|| instance.write()?.play_id(action.into()).or_lacks("action with the id", action))
}

/// Sets a parameter, or ramps a weight over `seconds`, as the call that takes its name does.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_instance_set_value(instance: Mut<Instance>, id: u32, value: f32, seconds: f32) -> Status {
    guard(|| {
        let is_set = instance.write()?.set_value(id.into(), value, seconds);
        is_set.or_refuse(format_args!("the rig has nothing with the id {id} that can be set to {value}"))
    })
}

/// How far a parameter or a weight has come.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_instance_value(instance: Ref<Instance>, id: u32, value: Out<f32>) -> Status {
    guard(|| value.set(instance.read()?.value(id.into()).or_lacks("parameter or weight with the id", id)?))
}

/// Where a grip's prop, a muzzle or a socket is in the world.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_instance_transform(instance: Ref<Instance>, id: u32, place: Out<Transform>) -> Status {
    guard(|| place.set(instance.read()?.transform(id.into()).or_lacks("grip, muzzle or socket with the id", id)?))
}

/// rigsmith_instance_place_prop for a grip's id.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_instance_place(instance: Mut<Instance>, grip: u32, prop: In<Transform>) -> Status {
    guard(|| {
        let is_taken = instance.write()?.place(grip.into(), prop.optional()?);
        is_taken.or_refuse(format_args!(
            "the rig has no grip with the id {grip} and an arm to reach, or the transform is not finite"
        ))
    })
}
