//! Damaged clip data is refused, and none makes the reader panic.

use rigsmith_core::ErrorKind;
use rigsmith_core::internal::api::{checksum, read_clip_data, write_clip_data};
use rigsmith_core::internal::clip_data::{
    MAX_PACKED_KEYS, compressed_record, unpack_tracks, write_compressed_clip_data,
};
use rigsmith_core::internal::model::{Clip, Interpolation};

use super::frozen::{lamp, lamp_clips};
use super::{compress, compressor, playable};

/// Where the words of a file are, if its first clip is called "dance".
const CLIP_COUNT: usize = 12;
const NAME_LENGTH: usize = 16;
const DURATION: usize = 25;
const LOOPING: usize = 29;
const TRACK_COUNT: usize = 33;
const KEY_COUNT: usize = 49;
const PACKED_LENGTH: usize = 37;

fn exact() -> Vec<u8> {
    write_clip_data(&lamp(), &lamp_clips().each_ref().map(playable))
}

fn compressed() -> Vec<u8> {
    compress(&compressor(&lamp()), &lamp_clips()).bytes
}

fn with_word(bytes: &[u8], place: usize, word: u32) -> Vec<u8> {
    [&bytes[..place], &word.to_le_bytes(), &bytes[place + 4..]].concat()
}

/// With its checksum made right again.
fn resealed(bytes: &[u8]) -> Vec<u8> {
    let end = bytes.len() - 4;
    with_word(bytes, end, u32::from_str_radix(&checksum(&bytes[..end]), 16).unwrap())
}

fn refusal(bytes: &[u8]) -> Option<ErrorKind> {
    read_clip_data(bytes, &lamp(), 1).err().map(|error| error.kind())
}

#[test]
fn either_version_is_refused_when_cut_short_or_followed_by_more() {
    let skeleton = lamp();
    for bytes in [exact(), compressed()] {
        assert_eq!(refusal(&bytes), None);
        for length in 0..bytes.len() {
            let error = read_clip_data(&bytes[..length], &skeleton, 1).unwrap_err();
            assert_eq!(error.kind(), ErrorKind::Damaged, "{length} bytes");
        }
        for more in [&[0][..], &[0; 4], &bytes] {
            assert_eq!(refusal(&[&bytes, more].concat()), Some(ErrorKind::Damaged));
        }
    }
}

#[test]
fn version_2_is_refused_with_any_bit_changed() {
    let (skeleton, sound) = (lamp(), compressed());
    for bit in 0..8 * sound.len() {
        let mut bytes = sound.clone();
        bytes[bit / 8] ^= 1 << (bit % 8);
        assert!(read_clip_data(&bytes, &skeleton, 1).is_err(), "bit {bit}");
    }
    assert_eq!(refusal(&with_word(&sound, 4, 1)), Some(ErrorKind::Damaged));
    assert_eq!(refusal(&with_word(&sound, 8, 1)), Some(ErrorKind::Damaged));
    assert_eq!(refusal(&resealed(&with_word(&sound, 8, 1))), Some(ErrorKind::Mismatch));
}

#[test]
fn absurd_counts_and_values_are_refused() {
    let (exact, compressed) = (exact(), compressed());
    for place in [CLIP_COUNT, NAME_LENGTH, DURATION, LOOPING, TRACK_COUNT, KEY_COUNT] {
        assert_eq!(refusal(&with_word(&exact, place, u32::MAX)), Some(ErrorKind::Damaged), "{place}");
    }
    assert_eq!(refusal(&with_word(&exact, DURATION, (-1.0_f32).to_bits())), Some(ErrorKind::Damaged));
    assert_eq!(refusal(&with_word(&exact, CLIP_COUNT, 2)), Some(ErrorKind::Damaged));
    for place in [CLIP_COUNT, NAME_LENGTH, PACKED_LENGTH] {
        assert_eq!(refusal(&resealed(&with_word(&compressed, place, u32::MAX))), Some(ErrorKind::Damaged), "{place}");
    }
}

#[test]
fn packed_tracks_are_refused_beyond_the_limit_of_keys_or_with_bytes_to_spare() {
    let (skeleton, bytes) = (lamp(), compressed());
    let (length, rest) = bytes[PACKED_LENGTH..].split_first_chunk().unwrap();
    let packed = &rest[..u32::from_le_bytes(*length) as usize];
    let mut keys_left = MAX_PACKED_KEYS;
    assert!(unpack_tracks(packed, &skeleton, 1, &mut keys_left).is_some());
    let cost = MAX_PACKED_KEYS - keys_left;
    assert!(unpack_tracks(packed, &skeleton, 1, &mut { cost }).is_some());
    assert!(unpack_tracks(packed, &skeleton, 1, &mut (cost - 1)).is_none());

    let dance = playable(&Clip::new("dance", Vec::new()));
    let file =
        |packed: &[u8]| write_compressed_clip_data(&skeleton, &[compressed_record(&skeleton, &dance, Some(packed))]);
    assert_eq!(refusal(&file(packed)), None);
    for wrong in [&[packed, &[0]].concat(), &packed[..packed.len() - 1], &[], &[0; 4096], &[0xff; 4096]] {
        assert_eq!(refusal(&file(wrong)), Some(ErrorKind::Damaged));
    }
}

/// No checksum sees this damage, so some of it passes. What passes must be fit to sample.
#[test]
fn seeded_damage_behind_the_checksum_is_refused_or_gives_sound_tracks() {
    let (skeleton, mut random) = (lamp(), fastrand::Rng::with_seed(2));
    let (exact, compressed) = (exact(), compressed());
    let mut refused = 0;
    for round in 0..4000 {
        let is_compressed = round % 4 > 0;
        let mut bytes = if is_compressed { compressed.clone() } else { exact.clone() };
        for _ in 0..random.usize(1..4) {
            let place = random.usize(CLIP_COUNT..bytes.len());
            bytes[place] = random.u8(..);
        }
        let Ok(clips) = read_clip_data(&if is_compressed { resealed(&bytes) } else { bytes }, &skeleton, 1) else {
            refused += 1;
            continue;
        };
        for track in clips.iter().flat_map(|playable| playable.clip.tracks()) {
            let per_key = if track.interpolation == Interpolation::Cubic { 3 } else { 1 };
            assert!(!track.times.is_empty() && track.times.is_sorted(), "round {round}");
            assert_eq!(track.values.len(), per_key * track.times.len(), "round {round}");
            assert!(track.values.iter().all(|value| value.is_finite()), "round {round}");
        }
    }
    assert!(refused > 2000, "{refused}");
}
