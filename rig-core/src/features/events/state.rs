use serde::{Deserialize, Serialize};

use super::bind::BoundEvents;
use crate::features::actions::{ClipUse, Passage};
use crate::frame::{Bound, Edit, Feature, Frame, State};
use crate::model::{JointId, Posed};

/// The most events of one update.
pub const MAX_EVENTS: usize = 32;
/// Markers leave room for the feet and for actions' ends, which a game may be waiting for.
pub const MAX_MARKERS: usize = 20;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Happening {
    /// By its `slot_index`.
    Foot {
        slot: u16,
        is_down: bool,
    },
    ActionEnd {
        action: u32,
    },
    Marker {
        name: u32,
        source: ClipUse,
    },
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Record {
    pub what: Happening,
    /// Before the end of the last update.
    pub seconds_ago: f32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct EventsState {
    /// The first `count` are the last update's, oldest first.
    records: [Record; MAX_EVENTS],
    count: usize,
    /// How many of the last update's did not fit.
    pub dropped: usize,
    /// For each name of a marker, its last event before this update.
    pub earlier: Vec<Option<Record>>,
    /// For each of the gait's legs, whether it was down in the last update.
    pub(super) feet_down: Vec<Option<bool>>,
}

impl EventsState {
    pub fn records(&self) -> &[Record] {
        &self.records[..self.count]
    }

    /// `slot_index` is the limb's place among the contact limbs.
    pub fn push_foot(&mut self, slot_index: usize, is_down: bool) {
        self.push(Record { what: Happening::Foot { slot: slot_index as u16, is_down }, seconds_ago: 0.0 });
    }

    /// Takes what the actions have gone through.
    pub fn hear(&mut self, events: &BoundEvents, passage: Passage) {
        match passage {
            Passage::End { action, seconds_ago } => {
                self.push(Record { what: Happening::ActionEnd { action: action as u32 }, seconds_ago });
            }
            Passage::Clip(span) => events.markers[span.clip].iter().for_each(|marker| self.pass(marker, &span)),
        }
    }

    pub(super) fn push(&mut self, record: Record) {
        let room = if matches!(record.what, Happening::Marker { .. }) { MAX_MARKERS } else { MAX_EVENTS };
        if self.count >= room {
            self.dropped = self.dropped.saturating_add(1);
            return;
        }
        let place = self.records().partition_point(|other| other.seconds_ago >= record.seconds_ago);
        self.records.copy_within(place..self.count, place + 1);
        self.records[place] = record;
        self.count += 1;
    }
}

/// Empties the list. It is the first row of a frame.
pub fn begin(frame: &Frame, state: &mut State, _: &Posed) {
    let events = &mut state.events;
    for record in &events.records[..events.count] {
        if let Happening::Marker { name, .. } = record.what {
            events.earlier[name as usize] = Some(*record);
        }
    }
    events.earlier.iter_mut().flatten().for_each(|record| record.seconds_ago += frame.time.dt);
    events.count = 0;
    events.dropped = 0;
}

impl Feature for BoundEvents {
    type State = EventsState;

    fn start(&self) -> Self::State {
        let unused = Record { what: Happening::ActionEnd { action: 0 }, seconds_ago: 0.0 };
        EventsState {
            records: [unused; MAX_EVENTS],
            count: 0,
            dropped: 0,
            earlier: vec![None; self.names.len()],
            feet_down: vec![None; self.legs],
        }
    }

    fn reads(&self, _: &Bound) -> Vec<JointId> {
        Vec::new()
    }

    fn carry_over(_: &Edit, _: &mut State) {}
}
