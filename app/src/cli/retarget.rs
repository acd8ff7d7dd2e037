//! `rigsmith retarget`: files and folders of clips, onto one character, into one GLB.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use rigsmith_core::internal::document::{ClipSource, ClipTravel};
use rigsmith_studio::clip_tools::SPEEDS;
use rigsmith_studio::disk::{absolute, is_same_file, walk};
use rigsmith_studio::project::{ClipChoice, FileOfClips, MODEL_ENDINGS, Project, Writing};
use serde_json::Value;

use super::batch::{self, Report};

#[derive(clap::Args)]
#[group(skip)]
pub struct Arguments {
    rig: PathBuf,
    /// glTF, FBX, BVH or VRMA files, folders of them, or builtin:mannequin
    #[arg(required = true, value_name = "CLIP")]
    sources: Vec<String>,
    /// The GLB to write
    #[arg(short, long, value_parser = super::glb_path)]
    output: PathBuf,
    /// Takes only the clips of this name. May be given many times
    #[arg(long = "clip", value_name = "NAME")]
    clips: Vec<String>,
    /// Copies only the directions of the bones, and keeps no contacts
    #[arg(long)]
    no_keep_contacts: bool,
    /// Swaps left and right
    #[arg(long)]
    mirror: bool,
    /// Takes the travel over the floor out
    #[arg(long, conflicts_with = "travel_on_root")]
    in_place: bool,
    /// Moves the hips' travel to the root bone
    #[arg(long)]
    travel_on_root: bool,
    /// Eases each clip into its first pose over its last seconds
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    close_loop: Option<f32>,
    /// 2 plays twice as fast
    #[arg(long, value_name = "FACTOR", value_parser = speed)]
    speed: Option<f32>,
}

fn seconds(text: &str) -> Result<f32, String> {
    let seconds = text.parse().ok().filter(|seconds: &f32| seconds.is_finite() && *seconds >= 0.0);
    seconds.ok_or_else(|| "give a number of seconds, 0 or more".to_owned())
}

fn speed(text: &str) -> Result<f32, String> {
    let speed = text.parse().ok().filter(|speed| SPEEDS.contains(speed));
    speed.ok_or_else(|| format!("give a number from {} to {}", SPEEDS.start(), SPEEDS.end()))
}

impl Arguments {
    fn adjust(&self, source: &mut ClipSource) {
        source.keep_contacts &= !self.no_keep_contacts;
        let edit = &mut source.edit;
        edit.mirror ^= self.mirror;
        if self.in_place {
            edit.travel = ClipTravel::InPlace;
        } else if self.travel_on_root {
            edit.travel = ClipTravel::Root;
        }
        edit.close_loop = self.close_loop.unwrap_or(edit.close_loop);
        edit.speed = self.speed.unwrap_or(edit.speed);
    }

    /// The files that are named, and those in the folders that are. A folder with none stays, to fail as a file does.
    fn files(&self) -> anyhow::Result<Vec<String>> {
        let mut files = Vec::new();
        for source in &self.sources {
            anyhow::ensure!(
                !is_same_file(source.as_ref(), &self.output),
                "{source}: the clips are read from this file, and it would be overwritten. Choose another name."
            );
            let mut found = walk(source, &MODEL_ENDINGS);
            // What an earlier run wrote into the folder.
            found.retain(|file| !is_same_file(file.as_ref(), &self.output));
            files.extend(if found.is_empty() { vec![source.clone()] } else { found });
        }
        let mut seen = HashSet::new();
        files.retain(|file| seen.insert(absolute(file.as_ref())));
        Ok(files)
    }
}

pub fn run(arguments: &Arguments) -> anyhow::Result<()> {
    let project = super::open(&arguments.rig)?;
    let files = arguments.files()?;
    project.may_replace(&arguments.output, Writing::Bake)?;
    let choice = ClipChoice { names: &arguments.clips, adjust: &|source| arguments.adjust(source) };
    let done = Mutex::new(HashMap::new());
    let verdict = batch::run((&files, &MODEL_ENDINGS), false, "could not be retargeted in full", |file| {
        let outcome = project.retarget_file(file, &choice)?;
        let passes = outcome.errors.is_empty();
        done.lock().unwrap_or_else(PoisonError::into_inner).insert(file.clone(), outcome);
        Ok(Report { lines: Vec::new(), json: Value::Null, passes })
    });
    let mut done = done.into_inner().unwrap_or_else(PoisonError::into_inner);
    let outcomes: Vec<FileOfClips> = files.iter().filter_map(|file| done.remove(file)).collect();
    let is_found = |name: &&String| outcomes.iter().any(|outcome| outcome.found.contains(name));
    let missing: Vec<&str> = arguments.clips.iter().filter(|name| !is_found(name)).map(String::as_str).collect();
    let has_written = write(&project, outcomes, arguments)?;
    verdict?;
    anyhow::ensure!(
        missing.is_empty(),
        "no file has a clip called {}. `rigsmith inspect FILE` lists a file's clips.",
        missing.join(" or ")
    );
    anyhow::ensure!(has_written, "{}: there are no clips in it, so nothing was written.", arguments.sources.join(", "));
    Ok(())
}

/// Reports on each file, and writes the clips that were made. False if there are none.
fn write(project: &Project, outcomes: Vec<FileOfClips>, arguments: &Arguments) -> anyhow::Result<bool> {
    let mut clips = Vec::new();
    for outcome in outcomes {
        outcome.warnings.iter().for_each(|warning| eprintln!("warning: {warning}"));
        outcome.errors.iter().for_each(|error| eprintln!("error: {error}"));
        clips.extend(outcome.clips);
    }
    if clips.is_empty() {
        return Ok(false);
    }
    let (bytes, names) = project.glb_with_clips(&clips)?;
    project.write_bake(&arguments.output, &bytes)?;
    say!("Wrote {}: {} {}", arguments.output.display(), names.len(), if names.len() == 1 { "clip" } else { "clips" });
    for (name, retargeted) in names.iter().zip(&clips) {
        say!("  {name} ({:.2} s)", retargeted.clip.duration);
    }
    Ok(true)
}
