//! The solver's errors along the timeline.

use eframe::egui::{self, Color32, Rect, Response, Stroke, Ui};
use rigsmith_studio::check::{Flaw, FrameErrors, Trace};
use rigsmith_studio::scene::STEP;

use crate::editor::session::Session;
use crate::editor::widgets::theme;

/// The multiple of its limit at which a curve meets the top, and that below which a curve is not drawn.
const TOP: f32 = 3.0;
const QUIET: f32 = 0.5;

pub fn color_of(flaw: Flaw) -> Color32 {
    match flaw {
        Flaw::HoldLetsGo => theme::WARNING,
        Flaw::LimbSinks | Flaw::ThroughFloor => theme::ERROR,
        Flaw::FootSlides | Flaw::FeetHover => theme::GOOD,
        Flaw::JointPops | Flaw::LoopPops => theme::GHOST,
        Flaw::GripOverlaps => theme::BONE,
        Flaw::PropInBody => theme::TEAL,
        Flaw::LimbInBody => theme::PEACH,
        Flaw::PastRange => theme::PINK,
        Flaw::AimMisses | Flaw::Doubtful => theme::TEXT,
    }
}

fn name_of(flaw: Flaw) -> &'static str {
    match flaw {
        Flaw::HoldLetsGo => "Hold lets go",
        Flaw::LimbSinks => "Limb sinks",
        Flaw::FootSlides => "Foot slides",
        Flaw::JointPops => "Joint pops",
        Flaw::GripOverlaps => "Prop on a bone",
        Flaw::PropInBody => "Prop in body",
        Flaw::LimbInBody => "Limb in body",
        Flaw::PastRange => "Past range",
        Flaw::ThroughFloor => "Through floor",
        Flaw::FeetHover => "Feet hover",
        Flaw::LoopPops => "Loop pops",
        Flaw::AimMisses => "Aim misses",
        Flaw::Doubtful => "Doubtful",
    }
}

fn drawn(trace: &Trace) -> impl DoubleEndedIterator<Item = Flaw> {
    Flaw::ALL.into_iter().filter(|&flaw| trace.errors.iter().any(|step| step.of(flaw) > QUIET))
}

/// Names the curves that are drawn, from the right.
pub fn legend_ui(session: &mut Session, ui: &mut Ui) {
    for flaw in session.error_trace(ui.ctx()).into_iter().flat_map(drawn).rev() {
        ui.weak(name_of(flaw)).on_hover_text("A curve on the timeline. Above the grey line it is a finding.");
        let (mark, _) = ui.allocate_exact_size(egui::vec2(12.0, 2.0), egui::Sense::hover());
        ui.painter().rect_filled(mark, 1.0, color_of(flaw));
    }
}

/// `track` spans the preview's time.
pub fn paint(session: &mut Session, track: Rect, response: &Response, ui: &Ui) {
    let duration = session.player.preview.duration();
    let Some(trace) = session.error_trace(ui.ctx()) else { return };
    let x_of = |time: f32| track.left() + track.width() * time / duration;
    let y_of = |share: f32| track.bottom() - 2.0 - (track.height() - 6.0) * (share / TOP).clamp(0.0, 1.0);
    let stride = trace.errors.len().div_ceil(track.width().max(1.0) as usize).max(1);
    for flaw in drawn(trace) {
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
