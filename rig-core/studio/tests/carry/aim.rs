//! The barrel on its target.

use glam::{Quat, Vec2};
use rigsmith_core::internal::frame::rotation_of;
use rigsmith_core::internal::math::angle_between;
use rigsmith_core::{ProblemKind, Target, Transform};

use super::*;

/// In degrees.
fn miss(instance: &Instance, target: Vec3A) -> f32 {
    let muzzle = Trs::from_plain(&instance.muzzle_transform(GRIP).unwrap());
    angle_between(muzzle.rotation * Vec3A::Z, target - muzzle.translation).to_degrees()
}

/// From the stock to its place on the chest.
fn stock_gap(instance: &Instance) -> f32 {
    let (bound, pose) = (bound(solver_of(instance)), &state(instance).pose);
    let carry = &bound.carry.carries[0];
    let (aim, hand) = (carry.aim.as_ref().unwrap(), carry.lead.hand(&bound.skeleton, pose));
    let pocket = carry.lead.shoulder(pose) + bound.carry.spine.chest_axes(bound, pose) * aim.position;
    pocket.distance(hand.position + hand.turn * aim.stock.unwrap())
}

/// The corners, the edges and the middle of the aim poses' range, near and far.
fn targets(instance: &Instance) -> Vec<Vec3A> {
    let torso = &bound(solver_of(instance)).torso;
    let angles = [-50.0, 0.0, 50.0].into_iter().flat_map(|yaw| [-35.0, 0.0, 35.0].map(|pitch| Vec2::new(yaw, pitch)));
    let ways = angles.map(|angles| torso.frame * rotation_of(angles.map(f32::to_radians)) * Vec3A::Z);
    ways.flat_map(|way| [1.5, 20.0].map(|far| joint(instance, Role::Neck) + way * far * torso.height)).collect()
}

fn aiming(project: &Project, action: &str, target: Vec3A) -> Instance {
    let mut instance = holding(project, action);
    instance.aim(Some(Target::World(target.into()))).unwrap();
    instance.settle(&Inputs::new());
    instance
}

/// The most that an aim is off.
#[derive(Debug, Default)]
struct Errors {
    barrel_degrees: f32,
    hand_millimetres: f32,
    stock_millimetres: f32,
}

/// Over all the targets, while walking.
fn worst(project: &Project) -> Errors {
    let mut instance = holding(project, "walk-aim");
    let millimetres = 1000.0 * project.metres_per_unit();
    let mut worst = Errors::default();
    for target in targets(&instance) {
        instance.aim(Some(Target::World(target.into()))).unwrap();
        instance.settle(&Inputs::new());
        for _ in 0..32 {
            instance.update(DT, &Inputs::new());
            worst.barrel_degrees = worst.barrel_degrees.max(miss(&instance, target));
            worst.hand_millimetres = worst.hand_millimetres.max(slip(&instance) * millimetres);
            worst.stock_millimetres = worst.stock_millimetres.max(stock_gap(&instance) * millimetres);
        }
    }
    worst
}

#[test]
fn the_barrel_the_stock_and_the_second_hand_hold_through_the_range_while_walking() {
    for project in [&rifleman()].into_iter().chain(corpus_riflemen()) {
        let worst = worst(project);
        let found = format!("{}: {worst:.4?}", project.rig.model);
        println!("{found}");
        assert!(
            worst.barrel_degrees < 0.5 && worst.hand_millimetres < 1.0 && worst.stock_millimetres < 10.0,
            "{found}"
        );
    }
}

#[test]
fn the_hips_turn_to_a_far_side_and_the_feet_stay() {
    let project = rifleman();
    let (carried, aimed) = (holding(&project, "idle"), aiming(&project, "idle", Vec3A::new(-5.0, 1.5, 2.0)));
    let moved = |role| joint(&aimed, role).distance(joint(&carried, role));
    assert!(moved(Role::UpperLeg(Side::Left)) > 0.03 && stock_gap(&aimed) < 0.005);
    assert!(moved(Role::Toes(Side::Left)).max(moved(Role::Toes(Side::Right))) < 0.002);
}

#[test]
fn it_does_not_lag_behind_a_target_that_is_walked_past() {
    let target = Vec3A::new(1.5, 1.2, 5.0);
    let mut instance = aiming(&rifleman(), "walk-aim", target);
    let mut inputs = Inputs::new();
    for frame in 1..70 {
        inputs.set_root(Trs::at([0.0, 0.0, 1.5 * DT * frame as f32]).plain());
        instance.update(DT, &inputs);
        assert!(miss(&instance, target) < 0.05, "frame {frame}: {}", miss(&instance, target));
    }
}

#[test]
fn it_works_on_a_games_own_pose_in_a_turned_and_scaled_world() {
    let project = rifleman();
    let mut animation = project.solver().instance();
    assert!(animation.play("run"));
    let mut instance = project.solver().instance();
    let target = Vec3A::new(12.0, 4.0, 6.0);
    assert!(instance.aim(Some(Target::World(target.into()))).is_err(), "nothing aims with an open hand");
    assert!(instance.set_grip_weight(GRIP, 1.0, 0.0));
    instance.aim(Some(Target::World(target.into()))).unwrap();
    instance.skip_easing();
    let mut inputs = Inputs::new();
    let root = Trs { translation: Vec3A::X * 3.0, rotation: Quat::from_rotation_y(0.6), scale: Vec3A::splat(2.0) };
    inputs.set_root(root.plain());
    let mut pose = vec![Transform::IDENTITY; project.skeleton().len()];
    for _ in 0..30 {
        animation.update(DT, &Inputs::new());
        assert!(animation.read_pose(&mut pose) && instance.update_from(&pose, DT, &inputs));
        assert!(miss(&instance, target) < 0.05 && slip(&instance) < 1e-3 && stock_gap(&instance) < 1e-3);
    }
}

#[test]
fn gaze_breath_and_a_hold_do_not_move_the_barrel() {
    let mut project = rifleman();
    (project.rig.motion.texture.enabled, project.rig.hold.enabled) = (true, true);
    let target = Vec3A::new(-1.0, 2.0, 6.0);
    let mut instance = aiming(&project, "walk-aim", target);
    instance.set_hand_weight(Side::Right, 1.0, 0.0);
    let mut inputs = Inputs::new();
    inputs.set_look_at(Some([3.0, 1.0, 2.0]), 1.0);
    for _ in 0..60 {
        instance.update(DT, &inputs);
        assert!(miss(&instance, target) < 0.05 && slip(&instance) < 1e-3, "{}", miss(&instance, target));
    }
}

#[test]
fn raising_leaping_and_lowering_have_no_pop() {
    let mut instance = holding(&rifleman(), "idle");
    let watched = [Role::Head, Role::LowerArm(Side::Left), Role::LowerArm(Side::Right), Role::Hand(Side::Right)];
    let carried = prop(&instance).translation;
    for target in [Some([3.0, 2.5, 4.0]), Some([-2.0, 0.5, 2.0]), None] {
        instance.aim(target.map(Target::World)).unwrap();
        let mut last_steps = [Vec3A::ZERO; 4];
        for frame in 0..1500 {
            let before = watched.map(|role| joint(&instance, role));
            instance.update(0.001, &Inputs::new());
            for ((role, before), last) in watched.into_iter().zip(before).zip(&mut last_steps) {
                let step = joint(&instance, role) - before;
                let jerk = step.distance(std::mem::replace(last, step));
                assert!(jerk < 0.003, "{target:?}, frame {frame}: {role:?} by {jerk}");
            }
            assert!(slip(&instance) < 1e-3);
        }
        assert!(target.is_none_or(|target| miss(&instance, target.into()) < 0.05));
    }
    assert!(prop(&instance).translation.distance(carried) < 0.03);
}

#[test]
fn from_the_pose_keeps_the_stance_and_corrects_the_barrel() {
    let mut project = rifleman();
    carry_of(&mut project).aim.as_mut().unwrap().from_pose = true;
    let mut plain = project.clone();
    plain.rig.grips.get_mut(GRIP).unwrap().carry = None;
    let ahead = Vec3A::new(0.0, 1.5, 30.0);
    let (solved, authored) = (aiming(&project, "rifle-aim", ahead), holding(&plain, "rifle-aim"));
    let elbow = |instance: &Instance| {
        let chest =
            bound(solver_of(instance)).carry.spine.chest_axes(bound(solver_of(instance)), &state(instance).pose);
        chest.inverse() * (joint(instance, Role::LowerArm(Side::Right)) - joint(instance, Role::UpperArm(Side::Right)))
    };
    assert!(miss(&authored, ahead) > 0.5 && miss(&solved, ahead) < 0.05, "{}", miss(&authored, ahead));
    assert!(elbow(&solved).distance(elbow(&authored)) < 0.06, "{} {}", elbow(&solved), elbow(&authored));
    for target in targets(&solved) {
        let instance = aiming(&project, "walk-aim", target);
        assert!(miss(&instance, target) < 0.5 && slip(&instance) < 1e-3, "{target}: {}", miss(&instance, target));
    }
}

#[test]
fn a_pistol_is_aimed_at_arms_length_with_its_cant() {
    let mut project = gripping(mannequin(), "builtin:pistol");
    carry_of(&mut project).aim.as_mut().unwrap().cant = 20.0;
    let target = Vec3A::new(0.0, 1.6, 8.0);
    let instance = aiming(&project, "walk", target);
    let reach = joint(&instance, Role::Hand(Side::Right)).distance(joint(&instance, Role::UpperArm(Side::Right)));
    assert!(miss(&instance, target) < 0.05 && reach > 0.45, "{reach}");
    assert!((prop(&instance).y_axis.x + 20_f32.to_radians().sin()).abs() < 0.03, "{}", prop(&instance));
}

#[test]
fn a_target_behind_overhead_or_inside_leaves_a_sound_pose() {
    let project = rifleman();
    let origin = state(&aiming(&project, "idle", Vec3A::Z)).carry.barrel.origin;
    for target in [Vec3A::new(0.1, 1.5, -5.0), origin + Vec3A::Y * 9.0, origin, Vec3A::splat(1e14)] {
        let instance = aiming(&project, "idle", target);
        assert!(state(&instance).pose.model.iter().all(Affine3A::is_finite) && slip(&instance) < 1e-3, "{target}");
        assert!(prop(&instance).z_axis.z > -0.1, "{target}: it stops at the edge of its range");
    }
}

#[test]
fn an_aim_with_no_muzzle_is_named_and_refused() {
    let mut project = rifleman();
    project.rig.posables.get_mut("rifle").unwrap().muzzle = None;
    let problems = project.problems(&project.solver());
    assert!(
        problems.iter().any(|found| found.path() == "grips.held.carry.aim" && found.kind() == ProblemKind::Missing)
    );
    let mut instance = holding(&project, "walk");
    assert!(instance.aim(Some(Target::World([0.0, 1.0, 5.0]))).is_err() && instance.muzzle_transform(GRIP).is_none());
}
