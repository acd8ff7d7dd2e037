//! Seeded damage to whole files. `packaging/verify/fuzz` goes deeper into the parser alone.

use super::writer::Style;
use super::{ARM, open, pose};

const WORDS: [&str; 14] =
    ["", "0", "-1e9", "1e-30", "nan", "99999", "{", "}", "\n", "\nJOINT", "\nROOT", "MOTION", "Xposition", "é"];

fn mutated(text: &str, random: &mut fastrand::Rng) -> Vec<u8> {
    let mut words: Vec<&str> = text.split(' ').collect();
    for _ in 0..random.usize(1..4) {
        let (at, other) = (random.usize(..words.len()), random.usize(..words.len()));
        words[at] = if random.bool() { WORDS[random.usize(..WORDS.len())] } else { words[other] };
    }
    let mut bytes = words.join(" ").into_bytes();
    let at = random.usize(..bytes.len());
    match random.u8(..10) {
        0 => bytes.truncate(at),
        1 => bytes[at] = random.u8(..),
        _ => {}
    }
    bytes
}

#[track_caller]
fn assert_survives(text: &str, rounds: u64) {
    let mut opened = 0;
    for seed in 0..rounds {
        match open(mutated(text, &mut fastrand::Rng::with_seed(seed))) {
            Ok(model) => {
                opened += 1;
                let take = &model.character;
                let poses = take.clips.iter().flat_map(|clip| pose(take, 0.6 * clip.duration).model);
                let mut matrices = poses.chain(take.skeleton.rest_model().iter().copied());
                assert!(matrices.all(|matrix| matrix.is_finite()), "seed {seed}");
            }
            Err(error) => assert!(error.file().ends_with("take.bvh") && !error.mend().is_empty(), "seed {seed}"),
        }
    }
    assert!((rounds / 20..rounds * 19 / 20).contains(&opened), "{opened} of {rounds} opened, so one path is untried");
}

#[test]
fn a_damaged_arm_is_refused_or_has_finite_poses() {
    assert_survives(ARM, 2_000);
}

#[test]
fn a_damaged_person_is_refused_or_has_finite_poses() {
    assert_survives(&Style { frames: 3, ..Style::default() }.write("walk"), 150);
    assert_survives(&Style { frames: 3, ..Style::folded(glam::Vec3::X) }.write("walk"), 50);
}
