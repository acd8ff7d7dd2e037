//! The rows of the schedule for gestures, nods and shakes.

use super::playing::Repertoire;
use crate::frame::{Frame, State, Work};
use crate::model::Posed;

pub fn advance(&Frame { bound, time, .. }: &Frame, state: &mut State, _: &Posed) {
    state.gestures.player.advance(&bound.gestures.all, time.dt, time.ease_dt);
    state.gestures.nods.advance(time.dt);
}

pub fn apply(&Frame { bound, .. }: &Frame, state: &State, pose: &mut Posed, work: &mut Work) {
    if state.gestures.player.is_playing() {
        let repertoire = Repertoire {
            gestures: &bound.gestures.all,
            bank: &bound.actions.bank,
            arms: &bound.pointing.arms,
            frame: bound.torso.frame,
        };
        state.gestures.player.apply(repertoire, &mut pose.local, &mut work.spares);
        pose.refresh_all(&bound.skeleton);
    }
}

pub fn apply_nods(&Frame { bound, .. }: &Frame, state: &State, pose: &mut Posed, _: &mut Work) {
    state.gestures.nods.apply(&bound.torso, &bound.skeleton, pose);
}
