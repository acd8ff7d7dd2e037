//! Takes, and the pose that a file rests in.

use glam::{Affine3A, Vec3};

use super::writer::{Fbx, ROOT, ROTATION, TRANSLATION};
use super::{Moment, assert_repaired, clip_names, read};
use crate::files::folder::Folder;
use crate::support::library;

#[test]
fn every_take_is_a_clip_that_starts_at_zero() {
    let mut file = Fbx::in_metres();
    let hips = file.bone("hips", ROOT, [0.0; 3]);
    for (name, seconds) in [("first", 0.0..1.0), ("late", 10.0..12.0), ("early", -2.0..2.0)] {
        let take = file.take(name, seconds.clone());
        file.key(take, hips, TRANSLATION, &[seconds.start, seconds.end], &[[0.0; 3], [4.0, 0.0, 0.0]]);
    }
    let character = read(&file);
    assert_eq!(clip_names(&character), ["first", "late", "early"]);
    assert_eq!(Vec::from_iter(character.clips.iter().map(|clip| clip.duration)), [1.0, 2.0, 4.0]);
    Moment::in_clip(&character, "late", 0.5).assert_at("hips", [1.0, 0.0, 0.0]);
    Moment::in_clip(&character, "early", 3.0).assert_at("hips", [3.0, 0.0, 0.0]);
    assert_eq!(character.repairs, [""; 0]);
}

#[test]
fn a_take_is_cut_to_its_range_unless_it_has_none() {
    let mut file = Fbx::in_metres();
    let hips = file.bone("hips", ROOT, [0.0; 3]);
    for (name, seconds) in [("middle", 1.0..2.0), ("unbounded", 0.0..0.0)] {
        let take = file.take(name, seconds);
        file.key(take, hips, TRANSLATION, &[0.0, 4.0], &[[0.0; 3], [4.0, 0.0, 0.0]]);
    }
    let character = read(&file);
    assert_eq!(Vec::from_iter(character.clips.iter().map(|clip| clip.duration)), [1.0, 4.0]);
    Moment::in_clip(&character, "middle", 0.0).assert_at("hips", [1.0, 0.0, 0.0]);
    assert_repaired(&character, "\"middle\" runs from 1.00 s to 2.00 s");
}

#[test]
fn a_whole_turn_between_two_keys_is_played() {
    let mut file = Fbx::in_metres();
    let wheel = file.bone("wheel", ROOT, [0.0; 3]);
    file.bone("valve", wheel, [1.0, 0.0, 0.0]);
    let take = file.take("spin", 0.0..2.0);
    file.key(take, wheel, ROTATION, &[0.0, 2.0], &[[0.0; 3], [0.0, 0.0, 360.0]]);
    Moment::in_clip(&read(&file), "spin", 1.5).assert_at("valve", [0.0, -1.0, 0.0]);
}

#[test]
fn what_is_not_played_is_named() {
    let mut file = Fbx::in_metres();
    let hips = file.bone("hips", ROOT, [0.0; 3]);
    file.take("Take 001", 0.0..1.0);
    file.take("forgotten", 0.0..1.0);
    let endless = file.take("endless", 0.0..1e5);
    file.key(endless, hips, TRANSLATION, &[0.0, 1e5], &[[0.0; 3], [1.0; 3]]);
    let vanish = file.take("vanish", 0.0..1.0);
    file.key(vanish, hips, "Visibility", &[0.0, 1.0], &[[1.0], [0.0]]);
    file.key(vanish, hips, TRANSLATION, &[0.0, 1.0], &[[0.0; 3], [1.0; 3]]);
    let character = read(&file);
    assert_eq!(clip_names(&character), ["vanish"]);
    assert_repaired(&character, "\"forgotten\" has no keys");
    assert_repaired(&character, "\"endless\" is over four hours long");
    assert_repaired(&character, "\"vanish\" animates visibility");
    assert_eq!(character.repairs.len(), 3, "{:?}", character.repairs);
}

#[test]
fn a_file_saved_in_mid_motion_rests_as_it_was_bound() {
    let mut file = Fbx::in_metres();
    let hips = file.bone("hips", ROOT, [0.0; 3]);
    let arm = file.bone("arm", hips, [5.0, 0.0, 0.0]);
    let square = file.square();
    file.mesh("body", ROOT, square);
    let skin = file.skin(square);
    file.bind(skin, hips, Affine3A::IDENTITY, &[(0, 1.0), (3, 1.0)]);
    file.bind(skin, arm, Affine3A::from_translation(Vec3::X), &[(1, 1.0), (2, 1.0)]);
    Moment::at_rest(&read(&file)).assert_at("arm", [5.0, 0.0, 0.0]);

    let take = file.take("hop", 0.0..1.0);
    file.key(take, hips, TRANSLATION, &[0.0, 1.0], &[[0.0; 3], [0.0, 1.0, 0.0]]);
    let character = read(&file);
    Moment::at_rest(&character).assert_at("arm", [1.0, 0.0, 0.0]);
    // The take has no keys for the arm, so it stays where the artist left it.
    Moment::in_clip(&character, "hop", 1.0).assert_has_vertex([5.0, 2.0, 0.0]);
}

/// Objects go by their names, and the curves are in a section of their own. A second is 46,186,158,000 ticks.
const VERSION_6: &str = r#"; FBX 6.1.0 project file
FBXHeaderExtension: { FBXVersion: 6100 }
Objects: {
    Model: "Model::hips", "Limb" {
        Properties60: { Property: "Lcl Translation", "Lcl Translation", "A+",0,90,0 }
    }
    GlobalSettings: {
        Properties60: { Property: "UnitScaleFactor", "double", "",1 }
    }
}
Connections: { Connect: "OO", "Model::hips", "Model::Scene" }
Takes: {
    Take: "stride" {
        LocalTime: 0,92372316000
        Model: "Model::hips" {
            Channel: "Transform" {
                Channel: "T" {
                    Channel: "X" { Default: 0 }
                    Channel: "Y" { Default: 90 }
                    Channel: "Z" {
                        Default: 0
                        KeyVer: 4005
                        KeyCount: 2
                        Key: 0,0,L,92372316000,200,L
                    }
                }
            }
        }
    }
}
"#;

#[test]
fn a_take_of_version_6_is_played() {
    let folder = Folder::new();
    let model = library().get(&folder.write("old.fbx", VERSION_6.as_bytes())).unwrap();
    Moment::in_clip(&model.character, "stride", 0.5).assert_at("hips", [0.0, 0.9, 0.5]);
}

#[test]
fn takes_of_one_name_can_each_be_played() {
    let mut file = Fbx::in_metres();
    let hips = file.bone("hips", ROOT, [0.0; 3]);
    for height in [1.0, 2.0] {
        let take = file.take("hop", 0.0..1.0);
        file.key(take, hips, TRANSLATION, &[0.0, 1.0], &[[0.0; 3], [0.0, height, 0.0]]);
    }
    let character = read(&file);
    Moment::in_clip(&character, clip_names(&character)[1], 1.0).assert_at("hips", [0.0, 2.0, 0.0]);
}
