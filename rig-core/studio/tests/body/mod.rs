//! The body's capsules and ranges, and the clips that are fitted to them.

mod clearance;
mod fitting;
mod ranges;

use rigsmith_core::internal::body::BoundBody;
use rigsmith_studio::project::Project;

use crate::files::body::Body;
use crate::files::folder::Folder;

fn project_of(body: &Body) -> Project {
    Folder::new().project(&body.gltf())
}

fn shape_of(project: &Project) -> BoundBody {
    BoundBody::new(&project.rig.body, project.skeleton(), &project.roles())
}
