//! The clip tools, and root motion in borrowed clips.

mod corpus;
mod mirror;
mod stored;
mod timing;
mod travel;

use glam::{Quat, Vec3, Vec3A};
use rigsmith_core::internal::document::ClipEdit;
use rigsmith_core::internal::model::{Posed, Role};
use rigsmith_studio::project::Project;

use super::body::Body;
use super::borrow::pose_at;
use super::builder::Gltf;

fn edit(project: &mut Project, clip: &str, change: impl FnOnce(&mut ClipEdit)) {
    let mut source = project.clip_source(clip).unwrap();
    change(&mut source.edit);
    project.set_clip_source(clip, source);
}

fn seconds(project: &Project, clip: &str) -> f32 {
    project.playables().0.iter().find(|playable| playable.clip.name == clip).unwrap().clip.duration
}

fn place(project: &Project, pose: &Posed, role: Role) -> Vec3A {
    pose.position(project.roles().get(role).unwrap())
}

/// The furthest that a joint with a role is in `b` from where it is in `a`, once that is shifted.
fn gap(project: &Project, a: &Posed, shift: Vec3A, b: &Posed) -> f32 {
    let gaps =
        project.roles().joints.into_values().map(|joint| (a.position(joint) + shift).distance(b.position(joint)));
    gaps.fold(0.0, f32::max)
}

fn problem_paths(project: &Project) -> Vec<String> {
    let problems = project.problems(&project.solver());
    problems.iter().map(|problem| problem.path().to_owned()).filter(|path| path.starts_with("clips.")).collect()
}

const WALK_SECONDS: f32 = 4.0;

/// The body's file, with a clip `go` in which one bone is shifted and turned about the vertical as `way` has it.
fn going(body: &Body, bone: &str, way: impl Fn(f32) -> (Vec3, f32)) -> Gltf {
    let mut file = body.gltf();
    let node = body.find(bone);
    let rest: [f32; 3] = serde_json::from_value(file.json["nodes"][node]["translation"].clone()).unwrap();
    let times: Vec<f32> = (0..=120).map(|frame| frame as f32 / 120.0 * WALK_SECONDS).collect();
    let shifts = times.iter().flat_map(|&time| (Vec3::from(rest) + way(time).0).to_array()).collect();
    let turns = times.iter().flat_map(|&time| Quat::from_rotation_y(way(time).1).to_array()).collect();
    file.clip("go", "LINEAR", &times, &[(node, "translation", shifts), (node, "rotation", turns)]);
    file
}
