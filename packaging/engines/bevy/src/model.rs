//! Tells which entity is which node of a glTF file. Names cannot: they may be missing or repeated.

use bevy_app::App;
use bevy_asset::LoadContext;
use bevy_ecs::prelude::*;
use bevy_gltf::extensions::{ErasedGltfExtensionHandler, GltfExtensionHandler, GltfExtensionHandlers};
use bevy_math::Vec3;
use bevy_reflect::Reflect;

/// On the entity of each node of every glTF that is loaded.
#[derive(Component, Reflect, Clone, Copy)]
#[reflect(Component)]
pub struct ModelNode {
    /// In the file. It is the runtime's number for the bone.
    pub index: usize,
    pub is_named: bool,
    /// Relative to its parent, before any animation.
    pub rest_translation: Vec3,
}

/// On the entity of each primitive that has a material.
#[derive(Component, Reflect, Clone, Copy)]
#[reflect(Component)]
pub struct ModelMaterial {
    /// In the file.
    pub index: usize,
    /// Bevy has multiplied the emissive colour by it, and the runtime has not.
    pub emissive_strength: f32,
}

#[derive(Clone)]
struct Tagger;

impl GltfExtensionHandler for Tagger {
    fn dyn_clone(&self) -> Box<dyn ErasedGltfExtensionHandler> {
        Box::new(Self)
    }

    fn on_gltf_node(&mut self, _: &mut LoadContext<'_>, node: &gltf::Node, entity: &mut EntityWorldMut) {
        let (translation, _, _) = node.transform().decomposed();
        entity.insert(ModelNode {
            index: node.index(),
            is_named: node.name().is_some(),
            rest_translation: translation.into(),
        });
    }

    fn on_spawn_mesh_and_material(
        &mut self,
        _: &mut LoadContext<'_>,
        _: &gltf::Primitive,
        _: &gltf::Mesh,
        material: &gltf::Material,
        entity: &mut EntityWorldMut,
        _: &str,
    ) {
        if let Some(index) = material.index() {
            entity.insert(ModelMaterial { index, emissive_strength: material.emissive_strength().unwrap_or(1.0) });
        }
    }
}

pub fn tag_loaded_models(app: &mut App) {
    app.register_type::<ModelNode>().register_type::<ModelMaterial>();
    let handlers = app.world_mut().get_resource_or_init::<GltfExtensionHandlers>();
    handlers.0.try_write().expect("no glTF loads while plug-ins are being added").push(Box::new(Tagger));
}
