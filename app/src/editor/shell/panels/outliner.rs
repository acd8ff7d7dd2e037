//! The left panel: props, grips, clips and bones.

use eframe::egui::{self, Ui};

use crate::editor::session::Session;
use crate::editor::widgets::bone_tree::Tree;
use crate::editor::widgets::icons::Icon;
use crate::editor::widgets::sections::section_ui;
use crate::editor::widgets::theme;
use crate::editor::workspaces::poser;

pub fn panel_ui(session: &mut Session, poser: &mut poser::State, ui: &mut Ui) {
    ui.add_space(6.0);
    let search =
        ui.add(egui::TextEdit::singleline(&mut session.search).hint_text("Search").desired_width(f32::INFINITY));
    search.widget_info(|| egui::WidgetInfo::labeled(egui::Role::TextInput, true, "Search"));
    let wanted = session.search.to_lowercase();
    let matches = |name: &str| name.to_lowercase().contains(&wanted);
    egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
        ui.spacing_mut().item_spacing.y = 1.0;
        section_ui(ui, "Props", true, |ui| props_ui(session, poser, &matches, ui));
        section_ui(ui, "Grips", true, |ui| grips_ui(session, poser, &matches, ui));
        section_ui(ui, "Clips", session.document.solver.clip_names().count() <= 12, |ui| {
            clips_ui(session, &matches, ui)
        });
        section_ui(ui, "Skeleton", true, |ui| {
            let skeleton = session.document.project.skeleton();
            let roles = &session.player.preview.bound().humanoid;
            let tree = Tree::new(skeleton, roles, session.selected_bone);
            if let Some(joint) = tree.ui(&wanted, ui) {
                session.click_bone(joint);
            }
        });
    });
}

struct RowResponse {
    clicked: bool,
    /// Whether its remove button was clicked.
    removed: bool,
}

/// A line of a list.
fn row_ui(ui: &mut Ui, name: &str, is_selected: bool, is_removable: bool) -> RowResponse {
    let row = ui.horizontal(|ui| {
        let width = ui.available_width() - if is_removable { 22.0 } else { 0.0 };
        let label = ui.allocate_ui_with_layout(
            egui::vec2(width, theme::ROW_HEIGHT),
            egui::Layout::top_down_justified(egui::Align::LEFT),
            |ui| ui.selectable_label(is_selected, name),
        );
        let removed = is_removable
            && Icon::Remove.button(ui, &format!("Remove {name}")).on_hover_text("Remove it from the rig").clicked();
        RowResponse { clicked: label.inner.clicked(), removed }
    });
    row.inner
}

fn props_ui(session: &mut Session, poser: &mut poser::State, matches: &dyn Fn(&str) -> bool, ui: &mut Ui) {
    let rig = session.document.bound.clone();
    for name in rig.posables.keys().filter(|name| matches(name)) {
        let RowResponse { clicked, removed } = row_ui(ui, name, poser.posable.as_ref() == Some(name), true);
        if removed {
            let edited = session.document.rig();
            edited.posables.remove(name);
            edited.grips.retain(|_, grip| grip.posable != *name);
            edited.scene.grips.retain(|grip| edited.grips.contains_key(grip));
        } else if clicked {
            poser::select_posable(poser, session, name);
            session.enter::<poser::State>();
        }
    }
    if ui.small_button("Add Props…").clicked() {
        session.ask_for_files(&poser::ADD_PROPS, poser::add_props);
    }
}

fn grips_ui(session: &mut Session, poser: &mut poser::State, matches: &dyn Fn(&str) -> bool, ui: &mut Ui) {
    let rig = session.document.bound.clone();
    for name in rig.grips.keys().filter(|name| matches(name)) {
        let RowResponse { clicked, removed } = row_ui(ui, name, rig.scene.grips.contains(name), true);
        if removed {
            session.document.rig().grips.remove(name);
            session.document.rig().scene.grips.retain(|shown| shown != name);
        } else if clicked {
            poser::select_grip(poser, session, name);
            session.enter::<poser::State>();
        }
    }
    if rig.grips.is_empty() {
        ui.weak("The Poser makes them.");
    }
}

fn clips_ui(session: &mut Session, matches: &dyn Fn(&str) -> bool, ui: &mut Ui) {
    let rig = session.document.bound.clone();
    let solver = session.document.solver.clone();
    // One that cannot be played is listed too, so that it can be removed.
    let broken =
        rig.clips.keys().map(String::as_str).filter(|name| solver.clip_names().all(|clip_name| clip_name != *name));
    // An action hides a clip of its name.
    let actions = solver.action_names().filter(|name| solver.clip_names().all(|clip_name| clip_name != *name));
    for name in actions.chain(solver.clip_names()).chain(broken).filter(|name| matches(name)) {
        let RowResponse { clicked, removed } =
            row_ui(ui, name, rig.scene.clip.as_deref() == Some(name), rig.clips.contains_key(name));
        let edited = session.document.rig();
        if removed {
            edited.clips.remove(name);
            edited.scene.clip.take_if(|clip| clip == name);
        } else if clicked {
            edited.scene.clip = Some(name.to_owned());
        }
    }
    if ui.small_button("Add Clips…").clicked() {
        session.ask_for_clips();
    }
}
