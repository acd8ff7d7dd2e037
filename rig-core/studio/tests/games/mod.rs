//! An export as games use it.

mod baked_clips;
mod check;
mod clip_compression;
mod compression;
mod extras;
mod godot;
mod kinds;
mod other_programs;
mod skeletons;

#[allow(dead_code, reason = "the example's `main` is not called here")]
#[path = "../../../examples/game.rs"]
mod example;

use std::path::PathBuf;
use std::sync::LazyLock;

use rigsmith_core::Side;
use rigsmith_core::internal::grip::HandPose;
use rigsmith_studio::export::Extras;
use rigsmith_studio::project::Project;

/// The mannequin with a rifle in both hands, blend trees, the hold and foot contact.
pub fn equipped() -> Project {
    static PROJECT: LazyLock<Project> = LazyLock::new(|| {
        let mut project = crate::support::mannequin();
        crate::poser::grips::take(&mut project, "builtin:rifle", Side::Right, HandPose::Power);
        project.add_second_hand("held", &|_| true).unwrap();
        crate::motion::busy_rig(&mut project.rig);
        (project.rig.hold.enabled, project.rig.contact.feet.enabled) = (true, true);
        project
    });
    PROJECT.clone()
}

/// The folder, and the files in it with the rig first.
pub fn exported(project: &Project, extras: Extras) -> (tempfile::TempDir, Vec<PathBuf>) {
    let folder = tempfile::tempdir().unwrap();
    let files = project.export_with(folder.path(), extras, &|_| true).unwrap().written;
    (folder, files)
}
