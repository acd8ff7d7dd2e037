//! The pose that a skeleton rests in.
//!
//! A file with motion is saved on whichever frame its timeline showed, so its bones rest as they were bound, where it
//! says how that was. A file without motion rests as it was saved.

use std::collections::BTreeMap;

use glam::{Affine3A, Mat3A, Quat, Vec3A};
use rigsmith_core::internal::limits::are_sane;
use rigsmith_core::internal::math::{inverse, unit};
use rigsmith_core::internal::model::Trs;
use ufbx::{Node, Scene};

use super::convert::{affine, number_of, trs};
use super::curves::has_motion;

/// A bind pose that makes a bone this many times larger or smaller than it was saved is in other units, or stale.
const MAX_SCALE_RATIO: f32 = 2.0;
/// Transforms that differ by this share of their size differ by rounding.
const ROUNDING: f32 = 1e-4;

/// Each list is by node number.
pub struct Rest {
    /// Local, as the file has it. A take leaves a node that it does not key like this.
    pub saved: Vec<Trs>,
    pub local: Vec<Trs>,
    pub world: Vec<Affine3A>,
    /// Whether it is marked as a bone, or moves skin.
    pub is_bone: Vec<bool>,
    /// The nodes whose saved transform could not be used.
    pub reset: Vec<usize>,
}

/// Where one skin or one bind pose has a node.
#[derive(Clone, Copy)]
struct Binding {
    world: Affine3A,
    /// False when the mesh has been moved since, so that only the matrices' relations to each other still hold.
    is_in_place: bool,
}

/// One node's bindings, by the number of their source. Skins come before poses.
type Bindings = BTreeMap<usize, Binding>;

impl Rest {
    pub fn of(scene: &Scene) -> Self {
        let mut is_bone: Vec<bool> = scene.nodes.iter().map(|node| node.bone.is_some()).collect();
        for bone in scene.skin_clusters.iter().filter_map(|cluster| cluster.bone_node.as_deref()) {
            with_owner(bone).for_each(|bone| is_bone[number_of(bone)] = true);
        }
        let bindings = if has_motion(scene) { bindings(scene) } else { Vec::new() };
        let (saved, local, world, reset) = Default::default();
        let mut rest = Self { saved, local, world, is_bone, reset };
        for node in &scene.nodes {
            let mut saved = trs(&node.local_transform);
            if !are_sane(&saved.matrix().to_cols_array()) {
                rest.reset.push(number_of(node));
                saved = Trs::IDENTITY;
            }
            let parent = node.parent.as_deref().and_then(|parent| rest.world.get(number_of(parent)).copied());
            let parent = parent.unwrap_or_default();
            let bound = rest.bound_world(node, &bindings).and_then(|world| Some(inverse(&parent)? * world));
            let local = bound.and_then(|bound| split_like(&bound, &saved)).unwrap_or(saved);
            rest.saved.push(saved);
            rest.local.push(local);
            rest.world.push(parent * local.matrix());
        }
        rest
    }

    /// Where a bone was bound, going by the nearest node above it that the same source has.
    fn bound_world(&self, node: &Node, bindings: &[Bindings]) -> Option<Affine3A> {
        let own = bindings.get(number_of(node)).filter(|_| self.is_bone[number_of(node)])?;
        let relative_to = |above: &Node, source: &usize| {
            let above_then = inverse(&bindings[number_of(above)].get(source)?.world)?;
            Some(*self.world.get(number_of(above))? * above_then * own[source].world)
        };
        let parent = node.parent.as_deref()?;
        let (first_source, first) = own.first_key_value()?;
        let mut ancestors = std::iter::successors(Some(parent), |above| above.parent.as_deref());
        (own.keys().find_map(|source| relative_to(parent, source)))
            .or_else(|| ancestors.find_map(|above| relative_to(above, first_source)))
            .or(first.is_in_place.then_some(first.world))
    }
}

/// A node, and the bone that it carries the scale of if ufbx added it for that.
fn with_owner(node: &Node) -> impl Iterator<Item = &Node> {
    std::iter::once(node).chain(node.parent.as_deref().filter(|_| node.is_scale_helper))
}

fn bindings(scene: &Scene) -> Vec<Bindings> {
    let mut bindings = vec![Bindings::new(); scene.nodes.len()];
    // The body's skin says more of the pose than an accessory's.
    let mut meshes: Vec<&ufbx::Mesh> = (&scene.meshes).into_iter().collect();
    meshes.sort_by_key(|mesh| std::cmp::Reverse(mesh.num_vertices));
    for (source, mesh) in meshes.iter().enumerate() {
        let Some(holder) = mesh.element.instances.first() else { continue };
        for cluster in mesh.skin_deformers.iter().flat_map(|skin| &skin.clusters) {
            let world = affine(&cluster.bind_to_world);
            let is_in_place =
                are_alike(&(world * affine(&cluster.geometry_to_bone)), &affine(&holder.geometry_to_world));
            for bone in cluster.bone_node.as_deref().into_iter().flat_map(with_owner) {
                bindings[number_of(bone)].insert(source, Binding { world, is_in_place });
            }
        }
    }
    for (source, pose) in (meshes.len()..).zip(scene.poses.iter().filter(|pose| pose.is_bind_pose)) {
        for entry in &pose.bone_poses {
            let binding = Binding { world: affine(&entry.bone_to_world), is_in_place: true };
            for bone in with_owner(&entry.bone_node) {
                bindings[number_of(bone)].insert(source, binding);
            }
        }
    }
    bindings
}

fn are_alike(a: &Affine3A, b: &Affine3A) -> bool {
    let scale = a.matrix3.x_axis.length();
    a.matrix3.abs_diff_eq(b.matrix3, ROUNDING * scale)
        && a.translation.abs_diff_eq(b.translation, ROUNDING * a.translation.length().max(scale))
}

/// A bound transform, mirrored on the axes that the saved one is, since the keys are too. `None` where the saved one
/// is the same, or the only one to be trusted.
fn split_like(bound: &Affine3A, saved: &Trs) -> Option<Trs> {
    let axes = bound.matrix3;
    let scale = Vec3A::new(axes.x_axis.length(), axes.y_axis.length(), axes.z_axis.length()) * saved.scale.signum();
    let turn = Mat3A::from_cols(axes.x_axis / scale.x, axes.y_axis / scale.y, axes.z_axis / scale.z);
    let ratios = (scale / saved.scale).to_array();
    let is_trusted = are_sane(&bound.to_cols_array())
        && turn.determinant() > 0.0
        && ratios.iter().all(|ratio| (1.0 / MAX_SCALE_RATIO..=MAX_SCALE_RATIO).contains(ratio));
    (is_trusted && !are_alike(bound, &saved.matrix())).then(|| Trs {
        translation: bound.translation,
        rotation: unit(Quat::from_mat3a(&turn)),
        scale: if scale.abs_diff_eq(saved.scale, ROUNDING * scale.length()) { saved.scale } else { scale },
    })
}
