//! The pose of a tree at one moment.

use glam::Quat;

use super::clips::ClipBank;
use super::tree::{Drives, Tree, TreeNode};
use crate::model::math::{scale_rotation, unit};
use crate::model::{JointId, Pose, Skeleton, Trs};

/// A pose with its shapes' weights.
#[derive(Clone, Debug, Default)]
pub struct Sample {
    pub pose: Pose,
    pub weights: Vec<f32>,
}

impl Sample {
    /// After this it takes that many joints and shapes without allocating.
    pub fn make_room(&mut self, joints: usize, shapes: usize) {
        self.pose = std::iter::repeat_n(Trs::IDENTITY, joints).collect();
        self.weights = vec![0.0; shapes];
    }

    pub fn rest(&mut self, bank: &ClipBank) {
        self.pose.clone_from(bank.skeleton.rest());
        self.weights.clone_from(&bank.rest_weights);
    }

    pub fn of_clip(&mut self, bank: &ClipBank, clip: usize, seconds: f32) {
        self.weights.resize(bank.rest_weights.len(), 0.0);
        bank.compiled(clip).sample(seconds, &mut self.pose, &mut self.weights);
    }

    pub fn blend(&mut self, other: &Self, weight: f32) {
        self.pose.blend(&other.pose, weight);
        self.weights.iter_mut().zip(&other.weights).for_each(|(shape, other)| *shape += (other - *shape) * weight);
    }

    /// Becomes the weighted mean of some samples. `fill` makes one, with the spares that are left.
    pub fn mix<T>(
        &mut self,
        parts: impl Iterator<Item = (T, f32)>,
        spares: &mut [Self],
        mut fill: impl FnMut(T, &mut Self, &mut [Self]),
    ) {
        let mut total = 0.0;
        for (part, weight) in parts.filter(|&(_, weight)| weight > 0.0) {
            if total == 0.0 {
                fill(part, self, spares);
            } else if let [other, spares @ ..] = spares {
                fill(part, other, spares);
                self.blend(other, weight / (total + weight));
            }
            total += weight;
        }
    }
}

/// Takes a clip's index, its time in seconds and its weight.
pub type ClipVisitor<'a> = dyn FnMut(usize, f32, f32) + 'a;

#[derive(Clone, Copy)]
pub struct Sampler<'a> {
    pub tree: &'a Tree,
    pub bank: &'a ClipBank,
    pub drives: Drives<'a>,
    /// For each leaf. `None` has each at its start.
    pub times: Option<&'a [f64]>,
    /// Off, a clip that loops stops on its last frame.
    pub may_loop: bool,
}

impl Sampler<'_> {
    /// `spares` must be as many as the tree asks for.
    pub fn sample(&self, node: &TreeNode, out: &mut Sample, spares: &mut [Sample]) {
        match node {
            TreeNode::Rest => out.rest(self.bank),
            TreeNode::Leaf(leaf) => self.leaf(*leaf, out),
            TreeNode::Speed { input, .. } => self.sample(input, out, spares),
            TreeNode::Blend { inputs, space, place } => {
                let parts = inputs.iter().zip(self.drives.weights(space, *place));
                out.mix(parts, spares, |input, out, spares| self.sample(input, out, spares));
            }
            TreeNode::Masked { inputs, weight, mask, facing } => {
                self.sample(&inputs[0], out, spares);
                let weight = self.drives.weight(*weight);
                if weight > 0.0
                    && let Some((over, spares)) = spares.split_first_mut()
                {
                    self.sample(&inputs[1], over, spares);
                    facing
                        .iter()
                        .for_each(|joints| keep_facing(&self.bank.skeleton, joints, &out.pose, &mut over.pose));
                    out.pose.blend_masked(&over.pose, mask, weight);
                }
            }
            TreeNode::Additive { inputs, weight, mask } => {
                self.sample(&inputs[0], out, spares);
                let weight = self.drives.weight(*weight);
                if weight > 0.0
                    && let Some(([added, reference], spares)) = spares.split_first_chunk_mut()
                {
                    self.sample(&inputs[1], added, spares);
                    Self { times: None, ..*self }.sample(&inputs[inputs.len() - 1], reference, spares);
                    out.pose.add_difference(&added.pose, &reference.pose, mask, weight);
                    for (shape, (added, reference)) in
                        out.weights.iter_mut().zip(added.weights.iter().zip(&reference.weights))
                    {
                        *shape += (added - reference) * weight;
                    }
                }
            }
        }
    }

    /// Gives each clip under a node with its share in a joint.
    pub fn visit(&self, node: &TreeNode, joint: JointId, share: f32, visit: &mut ClipVisitor) {
        match node {
            TreeNode::Rest => {}
            TreeNode::Leaf(index) => {
                let clip = self.tree.leaves[*index].clip;
                visit(clip, (self.part_of(*index) * f64::from(self.bank.seconds(clip))) as f32, share);
            }
            TreeNode::Speed { input, .. } => self.visit(input, joint, share, visit),
            TreeNode::Blend { inputs, space, place } => {
                let parts = inputs.iter().zip(self.drives.weights(space, *place));
                parts.for_each(|(input, weight)| self.visit(input, joint, share * weight, visit));
            }
            TreeNode::Masked { inputs, weight, mask, .. } => {
                let over = if mask.has(joint) { self.drives.weight(*weight) } else { 0.0 };
                self.visit(&inputs[0], joint, share * (1.0 - over), visit);
                self.visit(&inputs[1], joint, share * over, visit);
            }
            TreeNode::Additive { inputs, .. } => self.visit(&inputs[0], joint, share, visit),
        }
    }

    /// How far a leaf is through its clip, from 0 to 1.
    fn part_of(&self, index: usize) -> f64 {
        let time = self.times.map_or(0.0, |times| times[index]);
        if self.tree.leaves[index].looping && self.may_loop { time - time.floor() } else { time.min(1.0) }
    }

    fn leaf(&self, index: usize, out: &mut Sample) {
        let (leaf, part) = (self.tree.leaves[index], self.part_of(index));
        out.of_clip(self.bank, leaf.clip, (part * f64::from(self.bank.seconds(leaf.clip))) as f32);
        if self.tree.root_motion {
            self.bank.facts(leaf.clip).remove_root_motion(&mut out.pose, part as f32, self.bank.up);
        }
    }
}

/// Bends `joints` of `over` so that on top of `base` the last of them faces as it did on top of its own body.
fn keep_facing(skeleton: &Skeleton, joints: &[JointId], base: &Pose, over: &mut Pose) {
    let below = |pose: &Pose| skeleton.ancestors(joints[0]).fold(Quat::IDENTITY, |turn, up| pose.rotation(up) * turn);
    // It starts in the space of the first joint's parent, and is carried into that of each next one.
    let mut share = scale_rotation(unit(below(base).inverse() * below(over)), 1.0 / joints.len() as f32);
    for &joint in joints {
        let rotation = over.rotation(joint);
        over.set_rotation(joint, share * rotation);
        share = rotation.inverse() * share * rotation;
    }
}
