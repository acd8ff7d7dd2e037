//! A frame of every character, in parallel.

use bevy_ecs::prelude::*;
use bevy_log::error_once;
use bevy_mesh::morph::MorphWeights;
use bevy_time::Time;
use bevy_transform::components::Transform;
use bevy_transform::helper::TransformHelper;

use crate::bind::Binding;
use crate::{Animation, Character, props, to_bevy, to_runtime};

pub fn solve(
    mut characters: Query<(Entity, &mut Character)>,
    transforms: Query<&Transform>,
    morphs: Query<&MorphWeights>,
    // A `GlobalTransform` is still the last frame's.
    world: TransformHelper,
    time: Res<Time>,
) {
    characters.par_iter_mut().for_each(|(entity, character)| {
        let Character { running: Some(running), binding: Some(binding), inputs, animation, detail, props, .. } =
            character.into_inner()
        else {
            return;
        };
        let Ok(root) = world.compute_global_transform(binding.root) else { return };
        if !inputs.set_root(to_runtime(root.compute_transform())) {
            error_once!(
                "The character {entity} is solved as if at the origin, since its transform is mirrored, of no size or \
                 not finite. Give it one scale above 0."
            );
        }
        running.instance.set_detail(*detail);
        props::close_grips(props, running);
        gather_weights(binding, &morphs);
        match animation {
            Animation::Bevy => {
                gather_pose(binding, &transforms);
                inputs.set_shape_weights(Some(&binding.weights));
                running.instance.update_from(&binding.pose, time.delta_secs(), inputs);
                binding.weights.copy_from_slice(running.instance.shape_weights());
            }
            Animation::Rig => {
                running.instance.update(time.delta_secs(), inputs);
                merge_weights(binding, running.instance.shape_weights());
            }
        }
    });
}

fn gather_pose(binding: &mut Binding, transforms: &Query<&Transform>) {
    for (local, node) in binding.pose.iter_mut().zip(&binding.nodes) {
        if let Some(&transform) = node.and_then(|node| transforms.get(node).ok()) {
            *local = to_runtime(transform);
        }
    }
}

fn gather_weights(binding: &mut Binding, morphs: &Query<&MorphWeights>) {
    for run in &binding.shape_runs {
        let found = morphs.get(run.node).map_or(&[][..], MorphWeights::weights);
        binding.weights[run.shapes.clone()].iter_mut().zip(found).for_each(|(weight, &found)| *weight = found);
    }
}

/// The rig's own actions take in no weights of the game's, so each shape shows whichever is further from rest.
fn merge_weights(binding: &mut Binding, solved: &[f32]) {
    for ((weight, &solved), rest) in binding.weights.iter_mut().zip(solved).zip(&binding.rest_weights) {
        let games_is_further = (*weight - rest).abs() > (solved - rest).abs();
        if !games_is_further {
            *weight = solved;
        }
    }
}

/// The frame was solved where its root motion ends, so the entity goes there before it is drawn.
pub fn move_roots(mut characters: Query<(&Character, &mut Transform)>, roots: Query<&Transform, Without<Character>>) {
    for (character, mut transform) in characters.iter_mut().filter(|(character, _)| character.follows_root_motion) {
        let (Some(instance), Some(binding)) = (character.instance(), &character.binding) else { continue };
        // Bevy turns the model within its entity when it is asked to convert glTF's coordinates.
        let Ok(&Transform { rotation: entity_from_model, .. }) = roots.get(binding.root) else { continue };
        let motion = to_bevy(instance.root_motion());
        transform.translation = transform.transform_point(entity_from_model * motion.translation);
        let turn = entity_from_model * motion.rotation * entity_from_model.inverse();
        transform.rotation = (transform.rotation * turn).normalize();
    }
}
