//! One take, as different programs and people save it.

use glam::Vec3A;
use rigsmith_core::internal::model::Character;

use super::{ARM, assert_says, character, position};

fn tips(take: &Character) -> [Vec3A; 3] {
    [0.0, 0.5, 1.0].map(|time| position(take, "Lower_End", time))
}

#[test]
fn the_way_that_it_is_saved_changes_nothing() {
    let utf16: Vec<u8> = format!("\u{FEFF}{ARM}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        ARM.replace('\n', "\r\n"),
        ARM.replace('\n', "\r"),
        ARM.replace('\n', "\r\r\n"),
        ARM.replace(' ', "\t"),
        ARM.replace('\n', " \t\n\n"),
        ARM.replace('.', ","),
        ARM.replace("0.25", "+2.5e-001").replace("0.5\n", ".5\n"),
        ARM.replace("\n{", " {").replace("\n  {", "{"),
        ARM.replace("End Site", "End site").replace("OFFSET", "offset").replace("rotation", "Rotation"),
        ARM.replace("Frames: ", "Frames:").replace("Time: ", "time : "),
        ARM.replace("10.5 ", "10.5\n"),
        ARM.trim_end().to_owned(),
        format!("\u{FEFF}{ARM}"),
        format!("# Exported by hand\n{ARM}\0\0\x1A"),
    ];
    let clean = tips(&character(ARM));
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16]) {
        let take = character(&bytes);
        assert_eq!((tips(&take), take.repairs), (clean, Vec::new()), "{}", String::from_utf8_lossy(&bytes));
    }
}

#[test]
fn a_name_keeps_its_spaces_and_its_letters() {
    let take = character(ARM.replace("Lower", "Bip01 L 前腕"));
    assert_eq!(position(&take, "Bip01 L 前腕_End", 1.0), tips(&character(ARM))[2]);
}

#[test]
fn a_miscount_and_stray_text_are_worked_round_aloud() {
    let cases = [
        (ARM.replace("Frames: 3", "Frames: 4"), "has 3 frames and not the 4"),
        (ARM.replace("Frames: 3", "Frames: 1"), "has 3 frames and not the 1"),
        (format!("{ARM}End of take\n"), "text after its last frame, from line 22"),
        (format!("{ARM}0 1.5"), "part of a frame, on line 22"),
    ];
    for (text, repair) in cases {
        let take = character(text);
        assert_eq!(tips(&take), tips(&character(ARM)));
        assert_says(&take, repair);
    }
}

#[test]
fn a_lost_marker_repeats_the_frame_before() {
    for gap in ["nan", "-nan(ind)", "-1.#IND00", "inf", "1e30"] {
        let take = character(ARM.replace(" 30 ", &format!(" {gap} ")));
        assert_eq!(tips(&take), tips(&character(ARM.replace(" 30 ", " 10.5 "))));
        assert_says(&take, "not numbers, the first on line 21");
    }
}

#[test]
fn a_frame_time_of_zero_is_thirty_frames_a_second() {
    let take = character(ARM.replace("Time: 0.5", "Time: 0"));
    assert!((take.clips[0].duration - 2.0 / 30.0).abs() < 1e-6);
    assert_says(&take, "plays at 30 frames a second");
}
