//! What is proposed for a new grip.

use glam::Quat;
use rigsmith_core::Finger;
use rigsmith_core::internal::carry::CarryStyle;
use rigsmith_core::internal::grip::Place;
use rigsmith_core::internal::math::angle_between;
use rigsmith_studio::grip_search::Triangle;
use tempfile::TempDir;

use super::*;
use crate::poser::grips::prop_file;
use crate::poser::shapes::bar;
use crate::poser::solids::block;

fn moved(mesh: Vec<Triangle>, by: Affine3A) -> Vec<Triangle> {
    mesh.into_iter().map(|triangle| triangle.map(|corner| by.transform_point3a(corner))).collect()
}

fn at(mesh: Vec<Triangle>, place: [f32; 3]) -> Vec<Triangle> {
    moved(mesh, Affine3A::from_translation(place.into()))
}

/// Swaps the held prop for a mesh that is given in the old prop's coordinates, and saved in a file that is turned.
fn swapped(project: &Project, mesh: Vec<Triangle>, turn: Quat) -> Project {
    let (mut project, folder) = (project.clone(), TempDir::new().unwrap());
    let file_from_prop = Affine3A::from_rotation_translation(turn, [0.3, -2.0, 1.0].into());
    let posable = project.add_posable(&prop_file(&folder, &moved(mesh, file_from_prop))).unwrap();
    let grip = project.rig.grips.get_mut(GRIP).unwrap();
    grip.posable = posable;
    for hand in [&mut grip.hold].into_iter().chain(&mut grip.second_hand) {
        hand.socket = Place::of(&(hand.socket.matrix() * file_from_prop.inverse()));
    }
    project.propose_carry(GRIP, None);
    project
}

/// With a bar in the fist: +Y is to the thumb and +Z to the fingers, and the origin is the middle of the fist.
fn fist() -> Project {
    let mut project = gripping(mannequin(), "builtin:sword");
    let hand = project.hand(Side::Right).unwrap();
    let middle = hand.knuckles + hand.palm * 0.17 * hand.length - hand.joint;
    let axes = rigsmith_core::internal::math::facing(hand.along, hand.across);
    project.rig.grips.get_mut(GRIP).unwrap().hold.socket = Place::new(middle, axes);
    project
}

fn any_turn() -> Quat {
    Quat::from_scaled_axis([0.7, -1.9, 0.4].into())
}

#[test]
fn each_sample_gets_the_carry_that_people_give_it_and_only_guns_a_muzzle() {
    for (prop, style, aims) in [
        ("builtin:mug", CarryStyle::Upright, false),
        ("builtin:bottle", CarryStyle::Upright, false),
        ("builtin:ball", CarryStyle::Clip, false),
        ("builtin:sword", CarryStyle::AtSide, false),
        ("builtin:pistol", CarryStyle::AtSide, true),
    ] {
        let mut project = gripping(mannequin(), prop);
        let carry = carry_of(&mut project);
        assert_eq!((carry.style, carry.aim.is_some()), (style, aims), "{prop}");
    }
    assert_eq!(carry_of(&mut rifleman()).style, CarryStyle::LowReady);
}

#[test]
fn a_crossbow_aims_an_axe_does_not_and_a_wine_glass_is_not_spilt() {
    for (file, metres, style, aims) in [
        ("quaternius_crossbow.glb", 0.8, CarryStyle::AtSide, true),
        ("kaykit_axe_1handed.glb", 0.4, CarryStyle::AtSide, false),
        ("kenney_glass_wine.glb", 0.2, CarryStyle::Upright, false),
    ] {
        let Some(mut project) = gripping_real(mannequin(), file, metres, Side::Right) else { return };
        let carry = carry_of(&mut project);
        assert_eq!((carry.style, carry.aim.is_some()), (style, aims), "{file}");
    }
}

#[test]
fn the_muzzle_and_the_stock_are_found_however_the_file_is_turned() {
    let project = rifleman();
    let muzzle = project.rig.posables["rifle"].muzzle.clone().unwrap();
    assert!(Vec3A::from(muzzle.place.position).distance(Vec3A::new(0.0, 0.078, 0.58)) < 0.004, "{muzzle:?}");
    assert!(muzzle.place.turn().angle_between(Quat::IDENTITY).to_degrees() < 0.3, "{muzzle:?}");
    assert!(Vec3A::from(muzzle.stock.unwrap()).distance(Vec3A::new(0.0, 0.035, -0.298)) < 0.015, "{muzzle:?}");

    let mesh = project.library.get("builtin:rifle").unwrap().triangles().to_vec();
    let turned = swapped(&project, mesh, any_turn());
    for action in ["idle", "walk-aim"] {
        let [first, second] =
            [&project, &turned].map(|project| holding(project, action).muzzle_transform(GRIP).unwrap());
        let [first, second] = [first, second].map(|muzzle| Trs::from_plain(&muzzle));
        assert!(first.translation.distance(second.translation) < 0.01, "{action}");
        assert!(first.rotation.angle_between(second.rotation).to_degrees() < 1.0, "{action}");
    }
}

#[test]
fn a_case_hangs_a_shield_faces_forward_a_spear_stands_and_a_bow_aims() {
    let (fist, handle) = (fist(), || bar(0.028, 0.12, 12));
    let held = |parts: Vec<Vec<Triangle>>, style: CarryStyle| {
        let mut project = swapped(&fist, parts.concat(), any_turn());
        assert_eq!(carry_of(&mut project).style, style);
        let axes = prop(&holding(&project, "idle")) * Affine3A::from_quat(any_turn());
        (project, axes)
    };
    let (_, case) = held(vec![handle(), at(block([0.16, 0.55, 0.4]), [0.0, 0.0, 0.25])], CarryStyle::AtSide);
    assert!(case.z_axis.y < -0.97 && case.y_axis.z > 0.95, "{case}");
    let (guard, shield) = held(vec![handle(), at(block([0.5, 0.7, 0.12]), [0.0, 0.0, 0.14])], CarryStyle::InFront);
    assert!(shield.z_axis.z > 0.7 && shield.y_axis.y > 0.9, "{shield}");
    let guard = holding(&guard, "idle");
    let upper_arm = joint(&guard, Role::LowerArm(Side::Right)) - joint(&guard, Role::UpperArm(Side::Right));
    assert!(upper_arm.z > -0.03, "the elbow is not behind the back: {upper_arm}");
    let (_, spear) = held(vec![at(bar(0.028, 1.9, 12), [0.0, 0.2, 0.0])], CarryStyle::Upright);
    assert!(spear.y_axis.y > 0.999, "{spear}");

    let limb = |up: f32| {
        let lean = Affine3A::from_rotation_x(-0.3 * up);
        moved(at(bar(0.02, 0.6, 8), [0.0, 0.3 * up, 0.0]), lean)
    };
    let string = at(bar(0.003, 1.14, 4), [0.0, 0.0, -0.177]);
    let (bow, _) = held(vec![handle(), limb(1.0), limb(-1.0), string], CarryStyle::AtSide);
    let mut instance = holding(&bow, "idle");
    instance.aim(Some(rigsmith_core::Target::Angles { azimuth: 0.0, elevation: 0.0 })).unwrap();
    instance.settle(&Inputs::new());
    let axes = prop(&instance) * Affine3A::from_quat(any_turn());
    assert!(angle_between(axes.z_axis, Vec3A::Z).to_degrees() < 2.0 && axes.y_axis.y > 0.99, "{axes}");
    let [bow_hand, draw_hand] = [Side::Right, Side::Left].map(|side| joint(&instance, Role::Hand(side)));
    assert!((0.15..0.35).contains(&(bow_hand - draw_hand).z) && (bow_hand - draw_hand).y.abs() < 0.1);
    let bones = [0, 1, 2].map(|bone| joint(&instance, Role::Finger(Side::Left, Finger::Middle, bone)));
    assert!(angle_between(bones[1] - bones[0], bones[2] - bones[1]).to_degrees() > 60.0, "the fingers hook the string");
}

#[test]
fn the_artists_carry_and_muzzle_survive_a_new_search() {
    let mut project = gripping(mannequin(), "builtin:pistol");
    project.restyle_carry(GRIP, CarryStyle::LowReady);
    let muzzle = project.rig.posables.get_mut("pistol").unwrap().muzzle.as_mut().unwrap();
    (muzzle.place.position, muzzle.proposed) = ([0.0, 0.1, 0.2], false);
    let (carry, posables) = (carry_of(&mut project).clone(), project.rig.posables.clone());
    let mut project = gripping(project, "builtin:pistol");
    assert_eq!(*carry_of(&mut project), carry);
    project.propose_carry(GRIP, None);
    assert_eq!((carry_of(&mut project).style, &project.rig.posables), (CarryStyle::AtSide, &posables));
}

#[test]
fn a_prop_that_is_no_gun_can_be_made_to_aim_along_its_length() {
    let mut project = gripping(mannequin(), "builtin:sword");
    let place = carry_of(&mut project).place.clone();
    project.propose_aim(GRIP);
    let muzzle = project.rig.posables["sword"].muzzle.clone().unwrap();
    assert!((muzzle.place.turn() * Vec3A::Z).y > 0.999 && muzzle.place.position[1] > 0.78, "{muzzle:?}");
    assert!(carry_of(&mut project).aim.is_some() && carry_of(&mut project).place == place);
}
