//! Keys in time.

use rigsmith_core::Side::Left;
use rigsmith_core::internal::document::{CorrectedPart as Part, CorrectionKey};
use rigsmith_core::internal::model::Role;
use rigsmith_studio::corrections::{BodyLimb, Target};
use rigsmith_studio::project::Project;

use super::{MM, key, keyed, moved};
use crate::files::body::Body;
use crate::files::borrow::pose_at;
use crate::files::conventions::MIXAMO;
use crate::files::folder::Folder;
use crate::support::mannequin;

fn lift(project: &Project, time: f32) -> f32 {
    moved(project, "idle", time, Role::Foot(Left)).y
}

fn foot(time: f32, lift: f32) -> CorrectionKey {
    key(Part::LeftFoot, time, [0.0, lift, 0.0])
}

fn assert_unchanged(project: &Project, clip: &str, time: f32) {
    let [before, after] = [&project.without_corrections(), project].map(|project| pose_at(project, clip, time));
    for (before, after) in before.model.iter().zip(&after.model) {
        assert!(before.abs_diff_eq(*after, 0.1 * MM), "at {time}: {before} and {after}");
    }
}

#[test]
fn a_key_fades_in_holds_and_fades_out_and_changes_no_other_frame() {
    let project = keyed(&mannequin(), "idle", [CorrectionKey { hold: 0.3, fade_out: 0.4, ..foot(0.5, 0.1) }]);
    for (time, expected) in [(0.4, 0.05), (0.5, 0.1), (0.8, 0.1), (1.0, 0.05)] {
        assert!((lift(&project, time) - expected).abs() < 0.2 * MM, "at {time}: {}", lift(&project, time));
    }
    [0.0, 0.17, 0.3, 1.2, 1.21, 1.9].into_iter().for_each(|time| assert_unchanged(&project, "idle", time));
    assert_unchanged(&project, "walk", 0.5);
}

#[test]
fn close_keys_are_each_exact_and_a_new_one_between_them_changes_nothing_there() {
    let project = keyed(&mannequin(), "idle", [foot(0.5, 0.1), foot(0.6, 0.2)]);
    for (time, expected) in [(0.5, 0.1), (0.55, 0.15), (0.6, 0.2)] {
        assert!((lift(&project, time) - expected).abs() < 0.2 * MM, "at {time}");
    }
    let between = project.corrected_clip("idle").unwrap().new_key(Target::End(BodyLimb::Leg(Left)).lane(), 0.55);
    assert!(between.wrap, "the idle is a loop");
    let project = keyed(&project, "idle", [foot(0.5, 0.1), foot(0.6, 0.2), between]);
    assert!((lift(&project, 0.55) - 0.15).abs() < 0.2 * MM);
}

#[test]
fn a_key_that_wraps_keeps_a_loop_closed() {
    let end = mannequin().corrected_clip("idle").unwrap().base.duration;
    let [open, wrapped] =
        [false, true].map(|wrap| keyed(&mannequin(), "idle", [CorrectionKey { wrap, ..foot(0.05, 0.1) }]));
    assert!(lift(&open, 0.0) > 0.08 && lift(&open, end).abs() < 0.1 * MM);
    assert!((lift(&wrapped, 0.0) - lift(&wrapped, end)).abs() < 0.1 * MM && lift(&wrapped, end - 0.05) > 0.04);
}

#[test]
fn a_key_or_a_whole_layer_is_muted() {
    let mut project = keyed(&mannequin(), "idle", [foot(0.5, 0.1), CorrectionKey { muted: true, ..foot(0.6, 0.3) }]);
    assert!((lift(&project, 0.6) - 0.05).abs() < 0.2 * MM);
    project.rig.corrections.get_mut("idle").unwrap().muted = true;
    assert_unchanged(&project, "idle", 0.5);
}

#[test]
fn stepped_and_cubic_tracks_keep_their_motion_outside_a_key() {
    let body = Body::new(&MIXAMO);
    let turns = [0.0, 0.6, -0.3].map(|angle| glam::Quat::from_rotation_y(angle).to_array());
    for interpolation in ["STEP", "CUBICSPLINE"] {
        let with_tangents = |turn: [f32; 4]| [[0.0; 4], turn, [0.0; 4]].concat();
        let values = if interpolation == "STEP" { turns.concat() } else { turns.map(with_tangents).concat() };
        let mut file = body.gltf();
        file.clip("look", interpolation, &[0.0, 1.0, 2.0], &[(body.find("Head"), "rotation", values)]);
        let nod = CorrectionKey { turn: [20.0, 0.0, 0.0], ..key(Part::Head, 0.5, [0.0; 3]) };
        let project = keyed(&Folder::new().project(&file), "look", [nod]);
        let head = project.roles().get(Role::Head).unwrap();
        assert!(pose_at(&project, "look", 0.5).turn_from_rest(project.skeleton(), head).x > 0.15);
        [0.2, 0.8, 0.99, 1.0, 1.5].into_iter().for_each(|time| assert_unchanged(&project, "look", time));
    }
}
