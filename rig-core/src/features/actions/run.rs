//! The actions' rows of the schedule.

use glam::{Vec4, Vec4Swizzles};

use super::root_motion::RootMotion;
use super::sample::Sample;
use crate::features::carry;
use crate::frame::{Frame, Smoothed, State, Work, angles_of};
use crate::model::{Posed, Trs};

/// Advances the action, unless the game has a pose of its own.
pub fn advance(frame: &Frame, state: &mut State, _: &mut Posed, work: &mut Work) {
    let actions = &frame.bound.actions;
    let State { actions: state, events, .. } = state;
    if !state.applies_root_motion {
        state.root_motion = RootMotion::default();
    }
    if frame.time.ease_dt > frame.time.dt {
        state.mixer.settle();
    }
    if frame.game_pose.is_none() {
        let mut listen = |passage| events.hear(&frame.bound.events, passage);
        let moved = state.mixer.advance(actions, frame.time.dt, &mut work.spares, &mut listen);
        if moved != RootMotion::default() {
            state.root_motion = state.root_motion.then(moved, actions.bank.up);
        }
    }
}

pub fn advance_aim(&Frame { bound, inputs, time, .. }: &Frame, state: &mut State, _: &Posed) {
    if state.actions.aim_target.is_none() && state.actions.aim.value() == Vec4::ZERO {
        return;
    }
    let origin = state.actions.aim_origin(&bound.actions).or_else(|| carry::aim_origin(bound, state));
    let state = &mut state.actions;
    if origin.is_none() {
        // An aim ends when neither the action nor a prop aims.
        state.aim_target = None;
    }
    let target = state.aim_target.map(|target| (target, 1.0));
    let span = origin.and_then(|origin| Some(inputs.resolve(target, bound, origin)?.point - origin));
    let wanted = span.map(|span| angles_of(bound.torso.frame.inverse() * span)).unwrap_or_default();
    let aim = state.aim.step(wanted.extend(0.0).extend(0.0), state.aim_pace, time.ease_dt);
    if span.is_none() && state.aim.has_arrived() {
        state.aim = Smoothed::default();
    }
    state.mixer.aim = aim.xy().map(f32::to_degrees);
}

/// The source pose and the shapes' weights: the action's, or the game's.
pub fn sample(frame: &Frame, state: &mut State, pose: &mut Posed, work: &mut Work) {
    let &Frame { bound, game_pose, game_weights, .. } = frame;
    let mut sample = Sample { pose: std::mem::take(&mut pose.local), weights: std::mem::take(&mut state.weights) };
    if game_pose.is_none() && state.stages.shows_source() {
        let may_loop = state.actions.playing.is_none_or(|playing| playing.may_loop);
        let mixer = &mut state.actions.mixer;
        if frame.ahead > 0.0 {
            mixer.sample_ahead(&bound.actions, frame.ahead, may_loop, &mut sample, &mut work.spares);
        } else {
            mixer.sample(&bound.actions, may_loop, &mut sample, &mut work.spares);
        }
    } else {
        sample.rest(&bound.actions.bank);
        sample.weights.iter_mut().zip(game_weights).for_each(|(weight, given)| *weight = *given);
        for (bone, given) in game_pose.into_iter().flatten().enumerate() {
            let given = Trs::from_plain(given);
            if let Some(joint) = bound.joint_of_bone(bone)
                && given.is_finite()
            {
                sample.pose.set(joint, &given);
            }
        }
    }
    pose.local = sample.pose;
    state.weights = sample.weights;
    pose.refresh_all(&bound.skeleton);
}
