//! Starts a character once its rig and its model are there, and again when either is reloaded.

use bevy_asset::Assets;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_mesh::morph::MorphWeights;
use bevy_world_serialization::{WorldAssetRoot, WorldInstance, WorldInstanceReady, WorldInstanceSpawner};
use rigsmith_core::{Solver, Transform};

use crate::character::Running;
use crate::model::ModelNode;
use crate::nodes::SolvedNode;
use crate::reports::Reports;
use crate::{Character, CharacterReady, Rig};
use fit::{FoundNode, ShapeRun};

mod fit;

/// A character's entities, and the room in which their animation is gathered.
pub struct Binding {
    /// The parent of the top bones. Its space is the model's.
    pub root: Entity,
    /// For each bone. The model's scene may leave some out.
    pub nodes: Vec<Option<Entity>>,
    pub shape_runs: Vec<ShapeRun>,
    pub pose: Vec<Transform>,
    /// The game's before a frame is solved, and those to show after.
    pub weights: Vec<f32>,
    pub rest_weights: Vec<f32>,
}

/// Bevy replaces every entity of a model that it reloads.
pub fn notice_model(ready: On<WorldInstanceReady>, mut characters: Query<&mut Character>) {
    if let Ok(mut character) = characters.get_mut(ready.entity) {
        character.binding = None;
        character.tried_revision = None;
    }
}

#[derive(SystemParam)]
pub struct Models<'w, 's> {
    spawner: Res<'w, WorldInstanceSpawner>,
    roots: Query<'w, 's, (&'static WorldAssetRoot, Option<&'static WorldInstance>)>,
    nodes: Query<'w, 's, (&'static ModelNode, &'static Name, &'static ChildOf, Option<&'static MorphWeights>)>,
}

impl Models<'_, '_> {
    /// The nodes of the model on `character`, in the file's order. `None` while it is loading.
    fn nodes_of(&self, character: Entity) -> Option<Vec<FoundNode<'_>>> {
        let (_, instance) = self.roots.get(character).ok()?;
        let instance = Some(**instance?).filter(|&instance| self.spawner.instance_is_ready(instance))?;
        let found = |entity| {
            let (node, name, child_of, weights) = self.nodes.get(entity).ok()?;
            Some(FoundNode {
                entity,
                bone: node.index,
                name: if node.is_named { name.as_str() } else { "" },
                parent: child_of.parent(),
                rest_translation: node.rest_translation,
                shape_count: weights.map_or(0, |weights| weights.weights().len()),
            })
        };
        let mut nodes: Vec<_> = self.spawner.iter_instance_entities(instance).filter_map(found).collect();
        nodes.sort_by_key(|node| node.bone);
        Some(nodes)
    }

    fn file_of(&self, character: Entity) -> String {
        let path = self.roots.get(character).ok().and_then(|(root, _)| root.path());
        path.map_or_else(|| "the model".to_owned(), |path| path.without_label().to_string())
    }
}

pub fn bind_characters(
    mut characters: Query<(Entity, &mut Character)>,
    rigs: Res<Assets<Rig>>,
    models: Models,
    mut reports: ResMut<Reports>,
    mut commands: Commands,
) {
    for (entity, mut character) in &mut characters {
        let rig_id = character.rig.id();
        let Some(rig) = rigs.get(rig_id).filter(|rig| character.tried_revision != Some(rig.revision)) else { continue };
        let mut report = |message: String| reports.error(rig_id, format!("{}: {message}", rig.path()));
        if !models.roots.contains(entity) {
            report("its Character has no model. Give the same entity a WorldAssetRoot of the export's model.".into());
            character.tried_revision = Some(rig.revision);
            continue;
        }
        let Some(nodes) = models.nodes_of(entity) else { continue };
        character.tried_revision = Some(rig.revision);

        // A character outlives a damaged export on the last good one.
        let (solver, revision) = match (rig.solver(), &character.running) {
            (Ok(solver), _) => (solver.clone(), rig.revision),
            (Err(_), Some(running)) => (running.solver.clone(), running.revision),
            (Err(_), None) => continue,
        };
        let binding = match fit::fit(&solver, &nodes) {
            Ok(binding) => binding,
            Err(misfit) => {
                let model = models.file_of(entity);
                report(format!("it does not fit {model}: {misfit}. Spawn the model that was exported with the rig."));
                character.binding = None;
                continue;
            }
        };
        for node in &nodes {
            let run = binding.shape_runs.iter().find(|run| run.node == node.entity);
            let shapes = run.map(|run| run.shapes.clone()).unwrap_or_default();
            commands.entity(node.entity).queue_silenced(SolvedNode::assign(entity, node.bone, shapes));
        }
        #[cfg(feature = "materials")]
        commands.queue(crate::materials::assign(entity, solver.clone(), binding.nodes.clone()));
        character.binding = Some(binding);

        match &mut character.running {
            Some(running) if running.revision == revision => {}
            Some(running) => {
                running.instance.reload(&solver);
                (running.solver, running.revision) = (solver, revision);
            }
            None => {
                start(&mut character, solver, revision).unwrap_or_else(report);
                commands.trigger(CharacterReady { entity });
            }
        }
    }
}

/// The character runs even when its first action is unknown, which is the error.
fn start(character: &mut Character, solver: Solver, revision: u64) -> Result<(), String> {
    let mut instance = solver.instance();
    instance.skip_easing();
    if character.follows_root_motion {
        instance.set_root_motion_applied(false);
    }
    let outcome = match character.first_action.take() {
        Some(action) if !instance.play(&action) => {
            let names: Vec<_> = solver.action_names().chain(solver.clip_names()).collect();
            Err(format!("it has no action or clip {action:?}. Play one of {names:?}."))
        }
        _ => Ok(()),
    };
    character.running = Some(Running { solver, instance, revision });
    outcome
}
