//! Labels, hints, text boxes and numbers: the parts of a row.

use eframe::egui::{self, Response, Ui, vec2};
use rigsmith_core::internal::document::{Fix, fix_of};
use rigsmith_core::{Problem, ProblemKind};

use super::theme;

/// True when its button is pressed.
pub fn problem_ui(ui: &mut Ui, problem: &Problem, with_path: bool) -> bool {
    let color = if problem.is_error() { theme::ERROR } else { theme::WARNING };
    let shown = theme::callout(color).show(ui, |ui| {
        ui.set_width(ui.available_width());
        if with_path {
            ui.weak(problem.path());
        }
        ui.add(egui::Label::new(problem.message()).wrap());
        let label = fix_of(problem).map(|fix| match fix {
            Fix::FillHoldChain(_) | Fix::FillContactChain(_) => "Fill the Chain".to_owned(),
            Fix::DisableHold(slot) => format!("Turn {} Off", slot.label()),
            Fix::Reset if problem.kind() == ProblemKind::UnknownKey => "Remove the Key".to_owned(),
            Fix::Reset => "Reset It".to_owned(),
            Fix::HideGrip(_) => "Take It Out of the Scene".to_owned(),
            Fix::ConfirmRoles(roles) if roles.len() == 1 => "Confirm the Role".to_owned(),
            Fix::ConfirmRoles(_) => "Confirm the Roles".to_owned(),
            Fix::AutoSetup => "Set It Up Again".to_owned(),
        });
        label.is_some_and(|label| ui.button(label).clicked())
    });
    shown.inner
}

pub fn label_ui(ui: &mut Ui, label: &str) -> Response {
    let layout = egui::Layout::left_to_right(egui::Align::Center);
    let cell = ui.allocate_ui_with_layout(vec2(theme::LABEL_WIDTH, theme::ROW_HEIGHT), layout, |ui| {
        ui.set_width(theme::LABEL_WIDTH);
        ui.add(egui::Label::new(label).truncate())
    });
    cell.inner
}

/// As much of a name's end as fits a width. Bones differ at the end: `mixamorig:LeftHandIndex1`, `DEF-thumb.01.L`.
pub fn name_end(ui: &Ui, name: &str, width: f32) -> String {
    let font = egui::TextStyle::Button.resolve(ui.style());
    let fits = |text: &String| ui.painter().layout_no_wrap(text.clone(), font.clone(), theme::TEXT).size().x <= width;
    let whole = name.to_owned();
    if fits(&whole) {
        return whole;
    }
    // A part of a namespace says nothing, so all of it goes first.
    let short = name.rsplit([':', '|']).next().filter(|short| !short.is_empty()).unwrap_or(name);
    let from = |start: usize| format!("…{}", &short[start..]);
    let starts: Vec<usize> = short.char_indices().map(|(start, _)| start).collect();
    let first = starts.partition_point(|&start| !fits(&from(start)));
    from(starts.get(first).copied().unwrap_or(short.len()))
}

/// A text that is changed only when the typing ends, as a name that other fields refer to must be. Returns the new
/// text then, unless it is empty or the same.
pub fn name_ui(ui: &mut Ui, name: &str) -> (Response, Option<String>) {
    let id = ui.scope_id().with(("name", name));
    let mut text: String = ui.data(|data| data.get_temp(id)).unwrap_or_else(|| name.to_owned());
    let response = ui.add(egui::TextEdit::singleline(&mut text).id(id).desired_width(ui.available_width()));
    if response.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, text.clone()));
    } else {
        ui.data_mut(|data| data.remove::<String>(id));
    }
    let done = Some(text.trim().to_owned()).filter(|text| response.lost_focus() && !text.is_empty() && text != name);
    (response, done)
}

/// A row that only reports.
pub fn readout_ui(ui: &mut Ui, label: &str, text: &str, color: egui::Color32) {
    ui.horizontal(|ui| {
        label_ui(ui, label);
        ui.add(egui::Label::new(egui::RichText::new(text).color(color)).truncate());
    });
}

/// Under a list that stops short, says how much it leaves out, and how to see that.
pub fn more_ui(ui: &mut Ui, left_out: usize, mend: &str) {
    if left_out > 0 {
        ui.weak(format!("And {left_out} more. {mend}"));
    }
}

pub fn hint_ui(ui: &mut Ui, color: egui::Color32, text: &str) {
    theme::callout(color).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.add(egui::Label::new(text).wrap());
    });
}

/// The last two folders of a file's path: enough to tell files of one name apart.
pub fn folder_note(path: &std::path::Path) -> String {
    let folders: Vec<_> = rigsmith_core::internal::files::folder_of(path).iter().collect();
    folders[folders.len().saturating_sub(2)..].iter().collect::<std::path::PathBuf>().display().to_string()
}

/// A number that is shown `factor` times as large as it is stored, and left exactly as it is until it is edited.
pub fn drag<'a>(value: &'a mut f32, factor: f32, unit: &'a str) -> egui::DragValue<'a> {
    let access = move |new: Option<f64>| {
        if let Some(new) = new.map(|new| (new / f64::from(factor)) as f32).filter(|new| new.is_finite()) {
            *value = new;
        }
        // What would be shown as -0.0 is shown as 0.
        Some(f64::from(*value) * f64::from(factor)).filter(|shown| !(-5e-3..=0.0).contains(shown)).unwrap_or(0.0)
    };
    egui::DragValue::from_get_set(access).suffix(unit).clamp_existing_to_range(false).max_decimals(2)
}

/// Adds a number that takes its share of what is left of the row.
pub fn filled(ui: &mut Ui, shares: usize, number: egui::DragValue) -> Response {
    let gaps = ui.spacing().item_spacing.x * (shares - 1) as f32;
    ui.add_sized([(ui.available_width() - gaps) / shares as f32, theme::ROW_HEIGHT], number)
}

pub fn triple(ui: &mut Ui, values: &mut [f32; 3], factor: f32, unit: &str) -> Response {
    ui.spacing_mut().item_spacing.x = 3.0;
    ui.spacing_mut().button_padding.x = 2.0;
    let [x, y, z] = values;
    let mut add = |value, shares| filled(ui, shares, drag(value, factor, unit).speed(0.2).max_decimals(1));
    add(x, 3) | add(y, 2) | add(z, 1)
}

/// Names a lane of the timeline, to the left of what `ui` shows of it.
pub fn lane_label_ui(ui: &Ui, lane: egui::Rect, text: &str) {
    const GAP: f32 = 6.0;
    const SIZE: f32 = 10.0;
    let place = egui::pos2(ui.clip_rect().left() - GAP, lane.center().y);
    let font = egui::FontId::proportional(SIZE.min(lane.height()));
    ui.ctx().layer_painter(ui.layer_id()).text(place, egui::Align2::RIGHT_CENTER, text, font, theme::TEXT);
}
