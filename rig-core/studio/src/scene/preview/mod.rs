//! Plays a rig's scene through the runtime, as a game would: it sets the inputs and casts the rays. The viewport,
//! `bake` and `render` all get their poses here.

mod cover;
mod cues;
mod cuts;
mod driving;
mod face;
mod footing;
mod game;
mod handling;
mod layers;
mod patch;
mod planned_walk;
mod rays;
mod rehearsal;
mod springs;
mod standing;
mod treadmill;
mod walker;

use std::sync::Arc;

use glam::{Affine3A, Vec3A};
use rigsmith_core::internal::actions::RootMotion;
use rigsmith_core::internal::api::{bound, carry_over, solver_of, state, state_mut};
use rigsmith_core::internal::contact::ContactSlot;
use rigsmith_core::internal::document::{Cue, GroundKind, Scene};
use rigsmith_core::internal::error::{InFile, Result};
use rigsmith_core::internal::frame::{Bound, Stages, State};
use rigsmith_core::internal::grip::{GhostPose, Turns};
use rigsmith_core::internal::model::{PerSide, Pose, Posed, Trs};
use rigsmith_core::{Inputs, Instance, Side, Solver};

pub use self::cues::call_cue;
pub use self::cuts::cuts;
pub use self::driving::{Gaits, Steering};
pub use self::patch::{Carrier, PosePatch};
use self::planned_walk::PlannedWalk;
use self::rehearsal::Rehearsal;
use self::walker::{Build, Walker};
use super::ground::Terrain;
use crate::project::Project;

/// The editor's time step, in seconds.
pub const STEP: f64 = 1.0 / 60.0;
/// What a sum of those steps may fall short of a time by, in seconds, and be there.
const ROUNDING: f64 = 1e-9;
/// The longest timeline, and how long it goes on after its last cue, in seconds.
const MAX_SECONDS: f32 = 600.0;
const AFTER_LAST_CUE: f32 = 2.5;
/// How far a foot and a hand are lifted onto a surface, as fractions of the limb. A hand further under a table than
/// that is meant to be under it.
const FOOT_CLIMB: f32 = 0.55;
const HAND_CLIMB: f32 = 0.25;

#[derive(Clone)]
pub struct Preview {
    pub solver: Solver,
    pub instance: Instance,
    pub inputs: Inputs,
    pub terrain: Terrain,
    /// Laid over the clip from the next frame on.
    pub patch: Option<PosePatch>,
    /// Seconds from the start.
    pub time: f64,
    /// Of the clip or the action, in seconds.
    pub clip_seconds: f32,
    /// Its length, unless it is a walk.
    seconds: f32,
    /// With its cues in the order of their times.
    scene: Arc<Scene>,
    /// The state before the first frame, for a scene whose pose depends on what came before: one with an action,
    /// cues or a walker. A plain clip can be entered anywhere.
    start: Option<Arc<Checkpoint>>,
    slots: Vec<ContactSlot>,
    /// A scene has this or a walker, or stays on the spot.
    planned_walk: Option<Arc<PlannedWalk>>,
    walker: Option<Walker>,
    /// For a character with neither, which placement keeps on the ground.
    standing: Option<Build>,
    /// How far the editor has taken such a character from its place.
    offset: Vec3A,
    /// Of the walker's path.
    rehearsal: Option<Arc<Rehearsal>>,
    /// Whether there is anything upright for a hand to meet.
    walls: bool,
    /// Where a loop leaves its springs and its placed feet, which is where they start.
    looped: Option<Arc<Instance>>,
}

/// A moment of a preview that it can be put back to.
#[derive(Clone)]
pub struct Checkpoint {
    instance: Instance,
    inputs: Inputs,
    walker: Option<Walker>,
    time: f64,
}

impl Preview {
    /// Settled at time 0.
    pub fn new(project: &Project, solver: &Solver, scene: &Scene) -> Result<Self> {
        let mut preview = Self::unsettled(project, solver, scene)?;
        if let Some(walker) = preview.walker_for(project) {
            preview.begin_walk(project, walker)?;
            return Ok(preview);
        }
        if project.rig.placement.enabled {
            preview.standing = Some(Build::of(bound(solver), Vec3A::ZERO));
        } else if scene.travel > 0.0 {
            let walk = PlannedWalk::new(&preview.instance, preview.clip_seconds, scene.travel, &preview.terrain);
            preview.planned_walk = walk.map(Arc::new);
        }
        preview.settle_at(0.0);
        Ok(preview)
    }

    /// On the spot, before its first frame.
    fn unsettled(project: &Project, solver: &Solver, scene: &Scene) -> Result<Self> {
        let (mut instance, inputs) = cues::opening(solver, scene).in_file(project.file())?;
        instance.set_speed_factor_applied(true);
        let has_action = plays_an_action(&instance);
        let clip_seconds = clip_seconds(&instance);
        let terrain = Terrain::new(&scene.surfaces, &project.library);
        let mut scene = scene.clone();
        scene.cues.retain(|cue| cue.time <= MAX_SECONDS);
        scene.cues.sort_by(|a, b| a.time.total_cmp(&b.time));
        let cued = scene.cues.last().map_or(0.0, |cue| cue.time + AFTER_LAST_CUE);
        let cued = cued.max(face::end_of_lines(&scene.cues, bound(solver)).min(MAX_SECONDS));
        let fitted = clip_seconds.max(cued).max(face::seconds(&scene.face, bound(solver), instance.action()));
        let fitted = fitted.max(terrain.cycle_seconds().min(MAX_SECONDS));
        let seconds = if scene.seconds > 0.0 { scene.seconds.min(MAX_SECONDS) } else { fitted };
        let has_history = has_action || !scene.cues.is_empty();
        Ok(Self {
            solver: solver.clone(),
            planned_walk: None,
            walker: None,
            standing: None,
            offset: Vec3A::ZERO,
            rehearsal: None,
            terrain,
            walls: scene.surfaces.iter().any(|surface| matches!(surface.kind, GroundKind::Wall | GroundKind::Mesh)),
            slots: project.rig.contact.slots().collect(),
            start: has_history.then(|| {
                Arc::new(Checkpoint { instance: instance.clone(), inputs: inputs.clone(), walker: None, time: 0.0 })
            }),
            scene: Arc::new(scene),
            patch: None,
            looped: None,
            time: 0.0,
            instance,
            inputs,
            clip_seconds,
            seconds,
        })
    }

    pub fn state(&self) -> &State {
        state(&self.instance)
    }

    pub fn pose(&self) -> &Posed {
        &self.state().pose
    }

    pub fn bound(&self) -> &Bound {
        bound(&self.solver)
    }

    pub fn world_from_model(&self) -> Affine3A {
        self.state().world_from_model
    }

    /// How long the preview is: the whole walk, the scene's own length, or long enough for all that plays.
    pub fn duration(&self) -> f32 {
        match (&self.planned_walk, &self.rehearsal) {
            (Some(walk), _) => walk.seconds,
            (_, Some(rehearsal)) => rehearsal.seconds(),
            _ if self.is_driven() => self.seconds.max(self.time as f32),
            _ => self.seconds,
        }
    }

    /// The time in the clip, which a longer scene plays over and over.
    pub fn clip_time(&self) -> f32 {
        let time = self.time as f32;
        let goes_round = self.duration() > self.clip_seconds && self.clip_seconds > 0.0;
        if goes_round { time % self.clip_seconds } else { time.min(self.clip_seconds) }
    }

    /// Whether its pose depends on all that came before. A plain clip can be entered anywhere.
    pub fn has_history(&self) -> bool {
        self.start.is_some() || self.has_springs()
    }

    pub fn cues(&self) -> &[Cue] {
        &self.scene.cues
    }

    pub fn is_walking(&self) -> bool {
        self.planned_walk.is_some() || self.walker.is_some()
    }

    /// Chooses the stages that show, from the next frame on.
    pub fn set_stages(&mut self, stages: Stages) {
        state_mut(&mut self.instance).stages = stages;
    }

    /// Blends these fingers onto one hand from the next frame on, as a game's ghost does, or none onto either.
    pub fn set_ghost(&mut self, ghost: Option<(Side, Turns)>, blend: f32) {
        let ghosts = &mut state_mut(&mut self.instance).grips.ghosts;
        *ghosts = PerSide::default();
        if let Some((side, turns)) = ghost {
            ghosts[side] = Some(GhostPose { turns, blend });
        }
    }

    /// Whether anything but the action would move if time passed.
    pub fn is_easing(&self) -> bool {
        let State { actions, gaze, pointing, gestures, .. } = self.state();
        let has_arrived = gaze.look.has_arrived()
            && gaze.turning.is_none()
            && actions.aim.has_arrived()
            && self.state().carry.barrel.has_arrived()
            && pointing.arms.iter().all(|arm| arm.has_arrived());
        let is_gesturing = gestures.player.is_playing() || gestures.nods.is_playing();
        !has_arrived || is_gesturing || self.are_springs_moving() || self.state().detail.is_changing()
    }

    pub fn checkpoint(&self) -> Checkpoint {
        Checkpoint {
            instance: self.instance.clone(),
            inputs: self.inputs.clone(),
            walker: self.walker.clone(),
            time: self.time,
        }
    }

    pub fn restore(&mut self, checkpoint: &Checkpoint) {
        let stages = self.state().stages;
        Checkpoint { instance: self.instance, inputs: self.inputs, walker: self.walker, time: self.time } =
            checkpoint.clone();
        self.terrain.move_to(self.time);
        state_mut(&mut self.instance).stages = stages;
    }

    /// Jumps to a time. A plain clip has every ease finished there; anything else is played from the start.
    pub fn settle_at(&mut self, time: f64) {
        let Some(start) = self.start.clone() else { return self.settle_afresh(time) };
        self.restore(&start);
        cues::fire(&self.scene.cues, f64::MIN..0.0, &mut self.instance, &mut self.inputs);
        self.settle(0.0);
        self.play_to(time);
    }

    /// Plays on to a time in the editor's steps.
    pub fn play_to(&mut self, end: f64) {
        while self.time < end {
            let time = if self.time + STEP < end - ROUNDING { self.time + STEP } else { end };
            self.advance_to(time, (time - self.time) as f32);
        }
    }

    fn settle(&mut self, time: f64) {
        forget_footing(&mut self.instance);
        for _ in 0..if self.is_placed() { footing::SETTLING_ROUNDS } else { 1 } {
            self.instance.skip_easing();
            self.step(time, 0.0);
        }
        self.resume_loop();
    }

    /// Goes on to a time from the frame before, `dt` earlier. The time may have wrapped to the start.
    pub fn advance_to(&mut self, time: f64, dt: f32) {
        let has_wrapped = time < self.time;
        if self.start.is_some() && has_wrapped && !self.is_seamless() {
            return self.settle_at(time);
        }
        if self.planned_walk.is_some() && has_wrapped {
            forget_footing(&mut self.instance);
        }
        if has_wrapped && self.start.is_none() {
            self.wrap_springs();
        }
        let prints_at_end = (has_wrapped && self.is_placed()).then(|| self.footprints());
        // Feet go in the editor's steps whatever the frame rate, so that a bake walks as the viewport does.
        let is_stepped = self.walker.is_some() || self.is_placed() && !has_wrapped;
        let steps = if is_stepped { (f64::from(dt) / STEP - 0.01).ceil().max(1.0) } else { 1.0 };
        let each = f64::from(dt) / steps;
        for left in (0..steps as usize).rev() {
            self.step_through_cues(time - left as f64 * each, each as f32);
        }
        if prints_at_end.is_some_and(|prints| self.have_feet_jumped(&prints, dt)) {
            self.settle_afresh(time);
        }
    }

    fn step_through_cues(&mut self, time: f64, dt: f32) {
        // The step is cut at each cue, so that a cue acts at its own time whatever the frame rate.
        let mut left = dt;
        while let Some(cue) = cues::first_in(&self.scene.cues, self.time..time) {
            let from = self.time;
            let before = ((cue - self.time) as f32).min(left);
            self.step(cue, before);
            cues::fire(&self.scene.cues, from..cue, &mut self.instance, &mut self.inputs);
            left -= before;
        }
        self.step(time, left);
    }

    /// Whether the end runs on into the start.
    fn is_seamless(&self) -> bool {
        let trees = &self.bound().actions.trees;
        let loops = self.state().actions.playing.is_none_or(|playing| trees[playing.action].looping);
        loops && self.scene.cues.is_empty() && !self.is_walking()
    }

    /// Carries on from another preview of the same character, as after an edit.
    pub fn continue_from(&mut self, other: &Self) {
        // An action's length follows its parameters, and its stride must not jump with them.
        let keeps_phase = self.start.is_some() && self.is_seamless() && other.duration() > 0.0;
        let stretch = if keeps_phase { f64::from(self.duration()) / f64::from(other.duration()) } else { 1.0 };
        self.settle_at((other.time * stretch).min(f64::from(self.duration())));
        let replayed = (self.is_placed() && !self.stands_as(other)).then(|| self.instance.clone());
        carry_over(&mut self.instance, &other.instance, self.scene.cues.is_empty(), self.scene.layers.touch.is_some());
        if let Some(replayed) = replayed {
            self.take_back_footholds(&replayed);
        }
        self.advance_to(self.time, 0.0);
    }

    /// The same with no replay: it takes over the other's state, which an edit to the past makes a little wrong.
    pub fn take_over_from(&mut self, other: &Self) {
        carry_over(&mut self.instance, &other.instance, true, self.scene.layers.touch.is_some());
        if let Some((walker, old)) = self.walker.as_mut().zip(other.walker.as_ref()) {
            walker.stand = old.stand;
        }
        self.step(other.time.min(f64::from(self.duration())), 0.0);
    }

    /// Sets the inputs for a time, and solves the frame there, `dt` after the last.
    fn step(&mut self, time: f64, dt: f32) {
        self.time = time;
        layers::prepare(&self.scene.layers, &mut self.instance, &mut self.inputs);
        // Where the preview ends with the clip, it ends on the clip's last frame and not on its first again.
        let may_loop = self.start.is_some() || self.duration() > self.clip_seconds;
        let state = state_mut(&mut self.instance);
        if let Some(playing) = &mut state.actions.playing {
            playing.may_loop = may_loop;
        }
        state.clock = time - f64::from(dt);
        if self.start.is_none() {
            state.actions.mixer.seek(&bound(&self.solver).actions, state.clock);
        }
        self.terrain.move_to(time);
        self.move_walker(time, dt);
        self.stand_on_ground();
        self.run_treadmill(dt);
        if let Some(walk) = &self.planned_walk {
            self.inputs.set_root(Trs::at(walk.root(time)).plain());
        }
        if !self.terrain.is_empty() {
            self.cast_rays(dt);
        }
        state_mut(&mut self.instance).carry.drafts =
            self.patch.as_ref().map(|patch| patch.carries.clone()).unwrap_or_default();
        self.update(dt);
        self.answer_probes();
    }

    fn update(&mut self, dt: f32) {
        let Some(patch) = &self.patch else { return self.instance.update(dt, &self.inputs) };
        let skeleton = &bound(&self.solver).skeleton;
        self.instance.update_with(None, dt, &self.inputs, |stage, pose| {
            if stage == 0 {
                patch.apply(skeleton, pose);
            }
        });
    }

    /// The pose with the walk and the root motion folded into its top joints, as a file must have it.
    pub fn local_pose_in_world(&self) -> Pose {
        let (bound, state) = (self.bound(), self.state());
        let mut pose = self.pose().local.clone();
        let yaw = state.actions.root_motion.yaw + self.walker.as_ref().map_or(0.0, |walker| walker.stand.yaw);
        let root_motion = RootMotion { shift: state.world_from_model.translation, yaw };
        if root_motion == RootMotion::default() {
            return pose;
        }
        let tops = bound.skeleton.joints().filter(|&joint| bound.skeleton.parent(joint).is_none());
        for top in tops {
            pose.set(top, &root_motion.carry(pose.get(top), bound.actions.bank.up));
        }
        pose
    }
}

/// False for a plain clip.
fn plays_an_action(instance: &Instance) -> bool {
    solver_of(instance).action_names().any(|name| instance.action() == Some(name))
}

/// How much of the clip or the action is played. A speed near 0 makes an action as long as it likes.
fn clip_seconds(instance: &Instance) -> f32 {
    cues::action_seconds(instance).min(if plays_an_action(instance) { MAX_SECONDS } else { f32::MAX })
}

/// For a jump in time or place: nothing is planted, and no ground is eased from.
fn forget_footing(instance: &mut Instance) {
    for contact in &mut state_mut(instance).contact {
        contact.footing = Default::default();
        contact.landed.fill(None);
    }
}
