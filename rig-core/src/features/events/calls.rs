//! A game's calls on events.

use super::event::{Event, EventKind};
use super::state::{Happening, Record};
use crate::api::{Instance, Solver};
use crate::features::contact::ContactSlot;
use crate::model::Side;

impl Solver {
    /// The names of the markers on the rig's clips, each once.
    pub fn marker_names(&self) -> impl Iterator<Item = &str> {
        self.0.events.names.iter().map(String::as_str)
    }
}

impl Instance {
    /// What happened during the last update, oldest first. There are at most 32, of which 20 can be markers.
    pub fn events(&self) -> impl ExactSizeIterator<Item = Event<'_>> {
        let bound = &self.solver.0;
        self.state.events.records().iter().map(move |&Record { what, seconds_ago }| {
            let named = |kind, name| Event { kind, limb: None, name, seconds_ago };
            match what {
                Happening::Foot { slot, is_down } => {
                    let kind = if is_down { EventKind::FootDown } else { EventKind::FootUp };
                    Event { limb: Some(limb_at(slot)), ..named(kind, "") }
                }
                Happening::ActionEnd { action } => {
                    named(EventKind::ActionEnd, &bound.actions.trees[action as usize].name)
                }
                Happening::Marker { name, .. } => named(EventKind::Marker, &bound.events.names[name as usize]),
            }
        })
    }

    /// How many more happened than [`events`](Self::events) has room for, as after a very long frame.
    pub fn dropped_events(&self) -> usize {
        self.state.events.dropped
    }
}

/// The inverse of `slot_index`.
fn limb_at(slot: u16) -> ContactSlot {
    match slot {
        0 => ContactSlot::Foot(Side::Left),
        1 => ContactSlot::Foot(Side::Right),
        2 => ContactSlot::Hand(Side::Left),
        3 => ContactSlot::Hand(Side::Right),
        _ => ContactSlot::Additional(usize::from(slot) - 4),
    }
}
