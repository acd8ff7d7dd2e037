//! What a character tells the game.

use bevy_ecs::prelude::*;
use rigsmith_core::{ContactLimb, EventKind};

use crate::Character;

/// Triggered once, when a [`Character`] gets its instance and before its first frame. A reload keeps the instance.
#[derive(EntityEvent, Clone, Copy, Debug)]
pub struct CharacterReady {
    /// The entity with the [`Character`].
    pub entity: Entity,
}

/// A footstep, a clip's marker or an action's end. Read them with a `MessageReader`.
#[derive(Message, Clone, Debug, PartialEq)]
pub struct CharacterEvent {
    /// The entity with the [`Character`].
    pub character: Entity,
    /// What sort of thing happened.
    pub kind: EventKind,
    /// The foot that came down or lifted.
    pub limb: Option<ContactLimb>,
    /// Of the marker, or of the action that ended. It is empty for a foot.
    pub name: String,
    /// How long before the end of its frame it happened.
    pub seconds_ago: f32,
}

pub fn write_events(characters: Query<(Entity, &Character)>, mut events: MessageWriter<CharacterEvent>) {
    for (entity, character) in &characters {
        let Some(instance) = character.solved() else { continue };
        events.write_batch(instance.events().map(|event| CharacterEvent {
            character: entity,
            kind: event.kind(),
            limb: event.limb(),
            name: event.name().to_owned(),
            seconds_ago: event.seconds_ago(),
        }));
    }
}
