use crate::features::contact::ContactSlot;

/// What sort of thing an [`Event`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum EventKind {
    /// A foot has come down. The rig's `events.feet` must be on.
    FootDown,
    /// A foot has lifted.
    FootUp,
    /// An action that plays once has reached its end.
    ActionEnd,
    /// A clip has passed one of its markers.
    Marker,
}

/// Something that happened during the last update.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Event<'a> {
    pub(super) kind: EventKind,
    pub(super) limb: Option<ContactSlot>,
    pub(super) name: &'a str,
    pub(super) seconds_ago: f32,
}

impl<'a> Event<'a> {
    /// What sort of thing it is.
    pub fn kind(&self) -> EventKind {
        self.kind
    }

    /// The foot that came down or lifted. `None` for other kinds.
    pub fn limb(&self) -> Option<ContactSlot> {
        self.limb
    }

    /// Of the marker, or of the action that ended. It is empty for a foot.
    pub fn name(&self) -> &'a str {
        self.name
    }

    /// How long before the end of the update it happened.
    pub fn seconds_ago(&self) -> f32 {
        self.seconds_ago
    }
}
