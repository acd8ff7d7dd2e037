//! The workspaces' buttons in the command palette.

use eframe::egui::{Event, Key, Modifiers, Role};
use egui_kittest::kittest::{NodeT, Queryable};
use rigsmith_core::internal::document::GroundKind;

use crate::driver::Driver;

const WORKSPACES: [Key; 8] = [Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5, Key::Num6, Key::Num7, Key::Num8];

fn run(editor: &mut Driver, text: &str) {
    editor.press(Modifiers::COMMAND, Key::P);
    editor.harness.event(Event::Text(text.to_owned()));
    editor.harness.step();
    editor.press(Modifiers::NONE, Key::Enter);
}

#[test]
fn a_button_of_another_workspace_is_pressed_there_in_one_step_of_undo() {
    let mut editor = Driver::new();
    let before = editor.rig();
    run(&mut editor, "stage a greet");
    assert!(editor.rig().scene.cues.iter().any(|cue| cue.name == "wave") && editor.shows("Cues on the Timeline"));
    editor.press(Modifiers::COMMAND, Key::Z);
    assert_eq!(editor.rig(), before);
}

#[test]
fn an_item_of_a_menu_and_a_button_of_a_folded_section_are_commands() {
    let mut editor = Driver::new();
    run(&mut editor, "add surface table");
    assert_eq!(editor.rig().scene.surfaces[0].kind, GroundKind::Table);
    run(&mut editor, "open viseme");
    assert!(editor.shows("Open a viseme track"));
}

#[test]
fn in_every_workspace_it_has_each_button_that_shows_and_opening_it_changes_nothing() {
    let mut editor = Driver::demo();
    editor.click("Pause");
    let buttons = |editor: &Driver, is_wanted: &dyn Fn(eframe::egui::Rect) -> bool| -> Vec<String> {
        let all = editor.harness.query_all_by_role(Role::Button);
        let enabled = all.filter(|node| !node.accesskit_node().is_disabled() && is_wanted(node.rect()));
        enabled.filter_map(|node| node.accesskit_node().label()).collect()
    };
    let mut faults = Vec::new();
    for key in WORKSPACES {
        editor.press(Modifiers::COMMAND, key);
        let viewport = editor.harness.get_by_label("Viewport").rect();
        let in_panel =
            buttons(&editor, &|rect| rect.left() > viewport.right() && viewport.y_range().contains(rect.top()));
        let before = (editor.rig(), editor.harness.state().camera());
        editor.press(Modifiers::COMMAND, Key::P);
        editor.settle();
        let listed = buttons(&editor, &|rect| rect.left() < viewport.right() && rect.width() > 400.0);
        assert!(!in_panel.is_empty(), "{key:?}");
        for label in in_panel.iter().filter(|label| in_panel.iter().filter(|other| other == label).count() == 1) {
            let is_listed = listed.iter().any(|line| line.starts_with(label.trim_end_matches('…')));
            if !is_listed && label != "Pick" {
                faults.push(format!("{key:?} lacks {label}"));
            }
        }
        editor.press(Modifiers::NONE, Key::Escape);
        if (editor.rig(), editor.harness.state().camera()) != before {
            faults.push(format!("{key:?} has changed"));
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}
