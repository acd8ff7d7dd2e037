//! The mannequin's clips, written as BVH and read back: as a model, and as a clip on the mannequin.

use std::f32::consts::{FRAC_PI_2, PI};

use glam::{EulerRot, Quat, Vec3, Vec3A};
use rigsmith_core::internal::math::angle_of;
use rigsmith_core::internal::model::{Character, Role, SIDES};
use rigsmith_studio::bake::bake;
use rigsmith_studio::export::Extras;
use rigsmith_studio::project::Project;

use super::writer::{Axes, FRAME_SECONDS, Style};
use super::{assert_says, character, pose, position};
use crate::files::borrow::pose_at;
use crate::files::builder::read;
use crate::files::folder::Folder;
use crate::files::output::playing;
use crate::files::peers::validator_errors;
use crate::support::{library, mannequin};

const TIMES: [f32; 3] = [0.0, 9.0 * FRAME_SECONDS, 20.0 * FRAME_SECONDS];
/// In metres. A take is stood on the floor by its lowest joint, and the mannequin's is 2 cm above its soles.
const FLOOR_ERROR: f32 = 0.04;
/// In degrees: for a rest pose that the file holds, and for one that is worked out from the motion.
const EXACT: f32 = 0.5;
const ESTIMATED: f32 = 10.0;

fn body_roles() -> Vec<Role> {
    let limbs = SIDES.into_iter().flat_map(|side| {
        [Role::UpperArm, Role::LowerArm, Role::Hand, Role::UpperLeg, Role::LowerLeg, Role::Foot].map(|role| role(side))
    });
    limbs.chain([Role::Hips, Role::Head]).collect()
}

fn z_up() -> Style {
    Style { file_from_model: Quat::from_rotation_x(FRAC_PI_2), ..Style::default() }
}

/// Checks the take's roles, that it plays upright and in metres, and how far each bone is off once it is borrowed.
#[track_caller]
fn assert_round_trip(style: Style, clip: &str, max_degrees: f32) -> Character {
    let folder = Folder::new();
    let file = folder.write("take.bvh", style.write(clip).as_bytes());
    let (take, mut hero) = (Project::import(&file, library()).unwrap().0, mannequin());
    let borrowed = hero.add_clip(&file, "0").unwrap();
    let lag = if style.leads_with_rest_pose { FRAME_SECONDS } else { 0.0 };
    for role in body_roles() {
        let (ours, theirs) = (hero.roles().get(role).unwrap(), take.roles().get(role).unwrap());
        assert_eq!(take.skeleton().name(theirs), hero.skeleton().name(ours), "{style:?}");
        for time in TIMES {
            let wanted = pose_at(&hero, clip, time);
            let gap = pose(take.character(), time + lag).position(theirs).distance(wanted.position(ours));
            assert!(gap < FLOOR_ERROR, "{clip}: the {} is {gap} m off in {style:?}", role.label());

            let found = pose_at(&hero, &borrowed, time + lag);
            let gap = found.position(ours).distance(wanted.position(ours));
            assert!(gap < FLOOR_ERROR, "{clip}: the borrowed {} is {gap} m off in {style:?}", role.label());
            let [wanted, found] = [wanted, found].map(|pose| pose.turn_from_rest(hero.skeleton(), ours));
            let degrees = angle_of(found * wanted.inverse()).to_degrees();
            // Retargeting shares the wrist's twist with the forearm.
            let is_off = degrees > max_degrees && !matches!(role, Role::LowerArm(_));
            assert!(!is_off, "{clip}: the {} is {degrees} degrees off in {style:?}", role.label());
        }
    }
    take.character().clone()
}

#[test]
fn in_every_rotation_order() {
    for order in [EulerRot::XYZ, EulerRot::XZY, EulerRot::YXZ, EulerRot::YZX, EulerRot::ZXY, EulerRot::ZYX] {
        assert_round_trip(Style { order, ..Style::default() }, "walk", EXACT);
    }
}

#[test]
fn with_positions_on_every_joint_or_a_root_on_the_floor() {
    assert_round_trip(Style { positions_on_every_joint: true, ..Style::default() }, "walk", EXACT);
    assert_round_trip(Style { has_root_on_floor: true, ..Style::default() }, "walk", EXACT);
}

#[test]
fn with_z_up() {
    assert_says(&assert_round_trip(z_up(), "walk", EXACT), "Z up");
}

#[test]
fn with_a_zero_pose_that_lies_flat() {
    let lying = Axes::Alike(Quat::from_rotation_x(-FRAC_PI_2));
    assert_round_trip(Style { axes: lying, ..Style::default() }, "walk", EXACT);
    assert_says(&assert_round_trip(Style { axes: lying, ..z_up() }, "walk", EXACT), "Z up");
}

#[test]
fn someone_who_lies_down_for_the_whole_take_is_not_stood_up() {
    let source = mannequin();
    let height = pose_at(&source, "push-up", 0.0).position(source.skeleton().find("head").unwrap()).y;
    for style in [Style::default(), z_up()] {
        let found = position(&character(style.write("push-up")), "head", 0.0).y;
        assert!((found - height).abs() < FLOOR_ERROR, "the head is at {found} m in {style:?}");
    }
}

#[test]
fn in_any_unit() {
    for (units_per_metre, unit) in [(1.0, "be metres"), (100.0, "centi"), (1000.0, "milli"), (39.37, "inches")] {
        assert_says(&assert_round_trip(Style { units_per_metre, ..Style::default() }, "walk", EXACT), unit);
    }
    let take = character(Style { units_per_metre: 17.7, ..Style::default() }.write("walk"));
    let top = take.skeleton.joints().map(|joint| take.skeleton.position(joint).y).fold(0.0, f32::max);
    assert!((top - 1.75).abs() < 1e-3, "{top}");
    assert_says(&take, "no usual unit");
}

#[test]
fn a_take_far_from_the_origin_and_facing_away_is_brought_back() {
    let (origin, file_from_model) = (Vec3A::new(4.0, -0.9, -7.0), Quat::from_rotation_y(PI));
    let take = assert_round_trip(Style { origin, file_from_model, ..Style::default() }, "walk", EXACT);
    assert_says(&take, "is moved by");
    assert_says(&take, "180 degrees");
}

#[test]
fn limbs_that_are_folded_along_one_axis_get_a_t_pose() {
    for axis in [Vec3::X, Vec3::Y, Vec3::NEG_Z] {
        assert_says(&assert_round_trip(Style::folded(axis), "walk", ESTIMATED), "a T-pose is worked out");
    }
    let placed = Style { positions_on_every_joint: true, has_root_on_floor: true, ..Style::folded(Vec3::X) };
    assert_round_trip(placed, "walk", ESTIMATED);
    assert_round_trip(Style { axes: Axes::AlongBones(Vec3::Y), ..z_up() }, "walk", ESTIMATED);
}

#[test]
fn a_leading_t_pose_is_the_rest_pose_and_is_not_played() {
    for style in [Style::default(), Style::folded(Vec3::X)] {
        let take = assert_round_trip(Style { leads_with_rest_pose: true, ..style }, "walk", EXACT);
        assert_eq!(position(&take, "leftHand", 0.0), position(&take, "leftHand", FRAME_SECONDS));
        assert_says(&take, "first frame is a reference pose");
    }
}

#[test]
fn a_fast_start_is_no_reference_pose() {
    let take = character(Style::default().write("run"));
    assert!(position(&take, "leftHand", 0.0).distance(position(&take, "leftHand", FRAME_SECONDS)) > 0.01);
}

#[test]
fn a_repair_of_a_borrowed_take_is_a_warning_of_the_rig() {
    let (folder, mut hero) = (Folder::new(), mannequin());
    let text = Style::default().write("walk").replace("Frames: 32", "Frames: 33");
    hero.add_clip(&folder.write("stroll.bvh", text.as_bytes()), "0").unwrap();
    let problems = hero.problems(&hero.solver());
    let of_clip: Vec<_> = problems.iter().filter(|problem| problem.path() == "clips.stroll").collect();
    assert!(matches!(of_clip[..], [problem] if problem.message().contains("not the 33")), "{problems:?}");
}

#[test]
fn a_bake_and_an_export_of_a_take_are_valid_and_keep_its_names() {
    let folder = Folder::new();
    let take = Project::import(&folder.write("take.bvh", z_up().write("wave").as_bytes()), library()).unwrap().0;
    let baked = bake(&take, &playing("take"), 30.0).unwrap();
    let mut again = read(&baked).unwrap();
    again.clips.reverse();
    assert!(position(&again, "rightHand", 0.5).distance(position(take.character(), "rightHand", 0.5)) < 1e-3);

    let (_folder, files) = crate::games::exported(&take, Extras { baked_glb: true, ..Extras::default() });
    let models = files.iter().filter(|file| file.extension().is_some_and(|extension| extension == "glb"));
    let glbs: Vec<Vec<u8>> = models.map(|file| std::fs::read(file).unwrap()).chain([baked]).collect();
    assert_eq!((glbs.len(), validator_errors(&glbs)), (3, Vec::new()));
}
