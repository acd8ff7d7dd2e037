//! The roles of a character, each with how sure it is and why.

use std::collections::BTreeMap;

use glam::Vec3A;

use super::anatomy::Anatomy;
use super::weights::confidence;
use super::{body, creature, doubts, lone_hands, pairs};
use crate::model::{Character, Humanoid, JointId, Role};

const NAME_AGREES: &str = " Its name agrees.";

#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    pub joint: JointId,
    /// From 0, a guess, to 1, the author's own word.
    pub confidence: f32,
    pub reason: String,
    /// Why the artist should check it.
    pub doubt: Option<&'static str>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mapping {
    pub roles: BTreeMap<Role, Finding>,
    /// The limbs of a body that is not a humanoid.
    pub creature_limbs: Vec<CreatureLimb>,
    /// The way that such a body faces, if it has a head.
    pub forward: Option<Vec3A>,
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
        Humanoid {
            joints: self.roles.iter().map(|(&role, finding)| (role, finding.joint)).collect(),
            forward: self.forward,
            size: None,
        }
    }

    /// Records a role found by shape. `named` says whether the bone's name agrees.
    pub fn found(&mut self, role: Role, joint: JointId, named: bool, reason: &str) {
        let (confidence, names) = if named { (confidence::NAMED, NAME_AGREES) } else { (confidence::BY_SHAPE, "") };
        self.roles.insert(role, Finding { joint, confidence, reason: format!("{reason}{names}"), doubt: None });
    }

    /// The first reason for doubt is the one that is kept.
    pub fn doubt(&mut self, role: Role, why: &'static str) {
        if let Some(finding) = self.roles.get_mut(&role).filter(|finding| finding.doubt.is_none()) {
            finding.doubt = Some(why);
            finding.confidence = finding.confidence.min(confidence::DOUBTED);
            finding.reason = format!("{} {why}", finding.reason.trim_end_matches(NAME_AGREES));
        }
    }
}

pub fn map_roles(character: &Character) -> Mapping {
    map_anatomy(character, &Anatomy::new(character))
}

pub fn map_anatomy(character: &Character, anatomy: &Anatomy) -> Mapping {
    if !character.declared.roles.joints.is_empty() {
        let declared = |(&role, &joint)| {
            (
                role,
                Finding {
                    joint,
                    confidence: confidence::DECLARED,
                    reason: "The file's VRM table says so.".to_owned(),
                    doubt: None,
                },
            )
        };
        return Mapping { roles: character.declared.roles.joints.iter().map(declared).collect(), ..Mapping::default() };
    }
    let pairs = pairs::find(anatomy);
    let mut mapping = lone_hands::find(anatomy)
        .or_else(|| body::find(anatomy, &pairs))
        .unwrap_or_else(|| creature::find(anatomy, &pairs));
    doubts::review(anatomy, &mut mapping);
    mapping
}
