use std::ops::RangeInclusive;

use glam::Vec3A;

use super::settings::Placement;
use crate::document::{Fix, ProblemKind};
use crate::features::contact::BoundContact;
use crate::features::gait::BoundGait;
use crate::frame::Binder;

/// The most legs that are placed.
pub const MAX_LEGS: usize = 16;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct BoundPlacement {
    /// Those that are placed, as places among the gait's legs. Empty while it is off.
    pub legs: Vec<usize>,
    /// For each of those, how far ahead of their middle it stands at rest. All are 0 for a body on two legs.
    pub places: Vec<f32>,
    /// The usual one while it is off, for a preview to go by.
    pub step_height: f32,
    pub min_stride: f32,
    pub max_stride: f32,
    pub max_cadence: f32,
    pub hips_turn: f32,
}

impl Placement {
    pub const STEP_HEIGHTS: RangeInclusive<f32> = 0.05..=1.0;
    pub const MIN_STRIDES: RangeInclusive<f32> = 0.1..=1.0;
    pub const MAX_STRIDES: RangeInclusive<f32> = 1.0..=2.0;
    pub const MAX_CADENCES: RangeInclusive<f32> = 1.0..=4.0;
    pub const HIPS_TURNS: RangeInclusive<f32> = 0.0..=1.0;
}

impl BoundPlacement {
    pub fn is_biped(&self) -> bool {
        self.legs.len() == 2
    }

    pub fn bind(binder: &mut Binder, contact: &BoundContact, gait: &BoundGait) -> Self {
        let settings = &binder.rig.placement;
        let usual = Placement::default();
        if !settings.enabled {
            return Self { step_height: usual.step_height, ..Self::default() };
        }
        let has_contact = |leg: &usize| contact.limbs[gait.legs[*leg].slot].as_ref().is_some_and(|limb| limb.enabled);
        let mut legs: Vec<usize> = (0..gait.legs.len()).filter(has_contact).collect();
        if legs.is_empty() {
            let message = "No leg has contact on, so none is placed. Switch the feet's contact on.";
            binder.warning(ProblemKind::NoEffect, "placement.enabled", message, None);
        } else if legs.len() > MAX_LEGS {
            let message = format!("{MAX_LEGS} legs are placed at most, so the others are not. Remove some.");
            binder.warning(ProblemKind::Limit, "placement.enabled", message, None);
            legs.truncate(MAX_LEGS);
        }
        let forward = gait.frame * Vec3A::Z;
        let ahead = |&leg: &usize| binder.skeleton.position(gait.legs[leg].sole.origin).dot(forward);
        let middle = legs.iter().map(ahead).sum::<f32>() / legs.len().max(1) as f32;
        let places = legs.iter().map(|leg| if legs.len() > 2 { ahead(leg) - middle } else { 0.0 }).collect();
        let mut within = |key: &str, value: f32, range: RangeInclusive<f32>, usual: f32| {
            if range.contains(&value) {
                return value;
            }
            let message = format!(
                "This must be from {} to {}, and is {value}. {usual} is used until it is.",
                range.start(),
                range.end()
            );
            binder.error(ProblemKind::OutOfRange, format!("placement.{key}"), message, Some(Fix::Reset));
            usual
        };
        Self {
            legs,
            places,
            step_height: within("stepHeight", settings.step_height, Placement::STEP_HEIGHTS, usual.step_height),
            min_stride: within("minStride", settings.min_stride, Placement::MIN_STRIDES, usual.min_stride),
            max_stride: within("maxStride", settings.max_stride, Placement::MAX_STRIDES, usual.max_stride),
            max_cadence: within("maxCadence", settings.max_cadence, Placement::MAX_CADENCES, usual.max_cadence),
            hips_turn: within("hipsTurn", settings.hips_turn, Placement::HIPS_TURNS, usual.hips_turn),
        }
    }
}
