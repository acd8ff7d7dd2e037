//! The line that is being spoken, and how far emotions have moved aside for it.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::slots::Mouth;
use super::speech::Speech;
use crate::model::math::smoothstep;

/// How long the mouth takes to leave a line that is cut off or replaced, in seconds.
const CUT_SECONDS: f32 = 0.08;

/// The times of Per Region, in seconds. Leaving and returning take more than none.
#[derive(Clone, Copy, Debug, Default)]
pub struct Yielding {
    pub leave: f32,
    pub wait: f32,
    pub back: f32,
}

/// The mouth as it was when the line last changed.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Cut {
    mouth: Mouth,
    when: f64,
}

/// Times are on the instance's clock.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Talk {
    /// The line, and when it starts.
    #[serde(with = "saved_line")]
    pub line: Option<(Speech, f64)>,
    cut: Option<Cut>,
    /// The last moment of speech so far.
    heard: Option<f64>,
    /// From 0 to 1, at a steady rate.
    aside: f32,
}

impl Talk {
    pub fn change_line(&mut self, line: Option<(Speech, f64)>, clock: f64) {
        // A game that keeps a line in step with its sound does so on every frame.
        let is_nudge = match (&self.line, &line) {
            (Some((old, old_start)), Some((new, new_start))) => {
                old.is(new) && (old_start - new_start).abs() < f64::from(CUT_SECONDS)
            }
            (old, new) => old.is_none() && new.is_none(),
        };
        if !is_nudge {
            self.cut = Some(Cut { mouth: self.mouth(clock), when: clock });
        }
        self.line = line;
    }

    /// When the line starts and ends, unless it is empty.
    pub fn span(&self) -> Option<Range<f64>> {
        let (speech, start) = self.line.as_ref().filter(|(speech, _)| speech.seconds() > 0.0)?;
        Some(*start..start + f64::from(speech.seconds()))
    }

    pub fn mouth(&self, clock: f64) -> Mouth {
        let now = self.line.as_ref().map_or(Mouth::default(), |(speech, start)| speech.mouth((clock - start) as f32));
        let Some(Cut { mouth: old, when }) = &self.cut else { return now };
        let gone = smoothstep(0.0, CUT_SECONDS, (clock - when) as f32);
        std::array::from_fn(|slot| old[slot] * (1.0 - gone) + now[slot] * gone)
    }

    /// How far emotions have left the regions that are Per Region, from 0 to 1.
    pub fn aside(&self) -> f32 {
        smoothstep(0.0, 1.0, self.aside)
    }

    /// Advances over the `dt` seconds up to `clock`. They are split where the line starts and where the wait ends,
    /// so the frame rate does not change the result. `voiced` says that the game is setting visemes itself.
    pub fn advance(&mut self, times: &Yielding, voiced: bool, paused: bool, clock: f64, dt: f32) {
        let before = clock - f64::from(dt);
        let wait = f64::from(times.wait);
        // The editor's clock can go back.
        self.heard = self.heard.filter(|&heard| heard <= clock);
        let mut from = before;
        if voiced && !paused {
            self.heard = Some(clock);
        } else if !paused
            && let Some(Range { start, end }) = self.span()
            && start <= clock
        {
            if self.heard.is_none_or(|heard| heard + wait < before) {
                from = before.max(start);
            }
            self.heard = Some(self.heard.map_or(end, |heard| heard.max(end)).min(clock));
        }
        let until = self.heard.map_or(f64::NEG_INFINITY, |heard| heard + wait);
        if dt.is_infinite() {
            self.aside = f32::from(until >= clock);
            self.cut = None;
            return;
        }
        let until = until.max(from).min(clock);
        for (seconds, whole) in [(before - from, times.back), (until - from, times.leave), (until - clock, times.back)]
        {
            self.aside = (self.aside + seconds as f32 / whole).clamp(0.0, 1.0);
        }
    }
}

/// A line as its cues. [`Speech`] has no serde of its own, by which a game could make one that is not checked.
mod saved_line {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use crate::features::face::speech::{Cue, Speech};

    pub fn serialize<S: Serializer>(line: &Option<(Speech, f64)>, out: S) -> Result<S::Ok, S::Error> {
        line.as_ref().map(|(speech, start)| (&speech.cues[..], start)).serialize(out)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(saved: D) -> Result<Option<(Speech, f64)>, D::Error> {
        let line = Option::<(Vec<Cue>, f64)>::deserialize(saved)?;
        Ok(line.map(|(cues, start)| (Speech { cues: cues.into() }, start)))
    }
}
