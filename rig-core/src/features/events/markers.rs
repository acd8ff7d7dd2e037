//! Which markers a clip passes between two of its times.
//!
//! A marker fires as the clip leaves it, so one on the first frame fires in the first update. One on the frame that the
//! clip runs towards fires on arrival instead, since a clip that plays once never leaves that.

use std::ops::Range;

use super::bind::BoundMarker;
use super::state::{EventsState, Happening, MAX_MARKERS, Record};
use crate::features::actions::ClipSpan;

impl EventsState {
    pub(super) fn pass(&mut self, marker: &BoundMarker, span: &ClipSpan) {
        // Backwards is forwards in a mirror.
        let (from, to, part) = if span.to > span.from {
            (span.from, span.to, marker.part)
        } else {
            (1.0 - span.from, 1.0 - span.to, 1.0 - marker.part)
        };
        let laps = laps_passed(from..to, part);
        let count = (laps.end - laps.start) as usize;
        let seconds_a_play = f64::from(span.seconds) / (to - from);
        // In a blend, another clip's marker is the same moment when it is nearer than this clip's next one.
        let echo_seconds = (0.5 * marker.spacing * seconds_a_play) as f32;
        for lap in 0..count.min(MAX_MARKERS) {
            let since = (to - (laps.start + lap as f64 + part)) * seconds_a_play;
            let seconds_ago = span.seconds_ago + since as f32;
            let is_its_twin = |other: &Record| match other.what {
                Happening::Marker { name, source } => {
                    name as usize == marker.name
                        && source.is_blended_with(span.source)
                        && (other.seconds_ago - seconds_ago).abs() < echo_seconds
                }
                _ => false,
            };
            if !self.records().iter().chain(&self.earlier[marker.name]).any(is_its_twin) {
                let what = Happening::Marker { name: marker.name as u32, source: span.source };
                self.push(Record { what, seconds_ago });
            }
        }
        self.dropped = self.dropped.saturating_add(count.saturating_sub(MAX_MARKERS));
    }
}

/// The whole numbers `lap` for which `lap + part` is passed.
fn laps_passed(times: Range<f64>, part: f64) -> Range<f64> {
    if part >= 1.0 {
        times.start.floor()..times.end.floor()
    } else {
        (times.start - part).ceil()..(times.end - part).ceil()
    }
}
