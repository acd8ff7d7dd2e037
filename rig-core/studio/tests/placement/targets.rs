//! Up and down real stairs, a ramp of 30 degrees and rocks, at a walk and a run.

use super::MM;
use super::game::Game;
use super::gauge::Gauge;
use super::level::{Level, RISE};
use super::subject::{Subject, mannequin, of_corpus};

const LIBRARY: &str = "humanoids/quaternius_ual/AnimationLibrary_Godot_Standard.gltf";
const LIBRARY_GAITS: [&str; 2] = ["Walk_Loop", "Jog_Fwd_Loop"];
const BUILT_IN: &str = "builtin:mannequin";
const BUILT_IN_GAITS: [&str; 2] = ["walk", "run"];
const STEPS: u8 = 10;

type Setup = for<'a> fn(Game<'a>, &Subject) -> Game<'a>;
const PLAIN: Setup = |game, _| game;

fn cross<'a>(subject: &'a Subject, clip: &str, level: &Level, setup: Setup) -> Gauge<'a> {
    let game = Game::new(&subject.solver, clip, level);
    let speed = game.clip_speed();
    let mut game = setup(game, subject);
    let gauge = Gauge::of_crossing(&subject.legs, &mut game, speed);
    assert!(game.most_probes <= 3 * subject.legs.count());
    gauge
}

/// Returns how many treads each step of the way up and down the stairs took.
fn meets_the_targets(subject: &Subject, clip: &str, setup: Setup) -> Vec<u8> {
    let flat = cross(subject, clip, &Level::flat(), setup).ankle.value;
    let mut treads = Vec::new();
    for (name, level) in [("stairs", Level::stairs(STEPS)), ("ramp", Level::ramp(30.0)), ("rocks", Level::rocks(1))] {
        let gauge = cross(subject, clip, &level, setup);
        assert!(gauge.footfalls.len() >= 3, "{clip} on {name}");
        assert!(gauge.sink.value <= 5.0 * MM, "{clip} on {name} sinks: {:?}", gauge.sink);
        assert!(gauge.slide.value < 5.0 * MM, "{clip} on {name} slides: {:?}", gauge.slide);
        assert!(gauge.ankle.value <= 2.0 * flat, "{clip} on {name} jolts: {:?}, and {flat} on the flat", gauge.ankle);
        if name == "stairs" {
            assert!(gauge.hover.value < 5.0 * MM, "{clip} on {name} hovers: {:?}", gauge.hover);
            treads =
                gauge.footfalls.windows(2).map(|pair| ((pair[1].y - pair[0].y).abs() / RISE).round() as u8).collect();
        }
    }
    treads.retain(|&count| count > 0);
    treads
}

fn walks_and_runs(subject: &Subject, [walk, run]: [&str; 2], setup: Setup) {
    assert_eq!(meets_the_targets(subject, walk, setup), [1; 2 * STEPS as usize]);
    // A flight's first step or its last may be a single one, which leaves another over.
    let treads = meets_the_targets(subject, run, setup);
    let singles = treads.iter().filter(|&&count| count == 1).count();
    assert!(singles <= 4 && treads.iter().all(|&count| count <= 2), "{treads:?}");
}

fn on_a_humanoid(file: &str, lender: &str, gaits: [&str; 2]) {
    if let Some(subject) = of_corpus(file, lender, &gaits, |_| {}) {
        walks_and_runs(&subject, gaits, PLAIN);
    }
}

#[test]
fn the_mannequin_meets_the_targets() {
    walks_and_runs(&mannequin(), BUILT_IN_GAITS, PLAIN);
}

#[test]
fn so_does_a_game_that_hands_its_hits_back_a_frame_late() {
    walks_and_runs(&mannequin(), BUILT_IN_GAITS, |mut game, _| {
        game.batch = Some(Vec::new());
        game
    });
}

#[test]
fn so_does_a_game_with_its_own_animation() {
    let setup: Setup = |game, subject| game.with_own_animation(&subject.solver);
    walks_and_runs(&mannequin(), BUILT_IN_GAITS, setup);
    // This walk scuffs its toes as they leave the floor. Its jog is left out: from a game's pose at 6 m/s the first
    // foothold on stairs can be chosen before the survey has found the edge, and the manual lists that as a limit.
    if let Some(subject) = of_corpus(LIBRARY, LIBRARY, &[], |_| {}) {
        assert_eq!(meets_the_targets(&subject, LIBRARY_GAITS[0], setup), [1; 2 * STEPS as usize]);
    }
}

#[test]
fn so_does_a_game_at_144_frames_a_second() {
    walks_and_runs(&mannequin(), BUILT_IN_GAITS, |mut game, _| {
        game.dt = 1.0 / 144.0;
        game
    });
}

#[test]
fn a_game_that_keeps_its_speed_takes_stairs_two_at_a_time_and_stays_out_of_them() {
    let subject = mannequin();
    let gauge = cross(&subject, "walk", &Level::stairs(STEPS), |game, _| game.at_steady_speed());
    assert!(gauge.sink.value <= 5.0 * MM && gauge.slide.value < 5.0 * MM, "{:?} {:?}", gauge.sink, gauge.slide);
    assert!(gauge.footfalls.windows(2).all(|pair| (pair[1].y - pair[0].y).abs() < 2.5 * RISE));
}

#[test]
fn the_animation_library_s_own_figure_meets_the_targets() {
    on_a_humanoid(LIBRARY, LIBRARY, LIBRARY_GAITS);
}

#[test]
fn a_man_whose_shoes_are_longer_than_a_tread_meets_the_targets() {
    on_a_humanoid("humanoids/rocketbox_male_adult_17.glb", LIBRARY, LIBRARY_GAITS);
}

#[test]
fn a_woman_in_wide_trousers_meets_the_targets() {
    on_a_humanoid("humanoids/valid_black_f_1_casual_plain.glb", BUILT_IN, BUILT_IN_GAITS);
}

#[test]
fn a_woman_in_chunky_boots_meets_the_targets() {
    on_a_humanoid("humanoids/m2m_sintel.glb", LIBRARY, LIBRARY_GAITS);
}

#[test]
fn a_short_legged_vrm_that_faces_the_other_way_meets_the_targets() {
    let Some(subject) = of_corpus("humanoids/godette.vrm", BUILT_IN, &BUILT_IN_GAITS, |_| {}) else { return };
    // Two risers are more than half of her leg, so she runs up one at a time.
    for gait in BUILT_IN_GAITS {
        assert_eq!(meets_the_targets(&subject, gait, PLAIN), [1; 2 * STEPS as usize]);
    }
}

#[test]
fn the_horse_meets_the_targets_and_pitches_with_the_slope() {
    let file = "creatures/m2m_horse.glb";
    let Some(horse) = of_corpus(file, file, &[], |_| {}) else { return };
    for clip in ["Walk", "Trot"] {
        meets_the_targets(&horse, clip, PLAIN);
    }
    let [fore, hind] = ["front_leg_upper_l", "back_leg_upper_l"].map(|name| horse.solver.find_bone(name).unwrap());
    let pitch = |level: &Level| {
        let mut game = Game::new(&horse.solver, "Idle", level);
        game.position = glam::Vec3A::new(0.0, level.height_at(glam::Vec3A::Z * 4.5).unwrap(), 4.5);
        game.run_for(2.0, glam::Vec3A::ZERO);
        let back = game.bone(fore).translation - game.bone(hind).translation;
        back.y.atan2(back.z).to_degrees()
    };
    let pitched = pitch(&Level::ramp(20.0)) - pitch(&Level::flat());
    // Its idle has one hind leg straight and trailing, so uphill the haunches also sink for that to reach.
    assert!((19.0..27.0).contains(&pitched), "{pitched}");
}
