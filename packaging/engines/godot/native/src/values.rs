//! Values on their way between Godot and the runtime. Both are right-handed, with +Y up.

use glam::{Affine3A, Mat4, Quat};
use godot::prelude::*;
use rigsmith_core::{Error, Transform};

/// A transform's numbers in a pose: a position, a rotation and a scale.
const TRANSFORM_FLOATS: usize = 10;

pub fn to_godot(transform: Transform) -> Transform3D {
    let Transform { translation, rotation, scale } = transform;
    let matrix = Mat4::from_scale_rotation_translation(scale.into(), Quat::from_array(rotation), translation.into());
    from_columns(matrix.to_cols_array())
}

pub fn from_columns(matrix: [f32; 16]) -> Transform3D {
    let column = |at: usize| Vector3::new(matrix[4 * at], matrix[4 * at + 1], matrix[4 * at + 2]);
    Transform3D::from_cols(column(0), column(1), column(2), column(3))
}

pub fn from_godot(transform: Transform3D) -> Transform {
    let [x, y, z] = transform.basis.to_cols();
    let matrix = Affine3A::from_cols_array_2d(&[x, y, z, transform.origin].map(|column| column.to_array()));
    let (scale, rotation, translation) = matrix.to_scale_rotation_translation();
    Transform { translation: translation.into(), rotation: rotation.into(), scale: scale.into() }
}

pub fn pose_of(floats: &[f32]) -> impl Iterator<Item = Transform> {
    floats.as_chunks::<TRANSFORM_FLOATS>().0.iter().map(|&[x, y, z, i, j, k, w, wide, high, deep]| Transform {
        translation: [x, y, z],
        rotation: [i, j, k, w],
        scale: [wide, high, deep],
    })
}

pub fn floats_of(pose: &[Transform]) -> Vec<f32> {
    let mut floats = Vec::with_capacity(TRANSFORM_FLOATS * pose.len());
    for bone in pose {
        floats.extend(bone.translation);
        floats.extend(bone.rotation);
        floats.extend(bone.scale);
    }
    floats
}

/// A negative one is past the end of any list, so that the runtime refuses it.
pub fn index(code: i32) -> usize {
    code.cast_unsigned() as usize
}

pub fn number(count: usize) -> i64 {
    count as i64
}

pub fn texts<'a>(names: impl Iterator<Item = &'a str>) -> PackedStringArray {
    names.map(GString::from).collect()
}

/// An argument that may be null. `None` is one of another type.
pub fn optional<T: FromGodot, U>(value: &Variant, convert: impl Fn(T) -> U) -> Option<Option<U>> {
    if value.is_nil() { Some(None) } else { value.try_to().ok().map(convert).map(Some) }
}

/// A dictionary's value, if it has one of that type.
pub fn field<T: FromGodot>(dictionary: &Variant, key: &str) -> Option<T> {
    dictionary.try_to::<AnyDictionary>().ok()?.get(key)?.try_to_relaxed().ok()
}

pub fn or_null(value: Option<impl ToGodot>) -> Variant {
    value.map_or_else(Variant::nil, |value| value.to_variant())
}

pub fn outcome(result: Result<impl ToGodot, Error>) -> VarDictionary {
    match result {
        Ok(value) => vdict! { "value" => &value.to_variant() },
        Err(error) => failure(&error.to_string()),
    }
}

pub fn failure(message: &str) -> VarDictionary {
    vdict! { "error" => message }
}

#[cfg(test)]
mod tests {
    use std::f32::consts::{FRAC_1_SQRT_2, FRAC_PI_2};

    use super::*;

    /// A quarter turn about +Y.
    const PLACE: Transform = Transform {
        translation: [1.0, 2.0, 3.0],
        rotation: [0.0, FRAC_1_SQRT_2, 0.0, FRAC_1_SQRT_2],
        scale: [2.0, 3.0, 4.0],
    };

    #[test]
    fn a_transform_means_the_same_in_godot() {
        let moved = to_godot(PLACE) * Vector3::ONE;
        assert!(moved.distance_to(Vector3::new(5.0, 5.0, 1.0)) < 1e-5, "{moved}");

        let basis = Basis::from_axis_angle(Vector3::UP, FRAC_PI_2) * Basis::from_diagonal(2.0, 3.0, 4.0);
        let found = from_godot(Transform3D::new(basis, Vector3::new(1.0, 2.0, 3.0)));
        assert!(floats_of(&[found]).iter().zip(floats_of(&[PLACE])).all(|(a, b)| (a - b).abs() < 1e-5), "{found:?}");
    }

    #[test]
    fn a_pose_is_a_position_a_rotation_and_a_scale_for_each_bone() {
        let floats = floats_of(&[PLACE, Transform::IDENTITY]);
        assert_eq!(floats[..TRANSFORM_FLOATS], [1.0, 2.0, 3.0, 0.0, FRAC_1_SQRT_2, 0.0, FRAC_1_SQRT_2, 2.0, 3.0, 4.0]);
        assert_eq!(pose_of(&floats).collect::<Vec<_>>(), [PLACE, Transform::IDENTITY]);
    }
}
