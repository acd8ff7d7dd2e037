//! Times Rigsmith's runtime beside ozz-animation-rs, on the same skeleton and clip.

mod archive;
mod busy;
mod crowd;
mod frames;
mod jobs;
mod memory;
mod peer;
mod scene;
mod timing;

use std::path::Path;

use rigsmith_core::internal::document::MANNEQUIN;
use rigsmith_core::internal::model::Clip;
use rigsmith_studio::project::{Library, Project};

use crate::busy::Busy;

type Failure = Box<dyn std::error::Error>;

const CORPUS_FILE: &str = "humanoids/m2m_mannequin_addon_clips.glb";

fn main() -> Result<(), Failure> {
    let file = std::env::var_os("RIGSMITH_CORPUS").map(|folder| Path::new(&folder).join(CORPUS_FILE));
    let source = file.map_or(MANNEQUIN.to_owned(), |file| file.to_string_lossy().into_owned());
    let (project, _) = Project::import(&source, Library::new(rigsmith_assets::builtin))?;
    // The clip that moves the most, since a track that stays still costs neither side much.
    let moving = |clip: &&std::sync::Arc<Clip>| clip.tracks().iter().filter(|track| !track.is_constant()).count();
    let clip = project
        .character()
        .clips
        .iter()
        .filter(|clip| clip.duration > 1.0)
        .max_by_key(moving)
        .ok_or("it has no clips")?;
    println!(
        "{}: {} joints, clip \"{}\" with {} moving tracks",
        project.name(),
        project.skeleton().len(),
        clip.name,
        moving(&clip)
    );
    // The arguments `whole`, `everything` and `more` only run our frames, for a profiler.
    match std::env::args().nth(1).as_deref() {
        Some("whole") => {
            let mut scene = scene::Scene::new(&project, clip);
            let count = scene.frames.len();
            profiled(|index| scene.update(index % count));
        }
        Some("everything") => {
            let mut busy = Busy::everything_on()?;
            profiled(|_| busy.update());
        }
        Some("more") => {
            let mut busy = Busy::with_placement_and_more()?;
            profiled(|_| busy.update());
        }
        _ => {
            jobs::compare(&project, clip)?;
            let busy = Busy::everything_on()?;
            frames::report(&project, clip, &busy)?;
            crowd::report(&busy)?;
        }
    }
    Ok(())
}

#[inline(never)]
fn profiled(frame: impl FnMut(usize)) {
    (0..1000).for_each(frame);
}
