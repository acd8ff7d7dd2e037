//! Geometry that stays finite on degenerate input.

use glam::{Affine3A, Mat3A, Quat, Vec3A, Vec3Swizzles, Vec4};

/// The quaternion at unit length, or the identity when it has no direction.
#[inline]
pub fn unit(rotation: Quat) -> Quat {
    let square = rotation.length_squared();
    // Most are units but for rounding, and one step of Newton's method mends that with no square root.
    if (square - 1.0).abs() < 1e-4 {
        return rotation * (1.5 - 0.5 * square);
    }
    Vec4::from(rotation).try_normalize().map_or(Quat::IDENTITY, Quat::from_vec4)
}

/// The shortest rotation from one direction to another, of any lengths. Unlike glam's, it does not round small
/// angles to none: a tenth of a millimetre at the end of an arm is a hundredth of a degree.
#[inline]
pub fn rotation_arc(from: Vec3A, to: Vec3A) -> Quat {
    // Up to a third of a turn this loses no precision, and takes a third of the square roots.
    let (lengths, dot) = ((from.length_squared() * to.length_squared()).sqrt(), from.dot(to));
    if (1e-15..1e15).contains(&lengths) && dot > -0.5 * lengths {
        return Quat::from_vec4(from.cross(to).extend(lengths + dot).normalize());
    }
    wide_rotation_arc(from, to)
}

#[cold]
fn wide_rotation_arc(from: Vec3A, to: Vec3A) -> Quat {
    let (Some(from), Some(to)) = (from.try_normalize(), to.try_normalize()) else {
        return Quat::IDENTITY;
    };
    match (from + to).try_normalize() {
        Some(half) if from.dot(to) > -0.999_999 => unit(Quat::from_vec4(from.cross(half).extend(from.dot(half)))),
        _ => axis_angle(from.any_orthonormal_vector(), std::f32::consts::PI),
    }
}

/// A rotation about a unit axis, in radians.
pub fn axis_angle(axis: Vec3A, angle: f32) -> Quat {
    Quat::from_axis_angle(axis.into(), angle)
}

/// The angle of a rotation in radians, from 0 to pi. Exact for small angles too.
pub fn angle_of(rotation: Quat) -> f32 {
    2.0 * rotation.xyz().length().atan2(rotation.w.abs())
}

/// The angle between two directions in radians. Zero when either has no length.
pub fn angle_between(a: Vec3A, b: Vec3A) -> f32 {
    let (a, b) = (a.normalize_or_zero(), b.normalize_or_zero());
    a.cross(b).length().atan2(a.dot(b) + f32::MIN_POSITIVE)
}

/// The angle from one direction to another as seen along a unit axis, from -pi to pi.
pub fn angle_about(axis: Vec3A, from: Vec3A, to: Vec3A) -> f32 {
    let (from, to) = (reject(from, axis), reject(to, axis));
    axis.dot(from.cross(to)).atan2(from.dot(to) + f32::MIN_POSITIVE)
}

/// How far a rotation turns about a unit axis, from -pi to pi.
pub fn twist_about(axis: Vec3A, rotation: Quat) -> f32 {
    let sign = if rotation.w < 0.0 { -1.0 } else { 1.0 };
    2.0 * (sign * axis.dot(rotation.xyz().into())).atan2(sign * rotation.w)
}

/// A fraction of a rotation, the short way round.
pub fn scale_rotation(rotation: Quat, fraction: f32) -> Quat {
    if fraction == 1.0 {
        return rotation;
    } else if fraction == 0.0 {
        return Quat::IDENTITY;
    }
    let sign = if rotation.w < 0.0 { -1.0 } else { 1.0 };
    Vec3A::from(rotation.xyz())
        .try_normalize()
        .map_or(Quat::IDENTITY, |axis| axis_angle(axis, sign * angle_of(rotation) * fraction))
}

/// The rotation, cut down to at most `limit` radians.
pub fn clamp_angle(rotation: Quat, limit: f32) -> Quat {
    let angle = angle_of(rotation);
    if angle > limit { scale_rotation(rotation, limit / angle) } else { rotation }
}

/// The part of a vector that is square to a unit axis.
#[inline]
pub fn reject(vector: Vec3A, axis: Vec3A) -> Vec3A {
    vector - axis * vector.dot(axis)
}

/// 0 up to `from`, 1 from `to` on, and an S curve between. `from` may be the larger.
#[inline]
pub fn smoothstep(from: f32, to: f32, value: f32) -> f32 {
    let t = (value - from) / (to - from);
    let t = if t.is_nan() { 0.0 } else { t.clamp(0.0, 1.0) };
    t * t * (3.0 - 2.0 * t)
}

/// A weight from outside, forced into 0 to 1. NaN counts as 0.
pub fn weight(value: f32) -> f32 {
    if value.is_nan() { 0.0 } else { value.clamp(0.0, 1.0) }
}

/// The rotation that takes one orientation to another, in the space that both are given in. Scale is ignored, and a
/// mirror that both share cancels.
pub fn turn_between(from: &Affine3A, to: &Affine3A) -> Quat {
    turn_to(&unit_axes(from).transpose(), to)
}

/// The same from an orientation whose [`unit_axes`] have been transposed already.
#[inline]
pub fn turn_to(back: &Mat3A, to: &Affine3A) -> Quat {
    let [[xx, xy, xz], [yx, yy, yz], [zx, zy, zz]] = (unit_axes(to) * *back).to_cols_array_2d();
    // Each of these is the quaternion times one of its own components. One with a large component is chosen.
    let scaled = match (zz > 0.0, xx + yy > 0.0, xx > yy) {
        (true, true, _) => Vec4::new(yz - zy, zx - xz, xy - yx, 1.0 + zz + xx + yy),
        (true, false, _) => Vec4::new(xz + zx, yz + zy, 1.0 + zz - xx - yy, xy - yx),
        (false, _, true) => Vec4::new(1.0 - zz + xx - yy, xy + yx, xz + zx, yz - zy),
        (false, _, false) => Vec4::new(xy + yx, 1.0 - zz - xx + yy, yz + zy, zx - xz),
    };
    // Its large component is at least 1, so only a number that is not finite can spoil it.
    let square = scaled.length_squared();
    if square < f32::MAX { Quat::from_vec4(scaled / square.sqrt()) } else { Quat::IDENTITY }
}

/// A matrix's axes at unit length, or at none if they have none.
#[inline]
pub fn unit_axes(matrix: &Affine3A) -> Mat3A {
    let (axes, rows) = (matrix.matrix3, matrix.matrix3.transpose());
    let squares = rows.x_axis * rows.x_axis + rows.y_axis * rows.y_axis + rows.z_axis * rows.z_axis;
    let factors = squares.max(Vec3A::splat(f32::MIN_POSITIVE)).sqrt().recip();
    Mat3A::from_cols(axes.x_axis * factors.xxx(), axes.y_axis * factors.yyy(), axes.z_axis * factors.zzz())
}

/// A model-space rotation as seen from inside a frame, which may be scaled or mirrored.
#[inline]
pub fn to_local(frame: &Affine3A, rotation: Quat) -> Quat {
    let axis = Vec3A::from_vec4(rotation.into());
    let inside = frame.matrix3.mul_transpose_vec3a(axis);
    let factor = (axis.length_squared() / inside.length_squared()).sqrt().copysign(frame.matrix3.determinant());
    if factor.is_finite() { Quat::from_vec4((inside * factor).extend(rotation.w)) } else { Quat::IDENTITY }
}

/// The inverse of a matrix, or `None` when it is flat.
pub fn inverse(matrix: &Affine3A) -> Option<Affine3A> {
    Some(matrix.inverse()).filter(Affine3A::is_finite)
}

/// The rotation that takes +Z to `forward` and +Y as near to `up` as it can.
pub fn facing(forward: Vec3A, up: Vec3A) -> Quat {
    let forward = forward.normalize_or(Vec3A::Z);
    let up = reject(up, forward).try_normalize().unwrap_or_else(|| forward.any_orthonormal_vector());
    unit(Quat::from_mat3a(&Mat3A::from_cols(up.cross(forward), up, forward)))
}

/// Where a point falls along a segment (0 at its start, 1 at its end, unclamped), and how far it is from the line.
pub fn along_segment(start: Vec3A, end: Vec3A, point: Vec3A) -> (f32, f32) {
    let span = end - start;
    let fraction = (point - start).dot(span) / span.length_squared().max(f32::MIN_POSITIVE);
    (fraction, point.distance(start + span * fraction))
}

/// The least and the most of some points along an axis. With no points, the first is above the second.
pub fn range_along(points: &[Vec3A], axis: Vec3A) -> (f32, f32) {
    points.iter().map(|point| point.dot(axis)).fold((f32::MAX, f32::MIN), |(low, high), x| (low.min(x), high.max(x)))
}

/// The value that this share of the values is below.
pub fn quantile(values: impl IntoIterator<Item = f32>, share: f32) -> Option<f32> {
    let mut values: Vec<f32> = values.into_iter().collect();
    values.sort_by(f32::total_cmp);
    values.get((values.len() as f32 * share) as usize).copied()
}

/// An axis-aligned box.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    pub min: Vec3A,
    pub max: Vec3A,
}

impl Bounds {
    /// The box round the finite points, or `None` when there are none.
    pub fn of(points: impl IntoIterator<Item = Vec3A>) -> Option<Self> {
        let boxes = points.into_iter().filter(|point| point.is_finite()).map(|point| Self { min: point, max: point });
        boxes.reduce(|a, b| Self { min: a.min.min(b.min), max: a.max.max(b.max) })
    }

    pub fn centre(&self) -> Vec3A {
        (self.min + self.max) * 0.5
    }

    pub fn size(&self) -> Vec3A {
        self.max - self.min
    }

    pub fn corners(&self) -> [Vec3A; 8] {
        std::array::from_fn(|i| {
            Vec3A::select(glam::BVec3A::new(i & 1 != 0, i & 2 != 0, i & 4 != 0), self.max, self.min)
        })
    }
}
