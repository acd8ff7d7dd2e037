//! An export's options.

use rigsmith_core::internal::gltf::{Document, import};
use rigsmith_core::internal::model::{Posed, Trs};
use rigsmith_studio::export::Extras;
use rigsmith_studio::project::Project;

use super::{equipped, exported};
use crate::motion::{Actor, MM, below};

#[test]
fn the_baked_glb_has_every_action_and_each_grip_as_a_finger_clip_with_its_sockets() {
    let project = equipped();
    let (folder, _) = exported(&project, Extras { baked_glb: true, ..Extras::default() });
    let baked = import(&Document::open(&folder.path().join("mannequin.baked.glb")).unwrap()).unwrap();
    let (skeleton, clip) =
        (&baked.skeleton, |name: &str| baked.clips.iter().find(|clip| clip.name == name).expect(name));
    assert!(clip("move-aim").duration > 0.5 && clip("walk (solved)").duration == clip("walk").duration);

    let mut live = Actor::of(project.solver(), "rifle-aim");
    assert!(live.instance.set_grip_weight("held", 1.0, 0.0));
    let live = live.settled();
    let mut pose = Posed::at_rest(skeleton);
    for joint in live.skeleton().joints() {
        pose.local.set(skeleton.find(live.skeleton().name(joint)).unwrap(), &live.pose().local.get(joint));
    }
    let fingers = clip("held grip").tracks();
    assert_eq!(fingers.len(), 30);
    for track in fingers {
        assert!(track.at(0.0).dot(track.channel.read(&pose.local, &[])).abs() > 1.0 - 1e-6, "{:?}", track.channel);
    }
    pose.refresh_all(skeleton);
    let node = |name: &str| pose.model[skeleton.find(name).unwrap()];
    assert!(
        node("held socket").abs_diff_eq(Trs::from_plain(&live.instance.prop_transform("held").unwrap()).matrix(), 1e-4)
    );
    below(node("held second hand").translation.distance(live.at("leftHand")), MM);
}

#[test]
fn the_bone_map_names_each_role_as_godot_will_and_escapes_it() {
    let mut glb = rigsmith_assets::mannequin();
    // Each new name is as long in JSON as the old one, so that the file's lengths hold.
    for (old, new) in [("\"leftHand\"", "\"mx:La/nd\""), ("\"rightHand\"", r#""a\"b\\c\n""#), ("\"head\"", "\"neck\"")]
    {
        let old = format!("\"name\":{old}");
        let at = glb.windows(old.len()).position(|bytes| bytes == old.as_bytes()).unwrap() + 7;
        glb[at..at + new.len()].copy_from_slice(new.as_bytes());
    }
    let folder = tempfile::tempdir().unwrap();
    let model = folder.path().join("nul.glb");
    std::fs::write(&model, glb).unwrap();
    let project = Project::import(model.to_str().unwrap(), crate::support::library()).unwrap().0;
    let (export, _) = exported(&project, Extras { godot_bone_map: true, ..Extras::default() });
    let text = std::fs::read_to_string(export.path().join("nul_.bone_map.tres")).unwrap();
    for line in [
        "profile = SubResource(\"Humanoid\")",
        "bone_map/LeftHand = &\"mx_La_nd\"",
        r#"bone_map/RightHand = &"a\"b\\c\u000a""#,
        "bone_map/Head = &\"neck_2\"",
        "bone_map/LeftThumbMetacarpal = &\"leftThumbMetacarpal\"",
    ] {
        assert!(text.lines().any(|written| written == line), "{line} in {text}");
    }
    assert_eq!(text.matches("bone_map/").count(), 56);
}
