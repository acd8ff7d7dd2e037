//! Writes quantized tracks as the stream that the runtime's `clip_data::packed` describes and reads.

use std::collections::HashMap;

use rigsmith_core::internal::clip_data::{
    Context, Field, Interval, MAX_LENGTH, Models, OUT_TANGENT, Probability, Series, StoredChannel, predict_time,
};
use rigsmith_core::internal::model::Skeleton;

use super::quantize::Quantized;

pub fn pack(tracks: &[Quantized], skeleton: &Skeleton) -> Vec<u8> {
    let bits = BitEncoder { interval: Interval::WHOLE, bytes: Vec::new() };
    let mut stream = Stream { bits, models: Models::default(), timelines: HashMap::new() };
    stream.difference(tracks.len(), 0, Field::Count);
    let (mut last_channel, mut last_grid) = (StoredChannel::default(), 0);
    for track in tracks {
        let (channel, grid) = (StoredChannel::of(track.channel, skeleton), usize::from(track.grid.0));
        stream.difference(channel.kind, last_channel.kind, Field::Kind);
        stream.difference(channel.index, last_channel.index, Field::Index);
        stream.difference(track.interpolation as usize, 0, Field::Interpolation);
        stream.timeline(&track.times);
        stream.difference(grid, last_grid, Field::Grid);
        stream.values(track);
        (last_channel, last_grid) = (channel, grid);
    }
    stream.bits.finish()
}

struct BitEncoder {
    interval: Interval,
    bytes: Vec<u8>,
}

impl BitEncoder {
    fn bit(&mut self, probability: &mut Probability, bit: bool) {
        self.interval.narrow(probability, bit);
        while let Some(byte) = self.interval.settled_byte() {
            self.bytes.push(byte);
        }
    }

    fn finish(mut self) -> Vec<u8> {
        self.bytes.extend(self.interval.low.to_be_bytes());
        self.bytes
    }
}

struct Stream {
    bits: BitEncoder,
    models: Models,
    /// The index of each that has been written, by the bits of its times.
    timelines: HashMap<Vec<u32>, usize>,
}

impl Stream {
    fn number(&mut self, number: i32, context: Context) {
        let magnitude = number.unsigned_abs();
        let length = u32::BITS - magnitude.leading_zeros();
        for so_far in 0..MAX_LENGTH.min(length + 1) {
            self.bits.bit(self.models.is_longer(context, so_far), so_far < length);
        }
        for place in 1..length {
            let mut even = Probability::EVEN;
            let probability = if place == 1 { self.models.second_bit(context, length) } else { &mut even };
            self.bits.bit(probability, (magnitude >> (length - 1 - place)) & 1 == 1);
        }
        if number != 0 {
            self.bits.bit(self.models.is_negative(context), number < 0);
        }
    }

    fn difference(&mut self, number: usize, base: usize, field: Field) {
        self.number(number as i32 - base as i32, field.into());
    }

    fn timeline(&mut self, times: &[f32]) {
        let count = self.timelines.len();
        let index = *self.timelines.entry(times.iter().map(|time| time.to_bits()).collect()).or_insert(count);
        self.difference(index, 0, Field::Timeline);
        if index == count {
            self.difference(times.len(), 0, Field::Count);
            for (key, time) in times.iter().enumerate() {
                let miss = time.to_bits().cast_signed().wrapping_sub(predict_time(&times[..key]));
                self.number(miss, Field::Time.into());
            }
        }
    }

    fn values(&mut self, track: &Quantized) {
        track.origin.into_iter().flatten().for_each(|number| self.number(number, Field::Origin.into()));
        let per_key = track.numbers.len() / track.times.len();
        let mut series = Series::default();
        for part in 0..per_key {
            for component in 0..track.grid.width(track.channel, track.interpolation) {
                let written = Series::walk(track.times.len(), &series, |guess| {
                    let key = &track.numbers[guess.index * per_key..];
                    let base = if part == OUT_TANGENT { key[0][component] } else { 0 };
                    let number = key[part][component].wrapping_sub(base);
                    self.number(number.wrapping_sub(guess.prediction), guess.context);
                    Some(number)
                });
                series = written.expect("every number was given");
            }
        }
    }
}
