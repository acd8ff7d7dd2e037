//! Timing on a machine that may be doing other things.

use std::hint::black_box;
use std::time::Instant;

/// Each side's figure is the least of this many runs, and the sides take turns.
const RUNS: usize = 101;

/// Nanoseconds a call, for each of the jobs. A job is called with the frames from 0 to `frames`, several times over.
pub fn nanoseconds<const N: usize>(frames: usize, mut jobs: [&mut dyn FnMut(usize); N]) -> [f64; N] {
    let laps = 1000_usize.div_ceil(frames);
    let mut least = [f64::MAX; N];
    for _ in 0..RUNS {
        for (job, least) in jobs.iter_mut().zip(&mut least) {
            let start = Instant::now();
            (0..laps).for_each(|_| (0..frames).for_each(|frame| job(black_box(frame))));
            *least = least.min(start.elapsed().as_secs_f64() * 1e9 / (laps * frames) as f64);
        }
    }
    least
}
