//! Crowds through `Batch`, on one thread and on all.

use std::hint::black_box;
use std::time::Instant;

use rigsmith_core::{Batch, Detail};

use crate::Failure;
use crate::busy::Busy;
use crate::scene::DT;

const COUNT: usize = 10_000;
/// One of each phase of a distant character.
const FRAMES: usize = 4;
/// Each figure is the least of this many runs, and the jobs take turns.
const RUNS: usize = 9;
/// About as long as a frame of the crowd.
const ARITHMETIC_ROUNDS: usize = 10_000_000;

fn milliseconds(job: impl FnOnce()) -> f64 {
    let start = Instant::now();
    job();
    start.elapsed().as_secs_f64() * 1e3
}

/// Independent multiplications and additions that touch no memory: what the machine's cores can gain at best on
/// arithmetic like a frame's.
fn arithmetic(threads: usize) {
    let work = || {
        let (mut values, factor) = black_box(([glam::Vec4::ONE; 12], glam::Vec4::splat(0.999)));
        for _ in 0..ARITHMETIC_ROUNDS / threads {
            values = values.map(|value| value * factor + factor);
        }
        black_box(values);
    };
    std::thread::scope(|scope| (0..threads).for_each(|_| _ = scope.spawn(work)));
}

pub fn report(busy: &Busy) -> Result<(), Failure> {
    let threads = std::thread::available_parallelism()?.get();
    let bones: Vec<usize> = (0..).take_while(|&bone| busy.instance.local(bone).is_some()).collect();
    let inverse_binds = vec![glam::Mat4::IDENTITY.to_cols_array(); bones.len()];
    let [Some(alone), Some(mut shared)] = [(); 2].map(|()| Batch::new(&bones, &inverse_binds)) else {
        return Err("the skin is refused".into());
    };
    if !shared.set_threads(threads) {
        return Err("the threads do not start".into());
    }
    let inputs = vec![busy.inputs.clone(); COUNT];
    let mut matrices = vec![[0.0; 16]; COUNT * bones.len()];
    println!("\n{COUNT} with everything on, and their {} skinning matrices each:", bones.len());
    println!(
        "{:<10}{:>16}{:>12}{:>8}{:>24}",
        "detail",
        "ms on 1 thread",
        format!("ms on {threads}"),
        "gain",
        "gain of arithmetic"
    );
    for detail in [Detail::Full, Detail::Medium, Detail::Distant] {
        let mut crowd = vec![busy.instance.clone(); COUNT];
        for (index, character) in crowd.iter_mut().enumerate() {
            // No two neighbours are at the same place in their clips.
            character.set_detail(detail);
            character.skip_easing();
            character.update(0.013 * (index % 97) as f32, &busy.inputs);
        }
        let mut frames =
            |batch: &Batch| (0..FRAMES).for_each(|_| assert!(batch.update(&mut crowd, &inputs, DT, &mut matrices)));
        let mut least = [f64::MAX; 4];
        for _ in 0..RUNS {
            let times = [
                milliseconds(|| frames(&alone)) / FRAMES as f64,
                milliseconds(|| frames(&shared)) / FRAMES as f64,
                milliseconds(|| (0..FRAMES).for_each(|_| arithmetic(1))),
                milliseconds(|| (0..FRAMES).for_each(|_| arithmetic(threads))),
            ];
            least.iter_mut().zip(times).for_each(|(least, time)| *least = least.min(time));
        }
        let [one, all, plain_one, plain_all] = least;
        let detail = format!("{detail:?}");
        println!("{detail:<10}{one:>16.1}{all:>12.1}{:>8.2}{:>24.2}", one / all, plain_one / plain_all);
    }
    Ok(())
}
