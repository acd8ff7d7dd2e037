//! Springs in Auto Setup: a VRM's own or, on any other model, a proposal.

mod colliders;
mod declared;
mod kinds;
mod strands;
mod tuning;

use glam::{Quat, Vec3A};

pub use self::colliders::spring_collider_on;
use self::strands::Strand;
use super::settings::{SpringChain, SpringKind, Springs};
use crate::document::{Keys, Rig, unique_name};
use crate::model::{Character, Humanoid, JointId, Role};
use crate::setup::{Anatomy, Filler};

/// A character at rest, as the proposal sees it.
struct Figure<'a> {
    anatomy: &'a Anatomy<'a>,
    roles: &'a Humanoid,
    /// From model space to +X left, +Y up and +Z forward.
    body_from_model: Quat,
    size: f32,
}

impl<'a> Figure<'a> {
    fn new(anatomy: &'a Anatomy<'a>, roles: &'a Humanoid) -> Self {
        let body_from_model = roles.body_frame(anatomy.skeleton).inverse();
        Self { anatomy, roles, body_from_model, size: roles.body_size(anatomy.skeleton) }
    }

    fn down(&self) -> Vec3A {
        self.body_from_model.inverse() * Vec3A::NEG_Y
    }

    /// The role of the nearest bone above that has one.
    fn holder(&self, joint: JointId) -> Option<Role> {
        self.anatomy.skeleton.ancestors(joint).find_map(|above| self.roles.role_of(above))
    }
}

pub fn fill(filler: &mut Filler, roles: &Humanoid) {
    let roles = Humanoid { size: filler.values.get("bodySize").and_then(as_f32).or(roles.size), ..roles.clone() };
    let figure = Figure::new(filler.anatomy, &roles);
    let springs = if filler.character.declared.springs.chains.is_empty() {
        propose(filler, &figure)
    } else {
        if may_switch_on(filler.rig) {
            filler.set("springs.enabled".to_owned(), &true);
        }
        // What is no character stands on nothing.
        if filler.character.declared.roles.joints.is_empty() {
            filler.set("springs.floor".to_owned(), &false);
        }
        declared::convert(filler, &figure)
    };
    for (name, chain) in &springs.chains {
        filler.set(format!("springs.chains.{name}"), chain);
    }
    for (name, collider) in &springs.colliders {
        filler.set(format!("springs.colliders.{name}"), collider);
    }
}

fn as_f32(value: &serde_json::Value) -> Option<f32> {
    value.as_f64().map(|number| number as f32)
}

/// False for a rig that was set up before there were springs, which keeps its poses. A new one has only its roles yet.
fn may_switch_on(rig: &Rig) -> bool {
    rig.auto.contains_key("springs.enabled")
        || rig.auto.keys().all(|path| path.starts_with("humanoid.") || path == "forward")
}

/// A dotted path cannot reach a name that has a dot of its own.
fn free_name(wanted: &str, is_taken: impl Fn(&str) -> bool) -> String {
    unique_name(&wanted.replace('.', "_"), is_taken)
}

fn propose(filler: &mut Filler, figure: &Figure) -> Springs {
    let strands = strands::find(filler, figure);
    let mut springs = Springs::default();
    let mut names = Vec::new();
    for strand in &strands {
        let bones = filler.keys_of(&strand.joints);
        let name = free_name(&bones[0], |name| springs.chains.contains_key(name));
        let chain = SpringChain { bones, enabled: !strand.is_animated, ..tuning::chain_for(figure, strand) };
        springs.chains.insert(name.clone(), chain);
        names.push(name);
    }
    for (from, to) in strands::seams(figure, &strands) {
        springs.chains.entry(names[from].clone()).and_modify(|chain| chain.sewn_to = Some(names[to].clone()));
    }
    colliders::fit(filler, figure, &strands, &names, &mut springs);
    springs
}

/// Adds the chain that runs down from a bone, tuned as Auto Setup would, and returns its name. `None` when the bone
/// has neither a child nor skin to point at.
pub fn add_spring_chain(character: &Character, rig: &mut Rig, keys: &mut Keys, top: JointId) -> Option<String> {
    let (anatomy, roles) = (Anatomy::new(character), rig.roles(keys, &character.skeleton));
    let figure = Figure::new(&anatomy, &roles);
    let mut strand = Strand::down_from(&figure, top)?;
    strand.kind = kinds::of(&figure, &strand, "").unwrap_or(SpringKind::Other);
    let bones = rig.mention_all(keys, &character.skeleton, &strand.joints);
    let name = free_name(&bones[0], |name| rig.springs.chains.contains_key(name));
    let chain = SpringChain { bones, ..tuning::chain_for(&figure, &strand) };
    rig.springs.chains.insert(name.clone(), chain);

    // The colliders that the rig has stay as the artist has them.
    let mut springs = std::mem::take(&mut rig.springs);
    let mut filler = Filler { character, anatomy: &anatomy, rig, keys, values: Default::default() };
    colliders::fit(&mut filler, &figure, &[strand], std::slice::from_ref(&name), &mut springs);
    rig.springs = springs;
    Some(name)
}
