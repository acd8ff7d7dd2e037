//! Trimming a take, and changing a clip's speed.

use std::ops::RangeInclusive;
use std::sync::Arc;

use rigsmith_core::ErrorKind;
use rigsmith_core::internal::document::ClipEdit;
use rigsmith_core::internal::error::{Result, fault};
use rigsmith_core::internal::model::{Clip, Interpolation, Track};

use super::keys::section;

pub const SPEEDS: RangeInclusive<f32> = 0.1..=10.0;
/// The least that a trim may leave.
pub const SHORTEST_SECONDS: f32 = 0.01;

/// The part of a take that an edit keeps, in seconds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Span {
    pub start: f32,
    pub end: f32,
}

impl Span {
    /// Within the take. The start may be after the end.
    pub fn of(take: &Clip, edit: &ClipEdit) -> Self {
        Self { start: edit.start.max(0.0), end: edit.end.map_or(take.duration, |end| end.min(take.duration)) }
    }

    /// An error if the trim leaves nothing.
    pub fn checked(take: &Clip, edit: &ClipEdit) -> Result<Self> {
        let span = Self::of(take, edit);
        // Half, so that the shortest span passes however it is rounded.
        if span.is_all_of(take) || span.end - span.start >= 0.5 * SHORTEST_SECONDS {
            return Ok(span);
        }
        let cause = format!(
            "nothing of the clip \"{}\", which is {:.2} s long, lies from {:.2} to {:.2} s",
            take.name,
            take.duration,
            edit.start,
            edit.end.unwrap_or(take.duration)
        );
        Err(fault(ErrorKind::Invalid, cause, "Give it an earlier start or a later end."))
    }

    fn is_all_of(self, take: &Clip) -> bool {
        self.start == 0.0 && self.end == take.duration
    }
}

/// A part of a take, as a clip that starts at 0.
pub fn trimmed(take: &Arc<Clip>, span: Span) -> Arc<Clip> {
    if span.is_all_of(take) {
        return take.clone();
    }
    let cut = |track: &Track| {
        let mut part = section(track, span.start, span.end);
        part.times.iter_mut().for_each(|time| *time -= span.start);
        part
    };
    let mut clip = Clip::new(&take.name, take.tracks().iter().map(cut).collect());
    clip.duration = span.end - span.start;
    Arc::new(clip)
}

/// The edit's speed, forced into [`SPEEDS`].
pub fn speed_of(edit: &ClipEdit) -> f32 {
    if edit.speed.is_nan() { 1.0 } else { edit.speed.clamp(*SPEEDS.start(), *SPEEDS.end()) }
}

pub fn at_speed(clip: Clip, speed: f32) -> Clip {
    if speed == 1.0 {
        return clip;
    }
    let mut tracks = clip.tracks().to_vec();
    for track in &mut tracks {
        track.times.iter_mut().for_each(|time| *time /= speed);
        if track.interpolation == Interpolation::Cubic {
            // Tangents are rates of change.
            for [incoming, _, outgoing] in track.values.as_chunks_mut().0 {
                *incoming *= speed;
                *outgoing *= speed;
            }
        }
    }
    let mut result = Clip::new(&clip.name, tracks);
    result.duration = clip.duration / speed;
    result
}
