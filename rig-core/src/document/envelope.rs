//! How much of a correction's key there is at a time.
//!
//! A key is whole from its time to the end of its hold, and fades by smoothstep on either side. A fade stops at the next key
//! of its lane, so every key is exact at its own time, and two that are close are interpolated.

use super::corrections::CorrectionKey;
use crate::model::math::smoothstep;

/// A shorter fade is a step, in seconds.
const LEAST_FADE: f32 = 1e-3;

/// In seconds of the clip. One that wraps may start before 0 or end after the clip.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Envelope {
    pub start: f32,
    pub whole_from: f32,
    pub whole_to: f32,
    pub end: f32,
    /// The clip's length, if it wraps.
    period: Option<f32>,
}

impl Envelope {
    /// What is added to its times for each showing of it on the clip.
    pub fn laps(&self) -> impl Iterator<Item = f32> {
        [Some(0.0), self.period, self.period.map(|period| -period)].into_iter().flatten()
    }

    pub fn weight(&self, time: f32) -> f32 {
        let once =
            |time: f32| smoothstep(self.start, self.whole_from, time) * smoothstep(self.end, self.whole_to, time);
        self.laps().map(|lap| once(time - lap)).sum::<f32>().min(1.0)
    }
}

/// One for each key.
pub fn envelopes(keys: &[CorrectionKey], duration: f32) -> Vec<Envelope> {
    let envelope = |key: &CorrectionKey| {
        let mut envelope = Envelope {
            start: key.time - key.fade_in,
            whole_from: key.time,
            whole_to: key.end(),
            end: key.end() + key.fade_out,
            period: (key.wrap && key.time <= duration && duration > 0.0).then_some(duration),
        };
        let laps: Vec<f32> = envelope.laps().collect();
        for other in keys.iter().filter(|other| !other.muted && other.shares_lane(key)) {
            for &lap in laps.iter().filter(|&&lap| lap == 0.0 || other.wrap) {
                if other.end() + lap < key.time {
                    envelope.start = envelope.start.max(other.end() + lap);
                } else if other.time + lap > key.end() {
                    envelope.end = envelope.end.min(other.time + lap);
                }
            }
        }
        envelope.start = envelope.start.min(key.time - LEAST_FADE);
        envelope.end = envelope.end.max(key.end() + LEAST_FADE);
        envelope
    };
    keys.iter().map(envelope).collect()
}
