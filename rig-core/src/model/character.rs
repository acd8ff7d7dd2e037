use std::sync::Arc;

use glam::{Affine3A, Vec2, Vec3, Vec4};
use serde::{Deserialize, Serialize};

use super::clip::Clip;
use super::humanoid::Humanoid;
use super::ids::JointId;
use super::material::Material;
use super::material_values::MaterialFactor;
use super::skeleton::Skeleton;
use super::springs::DeclaredSprings;
use super::vrm::{DeclaredConstraint, DeclaredLook, Licence};

/// Everything read from a model file. A prop is a character with no skin.
#[derive(Clone, Debug)]
pub struct Character {
    /// Every node of the file, not only the skins' joints.
    pub skeleton: Arc<Skeleton>,
    pub meshes: Vec<Mesh>,
    pub skins: Vec<Skin>,
    pub materials: Vec<Material>,
    /// Still encoded. `None` where the file is missing.
    pub images: Vec<Option<Arc<[u8]>>>,
    pub shapes: Vec<Shape>,
    pub clips: Vec<Arc<Clip>>,
    /// The author's own tables, from a VRM file.
    pub declared: Declared,
    /// What was wrong with the file, and what was done about it.
    pub repairs: Vec<String>,
}

impl Character {
    /// A skeleton and nothing else.
    pub fn bare(skeleton: Arc<Skeleton>) -> Self {
        let (meshes, skins, materials, images, shapes, clips, declared, repairs) = Default::default();
        Self { skeleton, meshes, skins, materials, images, shapes, clips, declared, repairs }
    }

    /// One of its clips at a time.
    pub fn pose_at(&self, clip: &Clip, time: f32) -> super::Posed {
        let (mut pose, mut weights) = (super::Posed::at_rest(&self.skeleton), self.rest_weights());
        clip.compiled(self.skeleton.rest(), &weights).sample(time, &mut pose.local, &mut weights);
        pose.refresh_all(&self.skeleton);
        pose
    }

    pub fn rest_weights(&self) -> Vec<f32> {
        self.shapes.iter().map(|shape| shape.weight).collect()
    }

    pub fn parts(&self) -> impl Iterator<Item = (&Mesh, &Part)> {
        self.meshes.iter().flat_map(|mesh| mesh.parts.iter().map(move |part| (mesh, part)))
    }
}

/// What a VRM file says of its character. It reads as its table of roles.
#[derive(Clone, Debug, Default)]
pub struct Declared {
    pub roles: Humanoid,
    pub springs: DeclaredSprings,
    pub expressions: Vec<DeclaredExpression>,
    /// The eyes turn with the look expressions, and not with bones.
    pub looks_with_shapes: bool,
    pub look: Option<DeclaredLook>,
    pub constraints: Vec<DeclaredConstraint>,
    /// `None` unless the file is a VRM.
    pub licence: Option<Licence>,
    /// The joints that `KHR_node_visibility` hides, with all that they carry.
    pub hidden: Vec<JointId>,
    /// `None` unless the file is a VRM animation.
    pub vrm_animation: Option<FaceJoints>,
}

/// The joints of a VRM animation whose tracks are meant for the face of whoever plays it.
#[derive(Clone, Debug, Default)]
pub struct FaceJoints {
    pub expressions: Vec<ExpressionJoint>,
    /// Its rotation is that of the eyes in the head.
    pub look: Option<JointId>,
}

#[derive(Clone, Debug)]
pub struct ExpressionJoint {
    pub name: String,
    /// The X of its translation is the expression's weight.
    pub joint: JointId,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct DeclaredExpression {
    /// For a preset, as VRM 1.0 has it.
    pub name: String,
    pub is_preset: bool,
    /// Indices of the character's shapes, with weights from 0 to 1.
    pub shapes: Vec<(usize, f32)>,
    pub materials: Vec<MaterialBind>,
    pub binary: bool,
    /// Each is `block`, `blend`, or anything else for none.
    pub override_mouth: String,
    pub override_blink: String,
    pub override_look_at: String,
}

/// The value that an expression gives a material at its full weight.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MaterialBind {
    pub material: usize,
    pub factor: MaterialFactor,
    pub value: Vec4,
}

/// A morph target of one mesh.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "internal", derive(schemars::JsonSchema))]
#[serde(default)]
pub struct Shape {
    /// The name of the node that holds the mesh.
    pub mesh: String,
    /// Empty where the file gives none.
    pub name: String,
    /// The weight when nothing drives it.
    pub weight: f32,
}

/// A mesh on a node.
#[derive(Clone, Debug)]
pub struct Mesh {
    pub joint: JointId,
    pub skin: Option<usize>,
    /// Its morph targets, as indices of the character's shapes.
    pub shapes: std::ops::Range<usize>,
    pub parts: Arc<[Part]>,
}

/// Triangles with one material. An attribute that the file lacks is empty.
#[derive(Clone, Debug, Default)]
pub struct Part {
    pub positions: Vec<Vec3>,
    pub normals: Vec<Vec3>,
    /// Those that its material's textures use, the colour's first.
    pub uv_sets: Vec<UvSet>,
    pub colors: Vec<Vec4>,
    /// The four strongest, by which the skin is measured.
    pub influences: Vec<Influence>,
    /// The eight strongest, by which it is drawn. Empty unless a vertex has over four.
    pub wide_influences: Vec<Influence<8>>,
    pub triangles: Vec<[u32; 3]>,
    /// For each morph target, the vertices that it moves.
    pub morphs: Vec<Vec<MorphDelta>>,
    pub material: Option<usize>,
    /// Its place among the primitives of its mesh in the file.
    pub primitive: usize,
}

/// The most sets of texture coordinates that one part is drawn with.
pub const MAX_UV_SETS: usize = 4;

#[derive(Clone, Debug)]
pub struct UvSet {
    /// The N of its `TEXCOORD_N`.
    pub number: usize,
    pub uvs: Vec<Vec2>,
}

/// The joints that move a vertex, as places in its skin's list, strongest first. The weights sum to one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Influence<const COUNT: usize = 4> {
    pub slots: [u16; COUNT],
    pub weights: [f32; COUNT],
}

#[derive(Clone, Copy, Debug)]
pub struct MorphDelta {
    pub vertex: u32,
    pub position: Vec3,
    pub normal: Vec3,
}

#[derive(Clone, Debug)]
pub struct Skin {
    pub joints: Vec<JointId>,
    pub inverse_binds: Vec<Affine3A>,
}
