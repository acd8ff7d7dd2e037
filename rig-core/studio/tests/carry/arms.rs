//! Carried arms.

use rigsmith_core::internal::carry::CarryStyle;
use rigsmith_core::internal::document::Choice;
use rigsmith_core::internal::math::angle_between;
use rigsmith_core::internal::model::SIDES;
use rigsmith_core::{ProblemKind, ReachEffector};

use super::*;

/// How deep the prop's own vertices and the forearms' bones are in the trunk, the head and the legs, in metres.
fn depth(project: &Project, instance: &Instance) -> f32 {
    let (bound, pose) = (bound(solver_of(instance)), &state(instance).pose);
    let grip = &project.rig.grips[GRIP];
    let model = project.library.get(&project.rig.posables[&grip.posable].model).unwrap();
    let place = prop(instance);
    let corners = model.triangles().iter().step_by(7).map(|triangle| place.transform_point3a(triangle[0]));
    let sides = SIDES.into_iter().filter(|&side| side == grip.hand || grip.second_hand.is_some());
    let forearms = sides.flat_map(|side| {
        let (elbow, wrist) = (joint(instance, Role::LowerArm(side)), joint(instance, Role::Hand(side)));
        [0.0, 0.25, 0.5, 0.75, 1.0].map(|share| elbow.lerp(wrist, share))
    });
    let capsules: Vec<_> = bound.carry.obstacles.iter().map(|capsule| capsule.posed(&bound.skeleton, pose)).collect();
    let depth_of = |point: Vec3A| capsules.iter().map(|capsule| -capsule.gap(point).distance).fold(f32::MIN, f32::max);
    let flesh = bound.body.capsules.iter().find(|capsule| capsule.role == Role::LowerArm(grip.hand)).unwrap();
    let flesh = flesh.offsets.start_radius.min(flesh.offsets.end_radius);
    let depths = corners.map(depth_of).chain(forearms.map(|point| depth_of(point) + flesh));
    depths.fold(0.0, f32::max) * project.metres_per_unit()
}

fn deepest(project: &Project, action: &str) -> f32 {
    let mut instance = holding(project, action);
    let depths = (0..32).map(|_| {
        instance.update(DT, &Inputs::new());
        depth(project, &instance)
    });
    depths.fold(0.0, f32::max)
}

#[test]
fn arms_and_props_stay_out_of_the_body_through_idle_walk_and_run() {
    let samples = ["builtin:sword", "builtin:mug", "builtin:pistol"].map(|prop| gripping(mannequin(), prop));
    for project in samples.iter().chain([&rifleman()]).chain(corpus_riflemen()) {
        let mut project = project.clone();
        for gait in ["idle", "walk", "run"] {
            let clip = project.add_clip(MANNEQUIN, gait).unwrap();
            let found = deepest(&project, &clip);
            println!("{} {} {gait}: {:.1} mm", project.rig.model, project.rig.grips[GRIP].posable, 1000.0 * found);
            assert!(found < 0.01, "{} {gait}: {found}", project.rig.model);
        }
    }
    let mut plain = rifleman();
    plain.rig.grips.get_mut(GRIP).unwrap().carry = None;
    assert!(deepest(&plain, "idle") > 0.05, "with no carry, a forearm goes through the trunk");
}

#[test]
fn a_real_shield_bow_and_suitcase_get_their_carries_and_stay_out_of_the_body() {
    let Some(character) = corpus("humanoids/m2m_sintel.glb") else { return };
    let mut unarmed = Project::import(character.to_str().unwrap(), library()).unwrap().0;
    let gaits = ["idle", "walk", "run"].map(|gait| unarmed.add_clip(MANNEQUIN, gait).unwrap());
    for (file, metres, side, style) in [
        ("quaternius_shield.glb", 0.7, Side::Left, CarryStyle::InFront),
        ("quaternius_bow.glb", 1.2, Side::Left, CarryStyle::AtSide),
        ("sketchfab_suitcase.glb", 0.6, Side::Right, CarryStyle::AtSide),
    ] {
        let mut project = gripping_real(unarmed.clone(), file, metres, side).unwrap();
        assert_eq!(carry_of(&mut project).style, style, "{file}");
        for gait in &gaits {
            let found = deepest(&project, gait);
            println!("{file} {gait}: {:.1} mm", 1000.0 * found);
            assert!(found < 0.01, "{file} {gait}: {found}");
        }
    }
}

#[test]
fn a_place_inside_the_body_is_pushed_out_unless_that_is_switched_off() {
    let mut project = gripping(mannequin(), "builtin:mug");
    carry_of(&mut project).place.position = [0.12, -0.3, 0.05];
    assert!(deepest(&project, "walk") < 0.01, "{}", deepest(&project, "walk"));
    carry_of(&mut project).keep_clear = false;
    assert!(deepest(&project, "walk") > 0.04);
}

#[test]
fn every_placed_style_keeps_both_hands_on_and_the_wrist_in_range() {
    let mut project = rifleman();
    for &style in CarryStyle::ALL.iter().filter(|&&style| style != CarryStyle::Clip) {
        project.restyle_carry(GRIP, style);
        let mut instance = holding(&project, "walk");
        for _ in 0..32 {
            instance.update(DT, &Inputs::new());
            assert!(slip(&instance) < 1e-3 && past_range(&instance) < 0.5, "{style:?}: {}", slip(&instance));
        }
    }
}

#[test]
fn a_mug_stays_upright_through_a_run_and_a_look_down() {
    let project = gripping(mannequin(), "builtin:mug");
    let mut inputs = Inputs::new();
    inputs.set_look_at(Some([0.5, 0.0, 0.6]), 1.0);
    for action in ["walk", "run", "rifle-aim"] {
        let mut instance = holding(&project, action);
        for _ in 0..40 {
            instance.update(DT, &inputs);
            let tilt = angle_between(prop(&instance).y_axis, Vec3A::Y).to_degrees();
            assert!(tilt < 2.0, "{action}: {tilt}");
        }
    }
}

/// In degrees.
fn past_range(instance: &Instance) -> f32 {
    let bound = bound(solver_of(instance));
    let range = bound.body.range(Role::Hand(Side::Right)).unwrap();
    let angles = range.angles(&bound.skeleton, &state(instance).pose);
    range.clamp(angles).distance(angles).to_degrees()
}

#[test]
fn the_wrist_turns_with_the_prop_and_stops_at_its_range() {
    let mut project = gripping(mannequin(), "builtin:sword");
    *carry_of(&mut project) = Carry { keep_clear: false, ..Carry::default() };
    let angles = |project: &Project| {
        let instance = holding(project, "idle");
        let bound = bound(solver_of(&instance));
        bound.body.range(Role::Hand(Side::Right)).unwrap().angles(&bound.skeleton, &state(&instance).pose)
    };
    let (before, blade) = (angles(&project), prop(&holding(&project, "idle")).y_axis);
    carry_of(&mut project).wrist.spread = -20.0;
    assert!(((angles(&project).spread - before.spread).to_degrees() + 20.0).abs() < 2.0);
    assert!(angle_between(blade, prop(&holding(&project, "idle")).y_axis).to_degrees() > 15.0);
    carry_of(&mut project).wrist.spread = 0.0;
    carry_of(&mut project).wrist.twist = 30.0;
    assert!(((angles(&project).twist - before.twist).to_degrees() - 30.0).abs() < 3.0);
    carry_of(&mut project).wrist.twist = 0.0;
    carry_of(&mut project).wrist.bend = 150.0;
    assert!((angles(&project).bend.to_degrees() - project.rig.body.ranges["rightHand"].bend.max).abs() < 0.5);
}

#[test]
fn a_carry_at_no_weight_is_no_carry_and_a_reach_goes_on_top_of_one() {
    let project = gripping(mannequin(), "builtin:sword");
    let mut plain = project.clone();
    plain.rig.grips.get_mut(GRIP).unwrap().carry = None;
    let (mut carried, mut animated) = (holding(&project, "run"), holding(&plain, "run"));
    assert!(prop(&carried).translation.distance(prop(&animated).translation) > 0.02);
    assert!(carried.set_carry_weight(GRIP, 0.0, 0.0) && !animated.set_carry_weight(GRIP, 0.0, 0.0));
    carried.settle(&Inputs::new());
    assert_eq!(state(&carried).pose.model, state(&animated).pose.model);

    let (mut reaching, mut inputs) = (holding(&project, "idle"), Inputs::new());
    let (hand, target) = (ReachEffector::Hand(Side::Right), Vec3A::new(-0.25, 1.4, 0.35));
    inputs.set_reach_target(hand, Some(Trs::at(target).plain()));
    reaching.set_reach_weights(hand, 1.0, 0.0, 0.0);
    reaching.settle(&inputs);
    assert!(joint(&reaching, Role::Hand(Side::Right)).distance(target) < 1e-3);
}

#[test]
fn wild_numbers_and_a_body_with_no_capsules_are_named() {
    let has = |project: &Project, path: &str, kind: ProblemKind| {
        assert!(state(&holding(project, "walk-aim")).pose.model.iter().all(Affine3A::is_finite));
        project.problems(&project.solver()).iter().any(|found| found.path() == path && found.kind() == kind)
    };
    let mut project = rifleman();
    assert!(project.problems(&project.solver()).is_empty());
    project.rig.body.capsules.clear();
    assert!(has(&project, "body.capsules", ProblemKind::NoEffect));
    carry_of(&mut project).place.position = [0.0; 3];
    carry_of(&mut project).elbows.lead = 1e30;
    assert!(!has(&project, "grips.held.carry", ProblemKind::OutOfRange));
    carry_of(&mut project).place.position = [1e30, 0.0, 0.0];
    assert!(has(&project, "grips.held.carry", ProblemKind::OutOfRange));
}
