//! Each setting, on one bone whose answer is known.

use glam::{Mat4, Quat, Vec3A};
use rigsmith_core::internal::math::angle_between;
use rigsmith_core::internal::model::Trs;
use rigsmith_core::{ContactLimb, Hit, ProblemKind, Side};
use serde_json::{Value, json};

use super::{DT, Player, arm, below, degrees_apart, dressed};

fn player(chain: Value, colliders: Value) -> Player {
    let solver = arm(chain, colliders).solver();
    assert_eq!(solver.problems(), []);
    Player::new(&solver, None)
}

#[track_caller]
fn points(player: &Player, direction: [f32; 3]) {
    below(angle_between(player.at("end") - player.at("pivot"), direction.into()).to_degrees(), 0.2);
}

#[test]
fn a_bone_starts_at_rest_where_stiffness_and_gravity_balance() {
    let mut arm = player(json!({ "stiffness": 4, "gravity": 3 }), json!({}));
    points(&arm, [4.0, -3.0, 0.0]);
    arm.step(60);
    points(&arm, [4.0, -3.0, 0.0]);
}

#[test]
fn gravity_stays_the_worlds_when_the_root_lies_down() {
    let mut arm = player(json!({ "stiffness": 4, "gravity": 4 }), json!({}));
    arm.inputs.set_root(Trs { rotation: Quat::from_rotation_x(90_f32.to_radians()), ..Trs::IDENTITY }.plain());
    arm.step(120);
    points(&arm, [1.0, 0.0, 1.0]);
}

#[test]
fn the_angle_limit_holds() {
    points(&player(json!({ "stiffness": 1, "gravity": 9, "angleLimit": 45 }), json!({})), [1.0, -1.0, 0.0]);
}

#[test]
fn wind_bends_it_as_travel_does_unless_the_centre_carries_it() {
    let chain = json!({ "stiffness": 2, "drag": 0.5 });
    let mut blown = player(chain.clone(), json!({}));
    assert!(!blown.inputs.set_wind([f32::NAN, 0.0, 0.0]) && blown.inputs.set_wind([0.0, 0.0, -2.0]));
    blown.step(180);
    points(&blown, [2.0, 0.0, -1.0]);
    let carried_by =
        |centre: Value, share: f32| json!({ "stiffness": 2, "drag": 0.5, "centre": centre, "carried": share });
    for (chain, trail) in [(chain, -1.0), (carried_by(Value::Null, 0.5), -0.5), (carried_by("post".into(), 1.0), 0.0)] {
        let mut moving = player(chain, json!({}));
        (1..180).for_each(|frame| moving.step_to(Vec3A::Z * 2.0 * DT * frame as f32, DT));
        points(&moving, [2.0, 0.0, trail]);
    }
}

#[test]
fn gusts_keep_it_moving() {
    let mut project = arm(json!({}), json!({}));
    project.rig.springs.gusts = 0.5;
    let mut arm = Player::new(&project.solver(), None);
    arm.inputs.set_wind([0.0, 0.0, 2.0]);
    arm.step(240);
    let before = arm.swings();
    let moved = (0..60).map(|_| (arm.step(1), degrees_apart(&before, &arm.swings())).1).fold(0.0, f32::max);
    assert!(moved > 3.0, "{moved}");
}

#[test]
fn each_shape_stops_it_at_its_radius() {
    type Distance = fn(Vec3A) -> f32;
    let cases: [(Value, Distance); 4] = [
        (json!({ "offset": [0.3, 0.5, 0], "radius": 0.2 }), |end| end.distance(Vec3A::new(0.3, 0.5, 0.0)) - 0.2),
        (json!({ "shape": "capsule", "offset": [0.3, 0.5, -1], "end": [0.3, 0.5, 2], "radius": 0.2 }), |end| {
            (end.x - 0.3).hypot(end.y - 0.5) - 0.2
        }),
        (json!({ "shape": "plane", "offset": [0, 0.8, 0] }), |end| end.y - 0.8),
        (json!({ "offset": [0.5, 1, 0], "radius": 0.2, "inside": true }), |end| {
            0.2 - end.distance(Vec3A::new(0.5, 1.0, 0.0))
        }),
    ];
    for (mut collider, distance) in cases {
        collider["bone"] = "post".into();
        let far = json!({ "bone": "post", "offset": [9, 9, 9], "radius": 1 });
        let colliders = json!({ "a": far, "b": far, "c": far, "d": far, "e": far, "it": collider });
        let mut arm = player(json!({ "stiffness": 0.1, "gravity": 0.5, "radius": 0.05 }), colliders);
        arm.step(120);
        below((distance(arm.at("end")) - 0.05).abs(), 0.002);
    }
}

#[test]
fn a_chain_lies_on_the_floor_of_its_rest_or_on_the_one_that_the_feet_are_given() {
    let mut project = dressed();
    let tail = project.rig.springs.chains.get_mut("tail_0").unwrap();
    tail.tip = None;
    tail.gravity = 10.0;
    let radius = tail.radius;
    let mut actor = Player::new(&project.solver(), None);
    assert!(actor.at("tail_4").y < 0.7);
    actor.inputs.set_floor(ContactLimb::Foot(Side::Left), [0.0, 0.8, 0.0], [0.0, 1.0, 0.0], 1.0);
    actor.inputs.set_floor(ContactLimb::Foot(Side::Right), [0.0, 0.9, 0.0], [0.0, 1.0, 0.0], 1.0);
    actor.step(60);
    below((actor.at("tail_4").y - 0.8 - radius).abs(), 1e-3);

    let long = json!({ "bones": ["pivot"], "tip": [2, 0, 0], "stiffness": 0.1, "gravity": 9 });
    points(&player(long.clone(), json!({})), [3_f32.sqrt(), -1.0, 0.0]);
    let mut project = arm(long, json!({}));
    project.rig.springs.floor = false;
    assert!(Player::new(&project.solver(), None).at("end").y < 0.51);
}

#[test]
fn a_chain_lies_on_the_ground_that_placed_feet_have_found() {
    let (ground, tip) = (0.2, Vec3A::new(0.0, 0.0, -1.5));
    let mut project = dressed();
    (project.rig.contact.feet.enabled, project.rig.placement.enabled) = (true, true);
    let tail = project.rig.springs.chains.get_mut("tail_0").unwrap();
    (tail.tip, tail.gravity, tail.angle_limit) = (Some(tip.into()), 10.0, 180.0);
    let radius = tail.radius;
    let solver = project.solver();
    let mut actor = Player::new(&solver, None);
    for _ in 0..180 {
        actor.step(1);
        actor.instance.cast_probes(&actor.inputs, |probe| {
            let [x, _, z] = probe.origin();
            Some(Hit::new([x, ground, z], [0.0, 1.0, 0.0]))
        });
    }
    let last_bone = actor.instance.model_matrix(solver.find_bone("tail_4").unwrap()).unwrap();
    below((Mat4::from_cols_array(&last_bone).transform_point3a(tip).y - ground - radius).abs(), 2e-3);
}

#[test]
fn a_collider_on_a_swinging_bone_swings_with_it() {
    let mut project = dressed();
    let ball = json!({ "bone": "tail_1", "offset": [0, 0.45, 0.06], "radius": 0.12 });
    project.rig.set("springs.colliders.ball", ball).unwrap();
    project.rig.springs.chains.get_mut("ponytail_0").unwrap().colliders.push("ball".to_owned());
    project.rig.springs.chains.get_mut("tail_0").unwrap().gravity = 0.0;
    let pushed = Player::new(&project.solver(), None).at("ponytail_3");
    project.rig.springs.chains.get_mut("tail_0").unwrap().gravity = 9.0;
    let left_alone = Player::new(&project.solver(), None).at("ponytail_3");
    assert!(pushed.distance(left_alone) > 0.01);
}

#[test]
fn what_is_wrong_is_named_and_the_rest_still_runs() {
    let cases = [
        (json!({ "bones": ["pivot", "wing"] }), "springs.chains.arm", ProblemKind::Missing),
        (json!({ "bones": ["end", "pivot"] }), "springs.chains.arm", ProblemKind::Structure),
        (json!({ "bones": ["pivot"] }), "springs.chains.arm", ProblemKind::NoEffect),
        (json!({ "bones": [], "tip": [1, 0, 0] }), "springs.chains.arm", ProblemKind::NoEffect),
        (json!({ "bones": ["end"], "tip": [0, 0, 0] }), "springs.chains.arm", ProblemKind::NoEffect),
        (json!({ "drag": 7 }), "springs.chains.arm.drag", ProblemKind::OutOfRange),
        (json!({ "stiffness": 1e30 }), "springs.chains.arm.stiffness", ProblemKind::OutOfRange),
        (json!({ "gravityDirection": [0, 0, 0] }), "springs.chains.arm.gravityDirection", ProblemKind::OutOfRange),
        (json!({ "colliders": ["moon"] }), "springs.chains.arm.colliders", ProblemKind::Missing),
        (json!({ "centre": "post" }), "springs.chains.arm.centre", ProblemKind::NoEffect),
        (json!({ "sewnTo": "arm" }), "springs.chains.arm.sewnTo", ProblemKind::Missing),
        (json!({ "enabled": false }), "springs.enabled", ProblemKind::NoEffect),
    ];
    for (chain, path, kind) in cases {
        let solver = arm(chain.clone(), json!({})).solver();
        let found = Vec::from_iter(solver.problems().iter().map(|problem| (problem.path(), problem.kind())));
        assert_eq!(found, [(path, kind)], "{chain}");
        let mut arm = Player::new(&solver, None);
        arm.step_to(Vec3A::Z * 0.05, DT);
        below((arm.at("end").distance(arm.at("pivot")) - 0.5).abs(), 1e-4);
    }
}
