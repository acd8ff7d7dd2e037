//! Borrowed clips are fitted to the body's shape, which takes too long to do in each frame of a drag. While there are
//! such clips, a gesture edits a draft, and the draft goes into the rig in the background when the gesture ends.

use eframe::egui::Ui;
use rigsmith_core::internal::body::BodyShape;

use crate::editor::session::Session;

#[derive(Default)]
pub struct Draft {
    shape: Option<BodyShape>,
    is_sent: bool,
}

impl Draft {
    pub fn shape<'a>(&'a self, session: &'a Session) -> &'a BodyShape {
        self.shape.as_ref().unwrap_or(&session.document.project.rig.body)
    }

    pub fn edit(&mut self, session: &mut Session, change: impl FnOnce(&mut Session, &mut BodyShape)) {
        let mut shape = self.shape(session).clone();
        change(session, &mut shape);
        if shape == *self.shape(session) {
            return;
        }
        let rig = session.document.rig();
        if rig.clips.values().any(|clip| clip.keep_contacts) || !rig.corrections.is_empty() {
            *self = Self { shape: Some(shape), is_sent: false };
        } else {
            rig.body = shape;
        }
    }

    /// Sends the draft once the gesture is over, and drops it once that work has ended or been cancelled.
    pub fn settle(&mut self, session: &mut Session, ui: &Ui) {
        if self.shape.is_none() || !ui.is_enabled() {
            return;
        }
        if self.is_sent {
            *self = Self::default();
        } else if !ui.input(|input| input.pointer.any_down()) && !ui.ctx().text_edit_focused() {
            self.send(session);
        }
        ui.ctx().request_repaint();
    }

    pub fn send(&mut self, session: &mut Session) {
        if !self.is_sent
            && let Some(shape) = self.shape.clone()
        {
            self.is_sent = true;
            session.work("Fitting the clips to the body", move |project, _| {
                project.rig.body = shape;
                Ok(String::new())
            });
        }
    }
}
