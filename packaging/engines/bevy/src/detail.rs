//! Level of detail by distance.

use bevy_camera::{Camera, Camera3d};
use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_transform::helper::TransformHelper;
use rigsmith_core::Detail;

use crate::Character;

/// The share of a distance by which a character must come back inside it, so that it does not flicker at the border.
const MARGIN: f32 = 0.1;

/// Sets the [`Character::detail`] of its entity by how far that is from the nearest active 3D camera. With no such
/// camera the detail stays as it is.
///
/// A character loses detail beyond a distance, and regains it a tenth nearer.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct DetailByDistance {
    /// Beyond this, in world units, it is [`Detail::Medium`].
    pub medium: f32,
    /// Beyond this it is [`Detail::Distant`]. With infinity it never is.
    pub distant: f32,
}

impl DetailByDistance {
    /// From the two distances, the nearer first.
    pub fn new(medium: f32, distant: f32) -> Self {
        Self { medium, distant }
    }

    fn level_at(self, distance: f32, current: Detail) -> Detail {
        let is_beyond = |border: f32, level| distance > if current >= level { border * (1.0 - MARGIN) } else { border };
        if is_beyond(self.distant, Detail::Distant) {
            Detail::Distant
        } else if is_beyond(self.medium, Detail::Medium) {
            Detail::Medium
        } else {
            Detail::Full
        }
    }
}

pub fn choose_detail(
    mut characters: Query<(Entity, &DetailByDistance, &mut Character)>,
    cameras: Query<(Entity, &Camera), With<Camera3d>>,
    // A `GlobalTransform` is still the last frame's.
    world: TransformHelper,
    mut viewpoints: Local<Vec<Vec3>>,
) {
    let position = |entity| Some(world.compute_global_transform(entity).ok()?.translation());
    viewpoints.clear();
    viewpoints.extend(cameras.iter().filter(|(_, camera)| camera.is_active).filter_map(|(entity, _)| position(entity)));
    for (entity, by_distance, mut character) in &mut characters {
        let Some(place) = position(entity) else { continue };
        if let Some(nearest) = viewpoints.iter().map(|viewpoint| viewpoint.distance(place)).reduce(f32::min) {
            character.detail = by_distance.level_at(nearest, character.detail);
        }
    }
}
