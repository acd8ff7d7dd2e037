//! The solver's errors along the timeline.

use std::sync::{Arc, OnceLock};

use eframe::egui::{self, Color32, Rect, Response, Stroke, Ui};

use crate::core::project::{Flaw, STEP, Trace};
use crate::editor::{Session, theme};

/// The multiple of its limit at which a curve meets the top, and that below which a curve is not drawn.
const TOP: f32 = 3.0;
const QUIET: f32 = 0.25;

/// The trace of the scene that plays, made in the background.
#[derive(Default)]
pub struct Curves {
    revision: Option<u64>,
    /// Dropping it stops the work.
    trace: Arc<OnceLock<Trace>>,
}

pub fn color_of(flaw: Flaw) -> Color32 {
    [theme::WARNING, theme::ERROR, theme::GOOD, theme::GHOST, theme::BONE][flaw as usize]
}

fn retrace(session: &mut Session, context: &egui::Context) {
    let document = &session.document;
    session.curves = Curves { revision: Some(document.revision), trace: Arc::default() };
    let (rig, scene) = (&document.bound, session.player.scene.clone());
    if !(rig.hold.enabled
        || rig.contact.feet.enabled
        || rig.contact.hands.enabled
        || scene.used_grips().next().is_some())
    {
        return;
    }
    let (project, solver, context) = (document.project.clone(), document.solver.clone(), context.clone());
    let wanted = Arc::downgrade(&session.curves.trace);
    std::thread::spawn(move || {
        let trace = project.trace([&solver, &project.solver_without_ik()], &scene, &|_| wanted.strong_count() > 0);
        if let Some((place, trace)) = wanted.upgrade().zip(trace.ok()) {
            place.get_or_init(|| trace);
            context.request_repaint();
        }
    });
}

/// `track` spans the preview's time.
pub fn paint(session: &mut Session, track: Rect, response: &Response, ui: &Ui) {
    if session.curves.revision != Some(session.document.revision) && !ui.input(|input| input.pointer.any_down()) {
        retrace(session, ui.ctx());
    }
    let Some(trace) = session.curves.trace.get() else { return };
    let duration = session.player.preview.duration();
    let x_of = |time: f32| track.left() + track.width() * time / duration;
    let y_of = |share: f32| track.bottom() - 2.0 - (track.height() - 6.0) * (share / TOP).clamp(0.0, 1.0);
    let stride = trace.curves.len().div_ceil(track.width().max(1.0) as usize).max(1);
    for flaw in Flaw::ALL.into_iter().filter(|&flaw| trace.curves.iter().any(|step| step[flaw as usize] > QUIET)) {
        let point = |(index, steps): (usize, &[[f32; 5]])| {
            let worst = steps.iter().map(|step| step[flaw as usize]).fold(0.0, f32::max);
            egui::pos2(x_of(((index * stride) as f64 * STEP) as f32), y_of(worst))
        };
        ui.painter().hline(track.x_range(), y_of(1.0), Stroke::new(1.0, theme::LINE));
        ui.painter()
            .line(trace.curves.chunks(stride).enumerate().map(point).collect(), Stroke::new(1.4, color_of(flaw)));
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
