//! Finding the bad frames: plays clips through the solver, and lists where it fails.

mod gauges;

use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::{IntoParallelRefIterator, ParallelIterator};
use rigsmith_core::internal::api::bound;
use rigsmith_core::internal::document::{Ground, Scene};
use rigsmith_core::internal::error::Result;
use rigsmith_core::internal::grip::{Grip, GripHand, HandPose, Place};
use rigsmith_core::internal::math::rotation_arc;
use rigsmith_core::internal::model::Sided;
use rigsmith_core::{Side, Solver};
use serde::Serialize;

use self::gauges::Gauges;
use crate::project::{KeepGoing, Project};
use crate::scene::{Preview, STEP};

/// Bad frames with less than this many seconds between them are one finding.
const SAME_FINDING: f32 = 0.1;
/// How deep skin may be in a prop, in thousandths of a metre on an adult's hand.
const GRIP_LIMIT: f32 = 2.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Flaw {
    HoldLetsGo,
    LimbSinks,
    FootSlides,
    JointPops,
    GripOverlaps,
}

impl Flaw {
    pub const ALL: [Self; 5] =
        [Self::HoldLetsGo, Self::LimbSinks, Self::FootSlides, Self::JointPops, Self::GripOverlaps];
}

/// A stretch of one clip in which one thing is wrong.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Finding {
    pub kind: Flaw,
    /// `None` for what is wrong in every frame, and for a rig with no clips.
    pub clip: Option<String>,
    pub subject: String,
    /// The field that mends it.
    pub path: String,
    /// In seconds: where it starts, where it is worst, and where it ends.
    pub from: f32,
    pub worst: f32,
    pub to: f32,
    /// At its worst.
    pub millimetres: f32,
}

impl std::fmt::Display for Finding {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let what = match self.kind {
            Flaw::HoldLetsGo => "lets go by",
            Flaw::LimbSinks => "sinks by",
            Flaw::FootSlides => "slides by",
            Flaw::JointPops => "pops by",
            Flaw::GripOverlaps => "overlaps by",
        };
        if let Some(clip) = &self.clip {
            write!(out, "{clip}, {:.2} to {:.2} s: ", self.from, self.to)?;
        }
        write!(out, "{} {what} {:.0} mm", self.subject, self.millimetres)
    }
}

/// The worst error of each kind in one frame, as a multiple of its limit.
#[derive(Clone, Copy, Debug, Default)]
pub struct FrameErrors([f32; Flaw::ALL.len()]);

impl FrameErrors {
    pub fn of(&self, flaw: Flaw) -> f32 {
        self.0[flaw as usize]
    }

    fn note(&mut self, flaw: Flaw, error: f32) {
        self.0[flaw as usize] = self.of(flaw).max(error);
    }
}

/// One scene, played through.
#[derive(Clone, Debug, Default)]
pub struct Trace {
    /// For each [`STEP`].
    pub errors: Vec<FrameErrors>,
    pub findings: Vec<Finding>,
}

impl Project {
    /// The solver with the hold, contact and reach switched off.
    pub fn solver_without_ik(&self) -> Solver {
        let mut plain = self.clone();
        let rig = &mut plain.rig;
        (rig.hold.enabled, rig.contact.feet.enabled, rig.contact.hands.enabled, rig.reach) = Default::default();
        plain.solver()
    }

    /// The scene in which a clip is checked. The scene's own clip has all of it. Another has only its look and its
    /// grips, since a desk or a cue is meant for one clip. Where there are no surfaces there is a level floor, and a
    /// walk on the spot travels so that its feet can plant.
    pub fn scene_for_check(&self, solver: &Solver, clip: Option<&str>) -> Scene {
        let saved = &self.rig.scene;
        let bound = bound(solver);
        let mut scene = match clip {
            _ if saved.clip.as_deref() == clip => saved.clone(),
            _ => Scene {
                look_at: saved.look_at,
                grips: saved.grips.clone(),
                camera: saved.camera.clone(),
                ..Scene::default()
            },
        };
        scene.clip = clip.map(str::to_owned);
        scene.grips.retain(|grip| solver.grip_names().any(|name| name == grip));
        if scene.surfaces.is_empty() {
            let floor = bound.contact.clip_floor;
            scene.surfaces.push(Ground {
                place: Place::new(floor.point, rotation_arc(glam::Vec3A::Y, floor.normal)),
                ..Ground::default()
            });
            if self.rig.contact.feet.plant {
                scene.travel = scene.travel.max(2.0 * bound.torso.height);
            }
        }
        scene
    }

    /// `plain` is [`Self::solver_without_ik`]. It stops early, with what it has, when it is told to.
    pub fn trace(&self, solver: &Solver, plain: &Solver, scene: &Scene, keep_going: KeepGoing) -> Result<Trace> {
        let mut with_ik = Preview::new(self, solver, scene)?;
        let mut without_ik = Preview::new(self, plain, scene)?;
        let mut gauges = Gauges::new(self, &with_ik);
        let duration = f64::from(with_ik.duration());
        let mut trace = Trace::default();
        // For each subject, its finding that a bad frame would go on.
        let mut open = Vec::<usize>::new();
        for step in
            (0..=(duration / STEP) as usize).take_while(|&step| keep_going((step as f64 * STEP / duration) as f32))
        {
            let time = (step as f64 * STEP) as f32;
            let mut errors = FrameErrors::default();
            with_ik.play_to(step as f64 * STEP);
            without_ik.play_to(step as f64 * STEP);
            for reading in gauges.read(&with_ik, &without_ik) {
                errors.note(reading.kind, reading.error / reading.limit);
                if reading.error <= reading.limit {
                    continue;
                }
                let kind = reading.kind;
                let millimetres = 1000.0 * reading.error * self.metres_per_unit();
                open.retain(|&index| time - trace.findings[index].to < SAME_FINDING);
                let is_same = |&index: &usize| {
                    trace.findings[index].kind == kind && trace.findings[index].subject == reading.subject
                };
                let index = open.iter().copied().find(is_same).unwrap_or_else(|| {
                    trace.findings.push(Finding {
                        kind,
                        clip: scene.clip.clone(),
                        subject: reading.subject,
                        path: reading.path,
                        from: time,
                        worst: time,
                        to: time,
                        millimetres,
                    });
                    open.push(trace.findings.len() - 1);
                    trace.findings.len() - 1
                });
                let finding = &mut trace.findings[index];
                finding.to = time;
                if millimetres > finding.millimetres {
                    (finding.worst, finding.millimetres) = (time, millimetres);
                }
            }
            trace.errors.push(errors);
        }
        Ok(trace)
    }

    /// Measures every grip, and plays every action and clip on all cores. When `keep_going` says no, the clips that have
    /// not been begun are left out.
    pub fn check(&self, solver: &Solver, keep_going: KeepGoing) -> Result<Vec<Finding>> {
        let mut clips: Vec<Option<&str>> = solver.action_names().chain(solver.clip_names()).map(Some).collect();
        clips.sort_unstable();
        clips.dedup();
        clips.resize(clips.len().max(1), None);
        let plain = self.solver_without_ik();
        let done = AtomicUsize::new(0);
        let trace = |&clip| {
            if !keep_going(done.load(Ordering::Relaxed) as f32 / clips.len() as f32) {
                return None;
            }
            let trace = self.trace(solver, &plain, &self.scene_for_check(solver, clip), &|_| true);
            done.fetch_add(1, Ordering::Relaxed);
            Some(trace)
        };
        let traces: Vec<_> = clips.par_iter().filter_map(trace).collect();
        let mut findings = self.grip_findings();
        for trace in traces {
            findings.extend(trace?.findings);
        }
        Ok(findings)
    }

    /// Skin that a stored grip has inside its prop, as it may once the prop or the hand has changed.
    fn grip_findings(&self) -> Vec<Finding> {
        let hands = self.rig.grips.iter().flat_map(|(name, grip)| {
            let second = grip.second_hand.as_ref().map(|hand| (grip.hand.other(), HandPose::Power, hand));
            [(grip.hand, grip.gesture, &grip.hold)].into_iter().chain(second).map(move |hand| (name, grip, hand))
        });
        let finding = |(name, grip, (side, gesture, stored)): (&String, &Grip, (Side, _, &GripHand))| {
            let fitter = self.fitter(&grip.posable, side, gesture, None).ok()?;
            let hand = &fitter.hand;
            let sink = fitter.judge(&hand.socket_of(stored), &hand.shape_of(&stored.angles, &hand.rest_shape())).sink;
            (sink > GRIP_LIMIT * hand.millimetre()).then(|| Finding {
                kind: Flaw::GripOverlaps,
                clip: None,
                subject: format!("The {} hand of \"{name}\"", side.name()),
                path: format!("grips.{name}"),
                from: 0.0,
                worst: 0.0,
                to: 0.0,
                millimetres: 1000.0 * sink * self.metres_per_unit(),
            })
        };
        hands.filter_map(finding).collect()
    }
}
