//! The tree of bones, and the lists of props, grips and clips.

use eframe::egui::{self, Ui};

use crate::core::model::{Humanoid, Skeleton};
use crate::editor::dialogs::Purpose;
use crate::editor::form::section_ui;
use crate::editor::icons::Icon;
use crate::editor::{Session, Workspace, theme};

/// A deep chain of fingers must still fit the panel.
const INDENT: f32 = 7.0;
const MAX_INDENTS: usize = 12;
const BONE_ROW: f32 = 18.0;

pub fn panel_ui(session: &mut Session, ui: &mut Ui) {
    ui.add_space(6.0);
    let search =
        ui.add(egui::TextEdit::singleline(&mut session.search).hint_text("Search").desired_width(f32::INFINITY));
    search.widget_info(|| egui::WidgetInfo::labeled(egui::Role::TextInput, true, "Search"));
    let wanted = session.search.to_lowercase();
    let matches = |name: &str| name.to_lowercase().contains(&wanted);
    egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
        ui.spacing_mut().item_spacing.y = 1.0;
        section_ui(ui, "Props", true, |ui| props_ui(session, &matches, ui));
        section_ui(ui, "Grips", true, |ui| grips_ui(session, &matches, ui));
        section_ui(ui, "Clips", session.document.solver.clip_names().count() <= 12, |ui| {
            clips_ui(session, &matches, ui)
        });
        section_ui(ui, "Skeleton", true, |ui| {
            let project = &session.document.project;
            let tree = Tree { skeleton: project.skeleton(), roles: project.roles(), selected: session.selected_bone };
            if let Some(joint) = tree.ui(&wanted, ui) {
                session.click_bone(joint);
            }
        });
    });
}

/// A line of a list. Returns whether it was clicked, and whether its remove button was.
fn row_ui(ui: &mut Ui, name: &str, is_selected: bool, is_removable: bool) -> (bool, bool) {
    let row = ui.horizontal(|ui| {
        let width = ui.available_width() - if is_removable { 22.0 } else { 0.0 };
        let label = ui.allocate_ui_with_layout(
            egui::vec2(width, theme::ROW_HEIGHT),
            egui::Layout::top_down_justified(egui::Align::LEFT),
            |ui| ui.selectable_label(is_selected, name),
        );
        (
            label.inner.clicked(),
            is_removable
                && Icon::Remove.button(ui, &format!("Remove {name}")).on_hover_text("Remove it from the rig").clicked(),
        )
    });
    row.inner
}

fn props_ui(session: &mut Session, matches: &dyn Fn(&str) -> bool, ui: &mut Ui) {
    let rig = session.document.bound.clone();
    for name in rig.posables.keys().filter(|name| matches(name)) {
        let (clicked, removed) = row_ui(ui, name, session.poser.posable.as_ref() == Some(name), true);
        if removed {
            session.document.rig().posables.remove(name);
            session.document.rig().grips.retain(|_, grip| grip.posable != *name);
        } else if clicked {
            crate::editor::workspaces::poser::select_posable(session, name);
            session.later(|editor| editor.enter(Workspace::Poser));
        }
    }
    if ui.small_button("Add Props…").clicked() {
        session.later(|editor| editor.ask_path(Purpose::AddProps));
    }
}

fn grips_ui(session: &mut Session, matches: &dyn Fn(&str) -> bool, ui: &mut Ui) {
    let rig = session.document.bound.clone();
    for name in rig.grips.keys().filter(|name| matches(name)) {
        let (clicked, removed) = row_ui(ui, name, rig.scene.grips.contains(name), true);
        if removed {
            session.document.rig().grips.remove(name);
            session.document.rig().scene.grips.retain(|own| own != name);
        } else if clicked {
            crate::editor::workspaces::poser::select_grip(session, name);
            session.later(|editor| editor.enter(Workspace::Poser));
        }
    }
    if rig.grips.is_empty() {
        ui.weak("The Poser makes them.");
    }
}

fn clips_ui(session: &mut Session, matches: &dyn Fn(&str) -> bool, ui: &mut Ui) {
    let (rig, solver) = (session.document.bound.clone(), session.document.solver.clone());
    // One that cannot be played is listed too, so that it can be removed.
    let broken = rig.clips.keys().map(String::as_str).filter(|name| solver.clip_names().all(|own| own != *name));
    for name in solver.clip_names().chain(broken).filter(|name| matches(name)) {
        let (clicked, removed) =
            row_ui(ui, name, rig.scene.clip.as_deref() == Some(name), rig.clips.contains_key(name));
        let own = session.document.rig();
        if removed {
            own.clips.remove(name);
            own.scene.clip.take_if(|clip| clip == name);
        } else if clicked {
            own.scene.clip = Some(name.to_owned());
        }
    }
    if ui.small_button("Add Clips…").clicked() {
        session.later(|editor| editor.ask_path(Purpose::AddClips));
    }
}

struct Tree<'a> {
    skeleton: &'a Skeleton,
    roles: Humanoid,
    selected: Option<usize>,
}

impl Tree<'_> {
    /// Returns the bone that was clicked. A search shows its matches as a flat list.
    fn ui(&self, wanted: &str, ui: &mut Ui) -> Option<usize> {
        let (skeleton, mut joint, mut clicked) = (self.skeleton, 0, None);
        let id = ui.scope_id();
        let revealed = self.selected.filter(|_| ui.data(|data| data.get_temp(id)) != Some(self.selected));
        ui.data_mut(|data| data.insert_temp(id, self.selected));
        while joint < skeleton.len() {
            let (name, fold_id) = (skeleton.label(joint), id.with(joint));
            let has_children = skeleton.subtree(joint).len() > 1 && wanted.is_empty();
            // Fingers and faces start folded.
            let starts_open = !matches!(
                self.roles.role_of(joint),
                Some(crate::core::model::Role::Hand(_) | crate::core::model::Role::Head)
            );
            let mut is_open = ui.data(|data| data.get_temp(fold_id)).unwrap_or(starts_open);
            is_open |= revealed.is_some_and(|own| own != joint && skeleton.carries(joint, own));
            let is_shown = ui.is_rect_visible(egui::Rect::from_min_size(ui.cursor().min, egui::vec2(1.0, BONE_ROW)))
                || revealed == Some(joint);
            if !name.to_lowercase().contains(wanted) {
            } else if is_shown {
                ui.horizontal(|ui| {
                    (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (0.0, 3.0);
                    ui.add_space(if wanted.is_empty() {
                        INDENT * skeleton.ancestors(joint).take(MAX_INDENTS).count() as f32
                    } else {
                        0.0
                    });
                    let (_, arrow) = ui.allocate_exact_size(egui::vec2(12.0, 12.0), egui::Sense::click());
                    if has_children {
                        egui::collapsing_header::paint_default_icon(
                            ui,
                            f32::from(is_open),
                            &arrow.clone().with_new_rect(arrow.rect.shrink(2.0)),
                        );
                        is_open ^= arrow.clicked();
                    }
                    crate::editor::form::named(arrow, &format!("Fold {name}"));
                    let role = self.roles.role_of(joint);
                    let text =
                        egui::RichText::new(&name).color(if role.is_some() { theme::TEXT } else { theme::FAINT });
                    let response = ui.selectable_label(self.selected == Some(joint), text);
                    if revealed == Some(joint) {
                        response.scroll_to_me(None);
                    }
                    if response.on_hover_text(role.map_or("No role".to_owned(), |role| role.label())).clicked() {
                        clicked = Some(joint);
                    }
                });
            } else {
                ui.allocate_space(egui::vec2(1.0, theme::ROW_HEIGHT));
            }
            ui.data_mut(|data| data.insert_temp(fold_id, is_open));
            joint = if has_children && !is_open { skeleton.subtree(joint).end } else { joint + 1 };
        }
        clicked
    }
}
