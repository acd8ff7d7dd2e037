use glam::{Quat, Vec3A};

use crate::features::contact::{BoundContact, BoundPoint, Sole};
use crate::frame::Binder;
use crate::model::LimbId;
use crate::solve::Plane;

/// A foot is given at least this half length and half width, in lengths of the leg.
const LEAST_HALF_SIZE: f32 = 0.015;

#[derive(Clone, Debug, PartialEq)]
pub struct BoundGait {
    /// Empty while nothing reads the gait.
    pub legs: Vec<GaitLeg>,
    /// The floor that clips are taken to be made on.
    pub floor: Plane,
    /// From +X left, +Y up and +Z forward to model space.
    pub frame: Quat,
}

/// A limb that the body stands on. Lengths are in model units.
#[derive(Clone, Debug, PartialEq)]
pub struct GaitLeg {
    /// Its place among the contact limbs.
    pub slot: usize,
    pub limb: LimbId,
    pub sole: Sole,
    /// What it rolls on: its shape, or else its outline.
    pub points: Vec<BoundPoint>,
    pub length: f32,
    /// From the sole's origin to its middle, at rest.
    pub middle: Vec3A,
    /// From the heel to the tip, and to the sole's left, as units at rest.
    pub along: Vec3A,
    pub left: Vec3A,
    pub half_length: f32,
    pub half_width: f32,
}

impl BoundGait {
    pub fn bind(binder: &mut Binder, contact: &BoundContact) -> Self {
        let mut legs = Vec::new();
        if binder.rig.placement.enabled || binder.rig.events.feet {
            for (slot, limb) in contact.limbs.iter().enumerate() {
                if let Some(limb) = limb.as_ref().filter(|limb| limb.is_leg) {
                    legs.push(GaitLeg::new(slot, limb.limb, &limb.sole, binder.limbs[limb.limb].length));
                }
            }
        }
        Self { legs, floor: contact.clip_floor, frame: binder.torso.frame }
    }

    /// The length of the longest leg.
    pub fn size(&self) -> f32 {
        self.legs.iter().map(|leg| leg.length).fold(0.0, f32::max)
    }

    /// A gait goes straight ahead or straight aside. What is left over is the feet's own sway.
    pub fn straightened(&self, velocity: Vec3A) -> Vec3A {
        const NEARLY_STRAIGHT: f32 = 0.95;
        let speed = velocity.length();
        let axes = [Vec3A::Z, Vec3A::X, Vec3A::NEG_X, Vec3A::NEG_Z].map(|axis| self.frame * axis);
        let straight = axes.into_iter().find(|axis| axis.dot(velocity) > NEARLY_STRAIGHT * speed);
        straight.map_or(velocity, |axis| axis * axis.dot(velocity))
    }
}

impl GaitLeg {
    fn new(slot: usize, limb: LimbId, sole: &Sole, length: f32) -> Self {
        let markers = sole.markers;
        let along = sole.plate_forward();
        let least = LEAST_HALF_SIZE * length;
        Self {
            slot,
            limb,
            sole: sole.clone(),
            points: if sole.shape.is_empty() {
                BoundPoint::of_outline(&markers)
            } else {
                sole.shape.points(false).to_vec()
            },
            length,
            middle: markers.heel.middle().midpoint(markers.tip.middle()),
            along,
            left: sole.plate_normal().cross(along),
            half_length: (0.5 * markers.length()).max(least),
            half_width: (0.5 * markers.heel.inner.distance(markers.heel.outer)).max(least),
        }
    }
}
