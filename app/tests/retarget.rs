//! `rigsmith retarget`.

use std::path::Path;

use serde_json::{Value, json};

use crate::commands::{run, set_up, succeed};

/// A skeleton with two legs, two arms and a head, in centimetres. Its hips go ahead by `steps`, one a second.
pub fn take(steps: &[&str]) -> String {
    let chain = |names: &[(&str, [i32; 3])], inside: &str| {
        let open = |(name, [x, y, z]): &(&str, [i32; 3])| format!("JOINT {name}\n{{\nOFFSET {x} {y} {z}\nCHANNELS 0\n");
        names.iter().map(open).collect::<String>() + inside + &"}\n".repeat(names.len())
    };
    let tip = "End Site\n{\nOFFSET 0 0 8\n}\n";
    let limbs = |names: [&str; 3], offsets: [[i32; 3]; 3]| {
        let limb = |(side, sign): (&str, i32)| {
            let names = names.map(|name| format!("{side}{name}"));
            let bones = names.iter().zip(offsets).map(|(name, [x, y, z])| (name.as_str(), [sign * x, y, z]));
            chain(&bones.collect::<Vec<_>>(), tip)
        };
        [("Left", 1), ("Right", -1)].map(limb).concat()
    };
    let legs = limbs(["UpLeg", "Leg", "Foot"], [[9, -5, 0], [0, -42, 0], [0, -42, 0]]);
    let arms = limbs(["Arm", "ForeArm", "Hand"], [[18, 20, 0], [28, 0, 0], [25, 0, 0]]);
    let head = chain(&[("Neck", [0, 25, 0]), ("Head", [0, 10, 0])], tip);
    let trunk = chain(&[("Spine", [0, 10, 0]), ("Chest", [0, 15, 0])], &(arms + &head));
    let frames: String = steps.iter().map(|step| format!("0 95 {step}\n")).collect();
    format!(
        "HIERARCHY\nROOT Hips\n{{\nOFFSET 0 95 0\nCHANNELS 3 Xposition Yposition Zposition\n{legs}{trunk}}}\n\
         MOTION\nFrames: {}\nFrame Time: 1\n{frames}",
        steps.len()
    )
}

/// The mannequin with three clips: `idle` with no channels, `walk`, and `run` with a NaN for its first key.
fn damaged_pack() -> Vec<u8> {
    let document = rigsmith_core::internal::gltf::Document::parse(&rigsmith_assets::mannequin(), None).unwrap();
    let mut writer = rigsmith_studio::glb::Writer::new(&document).unwrap();
    let clips = writer.json["animations"].as_array_mut().unwrap();
    clips.truncate(3);
    clips[0]["channels"] = json!([]);
    let output = clips[2]["samplers"][0]["output"].as_u64().unwrap() as usize;
    let accessor = &writer.json["accessors"][output];
    let view = &writer.json["bufferViews"][accessor["bufferView"].as_u64().unwrap() as usize];
    let at = [accessor, view].map(|part| part["byteOffset"].as_u64().unwrap_or(0) as usize).iter().sum::<usize>();
    writer.binary[at..at + 4].copy_from_slice(&f32::NAN.to_le_bytes());
    writer.finish()
}

/// The names and lengths of the clips that a file has and the character has not.
fn added_clips(folder: &Path, file: &str) -> Vec<(String, f64)> {
    let clips = |file: &str| {
        let report: Value = serde_json::from_str(&succeed(folder, &format!("inspect {file} --json"))).unwrap();
        report["clips"].as_array().unwrap().clone()
    };
    let entry = |clip: &Value| (clip["name"].as_str().unwrap().to_owned(), clip["seconds"].as_f64().unwrap());
    clips(file)[clips("hero.glb").len()..].iter().map(entry).collect()
}

#[test]
fn a_folder_goes_into_one_file_and_each_bad_clip_is_named() {
    let folder = set_up();
    let write = |name: &str, bytes: &[u8]| std::fs::write(folder.path().join("clips").join(name), bytes).unwrap();
    std::fs::create_dir(folder.path().join("clips")).unwrap();
    write("amble.bvh", take(&["0", "80", "160"]).as_bytes());
    write("broken.glb", b"glTF");
    write("lever.bvh", crate::motion_capture::LEVER.as_bytes());
    write("pack.glb", &damaged_pack());
    let rig = std::fs::read(folder.path().join("hero.rig.json")).unwrap();
    // The second run finds the first one's output in the folder.
    for _ in 0..2 {
        let (code, said) = run(folder.path(), "retarget hero.rig.json clips -o clips/all.glb");
        assert_eq!(code, 1, "{said}");
        for words in [
            "[4/4]",
            "broken.glb: ",
            "\"lever\" is left out: its skeleton is not this character's",
            "\"idle\" has no motion",
            "\"run\" is left out: it has keys that are not numbers",
            "3 of 4 files",
        ] {
            assert!(said.contains(words), "{words} is not in {said}");
        }
        let names: Vec<String> = added_clips(folder.path(), "clips/all.glb").into_iter().map(|clip| clip.0).collect();
        assert_eq!(names, ["amble", "pack walk"]);
    }
    assert_eq!(std::fs::read(folder.path().join("hero.rig.json")).unwrap(), rig);
}

#[test]
fn the_options_and_the_rigs_own_edits_are_applied() {
    let folder = set_up();
    std::fs::write(folder.path().join("amble.bvh"), take(&["0", "80", "160"]).as_bytes()).unwrap();
    succeed(folder.path(), "retarget hero.rig.json amble.bvh builtin:mannequin --clip amble --speed 4 -o out.glb");
    assert_eq!(added_clips(folder.path(), "out.glb"), [("amble".to_owned(), 0.5)]);

    let path = folder.path().join("hero.rig.json");
    let mut rig: Value = serde_json::from_slice(&std::fs::read(&path).unwrap()).unwrap();
    let part = |edit: Value| json!({ "file": "amble.bvh", "clip": "amble", "edit": edit });
    rig["clips"] = json!({ "set off": part(json!({ "end": 0.5 })), "arrive": part(json!({ "start": 0.5 })) });
    std::fs::write(&path, rig.to_string()).unwrap();
    succeed(folder.path(), "retarget hero.rig.json amble.bvh -o out.glb");
    assert_eq!(added_clips(folder.path(), "out.glb"), [("arrive".to_owned(), 1.5), ("set off".to_owned(), 0.5)]);
}

#[test]
fn it_replaces_no_model_and_writes_nothing_for_nothing() {
    let folder = set_up();
    std::fs::write(folder.path().join("pack.glb"), rigsmith_assets::mannequin()).unwrap();
    for (rest, code, words) in [
        ("pack.glb -o hero.glb", 1, "would be overwritten"),
        ("pack.glb -o pack.glb", 1, "would be overwritten"),
        (". -o pack.glb", 1, "would be overwritten"),
        ("pack.glb --clip nod -o out.glb", 1, "no file has a clip called nod"),
        ("gone.fbx -o out.glb", 1, "gone.fbx"),
        ("pack.glb --speed 0 -o out.glb", 2, "from 0.1 to 10"),
        ("pack.glb --in-place --travel-on-root -o out.glb", 2, "cannot be used with"),
    ] {
        let (found, said) = run(folder.path(), &format!("retarget hero.rig.json {rest}"));
        assert!(found == code && said.contains(words), "{rest}: {found}, {said}");
    }
    assert!(!folder.path().join("out.glb").exists());
    assert_eq!(std::fs::read(folder.path().join("pack.glb")).unwrap(), rigsmith_assets::mannequin());
}
