//! The Layers workspace: a list of live controls, and under it the selected item's settings or the compiled order.

mod add;
mod entry;
mod examples;
mod fields;
mod list;
mod machine;
mod order;
mod sources;
mod targets;
mod viewport;

use eframe::egui::{self, Ui};
use rigsmith_core::internal::layers::{BoundLayers, LayerEntry, Layers, OwnLayer, Playing};
use rigsmith_core::internal::model::JointId;

use crate::editor::session::form::Form;
use crate::editor::session::{BoneTarget, Session};
use crate::editor::view::{Overlay, Spot, Subject};
use crate::editor::widgets::fields::hint_ui;
use crate::editor::widgets::theme;
use crate::editor::workspaces::workspace::{Tab, Workspace, is_under, whole_character};

pub const TAB: Tab = Tab::new::<State>("Layers", "Toggles and states on top of the animation");

#[derive(Default)]
pub struct State {
    selected: Option<Item>,
    shows_order: bool,
    /// The shape of "Who decides?".
    asked: Option<usize>,
    /// The name of the layer whose states are listed in the order.
    opened: Option<String>,
}

impl Workspace for State {
    fn panel_ui(&mut self, session: &mut Session, ui: &mut Ui) {
        panel_ui(self, session, ui);
    }

    fn reveal(&mut self, _: &mut Session, path: &str) -> bool {
        ["layers", "scene.layers"].iter().any(|section| is_under(path, section))
    }

    fn subject(&self, session: &Session) -> Option<Subject> {
        viewport::subject(session).or_else(|| whole_character(session, None))
    }

    fn overlay(&mut self, session: &mut Session, overlay: &mut Overlay, _: bool) {
        viewport::overlay(session, overlay);
    }

    fn status(&self, session: &Session) -> String {
        viewport::status(self, session)
    }

    fn handles(&self, _: &Session) -> Vec<Spot> {
        Vec::new()
    }
}

/// A merged set by its place, or with `None` the character's own.
type Set = Option<usize>;

/// A row of the list.
#[derive(Clone, Debug, PartialEq)]
enum Item {
    Entry(Set, usize),
    Parameter(Set, String),
    Layer(Set, usize),
    Merged(usize),
}

/// The bone of a touch trigger.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BoneField(Set, usize);

impl BoneTarget for BoneField {
    fn label(&self) -> String {
        "the touch trigger".to_owned()
    }

    fn assign(&self, session: &mut Session, joint: Option<JointId>) {
        let key = session.key_for(joint);
        let Self(set, index) = *self;
        if let Some(entry) = entry_mut(&mut session.document.rig().layers, set, index) {
            entry.touch.bone = key;
        }
    }
}

fn set_path(set: Set) -> String {
    set.map_or("layers".to_owned(), |index| format!("layers.merged.{index}"))
}

/// `None` here and below when an undo has taken the item away.
fn entry_mut(layers: &mut Layers, set: Set, index: usize) -> Option<&mut LayerEntry> {
    layers.parts_mut(set)?.entries.get_mut(index)
}

fn layer_mut(layers: &mut Layers, set: Set, index: usize) -> Option<&mut OwnLayer> {
    layers.parts_mut(set)?.own.get_mut(index)
}

/// The layers that the viewport shows.
fn live(session: &Session) -> (&BoundLayers, &Playing) {
    let preview = &session.player.preview;
    (&preview.bound().layers, &preview.state().layers.playing)
}

/// What the settings of an item are drawn with.
struct Panel<'a> {
    state: &'a mut State,
    session: &'a mut Session,
    form: Form,
}

fn panel_ui(state: &mut State, session: &mut Session, ui: &mut Ui) {
    add::buttons_ui(state, session, ui);
    let mut panel = Panel { form: Form::new(session), state, session };
    if panel.session.document.rig().layers == Layers::default() {
        let text = "Layers show and hide objects, and set shapes and materials. Stage Examples makes some entries \
                    from what this model has.";
        hint_ui(ui, theme::ACCENT, text);
    } else {
        ui.separator();
        list::list_ui(panel.state, panel.session, ui);
        panel.form.problems_ui(ui, "layers.own");
    }
    ui.separator();
    ui.horizontal(|ui| {
        let shows_order = &mut panel.state.shows_order;
        for (label, value) in [("Settings", false), ("Order", true)] {
            let tab = egui::Button::new(label).selected(*shows_order == value).min_size(egui::vec2(90.0, 22.0));
            if ui.add(tab).clicked() {
                *shows_order = value;
            }
        }
    });
    let selected = panel.state.selected.clone();
    ui.push_id(format!("{selected:?}"), |ui| match selected {
        _ if panel.state.shows_order => order::order_ui(panel.state, panel.session, ui),
        Some(Item::Entry(set, index)) => panel.entry_ui(ui, set, index),
        Some(Item::Parameter(set, name)) => panel.parameter_ui(ui, set, &name),
        Some(Item::Layer(set, index)) => panel.layer_ui(ui, set, index),
        Some(Item::Merged(index)) => panel.merged_ui(ui, index),
        None => _ = ui.weak("Add an entry, or click a name in the list."),
    });
    panel.form.finish(panel.session);
}
