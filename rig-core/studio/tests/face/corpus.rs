//! Real faces.

use rigsmith_core::internal::face::Region;
use rigsmith_studio::project::Project;
use rigsmith_studio::scene::Preview;

use super::stage::*;
use crate::support::{corpus, library};

fn open(name: &str) -> Option<Project> {
    Some(Project::import(corpus(&format!("humanoids/{name}"))?.to_str()?, library()).unwrap().0)
}

#[test]
fn autodesks_shapes_speak_with_their_teeth_and_are_measured_into_regions() {
    let Some(project) = open("valid_black_f_1_casual.glb") else { return };
    let face = &project.rig.face;
    assert_eq!(shapes_of(&face.visemes["aa"]), ["h_expressions.AE_AA_h", "h_teeth.t_AE_AA_h"]);
    assert!(face.emotions.len() == 5 && face.eyes["blink"].shapes.len() == 2 && !face.look_with_shapes);
    for (region, names) in [
        (Region::Lower, "RlipUp LlipSide Chew Shout LsmileClose RsmileOpen RmouthSad Kiss Rjaw"),
        (Region::Mid, "Rnostril Lnostril"),
        (Region::Upper, "ReyeOpen LlowLid Rsad RRbrowUp LbrowDown"),
    ] {
        for name in names.split(' ') {
            assert_eq!(face.shapes[&format!("h_expressions_{name}_h")].region, region, "{name}");
        }
    }
}

#[test]
fn a_vrm_with_empty_presets_is_set_up_from_its_names_and_previews_its_blinks() {
    let Some(mut project) = open("unavi_robot.vrm") else { return };
    let face = &mut project.rig.face;
    assert!(face.visemes.len() == 15 && !face.look_with_shapes);
    assert_eq!(
        [shapes_of(&face.eyes["blink"])[0], shapes_of(&face.emotions["happy"])[0]],
        ["blink_both", "mouth-smile"]
    );
    face.enabled = true;
    let seconds = Preview::new(&project, &project.solver(), &project.rig.scene).unwrap().duration();
    assert!(Head::of(project.solver()).watch("blink_both", (seconds / DT) as usize).contains(&1.0));
}

#[test]
fn a_vrm_0_gives_its_emotions_and_looks_with_shapes() {
    let Some(project) = open("godette.vrm") else { return };
    assert_eq!(project.rig.face.emotions["happy"], expression(&[("oh", 0.5), ("look_up", 0.25)]));
    assert!(project.rig.face.look_with_shapes && !project.rig.face.shapes.contains_key("HideHairBalls"));
}

#[test]
fn a_face_of_bones_speaks_with_its_jaw() {
    let Some(project) = open("rocketbox_female_adult_01.glb") else { return };
    assert_eq!(project.rig.face.visemes["aa"].bones[0].bone.as_deref(), Some("Bip01 MJaw"));
}
