//! The runtime and Bevy have the same axes and units, so only the types differ.

use bevy_math::Quat;
use bevy_transform::components::Transform;

/// A transform as the runtime's calls take it.
pub fn to_runtime(transform: Transform) -> rigsmith_core::Transform {
    rigsmith_core::Transform {
        translation: transform.translation.into(),
        rotation: transform.rotation.into(),
        scale: transform.scale.into(),
    }
}

/// A transform that the runtime gave, as Bevy has it.
pub fn to_bevy(transform: rigsmith_core::Transform) -> Transform {
    Transform {
        translation: transform.translation.into(),
        rotation: Quat::from_array(transform.rotation),
        scale: transform.scale.into(),
    }
}
