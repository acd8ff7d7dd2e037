//! A small symmetric system whose unknowns have bounds.

use std::ops::RangeInclusive;

/// More changes of which unknowns are at a bound than any frame needs, for each unknown.
const CHANGES: usize = 3;
/// A force at a bound is let go only if its row would gain more than this.
const GAIN: f32 = 1e-5;

/// Minimises `xᵀ A x / 2 - bᵀ x` by the active set method. `A` is positive definite, by rows. Each range includes 0.
pub fn bounded_solve(matrix: &[f32], b: &[f32], bounds: &[RangeInclusive<f32>]) -> Vec<f32> {
    let count = b.len();
    let mut x = vec![0.0; count];
    let mut is_free: Vec<bool> = bounds.iter().map(|range| *range.start() < 0.0).collect();
    let lack = |x: &[f32], i: usize| b[i] - matrix[i * count..][..count].iter().zip(x).map(|(a, x)| a * x).sum::<f32>();
    for _ in 0..CHANGES * count {
        let free: Vec<usize> = (0..count).filter(|&i| is_free[i]).collect();
        let step =
            cholesky_solve(|i, j| matrix[free[i] * count + free[j]], free.iter().map(|&i| lack(&x, i)).collect());
        let room = |place: usize| {
            let (range, now) = (&bounds[free[place]], x[free[place]]);
            (if step[place] > 0.0 { range.end() - now } else { range.start() - now } / step[place]).abs()
        };
        let stopped = (0..free.len()).filter(|&place| room(place) < 1.0).min_by_key(|&place| room(place).to_bits());
        let share = stopped.map_or(1.0, room);
        free.iter().zip(&step).for_each(|(&i, step)| x[i] += step * share);
        if let Some(place) = stopped {
            is_free[free[place]] = false;
            continue;
        }
        let gain =
            |i: usize| if x[i] < bounds[i].start().midpoint(*bounds[i].end()) { lack(&x, i) } else { -lack(&x, i) };
        match (0..count).filter(|&i| !is_free[i] && gain(i) > GAIN).max_by_key(|&i| gain(i).to_bits()) {
            Some(i) => is_free[i] = true,
            None => break,
        }
    }
    x
}

fn cholesky_solve(entry: impl Fn(usize, usize) -> f32, mut x: Vec<f32>) -> Vec<f32> {
    let count = x.len();
    let mut lower = vec![0.0_f32; count * count];
    for i in 0..count {
        for j in 0..=i {
            let rest = entry(i, j) - (0..j).map(|k| lower[i * count + k] * lower[j * count + k]).sum::<f32>();
            lower[i * count + j] = if i == j { rest.max(f32::EPSILON).sqrt() } else { rest / lower[j * count + j] };
        }
        x[i] = (x[i] - (0..i).map(|k| lower[i * count + k] * x[k]).sum::<f32>()) / lower[i * count + i];
    }
    for i in (0..count).rev() {
        x[i] = (x[i] - (i + 1..count).map(|k| lower[k * count + i] * x[k]).sum::<f32>()) / lower[i * count + i];
    }
    x
}

#[cfg(test)]
mod tests {
    use super::bounded_solve;

    #[test]
    fn an_unknown_stops_at_its_bound_and_the_other_makes_up_for_it() {
        let matrix = [2.0, 1.0, 1.0, 2.0];
        let solve = |b: [f32; 2], second| bounded_solve(&matrix, &b, &[-9.0..=9.0, second]);
        let is_near = |found: Vec<f32>, wanted: [f32; 2]| found.iter().zip(wanted).all(|(a, b)| (a - b).abs() < 1e-5);
        assert!(is_near(solve([3.0, 3.0], 0.0..=9.0), [1.0, 1.0]));
        assert!(is_near(solve([4.0, -1.0], 0.0..=9.0), [2.0, 0.0]));
        assert!(is_near(solve([3.0, 3.0], -0.5..=0.5), [1.25, 0.5]));
    }
}
