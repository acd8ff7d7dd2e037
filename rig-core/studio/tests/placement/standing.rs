//! Starting, stopping and turning on the spot.

use glam::Vec3A;

use super::MM;
use super::game::Game;
use super::gauge::Gauge;
use super::level::{Level, START, TREAD};
use super::subject::{Subject, mannequin};

/// The largest distance of these bones from where the clip has them.
pub fn off_the_clip(subject: &Subject, game: &Game) -> f32 {
    let mut clip = subject.solver.instance();
    assert!(clip.play(game.hero.action().unwrap()) && clip.seek(game.hero.action_progress()));
    clip.settle(&rigsmith_core::Inputs::new());
    let distance = |role| {
        let bone = subject.solver.role_bone(role).unwrap();
        let [placed, own] = [&game.hero, &clip].map(|hero| Vec3A::from_slice(&hero.model_matrix(bone).unwrap()[12..]));
        placed.distance(own)
    };
    ["hips", "leftFoot", "rightFoot", "leftToes", "rightToes"].map(distance).into_iter().fold(0.0, f32::max)
}

#[test]
fn an_idle_on_the_flat_is_the_clip_s() {
    let (subject, flat) = (mannequin(), Level::flat());
    let mut game = Game::new(&subject.solver, "idle", &flat);
    for _ in 0..240 {
        game.frame(Vec3A::ZERO);
        assert!(off_the_clip(&subject, &game) < 2.0 * MM, "{}", off_the_clip(&subject, &game));
    }
}

#[test]
fn it_starts_and_stops_anywhere_on_stairs() {
    let (subject, stairs) = (mannequin(), Level::stairs(8));
    for (seconds, way) in [(1.9, 1.0), (2.2, 1.0), (2.5, 1.0), (1.9, -1.0), (2.2, -1.0), (2.5, -1.0)] {
        let mut game = Game::new(&subject.solver, "idle", &stairs);
        game.position.z = if way > 0.0 { START - 0.6 } else { START + 8.0 * TREAD };
        game.position.y = stairs.height_at(game.position).unwrap();
        game.yaw = if way > 0.0 { 0.0 } else { std::f32::consts::PI };
        game.run_for(0.5, Vec3A::ZERO);
        let (mut time, mut speed) = (0.0, 0.0);
        let gauge = Gauge::over(&subject.legs, &mut game, 2.0 * seconds + 3.0, |game| {
            time += game.dt;
            let walks = time < seconds || time > seconds + 3.0;
            assert!(game.hero.play(if walks { "walk" } else { "idle" }));
            speed += ((if walks { 1.2 } else { 0.0 }) - speed) * 8.0 * game.dt;
            Vec3A::Z * speed * way
        });
        let case = format!("{seconds} s, {way}: {:?} {:?} {:?}", gauge.sink, gauge.slide, gauge.ankle);
        assert!(gauge.sink.value < 5.0 * MM && gauge.slide.value < 5.0 * MM && gauge.ankle.value < 32.0 * MM, "{case}");
    }
}

#[test]
fn after_a_walk_and_a_turn_on_the_spot_it_steps_back_into_its_stance() {
    let (subject, flat) = (mannequin(), Level::flat());
    let mut game = Game::new(&subject.solver, "walk", &flat);
    game.run_for(2.3, Vec3A::Z * 1.2);
    assert!(game.hero.play("idle"));
    let mut time = 0.0;
    let gauge = Gauge::over(&subject.legs, &mut game, 6.0, |game| {
        time += game.dt;
        game.yaw = (time - 2.0).clamp(0.0, 2.0) * 0.8;
        Vec3A::Z * 1.2 * (1.0 - 4.0 * time).max(0.0)
    });
    assert!(gauge.slide.value < 5.0 * MM && gauge.footfalls.len() >= 4, "{:?} {}", gauge.slide, gauge.footfalls.len());
    assert!(off_the_clip(&subject, &game) < 0.12, "{}", off_the_clip(&subject, &game));
    assert!(Gauge::over(&subject.legs, &mut game, 2.0, |_| Vec3A::ZERO).ankle.value < 0.5 * MM);
}

#[test]
fn a_frame_of_next_to_no_time_does_not_make_the_body_dip() {
    let (subject, ramp) = (mannequin(), Level::ramp(30.0));
    let hips = subject.solver.role_bone("hips").unwrap();
    let [mut even, mut uneven] = [(); 2].map(|()| {
        let mut game = Game::new(&subject.solver, "idle", &ramp);
        game.position = Vec3A::new(0.0, ramp.height_at(Vec3A::Z * 4.0).unwrap(), 4.0);
        game.yaw = 1.2;
        game.run_for(1.0, Vec3A::ZERO);
        game
    });
    for _ in 0..240 {
        even.frame(Vec3A::ZERO);
        for dt in [1e-9, even.dt] {
            uneven.dt = dt;
            uneven.frame(Vec3A::ZERO);
        }
        assert!(even.bone(hips).translation.distance(uneven.bone(hips).translation) < 0.5 * MM);
    }
}
