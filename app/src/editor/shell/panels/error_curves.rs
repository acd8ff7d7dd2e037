//! The solver's errors along the timeline.

use eframe::egui::{self, Color32, Rect, Response, Stroke, Ui};
use rigsmith_studio::check::{Flaw, FrameErrors};
use rigsmith_studio::scene::STEP;

use crate::editor::session::Session;
use crate::editor::widgets::theme;

/// The multiple of its limit at which a curve meets the top, and that below which a curve is not drawn.
const TOP: f32 = 3.0;
const QUIET: f32 = 0.25;

pub fn color_of(flaw: Flaw) -> Color32 {
    match flaw {
        Flaw::HoldLetsGo => theme::WARNING,
        Flaw::LimbSinks => theme::ERROR,
        Flaw::FootSlides => theme::GOOD,
        Flaw::JointPops => theme::GHOST,
        Flaw::GripOverlaps => theme::BONE,
    }
}

/// `track` spans the preview's time.
pub fn paint(session: &mut Session, track: Rect, response: &Response, ui: &Ui) {
    let duration = session.player.preview.duration();
    let Some(trace) = session.error_trace(ui.ctx()) else { return };
    let x_of = |time: f32| track.left() + track.width() * time / duration;
    let y_of = |share: f32| track.bottom() - 2.0 - (track.height() - 6.0) * (share / TOP).clamp(0.0, 1.0);
    let stride = trace.errors.len().div_ceil(track.width().max(1.0) as usize).max(1);
    for flaw in Flaw::ALL.into_iter().filter(|&flaw| trace.errors.iter().any(|step| step.of(flaw) > QUIET)) {
        let point = |(index, steps): (usize, &[FrameErrors])| {
            let worst = steps.iter().map(|step| step.of(flaw)).fold(0.0, f32::max);
            egui::pos2(x_of(((index * stride) as f64 * STEP) as f32), y_of(worst))
        };
        ui.painter().hline(track.x_range(), y_of(1.0), Stroke::new(1.0, theme::LINE));
        ui.painter()
            .line(trace.errors.chunks(stride).enumerate().map(point).collect(), Stroke::new(1.4, color_of(flaw)));
    }
    let near = |x: f32| {
        trace.findings.iter().filter(move |finding| (x_of(finding.from) - 4.0..x_of(finding.to) + 4.0).contains(&x))
    };
    let lines: Vec<String> =
        response.hover_pos().into_iter().flat_map(|pointer| near(pointer.x)).map(ToString::to_string).collect();
    if !lines.is_empty() {
        response.clone().on_hover_text_at_pointer(lines.join("\n"));
    }
}
