//! Trimming, splitting, speed, and closing a loop.

use glam::Vec3A;
use rigsmith_core::ErrorKind;
use rigsmith_core::internal::document::MANNEQUIN;

use super::{edit, gap, pose_at, problem_paths, seconds};
use crate::files::body::Body;
use crate::files::conventions::{MIXAMO, UNREAL};
use crate::files::folder::Folder;
use crate::support::mannequin;

#[test]
fn a_trim_and_a_speed_play_the_same_poses_for_each_kind_of_key() {
    let keys = [[0.0, 0.0, 0.0, 1.0], [0.6, 0.0, 0.0, 0.8], [0.0, 0.0, 0.6, 0.8]];
    let curve: Vec<f32> =
        keys.iter().flat_map(|&key| [[0.0, 0.7, 0.0, 0.0], key, [0.5, 0.0, 0.0, 0.0]].concat()).collect();
    let mut file = Body::new(&MIXAMO).gltf();
    for (kind, values) in [("LINEAR", keys.concat()), ("STEP", keys.concat()), ("CUBICSPLINE", curve)] {
        file.clip(kind, kind, &[0.0, 1.0, 2.0], &[(1, "rotation", values)]);
    }
    let whole = Folder::new().project(&file);
    for (start, end) in [(0.0, 2.0), (0.3, 1.7)] {
        for clip in ["LINEAR", "STEP", "CUBICSPLINE"] {
            let mut project = whole.clone();
            edit(&mut project, clip, |edit| (edit.start, edit.end, edit.speed) = (start, Some(end), 2.0));
            assert!((seconds(&project, clip) - (end - start) / 2.0).abs() < 1e-6);
            for time in [0.0, 0.13, 0.3, 0.41, 0.69] {
                let then = pose_at(&whole, clip, start + 2.0 * time);
                let off = gap(&project, &then, Vec3A::ZERO, &pose_at(&project, clip, time));
                assert!(off < 5e-4, "{clip} from {start} is {off} off at {time}");
            }
        }
    }
}

#[test]
fn the_parts_of_a_split_take_follow_each_other() {
    let mut project = Folder::new().project(&Body::new(&UNREAL).gltf());
    project.add_clip(MANNEQUIN, "push-up").unwrap();
    let whole = project.clone();
    assert_eq!(project.split_clip("push-up", 0.5).unwrap(), "push-up 2");
    assert_eq!(project.split_clip("push-up 2", 1.0).unwrap(), "push-up 3");
    for (part, start, length) in [("push-up", 0.0, 0.5), ("push-up 2", 0.5, 1.0), ("push-up 3", 1.5, 0.5)] {
        assert!((seconds(&project, part) - length).abs() < 1e-5, "{part}");
        let then = pose_at(&whole, "push-up", start + 0.2);
        assert!(gap(&project, &then, Vec3A::ZERO, &pose_at(&project, part, 0.2)) < 1e-3, "{part}");
    }
    for outside in [0.0, 0.5, -1.0, f32::NAN] {
        assert_eq!(project.split_clip("push-up", outside).unwrap_err().kind(), ErrorKind::Invalid);
    }
}

#[test]
fn a_closed_loop_ends_as_it_starts_and_is_unchanged_before_that() {
    let mut open = mannequin();
    edit(&mut open, "run", |edit| edit.end = Some(0.6));
    let mut closed = open.clone();
    edit(&mut closed, "run", |edit| edit.close_loop = 0.3);
    let seam = |project| gap(project, &pose_at(project, "run", 0.0), Vec3A::ZERO, &pose_at(project, "run", 0.6));
    assert!(seam(&open) > 0.1 && seam(&closed) < 1e-4, "{} and {}", seam(&open), seam(&closed));
    let change = |time| gap(&open, &pose_at(&open, "run", time), Vec3A::ZERO, &pose_at(&closed, "run", time));
    assert!(change(0.29) < 1e-4 && change(0.333) < 0.1 * seam(&open), "{} and {}", change(0.29), change(0.333));

    edit(&mut closed, "run", |edit| edit.close_loop = 100.0);
    assert!(gap(&closed, &pose_at(&open, "run", 0.0), Vec3A::ZERO, &pose_at(&closed, "run", 0.6)) < 1e-4);
}

#[test]
fn numbers_out_of_range_are_named_and_the_clip_still_plays() {
    let mut project = mannequin();
    edit(&mut project, "idle", |edit| (edit.start, edit.end) = (-1.0, Some(1e30)));
    edit(&mut project, "idle", |edit| (edit.close_loop, edit.speed) = (-1.0, 0.0));
    let expected = ["start", "end", "closeLoop", "speed"].map(|key| format!("clips.idle.edit.{key}"));
    assert_eq!(problem_paths(&project), expected);
    assert!((seconds(&project, "idle") - 40.0).abs() < 1e-3);
}

#[test]
fn a_trim_that_leaves_nothing_is_an_error_and_the_rest_plays() {
    let mut project = mannequin();
    let count = project.playables().0.len();
    edit(&mut project, "walk", |edit| edit.start = 9.0);
    let (clips, problems) = project.playables();
    assert_eq!((clips.len(), problems[0].path()), (count - 1, "clips.walk"));
    assert!(problems[0].is_error() && problems[0].message().contains("1.07 s long"), "{}", problems[0]);
}
