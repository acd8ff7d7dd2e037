//! Hand-keyed corrections and saved poses.

mod body;
mod carry;
mod findings;
mod keeping;
mod layer;
mod poses;

use std::sync::LazyLock;

use glam::Vec3A;
use rigsmith_core::Side;
use rigsmith_core::internal::document::{CorrectedPart, CorrectionKey};
use rigsmith_core::internal::grip::HandPose;
use rigsmith_core::internal::model::Role;
use rigsmith_studio::project::Project;

use crate::files::borrow::pose_at;

const MM: f32 = 1e-3;

fn key(part: CorrectedPart, time: f32, shift: [f32; 3]) -> CorrectionKey {
    CorrectionKey { part, time, shift, fade_in: 0.2, fade_out: 0.2, ..CorrectionKey::default() }
}

fn keyed(project: &Project, clip: &str, keys: impl Into<Vec<CorrectionKey>>) -> Project {
    let mut project = project.clone();
    project.set_correction_keys(clip, keys.into());
    project
}

/// In the baked clip.
fn at(project: &Project, clip: &str, time: f32, role: Role) -> Vec3A {
    pose_at(project, clip, time).position(project.roles().get(role).unwrap())
}

/// How far the keys move a role's joint.
fn moved(project: &Project, clip: &str, time: f32, role: Role) -> Vec3A {
    at(project, clip, time, role) - at(&project.without_corrections(), clip, time, role)
}

/// The mannequin with the grip `held`, which carries a sword at its right side.
fn with_sword() -> Project {
    static PROJECT: LazyLock<Project> = LazyLock::new(|| {
        let mut project = crate::support::mannequin();
        crate::poser::grips::take(&mut project, "builtin:sword", Side::Right, HandPose::Power);
        project
    });
    PROJECT.clone()
}
