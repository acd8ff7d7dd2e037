//! Soles that rest on their skin, and knees and elbows that are kept out, on a game's own planes.

use glam::{Quat, Vec3A};
use rigsmith_core::internal::document::Rig;
use rigsmith_core::{ContactLimb, Inputs, Instance, Side, Solver, Transform};

use super::MM;
use super::game::Game;
use super::level::Level;
use super::subject::{mannequin_with, of_corpus};

/// Of each foot's skin over a side slope that both are pushed into.
fn heights_on_a_side_slope(file: &str, uses_shape: bool) -> Option<Vec<f32>> {
    let subject = of_corpus(file, "builtin:mannequin", &["idle"], |rig| {
        (rig.placement.enabled, rig.contact.feet.use_shape) = (false, uses_shape);
        // A stiff foot is not rolled flat, so it meets the slope with its edge.
        rig.contact.feet.stiffness = 1.0;
    })?;
    let nothing = Level::new(Vec::new(), 0.0);
    let mut game = Game::new(&subject.solver, "idle", &nothing);
    let (point, normal) = (Vec3A::Y * 0.12, Vec3A::new(0.4, 1.0, 0.0).normalize());
    for side in [Side::Left, Side::Right] {
        game.inputs.set_floor(ContactLimb::Foot(side), point.into(), normal.into(), 1.0);
    }
    game.solve();
    let lowest = |skin: Vec<Vec3A>| skin.iter().map(|&vertex| (vertex - point).dot(normal)).fold(f32::MAX, f32::min);
    Some(subject.legs.skins(&game).into_iter().map(lowest).collect())
}

#[test]
fn round_heeled_and_chunky_soles_neither_hover_nor_sink_on_a_side_slope() {
    let mut worst_outline: f32 = 0.0;
    for name in ["kaykit_knight.glb", "rocketbox_female_adult_01.glb", "m2m_sintel.glb", "godette.vrm"] {
        let file = format!("humanoids/{name}");
        let Some(heights) = heights_on_a_side_slope(&file, true) else { return };
        assert!(heights.iter().all(|height| height.abs() < 1.5 * MM), "{name}: {heights:?}");
        worst_outline = heights_on_a_side_slope(&file, false).unwrap().into_iter().fold(worst_outline, f32::max);
    }
    assert!(worst_outline > 10.0 * MM, "{worst_outline}");
}

fn solved(solver: &Solver, turns: &[(&str, Quat)], drop: f32, inputs: &Inputs) -> Instance {
    let mut pose: Vec<Transform> = (0..solver.bone_count()).map(|bone| solver.bone_rest(bone).unwrap()).collect();
    for (role, turn) in turns {
        let rotation = &mut pose[solver.role_bone(role).unwrap()].rotation;
        *rotation = (Quat::from_array(*rotation) * *turn).to_array();
    }
    pose[solver.role_bone("hips").unwrap()].translation[1] -= drop;
    let mut hero = solver.instance();
    assert!(hero.update_from(&pose, 0.0, inputs));
    hero
}

fn place(solver: &Solver, hero: &Instance, role: &str) -> Vec3A {
    Vec3A::from_slice(&hero.model_matrix(solver.role_bone(role).unwrap()).unwrap()[12..])
}

fn keeping_out(is_on: bool) -> impl FnOnce(&mut Rig) {
    move |rig| {
        (rig.placement.enabled, rig.contact.hands.enabled) = (false, true);
        (rig.contact.feet.keep_joint_out, rig.contact.hands.keep_joint_out) = (is_on, is_on);
    }
}

#[test]
fn a_knee_that_is_kept_out_of_the_floor_raises_the_body_and_leaves_the_foot() {
    let mut inputs = Inputs::new();
    let foot = ContactLimb::Foot(Side::Left);
    inputs.set_floor(foot, [0.0; 3], [0.0, 1.0, 0.0], 1.0);
    let [through, kept] = [false, true].map(|is_on| {
        let solver = mannequin_with(keeping_out(is_on)).solver;
        let hero = solved(&solver, &[("leftLowerLeg", Quat::from_rotation_x(2.0))], 0.53, &inputs);
        (place(&solver, &hero, "leftLowerLeg").y, hero.contact(foot).unwrap())
    });
    assert!(through.0 < 0.0 && through.1.joint_through());
    assert!((0.04..0.07).contains(&kept.0) && !kept.1.joint_through(), "{kept:?}");
    assert!(kept.1.height().unwrap() > -0.1 * MM);
}

#[test]
fn an_elbow_that_is_kept_out_of_a_wall_swings_aside_smoothly_and_leaves_the_hand() {
    let solver = mannequin_with(keeping_out(true)).solver;
    let bent = [("leftUpperArm", Quat::from_rotation_y(0.5)), ("leftLowerArm", Quat::from_rotation_y(-1.9))];
    let free = solved(&solver, &bent, 0.0, &Inputs::new());
    let mut last = place(&solver, &free, "leftLowerArm");
    let start = last.z - 0.06;
    for wall in (0..70).map(|step| start + step as f32 * MM) {
        let mut inputs = Inputs::new();
        inputs.set_floor(ContactLimb::Hand(Side::Left), [0.0, 0.0, wall], [0.0, 0.0, 1.0], 1.0);
        let hero = solved(&solver, &bent, 0.0, &inputs);
        let elbow = place(&solver, &hero, "leftLowerArm");
        assert!(elbow.z - wall > 0.025 && elbow.distance(last) < 0.03, "{wall}: {elbow} after {last}");
        assert!(place(&solver, &hero, "leftHand").distance(place(&solver, &free, "leftHand")) < 0.1 * MM);
        last = elbow;
    }
}
