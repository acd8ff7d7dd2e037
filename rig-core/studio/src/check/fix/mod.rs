//! Fix: the smallest smooth keys that clear a finding.
//!
//! A remedy names the few numbers that may change, and a search sets them on sampled frames of the real solve. The keys are
//! kept only if playing the stretch again, with every grip, shows the finding gone, no new one, and no pop.

mod jolts;
mod remedies;
mod seam;
mod search;

use std::ops::RangeInclusive;

use rigsmith_core::internal::document::CorrectionKey;
use rigsmith_core::internal::error::Result;

pub(super) use self::remedies::has_remedy;
use self::search::{Search, Timing};
use super::finding::{Finding, Flaw, Subject};
use super::trace::{Pass, Trace};
use super::{Checker, for_each_clip};
use crate::bake::cancelled;
use crate::corrections::FRAME_RATE;
use crate::project::{KeepGoing, Project};

/// The shapes in time that are tried, the shortest usual one first. The last is for a few frames that are broken by themselves.
const TIMINGS: [Timing; 5] = [
    Timing { lead: 0.0, fade: 0.25 },
    Timing { lead: 0.15, fade: 0.4 },
    Timing { lead: 0.0, fade: 0.12 },
    Timing { lead: 2.0, fade: 0.5 },
    Timing { lead: 0.0, fade: 1.0 / FRAME_RATE },
];
/// A clip that is no longer than this many seconds is judged whole. A longer one is judged this far round the finding.
const SHORT_CLIP: f32 = 10.0;
const MARGIN: f32 = 3.0;
/// As multiples of the limit of a pop: a frame may always have the first, and may get worse by the second.
const SMOOTH: f32 = 0.5;
const ROUGHER: f32 = 0.15;
/// One fix can clear the way for another, so what is left is tried again, from other starts.
const ROUNDS: u32 = 2;

impl Project {
    /// Adds keys for those of the findings that it can clear. It leaves muted clips alone.
    pub fn fix(&mut self, findings: &[Finding], keep_going: KeepGoing) -> Result<()> {
        let is_muted = |clip: &&String| self.rig.corrections.get(*clip).is_some_and(|corrections| corrections.muted);
        let fixable = findings.iter().filter(|finding| finding.fixable);
        let mut clips: Vec<&String> =
            fixable.filter_map(|finding| finding.clip.as_ref()).filter(|clip| !is_muted(clip)).collect();
        clips.sort_unstable();
        clips.dedup();
        // So that a key can name any bone with a role.
        for joint in self.roles().joints.into_values() {
            self.key_for(joint);
        }
        let checker = Checker::new(self, &self.solver());
        let fix_clip = |&clip: &&String, is_wanted: &dyn Fn() -> bool| {
            let mut project = checker.project.clone();
            let mut left: Vec<&Finding> =
                findings.iter().filter(|finding| finding.fixable && finding.clip.as_ref() == Some(clip)).collect();
            for round in 0..ROUNDS {
                for finding in std::mem::take(&mut left) {
                    match attempt(&checker.with(&project), clip, finding, round, is_wanted)? {
                        Some(keys) => project.set_correction_keys(clip, keys),
                        None => left.push(finding),
                    }
                }
            }
            Ok(project.rig.corrections.remove(clip).unwrap_or_default().keys)
        };
        let fixed = for_each_clip(&clips, keep_going, fix_clip)?;
        if fixed.len() < clips.len() {
            return Err(cancelled());
        }
        clips.into_iter().zip(fixed).for_each(|(clip, keys)| self.set_correction_keys(clip, keys));
        Ok(())
    }
}

/// All the clip's keys, with those that clear the finding. `None` if none do.
fn attempt(
    checker: &Checker,
    name: &str,
    finding: &Finding,
    round: u32,
    is_wanted: &dyn Fn() -> bool,
) -> Result<Option<Vec<CorrectionKey>>> {
    let Some(clip) = checker.project.corrected_clip(name) else { return Ok(None) };
    let window =
        if clip.base.duration <= SHORT_CLIP { super::WHOLE_SCENE } else { finding.from - MARGIN..=finding.to + MARGIN };
    // The scene may have had the finding's grip closed since it was found.
    let scene = checker.project.scene_for_check(&checker.solver, Some(name), None);
    let grip = finding.grip.clone().filter(|grip| !scene.used_grips().any(|used| used == grip));
    let finding = &Finding { grip, ..finding.clone() };
    let judge = Judge { checker, name, before: checker.traces(Some(name), &window)?, window, finding };
    // An earlier fix may have changed it.
    let mut still = judge.before.iter().flat_map(|trace| &trace.findings).filter(|other| is_like(other, finding));
    let Some(mut now) = still.next().cloned() else { return Ok(Some(clip.layer.keys().to_vec())) };
    still.for_each(|other| (now.from, now.to) = (now.from.min(other.from), now.to.max(other.to)));

    if finding.kind == Flaw::LoopPops {
        return judge.first_good(seam::remedies(checker.project, &clip));
    }
    let scene = checker.project.scene_for_check(&checker.solver, Some(name), now.grip.as_deref());
    let pass = Pass::new(checker, &scene);
    let searches =
        TIMINGS.into_iter().map(|timing| Search::new(&pass, &clip, &now, timing)).collect::<Result<Vec<_>>>()?;
    for remedy in searches[0].remedies() {
        if let Some(keys) = judge
            .first_good(searches.iter().take_while(|_| is_wanted()).flat_map(|search| search.run(&remedy, round)))?
        {
            return Ok(Some(keys));
        }
    }
    if is_wanted() { Ok(None) } else { Err(cancelled()) }
}

/// Whether two findings are one fault. A prop on a bone and a prop in a capsule are.
fn is_like(a: &Finding, b: &Finding) -> bool {
    let is_same_scene = a.grip == b.grip || matches!(a.on, Subject::Prop(_) | Subject::SecondHand(_));
    is_same_fault(a.kind, b.kind) && a.on == b.on && is_same_scene && a.shares_frames_with(b)
}

fn is_same_fault(a: Flaw, b: Flaw) -> bool {
    a == b || [a, b].iter().all(|kind| matches!(kind, Flaw::GripOverlaps | Flaw::PropInBody))
}

struct Judge<'a> {
    checker: &'a Checker<'a>,
    name: &'a str,
    window: RangeInclusive<f32>,
    finding: &'a Finding,
    before: Vec<Trace>,
}

impl Judge<'_> {
    fn first_good(&self, candidates: impl Iterator<Item = Vec<CorrectionKey>>) -> Result<Option<Vec<CorrectionKey>>> {
        for keys in candidates {
            let mut project = self.checker.project.clone();
            project.set_correction_keys(self.name, keys.clone());
            if self.is_better(&self.checker.with(&project).traces(Some(self.name), &self.window)?) {
                return Ok(Some(keys));
            }
        }
        Ok(None)
    }

    fn is_better(&self, after: &[Trace]) -> bool {
        self.before.iter().zip(after).all(|(before, after)| {
            let is_old = |finding: &Finding| {
                !is_like(finding, self.finding) && before.findings.iter().any(|old| is_like(old, finding))
            };
            let mut pops = before
                .errors
                .iter()
                .zip(&after.errors)
                .map(|(old, new)| (old.of(Flaw::JointPops), new.of(Flaw::JointPops)));
            after.findings.iter().all(is_old)
                && after.findings.len() <= before.findings.len()
                && pops.all(|(old, new)| new <= SMOOTH.max(old + ROUGHER))
        })
    }
}
