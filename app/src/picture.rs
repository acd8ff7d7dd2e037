//! From a preview to what the renderer draws. The viewport and `render` share it.

use std::sync::Arc;

use glam::{Affine3A, Vec3, Vec3A, Vec4};
use rigsmith_core::internal::document::{GroundKind, Scene};
use rigsmith_core::internal::handling::location;
use rigsmith_core::internal::math::{Bounds, rotation_arc};
use rigsmith_core::internal::model::{JointId, MaterialValues};
use rigsmith_core::{Instance, MaterialFactor, PropLocation, Side};
use rigsmith_studio::grip_search::Triangle;
use rigsmith_studio::project::{Model, Project};
use rigsmith_studio::scene::Preview;
use rigsmith_viewport::{Asset, Camera, Frame, Grid, Item};

use crate::stick_figure::{body_joints, stick_figure};

const SCENERY: Vec4 = Vec4::new(0.13, 0.15, 0.19, 1.0);
const WOOD: Vec4 = Vec4::new(0.22, 0.13, 0.075, 1.0);

/// The drawable form of each model and surface in use.
#[derive(Default)]
pub struct Assets {
    models: Vec<(Arc<Model>, Arc<Asset>)>,
    surfaces: Vec<(Vec<Triangle>, Option<Arc<Asset>>)>,
    /// Those whose textures are still to be decoded.
    fresh: Vec<Arc<Asset>>,
}

impl Assets {
    pub fn of(&mut self, model: &Arc<Model>) -> Arc<Asset> {
        self.models.retain(|(known, _)| Arc::strong_count(known) > 1);
        if let Some((_, asset)) = self.models.iter().find(|(known, _)| Arc::ptr_eq(known, model)) {
            return asset.clone();
        }
        let asset = if model.character.meshes.is_empty() {
            Asset::new(&stick_figure(model))
        } else {
            Asset::new(&model.character)
        };
        self.models.push((model.clone(), asset.clone()));
        self.fresh.push(asset.clone());
        asset
    }

    pub fn take_fresh(&mut self) -> Vec<Arc<Asset>> {
        std::mem::take(&mut self.fresh)
    }

    fn surface(&mut self, index: usize, triangles: &[Triangle], color: Vec4) -> Option<Arc<Asset>> {
        self.surfaces.resize(self.surfaces.len().max(index + 1), Default::default());
        if self.surfaces[index].0 != triangles {
            self.surfaces[index] = (triangles.to_vec(), Asset::from_triangles(triangles, color));
        }
        self.surfaces[index].1.clone()
    }
}

/// A project's scene at one moment.
#[derive(Clone, Copy)]
pub struct Shot<'a> {
    pub project: &'a Project,
    pub scene: &'a Scene,
    pub preview: &'a Preview,
}

impl Shot<'_> {
    /// A joint's place in the world.
    pub fn at(&self, joint: JointId) -> Vec3A {
        self.preview.world_from_model().transform_point3a(self.preview.pose().position(joint))
    }

    /// Each prop that is in a hand or has a place, with its matrix in the world.
    pub fn props(&self) -> Vec<(Arc<Model>, Affine3A)> {
        let project = self.project;
        let world = self.preview.world_from_model();
        let grips = self.preview.bound().grips.grips.iter().zip(&self.preview.state().grips.stored);
        let is_shown = |location| !matches!(location, PropLocation::Nowhere | PropLocation::OtherGrip);
        let held: Vec<_> = grips
            .enumerate()
            .filter(|&(index, _)| is_shown(location(self.preview.state(), index)))
            .map(|(_, (grip, state))| (&grip.posable, state.prop, grip.scale))
            .collect();
        let standing = project.rig.posables.iter().filter(|(name, _)| held.iter().all(|entry| entry.0 != *name));
        let standing = standing
            .filter_map(|(name, posable)| Some((name, posable.place.as_ref()?.matrix(), project.prop_scale(posable))));
        let placed = |(name, matrix, scale): (&String, Affine3A, f32)| {
            let model = project.library.get(&project.rig.posables.get(name)?.model).ok()?;
            Some((model, world * matrix * Affine3A::from_scale(Vec3::splat(scale))))
        };
        standing.chain(held.iter().copied()).filter_map(placed).collect()
    }

    /// The character comes first among the items. `floor_level` is the height of its soles at rest.
    pub fn frame(&self, assets: &mut Assets, camera: Camera, floor_level: f32) -> Frame {
        let project = self.project;
        let state = self.preview.state();
        let mut body =
            Item::posed(&assets.of(&project.model), state.world_from_model, &state.pose.model, &state.weights);
        let instance = &self.preview.instance;
        let joints = project.character().meshes.iter().map(|mesh| mesh.joint);
        body.hidden = joints.filter(|&joint| !instance.is_visible(project.skeleton().node(joint).index())).collect();
        body.materials = (0..).map_while(|index| material_values(instance, index)).collect();
        let mut items = vec![body];
        items.extend(self.props().iter().map(|(model, matrix)| Item::at_rest(&assets.of(model), *matrix)));
        for (index, (surface, placed)) in self.scene.surfaces.iter().zip(&self.preview.terrain.meshes).enumerate() {
            let matrix = placed.world_from_mesh;
            let mesh = if surface.kind == GroundKind::Mesh { surface.model.as_deref() } else { None };
            items.extend(match mesh {
                Some(source) => project.library.get(source).ok().map(|model| Item::at_rest(&assets.of(&model), matrix)),
                None => {
                    let color = if surface.kind == GroundKind::Table { WOOD } else { SCENERY };
                    assets.surface(index, &placed.tree.triangles, color).map(|asset| Item::at_rest(&asset, matrix))
                }
            });
        }
        let floor =
            self.preview.terrain.floors.first().map(|floor| {
                Affine3A::from_rotation_translation(rotation_arc(Vec3A::Y, floor.normal), floor.point.into())
            });
        // A grid would cut through a level, and pass for ground where it has none.
        let is_on_level = floor.is_none()
            && self.preview.has_walker()
            && self.scene.surfaces.iter().any(|surface| surface.kind == GroundKind::Mesh);
        let size = project.body_size();
        // Shadows are sharpest round what is looked at, and reach further as the camera draws back.
        let reach = (0.55 * camera.distance).max(0.25 * size);
        Frame {
            camera,
            items,
            grid: (!is_on_level).then(|| Grid {
                place: floor.unwrap_or(Affine3A::from_translation(Vec3::Y * floor_level)),
                spacing: project.units(1.0),
            }),
            shadows: Some((camera.target, reach)),
            cut_away: if is_on_level { self.preview.depth_of_cover(camera.eye(), camera.target) } else { 0.0 },
        }
    }

    /// The box round the skin of a joint and of what it carries, or round the whole character with its props.
    pub fn bounds(&self, focus: Option<JointId>) -> Option<Bounds> {
        let character = self.project.character();
        let state = self.preview.state();
        let skeleton = &character.skeleton;
        let hand = self
            .preview
            .bound()
            .grips
            .hands
            .iter()
            .flatten()
            .map(|bound| &bound.hand)
            .find(|hand| Some(hand.wrist) == focus);
        let is_finger =
            |joint: JointId| hand.is_some_and(|hand| hand.fingers.iter().any(|finger| finger.joints.contains(&joint)));
        let wanted = |joint: JointId| focus.is_none_or(|focus| skeleton.carries(focus, joint)) || is_finger(joint);
        let mut points = character.body_surface(&state.pose.model, &state.weights).points_of(wanted);
        if points.is_empty() {
            let joints = if focus.is_some() { skeleton.joints().collect() } else { body_joints(&self.project.model) };
            let joints = joints.into_iter().filter(|&joint| wanted(joint)).map(|joint| state.pose.position(joint));
            let margin = 0.04 * self.project.body_size();
            points.extend(joints.flat_map(|point| [point - margin, point + margin]));
        }
        points.iter_mut().for_each(|point| *point = state.world_from_model.transform_point3a(*point));
        let props = if focus.is_none() { self.props() } else { Vec::new() };
        for (model, matrix) in props {
            points.extend(model.triangles().iter().flatten().map(|&corner| matrix.transform_point3a(corner)));
        }
        let bounds = Bounds::of(points)?;
        let margin = if focus.is_some() { 0.12 * bounds.size().max_element() } else { 0.0 };
        Some(Bounds { min: bounds.min - margin, max: bounds.max + margin })
    }

    /// The way that the character faces in the world. A turn that its clip makes does not count.
    pub fn facing(&self) -> Vec3A {
        let forward = self.preview.bound().torso.frame * Vec3A::Z;
        if self.preview.has_walker() { self.preview.world_from_model().transform_vector3a(forward) } else { forward }
    }

    /// The side from which the character is best seen: in front, a little to its left and above.
    pub fn front(&self) -> Vec3A {
        let forward = self.facing().with_y(0.0).normalize_or(Vec3A::Z);
        forward + Vec3A::Y.cross(forward) * 0.5 + Vec3A::Y * 0.22
    }

    /// The side from which a grip is best seen: that of the palm and the thumb.
    pub fn palm_side(&self, side: Side) -> Option<Vec3A> {
        let hand = &self.preview.bound().grips.hands[side].as_ref()?.hand;
        let turn = self.preview.pose().turn_from_rest(self.project.skeleton(), hand.wrist);
        Some(turn * (hand.palm + hand.across * 0.7 + hand.along * 0.35))
    }
}

/// A material as layers and expressions have it now.
fn material_values(instance: &Instance, index: usize) -> Option<MaterialValues> {
    let material = instance.material(index)?;
    let color = |factor| instance.material_factor(index, factor).map(|[red, green, blue, _]| [red, green, blue]);
    let pair = |factor| instance.material_factor(index, factor).map(|[u, v, ..]| [u, v]);
    Some(MaterialValues {
        name: String::new(),
        color: material.color(),
        emissive: material.emissive(),
        metallic: material.metallic(),
        roughness: material.roughness(),
        shade: color(MaterialFactor::Shade),
        matcap: color(MaterialFactor::Matcap),
        rim: color(MaterialFactor::Rim),
        outline: color(MaterialFactor::Outline),
        uv_scale: pair(MaterialFactor::UvScale),
        uv_offset: pair(MaterialFactor::UvOffset),
    })
}

/// The height of the character's lowest point at rest, where the grid lies when the scene has no floor.
pub fn floor_level(project: &Project) -> f32 {
    let skeleton = project.skeleton();
    let bounds = project
        .character()
        .body_at_rest()
        .bounds()
        .or_else(|| Bounds::of(skeleton.joints().map(|joint| skeleton.position(joint))));
    // A hand alone floats, so that what it holds is not cut by the floor.
    let is_hand = project.rig.humanoid.len() > 3
        && project.rig.contact.feet.left.end.is_none()
        && !project.rig.humanoid.contains_key("hips");
    bounds.map_or(0.0, |bounds| bounds.min.y - if is_hand { bounds.size().max_element() } else { 0.0 })
}
