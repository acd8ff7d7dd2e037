//! The buttons of a workspace's panel, found and pressed as a screen reader would. The panel is laid out unseen, with
//! every section and menu open, and its accessibility tree is read. So a new button is in the palette by itself.

use std::collections::HashMap;

use eframe::egui::accesskit::{Action, ActionRequest, Node, NodeId, Role, TreeId};
use eframe::egui::{self, Event, Id, LayerId, Pos2, RawInput, Rect, Ui, WidgetRects};

use super::Editor;
use crate::editor::session::{Document, Session};
use crate::editor::widgets::sections::with_folds;
use crate::editor::widgets::theme;
use crate::editor::workspaces::{Workspace, WorkspaceId};

/// Of the unseen panel, in points: high enough that nothing is scrolled out of it.
const PANEL_SIZE: egui::Vec2 = egui::vec2(400.0, 50_000.0);

pub struct PanelButton {
    pub workspace: WorkspaceId,
    /// With its menu before it, and its section after it if another has the same words.
    pub label: String,
}

struct Found {
    label: String,
    /// The title of the last section above it.
    section: String,
    id: Id,
}

/// A workspace's panel, with the same ids wherever it is laid out.
pub fn panel_ui(workspace: WorkspaceId, state: &mut dyn Workspace, session: &mut Session, ui: &mut Ui) {
    let scope = egui::UiBuilder::new().scope_id(Id::unique(("panel", workspace.title())));
    ui.scope_builder(scope, |ui| state.panel_ui(session, ui));
}

/// A panel in a context of its own, which is never painted.
struct UnseenPanel<'a> {
    context: egui::Context,
    workspace: WorkspaceId,
    state: &'a mut dyn Workspace,
}

impl<'a> UnseenPanel<'a> {
    fn unfolded(workspace: WorkspaceId, state: &'a mut dyn Workspace) -> Self {
        let context = egui::Context::default();
        theme::apply(&context);
        context.enable_accesskit();
        context.memory_mut(|memory| memory.set_everything_is_visible(true));
        Self { context, workspace, state }
    }

    /// Lays it out as the window has it, since a workspace may note which of its sections are open.
    fn fold_as_in(mut self, window: &egui::Context, stand_in: &mut Session) {
        self.context.memory_mut(|memory| memory.set_everything_is_visible(false));
        self.context.data_mut(|data| data.clear());
        with_folds(&self.context, |folds| *folds = with_folds(window, |folds| folds.clone()));
        self.lay_out(stand_in, Vec::new());
    }

    /// Disabled, so that no tooltip opens: one cannot be placed beside a widget that has no size yet.
    fn measure(&mut self, stand_in: &mut Session) {
        let output = self.context.run_ui(input(Vec::new()), |ui| {
            ui.disable();
            panel_ui(self.workspace, self.state, stand_in, ui);
        });
        output.drop_without_applying_deltas();
    }

    fn lay_out(&mut self, session: &mut Session, events: Vec<Event>) -> HashMap<NodeId, Node> {
        let mut output = self.context.run_ui(input(events), |ui| panel_ui(self.workspace, self.state, session, ui));
        let tree = output.platform_output.accesskit_update.take();
        output.drop_without_applying_deltas();
        tree.into_iter().flat_map(|tree| tree.nodes).collect()
    }

    /// Those that are enabled and that their words tell apart. The rest belong to a row, as each bone's Pick does.
    fn buttons(&mut self, stand_in: &mut Session) -> Vec<Found> {
        // A menu's items cannot be pressed until it has measured itself.
        self.measure(stand_in);
        let nodes = self.lay_out(stand_in, Vec::new());
        let mut found =
            self.context.viewport(|pass| buttons_in(LayerId::background(), &pass.prev_pass.widgets, &nodes));
        let counts = count_labels(&found);
        for button in found.iter_mut().filter(|button| counts[&button.label] > 1 && !button.section.is_empty()) {
            button.label = format!("{} ({})", button.label, button.section);
        }
        let counts = count_labels(&found);
        found.retain(|button| counts[&button.label] == 1);
        found
    }
}

fn input(events: Vec<Event>) -> RawInput {
    RawInput { screen_rect: Some(Rect::from_min_size(Pos2::ZERO, PANEL_SIZE)), events, ..RawInput::default() }
}

fn count_labels(buttons: &[Found]) -> HashMap<String, usize> {
    let mut counts = HashMap::new();
    buttons.iter().for_each(|button| *counts.entry(button.label.clone()).or_default() += 1);
    counts
}

/// In the order in which they are drawn, with a menu's items in its place.
fn buttons_in(layer: LayerId, widgets: &WidgetRects, nodes: &HashMap<NodeId, Node>) -> Vec<Found> {
    let mut found = Vec::new();
    let mut section = "";
    for widget in widgets.get_layer(layer) {
        let Some(node) = nodes.get(&widget.id.accesskit_id()).filter(|node| !node.is_disabled()) else { continue };
        let beside = || nodes.get(node.labelled_by().first()?)?.value();
        let Some(label) = node.label().or_else(beside) else { continue };
        if node.role() == Role::DisclosureTriangle {
            section = label;
        } else if node.role() == Role::Button && node.supports_action(Action::Click) {
            let here = |label: String, id: Id| Found { label, section: section.to_owned(), id };
            match widgets.layer_ids().find(|menu| menu.id == widget.id.with("popup")) {
                None => found.push(here(label.to_owned(), widget.id)),
                Some(menu) => {
                    let title = label.trim_end_matches('…');
                    let items = buttons_in(menu, widgets, nodes).into_iter();
                    found.extend(items.map(|item| here(format!("{title}: {}", item.label), item.id)));
                }
            }
        }
    }
    found
}

/// A copy of the session. It takes whatever a panel does merely because it is shown or unfolded.
pub fn stand_in_for(session: &Session, context: &egui::Context) -> Option<Session> {
    let mut stand_in = Session::new(Document::new(session.document.project.clone()), context.clone())?;
    stand_in.player.preview = session.player.preview.clone();
    stand_in.selected_bone = session.selected_bone;
    stand_in.handle.clone_from(&session.handle);
    Some(stand_in)
}

impl Editor {
    pub(super) fn panel_buttons(&mut self, workspace: WorkspaceId, stand_in: &mut Session) -> Vec<PanelButton> {
        let mut panel = UnseenPanel::unfolded(workspace, self.workspaces.by_id(workspace));
        let found = panel.buttons(stand_in);
        panel.fold_as_in(&self.context, stand_in);
        found.into_iter().map(|Found { label, .. }| PanelButton { workspace, label }).collect()
    }

    /// Goes to the button's workspace, and presses it.
    pub(super) fn press(&mut self, &PanelButton { workspace, ref label }: &PanelButton) {
        if workspace != self.workspaces.current_id {
            self.enter(workspace);
        }
        let Some(session) = &mut self.session else { return };
        let Some(mut stand_in) = stand_in_for(session, &self.context) else { return };
        let mut panel = UnseenPanel::unfolded(workspace, self.workspaces.current());
        match panel.buttons(&mut stand_in).into_iter().find(|button| button.label == *label) {
            Some(button) => {
                let target_node = button.id.accesskit_id();
                let click = ActionRequest { action: Action::Click, target_tree: TreeId::ROOT, target_node, data: None };
                panel.lay_out(session, vec![Event::AccessKitActionRequest(click)]);
            }
            None => self.notice = format!("{label} does not apply to what is selected in {}.", workspace.title()),
        }
        // The click may have selected something that the first copy lacks.
        let mut stand_in = stand_in_for(session, &self.context).unwrap_or(stand_in);
        panel.fold_as_in(&self.context, &mut stand_in);
    }
}
