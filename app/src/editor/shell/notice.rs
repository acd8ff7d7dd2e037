//! How long a text stays in the status line: until the user has seen it and gone on to something else.

use eframe::egui::Event;

use super::Editor;

/// After this many seconds, the next click or key clears it. Time alone does not, since nobody may be looking.
const READING_SECONDS: f64 = 8.0;

/// The notice as the last frame left it.
#[derive(Default)]
pub struct Shown {
    text: String,
    since: f64,
}

impl Editor {
    /// Called at the start of a frame, before anything can give a new notice.
    pub(super) fn age_notice(&mut self) {
        let now = self.context.input(|input| input.time);
        if self.shown_notice.text != self.notice {
            self.shown_notice = Shown { text: self.notice.clone(), since: now };
        }
        let is_press = |event: &Event| {
            matches!(event, Event::Key { pressed: true, .. } | Event::PointerButton { pressed: true, .. })
        };
        let has_gone_on = self.context.input(|input| input.events.iter().any(is_press));
        if has_gone_on && now - self.shown_notice.since > READING_SECONDS {
            self.drop_old_notice();
        }
    }

    /// Clears the notice, unless it was given in this very frame.
    pub(super) fn drop_old_notice(&mut self) {
        if self.shown_notice.text == self.notice {
            self.notice.clear();
            self.shown_notice = Shown::default();
        }
    }
}
