//! The transport and the scrub bar.

use eframe::egui::{self, Rect, Sense, Stroke, Ui, pos2, vec2};

use crate::editor::session::Session;
use crate::editor::widgets::fields::drag;
use crate::editor::widgets::icons::Icon;
use crate::editor::widgets::theme;
use crate::editor::workspaces::Workspace;

const REST_POSE: &str = "Rest pose";
/// The height of the scrub bar.
const TRACK_HEIGHT: f32 = 26.0;
pub fn bar_ui(session: &mut Session, workspace: &mut dyn Workspace, ui: &mut Ui) {
    ui.horizontal(|ui| {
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
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            let speed =
                ui.add_sized([48.0, 20.0], drag(&mut session.player.speed, 1.0, "×").range(0.05..=4.0).speed(0.01));
            speed.labelled_by(ui.weak("Speed").id);
            let preview = &session.player.preview;
            ui.add_sized([92.0, 20.0], egui::Label::new(format!("{:.2} / {:.2} s", preview.time, preview.duration())));
            scrub_ui(session, workspace, ui);
        });
    });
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

fn scrub_ui(session: &mut Session, workspace: &mut dyn Workspace, ui: &mut Ui) {
    let size = vec2(ui.available_width(), TRACK_HEIGHT + workspace.lanes_height());
    let (rect, response) = ui.allocate_exact_size(size, Sense::click_and_drag());
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Slider, true, "Time"));
    let duration = session.player.preview.duration();
    let track = rect.shrink2(vec2(6.0, 0.0)).with_max_y(rect.top() + TRACK_HEIGHT);
    if let Some(pointer) = response.interact_pointer_pos() {
        session.player.is_playing = false;
        session.player.seek(f64::from((pointer.x - track.left()) / track.width() * duration));
    }
    let painter = ui.painter();
    painter.rect_filled(rect, 4.0, theme::WELL);
    if duration <= 0.0 {
        return;
    }
    let x_of = |fraction: f32| track.left() + track.width() * fraction;
    let spacing = [1.0 / 30.0, 0.1, 0.5, 1.0, 5.0, 60.0, 600.0]
        .into_iter()
        .find(|seconds| seconds / duration * track.width() > 9.0);
    for tick in
        spacing.into_iter().flat_map(|spacing| (0..=(duration / spacing) as u32).map(move |tick| tick as f32 * spacing))
    {
        painter.vline(x_of(tick / duration), rect.top()..=rect.top() + 5.0, Stroke::new(1.0, theme::LINE));
    }
    workspace.lanes_ui(session, Rect::from_x_y_ranges(track.x_range(), track.bottom()..=rect.bottom()), &response, ui);
    super::error_curves::paint(session, track, &response, ui);
    let x = x_of(session.player.preview.time as f32 / duration);
    painter.vline(x, rect.y_range(), Stroke::new(2.0, theme::ACCENT));
    painter.circle_filled(pos2(x, rect.top() + 3.0), 4.0, theme::ACCENT);
    workspace.marks_ui(session, track, ui);
}
