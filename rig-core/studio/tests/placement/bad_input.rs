//! No ground, cliffs, walls, lintels, teleports and answers that make no sense.

use glam::{Vec2, Vec3A};
use rigsmith_core::{ContactLimb, Hit, ProblemKind, Side};

use super::MM;
use super::game::Game;
use super::gauge::Gauge;
use super::level::{Level, START};
use super::standing::off_the_clip;
use super::subject::{mannequin, mannequin_with};

const WALK: Vec3A = Vec3A::new(0.0, 0.0, 1.2);
/// The walk's own sharpest change of step is 17 mm.
const POP: f32 = 34.0 * MM;

#[test]
fn with_no_ground_the_pose_is_the_clip_s() {
    let (subject, nothing) = (mannequin(), Level::new(Vec::new(), 0.0));
    let mut game = Game::new(&subject.solver, "walk", &nothing);
    for _ in 0..120 {
        game.frame(WALK * 0.2);
        assert!(off_the_clip(&subject, &game) < 0.01 * MM);
    }
}

#[test]
fn at_a_cliff_and_in_a_wall_the_feet_go_back_to_the_clip_with_no_pop() {
    let subject = mannequin();
    for height in [-3.0, 0.8, 3.0] {
        let level = Level::of_profile(&[Vec2::new(START, 0.0), Vec2::new(START, height)]);
        for offset in [0.0, 0.2, 0.45] {
            let mut game = Game::new(&subject.solver, "walk", &level);
            game.position.z = offset;
            game.run_for(1.0, WALK);
            let gauge = Gauge::over(&subject.legs, &mut game, 4.0, |_| WALK);
            assert!(
                gauge.ankle.value < POP && gauge.hips.value < POP,
                "{height} {offset}: {:?} {:?}",
                gauge.ankle,
                gauge.hips
            );
            assert!(off_the_clip(&subject, &game) < 0.1 * MM && game.position.y == 0.0, "{height} {offset}");
        }
    }
}

#[test]
fn a_lintel_is_no_ground() {
    let slab = |y: f32| {
        let [a, b, c, d] = [(-2.0, 0.0), (-2.0, 0.6), (2.0, 0.6), (2.0, 0.0)].map(|(x, z)| Vec3A::new(x, y, START + z));
        vec![[a, b, c], [a, c, d]]
    };
    let (subject, doorway) = (mannequin(), Level::on_the_flat(slab(1.9), START));
    for clip in ["walk", "run"] {
        let mut game = Game::new(&subject.solver, clip, &doorway);
        let speed = game.clip_speed();
        let gauge = Gauge::of_crossing(&subject.legs, &mut game, speed);
        assert!(gauge.footfalls.iter().all(|ankle| ankle.y < 0.2) && game.hero.speed_factor() == 1.0);
    }
}

#[test]
fn a_teleport_and_a_jump_keep_the_pose_and_then_find_the_new_ground() {
    let (subject, stairs) = (mannequin(), Level::stairs(10));
    let bones = ["hips", "leftFoot", "rightFoot"].map(|role| subject.solver.role_bone(role).unwrap());
    let in_model = |game: &Game| bones.map(|bone| game.bone(bone).translation - game.position);
    for is_jump in [false, true] {
        let mut game = Game::new(&subject.solver, "walk", &stairs);
        game.run_for(4.5, WALK);
        let before = in_model(&game);
        if is_jump {
            game.hero.set_grounded(false);
        } else {
            game.position = Vec3A::new(3.0, 0.0, -12.0);
        }
        game.solve();
        let moved =
            before.iter().zip(in_model(&game)).map(|(before, after)| before.distance(after)).fold(0.0, f32::max);
        assert!(moved < 40.0 * MM, "{moved}");
        game.run_for(2.0, WALK);
        assert!(off_the_clip(&subject, &game) < if is_jump { 0.1 * MM } else { 25.0 * MM });
    }
}

#[test]
fn a_limb_that_the_game_gives_a_floor_is_not_placed() {
    let (subject, flat) = (mannequin(), Level::flat());
    let mut game = Game::new(&subject.solver, "idle", &flat);
    game.run_for(0.5, Vec3A::ZERO);
    let [left, right] = ["leftFoot", "rightFoot"].map(|role| subject.solver.role_bone(role).unwrap());
    game.inputs.set_floor(ContactLimb::Foot(Side::Left), [0.0, 0.2, 0.0], [0.0, 1.0, 0.0], 1.0);
    game.run_for(0.5, Vec3A::ZERO);
    assert!((game.bone(left).translation.y - game.bone(right).translation.y - 0.2).abs() < 2.0 * MM);
}

#[test]
fn nonsense_from_the_game_never_panics_and_leaves_nothing_behind() {
    const NUMBERS: [f32; 8] = [f32::NAN, f32::INFINITY, 0.0, 1e-30, -1.0, 0.3, 1e9, -1e20];
    let (subject, flat) = (mannequin(), Level::flat());
    for seed in 0..12 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut game = Game::new(&subject.solver, "walk", &flat);
        if seed % 2 == 1 {
            game = game.with_own_animation(&subject.solver);
        }
        for _ in 0..400 {
            game.dt = random.choice([0.0, 1e-7, 0.004, 0.016, 0.016, 0.016, 0.016, 0.1, 5.0]).unwrap();
            game.position += Vec3A::new(random.f32() - 0.5, random.f32() - 0.5, random.f32()) * random.f32().powi(8);
            game.yaw += random.f32().powi(9) * 3.0;
            game.scale = if random.u8(..50) == 0 { random.choice([1e-3, 1.0, 1e3]).unwrap() } else { game.scale };
            if random.u8(..40) == 0 {
                assert!(game.hero.play(random.choice(["walk", "run", "idle", "push-up"]).unwrap()));
            }
            game.solve();
            for probe in game.hero.probes().to_vec() {
                assert!(Vec3A::from(probe.origin()).is_finite() && probe.length().is_finite());
                let mut number =
                    |usual: f32| if random.u8(..12) == 0 { random.choice(NUMBERS).unwrap() } else { usual };
                let [x, y, z] = probe.origin();
                let hit = Hit::new([number(x), number(y - 0.5), number(z)], [number(0.0), number(1.0), number(0.0)]);
                let hit = if random.u8(..20) == 0 { hit.on_object(random.usize(..300)) } else { hit };
                game.hero.set_hit(
                    &game.inputs,
                    if random.u8(..20) == 0 { random.u32(..) } else { probe.id() },
                    Some(hit),
                );
            }
            let bones = 0..subject.solver.bone_count();
            let matrices = bones.flat_map(|bone| game.hero.model_matrix(bone).unwrap());
            assert!(matrices.into_iter().all(|number| number.abs() < 20.0), "seed {seed}");
        }
        (game.position, game.yaw, game.scale, game.dt) = (Vec3A::ZERO, 0.0, 1.0, 1.0 / 60.0);
        assert!(game.hero.play("walk"));
        game.run_for(4.0, WALK);
        let gauge = Gauge::over(&subject.legs, &mut game, 2.0, |_| WALK);
        assert!(gauge.slide.value < 5.0 * MM && gauge.ankle.value < POP, "seed {seed}: {:?}", gauge.ankle);
    }
}

#[test]
fn a_setting_out_of_range_and_placement_with_no_contact_are_named() {
    let problems = |subject: super::subject::Subject| {
        subject.solver.problems().iter().map(|problem| (problem.path().to_owned(), problem.kind())).collect::<Vec<_>>()
    };
    let wrong = mannequin_with(|rig| rig.placement.step_height = 7.0);
    assert_eq!(problems(wrong), [("placement.stepHeight".to_owned(), ProblemKind::OutOfRange)]);
    let idle = mannequin_with(|rig| rig.contact.feet.enabled = false);
    assert_eq!(problems(idle), [("placement.enabled".to_owned(), ProblemKind::NoEffect)]);
}
