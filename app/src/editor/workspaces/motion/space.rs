//! A blend's inputs in their space. They can be dragged, and so can the place that plays.

use std::collections::BTreeMap;

use eframe::egui::{self, Color32, Pos2, Rect, Sense, Stroke, Ui};
use glam::Vec2;
use rigsmith_core::internal::actions::{Action, ActionKind, MAX_INPUTS, Parameter, Space};

use crate::editor::widgets::buttons::named;
use crate::editor::widgets::theme;

/// The rig's parameters, and the values that the preview gives them.
pub type Parameters<'a> = (&'a BTreeMap<String, Parameter>, &'a mut BTreeMap<String, f32>);

/// `aim` is where an aim node is now, in degrees.
pub fn space_ui(action: &mut Action, (known, values): Parameters, aim: Vec2, ui: &mut Ui) {
    let is_line = action.kind == ActionKind::Blend1d;
    let is_aim = action.kind == ActionKind::Aim;
    let axes = [
        if is_aim { None } else { action.parameter.as_ref() },
        if is_aim || is_line { None } else { action.parameter_y.as_ref() },
    ];
    let axes = axes.map(|name| known.get_key_value(name?));
    let flat = if is_line { Vec2::X } else { Vec2::ONE };
    let points: Vec<Vec2> = action.inputs.iter().take(MAX_INPUTS).map(|input| Vec2::from(input.at) * flat).collect();
    let value = |axis: Option<(&String, &Parameter)>| {
        axis.map_or(action.amount, |(name, parameter)| *values.get(name).unwrap_or(&parameter.value))
    };
    let place = if is_aim { aim } else { Vec2::from(axes.map(value)) * flat };

    let size = egui::vec2(ui.available_width(), if is_line { 56.0 } else { 170.0 });
    let (rect, response) = ui.allocate_exact_size(size, Sense::click_and_drag());
    let response = named(response, "Blend Space");
    let ends = [|parameter: &Parameter| parameter.min, |parameter: &Parameter| parameter.max]
        .map(|end| Vec2::from(axes.map(|axis| axis.map_or(0.0, |(_, parameter)| end(parameter)))));
    let all = points.iter().chain(&ends).filter(|point| point.is_finite());
    let fitted = all.fold((Vec2::MAX, Vec2::MIN), |(low, high), &point| (low.min(point), high.max(point)));
    // The scale stays as it is while an input is dragged, or the input would run away from the pointer.
    let kept = if ui.ctx().dragged_id().is_some() { ui.data(|data| data.get_temp(response.id)) } else { None };
    let (low, high): (Vec2, Vec2) = kept.unwrap_or(fitted);
    ui.data_mut(|data| data.insert_temp(response.id, (low, high)));
    let middle = low.midpoint(high);
    let span = Vec2::select((high - low).cmpgt(Vec2::ZERO), high - low, Vec2::ONE);
    // An aim to the left lies to the left.
    let scale = Vec2::new(if is_aim { -1.0 } else { 1.0 } * (size.x - 70.0), 44.0 - size.y) / span;
    let centre = rect.center() + egui::vec2(0.0, 4.0);
    let on_screen = |point: Vec2| centre + egui::Vec2::from(((point - middle) * scale).to_array());
    let in_space = |place: Pos2| (middle + Vec2::new(place.x - centre.x, place.y - centre.y) / scale) * flat;
    let rounded = |point: Vec2| (point * 100.0).round() / 100.0;

    let painter = ui.painter_at(rect);
    painter.rect_filled(rect, 4.0, theme::WELL);
    let origin = on_screen(Vec2::ZERO);
    painter.hline(rect.x_range(), origin.y, Stroke::new(1.0, theme::LINE));
    if !is_line {
        painter.vline(origin.x, rect.y_range(), Stroke::new(1.0, theme::LINE));
    }
    let weights = Space::new(points.clone()).weights(place);
    for (index, (input, &point)) in action.inputs.iter_mut().zip(&points).enumerate() {
        let at = on_screen(point);
        // A bare number is what egui gives the response's tooltips.
        let id = response.id.with(("input", index));
        let grip = ui.interact(Rect::from_center_size(at, egui::Vec2::splat(12.0)), id, Sense::drag());
        let grip = named(grip, &format!("Place of Input {}", index + 1)).on_hover_cursor(egui::CursorIcon::Grab);
        if grip.drag_delta() != egui::Vec2::ZERO
            && let Some(pointer) = grip.interact_pointer_pos()
        {
            input.at = rounded(in_space(rect.clamp(pointer))).to_array();
        }
        painter.circle_filled(at, 4.0 + 12.0 * weights[index].sqrt(), theme::ACCENT.gamma_multiply(0.3));
        painter.circle_filled(at, 4.0, if grip.hovered() { Color32::WHITE } else { theme::ACCENT });
        let label = painter.layout_no_wrap(input.source.clone(), egui::FontId::proportional(10.5), theme::TEXT);
        let left = (at.x - 0.5 * label.size().x).min(rect.right() - label.size().x - 3.0).max(rect.left() + 3.0);
        painter.galley(egui::pos2(left, at.y - 21.0), label, theme::TEXT);
    }
    let ring = on_screen(place);
    painter.circle_stroke(ring, 7.0, Stroke::new(2.0, theme::WARNING));
    if is_aim {
        return drop(response.on_hover_text("The ring follows the aim target. Drag a dot to say where its pose aims."));
    }
    // Over the inputs, since it often lies on one.
    let handle =
        ui.interact(Rect::from_center_size(ring, egui::Vec2::splat(18.0)), response.id.with("ring"), Sense::drag());
    let response = (response | named(handle, "Blend Place"))
        .on_hover_text("Drag the ring to play the blend there, or a dot to move that input.");
    if (response.dragged() || response.clicked())
        && let Some(pointer) = ui.ctx().pointer_interact_pos()
    {
        for (axis, value) in axes.into_iter().zip(rounded(in_space(pointer)).to_array()) {
            values.extend(axis.map(|(name, parameter)| (name.clone(), value.min(parameter.max).max(parameter.min))));
        }
    }
}
