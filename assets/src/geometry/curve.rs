//! Interpolation and falloffs, shared by modelling and animation.

use glam::Vec3;

/// Eases from 0 at `from` to 1 at `to`, which may be in either order.
pub fn ease(from: f32, to: f32, value: f32) -> f32 {
    let t = ((value - from) / (to - from)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// A soft spot: 1 at `centre`, about a third at `radii` from it, and exactly 0 from twice as far.
pub fn spot(point: Vec3, centre: Vec3, radii: Vec3) -> f32 {
    (1.0 - ((point - centre) / radii).length_squared() / 4.0).max(0.0).powi(4)
}

/// A smooth curve through two or more rows, looked up by their ascending first column and clamped to its range.
pub fn spline<const N: usize>(rows: &[[f32; N]], at: f32) -> [f32; N] {
    let last = rows.len() - 1;
    let span = rows.partition_point(|row| row[0] <= at).clamp(1, last) - 1;
    let (start, end) = (rows[span], rows[span + 1]);
    let width = end[0] - start[0];
    let t = ((at - start[0]) / width).clamp(0.0, 1.0);
    std::array::from_fn(|column| {
        // The slope at a row is that of the parabola through it and its neighbours, so uneven rows do not ripple.
        let chord = |row: usize| (rows[row + 1][column] - rows[row][column]) / (rows[row + 1][0] - rows[row][0]);
        let slope = |row: usize| {
            if row == 0 || row == last {
                return chord(row.min(last - 1));
            }
            let share = (rows[row][0] - rows[row - 1][0]) / (rows[row + 1][0] - rows[row - 1][0]);
            chord(row) * share + chord(row - 1) * (1.0 - share)
        };
        let bow = width * t * (1.0 - t) * ((1.0 - t) * slope(span) - t * slope(span + 1));
        start[column] + (end[column] - start[column]) * ease(0.0, 1.0, t) + bow
    })
}

/// `count + 1` evenly spaced values, including both ends.
pub fn steps(from: f32, to: f32, count: usize) -> impl DoubleEndedIterator<Item = f32> + Clone {
    (0..=count).map(move |step| from + (to - from) * step as f32 / count as f32)
}

/// `count` evenly spaced angles in radians round a circle, starting at zero.
pub fn circle(count: usize) -> impl Iterator<Item = f32> + Clone {
    steps(0.0, std::f32::consts::TAU, count).take(count)
}
