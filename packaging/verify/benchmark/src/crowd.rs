//! A character with every feature on: its frame, its memory, and crowds of it.

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Instant;

use rigsmith_core::internal::document::MANNEQUIN;
use rigsmith_core::internal::grip::HandPose;
use rigsmith_core::internal::model::SIDES;
use rigsmith_core::{ContactLimb, Inputs, Instance, Side, Speech, Target};
use rigsmith_studio::grip_search::Region;
use rigsmith_studio::project::{Library, Project};
use serde_json::json;

use crate::Failure;
use crate::scene::DT;
use crate::timing::nanoseconds;

static ALLOCATED: AtomicUsize = AtomicUsize::new(0);

struct Counting;

// SAFETY: every call is passed on to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATED.fetch_add(layout.size(), Ordering::Relaxed);
        // SAFETY: the caller's promises are those that `System` asks for.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: the block came from `System`.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

/// The mannequin, which has a face: in a blend of two gaits on a slope, it holds a mug steady while it looks, breathes,
/// gestures, nods, speaks, smiles and blinks, under an override and a layer.
pub fn everything_on() -> Result<(Instance, Inputs), Failure> {
    let (mut project, _) = Project::import(MANNEQUIN, Library::new(rigsmith_assets::builtin))?;
    let mug = project.add_posable("builtin:mug")?;
    let fitter = project.fitter(&mug, Side::Right, HandPose::Power, None)?;
    let fits = project.find_grips(&mug, &fitter, Region::Anywhere, &|_| true)?;
    project.store_grip("mug", &mug, &fitter, &fits[0]);
    let gaits = json!([{"source": "walk"}, {"source": "run", "at": [1, 0]}]);
    for (path, value) in [
        ("motion.actions.move", json!({"kind": "blend1d", "amount": 0.4, "inputs": gaits})),
        ("motion.overrides.tilt", json!({"weight": 0.5, "bones": {"head": {"rotation": [0, 0, 15]}}})),
        ("motion.texture.enabled", json!(true)),
        ("hold.enabled", json!(true)),
        ("hold.rightHand.weight", json!(1)),
        ("contact.feet.enabled", json!(true)),
        ("contact.feet.followGround", json!(true)),
        ("contact.feet.plant", json!(true)),
        ("face.enabled", json!(true)),
        ("layers.entries", json!([{"name": "frown", "targets": [{"shape": "browDownLeft", "pin": true}]}])),
    ] {
        project.rig.set(path, value)?;
    }
    let (mut instance, mut inputs) = (project.solver().instance(), Inputs::new());
    let calls = [
        instance.speak(&Speech::from_text(&"all of it at once ".repeat(2000)), 0.0),
        instance.play("move"),
        instance.set_grip_weight("mug", 1.0, 0.0),
        instance.gesture("wave-left", u32::MAX),
        instance.nod(u32::MAX, 8.0, 1.0),
        instance.set_emotion("happy", 0.8, 0.0),
        instance.set_layer_parameter("frown", 1.0),
        inputs.set_gaze(Some(Target::World([1.0, 1.7, 2.0])), 1.0),
        SIDES.iter().all(|&side| inputs.set_floor(ContactLimb::Foot(side), [0.0; 3], [0.1, 1.0, 0.2], 1.0)),
    ];
    (0..60).for_each(|_| instance.update(DT, &inputs));
    if calls.contains(&false) { Err(format!("a feature is not on: {calls:?}").into()) } else { Ok((instance, inputs)) }
}

/// Milliseconds for a frame of them all.
fn crowd_frame(crowd: &mut [Instance], inputs: &Inputs, threads: usize) -> f64 {
    const FRAMES: usize = 4;
    let mut run = |_| {
        let start = Instant::now();
        std::thread::scope(|scope| {
            for part in crowd.chunks_mut(crowd.len().div_ceil(threads)) {
                scope.spawn(|| {
                    (0..FRAMES).for_each(|_| part.iter_mut().for_each(|character| character.update(DT, inputs)))
                });
            }
        });
        start.elapsed().as_secs_f64() * 1e3 / FRAMES as f64
    };
    (0..7).map(&mut run).fold(f64::MAX, f64::min)
}

pub fn report(peer_frame: f64) -> Result<(), Failure> {
    let (instance, inputs) = everything_on()?;
    let before = ALLOCATED.load(Ordering::Relaxed);
    let mut character = instance.clone();
    let bytes = ALLOCATED.load(Ordering::Relaxed) - before + size_of::<Instance>();
    let [frame] = nanoseconds(100, [&mut |_| character.update(DT, &inputs)]);
    println!(
        "\nWith every feature on, a frame takes {frame:.0} ns, {:.1} times ozz's whole frame.",
        frame / peer_frame
    );
    println!("An instance takes {bytes} bytes.\n");
    let threads = std::thread::available_parallelism()?.get();
    println!("{:<12}{:>16}{:>16}", "characters", "ms on 1 thread", format!("ms on {threads}"));
    for count in [1000, 10_000] {
        let mut crowd = vec![instance.clone(); count];
        // No two neighbours are at the same place in their clips.
        crowd
            .iter_mut()
            .enumerate()
            .for_each(|(index, character)| character.update(0.013 * (index % 97) as f32, &inputs));
        let [one, all] = [1, threads].map(|threads| crowd_frame(&mut crowd, &inputs, threads));
        println!("{count:<12}{one:>16.1}{all:>16.1}");
    }
    Ok(())
}
