use std::ops::Range;

use glam::{Affine3A, Mat3A, Quat, Vec3A, Vec4, Vec4Swizzles};
use serde::{Deserialize, Serialize};
use wide::f32x4;

use super::ids::{JointId, JointRange};
use super::transform::Trs;

/// Joints that one SIMD operation works on.
pub const LANES: usize = 4;
/// Where each part of a transform starts in a [`Group`].
pub const TRANSLATION_ROW: usize = 0;
pub const ROTATION_ROW: usize = 3;
pub const SCALE_ROW: usize = 7;

/// Four joints' transforms: a row for each of the ten numbers, a lane for each joint.
pub type Group = [f32x4; 10];

const IDENTITY: Group = {
    let (zero, one) = (f32x4::ZERO, f32x4::ONE);
    [zero, zero, zero, zero, zero, zero, one, one, one, one]
};

/// Each joint's transform relative to its parent, laid out so that sampling and blending handle four at a time.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Pose {
    groups: Vec<Group>,
    len: usize,
}

impl Clone for Pose {
    fn clone(&self) -> Self {
        Self { groups: self.groups.clone(), len: self.len }
    }

    // The derived one would allocate.
    fn clone_from(&mut self, source: &Self) {
        self.groups.clone_from(&source.groups);
        self.len = source.len;
    }
}

impl FromIterator<Trs> for Pose {
    fn from_iter<I: IntoIterator<Item = Trs>>(joints: I) -> Self {
        let mut pose = Self::default();
        for transform in joints {
            if pose.len.is_multiple_of(LANES) {
                pose.groups.push(IDENTITY);
            }
            pose.len += 1;
            pose.set(JointId::new(pose.len - 1), &transform);
        }
        pose
    }
}

impl Pose {
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    pub fn groups(&self) -> &[Group] {
        &self.groups
    }

    pub fn groups_mut(&mut self) -> &mut [Group] {
        &mut self.groups
    }

    // These name each row, since WebAssembly is built for size, which unrolls no loop.
    #[inline(always)]
    fn vector(&self, joint: JointId, row: usize) -> Vec3A {
        let (group, lane) = (&self.groups[joint.index() / LANES], joint.index() % LANES);
        Vec3A::new(group[row].as_array()[lane], group[row + 1].as_array()[lane], group[row + 2].as_array()[lane])
    }

    #[inline(always)]
    fn set_three(&mut self, joint: JointId, row: usize, [x, y, z]: [f32; 3]) {
        let (group, lane) = (&mut self.groups[joint.index() / LANES], joint.index() % LANES);
        group[row].as_mut_array()[lane] = x;
        group[row + 1].as_mut_array()[lane] = y;
        group[row + 2].as_mut_array()[lane] = z;
    }

    /// Writes consecutive rows of one joint.
    #[inline]
    pub fn write(&mut self, joint: JointId, row: usize, values: &[f32]) {
        for (lanes, &value) in self.groups[joint.index() / LANES][row..].iter_mut().zip(values) {
            lanes.as_mut_array()[joint.index() % LANES] = value;
        }
    }

    pub fn get(&self, joint: JointId) -> Trs {
        Trs {
            translation: self.translation(joint),
            rotation: self.rotation(joint),
            scale: self.vector(joint, SCALE_ROW),
        }
    }

    pub fn set(&mut self, joint: JointId, transform: &Trs) {
        self.set_translation(joint, transform.translation);
        self.set_rotation(joint, transform.rotation);
        self.set_three(joint, SCALE_ROW, transform.scale.to_array());
    }

    #[inline]
    pub fn translation(&self, joint: JointId) -> Vec3A {
        self.vector(joint, TRANSLATION_ROW)
    }

    #[inline]
    pub fn set_translation(&mut self, joint: JointId, translation: Vec3A) {
        self.set_three(joint, TRANSLATION_ROW, translation.to_array());
    }

    #[inline]
    pub fn rotation(&self, joint: JointId) -> Quat {
        let (group, lane) = (&self.groups[joint.index() / LANES], joint.index() % LANES);
        let [_, _, _, x, y, z, w, ..] = group;
        Quat::from_xyzw(x.as_array()[lane], y.as_array()[lane], z.as_array()[lane], w.as_array()[lane])
    }

    #[inline]
    pub fn set_rotation(&mut self, joint: JointId, rotation: Quat) {
        let [x, y, z, w] = rotation.to_array();
        self.set_three(joint, ROTATION_ROW, [x, y, z]);
        self.groups[joint.index() / LANES][ROTATION_ROW + 3].as_mut_array()[joint.index() % LANES] = w;
    }

    /// Updates the model-space matrices of a range of joints. Those of their parents outside it must be current.
    pub fn to_model(&self, parents: &[Option<u32>], joints: JointRange, model: &mut [Affine3A]) {
        let Range { start, end } = joints.0;
        let (parents, model) = (&parents[..end], &mut model[..end]);
        let mut joint = start;
        while joint < end {
            let rows = matrix_rows(&self.groups[joint / LANES]);
            let lane = joint % LANES;
            // Each lane has code of its own, so that its numbers are spread straight from the rows.
            if lane == 0 {
                place(&mut joint, parents, model, &rows, Vec4::xxxx);
            }
            if lane <= 1 {
                place(&mut joint, parents, model, &rows, Vec4::yyyy);
            }
            if lane <= 2 {
                place(&mut joint, parents, model, &rows, Vec4::zzzz);
            }
            place(&mut joint, parents, model, &rows, Vec4::wwww);
        }
    }
}

/// Brings four quaternions, given as rows, to unit length.
#[inline]
pub fn normalize_rows(rows: [f32x4; 4]) -> [f32x4; 4] {
    let [x, y, z, w] = rows;
    let factor = f32x4::ONE / (x * x + y * y + z * z + w * w).sqrt();
    [x * factor, y * factor, z * factor, w * factor]
}

/// Four joints' local matrices: the three numbers of each axis and of the origin, with a lane for each joint.
#[inline(always)]
fn matrix_rows(group: &Group) -> [[Vec4; 3]; 4] {
    let [tx, ty, tz, x, y, z, w, sx, sy, sz] = group;
    let lanes = |row: &f32x4| Vec4::from_array(row.to_array());
    let (x, y, z, w, sx, sy, sz) = (lanes(x), lanes(y), lanes(z), lanes(w), lanes(sx), lanes(sy), lanes(sz));
    let (x2, y2, z2) = (x + x, y + y, z + z);
    let (xx, yy, zz, xy, xz, yz) = (x * x2, y * y2, z * z2, x * y2, x * z2, y * z2);
    let (wx, wy, wz, one) = (w * x2, w * y2, w * z2, Vec4::ONE);
    [
        [(one - yy - zz) * sx, (xy + wz) * sx, (xz - wy) * sx],
        [(xy - wz) * sy, (one - xx - zz) * sy, (yz + wx) * sy],
        [(xz + wy) * sz, (yz - wx) * sz, (one - xx - yy) * sz],
        [lanes(tx), lanes(ty), lanes(tz)],
    ]
}

/// Sets a joint's matrix from the lane that `spread` picks, if the joint has one, and goes on to the next.
#[inline(always)]
fn place(
    next: &mut usize,
    parents: &[Option<u32>],
    model: &mut [Affine3A],
    [x, y, z, origin]: &[[Vec4; 3]; 4],
    spread: impl Fn(Vec4) -> Vec4,
) {
    let joint = *next;
    if joint >= model.len() {
        return;
    }
    *next += 1;
    let parent = parents[joint].map_or(&Affine3A::IDENTITY, |parent| &model[parent as usize]);
    let (axes, all) = (&parent.matrix3, |row: Vec4| Vec3A::from_vec4(spread(row)));
    let column = |[a, b, c]: &[Vec4; 3]| axes.x_axis * all(*a) + axes.y_axis * all(*b) + axes.z_axis * all(*c);
    model[joint] = Affine3A {
        matrix3: Mat3A::from_cols(column(x), column(y), column(z)),
        translation: column(origin) + parent.translation,
    };
}
