//! A place on the ground for a sole.

use glam::{Affine3A, Vec3A};
use serde::{Deserialize, Serialize};

use crate::features::floors::MovingFloors;
use crate::model::math::{angle_about, axis_angle};
use crate::solve::Plane;

/// Where a sole is, in world space.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct SolePlace {
    /// Its middle.
    pub centre: Vec3A,
    /// From the heel to the tip: a unit, square to the world's up.
    pub heading: Vec3A,
    pub normal: Vec3A,
}

impl SolePlace {
    pub fn plane(&self) -> Plane {
        Plane { point: self.centre, normal: self.normal }
    }

    /// Moved up or down onto a plane.
    pub fn on(&self, plane: &Plane, up: Vec3A) -> Self {
        Self { centre: plane.at(self.centre, up).point, normal: plane.normal, ..*self }
    }

    /// Turned part of the way to a heading.
    pub fn turned_towards(&self, heading: Vec3A, share: f32, up: Vec3A) -> Self {
        Self { heading: axis_angle(up, angle_about(up, self.heading, heading) * share) * self.heading, ..*self }
    }

    pub fn carried(&self, motion: &Affine3A) -> Self {
        Self {
            centre: motion.transform_point3a(self.centre),
            heading: motion.transform_vector3a(self.heading).normalize_or(self.heading),
            normal: motion.transform_vector3a(self.normal).normalize_or(self.normal),
        }
    }
}

/// A sole's place that rides on its floor.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Foothold {
    pub place: SolePlace,
    /// The object that the floor moves with.
    pub object: Option<u8>,
    /// The centre in that object's own space, so that rounding does not add up however long the foot stands.
    in_object: Vec3A,
}

impl Foothold {
    pub fn new(place: SolePlace, object: Option<u8>, floors: &MovingFloors) -> Self {
        Self { place, object, in_object: floors.to_object(object, place.centre) }
    }

    pub fn ride(&mut self, floors: &MovingFloors) {
        if let Some(motion) = floors.motion(self.object) {
            self.place = self.place.carried(motion);
            self.place.centre = floors.to_world(self.object, self.in_object);
        }
    }

    /// Takes it off its floor and along with a character that is teleported.
    pub fn carry(&mut self, motion: &Affine3A) {
        *self = Self { place: self.place.carried(motion), ..Self::default() };
    }
}
