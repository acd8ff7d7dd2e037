use glam::Vec3A;
use rigsmith_core::internal::api::{bound, solver_of, state};
use rigsmith_core::internal::model::{Role, Trs};
use rigsmith_core::{ProblemKind, PropLocation};

use super::{Hero, RIGHT, SECONDS, matrix, swordsman};
use crate::poser::grips::resized;
use crate::support::mannequin;

#[test]
fn auto_setup_proposes_mirrored_sockets_just_off_the_body_at_any_size() {
    for (project, scale) in [(mannequin(), 1.0), (resized(100.0), 100.0)] {
        let mut hero = project.solver().instance();
        hero.settle(&Default::default());
        let (bound, pose) = (bound(solver_of(&hero)), &state(&hero).pose);
        for site in ["Hip", "Thigh", "Back"] {
            let [left, right] =
                ["left", "right"].map(|side| matrix(&hero.socket_transform(&format!("{side}{site}")).unwrap()));
            assert!(
                left.translation.x > 0.0
                    && left.translation.distance(right.translation * Vec3A::new(-1.0, 1.0, 1.0)) < 0.005 * scale
            );
            let is_solid = |role| Role::TRUNK.contains(&role) || matches!(role, Role::UpperLeg(_));
            let (_, gap) = bound.body.nearest(&bound.skeleton, pose, left.translation, is_solid).unwrap();
            assert!((0.02..0.15).contains(&(gap.distance / scale)), "{site}: {gap:?}");
            // A sword on the hip slants back by 57 degrees, so that the other hand takes it from above.
            let least = if site == "Hip" { 0.5 } else { 0.7 };
            assert!(left.y_axis.y > least, "{site}: a prop hangs down");
        }
    }
}

#[test]
fn a_holstered_sword_hangs_blade_down_and_goes_with_the_body() {
    let project = swordsman();
    for socket in ["leftHip", "rightThigh", "rightBack"] {
        let mut hero = Hero::holding(&project, "walk");
        hero.finish(|hero| hero.holster(RIGHT, socket, SECONDS)).assert_smooth(socket);
        assert_eq!(hero.instance.prop_location(RIGHT), Some(PropLocation::Socket));
        let in_socket =
            |hero: &Hero| matrix(&hero.instance.socket_transform(socket).unwrap()).inverse() * hero.prop(RIGHT);
        let before = in_socket(&hero);
        let middle = before.transform_point3a(project.rig.posables["sword"].middle.unwrap().into());
        assert!(middle.normalize().y < -0.98, "{socket}: {middle}");
        hero.play(0.3, |_| true);
        assert!(in_socket(&hero).abs_diff_eq(before, 1e-4));
    }
}

#[test]
fn the_wrist_stays_out_of_the_trunk_on_its_way_to_a_socket() {
    let project = swordsman();
    for socket in ["leftHip", "rightThigh", "rightBack"] {
        let mut hero = Hero::holding(&project, "idle");
        assert!(hero.instance.holster(RIGHT, socket, SECONDS));
        while hero.instance.is_handling(RIGHT) {
            hero.instance.update(1.0 / 60.0, &hero.inputs);
            let (bound, pose) = (bound(solver_of(&hero.instance)), &state(&hero.instance).pose);
            let wrist = hero.at(Role::Hand(rigsmith_core::Side::Right));
            let (role, gap) =
                bound.body.nearest(&bound.skeleton, pose, wrist, |role| Role::TRUNK.contains(&role)).unwrap();
            assert!(gap.distance > 0.0, "{socket}: {} into the {role:?}", -gap.distance);
        }
    }
}

#[test]
fn a_moved_socket_survives_auto_setup_and_a_faulty_one_is_named() {
    let mut project = mannequin();
    project.rig.sockets.get_mut("leftHip").unwrap().place.position = [0.3, 0.0, 0.0];
    project.auto_setup().unwrap();
    project.rig.sockets.get_mut("rightHip").unwrap().role = "tail".into();
    let solver = project.solver();
    let mut hero = solver.instance();
    hero.settle(&Default::default());
    assert!((Trs::from_plain(&hero.socket_transform("leftHip").unwrap()).translation.x - 0.3).abs() < 1e-5);
    let problems: Vec<_> = solver.problems().iter().map(|problem| (problem.path(), problem.kind())).collect();
    assert_eq!(problems, [("sockets.rightHip.role", ProblemKind::Missing)]);
    assert!(hero.socket_transform("rightHip").is_none() && solver.socket_names().count() == 5);
}
