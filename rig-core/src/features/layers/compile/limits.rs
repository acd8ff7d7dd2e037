//! Warnings about layers that go beyond a limit.

use serde_json::Value;

use super::{Compiler, Entry, MAX_WATCH_PASSES};
use crate::document::ProblemKind;
use crate::features::layers::parameters::LARGEST;

impl Compiler<'_> {
    /// Names each entry that watches a shape through more others than one frame follows.
    pub fn warn_of_long_chains(&mut self, entries: &[Entry]) {
        let watched = |entry: &Entry| self.bound.parameters[entry.parameter].kind.watched_slot();
        let mut late: Vec<&Entry> = entries.iter().filter(|entry| watched(entry).is_some()).collect();
        // Each pass settles those that no unsettled entry drives.
        for _ in 0..MAX_WATCH_PASSES {
            let driven: Vec<usize> = late.iter().flat_map(|entry| &entry.rows).map(|row| row.slot).collect();
            late.retain(|entry| watched(entry).is_some_and(|slot| driven.contains(&slot)));
        }
        for entry in late {
            let message = format!(
                "{MAX_WATCH_PASSES} entries at most follow one another within a frame, so this one lags. Watch a shape \
                 that is earlier in the chain."
            );
            self.warning(ProblemKind::Limit, format!("{}.source.shape", entry.path), message);
        }
    }

    /// `value` is what the rig file has at `path`.
    pub fn warn_of_large_numbers(&mut self, path: &str, value: &Value) {
        match value {
            Value::Number(number) if number.as_f64().is_some_and(|number| number.abs() > f64::from(LARGEST)) => {
                self.warning(
                    ProblemKind::OutOfRange,
                    path,
                    format!("A number of the layers goes up to {LARGEST} either way, so that is used."),
                );
            }
            Value::Array(items) => {
                for (index, item) in items.iter().enumerate() {
                    self.warn_of_large_numbers(&format!("{path}.{index}"), item);
                }
            }
            Value::Object(object) => {
                // Such keys are the user's notes.
                for (key, item) in object.iter().filter(|(key, _)| !key.starts_with(['_', '$'])) {
                    self.warn_of_large_numbers(&format!("{path}.{key}"), item);
                }
            }
            _ => {}
        }
    }
}
