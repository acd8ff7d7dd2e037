//! Saved, mirrored and pasted poses.

use glam::Vec3A;
use rigsmith_core::internal::document::{CorrectedPart as Part, CorrectionKey, MANNEQUIN, SavedPose};
use rigsmith_core::internal::model::{Role, SIDES};
use rigsmith_studio::corrections::{mirrored_pose, saved_pose};
use rigsmith_studio::project::Project;

use super::{MM, at, key, keyed, moved};
use crate::files::body::Body;
use crate::files::borrow::pose_at;
use crate::files::conventions::UNREAL;
use crate::files::folder::Folder;
use crate::files::mapping::loose_feet;

fn characters() -> [Project; 2] {
    [Body::new(&UNREAL).with_random_axes(9), loose_feet()].map(|body| {
        let mut project = Folder::new().project(&body.gltf());
        for clip in ["idle", "run"] {
            project.add_clip(MANNEQUIN, clip).unwrap();
        }
        project
    })
}

fn mid_run(project: &mut Project) -> SavedPose {
    let pose = pose_at(project, "run", 0.2);
    saved_pose(&project.corrector(), &pose, |joint| project.key_for(joint))
}

/// From the point between the feet, along the floor.
fn place(project: &Project, clip: &str, time: f32, role: Role) -> Vec3A {
    let [left, right] = SIDES.map(|side| at(project, clip, time, Role::Foot(side)));
    at(project, clip, time, role) - left.midpoint(right).with_y(0.0)
}

#[test]
fn a_saved_pose_is_a_clip_that_can_be_renamed_and_mirrored() {
    for mut project in characters() {
        let pose = mid_run(&mut project);
        let other = mirrored_pose(&project.corrector(), &pose, |joint| project.key_for(joint));
        let [name, other] = [pose, other].map(|pose| project.save_pose(pose));
        project.rename_clip(&name, "stride").unwrap();
        assert!(project.rename_clip("stride", "run").is_err());
        for role in Role::main() {
            let wanted = place(&project, "run", 0.2, role);
            assert!(place(&project, "stride", 0.0, role).distance(wanted) < MM, "{role:?}");
            assert!(place(&project, &other, 0.0, role.mirrored()).distance(wanted.with_x(-wanted.x)) < MM, "{role:?}");
        }
    }
}

#[test]
fn a_pasted_pose_is_one_key_that_fades() {
    for mut project in characters() {
        let pose = mid_run(&mut project);
        let project = keyed(&project, "idle", [CorrectionKey { pose, ..key(Part::Pose, 1.0, [0.0; 3]) }]);
        for role in Role::main() {
            assert!(place(&project, "idle", 1.0, role).distance(place(&project, "run", 0.2, role)) < MM, "{role:?}");
            assert!(moved(&project, "idle", 0.8, role).length() < 0.1 * MM);
        }
    }
}
