//! Finding the bad frames, in the editor and with `check`.

use std::path::Path;
use std::process::{Command, Output};

use eframe::egui::{Key, Modifiers, Role};
use glam::Vec3A;
use rigsmith_studio::project::Project;
use serde_json::{Value, json};

use crate::driver::Driver;

fn rigsmith(folder: &Path, arguments: &[&str]) -> Output {
    Command::new(env!("CARGO_BIN_EXE_rigsmith")).current_dir(folder).args(arguments).output().unwrap()
}

/// A rig whose feet cannot get out of a floor at the height of its chest.
fn write_sinking_rig(path: &Path) {
    let (mut project, _) = Project::import("builtin:mannequin", rigsmith::builtin::library()).unwrap();
    project.rig.contact.feet.enabled = true;
    project.rig.set("scene", json!({"clip": "wave", "surfaces": [{"place": {"position": [0, 1.3, 0]}}]})).unwrap();
    project.save(path).unwrap();
}

#[test]
fn setup_and_check_take_folders_go_on_past_a_bad_file_and_speak_json() {
    let folder = tempfile::tempdir().unwrap();
    let at = |name: &str| folder.path().join(name);
    std::fs::create_dir(at("cast")).unwrap();
    for (name, bytes) in [("a.glb", &b"glTF"[..]), ("cast/b.GLB", &rigsmith_assets::mannequin()), ("notes.json", b"{}")]
    {
        std::fs::write(at(name), bytes).unwrap();
    }
    let json_of = |output: &Output| serde_json::from_slice::<Value>(&output.stdout).unwrap();
    let setup = rigsmith(folder.path(), &["setup", ".", "--json"]);
    let files = &json_of(&setup)["files"];
    assert_eq!(
        (setup.status.code(), &files[0]["ok"], &files[1]["roles"]["head"]),
        (Some(1), &json!(false), &json!("head"))
    );
    assert!(
        files[0]["error"].as_str().unwrap().contains("a.glb")
            && String::from_utf8_lossy(&setup.stderr).contains("[2/2]")
    );
    assert_eq!(files[0]["errorKind"], "damaged");
    assert_eq!(rigsmith(folder.path(), &["check", "."]).status.code(), Some(0));

    write_sinking_rig(&at("sinks.rig.json"));
    std::fs::write(at("broken.rig.json"), "{").unwrap();
    let check = rigsmith(folder.path(), &["check", ".", "--json"]);
    let files = json_of(&check)["files"].as_array().unwrap().clone();
    assert_eq!(
        (check.status.code(), files.iter().map(|file| file["ok"] == true).collect()),
        (Some(1), vec![false, true, false])
    );
    let finding = &files[2]["findings"][0];
    assert_eq!((&finding["kind"], &finding["clip"]), (&json!("limbSinks"), &json!("wave")));
    assert_eq!(rigsmith(folder.path(), &["check"]).status.code(), Some(2));

    std::fs::create_dir(at("empty")).unwrap();
    let files = json_of(&rigsmith(folder.path(), &["check", "empty", "cast", "--json"]))["files"].clone();
    assert!(files[0]["error"].as_str().unwrap().contains("holds no") && files[1]["ok"] == true, "{files}");
}

#[test]
fn a_save_leaves_the_check_current() {
    let mut driver = Driver::new();
    driver.menu("Edit", "Check Every Clip");
    driver.menu("File", "Save");
    driver.type_path(&driver.path("saved.rig.json"));
    assert!(driver.path("saved.rig.json").is_file() && driver.shows("No bad frames."));
}

#[test]
fn a_click_on_a_finding_goes_to_its_frame_and_unfolds_its_field() {
    let mut driver = Driver::demo();
    let rig = driver.path("sinks.rig.json");
    write_sinking_rig(&rig);
    driver.drop_file(&rig);
    driver.menu("Edit", "Check Every Clip");
    let project = &driver.session().document.project;
    let finding = project.check(&project.solver(), &|_| true).unwrap().remove(0);

    driver.click(&finding.to_string());
    let player = &driver.session().player;
    assert!(!player.is_playing && (player.preview.time as f32 - finding.worst).abs() < 0.01);
    assert_eq!(player.preview.instance.action(), Some("wave"));
    assert!(driver.node(Role::ComboBox, "Left foot", 0).rect().height() > 10.0);
}

#[test]
fn the_export_dialog_has_the_options() {
    let mut driver = Driver::new();
    let folder = driver.path("out");
    driver.click("Export");
    driver.click("Also a Godot BoneMap");
    driver.node(Role::TextInput, "Path", 0).click();
    driver.settle();
    driver.type_path(&folder);
    assert!(folder.join("hero.bone_map.tres").is_file() && !folder.join("hero.baked.glb").exists());
}

#[test]
fn a_problem_in_the_json_has_its_kind() {
    let folder = tempfile::tempdir().unwrap();
    let rig = json!({ "format": "rigsmith", "model": "builtin:mug", "hold": { "afterStage": 12 } });
    std::fs::write(folder.path().join("mug.rig.json"), rig.to_string()).unwrap();
    let report: Value = serde_json::from_slice(&rigsmith(folder.path(), &["check", ".", "--json"]).stdout).unwrap();
    assert_eq!(report["files"][0]["problems"][0]["kind"], "outOfRange");
}

/// The mannequin, as `hero.glb`, with its left hand in its chest two seconds into its own idle.
fn write_clumsy_rig(folder: &Path) -> std::path::PathBuf {
    let open = |file: &str| Project::import(file, rigsmith::builtin::library()).unwrap().0;
    let mut maker = open("builtin:mannequin");
    let clumsy = json!([{"part": "leftHand", "time": 2, "fadeIn": 0.5, "fadeOut": 0.5, "move": [-0.25, 0.3, 0]}]);
    maker.set_correction_keys("idle", serde_json::from_value(clumsy).unwrap());
    maker.export(&folder.join("made")).unwrap();
    std::fs::copy(folder.join("made/mannequin.glb"), folder.join("clumsy.glb")).unwrap();
    let rig = folder.join("clumsy.rig.json");
    open(folder.join("clumsy.glb").to_str().unwrap()).save(&rig).unwrap();
    rig
}

#[test]
fn a_finding_is_dragged_away_and_the_export_has_the_correction_and_no_other_change() {
    let mut driver = Driver::demo();
    let rig = write_clumsy_rig(driver.folder.path());
    driver.drop_file(&rig);
    driver.menu("Edit", "Check Every Clip");
    let findings = |driver: &Driver| {
        driver.session().document.project.check(&driver.session().document.solver, &|_| true).unwrap()
    };
    let [finding] = &findings(&driver)[..] else { panic!("{:#?}", findings(&driver)) };
    assert!(finding.in_source, "{finding}");
    driver.click(&finding.to_string());
    assert!(driver.shows("Left hand: a drag sets a key"));
    let buried = driver.at("leftHand");
    let [from, to] = [buried, buried + Vec3A::new(0.25, -0.1, 0.0)]
        .map(|point| driver.harness.state().on_screen(point.into()).unwrap());
    driver.drag_widget("Left hand handle", (to - from).into());
    let mended = driver.at("leftHand");
    driver.menu("Edit", "Check Every Clip");
    assert!(driver.shows("No bad frames."), "{:#?}", findings(&driver));

    let key = driver.rig().corrections["idle"].keys[0].clone();
    driver.click("Export");
    driver.type_path(&driver.path("out"));
    assert!(driver.shows("No finding is open."));
    let [before, after] = ["clumsy.glb", "out/clumsy.glb"]
        .map(|file| Project::import(driver.path(file).to_str().unwrap(), rigsmith::builtin::library()).unwrap().0);
    let pose = |project: &Project, time: f32| project.corrected_clip("idle").unwrap().base_pose(time);
    let hand = after.skeleton().find("leftHand").unwrap();
    assert!(pose(&after, key.time).position(hand).distance(mended) < 1e-3 && mended.distance(buried) > 0.15);
    let times = (0..=240).map(|frame| frame as f32 / 60.0);
    for time in times.filter(|time| !(key.time - key.fade_in..key.time + key.fade_out).contains(time)) {
        let mut pairs = pose(&before, time).model.into_iter().zip(pose(&after, time).model);
        assert!(pairs.all(|(old, new)| old.abs_diff_eq(new, 1e-4)), "at {time}");
    }
}

#[test]
fn a_finding_is_accepted_reopened_and_fixed_in_the_panel() {
    let mut driver = Driver::demo();
    let rig = write_clumsy_rig(driver.folder.path());
    driver.drop_file(&rig);
    driver.menu("Edit", "Check Every Clip");
    driver.click("Accept");
    assert!(driver.shows("No bad frames.") && driver.rig().accepted.len() == 1);
    driver.click("1 accepted");
    driver.click("Reopen");
    driver.click("Fix");
    assert!(driver.shows("No bad frames.") && driver.shows("key at frame") && driver.rig().accepted.is_empty());
    while !driver.rig().corrections.is_empty() {
        driver.press(Modifiers::COMMAND, Key::Z);
    }
    driver.click("Fix All");
    assert!(driver.shows("Fixed 1 of 1 findings."));
}

#[test]
fn a_new_kind_of_finding_fails_only_a_strict_check_and_fix_saves_its_keys() {
    let folder = tempfile::tempdir().unwrap();
    write_clumsy_rig(folder.path());
    let check = |flags: &[&str]| {
        let output = rigsmith(folder.path(), &[&["check", "clumsy.rig.json", "--json"], flags].concat());
        (output.status.code(), serde_json::from_slice::<Value>(&output.stdout).unwrap()["files"][0].take())
    };
    let (code, report) = check(&[]);
    assert_eq!((code, &report["ok"], &report["findings"][0]["kind"]), (Some(0), &json!(true), &json!("limbInBody")));
    assert_eq!(check(&["--strict"]).0, Some(1));
    let export = rigsmith(folder.path(), &["export", "clumsy.rig.json", "-o", "out"]);
    assert!(
        export.status.success() && String::from_utf8_lossy(&export.stderr).contains("1 finding of the check is open")
    );
    let (code, report) = check(&["--strict", "--fix"]);
    assert_eq!((code, &report["fixed"], &report["findings"]), (Some(0), &json!(1), &json!([])));
    assert_eq!(check(&["--strict"]).0, Some(0));
}
