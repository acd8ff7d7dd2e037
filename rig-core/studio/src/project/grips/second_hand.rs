//! Adding the other hand to a grip.

use std::sync::Arc;

use glam::Vec3A;
use rigsmith_core::ErrorKind;
use rigsmith_core::internal::error::{InFile, Result, fault};
use rigsmith_core::internal::grip::{Capsule, Collider, ColliderShape, Grip, GripHand, GripHint, HandPose, Place};
use rigsmith_core::internal::math::rotation_arc;
use rigsmith_core::internal::model::Sided;

use super::KeepGoing;
use crate::grip_search::{Fitter, HandSkin, Region};
use crate::project::open::Project;

impl Project {
    /// What closes a grip's second hand: on the prop and on the first hand, which stops its fingers too.
    pub fn second_fitter(&self, grip: &Grip, skin: Option<Arc<HandSkin>>) -> Result<Fitter> {
        let mut fitter = self.fitter(&grip.posable, grip.hand.other(), HandPose::Power, skin)?;
        let posable = self.posable(&grip.posable)?;
        let mut colliders = posable.colliders.clone();
        if colliders.is_empty() {
            colliders.push(Collider::default());
        }
        colliders.extend(self.first_hand_as_colliders(grip)?);
        fitter.make_second(self.library.get(&posable.model)?.solid(&colliders)?);
        Ok(fitter)
    }

    /// In the prop's own coordinates.
    fn first_hand_as_colliders(&self, grip: &Grip) -> Result<Vec<Collider>> {
        let hand = self.hand(grip.hand)?;
        let prop_from_hand = hand.socket_of(&grip.hold).inverse();
        let shape = hand.shape_of(&grip.hold.angles, &hand.rest_shape());
        let mut capsules = Vec::new();
        for finger in &hand.fingers {
            let pose = finger.pose(&shape[finger.finger]);
            capsules.extend((0..finger.bone_count()).map(|bone| finger.capsule(&pose, bone)));
            capsules.push(Capsule { start: hand.origin, end: finger.points[0], radius: hand.palm_depth });
        }
        let collider = |capsule: &Capsule| {
            let [start, end] =
                [capsule.start, capsule.end].map(|end| prop_from_hand.transform_point3a(end) / grip.prop_scale);
            let diameter = 2.0 * capsule.radius / grip.prop_scale;
            Collider {
                shape: ColliderShape::Capsule,
                place: Place::new(start.midpoint(end), rotation_arc(Vec3A::Y, (end - start).normalize_or(Vec3A::Y))),
                size: [diameter, start.distance(end) + diameter, diameter],
                ..Collider::default()
            }
        };
        Ok(capsules.iter().map(collider).collect())
    }

    /// Finds where the other hand should take a grip's prop.
    pub fn add_second_hand(&mut self, name: &str, keep_going: KeepGoing) -> Result<()> {
        let mut edited = self.clone();
        edited.make_room_on_haft(name, keep_going)?;
        let grip = edited.grip(name)?;
        let fitter = edited.second_fitter(grip, None)?;
        let lead = edited.fitter(&grip.posable, grip.hand, grip.gesture, Some(Arc::default()))?;
        let mut first = lead.on_prop(&lead.hand.socket_of(&grip.hold));
        first.centre *= lead.hand.millimetre() / fitter.hand.millimetre();
        match fitter.search(Region::Besides(first), keep_going).first() {
            Some(fit) => {
                let stored = edited.grip_hand(&fitter, fit, &GripHand::default());
                edited.rig.grips.entry(name.to_owned()).and_modify(|grip| grip.second_hand = Some(stored));
                self.rig = edited.rig;
                self.refresh_carry(name);
            }
            None if keep_going(1.0) => {
                let cause = "it has no room for a second hand";
                let mend = "Check its size, or move the first hand.";
                return Err(fault(ErrorKind::Mismatch, cause, mend)).in_file(&fitter.posable.model);
            }
            None => {}
        }
        Ok(())
    }

    /// The second hand belongs below the first, so a first hand at the butt moves up, unless the artist put it there.
    fn make_room_on_haft(&mut self, name: &str, keep_going: KeepGoing) -> Result<()> {
        let grip = self.grip(name)?.clone();
        let posable = self.posable(&grip.posable)?;
        if grip.approved || self.has_hint(posable) || posable.point_for(grip.hand).is_some() {
            return Ok(());
        }
        let mut fitter = self.fitter(&grip.posable, grip.hand, grip.gesture, None)?;
        let socket = fitter.hand.socket_of(&grip.hold);
        let Some(near) = fitter.further_up(&fitter.on_prop(&socket)) else { return Ok(()) };
        let hint = GripHint { near: near.to_array(), ..fitter.hint_for(&socket) };
        fitter.weigh_handles(&Default::default(), Some(&hint));
        if let Some(fit) = fitter.search(Region::Anywhere, keep_going).first() {
            self.store_grip(name, &grip.posable, &fitter, fit);
        }
        Ok(())
    }
}
