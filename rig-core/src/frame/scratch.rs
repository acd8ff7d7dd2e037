//! What a frame needs only while it runs. It is per thread, so that a crowd's instances stay small.

use std::cell::Cell;

use super::{Bound, LimbGoal, State};
use crate::api::Inputs;
use crate::features::actions::Sample;
use crate::features::contact::Followed;
use crate::features::handling::Winding;
use crate::features::hold::HeldPoint;
use crate::model::{PerSide, Posed};

/// The spare poses that gestures take.
const GESTURE_SPARES: usize = 3;

/// Room for steps to work in. Nothing in it lasts to the next frame.
#[derive(Default)]
pub struct Work {
    pub spares: Vec<Sample>,
    /// For each limb, during one pass of IK.
    pub goals: Vec<Option<LimbGoal>>,
    /// For each contact limb, during one pass of IK.
    pub followed: Vec<Option<Followed>>,
    /// For each of the hold's effectors.
    pub held: Vec<Option<HeldPoint>>,
    /// For each arm that handles a prop.
    pub windings: PerSide<Option<Winding>>,
}

#[derive(Default)]
pub(super) struct Scratch {
    pub work: Work,
    /// The frame without gaze, breath and sway: where holds find their goals.
    pub reference: Posed,
    /// The frame without the step that a change of detail is fading.
    pub unfaded: Unfaded,
    /// The game's inputs, seen from where root motion has taken the model.
    pub inputs: Inputs,
    /// The most joints and shapes that there is room for.
    joints: usize,
    shapes: usize,
}

#[derive(Default)]
pub(super) struct Unfaded {
    pub pose: Posed,
    pub weights: Vec<f32>,
}

thread_local! {
    /// It is taken for the frame, so that a game's stage can update another character.
    static SCRATCH: Cell<Option<Box<Scratch>>> = const { Cell::new(None) };
}

impl Scratch {
    pub fn take_for(bound: &Bound, state: &State) -> Box<Self> {
        let fresh = || Box::new(Self { inputs: Inputs::with_room(), ..Self::default() });
        let mut scratch = SCRATCH.take().unwrap_or_else(fresh);
        let work = &mut scratch.work;
        work.windings = PerSide::default();
        work.goals.resize(bound.limbs.len() + state.added_limbs.len(), None);
        work.followed.resize(bound.contact.limbs.len(), None);
        work.held.clear();
        work.held.resize(state.hold.len(), None);
        let spares = bound.actions.spares.max(GESTURE_SPARES);
        if work.spares.len() < spares || scratch.joints < bound.skeleton.len() || scratch.shapes < bound.shapes.len() {
            scratch.joints = scratch.joints.max(bound.skeleton.len());
            scratch.shapes = scratch.shapes.max(bound.shapes.len());
            scratch.reference.clone_from(&state.pose);
            scratch.unfaded.pose.clone_from(&state.pose);
            scratch.unfaded.weights.resize(scratch.shapes, 0.0);
            work.spares.resize_with(spares.max(work.spares.len()), Sample::default);
            work.spares.iter_mut().for_each(|spare| spare.make_room(scratch.joints, scratch.shapes));
        }
        scratch
    }

    pub fn put_back(self: Box<Self>) {
        SCRATCH.set(Some(self));
    }
}

/// Makes room on this thread for a character's frames, so that none of them has to.
pub fn reserve(bound: &Bound, state: &State) {
    Scratch::take_for(bound, state).put_back();
}

/// Lends that room to a call between frames.
pub fn with_work(bound: &Bound, state: &mut State, job: impl FnOnce(&mut State, &mut Work)) {
    let mut scratch = Scratch::take_for(bound, state);
    job(state, &mut scratch.work);
    scratch.put_back();
}
