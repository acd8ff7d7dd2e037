//! The command line, through the real binary.

use std::path::Path;
use std::process::Command;

use serde_json::Value;

/// The exit code, and all that was printed.
pub fn run(folder: &Path, line: &str) -> (i32, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_rigsmith"));
    command.args(line.split_whitespace()).current_dir(folder).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    let output = command.output().unwrap();
    (output.status.code().unwrap(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

pub fn succeed(folder: &Path, line: &str) -> String {
    let (code, said) = run(folder, line);
    assert_eq!(code, 0, "{line}: {said}");
    said
}

pub fn set_up() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("hero.glb"), rigsmith_assets::mannequin()).unwrap();
    succeed(folder.path(), "setup hero.glb");
    folder
}

fn rig(folder: &Path) -> Value {
    serde_json::from_slice(&std::fs::read(folder.join("hero.rig.json")).unwrap()).unwrap()
}

#[test]
fn with_no_display_the_editor_points_to_the_commands() {
    let (code, said) = run(Path::new("."), "");
    assert_eq!(code, 1);
    assert!(said.contains("no display") && said.contains("rigsmith --help"), "{said}");
}

#[test]
fn wrong_usage_exits_with_two() {
    for line in [
        "bake",
        "setpu",
        "bake a.json -o other.rig.json",
        "render a.json -o b.jpg",
        "setup a.glb b.glb -o c.json",
        "bake a.json -o b.glb --floor=0,0,0,0,0,0",
        "bake a.json -o b.glb --look-at=1,nan,2",
    ] {
        assert_eq!(run(Path::new("."), line).0, 2, "{line}");
    }
}

#[test]
fn a_failure_names_the_file_and_the_way_out() {
    let folder = set_up();
    for (line, expected) in [
        ("inspect lost.glb", "lost.glb: there is no such file"),
        ("bake hero.glb -o out.glb", "rigsmith setup"),
        ("bake hero.rig.json -o out.glb --clip wlak", "Its clips are: idle, walk"),
        ("bake hero.rig.json -o hero.glb", "would be overwritten"),
        ("export hero.rig.json -o .", "Export to another folder"),
        ("render hero.rig.json -o out.png --focus tail", "no bone \"tail\""),
    ] {
        let (code, said) = run(folder.path(), line);
        assert!(code == 1 && said.contains(expected), "{line}: {said}");
    }
    assert_eq!(std::fs::read(folder.path().join("hero.glb")).unwrap(), rigsmith_assets::mannequin());
}

#[test]
fn setup_keeps_an_edit_by_hand_and_goes_on_past_a_bad_file() {
    let folder = set_up();
    let mut edited = rig(folder.path());
    edited["contact"]["feet"]["back"] = 0.5.into();
    std::fs::write(folder.path().join("hero.rig.json"), edited.to_string()).unwrap();
    let (code, said) = run(folder.path(), "setup lost.glb hero.glb");
    assert!(code == 1 && said.contains("Kept your value of contact.feet.back"), "{said}");
    assert_eq!(rig(folder.path()), edited);
}

#[test]
fn a_batch_of_grips_goes_on_past_a_failure_and_bakes_with_its_prop() {
    let folder = set_up();
    let (code, said) = run(
        folder.path(),
        "grip hero.rig.json builtin:sword builtin:ball --hand left --size 40 --size - --sheet sheet.png",
    );
    assert!(code == 1 && said.contains("far too big"), "{said}");
    let stored = rig(folder.path());
    assert_eq!(stored["grips"].as_object().unwrap().keys().collect::<Vec<_>>(), ["ball left"]);
    assert!(stored["posables"].get("sword").is_none());
    assert_eq!(image::open(folder.path().join("sheet.png")).unwrap().width(), 900);

    succeed(folder.path(), "grip hero.rig.json ball --name held");
    succeed(folder.path(), "bake hero.rig.json -o out.glb --clip walk --grip held");
    let baked: Value = serde_json::from_str(&succeed(folder.path(), "inspect out.glb --json")).unwrap();
    let prop = baked["nodes"].as_array().unwrap().last().unwrap();
    assert_eq!((&prop["name"], &prop["parent"]), (&"held".into(), &stored["bones"]["rightHand"]["node"]));
    assert_eq!(baked["clips"].as_array().unwrap().last().unwrap()["name"], "walk (solved)");
}

#[test]
fn render_draws_the_pose_with_no_display() {
    let folder = set_up();
    // The mannequin is warm and pale, and the backdrop is neither.
    let body_width = |options: &str| {
        succeed(folder.path(), &format!("render hero.rig.json -o out.png --size 200x150 --view=0,0 {options}"));
        let picture = image::open(folder.path().join("out.png")).unwrap().into_rgb8();
        let columns: Vec<u32> = picture
            .enumerate_pixels()
            .filter(|(.., pixel)| pixel[0] > 140 && pixel[0] > pixel[2])
            .map(|(x, ..)| x)
            .collect();
        columns.iter().max().unwrap() - columns.iter().min().unwrap()
    };
    let (arms_out, arms_down) = (body_width(""), body_width("--clip idle"));
    assert!(arms_out > 110 && arms_down < 70, "{arms_out} and {arms_down} pixels");
}

#[test]
fn a_shape_moves_the_face_on_the_graphics_card() {
    use rigsmith_viewport::{Asset, Camera, Frame, Item, Offscreen};
    let model = rigsmith::builtin::library().get("builtin:mannequin").unwrap();
    let (asset, mut offscreen) = (Asset::new(&model.character), Offscreen::new().unwrap());
    let head = model.character.skeleton.position(model.character.skeleton.find("leftEye").unwrap());
    let mut dark_pixels = |shut: f32| {
        let mut item = Item::at_rest(&asset, glam::Affine3A::IDENTITY);
        item.weights =
            model.character.shapes.iter().map(|shape| if shape.name == "eyeBlinkLeft" { shut } else { 0.0 }).collect();
        let camera = Camera { target: head, yaw: 0.0, pitch: 0.0, distance: 0.04 };
        let picture =
            offscreen.picture(&Frame { camera, items: vec![item], grid: None, shadows: None, cut_away: 0.0 }, [64, 64]);
        picture.pixels().filter(|pixel| pixel[0] < 110).count()
    };
    assert!(dark_pixels(0.0) > 2 * dark_pixels(1.0), "a shut lid must hide the iris");
}
