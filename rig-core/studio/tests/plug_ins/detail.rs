use glam::{Affine3A, Mat4, Vec3A};
use rigsmith_core::{Detail, Inputs, Instance, Transform};
use serde_json::json;

use super::{EXPORT, busy, shape, shown};
use crate::carry::GRIP;
use crate::motion::{Actor, DT, LEFT_FOOT, MM, traveller};
use crate::placement::{Game, Level};

fn matrices(hero: &Instance) -> impl Iterator<Item = Affine3A> {
    (0..).map_while(|bone| hero.model_matrix(bone)).map(|matrix| Affine3A::from_mat4(Mat4::from_cols_array(&matrix)))
}

fn places(hero: &Instance) -> Vec<Vec3A> {
    matrices(hero).map(|matrix| matrix.translation).collect()
}

fn furthest(a: &[Vec3A], b: &[Vec3A]) -> f32 {
    a.iter().zip(b).map(|(a, b)| a.distance(*b)).fold(0.0, f32::max)
}

fn gap(a: &Instance, b: &Instance) -> f32 {
    furthest(&places(a), &places(b))
}

fn distant(actor: &Actor) -> Actor {
    let mut twin = actor.clone();
    twin.instance.set_detail(Detail::Distant);
    twin
}

#[test]
fn a_distant_pose_is_exact_fifteen_times_a_second_and_does_not_lag_between() {
    let mut random = fastrand::Rng::with_seed(5);
    for (shortest, longest) in [(DT, DT), (1.0 / 30.0, 1.0 / 30.0), (0.1, 0.1), (1.0 / 144.0, 1.0 / 144.0), (0.0, 0.05)]
    {
        let mut near = Actor::new("walk", |_| ());
        let mut far = distant(&near);
        let (mut seconds, mut exact, mut worst) = (0.0, 0, 0.0_f32);
        while seconds < 4.0 {
            let dt = shortest + random.f32() * (longest - shortest);
            near.instance.update(dt, &near.inputs);
            far.instance.update(dt, &far.inputs);
            seconds += dt;
            exact += usize::from(gap(&near.instance, &far.instance) < 0.01 * MM);
            worst = worst.max(gap(&near.instance, &far.instance));
        }
        // A swinging foot goes 20 cm in a fifteenth of a second, so that is what a lag would give.
        assert!(worst < 40.0 * MM, "{worst} at {longest}");
        if shortest == DT {
            assert!((60..=62).contains(&exact), "{exact}");
        } else if shortest == 0.1 {
            assert!(worst < 0.01 * MM, "{worst}");
        }
    }
}

#[test]
fn a_distant_characters_local_pose_goes_with_its_matrices() {
    let mut far = distant(&Actor::new("walk", |_| ()));
    let mut rebuilt = far.solver.instance();
    let mut pose = vec![Transform::IDENTITY; far.solver.bone_count()];
    for _ in 0..120 {
        far.step(1);
        assert!(far.instance.read_pose(&mut pose) && rebuilt.update_from(&pose, DT, &far.inputs));
        assert!(gap(&rebuilt, &far.instance) < 20.0 * MM);
    }
}

#[test]
fn markers_and_ends_are_the_same_at_every_level() {
    let mut near = Actor::new("once", |rig| {
        let actions = json!({
            "once": {"clip": "walk", "loop": false, "next": "run"},
        });
        rig.set("motion.actions", actions).unwrap();
        rig.set("events.markers", json!({"walk": [{"name": "early", "time": 0.2}], "run": [{"name": "lap"}]})).unwrap();
    });
    let mut far = distant(&near);
    let heard = |actor: &Actor| -> Vec<_> {
        actor.instance.events().map(|event| (event.kind(), event.name().to_owned(), event.seconds_ago())).collect()
    };
    let mut count = 0;
    for frame in 0..300 {
        far.instance.set_detail(if frame % 100 < 70 { Detail::Distant } else { Detail::Full });
        near.step(1);
        far.step(1);
        assert_eq!(heard(&far), heard(&near), "frame {frame}");
        assert_eq!(far.instance.action_progress(), near.instance.action_progress());
        count += heard(&near).len();
    }
    assert!(count > 3 && far.instance.action() == Some("run"));
}

#[test]
fn a_distant_character_has_its_root_motion_in_every_frame() {
    for is_applied in [true, false] {
        let actions = json!({"go": {"clip": "glide", "rootMotion": true}});
        let mut near = traveller(90.0, json!({"actions": actions, "applyRootMotion": is_applied}));
        let mut far = distant(&near);
        for _ in 0..150 {
            near.step(1);
            far.step(1);
            assert_eq!(far.instance.root_motion(), near.instance.root_motion());
            assert_eq!(far.instance.root_motion() == Transform::IDENTITY, is_applied);
            assert!(gap(&near.instance, &far.instance) < MM);
        }
    }
}

/// The furthest that a bone moves in a frame, and the most that a shape changes.
#[derive(Clone, Copy, Debug, Default)]
struct Steps {
    bone: f32,
    shape: f32,
}

fn largest_steps(game: &mut Game, frames: usize, velocity: Vec3A) -> Steps {
    let mut most = Steps::default();
    for _ in 0..frames {
        let (before, weights) = (places(&game.hero), game.hero.shape_weights().to_vec());
        game.frame(velocity);
        most.bone = most.bone.max(furthest(&before, &places(&game.hero)));
        let changes = weights.iter().zip(game.hero.shape_weights()).map(|(a, b)| (a - b).abs());
        most.shape = changes.fold(most.shape, f32::max);
    }
    most
}

#[test]
fn a_body_that_stands_changes_level_with_no_pop() {
    let solver = EXPORT.load();
    let ramp = Level::ramp(20.0);
    let mut game = Game::new(&solver, "idle", &ramp);
    assert!(game.hero.set_emotion("happy", 1.0, 0.0) && game.hero.set_grip_weight(GRIP, 1.0, 0.0));
    game.hero.set_blinking(false);
    game.inputs.set_look_at(Some([4.0, 2.6, 4.0]), 1.0);
    game.position.z = 2.5;
    game.position.y = ramp.height_at(game.position).unwrap();
    game.run_for(2.0, Vec3A::ZERO);
    for detail in [Detail::Medium, Detail::Distant, Detail::Medium, Detail::Full, Detail::Distant, Detail::Full] {
        let (before, was_distant) = (places(&game.hero), game.hero.detail() == Detail::Distant);
        game.hero.set_detail(detail);
        let first = largest_steps(&mut game, 1, Vec3A::ZERO);
        let most = largest_steps(&mut game, 90, Vec3A::ZERO);
        let whole = furthest(&before, &places(&game.hero));
        assert!(first.bone < 5.0 * MM && first.shape < 0.02, "{detail:?} {first:?}");
        assert!(most.bone < 0.2 * whole + 5.0 * MM && most.shape < 0.12, "{detail:?} {most:?} {whole}");
        assert!(whole > 50.0 * MM || !(was_distant || detail == Detail::Distant), "{detail:?} {whole}");
    }
}

#[test]
fn a_body_that_climbs_stairs_changes_level_with_no_pop_at_any_moment() {
    let (solver, stairs) = (EXPORT.load(), Level::stairs(30));
    let steady = largest_steps(&mut busy(&solver, &stairs), 180, Vec3A::Z);
    for frames in [3, 8, 13, 21, 34, 47] {
        let mut game = busy(&solver, &stairs);
        for detail in [Detail::Distant, Detail::Full, Detail::Distant, Detail::Medium] {
            game.hero.set_detail(detail);
            let most = largest_steps(&mut game, frames, Vec3A::Z);
            assert!(most.bone < 1.2 * steady.bone, "{detail:?} for {frames}: {most:?}, for {steady:?}");
        }
    }
}

#[test]
fn each_level_leaves_out_what_it_says_and_keeps_props_and_layers() {
    let (solver, stairs) = (EXPORT.load(), Level::stairs(30));
    let mut game = busy(&solver, &stairs);
    let (smile, puff) = (shape(&solver, "mouthSmileLeft"), shape(&solver, "cheekPuff"));
    let hand = solver.role_bone("rightHand").unwrap();
    let from_hand =
        |game: &Game| game.bone(hand).translation.distance(game.hero.prop_transform(GRIP).unwrap().translation.into());
    let held_at = from_hand(&game);
    assert!(game.hero.shape_weights()[smile] > 0.0);

    game.hero.set_detail(Detail::Medium);
    game.run_for(0.3, Vec3A::Z);
    assert!(game.hero.shape_weights()[smile] == 0.0 && game.hero.contact(LEFT_FOOT).unwrap().height().is_some());

    game.hero.set_detail(Detail::Distant);
    game.run_for(0.3, Vec3A::Z);
    for _ in 0..60 {
        game.frame(Vec3A::Z);
        assert!(game.hero.probes().is_empty() && game.hero.speed_factor() == 1.0);
        assert!((from_hand(&game) - held_at).abs() < 2.0 * MM && game.hero.shape_weights()[puff] == 1.0);
    }
    assert!(game.hero.contact(LEFT_FOOT).unwrap().height().is_none());
}

#[test]
fn a_character_that_comes_back_has_the_pose_of_one_that_never_left() {
    let near = Actor::new("walk", |rig| (rig.contact.feet.enabled, rig.motion.texture.enabled) = (true, true));
    let mut near = near.looking(40.0).on(LEFT_FOOT, 0.1, [0.0, 1.0, 0.2]);
    assert!(near.instance.gesture("wave-left", 100));
    let mut far = distant(&near);
    for (frames, detail) in [(77, Detail::Distant), (200, Detail::Full)] {
        far.instance.set_detail(detail);
        near.step(frames);
        far.step(frames);
        assert_eq!(gap(&near.instance, &far.instance) < 0.1 * MM, detail == Detail::Full);
    }
}

#[test]
fn a_cut_and_a_games_own_pose_show_at_once() {
    let mut near = Actor::new("walk", |_| ());
    let mut far = distant(&near);
    far.step(10);
    for actor in [&mut near, &mut far] {
        assert!(actor.instance.cross_fade("run", 0.0) && actor.instance.seek(0.4));
        actor.instance.settle(&actor.inputs);
    }
    assert_eq!(gap(&near.instance, &far.instance), 0.0);
    far.step(2);
    for actor in [&mut near, &mut far] {
        actor.step_from(&[("hips", Vec3A::X, glam::Quat::IDENTITY)]);
    }
    assert_eq!(gap(&near.instance, &far.instance), 0.0);
}

#[test]
fn a_distant_crowd_does_not_solve_in_the_same_frame() {
    let mut near = Actor::new("walk", |_| ());
    let mut crowd = vec![distant(&near); 40];
    for (index, actor) in crowd.iter_mut().enumerate() {
        actor.inputs.set_root(Transform { translation: [index as f32, 0.0, 0.0], ..Transform::IDENTITY });
    }
    for frame in 0..20 {
        near.step(1);
        crowd.iter_mut().for_each(|actor| actor.step(1));
        let exact = crowd.iter().filter(|actor| gap(&near.instance, &actor.instance) < 0.01 * MM).count();
        // The first poses that they solve lie between frames.
        assert!(frame < 4 || (2..=20).contains(&exact), "{exact} in frame {frame}");
    }
}

#[test]
fn the_level_lasts_through_a_saved_state_and_a_reload() {
    let stairs = Level::stairs(30);
    let mut game = busy(&EXPORT.load(), &stairs);
    game.hero.set_detail(Detail::Distant);
    game.run_for(0.7, Vec3A::Z);
    let mut loaded = EXPORT.load().instance();
    loaded.load_state(&game.hero.save_state()).unwrap();
    for _ in 0..20 {
        [&mut game.hero, &mut loaded].into_iter().for_each(|hero| hero.update(DT, &game.inputs));
        assert_eq!(shown(&loaded), shown(&game.hero));
    }
    loaded.reload(&EXPORT.load());
    loaded.update(DT, &Inputs::new());
    assert!(loaded.detail() == Detail::Distant && loaded.probes().is_empty());
}
