//! Runs the schedule.

use super::row::{Row, Step, unrolled};
use super::scratch::{Scratch, Unfaded};
use super::skipping::{Leap, Skipping};
use super::{Bound, Detail, Frame, FrameTime, IkPass, State, Work, schedule};
use crate::api::{Inputs, StagePose};
use crate::features::actions::RootMotion;
use crate::features::hold;
use crate::model::{Posed, Transform, hash};

pub type UserStage<'a> = &'a mut dyn FnMut(u8, &mut StagePose);

/// One frame's own arguments.
pub struct Call<'a> {
    pub inputs: &'a Inputs,
    pub game_pose: Option<&'a [Transform]>,
    pub time: FrameTime,
    pub user: Option<UserStage<'a>>,
}

/// A frame that is under way.
struct Run<'a, 'user> {
    frame: Frame<'a>,
    state: &'a mut State,
    pose: Posed,
    work: &'a mut Work,
    unfaded: &'a mut Unfaded,
    user: Option<UserStage<'user>>,
}

pub fn run(bound: &Bound, state: &mut State, Call { inputs, game_pose, time, user }: Call) {
    let mut scratch = Scratch::take_for(bound, state);
    let Scratch { work, reference, unfaded, inputs: moved_inputs, .. } = &mut *scratch;
    let pose = std::mem::take(&mut state.pose);
    let game_weights = if game_pose.is_some() { &inputs.shape_weights[..] } else { &[] };
    let frame = Frame { bound, inputs, game_pose, game_weights, time, level: state.detail.level, ahead: 0.0 };
    let mut run = Run { frame, state, pose, work, unfaded, user };

    run.rows(schedule::ROOT_MOTION, None);
    let root_motion = run.state.actions.root_motion;
    if root_motion != RootMotion::default() || bound.game_space.is_some() {
        moved_inputs.follow(inputs, bound.root_from_model(Some(root_motion)));
        run.frame.inputs = moved_inputs;
    }
    run.state.world_from_model = run.frame.inputs.world_from_model;

    match run.state.detail.skipping.take() {
        None => run.solve_now(reference),
        Some(mut skipping) => {
            run.solve_or_skip(&mut skipping, reference);
            run.state.detail.skipping = Some(skipping);
        }
    }
    run.rows(schedule::REPORT, None);

    run.state.pose = run.pose;
    scratch.put_back();
}

impl Run<'_, '_> {
    fn solve_now(&mut self, reference: &mut Posed) {
        self.state.fade_detail(self.frame.bound, self.frame.time.ease_dt);
        self.frame.level = self.state.detail.level;
        self.solve(reference);
    }

    /// For a character that is distant, or has been.
    fn solve_or_skip(&mut self, skipping: &mut Skipping, reference: &mut Posed) {
        let FrameTime { dt, ease_dt } = self.frame.time;
        // What comes from the game cannot be had ahead of time.
        let can_skip = self.frame.game_pose.is_none() && self.user.is_none() && ease_dt.is_finite();
        let is_leaving = self.state.detail.is_changing() && skipping.is_due(dt);
        if !can_skip || is_leaving || !skipping.has_begun() {
            let ahead = skipping.end();
            self.frame.time = FrameTime { dt: (dt - ahead).max(0.0), ease_dt: (ease_dt - ahead).max(0.0) };
            self.solve_now(reference);
            if self.state.detail.is_distant() && !self.state.detail.is_changing() {
                skipping.begin(self.stagger());
            }
            return;
        }
        if skipping.is_due(dt) {
            let Leap { seconds, ahead } = skipping.leap(dt);
            self.frame.time = FrameTime { dt: seconds, ease_dt: seconds };
            self.frame.ahead = ahead;
            self.swap_poses(skipping);
            self.solve(reference);
            self.swap_poses(skipping);
        }
        skipping.approach(&mut self.pose, &mut self.state.weights, dt);
    }

    fn swap_poses(&mut self, skipping: &mut Skipping) {
        std::mem::swap(&mut self.pose, &mut skipping.pose);
        std::mem::swap(&mut self.state.weights, &mut skipping.weights);
    }

    /// A number from 0 to 1 that differs for characters in other places, or at other times of their clips.
    fn stagger(&self) -> f32 {
        let [x, y, z] = self.state.world_from_model.translation.to_array().map(f32::to_bits);
        let progress = self.state.actions.mixer.progress(&self.frame.bound.actions);
        hash(x ^ y.rotate_left(11) ^ z.rotate_left(22), progress.map_or(0, |at| (at.plays as f32).to_bits())) as f32
    }

    /// From the source pose to the finished one.
    fn solve(&mut self, reference: &mut Posed) {
        let bound = self.frame.bound;
        if self.user.is_none() && self.state.added_limbs.is_empty() {
            self.pose.dormant.clone_from(&bound.idle_fingers);
        }
        self.rows(schedule::SOURCE, None);
        self.rows(schedule::ADVANCE, None);
        self.stages(reference);
        if self.state.stages.cut == 0 {
            self.rows(schedule::EXACT_CONTACT, None);
        }
        self.pose.wake(&bound.skeleton);
        self.rows(schedule::CONSTRAINTS, None);
        self.rows(schedule::SIMULATION, None);
        self.rows(schedule::FACE_AND_LAYERS, None);
    }

    #[inline(always)]
    fn rows(&mut self, rows: &[Row], mut reference: Option<&mut Posed>) {
        unrolled(
            rows,
            #[inline(always)]
            |_, Row(_, furthest, step)| {
                if self.frame.level.is_whole(*furthest) {
                    self.step(step, reference.as_deref_mut());
                } else if self.frame.level.shows(*furthest) {
                    self.faded_step(step, reference.as_deref_mut(), *furthest);
                }
            },
        );
    }

    #[inline(always)]
    fn step(&mut self, step: &Step, reference: Option<&mut Posed>) {
        match *step {
            Step::Advance(advance) => advance(&self.frame, self.state, &self.pose),
            Step::Apply(apply) => {
                apply(&self.frame, self.state, &mut self.pose, self.work);
                if let Some(reference) = reference {
                    apply(&self.frame, self.state, reference, self.work);
                }
            }
            Step::Overlay(overlay) => overlay(&self.frame, self.state, [Some(&mut self.pose), reference], self.work),
            Step::Disturb(apply) => apply(&self.frame, self.state, &mut self.pose, self.work),
            Step::Resolve(resolve) => resolve(&self.frame, self.state, &mut self.pose, self.work),
            Step::Game(stage) => self.game_stage(stage, reference),
            // They run in `ik`.
            Step::Ik(_) => {}
        }
    }

    /// Keeps only a part of what a step does to the pose and the shapes.
    #[cold]
    #[inline(never)]
    fn faded_step(&mut self, step: &Step, reference: Option<&mut Posed>, furthest: Detail) {
        let weight = self.frame.level.weight(furthest);
        if let Step::Advance(_) = step {
            return self.step(step, None);
        }
        self.unfaded.pose.clone_from(&self.pose);
        self.unfaded.weights.clone_from(&self.state.weights);
        self.step(step, reference);
        self.fade_pose(weight);
        for (shape, unfaded) in self.state.weights.iter_mut().zip(&self.unfaded.weights) {
            *shape = unfaded + (*shape - unfaded) * weight;
        }
    }

    fn fade_pose(&mut self, weight: f32) {
        self.pose.local.blend(&self.unfaded.pose.local, 1.0 - weight);
        self.pose.refresh_all(&self.frame.bound.skeleton);
    }

    fn game_stage(&mut self, stage: u8, reference: Option<&mut Posed>) {
        if let Some(user) = &mut self.user
            && !self.state.stages.is_muted(stage)
        {
            let root_motion = self.state.actions.applied_root_motion();
            user(stage, &mut StagePose { bound: self.frame.bound, root_motion, pose: &mut self.pose, reference });
        }
    }

    fn stages(&mut self, reference: &mut Posed) {
        let bound = self.frame.bound;
        let is_holding = !self.state.detail.is_distant() && hold::is_active(bound, self.state);
        if is_holding {
            reference.clone_from(&self.pose);
        }
        let reached = self.state.stages.reached();
        unrolled(
            &schedule::STAGES,
            #[inline(always)]
            |index, rows| {
                let stage = index as u8;
                // Once the hold has its goals, nothing reads the reference pose.
                let mut reference = (is_holding && stage <= bound.hold.stage).then_some(&mut *reference);
                if reached.contains(&stage) && !self.state.stages.is_muted(stage) {
                    self.rows(rows, reference.as_deref_mut());
                }
                if reached.contains(&stage) && bound.has_ik[index] {
                    self.ik(stage, reference);
                }
            },
        );
    }

    #[inline(never)]
    fn ik(&mut self, stage: u8, reference: Option<&mut Posed>) {
        let Frame { bound, inputs, level, .. } = self.frame;
        let mut pass = IkPass::new(bound, self.state, inputs, stage, self.work);
        let weight = level.weight(Detail::Medium);
        if weight == 0.0 {
            return pass.run(&mut self.pose, Detail::Distant);
        }
        if weight < 1.0 {
            self.unfaded.pose.clone_from(&self.pose);
            pass.run(&mut self.unfaded.pose, Detail::Distant);
        }
        match reference {
            Some(reference) if stage < bound.hold.stage => pass.run(reference, Detail::Full),
            Some(reference) => pass.reference = Some(reference),
            None => {}
        }
        pass.run(&mut self.pose, Detail::Full);
        if weight < 1.0 {
            self.fade_pose(weight);
        }
    }
}
