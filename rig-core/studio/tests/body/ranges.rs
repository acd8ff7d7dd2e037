//! Joints' angles, and clamping a pose to their ranges.

use glam::{Affine3A, Quat, Vec3A};
use rigsmith_core::Side;
use rigsmith_core::internal::body::JointAngles;
use rigsmith_core::internal::math::{angle_between, axis_angle};
use rigsmith_core::internal::model::{Posed, Role, SIDES, Sided};
use rigsmith_studio::project::Project;
use rigsmith_studio::retarget::clamp_to_ranges;

use super::{changed, project_of, shape_of};
use crate::files::body::Body;
use crate::files::borrow::pose_at;
use crate::files::conventions::{BIPED, MIXAMO};
use crate::support::mannequin;

/// Turns a part about one of the body's own axes.
fn turn(project: &Project, pose: &mut Posed, role: Role, axis: Vec3A, degrees: f32) {
    let (skeleton, roles) = (project.skeleton(), project.roles());
    pose.turn(skeleton, roles.get(role).unwrap(), axis_angle(roles.body_frame(skeleton) * axis, degrees.to_radians()));
}

fn angles(project: &Project, pose: &Posed, role: Role) -> JointAngles {
    shape_of(project).range(role).unwrap().angles(project.skeleton(), pose)
}

fn clamped_run(project: &Project, poses: &[Posed]) -> Vec<Posed> {
    changed(project, poses, clamp_to_ranges)
}

fn clamped(project: &Project, pose: &Posed) -> Posed {
    clamped_run(project, std::slice::from_ref(pose)).remove(0)
}

fn at(project: &Project, pose: &Posed, role: Role) -> Vec3A {
    pose.position(project.roles().get(role).unwrap())
}

#[test]
fn angles_read_the_same_on_both_sides_and_from_any_rest_pose() {
    let a_pose = Body::new(&MIXAMO).arms_lowered(50.0).with_random_axes(2).under(Affine3A::from_rotation_y(2.0));
    for (body, lowered) in [(Body::new(&MIXAMO), 0.0), (a_pose, 50.0)] {
        let project = project_of(&body);
        for side in SIDES {
            let mut pose = Posed::at_rest(project.skeleton());
            turn(&project, &mut pose, Role::UpperArm(side), Vec3A::Z, (lowered - 90.0) * side.sign());
            turn(&project, &mut pose, Role::LowerArm(side), Vec3A::X, -70.0);
            turn(&project, &mut pose, Role::UpperLeg(side), Vec3A::Y, -30.0 * side.sign());
            let expected = [
                (Role::UpperArm(side), JointAngles { spread: -90_f32.to_radians(), ..JointAngles::default() }),
                (Role::LowerArm(side), JointAngles { bend: 74_f32.to_radians(), ..JointAngles::default() }),
                (Role::UpperLeg(side), JointAngles { twist: 30_f32.to_radians(), ..JointAngles::default() }),
            ];
            for (role, expected) in expected {
                // The figure's limbs are a few degrees from straight.
                let found = angles(&project, &pose, role);
                assert!(found.distance(expected) < 6_f32.to_radians(), "{role:?}: {found:?}");
            }
        }
    }
}

#[test]
fn angles_and_turns_convert_both_ways() {
    let wanted = JointAngles { bend: 2.0, spread: -0.6, twist: 1.2 };
    for range in shape_of(&mannequin()).ranges {
        assert!(range.axes.angles_of(range.axes.turn_of(wanted)).distance(wanted) < 1e-4, "{:?}", range.role);
        assert_eq!(range.axes.angles_of(Quat::IDENTITY), JointAngles::default());
    }
}

#[test]
fn the_mannequins_own_clips_are_left_as_they_are() {
    let project = mannequin();
    for clip in &project.character().clips {
        for step in 0..8 {
            let pose = pose_at(&project, &clip.name, clip.duration * step as f32 / 8.0);
            for range in shape_of(&project).ranges {
                let found = range.angles(project.skeleton(), &pose);
                assert_eq!(range.clamp(found), found, "{} in {}", range.role.label(), clip.name);
            }
            assert_eq!(clamped(&project, &pose).local, pose.local);
        }
    }
}

#[test]
fn a_knee_that_bends_forward_stops_at_its_limit_and_takes_a_loose_foot_along() {
    let knee = Role::LowerLeg(Side::Left);
    let foot = Role::Foot(Side::Left);
    let loose = Body::new(&MIXAMO).keeping(|body, bone| !body.carries(body.find("LeftFoot"), bone));
    let loose = loose.keeping(|body, bone| !body.carries(body.find("RightFoot"), bone));
    let loose = loose.with(&MIXAMO, "- > Root!floor \n Root > *Foot=foot *Toe=toes");
    for project in [project_of(&Body::new(&MIXAMO)), project_of(&loose)] {
        let mut pose = Posed::at_rest(project.skeleton());
        let (pivot, shin) = (at(&project, &pose, knee), at(&project, &pose, foot) - at(&project, &pose, knee));
        turn(&project, &mut pose, knee, Vec3A::X, -60.0);
        let bent = Quat::from_rotation_x(-60_f32.to_radians()) * shin;
        pose.move_to(project.skeleton(), project.roles().get(foot).unwrap(), pivot + bent);
        let pose = clamped(&project, &pose);
        let limit = project.rig.body.ranges["leftLowerLeg"].bend.min;
        assert!((angles(&project, &pose, knee).bend.to_degrees() - limit).abs() < 0.1);
        let now = at(&project, &pose, foot) - pivot;
        assert!(angle_between(now, shin).to_degrees() < 20.0 && (now.length() - shin.length()).abs() < 1e-4);
    }
}

#[test]
fn a_twist_that_passes_half_a_turn_stays_at_the_limit_that_it_left() {
    let project = project_of(&Body::new(&MIXAMO));
    let twisted = |degrees: f32| {
        let mut pose = Posed::at_rest(project.skeleton());
        turn(&project, &mut pose, Role::Head, Vec3A::Y, degrees);
        pose
    };
    let poses = clamped_run(&project, &[100.0, 170.0, 200.0, 170.0, 20.0, -100.0].map(twisted));
    let twists = poses.iter().map(|pose| angles(&project, pose, Role::Head).twist.to_degrees().round());
    assert_eq!(Vec::from_iter(twists), [70.0, 70.0, 70.0, 70.0, 20.0, -70.0]);
}

#[test]
fn a_bipeds_arms_stay_when_its_neck_is_clamped() {
    let project = project_of(&Body::new(&BIPED));
    let mut pose = Posed::at_rest(project.skeleton());
    turn(&project, &mut pose, Role::Neck, Vec3A::Y, 70.0);
    let (after, hand) = (clamped(&project, &pose), Role::Hand(Side::Right));
    assert!((angles(&project, &after, Role::Neck).twist.to_degrees() - 60.0).abs() < 0.1);
    let mut free = project.clone();
    free.rig.body.ranges.remove("neck");
    assert!(at(&project, &after, hand).distance(at(&project, &clamped(&free, &pose), hand)) < 1e-4);
}
