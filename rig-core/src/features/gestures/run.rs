//! The rows of the schedule for gestures, nods and shakes.

use super::playing::Repertoire;
use crate::frame::{BothPoses, Frame, State, Work};
use crate::model::Posed;

pub fn advance(&Frame { bound, time, .. }: &Frame, state: &mut State, _: &Posed) {
    state.gestures.player.advance(&bound.gestures.all, time.dt, time.ease_dt);
    state.gestures.nods.advance(time.dt);
}

pub fn apply(&Frame { bound, .. }: &Frame, state: &State, poses: BothPoses, work: &mut Work) {
    if state.gestures.player.is_playing() {
        let repertoire = Repertoire {
            gestures: &bound.gestures.all,
            bank: &bound.actions.bank,
            arms: &bound.pointing.arms,
            frame: bound.torso.frame,
        };
        state.gestures.player.apply(repertoire, poses, &mut work.spares);
    }
}

pub fn apply_nods(&Frame { bound, .. }: &Frame, state: &State, poses: BothPoses, _: &mut Work) {
    state.gestures.nods.apply(&bound.torso, &bound.skeleton, poses);
}
