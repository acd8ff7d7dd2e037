//! Writes autosaves and settings from a thread of its own, so that a slow disk never holds up the window.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::mpsc;
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use eframe::egui;
use rigsmith_core::Error;

/// A file is written at most this often, and this long after the first change.
const DELAY: Duration = Duration::from_secs(1);

/// What makes a file's text, or `None` to delete the file.
type Text = Option<Box<dyn FnOnce() -> String + Send>>;

/// Dropping it finishes what is waiting.
pub struct BackgroundWriter {
    orders: Option<mpsc::Sender<(PathBuf, Text)>>,
    thread: Option<JoinHandle<()>>,
    pub errors: mpsc::Receiver<Error>,
}

impl BackgroundWriter {
    pub fn new(context: egui::Context) -> Self {
        let (orders, inbox) = mpsc::channel::<(PathBuf, Text)>();
        let (report, errors) = mpsc::channel();
        let thread = std::thread::spawn(move || {
            while let Ok(first) = inbox.recv() {
                let mut waiting = BTreeMap::from([first]);
                let due = Instant::now() + DELAY;
                // A deletion does not wait: a crash just after a save must leave nothing to offer.
                while waiting.values().all(Option::is_some)
                    && let Some(left) = due.checked_duration_since(Instant::now())
                    && let Ok((path, text)) = inbox.recv_timeout(left)
                {
                    waiting.insert(path, text);
                }
                for (path, text) in waiting {
                    match text.map(|text| rigsmith_studio::disk::write(&path, text().as_bytes())) {
                        None => _ = std::fs::remove_file(path),
                        Some(Err(error)) => {
                            _ = report.send(error);
                            context.request_repaint();
                        }
                        Some(Ok(())) => {}
                    }
                }
            }
        });
        Self { orders: Some(orders), thread: Some(thread), errors }
    }

    pub fn write(&self, path: PathBuf, text: impl FnOnce() -> String + Send + 'static) {
        self.order(path, Some(Box::new(text)));
    }

    pub fn delete(&self, path: PathBuf) {
        self.order(path, None);
    }

    fn order(&self, path: PathBuf, text: Text) {
        _ = self.orders.as_ref().map(|orders| orders.send((path, text)));
    }
}

impl Drop for BackgroundWriter {
    fn drop(&mut self) {
        self.orders = None;
        _ = self.thread.take().map(JoinHandle::join);
    }
}
