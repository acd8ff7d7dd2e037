//! The keys as lanes under the timeline, where they are selected, moved and copied, and their ranges dragged.

use eframe::egui::{self, Color32, CursorIcon, Pos2, Rect, Response, Sense, Shape, Stroke, Ui, pos2, vec2};
use rigsmith_core::internal::document::{CorrectionKey, Envelope, envelopes};
use rigsmith_studio::corrections::FRAME_RATE;
use rigsmith_studio::project::key_label;

use super::dragging::color_of;
use super::editing::Editing;
use crate::editor::session::{Handle, Session};
use crate::editor::widgets::fields::lane_label_ui;
use crate::editor::widgets::theme;

/// In points. Lanes get thinner where they would take more than the most.
const LANE_HEIGHT: f32 = 16.0;
const MOST_HEIGHT: f32 = 144.0;
const GRIP: f32 = 9.0;
const DIAMOND: f32 = 5.0;

#[derive(Default)]
pub struct Lanes {
    count: usize,
}

/// What of a key can be dragged along its lane.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Grip {
    FadeIn,
    FadeOut,
    Hold,
    Key,
}

/// One lane of the timeline.
#[derive(Clone, Copy)]
struct Lane {
    rect: Rect,
    /// What its width stands for.
    seconds: f32,
}

impl Lane {
    fn x(self, time: f32) -> f32 {
        self.rect.left() + self.rect.width() * time / self.seconds
    }

    fn frame_at(self, x: f32) -> f32 {
        ((x - self.rect.left()) / self.rect.width() * self.seconds * FRAME_RATE).round() / FRAME_RATE
    }
}

impl Lanes {
    pub fn height(&self) -> f32 {
        (LANE_HEIGHT * self.count as f32).min(MOST_HEIGHT)
    }

    pub fn ui(&mut self, editing: &mut Editing, session: &mut Session, track: Rect, ui: &mut Ui) {
        let mut keys = editing.keys();
        let mut heads = keys.clone();
        heads.sort_by_key(|key| (key.part, key.bone.clone(), key.grip.clone(), key.pin));
        heads.dedup_by(|a, b| a.shares_lane(b));
        // A new lane takes room from the viewport, which must not move under a drag.
        if self.count != heads.len() && !ui.input(|input| input.pointer.any_down()) {
            self.count = heads.len();
            ui.ctx().request_repaint();
        }
        let Some(clip) = editing.clip().filter(|_| self.count > 0).cloned() else { return };
        let envelopes = envelopes(&keys, clip.base.duration);
        let height = self.height() / heads.len() as f32;
        let seconds = session.player.preview.duration();
        let is_muted = editing.is_muted(session);
        for (row, head) in heads.iter().enumerate() {
            let corner = track.left_bottom() + vec2(0.0, height * row as f32);
            let lane = Lane { rect: Rect::from_min_size(corner, vec2(track.width(), height)), seconds };
            let target = clip.corrector.target_of(head);
            ui.painter().hline(track.x_range(), corner.y, Stroke::new(1.0, theme::LINE));
            for (index, envelope) in envelopes.iter().enumerate() {
                if !keys[index].shares_lane(head) {
                    continue;
                }
                let color = if is_muted || keys[index].muted { theme::FAINT } else { color_of(target) };
                paint(envelope, lane, clip.base.duration, color, editing.selected == Some(index), ui);
                for (grip, response) in grips(&keys[index], index, envelope, lane, ui) {
                    if response.clicked() || response.drag_started() {
                        editing.selected = Some(index);
                        session.selected_bone = None;
                        session.handle = target.map(Handle::new);
                    }
                    if response.clicked() {
                        session.player.is_playing = false;
                        session.player.seek(f64::from(keys[index].time));
                    }
                    if grip == Grip::Key && response.drag_started() && ui.input(|input| input.modifiers.alt) {
                        keys.push(keys[index].clone());
                    }
                    if let Some(pointer) = response.interact_pointer_pos().filter(|_| response.dragged()) {
                        drag(&mut keys[index], grip, lane.frame_at(pointer.x), clip.base.duration);
                    }
                }
            }
            lane_label_ui(ui, lane.rect, &key_label(head));
        }
        editing.set_keys(keys);
    }
}

fn drag(key: &mut CorrectionKey, grip: Grip, time: f32, duration: f32) {
    match grip {
        Grip::FadeIn => key.fade_in = (key.time - time).max(0.0),
        Grip::FadeOut => key.fade_out = (time - key.end()).max(0.0),
        Grip::Hold => key.hold = (time.min(duration) - key.time).max(0.0),
        Grip::Key => key.time = time.clamp(0.0, duration),
    }
}

/// The later lie on top.
fn grips(key: &CorrectionKey, index: usize, envelope: &Envelope, lane: Lane, ui: &mut Ui) -> Vec<(Grip, Response)> {
    let name = format!("{} key at frame {:.0}", key_label(key), key.time * FRAME_RATE);
    let hold = (key.pin || key.hold > 0.0).then_some((Grip::Hold, envelope.whole_to));
    let all = [(Grip::FadeIn, envelope.start), (Grip::FadeOut, envelope.end)].into_iter().chain(hold);
    let interact = |(grip, time): (Grip, f32)| {
        let centre = pos2(lane.rect.x_range().clamp(lane.x(time)), lane.rect.center().y);
        let rect = Rect::from_center_size(centre, vec2(GRIP, lane.rect.height()));
        let response = ui.interact(rect, ui.scope_id().with(("key", index, grip)), Sense::click_and_drag());
        let (label, cursor, tip) = match grip {
            Grip::FadeIn => (format!("Fade in of {name}"), CursorIcon::ResizeHorizontal, "Drag to where it starts."),
            Grip::FadeOut => (format!("Fade out of {name}"), CursorIcon::ResizeHorizontal, "Drag to where it ends."),
            Grip::Hold => (format!("Hold of {name}"), CursorIcon::ResizeHorizontal, "Drag to its last whole frame."),
            Grip::Key => (name.clone(), CursorIcon::Grab, "Drag to move it, or with Alt to copy it."),
        };
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Slider, true, &label));
        (grip, response.on_hover_cursor(cursor).on_hover_text(format!("{label}. {tip}")))
    };
    all.chain([(Grip::Key, key.time)]).map(interact).collect()
}

/// A hill as high as the key's weight, with a diamond where it is whole.
fn paint(envelope: &Envelope, lane: Lane, duration: f32, color: Color32, is_selected: bool, ui: &Ui) {
    let (top, bottom) = (lane.rect.top() + 2.0, lane.rect.bottom());
    let painter = ui.painter().with_clip_rect(lane.rect.with_max_x(lane.x(duration)));
    for lap in envelope.laps() {
        let corners =
            [(envelope.start, bottom), (envelope.whole_from, top), (envelope.whole_to, top), (envelope.end, bottom)];
        let mut hill: Vec<Pos2> = corners.map(|(time, y)| pos2(lane.x(time + lap), y)).into();
        hill.dedup();
        painter.add(Shape::convex_polygon(
            hill,
            color.gamma_multiply(if is_selected { 0.5 } else { 0.28 }),
            Stroke::NONE,
        ));
    }
    for time in [envelope.whole_to, envelope.whole_from] {
        let (centre, size) = (pos2(lane.x(time), lane.rect.center().y), DIAMOND.min(lane.rect.height() / 2.0));
        let corners = [vec2(0.0, -size), vec2(size, 0.0), vec2(0.0, size), vec2(-size, 0.0)].map(|way| centre + way);
        let outline = Stroke::new(1.2, if is_selected { Color32::WHITE } else { theme::VEIL });
        ui.painter().add(Shape::convex_polygon(corners.into(), color, outline));
    }
}
