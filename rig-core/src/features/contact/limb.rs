//! A contact limb in a pose.

use super::bind::BoundContactLimb;
use super::digit::DigitChain;
use super::ground::GroundJob;
use super::markers::Markers;
use super::settings::ContactType;
use super::shape::SolePose;
use super::sole::PosedSole;
use crate::api::Inputs;
use crate::frame::Bound;
use crate::model::math::smoothstep;
use crate::model::{Posed, Skeleton};
use crate::solve::Plane;

/// The limbs that have contact on, with their indices.
pub(super) fn enabled(bound: &Bound) -> impl Iterator<Item = (usize, &BoundContactLimb)> {
    bound
        .contact
        .limbs
        .iter()
        .enumerate()
        .filter_map(|(index, limb)| Some((index, limb.as_ref().filter(|limb| limb.enabled)?)))
}

impl BoundContactLimb {
    /// Whether something other than the limb takes care of the markers at the tip.
    pub(super) fn front_bends(&self) -> bool {
        self.sole.kind == ContactType::Normal && (self.sole.toes.is_some() || self.digit_contact)
    }

    /// The digits that meet the plane: all of them, or none.
    pub(super) fn active_digits(&self) -> &[DigitChain] {
        if self.digit_contact { &self.digits } else { &[] }
    }

    pub(super) fn with_plate(&self, pose: SolePose) -> PosedSole {
        PosedSole { pose, plate: self.sole.rear_plate(&pose, self.front_bends()) }
    }

    /// The markers that stay above the plane. Where fingers have their own spheres, those replace the two at the tip.
    pub fn markers(&self, skeleton: &Skeleton, pose: &Posed, plane: Option<&Plane>) -> Markers {
        self.markers_of(&self.sole.outline_pose(skeleton, pose), plane)
    }

    fn markers_of(&self, posed: &SolePose, plane: Option<&Plane>) -> Markers {
        let mut markers = self.sole.rear_plate(posed, self.front_bends() && self.sole.toes.is_none());
        if let Some(plane) = plane {
            self.sole.nearest_face(posed, plane, &mut markers);
        }
        markers
    }

    /// The height of the sole, or of the lowest digit or knuckle.
    pub(super) fn height(&self, skeleton: &Skeleton, pose: &Posed, plane: &Plane) -> f32 {
        self.height_with(skeleton, pose, &self.sole.pose(skeleton, pose), plane)
    }

    /// The same for a caller that has the sole's pose.
    pub(super) fn height_with(&self, skeleton: &Skeleton, pose: &Posed, posed: &SolePose, plane: &Plane) -> f32 {
        let digits = self.active_digits().iter().flat_map(|digit| {
            digit.knuckles(skeleton, pose, plane).chain([digit.centre(skeleton, pose) - plane.normal * digit.radius])
        });
        let of_outline =
            || self.markers_of(posed, Some(plane)).iter().map(|marker| plane.height(marker)).fold(f32::MAX, f32::min);
        let of_sole = self.sole.shape_height(posed, plane, self.digit_contact, of_outline);
        digits.map(|point| plane.height(point)).fold(of_sole, f32::min)
    }

    pub(super) fn ground_job<'a>(
        &self,
        bound: &Bound,
        plate: Markers,
        inputs: &'a Inputs,
        index: usize,
    ) -> GroundJob<'a> {
        let floor = inputs.floor(index);
        let (clip_floor, length) = (bound.contact.clip_floor, bound.limbs[self.limb].length);
        GroundJob {
            clip_floor,
            ground: floor.map(|(plane, _)| plane),
            plate,
            height: plate.iter().map(|marker| clip_floor.height(marker)).fold(f32::MAX, f32::min) / length,
            under: clip_floor.at(plate.centre(), clip_floor.normal).point,
            length,
            weight: floor.map_or(1.0, |(_, weight)| weight),
            world_from_model: &inputs.world_from_model,
            model_from_world: &inputs.model_from_world,
        }
    }

    /// Whether a plane is one to stay above. One that the limb's root is behind is not: to meet it, the limb would
    /// have to turn round and come out on the far side.
    pub(super) fn can_meet(&self, bound: &Bound, pose: &Posed, plane: &Plane) -> f32 {
        let limb = &bound.limbs[self.limb];
        smoothstep(-0.3, 0.0, plane.height(limb.points(pose).root) / limb.length)
    }
}
