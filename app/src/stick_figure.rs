//! A body to draw for a file that has only a skeleton, as motion capture has.

use glam::{Vec3A, Vec4};
use rigsmith_core::internal::model::{Character, Influence, JointId, Material, Mesh, Part, Role, Skin};
use rigsmith_studio::project::Model;

const COLOR: Vec4 = Vec4::new(0.55, 0.5, 0.42, 1.0);
/// A bone is an octahedron. In parts of its length: where it is widest, and how wide from its axis.
const WAIST: f32 = 0.18;
const RADIUS: f32 = 0.12;
/// In parts of the longest bone, so that a thigh is not much stouter than a forearm.
const MAX_RADIUS: f32 = 0.07;

/// The joints of the body: without those that only carry it about or stand beside it, and a VRM animation's markers for
/// the face.
pub fn body_joints(model: &Model) -> Vec<JointId> {
    let skeleton = &model.character.skeleton;
    let roles = model.roles();
    let face = model.character.declared.vrm_animation.clone().unwrap_or_default();
    let is_body = |&joint: &JointId| {
        let is_carried =
            roles.get(Role::Hips).is_none() || roles.joints.values().any(|&role| skeleton.carries(role, joint));
        is_carried && face.look != Some(joint) && face.expressions.iter().all(|marker| marker.joint != joint)
    };
    skeleton.joints().filter(is_body).collect()
}

/// The model's character with a mesh of its bones. Each end of a bone follows its own joint.
pub fn stick_figure(model: &Model) -> Character {
    let skeleton = &model.character.skeleton;
    let joints = body_joints(model);
    let bone_to = |(tail, &joint): (usize, &JointId)| {
        let head = joints.binary_search(&skeleton.parent(joint)?).ok()?;
        let end = |slot: usize| Corner { slot, point: skeleton.position(joints[slot]) };
        Some(Bone { head: end(head), tail: end(tail) })
    };
    let bones: Vec<Bone> = joints.iter().enumerate().filter_map(bone_to).collect();
    let max_radius = MAX_RADIUS * bones.iter().map(|bone| bone.span().length()).fold(0.0, f32::max);
    let corners: Vec<Corner> = bones.iter().filter_map(|bone| bone.triangles(max_radius)).flatten().flatten().collect();
    if corners.is_empty() {
        return model.character.clone();
    }
    let follows = |corner: &Corner| Influence { slots: [corner.slot as u16, 0, 0, 0], weights: [1.0, 0.0, 0.0, 0.0] };
    let part = Part {
        positions: corners.iter().map(|corner| corner.point.into()).collect(),
        influences: corners.iter().map(follows).collect(),
        triangles: (0..corners.len() as u32).step_by(3).map(|first| [first, first + 1, first + 2]).collect(),
        material: Some(0),
        ..Part::default()
    };
    let inverse_binds = joints.iter().map(|&joint| skeleton.rest_model()[joint].inverse()).collect();
    Character {
        meshes: vec![Mesh { joint: joints[0], skin: Some(0), shapes: 0..0, parts: [part].into() }],
        materials: vec![Material { color: COLOR, ..Material::default() }],
        skins: vec![Skin { joints, inverse_binds }],
        ..Character::bare(skeleton.clone())
    }
}

/// A point at rest, and the place in the skin of the joint that moves it.
#[derive(Clone, Copy)]
struct Corner {
    slot: usize,
    point: Vec3A,
}

struct Bone {
    head: Corner,
    tail: Corner,
}

impl Bone {
    fn span(&self) -> Vec3A {
        self.tail.point - self.head.point
    }

    /// `None` for a bone of no length.
    fn triangles(&self, max_radius: f32) -> Option<Vec<[Corner; 3]>> {
        let (across, through) = self.span().try_normalize()?.any_orthonormal_pair();
        let radius = (RADIUS * self.span().length()).min(max_radius);
        let waist = [across, through, -across, -through]
            .map(|out| Corner { point: self.head.point + self.span() * WAIST + out * radius, ..self.head });
        let sides = (0..waist.len()).map(|index| (waist[index], waist[(index + 1) % waist.len()]));
        Some(sides.flat_map(|(from, to)| [[self.head, to, from], [self.tail, from, to]]).collect())
    }
}
