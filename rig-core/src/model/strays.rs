//! Skin that lies far from the body, as it does where an exporter gave some vertices the wrong bind matrix.

use glam::{Affine3A, Vec3A};

use super::character::Character;
use super::ids::JointId;
use super::math::{Bounds, quantile};
use super::skin::Surface;

/// With fewer bones than this, their span says little about the size of the skin.
const MIN_BONES: usize = 8;
/// Skin may always be this many times as far from its bone as skin usually is.
const USUAL_DISTANCES: f32 = 5.0;

impl Character {
    /// Takes out the triangles with a corner that is further from its bone than the whole skeleton is across, and
    /// counts those corners. `model` is the pose that the surface is in.
    pub fn drop_strays(&self, surface: &mut Surface, model: &[Affine3A]) -> usize {
        let mut is_bone = vec![false; self.skeleton.len()];
        self.skins.iter().flat_map(|skin| &skin.joints).for_each(|&joint| is_bone[joint] = true);
        let distance = |(point, &owner): (&Vec3A, &JointId)| point.distance(model[owner].translation);
        let distances: Vec<f32> = surface.points.iter().zip(&surface.owners).map(distance).collect();
        let mut by_bone = vec![Vec::new(); self.skeleton.len()];
        for (&owner, &distance) in surface.owners.iter().zip(&distances).filter(|&(&owner, _)| is_bone[owner]) {
            by_bone[owner].push(distance);
        }
        let owners: Vec<_> = self.skeleton.joints().filter(|&joint| !by_bone[joint].is_empty()).collect();
        if owners.len() < MIN_BONES {
            return 0;
        }
        let span = Bounds::of(owners.iter().map(|&joint| model[joint].translation)).map_or(0.0, |b| b.size().length());
        let medians = owners.iter().filter_map(|&joint| quantile(by_bone[joint].iter().copied(), 0.5));
        let limit = span.max(USUAL_DISTANCES * quantile(medians, 0.5).unwrap_or(0.0));
        let owners = &surface.owners;
        let is_stray = |point: usize| is_bone[owners[point]] && distances[point] > limit;
        surface.triangles.retain(|face| !face.iter().any(|&corner| is_stray(corner as usize)));
        (0..distances.len()).filter(|&point| is_stray(point)).count()
    }

    /// [`Self::surface`] without its strays, for measuring.
    pub fn body_surface(&self, model: &[Affine3A], weights: &[f32]) -> Surface {
        let mut surface = self.surface(model, weights);
        self.drop_strays(&mut surface, model);
        surface
    }

    pub fn body_at_rest(&self) -> Surface {
        self.body_surface(self.skeleton.rest_model(), &self.rest_weights())
    }
}
