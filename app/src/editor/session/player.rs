//! Playback: fixed steps, and scrubbing by replaying from checkpoints.

use std::ops::Range;

use eframe::egui;
use glam::{Quat, Vec3A};
use rigsmith_core::internal::document::{Cue, CueKind, Scene};
use rigsmith_core::internal::frame::Stages;
use rigsmith_core::internal::grip::Turns;
use rigsmith_core::internal::model::Role;
use rigsmith_core::{Detail, Side};
use rigsmith_studio::retarget::STANDING;
use rigsmith_studio::scene::{Gaits, PosePatch, Preview, STEP, call_cue};

use super::Document;
use super::replay::Replay;
use super::shake::Shake;

/// A slow frame catches up by at most this many seconds.
const MAX_CATCH_UP: f64 = 0.25;
/// How far the sweep turns the look to each side, in radians, and how long a sweep there and back takes.
const SWEEP_ANGLE: f32 = 1.22;
const SWEEP_SECONDS: f64 = 7.0;
/// How long a gesture's channel takes to follow its slider.
const CHANNEL_EASE_SECONDS: f32 = 0.1;

pub struct Player {
    pub preview: Preview,
    /// The rig's scene, less anything in it that cannot be shown.
    pub scene: Scene,
    pub is_playing: bool,
    pub speed: f32,
    /// The seconds that play over and over.
    pub loop_range: Option<Range<f64>>,
    /// Seconds into the sweep of the look, while there is one.
    pub sweep: Option<f64>,
    pub shake: Shake,
    /// Shows the clip with the hold, contact, reach, springs and corrections switched off.
    pub shows_before: bool,
    /// Off while a grip is edited, which needs the prop in the hand.
    plays_handling: bool,
    /// A pose that a hand shows in place of the clip's.
    ghost: Option<(Side, Turns)>,
    /// How much of each grip and ghost is applied.
    blend: f32,
    detail: Detail,
    /// Seconds that have passed and are not yet a whole step.
    owed: f64,
    replay: Replay,
    driving: Option<Driving>,
}

/// While keys move the character.
struct Driving {
    gaits: Gaits,
    /// The scene's own preview, which comes back afterwards.
    parked: Preview,
}

/// What the editor adds to the scene.
struct Dressing {
    is_look_cued: bool,
    look: Option<Vec3A>,
    grips: Vec<String>,
    ghost: Option<(Side, Turns)>,
    blend: f32,
    detail: Detail,
}

impl Dressing {
    fn put_on(&self, preview: &mut Preview) {
        if !self.is_look_cued {
            preview.inputs.set_look_at(self.look.map(|target| target.to_array()), 1.0);
        }
        for grip in &self.grips {
            _ = preview.instance.set_grip_weight(grip, self.blend.max(1e-6), 0.0);
        }
        preview.set_ghost(self.ghost, self.blend);
        preview.instance.set_detail(self.detail);
    }
}

impl Player {
    pub fn new(document: &Document) -> Option<Self> {
        let (preview, scene) = Self::bind(document, false, true)?;
        Some(Self {
            // Nothing moves in that pose, and an editor that plays is never idle.
            is_playing: scene.clip.as_deref() != Some(STANDING) || !scene.cues.is_empty(),
            preview,
            scene,
            speed: 1.0,
            sweep: None,
            shake: Shake::default(),
            shows_before: false,
            plays_handling: true,
            ghost: None,
            blend: 1.0,
            detail: Detail::Full,
            owed: 0.0,
            replay: Replay::default(),
            loop_range: None,
            driving: None,
        })
    }

    fn bind(document: &Document, before: bool, plays_handling: bool) -> Option<(Preview, Scene)> {
        let mut scene = document.project.rig.scene.clone();
        scene.cues.retain(|cue| plays_handling || cue.handling().is_none());
        let solver = if before { document.project.solver_before() } else { document.solver.clone() };
        scene.clip =
            scene.clip.filter(|clip| solver.clip_names().chain(solver.action_names()).any(|name| name == clip));
        scene.grips.retain(|grip| solver.grip_names().any(|name| name == grip));
        Some((Preview::new(&document.project, &solver, &scene).ok()?.with_springs_under_way(), scene))
    }

    /// Carries on with the document's new solver.
    pub fn rebind(&mut self, document: &Document) {
        let driven =
            self.driving.take().map(|driving| (driving.gaits, std::mem::replace(&mut self.preview, driving.parked)));
        let clip = self.scene.clip.clone();
        self.rebind_scene(document);
        if let Some((gaits, from)) = driven.filter(|_| self.scene.clip == clip) {
            self.drive_from(document, gaits, &from);
        }
    }

    /// Hands the character, where it is, to the keys. It lasts until a seek, or until another clip is chosen.
    pub fn drive(&mut self, document: &Document, gaits: Gaits) {
        let from = self.preview.clone();
        self.stop_driving();
        self.drive_from(document, gaits, &from);
        self.is_playing = true;
    }

    fn drive_from(&mut self, document: &Document, gaits: Gaits, from: &Preview) {
        if let Ok(driven) = Preview::driven(&document.project, &self.preview.solver, &self.scene, &gaits, from) {
            self.replay = Replay::default();
            self.driving = Some(Driving { gaits, parked: std::mem::replace(&mut self.preview, driven) });
        }
    }

    pub fn stop_driving(&mut self) {
        if let Some(driving) = self.driving.take() {
            self.preview = driving.parked;
        }
    }

    fn rebind_scene(&mut self, document: &Document) {
        let Some((mut preview, scene)) = Self::bind(document, self.shows_before, self.plays_handling) else { return };
        preview.set_stages(self.stages());
        preview.instance.set_detail(self.detail);
        let is_same_motion = scene.clip == self.scene.clip
            && std::sync::Arc::ptr_eq(&preview.bound().skeleton, &self.preview.bound().skeleton);
        let is_far = is_same_motion && preview.has_history() && Replay::is_far(self.preview.time);
        if is_far {
            preview.take_over_from(&self.preview);
        } else if is_same_motion {
            preview.continue_from(&self.preview);
        } else {
            self.loop_range = None;
            self.is_playing |= self.scene.clip.as_deref() == Some(STANDING);
        }
        self.preview = preview;
        self.scene = scene;
        self.replay = Replay::default();
        if self.scene.look_at.is_none() {
            self.sweep = None;
        }
        // A paused editor draws no more frames for the look to ease in.
        self.solve_again(!self.is_playing && self.scene.cues.is_empty());
        if is_far {
            self.seek(self.preview.time);
        }
    }

    /// Plays or leaves out the cues that move props and fingers.
    pub fn set_plays_handling(&mut self, plays: bool, document: &Document) {
        let has_any = document.project.rig.scene.cues.iter().any(|cue| cue.handling().is_some());
        if std::mem::replace(&mut self.plays_handling, plays) != plays && has_any {
            self.rebind(document);
        }
    }

    fn solve_again(&mut self, settles: bool) {
        self.dress();
        if settles {
            self.preview.finish_easing();
        } else {
            self.preview.advance_to(self.preview.time, 0.0);
        }
    }

    pub fn stages(&self) -> Stages {
        self.preview.state().stages
    }

    /// Shows only some of the stages.
    pub fn set_stages(&mut self, stages: Stages) {
        if stages != self.stages() {
            self.preview.set_stages(stages);
            self.forget_past();
            self.solve_again(false);
        }
    }

    pub fn detail(&self) -> Detail {
        self.detail
    }

    /// Shows the character as a game does at a level of detail.
    pub fn set_detail(&mut self, detail: Detail) {
        if std::mem::replace(&mut self.detail, detail) != detail {
            self.forget_past();
            self.solve_again(!self.is_playing);
        }
    }

    /// Makes a cue's call now, and plays so that it can be seen.
    pub fn fire(&mut self, cue: &Cue) {
        call_cue(cue, &mut self.preview.instance, &mut self.preview.inputs);
        self.is_playing = true;
    }

    /// Lets `edit` change the weight that a channel of a bound gesture is heading for.
    pub fn edit_channel_weight(&mut self, gesture: usize, channel: usize, edit: impl FnOnce(&mut f32)) {
        let mut weight = self.preview.state().gestures.player.channel_weights[gesture][channel].target;
        edit(&mut weight);
        if let Some(name) = self.preview.solver.gesture_names().nth(gesture) {
            _ = self.preview.instance.set_channel_weight(name, channel, weight, CHANNEL_EASE_SECONDS);
        }
    }

    pub fn blend(&self) -> f32 {
        self.blend
    }

    pub fn set_blend(&mut self, blend: f32) {
        self.set_hands(self.ghost, blend);
    }

    pub fn set_hands(&mut self, ghost: Option<(Side, Turns)>, blend: f32) {
        if (ghost, blend) != (self.ghost, self.blend) {
            self.ghost = ghost;
            self.blend = blend;
            self.forget_past();
            self.solve_again(false);
        }
    }

    fn dressing(&self) -> Dressing {
        let is_cued = |kind: CueKind| self.scene.cues.iter().any(|cue| cue.kind == kind);
        Dressing {
            is_look_cued: is_cued(CueKind::Look),
            look: self.look_target(),
            grips: if is_cued(CueKind::Grip) { Vec::new() } else { self.scene.grips.clone() },
            ghost: self.ghost,
            blend: self.blend,
            detail: self.detail,
        }
    }

    fn dress(&mut self) {
        self.dressing().put_on(&mut self.preview);
    }

    /// The scene's target, or where the sweep has it.
    pub fn look_target(&self) -> Option<Vec3A> {
        let target = Vec3A::from(self.scene.look_at?);
        let bound = self.preview.bound();
        let Some((seconds, head)) = self.sweep.zip(bound.humanoid.get(Role::Head)) else { return Some(target) };
        let frame = bound.torso.frame;
        let centre = bound.skeleton.position(head);
        let offset = frame.inverse() * (target - centre);
        let start = (offset.x.atan2(offset.z) / SWEEP_ANGLE).clamp(-1.0, 1.0).asin();
        let angle = SWEEP_ANGLE * (start + (std::f64::consts::TAU * seconds / SWEEP_SECONDS) as f32).sin();
        Some(centre + frame * (Quat::from_rotation_y(angle) * Vec3A::new(0.0, offset.y, offset.x.hypot(offset.z))))
    }

    /// Advances by the real time that has passed, and asks for another frame while anything moves.
    pub fn tick(&mut self, seconds: f32, context: &egui::Context) {
        if self.replay.has_arrived() {
            self.seek(self.preview.time);
        }
        if self.replay.is_waiting() {
            return context.request_repaint();
        }
        let duration = f64::from(self.preview.duration());
        let runs = self.is_playing && duration > 0.0;
        let eases = self.is_playing && (self.preview.is_easing() || self.shake.is_under_way());
        if !(runs || eases || self.is_playing && self.sweep.is_some()) {
            if self.is_playing {
                self.solve_again(true);
            }
            return;
        }
        self.owed += f64::from(seconds * self.speed).min(MAX_CATCH_UP);
        while self.owed >= STEP {
            self.owed -= STEP;
            self.sweep = self.sweep.map(|seconds| seconds + STEP);
            self.dress();
            self.shake.step(&mut self.preview);
            let time = if runs { self.preview.time + STEP } else { self.preview.time };
            let range = self.loop_range.clone().filter(|range| runs && range.start < duration);
            if self.driving.is_some() {
                self.preview.advance_to(time, STEP as f32);
            } else if let Some(range) =
                range.filter(|range| time > range.end.min(duration) + STEP / 2.0 || time < range.start)
            {
                self.seek(range.start);
            } else if time > duration && self.preview.is_walking() {
                self.preview.settle_at(0.0);
            } else {
                self.preview.advance_to(if runs && time > duration { time % duration } else { time }, STEP as f32);
            }
        }
        context.request_repaint();
    }

    /// Goes to the step nearest to a time, with the state that playing from the start gives.
    pub fn seek(&mut self, time: f64) {
        self.stop_driving();
        self.shake.stop(&mut self.preview);
        let dressing = self.dressing();
        self.replay.seek(&mut self.preview, time, |preview| dressing.put_on(preview));
    }

    /// Whether the pose is waiting for a replay on another thread.
    pub fn is_replaying(&self) -> bool {
        self.replay.is_waiting()
    }

    /// Drops the checkpoints, after a change that the past would have had too.
    fn forget_past(&mut self) {
        if std::mem::take(&mut self.replay).is_waiting() {
            self.seek(self.preview.time);
        }
    }

    pub fn set_patch(&mut self, patch: Option<PosePatch>) {
        if patch != self.preview.patch {
            self.preview.patch = patch;
            self.forget_past();
            self.solve_again(false);
        }
    }

    pub fn start_sweep(&mut self) {
        self.sweep = Some(0.0);
        self.is_playing = true;
    }

    /// Ends any sweep, and puts the look back on the scene's target.
    pub fn stop_sweep(&mut self) {
        if self.sweep.take().is_some() {
            self.seek(self.preview.time);
        }
    }

    /// Pauses, and moves by frames of a thirtieth of a second.
    pub fn step(&mut self, frames: i32) {
        self.is_playing = false;
        self.seek(self.preview.time + 2.0 * STEP * f64::from(frames));
    }
}
