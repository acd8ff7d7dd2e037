//! The tree of bones. It is painted row by row, and only where it can be seen, because it may have thousands.

use std::collections::HashMap;

use eframe::egui::{self, Id, Rect, Sense, Ui, vec2};
use rigsmith_core::internal::model::{Humanoid, JointId, Role, Skeleton};

use super::buttons::named;
use super::fields::name_end;
use super::theme;

/// A deep chain of fingers must still fit the panel.
const INDENT: f32 = 7.0;
const MAX_INDENTS: usize = 12;
const ARROW_WIDTH: f32 = 12.0;
/// Between a row's edge and its name.
const PADDING: f32 = 3.0;

pub struct Tree<'a> {
    skeleton: &'a Skeleton,
    /// For each joint.
    roles: Vec<Option<Role>>,
    selected: Option<JointId>,
}

#[derive(Clone, Default)]
struct State {
    /// Whether each joint that has been folded or unfolded is open.
    folds: HashMap<JointId, bool>,
    selected: Option<JointId>,
}

impl<'a> Tree<'a> {
    pub fn new(skeleton: &'a Skeleton, humanoid: &Humanoid, selected: Option<JointId>) -> Self {
        let mut roles = vec![None; skeleton.len()];
        for (&role, &joint) in &humanoid.joints {
            roles.get_mut(joint.index()).into_iter().for_each(|first| *first = first.or(Some(role)));
        }
        Self { skeleton, roles, selected }
    }

    /// Returns the bone that was clicked. A search shows its matches as a flat list.
    pub fn ui(&self, wanted: &str, ui: &mut Ui) -> Option<JointId> {
        let skeleton = self.skeleton;
        let id = ui.scope_id().with("bones");
        let mut state: State = ui.data(|data| data.get_temp(id)).unwrap_or_default();
        // A bone that was picked in the viewport is unfolded and scrolled to.
        let revealed = self.selected.filter(|&joint| state.selected != Some(joint) && joint.index() < skeleton.len());
        state.selected = self.selected;
        state.folds.extend(revealed.into_iter().flat_map(|joint| skeleton.ancestors(joint)).map(|above| (above, true)));

        let rows = self.rows(&state, wanted);
        let step = theme::ROW_HEIGHT + ui.spacing().item_spacing.y;
        let (_, all) = ui.allocate_space(vec2(ui.available_width(), step * rows.len() as f32));
        let mut clicked = None;
        for (index, (joint, is_open)) in rows.into_iter().enumerate() {
            let mut row =
                Rect::from_min_size(all.min + vec2(0.0, step * index as f32), vec2(all.width(), theme::ROW_HEIGHT));
            if revealed == Some(joint) {
                ui.scroll_to_rect(row, None);
            }
            if !ui.is_rect_visible(row) {
                continue;
            }
            if wanted.is_empty() {
                row.min.x += INDENT * skeleton.ancestors(joint).take(MAX_INDENTS).count() as f32;
            }
            let name = skeleton.label(joint);
            let (arrow, rest) = row.split_left_right_at_x(row.left() + ARROW_WIDTH);
            if let Some(is_open) =
                is_open.filter(|&is_open| arrow_ui(&name, is_open, arrow, id.with((joint, "fold")), ui))
            {
                state.folds.insert(joint, !is_open);
            }
            clicked = clicked.or(self.name_ui(joint, name, rest, id.with(joint), ui).then_some(joint));
        }
        ui.data_mut(|data| data.insert_temp(id, state));
        clicked
    }

    /// The joints that are listed, and whether each is open if it can fold.
    fn rows(&self, state: &State, wanted: &str) -> Vec<(JointId, Option<bool>)> {
        let skeleton = self.skeleton;
        if !wanted.is_empty() {
            let matches = skeleton.joints().filter(|&joint| skeleton.label(joint).to_lowercase().contains(wanted));
            return matches.map(|joint| (joint, None)).collect();
        }
        let mut rows = Vec::new();
        let mut next = 0;
        while next < skeleton.len() {
            let joint = JointId::new(next);
            // Fingers and faces start folded.
            let starts_open = !matches!(self.roles[joint], Some(Role::Hand(_) | Role::Head));
            let below = skeleton.subtree(joint);
            let is_open = state.folds.get(&joint).copied().unwrap_or(starts_open);
            rows.push((joint, (below.len() > 1).then_some(is_open)));
            next += if is_open { 1 } else { below.len() };
        }
        rows
    }

    /// True when it is clicked.
    fn name_ui(&self, joint: JointId, name: String, rect: Rect, id: Id, ui: &Ui) -> bool {
        let response = named(ui.interact(rect, id, Sense::click()), &name);
        let role = self.roles[joint];
        let is_selected = self.selected == Some(joint);
        if is_selected || response.hovered() || response.has_focus() {
            let visuals = ui.style().interact_selectable(&response, is_selected);
            ui.painter().rect_filled(rect, visuals.corner_radius, visuals.weak_bg_fill);
        }
        let color = if role.is_some() || is_selected { theme::TEXT } else { theme::FAINT };
        let shown = name_end(ui, &name, rect.width() - 2.0 * PADDING);
        let text = ui.painter().layout_no_wrap(shown, egui::TextStyle::Button.resolve(ui.style()), color);
        ui.painter().galley(rect.left_center() + vec2(PADDING, -0.5 * text.size().y), text, color);
        let tip = |ui: &mut Ui| {
            ui.label(self.skeleton.label(joint));
            ui.weak(role.map_or("No role".to_owned(), |role| role.label()));
        };
        response.on_hover_ui(tip).clicked()
    }
}

/// True when it is clicked.
fn arrow_ui(name: &str, is_open: bool, rect: Rect, id: Id, ui: &mut Ui) -> bool {
    let response = named(ui.interact(rect, id, Sense::click()), &format!("Fold {name}"));
    let icon = response.clone().with_new_rect(Rect::from_center_size(rect.center(), egui::Vec2::splat(8.0)));
    egui::collapsing_header::paint_default_icon(ui, f32::from(is_open), &icon);
    response.clicked()
}
