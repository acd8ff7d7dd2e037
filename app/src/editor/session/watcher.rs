//! Notices when the rig, the model, props and clip files change on disk.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use eframe::egui;
use rigsmith_studio::project::{Project, Stamp, stamp_of};

const INTERVAL: Duration = Duration::from_millis(300);

pub enum Change {
    /// The rig's file has been touched, perhaps only by this editor.
    Rig,
    /// A file that was read again, or why it could not be.
    Source(Result<String, rigsmith_core::Error>),
}

/// Looks at the files from a thread of its own, so that an idle window need not wake. Dropping it ends the thread.
pub struct Watcher {
    pub changes: mpsc::Receiver<Change>,
    rig_paths: mpsc::Sender<Option<PathBuf>>,
}

/// For each file: how it looked last time, and whether it has been reported in that state.
#[derive(Default)]
struct Seen(HashMap<PathBuf, (Vec<Stamp>, bool)>);

impl Seen {
    /// True once for each state that lasts from one look to the next. Until then it may still be being written.
    fn has_settled(&mut self, path: PathBuf, now: Vec<Stamp>) -> bool {
        match self.0.get_mut(&path) {
            Some((last, is_reported)) if *last == now => !std::mem::replace(is_reported, true),
            _ => {
                self.0.insert(path, (now, false));
                false
            }
        }
    }
}

impl Watcher {
    pub fn new(project: &Project, context: egui::Context) -> Self {
        let (sender, changes) = mpsc::channel();
        let (rig_paths, moves) = mpsc::channel();
        let library = project.library.clone();
        let mut rig = project.path.clone();
        let mut seen = Seen::default();
        let report = move |change| {
            _ = sender.send(change);
            context.request_repaint();
        };
        std::thread::spawn(move || {
            loop {
                match moves.recv_timeout(INTERVAL) {
                    Ok(path) => rig = path,
                    Err(RecvTimeoutError::Timeout) => {}
                    Err(RecvTimeoutError::Disconnected) => return,
                }
                for model in library.loaded() {
                    if model.changed_on_disk().is_some_and(|now| seen.has_settled((&model.source).into(), now)) {
                        report(Change::Source(library.reload(&model.source).map(|model| model.source.clone())));
                    }
                }
                if rig.as_ref().is_some_and(|path| seen.has_settled(path.clone(), vec![stamp_of(path)])) {
                    report(Change::Rig);
                }
            }
        });
        Self { changes, rig_paths }
    }

    /// Watches the file that the rig has been saved to.
    pub fn follow(&self, project: &Project) {
        _ = self.rig_paths.send(project.path.clone());
    }
}
