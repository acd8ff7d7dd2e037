//! Keeps the lids from passing shut when several shapes close them at once.

use glam::Vec2;

#[derive(Default)]
pub struct Lids {
    pub blinking: Vec<BlinkShape>,
    pub closing: Vec<ClosingShape>,
    /// Shapes that widen the eyes, which would keep a blink from closing them.
    pub widening: Vec<ClosingShape>,
}

/// One of the blink's own shapes.
pub struct BlinkShape {
    pub shape: usize,
    /// Its weight when the eyes are shut.
    pub full: f32,
    /// How far it closes the left eye, in x, and the right, in y.
    pub shuts: Vec2,
}

/// Any other shape that closes the eyes, or widens them.
pub struct ClosingShape {
    pub shape: usize,
    /// How far it closes the left eye, in x, and the right, in y.
    pub shuts: Vec2,
}

impl Lids {
    /// `blink` is how far a blink or a wink shuts the left eye, in x, and the right, in y.
    pub fn limit(&self, weights: &mut [f32], blink: Vec2) {
        for &ClosingShape { shape, shuts } in &self.widening {
            weights[shape] *= 1.0 - Vec2::select(shuts.cmplt(Vec2::ZERO), blink, Vec2::ZERO).max_element();
        }
        let shut: Vec2 =
            self.closing.iter().map(|&ClosingShape { shape, shuts }| shuts * weights[shape].max(0.0)).sum();
        // The more closed of the eyes that a shape moves.
        let shut_for = |shuts: Vec2| Vec2::select(shuts.cmpgt(Vec2::ZERO), shut, Vec2::ZERO).max_element();
        for &ClosingShape { shape, shuts } in &self.closing {
            weights[shape] /= shut_for(shuts).max(1.0);
        }
        for &BlinkShape { shape, full, shuts } in &self.blinking {
            weights[shape] = weights[shape].min(full * (1.0 - shut_for(shuts)).max(0.0));
        }
    }
}
