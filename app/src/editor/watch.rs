//! Reloads the model, props and clip files when they change on disk.

use std::collections::HashMap;
use std::sync::mpsc;
use std::time::Duration;

use eframe::egui;

use super::Editor;
use crate::core::project::Library;

const INTERVAL: Duration = Duration::from_millis(300);

/// Looks at the files from a thread of its own, so that an idle window need not wake. Dropping it ends the thread.
pub struct Watcher {
    /// Each file that was read again, or why it could not be.
    reloads: mpsc::Receiver<Result<String, rigsmith_core::Error>>,
    _alive: mpsc::Sender<()>,
}

impl Watcher {
    pub fn new(library: Library, context: egui::Context) -> Self {
        let ((sender, reloads), (alive, ended)) = (mpsc::channel(), mpsc::channel());
        std::thread::spawn(move || {
            // For each changed file: how it looked last time, and whether it has been tried in that state.
            let mut seen = HashMap::new();
            while ended.recv_timeout(INTERVAL) == Err(mpsc::RecvTimeoutError::Timeout) {
                for model in library.loaded() {
                    let Some(now) = model.changed_on_disk() else { continue };
                    match seen.get_mut(&model.source) {
                        Some((last, is_tried)) if *last == now => {
                            if !std::mem::replace(is_tried, true) {
                                let _ = sender.send(library.reload(&model.source).map(|model| model.source.clone()));
                                context.request_repaint();
                            }
                        }
                        // It may still be being written.
                        _ => drop(seen.insert(model.source.clone(), (now, false))),
                    }
                }
            }
        });
        Self { reloads, _alive: alive }
    }
}

impl Editor {
    pub(super) fn poll_watcher(&mut self) {
        let Some(session) = self.session.as_mut().filter(|_| self.job.is_none()) else { return };
        let Ok(reload) = session.watcher.reloads.try_recv() else { return };
        self.context.request_repaint();
        let document = &mut session.document;
        let reloaded = reload.and_then(|source| {
            if source == document.project.rig.model {
                document.end_step();
                document.project.use_reloaded_model()?;
                document.absorb();
                (session.selected_bone, session.picking) = (None, None);
            }
            Ok(source)
        });
        self.notice = match reloaded {
            Ok(source) => {
                document.invalidate();
                session.poser.forget();
                let changes = if source == document.project.rig.model { document.project.changes.len() } else { 0 };
                let changes = if changes > 0 { " Setup lists what moved." } else { "" };
                format!("Reloaded {}.{changes}", crate::core::project::stem_of(&source))
            }
            Err(error) => format!("Showing the last good version. {error}"),
        };
        session.sync();
    }
}
