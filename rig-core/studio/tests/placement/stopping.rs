//! A stop that comes in the middle of a long step.

use glam::{Vec3A, Vec3Swizzles};

use super::game::Game;
use super::level::{Level, START};
use super::subject::mannequin;

/// In metres. A foothold is sought within 0.3 of a leg, and a foot bears 0.1 more before it steps. One of these feet is
/// 0.37 m off.
const MOST_CONCEDED: f32 = 0.4;

#[test]
fn a_foot_that_lands_far_ahead_of_a_sudden_stop_steps_back() {
    let solver = mannequin().solver;
    let mut idle = solver.instance();
    assert!(idle.play("idle"));
    idle.settle(&rigsmith_core::Inputs::new());
    let mut furthest: f32 = 0.0;
    for (level, clip) in [(Level::rocks(1), "walk"), (Level::rocks(2), "run")] {
        for stop in (0..12).map(|place| START + 0.2 * place as f32) {
            let mut game = Game::new(&solver, clip, &level);
            let velocity = Vec3A::Z * game.clip_speed();
            while game.position.z < stop {
                game.frame(velocity);
            }
            assert!(game.hero.cross_fade("idle", 0.1));
            game.run_for(3.0, Vec3A::ZERO);
            for foot in ["leftFoot", "rightFoot"].map(|role| solver.role_bone(role).unwrap()) {
                let [placed, own] =
                    [&game.hero, &idle].map(|hero| Vec3A::from_slice(&hero.model_matrix(foot).unwrap()[12..]));
                furthest = furthest.max((placed - own).xz().length());
            }
        }
    }
    assert!(furthest < MOST_CONCEDED, "{furthest}");
}
