//! A borrowed clip's contacts as lanes under the timeline, where they are trimmed, added and deleted.

use eframe::egui::{self, FontId, Rect, Sense, Ui, pos2, vec2};
use rigsmith_core::internal::document::{BodyPart, Choice, ClipContact};
use rigsmith_studio::clip_tools::{Span, speed_of};
use rigsmith_studio::project::{contact_label, supports_of};

use crate::editor::session::Session;
use crate::editor::widgets::fields::lane_label_ui;
use crate::editor::widgets::theme;

const LANE_HEIGHT: f32 = 13.0;
const LABEL_SIZE: f32 = 10.0;
/// In points: the width of the part of a bar that trims it, and the least width of a bar.
const GRIP: f32 = 7.0;
const LEAST_WIDTH: f32 = 3.0;
/// These have a lane even with no contact, so that one can be drawn in it.
const ALWAYS_SHOWN: [BodyPart; 4] = [BodyPart::LeftFoot, BodyPart::RightFoot, BodyPart::LeftHand, BodyPart::RightHand];

#[derive(Default)]
pub struct Lanes {
    /// Shows the lanes of knees, elbows, the seat, the back and the head even while they are empty.
    pub shows_all: bool,
    parts: Vec<BodyPart>,
    /// The contacts as a drag has them, until it ends.
    dragged: Option<Vec<ClipContact>>,
}

/// Where the seconds of a take are along the timeline.
#[derive(Clone, Copy)]
struct Scale {
    track: Rect,
    span: Span,
}

impl Scale {
    fn x(self, time: f32) -> f32 {
        egui::remap_clamp(time, self.span.start..=self.span.end, self.track.x_range())
    }

    fn time(self, x: f32) -> f32 {
        egui::remap_clamp(x, self.track.x_range(), self.span.start..=self.span.end)
    }
}

impl Lanes {
    pub fn height(&self) -> f32 {
        LANE_HEIGHT * self.parts.len() as f32
    }

    pub fn ui(&mut self, session: &mut Session, track: Rect, ui: &mut Ui) {
        let shown = std::mem::take(&mut self.parts);
        self.lanes_ui(session, track, ui);
        if self.parts != shown {
            ui.ctx().request_repaint();
        }
    }

    fn lanes_ui(&mut self, session: &mut Session, track: Rect, ui: &mut Ui) -> Option<()> {
        let project = &session.document.project;
        let name = session.player.scene.clip.clone()?;
        let source = project.rig.clips.get(&name).filter(|source| source.keep_contacts && !source.in_model)?;
        let fitted = project.fitted(&name)?;
        let start = source.edit.start.max(0.0);
        let scale = Scale { track, span: Span { start, end: start + fitted.clip.duration * speed_of(&source.edit) } };
        let stored = source.contacts.as_ref().unwrap_or(&fitted.contacts.contacts);
        let mut contacts = self.dragged.take().unwrap_or_else(|| stored.clone());
        let has_lane = |part: &BodyPart| {
            self.shows_all || ALWAYS_SHOWN.contains(part) || contacts.iter().any(|contact| contact.part == *part)
        };
        self.parts = BodyPart::ALL.iter().copied().filter(has_lane).collect();

        for (row, &part) in self.parts.iter().enumerate() {
            let lane = Rect::from_min_size(
                track.left_bottom() + vec2(0.0, LANE_HEIGHT * row as f32),
                vec2(track.width(), LANE_HEIGHT),
            );
            draw_ui(&mut contacts, part, lane, scale, ui);
            let mut deleted = None;
            for (index, contact) in contacts.iter_mut().enumerate().filter(|(_, contact)| contact.part == part) {
                let is_missed = fitted
                    .contacts
                    .misses
                    .iter()
                    .any(|miss| miss.contact.part == part && (contact.from..=contact.to).contains(&miss.time));
                if !bar_ui(contact, index, is_missed, lane, scale, ui) {
                    deleted = Some(index);
                }
            }
            if let Some(index) = deleted {
                contacts.remove(index);
            }
            lane_label_ui(ui, lane, part.label());
        }
        if contacts != *stored {
            if ui.input(|input| input.pointer.any_down()) {
                self.dragged = Some(contacts);
            } else {
                session.work("Keeping the contacts", move |project, _| {
                    project.rig.clips.entry(name).and_modify(|source| source.contacts = Some(contacts));
                    Ok(String::new())
                });
            }
        }
        Some(())
    }
}

/// A drag along an empty part of a lane draws a new contact.
fn draw_ui(contacts: &mut Vec<ClipContact>, part: BodyPart, lane: Rect, scale: Scale, ui: &mut Ui) {
    let response = ui.interact(lane, ui.scope_id().with(("lane", part.label())), Sense::drag());
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Slider, true, format!("Lane: {}", part.label())));
    let response = response.on_hover_text(format!("{}: drag to add a contact", part.label()));
    let Some((origin, pointer)) = ui.input(|input| input.pointer.press_origin()).zip(response.interact_pointer_pos())
    else {
        return;
    };
    if response.drag_started() {
        contacts.push(ClipContact { part, ..ClipContact::default() });
    }
    if response.dragged()
        && let Some(drawn) = contacts.last_mut()
    {
        drawn.from = scale.time(origin.x.min(pointer.x));
        drawn.to = scale.time(origin.x.max(pointer.x));
    }
}

/// False when it is to be deleted.
fn bar_ui(contact: &mut ClipContact, index: usize, is_missed: bool, lane: Rect, scale: Scale, ui: &mut Ui) -> bool {
    if contact.to < scale.span.start || contact.from > scale.span.end {
        return true;
    }
    let (left, label) = (scale.x(contact.from), contact_label(contact));
    let bar = Rect::from_x_y_ranges(left..=scale.x(contact.to).max(left + LEAST_WIDTH), lane.shrink(1.0).y_range());
    let id = ui.scope_id().with(("contact", index));
    let response = ui.interact(bar, id, Sense::click_and_drag());
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, &label));
    let color = if is_missed { theme::WARNING } else { theme::GOOD };
    ui.painter().rect_filled(bar, 2.0, color.gamma_multiply(if response.hovered() { 0.7 } else { 0.45 }));
    let text =
        ui.painter().layout_no_wrap(contact.on.label().to_owned(), FontId::proportional(LABEL_SIZE), theme::TEXT);
    if text.size().x < bar.width() {
        ui.painter().galley(bar.center() - text.size() / 2.0, text, theme::TEXT);
    }

    for (is_start, x) in [(true, bar.left()), (false, bar.right())] {
        let grip = Rect::from_center_size(pos2(x, bar.center().y), vec2(GRIP, bar.height()));
        let grip = ui
            .interact(grip, id.with(("grip", is_start)), Sense::drag())
            .on_hover_cursor(egui::CursorIcon::ResizeHorizontal);
        grip.widget_info(|| {
            egui::WidgetInfo::labeled(
                egui::Role::Slider,
                true,
                format!("{} of {label}", if is_start { "Start" } else { "End" }),
            )
        });
        match grip.interact_pointer_pos().filter(|_| grip.dragged()).map(|pointer| scale.time(pointer.x)) {
            Some(time) if is_start => contact.from = time.min(contact.to),
            Some(time) => contact.to = time.max(contact.from),
            None => {}
        }
    }
    let mut is_kept = true;
    let reach = if is_missed { ", out of reach" } else { "" };
    let tip = format!(
        "{label}, {:.2} to {:.2} s{reach}. Drag an end to trim it, or click for more.",
        contact.from, contact.to
    );
    egui::Popup::menu(&response.on_hover_text(tip)).show(|ui| {
        for &support in supports_of(contact.part) {
            ui.selectable_value(&mut contact.on, support, support.label());
        }
        ui.separator();
        is_kept = !ui.button("Delete Contact").clicked();
    });
    is_kept
}
