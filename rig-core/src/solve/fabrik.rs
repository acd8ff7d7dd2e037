use glam::Vec3A;

/// A fixed count keeps the result continuous in the target. What is left over is closed by the two-bone solver.
const PASSES: usize = 8;

/// The most joints in a chain.
pub const MAX_CHAIN: usize = 8;

/// Forward and backward reaching: drags the last point to the target, keeping the first point and all distances.
pub fn fabrik(points: &mut [Vec3A], target: Vec3A) {
    let Some(&root) = points.first() else { return };
    let count = points.len().min(MAX_CHAIN + 1);
    let mut lengths = [0.0; MAX_CHAIN];
    for index in 1..count {
        lengths[index - 1] = points[index].distance(points[index - 1]);
    }
    let towards = |from: Vec3A, to: Vec3A, length: f32| from + (to - from).normalize_or(Vec3A::Y) * length;
    for _ in 0..PASSES {
        points[count - 1] = target;
        for index in (0..count - 1).rev() {
            points[index] = towards(points[index + 1], points[index], lengths[index]);
        }
        points[0] = root;
        for index in 1..count {
            points[index] = towards(points[index - 1], points[index], lengths[index - 1]);
        }
    }
}
