//! Work on every core.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::KeepGoing;

/// The results in the order of the items. When `keep_going` says no, those that have not been begun are left out.
pub fn across_cores<T: Sync, R: Send>(items: &[T], keep_going: KeepGoing, work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    let begun = AtomicUsize::new(0);
    let next = || {
        let index = begun.fetch_add(1, Relaxed);
        Some((index, work(items.get(index)?)))
    };
    let ask = || {
        if !keep_going((begun.load(Relaxed) as f32 / items.len() as f32).min(1.0)) {
            begun.store(items.len(), Relaxed);
        }
    };
    ask();
    let cores = std::thread::available_parallelism().map_or(1, usize::from).min(items.len());
    let mut results: Vec<(usize, R)> = std::thread::scope(|scope| {
        let others: Vec<_> =
            (1..cores).map(|_| scope.spawn(|| std::iter::from_fn(&next).collect::<Vec<_>>())).collect();
        let own: Vec<_> = std::iter::from_fn(&next).inspect(|_| ask()).collect();
        let joined =
            others.into_iter().map(|other| other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        joined.flatten().chain(own).collect()
    });
    results.sort_by_key(|result| result.0);
    results.into_iter().map(|result| result.1).collect()
}
