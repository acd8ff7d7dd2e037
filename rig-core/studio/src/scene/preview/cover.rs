//! What of a level lies between a camera and the character that walks it.

use glam::Vec3A;

use super::Preview;

/// The points that are to be seen, in heights of the body: up from the ground, and to the side on the screen.
const HEIGHTS: [f32; 3] = [0.15, 0.6, 1.1];
const SIDES: [f32; 3] = [-0.25, 0.0, 0.25];
/// What is within this many heights of the body is never cut away, or the character would be too.
const SPARED: f32 = 0.5;

impl Preview {
    /// How far before an eye a picture must begin for the character to be seen. 0 while at least half of it is.
    pub fn depth_of_cover(&self, eye: Vec3A, target: Vec3A) -> f32 {
        let Some(walker) = &self.walker else { return 0.0 };
        let (up, height) = (walker.build.up, self.bound().torso.height);
        let axis = (target - eye).normalize_or_zero();
        let side = axis.cross(up).normalize_or_zero();
        let points = HEIGHTS.map(|rise| SIDES.map(|aside| walker.stand.position + (up * rise + side * aside) * height));
        let depth_of = |point: Vec3A| (point - eye).dot(axis);
        let cover_of = |&point: &Vec3A| {
            let (direction, distance) = (point - eye).normalize_and_length();
            // Only a face that is turned to the eye is drawn.
            self.terrain.cast(eye, direction, distance)?;
            Some(depth_of(self.terrain.ray(point, -direction, distance)?.point))
        };
        let depths: Vec<f32> = points.as_flattened().iter().filter_map(cover_of).collect();
        if 2 * depths.len() <= points.as_flattened().len() {
            return 0.0;
        }
        let body = points.as_flattened().iter().map(|&point| depth_of(point)).fold(f32::MAX, f32::min);
        depths.into_iter().fold(0.0, f32::max).min(body - SPARED * height).max(0.0)
    }
}
