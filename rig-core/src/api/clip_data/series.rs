//! The order in which a series of numbers is stored, and how each is predicted from those stored before it.
//!
//! The first and the last come first, and then ever finer levels of those between: the odd multiples of each power of
//! two. So a number has known neighbours on both sides, and the cubic through them predicts it. That amplifies
//! rounding and the noise of motion capture far less than running on from earlier keys does.

use super::arithmetic::{Context, Field};

/// What is known of a number before it is read.
pub struct Guess {
    pub index: usize,
    pub prediction: i32,
    /// For what the prediction misses by.
    pub context: Context,
}

#[derive(Default)]
pub struct Series {
    pub numbers: Vec<i32>,
    /// How far each was from its prediction.
    misses: Vec<u32>,
}

impl Series {
    /// Visits `length` numbers, at least one, in the stored order. `number` reads or writes each and gives it back.
    /// `before` is the track's previous series, or an empty one: its large misses tend to be at the same keys.
    pub fn walk(length: usize, before: &Self, mut number: impl FnMut(Guess) -> Option<i32>) -> Option<Self> {
        let mut series = Self { numbers: vec![0; length], misses: vec![0; length] };
        let mut visit = |series: &mut Self, index: usize, prediction: i32, context: Context| {
            series.numbers[index] = number(Guess { index, prediction, context })?;
            series.misses[index] = series.numbers[index].abs_diff(prediction);
            Some(())
        };
        let last = length - 1;
        visit(&mut series, 0, 0, Field::First.into())?;
        if last > 0 {
            let first = series.numbers[0];
            visit(&mut series, last, first, Field::Last.into())?;
        }
        // No prediction was made of the ends, so their misses say nothing of their neighbours'.
        (series.misses[0], series.misses[last]) = (0, 0);
        let mut recent = 0;
        for stride in (0..length.next_power_of_two().ilog2()).rev().map(|level| 1 << level) {
            for index in (stride..last).step_by(2 * stride) {
                let expected = series.expected_miss(index, stride, recent, before);
                let prediction = series.predict(index, stride);
                visit(&mut series, index, prediction, Context::miss(expected))?;
                recent = (recent / 2).saturating_add(series.misses[index].saturating_mul(2));
            }
        }
        Some(series)
    }

    fn expected_miss(&self, index: usize, stride: usize, recent: u32, before: &Self) -> u32 {
        let miss = |series: &Self, index: usize| u64::from(series.misses.get(index).copied().unwrap_or(0));
        let coarser = miss(self, index - stride) + miss(self, index + stride);
        (u64::from(recent) + coarser / 2 + miss(before, index)).try_into().unwrap_or(u32::MAX)
    }

    /// Lagrange's polynomial through up to two known numbers on each side.
    fn predict(&self, index: usize, stride: usize) -> i32 {
        let last = self.numbers.len() - 1;
        let known = [
            index.checked_sub(3 * stride),
            Some(index - stride),
            Some(last.min(index + stride)),
            Some(index + 3 * stride).filter(|&place| place <= last),
        ];
        let mut sum = 0.5;
        for &place in known.iter().flatten() {
            let (mut above, mut below) = (f64::from(self.numbers[place]), 1.0);
            for &other in known.iter().flatten().filter(|&&other| other != place) {
                above *= index as f64 - other as f64;
                below *= place as f64 - other as f64;
            }
            sum += above / below;
        }
        sum.floor() as i32
    }
}

/// The bits of the time that would follow these at an even pace.
pub fn predict_time(times: &[f32]) -> i32 {
    let next = match *times {
        [] => 0.0,
        [only] => only,
        [.., earlier, latest] => latest + (latest - earlier),
    };
    next.to_bits().cast_signed()
}
