//! Autosave, files that change or move under the editor, and the questions about unsaved work.

use eframe::egui::{Event, Key, Modifiers, Role, ViewportCommand, ViewportEvent, ViewportId};
use serde_json::Value;

use crate::driver::Driver;

const RIG: &str = "hero.rig.json";
const OFFER: &str = "Recover unsaved work?";

fn edit(editor: &mut Driver) {
    editor.click("Contact");
    editor.type_number("Back", 0, "9");
    assert_eq!(editor.rig().contact.feet.back, 0.09);
}

fn on_disk(editor: &Driver) -> Value {
    serde_json::from_slice(&std::fs::read(editor.path(RIG)).unwrap()).unwrap()
}

/// As another program does.
fn change_on_disk(editor: &Driver, change: impl FnOnce(&mut Value)) {
    let mut rig = on_disk(editor);
    change(&mut rig);
    std::fs::write(editor.path(RIG), rig.to_string()).unwrap();
}

fn set_front(rig: &mut Value) {
    rig["contact"]["feet"]["front"] = 0.25.into();
}

fn save(editor: &mut Driver) {
    editor.press(Modifiers::COMMAND, Key::S);
}

fn is_changed(editor: &Driver) -> bool {
    editor.session().document.is_changed()
}

#[test]
fn unsaved_work_is_offered_until_it_is_saved() {
    let mut editor = Driver::on_saved_rig();
    let saved = editor.rig();
    edit(&mut editor);
    let edited = editor.rig();
    let mut editor = editor.restart(RIG);
    editor.click("Later");
    assert_eq!(editor.rig(), saved);
    editor.menu("File", "Recover Unsaved Work…");
    editor.click("Recover");
    // A second crash before the save loses nothing either.
    let mut editor = editor.restart(RIG);
    editor.click("Recover");
    assert!(editor.rig() == edited && is_changed(&editor));
    editor.menu("Edit", "Undo");
    assert!(editor.rig() == saved && !is_changed(&editor));
    editor.menu("Edit", "Redo");
    save(&mut editor);
    let editor = editor.restart(RIG);
    assert!(!editor.shows(OFFER) && editor.rig() == edited);
    assert_eq!(std::fs::read_dir(editor.path("home/recovery")).unwrap().count(), 0);
}

#[test]
fn work_that_was_never_saved_is_recovered_too() {
    let mut editor = Driver::on_saved_rig().restart("hero.glb");
    edit(&mut editor);
    let edited = editor.rig();
    let mut editor = editor.restart("hero.glb");
    assert!(editor.shows("Never saved"));
    editor.click("Recover");
    assert!(editor.rig() == edited && is_changed(&editor) && editor.session().document.project.path.is_none());
}

#[test]
fn work_that_was_discarded_is_not_offered() {
    let mut editor = Driver::on_saved_rig();
    for leave in ["Quit", "Demo Scene"] {
        edit(&mut editor);
        editor.menu("File", leave);
        editor.click("Discard");
        editor = editor.restart(RIG);
        assert!(!editor.shows(OFFER), "{leave}");
    }
    edit(&mut editor);
    let mut editor = editor.restart(RIG);
    editor.click("Discard");
    assert!(!editor.restart(RIG).shows(OFFER));
}

#[test]
fn an_autosave_that_cannot_be_written_is_reported() {
    let mut editor = Driver::on_saved_rig();
    std::fs::create_dir_all(editor.path("home")).unwrap();
    std::fs::write(editor.path("home/recovery"), "in the way").unwrap();
    edit(&mut editor);
    assert!(editor.shows("Autosave cannot use"));
}

#[test]
fn closing_asks_even_while_a_number_is_being_typed() {
    let mut editor = Driver::on_saved_rig();
    editor.click("Contact");
    editor.node(Role::SpinButton, "Back", 0).click();
    editor.settle();
    editor.harness.event(Event::Text("9".to_owned()));
    editor.settle();
    editor.harness.input_mut().viewports.get_mut(&ViewportId::ROOT).unwrap().events.push(ViewportEvent::Close);
    editor.harness.step();
    assert!(
        editor.harness.output().viewport_output[&ViewportId::ROOT].commands.contains(&ViewportCommand::CancelClose)
    );
    editor.settle();
    editor.click("Save");
    assert_eq!(on_disk(&editor)["contact"]["feet"]["back"], 0.09);
}

#[test]
fn saving_a_new_rig_on_the_way_out_carries_on() {
    let mut editor = Driver::new();
    edit(&mut editor);
    editor.menu("File", "Demo Scene");
    editor.click("Save");
    editor.type_path(&editor.path("hero"));
    assert_eq!(on_disk(&editor)["contact"]["feet"]["back"], 0.09);
    assert_eq!(editor.rig().model, "builtin:mannequin");
}

#[test]
fn opening_and_saving_changes_no_byte() {
    let mut editor = Driver::on_saved_rig();
    for _ in 0..2 {
        let bytes = std::fs::read(editor.path(RIG)).unwrap();
        editor.click("Contact");
        save(&mut editor);
        assert!(editor.shows("Saved") && std::fs::read(editor.path(RIG)).unwrap() == bytes);
        editor.drag_widget("Viewport", [37.0, 11.0]);
        save(&mut editor);
        assert!(on_disk(&editor)["scene"]["camera"].is_object(), "a camera that was moved is kept");
        editor = editor.restart(RIG);
    }
}

#[test]
fn a_rig_changed_on_disk_is_reloaded_and_a_broken_one_is_not() {
    let mut editor = Driver::on_saved_rig();
    let (first, mut next) = (editor.rig(), on_disk(&editor));
    std::fs::write(editor.path(RIG), "{ \"format\": \"rigsmith\",\n").unwrap();
    editor.wait_for("Showing the last good version");
    assert_eq!(editor.rig(), first);
    set_front(&mut next);
    std::fs::write(editor.path(RIG), next.to_string()).unwrap();
    editor.wait_for("Reloaded the rig");
    assert!(editor.rig().contact.feet.front == 0.25 && !is_changed(&editor));

    std::fs::remove_file(editor.path(RIG)).unwrap();
    editor.wait_for("gone from the disk");
    assert!(is_changed(&editor));
    save(&mut editor);
    assert_eq!(on_disk(&editor), next);
}

#[test]
fn a_change_on_disk_is_asked_about_over_unsaved_edits() {
    let mut editor = Driver::on_saved_rig();
    edit(&mut editor);
    let mine = editor.rig();
    change_on_disk(&editor, set_front);
    editor.wait_for("The rig has changed on disk");
    editor.settle();
    editor.click("Reload");
    assert!(editor.rig().contact.feet.front == 0.25 && editor.rig().contact.feet.back != 0.09);
    editor.menu("Edit", "Undo");
    assert_eq!(editor.rig(), mine);

    change_on_disk(&editor, |rig| rig["metresPerUnit"] = 2.into());
    editor.wait_for("The rig has changed on disk");
    editor.settle();
    editor.click("Keep Mine");
    save(&mut editor);
    assert_eq!(on_disk(&editor)["contact"]["feet"]["back"], 0.09);
}

#[test]
fn a_newer_version_is_never_overwritten() {
    let mut editor = Driver::on_saved_rig();
    change_on_disk(&editor, |rig| rig["version"] = 2.into());
    editor.wait_for("format version 2");
    save(&mut editor);
    editor.click("Overwrite");
    assert!(editor.shows("It is left as it is"));
    editor.click("OK");
    editor.menu("File", "Save As…");
    editor.click("Replace");
    assert!(editor.shows("It is left as it is"));
    assert_eq!(on_disk(&editor)["version"], 2);
}

#[test]
fn a_rig_whose_model_has_moved_asks_where_it_is() {
    let editor = Driver::on_saved_rig();
    let humanoid = editor.rig().humanoid;
    std::fs::create_dir(editor.path("art")).unwrap();
    std::fs::rename(editor.path("hero.glb"), editor.path("art/hero.glb")).unwrap();
    let mut editor = editor.restart(RIG);
    editor.click("Cancel");
    assert_eq!(editor.rig().model, "builtin:mannequin");

    let mut editor = editor.restart(RIG);
    editor.type_path(&editor.path("wrong.glb"));
    assert!(editor.shows("Where is the model?") && editor.shows("wrong.glb: there is no such file"));

    let mut editor = editor.restart(RIG);
    assert!(editor.shows("A file of that name is at the path below"));
    editor.click("Use This Model");
    assert!(editor.rig().humanoid == humanoid && is_changed(&editor));
    save(&mut editor);
    assert_eq!(on_disk(&editor)["model"], "art/hero.glb");
}

#[test]
fn an_unknown_key_is_a_problem_with_a_button() {
    let editor = Driver::on_saved_rig();
    change_on_disk(&editor, |rig| rig["hold"]["solvermode"] = "swivel".into());
    let mut editor = editor.restart(RIG);
    editor.click("1 problem");
    assert!(editor.shows("The nearest known key is \"solverMode\""));
    editor.click("Remove the Key");
    assert!(editor.shows("No problems") && editor.rig().hold.unknown.is_empty());
}

/// macOS cannot be run here, so this checks the two halves: the hook that takes the system's Quit away is set, and the
/// key as macOS sends it then asks.
#[test]
fn command_q_asks_about_unsaved_work() {
    assert!(rigsmith::editor::native_options(None).event_loop_builder.is_some());
    let mut editor = Driver::on_saved_rig();
    edit(&mut editor);
    editor.press(Modifiers::MAC_CMD | Modifiers::COMMAND, Key::Q);
    assert!(editor.shows("The rig has unsaved changes"));
}

#[test]
fn save_as_on_an_export_keeps_its_borrowed_clips_through_an_undo() {
    let editor = Driver::on_saved_rig();
    let mut project = editor.session().document.project.clone();
    project.rig.set("clips.stroll", serde_json::json!({ "file": "builtin:mannequin", "clip": "walk" })).unwrap();
    project.export(&editor.path("game")).unwrap();
    let mut editor = editor.restart("game/hero.rig.json");
    edit(&mut editor);
    editor.press(Modifiers::COMMAND | Modifiers::SHIFT, Key::S);
    editor.type_path(&editor.path("mine"));
    editor.menu("Edit", "Undo");
    save(&mut editor);
    let editor = editor.restart("mine.rig.json");
    assert_eq!(Vec::from_iter(editor.rig().clips.into_keys()), ["stroll"]);
    assert!(editor.session().document.solver.clip_names().any(|name| name == "stroll"));
}

#[test]
fn mending_a_missing_grip_in_the_scene_leaves_the_good_one() {
    let folder = crate::commands::set_up();
    crate::commands::succeed(folder.path(), "grip hero.rig.json builtin:ball --name good");
    let mut editor = Driver::build(Some(folder.path().join(RIG)), None, folder);
    change_on_disk(&editor, |rig| rig["scene"] = serde_json::json!({ "grips": ["gone", "good"] }));
    editor.wait_for("1 problem");
    editor.settle();
    editor.click("1 problem");
    editor.click("Take It Out of the Scene");
    assert_eq!(editor.rig().scene.grips, ["good"]);
}
