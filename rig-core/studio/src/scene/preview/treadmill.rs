//! A walk that has no way to go is shown on a treadmill. Placement fits the steps to the root's speed over its floor,
//! so on still ground it would mark time.

use glam::{Affine3A, Vec3A};
use rigsmith_core::internal::document::GroundMotion;
use rigsmith_core::internal::model::Trs;
use rigsmith_core::internal::solve::Plane;
use rigsmith_core::{Hit, Probe};

use super::Preview;
use super::walker::Build;
use crate::scene::ground::GroundHit;

/// The plane under the character, as a floor that moves.
pub struct Belt {
    plane: Plane,
    object: usize,
    /// At which the walk goes over it, in the world.
    velocity: Vec3A,
}

impl Belt {
    pub fn probe(&self, probe: &Probe) -> Option<Hit> {
        let origin = Vec3A::from(probe.origin());
        let Plane { point, normal } = self.plane.at(origin, -Vec3A::from(probe.direction()));
        let is_met = self.plane.height(origin) >= 0.0 && point.distance(origin) <= probe.length();
        is_met.then(|| Hit::new(point.to_array(), normal.to_array()).on_object(self.object))
    }
}

impl Preview {
    /// The build of a placed character that stays where it is, and the ground under it.
    fn spot(&self) -> Option<(Build, GroundHit)> {
        let of_walker = self.walker.as_ref().filter(|walker| walker.goes_nowhere()).map(|walker| walker.build);
        let build = self.standing.or(of_walker).filter(|_| self.is_placed())?;
        Some((build, build.ground_under(&self.terrain, self.world_from_model().transform_point3a(build.anchor))?))
    }

    /// The first of the runtime's objects that no surface is.
    fn belt_object(&self) -> Option<usize> {
        let taken = self.terrain.meshes.iter().filter(|mesh| mesh.object.is_some()).count();
        (taken < GroundMotion::MAX_SURFACES).then_some(taken)
    }

    /// `None` unless the last frame walked on the spot.
    pub(super) fn belt(&self) -> Option<Belt> {
        let pace = self.state().gait.velocity * self.instance.speed_factor();
        if pace == Vec3A::ZERO || self.state().actions.makes_root_motion(&self.bound().actions) {
            return None;
        }
        let (build, GroundHit { point, normal, .. }) = self.spot()?;
        let plane = Plane { point, normal };
        let ahead = plane.at(point + self.world_from_model().transform_vector3a(pace), build.up);
        Some(Belt { plane, object: self.belt_object()?, velocity: ahead.point - point })
    }

    /// Moves the belt back at the walk's pace, and along with a platform that it lies on. The runtime remembers where
    /// each object was, so the belt needs no state of its own.
    pub(super) fn run_treadmill(&mut self, dt: f32) {
        let Some(((_, ground), object)) = self.spot().zip(self.belt_object()) else { return };
        let last_place = |object: usize| self.state().floors.world_from_object(Some(object as u8)).copied();
        let platform = ground.mesh.map(|mesh| &self.terrain.meshes[mesh]);
        let ride = platform.and_then(|mesh| Some(mesh.world_from_mesh * last_place(mesh.object?)?.inverse()));
        let slide = Affine3A::from_translation(self.belt().map_or(Vec3A::ZERO, |belt| belt.velocity * -dt).into());
        let place = ride.unwrap_or_default() * slide * last_place(object).unwrap_or_default();
        self.inputs.set_object(object, Some(Trs { scale: Vec3A::ONE, ..Trs::from_matrix(&place) }.plain()));
    }
}
