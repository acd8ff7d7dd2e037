//! Reports each foot as it comes down and as it lifts: as it is placed, or else as the gait has it.

use crate::frame::{Frame, State};
use crate::model::Posed;

pub fn hear_feet(&Frame { bound, time, .. }: &Frame, state: &mut State, _: &Posed) {
    if !bound.events.feet {
        return;
    }
    for (index, (leg, foot)) in bound.gait.legs.iter().zip(&state.gait.feet).enumerate() {
        let placed = bound.placement.legs.iter().position(|&placed| placed == index);
        let is_down = placed.and_then(|placed| state.placement.is_planted(placed)).unwrap_or(foot.is_down());
        let was_down = state.events.feet_down[index].replace(is_down);
        // A cut is no step.
        if was_down == Some(!is_down) && time.ease_dt.is_finite() {
            state.events.push_foot(leg.slot, is_down);
        }
    }
}
