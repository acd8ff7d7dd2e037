//! Platforms, lifts and turntables, with placement and with a game's own planes.

use glam::{Affine3A, Quat, Vec3, Vec3A};
use rigsmith_core::{ContactLimb, Side};

use super::MM;
use super::game::{Game, PLATFORM};
use super::level::Level;
use super::subject::{Subject, mannequin, mannequin_with};

type Motion = fn(f32) -> Affine3A;

/// Each starts at once, and turns back or stops at once.
const MOTIONS: [(&str, Motion); 4] = [
    ("platform", |time| Affine3A::from_translation(Vec3::new(0.3, 0.0, 0.4) * (1.5 - (time - 1.5).abs()))),
    ("rising lift", |time| Affine3A::from_translation(Vec3::Y * 2.0 * time.min(2.0))),
    ("falling lift", |time| Affine3A::from_translation(Vec3::Y * -2.0 * time.min(2.0))),
    ("turntable", |time| {
        Affine3A::from_rotation_translation(Quat::from_rotation_y(0.8 * time.min(2.0)), Vec3::X * 40.0)
    }),
];

/// How far the hips or a foot ever are from where they are on a floor that stays still.
fn difference(subject: &Subject, clip: &str, motion: Motion, prepare: impl Fn(&mut Game)) -> f32 {
    let flat = Level::flat();
    let mut games = [0, 1].map(|_| Game::new(&subject.solver, clip, &flat));
    let velocity = Vec3A::Z * games[0].clip_speed();
    games.iter_mut().for_each(|game| game.position.x = 2.0);
    let mut worst: f32 = 0.0;
    for frame in -60..180 {
        for (game, time) in games.iter_mut().zip([0.0, (frame as f32 / 60.0).max(0.0)]) {
            game.platform = Some(motion(time));
            prepare(game);
            game.frame(velocity);
        }
        for bone in ["hips", "leftFoot", "rightFoot", "leftToes"].map(|role| subject.solver.role_bone(role).unwrap()) {
            worst = worst.max(games[0].bone(bone).translation.distance(games[1].bone(bone).translation));
        }
    }
    worst
}

#[test]
fn placed_feet_and_the_hips_ride_on_their_floor() {
    let subject = mannequin();
    for (name, motion) in MOTIONS {
        for (clip, is_late) in [("idle", false), ("idle", true), ("walk", false)] {
            let off =
                difference(&subject, clip, motion, |game| game.batch = game.batch.take().or(is_late.then(Vec::new)));
            assert!(off < 5.0 * MM, "{clip} on a {name}: {off}");
        }
    }
}

#[test]
fn planted_feet_ride_on_a_game_s_planes_once_it_names_their_floor() {
    let subject = mannequin_with(|rig| {
        (rig.placement.enabled, rig.contact.feet.follow_ground, rig.contact.feet.plant) = (false, true, true);
    });
    let with_planes = |motion, object| {
        difference(&subject, "idle", motion, |game| {
            for foot in [Side::Left, Side::Right].map(ContactLimb::Foot) {
                assert!(game.inputs.set_floor(foot, game.platform.unwrap().translation.into(), [0.0, 1.0, 0.0], 1.0));
                assert!(game.inputs.set_floor_object(foot, object));
            }
        })
    };
    for (name, motion) in MOTIONS {
        assert!(with_planes(motion, Some(PLATFORM)) < 1.0 * MM, "{name}");
    }
    assert!(with_planes(MOTIONS[0].1, None) > 100.0 * MM);
}
