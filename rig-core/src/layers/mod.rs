//! Layers of states that set visibility, shapes and material properties. The later layer decides.

/// What the crate's root publishes.
pub mod public {}

/// A rig's layers, compiled and in order.
#[derive(Default)]
pub struct BoundLayers {}

#[derive(Clone, Debug, Default)]
pub struct LayersState {}

impl LayersState {
    pub fn new(_layers: &BoundLayers) -> Self {
        Self {}
    }
}

/// The points that fire touch triggers, in world space.
#[derive(Clone, Debug, Default)]
pub struct TouchPoints {}
