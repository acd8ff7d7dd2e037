//! How fast each clip of a tree plays. A clip's time is counted in whole plays of it.

use super::clips::{ClipBank, Gait};
use super::root_motion::RootMotion;
use super::tree::{Drives, Leaf, MAX_LEAVES, Tree, TreeNode};
use crate::features::gait::ClipStrides;

/// What the nodes above a leaf make of it.
#[derive(Clone, Copy, Default)]
struct Share {
    /// Its part in its blend.
    weight: f32,
    speed: f32,
    /// Whether it has the legs: it is not laid over another motion.
    is_base: bool,
}

/// A clip that has the legs, and walks.
#[derive(Clone, Copy)]
pub struct WalkingClip<'a> {
    pub strides: &'a ClipStrides,
    /// How many times it has played through.
    pub plays: f64,
    /// Plays a second, and how many times the clip's own that is, at a cadence of 1.
    pub rate: f32,
    pub speed: f32,
    pub weight: f32,
}

/// The pace of each leaf at one moment.
pub struct Timing<'a> {
    tree: &'a Tree,
    bank: &'a ClipBank,
    shares: [Share; MAX_LEAVES],
}

impl<'a> Timing<'a> {
    pub fn new(tree: &'a Tree, bank: &'a ClipBank, drives: Drives) -> Self {
        let mut timing = Self { tree, bank, shares: [Share::default(); MAX_LEAVES] };
        timing.share(&tree.root, Share { weight: 1.0, speed: 1.0, is_base: true }, drives);
        timing
    }

    fn share(&mut self, node: &TreeNode, share: Share, drives: Drives) {
        let mut layered = |inputs: &[TreeNode]| {
            for (index, input) in inputs.iter().enumerate() {
                self.share(input, Share { is_base: share.is_base && index == 0, ..share }, drives);
            }
        };
        match node {
            TreeNode::Rest => {}
            TreeNode::Masked { inputs, .. } => layered(&inputs[..]),
            TreeNode::Additive { inputs, .. } => layered(inputs),
            TreeNode::Leaf(leaf) => self.shares[*leaf] = share,
            TreeNode::Speed { input, speed } => {
                self.share(input, Share { speed: share.speed * drives.get(*speed), ..share }, drives);
            }
            TreeNode::Blend { inputs, space, place } => {
                for (input, weight) in inputs.iter().zip(drives.weights(space, *place)) {
                    self.share(input, Share { weight: share.weight * weight, ..share }, drives);
                }
            }
        }
    }

    fn gait(&self, leaf: usize) -> Option<Gait> {
        let leaf = &self.tree.leaves[leaf];
        let gait = self.bank.facts(leaf.clip).gait;
        if leaf.looping { gait } else { None }
    }

    /// The leaves that keep in step with the first of a group, with the strides in each. Where some walk, those that
    /// only stand keep their own time, or a long idle would slow the walk down.
    pub fn in_step(&self, group: usize) -> impl Iterator<Item = (usize, f64)> + Clone {
        let members = (group..self.tree.leaves.len()).filter(move |&leaf| self.tree.leaves[leaf].group == group);
        let walks = members.clone().any(|leaf| self.gait(leaf).is_some());
        members.filter_map(move |leaf| Some((leaf, if walks { self.gait(leaf)?.strides } else { 1.0 })))
    }

    /// Plays a second, for each leaf.
    pub fn rates(&self) -> [f64; MAX_LEAVES] {
        let leaves = &self.tree.leaves;
        let mut rates = [0.0; MAX_LEAVES];
        for ((rate, leaf), share) in rates.iter_mut().zip(leaves).zip(&self.shares) {
            // A pose lasts no time, and is over at once.
            *rate = f64::from(share.speed) / f64::from(self.bank.seconds(leaf.clip)).max(1e-3);
        }
        for group in (0..leaves.len()).filter(|&leaf| leaves[leaf].group == leaf && leaves.len() > 1) {
            let members = self.in_step(group).filter(|&(leaf, _)| self.bank.seconds(leaves[leaf].clip) > 0.0);
            let (sum, total) = members.clone().fold((0.0, 0.0), |(sum, total), (leaf, strides)| {
                // A trace of weight keeps the pace defined while none of them shows.
                let weight = f64::from(self.shares[leaf].weight) + 1e-9;
                (sum + weight * rates[leaf] * strides, total + weight)
            });
            members.for_each(|(leaf, strides)| rates[leaf] = sum / total / strides);
        }
        rates
    }

    /// The leaf that shows most in the legs.
    pub fn lead(&self) -> Option<usize> {
        let base = (0..self.tree.leaves.len()).rev().filter(|&leaf| self.shares[leaf].is_base);
        base.max_by(|&a, &b| self.shares[a].weight.total_cmp(&self.shares[b].weight))
    }

    /// How far into a stride the legs are, while they walk.
    pub fn stride_phase(&self, times: &[f64]) -> Option<f64> {
        let lead = self.lead()?;
        self.gait(lead).map(|gait| times[lead] * gait.strides + gait.phase)
    }

    /// Whether a leaf plays once and backwards, so that its end is where it starts.
    pub fn is_rewinding(&self, leaf: usize) -> bool {
        !self.tree.leaves[leaf].looping && self.shares[leaf].speed < 0.0
    }

    /// Puts each leaf at its start, but those that walk in step: with each other, or with `phase` if it is given.
    pub fn start(&self, times: &mut [f64], phase: Option<f64>) {
        times.fill(0.0);
        for (leaf, &Leaf { group, .. }) in self.tree.leaves.iter().enumerate() {
            times[leaf] = f64::from(self.is_rewinding(leaf));
            let first = self.in_step(group).next().and_then(|(first, _)| self.gait(first));
            if let Some((gait, first)) = self.gait(leaf).zip(first) {
                let wanted = if self.shares[leaf].is_base { phase.unwrap_or(first.phase) } else { first.phase };
                times[leaf] = (wanted - gait.phase).rem_euclid(1.0) / gait.strides;
            }
        }
    }

    /// Those of a leaf that has the legs and walks on the spot, or with root motion.
    fn strides(&self, leaf: usize) -> Option<&'a ClipStrides> {
        let facts = self.bank.facts(self.tree.leaves[leaf].clip);
        facts
            .strides_on_the_spot(self.tree.root_motion)
            .filter(|_| self.shares[leaf].is_base && self.tree.leaves[leaf].looping)
    }

    /// Gives each leaf that walks. `weight` is that of the whole tree.
    pub fn visit_walks(&self, times: &[f64], weight: f32, visit: &mut impl FnMut(WalkingClip<'a>)) {
        let rates = self.rates();
        for (index, leaf) in self.tree.leaves.iter().enumerate() {
            if let Some(strides) = self.strides(index) {
                let (rate, weight) = (rates[index] as f32, weight * self.shares[index].weight);
                visit(WalkingClip {
                    strides,
                    plays: times[index],
                    rate,
                    speed: rate * self.bank.seconds(leaf.clip),
                    weight,
                });
            }
        }
    }

    /// Advances the leaves, those that walk `cadence` times as fast, and returns the root motion.
    pub fn advance(&self, times: &mut [f64], seconds: f64, cadence: f32) -> RootMotion {
        let rates = self.rates();
        let mut root_motion = RootMotion::default();
        for (index, (time, leaf)) in times.iter_mut().zip(&self.tree.leaves).enumerate() {
            let from = *time;
            let share = self.shares[index];
            let cadence = if cadence != 1.0 && self.strides(index).is_some() { cadence } else { 1.0 };
            *time += rates[index] * seconds * f64::from(cadence);
            if !leaf.looping {
                *time = time.clamp(0.0, 1.0);
            }
            if self.tree.root_motion && share.is_base && share.weight > 0.0 {
                root_motion =
                    root_motion.plus(self.bank.facts(leaf.clip).root_motion(from, *time, self.bank.up), share.weight);
            }
        }
        root_motion
    }
}
