//! The solver's errors over the scene that plays.

use std::sync::{Arc, OnceLock};

use eframe::egui;
use rigsmith_studio::check::Trace;

use super::Session;

/// The trace of the scene that plays, made in the background.
#[derive(Default)]
pub struct Curves {
    revision: Option<u64>,
    /// Dropping it stops the work.
    trace: Arc<OnceLock<Trace>>,
}

impl Session {
    /// `None` until it is made. A change to the rig starts a new one, once the pointer is up.
    pub(crate) fn error_trace(&mut self, context: &egui::Context) -> Option<&Trace> {
        // It is the scene's, and says nothing of where keys take the character.
        if self.player.preview.is_driven() {
            return None;
        }
        if self.curves.revision != Some(self.document.revision) && !context.input(|input| input.pointer.any_down()) {
            retrace(self, context);
        }
        self.curves.trace.get()
    }
}

fn retrace(session: &mut Session, context: &egui::Context) {
    let document = &session.document;
    session.curves = Curves { revision: Some(document.revision), trace: Arc::default() };
    let scene = session.player.scene.clone();
    let project = document.project.clone();
    let solver = document.solver.clone();
    let context = context.clone();
    let wanted = Arc::downgrade(&session.curves.trace);
    std::thread::spawn(move || {
        let trace = project.trace(&solver, &scene, &|_| wanted.strong_count() > 0);
        if let Some((place, trace)) = wanted.upgrade().zip(trace.ok()) {
            place.get_or_init(|| trace);
            context.request_repaint();
        }
    });
}
