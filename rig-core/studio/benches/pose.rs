//! Sampling a clip and going from local to model space, beside a plain array-of-structs version of each.

use std::hint::black_box;
use std::time::Instant;

use glam::{Affine3A, Quat, Vec3A};
use rigsmith_core::internal::gltf::{Document, import};
use rigsmith_core::internal::model::{Channel, Clip, Skeleton, Trs};

const CORPUS_FILE: &str = "humanoids/m2m_mannequin_addon_clips.glb";
const RUNS: usize = 21;
const FRAMES: usize = 2000;

/// The median nanoseconds of one call, which gets a time that goes round a clip at 60 frames a second.
fn nanoseconds(duration: f32, mut frame: impl FnMut(f32)) -> f64 {
    let times: Vec<f32> = (0..FRAMES).map(|index| (index as f32 / 60.0) % duration).collect();
    let run = |_| {
        let start = Instant::now();
        times.iter().for_each(|&time| frame(black_box(time)));
        start.elapsed().as_secs_f64() * 1e9 / FRAMES as f64
    };
    let mut runs: Vec<f64> = (0..RUNS).map(run).collect();
    runs.sort_by(f64::total_cmp);
    runs[RUNS / 2]
}

/// A search and a lerp for each track. It is given nlerp, which is cheaper than the slerp that glTF asks for.
fn plain_sample(clip: &Clip, time: f32, pose: &mut [Trs]) {
    for track in clip.tracks() {
        let next = track.times.partition_point(|&key| key <= time);
        let (from, to) = (next.saturating_sub(1), next.min(track.times.len() - 1));
        let t = if from == to { 0.0 } else { (time - track.times[from]) / (track.times[to] - track.times[from]) };
        let (a, b) = (track.key(from), track.key(to));
        match track.channel {
            Channel::Translation(joint) => pose[joint].translation = Vec3A::from_vec4(a.lerp(b, t)),
            Channel::Rotation(joint) => pose[joint].rotation = Quat::from_vec4(a).lerp(Quat::from_vec4(b), t),
            Channel::Scale(joint) => pose[joint].scale = Vec3A::from_vec4(a.lerp(b, t)),
            Channel::Weight(_) => {}
        }
    }
}

fn plain_to_model(skeleton: &Skeleton, pose: &[Trs], model: &mut [Affine3A]) {
    for (joint, (trs, parent)) in pose.iter().zip(skeleton.parents()).enumerate() {
        let local = Affine3A::from_scale_rotation_translation(trs.scale.into(), trs.rotation, trs.translation.into());
        model[joint] = parent.map_or(local, |parent| model[parent as usize] * local);
    }
}

fn main() -> Result<(), rigsmith_core::Error> {
    let (name, document) = match std::env::var_os("RIGSMITH_CORPUS") {
        Some(folder) => (CORPUS_FILE, Document::open(&std::path::Path::new(&folder).join(CORPUS_FILE))?),
        None => ("the mannequin", Document::parse(&rigsmith_assets::mannequin(), None)?),
    };
    let character = import(&document)?;
    let skeleton = &*character.skeleton;
    let clip = character.clips.iter().max_by(|a, b| a.duration.total_cmp(&b.duration)).expect("it has clips");
    let (mut pose, mut weights) = (skeleton.rest().clone(), character.rest_weights());
    let mut plain: Vec<Trs> = skeleton.joints().map(|joint| pose.get(joint)).collect();
    let mut model = skeleton.rest_model().to_vec();
    let (compiled, duration) = (clip.compiled(skeleton.rest(), &weights), clip.duration);

    let sampling = [
        nanoseconds(duration, |time| compiled.sample(time, black_box(&mut pose), &mut weights)),
        nanoseconds(duration, |time| plain_sample(clip, time, black_box(&mut plain))),
    ];
    let to_model = [
        nanoseconds(duration, |_| pose.to_model(skeleton.parents(), skeleton.joints(), black_box(&mut model))),
        nanoseconds(duration, |_| plain_to_model(skeleton, &plain, black_box(&mut model))),
    ];
    println!("{name}: {} joints, clip \"{}\" with {} tracks", skeleton.len(), clip.name, clip.tracks().len());
    println!("{:<16}{:>10}{:>10}{:>10}", "", "ns", "plain ns", "speed-up");
    for (label, [ours, plain]) in [("sampling", sampling), ("local to model", to_model)] {
        println!("{label:<16}{ours:>10.0}{plain:>10.0}{:>9.1}x", plain / ours);
    }
    Ok(())
}
