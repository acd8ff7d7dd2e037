//! Checks that a spawned model is the rig's, and pairs their bones and shapes.

use std::ops::Range;

use bevy_ecs::entity::Entity;
use bevy_math::Vec3;
use rigsmith_core::Solver;

use super::Binding;

/// How far a node may rest from its bone, as a share of the bone's distance from its parent.
const SAME_PLACE: f32 = 0.01;
/// The same for a bone that rests on its parent, in the parent's units.
const ROUNDING: f32 = 1e-4;

/// A node of the spawned model.
pub struct FoundNode<'a> {
    pub entity: Entity,
    pub bone: usize,
    pub name: &'a str,
    pub parent: Entity,
    pub rest_translation: Vec3,
    pub shape_count: usize,
}

/// Which of the rig's shapes are one node's morph weights.
pub struct ShapeRun {
    pub node: Entity,
    pub shapes: Range<usize>,
}

#[derive(Debug, thiserror::Error)]
pub enum Misfit {
    #[error("that has none of the rig's top bones")]
    NoTop,
    #[error("the rig has no bone for the node {0:?}")]
    Extra(String),
    #[error("that has the node {node:?} where the rig has the bone {bone:?}")]
    Name { node: String, bone: String },
    #[error("the bone {0:?} has another parent there")]
    Parent(String),
    #[error("the bone {0:?} rests somewhere else there")]
    Place(String),
    #[error("the mesh {0:?} has other shapes there")]
    Shapes(String),
}

/// `found` is in the file's order. It may lack nodes: those of other scenes, and those that the game has despawned.
pub fn fit(solver: &Solver, found: &[FoundNode]) -> Result<Binding, Misfit> {
    let mut nodes = vec![None; solver.bone_count()];
    for node in found {
        let bone = solver.bone_name(node.bone).ok_or_else(|| Misfit::Extra(node.name.to_owned()))?;
        if bone != node.name {
            return Err(Misfit::Name { node: node.name.to_owned(), bone: bone.to_owned() });
        }
        nodes[node.bone] = Some(node.entity);
    }
    let root = found.iter().find(|node| solver.bone_parent(node.bone).is_none()).ok_or(Misfit::NoTop)?.parent;
    let pose: Vec<_> = (0..solver.bone_count()).filter_map(|bone| solver.bone_rest(bone)).collect();
    for node in found {
        if solver.bone_parent(node.bone).map_or(Some(root), |parent| nodes[parent]) != Some(node.parent) {
            return Err(Misfit::Parent(node.name.to_owned()));
        }
        let rest = Vec3::from(pose[node.bone].translation);
        if rest.distance(node.rest_translation) > SAME_PLACE * rest.length() + ROUNDING {
            return Err(Misfit::Place(node.name.to_owned()));
        }
    }
    let shape_runs = shape_runs(solver, found)?;
    let rest_weights = solver.instance().shape_weights().to_vec();
    Ok(Binding { root, nodes, shape_runs, pose, weights: rest_weights.clone(), rest_weights })
}

/// The rig lists shapes node by node, each with its node's name.
fn shape_runs(solver: &Solver, found: &[FoundNode]) -> Result<Vec<ShapeRun>, Misfit> {
    let meshes: Vec<&str> = solver.shape_names().map(|(mesh, _)| mesh).collect();
    let mut runs = Vec::new();
    let mut next = 0;
    for node in found {
        let is_own = |mesh: &&str| *mesh == node.name;
        let start = meshes[next..].iter().position(is_own).map_or(meshes.len(), |skipped| next + skipped);
        let available = meshes[start..].iter().copied().take_while(is_own).count();
        // Of nodes that share a name, only the counts tell which has which shapes.
        let is_only_one =
            || (0..solver.bone_count()).filter(|&bone| solver.bone_name(bone) == Some(node.name)).count() == 1;
        if available < node.shape_count || (available > node.shape_count && is_only_one()) {
            return Err(Misfit::Shapes(node.name.to_owned()));
        }
        if node.shape_count > 0 {
            next = start + node.shape_count;
            runs.push(ShapeRun { node: node.entity, shapes: start..next });
        }
    }
    Ok(runs)
}
