//! The roles of a character, each with how sure it is and why.

use std::collections::BTreeMap;

use super::anatomy::Anatomy;
use super::weights::confidence;
use super::{body, creature, lone_hands};
use crate::model::{Character, Humanoid, JointId, Role};

#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    pub joint: JointId,
    /// From 0, a guess, to 1, the author's own word.
    pub confidence: f32,
    pub reason: String,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mapping {
    pub roles: BTreeMap<Role, Finding>,
    /// The limbs of a body that is not a humanoid.
    pub creature_limbs: Vec<CreatureLimb>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct CreatureLimb {
    pub chain: Vec<JointId>,
    pub end: JointId,
    /// Whether it stands on the ground at rest.
    pub is_leg: bool,
    pub is_front: bool,
}

impl Mapping {
    pub fn humanoid(&self) -> Humanoid {
        Humanoid(self.roles.iter().map(|(&role, finding)| (role, finding.joint)).collect())
    }

    /// Records a role found by shape. `named` says whether the bone's name agrees.
    pub fn found(&mut self, role: Role, joint: JointId, named: bool, reason: &str) {
        let (confidence, names) =
            if named { (confidence::NAMED, " Its name agrees.") } else { (confidence::BY_SHAPE, "") };
        self.roles.insert(role, Finding { joint, confidence, reason: format!("{reason}{names}") });
    }

    pub fn doubt(&mut self, role: Role, why: &str) {
        if let Some(finding) = self.roles.get_mut(&role) {
            finding.confidence = finding.confidence.min(confidence::DOUBTED);
            finding.reason = format!("{} {why}", finding.reason);
        }
    }
}

pub fn map_roles(character: &Character) -> Mapping {
    map_anatomy(character, &Anatomy::new(character))
}

pub fn map_anatomy(character: &Character, anatomy: &Anatomy) -> Mapping {
    if !character.declared.roles.0.is_empty() {
        let declared = |(&role, &joint)| {
            (
                role,
                Finding { joint, confidence: confidence::DECLARED, reason: "The file's VRM table says so.".to_owned() },
            )
        };
        return Mapping { roles: character.declared.roles.0.iter().map(declared).collect(), ..Mapping::default() };
    }
    let pairs = anatomy.pairs();
    lone_hands::find(anatomy)
        .or_else(|| body::find(anatomy, &pairs))
        .unwrap_or_else(|| Mapping { creature_limbs: creature::limbs(anatomy, &pairs), ..Mapping::default() })
}
