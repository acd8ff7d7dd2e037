//! Retargeting whole files of clips into one GLB, without adding them to the rig.

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use rayon::prelude::*;
use rigsmith_core::internal::document::{ClipSource, unique_name};
use rigsmith_core::internal::error::{InFile, Result, fault};
use rigsmith_core::internal::model::Clip;
use rigsmith_core::{Error, ErrorKind};

use super::clip_edits::lack_of_motion;
use super::clips::{ClipCache, name_in_rig};
use super::library::{Model, resolve};
use super::open::Project;
use crate::clip_tools::{has_bad_keys, linear_key_times, renamed};
use crate::disk::is_same_file;
use crate::glb::Writer;

/// The key in an animation's `extras` by which a later run knows the file for one that it may replace.
pub const RETARGETED: &str = "rigsmithRetargeted";

/// Which clips of a file to take, and how.
pub struct ClipChoice<'a> {
    /// As the file or the rig has them. With none, all.
    pub names: &'a [String],
    /// Changes each clip's settings, which are the rig's if it has borrowed the clip.
    pub adjust: &'a (dyn Fn(&mut ClipSource) + Sync),
}

pub struct Retargeted {
    pub clip: Arc<Clip>,
    /// What it is called if another clip has its name.
    name_by_file: String,
}

/// What came of one file.
#[derive(Default)]
pub struct FileOfClips {
    pub clips: Vec<Retargeted>,
    /// The names of the choice that the file has.
    pub found: Vec<String>,
    pub warnings: Vec<String>,
    /// Why a clip is left out.
    pub errors: Vec<Error>,
}

/// One clip to make.
struct Job<'a> {
    take: &'a Clip,
    name: String,
    name_by_file: String,
    source: ClipSource,
}

impl Project {
    /// The chosen clips of a file on this character, made on all cores. Nothing of the file is kept in memory.
    pub fn retarget_file(&self, file: &str, choice: &ClipChoice) -> Result<FileOfClips> {
        let mut project = Self { library: self.library.emptied(), clips: ClipCache::default(), ..self.clone() };
        let from = project.library.get(&resolve(Path::new("."), file))?;
        let mut outcome = FileOfClips::default();
        if from.character.clips.is_empty() {
            // A pack of clips comes with the character that it was made for.
            if self.is_model(&from) {
                return Ok(outcome);
            }
            return Err(fault(ErrorKind::NotFound, "it has no clips", "Export it with its animation.").in_file(file));
        }
        let mut jobs: Vec<Job> = from.character.clips.iter().flat_map(|take| self.jobs_for(&from, take)).collect();
        let is_called = |job: &Job, name: &String| [&job.take.name, &job.name, &job.name_by_file].contains(&name);
        jobs.retain(|job| choice.names.is_empty() || choice.names.iter().any(|name| is_called(job, name)));
        outcome.found =
            choice.names.iter().filter(|name| jobs.iter().any(|job| is_called(job, name))).cloned().collect();
        jobs.iter_mut().for_each(|job| (choice.adjust)(&mut job.source));

        let roles = self.roles();
        let made: Vec<_> = jobs
            .par_iter()
            .map(|job| project.borrowed(&roles, &job.name, &job.source).map(|fitted| fitted.clip))
            .collect();
        // From here on the copy's rig has only what is written, so that its problems are those clips'.
        project.rig.clips.clear();
        let mut motionless = Vec::new();
        for (Job { take, name, name_by_file, source }, made) in jobs.into_iter().zip(made) {
            match made {
                Err(error) => {
                    let cause = format!("the clip \"{}\" is left out: {}", take.name, error.cause());
                    outcome.errors.push(fault(error.kind(), cause, error.mend()).in_file(file));
                }
                Ok(_) if has_bad_keys(&from.character, take) => {
                    let cause = format!("the clip \"{}\" is left out: it has keys that are not numbers", take.name);
                    outcome.errors.push(fault(ErrorKind::Damaged, cause, "Export it again.").in_file(file));
                }
                Ok(clip) => match lack_of_motion(&from, take, &clip, &source) {
                    Some(cause) => {
                        let cause = format!("{cause}, so it is left out");
                        motionless
                            .push(fault(ErrorKind::Invalid, cause, "Export it with its animation.").in_file(file));
                    }
                    None => {
                        project.rig.clips.insert(name, source);
                        outcome.clips.push(Retargeted { clip, name_by_file });
                    }
                },
            }
        }
        // A library often has its rest pose among its clips, and is none the worse for it.
        if outcome.clips.is_empty() {
            outcome.errors.append(&mut motionless);
        }
        outcome.warnings.extend(motionless.iter().map(ToString::to_string));
        let of_fbx_takes = from.character.repairs.iter().filter(|repair| repair.starts_with("The take \""));
        outcome.warnings.extend(of_fbx_takes.map(|repair| format!("{file}: {repair}")));
        outcome.warnings.extend(project.problems_of_borrowing().iter().map(ToString::to_string));
        Ok(outcome)
    }

    fn is_model(&self, other: &Model) -> bool {
        other.source == self.model.source || is_same_file(other.source.as_ref(), self.model.source.as_ref())
    }

    /// Each clip that the rig makes of a take, or else one as it would be borrowed.
    fn jobs_for<'a>(&self, from: &Model, take: &'a Clip) -> Vec<Job<'a>> {
        let is_of_take = |source: &ClipSource| {
            source.clip == take.name && if source.in_model { self.is_model(from) } else { source.file == from.source }
        };
        let mut jobs = Vec::new();
        for (name, source) in self.rig.clips.iter().filter(|(_, source)| is_of_take(source)) {
            jobs.push(Job { take, name: name.clone(), name_by_file: name.clone(), source: source.clone() });
        }
        if jobs.is_empty() {
            let [name, name_by_file] = [false, true].map(|clashes| name_in_rig(from, take, clashes));
            jobs.push(Job {
                take,
                name,
                name_by_file,
                source: ClipSource { keep_contacts: true, ..self.new_source(from, take) },
            });
        }
        jobs
    }

    /// The model with these clips after its own, and the name that each has there.
    pub fn glb_with_clips(&self, clips: &[Retargeted]) -> Result<(Vec<u8>, Vec<String>)> {
        let mut writer = Writer::new(&self.model.document).in_file(&self.rig.model)?;
        let mut taken: HashSet<String> = self.character().clips.iter().map(|clip| clip.name.clone()).collect();
        let mut names = Vec::new();
        for Retargeted { clip, name_by_file } in clips {
            let rivals = clips.iter().filter(|other| other.clip.name == clip.name).count();
            let wanted = if rivals > 1 || taken.contains(&clip.name) { name_by_file } else { &clip.name };
            let name = unique_name(wanted, |name| taken.contains(name));
            writer.add_clip(self.skeleton(), &renamed(clip, &name), &linear_key_times(clip), &[])?;
            if let Some(animation) = writer.json["animations"].as_array_mut().and_then(|all| all.last_mut()) {
                animation["extras"][RETARGETED] = true.into();
            }
            taken.insert(name.clone());
            names.push(name);
        }
        Ok((writer.finish(), names))
    }
}
