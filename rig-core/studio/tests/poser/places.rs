//! Which part of a prop is held: whatever its axes, by its names, as the artist shows, and with a second hand.

use glam::{Quat, Vec3, Vec3A};
use rigsmith_core::Side;
use rigsmith_core::internal::grip::{Distance, GripHint, HandPose};
use rigsmith_core::internal::math::Bounds;
use rigsmith_studio::grip_search::{Fit, Fitter, GripDoubt, HandOnProp, Region, Survey, Triangle};
use rigsmith_studio::project::Project;
use serde_json::{Value, json};
use tempfile::TempDir;

use super::grips::{prop_file, resized, take, take_mesh, write};
use super::shapes::{ball, bar, turned};
use super::solids::block;
use crate::support::{corpus, library, mannequin};

fn raised(mesh: Vec<Triangle>, by: f32) -> Vec<Triangle> {
    mesh.iter().map(|triangle| triangle.map(|corner| corner + Vec3A::Y * by)).collect()
}

/// Its butt is at -0.3.
fn sledge() -> Vec<Triangle> {
    [bar(0.03, 0.6, 12), raised(block([0.16, 0.07, 0.07]), 0.3)].concat()
}

/// In metres.
fn in_hand((fitter, fit): &(Fitter, Fit)) -> HandOnProp {
    let hand = fitter.on_prop(&fit.socket);
    HandOnProp { centre: hand.centre / fitter.unit(), ..hand }
}

fn second_hand(project: &mut Project) -> (HandOnProp, HandOnProp, Fit) {
    project.add_second_hand("held", &|_| true).unwrap();
    let grip = &project.rig.grips["held"];
    let measure = |fitter: Fitter, stored| {
        let hand = &fitter.hand;
        let fit = fitter.judge(&hand.socket_of(stored), &hand.shape_of(&stored.angles, &hand.rest_shape()));
        (fitter, fit)
    };
    let first = measure(project.fitter(&grip.posable, grip.hand, grip.gesture, None).unwrap(), &grip.hold);
    let second = measure(project.second_fitter(grip, None).unwrap(), grip.second_hand.as_ref().unwrap());
    (in_hand(&first), in_hand(&second), second.1)
}

fn vector(value: &Value) -> Vec3A {
    Vec3A::from_array(serde_json::from_value(value.clone()).unwrap())
}

#[test]
fn each_prop_turned_at_random_is_held_by_the_same_part() {
    let Some(index) = corpus("handles/index.json") else { return };
    let rows: serde_json::Map<String, Value> = serde_json::from_slice(&std::fs::read(&index).unwrap()).unwrap();
    let mut random = fastrand::Rng::with_seed(7);
    for (file, row) in &rows {
        let model = library().get(index.with_file_name(file).to_str().unwrap()).unwrap();
        let longest = Bounds::of(model.triangles().iter().flatten().copied()).unwrap().size().max_element();
        let unit = 1000.0 * row["size"].as_f64().unwrap() as f32 / longest;
        let turn = Quat::from_array(std::array::from_fn(|_| random.f32() - 0.5)).normalize();
        let [plain, turned] = [Quat::IDENTITY, turn].map(|turn| {
            let mesh: Vec<Triangle> = model.triangles().iter().map(|t| t.map(|corner| turn * corner * unit)).collect();
            let best = Survey::new(&mesh).unwrap().handles.swap_remove(0);
            let is_inside = |capsule: &Value| {
                let [from, to] = ["from", "to"].map(|end| vector(&capsule[end]));
                let point = turn.inverse() * best.centre / unit;
                let along = ((point - from).dot(to - from) / from.distance_squared(to).max(1e-12)).clamp(0.0, 1.0);
                point.distance(from.lerp(to, along)) < capsule["radius"].as_f64().unwrap() as f32
            };
            assert!(row["handles"].as_array().unwrap().iter().any(is_inside), "{file} by {turn}: {best:?}");
            (best.purpose.label(), turn.inverse() * best.axis)
        });
        assert_eq!(plain.0, turned.0, "{file}");
        // A closed tankard's shape does not say which way is up, and the search says so.
        if row.get("thumbward").is_some() && row["kind"] != "mug" {
            assert!(plain.1.dot(turned.1) > 0.8, "{file}: {plain:?} {turned:?}");
        }
    }
}

#[test]
fn a_pistol_that_lies_askew_is_gripped_as_one_that_stands() {
    let mesh = library().get("builtin:pistol").unwrap().triangles().to_vec();
    let turn = Quat::from_scaled_axis(Vec3::new(1.9, -0.7, 1.1));
    let askew: Vec<Triangle> = mesh.iter().map(|triangle| triangle.map(|corner| turn * corner)).collect();
    let held = take_mesh(&mut mannequin(), &askew, Side::Right, HandPose::Power);
    let hand = in_hand(&held);
    assert!(hand.centre.length() < 0.035 && hand.ahead.dot(turn * Vec3A::Z) > 0.7, "{hand:?}");
    assert!(held.0.trigger_error(&held.1.socket, &held.1.shape).unwrap() < 0.012);
    assert_eq!(held.0.doubts(&held.1), []);
}

/// The likeliest handle of a mesh in metres, for a hand of the usual size.
fn likeliest(mesh: &[Triangle]) -> (&'static str, Vec3A, Vec3A) {
    let mesh: Vec<Triangle> = mesh.iter().map(|triangle| triangle.map(|corner| corner * 1000.0)).collect();
    let best = Survey::new(&mesh).unwrap().handles.swap_remove(0);
    (best.purpose.label(), best.centre / 1000.0, best.axis)
}

#[test]
fn a_stout_bottle_is_not_swung_by_its_neck_as_a_mace_is() {
    let bottle = [bar(0.094, 0.23, 16), raised(bar(0.034, 0.14, 16), 0.185)].concat();
    assert!(likeliest(&bottle).2.y > 0.9, "{:?}", likeliest(&bottle));
    let (purpose, centre, thumbward) = likeliest(&[bar(0.094, 0.12, 16), raised(bar(0.034, 0.4, 16), 0.26)].concat());
    assert!(purpose == "haft" && centre.y > 0.3 && thumbward.y < -0.9, "{purpose} {centre} {thumbward}");
}

#[test]
fn a_goblet_is_pinched_by_its_side_and_upright() {
    let outside = [(0.0, 0.0), (0.036, 0.0), (0.034, 0.006), (0.007, 0.014), (0.007, 0.075), (0.031, 0.093)];
    let bowl = [(0.039, 0.16), (0.036, 0.16), (0.027, 0.098), (0.0, 0.098)];
    let goblet = turned(&[&outside[..], &bowl].concat(), 14);
    let hand = in_hand(&take_mesh(&mut mannequin(), &goblet, Side::Right, HandPose::FullPinch));
    assert!(hand.centre.y > 0.02 && hand.thumbward.y > 0.7, "{hand:?}");
}

#[test]
fn the_knuckles_face_a_sabres_edge_and_its_guard() {
    let moved = |mesh: Vec<Triangle>, by: &dyn Fn(Vec3A) -> Vec3A| -> Vec<Triangle> {
        mesh.iter().map(|triangle| triangle.map(|corner| corner + by(corner))).collect()
    };
    let hilt = bar(0.03, 0.12, 12);
    let blade: Vec<Triangle> = (0..7).flat_map(|i| raised(block([0.035, 0.1, 0.005]), 0.11 + 0.1 * i as f32)).collect();
    let curved = moved(blade.clone(), &|corner| Vec3A::NEG_X * 0.2 * corner.y * corner.y);
    let guard = moved(block([0.006, 0.12, 0.02]), &|_| Vec3A::X * 0.07);
    for sword in [[hilt.clone(), curved].concat(), [hilt, blade, guard].concat()] {
        let held = take_mesh(&mut mannequin(), &sword, Side::Right, HandPose::Power);
        let hand = in_hand(&held);
        assert!(hand.centre.length() < 0.04 && hand.ahead.x > 0.7, "{hand:?}");
        let (fitter, fit) = held;
        for finger in fitter.hand.row() {
            let tip = finger.tip(&finger.pose(&fit.shape[finger.finger])).centre;
            let tip = fit.socket.inverse().transform_point3a(tip);
            assert!(tip.x.hypot(tip.z) < 0.045, "{:?} is not round the hilt: {tip}", finger.finger);
        }
    }
}

#[test]
fn a_haft_that_could_stand_on_its_head_is_doubted_and_a_hammer_is_not() {
    let doubts = |mesh: &[Triangle]| {
        let (fitter, fit) = take_mesh(&mut mannequin(), mesh, Side::Right, HandPose::Power);
        fitter.doubts(&fit)
    };
    let candlestick = [bar(0.11, 0.012, 14), raised(bar(0.024, 0.3, 12), 0.15)].concat();
    assert!(doubts(&candlestick).contains(&GripDoubt::WayUp));
    assert_eq!(doubts(&sledge()), []);
}

#[test]
fn the_candidates_are_different_places() {
    let mut project = mannequin();
    let posable = project.add_posable("builtin:rifle").unwrap();
    let fitter = project.fitter(&posable, Side::Right, HandPose::Power, None).unwrap();
    let fits = fitter.search(Region::Anywhere, &|_| true);
    let hands: Vec<HandOnProp> = fits.iter().map(|fit| fitter.on_prop(&fit.socket)).collect();
    assert!(hands.len() >= 3, "{hands:?}");
    for (index, a) in hands.iter().enumerate() {
        assert!(
            hands[..index].iter().all(|b| a.centre.distance(b.centre) > 50.0 || a.thumbward.dot(b.thumbward) < 0.3)
        );
    }
}

/// A plain rod in three lengths, whose middle one has this name for its node or its material.
fn rod_with_named_part(folder: &TempDir, node: &str, material: &str) -> String {
    let parts = [(0.3, -0.15), (0.12, 0.06), (0.2, 0.22)].map(|(length, at)| raised(bar(0.03, length, 12), at));
    let bytes: Vec<u8> =
        parts.iter().flatten().flatten().flat_map(Vec3A::to_array).flat_map(f32::to_le_bytes).collect();
    let accessor = |index: usize| {
        json!({ "bufferView": 0, "byteOffset": index * bytes.len() / 3, "componentType": 5126,
                "count": 3 * parts[0].len(), "type": "VEC3" })
    };
    let mesh = |index: usize| json!({ "primitives": [{ "attributes": { "POSITION": index }, "material": index % 2 }] });
    let json = json!({
        "asset": { "version": "2.0" }, "scenes": [{ "nodes": [0, 1, 2] }],
        "nodes": [{ "mesh": 0 }, { "mesh": 1, "name": node }, { "mesh": 2 }],
        "materials": [{ "name": "Steel" }, { "name": material }],
        "meshes": ([0, 1, 2].map(mesh)), "accessors": ([0, 1, 2].map(accessor)),
        "bufferViews": [{ "buffer": 0, "byteLength": bytes.len() }],
    });
    write(folder, "rod", json, &bytes)
}

#[test]
fn names_and_material_borders_are_evidence() {
    for (node, material, is_named) in [("SM_Grip", "Tape", true), ("Part", "handle.001", true), ("Part", "Tape", false)]
    {
        let (mut project, folder) = (mannequin(), TempDir::new().unwrap());
        let posable = project.add_posable(&rod_with_named_part(&folder, node, material)).unwrap();
        let fitter = project.fitter(&posable, Side::Right, HandPose::Power, None).unwrap();
        let is_on_part = |centre: Vec3A| (centre.y / fitter.unit() - 0.06).abs() < 0.03;
        assert_eq!(is_on_part(fitter.handles[0].centre), is_named, "{node} {material}");
        let there =
            fitter.handles.iter().find(|handle| (handle.centre.y / fitter.unit() - 0.06).abs() < 0.012).unwrap();
        assert!(there.merit.terms.iter().any(|term| term.name == "own material" && term.value > 0.0));
    }
}

#[test]
fn what_is_shown_once_holds_for_every_character_until_it_is_forgotten() {
    let (mut ours, folder) = (mannequin(), TempDir::new().unwrap());
    let file = prop_file(&folder, &sledge());
    let name = ours.add_posable(&file).unwrap();
    let far = ours.show_hint(&name, GripHint { near: [0.0, 9.0, 0.0], ..GripHint::default() });
    assert!(far.unwrap_err().to_string().contains("is not on it"));
    let ahead = Some([0.0, 0.0, 1.0]);
    let hint = GripHint { near: [0.015, 0.15, 0.0], thumbward: Some([0.0, -1.0, 0.0]), ahead, ..GripHint::default() };
    ours.show_hint(&name, hint).unwrap();
    ours.share_hint(&name).unwrap();

    let held = take(&mut resized(1.15), &file, Side::Left, HandPose::Power);
    let hand = in_hand(&held);
    assert!((hand.centre.y - 0.15).abs() < 0.025 && hand.thumbward.y < -0.8 && hand.ahead.z > 0.8, "{hand:?}");
    assert!(held.1.is_sound(&held.0.hand) && held.0.doubts(&held.1).is_empty());

    ours.forget_hint(&name).unwrap();
    assert!(in_hand(&take(&mut ours, &file, Side::Left, HandPose::Power)).centre.y < -0.2);
    std::fs::write(format!("{file}.grip.json"), "{ near").unwrap();
    let error = ours.fitter(&name, Side::Left, HandPose::Power, None).err().unwrap().to_string();
    assert!(error.contains("prop.gltf.grip.json"), "{error}");
}

#[test]
fn what_is_too_big_to_close_on_gets_a_flat_hand_and_then_two() {
    for mesh in [ball(0.3, 16), block([0.4, 0.3, 0.25])] {
        let (mut project, folder) = (mannequin(), TempDir::new().unwrap());
        let (fitter, fit) = take(&mut project, &prop_file(&folder, &mesh), Side::Right, HandPose::Power);
        let palm = fitter.field.exact.distance(fit.socket.inverse().transform_point3a(fitter.hand.palm_centre()));
        assert!(palm < 0.015 && fit.sink < 0.002 && fit.missed.len() < 2, "{palm} {fit:?}");
        assert_eq!(fitter.doubts(&fit), [GripDoubt::TooBig]);
        let (first, second, fit) = second_hand(&mut project);
        assert!(first.centre.normalize().dot(second.centre.normalize()) < -0.9 && first.ahead.dot(second.ahead) > 0.5);
        assert!(fit.sink < 0.002 && fit.missed.len() < 2, "{fit:?}");
    }
}

#[test]
fn the_second_hand_takes_the_foregrip_cups_a_pistol_and_goes_lower_on_a_haft() {
    let folder = TempDir::new().unwrap();
    let both = |prop: &str| {
        let mut project = mannequin();
        take(&mut project, prop, Side::Right, HandPose::Power);
        let (first, second, fit) = second_hand(&mut project);
        assert!(fit.sink < 0.002 && fit.missed.len() < 3, "{prop}: {fit:?}");
        (first, second)
    };
    let (_, second) = both("builtin:rifle");
    assert!(second.centre.distance(rigsmith_assets::RIFLE_FOREGRIP.into()) < 0.05, "{second:?}");
    let (first, second) = both("builtin:pistol");
    assert!(
        second.centre.distance(first.centre) < 0.06 && second.centre.y < 0.02 && second.ahead.z > 0.5,
        "{second:?}"
    );
    // With a body too bulky to close round, it still holds up the front.
    let mut bulky = library().get("builtin:pistol").unwrap().triangles().to_vec();
    let body = block([0.15, 0.15, 0.4]);
    bulky.extend(body.iter().map(|triangle| triangle.map(|corner| corner + Vec3A::new(0.0, 0.12, 0.3))));
    bulky.extend(block([0.03, 0.03, 0.1]).iter().map(|t| t.map(|corner| corner + Vec3A::new(0.0, 0.1, 0.55))));
    let (first, second) = both(&prop_file(&TempDir::new().unwrap(), &bulky));
    assert!(first.centre.z < 0.05 && second.centre.z > 0.15 && second.centre.y < 0.1, "{first:?} {second:?}");
    let spear = [bar(0.03, 1.8, 12), raised(block([0.06, 0.2, 0.008]), 1.0)].concat();
    let (first, second) = both(&prop_file(&TempDir::new().unwrap(), &spear));
    assert!((0.25..0.45).contains(&(second.centre.y - first.centre.y)), "{first:?} {second:?}");
    let (first, second) = both(&prop_file(&folder, &sledge()));
    assert!(
        (0.08..0.2).contains(&(first.centre.y - second.centre.y)) && second.thumbward.y > 0.8,
        "{first:?} {second:?}"
    );
}
