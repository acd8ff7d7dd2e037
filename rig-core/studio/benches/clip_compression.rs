//! The size and the error of compressed clip data, and the time to make and to load it.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use rigsmith_core::internal::api::read_clip_data;
use rigsmith_core::internal::frame::Playable;
use rigsmith_core::internal::model::{Clip, Interpolation, Track};
use rigsmith_studio::clip_compression::{Compressed, Tolerance};
use rigsmith_studio::project::{Library, Project};

const LIBRARY: &str = "humanoids/quaternius_ual/AnimationLibrary_Godot_Standard.gltf";
/// What ACL counts as raw for each joint in each frame: a rotation, a translation and a scale, as ten floats.
const RAW_TRANSFORM_BYTES: usize = 40;
const LONG_TAKE_SECONDS: f32 = 600.0;

fn key_count(clip: &Clip) -> usize {
    clip.tracks().iter().map(|track| track.times.len()).max().unwrap_or(0)
}

fn print_row(name: &str, project: &Project, clips: &[Arc<Clip>]) {
    let playables: Vec<Playable> = clips.iter().map(|clip| Playable { clip: clip.clone(), looping: true }).collect();
    let start = Instant::now();
    let compressor = project.compressor(Tolerance::default());
    let Compressed { bytes, report } = compressor.compress(&playables, &|_| true).expect("nothing cancels it");
    let making = start.elapsed();
    let start = Instant::now();
    read_clip_data(&bytes, project.skeleton(), compressor.rest_weights.len()).expect("it is sound");
    let loading = start.elapsed();

    // Ends of chains and meshes have no track, and would flatter the ratio.
    let is_keyed =
        |joint: &_| clips.iter().flat_map(|clip| clip.tracks()).any(|track| track.channel.joint() == Some(*joint));
    let joints = project.skeleton().joints().filter(is_keyed).count();
    let frames: usize = clips.iter().map(|clip| key_count(clip)).sum();
    let ratio = |larger: usize| larger as f64 / report.bytes as f64;
    println!(
        "| {name} | {joints} | {frames} | {} | {} | {:.1} | {:.1} | {:.3} mm | {making:.1?} | {loading:.1?} |",
        report.exact_bytes,
        report.bytes,
        ratio(report.exact_bytes),
        ratio(RAW_TRANSFORM_BYTES * joints * frames),
        report.error_millimetres(),
    );
}

/// A take of linear keys, played to and fro.
fn lengthened(take: &Clip) -> Clip {
    let last = key_count(take) - 1;
    let interval = take.duration / last as f32;
    let times: Vec<f32> = (0..=(LONG_TAKE_SECONDS / interval) as usize).map(|key| key as f32 * interval).collect();
    let lengthen = |track: &Track| {
        let value = |key: usize| track.at(last.abs_diff((key + last) % (2 * last)) as f32 * interval);
        let values = (0..times.len()).map(value).collect();
        Track { channel: track.channel, interpolation: Interpolation::Linear, times: times.clone(), values }
    };
    Clip::new(&take.name, take.tracks().iter().map(lengthen).collect())
}

fn main() {
    let Some(corpus) = std::env::var_os("RIGSMITH_CORPUS").map(PathBuf::from) else {
        return println!("Set RIGSMITH_CORPUS to the test corpus.");
    };
    let takes = std::fs::read_dir(corpus.join("sources/bvh")).expect("the corpus has it").flatten();
    let mut files: Vec<PathBuf> = takes.map(|entry| entry.path()).collect();
    files.retain(|file| file.extension().is_some_and(|extension| extension == "bvh"));
    files.sort();
    files.insert(0, corpus.join(LIBRARY));
    let open = |file: &PathBuf| Project::import(&file.to_string_lossy(), Library::new(|_| None)).expect("it opens").0;
    let projects: Vec<Project> = files.iter().map(open).collect();

    println!(
        "| clips | joints | frames | exact bytes | compressed | exact : it | raw : it | worst error | making | loading |"
    );
    for project in &projects {
        print_row(&project.name(), project, &project.character().clips);
    }
    let last = projects.last().expect("there is the library at least");
    print_row("The last, for ten minutes", last, &[Arc::new(lengthened(&last.character().clips[0]))]);
}
