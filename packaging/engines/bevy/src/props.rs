//! Keeps the game's entities in a character's grips.

use bevy_ecs::prelude::*;
use bevy_log::error;
use bevy_transform::components::{GlobalTransform, Transform};
use bevy_transform::helper::TransformHelper;

use crate::character::Running;
use crate::{Character, to_bevy};

pub struct Prop {
    pub grip: String,
    pub entity: Entity,
    /// Until the grip has been told to close, which waits for the rig to load.
    pub closing_seconds: Option<f32>,
}

/// It also lets go of any prop whose grip the rig lacks, as it may after a reload.
pub fn close_grips(props: &mut Vec<Prop>, Running { solver, instance, .. }: &mut Running) {
    props.retain_mut(|prop| {
        let is_known = match prop.closing_seconds.take() {
            Some(seconds) => instance.set_grip_weight(&prop.grip, 1.0, seconds),
            None => solver.grip_names().any(|name| name == prop.grip),
        };
        if !is_known {
            let names: Vec<_> = solver.grip_names().collect();
            error!("The rig has no grip {:?}, so {} is not held. Name one of {names:?}.", prop.grip, prop.entity);
        }
        is_known
    });
}

pub fn place_props(
    characters: Query<&Character>,
    parents: Query<&ChildOf>,
    mut transforms: ParamSet<(TransformHelper, Query<&mut Transform>)>,
) {
    for character in &characters {
        let Some(instance) = character.solved() else { continue };
        for prop in &character.props {
            let Some(in_world) = instance.prop_transform(&prop.grip).map(to_bevy) else { continue };
            let parent = parents.get(prop.entity).ok().map(ChildOf::parent);
            let parent = parent.and_then(|parent| transforms.p0().compute_global_transform(parent).ok());
            let local = parent.map_or(in_world, |parent| GlobalTransform::from(in_world).reparented_to(&parent));
            // Under a parent of no size there is no such place.
            if local.is_finite()
                && let Ok(mut transform) = transforms.p1().get_mut(prop.entity)
            {
                *transform = local;
            }
        }
    }
}
