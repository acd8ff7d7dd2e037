//! How the body follows a key.

use glam::{Quat, Vec3A};
use rigsmith_core::Side::{Left, Right};
use rigsmith_core::internal::body::BoundBody;
use rigsmith_core::internal::document::{Choice, CorrectedPart as Part, CorrectionKey, MANNEQUIN};
use rigsmith_core::internal::math::angle_of;
use rigsmith_core::internal::model::{Role, SIDES};
use rigsmith_studio::corrections::{Adjustment, BodyLimb, Target};
use rigsmith_studio::project::Project;

use super::{MM, at, key, keyed, moved};
use crate::files::body::Body;
use crate::files::borrow::pose_at;
use crate::files::conventions::BIPED;
use crate::files::folder::Folder;
use crate::files::mapping::{flat_rigify, loose_feet};
use crate::support::mannequin;

/// Each has the clips `idle` and `walk`.
fn characters() -> Vec<Project> {
    let borrowing = |body: Body| {
        let mut project = Folder::new().project(&body.gltf());
        for clip in ["idle", "walk"] {
            project.add_clip(MANNEQUIN, clip).unwrap();
        }
        project
    };
    let others = [Body::new(&BIPED).with_random_axes(5), flat_rigify(), loose_feet()].map(borrowing);
    [mannequin()].into_iter().chain(others).collect()
}

fn assert_feet_stay(project: &Project, time: f32) {
    for side in SIDES {
        let slip = moved(project, "idle", time, Role::Foot(side)).length();
        assert!(slip < 0.5 * MM, "{side:?} at {time}: {slip}");
    }
}

#[test]
fn each_handle_goes_where_it_is_dragged_and_planted_feet_stay() {
    for (index, project) in characters().iter().enumerate() {
        let clip = project.corrected_clip("idle").unwrap();
        for (target, shift) in [
            (Target::Hips, Vec3A::new(0.05, -0.2, -0.05)),
            (Target::Head, Vec3A::new(0.05, -0.1, 0.2)),
            (Target::End(BodyLimb::Arm(Right)), Vec3A::new(-0.05, 0.3, 0.25)),
        ] {
            let mut key = clip.new_key(target.lane(), 0.5);
            let rotation = Quat::from_rotation_y(0.2);
            clip.adjust(&mut key, 0.5, Adjustment { shift, rotation, swivel: 0.0 });
            let corrected = keyed(project, "idle", [key]);
            let joint = clip.corrector.joint_of(target).unwrap();
            let [before, after] = [project, &corrected].map(|project| pose_at(project, "idle", 0.5));
            let miss = after.position(joint).distance(before.position(joint) + shift);
            assert!(miss < 3.0 * MM, "character {index}, {target:?}: {miss}");
            let [before, after] = [before, after].map(|pose| pose.turn_from_rest(project.skeleton(), joint));
            if matches!(target, Target::Hips | Target::Head) {
                assert!(angle_of(after.inverse() * rotation * before) < 0.01, "character {index}, {target:?}");
            }
            [0.35, 0.5, 0.6].into_iter().for_each(|time| assert_feet_stay(&corrected, time));
        }
    }
}

#[test]
fn a_foot_is_lifted_and_an_elbow_goes_round_with_the_hand_in_place() {
    for project in characters() {
        let lifted = keyed(&project, "idle", [key(Part::LeftFoot, 0.5, [0.0, 0.2, 0.1])]);
        assert!(moved(&lifted, "idle", 0.5, Role::Foot(Left)).distance(Vec3A::new(0.0, 0.2, 0.1)) < MM);
        assert!(moved(&lifted, "idle", 0.5, Role::Foot(Right)).length() < 0.1 * MM);

        let hand = key(Part::LeftHand, 0.5, [0.0, 0.3, 0.2]);
        let bent = keyed(&project, "idle", [hand.clone()]);
        let out =
            keyed(&project, "idle", [hand, CorrectionKey { swivel: 25.0, ..key(Part::LeftElbow, 0.5, [0.0; 3]) }]);
        let apart = |role| at(&out, "idle", 0.5, role).distance(at(&bent, "idle", 0.5, role));
        assert!(apart(Role::LowerArm(Left)) > 40.0 * MM && apart(Role::Hand(Left)) < MM);
    }
}

#[test]
fn the_back_bends_for_a_far_hand_and_hips_stop_where_the_legs_end() {
    let reaching = keyed(&mannequin(), "idle", [key(Part::RightHand, 0.5, [0.0, 0.4, 0.75])]);
    assert!(moved(&reaching, "idle", 0.5, Role::Head).z > 0.1);
    assert!(moved(&reaching, "idle", 0.5, Role::Hand(Right)).z > 0.7);
    assert_feet_stay(&reaching, 0.5);

    let raised = keyed(&mannequin(), "idle", [key(Part::Hips, 0.5, [0.0, 0.5, 0.0])]);
    assert!((0.0..0.05).contains(&moved(&raised, "idle", 0.5, Role::Hips).y));
    assert_feet_stay(&raised, 0.5);
}

#[test]
fn a_pinned_hand_stays_while_the_clip_and_the_hips_move() {
    for project in characters() {
        let pin = CorrectionKey { pin: true, hold: 0.3, ..key(Part::LeftHand, 0.3, [0.0, 0.15, 0.1]) };
        let pinned = keyed(&project, "walk", [pin, key(Part::Hips, 0.5, [0.0, -0.1, 0.0])]);
        let place = |project: &Project, time| at(project, "walk", time, Role::Hand(Left));
        assert!(place(&project, 0.3).distance(place(&project, 0.6)) > 50.0 * MM);
        assert!([0.4, 0.5, 0.6].iter().all(|&time| place(&pinned, time).distance(place(&pinned, 0.3)) < MM));
        assert!(moved(&pinned, "walk", 0.5, Role::Hips).y < -0.09);
    }
}

#[test]
fn a_turned_bone_stops_at_its_range() {
    let project = mannequin();
    let turn = |degrees: f32| CorrectionKey {
        bone: Some("neck".to_owned()),
        turn: [0.0, degrees, 0.0],
        ..key(Part::Bone, 0.5, [0.0; 3])
    };
    let body = BoundBody::new(&project.rig.body, project.skeleton(), &project.roles());
    let twist = |degrees| {
        let pose = pose_at(&keyed(&project, "idle", [turn(degrees)]), "idle", 0.5);
        body.range(Role::Neck).unwrap().angles(project.skeleton(), &pose).twist.to_degrees()
    };
    assert!((twist(30.0) - twist(0.0) - 30.0).abs() < 0.5);
    assert!((twist(150.0) - project.rig.body.ranges["neck"].twist.max).abs() < 0.5);
}

#[test]
fn any_keys_leave_the_bones_their_lengths_and_the_numbers_finite() {
    let project = mannequin();
    let mut random = fastrand::Rng::with_seed(7);
    for round in 0..40 {
        let size = if round % 4 == 0 { 1e6 } else { 1.0 };
        let mut any_key = || {
            let part = *random.choice(Part::ALL).unwrap();
            let mut number = || (2.0 * random.f32() - 1.0) * size;
            CorrectionKey {
                bone: Some("chest".to_owned()),
                turn: [(); 3].map(|()| 180.0 * number()),
                swivel: 180.0 * number(),
                hold: number(),
                fade_in: number(),
                wrap: number() > 0.0,
                pin: number() > 0.5,
                ..key(part, 0.5, [(); 3].map(|()| 0.3 * number() / size))
            }
        };
        let corrected = keyed(&project, "walk", [(); 4].map(|()| any_key()));
        let pose = pose_at(&corrected, "walk", 0.5);
        assert!(pose.model.iter().all(|matrix| matrix.is_finite()), "round {round}");
        for [root, middle, end] in BodyLimb::all().map(BodyLimb::roles) {
            for pair in [[root, middle], [middle, end]] {
                let [a, b] = pair.map(|role| project.roles().get(role).unwrap());
                let length = project.skeleton().position(a).distance(project.skeleton().position(b));
                assert!((pose.position(a).distance(pose.position(b)) - length).abs() < MM, "round {round}");
            }
        }
    }
}
