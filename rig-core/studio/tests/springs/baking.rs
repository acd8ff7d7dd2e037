//! Springs in the preview and in a bake.

use glam::Quat;
use rigsmith_core::internal::api::bound;
use rigsmith_core::internal::document::Scene;
use rigsmith_core::internal::model::{Character, Posed};
use rigsmith_studio::bake::bake;
use rigsmith_studio::project::Project;
use rigsmith_studio::scene::Preview;

use super::{below, degrees_apart, dressed};
use crate::files::builder::read;

fn running() -> Scene {
    Scene { clip: Some("run".to_owned()), ..Scene::default() }
}

fn swings(project: &Project, pose: &Posed) -> Vec<Quat> {
    bound(&project.solver()).springs.joints().map(|joint| pose.local.rotation(joint)).collect()
}

fn baked_pose(baked: &Character, time: f32) -> Posed {
    baked.pose_at(baked.clips.last().unwrap(), time)
}

#[test]
fn a_baked_loop_closes_and_runs_on_through_its_seam() {
    let project = dressed();
    for wind in [[0.0; 3], [3.0, 0.0, 0.0]] {
        let baked = read(&bake(&project, &Scene { wind, ..running() }, 60.0).unwrap()).unwrap();
        let duration = baked.clips.last().unwrap().duration;
        let at = |time: f32| swings(&project, &baked_pose(&baked, time));
        below(degrees_apart(&at(0.0), &at(duration)), 0.01);
        assert!(degrees_apart(&at(0.0), &at(0.3 * duration)) > 5.0);
        // The ponytail meets nothing, so a jolt in it could only be the seam's.
        let end = project.joint("ponytail_3").unwrap();
        let jolt = |time: f32| {
            let [a, b, c] = [-1.0, 0.0, 1.0].map(|step| baked_pose(&baked, (time + step / 60.0).rem_euclid(duration)));
            (a.position(end) + c.position(end) - b.position(end) * 2.0).length()
        };
        below(jolt(0.0), 1.2 * (2..30).map(|frame| jolt(frame as f32 / 60.0)).fold(0.0, f32::max));
    }
}

#[test]
fn a_bake_at_any_rate_has_what_the_editor_shows() {
    let project = dressed();
    let mut preview = Preview::new(&project, &project.solver(), &running()).unwrap().with_springs_under_way();
    preview.play_to(1.0 / 3.0);
    for fps in [30.0, 60.0, 144.0] {
        let baked = read(&bake(&project, &running(), fps).unwrap()).unwrap();
        below(degrees_apart(&swings(&project, preview.pose()), &swings(&project, &baked_pose(&baked, 1.0 / 3.0))), 1.0);
    }
}

#[test]
fn playing_from_the_start_gives_the_same_every_time() {
    let project = dressed();
    let scene = Scene { wind: [2.0, 0.0, 0.0], ..running() };
    let mut preview = Preview::new(&project, &project.solver(), &scene).unwrap().with_springs_under_way();
    preview.play_to(0.5);
    let first = preview.pose().local.clone();
    preview.play_to(0.6);
    preview.settle_at(0.0);
    preview.play_to(0.5);
    assert_eq!(preview.pose().local, first);
}

#[test]
fn springs_move_no_other_bone() {
    let mut project = dressed();
    let joints = Vec::from_iter(bound(&project.solver()).springs.joints());
    let with = read(&bake(&project, &running(), 30.0).unwrap()).unwrap();
    project.rig.springs.enabled = false;
    let without = read(&bake(&project, &running(), 30.0).unwrap()).unwrap();
    for time in [0.0, 0.21, 0.6] {
        let [with, without] = [&with, &without].map(|baked| baked_pose(baked, time));
        for joint in project.skeleton().joints().filter(|joint| !joints.contains(joint)) {
            assert!(with.model[joint].abs_diff_eq(without.model[joint], 1e-5));
        }
    }
}
