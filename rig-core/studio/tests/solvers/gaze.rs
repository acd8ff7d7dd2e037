use glam::Vec3A;
use rigsmith_core::internal::document::Rig;
use rigsmith_core::internal::math::angle_between;

use super::stage::*;

fn yaw(actor: &Actor, bone: &str) -> f32 {
    let forward = actor.turn(bone) * Vec3A::Z;
    forward.x.atan2(forward.z).to_degrees()
}

#[test]
fn a_look_70_degrees_aside_turns_the_chest_about_20_and_the_eyes_arrive() {
    let actor = Actor::new("", |_| {}).looking(70.0);
    below((yaw(&actor, "upperChest") - 20.0).abs(), 2.0);
    below((yaw(&actor, "leftEye") - 70.0).abs(), 1.0);
}

#[test]
fn a_part_with_no_share_stays_still() {
    let actor = Actor::new("", |rig| (rig.motion.gaze.spine.share, rig.motion.gaze.chest.share) = (0.0, 0.0));
    let actor = actor.looking(60.0);
    below(yaw(&actor, "upperChest").abs(), 0.01);
    above(yaw(&actor, "head"), 40.0);
}

#[test]
fn what_a_limit_refuses_passes_upwards() {
    let actor = Actor::new("", |rig| rig.motion.gaze.spine.max_yaw = 2.0).looking(70.0);
    below((yaw(&actor, "spine") - 2.0).abs(), 0.01);
    below((yaw(&actor, "head") - yaw(&Actor::new("", |_| {}).looking(70.0), "head")).abs(), 0.01);
}

#[test]
fn easing_is_the_same_at_any_frame_rate_and_comes_back() {
    let mut fine = Actor::new("", |_| {});
    fine.inputs.set_look_at(Some([5.0, 1.6, 5.0]), 1.0);
    let mut coarse = fine.clone();
    fine.step(6);
    coarse.instance.update(6.0 * DT, &coarse.inputs);
    assert!((5.0..25.0).contains(&yaw(&fine, "head")));
    below(fine.degrees_from(&coarse, "head"), 0.01);
    fine.inputs.set_look_at(None, 1.0);
    fine.step(180);
    assert_eq!(&fine.pose().local, fine.skeleton().rest());
}

#[test]
fn a_target_that_orbits_the_head_never_flips_it_or_passes_a_limit() {
    let rest = Actor::new("", |rig: &mut Rig| rig.motion.gaze.ease_seconds = 0.0);
    for axis in [Vec3A::X, Vec3A::Y, Vec3A::new(0.6, 0.8, 0.0)] {
        let mut last = rest.clone();
        for step in 0..720 {
            let mut next = last.clone();
            let target = rest.at("head") + Vec3A::Z.rotate_axis(axis, (step as f32 * 0.5).to_radians()) * 5.0;
            next.inputs.set_look_at(Some(target.to_array()), 1.0);
            next.step(1);
            below(next.degrees_from(&last, "head"), 4.0);
            below(angle_between(next.turn("leftEye") * Vec3A::Z, next.turn("head") * Vec3A::Z).to_degrees(), 31.0);
            last = next;
        }
    }
}

#[test]
fn a_torso_that_leans_does_not_bow_further_to_look_aside() {
    let lean = |degrees: f32| {
        let mut actor = Actor::new("", |_| {}).looking(degrees);
        let [forward, back] = [0.5, -0.5].map(glam::Quat::from_rotation_x);
        actor.instance.skip_easing();
        actor.step_from(&[("spine", Vec3A::ZERO, forward), ("head", Vec3A::ZERO, back)]);
        angle_between(actor.turn("upperChest") * Vec3A::Y, Vec3A::Y).to_degrees()
    };
    below(lean(85.0), lean(0.0) + 1.5);
}
