//! A line as timed visemes.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::settings::FaceScene;
use super::slots::{Mouth, SILENCE, VISEMES, viseme_slot};
use crate::error::{ErrorKind, Result, fault};
use crate::json::read_json;
use crate::model::math::smoothstep;

/// The longest line, in seconds. A later time is most likely in milliseconds.
pub const MAX_LINE_SECONDS: f32 = 3600.0;
/// One viseme starts to turn into the next this many seconds before its cue, and has done so as long after.
const BLEND_SECONDS: f32 = 0.045;
/// The viseme for each of Rhubarb's mouth shapes.
const RHUBARB: [(&str, &str); 9] = [
    ("A", "pp"),
    ("B", "ih"),
    ("C", "ee"),
    ("D", "aa"),
    ("E", "oh"),
    ("F", "ou"),
    ("G", "ff"),
    ("H", "nn"),
    ("X", "sil"),
];

/// A line to speak, as timed visemes. It belongs to no character, and is cheap to clone.
///
/// The visemes are `sil`, `pp`, `ff`, `th`, `dd`, `kk`, `ch`, `ss`, `nn`, `rr`, `aa`, `ee`, `ih`, `oh` and `ou`.
#[derive(Clone, Debug)]
pub struct Speech {
    /// Their times never fall.
    pub(super) cues: Arc<[Cue]>,
}

/// When a viseme starts.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cue {
    pub time: f32,
    pub slot: usize,
}

impl Speech {
    /// From times in seconds, in order, each with the viseme that starts then. The last cue only ends the line.
    pub fn from_cues(cues: &[(f32, &str)]) -> Result<Self> {
        let mut last = 0.0;
        let check = |(index, &(time, name)): (usize, &(f32, &str))| {
            if !(std::mem::replace(&mut last, time)..=MAX_LINE_SECONDS).contains(&time) {
                let mend = format!("Give times in seconds from 0 to {MAX_LINE_SECONDS}, in order.");
                return Err(fault(
                    ErrorKind::Invalid,
                    format!("cue {} is at {time}, which is out of order or range", index + 1),
                    mend,
                ));
            }
            let unknown = || {
                let cause = format!("cue {} has \"{name}\", which is no viseme", index + 1);
                fault(ErrorKind::NotFound, cause, format!("Use one of: {}.", VISEMES.join(", ")))
            };
            Ok(Cue { time, slot: viseme_slot(name).ok_or_else(unknown)? })
        };
        Ok(Self { cues: cues.iter().enumerate().map(check).collect::<Result<_>>()? })
    }

    /// From the JSON that Rhubarb Lip Sync writes.
    pub fn from_rhubarb(json: &[u8]) -> Result<Self> {
        let wrong = |cause: String| fault(ErrorKind::Damaged, cause, "Write it with `rhubarb -f json`.");
        let root = read_json(json).map_err(|error| wrong(error.cause().to_owned()))?;
        let listed = root["mouthCues"].as_array().filter(|cues| !cues.is_empty());
        let listed = listed.ok_or_else(|| wrong("it has no \"mouthCues\"".to_owned()))?;
        let mut cues = Vec::new();
        for (index, cue) in listed.iter().enumerate() {
            let lacks = |what: &str| wrong(format!("mouthCues[{index}] has no {what}"));
            let start = cue["start"].as_f64().ok_or_else(|| lacks("\"start\""))?;
            let end = cue["end"].as_f64().filter(|&end| end >= start);
            let end = end.ok_or_else(|| lacks("\"end\" after its start"))?;
            let shape = RHUBARB.iter().find(|(letter, _)| cue["value"] == *letter);
            cues.push((start as f32, shape.ok_or_else(|| lacks("\"value\" from A to H, or X"))?.1));
            let next = listed.get(index + 1).and_then(|next| next["start"].as_f64());
            if next.is_none_or(|next| next > end) {
                cues.push((end as f32, VISEMES[SILENCE]));
            }
        }
        Self::from_cues(&cues)
    }

    /// From a typed line at a usual pace. This is approximate: it goes by English spelling, and follows no recording.
    /// It ends after an hour.
    pub fn from_text(line: &str) -> Self {
        Self { cues: super::spelling::cues(line).into_iter().take_while(|cue| cue.time <= MAX_LINE_SECONDS).collect() }
    }

    /// How long the line is.
    pub fn seconds(&self) -> f32 {
        self.cues.last().map_or(0.0, |cue| cue.time)
    }

    pub(crate) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.cues, &other.cues) || self.cues == other.cues
    }

    /// The weights at a time, which sum to at most 1.
    pub(crate) fn mouth(&self, time: f32) -> Mouth {
        let mut mouth = Mouth::default();
        let begun = |start: f32| smoothstep(start - BLEND_SECONDS, start + BLEND_SECONDS, time);
        let first = self.cues.partition_point(|cue| cue.time <= time - BLEND_SECONDS).saturating_sub(1);
        for pair in self.cues[first..].windows(2).take_while(|pair| pair[0].time < time + BLEND_SECONDS) {
            mouth[pair[0].slot] += (begun(pair[0].time) - begun(pair[1].time)).max(0.0);
        }
        mouth
    }
}

/// A line's cues, as [`Speech::from_cues`] takes them.
pub fn cues_of(speech: &Speech) -> impl Iterator<Item = (f32, &'static str)> {
    speech.cues.iter().map(|&Cue { time, slot }| (time, VISEMES[slot]))
}

impl FaceScene {
    /// Whether the typed line is spoken, and is too long to be spoken whole.
    pub fn is_line_cut(&self) -> bool {
        self.track.is_empty() && super::spelling::cues(&self.line).last().is_some_and(|cue| cue.time > MAX_LINE_SECONDS)
    }

    /// The track or, without one, the typed line.
    pub fn speech(&self) -> Result<Speech> {
        if self.track.is_empty() {
            return Ok(Speech::from_text(&self.line));
        }
        Speech::from_cues(&self.track.iter().map(|(time, name)| (*time, name.as_str())).collect::<Vec<_>>())
    }
}
