//! Keeps the lids from passing shut when several shapes close them at once.

use glam::Vec2;

/// In each `Vec2`, x is for the left eye and y for the right.
#[derive(Default)]
pub struct Lids {
    /// The blink's own shapes, each with its weight when shut and how far it closes each eye.
    pub blinking: Vec<(usize, f32, Vec2)>,
    /// Other shapes that close the eyes, and how far.
    pub closing: Vec<(usize, Vec2)>,
    /// Shapes that widen the eyes, which would keep a blink from closing them.
    pub widening: Vec<usize>,
}

impl Lids {
    pub fn limit(&self, weights: &mut [f32], blink: f32) {
        self.widening.iter().for_each(|&shape| weights[shape] *= 1.0 - blink);
        let shut: Vec2 = self.closing.iter().map(|&(shape, shuts)| shuts * weights[shape].max(0.0)).sum();
        // The more closed of the eyes that a shape moves.
        let shut_for = |shuts: Vec2| Vec2::select(shuts.cmpgt(Vec2::ZERO), shut, Vec2::ZERO).max_element();
        for &(shape, shuts) in &self.closing {
            weights[shape] /= shut_for(shuts).max(1.0);
        }
        for &(shape, full, shuts) in &self.blinking {
            weights[shape] = weights[shape].min(full * (1.0 - shut_for(shuts)).max(0.0));
        }
    }
}
