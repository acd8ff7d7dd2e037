//! Playing on for a moment to sample what is to come, and going back.

use super::{BoundActions, CrossFade, Mixer};
use crate::features::actions::sample::Sample;

/// With `earlier_times` and `earlier_parameters`, all that integrating changes.
#[derive(Clone, Copy)]
pub(super) struct Bookmark {
    fade: CrossFade,
    inertia_elapsed: f32,
}

impl Mixer {
    /// It must come before any look ahead.
    pub fn make_room_to_look_ahead(&mut self) {
        self.earlier_parameters.clone_from(&self.parameters);
        self.earlier_times.resize(self.times.len(), 0.0);
    }

    pub(super) fn bookmark(&mut self) -> Bookmark {
        self.earlier_times.copy_from_slice(&self.times);
        self.earlier_parameters.copy_from_slice(&self.parameters);
        Bookmark { fade: self.fade, inertia_elapsed: self.inertia.elapsed }
    }

    pub(super) fn return_to(&mut self, bookmark: Bookmark) {
        self.times.copy_from_slice(&self.earlier_times);
        self.parameters.copy_from_slice(&self.earlier_parameters);
        self.fade = bookmark.fade;
        self.inertia.elapsed = bookmark.inertia_elapsed;
    }

    /// The mix as it will be after some seconds. An action that ends before then stays on its last frame.
    pub fn sample_ahead(
        &mut self,
        actions: &BoundActions,
        seconds: f32,
        may_loop: bool,
        out: &mut Sample,
        spares: &mut [Sample],
    ) {
        let bookmark = self.bookmark();
        let root_motion = self.integrate(actions, seconds);
        self.coast(root_motion, seconds);
        self.sample(actions, may_loop, out, spares);
        self.return_to(bookmark);
    }
}
