//! A scene's path over the floor, with its corners rounded.

use glam::Vec3A;
use rigsmith_core::internal::math::reject;

/// The straight pieces of one rounded corner.
const CORNER_PIECES: u8 = 12;

/// It has no height: that is the ground's.
pub struct Route {
    /// At least one.
    stations: Vec<Station>,
}

#[derive(Clone, Copy)]
struct Station {
    point: Vec3A,
    /// From the start.
    along: f32,
}

impl Route {
    /// Each corner is a parabola that starts `rounding` before it, or half way from the last. `None` with no points.
    pub fn new(points: &[Vec3A], up: Vec3A, rounding: f32) -> Option<Self> {
        let mut corners: Vec<Vec3A> = points.iter().map(|&point| reject(point, up)).collect();
        corners.dedup_by(|a, b| a.distance(*b) < 1e-3 * rounding);
        let mut route = Self { stations: vec![Station { point: *corners.first()?, along: 0.0 }] };
        for three in corners.windows(3) {
            let (before, corner, after) = (three[0], three[1], three[2]);
            let cut = rounding.min(0.5 * corner.distance(before)).min(0.5 * corner.distance(after));
            let (entry, exit) = (corner.move_towards(before, cut), corner.move_towards(after, cut));
            for part in (0..=CORNER_PIECES).map(|piece| f32::from(piece) / f32::from(CORNER_PIECES)) {
                route.go_to(entry.lerp(corner, part).lerp(corner.lerp(exit, part), part), rounding);
            }
        }
        route.go_to(*corners.last()?, rounding);
        Some(route)
    }

    fn go_to(&mut self, point: Vec3A, rounding: f32) {
        let last = self.stations[self.stations.len() - 1];
        let distance = last.point.distance(point);
        if distance > 1e-4 * rounding {
            self.stations.push(Station { point, along: last.along + distance });
        }
    }

    pub fn length(&self) -> f32 {
        self.stations[self.stations.len() - 1].along
    }

    /// Beyond its ends it goes straight on.
    pub fn point(&self, along: f32) -> Vec3A {
        if let [only] = self.stations[..] {
            return only.point;
        }
        let next = self.stations.partition_point(|station| station.along <= along).clamp(1, self.stations.len() - 1);
        let (from, to) = (self.stations[next - 1], self.stations[next]);
        from.point + (to.point - from.point).normalize_or_zero() * (along - from.along)
    }

    /// The way that it goes, from `span` behind a place to as far ahead.
    pub fn heading(&self, along: f32, span: f32) -> Option<Vec3A> {
        (self.point(along + span) - self.point(along - span)).try_normalize()
    }
}
