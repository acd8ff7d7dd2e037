//! A sole's shape: the few points of its skin that are ever the lowest. A round, heeled or chunky sole rests on these,
//! where the corners of its outline would hold it up or let it in.

use glam::{FloatExt, Quat, Vec3A, Vec4};
use serde::{Deserialize, Serialize};

use super::markers::Markers;
use super::settings::ShapePoint;
use crate::model::LANES;
use crate::model::math::smoothstep;

/// The most points of one sole.
pub const MAX_POINTS: usize = 48;
/// A sole rests on its shape from the first of these cosines to the plane's normal on, and on its outline under the
/// second, where it is turned over.
const FACING: f32 = -0.2;
const TURNED_OVER: f32 = -0.45;

/// Empty for a sole that rests on its outline.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SoleShape {
    /// Those behind the ball are first.
    points: Vec<BoundPoint>,
    rear_count: usize,
    has_shin: bool,
    /// What [`points`](Self::points) gives, for the search of the lowest.
    rows: Vec<PointRow>,
    rear_rows: Vec<PointRow>,
    /// Those in front of the ball that bend with the toes.
    pub toe_points: Vec<BoundPoint>,
    pub toe_rows: Vec<PointRow>,
}

/// Four points, with a lane for each.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PointRow {
    offset: [Vec4; 3],
    toes: Vec4,
    shin: Vec4,
}

impl PointRow {
    /// The last row is filled with the last point.
    fn of(points: &[BoundPoint]) -> Vec<Self> {
        let row = |four: &[BoundPoint]| {
            let lanes = |number: &dyn Fn(&BoundPoint) -> f32| {
                Vec4::from_array(std::array::from_fn(|lane| number(&four[lane.min(four.len() - 1)])))
            };
            let offset = std::array::from_fn(|axis| lanes(&|point| point.offset[axis]));
            Self { offset, toes: lanes(&|point| point.toes), shin: lanes(&|point| point.shin) }
        };
        points.chunks(LANES).map(row).collect()
    }

    fn along(&self, direction: Vec3A) -> Vec4 {
        self.offset[0] * direction.x + self.offset[1] * direction.y + self.offset[2] * direction.z
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BoundPoint {
    /// From the sole's origin, at rest.
    pub offset: Vec3A,
    /// How much the toes carry it, and how much the shin does.
    pub toes: f32,
    pub shin: f32,
}

impl BoundPoint {
    /// The corners of an outline, with the ball on both of its plates.
    pub fn of_outline(markers: &Markers) -> Vec<Self> {
        let rear = markers.heel.iter().chain(markers.ball.iter()).map(|offset| Self { offset, toes: 0.0, shin: 0.0 });
        rear.chain(markers.ball.iter().chain(markers.tip.iter()).map(|offset| Self { offset, toes: 1.0, shin: 0.0 }))
            .collect()
    }

    /// Whether bending the toes moves it nearly as it does them.
    pub fn is_on_toes(&self) -> bool {
        self.toes > 0.75
    }
}

/// The space that a shape is stored in, so that it stretches with the outline.
pub struct OutlineSpace {
    /// The middle of the heel row.
    origin: Vec3A,
    inward: Vec3A,
    up: Vec3A,
    forward: Vec3A,
}

impl OutlineSpace {
    pub fn of(markers: &Markers, up: Vec3A) -> Self {
        let origin = markers.heel.middle();
        Self {
            origin,
            inward: markers.heel.inner - origin,
            up: up * markers.length(),
            forward: markers.tip.middle() - origin,
        }
    }

    fn offset(&self, [inward, up, forward]: [f32; 3]) -> Vec3A {
        self.origin + self.inward * inward + self.up * up + self.forward * forward
    }

    #[cfg(feature = "setup")]
    pub fn coordinates(&self, offset: Vec3A) -> [f32; 3] {
        [self.inward, self.up, self.forward].map(|axis| (offset - self.origin).dot(axis) / axis.length_squared())
    }
}

impl SoleShape {
    pub fn new(stored: &[ShapePoint], markers: &Markers, up: Vec3A) -> Self {
        let space = OutlineSpace::of(markers, up);
        let point = |stored: &ShapePoint| BoundPoint {
            offset: space.offset(stored.at),
            toes: stored.toes.clamp(0.0, 1.0),
            shin: stored.shin.clamp(0.0, 1.0),
        };
        let is_rear = |point: &BoundPoint| (point.offset - markers.ball.middle()).dot(space.forward) <= 0.0;
        let mut points: Vec<BoundPoint> = stored.iter().map(point).collect();
        points.sort_by_key(|point| !is_rear(point));
        let mut shape = Self {
            rear_count: points.iter().filter(|point| is_rear(point)).count(),
            has_shin: points.iter().any(|point| point.shin > 0.0),
            points,
            ..Self::default()
        };
        shape.rows = PointRow::of(shape.points(false));
        shape.rear_rows = PointRow::of(shape.points(true));
        let front = &shape.points[shape.points(true).len()..];
        shape.toe_points = front.iter().copied().filter(BoundPoint::is_on_toes).collect();
        shape.toe_rows = PointRow::of(&shape.toe_points);
        shape
    }

    pub fn is_empty(&self) -> bool {
        self.points.is_empty()
    }

    pub fn has_shin(&self) -> bool {
        self.has_shin
    }

    /// All of them, or those that bending the toes does not lift.
    pub fn points(&self, only_rear: bool) -> &[BoundPoint] {
        if only_rear && self.rear_count > 0 { &self.points[..self.rear_count] } else { &self.points }
    }

    /// The same in rows.
    pub fn rows(&self, only_rear: bool) -> &[PointRow] {
        if only_rear { &self.rear_rows } else { &self.rows }
    }
}

/// How a pose carries a sole.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct SolePose {
    /// The sole's origin and its turn from rest, as the foot carries them,
    pub origin: Vec3A,
    pub turn: Quat,
    /// and as the toes do.
    pub toes_origin: Vec3A,
    pub toes_turn: Quat,
    pub shin_turn: Quat,
}

/// How far along one direction the points of a posed sole are.
pub(super) struct Gradient {
    /// The origin as the foot carries it, and what the toes add to that.
    of_foot: f32,
    of_toes: f32,
    /// The direction as the foot sees it, and what the toes and the shin add to that.
    in_foot: Vec3A,
    by_toes: Vec3A,
    by_shin: Vec3A,
}

impl Gradient {
    pub fn lowest(&self, rows: &[PointRow]) -> f32 {
        let Self { of_foot, of_toes, in_foot, by_toes, by_shin } = *self;
        let heights = |row: &PointRow| {
            row.along(in_foot) + (row.along(by_toes) + of_toes) * row.toes + row.along(by_shin) * row.shin
        };
        of_foot + rows.iter().map(heights).fold(Vec4::MAX, Vec4::min).min_element()
    }
}

impl SolePose {
    pub fn point(&self, point: &BoundPoint) -> Vec3A {
        let on_foot = self.turn * point.offset;
        let by_toes = self.toes_origin - self.origin + self.toes_turn * point.offset - on_foot;
        self.origin + on_foot + by_toes * point.toes + (self.shin_turn * point.offset - on_foot) * point.shin
    }

    /// How far along a direction each point is.
    pub fn heights<'a>(&self, points: &'a [BoundPoint], direction: Vec3A) -> impl Iterator<Item = f32> + use<'a> {
        let Gradient { of_foot, of_toes, in_foot, by_toes, by_shin } = self.gradient(direction);
        points.iter().map(move |point| {
            of_foot + of_toes * point.toes + point.offset.dot(in_foot + by_toes * point.toes + by_shin * point.shin)
        })
    }

    pub(super) fn gradient(&self, direction: Vec3A) -> Gradient {
        let in_foot = self.turn.inverse() * direction;
        Gradient {
            of_foot: self.origin.dot(direction),
            of_toes: (self.toes_origin - self.origin).dot(direction),
            in_foot,
            by_toes: self.toes_turn.inverse() * direction - in_foot,
            by_shin: self.shin_turn.inverse() * direction - in_foot,
        }
    }

    /// How far along a direction the sole begins. `of_outline` gives the same for its markers, and `up` is the sole's
    /// at rest.
    pub fn lowest(&self, rows: &[PointRow], up: Vec3A, direction: Vec3A, of_outline: impl FnOnce() -> f32) -> f32 {
        if rows.is_empty() {
            return of_outline();
        }
        let gradient = self.gradient(direction);
        let (of_shape, facing) = (gradient.lowest(rows), up.dot(gradient.in_foot));
        if facing >= FACING { of_shape } else { of_outline().lerp(of_shape, smoothstep(TURNED_OVER, FACING, facing)) }
    }

    /// From 0 to 1, how much it rests on its shape and not on its outline, on a plane with this normal.
    pub fn shape_share(&self, up: Vec3A, normal: Vec3A) -> f32 {
        smoothstep(TURNED_OVER, FACING, (self.turn * up).dot(normal))
    }
}
