//! Frame rates, teleports, scales, weights and a game's own skeleton.

use glam::{Affine3A, Mat4, Quat, Vec3, Vec3A};
use rigsmith_core::internal::api::bound;
use rigsmith_core::internal::math::smoothstep;
use rigsmith_core::internal::model::Trs;
use rigsmith_core::{Bone, Solver, Transform};
use rigsmith_studio::export::Extras;

use super::{DT, Player, below, degrees_apart, dressed, godette};
use crate::files::peers::say;
use crate::motion::any_turn;

/// Where the root is on a dash of three metres that starts and stops within two seconds.
fn dash(seconds: f32) -> Vec3A {
    Vec3A::Z * 3.0 * smoothstep(0.2, 1.7, seconds)
}

/// The swings at each sixth of a second, which all the rates have a frame at.
fn sampled(solver: &Solver, clip: Option<&str>, rate: usize) -> Vec<Quat> {
    let mut player = Player::new(solver, clip);
    let mut swings = Vec::new();
    for frame in 1..=3 * rate {
        player.step_to(dash(frame as f32 / rate as f32), 1.0 / rate as f32);
        if frame % (rate / 6) == 0 {
            swings.extend(player.swings());
        }
    }
    swings
}

#[test]
fn the_motion_is_the_same_at_30_60_and_144_frames_a_second() {
    let mut worst = 0.0_f32;
    for project in [Some(dressed()), godette()].into_iter().flatten() {
        let solver = project.solver();
        let clips = ["walk", "run"].into_iter().filter(|clip| solver.clip_names().any(|name| name == *clip));
        for clip in clips.map(Some).chain([None]) {
            let usual = sampled(&solver, clip, 60);
            let [slow, fast] = [30, 144].map(|rate| degrees_apart(&usual, &sampled(&solver, clip, rate)));
            say(&format!("springs of {}, {clip:?}: {slow:.2}° apart at 30 fps, {fast:.2}° at 144", project.name()));
            worst = worst.max(slow).max(fast);
        }
    }
    below(worst, 2.0);
}

#[test]
fn frames_between_steps_move_evenly() {
    let mut player = Player::new(&dressed().solver(), None);
    let mut places = Vec::new();
    for frame in 0..288 {
        player.step_to(dash(frame as f32 / 144.0), 1.0 / 144.0);
        places.push(player.at("ponytail_3"));
    }
    let widest = |gap: fn(&[Vec3A]) -> f32| places.windows(3).map(gap).fold(0.0, f32::max);
    below(widest(|three| (three[0] + three[2] - three[1] * 2.0).length()), 0.3 * widest(|two| two[0].distance(two[1])));
}

#[test]
fn a_teleport_is_not_felt() {
    let solver = dressed().solver();
    for (far, turn) in [(Vec3A::X * 0.6, 0.0), (Vec3A::new(300.0, 20.0, -500.0), 2.5), (Vec3A::ZERO, 3.1)] {
        let [mut stays, mut goes] = [(); 2].map(|()| Player::new(&solver, Some("walk")));
        let away = Affine3A::from_rotation_translation(Quat::from_rotation_y(turn), far.into());
        for frame in 1..90 {
            let root = Affine3A::from_translation(Vec3::Z * DT * frame as f32);
            stays.step_to(root.translation, DT);
            goes.inputs.set_root(Trs::from_matrix(&if frame < 45 { root } else { away * root }).plain());
            goes.step(1);
            below(degrees_apart(&stays.swings(), &goes.swings()), 3.0);
        }
    }
}

#[test]
fn a_root_of_any_scale_swings_alike_even_as_it_changes() {
    let solver = dressed().solver();
    for scale in [0.01, 100.0] {
        let [mut usual, mut scaled] = [(); 2].map(|()| Player::new(&solver, None));
        for frame in 1..120 {
            let root = dash(frame as f32 * DT);
            usual.step_to(root, DT);
            scaled.inputs.set_root(Trs { scale: Vec3A::splat(scale), ..Trs::at(root * scale) }.plain());
            scaled.step(1);
            below(degrees_apart(&usual.swings(), &scaled.swings()), 0.1);
        }
    }
}

#[test]
fn long_frames_and_wild_input_leave_them_to_come_to_the_same_rest() {
    let solver = dressed().solver();
    let mut player = Player::new(&solver, None);
    let rest = player.swings();
    player.step_to(Vec3A::Z * 40.0, 10.0);
    below(degrees_apart(&rest, &player.swings()), 0.5);

    let mut random = fastrand::Rng::with_seed(5);
    let mut pose = Vec::from_iter((0..solver.bone_count()).filter_map(|bone| solver.bone_rest(bone)));
    for _ in 0..300 {
        let root =
            Trs { rotation: any_turn(&mut random, 3.0), ..Trs::at(Vec3A::X * 1e4_f32.powf(random.f32()) * 0.01) };
        player.inputs.set_root(Trs { scale: Vec3A::splat(1e3_f32.powf(random.f32() - 0.5)), ..root }.plain());
        player.inputs.set_wind([random.f32() * 1e6, 0.0, 0.0]);
        pose[solver.role_bone("hips").unwrap()].scale = [random.choice([0.0, 1.0, 1.0, 1e6]).unwrap(); 3];
        let dt = random.choice([0.0, 1e-9, 0.004, DT, 0.2, 1e5]).unwrap();
        assert!(player.instance.update_from(&pose, dt, &player.inputs));
        assert!(player.swings().iter().all(|turn| turn.is_normalized()));
    }
    player.inputs = Default::default();
    player.step(400);
    let still = player.swings();
    player.step(1);
    below(degrees_apart(&still, &player.swings()), 0.002);
    player.instance.reset_springs();
    player.step(1);
    below(degrees_apart(&rest, &player.swings()), 0.01);
}

#[test]
fn they_come_to_rest_after_a_dash() {
    for project in [Some(dressed()), godette()].into_iter().flatten() {
        let mut player = Player::new(&project.solver(), None);
        let rest = player.swings();
        (0..60).for_each(|frame| player.step_to(dash(frame as f32 * DT), DT));
        assert!(degrees_apart(&rest, &player.swings()) > 10.0);
        player.step(240);
        below(degrees_apart(&rest, &player.swings()), 0.1);
    }
}

#[test]
fn the_weight_fades_them_out_and_in_with_no_pop() {
    let mut player = Player::new(&dressed().solver(), None);
    player.inputs.set_wind([3.0, 0.0, 0.0]);
    player.step(60);
    let swing = |player: &Player| degrees_apart(&player.swings(), &vec![Quat::IDENTITY; player.swings().len()]);
    let stride = |player: &mut Player| {
        let before = player.swings();
        player.step(1);
        degrees_apart(&before, &player.swings())
    };
    // Gusts move the chains by degrees in a frame, so the fade is judged by what it adds to that.
    let mut unfaded = Player { instance: player.instance.clone(), inputs: player.inputs.clone() };
    player.instance.set_spring_weight(0.0, 1.0);
    (0..70).for_each(|_| below(stride(&mut player) - stride(&mut unfaded), 3.0));
    assert!(swing(&player) == 0.0 && swing(&unfaded) > 15.0);

    player.instance.set_spring_weight(1.0, 1.0);
    for frame in 1..=70 {
        player.step(1);
        below(swing(&player), 120.0 * smoothstep(0.0, 1.0, frame as f32 * DT));
    }
    assert!(swing(&player) > 15.0);
}

/// The game never resets a bone, so it passes each frame's result back in the next.
#[test]
fn an_export_swings_alike_on_a_games_own_skeleton() {
    let (_folder, files) = crate::games::exported(&dressed(), Extras::default());
    let exported = Solver::load(&files[0]).unwrap();
    let skeleton = &bound(&exported).skeleton;
    let space = Affine3A::from_scale_rotation_translation(Vec3::splat(100.0), Quat::from_rotation_x(1.57), Vec3::X);
    let mut random = fastrand::Rng::with_seed(2);
    let place = |joint| {
        let origin = space.transform_point3a(skeleton.position(joint));
        Affine3A::from_rotation_translation(any_turn(&mut random, 3.0), origin.into())
    };
    let matrices: Vec<Affine3A> = skeleton.joints().map(place).collect();
    let bone = |joint| {
        let parent = skeleton.parent(joint);
        let local = parent.map_or(matrices[joint], |parent| matrices[parent].inverse() * matrices[joint]);
        let rest = Trs::from_matrix(&local).plain();
        Bone { name: skeleton.name(joint), parent: parent.map(|parent| parent.index()), rest }
    };
    let bones: Vec<Bone> = skeleton.joints().map(bone).collect();
    let solver = exported.for_skeleton(&bones).unwrap();
    assert_eq!(solver.problems(), []);

    let mut ours = Player::new(&exported, None);
    let mut theirs = solver.instance();
    let mut inputs = rigsmith_core::Inputs::new();
    let mut pose: Vec<Transform> = bones.iter().map(|bone| bone.rest).collect();
    for frame in 0..150 {
        let (root, dt) = (dash(frame as f32 * DT), if frame == 0 { 0.0 } else { DT });
        ours.step_to(root, dt);
        inputs.set_root(Trs::from_matrix(&(Affine3A::from_translation(root.into()) * space.inverse())).plain());
        assert!(theirs.update_from(&pose, dt, &inputs) && theirs.read_pose(&mut pose));
        for name in ["ponytail_3", "tail_4", "skirt3_2"] {
            let matrix = Mat4::from_cols_array(&theirs.model_matrix(solver.find_bone(name).unwrap()).unwrap());
            below(space.inverse().transform_point3a(Vec3A::from_vec4(matrix.w_axis)).distance(ours.at(name)), 5e-4);
        }
    }
}
