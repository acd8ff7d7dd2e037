//! What Auto Setup makes of the shapes' names and of their movement.

use rigsmith_core::internal::face::{Face, Region, face_shape_keys};
use rigsmith_core::internal::model::{Mesh, MorphDelta, Shape};
use rigsmith_core::internal::setup::auto_setup;

use super::stage::*;
use crate::support::mannequin;

/// The face of a model with these shapes, each `name` or `mesh/name`.
fn face_with(names: &str) -> Face {
    let mut character = renamed(|_, _| String::new());
    character.shapes.extend(names.split_whitespace().map(|name| {
        let (mesh, name) = name.split_once('/').unwrap_or(("skin", name));
        Shape { mesh: mesh.into(), name: name.into(), weight: 0.0 }
    }));
    set_up(&character).0.face
}

#[test]
fn a_fresh_face_is_filled_in_and_off() {
    let project = mannequin();
    let face = &project.rig.face;
    assert!(!face.enabled && face.blink.enabled && !face.look_with_shapes && !face.vrm_overrides);
    assert_eq!(Vec::from_iter(face.emotions.keys()), ["angry", "happy", "relaxed", "sad", "surprised"]);
    assert_eq!(Vec::from_iter(face.visemes.keys()), ["aa", "ee", "ff", "ih", "oh", "ou", "pp"]);
    assert_eq!(face.shapes.len(), project.character().shapes.len());
    assert_eq!(project.solver().problems(), []);
}

#[test]
fn each_usual_set_of_names_gives_visemes_a_blink_and_a_smile() {
    for (aa, ou, blink, happy, others) in [
        ("jawOpen", "mouthPucker", "eyeBlinkLeft eyeBlinkRight", "mouthSmileLeft mouthSmileRight", "jawLeft"),
        ("bs.JawOpen", "bs.MouthPucker", "bs.eyeBlink_L bs.eyeBlink_R", "bs.mouthSmile_L bs.mouthSmile_R", ""),
        ("viseme_aa", "viseme_U", "eyesClosed", "mouthSmile", "jawOpen mouthSmileLeft Hair_A"),
        ("vrc.v_aa", "vrc.v_ou", "vrc.blink", "Smile", "vrc.blink_left vrc.blink_right"),
        (
            "Fcl_MTH_A",
            "Fcl_MTH_U",
            "Fcl_EYE_Close",
            "Fcl_MTH_Joy Fcl_EYE_Joy",
            "Fcl_ALL_Joy Fcl_EYE_Close_L Fcl_MTH_Up",
        ),
        ("Face.M_F00_000_Fcl_MTH_A", "Face.M_F00_000_Fcl_MTH_U", "M_F00_Fcl_EYE_Close", "M_F00_Fcl_ALL_Joy", ""),
        ("V_Open", "V_Tight_O", "Eye_Blink_L Eye_Blink_R", "Mouth_Smile_L Mouth_Smile_R", "A14_Eye_Blink_Left"),
        ("A25_Jaw_Open", "A30_Mouth_Pucker", "A14_Eye_Blink_Left", "A38_Mouth_Smile_Left", ""),
        ("h.AE_AA_h", "h.UW_U_h", "h.LeyeClose_h h.ReyeClose_h", "h.LsmileClose_h h.RsmileClose_h", "h.AO_a_h"),
        ("あ", "う", "まばたき", "笑い", ""),
        ("AH", "uu", "Blink.L Blink.R", "Happy", "Shoe_A"),
    ] {
        let face = face_with(&[others, aa, ou, blink, happy].join(" "));
        assert_eq!([shapes_of(&face.visemes["aa"])[0], shapes_of(&face.visemes["ou"])[0]], [aa, ou]);
        assert_eq!(shapes_of(&face.eyes["blink"]).join(" "), blink);
        assert_eq!(shapes_of(&face.emotions["happy"]).join(" "), happy);
    }
}

#[test]
fn arkits_look_shapes_pair_the_outer_eye_with_the_inner() {
    let face = face_with("eyeLookInLeft eyeLookInRight eyeLookOutLeft eyeLookOutRight eyeLookUpLeft eyeLookUpRight");
    assert_eq!(shapes_of(&face.eyes["lookLeft"]), ["eyeLookOutLeft", "eyeLookInRight"]);
    assert_eq!(shapes_of(&face.eyes["lookUp"]), ["eyeLookUpLeft", "eyeLookUpRight"]);
}

#[test]
fn an_expression_drives_every_mesh_that_has_its_shape_and_the_teeth_follow() {
    let mut character = renamed(|_, name| name.to_owned());
    for (mesh, name) in [("beard", "viseme_aa"), ("teeth", "teeth.t_aa_h")] {
        character.shapes.push(Shape { mesh: mesh.into(), name: name.into(), weight: 0.0 });
    }
    let head = Head::set_up(&character, |_| {}).saying("aa", 0.5);
    let moved = head.solver.shape_names().zip(head.instance.shape_weights()).filter(|(_, weight)| **weight == 0.5);
    assert_eq!(Vec::from_iter(moved.map(|((mesh, _), _)| mesh)), ["face", "beard", "teeth"]);
}

#[test]
fn vroids_all_shapes_span_the_regions() {
    let face = face_with("Fcl_ALL_Joy Fcl_BRW_Angry Fcl_MTH_Fun");
    let regions = ["Fcl_ALL_Joy", "Fcl_BRW_Angry", "Fcl_MTH_Fun"].map(|name| face.shapes[name].region);
    assert_eq!(regions, [Region::Whole, Region::Upper, Region::Lower]);
}

#[test]
fn an_unknown_shape_gets_its_region_from_where_it_moves_the_mesh() {
    let named = mannequin();
    for unknown in [(|index, _| format!("Key {index}")) as fn(usize, &str) -> String, |_, _| String::new()] {
        let character = renamed(unknown);
        let face = set_up(&character).0.face;
        assert!(face.visemes.is_empty() && face.emotions.is_empty());
        // The mannequin's cheeks move its lids and its lips too.
        for (index, shape) in
            named.character().shapes.iter().enumerate().filter(|(_, shape)| !shape.name.starts_with("cheek"))
        {
            let key = &face_shape_keys(&character.shapes)[index];
            assert_eq!(face.shapes[key].region, named.rig.face.shapes[&shape.name].region, "{}", shape.name);
        }
    }
}

#[test]
fn measuring_tells_the_cheeks_the_whole_face_and_the_body_apart() {
    let mut character = renamed(|index, _| format!("Key {index}"));
    let face = character.meshes.iter().position(|mesh| !mesh.shapes.is_empty()).unwrap();
    let bands = [1.605..1.615, 1.5..1.8];
    let paint = |mesh: &mut Mesh, bands: &[std::ops::Range<f32>]| {
        for part in std::sync::Arc::make_mut(&mut mesh.parts) {
            let moved = |band: &std::ops::Range<f32>| {
                let inside = (0..part.positions.len()).filter(|&vertex| band.contains(&part.positions[vertex].y));
                let (position, normal) = (glam::Vec3::Z * 0.01, glam::Vec3::ZERO);
                inside.map(|vertex| MorphDelta { vertex: vertex as u32, position, normal }).collect()
            };
            part.morphs = bands.iter().map(moved).collect();
        }
    };
    paint(&mut character.meshes[face], &bands);
    let body = character.meshes.iter_mut().find(|mesh| mesh.shapes.is_empty()).unwrap();
    body.shapes = 2..3;
    paint(body, std::slice::from_ref(&(0.9..1.2)));
    let shapes = set_up(&character).0.face.shapes;
    let regions = [0, 1, 2].map(|index| shapes.get(&format!("Key {index}")).map(|shape| shape.region));
    assert_eq!(regions, [Some(Region::Mid), Some(Region::Whole), None]);
}

#[test]
fn the_artists_edits_survive_auto_setup() {
    let character = renamed(|_, name| format!("face.{name}"));
    let (mut rig, mut keys) = set_up(&character);
    rig.face.emotions.get_mut("happy").unwrap().shapes[0].weight = 0.3;
    rig.face.emotions.remove("sad");
    rig.face.emotions.insert("smug".into(), expression(&[("face.mouthSmileLeft", 1.0)]));
    rig.face.shapes.get_mut("face_cheekPuff").unwrap().region = Region::Lower;
    let edited = rig.face.clone();
    let kept = auto_setup(&character, &mut rig, &mut keys).unwrap().kept;
    assert_eq!(kept, ["face.emotions.happy", "face.emotions.sad", "face.shapes.face_cheekPuff"]);
    assert_eq!(rig.face, edited);
    rig.reset("face.emotions").unwrap();
    assert_eq!((rig.face.emotions.len(), rig.face.emotions["happy"].shapes[0].weight), (6, 0.9));
}

#[test]
fn shapes_that_are_gone_leave_nothing_behind_after_auto_setup() {
    let (mut rig, mut keys) = set_up(mannequin().character());
    let character = renamed(|_, name| format!("new.{name}"));
    auto_setup(&character, &mut rig, &mut keys).unwrap();
    assert_eq!(rig.face, set_up(&character).0.face);
}
