//! The background jobs that more than one part of the editor starts.

use std::path::PathBuf;

use rigsmith_core::{Error, Problem};
use rigsmith_studio::project::{KeepGoing, Project};

use super::{FileFilter, FileKind, FileQuestion, Session};

/// A clip that is no longer than this is a pose, and not the one to show first.
const POSE_SECONDS: f32 = 0.2;

pub const ADD_CLIPS: FileQuestion = FileQuestion {
    title: "Add clips",
    explanation: "glTF, FBX, BVH or VRMA files or a folder of them, from any humanoid.",
    verb: "Add",
    kind: FileKind::ManyFiles(FileFilter::MODELS_AND_CLIPS),
};

impl Session {
    pub(crate) fn auto_setup(&mut self) {
        self.work("Auto Setup", |project, _| {
            let report = project.auto_setup()?;
            let kept = if report.kept.is_empty() {
                String::new()
            } else {
                format!("Values of yours that it kept: {}. ", report.kept.len())
            };
            Ok(format!("Auto Setup found {} roles. {kept}{}", report.mapping.roles.len(), report.missing.join(" ")))
        });
    }

    pub(crate) fn mend(&mut self, problem: Problem) {
        self.picking = None;
        self.work("Mending", move |project, _| Ok(project.mend(&problem).map(|()| String::new())?));
    }

    pub(crate) fn ask_for_clips(&mut self) {
        self.ask_for_files(&ADD_CLIPS, Self::add_clips);
    }

    pub(crate) fn add_clips(&mut self, paths: Vec<PathBuf>) {
        let sources: Vec<String> = paths.iter().map(|path| path.to_string_lossy().into_owned()).collect();
        self.borrow_clips(move |project| project.add_clip_files(&sources));
    }

    /// Borrows these clips of one file, and goes on past any that cannot be.
    pub(crate) fn add_chosen_clips(&mut self, file: String, clips: Vec<String>) {
        self.borrow_clips(move |project| {
            let (mut names, mut errors) = (Vec::new(), Vec::new());
            for clip in &clips {
                match project.add_clip(&file, clip) {
                    Ok(name) => names.push(name),
                    Err(error) => errors.push(error),
                }
            }
            errors.dedup();
            (names, errors)
        });
    }

    /// `borrow` returns the names of the clips that it added, and the errors of what it left out.
    fn borrow_clips(&mut self, borrow: impl FnOnce(&mut Project) -> (Vec<String>, Vec<Error>) + Send + 'static) {
        let add = move |project: &mut Project, _: KeepGoing| {
            let known = project.rig.clips.clone();
            let (names, errors) = borrow(project);
            names.iter().filter(|name| !known.contains_key(*name)).try_for_each(|name| project.fit_to_body(name))?;
            let clips = project.playables().0;
            let is_motion = |name: &&String| {
                clips.iter().any(|playable| playable.clip.name == **name && playable.clip.duration > POSE_SECONDS)
            };
            project.rig.scene.clip =
                names.iter().find(is_motion).or(names.first()).cloned().or(project.rig.scene.clip.take());
            Ok((names.len(), errors))
        };
        self.work_then("Adding clips", add, |session, (count, errors)| {
            session.notify(format!("Clips added: {count}."));
            if !errors.is_empty() {
                session.show_error(errors.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n"));
            }
        });
    }
}
