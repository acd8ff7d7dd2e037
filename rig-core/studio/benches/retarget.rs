//! Retargeting with contacts kept, on one core: a take of 10 seconds, of a minute and of ten minutes.

use std::path::PathBuf;
use std::time::Instant;

use rigsmith_core::internal::document::ClipSource;
use rigsmith_core::internal::model::{Clip, Posed, frame_times};
use rigsmith_studio::project::{Library, Project};
use rigsmith_studio::retarget::{Figure, borrow_clip};

const RATE: f32 = 30.0;
/// Played one after the other, over and over.
const MEDLEY: [&str; 5] = ["Walk_Loop", "Fixing_Kneeling", "Pistol_Reload", "Sitting_Enter", "Dance_Loop"];

fn take(source: &Project, seconds: f32) -> Clip {
    let (character, skeleton) = (source.character(), source.skeleton());
    let (mut pose, mut weights) = (Posed::at_rest(skeleton), character.rest_weights());
    let mut round = Vec::new();
    for clip in character.clips.iter().filter(|clip| MEDLEY.contains(&clip.name.as_str())) {
        for time in frame_times(clip.duration, RATE) {
            clip.compiled(skeleton.rest(), &character.rest_weights()).sample(time, &mut pose.local, &mut weights);
            round.push((pose.local.clone(), Vec::new()));
        }
    }
    let times = frame_times(seconds, RATE);
    let frames: Vec<_> = round.into_iter().cycle().take(times.len()).collect();
    Clip::from_frames("take", &times, &frames, (skeleton.rest(), &[]))
}

fn main() {
    let Some(corpus) = std::env::var_os("RIGSMITH_CORPUS").map(PathBuf::from) else {
        return println!("Set RIGSMITH_CORPUS to the test corpus.");
    };
    let open = |file: &str| {
        let path = corpus.join("humanoids").join(file);
        Project::import(&path.to_string_lossy(), Library::new(|_| None)).expect("the corpus has it").0
    };
    let source = open("quaternius_ual/AnimationLibrary_Godot_Standard.gltf");
    let settings = ClipSource { keep_contacts: true, ..ClipSource::default() };
    for file in ["rocketbox_male_adult_17.glb", "godette.vrm"] {
        let target = open(file);
        let [their_roles, our_roles] = [&source, &target].map(Project::roles);
        let theirs = Figure { character: source.character(), roles: &their_roles };
        let ours = Figure { character: target.character(), roles: &our_roles };
        for seconds in [10.0, 60.0, 600.0] {
            let take = take(&source, seconds);
            let start = Instant::now();
            std::hint::black_box(borrow_clip(theirs, ours, &take, "take", &settings, &target.rig.body));
            println!("{file}, {seconds} s: {:.0} frames a second", seconds * RATE / start.elapsed().as_secs_f32());
        }
    }
}
