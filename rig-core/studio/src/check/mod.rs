//! Finding the bad frames: plays clips through the solver, and lists where they go wrong.

mod body;
mod finding;
mod fix;
mod gauges;
mod naming;
mod props;
mod reading;
mod seam;
mod source;
mod standing;
mod trace;

use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};

use rayon::prelude::{IntoParallelRefIterator, ParallelIterator};
use rigsmith_core::Solver;
use rigsmith_core::internal::api::bound;
use rigsmith_core::internal::document::{Ground, Scene};
use rigsmith_core::internal::error::Result;
use rigsmith_core::internal::frame::Bound;
use rigsmith_core::internal::grip::Place;
use rigsmith_core::internal::math::rotation_arc;

use self::body::BodyGauges;
pub use self::finding::{Finding, Flaw, FrameErrors, Subject};
use self::props::PropGauge;
use self::trace::Pass;
pub use self::trace::Trace;
use crate::project::{KeepGoing, Project};

const WHOLE_SCENE: RangeInclusive<f32> = 0.0..=f32::INFINITY;

/// A rig with its gauges.
struct Checker<'a> {
    project: &'a Project,
    solver: Solver,
    /// With no foot placement, once that is needed.
    unplaced: OnceLock<Solver>,
    /// With no IK and no corrections.
    plain: Solver,
    body: Arc<BodyGauges>,
    /// For each bound grip.
    props: Arc<[Option<PropGauge>]>,
}

impl<'a> Checker<'a> {
    fn new(project: &'a Project, solver: &Solver) -> Self {
        Self {
            project,
            solver: solver.clone(),
            unplaced: OnceLock::new(),
            plain: project.solver_before(),
            body: Arc::new(BodyGauges::new(&project.model, &project.rig.body, project.roles())),
            props: PropGauge::all(project, bound(solver)).into(),
        }
    }

    /// For the same rig with other corrections.
    fn with<'b>(&self, project: &'b Project) -> Checker<'b> {
        Checker {
            project,
            solver: project.solver(),
            unplaced: OnceLock::new(),
            plain: self.plain.clone(),
            body: self.body.clone(),
            props: self.props.clone(),
        }
    }

    fn bound(&self) -> &Bound {
        bound(&self.solver)
    }

    fn level_floor(&self) -> Ground {
        level_floor(self.bound())
    }

    /// The name, unless it is an action's.
    fn plain_clip<'n>(&self, name: Option<&'n str>) -> Option<&'n str> {
        name.filter(|name| !self.solver.action_names().any(|action| action == *name))
    }

    /// A clip in its scene, and then with each grip that the scene leaves open.
    fn traces(&self, clip: Option<&str>, window: &RangeInclusive<f32>) -> Result<Vec<Trace>> {
        let trace = |scene: &Scene| Pass::new(self, scene).trace(window.clone(), &|_| true);
        let scene = self.project.scene_for_check(&self.solver, clip, None);
        let mut traces = vec![trace(&scene)?];
        for grip in self.solver.grip_names().filter(|grip| !scene.used_grips().any(|used| used == grip)) {
            let mut closed = trace(&self.project.scene_for_check(&self.solver, clip, Some(grip)))?;
            let is_known = |finding: &Finding| {
                let is_same = |known: &Finding| (known.kind, known.on) == (finding.kind, finding.on);
                traces[0].findings.iter().any(|known| is_same(known) && known.shares_frames_with(finding))
            };
            closed.findings.retain(|finding| !is_known(finding));
            for finding in &mut closed.findings {
                finding.grip = Some(grip.to_owned());
                finding.strict_only = true;
            }
            traces.push(closed);
        }
        traces.iter_mut().for_each(|trace| drop_twins(&mut trace.findings));
        Ok(traces)
    }

    fn findings(&self, clip: Option<&str>, window: &RangeInclusive<f32>) -> Result<Vec<Finding>> {
        Ok(self.traces(clip, window)?.into_iter().flat_map(|trace| trace.findings).collect())
    }
}

/// A prop that is on a bone is in that bone's capsule too, which need not be said twice.
fn drop_twins(findings: &mut Vec<Finding>) {
    let overlaps: Vec<Finding> =
        findings.iter().filter(|finding| finding.kind == Flaw::GripOverlaps).cloned().collect();
    findings.retain(|finding| {
        finding.kind != Flaw::PropInBody
            || !overlaps.iter().any(|other| other.on == finding.on && other.shares_frames_with(finding))
    });
}

fn level_floor(bound: &Bound) -> Ground {
    let floor = bound.contact.clip_floor;
    Ground { place: Place::new(floor.point, rotation_arc(glam::Vec3A::Y, floor.normal)), ..Ground::default() }
}

/// Does the work on all cores. When `keep_going` says no, the items that have not been begun are left out. Long work can
/// ask too, through its second argument.
fn for_each_clip<T: Sync, R: Send>(
    items: &[T],
    keep_going: KeepGoing,
    work: impl Fn(&T, &dyn Fn() -> bool) -> Result<R> + Sync,
) -> Result<Vec<R>> {
    let done = AtomicUsize::new(0);
    let is_wanted = || keep_going(done.load(Ordering::Relaxed) as f32 / items.len() as f32);
    let with_progress = |item| {
        let result = is_wanted().then(|| work(item, &is_wanted));
        done.fetch_add(1, Ordering::Relaxed);
        result
    };
    let results: Vec<Result<R>> = items.par_iter().filter_map(with_progress).collect();
    results.into_iter().collect()
}

impl Project {
    /// The solver without what mends its clips: the hold, contact, reach and corrections.
    pub fn solver_before(&self) -> Solver {
        let mut plain = self.without_corrections();
        let rig = &mut plain.rig;
        (rig.hold.enabled, rig.contact.feet.enabled, rig.contact.hands.enabled, rig.reach) = Default::default();
        rig.springs.enabled = false;
        plain.solver()
    }

    /// The scene in which a clip is checked. The scene's own clip has all of it. Another has only its look and its
    /// grips, since a desk or a cue is meant for one clip. Where there are no surfaces there is a level floor, and a
    /// walk on the spot travels so that its feet can plant. `grip` is closed in place of the scene's own.
    pub fn scene_for_check(&self, solver: &Solver, clip: Option<&str>, grip: Option<&str>) -> Scene {
        let saved = &self.rig.scene;
        let bound = bound(solver);
        let mut scene = match clip {
            _ if saved.clip.as_deref() == clip && (grip.is_none() || saved.cues.is_empty()) => saved.clone(),
            _ => Scene {
                look_at: saved.look_at,
                grips: saved.grips.clone(),
                camera: saved.camera.clone(),
                ..Scene::default()
            },
        };
        scene.clip = clip.map(str::to_owned);
        if let Some(grip) = grip {
            scene.grips = vec![grip.to_owned()];
        }
        scene.grips.retain(|grip| solver.grip_names().any(|name| name == grip));
        if scene.surfaces.is_empty() {
            scene.surfaces.push(level_floor(bound));
            if self.rig.contact.feet.plant {
                scene.travel = scene.travel.max(2.0 * bound.torso.height);
            }
        }
        scene
    }

    /// One scene. It stops early, with what it has, when it is told to.
    pub fn trace(&self, solver: &Solver, scene: &Scene, keep_going: KeepGoing) -> Result<Trace> {
        let mut trace = Pass::new(&Checker::new(self, solver), scene).trace(WHOLE_SCENE, keep_going)?;
        drop_twins(&mut trace.findings);
        Ok(trace)
    }

    /// Measures every grip, and plays every action and clip with each. The accepted findings are among those returned.
    pub fn check(&self, solver: &Solver, keep_going: KeepGoing) -> Result<Vec<Finding>> {
        let mut clips: Vec<Option<&str>> = solver.action_names().chain(solver.clip_names()).map(Some).collect();
        clips.sort_unstable();
        clips.dedup();
        clips.resize(clips.len().max(1), None);
        let checker = Checker::new(self, solver);
        let of_clips = for_each_clip(&clips, keep_going, |&clip, _| checker.findings(clip, &WHOLE_SCENE))?;
        Ok([standing::findings(self), of_clips.concat()].concat())
    }

    /// The findings of one action or clip.
    pub fn check_clip(&self, solver: &Solver, clip: &str) -> Result<Vec<Finding>> {
        Checker::new(self, solver).findings(Some(clip), &WHOLE_SCENE)
    }

    /// Checks the rig, and gives [`Self::note_of_open`].
    pub fn open_findings_note(&self, keep_going: KeepGoing) -> Option<String> {
        match self.check(&self.solver(), keep_going) {
            Ok(findings) => self.note_of_open(&findings),
            Err(error) => Some(format!("Its clips could not be checked: {error}")),
        }
    }

    /// Says how many of the findings have not been accepted. `None` when all have.
    pub fn note_of_open(&self, findings: &[Finding]) -> Option<String> {
        match findings.iter().filter(|finding| !finding.is_accepted(&self.rig.accepted)).count() {
            0 => None,
            1 => Some("1 finding of the check is open.".to_owned()),
            count => Some(format!("{count} findings of the check are open.")),
        }
    }
}
