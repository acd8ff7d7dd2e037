//! The actions that are playing, and the cross-fade among them.

mod ahead;
mod inertia;
mod passage;
mod seek;

use glam::Vec2;
use serde::{Deserialize, Serialize};

pub use self::inertia::INERTIA_SPARES;
use self::inertia::Inertia;
use self::passage::Stretch;
pub use self::passage::{ClipSpan, ClipUse, Passage};
use super::clips::ClipBank;
use super::root_motion::RootMotion;
use super::sample::{ClipVisitor, Sample, Sampler};
use super::timing::{Timing, WalkingClip};
use super::tree::{Drives, Tree, TreeNode};
use crate::frame::Pace;
use crate::model::JointId;
use crate::model::math::smoothstep;
use crate::solve::Eased;

/// The most actions that can be fading at once. One more drops the faintest.
const MAX_PLAYS: usize = 6;
/// The most actions that may end and hand on to their next within one frame.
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
    /// Whether anyone needs to know which spans of the clips have played.
    pub has_markers: bool,
}

pub struct BoundParameter {
    pub name: String,
    pub value: f32,
    pub min: f32,
    pub max: f32,
    pub ease_seconds: f32,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct ParameterState {
    pub eased: Eased<f32>,
    pub wanted: f32,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
struct Play {
    tree: usize,
    /// Its weight when the last cross-fade began.
    share: f32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Mixer {
    pub parameters: Vec<ParameterState>,
    /// The aim, in degrees.
    pub aim: Vec2,
    /// How many times their own speed walking clips play at, and the share of its travel that root motion keeps.
    pub cadence: f32,
    pub travel_factor: f32,
    plays: [Option<Play>; MAX_PLAYS],
    /// For each play, the times of its leaves.
    times: Vec<f64>,
    /// The play that is fading in, or is alone.
    current: usize,
    fade: CrossFade,
    inertia: Inertia,
    /// Room for a copy of `times`, where markers or a look ahead need one, and of `parameters` for the latter.
    earlier_times: Vec<f64>,
    earlier_parameters: Vec<ParameterState>,
}

/// In seconds. Both are 0 while there is no cross-fade.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
struct CrossFade {
    elapsed: f32,
    length: f32,
}

/// A play's part in the mix at one moment.
#[derive(Clone, Copy)]
struct WeightedPlay {
    slot: usize,
    tree: usize,
    weight: f32,
}

/// How far an action has come.
#[derive(Clone, Copy, Debug)]
pub struct Progress {
    /// How many times it has played through.
    pub plays: f64,
    /// How long once takes at its present speed.
    pub seconds: f64,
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
        let at =
            |parameter: &BoundParameter| ParameterState { eased: Eased::at(parameter.value), wanted: parameter.value };
        let leaves = actions.trees.iter().map(|tree| tree.leaves.len()).max().unwrap_or(0);
        let mut mixer = Self {
            parameters: actions.parameters.iter().map(at).collect(),
            aim: Vec2::ZERO,
            cadence: 1.0,
            travel_factor: 1.0,
            plays: [None; MAX_PLAYS],
            times: vec![0.0; MAX_PLAYS * leaves],
            current: 0,
            fade: CrossFade::default(),
            inertia: Inertia::default(),
            earlier_times: vec![0.0; if actions.has_markers { MAX_PLAYS * leaves } else { 0 }],
            earlier_parameters: Vec::new(),
        };
        if actions.trees.iter().any(|tree| tree.inertializes) {
            mixer.make_room_for_inertia(actions);
        }
        mixer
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
        self.weights(0.0).filter(|play| play.weight > 0.0).count() == MAX_PLAYS
    }

    fn is_fading(&self) -> bool {
        self.fade.elapsed < self.fade.length
    }

    /// The plays' weights, `ahead` seconds from now.
    fn weights(&self, ahead: f32) -> impl Iterator<Item = WeightedPlay> + use<> {
        let arrived = if self.is_fading() { smoothstep(0.0, self.fade.length, self.fade.elapsed + ahead) } else { 1.0 };
        let (current, plays) = (self.current, self.plays);
        // Once the fade is over, the others weigh nothing.
        let slots = if self.fade.length > 0.0 { 0..MAX_PLAYS } else { current..current + 1 };
        slots.filter_map(move |slot| {
            let Play { tree, share } = plays[slot]?;
            Some(WeightedPlay { slot, tree, weight: share * (1.0 - arrived) + f32::from(slot == current) * arrived })
        })
    }

    /// Fades to an action from the mix as it is now. A loop that has not yet faded out is taken up where it is.
    pub fn play(&mut self, actions: &BoundActions, tree: usize, seconds: f32) {
        let fades = seconds > 0.0 && self.action().is_some();
        let fading_out = if fades { self.action() } else { None };
        let phase =
            fading_out.and_then(|old| self.timing(actions, old).stride_phase(&self.times[self.span(self.current)]));
        let weights = self.weights(0.0);
        self.plays.fill(None);
        for WeightedPlay { slot, tree, weight: share } in weights {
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
        self.fade = CrossFade { elapsed: 0.0, length: if fades { seconds } else { 0.0 } };
        if !fades {
            self.inertia.stop();
        }
    }

    /// Of the current action.
    pub fn progress(&self, actions: &BoundActions) -> Option<Progress> {
        let timing = self.timing(actions, self.action()?);
        let lead = timing.lead()?;
        let time = self.times[self.span(self.current)][lead];
        let seconds = 1.0 / timing.rates()[lead];
        Some(if timing.is_rewinding(lead) {
            Progress { plays: 1.0 - time, seconds: -seconds }
        } else {
            Progress { plays: time, seconds }
        })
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
        self.inertia.stop();
        self.fade = CrossFade::default();
        self.parameters.iter_mut().for_each(|state| state.eased = Eased::at(state.wanted));
    }

    /// Returns the root motion.
    pub fn advance(
        &mut self,
        actions: &BoundActions,
        mut dt: f32,
        spares: &mut [Sample],
        listen: &mut impl FnMut(Passage),
    ) -> RootMotion {
        let mut root_motion = RootMotion::default();
        for _ in 0..MAX_HANDOVERS {
            let ending = self.action().and_then(|tree| {
                let next = actions.trees[tree].next?;
                let Progress { plays, seconds } = self.progress(actions)?;
                let left = ((1.0 - plays) * seconds) as f32;
                (seconds > 0.0 && left < dt).then_some((next, left))
            });
            let Some((next, left)) = ending else { break };
            dt -= left;
            let stretch = Stretch { seconds: left, seconds_ago: dt, ends_action: true };
            root_motion = root_motion.then(self.pass(actions, stretch, listen), actions.bank.up);
            if actions.trees[next].inertializes {
                self.inertialize(actions, next, actions.trees[next].fade_seconds, left > 0.0, spares);
            } else {
                self.play(actions, next, actions.trees[next].fade_seconds);
            }
        }
        let last = self.pass(actions, Stretch { seconds: dt, seconds_ago: 0.0, ends_action: false }, listen);
        if root_motion == RootMotion::default() { last } else { root_motion.then(last, actions.bank.up) }
    }

    /// The midpoint rule: rates and weights are taken at half of `dt`, which keeps the frame rate out of the result.
    fn integrate(&mut self, actions: &BoundActions, dt: f32) -> RootMotion {
        let half = |parameters: &mut [ParameterState]| {
            for (state, bound) in parameters.iter_mut().zip(&actions.parameters) {
                state.eased.step(state.wanted, bound.ease_seconds, 0.5 * dt);
            }
        };
        half(&mut self.parameters);
        let mut root_motion = RootMotion::default();
        for WeightedPlay { slot, tree, weight } in
            self.weights(0.5 * dt).filter(|play| play.weight > 0.0 || self.fade.length > 0.0)
        {
            let span = self.span(slot);
            let tree = &actions.trees[tree];
            if let (TreeNode::Leaf(_), [leaf], false) =
                (&tree.root, &tree.leaves[..], tree.root_motion || self.cadence != 1.0)
            {
                // Most frames play one clip, which needs none of the tables of a blend.
                let time =
                    self.times[span.start] + f64::from(dt) / f64::from(actions.bank.seconds(leaf.clip)).max(1e-3);
                self.times[span.start] = if leaf.looping { time } else { time.min(1.0) };
            } else {
                let timing = Timing::new(tree, &actions.bank, Drives { parameters: &self.parameters, aim: self.aim });
                root_motion =
                    root_motion.plus(timing.advance(&mut self.times[span], f64::from(dt), self.cadence), weight);
            }
        }
        half(&mut self.parameters);
        self.fade.elapsed = (self.fade.elapsed + dt).min(self.fade.length);
        if !self.is_fading() {
            self.fade = CrossFade::default();
        }
        RootMotion { shift: root_motion.shift * self.travel_factor, ..root_motion }
    }

    pub fn visit_walks<'a>(&self, actions: &'a BoundActions, mut visit: impl FnMut(WalkingClip<'a>)) {
        for WeightedPlay { slot, tree, weight } in self.weights(0.0).filter(|play| play.weight > 0.0) {
            self.timing(actions, tree).visit_walks(&self.times[self.span(slot)], weight, &mut visit);
        }
    }

    /// Gives each clip that drives a joint, with its time in seconds and its weight.
    pub fn visit_clips(&self, actions: &BoundActions, may_loop: bool, joint: JointId, visit: &mut ClipVisitor) {
        for WeightedPlay { slot, tree, weight } in self.weights(0.0) {
            let (tree, times) = (&actions.trees[tree], Some(&self.times[self.span(slot)]));
            Sampler { tree, bank: &actions.bank, drives: self.drives(), times, may_loop }
                .visit(&tree.root, joint, weight, visit);
        }
    }

    pub fn sample(&self, actions: &BoundActions, may_loop: bool, out: &mut Sample, spares: &mut [Sample]) {
        if self.action().is_none() {
            return out.rest(&actions.bank);
        }
        out.mix(self.weights(0.0).map(|play| (play, play.weight)), spares, |play, out, spares| {
            let (tree, times) = (&actions.trees[play.tree], Some(&self.times[self.span(play.slot)]));
            Sampler { tree, bank: &actions.bank, drives: self.drives(), times, may_loop }
                .sample(&tree.root, out, spares);
        });
        self.inertia.apply(out);
    }
}
