//! What the plays go through as they advance: the spans of their clips, and their ends.

use serde::{Deserialize, Serialize};

use super::{BoundActions, Mixer};
use crate::features::actions::root_motion::RootMotion;
use crate::features::actions::tree::{Drives, TreeNode};

/// An input of a blend is heard while it weighs this much of the heaviest, so that two are heard as one hands over.
const HEARD_IN_BLEND: f32 = 0.5;
/// A masked or additive input, and a walk that fades out, are heard from this weight up.
const HEARD_WEIGHT: f32 = 0.33;

pub enum Passage {
    Clip(ClipSpan),
    End { action: usize, seconds_ago: f32 },
}

/// A stretch of a clip that is heard.
pub struct ClipSpan {
    pub clip: usize,
    pub source: ClipUse,
    /// In whole plays of the clip. They differ.
    pub from: f64,
    pub to: f64,
    /// How long it took, and how long before the end of the update it was over.
    pub seconds: f32,
    pub seconds_ago: f32,
}

/// One leaf of one action.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ClipUse {
    action: u32,
    leaf: u8,
    /// Whether it loops, with strides.
    walks: bool,
}

impl ClipUse {
    /// Whether the two can show the same moment: they are parts of one tree, or walks, which fade in step.
    pub fn is_blended_with(self, other: Self) -> bool {
        self != other && (self.action == other.action || self.walks && other.walks)
    }
}

/// A part of an update in which no action hands on to its next.
#[derive(Clone, Copy)]
pub(super) struct Stretch {
    pub seconds: f32,
    /// What is left of the update after it.
    pub seconds_ago: f32,
    /// Whether the action hands on at its end, however the times round.
    pub ends_action: bool,
}

impl Mixer {
    /// Integrates, and tells `listen` what was passed.
    pub(super) fn pass(
        &mut self,
        actions: &BoundActions,
        stretch: Stretch,
        listen: &mut impl FnMut(Passage),
    ) -> RootMotion {
        let plays_once = self.action().filter(|&action| !actions.trees[action].looping);
        let before = plays_once.and_then(|_| self.progress(actions));
        if actions.has_markers {
            self.earlier_times.copy_from_slice(&self.times);
        }
        let root_motion = self.integrate(actions, stretch.seconds);
        let root_motion = self.coast(root_motion, stretch.seconds);
        if actions.has_markers {
            self.report_clips(actions, stretch, listen);
        }
        if let Some((action, before)) = plays_once.zip(before)
            && before.plays < 1.0
            && (stretch.ends_action || self.progress(actions).is_some_and(|after| after.plays >= 1.0))
        {
            let taken = ((1.0 - before.plays) * before.seconds) as f32;
            listen(Passage::End { action, seconds_ago: stretch.seconds_ago + (stretch.seconds - taken).max(0.0) });
        }
        root_motion
    }

    fn report_clips(&self, actions: &BoundActions, stretch: Stretch, listen: &mut impl FnMut(Passage)) {
        for play in self.weights(0.0).filter(|play| play.slot == self.current || play.weight >= HEARD_WEIGHT) {
            let (tree, first) = (&actions.trees[play.tree], self.span(play.slot).start);
            let timing = self.timing(actions, play.tree);
            let rates = timing.rates();
            let ending_group = timing.lead().filter(|_| stretch.ends_action).map(|lead| tree.leaves[lead].group);
            visit_heard(&tree.root, self.drives(), &mut |index| {
                let leaf = tree.leaves[index];
                let walks = leaf.looping && actions.bank.facts(leaf.clip).gait.is_some();
                let (from, mut to) = (self.earlier_times[first + index], self.times[first + index]);
                // What was interrupted is silent at once, but a walk's feet go on landing while it shows.
                if from == to || (play.slot != self.current && !walks) {
                    return;
                }
                let mut seconds = stretch.seconds;
                if !leaf.looping {
                    if ending_group == Some(leaf.group) {
                        to = if to > from { 1.0 } else { 0.0 };
                    }
                    // It may have stopped at its end.
                    seconds = seconds.min(((to - from) / rates[index]).abs() as f32);
                }
                let source = ClipUse { action: play.tree as u32, leaf: index as u8, walks };
                let seconds_ago = stretch.seconds_ago + (stretch.seconds - seconds);
                listen(Passage::Clip(ClipSpan { clip: leaf.clip, source, from, to, seconds, seconds_ago }));
            });
        }
    }
}

/// Gives each leaf that shows enough for its markers to count.
fn visit_heard(node: &TreeNode, drives: Drives, visit: &mut impl FnMut(usize)) {
    let (inputs, weight) = match node {
        TreeNode::Rest => return,
        TreeNode::Leaf(leaf) => return visit(*leaf),
        TreeNode::Speed { input, .. } => return visit_heard(input, drives, visit),
        TreeNode::Blend { inputs, space, place } => {
            let weights = drives.weights(space, *place);
            let least = HEARD_IN_BLEND * weights.into_iter().fold(0.0, f32::max);
            for (input, _) in inputs.iter().zip(weights).filter(|&(_, weight)| weight >= least) {
                visit_heard(input, drives, visit);
            }
            return;
        }
        TreeNode::Masked { inputs, weight, .. } => (&inputs[..], weight),
        TreeNode::Additive { inputs, weight, .. } => (&inputs[..], weight),
    };
    visit_heard(&inputs[0], drives, visit);
    if drives.weight(*weight) >= HEARD_WEIGHT {
        visit_heard(&inputs[1], drives, visit);
    }
}
