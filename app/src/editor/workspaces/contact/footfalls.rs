//! The lanes under the timeline that show when each foot is down.

use eframe::egui::{Rect, Response, Ui, pos2};
use glam::Vec3A;
use rigsmith_core::internal::contact::{ContactSlot, SWING_SPEED, slot_index, slot_label};
use rigsmith_core::internal::math::reject;
use rigsmith_studio::scene::Preview;

use crate::editor::session::{Document, Player, Session};
use crate::editor::widgets::theme;

pub const LANES_HEIGHT: f32 = 14.0;
/// The moments at which the timeline asks whether a limb is down.
const TRACE_SAMPLES: usize = 150;

#[derive(Default)]
pub struct Footfalls {
    /// Of the document that the lanes were traced from.
    revision: Option<u64>,
    lanes: Vec<Lane>,
}

struct Lane {
    limb: String,
    /// Each span of the preview in which the limb is down, as fractions.
    spans: Vec<std::ops::Range<f32>>,
}

impl Footfalls {
    /// `area` spans the preview's time.
    pub fn ui(&mut self, session: &Session, area: Rect, scrub: &Response, ui: &Ui) {
        if session.player.preview.is_driven() {
            return;
        }
        if !ui.input(|input| input.pointer.any_down()) {
            self.trace(&session.document, &session.player);
        }
        let x_of = |fraction: f32| area.left() + area.width() * fraction;
        let height = (LANES_HEIGHT - 1.0) / self.lanes.len().max(2) as f32;
        for (index, lane) in self.lanes.iter().enumerate() {
            let top = area.top() + height * index as f32;
            let color = if index % 2 == 0 { theme::GOOD } else { theme::WARNING };
            for span in &lane.spans {
                let bar = Rect::from_min_max(pos2(x_of(span.start), top), pos2(x_of(span.end), top + 0.8 * height));
                ui.painter().rect_filled(bar, 2.0, color.gamma_multiply(0.6));
                if scrub.hover_pos().is_some_and(|pointer| bar.contains(pointer)) {
                    scrub.clone().on_hover_text_at_pointer(format!("{} is down", lane.limb));
                }
            }
        }
    }

    /// Plays the preview through, if it has changed, to find when each foot is down.
    fn trace(&mut self, document: &Document, player: &Player) {
        if self.revision.replace(document.revision) == Some(document.revision) {
            return;
        }
        let contact = &document.project.rig.contact;
        let mut preview = player.preview.clone();
        // Whether a limb is down depends on the clip alone, but stairs change a walker's pace.
        if !preview.has_walker() {
            preview.terrain = Default::default();
        }
        let is_leg = |slot: &_| {
            !matches!(slot, rigsmith_core::ContactLimb::Hand(_)) && contact.group(contact.extremity(*slot)).enabled
        };
        let slots: Vec<_> =
            contact.slots().filter(is_leg).filter(|&slot| preview.instance.contact(slot).is_some()).take(8).collect();
        self.lanes = slots.iter().map(|&slot| Lane { limb: slot_label(slot), spans: Vec::new() }).collect();
        let step = preview.duration() / TRACE_SAMPLES as f32;
        let mut places = vec![None; slots.len()];
        for sample in 0..TRACE_SAMPLES {
            let [from, to] = [sample, sample + 1].map(|sample| sample as f32 / TRACE_SAMPLES as f32);
            preview.advance_to(f64::from(from * preview.duration()), step);
            for ((&slot, lane), last) in slots.iter().zip(&mut self.lanes).zip(&mut places) {
                if is_swinging(&preview, slot, last, step)
                    || !preview.instance.contact(slot).is_some_and(|report| report.is_down())
                {
                    continue;
                }
                match lane.spans.last_mut() {
                    Some(span) if span.end == from => span.end = to,
                    _ => lane.spans.push(from..to),
                }
            }
        }
    }
}

/// Whether a foot is on its way forward in a walk, however low it stays. `last` is where it was `seconds` ago.
fn is_swinging(preview: &Preview, slot: ContactSlot, last: &mut Option<Vec3A>, seconds: f32) -> bool {
    let bound = preview.bound();
    if !preview.is_walking() {
        return false;
    }
    let Some(contact) = &bound.contact.limbs[slot_index(slot)] else { return false };
    let leg = &bound.limbs[contact.limb];
    let place = reject(
        preview.world_from_model().transform_point3a(preview.pose().position(leg.end)),
        bound.contact.clip_floor.normal,
    );
    last.replace(place).is_some_and(|last| last.distance(place) > 2.0 * SWING_SPEED * leg.length * seconds)
}
