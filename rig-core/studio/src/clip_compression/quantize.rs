//! Rounds one track's values to a grid.

use glam::{Quat, Vec4};
use rigsmith_core::internal::clip_data::Grid;
use rigsmith_core::internal::math::unit;
use rigsmith_core::internal::model::{Channel, Interpolation, Track};

/// Values within this many steps count as the same: a loop's two ends, or a still track and the rest pose.
const SAME_STEPS: f32 = 0.5;

/// A track as it is packed.
pub struct Quantized {
    pub channel: Channel,
    pub interpolation: Interpolation,
    pub times: Vec<f32>,
    pub grid: Grid,
    /// Only for a grid that stores turns.
    pub origin: Option<[i32; 3]>,
    /// For each of the track's values.
    pub numbers: Vec<[i32; 4]>,
}

impl Quantized {
    pub fn exact(track: &Track) -> Self {
        let bits = |value: &Vec4| value.to_array().map(|number| number.to_bits().cast_signed());
        let Track { channel, interpolation, .. } = *track;
        let numbers = track.values.iter().map(bits).collect();
        Self { channel, interpolation, times: track.times.clone(), grid: Grid::EXACT, origin: None, numbers }
    }

    /// On the coarsest grid whose step is at most `step`, in the track's units or in quarters of a radian. It is exact
    /// if no grid can hold it.
    pub fn new(track: &Track, step: f32) -> Self {
        Self::on_grid(track, step).unwrap_or_else(|| Self::exact(track))
    }

    /// Whether it reads back as a constant track.
    pub fn is_constant(&self) -> bool {
        match self.interpolation {
            Interpolation::Cubic => self.numbers.chunks(3).all(|key| key == [[0; 4], self.numbers[1], [0; 4]]),
            _ => self.numbers.iter().all(|key| *key == self.numbers[0]),
        }
    }

    fn on_grid(track: &Track, step: f32) -> Option<Self> {
        let Track { channel, interpolation, .. } = *track;
        let grid = (0..Grid::EXACT.0).map(Grid).find(|grid| grid.resolution() * f64::from(step) >= 1.0)?;
        let mut origin = None;
        let mut values = track.values.clone();
        if grid.stores_turns(channel, interpolation) {
            let [x, y, z, _] = rounded(parameters(Quat::from_vec4(values[0])), grid)?;
            origin = Some([x, y, z]);
            let back = grid.origin([x, y, z]).inverse();
            values.iter_mut().for_each(|value| *value = parameters(back * Quat::from_vec4(*value)));
        }
        close_loop(&mut values, interpolation, step);
        let numbers = values.into_iter().map(|value| rounded(value, grid)).collect::<Option<_>>()?;
        Some(Self { channel, interpolation, times: track.times.clone(), grid, origin, numbers })
    }
}

/// The one value that stands for a whole track, if no key is further from it than rounding would take it.
pub fn still_value(track: &Track, step: f32) -> Option<Vec4> {
    let first = track.at(track.times[0]);
    let is_still = match track.interpolation {
        Interpolation::Cubic => track.is_constant(),
        _ => track.values.iter().all(|&value| is_same(track.channel, first, value, step)),
    };
    is_still.then_some(first)
}

pub fn is_same(channel: Channel, a: Vec4, b: Vec4, step: f32) -> bool {
    let difference = match channel {
        Channel::Rotation(_) => parameters(unit(Quat::from_vec4(a)).inverse() * Quat::from_vec4(b)),
        _ => b - a,
    };
    difference.abs().max_element() <= SAME_STEPS * step
}

/// Two ends that all but meet could round apart, by a whole step.
fn close_loop(values: &mut [Vec4], interpolation: Interpolation, step: f32) {
    let first = usize::from(interpolation == Interpolation::Cubic);
    let last = values.len() - 1 - first;
    if values[last].abs_diff_eq(values[first], SAME_STEPS * step) {
        values[last] = values[first];
    }
}

/// The modified Rodrigues parameters of the shorter way round.
fn parameters(rotation: Quat) -> Vec4 {
    let rotation = Vec4::from(unit(rotation));
    let rotation = if rotation.w < 0.0 { -rotation } else { rotation };
    rotation.with_w(0.0) / (1.0 + rotation.w)
}

/// `None` if a number does not fit.
fn rounded(value: Vec4, grid: Grid) -> Option<[i32; 4]> {
    let steps = (value.as_dvec4() * grid.resolution()).round();
    (steps.abs().max_element() <= f64::from(i32::MAX)).then(|| steps.as_ivec4().to_array())
}
