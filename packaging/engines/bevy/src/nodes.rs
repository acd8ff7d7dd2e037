//! Writes the solved frame to a model's nodes, and takes it off again before the next.
//!
//! Bevy's animation leaves alone whatever has no track. That would still hold the last solved value, and solving on top
//! of it would pile up.

use std::ops::Range;

use bevy_camera::visibility::Visibility;
use bevy_ecs::prelude::*;
use bevy_mesh::morph::MorphWeights;
use bevy_transform::components::Transform;

use crate::{Character, to_bevy};

/// On each node of a character's model.
#[derive(Component)]
pub struct SolvedNode {
    character: Entity,
    bone: usize,
    shapes: Range<usize>,
    /// `None` when nothing of the rig's is in the node.
    transform: Option<Replaced<Transform>>,
    weights: Vec<Replaced<f32>>,
    is_hidden_by_rig: bool,
}

#[derive(Clone, Copy)]
struct Replaced<T> {
    animated: T,
    solved: T,
}

impl<T: Copy + PartialEq> Replaced<T> {
    fn write(value: &mut T, solved: T) -> Self {
        Self { animated: std::mem::replace(value, solved), solved }
    }

    /// A value that the game has set since stays.
    fn undo(self, value: &mut T) {
        if *value == self.solved {
            *value = self.animated;
        }
    }
}

impl Replaced<Transform> {
    fn part<T>(&self, of: impl Fn(&Transform) -> T) -> Replaced<T> {
        Replaced { animated: of(&self.animated), solved: of(&self.solved) }
    }
}

impl SolvedNode {
    /// The command that makes an entity a character's bone.
    pub fn assign(character: Entity, bone: usize, shapes: Range<usize>) -> impl EntityCommand<Out = ()> {
        move |mut node: EntityWorldMut| {
            let is_hidden_by_rig = node.get::<Self>().is_some_and(|old| old.is_hidden_by_rig);
            node.insert(Self { character, bone, shapes, transform: None, weights: Vec::new(), is_hidden_by_rig });
        }
    }
}

pub fn restore_animation(mut nodes: Query<(&mut SolvedNode, &mut Transform, Option<&mut MorphWeights>)>) {
    nodes.par_iter_mut().for_each(|(mut node, mut transform, weights)| {
        let Some(replaced) = node.transform.take() else { return };
        replaced.part(|whole| whole.translation).undo(&mut transform.translation);
        replaced.part(|whole| whole.rotation).undo(&mut transform.rotation);
        replaced.part(|whole| whole.scale).undo(&mut transform.scale);
        if let Some(mut weights) = weights {
            node.weights.iter().zip(weights.weights_mut()).for_each(|(replaced, weight)| replaced.undo(weight));
        }
    });
}

pub fn show_solved(
    characters: Query<&Character>,
    mut nodes: Query<(Entity, &mut SolvedNode, &mut Transform, &mut Visibility, Option<&mut MorphWeights>)>,
) {
    nodes.par_iter_mut().for_each(|(entity, node, mut transform, mut visibility, weights)| {
        let node = node.into_inner();
        let character =
            characters.get(node.character).ok().filter(|character| character.node(node.bone) == Some(entity));
        let instance = character.and_then(Character::solved);

        // Only a change is written, so that the game can hide a node too.
        let is_hidden = instance.is_some_and(|instance| !instance.is_visible(node.bone));
        if is_hidden != node.is_hidden_by_rig {
            node.is_hidden_by_rig = is_hidden;
            *visibility = if is_hidden { Visibility::Hidden } else { Visibility::Inherited };
        }

        let Some((instance, binding)) = instance.zip(character.and_then(|character| character.binding.as_ref())) else {
            return;
        };
        node.transform = instance.local(node.bone).map(|solved| Replaced::write(&mut *transform, to_bevy(solved)));
        if let Some(mut weights) = weights {
            let pairs = weights.weights_mut().iter_mut().zip(&binding.weights[node.shapes.clone()]);
            node.weights.clear();
            node.weights.extend(pairs.map(|(weight, &solved)| Replaced::write(weight, solved)));
        }
    });
}
