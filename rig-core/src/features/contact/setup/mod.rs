//! Fills the contact limbs, the Poser's hands and a creature's effectors from measurements of the skin.

mod shape;
mod soles;

use glam::Vec3A;

use self::shape::joint_radius;
use self::soles::{Foot, Measured};
use super::dimensions::Dimensions;
use super::settings::{ContactLimb, ContactSlot, ContactType, Digit, Extremity, ShapePoint, slot_path};
use super::shape::{BoundPoint, OutlineSpace};
use super::sole::outline;
use crate::document::to_value;
use crate::features::grip::{Ball, FingerModel, Hand, measure, palm_skin};
use crate::features::hold::Effector;
use crate::features::reach::REACH_SLOTS;
use crate::model::{Character, Finger, Humanoid, JointId, Role, SIDES, Sided};
use crate::setup::{Filler, Mapping, measure_fold};
use crate::solve::fill_chain;

/// A measured sole, and the way from its limb's end to the joint at the ball.
struct Outline {
    sole: Measured,
    base: Option<Vec3A>,
    /// For a leg.
    shape: Option<Shape>,
}

struct Shape {
    slot: ContactSlot,
    /// 1 on the left, -1 on the right.
    side: f32,
    points: Vec<BoundPoint>,
}

impl Outline {
    /// The types that start at the ball are measured from there.
    fn dimensions(&self, kind: ContactType) -> Dimensions {
        let measured = self.sole.dimensions;
        let Dimensions { bottom, back, middle, front, .. } = measured;
        let drop = self.base.map_or(0.0, |base| -base.dot(self.sole.up));
        let under_base = (bottom - drop).max(0.0);
        match (kind, self.base) {
            (ContactType::ToeBase, Some(_)) => Dimensions { bottom: under_base, back: 0.2 * middle, ..measured },
            (ContactType::Hoof, base) => Dimensions {
                bottom: if base.is_some() { front } else { middle + front },
                back: under_base,
                front: back,
                ..measured
            },
            _ => measured,
        }
    }

    /// In the outline that has these dimensions. `None` with no shape, or in an outline with no area.
    fn stored_shape(&self, dimensions: Dimensions) -> Option<(ContactSlot, Vec<ShapePoint>)> {
        /// A ten-thousandth of the outline is fine enough.
        const STEPS: f32 = 1e4;
        let (Measured { forward, up, .. }, shape) = (self.sole, self.shape.as_ref()?);
        let markers = outline(ContactType::Normal, forward, up, forward.cross(up) * shape.side, dimensions);
        let space = OutlineSpace::of(&markers, up);
        let rounded = |number: f32| (number * STEPS).round() / STEPS;
        let stored = |point: &BoundPoint| ShapePoint {
            at: space.coordinates(point.offset).map(rounded),
            toes: rounded(point.toes),
            shin: rounded(point.shin),
            ..ShapePoint::default()
        };
        let points: Vec<ShapePoint> = shape.points.iter().map(stored).collect();
        let is_sound = !points.is_empty() && points.iter().flat_map(|point| point.at).all(f32::is_finite);
        is_sound.then_some((shape.slot, points))
    }
}

/// One outline serves several limbs, so it must hold the largest.
fn largest(outlines: &[Outline], kind: ContactType) -> Option<Dimensions> {
    outlines.iter().map(|outline| outline.dimensions(kind)).reduce(Dimensions::max)
}

/// Measures one contact limb from its end and its chain.
pub fn measure_limb(character: &Character, roles: &Humanoid, chain: &[JointId], end: JointId) -> Option<Measured> {
    Some(foot_of(character, roles, chain, end)?.measure())
}

fn foot_of<'a>(character: &'a Character, roles: &Humanoid, chain: &[JointId], end: JointId) -> Option<Foot<'a>> {
    let frame = roles.body_frame(&character.skeleton);
    let side = character.skeleton.position(end).dot(frame * Vec3A::X).signum();
    let hip = chain[chain.len().checked_sub(2)?];
    let (up, forward) = (frame * Vec3A::Y, frame * Vec3A::Z);
    Some(Foot { character, hip, ankle: end, toes: None, up, forward, side })
}

impl Filler<'_> {
    fn contact_limb(&mut self, slot: ContactSlot, limb: &ContactLimb) {
        for (key, value) in to_value(limb).as_object().into_iter().flatten() {
            self.set(format!("{}.{key}", slot_path(slot)), value);
        }
        if let Some(end) = limb.end.as_deref().and_then(|key| self.keys.joint(key))
            && let Some(effector) = REACH_SLOTS.iter().find(|entry| entry.limb() == Some(slot))
        {
            self.set(format!("{}.position", effector.path), &self.anatomy.at(end).to_array());
        }
    }

    fn limb_of(&mut self, chain: &[JointId], end: JointId, base: Option<JointId>, sole: &Measured) -> ContactLimb {
        ContactLimb {
            end: Some(self.key(end)),
            chain: self.keys_of(chain),
            base: base.map(|base| self.key(base)),
            forward: sole.forward.to_array(),
            up: sole.up.to_array(),
            thickness: sole.thickness,
            joint_radius: match *chain {
                [.., upper, lower] => joint_radius(self.anatomy, &self.character.skeleton, upper, lower, end),
                _ => 0.0,
            },
            ..ContactLimb::default()
        }
    }

    fn dimensions(&mut self, extremity: Extremity, outlines: &[Outline]) {
        let kind = self.rig.contact.group(extremity).kind;
        for (key, length) in largest(outlines, kind).into_iter().flat_map(Dimensions::keyed) {
            self.set(format!("{}.{key}", extremity.path()), &length);
        }
    }

    /// The shapes of a group's soles, each with its limb.
    fn shapes(&mut self, extremity: Extremity, outlines: &[Outline]) -> Vec<(ContactSlot, Vec<ShapePoint>)> {
        let Some(dimensions) = largest(outlines, ContactType::Normal) else { return Vec::new() };
        let shapes: Vec<_> = outlines.iter().filter_map(|outline| outline.stored_shape(dimensions)).collect();
        if !shapes.is_empty() {
            self.set(format!("{}.useShape", extremity.path()), &true);
        }
        shapes
    }

    pub fn feet(&mut self, roles: &Humanoid) {
        let Self { character, anatomy, .. } = *self;
        let frame = roles.body_frame(&character.skeleton);
        let mut soles = Vec::new();
        for side in SIDES {
            let [Some(hip), Some(knee), Some(ankle), toes] = Role::leg(side).map(|role| roles.get(role)) else {
                continue;
            };
            let (up, forward) = (frame * Vec3A::Y, frame * Vec3A::Z);
            let foot = Foot { character, hip, ankle, toes, up, forward, side: side.sign() };
            let sole = foot.measure();
            let mut limb = ContactLimb {
                bulge: foot.bulge(&sole),
                heel_room: foot.heel_room(&sole, knee),
                ..self.limb_of(&[hip, knee], ankle, toes, &sole)
            };
            let fork =
                toes.into_iter().chain([ankle]).map(|joint| &anatomy.children[joint]).find(|toes| toes.len() > 2);
            for &root in fork.into_iter().flatten().filter(|&&root| !anatomy.is_tip(root) && anatomy.deforms(root)) {
                let bones: Vec<JointId> =
                    anatomy.main_line(root).into_iter().filter(|&joint| !anatomy.is_tip(joint)).take(3).collect();
                let last = bones[bones.len() - 1];
                // The sphere rests on the sole.
                let radius = ((anatomy.at(last) - anatomy.at(ankle)).dot(sole.up) + sole.dimensions.bottom).max(0.0);
                let length = anatomy.extent[last].max(radius);
                let tip = (sole.forward * (length - radius).max(0.3 * length)).to_array();
                limb.digits.push(Digit { bones: self.keys_of(&bones), tip, radius, ..Digit::default() });
            }
            self.contact_limb(ContactSlot::Foot(side), &limb);
            let shape = Some(Shape { slot: ContactSlot::Foot(side), side: foot.side, points: foot.shape(&sole) });
            soles.push(Outline { sole, base: toes.map(|toes| anatomy.at(toes) - anatomy.at(ankle)), shape });
        }
        self.dimensions(Extremity::Feet, &soles);
        for (slot, points) in self.shapes(Extremity::Feet, &soles) {
            self.set(format!("{}.shape", slot_path(slot)), &points);
        }
        if let Some(hips) = roles.get(Role::Hips) {
            let carrier = roles
                .present(SIDES.map(Role::UpperLeg))
                .into_iter()
                .try_fold(hips, |a, b| character.skeleton.common_ancestor(a, b));
            self.set("reach.hips.position".to_owned(), &anatomy.at(carrier.unwrap_or(hips)).to_array());
        }
    }

    pub fn hands(&mut self, roles: &Humanoid) {
        let skeleton = &*self.character.skeleton;
        let anatomy = self.anatomy;
        let mut soles = Vec::new();
        for side in SIDES {
            let measured = measure(anatomy, roles, side, &mut |joint| self.rig.mention(self.keys, skeleton, joint));
            if let Some((spec, _)) = &measured {
                let path = format!("poser.{}", side.name());
                self.set(format!("{path}.wrist"), &spec.wrist);
                self.set(format!("{path}.palmDepth"), &spec.palm_depth);
                for (finger, settings) in &spec.fingers {
                    self.set(format!("{path}.fingers.{}", finger.name()), settings);
                }
                for (pose, angles) in to_value(&spec.poses).as_object().into_iter().flatten() {
                    self.set(format!("{path}.poses.{pose}"), angles);
                }
            }
            let [_, Some(_), Some(elbow), Some(wrist)] = Role::arm(side).map(|role| roles.get(role)) else { continue };
            let hand = measured.map(|(_, hand)| hand);
            let sole = match &hand {
                Some(hand) => soles::measure_hand(hand, &palm_skin(anatomy, hand), side.sign()),
                None => {
                    let skin: Vec<Vec3A> = anatomy.skin_under(wrist).collect();
                    soles::measure_mitten(
                        &skin,
                        anatomy.at(wrist),
                        anatomy.at(elbow),
                        roles.body_frame(skeleton) * Vec3A::Z,
                        side.sign(),
                    )
                }
            };
            let base =
                [Finger::Middle, Finger::Index].into_iter().find_map(|finger| roles.get(Role::Finger(side, finger, 0)));
            let mut limb = self.limb_of(&fill_chain(skeleton, roles, wrist), wrist, base, &sole);
            limb.digits = hand.map(|hand| self.finger_digits(&hand)).unwrap_or_default();
            self.contact_limb(ContactSlot::Hand(side), &limb);
            soles.push(Outline { sole, base: base.map(|base| anatomy.at(base) - anatomy.at(wrist)), shape: None });
        }
        self.dimensions(Extremity::Hands, &soles);
    }

    fn finger_digits(&mut self, hand: &Hand) -> Vec<Digit> {
        let skeleton = &self.character.skeleton;
        let attached = hand.fingers.iter().filter(|finger| skeleton.carries(hand.wrist, finger.joints[0]));
        let skin: Vec<Vec3A> = self.anatomy.skin_under(hand.wrist).collect();
        let digit = |finger: &FingerModel| {
            let Ball { centre, radius } = finger.tip(&finger.pose(&finger.rest));
            let tip = (centre - finger.points[finger.bone_count() - 1]).to_array();
            let knuckles = soles::measure_knuckles(finger, &skin);
            Digit { bones: self.keys_of(&finger.joints), tip, radius, knuckles, ..Digit::default() }
        };
        attached.map(digit).collect()
    }

    pub fn creature(&mut self, mapping: &Mapping) {
        if mapping.creature_limbs.is_empty() {
            return;
        }
        let mut effectors = Vec::new();
        let mut legs = Vec::new();
        let (mut hind_soles, mut front_soles) = (Vec::new(), Vec::new());
        for limb in &mapping.creature_limbs {
            effectors.push(Effector {
                effector: Some(self.key(limb.end)),
                chain: self.keys_of(&limb.chain),
                ..Effector::default()
            });
            if limb.is_leg
                && let Some(foot) = foot_of(self.character, &Humanoid::default(), &limb.chain, limb.end)
            {
                let sole = foot.measure();
                let group = if limb.is_front { Extremity::Hands } else { Extremity::Feet };
                let fold = measure_fold(self.character, limb).unwrap_or_default().to_array();
                let heel_room = foot.heel_room(&sole, limb.chain[limb.chain.len() - 1]);
                let foot = Foot { toes: foot.sole_joint(&sole), ..foot };
                let shape_base = foot.toes.map(|joint| self.key(joint));
                let shape = Some(Shape {
                    slot: ContactSlot::Additional(legs.len()),
                    side: foot.side,
                    points: foot.shape(&sole),
                });
                legs.push(ContactLimb {
                    group: Some(group),
                    fold,
                    heel_room,
                    shape_base,
                    ..self.limb_of(&limb.chain, limb.end, None, &sole)
                });
                let soles = if limb.is_front { &mut front_soles } else { &mut hind_soles };
                soles.push(Outline { sole, base: None, shape });
            }
        }
        let shapes = [self.shapes(Extremity::Feet, &hind_soles), self.shapes(Extremity::Hands, &front_soles)];
        for (slot, points) in shapes.into_iter().flatten() {
            if let ContactSlot::Additional(index) = slot {
                legs[index].shape = points;
            }
        }
        self.set("hold.additional".to_owned(), &effectors);
        self.set("contact.additional".to_owned(), &legs);
        self.dimensions(Extremity::Feet, &hind_soles);
        self.dimensions(Extremity::Hands, &front_soles);
    }
}
