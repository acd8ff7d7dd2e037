//! The root of a character that has no way to go while placement is on. A game would have it on the ground.

use glam::Vec3A;
use rigsmith_core::internal::model::Trs;

use super::Preview;
use super::walker::Build;

/// Root motion has taken a character from its place once it is this many legs away.
const LEAST_TRAVEL: f32 = 0.05;

impl Preview {
    /// Lifts a character that stands, and takes it this far from its place. Zero puts it back.
    pub fn displace(&mut self, offset: Vec3A) {
        self.offset = offset;
        self.inputs.set_root(Trs::at(offset).plain());
        self.instance.set_grounded(offset == Vec3A::ZERO);
    }

    /// How high the scene's floor is under the character's own place. Furniture does not count, or one that sits would
    /// stand on its chair.
    pub(super) fn floor_level(&self, build: &Build) -> f32 {
        let floor = self.terrain.floor_under(build.anchor, build.up);
        floor.map_or(0.0, |floor| (floor.point - build.anchor).dot(build.up))
    }

    pub(super) fn stand_on_ground(&mut self) {
        let Some(build) = self.standing.filter(|_| !self.terrain.is_empty()) else { return };
        let place = self.state().actions.root_motion.matrix(build.up).transform_point3a(build.anchor);
        let level = if place.distance(build.anchor) < LEAST_TRAVEL * build.leg {
            self.floor_level(&build)
        } else {
            let last = place + build.up * (self.world_from_model().translation - self.offset).dot(build.up);
            (build.ground_under(&self.terrain, last).map_or(last, |ground| ground.point) - place).dot(build.up)
        };
        self.inputs.set_root(Trs::at(self.offset + build.up * level).plain());
    }
}
