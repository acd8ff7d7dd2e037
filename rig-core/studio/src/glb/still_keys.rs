//! Channels that stand still, as two keys that all clips share. Most of a solved clip's channels are such.

use std::collections::HashMap;

use rigsmith_core::internal::error::Result;
use serde_json::{Value, json};

use super::write::Writer;

/// What solving leaves of a number that did not change, as a part of its key's largest number.
const ROUNDING: f32 = 4.0 * f32::EPSILON;

/// The accessors that have been written.
#[derive(Default)]
pub struct StillKeys(HashMap<Contents, usize>);

#[derive(PartialEq, Eq, Hash)]
struct Contents {
    width: usize,
    bits: Vec<u32>,
}

impl Writer {
    /// For the clips that are added from now on.
    pub fn shorten_still_channels(&mut self) {
        self.still_keys.get_or_insert_default();
    }

    /// `None` for a channel that needs all its keys. `numbers` has a key for each of `times`.
    pub(super) fn still_sampler(
        &mut self,
        times: &[f32],
        numbers: &[f32],
        width: usize,
        what: &str,
    ) -> Result<Option<Value>> {
        let (Some(_), &[start, _, .., end]) = (&self.still_keys, times) else { return Ok(None) };
        let key = &numbers[..numbers.len() / times.len()];
        let tolerance = ROUNDING * key.iter().fold(0.0, |most: f32, number| most.max(number.abs()));
        if !numbers.iter().zip(key.iter().cycle()).all(|(number, first)| (number - first).abs() <= tolerance) {
            return Ok(None);
        }
        let input = self.shared_floats(&[start, end], 1, what)?;
        Ok(Some(json!({ "input": input, "output": self.shared_floats(&key.repeat(2), width, what)? })))
    }

    fn shared_floats(&mut self, numbers: &[f32], width: usize, what: &str) -> Result<usize> {
        let contents = Contents { width, bits: numbers.iter().map(|number| number.to_bits()).collect() };
        if let Some(&accessor) = self.still_keys.get_or_insert_default().0.get(&contents) {
            return Ok(accessor);
        }
        let accessor = self.floats(numbers, width, what)?;
        self.still_keys.get_or_insert_default().0.insert(contents, accessor);
        Ok(accessor)
    }
}
