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

pub use add::merge_rig;
pub use viewport::{overlay, status, subject};

use crate::core::layers::{BoundLayers, Playing};
use crate::core::rig::{LayerEntry, Layers, OwnLayer};
use crate::editor::form::{Form, hint_ui};
use crate::editor::{Session, theme};

#[derive(Default)]
pub struct State {
    selected: Option<Item>,
    shows_order: bool,
    /// The shape of "Who decides?".
    asked: Option<usize>,
    /// The name of the layer whose states are listed in the order.
    opened: Option<String>,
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

impl BoneField {
    pub fn label(self) -> String {
        "the touch trigger".to_owned()
    }

    pub fn assign(self, session: &mut Session, key: Option<String>) {
        if let Some(entry) = entry_mut(&mut session.document.rig().layers, self.0, self.1) {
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
    session: &'a mut Session,
    form: Form,
}

pub fn panel_ui(session: &mut Session, ui: &mut Ui) {
    add::buttons_ui(session, ui);
    let mut panel = Panel { form: Form::new(session), session };
    if panel.session.document.rig().layers == Layers::default() {
        let text = "Layers show and hide objects, and set shapes and materials. Stage Examples makes some entries \
                    from what this model has.";
        hint_ui(ui, theme::ACCENT, text);
    } else {
        ui.separator();
        list::list_ui(panel.session, ui);
        panel.form.problems_ui(ui, "layers.own");
    }
    ui.separator();
    ui.horizontal(|ui| {
        let shows_order = &mut panel.session.layers.shows_order;
        for (label, value) in [("Settings", false), ("Order", true)] {
            let tab = egui::Button::new(label).selected(*shows_order == value).min_size(egui::vec2(90.0, 22.0));
            if ui.add(tab).clicked() {
                *shows_order = value;
            }
        }
    });
    let selected = panel.session.layers.selected.clone();
    ui.push_id(format!("{selected:?}"), |ui| match selected {
        _ if panel.session.layers.shows_order => order::order_ui(panel.session, ui),
        Some(Item::Entry(set, index)) => panel.entry_ui(ui, set, index),
        Some(Item::Parameter(set, name)) => panel.parameter_ui(ui, set, &name),
        Some(Item::Layer(set, index)) => panel.layer_ui(ui, set, index),
        Some(Item::Merged(index)) => panel.merged_ui(ui, index),
        None => _ = ui.weak("Add an entry, or click a name in the list."),
    });
    panel.form.finish(panel.session);
}
