//! What the numbers of a frame mean, against positions that are worked out by hand.

use glam::Vec3A;
use rigsmith_core::internal::model::Character;

use super::{ARM, assert_says, character, position};

/// A root at a height of 5, a `Joint` 1 along X from it, and an End Site at 1, 2, 3 from that.
fn with_channels(channels: &str, rows: &[&str]) -> Character {
    character(format!(
        "HIERARCHY\nROOT Root {{ OFFSET 0 5 0 CHANNELS 0\nJOINT Joint {{ OFFSET 1 0 0 CHANNELS {} {channels}\n\
         End Site {{ OFFSET 1 2 3 }} }} }}\nMOTION\nFrames: {}\nFrame Time: 1\n{}\n",
        channels.split(' ').count(),
        rows.len(),
        rows.join("\n"),
    ))
}

#[track_caller]
fn assert_at(character: &Character, joint: &str, time: f32, wanted: [f32; 3]) {
    let found = position(character, joint, time);
    assert!(found.distance(Vec3A::from(wanted)) < 1e-3, "{joint} is at {found}, not {wanted:?}");
}

#[test]
fn each_rotation_order_turns_about_the_axes_that_those_before_have_turned() {
    let tips = [
        ("XYZ", [3.0, -2.0, 1.0]),
        ("XZY", [-2.0, 1.0, 3.0]),
        ("YXZ", [1.0, -3.0, 2.0]),
        ("YZX", [2.0, 1.0, -3.0]),
        ("ZXY", [-1.0, 3.0, 2.0]),
        ("ZYX", [3.0, 2.0, -1.0]),
    ];
    for (order, [x, y, z]) in tips {
        let channels: Vec<String> = order.chars().map(|axis| format!("{axis}rotation")).collect();
        let take = with_channels(&channels.join(" "), &["0 0 0", "90 90 90"]);
        assert_at(&take, "Joint_End", 1.0, [1.0 + x, 5.0 + y, z]);
    }
}

#[test]
fn a_position_channel_on_any_joint_replaces_that_part_of_its_offset() {
    let take = with_channels("Zrotation Zposition Xposition", &["0 0 1", "0 0 1", "90 0.5 2"]);
    assert_at(&take, "Joint", 2.0, [2.0, 5.0, 0.5]);
    assert_at(&take, "Joint_End", 2.0, [0.0, 6.0, 3.5]);
}

#[test]
fn positions_that_would_shrink_the_bones_to_nothing_are_added_to_the_offsets() {
    let take = with_channels("Xposition Yposition Zposition", &["0 0 0", "0 0 0", "0.25 0 0"]);
    assert_at(&take, "Joint", 0.0, [1.0, 5.0, 0.0]);
    assert_at(&take, "Joint", 2.0, [1.25, 5.0, 0.0]);
}

#[test]
fn an_angle_that_wraps_takes_the_short_way() {
    let take = with_channels("Yrotation", &["0", "170", "-170"]);
    assert_at(&take, "Joint_End", 1.5, [0.0, 7.0, -3.0]);
}

#[test]
fn scale_channels_are_ignored_aloud() {
    let take = with_channels("Xscale Yrotation", &["1 0", "2 90"]);
    assert_at(&take, "Joint_End", 1.0, [4.0, 7.0, -1.0]);
    assert_says(&take, "has scale channels");
}

#[test]
fn the_clip_has_the_files_name_and_length_and_what_is_no_person_keeps_its_place() {
    let take = character(ARM);
    assert_eq!((take.clips[0].name.as_str(), take.clips[0].duration), ("take", 1.0));
    assert_at(&take, "Upper", 1.0, [0.0, 1.5, 0.25]);
    assert_eq!(take.repairs, [""; 0]);
}

#[test]
fn a_file_with_no_frames_is_a_skeleton_and_one_frame_is_a_pose() {
    assert!(with_channels("Yrotation", &[]).clips.is_empty());
    assert_at(&with_channels("Yrotation", &["90"]), "Joint_End", 0.0, [4.0, 7.0, -1.0]);
}

#[test]
fn a_second_root_moves_too() {
    let ball = "ROOT Ball\n{\nOFFSET 0 0 0\nCHANNELS 1 Yposition\n}\nMOTION";
    let take = character(
        ARM.replace("MOTION", ball)
            .replace("0 0 0 0 0 0 0\n", "0 0 0 0 0 0 0 1\n")
            .replace(" 20\n", " 20 2\n")
            .replace(" 40\n", " 40 3\n"),
    );
    assert_at(&take, "Ball", 1.0, [0.0, 3.0, 0.0]);
    assert_says(&take, "\"Upper\" is the character");
}

#[test]
fn what_is_no_person_is_turned_upright_if_it_stands_on_a_floor_at_z_0() {
    let take = character(
        "HIERARCHY\nROOT Body { OFFSET 0 0 0 CHANNELS 3 Xposition Yposition Zposition\n\
         JOINT Leg { OFFSET 0 -1 0 End Site { OFFSET 0 0 -2 } } }\nMOTION\nFrames: 2\nFrame Time: 1\n0 0 2\n0 -3 2\n",
    );
    assert_at(&take, "Body", 0.0, [0.0, 2.0, 0.0]);
    assert_at(&take, "Leg_End", 1.0, [0.0, 0.0, 4.0]);
}
