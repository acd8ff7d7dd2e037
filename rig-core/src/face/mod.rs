//! The face resolver: drivers ask for shapes, and it makes one face of them.

/// What the crate's root publishes.
pub mod public {}

/// The drivers that layers have paused.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pauses {
    pub blink: bool,
    pub speech: bool,
}

/// A rig's face, bound to its shapes.
#[derive(Default)]
pub struct BoundFace {}

impl BoundFace {
    /// Whether gaze can turn the eyes with shapes.
    pub fn has_look_shapes(&self) -> bool {
        false
    }

    pub fn blinks_with(&self, _shape: usize) -> bool {
        false
    }

    pub fn speaks_with(&self, _shape: usize) -> bool {
        false
    }

    /// Whether any expression moves the shape.
    pub fn moves(&self, _shape: usize) -> bool {
        false
    }
}

#[derive(Clone, Debug, Default)]
pub struct FaceState {}

impl FaceState {
    pub fn new(_face: &BoundFace) -> Self {
        Self {}
    }
}
