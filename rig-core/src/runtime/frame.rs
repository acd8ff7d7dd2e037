//! The order of a frame.

use std::cell::RefCell;

use super::aim::Aim;
use super::steps::Steps;
use super::{Bound, Inputs, State, contact};
use crate::model::{Posed, Transform, Trs};
use crate::motion::{TorsoPose, breathe_and_sway};

const GAZE_STAGE: u8 = 1;
const TEXTURE_STAGE: u8 = 6;
const EYES_STAGE: u8 = 7;
const LAST_STAGE: u8 = 9;

/// What a frame needs only while it runs. It is per thread, so that a crowd's instances stay small.
#[derive(Default)]
struct Scratch {
    /// The frame without gaze, breath and sway: where holds find their goals.
    reference: Posed,
    aims: Vec<Option<Aim>>,
}

thread_local! {
    static SCRATCH: RefCell<Scratch> = RefCell::default();
}

impl Scratch {
    fn fit(&mut self, bound: &Bound, state: &State, pose: &Posed) {
        self.aims.resize(bound.limbs.len() + state.added_limbs.len(), None);
        if self.reference.model.capacity() < pose.model.len() {
            self.reference.clone_from(pose);
        }
    }
}

/// Makes room on this thread for a character's frames, so that none of them has to.
pub fn reserve(bound: &Bound, state: &State) {
    SCRATCH.with_borrow_mut(|scratch| scratch.fit(bound, state, &state.pose));
}

/// Solves one frame. An infinite `dt` finishes every ease.
pub fn run(bound: &Bound, state: &mut State, inputs: &Inputs, outside: Option<&[Transform]>, dt: f32) {
    state.world_from_model = inputs.world_from_model;
    let mut pose = std::mem::take(&mut state.pose);
    base_pose(bound, state, &mut pose, outside);
    advance(bound, state, &pose, inputs, dt);
    SCRATCH.with_borrow_mut(|scratch| stages(bound, state, &mut pose, inputs, scratch));
    contact::exact_pass(bound, state, &mut pose, inputs);
    let pauses = super::layers::advance(bound, state, &pose, inputs, dt);
    super::face::resolve(bound, state, &mut pose, pauses, dt);
    super::layers::write(bound, state);
    super::prop_steps::place_props(bound, state, &pose, inputs);
    state.pose = pose;
}

fn base_pose(bound: &Bound, state: &mut State, pose: &mut Posed, outside: Option<&[Transform]>) {
    let skeleton = &bound.skeleton;
    match (outside, state.playing) {
        (None, Some((index, looping))) => {
            let clip = &bound.clips[index].clip;
            let time = if looping && clip.duration > 0.0 { state.time % f64::from(clip.duration) } else { state.time };
            clip.compiled(skeleton.rest(), &bound.rest_weights).sample(
                time as f32,
                &mut pose.local,
                &mut state.weights,
            );
        }
        _ => {
            pose.local.clone_from(skeleton.rest());
            state.weights.copy_from_slice(&bound.rest_weights);
            for (joint, given) in
                skeleton.joints().filter_map(|joint| Some((joint, outside?.get(skeleton.node(joint))?)))
            {
                let given = Trs::from_plain(given);
                if given.is_finite() {
                    pose.local.set(joint, &given);
                }
            }
        }
    }
    pose.refresh_all(skeleton);
}

/// Steps everything that has state, once, from the base pose.
fn advance(bound: &Bound, state: &mut State, pose: &Posed, inputs: &Inputs, dt: f32) {
    state.holds.iter_mut().for_each(|hold| hold.weight.step(dt));
    for grip in &mut state.grips {
        grip.weight.step(dt);
        grip.second_weight.step(dt);
    }
    let look = inputs.look.map(|(point, weight)| (inputs.model_from_world.transform_point3a(point), weight));
    let at = TorsoPose { torso: &bound.torso, skeleton: &bound.skeleton, pose };
    bound.gaze.advance(at, &mut state.gaze, look.filter(|(point, _)| point.is_finite()), dt);
    contact::advance(bound, state, pose, inputs, dt);
}

fn stages(bound: &Bound, state: &mut State, pose: &mut Posed, inputs: &Inputs, scratch: &mut Scratch) {
    let (skeleton, torso) = (&*bound.skeleton, &bound.torso);
    state.holds.iter_mut().for_each(|hold| hold.point = None);
    let holding = bound.hold.enabled && state.holds.iter().any(|hold| hold.limb.is_some() && hold.weight.value > 0.0);
    scratch.fit(bound, state, pose);
    if holding {
        scratch.reference.clone_from(pose);
    }
    for stage in 0..=LAST_STAGE {
        match stage {
            GAZE_STAGE => bound.gaze.turn_body(torso, skeleton, pose, &state.gaze),
            TEXTURE_STAGE => breathe_and_sway(&bound.texture, torso, skeleton, pose, state.clock),
            EYES_STAGE => bound.gaze.turn_eyes(torso, skeleton, pose, &state.gaze),
            _ => {}
        }
        if ![bound.hold.stage, bound.reach.stage, bound.grips.stage, bound.contact.stage].contains(&stage) {
            continue;
        }
        let mut steps = Steps { bound, state, inputs, stage, aims: &mut scratch.aims };
        if holding && stage < bound.hold.stage {
            steps.run(&mut scratch.reference, None);
        }
        steps.run(pose, (holding && stage == bound.hold.stage).then_some(&scratch.reference));
    }
}
