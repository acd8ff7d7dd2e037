//! Arms that are swung out of the body.

use glam::Vec3A;
use rigsmith_core::Side;
use rigsmith_core::internal::document::MANNEQUIN;
use rigsmith_core::internal::math::{angle_of, axis_angle};
use rigsmith_core::internal::model::{Posed, Role, SIDES, Sided};
use rigsmith_studio::project::Project;
use rigsmith_studio::retarget::clear_arms;

use super::{changed, project_of, shape_of};
use crate::files::body::Body;
use crate::files::borrow::pose_at;
use crate::files::conventions::MIXAMO;
use crate::support::{corpus, library};

/// A figure with hips 56 cm across, under shoulders 36 cm apart.
fn stout() -> Project {
    let mut body = Body::new(&MIXAMO);
    let hips = body.find("Hips");
    body.bones[hips].at.y -= 0.1;
    body.bones[hips].end.y -= 0.1;
    body.bones[hips].radius = 0.28;
    project_of(&body)
}

/// A borrowed clip's poses, 30 to the second.
fn borrow(project: &mut Project, file: &str, clip: &str, keep_contacts: bool) -> Vec<Posed> {
    let name = project.add_clip(file, clip).unwrap();
    project.rig.clips.get_mut(&name).unwrap().keep_contacts = keep_contacts;
    let duration = project.playables().0.iter().find(|playable| playable.clip.name == name).unwrap().clip.duration;
    let count = (duration * 30.0).round() as usize;
    (0..=count).map(|frame| pose_at(project, &name, duration * frame as f32 / count as f32)).collect()
}

/// How deep the forearms and the hands go into the trunk, the head and hanging thighs. Negative is the gap between them.
fn depth(project: &Project, poses: &[Posed]) -> f32 {
    depth_of(project, poses, |role| matches!(role, Role::LowerArm(_) | Role::Hand(_)))
}

fn depth_of(project: &Project, poses: &[Posed], is_measured: impl Fn(Role) -> bool) -> f32 {
    let (shape, skeleton) = (shape_of(project), project.skeleton());
    let mut deepest = f32::MIN;
    for pose in poses {
        // Arms may rest on a raised thigh, and brush one in a run: 11 thousandths of the zombie's size were measured.
        let hangs = |role: Role| shape.range(role).unwrap().angles(skeleton, pose).bend < 30_f32.to_radians();
        let is_obstacle = |role: Role| Role::TRUNK.contains(&role) || matches!(role, Role::UpperLeg(_)) && hangs(role);
        for capsule in shape.capsules.iter().filter(|capsule| is_measured(capsule.role)) {
            let capsule = capsule.posed(skeleton, pose);
            for along in [0.25, 0.5, 0.75, 1.0] {
                let gap = shape.nearest(skeleton, pose, capsule.centre_at(along), is_obstacle).unwrap().1;
                deepest = deepest.max(capsule.radius_at(along) - gap.distance);
            }
        }
    }
    deepest
}

/// Each frame's swing of an arm, as a rotation vector in degrees.
fn swings(project: &Project, before: &[Posed], after: &[Posed], side: Side) -> Vec<Vec3A> {
    let arm = project.roles().get(Role::UpperArm(side)).unwrap();
    let swing = |(before, after): (&Posed, &Posed)| {
        let turn = after.local.rotation(arm) * before.local.rotation(arm).inverse();
        Vec3A::from(turn.xyz()).normalize_or_zero() * turn.w.signum() * angle_of(turn).to_degrees()
    };
    before.iter().zip(after).map(swing).collect()
}

/// In degrees a frame, each frame.
fn acceleration(swings: &[Vec3A]) -> f32 {
    swings.windows(3).map(|three| (three[0] + three[2] - 2.0 * three[1]).length()).fold(0.0, f32::max)
}

fn cleared(project: &Project, poses: &[Posed], weight: impl Fn(usize, Side) -> f32) -> Vec<Posed> {
    changed(project, poses, |target, shape, frames| clear_arms(target, shape, frames, weight))
}

#[test]
fn arms_leave_a_wide_body_by_no_more_than_they_must_and_a_loop_still_closes() {
    for clip in ["idle", "walk", "run"] {
        let mut project = stout();
        let [before, after] = [false, true].map(|keep| borrow(&mut project, MANNEQUIN, clip, keep));
        let (was, is) = (depth(&project, &before), depth(&project, &after));
        // Softening lets a running arm brush the body: 8 mm was measured, from 185.
        assert!(was > 0.04 && (-0.005..0.01).contains(&is), "{clip}: {was} and {is}");
        for side in SIDES {
            let swings = swings(&project, &before, &after, side);
            assert!(acceleration(&swings) < 4.5, "{clip}: {}", acceleration(&swings));
            assert!(swings[0].distance(swings[swings.len() - 1]) < 0.05, "{clip}");
        }
    }
}

#[test]
fn only_shoulders_and_elbows_turn_and_arms_that_are_clear_are_left_alone() {
    let mut project = stout();
    let before = borrow(&mut project, MANNEQUIN, "walk", false);
    let arms = project.roles().present(SIDES.into_iter().flat_map(|side| [Role::UpperArm(side), Role::LowerArm(side)]));
    for (before, after) in before.iter().zip(cleared(&project, &before, |_, _| 1.0)) {
        let mut others = project.skeleton().joints().filter(|joint| !arms.contains(joint));
        assert!(others.all(|joint| before.local.get(joint) == after.local.get(joint)));
        assert!(arms.iter().all(|&joint| before.local.translation(joint) == after.local.translation(joint)));
    }
    for count in [0, 1, 2, 5] {
        let rest = vec![Posed::at_rest(project.skeleton()); count];
        assert!(
            cleared(&project, &rest, |_, _| 1.0).iter().map(|pose| &pose.local).eq(rest.iter().map(|pose| &pose.local))
        );
    }
}

#[test]
fn a_weight_of_zero_exempts_one_arm_in_those_frames() {
    let mut project = stout();
    let before = borrow(&mut project, MANNEQUIN, "idle", false);
    let after = cleared(&project, &before, |frame, side| if side == Side::Left && frame < 10 { 0.0 } else { 1.0 });
    let [left, right] = SIDES.map(|side| swings(&project, &before, &after, side));
    assert!(left[..10].iter().all(|swing| swing.length() < 1e-3));
    assert!(left[25].length() > 5.0 && right[5].length() > 5.0);
}

#[test]
fn the_swing_stops_at_the_shoulders_range() {
    let mut project = stout();
    let before = borrow(&mut project, MANNEQUIN, "idle", false);
    let spread = |project: &Project, pose: &Posed| {
        shape_of(project)
            .range(Role::UpperArm(Side::Left))
            .unwrap()
            .angles(project.skeleton(), pose)
            .spread
            .to_degrees()
    };
    let limit = spread(&project, &before[0]) + 3.0;
    assert!(spread(&project, &cleared(&project, &before, |_, _| 1.0)[0]) > limit + 3.0);
    project.rig.body.ranges.get_mut("leftUpperArm").unwrap().spread.max = limit;
    assert!(cleared(&project, &before, |_, _| 1.0).iter().all(|pose| spread(&project, pose) < limit + 0.1));
}

#[test]
fn an_elbow_opens_to_take_a_hand_out_of_the_chest_as_far_as_its_range_lets_it() {
    let mut project = project_of(&Body::new(&MIXAMO));
    let elbow = Role::LowerArm(Side::Left);
    let mut pose = Posed::at_rest(project.skeleton());
    for (role, degrees) in [(elbow, -135_f32), (Role::UpperArm(Side::Left), -80.0)] {
        pose.turn(project.skeleton(), project.roles().get(role).unwrap(), axis_angle(Vec3A::Y, degrees.to_radians()));
    }
    let bend = |project: &Project, pose: &Posed| {
        shape_of(project).range(elbow).unwrap().angles(project.skeleton(), pose).bend.to_degrees()
    };
    let (was, before) = (bend(&project, &pose), [pose]);
    let after = cleared(&project, &before, |_, _| 1.0);
    assert!(
        depth(&project, &before) > 0.04 && depth(&project, &after) < 0.005 && bend(&project, &after[0]) < was - 3.0
    );
    project.rig.body.ranges.get_mut("leftLowerArm").unwrap().bend.min = was - 1.0;
    assert!(bend(&project, &cleared(&project, &before, |_, _| 1.0)[0]) > was - 1.1);
}

#[test]
fn an_arm_that_is_swept_through_the_body_does_not_jump() {
    let project = stout();
    let arm = project.roles().get(Role::UpperArm(Side::Left)).unwrap();
    let swept = |frame: usize| {
        let mut pose = Posed::at_rest(project.skeleton());
        pose.turn(project.skeleton(), arm, axis_angle(Vec3A::Z, -115_f32.to_radians() * Side::Left.sign()));
        pose.turn(project.skeleton(), arm, axis_angle(Vec3A::X, (4.0 * frame as f32 - 80.0).to_radians()));
        pose
    };
    let before: Vec<Posed> = (0..=40).map(swept).collect();
    let swings = swings(&project, &before, &cleared(&project, &before, |_, _| 1.0), Side::Left);
    assert!(swings[20].length() > 10.0 && acceleration(&swings) < 6.0, "{swings:?}");
}

#[test]
fn a_changed_capsule_changes_only_the_clips_that_keep_contacts() {
    let mut project = stout();
    let first_poses = |project: &mut Project| {
        [("walk", false), ("idle", true)]
            .map(|(clip, keep)| borrow(project, MANNEQUIN, clip, keep).swap_remove(0).local)
    };
    let [plain, fitted] = first_poses(&mut project);
    project.rig.body.capsules.get_mut("leftPelvis").unwrap().end_radius = 0.32;
    let [plain_now, fitted_now] = first_poses(&mut project);
    assert!(plain == plain_now && fitted != fitted_now);
}

#[test]
fn a_rig_with_no_capsules_says_so_when_a_clip_needs_them() {
    let mut project = stout();
    project.rig.body = Default::default();
    project.rig.auto.retain(|path, _| !path.starts_with("body."));
    let [before, after] = [false, true].map(|keep| borrow(&mut project, MANNEQUIN, "idle", keep));
    // The feet are still kept on the floor, so only the arms are as they were.
    let swing = swings(&project, &before, &after, Side::Left).into_iter().map(Vec3A::length).fold(0.0, f32::max);
    assert!(swing < 0.1, "{swing}");
    let problem = project.solver().problems()[0].clone();
    assert_eq!(problem.path(), "body.capsules");
    project.mend(&problem).unwrap();
    assert_eq!(project.rig.body, stout().rig.body);
}

#[test]
fn characters_of_the_corpus_walk_and_run_with_their_arms_outside() {
    for file in ["godette.vrm", "kaykit_knight.glb", "m2m_zombie.glb", "rocketbox_male_adult_17.glb"] {
        let Some(path) = corpus(&format!("humanoids/{file}")) else { return };
        let mut project = Project::import(path.to_str().unwrap(), library()).unwrap().0;
        for clip in ["idle", "walk", "run"] {
            let poses = borrow(&mut project, MANNEQUIN, clip, true);
            // The knight's forearms are as thick as they are long, and press into its chest as in its own clips.
            let hands = depth_of(&project, &poses, |role| matches!(role, Role::Hand(_))) / project.body_size();
            // Softening lets a hand brush the body: half a hundredth of its size was measured.
            assert!(hands < 0.008, "{file} in {clip}: {hands}");
        }
    }
}
