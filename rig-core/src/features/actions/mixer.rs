//! The actions that are playing, and the cross-fade among them.

use glam::Vec2;

use super::clips::ClipBank;
use super::root_motion::RootMotion;
use super::sample::{Sample, Sampler};
use super::timing::Timing;
use super::tree::{Drives, Tree, TreeNode};
use crate::frame::Pace;
use crate::model::math::smoothstep;
use crate::solve::Eased;

/// The most actions that can be fading at once. One more drops the faintest.
const MAX_PLAYS: usize = 6;
/// The most actions that may end and hand on to their next within one step.
const MAX_HANDOVERS: usize = 4;

/// A rig's actions and then its clips, as trees.
pub struct BoundActions {
    pub bank: ClipBank,
    pub trees: Vec<Tree>,
    pub parameters: Vec<BoundParameter>,
    /// How many spare poses a cross-fade between the deepest trees takes.
    pub spares: usize,
    /// What an instance starts with.
    pub aim_pace: Pace,
    pub applies_root_motion: bool,
}

pub struct BoundParameter {
    pub name: String,
    pub value: f32,
    pub range: [f32; 2],
    pub ease_seconds: f32,
}

#[derive(Clone, Copy, Debug)]
pub struct ParameterState {
    pub eased: Eased<f32>,
    pub wanted: f32,
}

#[derive(Clone, Copy, Debug, Default)]
struct Play {
    tree: usize,
    /// Its weight when the last cross-fade began.
    share: f32,
}

#[derive(Clone, Debug)]
pub struct Mixer {
    pub parameters: Vec<ParameterState>,
    /// The aim, in degrees.
    pub aim: Vec2,
    plays: [Option<Play>; MAX_PLAYS],
    /// For each play, the times of its leaves.
    times: Vec<f64>,
    /// The play that is fading in, or is alone.
    current: usize,
    /// Seconds into the cross-fade, and its length.
    fade: [f32; 2],
}

impl BoundActions {
    pub fn find(&self, name: &str) -> Option<usize> {
        self.trees.iter().position(|tree| tree.name == name)
    }

    /// Readies the clips of an action and of those that follow it, so that no frame has to.
    pub fn prepare(&self, tree: usize) {
        let chain = std::iter::successors(Some(tree), |&tree| self.trees[tree].next).take(self.trees.len());
        chain.flat_map(|tree| &self.trees[tree].leaves).for_each(|leaf| _ = self.bank.facts(leaf.clip));
    }
}

impl Mixer {
    pub fn new(actions: &BoundActions) -> Self {
        let at = |own: &BoundParameter| ParameterState { eased: Eased::at(own.value), wanted: own.value };
        let leaves = actions.trees.iter().map(|tree| tree.leaves.len()).max().unwrap_or(0);
        Self {
            parameters: actions.parameters.iter().map(at).collect(),
            aim: Vec2::ZERO,
            plays: [None; MAX_PLAYS],
            times: vec![0.0; MAX_PLAYS * leaves],
            current: 0,
            fade: [0.0; 2],
        }
    }

    /// The action that is playing or fading in.
    pub fn action(&self) -> Option<usize> {
        self.plays[self.current].map(|play| play.tree)
    }

    pub fn drives(&self) -> Drives<'_> {
        Drives { parameters: &self.parameters, aim: self.aim }
    }

    fn span(&self, slot: usize) -> std::ops::Range<usize> {
        let leaves = self.times.len() / MAX_PLAYS;
        slot * leaves..(slot + 1) * leaves
    }

    fn timing<'a>(&self, actions: &'a BoundActions, tree: usize) -> Timing<'a> {
        Timing::new(&actions.trees[tree], &actions.bank, self.drives())
    }

    /// Whether another action would take the place of one that has not faded out.
    pub fn is_full(&self) -> bool {
        self.weights(0.0).filter(|&(_, _, weight)| weight > 0.0).count() == MAX_PLAYS
    }

    fn is_fading(&self) -> bool {
        self.fade[0] < self.fade[1]
    }

    /// Each play's slot, tree and weight, `ahead` seconds from now.
    fn weights(&self, ahead: f32) -> impl Iterator<Item = (usize, usize, f32)> + use<> {
        let arrived = if self.is_fading() { smoothstep(0.0, self.fade[1], self.fade[0] + ahead) } else { 1.0 };
        let current = self.current;
        self.plays.into_iter().enumerate().filter_map(move |(slot, play)| {
            play.map(|play| (slot, play.tree, play.share * (1.0 - arrived) + f32::from(slot == current) * arrived))
        })
    }

    /// Fades to an action from the mix as it is now. A loop that has not yet faded out is taken up where it is.
    pub fn play(&mut self, actions: &BoundActions, tree: usize, seconds: f32) {
        let fades = seconds > 0.0 && self.action().is_some();
        let phase = self.action().filter(|_| fades);
        let phase = phase.and_then(|old| self.timing(actions, old).stride_phase(&self.times[self.span(self.current)]));
        for (slot, tree, share) in self.weights(0.0) {
            self.plays[slot] = (fades && share > 0.0).then_some(Play { tree, share });
        }
        let is_it = |play: &Option<Play>| play.is_some_and(|play| play.tree == tree && actions.trees[tree].looping);
        self.current = self.plays.iter().position(is_it).unwrap_or_else(|| {
            let share = |slot: &usize| self.plays[*slot].map_or(-1.0, |play| play.share);
            let slot = (0..MAX_PLAYS).min_by(|a, b| share(a).total_cmp(&share(b))).unwrap_or(0);
            self.plays[slot] = Some(Play { tree, share: 0.0 });
            let span = self.span(slot);
            self.timing(actions, tree).start(&mut self.times[span], phase);
            slot
        });
        self.fade = [0.0, if fades { seconds } else { 0.0 }];
    }

    /// How many times the current action has played through, and how long once takes now.
    pub fn progress(&self, actions: &BoundActions) -> Option<(f64, f64)> {
        let timing = self.timing(actions, self.action()?);
        let lead = timing.lead()?;
        let (time, seconds) = (self.times[self.span(self.current)][lead], 1.0 / timing.rates()[lead]);
        Some(if timing.is_rewinding(lead) { (1.0 - time, -seconds) } else { (time, seconds) })
    }

    /// Winds a plain clip to a time.
    pub fn seek(&mut self, actions: &BoundActions, seconds: f64) {
        if let Some(leaf) = self.action().and_then(|tree| actions.trees[tree].leaves.first()) {
            let first = self.span(self.current).start;
            self.times[first] = seconds / f64::from(actions.bank.seconds(leaf.clip)).max(1e-3);
        }
    }

    /// Finishes the cross-fade and the parameters' easing.
    pub fn settle(&mut self) {
        self.fade = [0.0; 2];
        self.parameters.iter_mut().for_each(|own| own.eased = Eased::at(own.wanted));
    }

    /// Returns the root motion.
    pub fn advance(&mut self, actions: &BoundActions, mut dt: f32) -> RootMotion {
        let mut travel = RootMotion::default();
        for _ in 0..MAX_HANDOVERS {
            let ending = self.action().and_then(|tree| {
                let next = actions.trees[tree].next?;
                let (done, seconds) = self.progress(actions)?;
                Some((next, ((1.0 - done) * seconds) as f32)).filter(|(_, left)| seconds > 0.0 && *left < dt)
            });
            let Some((next, left)) = ending else { break };
            travel = travel.then(self.step(actions, left), actions.bank.up);
            self.play(actions, next, actions.trees[next].fade_seconds);
            dt -= left;
        }
        let last = self.step(actions, dt);
        if travel == RootMotion::default() { last } else { travel.then(last, actions.bank.up) }
    }

    /// Rates and weights are taken at the middle of the step, which keeps the frame rate out of the result.
    fn step(&mut self, actions: &BoundActions, dt: f32) -> RootMotion {
        let half = |parameters: &mut [ParameterState]| {
            for (own, bound) in parameters.iter_mut().zip(&actions.parameters) {
                own.eased.step(own.wanted, bound.ease_seconds, 0.5 * dt);
            }
        };
        half(&mut self.parameters);
        let mut travel = RootMotion::default();
        for (slot, index, weight) in self.weights(0.5 * dt).filter(|play| play.2 > 0.0 || self.fade[1] > 0.0) {
            let (span, tree) = (self.span(slot), &actions.trees[index]);
            if let (TreeNode::Leaf(_), [leaf], false) = (&tree.root, &tree.leaves[..], tree.root_motion) {
                // Most frames play one clip, which needs none of the tables of a blend.
                let time =
                    self.times[span.start] + f64::from(dt) / f64::from(actions.bank.seconds(leaf.clip)).max(1e-3);
                self.times[span.start] = if leaf.looping { time } else { time.min(1.0) };
            } else {
                let timing = Timing::new(tree, &actions.bank, Drives { parameters: &self.parameters, aim: self.aim });
                travel = travel.plus(timing.advance(&mut self.times[span], f64::from(dt)), weight);
            }
        }
        half(&mut self.parameters);
        self.fade[0] = (self.fade[0] + dt).min(self.fade[1]);
        if !self.is_fading() {
            self.fade = [0.0; 2];
        }
        travel
    }

    pub fn sample(&self, actions: &BoundActions, may_loop: bool, out: &mut Sample, spares: &mut [Sample]) {
        if self.action().is_none() {
            return out.rest(&actions.bank);
        }
        let parts = self.weights(0.0).map(|(slot, tree, weight)| ((slot, &actions.trees[tree]), weight));
        out.mix(parts, spares, |(slot, tree), out, spares| {
            let times = Some(&self.times[self.span(slot)]);
            Sampler { tree, bank: &actions.bank, drives: self.drives(), times, may_loop }
                .sample(&tree.root, out, spares);
        });
    }
}
