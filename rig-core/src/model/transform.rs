use glam::{Affine3A, Mat3A, Quat, Vec3, Vec3A};

use super::math::unit;

/// A translation, a rotation and a scale, with glTF's conventions: right-handed, +Y up, scale applied first.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Transform {
    /// In scene units.
    pub translation: [f32; 3],
    /// A unit quaternion, as x, y, z, w.
    pub rotation: [f32; 4],
    /// A factor for each axis.
    pub scale: [f32; 3],
}

impl Transform {
    /// The transform that changes nothing.
    pub const IDENTITY: Self = Self { translation: [0.0; 3], rotation: [0.0, 0.0, 0.0, 1.0], scale: [1.0; 3] };
}

impl Default for Transform {
    fn default() -> Self {
        Self::IDENTITY
    }
}

/// [`Transform`] in the types that the solvers compute with.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Trs {
    pub translation: Vec3A,
    pub rotation: Quat,
    pub scale: Vec3A,
}

impl Trs {
    pub const IDENTITY: Self = Self { translation: Vec3A::ZERO, rotation: Quat::IDENTITY, scale: Vec3A::ONE };

    pub fn at(translation: impl Into<Vec3A>) -> Self {
        Self { translation: translation.into(), ..Self::IDENTITY }
    }

    pub fn matrix(&self) -> Affine3A {
        Affine3A::from_scale_rotation_translation(self.scale.into(), self.rotation, self.translation.into())
    }

    /// Splits a matrix. Shear is lost, a mirror goes to the X scale, and a flat matrix gets no rotation.
    pub fn from_matrix(matrix: &Affine3A) -> Self {
        let axes = matrix.matrix3;
        let mirror = if axes.determinant() < 0.0 { -1.0 } else { 1.0 };
        let scale = Vec3A::new(axes.x_axis.length() * mirror, axes.y_axis.length(), axes.z_axis.length());
        let turn = Mat3A::from_cols(axes.x_axis / scale.x, axes.y_axis / scale.y, axes.z_axis / scale.z);
        Self { translation: matrix.translation, rotation: unit(Quat::from_mat3a(&turn)), scale }
    }

    pub fn is_finite(&self) -> bool {
        self.translation.is_finite() && self.rotation.is_finite() && self.scale.is_finite()
    }

    /// The public form.
    pub fn plain(&self) -> Transform {
        Transform {
            translation: self.translation.to_array(),
            rotation: self.rotation.to_array(),
            scale: self.scale.to_array(),
        }
    }

    /// From the public form, with the rotation made a unit.
    pub fn from_plain(plain: &Transform) -> Self {
        Self {
            translation: Vec3::from(plain.translation).into(),
            rotation: unit(Quat::from_array(plain.rotation)),
            scale: Vec3::from(plain.scale).into(),
        }
    }
}
