//! Foot placement's settings, and the overlay of its probes.

use std::collections::VecDeque;

use eframe::egui::Ui;
use glam::Vec3A;
use rigsmith_core::internal::placement::Placement;

use crate::editor::session::Session;
use crate::editor::session::form::{Field, Form};
use crate::editor::view::Overlay;
use crate::editor::widgets::theme;

/// How many of the latest hits stay on the ground. One frame has only a few.
const KEPT_HITS: usize = 120;

#[derive(Default)]
pub struct Probes {
    is_shown: bool,
    hits: VecDeque<Vec3A>,
    /// Of the frame that the last of those is from.
    time: f64,
}

impl Probes {
    pub fn overlay(&mut self, session: &Session, overlay: &Overlay) {
        let preview = &session.player.preview;
        if !self.is_shown || !preview.is_placed() || preview.time < self.time {
            self.hits.clear();
        }
        let is_new_frame = std::mem::replace(&mut self.time, preview.time) != preview.time;
        if !self.is_shown || !preview.is_placed() {
            return;
        }
        for probe in preview.instance.probes() {
            let (origin, hit) = (Vec3A::from(probe.origin()), preview.terrain.probe(probe).map(|hit| hit.point));
            let end = hit.unwrap_or(origin + Vec3A::from(probe.direction()) * probe.length());
            overlay.line(&[origin, end], 1.0, if hit.is_some() { theme::GHOST } else { theme::WARNING });
            if is_new_frame {
                self.hits.extend(hit);
            }
        }
        self.hits.drain(..self.hits.len().saturating_sub(KEPT_HITS));
        for (index, &hit) in self.hits.iter().enumerate() {
            overlay.dot(hit, 1.5, theme::GHOST.gamma_multiply((index + 1) as f32 / self.hits.len() as f32));
        }
    }
}

pub fn panel_ui(probes: &mut Probes, session: &mut Session, form: &mut Form, ui: &mut Ui) {
    let placement = &mut session.document.rig().placement;
    form.within("placement", placement);
    let tip =
        "The runtime chooses each foothold from a game's rays, and fits the steps to stairs and to the game's speed.";
    form.toggle(ui, Field::new("Place the Feet", tip).key("enabled"), &mut placement.enabled);
    ui.add_enabled_ui(placement.enabled, |ui| {
        let tip = "The highest step that a foot takes, in lengths of the leg. Anything higher is a wall.";
        let field = Field::new("Step Height", tip).key("stepHeight");
        form.number(ui, field, &mut placement.step_height, " legs", Placement::STEP_HEIGHTS);
        let tip = "How short steps get, as a share of the clip's, before the clip plays slower.";
        let field = Field::new("Shortest Stride", tip).key("minStride");
        form.number(ui, field, &mut placement.min_stride, "×", Placement::MIN_STRIDES);
        let tip = "How long steps get, as a share of the clip's, before the clip plays faster.";
        let field = Field::new("Longest Stride", tip).key("maxStride");
        form.number(ui, field, &mut placement.max_stride, "×", Placement::MAX_STRIDES);
        let tip = "The most times its own speed that a walking clip is played at.";
        let field = Field::new("Fastest Cadence", tip).key("maxCadence");
        form.number(ui, field, &mut placement.max_cadence, "×", Placement::MAX_CADENCES);
        let tip = "How much of a strafe's angle the hips turn by. The spine turns back.";
        form.weight(ui, Field::new("Hips Turn", tip).key("hipsTurn"), &mut placement.hips_turn);
        let tip = "Draws the rays that the runtime asks a game for, and where the latest have landed.";
        form.toggle(ui, Field::new("Show Probes", tip), &mut probes.is_shown);
    });
}
