//! The order of a frame.

use std::cell::Cell;

use super::bind::Bound;
use super::ik::IkPass;
use super::limb_goal::LimbGoal;
use super::motion;
use super::state::State;
use crate::api::{Inputs, StagePose};
use crate::features::actions::{RootMotion, Sample};
use crate::features::contact::exact_pass;
use crate::features::face::resolve;
use crate::features::grip::place_props;
use crate::features::layers::write;
use crate::features::texture::breathe_and_sway;
use crate::model::{Posed, Transform, Trs};

const FIRST_STAGE: u8 = 0;
const GAZE_STAGE: u8 = 1;
const POINTING_STAGE: u8 = 2;
const OVERRIDE_STAGE: u8 = 3;
const GESTURE_STAGE: u8 = 4;
const NOD_STAGE: u8 = 5;
const TEXTURE_STAGE: u8 = 6;
const EYES_STAGE: u8 = 7;
const LAST_STAGE: u8 = 9;
/// The spare poses that gestures take.
const GESTURE_SPARES: usize = 3;

/// Which stages show. Only the editor leaves any out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stages {
    /// The initial pose, then stages 0 to 9.
    pub muted: [bool; 11],
    /// How many of those, from the last one back, are cut off, with the IK steps that follow them.
    pub cut: u8,
}

pub type UserStage<'a> = &'a mut dyn FnMut(u8, &mut StagePose);

/// One frame's own arguments.
pub struct Call<'a> {
    pub inputs: &'a Inputs,
    /// The game's pose, in place of the action's.
    pub outside: Option<&'a [Transform]>,
    /// The seconds that pass, and those by which eases advance: the same, or infinite to finish them.
    pub steps: [f32; 2],
    pub user: Option<UserStage<'a>>,
}

/// What a frame needs only while it runs. It is per thread, so that a crowd's instances stay small.
#[derive(Default)]
struct Scratch {
    /// The frame without gaze, breath and sway: where holds find their goals.
    reference: Posed,
    aims: Vec<Option<LimbGoal>>,
    spares: Vec<Sample>,
    /// The game's inputs, seen from where root motion has taken the model.
    inputs: Option<Box<Inputs>>,
    /// The most joints and shapes that there is room for.
    room: [usize; 2],
}

thread_local! {
    /// It is taken for the frame, so that a game's stage can update another character.
    static SCRATCH: Cell<Option<Box<Scratch>>> = const { Cell::new(None) };
}

impl Scratch {
    fn take_for(bound: &Bound, state: &State) -> Box<Self> {
        let mut own = SCRATCH.take().unwrap_or_default();
        own.aims.resize(bound.limbs.len() + state.added_limbs.len(), None);
        let (actions, room) = (&bound.motion.actions, [bound.skeleton.len(), bound.shapes.len()]);
        let spares = actions.spares.max(GESTURE_SPARES);
        if own.spares.len() < spares || own.room[0] < room[0] || own.room[1] < room[1] {
            own.room = [0, 1].map(|i| own.room[i].max(room[i]));
            own.reference.clone_from(&state.pose);
            own.spares.resize_with(spares.max(own.spares.len()), Sample::default);
            own.spares.iter_mut().for_each(|spare| spare.make_room(own.room));
        }
        own.inputs.get_or_insert_with(|| Box::new(Inputs::with_room()));
        own
    }
}

/// Makes room on this thread for a character's frames, so that none of them has to.
pub fn reserve(bound: &Bound, state: &State) {
    SCRATCH.set(Some(Scratch::take_for(bound, state)));
}

pub fn run(bound: &Bound, state: &mut State, mut call: Call) {
    let (mut scratch, dt) = (Scratch::take_for(bound, state), call.steps[1]);
    state.motion.advance_root(bound, call.inputs, call.outside.is_none(), call.steps);
    let mut moved =
        scratch.inputs.take_if(|_| state.motion.travel != RootMotion::default() || bound.game_space.is_some());
    if let Some(moved) = &mut moved {
        moved.follow(call.inputs, bound.root_from_model(Some(state.motion.travel)));
    }
    let inputs = moved.as_deref().unwrap_or(call.inputs);
    state.world_from_model = inputs.world_from_model;

    let mut pose = std::mem::take(&mut state.pose);
    if call.user.is_none() && state.added_limbs.is_empty() {
        pose.dormant.clone_from(&bound.idle_fingers);
    }
    state.motion.advance_aim(bound, inputs, dt);
    initial_pose(bound, state, &mut pose, call.outside, &mut scratch.spares);
    call.user_stage(FIRST_STAGE, bound, state, &mut pose, None);
    advance(bound, state, &pose, inputs, call.steps);
    stages(bound, state, &mut pose, (inputs, &mut call), &mut scratch);
    if state.stages.cut == 0 {
        exact_pass(bound, state, &mut pose, inputs);
    }
    pose.wake(&bound.skeleton);
    let pauses = crate::features::layers::advance(bound, state, &pose, inputs, dt);
    resolve(bound, state, &mut pose, pauses, dt);
    write(bound, state);
    place_props(bound, state, &pose, inputs);
    state.pose = pose;
    scratch.inputs = scratch.inputs.or(moved);
    SCRATCH.set(Some(scratch));
}

impl Call<'_> {
    fn user_stage(&mut self, stage: u8, bound: &Bound, state: &State, pose: &mut Posed, twin: Option<&mut Posed>) {
        if let Some(user) = self.user.as_mut().filter(|_| !state.stages.muted[usize::from(stage) + 1]) {
            user(stage, &mut StagePose { bound, travel: state.applied_travel(), pose, twin });
        }
    }
}

fn initial_pose(
    bound: &Bound,
    state: &mut State,
    pose: &mut Posed,
    outside: Option<&[Transform]>,
    spares: &mut [Sample],
) {
    let (skeleton, actions) = (&bound.skeleton, &bound.motion.actions);
    let mut sample = Sample { pose: std::mem::take(&mut pose.local), weights: std::mem::take(&mut state.weights) };
    if outside.is_none() && !state.stages.muted[0] {
        state.motion.mixer.sample(actions, state.playing.is_none_or(|(_, may_loop)| may_loop), &mut sample, spares);
    } else {
        sample.rest(&actions.bank);
        for (bone, given) in outside.into_iter().flatten().enumerate() {
            let given = Trs::from_plain(given);
            if let Some(joint) = bound.joint_of_bone(bone).filter(|_| given.is_finite()) {
                sample.pose.set(joint, &given);
            }
        }
    }
    (pose.local, state.weights) = (sample.pose, sample.weights);
    pose.refresh_all(skeleton);
    if !state.stages.muted[usize::from(GAZE_STAGE) + 1] && state.stages.cut <= LAST_STAGE - GAZE_STAGE {
        state.motion.step_round(bound, pose);
    }
}

/// Steps everything that has state, once, from the pose that stage 0 left.
fn advance(bound: &Bound, state: &mut State, pose: &Posed, inputs: &Inputs, steps: [f32; 2]) {
    let dt = steps[1];
    state.holds.iter_mut().for_each(|hold| hold.weight.step(dt));
    for grip in &mut state.grips {
        grip.weight.step(dt);
        grip.second_weight.step(dt);
    }
    state.motion.advance(bound, &mut state.gaze, pose, inputs, steps);
    crate::features::contact::advance(bound, state, pose, inputs, dt);
}

fn stages(
    bound: &Bound,
    state: &mut State,
    pose: &mut Posed,
    (inputs, call): (&Inputs, &mut Call),
    scratch: &mut Scratch,
) {
    let (skeleton, torso, Scratch { reference, aims, spares, .. }) = (&*bound.skeleton, &bound.torso, scratch);
    state.holds.iter_mut().for_each(|hold| hold.point = None);
    state.gaze.eyes = glam::Vec2::ZERO;
    let holding = bound.hold.enabled && state.holds.iter().any(|hold| hold.limb.is_some() && hold.weight.value > 0.0);
    if holding {
        reference.clone_from(pose);
    }
    for stage in 0..(LAST_STAGE + 1).saturating_sub(state.stages.cut) {
        let mut twin = (holding && stage <= bound.hold.stage).then_some(&mut *reference);
        let own = &state.motion;
        let mut both = |change: &mut dyn FnMut(&mut Posed)| {
            change(pose);
            twin.iter_mut().for_each(|twin| change(twin));
        };
        match stage {
            _ if state.stages.muted[usize::from(stage) + 1] => {}
            GAZE_STAGE => motion::look(bound, &state.gaze, pose),
            POINTING_STAGE => both(&mut |pose| own.point(bound, pose, &mut spares[0])),
            OVERRIDE_STAGE => both(&mut |pose| own.override_pose(bound, pose)),
            GESTURE_STAGE => both(&mut |pose| own.gesture(bound, pose, spares)),
            NOD_STAGE => both(&mut |pose| own.nods.apply(torso, skeleton, pose)),
            TEXTURE_STAGE => breathe_and_sway(&bound.motion.settings.texture, torso, skeleton, pose, state.clock),
            EYES_STAGE => bound.motion.gaze.turn_eyes(torso, skeleton, pose, &mut state.gaze),
            LAST_STAGE => call.user_stage(stage, bound, state, pose, twin.as_deref_mut()),
            _ => {}
        }
        if ![bound.hold.stage, bound.reach.stage, bound.grips.stage, bound.contact.stage].contains(&stage) {
            continue;
        }
        let mut steps = IkPass { bound, state, inputs, stage, aims };
        if let Some(twin) = twin.as_deref_mut().filter(|_| stage < bound.hold.stage) {
            steps.run(twin, None);
        }
        steps.run(pose, twin.as_deref().filter(|_| stage == bound.hold.stage));
    }
}
