//! Skinning on the processor, for measuring. The viewport does the same on the graphics card.

use glam::{Affine3A, Vec3A};

use super::character::{Character, Mesh, Part, Skin};
use super::ids::JointId;
use super::math::{Bounds, inverse};

/// A character's whole surface in one pose.
#[derive(Clone, Debug, Default)]
pub struct Surface {
    /// In model space.
    pub points: Vec<Vec3A>,
    /// For each point, the joint with the most weight on it; for a rigid mesh, the mesh's node.
    pub owners: Vec<JointId>,
    pub triangles: Vec<[u32; 3]>,
}

impl Character {
    /// `None` for a rigid part.
    fn skin_of(&self, mesh: &Mesh, part: &Part) -> Option<&Skin> {
        if part.influences.is_empty() { None } else { mesh.skin.map(|skin| &self.skins[skin]) }
    }

    /// The matrices that a part's influence slots refer to. A rigid part has one: its node's.
    pub fn palette(&self, mesh: &Mesh, part: &Part, model: &[Affine3A]) -> Vec<Affine3A> {
        match self.skin_of(mesh, part) {
            Some(skin) => skin.joints.iter().zip(&skin.inverse_binds).map(|(&j, bind)| model[j] * *bind).collect(),
            None => vec![model[mesh.joint]],
        }
    }

    /// The surface under these joint matrices and shape weights. With no weights, no shape is applied.
    pub fn surface(&self, model: &[Affine3A], weights: &[f32]) -> Surface {
        let mut surface = Surface::default();
        for (mesh, part) in self.parts() {
            let first = surface.points.len();
            surface.points.extend(part.positions.iter().map(|&position| Vec3A::from(position)));
            let points = &mut surface.points[first..];
            let mesh_weights = weights.get(mesh.shapes.clone()).unwrap_or_default();
            for (morph, &weight) in part.morphs.iter().zip(mesh_weights).filter(|&(_, &weight)| weight != 0.0) {
                for delta in morph {
                    points[delta.vertex as usize] += Vec3A::from(delta.position) * weight;
                }
            }
            let palette = self.palette(mesh, part, model);
            let skin = self.skin_of(mesh, part);
            if let Some(skin) = skin {
                for (point, influence) in points.iter_mut().zip(&part.influences) {
                    let pulls = influence.slots.iter().zip(influence.weights);
                    *point = pulls.map(|(&slot, w)| palette[slot as usize].transform_point3a(*point) * w).sum();
                    surface.owners.push(skin.joints[influence.slots[0] as usize]);
                }
            } else {
                points.iter_mut().for_each(|point| *point = palette[0].transform_point3a(*point));
                surface.owners.resize(surface.points.len(), mesh.joint);
            }
            let mirrored = skin.is_none() && palette[0].matrix3.determinant() < 0.0;
            let wound = |&[a, b, c]: &[u32; 3]| if mirrored { [a, c, b] } else { [a, b, c] };
            surface.triangles.extend(part.triangles.iter().map(wound).map(|face| face.map(|i| i + first as u32)));
        }
        surface
    }

    pub fn rest_surface(&self) -> Surface {
        self.surface(self.skeleton.rest_model(), &self.rest_weights())
    }

    /// The joint matrices of the pose in which the skin was bound, placed so that `anchor` is where it is at rest.
    ///
    /// They differ from the rest pose when the file was saved in the middle of an animation. Joints in no skin keep
    /// their rest transform under their parent.
    pub fn bind_pose(&self, anchor: JointId) -> Vec<Affine3A> {
        let skeleton = &self.skeleton;
        let mut bound = vec![None; skeleton.len()];
        // Quantised files fold a different offset and scale into each skin, so each is anchored by itself.
        for skin in &self.skins {
            let Some(slot) = skin.joints.iter().position(|&joint| joint == anchor) else { continue };
            let model_from_mesh = skeleton.rest_model()[anchor] * skin.inverse_binds[slot];
            // A skin with no bind matrices, or with the same one for all, says nothing of a pose.
            if skin.inverse_binds.iter().all(|bind| *bind == skin.inverse_binds[0]) {
                continue;
            }
            for (&joint, bind) in skin.joints.iter().zip(&skin.inverse_binds) {
                bound[joint] = bound[joint].or(inverse(bind).map(|mesh_from_joint| model_from_mesh * mesh_from_joint));
            }
        }
        let mut model: Vec<Affine3A> = Vec::with_capacity(skeleton.len());
        for joint in skeleton.joints() {
            let parent = skeleton.parent(joint).map_or(Affine3A::IDENTITY, |parent| model[parent]);
            model.push(bound[joint].unwrap_or_else(|| parent * skeleton.rest().get(joint).matrix()));
        }
        model
    }
}

impl Surface {
    /// The box round the points that triangles use.
    pub fn bounds(&self) -> Option<Bounds> {
        Bounds::of(self.triangles.iter().flatten().map(|&corner| self.points[corner as usize]))
    }

    /// The points that triangles use, of the joints that `wanted` accepts.
    pub fn points_of(&self, wanted: impl Fn(JointId) -> bool) -> Vec<Vec3A> {
        let mut used = vec![false; self.points.len()];
        self.triangles.iter().flatten().for_each(|&corner| used[corner as usize] = true);
        let kept = (0..self.points.len()).filter(|&i| used[i] && wanted(self.owners[i]) && self.points[i].is_finite());
        kept.map(|i| self.points[i]).collect()
    }
}
