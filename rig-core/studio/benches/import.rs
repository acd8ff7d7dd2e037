//! Import plus Auto Setup: on a real character, and on a generated one with ten times the vertices, bones and keys.

// The tests' generators, of which only a part is needed here.
#[allow(dead_code)]
#[path = "../tests/files"]
mod generators {
    pub mod body;
    pub mod builder;
    pub mod conventions;
}

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;

use generators::body::Body;
use generators::builder::read;
use generators::conventions::MIXAMO;
use glam::{Quat, Vec3};
use rigsmith_core::internal::setup::auto_setup;

const CORPUS_FILE: &str = "humanoids/valid_black_f_1_casual.glb";
const RUNS: usize = 9;

static HELD: AtomicUsize = AtomicUsize::new(0);
static PEAK: AtomicUsize = AtomicUsize::new(0);

struct Counting;

// SAFETY: every call goes to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        PEAK.fetch_max(HELD.fetch_add(layout.size(), Relaxed) + layout.size(), Relaxed);
        // SAFETY: the caller has promised what this needs.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        HELD.fetch_sub(layout.size(), Relaxed);
        // SAFETY: the pointer came from `alloc` above.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

/// The median milliseconds, and the peak of the heap in MiB.
fn measure(glb: &[u8]) -> [f64; 2] {
    let before = HELD.load(Relaxed);
    PEAK.store(before, Relaxed);
    let run = |_| {
        let start = Instant::now();
        let report = auto_setup(&read(glb).unwrap(), &mut Default::default(), &mut Default::default()).unwrap();
        assert!(report.missing.is_empty(), "{:?}", report.missing);
        start.elapsed().as_secs_f64() * 1e3
    };
    let mut runs: Vec<f64> = (0..RUNS).map(run).collect();
    runs.sort_by(f64::total_cmp);
    [runs[RUNS / 2], (PEAK.load(Relaxed) - before) as f64 / f64::from(1 << 20)]
}

/// Multiples of about 50,000 vertices, 200 bones and 100,000 keys. Strands of hair make up the bones.
fn generated([vertices, bones, keys]: [usize; 3]) -> Vec<u8> {
    let mut body = Body::new(&MIXAMO);
    let head = body.find("Head");
    for index in 0..200 * bones - body.bones.len() {
        let (strand, link) = (index / 5, index % 5);
        let root = Quat::from_rotation_y(strand as f32) * Vec3::new(0.1, 1.72, 0.0);
        let [at, end] = [link, link + 1].map(|link| root - Vec3::Y * 0.06 * link as f32);
        let parent = if link == 0 { head } else { body.bones.len() - 1 };
        body.add(&format!("strand {strand}.{link}"), Some(parent), at, end, 0.004);
    }
    let count = body.bones.len();
    let mut file = body.gltf_with_rings((50_000 * vertices / (8 * count)) as u32);
    let times: Vec<f32> = (0..100_000 * keys / count).map(|key| key as f32 / 30.0).collect();
    let turns: Vec<f32> = times.iter().flat_map(|time| Quat::from_rotation_x(time.sin()).to_array()).collect();
    file.clip("sway", "LINEAR", &times, &Vec::from_iter((0..count).map(|node| (node, "rotation", turns.clone()))));
    file.glb()
}

fn main() {
    println!("{:<40}{:>9}{:>10}{:>8}{:>8}", "import and Auto Setup", "ms", "peak MiB", "time", "memory");
    if let Some(folder) = std::env::var_os("RIGSMITH_CORPUS") {
        let [time, memory] = measure(&std::fs::read(std::path::Path::new(&folder).join(CORPUS_FILE)).unwrap());
        println!("{CORPUS_FILE:<40}{time:>9.1}{memory:>10.1}");
    } else {
        println!("skipped {CORPUS_FILE}: RIGSMITH_CORPUS is not set");
    }
    let sizes = [
        ("generated", [1, 1, 1]),
        ("10x vertices", [10, 1, 1]),
        ("10x bones", [1, 10, 1]),
        ("10x keys", [1, 1, 10]),
        ("10x all three", [10, 10, 10]),
    ];
    let results = sizes.map(|(label, size)| (label, measure(&generated(size))));
    let base = results[0].1;
    for (label, [time, memory]) in results {
        println!("{label:<40}{time:>9.1}{memory:>10.1}{:>7.1}x{:>7.1}x", time / base[0], memory / base[1]);
    }
}
