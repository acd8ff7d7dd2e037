//! Each refusal names the file, the cause and the mend.

use rigsmith_core::ErrorKind::{self, Damaged, TooLarge, Unsupported};
use rigsmith_core::internal::limits::{MAX_DEPTH, MAX_NODES};

use super::{ARM, open};

#[track_caller]
fn assert_refused(bytes: impl AsRef<[u8]>, kind: ErrorKind, cause: &str, mend: &str) {
    let error = open(bytes).err().expect("it was read");
    assert_eq!(error.kind(), kind, "{error}");
    assert!(error.file().ends_with("take.bvh"), "{error}");
    assert!(error.cause().contains(cause) && error.mend().contains(mend), "{error}");
}

#[test]
fn what_is_no_bvh_is_called_so() {
    assert_refused("", Damaged, "empty", "again");
    assert_refused(" \r\n\t", Damaged, "empty", "again");
    assert_refused("<!DOCTYPE html>\n<html>", Unsupported, "not a BVH file", "Export the take as BVH");
    assert_refused("version https://git-lfs.github.com/spec/v1\n", Unsupported, "Git LFS pointer", "git lfs pull");
    assert_refused(b"HIERARCHY\nROOT H\xFCfte\n{", Unsupported, "line 2 has a letter", "UTF-8");
}

#[test]
fn a_file_that_is_cut_anywhere_before_its_last_frame_is_called_cut_short() {
    // A file that lacks only its last line cannot be told from one that miscounts, and that is a repair.
    let last_line = ARM.trim_end().rfind('\n').unwrap();
    let lacks_only_the_last = last_line - 1..=last_line + 1;
    for length in ("HIERARCHY".len()..ARM.rfind(' ').unwrap()).filter(|length| !lacks_only_the_last.contains(length)) {
        assert_refused(&ARM[..length], Damaged, "cut short", "again");
    }
    assert_refused(ARM.replace("Frames: 3", "Frames: 300"), Damaged, "after 3 of its 300 frames", "Frames line");
}

#[test]
fn damage_is_named_with_its_line() {
    let cases = [
        ("0.3 0 0", "0.3 nan 0", "line 8 has \"nan\" where a number belongs"),
        ("CHANNELS 3 Z", "CHANNELS 3 W", "line 9 has \"Wrotation\" where a channel"),
        ("CHANNELS 3", "CHANNELS 4000000000", "line 9 has \"4000000000\" where a count"),
        ("}\nMOTION", "MOTION", "line 15 has \"MOTION\" where JOINT, End Site or } belongs"),
        ("Frames: 3", "Frames: -3", "line 17 has \"-3\""),
        ("10.5", "ten", "line 20 has \"ten\""),
        ("10.5 ", "", "line 20 starts a frame of 8 numbers, but the skeleton has 9 channels"),
        ("10.5", "10.5 0", "line 20 starts a frame of 10 numbers"),
    ];
    for (right, wrong, cause) in cases {
        assert_refused(ARM.replace(right, wrong), Damaged, cause, "Correct that line");
    }
}

#[test]
fn too_long_a_take_is_refused_by_its_header() {
    let stating = |frames: &str, seconds: &str| {
        ARM.replace("Frames: 3", &format!("Frames: {frames}")).replace("Time: 0.5", &format!("Time: {seconds}"))
    };
    assert_refused(stating("4000000000", "0.001"), TooLarge, "line 17 takes it over the limit of 2000000", "shorter");
    assert_refused(stating("20000", "1"), TooLarge, "limit of 14401 frames", "shorter");
    let joints = "JOINT Extra { OFFSET 0 1 0 }\n".repeat(997) + "JOINT Lower";
    assert_refused(stating("30000", "0.01").replace("JOINT Lower", &joints), TooLarge, "of 20000 frames", "shorter");
}

#[test]
fn too_large_a_skeleton_is_refused() {
    let under_root = |joint: &str, count: usize| format!("HIERARCHY\nROOT Root {{\n{}", joint.repeat(count));
    assert_refused(under_root("JOINT A { }\n", MAX_NODES), TooLarge, &format!("{MAX_NODES} joints"), "one skeleton");
    assert_refused(under_root("JOINT A {\n", MAX_DEPTH), TooLarge, &format!("{MAX_DEPTH} levels"), "one skeleton");
    assert_refused(ARM.replace("Lower", &"a".repeat(1_001)), TooLarge, "1000 bytes in a name", "Shorten");
}
