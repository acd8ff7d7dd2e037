//! Plays a rig's scene through the runtime, as a game would: it sets the inputs and casts the rays. The viewport,
//! `bake` and `render` all get their poses here.

mod cues;
mod cuts;
mod face;
mod handling;
mod layers;
mod patch;
mod rays;
mod walk;

use std::sync::Arc;

use glam::Affine3A;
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
pub use self::patch::{Carrier, PosePatch};
use self::walk::Walk;
use super::ground::Terrain;
use crate::project::Project;

/// The editor's time step, in seconds.
pub const STEP: f64 = 1.0 / 60.0;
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
    /// The state before the first frame, for a scene whose pose depends on what came before: one with an action or
    /// cues. A plain clip can be entered anywhere.
    start: Option<Arc<Checkpoint>>,
    slots: Vec<ContactSlot>,
    walk: Option<Arc<Walk>>,
    /// Whether there is anything upright for a hand to meet.
    walls: bool,
}

/// A moment of a preview that it can be put back to.
#[derive(Clone)]
pub struct Checkpoint {
    instance: Instance,
    inputs: Inputs,
    time: f64,
}

impl Preview {
    /// Settled at time 0.
    pub fn new(project: &Project, solver: &Solver, scene: &Scene) -> Result<Self> {
        let (instance, inputs) = cues::opening(solver, scene).in_file(project.file())?;
        let has_action = plays_an_action(&instance);
        let clip_seconds = clip_seconds(&instance);
        let terrain = Terrain::new(&scene.surfaces, &project.library);
        let walk = (scene.travel > 0.0).then(|| Walk::new(&instance, clip_seconds, scene.travel, &terrain));
        let mut scene = scene.clone();
        scene.cues.retain(|cue| cue.time <= MAX_SECONDS);
        scene.cues.sort_by(|a, b| a.time.total_cmp(&b.time));
        let cued = scene.cues.last().map_or(0.0, |cue| cue.time + AFTER_LAST_CUE);
        let cued = cued.max(face::end_of_lines(&scene.cues, bound(solver)).min(MAX_SECONDS));
        let fitted = clip_seconds.max(cued).max(face::seconds(&scene.face, bound(solver), instance.action()));
        let seconds = if scene.seconds > 0.0 { scene.seconds.min(MAX_SECONDS) } else { fitted };
        let has_history = has_action || !scene.cues.is_empty();
        let mut preview = Self {
            solver: solver.clone(),
            walk: walk.flatten().map(Arc::new),
            terrain,
            walls: scene.surfaces.iter().any(|surface| matches!(surface.kind, GroundKind::Wall | GroundKind::Mesh)),
            slots: project.rig.contact.slots().collect(),
            start: has_history
                .then(|| Arc::new(Checkpoint { instance: instance.clone(), inputs: inputs.clone(), time: 0.0 })),
            scene: Arc::new(scene),
            patch: None,
            time: 0.0,
            instance,
            inputs,
            clip_seconds,
            seconds,
        };
        preview.settle_at(0.0);
        Ok(preview)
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
        self.walk.as_ref().map_or(self.seconds, |walk| walk.seconds)
    }

    /// The time in the clip, which a longer scene plays over and over.
    pub fn clip_time(&self) -> f32 {
        let time = self.time as f32;
        let goes_round = self.duration() > self.clip_seconds && self.clip_seconds > 0.0;
        if goes_round { time % self.clip_seconds } else { time.min(self.clip_seconds) }
    }

    /// Whether its pose depends on all that came before. A plain clip can be entered anywhere.
    pub fn has_history(&self) -> bool {
        self.start.is_some()
    }

    pub fn cues(&self) -> &[Cue] {
        &self.scene.cues
    }

    pub fn is_walking(&self) -> bool {
        self.walk.is_some()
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
        !has_arrived || gestures.player.is_playing() || gestures.nods.is_playing()
    }

    pub fn checkpoint(&self) -> Checkpoint {
        Checkpoint { instance: self.instance.clone(), inputs: self.inputs.clone(), time: self.time }
    }

    pub fn restore(&mut self, checkpoint: &Checkpoint) {
        let stages = self.state().stages;
        Checkpoint { instance: self.instance, inputs: self.inputs, time: self.time } = checkpoint.clone();
        state_mut(&mut self.instance).stages = stages;
    }

    /// Jumps to a time. A plain clip has every ease finished there; anything else is played from the start.
    pub fn settle_at(&mut self, time: f64) {
        let Some(start) = self.start.clone() else { return self.settle(time) };
        self.restore(&start);
        cues::fire(&self.scene.cues, f64::MIN..0.0, &mut self.instance, &mut self.inputs);
        self.settle(0.0);
        self.play_to(time);
    }

    /// Plays on to a time in the editor's steps.
    pub fn play_to(&mut self, end: f64) {
        while self.time < end {
            let time = (self.time + STEP).min(end);
            self.advance_to(time, (time - self.time) as f32);
        }
    }

    fn settle(&mut self, time: f64) {
        forget_footing(&mut self.instance);
        self.instance.skip_easing();
        self.step(time, 0.0);
    }

    /// Goes on to a time from the frame before, `dt` earlier. The time may have wrapped to the start.
    pub fn advance_to(&mut self, time: f64, dt: f32) {
        let has_wrapped = time < self.time;
        if self.start.is_some() && has_wrapped && !self.is_seamless() {
            return self.settle_at(time);
        }
        if self.walk.is_some() && has_wrapped {
            forget_footing(&mut self.instance);
        }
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
        loops && self.scene.cues.is_empty() && self.walk.is_none()
    }

    /// Carries on from another preview of the same character, as after an edit.
    pub fn continue_from(&mut self, other: &Self) {
        // An action's length follows its parameters, and its stride must not jump with them.
        let keeps_phase = self.start.is_some() && self.is_seamless() && other.duration() > 0.0;
        let stretch = if keeps_phase { f64::from(self.duration()) / f64::from(other.duration()) } else { 1.0 };
        self.settle_at((other.time * stretch).min(f64::from(self.duration())));
        carry_over(&mut self.instance, &other.instance, self.scene.cues.is_empty(), self.scene.layers.touch.is_some());
        self.advance_to(self.time, 0.0);
    }

    /// The same with no replay: it takes over the other's state, which an edit to the past makes a little wrong.
    pub fn take_over_from(&mut self, other: &Self) {
        carry_over(&mut self.instance, &other.instance, true, self.scene.layers.touch.is_some());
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
        if let Some(walk) = &self.walk {
            self.inputs.set_root(Trs::at(walk.root(time)).plain());
        }
        if !self.terrain.is_empty() {
            self.cast_rays(dt);
        }
        state_mut(&mut self.instance).carry.drafts =
            self.patch.as_ref().map(|patch| patch.carries.clone()).unwrap_or_default();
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
        let root_motion = RootMotion { shift: state.world_from_model.translation, ..state.actions.root_motion };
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
