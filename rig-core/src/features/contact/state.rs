use glam::Vec3A;

use super::calls::ContactReport;
use super::ground::Footing;

#[derive(Clone, Debug, Default)]
pub struct ContactState {
    pub footing: Footing,
    /// How far following the ground raised the limb in the last frame, and the weight that it had.
    pub followed: Option<(f32, f32)>,
    /// For each digit, where it touched down, in world space.
    pub landed: Vec<Option<Vec3A>>,
    pub report: ContactReport,
}
