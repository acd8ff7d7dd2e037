//! Writes what Auto Setup finds into a rig, and keeps what the artist has changed.

use std::collections::BTreeMap;

use glam::Vec3A;
use serde_json::Value;

use super::anatomy::Anatomy;
use super::soles::{self, Foot, Measured};
use super::{Mapping, hands, map_anatomy};
use crate::error::Result;
use crate::model::{Character, FINGERS, Humanoid, Role, SIDES, Side, Sided};
use crate::poser::Hand;
use crate::rig::{
    ContactGroup, ContactLimb, ContactSlot, ContactType, Digit, Effector, Extremity, HoldSlot, HoldSource, Keys,
    REACH_SLOTS, Rig, slot_path, to_value,
};
use crate::solve::fill_chain;

/// The height that a character of no usual unit is taken to have, in metres.
const USUAL_HEIGHT: f32 = 1.75;

#[derive(Clone, Debug, Default)]
pub struct SetupReport {
    pub mapping: Mapping,
    /// What could not be found, in words.
    pub missing: Vec<String>,
    /// The paths where the artist's value differs from the automatic one, and was kept.
    pub kept: Vec<String>,
}

/// Fills the roles, then everything that follows from the roles as the artist has them.
pub fn auto_setup(character: &Character, rig: &mut Rig, keys: &mut Keys) -> Result<SetupReport> {
    let anatomy = Anatomy::new(character);
    let mapping = map_anatomy(character, &anatomy);
    let mut filler = Filler { character, anatomy: &anatomy, rig, keys, values: BTreeMap::new() };
    for (role, finding) in &mapping.roles {
        let key = filler.key(finding.joint);
        filler.set(format!("humanoid.{}", role.name()), &key);
    }
    let is_role = |path: &str| path.starts_with("humanoid.");
    let mut kept = filler.rig.merge_auto(std::mem::take(&mut filler.values), is_role)?;

    let roles = filler.rig.roles(filler.keys, &character.skeleton);
    filler.unit(&roles);
    filler.hold(&roles);
    filler.feet(&roles);
    filler.hands(&roles);
    filler.creature(&mapping);
    kept.extend(filler.rig.merge_auto(filler.values, |path| !is_role(path))?);
    rig.forget_unused_bones(keys);
    Ok(SetupReport { missing: missing(&roles, &mapping), mapping, kept })
}

/// Measures one contact limb whose end and chain the artist has chosen.
pub fn measure_limb(
    character: &Character,
    roles: &Humanoid,
    chain: &[usize],
    end: usize,
) -> Option<([f32; 3], [f32; 3], [f32; 6])> {
    let frame = roles.body_frame(&character.skeleton);
    let side = character.skeleton.position(end).dot(frame * Vec3A::X).signum();
    let hip = chain[chain.len().checked_sub(2)?];
    let sole = Foot { character, hip, ankle: end, toes: None, up: frame * Vec3A::Y, forward: frame * Vec3A::Z, side }
        .measure();
    Some((sole.forward.to_array(), sole.up.to_array(), sole.dimensions))
}

struct Filler<'a> {
    character: &'a Character,
    anatomy: &'a Anatomy<'a>,
    rig: &'a mut Rig,
    keys: &'a mut Keys,
    values: BTreeMap<String, Value>,
}

/// Five significant digits: a measurement is no more exact, and the file stays readable.
fn rounded(value: Value) -> Value {
    match value {
        Value::Number(number) if number.is_f64() => {
            let short = format!("{:.4e}", number.as_f64().unwrap_or(0.0)).parse::<f64>().unwrap_or(0.0);
            Value::from(if short.abs() < 1e-9 { 0.0 } else { short })
        }
        Value::Array(items) => items.into_iter().map(rounded).collect(),
        Value::Object(map) => map.into_iter().map(|(key, item)| (key, rounded(item))).collect(),
        other => other,
    }
}

impl Filler<'_> {
    fn key(&mut self, joint: usize) -> String {
        self.rig.mention(self.keys, &self.character.skeleton, joint)
    }

    fn keys_of(&mut self, joints: &[usize]) -> Vec<String> {
        self.rig.mention_all(self.keys, &self.character.skeleton, joints)
    }

    fn set(&mut self, path: String, value: &impl serde::Serialize) {
        let value = rounded(to_value(value));
        if !value.is_null() {
            self.values.insert(path, value);
        }
    }

    fn unit(&mut self, roles: &Humanoid) {
        let up = roles.body_frame(&self.character.skeleton) * Vec3A::Y;
        let bounds =
            crate::model::math::Bounds::of(self.anatomy.roots.iter().flat_map(|&root| self.anatomy.points_under(root)));
        let Some(size) = bounds.map(|bounds| bounds.size()).filter(|size| size.max_element() > 0.0) else { return };
        let is_body = roles.get(Role::UpperLeg(Side::Left)).is_some() && roles.get(Role::Head).is_some();
        let is_hand = !roles.0.is_empty()
            && roles.present(SIDES.map(Role::UpperArm)).is_empty()
            && roles.get(Role::Hips).is_none();
        let (length, usual) = if is_body {
            (size.dot(up).abs(), 0.5..=3.5)
        } else if is_hand {
            (size.max_element(), 0.08..=1.5)
        } else {
            (size.max_element(), 0.1..=20.0)
        };
        // Metres, centimetres, millimetres; failing those, whatever makes a person of usual height.
        let known = [1.0, 0.01, 0.001].into_iter().find(|unit| usual.contains(&(length * unit)));
        self.set("metresPerUnit".to_owned(), &known.unwrap_or(if is_body { USUAL_HEIGHT / length } else { 1.0 }));
    }

    fn hold(&mut self, roles: &Humanoid) {
        let skeleton = &*self.character.skeleton;
        let is_manual = self.rig.hold.source == HoldSource::Manual;
        let mut arms = Vec::new();
        for side in SIDES {
            let slot = HoldSlot::Hand(side);
            let path = format!("{}.effector", slot.path());
            let by_role = roles.get(Role::Hand(side));
            let by_role = by_role.filter(|&hand| fill_chain(skeleton, roles, hand).len() >= 2);
            let own = self.rig.hold.effector(slot).effector.clone();
            let is_artists = own.as_deref() != self.rig.auto.get(&path).and_then(Value::as_str);
            let assigned = own.and_then(|key| self.keys.find(self.rig, skeleton, &key));
            if is_manual {
                self.values.extend(self.rig.auto.get(&path).map(|last| (path.clone(), last.clone())));
            } else if let Some(hand) = by_role {
                let key = self.key(hand);
                self.set(path, &key);
            }
            if let Some(hand) = if is_manual || is_artists { assigned } else { by_role } {
                let chain = fill_chain(skeleton, roles, hand);
                arms.extend(chain.first().copied());
                let chain = self.keys_of(&chain);
                self.set(format!("{}.chain", slot.path()), &chain);
            }
        }
        let chest = [Role::UpperChest, Role::Chest, Role::Spine].into_iter().find_map(|role| roles.get(role));
        let between_arms =
            || skeleton.common_ancestor(*arms.first()?, *arms.get(1)?).filter(|&joint| self.anatomy.is_bone[joint]);
        if let Some(torso) = chest.or_else(between_arms) {
            let key = self.key(torso);
            self.set("hold.torsoReference".to_owned(), &key);
        }
    }

    fn contact_limb(&mut self, slot: ContactSlot, limb: &ContactLimb) {
        for (key, value) in to_value(limb).as_object().into_iter().flatten() {
            self.set(format!("{}.{key}", slot_path(slot)), value);
        }
        if let Some(end) = limb.end.as_deref().and_then(|key| self.keys.joint(key)) {
            let path = REACH_SLOTS[crate::rig::slot_index(slot)].1;
            self.set(format!("{path}.position"), &self.anatomy.at(end).to_array());
        }
    }

    fn limb_of(&mut self, chain: &[usize], end: usize, base: Option<usize>, sole: &Measured) -> ContactLimb {
        ContactLimb {
            end: Some(self.key(end)),
            chain: self.keys_of(chain),
            base: base.map(|base| self.key(base)),
            forward: sole.forward.to_array(),
            up: sole.up.to_array(),
            ..ContactLimb::default()
        }
    }

    /// One outline serves several limbs, so it must hold the largest. The types that start at the ball are measured
    /// from there.
    fn dimensions(&mut self, extremity: Extremity, soles: &[(Measured, Option<Vec3A>)]) {
        let kind = self.rig.contact.group(extremity).kind;
        let from_base = |(sole, base): &(Measured, Option<Vec3A>)| {
            let [bottom, back, middle, front, inner, outer] = sole.dimensions;
            let drop = base.map_or(0.0, |base| -base.dot(sole.up));
            match (kind, base) {
                (ContactType::ToeBase, Some(_)) => {
                    [(bottom - drop).max(0.0), 0.2 * middle, middle, front, inner, outer]
                }
                (ContactType::Hoof, _) => [
                    if base.is_some() { front } else { middle + front },
                    (bottom - drop).max(0.0),
                    middle,
                    back,
                    inner,
                    outer,
                ],
                _ => sole.dimensions,
            }
        };
        for (index, name) in ContactGroup::DIMENSIONS.into_iter().enumerate() {
            let largest = soles.iter().map(|sole| from_base(sole)[index]).reduce(f32::max);
            self.set(format!("{}.{name}", extremity.path()), &largest);
        }
    }

    fn feet(&mut self, roles: &Humanoid) {
        let (character, anatomy) = (self.character, self.anatomy);
        let frame = roles.body_frame(&character.skeleton);
        let mut soles = Vec::new();
        for side in SIDES {
            let [Some(hip), Some(knee), Some(ankle), toes] = Role::leg(side).map(|role| roles.get(role)) else {
                continue;
            };
            let (up, forward) = (frame * Vec3A::Y, frame * Vec3A::Z);
            let sole = Foot { character, hip, ankle, toes, up, forward, side: side.sign() }.measure();
            let mut limb = self.limb_of(&[hip, knee], ankle, toes, &sole);
            let fork =
                toes.into_iter().chain([ankle]).map(|joint| &anatomy.children[joint]).find(|toes| toes.len() > 2);
            for &root in fork.into_iter().flatten().filter(|&&root| !anatomy.is_tip(root) && anatomy.deforms(root)) {
                let bones: Vec<usize> =
                    anatomy.main_line(root).into_iter().filter(|&joint| !anatomy.is_tip(joint)).take(3).collect();
                let last = bones[bones.len() - 1];
                // The sphere rests on the sole.
                let radius = ((anatomy.at(last) - anatomy.at(ankle)).dot(sole.up) + sole.dimensions[0]).max(0.0);
                let length = anatomy.extent[last].max(radius);
                let tip = (sole.forward * (length - radius).max(0.3 * length)).to_array();
                limb.digits.push(Digit { bones: self.keys_of(&bones), tip, radius, ..Digit::default() });
            }
            self.contact_limb(ContactSlot::Foot(side), &limb);
            soles.push((sole, toes.map(|toes| anatomy.at(toes) - anatomy.at(ankle))));
        }
        self.dimensions(Extremity::Feet, &soles);
        if let Some(hips) = roles.get(Role::Hips) {
            let carrier = roles
                .present(SIDES.map(Role::UpperLeg))
                .into_iter()
                .try_fold(hips, |a, b| character.skeleton.common_ancestor(a, b));
            self.set("reach.hips.position".to_owned(), &anatomy.at(carrier.unwrap_or(hips)).to_array());
        }
    }

    fn hands(&mut self, roles: &Humanoid) {
        let (skeleton, anatomy) = (&*self.character.skeleton, self.anatomy);
        let mut soles = Vec::new();
        for side in SIDES {
            let measured =
                hands::measure(anatomy, roles, side, &mut |joint| self.rig.mention(self.keys, skeleton, joint));
            if let Some((spec, _)) = &measured {
                let path = format!("poser.{}", side.name());
                self.set(format!("{path}.wrist"), &spec.wrist);
                self.set(format!("{path}.palmDepth"), &spec.palm_depth);
                spec.fingers
                    .iter()
                    .for_each(|(finger, own)| self.set(format!("{path}.fingers.{}", finger.name()), own));
                for (pose, angles) in to_value(&spec.poses).as_object().into_iter().flatten() {
                    self.set(format!("{path}.poses.{pose}"), angles);
                }
            }
            let [_, Some(_), Some(elbow), Some(wrist)] = Role::arm(side).map(|role| roles.get(role)) else { continue };
            let hand = measured.map(|(_, hand)| hand);
            let sole = match &hand {
                Some(hand) => soles::measure_hand(hand, &hands::palm_skin(anatomy, hand), side.sign()),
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
            let base = [2, 1].into_iter().find_map(|finger| roles.get(Role::Finger(side, FINGERS[finger], 0)));
            let mut limb = self.limb_of(&fill_chain(skeleton, roles, wrist), wrist, base, &sole);
            limb.digits = hand.map(|hand| self.finger_digits(&hand)).unwrap_or_default();
            self.contact_limb(ContactSlot::Hand(side), &limb);
            soles.push((sole, base.map(|base| anatomy.at(base) - anatomy.at(wrist))));
        }
        self.dimensions(Extremity::Hands, &soles);
    }

    fn finger_digits(&mut self, hand: &Hand) -> Vec<Digit> {
        let skeleton = &self.character.skeleton;
        let attached = hand.fingers.iter().filter(|finger| skeleton.carries(hand.wrist, finger.joints[0]));
        let digit = |finger: &crate::poser::FingerModel| {
            let (centre, radius) = finger.tip(&finger.pose(&finger.rest));
            let tip = (centre - finger.points[finger.bone_count() - 1]).to_array();
            Digit { bones: self.keys_of(&finger.joints), tip, radius, ..Digit::default() }
        };
        attached.map(digit).collect()
    }

    fn creature(&mut self, mapping: &Mapping) {
        if mapping.creature_limbs.is_empty() {
            return;
        }
        let (mut effectors, mut legs, mut soles) = (Vec::new(), Vec::new(), [Vec::new(), Vec::new()]);
        for limb in &mapping.creature_limbs {
            effectors.push(Effector {
                effector: Some(self.key(limb.end)),
                chain: self.keys_of(&limb.chain),
                ..Effector::default()
            });
            if let Some((forward, up, dimensions)) =
                measure_limb(self.character, &Humanoid::default(), &limb.chain, limb.end).filter(|_| limb.is_leg)
            {
                let sole = Measured { forward: forward.into(), up: up.into(), dimensions };
                let group = if limb.is_front { Extremity::Hands } else { Extremity::Feet };
                legs.push(ContactLimb { group: Some(group), ..self.limb_of(&limb.chain, limb.end, None, &sole) });
                soles[group as usize].push((sole, None));
            }
        }
        self.set("hold.additional".to_owned(), &effectors);
        self.set("contact.additional".to_owned(), &legs);
        self.dimensions(Extremity::Feet, &soles[0]);
        self.dimensions(Extremity::Hands, &soles[1]);
    }
}

fn missing(roles: &Humanoid, mapping: &Mapping) -> Vec<String> {
    if roles.0.is_empty() {
        return vec![match mapping.creature_limbs.len() {
            0 => "No humanoid and no limbs were found. Assign roles or effectors by hand.".to_owned(),
            count => format!("This is not a humanoid. Its {count} limbs are offered as additional effectors."),
        }];
    }
    let limbs = SIDES
        .into_iter()
        .flat_map(|side| Role::arm(side).into_iter().skip(1).chain(Role::leg(side).into_iter().take(3)));
    let absent =
        [Role::Hips, Role::Spine, Role::Head].into_iter().chain(limbs).filter(|&role| roles.get(role).is_none());
    let mut absent: Vec<String> = absent.map(Role::label).collect();
    for side in SIDES {
        if FINGERS.iter().all(|&finger| roles.present(Role::finger(side, finger)).is_empty())
            && roles.get(Role::Hand(side)).is_some()
        {
            absent.push(format!("{} fingers", side.name()));
        }
    }
    if absent.is_empty() { Vec::new() } else { vec![format!("Not found: {}.", absent.join(", "))] }
}
