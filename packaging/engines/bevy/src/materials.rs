//! Shows the material values that layers and expressions set.
//!
//! Only a change is written, so the rest stays the game's to set. A primitive gets a copy of its material at the first
//! change, since a crowd shares the model's.

use bevy_asset::{AssetId, Assets};
use bevy_color::{Alpha, ColorToComponents, LinearRgba};
use bevy_ecs::prelude::*;
use bevy_material::AlphaMode;
use bevy_math::{Affine2, Vec2};
use bevy_pbr::{MeshMaterial3d, StandardMaterial};
use rigsmith_core::{Instance, MaterialFactor, Solver};

use crate::Character;
use crate::model::ModelMaterial;

/// On each primitive of a character's model.
#[derive(Component)]
pub struct SolvedMaterial {
    character: Entity,
    /// As the model's file has them.
    rest: Values,
    shown: Values,
    copy: Option<AssetId<StandardMaterial>>,
}

#[derive(Clone, Copy, PartialEq)]
struct Values {
    color: LinearRgba,
    emissive: LinearRgba,
    metallic: f32,
    roughness: f32,
    uv_scale: Vec2,
    uv_offset: Vec2,
}

impl Values {
    fn of(instance: &Instance, &ModelMaterial { index, emissive_strength }: &ModelMaterial) -> Option<Self> {
        let state = instance.material(index)?;
        let pair = |factor| instance.material_factor(index, factor).map(|value| Vec2::from_slice(&value));
        Some(Self {
            color: LinearRgba::from_f32_array(state.color()),
            emissive: LinearRgba::from_f32_array_no_alpha(state.emissive()) * emissive_strength,
            metallic: state.metallic(),
            roughness: state.roughness(),
            uv_scale: pair(MaterialFactor::UvScale)?,
            uv_offset: pair(MaterialFactor::UvOffset)?,
        })
    }

    fn write_changes(&self, shown: &Self, material: &mut StandardMaterial) {
        if self.color != shown.color {
            material.base_color = self.color.into();
        }
        if self.color.alpha() < shown.color.alpha() && material.alpha_mode == AlphaMode::Opaque {
            material.alpha_mode = AlphaMode::Blend;
        }
        if self.emissive != shown.emissive {
            material.emissive = self.emissive;
        }
        if self.metallic != shown.metallic {
            material.metallic = self.metallic;
        }
        if self.roughness != shown.roughness {
            material.perceptual_roughness = self.roughness;
        }
        if (self.uv_scale, self.uv_offset) != (shown.uv_scale, shown.uv_offset) {
            let angle = material.uv_transform.x_axis.to_angle();
            material.uv_transform = Affine2::from_scale_angle_translation(self.uv_scale, angle, self.uv_offset);
        }
    }
}

/// The command that gives the primitives of these nodes to a character.
pub fn assign(character: Entity, solver: Solver, nodes: Vec<Option<Entity>>) -> impl Command<Out = ()> {
    move |world: &mut World| {
        let at_rest = solver.instance();
        let children = nodes.iter().flatten().filter_map(|&node| world.get::<Children>(node)).flatten();
        let primitives: Vec<_> = children
            .filter_map(|&child| Some((child, Values::of(&at_rest, world.get::<ModelMaterial>(child)?)?)))
            .collect();
        for (primitive, rest) in primitives {
            world.entity_mut(primitive).insert_if_new(SolvedMaterial { character, rest, shown: rest, copy: None });
        }
    }
}

pub fn show_materials(
    characters: Query<&Character>,
    mut primitives: Query<(&ModelMaterial, &mut SolvedMaterial, &mut MeshMaterial3d<StandardMaterial>)>,
    // A server has none.
    materials: If<ResMut<Assets<StandardMaterial>>>,
) {
    let If(mut materials) = materials;
    for (source, mut solved, mut handle) in &mut primitives {
        let instance = characters.get(solved.character).ok().and_then(Character::solved);
        let values = instance.and_then(|instance| Values::of(instance, source)).unwrap_or(solved.rest);
        if values == solved.shown {
            continue;
        }
        if solved.copy != Some(handle.id()) {
            let Some(shared) = materials.get(handle.id()).cloned() else { continue };
            handle.0 = materials.add(shared);
            solved.copy = Some(handle.id());
        }
        if let Some(mut material) = materials.get_mut(handle.id()) {
            values.write_changes(&solved.shown, &mut material);
            solved.shown = values;
        }
    }
}
