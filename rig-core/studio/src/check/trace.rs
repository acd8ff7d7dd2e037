//! One scene played through the gauges, with its bad frames gathered into findings.

use std::ops::RangeInclusive;

use rigsmith_core::internal::document::{GroundKind, Scene};
use rigsmith_core::internal::error::Result;
use rigsmith_core::internal::math::angle_of;

use super::finding::{Finding, Flaw, FrameErrors};
use super::gauges::Gauges;
use super::naming::describe;
use super::reading::Reading;
use super::source::{Source, compare};
use super::{Checker, seam};
use crate::project::KeepGoing;
use crate::scene::{Preview, STEP};

/// Bad frames with less than this many seconds between them are one finding.
const SAME_FINDING: f32 = 0.1;
/// Feet that are up for fewer seconds than this skip or run.
const LEAST_HOVER: f32 = 0.5;
/// A limb that the animator swept through the body in fewer than this is not seen there.
const LEAST_CHEAT: f32 = 0.1;
/// A floor that is tilted by less than this is level, in radians.
const LEVEL: f32 = 1e-3;

#[derive(Clone, Debug, Default)]
pub struct Trace {
    /// For each [`STEP`].
    pub errors: Vec<FrameErrors>,
    pub findings: Vec<Finding>,
}

/// A scene, and what its frames are compared with.
pub struct Pass<'a> {
    pub checker: &'a Checker<'a>,
    pub scene: &'a Scene,
    /// `None` for an action or a scene with cues, which is compared with itself without IK.
    pub source: Option<Source>,
}

impl<'a> Pass<'a> {
    pub fn new(checker: &'a Checker<'a>, scene: &'a Scene) -> Self {
        let clip = checker.plain_clip(scene.clip.as_deref()).filter(|_| scene.cues.is_empty());
        Self { checker, scene, source: clip.and_then(|clip| Source::of(checker.project, clip, &checker.body)) }
    }

    /// The scene with IK. A clip that stands on a floor which the check has put under it is judged as a clip, without
    /// foot placement.
    pub fn preview(&self) -> Result<Preview> {
        let Checker { project, solver, .. } = self.checker;
        let is_own_ground = self.scene.surfaces == project.rig.scene.surfaces;
        if is_own_ground || self.scene.travel > 0.0 || !self.scene.path.is_empty() || !project.rig.placement.enabled {
            return Preview::new(project, solver, self.scene);
        }
        let unplaced = project.without_placement();
        Preview::new(&unplaced, self.checker.unplaced.get_or_init(|| unplaced.solver()), self.scene)
    }

    /// The body's gauges on the source of a frame. `plain` is at that frame, with no IK.
    pub fn read_source(&self, plain: &Preview) -> Vec<Reading> {
        match &self.source {
            Some(source) => source.read(plain.clip_time()),
            None => self.checker.body.read_as_source(plain.pose()),
        }
    }

    /// The gauges that need only this frame.
    pub fn read_pose(&self, preview: &Preview, source: &[Reading]) -> Vec<Reading> {
        let Checker { body, props, .. } = self.checker;
        let capsules = body.capsules(preview.pose());
        let mut readings = body.read(preview.pose(), &capsules);
        compare(&mut readings, source);
        if !self.has_own_floor() {
            readings.retain(|reading| !matches!(reading.kind, Flaw::ThroughFloor | Flaw::FeetHover));
        }
        for (index, gauge) in props.iter().enumerate() {
            gauge.iter().for_each(|gauge| gauge.read(index, preview, &capsules, &mut readings));
        }
        readings
    }

    /// Whether the scene has no ground but the level floor that the character stands on at rest.
    fn has_own_floor(&self) -> bool {
        let floor = self.checker.level_floor();
        self.scene.surfaces.iter().all(|surface| {
            let rise = (glam::Vec3A::from(surface.place.position) - glam::Vec3A::from(floor.place.position))
                .dot(self.checker.body.up);
            let is_level = angle_of(surface.place.turn() * floor.place.turn().inverse()) < LEVEL;
            surface.kind == GroundKind::Wall
                || surface.kind == floor.kind && is_level && rise.abs() < LEVEL * self.checker.body.size
        })
    }

    /// Plays the seconds of the scene that are in `window`. It stops early, with what it has, when it is told to.
    pub fn trace(&self, window: RangeInclusive<f32>, keep_going: KeepGoing) -> Result<Trace> {
        let Checker { project, plain, .. } = self.checker;
        let mut with_ik = self.preview()?;
        let mut without_ik = Preview::new(project, plain, self.scene)?;
        let mut gauges = Gauges::new(project, &with_ik);
        let duration = with_ik.duration();
        let [first, last] =
            [window.start().max(0.0), window.end().min(duration)].map(|time| (f64::from(time) / STEP) as usize);
        if first > 0 {
            [&mut with_ik, &mut without_ik].into_iter().for_each(|preview| preview.settle_at(first as f64 * STEP));
        }
        let mut trace = Trace::default();
        // For each subject, its finding that a bad frame would go on.
        let mut open = Vec::<usize>::new();
        for step in (first..=last).take_while(|&step| keep_going((step as f64 * STEP) as f32 / duration)) {
            with_ik.play_to(step as f64 * STEP);
            without_ik.play_to(step as f64 * STEP);
            let mut readings = gauges.read(&with_ik, &without_ik);
            readings.extend(self.read_pose(&with_ik, &self.read_source(&without_ik)));
            let mut errors = FrameErrors::default();
            for reading in readings {
                errors.note(reading.kind, reading.severity());
                if reading.severity() > 1.0 {
                    extend(
                        &mut trace.findings,
                        &mut open,
                        self.finding(&reading, &with_ik, (step as f64 * STEP) as f32),
                    );
                }
            }
            trace.errors.push(errors);
        }
        trace
            .findings
            .retain(|finding| finding.to - finding.from >= least_seconds(finding).min(duration - 2.0 * STEP as f32));
        let seam = self.seam().filter(|(reading, time)| reading.severity() > 1.0 && window.contains(time));
        trace.findings.extend(seam.map(|(reading, time)| self.finding(&reading, &with_ik, time)));
        Ok(trace)
    }

    /// With the time of the clip's end. `None` unless it is a loop.
    fn seam(&self) -> Option<(Reading, f32)> {
        let Checker { project, body, .. } = self.checker;
        let source = self.source.as_ref()?;
        let name = self.scene.clip.as_ref()?;
        let playable =
            self.checker.bound().clips.iter().find(|playable| playable.clip.name == *name && playable.looping)?;
        let (clip, duration) = (&playable.clip, playable.clip.duration);
        let theirs = seam::read(&source.gauges, source.duration(), |time| source.pose(time))?;
        let ours = seam::read(body, duration, |time| project.character().pose_at(clip, time))?;
        seam::is_meant_to_loop(name, &theirs).then_some((Reading { in_source: theirs.multiple(), ..ours }, duration))
    }

    fn finding(&self, reading: &Reading, preview: &Preview, time: f32) -> Finding {
        let (project, kind) = (self.checker.project, reading.kind);
        let clip = self.checker.plain_clip(self.scene.clip.as_deref()).filter(|_| !project.is_export());
        let (subject, path) = describe(reading, preview, clip);
        Finding {
            clip: self.scene.clip.clone(),
            on: reading.on,
            from: time,
            worst: time,
            to: time,
            millimetres: if kind.is_angle() { 0.0 } else { 1000.0 * reading.error * project.metres_per_unit() },
            degrees: kind.is_angle().then(|| reading.error.to_degrees()),
            in_source: reading.is_the_sources(),
            fixable: clip.is_some() && super::fix::has_remedy(reading),
            ..Finding::standing(kind, subject, path)
        }
    }
}

/// How long a finding must last to be one.
fn least_seconds(finding: &Finding) -> f32 {
    match finding.kind {
        Flaw::FeetHover => LEAST_HOVER,
        Flaw::LimbInBody if finding.in_source => LEAST_CHEAT,
        _ => 0.0,
    }
}

/// Adds one bad frame to the finding that it goes on, or as a new one.
fn extend(findings: &mut Vec<Finding>, open: &mut Vec<usize>, frame: Finding) {
    open.retain(|&index| frame.from - findings[index].to < SAME_FINDING);
    let is_same = |&&index: &&usize| (findings[index].kind, findings[index].on) == (frame.kind, frame.on);
    let Some(&index) = open.iter().find(is_same) else {
        open.push(findings.len());
        return findings.push(frame);
    };
    let finding = &mut findings[index];
    finding.to = frame.to;
    if frame.amount() > finding.amount() {
        *finding = Finding { from: finding.from, path: std::mem::take(&mut finding.path), ..frame };
    }
}
