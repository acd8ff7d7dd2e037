use glam::{Quat, Vec3A};
use rigsmith_core::{Bone, Easing, Follower, IdKind, Inputs, PropLocation, Solver};

use super::{EXPORT, busy, shown};
use crate::carry::GRIP;
use crate::placement::Level;

#[test]
fn a_reload_of_the_same_export_does_not_show() {
    let stairs = Level::stairs(6);
    let [mut kept, mut reloaded] = [(); 2].map(|()| busy(&EXPORT.load(), &stairs));
    reloaded.hero.reload(&EXPORT.load());
    assert_eq!(shown(&reloaded.hero).0, shown(&kept.hero).0);
    let spring = EXPORT.load().role_bone("leftLittleDistal").unwrap();
    for frame in 0..120 {
        kept.frame(Vec3A::Z);
        reloaded.frame(Vec3A::Z);
        let [(pose, weights), (reloaded_pose, reloaded_weights)] = [&kept, &reloaded].map(|game| shown(&game.hero));
        for bone in 0..pose.len() {
            let gap = kept.bone(bone).translation.distance(reloaded.bone(bone).translation);
            assert!(gap < 1e-3, "bone {bone} is {gap} off in frame {frame}");
            let [a, b] = [&pose, &reloaded_pose].map(|pose| Quat::from_array(pose[bone].rotation));
            // A spring takes the frame of the reload as a jump of the body, and so misses one push.
            assert!(bone == spring || a.angle_between(b) < 0.01, "bone {bone} in frame {frame}");
        }
        assert!(weights.iter().zip(reloaded_weights).all(|(a, b)| (a - b).abs() < 1e-4), "frame {frame}");
    }
}

#[test]
fn the_games_values_stay_and_the_others_are_the_new_rigs() {
    let mut hero = EXPORT.load().instance();
    hero.set_pace(Follower::Gaze, 0.9, Easing::Linear);
    assert!(hero.play("move") && hero.seek(2.25) && hero.set_blend_parameter("speed", 0.8));
    assert!(hero.set_override_weight("tilt", 0.4, 0.0));
    let changed = r#"{"motion": {
        "gaze": {"easeSeconds": 0.1}, "pointing": {"easeSeconds": 0.7},
        "parameters": {"a new first": {}, "speed": {"max": 0.5}},
        "actions": {"a new first": {"source": "idle"}},
        "overrides": {"a new first": {"weight": 0.6, "bones": {"neck": {"turn": [5, 0, 0]}}}}
    }}"#;
    let solver = EXPORT.load().with_settings(changed).unwrap();
    hero.reload(&solver);
    assert_eq!((hero.pace(Follower::Gaze), hero.pace(Follower::Pointing).0), ((0.9, Easing::Linear), 0.7));
    assert_eq!((hero.action(), hero.action_progress()), (Some("move"), 2.25));
    let value = |kind, name| hero.value(solver.id(kind, name).unwrap()).unwrap();
    assert_eq!(value(IdKind::BlendParameter, "speed"), 0.5);
    assert_eq!((value(IdKind::Override, "tilt"), value(IdKind::Override, "a new first")), (0.4, 0.6));
}

#[test]
fn a_holstered_prop_stays_in_its_socket() {
    let (solver, inputs) = (EXPORT.load(), Inputs::new());
    let mut hero = solver.instance();
    assert!(hero.holster(GRIP, solver.socket_names().next().unwrap(), 0.0));
    hero.update(0.0, &inputs);
    let before = Vec3A::from(hero.prop_transform(GRIP).unwrap().translation);
    hero.reload(&reversed(&solver));
    hero.update(0.0, &inputs);
    assert_eq!(hero.prop_location(GRIP), Some(PropLocation::Socket));
    assert!(before.distance(hero.prop_transform(GRIP).unwrap().translation.into()) < 1e-4);
}

/// With its bones in the opposite order.
fn reversed(solver: &Solver) -> Solver {
    let last = solver.bone_count() - 1;
    let bone = |bone| Bone {
        name: solver.bone_name(bone).unwrap(),
        parent: solver.bone_parent(bone).map(|parent| last - parent),
        rest: solver.bone_rest(bone).unwrap(),
    };
    solver.for_skeleton(&(0..=last).rev().map(bone).collect::<Vec<_>>()).unwrap()
}

#[test]
fn any_export_can_take_the_place_of_any_other() {
    let stranger = concat!(env!("CARGO_MANIFEST_DIR"), "/../../released/0.1.0/export/stranger.rig.json");
    let mut solvers = vec![Solver::load(stranger).unwrap(), reversed(&EXPORT.load())];
    for section in
        ["hold", "contact", "placement", "grips", "sockets", "motion", "face", "layers", "springs", "humanoid"]
    {
        solvers.push(EXPORT.load().with_settings(&format!(r#"{{"{section}": null}}"#)).unwrap());
    }
    let stairs = Level::stairs(6);
    for other in solvers {
        let mut game = busy(&EXPORT.load(), &stairs);
        for solver in [&other, &EXPORT.load()] {
            game.hero.reload(solver);
            game.run_for(0.3, Vec3A::Z);
            assert_eq!(shown(&game.hero).0.len(), solver.bone_count());
            assert!((0..solver.bone_count()).all(|bone| game.bone(bone).is_finite()));
        }
    }
}
