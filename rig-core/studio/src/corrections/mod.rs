//! Hand-keyed corrections: an additive layer of keys on one clip.
//!
//! A [`Layer`] blends the keys into the offsets of one moment, a [`Corrector`] poses the body by those, and a
//! [`CorrectedClip`] puts the two on a clip, to be sampled, keyed or baked.

mod bake;
mod corrector;
mod keying;
mod layer;
mod parts;
mod saved_pose;

use std::sync::Arc;

use rigsmith_core::internal::document::CorrectionKey;
use rigsmith_core::internal::model::{Clip, Posed};

pub use self::corrector::Corrector;
pub use self::keying::{Adjustment, adjust_carried};
pub use self::layer::Layer;
use self::layer::{Offset, Offsets};
pub use self::parts::{BodyLimb, Target, mirrored_key};
pub use self::saved_pose::{POSE_SECONDS, mirrored_pose, pose_as_clip, saved_pose};

/// Frames a second at which keys are set and counted.
pub const FRAME_RATE: f32 = 30.0;

/// A clip with a layer of keys on it. One frame of it costs the same however long the clip is.
#[derive(Clone)]
pub struct CorrectedClip {
    pub corrector: Arc<Corrector>,
    /// Before any correction.
    pub base: Arc<Clip>,
    pub layer: Layer,
    /// For each key that is a pin, the frame that it pins its limb in.
    pinned_frames: Vec<Option<Posed>>,
}

impl CorrectedClip {
    pub fn new(corrector: Arc<Corrector>, base: Arc<Clip>, keys: Vec<CorrectionKey>) -> Self {
        let layer = Layer::new(keys, base.duration, |key| corrector.target_of(key));
        let mut clip = Self { corrector, base, layer, pinned_frames: Vec::new() };
        let pinned_frame = |key: &CorrectionKey| key.pin.then(|| clip.pose(key.time));
        clip.pinned_frames = clip.layer.keys().iter().map(pinned_frame).collect();
        clip
    }

    pub fn with_keys(&self, keys: Vec<CorrectionKey>) -> Self {
        Self::new(self.corrector.clone(), self.base.clone(), keys)
    }

    pub fn base_pose(&self, time: f32) -> Posed {
        self.corrector.figure().character.pose_at(&self.base, time)
    }

    pub fn pose(&self, time: f32) -> Posed {
        self.corrected(self.base_pose(time), time)
    }

    fn corrected(&self, mut pose: Posed, time: f32) -> Posed {
        let mut offsets = Offsets::default();
        for (index, target, weight) in self.layer.active(time) {
            let key = &self.layer.keys()[index];
            match (target, self.pinned_frames.get(index)) {
                (Target::Pose, _) => saved_pose::blend_in(&self.corrector, &mut pose, &key.pose, weight),
                (Target::End(limb), Some(Some(frame))) => {
                    offsets.pins.push(layer::Pin { limb, frame, offset: Offset::of(key), weight })
                }
                _ if key.pin => {}
                _ => offsets.add(target, Offset::of(key), weight),
            }
        }
        self.corrector.apply(&mut pose, &offsets);
        pose
    }
}
