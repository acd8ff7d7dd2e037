//! Strides that follow the game's speed and direction, and the events of the feet.

use glam::{Quat, Vec3A};
use rigsmith_core::{EventKind, Inputs};

use super::MM;
use super::game::Game;
use super::gauge::Gauge;
use super::level::Level;
use super::subject::{Subject, mannequin, mannequin_with, travelling_mannequin};

fn walked<'a>(subject: &'a Subject, game: &mut Game, velocity: Vec3A) -> Gauge<'a> {
    game.position = velocity * -2.0;
    game.run_for(1.5, velocity);
    let gauge = Gauge::over(&subject.legs, game, 2.5, |_| velocity);
    assert!(
        gauge.slide.value < 5.0 * MM && gauge.sink.value < 5.0 * MM,
        "{velocity}: {:?} {:?}",
        gauge.slide,
        gauge.sink
    );
    gauge
}

/// From one landing of a foot to its next.
fn stride(gauge: &Gauge) -> Vec3A {
    gauge.footfalls[gauge.footfalls.len() - 1] - gauge.footfalls[gauge.footfalls.len() - 3]
}

#[test]
fn steps_follow_the_speed_from_four_tenths_to_fourteen_and_the_cadence_takes_the_rest() {
    let (subject, flat) = (mannequin(), Level::flat());
    let stride_at = |share: f32| {
        let mut game = Game::new(&subject.solver, "walk", &flat);
        let velocity = Vec3A::Z * game.clip_speed() * share;
        stride(&walked(&subject, &mut game, velocity)).z
    };
    let usual = stride_at(1.0);
    for (speed, length) in [(0.3, 0.4), (0.4, 0.4), (0.7, 0.7), (1.4, 1.4), (1.8, 1.4)] {
        let share = stride_at(speed) / usual;
        assert!((share - length).abs() < 0.03, "at {speed} of the speed, strides are {share}");
    }
}

#[test]
fn on_the_flat_at_its_own_speed_a_walk_is_the_clip_s() {
    let (subject, flat) = (mannequin(), Level::flat());
    let mut game = Game::new(&subject.solver, "walk", &flat);
    let (velocity, mut clip) = (Vec3A::Z * game.clip_speed(), game.hero.clone());
    let ankle = subject.solver.role_bone("leftFoot").unwrap();
    for frame in 0..300 {
        game.frame(velocity);
        clip.update(game.dt, &Inputs::new());
        let [placed, own] = [&game.hero, &clip].map(|hero| Vec3A::from_slice(&hero.model_matrix(ankle).unwrap()[12..]));
        assert!(frame < 120 || placed.distance(own) < 25.0 * MM, "{frame}: {placed} {own}");
    }
    assert_eq!(game.hero.speed_factor(), 1.0);
}

#[test]
fn one_forward_walk_goes_any_way_with_the_chest_ahead_and_the_legs_uncrossed() {
    let (subject, flat) = (mannequin(), Level::flat());
    let bone = |role| subject.solver.role_bone(role).unwrap();
    for degrees in [45.0_f32, 90.0, -90.0, 135.0, 180.0] {
        let way = Quat::from_rotation_y(degrees.to_radians()) * Vec3A::Z;
        let mut game = Game::new(&subject.solver, "walk", &flat);
        let gauge = walked(&subject, &mut game, way);
        assert!(stride(&gauge).normalize().dot(way) > 0.999, "{degrees}");
        for _ in 0..70 {
            game.frame(way);
            let across = |left, right| game.bone(bone(left)).translation - game.bone(bone(right)).translation;
            assert!(across("leftUpperArm", "rightUpperArm").normalize().x > 0.96, "{degrees}");
            assert!(across("leftFoot", "rightFoot").length() > 0.11, "{degrees}");
        }
    }
}

#[test]
fn a_walk_round_a_tight_circle_neither_slides_nor_jolts() {
    let (subject, flat) = (mannequin(), Level::flat());
    let straight = walked(&subject, &mut Game::new(&subject.solver, "walk", &flat), Vec3A::Z * 1.2).ankle.value;
    let mut game = Game::new(&subject.solver, "walk", &flat);
    game.run_for(1.5, Vec3A::Z * 1.2);
    let gauge = Gauge::over(&subject.legs, &mut game, 6.0, |game| {
        game.yaw += 1.0 * game.dt;
        Quat::from_rotation_y(game.yaw) * Vec3A::Z * 1.2
    });
    assert!(gauge.slide.value < 5.0 * MM && gauge.ankle.value < 2.0 * straight, "{:?} {:?}", gauge.slide, gauge.ankle);
}

#[test]
fn root_motion_slows_for_stairs_by_itself() {
    let subject = travelling_mannequin();
    let stairs = Level::stairs(8);
    let mut game = Game::new(&subject.solver, "go", &stairs).at_steady_speed();
    game.hero.set_root_motion_applied(false);
    let gauge =
        Gauge::over(&subject.legs, &mut game, 7.0, |game| Vec3A::from(game.hero.root_motion().translation) / game.dt);
    assert!(game.position.y > 1.0 && gauge.sink.value < 5.0 * MM, "{} {:?}", game.position, gauge.sink);
    assert!(gauge.footfalls.windows(2).all(|pair| pair[1].y - pair[0].y < 0.25));
}

#[test]
fn each_foot_of_a_low_walk_comes_down_and_lifts_once_a_stride_with_or_without_placement() {
    for (is_placed, is_game_pose) in [(false, false), (false, true), (true, false)] {
        let (subject, flat) = (mannequin_with(|rig| rig.placement.enabled = is_placed), Level::flat());
        let mut game = Game::new(&subject.solver, "walk", &flat);
        let velocity = Vec3A::Z * game.clip_speed();
        if is_game_pose {
            game = game.with_own_animation(&subject.solver);
        }
        game.run_for(2.0, velocity);
        let mut heard = Vec::new();
        // The walk takes 64 frames a stride.
        for _ in 0..4 * 64 {
            game.frame(velocity);
            heard.extend(game.hero.events().map(|event| (event.kind(), event.limb().unwrap())));
        }
        assert_eq!(heard.len(), 16, "{heard:?}");
        assert_eq!(heard[..12], heard[4..]);
        // One foot comes down, and then the other lifts.
        let mut handovers = heard.windows(2).filter(|pair| pair[0].0 == EventKind::FootDown);
        assert!(handovers.all(|pair| pair[1].0 == EventKind::FootUp && pair[1].1 != pair[0].1), "{heard:?}");
    }
}

#[test]
fn a_sharp_turn_on_the_flat_costs_no_speed() {
    let (subject, level) = (mannequin(), Level::flat());
    for (before, degrees) in [("idle", 90.0_f32), ("idle", 180.0), ("walk", -90.0), ("walk", 180.0)] {
        for gait in ["walk", "run"] {
            let speed = Game::new(&subject.solver, gait, &level).clip_speed();
            let mut game = Game::new(&subject.solver, before, &level);
            game.position.z = 3.0;
            game.run_for(1.0, Vec3A::Z * game.clip_speed());
            assert!(game.hero.play(gait));
            for _ in 0..50 {
                game.yaw += (degrees.to_radians() - game.yaw) * 10.0 * game.dt;
                game.frame(Quat::from_rotation_y(game.yaw) * Vec3A::Z * speed);
                let factor = game.hero.speed_factor();
                assert!(factor > 0.95, "{before} to {gait} through {degrees} degrees: {factor}");
            }
        }
    }
}

#[test]
fn the_feet_follow_the_body_round_a_bend_at_the_top_of_stairs() {
    const RADIUS: f32 = 0.6;
    let (subject, level) = (mannequin(), Level::stairs(5));
    let mut game = Game::new(&subject.solver, "walk", &level);
    let speed = game.clip_speed();
    while game.position.z < 4.5 {
        game.frame(Vec3A::Z * speed);
    }
    let feet = ["leftFoot", "rightFoot"].map(|name| subject.solver.find_bone(name).unwrap());
    for _ in 0..240 {
        game.yaw = (game.yaw + speed * game.hero.speed_factor() / RADIUS * game.dt).min(2.4);
        game.frame(Quat::from_rotation_y(game.yaw) * Vec3A::Z * speed);
        let between = game.bone(feet[0]).translation.midpoint(game.bone(feet[1]).translation);
        let aside = game.level_from_model().inverse().transform_point3a(between).x;
        assert!(aside.abs() < 0.15, "{aside} at {}", game.yaw);
    }
}
