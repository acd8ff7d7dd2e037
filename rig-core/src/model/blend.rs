//! Mixing poses, four joints at a time.

use wide::f32x4;

use super::ids::JointId;
use super::pose::{Group, LANES, Pose, ROTATION_ROW, SCALE_ROW, normalize_rows};

/// A weight for each joint, laid out as a pose is.
#[derive(Clone, Debug, Default)]
pub struct JointMask(Vec<f32x4>);

impl JointMask {
    pub fn new(joint_count: usize, has: impl Fn(JointId) -> bool) -> Self {
        let lane = |joint: usize| f32::from(joint < joint_count && has(JointId::new(joint)));
        let group = |group: usize| f32x4::from(std::array::from_fn(|i| lane(group * LANES + i)));
        Self((0..joint_count.div_ceil(LANES)).map(group).collect())
    }

    pub fn has(&self, joint: JointId) -> bool {
        self.0[joint.index() / LANES].as_array()[joint.index() % LANES] > 0.0
    }

    /// Each group that has any of its joints, with their weights times `weight`.
    fn groups(&self, weight: f32) -> impl Iterator<Item = (usize, f32x4)> {
        let used = self.0.iter().enumerate().filter(|(_, lanes)| lanes.to_array() != [0.0; LANES]);
        used.map(move |(index, &lanes)| (index, lanes * f32x4::splat(weight)))
    }
}

const VECTOR_ROWS: [usize; 6] = [0, 1, 2, SCALE_ROW, SCALE_ROW + 1, SCALE_ROW + 2];

type Rotations = [f32x4; 4];

#[inline]
fn rotations(group: &Group) -> Rotations {
    std::array::from_fn(|i| group[ROTATION_ROW + i])
}

/// Goes the short way round.
#[inline]
fn mixed(from: Rotations, to: Rotations, weight: f32x4) -> Rotations {
    let dot = from[0] * to[0] + from[1] * to[1] + from[2] * to[2] + from[3] * to[3];
    let (kept, taken) = (f32x4::ONE - weight, weight.flipsign(dot));
    normalize_rows(std::array::from_fn(|i| from[i] * kept + to[i] * taken))
}

#[inline]
fn product([ax, ay, az, aw]: Rotations, [bx, by, bz, bw]: Rotations) -> Rotations {
    [
        aw * bx + ax * bw + ay * bz - az * by,
        aw * by - ax * bz + ay * bw + az * bx,
        aw * bz + ax * by - ay * bx + az * bw,
        aw * bw - ax * bx - ay * by - az * bz,
    ]
}

#[inline(always)]
fn blend(group: &mut Group, other: &Group, weight: f32x4) {
    let turned = mixed(rotations(group), rotations(other), weight);
    group[ROTATION_ROW..SCALE_ROW].copy_from_slice(&turned);
    for row in VECTOR_ROWS {
        group[row] += (other[row] - group[row]) * weight;
    }
}

impl Pose {
    /// Goes part of the way to another pose.
    pub fn blend(&mut self, other: &Self, weight: f32) {
        let weight = f32x4::splat(weight);
        self.groups_mut().iter_mut().zip(other.groups()).for_each(|(group, other)| blend(group, other, weight));
    }

    pub fn blend_masked(&mut self, other: &Self, mask: &JointMask, weight: f32) {
        for (index, weight) in mask.groups(weight) {
            blend(&mut self.groups_mut()[index], &other.groups()[index], weight);
        }
    }

    /// Adds part of how `other` differs from `reference`.
    pub fn add_difference(&mut self, other: &Self, reference: &Self, mask: &JointMask, weight: f32) {
        for (index, weight) in mask.groups(weight) {
            let group = &mut self.groups_mut()[index];
            let other = &other.groups()[index];
            let reference = &reference.groups()[index];
            let [x, y, z, w] = rotations(reference);
            let difference = product([-x, -y, -z, w], rotations(other));
            let part = mixed([f32x4::ZERO, f32x4::ZERO, f32x4::ZERO, f32x4::ONE], difference, weight);
            let turned = product(rotations(group), part);
            group[ROTATION_ROW..SCALE_ROW].copy_from_slice(&turned);
            for row in VECTOR_ROWS {
                group[row] += (other[row] - reference[row]) * weight;
            }
        }
    }
}
