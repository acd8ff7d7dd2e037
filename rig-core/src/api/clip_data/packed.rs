//! Reads one clip's packed tracks. They are one stream of numbers: how many tracks there are, and then for each
//!
//! | numbers | are |
//! |---|---|
//! | Kind and index | As in version 1, less those of the track before |
//! | Interpolation | As in version 1 |
//! | Timeline | Which of the clip's lists of times it has, from 0. One past the last brings a new list: its length, and the bits of each time less those of [`predict_time`]. |
//! | Grid | The code of its [`Grid`], less that of the track before |
//! | Origin | Three numbers, only if the grid [stores turns](Grid::stores_turns) |
//! | Values | A [`Series`] for each component. A cubic track has those of its in-tangents, its values and its out-tangents, the last less the in-tangents. |
//!
//! Sums wrap round. A channel that stays at rest has no track.

use glam::Vec4;

use super::arithmetic::{Decoder, Field};
use super::grid::{Grid, turn};
use super::series::{Series, predict_time};
use super::{INTERPOLATIONS, StoredChannel, values_per_key};
use crate::model::{Channel, Interpolation, Skeleton, Track};

/// The most that the packed tracks of one file may come to, by [`key_cost`]: about 700 MB. A few bytes can stand for
/// many keys, so the file's size is no bound.
pub const MAX_PACKED_KEYS: usize = 1 << 25;
/// The memory of a track itself, in keys.
const TRACK_COST: usize = 8;
/// The place of a cubic key's out-tangent among its three values.
pub const OUT_TANGENT: usize = 2;

/// What a track with this many values counts towards [`MAX_PACKED_KEYS`].
pub fn key_cost(value_count: usize) -> usize {
    value_count + TRACK_COST
}

/// Takes the tracks' cost from `keys_left`. `None` if that runs out, or the bytes are not one whole, sound stream.
pub fn unpack_tracks(
    bytes: &[u8],
    skeleton: &Skeleton,
    shape_count: usize,
    keys_left: &mut usize,
) -> Option<Vec<Track>> {
    let mut stream = Stream { decoder: Decoder::new(bytes)?, timelines: Vec::new() };
    let mut tracks = Vec::new();
    let (mut stored, mut grid) = (StoredChannel::default(), Grid(0));
    for _ in 0..stream.added_to(0, Field::Count)? {
        stored.kind = stream.added_to(stored.kind, Field::Kind)?;
        stored.index = stream.added_to(stored.index, Field::Index)?;
        let channel = stored.resolve(skeleton, shape_count)?;
        let interpolation = *INTERPOLATIONS.get(stream.added_to(0, Field::Interpolation)?)?;
        let times = stream.timeline(*keys_left)?;
        *keys_left = keys_left.checked_sub(key_cost(times.len() * values_per_key(interpolation)))?;
        grid = Grid(stream.added_to(grid.0.into(), Field::Grid)?.try_into().ok()?);
        let values = stream.values(channel, interpolation, grid, times.len())?;
        tracks.push(Track { channel, interpolation, times, values });
    }
    stream.decoder.is_at_end().then_some(tracks)
}

struct Stream<'a> {
    decoder: Decoder<'a>,
    timelines: Vec<Vec<f32>>,
}

impl Stream<'_> {
    fn number(&mut self, field: Field) -> Option<i32> {
        self.decoder.number(field.into())
    }

    fn added_to(&mut self, base: usize, field: Field) -> Option<usize> {
        base.checked_add_signed(self.number(field)? as isize)
    }

    fn timeline(&mut self, max_length: usize) -> Option<Vec<f32>> {
        let index = self.added_to(0, Field::Timeline)?;
        if index == self.timelines.len() {
            let length = self.added_to(0, Field::Count).filter(|length| (1..=max_length).contains(length))?;
            let mut times = Vec::new();
            for _ in 0..length {
                let bits = predict_time(&times).wrapping_add(self.number(Field::Time)?);
                times.push(Some(f32::from_bits(bits.cast_unsigned())).filter(|time| time.is_finite())?);
            }
            self.timelines.push(Some(times).filter(|times| times.is_sorted())?);
        }
        self.timelines.get(index).cloned()
    }

    fn values(&mut self, channel: Channel, interpolation: Interpolation, grid: Grid, keys: usize) -> Option<Vec<Vec4>> {
        let mut origin = None;
        if grid.stores_turns(channel, interpolation) {
            let mut number = || self.number(Field::Origin);
            origin = Some(grid.origin([number()?, number()?, number()?]));
        }
        let per_key = values_per_key(interpolation);
        let mut numbers = vec![[0; 4]; keys * per_key];
        let mut series = Series::default();
        for part in 0..per_key {
            for component in 0..grid.width(channel, interpolation) {
                series = Series::walk(keys, &series, |guess| {
                    Some(guess.prediction.wrapping_add(self.decoder.number(guess.context)?))
                })?;
                for (key, &number) in numbers.chunks_mut(per_key).zip(&series.numbers) {
                    let base = if part == OUT_TANGENT { key[0][component] } else { 0 };
                    key[part][component] = number.wrapping_add(base);
                }
            }
        }
        let value = |numbers: [i32; 4]| {
            let value = Vec4::from_array(numbers.map(|number| grid.value(number)));
            Some(origin.map_or(value, |origin| (origin * turn(value)).into())).filter(|value| value.is_finite())
        };
        numbers.into_iter().map(value).collect()
    }
}
