use std::collections::BTreeMap;

use glam::{Affine3A, Quat};

use super::close::MAX_ITERATIONS;
use super::hand::{Hand, MAX_FINGER_BONES};
use super::poses::Poses;
use super::settings::{Grip, GripHand, GripMode, Posable, Poser};
use super::stored::Turns;
use crate::document::{Fix, ProblemKind};
use crate::features::contact::{BoundContact, ContactSlot, slot_index};
use crate::frame::Binder;
use crate::model::{JointId, LimbId, PerSide, Side, Sided};

/// No change of units needs more, and a matrix with it can still be taken apart.
const MAX_PROP_SCALE: f32 = 1e12;

pub struct BoundGrips {
    pub stage: u8,
    pub hands: PerSide<Option<BoundHand>>,
    pub grips: Vec<BoundGrip>,
    /// For closing a hand at run time.
    pub poser: Poser,
    pub posables: BTreeMap<String, Posable>,
}

pub struct BoundHand {
    pub hand: Hand,
    pub poses: Poses,
    /// The arm, where there is one.
    pub limb: Option<LimbId>,
}

pub struct BoundGrip {
    pub name: String,
    pub posable: String,
    pub scale: f32,
    pub lead: GripSide,
    pub second: Option<GripSide>,
    /// Where the prop stands, for a grip that reaches to it.
    pub placed: Option<Affine3A>,
}

pub struct GripSide {
    pub side: Side,
    pub turns: Turns,
    /// See [`Hand::closed_rotations`].
    pub closed: Option<Vec<(JointId, Quat)>>,
    /// The prop in model space, with the hand at rest.
    pub socket: Affine3A,
}

impl BoundGrips {
    pub fn bind(binder: &mut Binder, contact: &BoundContact) -> Self {
        binder.grips(contact)
    }
}

impl Binder<'_> {
    fn grips(&mut self, contact: &BoundContact) -> BoundGrips {
        let rig = self.rig;
        let hands = PerSide::from_fn(|side| {
            let spec = rig.poser.hand(side);
            let path = format!("poser.{}", side.name());
            for key in spec.wrist.iter().chain(spec.fingers.values().flat_map(|finger| &finger.bones)) {
                // A bone that has a role is already reported there.
                if !rig.humanoid.values().any(|role_key| role_key == key) {
                    self.joint(&path, key);
                }
            }
            for (finger, _) in spec.fingers.iter().filter(|(_, finger)| finger.bones.len() > MAX_FINGER_BONES) {
                let message = format!("A finger bends {MAX_FINGER_BONES} bones, so the later ones stay straight.");
                self.warning(
                    ProblemKind::Limit,
                    format!("{path}.fingers.{}.bones", finger.name()),
                    message,
                    Some(Fix::Reset),
                );
            }
            let hand = Hand::new(self.skeleton, side, spec, |key| self.keys.find(rig, self.skeleton, key))?;
            let arm = contact.limbs[slot_index(ContactSlot::Hand(side))].as_ref().map(|arm| arm.limb);
            let limb = arm.filter(|&limb| self.limbs[limb].end == hand.wrist);
            Some(BoundHand { poses: Poses::stored(&hand, spec), hand, limb })
        });
        if !(1..=MAX_ITERATIONS).contains(&rig.poser.max_iterations) {
            let message = format!("Iterations run from 1 to {MAX_ITERATIONS}; the nearer is used.");
            self.warning(ProblemKind::OutOfRange, "poser.maxIterations", message, Some(Fix::Reset));
        }
        BoundGrips {
            stage: self.ik_stage("poser", rig.poser.after_stage),
            grips: rig.grips.iter().filter_map(|(name, grip)| self.grip(&hands, name, grip)).collect(),
            hands,
            poser: rig.poser.clone(),
            posables: rig.posables.clone(),
        }
    }

    fn grip(&mut self, hands: &PerSide<Option<BoundHand>>, name: &str, grip: &Grip) -> Option<BoundGrip> {
        let path = format!("grips.{name}");
        let posable = self.rig.posables.get(&grip.posable);
        if posable.is_none() {
            let message = format!("There is no posable \"{}\". Add the prop again, or delete the grip.", grip.posable);
            self.error(ProblemKind::Missing, format!("{path}.posable"), message, None);
        }
        if !(-MAX_PROP_SCALE..=MAX_PROP_SCALE).contains(&grip.prop_scale) {
            let message = "No prop can be drawn at this scale. Find the grip again.";
            self.error(ProblemKind::OutOfRange, format!("{path}.propScale"), message, None);
        }
        let reaches = grip.mode == GripMode::Reach;
        let placed = if reaches { posable.and_then(|posable| posable.place.as_ref()) } else { None };
        if reaches && placed.is_none() {
            let message = "The prop has no place to reach to, so it rides the hand.";
            self.warning(ProblemKind::Missing, format!("{path}.mode"), message, None);
        }
        let moved = [placed.map(|_| grip.hand), grip.second_hand.as_ref().map(|_| grip.hand.other())];
        for side in moved.into_iter().flatten() {
            if hands[side].as_ref().is_some_and(|hand| hand.limb.is_none()) {
                let message = format!(
                    "No arm ends in a {} hand bone, so that hand cannot go to the prop. Let the prop ride one hand, or \
                     give the arm its roles in Setup.",
                    side.name()
                );
                self.warning(ProblemKind::Missing, &path, message, None);
            }
        }
        let mut side = |side: Side, stored: &GripHand| {
            let Some(bound) = &hands[side] else {
                let message = format!("The {} hand has no fingers to close.", side.name());
                self.error(ProblemKind::Missing, &path, message, Some(Fix::AutoSetup));
                return None;
            };
            let turns = bound.hand.stored_turns(stored, |joint| self.keys.key(joint));
            let closed = bound.hand.closed_rotations(self.skeleton, &turns);
            Some(GripSide { side, turns, closed, socket: bound.hand.socket_of(stored) })
        };
        Some(BoundGrip {
            name: name.to_owned(),
            posable: grip.posable.clone(),
            scale: if grip.prop_scale.is_finite() { grip.prop_scale } else { 1.0 },
            lead: side(grip.hand, &grip.hold)?,
            second: grip.second_hand.as_ref().and_then(|stored| side(grip.hand.other(), stored)),
            placed: placed.map(|place| place.matrix()),
        })
    }
}
