//! Keeps a clip's markers on their frames while the clip is edited.

use rigsmith_core::internal::document::ClipEdit;
use rigsmith_core::internal::events::ClipMarker;

use super::open::Project;
use crate::clip_tools::speed_of;

impl Project {
    /// One that a trim cuts off is kept, so that it is back when the trim is.
    pub(super) fn retime_markers(&mut self, clip: &str, old: &ClipEdit, new: &ClipEdit) {
        for marker in self.rig.events.markers.get_mut(clip).into_iter().flatten() {
            let in_take = old.start.max(0.0) + marker.time * speed_of(old);
            marker.time = (in_take - new.start.max(0.0)) / speed_of(new);
        }
    }

    /// Gives `to` those of `from`'s markers that are wanted, in place of its own.
    pub(super) fn copy_markers(&mut self, from: &str, to: &str, is_wanted: impl Fn(&ClipMarker) -> bool) {
        let all = &mut self.rig.events.markers;
        let copies: Vec<_> = all.get(from).into_iter().flatten().filter(|marker| is_wanted(marker)).cloned().collect();
        if copies.is_empty() {
            all.remove(to);
        } else {
            all.insert(to.to_owned(), copies);
        }
    }
}
