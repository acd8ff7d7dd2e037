//! Runs the schedule.

use super::row::{Row, Step};
use super::scratch::Scratch;
use super::{Bound, Frame, FrameTime, IkPass, State, Work, schedule};
use crate::api::{Inputs, StagePose};
use crate::features::actions::RootMotion;
use crate::features::hold;
use crate::model::{Posed, Transform};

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
    user: Option<UserStage<'user>>,
}

pub fn run(bound: &Bound, state: &mut State, Call { inputs, game_pose, time, user }: Call) {
    let mut scratch = Scratch::take_for(bound, state);
    let mut pose = std::mem::take(&mut state.pose);
    if user.is_none() && state.added_limbs.is_empty() {
        pose.dormant.clone_from(&bound.idle_fingers);
    }
    let game_weights = if game_pose.is_some() { &inputs.shape_weights[..] } else { &[] };
    let frame = Frame { bound, inputs, game_pose, game_weights, time };
    let mut run = Run { frame, state, pose, work: &mut scratch.work, user };

    run.rows(schedule::ROOT_MOTION, None);
    let root_motion = run.state.actions.root_motion;
    if root_motion != RootMotion::default() || bound.game_space.is_some() {
        scratch.inputs.follow(inputs, bound.root_from_model(Some(root_motion)));
        run.frame.inputs = &scratch.inputs;
    }
    run.state.world_from_model = run.frame.inputs.world_from_model;

    run.rows(schedule::SOURCE, None);
    run.rows(schedule::ADVANCE, None);
    run.stages(&mut scratch.reference);
    if run.state.stages.cut == 0 {
        run.rows(schedule::EXACT_CONTACT, None);
    }
    run.pose.wake(&bound.skeleton);
    run.rows(schedule::CONSTRAINTS, None);
    run.rows(schedule::SIMULATION, None);
    run.rows(schedule::FACE_AND_LAYERS, None);

    run.state.pose = run.pose;
    scratch.put_back();
}

impl Run<'_, '_> {
    /// Inlined, so that a loop over constant rows becomes direct calls.
    #[inline(always)]
    fn rows(&mut self, rows: &[Row], mut reference: Option<&mut Posed>) {
        for Row(_, step) in rows {
            match *step {
                Step::Advance(advance) => advance(&self.frame, self.state, &self.pose),
                Step::Apply(apply) => {
                    apply(&self.frame, self.state, &mut self.pose, self.work);
                    if let Some(reference) = reference.as_deref_mut() {
                        apply(&self.frame, self.state, reference, self.work);
                    }
                }
                Step::Disturb(apply) => apply(&self.frame, self.state, &mut self.pose, self.work),
                Step::Resolve(resolve) => resolve(&self.frame, self.state, &mut self.pose, self.work),
                Step::Game(stage) => self.game_stage(stage, reference.as_deref_mut()),
                // They run in `ik`.
                Step::Ik(_) => {}
            }
        }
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
        let is_holding = hold::is_active(bound, self.state);
        if is_holding {
            reference.clone_from(&self.pose);
        }
        for stage in self.state.stages.reached() {
            // Once the hold has its goals, nothing reads the reference pose.
            let mut reference = (is_holding && stage <= bound.hold.stage).then_some(&mut *reference);
            if !self.state.stages.is_muted(stage) {
                self.rows(schedule::STAGES[usize::from(stage)], reference.as_deref_mut());
            }
            if bound.has_ik[usize::from(stage)] {
                self.ik(stage, reference);
            }
        }
    }

    fn ik(&mut self, stage: u8, reference: Option<&mut Posed>) {
        let Frame { bound, inputs, .. } = self.frame;
        let mut pass = IkPass::new(bound, self.state, inputs, stage, self.work);
        match reference {
            Some(reference) if stage < bound.hold.stage => pass.run(schedule::IK, reference),
            Some(reference) => pass.reference = Some(reference),
            None => {}
        }
        pass.run(schedule::IK, &mut self.pose);
    }
}
