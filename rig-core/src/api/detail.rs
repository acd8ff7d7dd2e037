//! A game's calls on the level of detail.

use super::instance::Instance;
use crate::frame::{Detail, Level, Skipping};

impl Instance {
    /// Makes the character cheaper to update, or whole again. The change fades over a quarter of a second for each level;
    /// before the first update, or with [`skip_easing`](Self::skip_easing), it is made at once. It may be called in every
    /// frame. The first change to [`Detail::Distant`] allocates.
    ///
    /// Actions, their markers and their root motion keep exact time at every level. Frames are skipped only by
    /// [`update`](Self::update): with a pose or a stage of the game's own, each is solved.
    pub fn set_detail(&mut self, detail: Detail) {
        let state = &mut self.state;
        if detail == Detail::Distant && state.detail.skipping.is_none() {
            state.detail.skipping = Some(Box::new(Skipping::new(&state.pose, &state.weights)));
            state.actions.mixer.make_room_to_look_ahead();
        }
        state.detail.wanted = Level::at(detail);
        if state.clock == 0.0 {
            state.arrive_at_detail(&self.solver.0);
        }
    }

    /// The level that was last set. It starts at [`Detail::Full`].
    pub fn detail(&self) -> Detail {
        self.state.detail.wanted()
    }
}
