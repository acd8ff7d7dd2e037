use glam::{Affine3A, Vec3A};

/// Something solid, known by how far points are from it.
pub trait Distance {
    /// To the surface: negative inside.
    fn distance(&self, point: Vec3A) -> f32;

    /// The same for a point that is known to be outside, where that is quicker. It may be a hundredth too great.
    fn clearance(&self, point: Vec3A) -> f32 {
        self.distance(point)
    }

    /// The direction away from the solid, by differences over `step`.
    fn normal(&self, point: Vec3A, step: f32) -> Vec3A {
        let slope = |axis: Vec3A| self.distance(point + axis * step) - self.distance(point - axis * step);
        Vec3A::from_array(Vec3A::AXES.map(slope)).normalize_or_zero()
    }

    /// The nearest point of the surface.
    fn nearest(&self, point: Vec3A, step: f32) -> Vec3A {
        (0..2).fold(point, |point, _| point - self.normal(point, step) * self.distance(point))
    }

    /// How far along a ray the surface is, if within `limit`. `step` is the precision.
    fn cast(&self, origin: Vec3A, direction: Vec3A, limit: f32, step: f32) -> Option<f32> {
        let mut travelled = 0.0;
        for _ in 0..256 {
            let gap = self.distance(origin + direction * travelled);
            if gap < step {
                return Some(travelled + gap.max(0.0));
            }
            travelled += gap;
            if travelled > limit {
                break;
            }
        }
        None
    }
}

impl<F: Fn(Vec3A) -> f32> Distance for F {
    fn distance(&self, point: Vec3A) -> f32 {
        self(point)
    }
}

/// A solid that has been moved and turned.
#[derive(Clone, Copy)]
pub struct Moved<'a> {
    solid: &'a dyn Distance,
    solid_from_here: Affine3A,
}

impl<'a> Moved<'a> {
    pub fn new(solid: &'a dyn Distance, here_from_solid: &Affine3A) -> Self {
        Self { solid, solid_from_here: here_from_solid.inverse() }
    }
}

impl Distance for Moved<'_> {
    fn distance(&self, point: Vec3A) -> f32 {
        self.solid.distance(self.solid_from_here.transform_point3a(point))
    }

    fn clearance(&self, point: Vec3A) -> f32 {
        self.solid.clearance(self.solid_from_here.transform_point3a(point))
    }
}

/// Several solids as one. With none, everything is far away.
pub struct Union<'a>(pub &'a [Moved<'a>]);

/// Further than any prop, and still safe to add to.
pub const FAR: f32 = 1e12;

impl Distance for Union<'_> {
    fn distance(&self, point: Vec3A) -> f32 {
        self.0.iter().map(|solid| solid.distance(point)).fold(FAR, f32::min)
    }

    fn clearance(&self, point: Vec3A) -> f32 {
        self.0.iter().map(|solid| solid.clearance(point)).fold(FAR, f32::min)
    }
}
