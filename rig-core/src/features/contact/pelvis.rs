//! The height of the pelvis over uneven ground.
//!
//! It must be low enough for the lowest foot. That foot changes as one leg swings past the other, just when the other
//! is straightest, and there a millimetre at the hip is several at the knee. So the height is eased, upwards by trailing
//! the ground and downwards by setting off ahead of it.

use glam::{Affine3A, Vec3A};
use serde::{Deserialize, Serialize};

use super::ground::Footing;
use crate::api::Inputs;
use crate::solve::Eased;

/// How long the pelvis takes to arrive.
const SECONDS: f32 = 0.2;
/// How far ahead it looks at falling ground. The ease trails by two fifths of its time, and this is a little more, so
/// that the pelvis is down before a leg runs out.
const LEAD_SECONDS: f32 = 0.55 * SECONDS;
/// The most that it is from the lowest ground, as a fraction of the leg.
const MAX_LAG: f32 = 0.3;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Pelvis {
    /// `None` with no ground.
    height: Option<Height>,
    /// How far that height is over the lowest ground under the feet.
    pub offset: f32,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Height {
    /// Over the pelvis's height in the clip.
    eased: Eased<f32>,
    /// Where the root was, in world space.
    root: Vec3A,
}

/// The ground under all of the feet, as heights over the clip's floor. Neither is above zero.
#[derive(Clone, Copy, Debug, Default)]
pub struct Lowest {
    now: f32,
    soon: f32,
}

impl Lowest {
    /// `room` is from [`crate::features::contact::ground::GroundJob::room`].
    pub fn with(self, footing: &Footing, room: f32) -> Self {
        let soon = room + footing.climb.min(0.0) * LEAD_SECONDS;
        Self { now: self.now.min(footing.rise()), soon: self.soon.min(soon) }
    }
}

impl Pelvis {
    pub fn ride(&mut self, motion: &Affine3A) {
        if let Some(height) = &mut self.height {
            height.root = motion.transform_point3a(height.root);
        }
    }

    /// `up` is in model space, and `length` is the leg's.
    pub fn advance(&mut self, lowest: Lowest, inputs: &Inputs, up: Vec3A, length: f32, dt: f32) {
        let root = inputs.world_from_model.translation;
        let limit = MAX_LAG * length;
        let Height { eased: mut height, root: last } =
            self.height.unwrap_or(Height { eased: Eased::at(lowest.now), root });
        height.value -= inputs.model_from_world.transform_vector3a(root - last).dot(up);
        self.offset = (height.step(lowest.soon, SECONDS, dt) - lowest.now).max(-limit).min(limit);
        height.value = lowest.now + self.offset;
        self.height = Some(Height { eased: height, root });
    }
}
