//! A game's level, with ray casts of its own. Lengths are in metres, and the way through it is +Z.

use std::collections::HashMap;

use glam::{Vec2, Vec3A, Vec3Swizzles};

pub const RISE: f32 = 0.17;
pub const TREAD: f32 = 0.29;
/// Where each course leaves the flat.
pub const START: f32 = 3.0;
const BUCKET: f32 = 0.25;
const HALF_WIDTH: f32 = 6.0;

pub type Triangle = [Vec3A; 3];

pub struct Level {
    triangles: Vec<Triangle>,
    /// The triangles over each square of the plan.
    buckets: HashMap<(i32, i32), Vec<usize>>,
    /// Where the course is back on the flat.
    pub end: f32,
}

fn bucket_of(place: Vec2) -> (i32, i32) {
    ((place.x / BUCKET).floor() as i32, (place.y / BUCKET).floor() as i32)
}

/// A profile of z and y, drawn out along X.
fn extruded(profile: &[Vec2]) -> Vec<Triangle> {
    let corner = |x: f32, point: Vec2| Vec3A::new(x * HALF_WIDTH, point.y, point.x);
    let quad = |pair: &[Vec2]| {
        let [a, b, c, d] = [corner(-1.0, pair[0]), corner(-1.0, pair[1]), corner(1.0, pair[1]), corner(1.0, pair[0])];
        [[a, b, c], [a, c, d]]
    };
    profile.windows(2).flat_map(quad).collect()
}

impl Level {
    pub fn new(triangles: Vec<Triangle>, end: f32) -> Self {
        let mut buckets: HashMap<(i32, i32), Vec<usize>> = HashMap::new();
        for (index, [a, b, c]) in triangles.iter().enumerate() {
            let margin = 0.1 * BUCKET;
            let (low, high) = (bucket_of(a.min(*b).min(*c).xz() - margin), bucket_of(a.max(*b).max(*c).xz() + margin));
            for bucket in (low.0..=high.0).flat_map(|x| (low.1..=high.1).map(move |z| (x, z))) {
                buckets.entry(bucket).or_default().push(index);
            }
        }
        Self { triangles, buckets, end }
    }

    /// With flat ground before and after it.
    pub fn of_profile(profile: &[Vec2]) -> Self {
        let last = profile[profile.len() - 1];
        let whole = [&[Vec2::new(-15.0, 0.0)], profile, &[last + Vec2::X * 20.0]].concat();
        Self::new(extruded(&whole), last.x)
    }

    pub fn flat() -> Self {
        Self::of_profile(&[Vec2::new(START + 6.0, 0.0)])
    }

    /// A way up, a landing, and the same way down.
    fn hill(up: &[Vec2]) -> Self {
        let middle = up[up.len() - 1].x + 1.0;
        let down = up.iter().rev().map(|point| Vec2::new(2.0 * middle - point.x, point.y));
        Self::of_profile(&up.iter().copied().chain(down).collect::<Vec<_>>())
    }

    pub fn stairs(steps: u8) -> Self {
        let riser = |step: u8| {
            [step, step + 1].map(|level| Vec2::new(START + TREAD * f32::from(step), RISE * f32::from(level)))
        };
        Self::hill(&(0..steps).flat_map(riser).collect::<Vec<_>>())
    }

    pub fn ramp(degrees: f32) -> Self {
        Self::hill(&[Vec2::new(START, 0.0), Vec2::new(START + 3.0, 3.0 * degrees.to_radians().tan())])
    }

    /// Faceted stones of 15 to 45 cm across and up to 12 cm high, close together on the flat.
    pub fn rocks(seed: u64) -> Self {
        const LENGTH: f32 = 6.0;
        const FACETS: usize = 6;
        let mut random = fastrand::Rng::with_seed(seed);
        let mut triangles = Self::flat().triangles;
        for _ in 0..60 {
            let centre = Vec3A::new(2.0 * random.f32() - 1.0, 0.0, START + LENGTH * random.f32());
            let radius = 0.075 + 0.15 * random.f32();
            let height = radius * (0.2 + 0.35 * random.f32());
            let turn = random.f32();
            let ring = |facet: usize, share: f32, height: f32| {
                let way =
                    Vec2::from_angle(turn + std::f32::consts::TAU * facet as f32 / FACETS as f32) * radius * share;
                centre + Vec3A::new(way.x, height, way.y)
            };
            for facet in 0..FACETS {
                let [low, next_low] = [facet, facet + 1].map(|facet| ring(facet, 1.0, 0.0));
                let [high, next_high] = [facet, facet + 1].map(|facet| ring(facet, 0.6, 0.8 * height));
                triangles.extend([
                    [low, high, next_high],
                    [low, next_high, next_low],
                    [high, centre + Vec3A::Y * height, next_high],
                ]);
            }
        }
        Self::new(triangles, START + LENGTH)
    }

    /// Some triangles on the flat.
    pub fn on_the_flat(triangles: Vec<Triangle>, end: f32) -> Self {
        Self::new([Self::flat().triangles, triangles].concat(), end)
    }

    fn near(&self, point: Vec3A) -> impl Iterator<Item = &Triangle> {
        self.buckets.get(&bucket_of(point.xz())).into_iter().flatten().map(|&index| &self.triangles[index])
    }

    /// The point and the normal that a ray straight down meets first.
    pub fn cast_down(&self, origin: Vec3A, length: f32) -> Option<(Vec3A, Vec3A)> {
        let hits = self.near(origin).filter_map(|&[a, b, c]| {
            let normal = (b - a).cross(c - a);
            let sides = [(a, b), (b, c), (c, a)].map(|(from, to)| (to - from).xz().perp_dot((origin - from).xz()));
            let is_in = sides.iter().all(|&side| side >= 0.0) || sides.iter().all(|&side| side <= 0.0);
            let far = (origin - a).dot(normal) / normal.y;
            (is_in && (0.0..=length).contains(&far)).then(|| (origin - Vec3A::Y * far, normal))
        });
        hits.max_by(|a, b| a.0.y.total_cmp(&b.0.y))
    }

    pub fn height_at(&self, point: Vec3A) -> Option<f32> {
        self.cast_down(point.with_y(point.y + 3.0), 10.0).map(|(hit, _)| hit.y)
    }

    /// From a point to the nearest triangle over its square.
    pub fn distance(&self, point: Vec3A) -> f32 {
        let to_triangle = |&[a, b, c]: &Triangle| {
            let normal = (b - a).cross(c - a).normalize();
            let edges = [(a, b), (b, c), (c, a)];
            if edges.iter().all(|&(from, to)| (to - from).cross(point - from).dot(normal) >= 0.0) {
                return (point - a).dot(normal).abs();
            }
            let to_edge = |(from, to): (Vec3A, Vec3A)| {
                point.distance(
                    from.lerp(to, ((point - from).dot(to - from) / from.distance_squared(to)).clamp(0.0, 1.0)),
                )
            };
            edges.map(to_edge).into_iter().fold(f32::MAX, f32::min)
        };
        self.near(point).map(to_triangle).fold(f32::MAX, f32::min)
    }
}
