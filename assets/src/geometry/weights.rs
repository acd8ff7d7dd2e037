//! How one vertex is bound to the skeleton.

use crate::skeleton::{Joint, Side};

/// Up to four joints, heaviest first, whose weights sum to one.
#[derive(Clone, Copy, Debug)]
pub struct Weights(pub [(Joint, f32); 4]);

/// A smaller share of a joint moves nothing visibly.
const NEGLIGIBLE: f32 = 1e-3;

impl Weights {
    pub fn rigid(joint: Joint) -> Self {
        Self([(joint, 1.0), (0, 0.0), (0, 0.0), (0, 0.0)])
    }

    /// Hands `share` (0 to 1) of the vertex to a joint that it does not have yet. A fifth joint displaces the lightest.
    pub fn blend(self, joint: Joint, share: f32) -> Self {
        let [a, b, c, d] = self.0.map(|(joint, weight)| (joint, weight * (1.0 - share)));
        let mut all = [a, b, c, d, (joint, share)].map(|entry| if entry.1 < NEGLIGIBLE { (0, 0.0) } else { entry });
        all.sort_by(|a, b| b.1.total_cmp(&a.1));
        let [kept @ .., _] = all;
        let total: f32 = kept.iter().map(|entry| entry.1).sum();
        Self(kept.map(|(joint, weight)| (joint, weight / total)))
    }

    /// The same binding with left joints moved to `side`.
    pub fn on(self, side: Side) -> Self {
        Self(self.0.map(|(joint, weight)| (side.of(joint), weight)))
    }
}
