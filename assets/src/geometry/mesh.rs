//! A triangle mesh under construction.

use glam::Vec3;

use super::Weights;
use crate::material::Material;
use crate::skeleton::{Joint, Side};

#[derive(Clone, Default)]
pub struct Mesh {
    pub positions: Vec<Vec3>,
    /// One for each position, or none if the mesh is not skinned.
    pub weights: Vec<Weights>,
    pub triangles: Vec<([usize; 3], Material)>,
}

impl Mesh {
    /// Stitches rings of equally many points into a tube, and closes each end with a fan.
    pub fn from_rings(rings: &[Vec<Vec3>], material: Material) -> Self {
        Self::from_painted_rings(rings, |_, _| material)
    }

    /// As [`Mesh::from_rings`]. `paint` takes the ring and the point at which a quad starts.
    pub fn from_painted_rings(rings: &[Vec<Vec3>], paint: impl Fn(usize, usize) -> Material) -> Self {
        let mut mesh = Self { positions: rings.concat(), ..Self::default() };
        let (around, last) = (rings[0].len(), rings.len() - 1);
        let centres = [0, last].map(|ring| {
            mesh.positions.push(rings[ring].iter().sum::<Vec3>() / around as f32);
            mesh.positions.len() - 1
        });
        for point in 0..around {
            let edge = |ring: usize| [ring * around + point, ring * around + (point + 1) % around];
            for ring in 0..last {
                let ([a, b], [d, c]) = (edge(ring), edge(ring + 1));
                mesh.add_quad([a, b, c, d], paint(ring, point));
            }
            let ([a, b], [d, c]) = (edge(0), edge(last));
            mesh.triangles.push(([b, a, centres[0]], paint(0, point)));
            mesh.triangles.push(([d, c, centres[1]], paint(last - 1, point)));
        }
        mesh.wound_outwards()
    }

    pub fn add_quad(&mut self, [a, b, c, d]: [usize; 4], material: Material) {
        self.triangles.extend([([a, b, c], material), ([a, c, d], material)]);
    }

    /// Puts separate parts into one mesh. Either all of them are skinned or none is.
    pub fn join(parts: impl IntoIterator<Item = Mesh>) -> Self {
        let mut whole = Self::default();
        for part in parts {
            let first = whole.positions.len();
            let renumbered = part.triangles.iter().map(|(corners, paint)| (corners.map(|at| at + first), *paint));
            whole.triangles.extend(renumbered);
            whole.positions.extend(part.positions);
            whole.weights.extend(part.weights);
        }
        whole
    }

    /// Moves every vertex. The move may mirror the mesh.
    pub fn moved(mut self, to: impl Fn(Vec3) -> Vec3) -> Self {
        self.positions.iter_mut().for_each(|position| *position = to(*position));
        self.wound_outwards()
    }

    pub fn skinned(mut self, weights_at: impl Fn(Vec3) -> Weights) -> Self {
        self.weights = self.positions.iter().copied().map(weights_at).collect();
        self
    }

    pub fn rigid(self, joint: Joint) -> Self {
        self.skinned(|_| Weights::rigid(joint))
    }

    /// This side's counterpart of a part modelled on the left.
    pub fn on(&self, side: Side) -> Self {
        let weights = self.weights.iter().map(|weights| weights.on(side)).collect();
        Self { weights, ..self.clone() }.moved(|position| side.point(position))
    }

    /// Smooth normals. They are weighted by area, which keeps a wide face flat up to its narrow bevel.
    pub fn normals(&self) -> Vec<Vec3> {
        let mut sums = vec![Vec3::ZERO; self.positions.len()];
        for (corners, _) in &self.triangles {
            let [a, b, c] = corners.map(|corner| self.positions[corner]);
            let normal = (b - a).cross(c - a);
            corners.iter().for_each(|&corner| sums[corner] += normal);
        }
        sums.into_iter().map(|sum| sum.normalize_or(Vec3::Y)).collect()
    }

    fn wound_outwards(mut self) -> Self {
        // Measured from the mesh itself, or rounding would swamp the volume of a small part far from the origin.
        let origin = self.positions.first().copied().unwrap_or_default();
        let corners = self.triangles.iter().map(|(corners, _)| corners.map(|at| self.positions[at] - origin));
        if corners.map(|[a, b, c]| a.dot(b.cross(c))).sum::<f32>() < 0.0 {
            self.triangles.iter_mut().for_each(|(corners, _)| corners.swap(1, 2));
        }
        self
    }
}
