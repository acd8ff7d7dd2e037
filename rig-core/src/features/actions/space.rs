//! The weights of a blend's inputs at a place among them.
//!
//! The corners of a box are interpolated bilinearly, and other points by gradient bands: before the weights are
//! normalised, that of point `a` at `p` is the least `1 - (p - a)·(b - a) / |b - a|²` over every other point `b`.

use glam::Vec2;

use super::settings::MAX_INPUTS;

#[derive(Clone, Debug)]
pub enum Space {
    /// Any points, on a line or in a plane.
    Scattered(Vec<Vec2>),
    /// The corners of a box, each as whether it is at the high end of each axis.
    Corners { low: Vec2, high: Vec2, corners: [[bool; 2]; 4] },
}

impl Space {
    /// Four points that are the corners of a box are interpolated bilinearly.
    pub fn new(points: Vec<Vec2>) -> Self {
        let low = points.iter().copied().fold(Vec2::MAX, Vec2::min);
        let high = points.iter().copied().fold(Vec2::MIN, Vec2::max);
        let corners = [low, low.with_x(high.x), high.with_x(low.x), high];
        match <[Vec2; 4]>::try_from(&points[..]) {
            Ok(four) if low.cmplt(high).all() && corners.iter().all(|corner| four.contains(corner)) => {
                Self::Corners { low, high, corners: four.map(|point| point.cmpeq(high).into()) }
            }
            _ => Self::Scattered(points),
        }
    }

    /// They sum to 1. An input has all of it at its own place, and beyond the outermost the nearest keep it.
    pub fn weights(&self, place: Vec2) -> [f32; MAX_INPUTS] {
        let mut weights = [0.0; MAX_INPUTS];
        match self {
            Self::Corners { low, high, corners } => {
                let along = ((place - *low) / (*high - *low)).clamp(Vec2::ZERO, Vec2::ONE);
                for (weight, &corner) in weights.iter_mut().zip(corners) {
                    *weight = Vec2::select(corner.into(), along, 1.0 - along).element_product();
                }
            }
            // Gradient bands: each input fades out along the way to each of the others.
            Self::Scattered(points) => {
                for (weight, &point) in weights.iter_mut().zip(points) {
                    let others = points.iter().filter(|&&other| other != point);
                    let left =
                        others.map(|&other| 1.0 - (place - point).dot(other - point) / point.distance_squared(other));
                    *weight = left.fold(1.0, f32::min).max(0.0);
                }
            }
        }
        let used = match self {
            Self::Corners { corners, .. } => corners.len(),
            Self::Scattered(points) => points.len().min(MAX_INPUTS),
        };
        let total: f32 = weights[..used].iter().sum();
        if total > 0.0 {
            weights[..used].iter_mut().for_each(|weight| *weight /= total);
        } else {
            weights[0] = 1.0;
        }
        weights
    }
}
