//! Every colour and measure of the editor.

use eframe::egui::{self, Color32, CornerRadius, FontId, Margin, Stroke, TextStyle, vec2};

pub const ACCENT: Color32 = Color32::from_rgb(86, 156, 246);
pub const GOOD: Color32 = Color32::from_rgb(104, 204, 128);
pub const WARNING: Color32 = Color32::from_rgb(240, 184, 72);
pub const ERROR: Color32 = Color32::from_rgb(242, 102, 96);
pub const GHOST: Color32 = Color32::from_rgb(190, 150, 250);
pub const PEACH: Color32 = Color32::from_rgb(250, 150, 90);
pub const PINK: Color32 = Color32::from_rgb(240, 130, 200);
pub const TEAL: Color32 = Color32::from_rgb(70, 200, 190);
pub const BONE: Color32 = Color32::from_rgb(150, 196, 232);
pub const TEXT: Color32 = Color32::from_rgb(224, 227, 233);
pub const FAINT: Color32 = Color32::from_rgb(146, 152, 164);
pub const LINE: Color32 = Color32::from_rgb(58, 62, 72);
pub const WELL: Color32 = Color32::from_rgb(23, 25, 29);
/// Behind text that lies over the picture.
pub const VEIL: Color32 = Color32::from_rgba_premultiplied(17, 18, 22, 205);
const PANEL: Color32 = Color32::from_rgb(35, 37, 43);
const BAR: Color32 = Color32::from_rgb(28, 30, 35);
const CONTROL: Color32 = Color32::from_rgb(53, 57, 66);
const SELECTED: Color32 = Color32::from_rgb(48, 98, 168);

/// The width of a field's label, and the height of its row.
pub const LABEL_WIDTH: f32 = 124.0;
pub const ROW_HEIGHT: f32 = 20.0;

pub fn apply(context: &egui::Context) {
    context.set_theme(egui::Theme::Dark);
    context.all_styles_mut(|style| {
        for (kind, size) in
            [(TextStyle::Body, 13.0), (TextStyle::Button, 13.0), (TextStyle::Small, 11.5), (TextStyle::Heading, 17.0)]
        {
            style.text_styles.insert(kind, FontId::proportional(size));
        }
        style.spacing.item_spacing = vec2(6.0, 4.0);
        style.spacing.button_padding = vec2(7.0, 2.0);
        style.spacing.interact_size.y = ROW_HEIGHT;
        style.spacing.indent = 12.0;
        style.spacing.scroll = egui::style::ScrollStyle::thin();
        style.interaction.selectable_labels = false;
        let visuals = &mut style.visuals;
        visuals.panel_fill = PANEL;
        visuals.window_fill = PANEL;
        visuals.extreme_bg_color = WELL;
        visuals.selection.bg_fill = SELECTED;
        visuals.selection.stroke = Stroke::new(1.0, Color32::WHITE);
        visuals.weak_text_color = Some(FAINT);
        visuals.slider_trailing_fill = true;
        visuals.indent_has_left_vline = false;
        let widgets = &mut visuals.widgets;
        widgets.noninteractive.bg_stroke.color = LINE;
        widgets.inactive.bg_fill = CONTROL;
        widgets.inactive.weak_bg_fill = CONTROL;
        for widget in [
            &mut widgets.noninteractive,
            &mut widgets.inactive,
            &mut widgets.hovered,
            &mut widgets.active,
            &mut widgets.open,
        ] {
            widget.fg_stroke.color = TEXT;
            widget.corner_radius = CornerRadius::same(4);
        }
    });
}

/// The frame of the bars along the top and the bottom.
pub fn bar() -> egui::Frame {
    egui::Frame::new().fill(BAR).inner_margin(Margin::symmetric(8, 4))
}

pub fn dialog() -> egui::Frame {
    egui::Frame::new().fill(PANEL).stroke(Stroke::new(1.0, LINE)).corner_radius(8).inner_margin(18)
}

/// A box round a hint or a problem.
pub fn callout(color: Color32) -> egui::Frame {
    egui::Frame::new()
        .fill(color.gamma_multiply(0.12))
        .stroke(Stroke::new(1.0, color.gamma_multiply(0.5)))
        .corner_radius(4)
        .inner_margin(6)
}

/// A box over the picture.
pub fn floating() -> egui::Frame {
    egui::Frame::new().fill(VEIL).corner_radius(6).inner_margin(Margin::symmetric(6, 4))
}

/// The button that a panel or a dialog leads to.
pub fn primary(label: &str) -> egui::Button<'_> {
    egui::Button::new(egui::RichText::new(label).color(Color32::WHITE)).fill(SELECTED)
}
