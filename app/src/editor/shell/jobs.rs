//! Work that could hold up the window runs on a thread of its own, with progress and Cancel.

use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::sync::{Arc, mpsc};
use std::time::Instant;

use rigsmith_studio::project::{KeepGoing, Project};

use super::Editor;

type Finish = Box<dyn FnOnce(&mut Editor) + Send>;

#[derive(Default)]
struct Shared {
    /// The bits of the fraction that is done.
    progress: AtomicU32,
    is_cancelled: AtomicBool,
}

pub struct Job {
    pub label: String,
    pub started: Instant,
    shared: Arc<Shared>,
    result: mpsc::Receiver<anyhow::Result<Finish>>,
}

impl Job {
    pub fn progress(&self) -> f32 {
        f32::from_bits(self.shared.progress.load(Ordering::Relaxed))
    }
}

/// Dropping a job cancels it: its thread stops when it next asks, and its result is never used.
impl Drop for Job {
    fn drop(&mut self) {
        self.shared.is_cancelled.store(true, Ordering::Relaxed);
    }
}

impl Editor {
    /// Starts a job in place of any other. An error is shown, and then `finish` is not called.
    pub(super) fn start<T: Send + 'static>(
        &mut self,
        label: impl Into<String>,
        work: impl FnOnce(KeepGoing) -> anyhow::Result<T> + Send + 'static,
        finish: impl FnOnce(&mut Self, T) + Send + 'static,
    ) {
        let shared = Arc::<Shared>::default();
        let (sender, result) = mpsc::channel();
        let worker_shared = shared.clone();
        let context = self.context.clone();
        std::thread::spawn(move || {
            let keep_going = |fraction: f32| {
                worker_shared.progress.store(fraction.to_bits(), Ordering::Relaxed);
                !worker_shared.is_cancelled.load(Ordering::Relaxed)
            };
            let _ = sender.send(
                work(&keep_going).map(|value| Box::new(move |editor: &mut Self| finish(editor, value)) as Finish),
            );
            context.request_repaint();
        });
        self.job = Some(Job { label: label.into(), started: Instant::now(), shared, result });
    }

    /// Changes a copy of the project in the background. It becomes the document only if the work succeeds.
    pub(super) fn work<T: Send + 'static>(
        &mut self,
        label: impl Into<String>,
        work: impl FnOnce(&mut Project, KeepGoing) -> anyhow::Result<T> + Send + 'static,
        finish: impl FnOnce(&mut Self, T) + Send + 'static,
    ) {
        let Some(mut project) = self.session.as_ref().map(|session| session.document.project.clone()) else { return };
        let work = move |keep_going: KeepGoing| {
            let value = work(&mut project, keep_going)?;
            // Retargeting happens here, not when the window next binds.
            project.prepare_clips();
            Ok((project, value))
        };
        self.start(label, work, |editor, (project, value)| {
            if let Some(session) = &mut editor.session {
                session.document.project = project;
                session.sync();
                finish(editor, value);
            }
        });
    }

    pub(super) fn poll_job(&mut self) {
        let outcome = match self.job.as_ref().map(|job| job.result.try_recv()) {
            None => return,
            Some(Err(mpsc::TryRecvError::Empty)) => return self.context.request_repaint_after_secs(0.05),
            Some(Err(mpsc::TryRecvError::Disconnected)) => {
                Err(anyhow::anyhow!("The work stopped on a fault in Rigsmith. The rig is unchanged."))
            }
            Some(Ok(outcome)) => outcome,
        };
        self.job = None;
        match outcome {
            Ok(finish) => finish(self),
            Err(error) => {
                self.show_error(format!("{error:#}"));
                if self.session.is_none() {
                    self.open_demo();
                }
            }
        }
    }
}
