//! The rays that the game is asked to cast, and its answers.

use glam::Vec3A;
use serde::{Deserialize, Serialize};

/// How many rays a frame each leg may ask for. What one does not need, another may have.
pub const PROBES_A_LEG: usize = 3;

/// A ray for the game to cast against its level, in world space.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Probe {
    origin: [f32; 3],
    direction: [f32; 3],
    length: f32,
    id: u32,
}

impl Probe {
    /// Where it starts.
    pub fn origin(&self) -> [f32; 3] {
        self.origin
    }

    /// A unit.
    pub fn direction(&self) -> [f32; 3] {
        self.direction
    }

    /// How far it goes.
    pub fn length(&self) -> f32 {
        self.length
    }

    /// What [`Instance::set_hit`](crate::Instance::set_hit) knows it by.
    pub fn id(&self) -> u32 {
        self.id
    }
}

/// Where a probe met the level, in world space.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    pub(super) point: Vec3A,
    pub(super) normal: Vec3A,
    pub(super) object: Option<usize>,
}

impl Hit {
    /// On ground that stays still. The normal may have any length, and face either way.
    pub fn new(point: [f32; 3], normal: [f32; 3]) -> Self {
        Self { point: point.into(), normal: normal.into(), object: None }
    }

    /// On a floor that moves as this object of [`Inputs::set_object`](crate::Inputs::set_object) does.
    #[must_use]
    pub fn on_object(self, object: usize) -> Self {
        Self { object: Some(object), ..self }
    }
}

/// What a probe is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// The ground along the next step.
    Corridor,
    /// The ground under the sole at its foothold.
    Sole,
    /// The ground under the foot as it is now.
    Feeler,
}

/// A probe's id, taken apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ticket {
    pub leg: u8,
    /// It changes whenever the samples that earlier tickets name do.
    pub round: u8,
    pub purpose: Purpose,
    pub rail: u8,
    pub sample: u8,
}

/// Updates are counted round this many, which is how far a ticket can tell its age.
const UPDATES: u8 = 16;

impl Ticket {
    const PURPOSES: [Purpose; 3] = [Purpose::Corridor, Purpose::Sole, Purpose::Feeler];

    fn id(self, update: u8) -> u32 {
        u32::from_le_bytes([self.sample, self.rail | (self.purpose as u8) << 2 | update << 4, self.round, self.leg])
    }
}

/// One frame's probes.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Probes {
    /// Its length never changes, so that a clone has the same room.
    room: Vec<Probe>,
    count: usize,
    update: u8,
}

impl Probes {
    pub fn for_legs(legs: usize) -> Self {
        Self { room: vec![Probe::default(); legs * PROBES_A_LEG], count: 0, update: 0 }
    }

    pub fn as_slice(&self) -> &[Probe] {
        &self.room[..self.count]
    }

    pub fn begin_update(&mut self) {
        (self.count, self.update) = (0, (self.update + 1) % UPDATES);
    }

    /// What a probe is for, and how many updates there have been since it was asked for.
    pub fn ticket_of(&self, id: u32) -> Option<(Ticket, u8)> {
        let [sample, packed, round, leg] = id.to_le_bytes();
        let purpose = *Ticket::PURPOSES.get(usize::from(packed >> 2 & 3))?;
        Some((
            Ticket { leg, round, purpose, rail: packed & 3, sample },
            (self.update + UPDATES - (packed >> 4)) % UPDATES,
        ))
    }

    pub fn has_room(&self) -> bool {
        self.count < self.room.len()
    }

    /// A ray down through a point, from `reach` above it to as far below. It is dropped when there is no room.
    pub fn push(&mut self, ticket: Ticket, point: Vec3A, up: Vec3A, reach: f32) {
        let origin = point + up * reach;
        if self.has_room() && origin.is_finite() {
            self.room[self.count] = Probe {
                origin: origin.into(),
                direction: (-up).into(),
                length: 2.0 * reach,
                id: ticket.id(self.update),
            };
            self.count += 1;
        }
    }
}
