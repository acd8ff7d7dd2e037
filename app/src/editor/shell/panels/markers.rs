//! The playing clip's markers, as flags on the timeline.

use eframe::egui::{self, FontId, Rect, Sense, Stroke, Ui, pos2, vec2};
use rigsmith_core::internal::actions::ActionKind;
use rigsmith_core::internal::document::unique_name;
use rigsmith_core::internal::events::ClipMarker;
use rigsmith_studio::corrections::FRAME_RATE;

use crate::editor::session::Session;
use crate::editor::widgets::theme;

/// In points.
const FLAG_HEIGHT: f32 = 12.0;
const FLAG_MARGIN: f32 = 3.0;
const WIDEST_FLAG: f32 = 90.0;
const LABEL_SIZE: f32 = 10.0;

/// The clip that the timeline shows, by itself or as an action of one clip.
struct ShownClip {
    name: String,
    seconds: f32,
}

impl ShownClip {
    fn of(session: &Session) -> Option<Self> {
        let played = session.player.scene.clip.as_ref()?;
        let name = match session.document.bound.motion.actions.get(played) {
            Some(action) if action.kind == ActionKind::Clip => &action.clip,
            Some(_) => return None,
            None => played,
        };
        let playable = session.player.preview.bound().clips.iter().find(|playable| playable.clip.name == *name)?;
        Some(Self { name: name.clone(), seconds: playable.clip.duration })
    }

    fn nearest_frame(&self, time: f32) -> f32 {
        ((time * FRAME_RATE).round() / FRAME_RATE).clamp(0.0, self.seconds)
    }
}

pub fn add_button_ui(session: &mut Session, can_edit: bool, ui: &mut Ui) {
    let clip = ShownClip::of(session);
    let button = ui
        .add_enabled(can_edit && clip.is_some(), egui::Button::new("Add Marker"))
        .on_hover_text("Names this moment of the clip. A game gets an event as the clip passes it.")
        .on_disabled_hover_text("Markers belong to clips. Play one by itself.");
    if let Some(clip) = clip
        && button.clicked()
    {
        let time = clip.nearest_frame(session.player.preview.clip_time());
        let markers = session.document.rig().events.markers.entry(clip.name).or_default();
        let name = unique_name("marker", |name| markers.iter().any(|marker| marker.name == name));
        markers.push(ClipMarker { name, time, ..ClipMarker::default() });
    }
}

/// `track` spans the preview's time.
pub fn flags_ui(session: &mut Session, track: Rect, ui: &mut Ui) {
    let Some(clip) = ShownClip::of(session) else { return };
    let points_a_second = track.width() / session.player.preview.duration();
    let all = &mut session.document.project.rig.events.markers;
    let Some(markers) = all.get_mut(&clip.name) else { return };
    let mut index = 0;
    markers.retain_mut(|marker| {
        index += 1;
        flag_ui(marker, ui.scope_id().with(("marker", index)), &clip, track, points_a_second, ui)
    });
    if markers.is_empty() {
        all.remove(&clip.name);
    }
}

/// False when it is to be deleted. One that a trim has cut off waits at the clip's edge, in the colour of a warning.
fn flag_ui(
    marker: &mut ClipMarker,
    id: egui::Id,
    clip: &ShownClip,
    track: Rect,
    points_a_second: f32,
    ui: &mut Ui,
) -> bool {
    let time = marker.time.clamp(0.0, clip.seconds);
    let is_silent = marker.name.is_empty() || (time - marker.time).abs() > 0.5 / FRAME_RATE;
    let color = if is_silent { theme::WARNING } else { theme::GOOD };
    let x = track.left() + time * points_a_second;
    let label = ui.painter().layout_no_wrap(marker.name.clone(), FontId::proportional(LABEL_SIZE), theme::WELL);
    let width = (label.size().x + 2.0 * FLAG_MARGIN).min(WIDEST_FLAG);
    let left = if x + width > track.right() { x - width } else { x };
    let flag = Rect::from_min_size(pos2(left, track.bottom() - FLAG_HEIGHT), vec2(width, FLAG_HEIGHT));
    let response = ui.interact(flag, id, Sense::click_and_drag());
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, format!("Marker: {}", marker.name)));
    ui.painter().vline(x, track.y_range(), Stroke::new(1.0, color));
    ui.painter().rect_filled(flag, 2.0, color);
    ui.painter().with_clip_rect(flag).galley(flag.min + vec2(FLAG_MARGIN, 0.0), label, theme::WELL);

    if response.drag_started() {
        ui.data_mut(|data| data.insert_temp(id, time));
    }
    if let Some((start, moved)) = ui.data(|data| data.get_temp::<f32>(id)).zip(response.total_drag_delta()) {
        marker.time = clip.nearest_frame(start + moved.x / points_a_second);
    }
    let mut is_kept = true;
    let tip = format!("{} at {:.2} s. Drag it, or click to name or delete it.", marker.name, marker.time);
    let popup = egui::Popup::menu(&response.on_hover_text(tip));
    popup.close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
        let label = ui.label("Marker Name");
        ui.add(egui::TextEdit::singleline(&mut marker.name).desired_width(140.0)).labelled_by(label.id);
        let label = ui.label("Marker Time");
        let time = egui::DragValue::new(&mut marker.time).range(0.0..=clip.seconds).clamp_existing_to_range(false);
        ui.add(time.speed(0.005).suffix(" s")).labelled_by(label.id);
        if ui.button("Delete Marker").clicked() {
            is_kept = false;
            ui.close();
        }
    });
    is_kept
}
