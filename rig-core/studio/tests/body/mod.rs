//! The body's capsules and ranges, and the clips that are fitted to them.

mod clearance;
mod fitting;
mod ranges;

use rigsmith_core::internal::body::BoundBody;
use rigsmith_core::internal::model::{Pose, Posed};
use rigsmith_studio::project::Project;
use rigsmith_studio::retarget::Figure;

use crate::files::body::Body;
use crate::files::folder::Folder;

fn project_of(body: &Body) -> Project {
    Folder::new().project(&body.gltf())
}

/// The poses after something that works on a clip's frames.
fn changed(project: &Project, poses: &[Posed], change: impl FnOnce(Figure, &BoundBody, &mut [Pose])) -> Vec<Posed> {
    let mut frames: Vec<Pose> = poses.iter().map(|pose| pose.local.clone()).collect();
    change(Figure { character: project.character(), roles: &project.roles() }, &shape_of(project), &mut frames);
    let posed = |local| {
        let mut pose = Posed { local, ..Posed::at_rest(project.skeleton()) };
        pose.refresh_all(project.skeleton());
        pose
    };
    frames.into_iter().map(posed).collect()
}

fn shape_of(project: &Project) -> BoundBody {
    BoundBody::new(&project.rig.body, project.skeleton(), &project.roles())
}
