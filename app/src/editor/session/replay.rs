//! Scrubbing by replay. A scene's state at a time is what playing up to it gives, so checkpoints are kept on the way.
//! A way that is too long for one frame is played on another thread.

use std::sync::{Arc, OnceLock};

use rigsmith_studio::scene::{Checkpoint, Preview, STEP};

/// Steps between checkpoints.
const CHECKPOINT_STEPS: usize = 60;
/// The most steps that are replayed within a frame.
const MOST_STEPS: usize = 600;
/// The steps that a plain clip is played for before a far time. It remembers nothing longer.
const RUN_UP: usize = 120;

#[derive(Default)]
pub struct Replay {
    /// From the start, evenly spaced.
    checkpoints: Vec<Checkpoint>,
    /// More of them, once another thread has played that far. Dropping it stops the thread.
    coming: Option<Arc<OnceLock<Vec<Checkpoint>>>>,
}

impl Replay {
    /// Whether playing up to a time takes too long for a frame.
    pub fn is_far(time: f64) -> bool {
        time > MOST_STEPS as f64 * STEP
    }

    pub fn is_waiting(&self) -> bool {
        self.coming.is_some()
    }

    /// True once, when the other thread is done. The seek must then be made again.
    pub fn has_arrived(&mut self) -> bool {
        let Some(coming) = self.coming.take_if(|coming| coming.get().is_some()) else { return false };
        self.checkpoints = coming.get().cloned().unwrap_or_default();
        true
    }

    /// Takes a preview to the step nearest a time. While it waits, only the preview's time is right.
    pub fn seek(&mut self, preview: &mut Preview, time: f64, dress: impl Fn(&mut Preview)) {
        let duration = f64::from(preview.duration());
        let target = (time.clamp(0.0, duration) / STEP).round() as usize;
        let time_of = |step: usize| (step as f64 * STEP).min(duration);
        dress(preview);
        if self.checkpoints.is_empty() {
            let mut start = preview.clone();
            start.settle_at(0.0);
            self.checkpoints.push(start.checkpoint());
        }
        let known = (target / CHECKPOINT_STEPS).min(self.checkpoints.len() - 1);
        if target - known * CHECKPOINT_STEPS <= MOST_STEPS {
            preview.restore(&self.checkpoints[known]);
            dress(preview);
            play(preview, &mut self.checkpoints, known, target, || true);
        } else if preview.has_history() {
            let mut ahead = preview.clone();
            ahead.restore(&self.checkpoints[known]);
            dress(&mut ahead);
            self.play_aside(ahead, known, target);
            preview.time = time_of(target);
        } else {
            preview.settle_at(time_of(target - RUN_UP));
            (target - RUN_UP + 1..=target).for_each(|step| preview.advance_to(time_of(step), STEP as f32));
        }
    }

    fn play_aside(&mut self, mut preview: Preview, known: usize, target: usize) {
        if self.is_waiting() {
            return;
        }
        let wanted = Arc::downgrade(self.coming.insert(Arc::default()));
        let mut checkpoints = self.checkpoints.clone();
        std::thread::spawn(move || {
            play(&mut preview, &mut checkpoints, known, target, || wanted.strong_count() > 0);
            if let Some(place) = wanted.upgrade() {
                place.get_or_init(|| checkpoints);
            }
        });
    }
}

/// Plays from the checkpoint `known`, where the preview is, and adds those that it passes.
fn play(
    preview: &mut Preview,
    checkpoints: &mut Vec<Checkpoint>,
    known: usize,
    target: usize,
    goes_on: impl Fn() -> bool,
) {
    let duration = f64::from(preview.duration());
    preview.advance_to(preview.time, 0.0);
    for step in (known * CHECKPOINT_STEPS + 1..=target).take_while(|_| goes_on()) {
        preview.advance_to((step as f64 * STEP).min(duration), STEP as f32);
        if step == checkpoints.len() * CHECKPOINT_STEPS {
            checkpoints.push(preview.checkpoint());
        }
    }
}
