//! A floor, stairs up to a landing and down again, and rays against them. There is nothing of Rigsmith here.

use bevy::ecs::system::SystemParam;
use bevy::light::CascadeShadowConfigBuilder;
use bevy::picking::mesh_picking::ray_cast::RayMeshHit;
use bevy::prelude::*;

use crate::RADIUS;

const STEPS: u8 = 4;
/// In metres, as are the rest.
const RISE: f32 = 0.17;
const TREAD: f32 = 0.29;
const LANDING: f32 = 1.2;
const WIDTH: f32 = 1.8;
pub const TOP: f32 = STEPS as f32 * RISE;
pub const LAMP: Vec3 = Vec3::new(1.2, 2.3, RADIUS + 1.2);

/// What feet stand on.
#[derive(Component)]
struct Ground;

#[derive(SystemParam)]
pub struct Level<'w, 's> {
    rays: MeshRayCast<'w, 's>,
    ground: Query<'w, 's, (), With<Ground>>,
}

impl Level<'_, '_> {
    pub fn cast(&mut self, ray: Ray3d, length: f32) -> Option<&RayMeshHit> {
        let is_ground = |entity| self.ground.contains(entity);
        let settings = MeshRayCastSettings::default().with_filter(&is_ground).with_visibility(RayCastVisibility::Any);
        self.rays.cast_ray(ray, &settings).first().map(|(_, hit)| hit).filter(|hit| hit.distance <= length)
    }
}

pub fn spawn_level(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    let mut block = |size: Vec3, centre: Vec3, color: Color| {
        let material = materials.add(StandardMaterial { base_color: color, perceptual_roughness: 0.9, ..default() });
        (Mesh3d(meshes.add(Cuboid::from_size(size))), MeshMaterial3d(material), Transform::from_translation(centre))
    };
    commands.spawn((Ground, block(Vec3::new(60.0, 1.0, 60.0), Vec3::new(0.0, -0.5, 0.0), Color::srgb(0.4, 0.5, 0.4))));
    for step in 0..STEPS {
        let size = Vec3::new(LANDING + 2.0 * TREAD * f32::from(STEPS - 1 - step), RISE, WIDTH);
        let centre = Vec3::new(0.0, (f32::from(step) + 0.5) * RISE, RADIUS - 0.2);
        commands.spawn((Ground, block(size, centre, Color::srgb(0.7, 0.65, 0.55))));
    }
    commands.spawn(block(Vec3::splat(0.1), LAMP, Color::srgb(1.0, 0.8, 0.2)));
    commands.spawn((
        DirectionalLight { illuminance: 4000.0, shadow_maps_enabled: true, ..default() },
        CascadeShadowConfigBuilder { num_cascades: 1, maximum_distance: 12.0, ..default() }.build(),
        Transform::from_xyz(-2.0, 5.0, 3.0).looking_at(Vec3::ZERO, Vec3::Y),
    ));
    commands.insert_resource(GlobalAmbientLight { brightness: 400.0, ..default() });
    commands.insert_resource(ClearColor(Color::srgb(0.65, 0.78, 0.9)));
}
