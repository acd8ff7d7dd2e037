//! Import plus Auto Setup: on real characters, and on a generated one with ten times the vertices, bones and keys.
//! Each as glTF and as FBX.

// The tests' generators, of which only a part is needed here.
#[allow(dead_code)]
#[path = "../tests/files"]
mod generators {
    pub mod body;
    pub mod builder;
    pub mod conventions;
}
#[allow(dead_code, unused_imports)]
#[path = "../tests/files/fbx/writer/mod.rs"]
mod fbx_writer;

use std::alloc::{GlobalAlloc, Layout, System};
use std::path::Path;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;

use fbx_writer::Fbx;
use generators::body::Body;
use generators::builder::read;
use generators::conventions::MIXAMO;
use glam::{Quat, Vec3};
use rigsmith_studio::project::{Library, Project};

const CORPUS_FILES: [&str; 3] =
    ["humanoids/valid_black_f_1_casual.glb", "sources/fbx/holonautic_imp.fbx", "sources/fbx/testkun.fbx"];
const MEBIBYTE: f64 = (1 << 20) as f64;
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

#[derive(Clone, Copy)]
struct Cost {
    /// The median.
    milliseconds: f64,
    /// Of the heap, which ufbx uses too.
    peak_mebibytes: f64,
}

/// Measures a file, and prints its row with its costs as multiples of `base`.
fn measure(label: &str, path: &Path, base: Option<Cost>) -> Cost {
    let before = HELD.load(Relaxed);
    PEAK.store(before, Relaxed);
    let run = |_| {
        let start = Instant::now();
        let (project, _) = Project::import(path.to_str().unwrap(), Library::new(|_| None)).unwrap();
        assert!(project.rig.humanoid.contains_key("leftHand"), "{label} was not set up");
        start.elapsed().as_secs_f64() * 1e3
    };
    let mut runs: Vec<f64> = (0..RUNS).map(run).collect();
    runs.sort_by(f64::total_cmp);
    let (milliseconds, peak_mebibytes) = (runs[RUNS / 2], (PEAK.load(Relaxed) - before) as f64 / MEBIBYTE);
    let size = path.metadata().unwrap().len() as f64 / MEBIBYTE;
    let ratios = base.map(|base| {
        format!("{:>7.1}x{:>7.1}x", milliseconds / base.milliseconds, peak_mebibytes / base.peak_mebibytes)
    });
    println!("{label:<40}{size:>9.1}{milliseconds:>9.1}{peak_mebibytes:>10.1}{}", ratios.unwrap_or_default());
    Cost { milliseconds, peak_mebibytes }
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
    println!(
        "{:<40}{:>9}{:>9}{:>10}{:>8}{:>8}",
        "import and Auto Setup", "file MiB", "ms", "peak MiB", "time", "memory"
    );
    for file in CORPUS_FILES {
        match std::env::var_os("RIGSMITH_CORPUS") {
            Some(folder) => _ = measure(file, &Path::new(&folder).join(file), None),
            None => println!("skipped {file}: RIGSMITH_CORPUS is not set"),
        }
    }
    let sizes = [
        ("generated", [1, 1, 1]),
        ("10x vertices", [10, 1, 1]),
        ("10x bones", [1, 10, 1]),
        ("10x keys", [1, 1, 10]),
        ("10x all three", [10, 10, 10]),
    ];
    let folder = tempfile::tempdir().unwrap();
    for format in ["glb", "fbx"] {
        let path = folder.path().join("generated").with_extension(format);
        let mut base = None;
        for (label, size) in sizes {
            let glb = generated(size);
            std::fs::write(&path, if format == "fbx" { Fbx::of(&read(&glb).unwrap()).binary() } else { glb }).unwrap();
            let cost = measure(&format!("{label}, {format}"), &path, base);
            base.get_or_insert(cost);
        }
    }
}
