//! What else can stop the fingers that close on a prop.

use std::sync::Arc;

use glam::Vec3A;
use rigsmith_core::internal::grip::{Collider, ColliderShape, Hand, Place, Posable, SCENERY_LAYER};
use rigsmith_core::internal::math::{reject, rotation_arc};

use crate::grip_search::{Obstacle, PROP_SIZES, Solid};
use crate::project::open::Project;
use crate::scene::Terrain;

impl Project {
    /// The other placed props and the scenery, for a prop that has a place among them and wants them counted.
    pub fn obstacles(&self, name: &str, posable: &Posable, hand: &Hand) -> Vec<Obstacle> {
        if !posable.other_bodies {
            return Vec::new();
        }
        let Some(place) = &posable.place else { return Vec::new() };
        let prop_from_model = place.matrix().inverse();
        let poser = &self.rig.poser;
        let props = self
            .rig
            .posables
            .iter()
            .filter(|(other_name, other)| *other_name != name && poser.counts_layer(&other.layer))
            .filter_map(|(_, other)| {
                let solid = self.library.get(&other.model).and_then(|model| model.solid(&other.colliders)).ok()?;
                Some(Obstacle {
                    solid,
                    scale: self.prop_scale(other),
                    place: prop_from_model * other.place.as_ref()?.matrix(),
                })
            });
        let surfaces = if poser.counts_layer(SCENERY_LAYER) { &self.rig.scene.surfaces[..] } else { &[] };
        let terrain = Terrain::new(surfaces, &self.library);
        let meshes = terrain.meshes.iter().filter_map(|mesh| {
            Some(Obstacle {
                solid: Arc::new(Solid::new(&mesh.triangles().collect::<Vec<_>>(), &[])?),
                scale: 1.0,
                place: prop_from_model,
            })
        });
        // A floor has no edge, so it is a block under the prop that is wider than any prop can be.
        let cube = Collider { shape: ColliderShape::Box, size: [1.0; 3], ..Collider::default() };
        let cube = Solid::new(&[Vec3A::AXES], &[cube]).map(Arc::new);
        let side = 4.0 * PROP_SIZES.end() * hand.millimetre();
        let floors = terrain.floors.iter().filter_map(|floor| {
            let top = floor.point + reject(prop_from_model.inverse().translation - floor.point, floor.normal);
            let place = Place::new(top - floor.normal * 0.5 * side, rotation_arc(Vec3A::Y, floor.normal));
            Some(Obstacle { solid: cube.clone()?, scale: side, place: prop_from_model * place.matrix() })
        });
        props.chain(meshes).chain(floors).collect()
    }
}
