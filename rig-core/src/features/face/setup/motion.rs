//! Where each shape moves the skin.

use std::collections::{BTreeMap, HashSet};

use glam::Vec3A;

use crate::features::face::settings::Expression;
use crate::model::{Character, Surface, find_shapes};

/// The points of the surface that move, and how far, in model space at rest.
pub type Moves = Vec<(usize, Vec3A)>;

pub struct Motion<'a> {
    character: &'a Character,
    pub surface: Surface,
    /// By shape.
    pub shapes: Vec<Moves>,
}

impl<'a> Motion<'a> {
    pub fn new(character: &'a Character) -> Self {
        let mut shapes = vec![Moves::new(); character.shapes.len()];
        let mut first = 0;
        let mut seen = HashSet::new();
        for (mesh, part) in character.parts() {
            let palette = character.palette(mesh, part, character.skeleton.rest_model());
            // A mesh that many nodes show is measured once.
            let morphs = if seen.insert(std::ptr::from_ref(part)) { &part.morphs[..] } else { &[] };
            for (shape, morph) in mesh.shapes.clone().zip(morphs) {
                let moves = morph.iter().map(|delta| {
                    let vertex = delta.vertex as usize;
                    let slot = mesh.skin.and(part.influences.get(vertex)).map_or(0, |influence| influence.slots[0]);
                    (first + vertex, palette[usize::from(slot)].transform_vector3a(delta.position.into()))
                });
                shapes[shape].extend(moves.filter(|(_, offset)| offset.is_finite() && *offset != Vec3A::ZERO));
            }
            first += part.positions.len();
        }
        Self { character, surface: character.rest_surface(), shapes }
    }

    /// What an expression's shapes do together.
    pub fn of(&self, expression: Option<&Expression>) -> BTreeMap<usize, Vec3A> {
        let mut sum = BTreeMap::new();
        for entry in expression.iter().flat_map(|expression| &expression.shapes) {
            for shape in find_shapes(&self.character.shapes, entry.mesh.as_deref(), &entry.shape) {
                for &(point, offset) in &self.shapes[shape] {
                    *sum.entry(point).or_default() += offset * entry.weight;
                }
            }
        }
        sum
    }

    /// The middle of a movement, where the points that go furthest count most.
    pub fn centre(&self, moves: &BTreeMap<usize, Vec3A>) -> Option<Vec3A> {
        let total: f32 = moves.values().map(|offset| offset.length_squared()).sum();
        let sum: Vec3A =
            moves.iter().map(|(&point, offset)| self.surface.points[point] * offset.length_squared()).sum();
        Some(sum / total).filter(|centre| centre.is_finite())
    }
}
