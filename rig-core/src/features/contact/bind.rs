use glam::Vec3A;

use super::digit::DigitChain;
use super::dimensions::Dimensions;
use super::settings::{ContactLimb, ContactSlot, ContactType, DigitMode, Extremity, ShapePoint, slot_index, slot_path};
use super::shape::{MAX_POINTS, SoleShape};
use super::sole::{Sole, outline};
use crate::api::MAX_LIMBS;
use crate::document::{Fix, ProblemKind};
use crate::frame::Binder;
use crate::model::math::{reject, weight};
use crate::model::{JointId, LimbId, Sided};
use crate::solve::Plane;

/// An additional limb whose sole rests within this much of its length from the floor is a leg.
const STANDING_HEIGHT: f32 = 0.2;

#[derive(Clone, Debug)]
pub struct BoundContact {
    pub stage: u8,
    /// In the order of [`slot_index`]. `None` where the rig has no such limb, or a faulty one.
    pub limbs: Vec<Option<BoundContactLimb>>,
    /// Whether any of them has contact on.
    pub is_on: bool,
    /// The floor that clips are taken to be made on: the one that the feet stand on at rest.
    pub clip_floor: Plane,
}

#[derive(Clone, Debug)]
pub struct BoundContactLimb {
    pub limb: LimbId,
    pub enabled: bool,
    pub extremity: Extremity,
    /// Whether the body stands on it, as on a creature's forelegs, whichever group's settings it has.
    pub is_leg: bool,
    pub sole: Sole,
    pub digits: Vec<DigitChain>,
    pub digit_contact: bool,
    pub digit_mode: DigitMode,
    pub roll_stiffness: f32,
    pub lay_digits: bool,
    pub follow_ground: bool,
    pub plant: bool,
    pub keeps_joint_out: bool,
    /// Of the knee or the elbow.
    pub joint_radius: f32,
}

/// Zero or more, and small enough that its square is finite.
fn is_length(value: f32) -> bool {
    (0.0..1e12).contains(&value)
}

impl BoundContact {
    pub fn bind(binder: &mut Binder) -> Self {
        binder.contact()
    }

    /// The limbs that the body stands on, a left and a right one first.
    pub fn legs(&self) -> impl Iterator<Item = LimbId> + '_ {
        self.limbs.iter().flatten().filter(|limb| limb.is_leg).map(|leg| leg.limb)
    }
}

impl Binder<'_> {
    fn contact(&mut self) -> BoundContact {
        let contact = &self.rig.contact;
        let are_feet_sound = self.check_dimensions(Extremity::Feet);
        let are_hands_sound = self.check_dimensions(Extremity::Hands);
        let is_sound = |slot| if contact.extremity(slot) == Extremity::Feet { are_feet_sound } else { are_hands_sound };
        let mut limbs: Vec<_> = contact.slots().map(|slot| self.contact_limb(slot, is_sound(slot))).collect();
        if let Some(slot) = contact.slots().nth(MAX_LIMBS) {
            let message = format!(
                "Contact has {MAX_LIMBS} limbs at most, with the feet and hands, so this one and the {} after it meet no \
                 floor. Remove some.",
                limbs.len() - MAX_LIMBS - 1
            );
            self.warning(ProblemKind::Limit, slot_path(slot), message, None);
        }
        let up = self.torso.frame * Vec3A::Y;
        let feet = limbs.iter().flatten().filter(|limb| limb.extremity == Extremity::Feet);
        let soles = feet
            .flat_map(|limb| limb.sole.markers.iter().map(|marker| self.skeleton.position(limb.sole.origin) + marker));
        let level = soles.map(|marker| marker.dot(up)).reduce(f32::min).unwrap_or(0.0);
        for limb in limbs.iter_mut().skip(slot_index(ContactSlot::Additional(0))).flatten() {
            let origin = self.skeleton.position(limb.sole.origin);
            let top = level + STANDING_HEIGHT * self.limbs[limb.limb].length;
            limb.is_leg |= limb.sole.markers.iter().any(|marker| (origin + marker).dot(up) < top);
        }
        BoundContact {
            stage: self.ik_stage("contact", contact.after_stage),
            is_on: limbs.iter().flatten().any(|limb| limb.enabled),
            limbs,
            clip_floor: Plane { point: up * level, normal: up },
        }
    }

    fn check_dimensions(&mut self, extremity: Extremity) -> bool {
        let dimensions = self.rig.contact.group(extremity).dimensions().keyed();
        let faulty: Vec<_> = dimensions.filter(|(_, value)| !is_length(*value)).collect();
        for (name, value) in &faulty {
            let message = format!("A dimension must be zero or more, and this is {value}. Contact is off until it is.");
            self.error(ProblemKind::OutOfRange, format!("{}.{name}", extremity.path()), message, Some(Fix::Reset));
        }
        faulty.is_empty()
    }

    fn contact_limb(&mut self, slot: ContactSlot, is_sound: bool) -> Option<BoundContactLimb> {
        let (contact, path) = (&self.rig.contact, slot_path(slot));
        let (spec, extremity) = (contact.limb(slot), contact.extremity(slot));
        let group = contact.group(extremity);
        let end = self.joint(&format!("{path}.end"), spec.end.as_deref()?)?;
        let joints = self.joints(&format!("{path}.chain"), &spec.chain)?;
        let fix = Some(Fix::FillContactChain(slot));
        let limb = self
            .limb(joints, end)
            .map_err(|why| self.warning(ProblemKind::Structure, format!("{path}.chain"), why, fix))
            .ok()?;
        if let Some(fold) = Vec3A::from(spec.fold).try_normalize() {
            self.limbs[limb].set_fold(self.skeleton, fold);
        }
        let up = Vec3A::from(spec.up).try_normalize();
        let Some((up, forward)) = up.and_then(|up| Some((up, reject(spec.forward.into(), up).try_normalize()?))) else {
            let message = "The sole's up and forward must have a length and must not be parallel.";
            self.error(ProblemKind::Structure, format!("{path}.up"), message, Some(Fix::AutoSetup));
            return None;
        };
        let base = spec.base.as_deref().and_then(|key| self.joint(&format!("{path}.base"), key));
        let base = base.filter(|&base| base != end && self.skeleton.carries(end, base));
        let left = match slot {
            ContactSlot::Foot(side) | ContactSlot::Hand(side) => side.sign(),
            _ => (self.skeleton.position(end) - self.middle()).dot(self.torso.frame * Vec3A::X).signum(),
        };
        let inward = forward.cross(up) * left;
        let from_base = matches!(group.kind, ContactType::ToeBase | ContactType::Hoof);
        let kind = if group.kind == ContactType::ToeBase && base.is_none() { ContactType::Ankle } else { group.kind };
        let dimensions = if is_sound { group.dimensions() } else { Dimensions::default() };
        let bulge = self.length_or_zero(format!("{path}.bulge"), spec.bulge);
        let thickness = self.length_or_zero(format!("{path}.thickness"), spec.thickness);
        let heel_room = self.length_or_zero(format!("{path}.heelRoom"), spec.heel_room);
        let joint_radius = self.length_or_zero(format!("{path}.jointRadius"), spec.joint_radius);
        let markers = outline(kind, forward, up, inward, dimensions);
        let has_shape = group.use_shape && !from_base && self.check_shape(&path, spec);
        let digits = self.digits(&path, spec, end, inward);
        // A hand's front plate hinges only if one joint carries all of the fingers.
        let carries_digits = |&base: &JointId| digits.iter().all(|digit| self.skeleton.carries(base, digit.joints[0]));
        let toes = if kind == ContactType::Normal { base.filter(carries_digits) } else { None };
        let shape_base = spec.shape_base.as_deref().and_then(|key| self.joint(&format!("{path}.shapeBase"), key));
        let shape_base = shape_base.filter(|&joint| has_shape && self.skeleton.carries(end, joint));
        Some(BoundContactLimb {
            limb,
            enabled: group.enabled && is_sound,
            extremity,
            is_leg: extremity == Extremity::Feet,
            sole: Sole {
                kind,
                forward,
                up,
                inward,
                origin: if from_base { base.unwrap_or(end) } else { end },
                toes,
                shin: self.limbs[limb].hinge().lower,
                front: toes.or(shape_base),
                markers,
                shape: if has_shape { SoleShape::new(&spec.shape, &markers, up) } else { SoleShape::default() },
                heel_room,
                bulge,
                // A hoof's plate already spans its height.
                thickness: if kind == ContactType::Hoof { 0.0 } else { thickness },
                pivot: group.pivot,
                stiffness: weight(group.stiffness),
            },
            digit_contact: group.digit_contact && !digits.is_empty(),
            digits,
            digit_mode: group.digit_mode,
            roll_stiffness: weight(group.roll_stiffness),
            lay_digits: group.lay_digits,
            follow_ground: group.follow_ground,
            plant: group.plant,
            keeps_joint_out: group.keep_joint_out,
            joint_radius,
        })
    }

    fn check_shape(&mut self, path: &str, spec: &ContactLimb) -> bool {
        /// In the outline's own units.
        const FAR_OUTSIDE: f32 = 100.0;
        let is_near = |point: &ShapePoint| {
            point.at.iter().chain([&point.toes, &point.shin]).all(|number| number.abs() < FAR_OUTSIDE)
        };
        let is_sound = spec.shape.len() <= MAX_POINTS && spec.shape.iter().all(is_near);
        if !is_sound {
            let message = format!(
                "A shape has at most {MAX_POINTS} points, all near the outline. The outline is used until it does."
            );
            self.error(ProblemKind::OutOfRange, format!("{path}.shape"), message, Some(Fix::Reset));
        }
        is_sound
    }

    fn length_or_zero(&mut self, path: String, value: f32) -> f32 {
        if is_length(value) {
            return value;
        }
        let message = format!("This must be zero or more, and is {value}. It counts as zero until it is.");
        self.error(ProblemKind::OutOfRange, path, message, Some(Fix::Reset));
        0.0
    }

    /// The mean of the contact limbs' ends: a point on the body's midline.
    fn middle(&self) -> Vec3A {
        let contact = &self.rig.contact;
        let ends = contact.slots().filter_map(|slot| self.keys.joint(contact.limb(slot).end.as_deref()?));
        let (sum, count) = ends.fold((Vec3A::ZERO, 0.0), |(sum, n), end| (sum + self.skeleton.position(end), n + 1.0));
        sum / f32::max(count, 1.0)
    }

    fn digits(&mut self, path: &str, spec: &ContactLimb, end: JointId, inward: Vec3A) -> Vec<DigitChain> {
        let mut digits = Vec::new();
        for (index, digit) in spec.digits.iter().enumerate() {
            let path = format!("{path}.digits.{index}");
            let Some(joints) = self.joints(&path, &digit.bones).filter(|joints| !joints.is_empty()) else { continue };
            let tip = Vec3A::from(digit.tip);
            let knuckles: Vec<Vec3A> = digit.knuckles.iter().map(|&knuckle| knuckle.into()).collect();
            let mut above = std::iter::once(&end).chain(&joints).zip(&joints);
            if !is_length(digit.radius) || !tip.is_finite() {
                self.error(
                    ProblemKind::OutOfRange,
                    format!("{path}.radius"),
                    "A digit's radius must be zero or more.",
                    Some(Fix::AutoSetup),
                );
            } else if !knuckles.iter().all(|knuckle| is_length(knuckle.length())) {
                self.error(
                    ProblemKind::OutOfRange,
                    format!("{path}.knuckles"),
                    "A digit's knuckles must be finite.",
                    Some(Fix::AutoSetup),
                );
            } else if above.all(|(&above, &joint)| above != joint && self.skeleton.carries(above, joint)) {
                let place = self.skeleton.position(joints[0]).dot(inward);
                digits.push(DigitChain { joints, tip, radius: digit.radius, knuckles, place });
            } else {
                self.warning(
                    ProblemKind::Structure,
                    path,
                    "A digit's bones must hang one under another from the limb's end.",
                    Some(Fix::AutoSetup),
                );
            }
        }
        let (low, high) =
            digits.iter().fold((f32::MAX, f32::MIN), |(low, high), d| (low.min(d.place), high.max(d.place)));
        for digit in &mut digits {
            digit.place = if high > low { 2.0 * (digit.place - low) / (high - low) - 1.0 } else { 0.0 };
        }
        digits
    }
}
