//! The transport and the scrub bar.

use eframe::egui::{self, Rect, Sense, Stroke, Ui, pos2, vec2};
use rigsmith_studio::corrections::FRAME_RATE;

use super::time_ruler::{Zoom, loop_range_ui, paint_frames, playhead_share};
use crate::editor::session::Session;
use crate::editor::widgets::fields::drag;
use crate::editor::widgets::icons::Icon;
use crate::editor::widgets::theme;
use crate::editor::workspaces::Workspace;

const REST_POSE: &str = "Rest pose";
/// The height of the scrub bar.
const TRACK_HEIGHT: f32 = 26.0;
const TOOLS_HEIGHT: f32 = 16.0;
const ZOOM_STEP: f32 = 2.0;

pub fn bar_ui(session: &mut Session, workspace: &mut dyn Workspace, zoom: &mut Zoom, can_edit: bool, ui: &mut Ui) {
    // At the top, since the lanes' names are under the buttons.
    ui.horizontal_top(|ui| {
        ui.set_height(TRACK_HEIGHT + workspace.lanes_height() + 2.0);
        let player = &mut session.player;
        let mut button = |icon: Icon, name: &str| icon.button(ui, name).on_hover_text(name).clicked();
        if button(Icon::StepBack, "Step back") {
            player.step(-1);
        }
        player.is_playing ^= if player.is_playing { button(Icon::Pause, "Pause") } else { button(Icon::Play, "Play") };
        if button(Icon::StepForward, "Step forward") {
            player.step(1);
        }
        clips_ui(session, ui);
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Min), |ui| {
            let speed =
                ui.add_sized([48.0, 20.0], drag(&mut session.player.speed, 1.0, "×").range(0.05..=4.0).speed(0.01));
            speed.labelled_by(ui.add_sized([40.0, 20.0], egui::Label::new(egui::RichText::new("Speed").weak())).id);
            let preview = &session.player.preview;
            ui.add_sized([92.0, 20.0], egui::Label::new(format!("{:.2} / {:.2} s", preview.time, preview.duration())));
            scrub_ui(session, workspace, zoom, can_edit, ui);
        });
    });
    ui.scope(|ui| tools_ui(session, zoom, can_edit, ui));
}

fn clips_ui(session: &mut Session, ui: &mut Ui) {
    let solver = session.document.solver.clone();
    let clip = &mut session.document.project.rig.scene.clip;
    ui.allocate_ui(vec2(170.0, 24.0), |ui| {
        let list = egui::ComboBox::from_id_salt("clip").width(170.0).height(420.0).truncate();
        let list = list.selected_text(session.player.scene.clip.as_deref().unwrap_or(REST_POSE)).show_ui(ui, |ui| {
            ui.selectable_value(clip, None, REST_POSE);
            solver
                .action_names()
                .chain(solver.clip_names())
                .for_each(|name| _ = ui.selectable_value(clip, Some(name.to_owned()), name));
        });
        list.response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::ComboBox, true, "Clip"));
    });
}

/// The legend of the error curves, and the buttons for the loop range and the zoom.
fn tools_ui(session: &mut Session, zoom: &mut Zoom, can_edit: bool, ui: &mut Ui) {
    ui.spacing_mut().interact_size.y = TOOLS_HEIGHT;
    ui.spacing_mut().button_padding.y = 0.0;
    ui.style_mut().override_text_style = Some(egui::TextStyle::Small);
    ui.horizontal(|ui| {
        let player = &mut session.player;
        let is_looping = player.loop_range.is_some();
        if ui
            .add(egui::Button::new("Loop Range").selected(is_looping))
            .on_hover_text("Plays only a stretch. Drag its ends.")
            .clicked()
        {
            player.loop_range = (!is_looping).then(|| zoom.range_round(player));
        }
        if ui.button("Zoom In").on_hover_text("Or turn the wheel over the timeline. With Shift it scrolls.").clicked() {
            zoom.zoom_about(playhead_share(player), ZOOM_STEP);
        }
        if ui.add_enabled(!zoom.is_whole(), egui::Button::new("Zoom Out")).clicked() {
            zoom.zoom_about(playhead_share(player), 1.0 / ZOOM_STEP);
        }
        super::markers::add_button_ui(session, can_edit, ui);
        // The playhead goes by half frames.
        ui.label(format!("Frame {}", (2.0 * session.player.preview.time as f32 * FRAME_RATE).round() / 2.0));
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            super::error_curves::legend_ui(session, ui)
        });
    });
}

fn scrub_ui(session: &mut Session, workspace: &mut dyn Workspace, zoom: &mut Zoom, can_edit: bool, ui: &mut Ui) {
    let size = vec2(ui.available_width(), TRACK_HEIGHT + workspace.lanes_height());
    let (rect, response) = ui.allocate_exact_size(size, Sense::click_and_drag());
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Slider, true, "Time"));
    let duration = session.player.preview.duration();
    let shown = rect.shrink2(vec2(6.0, 0.0)).with_max_y(rect.top() + TRACK_HEIGHT);
    let track = zoom.track(shown, ui.rect_contains_pointer(rect), &session.player, ui);
    if let Some(pointer) = response.interact_pointer_pos() {
        session.player.is_playing = false;
        session.player.seek(f64::from((pointer.x - track.left()) / track.width() * duration));
    }
    ui.painter().rect_filled(rect, 4.0, theme::WELL);
    if duration <= 0.0 {
        return;
    }
    let ui = &mut ui.new_child(egui::UiBuilder::new().max_rect(rect));
    ui.shrink_clip_rect(rect.expand2(vec2(0.0, 2.0)));
    paint_frames(track, duration, ui);
    workspace.lanes_ui(session, Rect::from_x_y_ranges(track.x_range(), track.bottom()..=rect.bottom()), &response, ui);
    super::error_curves::paint(session, track, &response, ui);
    loop_range_ui(&mut session.player, track, ui);
    let x = track.left() + track.width() * playhead_share(&session.player);
    ui.painter().vline(x, rect.y_range(), Stroke::new(2.0, theme::ACCENT));
    ui.painter().circle_filled(pos2(x, rect.top() + 3.0), 4.0, theme::ACCENT);
    if !can_edit {
        ui.disable();
    }
    super::markers::flags_ui(session, track, ui);
    workspace.marks_ui(session, track, ui);
}
