//! The left panel: props, grips, clips and bones.

use eframe::egui::{self, Ui};
use rigsmith_core::internal::model::JointId;

use crate::editor::session::Session;
use crate::editor::widgets::bone_tree::Tree;
use crate::editor::widgets::icons::Icon;
use crate::editor::widgets::search::Search;
use crate::editor::widgets::sections::section_ui;
use crate::editor::widgets::theme;
use crate::editor::workspaces::poser;

/// The most of the panel's height that each list takes before it scrolls, so that the skeleton stays in sight.
const PROPS_SHARE: f32 = 0.11;
const GRIPS_SHARE: f32 = 0.11;
const CLIPS_SHARE: f32 = 0.27;
const REMOVE_WIDTH: f32 = 22.0;

#[derive(Clone, Copy)]
enum Item<'a> {
    Prop(&'a str),
    Grip(&'a str),
    Clip(&'a str),
    Bone(JointId),
}

/// A line of a list.
#[derive(Clone, Copy)]
struct Row<'a> {
    item: Item<'a>,
    name: &'a str,
    is_selected: bool,
    is_removable: bool,
}

enum Action<'a> {
    Choose(Item<'a>),
    Remove(Item<'a>),
}

pub fn panel_ui(session: &mut Session, poser: &mut poser::State, ui: &mut Ui) {
    ui.add_space(6.0);
    let field =
        ui.add(egui::TextEdit::singleline(&mut session.search).hint_text("Search").desired_width(f32::INFINITY));
    field.widget_info(|| egui::WidgetInfo::labeled(egui::Role::TextInput, true, "Search"));
    let search = Search::new(&session.search, &field);

    let rig = session.document.bound.clone();
    let solver = session.document.solver.clone();
    let props = rig.posables.keys().map(|name| Row {
        item: Item::Prop(name),
        name,
        is_selected: poser.posable.as_ref() == Some(name),
        is_removable: true,
    });
    let grips = rig.grips.keys().map(|name| Row {
        item: Item::Grip(name),
        name,
        is_selected: rig.scene.grips.contains(name),
        is_removable: true,
    });
    let is_no_clip = |name: &&str| solver.clip_names().all(|clip| clip != *name);
    // One that cannot be played is listed too, so that it can be removed. An action hides a clip of its name.
    let broken = rig.clips.keys().map(String::as_str).filter(is_no_clip);
    let clips = solver.action_names().filter(is_no_clip).chain(solver.clip_names()).chain(broken).map(|name| Row {
        item: Item::Clip(name),
        name,
        is_selected: rig.scene.clip.as_deref() == Some(name),
        is_removable: rig.clips.contains_key(name),
    });
    let lists: [Vec<Row>; 3] = [props.collect(), grips.collect(), clips.collect()];
    let skeleton = session.document.project.skeleton();
    let listed = lists.iter().flatten().map(|row| (row.item, row.name.to_owned()));
    let bones = skeleton.joints().map(|joint| (Item::Bone(joint), skeleton.label(joint)));
    let mut action = search.taken(listed.chain(bones)).map(Action::Choose);

    let [props, grips, clips] = &lists;
    let height = ui.available_height();
    egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
        ui.spacing_mut().item_spacing.y = 1.0;
        section_ui(ui, "Props", true, |ui| {
            ui.push_id("props", |ui| list_ui(props, &search, PROPS_SHARE * height, &mut action, ui));
            if ui.small_button("Add Props…").clicked() {
                session.ask_for_files(&poser::ADD_PROPS, poser::add_props);
            }
        });
        section_ui(ui, "Grips", true, |ui| {
            ui.push_id("grips", |ui| list_ui(grips, &search, GRIPS_SHARE * height, &mut action, ui));
            if grips.is_empty() {
                ui.weak("The Poser makes them.");
            }
        });
        section_ui(ui, "Clips", true, |ui| {
            ui.push_id("clips", |ui| list_ui(clips, &search, CLIPS_SHARE * height, &mut action, ui));
            if ui.small_button("Add Clips…").clicked() {
                session.ask_for_clips();
            }
        });
        section_ui(ui, "Skeleton", true, |ui| {
            let skeleton = session.document.project.skeleton();
            let roles = &session.player.preview.bound().humanoid;
            if let Some(joint) = Tree::new(skeleton, roles, session.selected_bone).ui(&search.wanted, ui) {
                action = Some(Action::Choose(Item::Bone(joint)));
            }
        });
    });
    match action {
        Some(Action::Choose(item)) => choose(session, poser, item),
        Some(Action::Remove(item)) => remove(session, item),
        None => {}
    }
}

/// The rows that match, which scroll once they are higher than `height`.
fn list_ui<'a>(rows: &[Row<'a>], search: &Search, height: f32, action: &mut Option<Action<'a>>, ui: &mut Ui) {
    let list = egui::ScrollArea::vertical().min_scrolled_height(height).max_height(height);
    list.auto_shrink([false, true]).show(ui, |ui| {
        for row in rows.iter().filter(|row| search.matches(row.name)) {
            ui.horizontal(|ui| row_ui(row, action, ui));
        }
    });
}

fn row_ui<'a>(&Row { item, name, is_selected, is_removable }: &Row<'a>, action: &mut Option<Action<'a>>, ui: &mut Ui) {
    let width = ui.available_width() - if is_removable { REMOVE_WIDTH } else { 0.0 };
    let label = ui.allocate_ui_with_layout(
        egui::vec2(width, theme::ROW_HEIGHT),
        egui::Layout::top_down_justified(egui::Align::LEFT),
        |ui| ui.selectable_label(is_selected, name),
    );
    if label.inner.clicked() {
        *action = Some(Action::Choose(item));
    }
    if is_removable
        && Icon::Remove.button(ui, &format!("Remove {name}")).on_hover_text("Remove it from the rig").clicked()
    {
        *action = Some(Action::Remove(item));
    }
}

fn choose(session: &mut Session, poser: &mut poser::State, item: Item) {
    match item {
        Item::Prop(name) => {
            poser::select_posable(poser, session, name);
            session.enter::<poser::State>();
        }
        Item::Grip(name) => {
            poser::select_grip(poser, session, name);
            session.enter::<poser::State>();
        }
        Item::Clip(name) => session.document.rig().scene.clip = Some(name.to_owned()),
        Item::Bone(joint) => session.click_bone(joint),
    }
}

fn remove(session: &mut Session, item: Item) {
    let rig = session.document.rig();
    match item {
        Item::Prop(name) => {
            rig.posables.remove(name);
            rig.grips.retain(|_, grip| grip.posable != name);
            rig.scene.grips.retain(|grip| rig.grips.contains_key(grip));
        }
        Item::Grip(name) => {
            rig.grips.remove(name);
            rig.scene.grips.retain(|shown| shown != name);
        }
        Item::Clip(name) => {
            rig.clips.remove(name);
            rig.events.markers.remove(name);
            rig.scene.clip.take_if(|clip| clip == name);
        }
        Item::Bone(_) => {}
    }
}
