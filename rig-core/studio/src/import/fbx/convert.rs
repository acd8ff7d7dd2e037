//! ufbx's numbers in the project's types.

use glam::{Affine3A, DVec3, DVec4, Quat, Vec3};
use rigsmith_core::internal::math::unit;
use rigsmith_core::internal::model::Trs;

pub fn vec3(vector: ufbx::Vec3) -> Vec3 {
    DVec3::new(vector.x, vector.y, vector.z).as_vec3()
}

pub fn rgb(color: ufbx::Vec4) -> Vec3 {
    DVec3::new(color.x, color.y, color.z).as_vec3()
}

pub fn quat(rotation: ufbx::Quat) -> Quat {
    unit(Quat::from_vec4(DVec4::new(rotation.x, rotation.y, rotation.z, rotation.w).as_vec4()))
}

pub fn trs(transform: &ufbx::Transform) -> Trs {
    Trs {
        translation: vec3(transform.translation).into(),
        rotation: quat(transform.rotation),
        scale: vec3(transform.scale).into(),
    }
}

pub fn affine(matrix: &ufbx::Matrix) -> Affine3A {
    let &ufbx::Matrix { m00, m10, m20, m01, m11, m21, m02, m12, m22, m03, m13, m23 } = matrix;
    let columns = [m00, m10, m20, m01, m11, m21, m02, m12, m22, m03, m13, m23];
    Affine3A::from_cols_array(&columns.map(|number| number as f32))
}

/// A node's number, in the scene and in the document. A parent's is lower than its children's.
pub fn number_of(node: &ufbx::Node) -> usize {
    node.element.typed_id as usize
}
