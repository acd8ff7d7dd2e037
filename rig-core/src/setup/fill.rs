//! Writes what Auto Setup finds into a rig, and keeps what the artist has changed.

use std::collections::BTreeMap;

use glam::Vec3A;
use serde_json::Value;

use super::anatomy::Anatomy;
use super::mapping::{Mapping, map_anatomy};
use super::missing::missing;
use super::pairs::{self, Heights};
use crate::document::{Keys, Rig, to_value};
use crate::error::Result;
use crate::frame::Bound;
use crate::model::math::Bounds;
use crate::model::{Character, Humanoid, JointId, Role, SIDES, Side};

/// The height that a character of no usual unit is taken to have, in metres.
const USUAL_HEIGHT: f32 = 1.75;
/// A skeleton that is this many times the size of its body has far nodes in it, and is no measure of the body.
const FAR_NODES: f32 = 3.0;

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
    filler.set("forward".to_owned(), &mapping.forward.map(|forward| forward.to_array()));
    let is_role = |path: &str| path.starts_with("humanoid.") || path == "forward";
    let mut kept = filler.rig.merge_auto(std::mem::take(&mut filler.values), is_role)?;

    let roles = filler.rig.roles(filler.keys, &character.skeleton);
    filler.unit(&roles);
    if !roles.joints.is_empty() {
        filler.body_size();
    }
    Bound::set_up_features(&mut filler, &roles, &mapping);
    kept.extend(filler.rig.merge_auto(filler.values, |path| !is_role(path))?);
    rig.forget_unused_bones(keys);
    Ok(SetupReport { missing: missing(&anatomy, &roles, &mapping), mapping, kept })
}

pub struct Filler<'a> {
    pub character: &'a Character,
    pub anatomy: &'a Anatomy<'a>,
    pub rig: &'a mut Rig,
    pub keys: &'a mut Keys,
    /// What has been found so far, by dotted path.
    pub values: BTreeMap<String, Value>,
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
    pub fn key(&mut self, joint: JointId) -> String {
        self.rig.mention(self.keys, &self.character.skeleton, joint)
    }

    pub fn keys_of(&mut self, joints: &[JointId]) -> Vec<String> {
        self.rig.mention_all(self.keys, &self.character.skeleton, joints)
    }

    pub fn set(&mut self, path: String, value: &impl serde::Serialize) {
        let value = rounded(to_value(value));
        if !value.is_null() {
            self.values.insert(path, value);
        }
    }

    fn body_size(&mut self) {
        let anatomy = self.anatomy;
        let bones = anatomy
            .skeleton
            .joints()
            .filter(|&joint| anatomy.is_bone[joint] && (anatomy.mass[joint] > 0.0 || !anatomy.has_skin));
        let size = Bounds::of(bones.map(|joint| anatomy.at(joint))).map(|bounds| bounds.size().max_element());
        let is_dwarfed = |&size: &f32| size > 0.0 && anatomy.skeleton.size() > FAR_NODES * size;
        self.set("bodySize".to_owned(), &size.filter(is_dwarfed));
    }

    /// From the soles to the top of the head, whatever is carried higher.
    fn standing_height(&self, roles: &Humanoid, up: Vec3A) -> f32 {
        let anatomy = self.anatomy;
        let figure = Heights::of_figure(anatomy, &pairs::find(anatomy), up);
        let head = Heights::of(roles.get(Role::Head).into_iter().flat_map(|head| anatomy.points_under(head)), up);
        let crown = if head.top > figure.bottom { head.top } else { figure.top };
        crown - figure.bottom
    }

    fn unit(&mut self, roles: &Humanoid) {
        let up = roles.body_frame(&self.character.skeleton) * Vec3A::Y;
        let bounds = Bounds::of(self.anatomy.roots.iter().flat_map(|&root| self.anatomy.points_under(root)));
        let Some(size) = bounds.map(|bounds| bounds.size()).filter(|size| size.max_element() > 0.0) else { return };
        let is_body = roles.get(Role::UpperLeg(Side::Left)).is_some() && roles.get(Role::Head).is_some();
        let is_hand = !roles.present(SIDES.map(Role::Hand)).is_empty()
            && roles.present(SIDES.map(Role::UpperArm)).is_empty()
            && roles.get(Role::Hips).is_none();
        let (length, usual) = if is_body {
            (self.standing_height(roles, up), 0.5..=3.5)
        } else if is_hand {
            (size.max_element(), 0.08..=1.5)
        } else {
            (size.max_element(), 0.1..=20.0)
        };
        // Metres, centimetres, millimetres; failing those, whatever makes a person of usual height.
        let known = [1.0, 0.01, 0.001].into_iter().find(|unit| usual.contains(&(length * unit)));
        self.set("metresPerUnit".to_owned(), &known.unwrap_or(if is_body { USUAL_HEIGHT / length } else { 1.0 }));
    }
}
