//! Events, and the ways into an action besides the cross-fade.

use rigsmith_core as runtime;

use crate::prelude::*;

/// What sort of thing an event is. Later versions may add more.
pub type EventKind = u32;
/// None of those below.
pub const EVENT_OTHER: EventKind = 0;
pub const EVENT_FOOT_DOWN: EventKind = 1;
pub const EVENT_FOOT_UP: EventKind = 2;
/// An action that plays once has reached its end.
pub const EVENT_ACTION_END: EventKind = 3;
/// A clip has passed one of its markers.
pub const EVENT_MARKER: EventKind = 4;

/// Something that happened during the last update.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Event {
    /// Of the marker, or of the action that ended. It is empty for a foot.
    pub name: Text,
    pub kind: EventKind,
    /// The foot that came down or lifted. For other kinds it is 0.
    pub limb: Limb,
    /// How long before the end of the update it happened.
    pub seconds_ago: f32,
}

fn event_of(event: runtime::Event) -> Event {
    use runtime::ContactLimb::*;
    use runtime::Side::*;
    let kind = match event.kind() {
        runtime::EventKind::FootDown => EVENT_FOOT_DOWN,
        runtime::EventKind::FootUp => EVENT_FOOT_UP,
        runtime::EventKind::ActionEnd => EVENT_ACTION_END,
        runtime::EventKind::Marker => EVENT_MARKER,
        _ => EVENT_OTHER,
    };
    let limb = match event.limb() {
        Some(Foot(Right)) => LIMB_RIGHT_FOOT,
        Some(Hand(Left)) => LIMB_LEFT_HAND,
        Some(Hand(Right)) => LIMB_RIGHT_HAND,
        Some(Additional(index)) => LIMB_ADDITIONAL + index as u32,
        _ => LIMB_LEFT_FOOT,
    };
    Event { name: event.name().into(), kind, limb, seconds_ago: event.seconds_ago() }
}

/// The names of the markers on the rig's clips, each once.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_solver_marker_names(
    solver: Ref<Solver>,
    names: Out<Text>,
    capacity: usize,
    count: Out<usize>,
) -> Status {
    guard(|| names.list(capacity, count, solver.read()?.marker_names().map(Text::from)))
}

/// What happened during the last update, oldest first. There are at most 32.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_instance_events(
    instance: Ref<Instance>,
    events: Out<Event>,
    capacity: usize,
    count: Out<usize>,
) -> Status {
    guard(|| events.list(capacity, count, instance.read()?.events().map(event_of)))
}

/// How many more happened than that list has room for, as after a very long frame.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_instance_dropped_events(instance: Ref<Instance>, count: Out<usize>) -> Status {
    guard(|| count.set(instance.read()?.dropped_events()))
}

/// Changes to an action or a clip by inertialization: only the new one plays, and how the old pose differed from it dies
/// away over `seconds`.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_instance_inertialize(instance: Mut<Instance>, action: In<c_char>, seconds: f32) -> Status {
    guard(|| instance.write()?.inertialize(action.text()?, seconds).or_lacks("action or clip", action.text()?))
}

/// Jumps to where rigsmith_instance_action_progress gives `progress`, with no events and no root motion.
#[unsafe(no_mangle)]
pub extern "C" fn rigsmith_instance_seek(instance: Mut<Instance>, progress: f32) -> Status {
    guard(|| instance.write()?.seek(progress).or_refuse("no action is playing, or the progress is not finite"))
}
