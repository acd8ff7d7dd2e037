//! The gestures that every humanoid has. They are described for a left arm: X outwards, Y up and Z forward.

use std::f32::consts::TAU;

use glam::{Vec3A, vec3a};

use crate::features::pointing::{ArmShape, Fingers};
use crate::model::math::smoothstep;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stock {
    Wave,
    /// From 0, tentative, to 1, emphatic.
    Chop(f32),
}

/// The forearm held out in front, with the palm inwards.
const READY: ArmShape = ArmShape {
    upper: vec3a(0.26, -1.0, 0.16),
    lower: vec3a(-0.05, 0.02, 1.0),
    along: vec3a(0.0, 0.0, 1.0),
    palm: vec3a(-1.0, 0.2, 0.0),
};

impl Stock {
    /// Each gesture's name for the right arm, and its channels.
    pub const ALL: [(&str, &[Self]); 2] = [("wave", &[Self::Wave]), ("chop", &[Self::Chop(0.0), Self::Chop(1.0)])];

    pub fn stage_seconds(self) -> [f32; 3] {
        match self {
            Self::Wave => [0.6, 0.56, 0.65],
            Self::Chop(_) => [0.4, 0.56, 0.45],
        }
    }

    /// `progress` counts the stages, from 0 to 3.
    pub fn shape(self, progress: f32) -> (ArmShape, Fingers) {
        let raised = smoothstep(0.0, 1.0, progress) * smoothstep(3.0, 2.0, progress);
        match self {
            Self::Wave => {
                // The hand trails the forearm, and the forearm the elbow.
                let flap = |lag: f32| raised * raised * (TAU * (progress - lag)).sin();
                let up = ArmShape {
                    upper: vec3a(0.8, -0.45 + 0.04 * flap(-0.08), 0.42),
                    lower: vec3a(0.16 + 0.3 * flap(0.0), 1.0, 0.3),
                    along: vec3a(0.14 + 0.55 * flap(0.1), 1.0, 0.14),
                    palm: vec3a(-0.2, 0.0, 1.0),
                };
                (READY.lerp(up, raised), Fingers::Spread)
            }
            Self::Chop(force) => {
                // A slow lift, a quick stroke that goes a little too far, and a rest.
                let beat = |lag: f32| {
                    let at = (progress - 1.0).clamp(0.0, 1.0) - lag;
                    smoothstep(0.0, 0.5, at) - 1.15 * smoothstep(0.52, 0.74, at) + 0.15 * smoothstep(0.74, 0.94, at)
                };
                let pitched = |side: f32, angle: f32| Vec3A::new(side, angle.sin(), angle.cos());
                let size = 0.3 + 0.75 * force;
                let shape = ArmShape {
                    upper: READY.upper + Vec3A::Z * (0.3 * force * raised + 0.55 * force * beat(0.0)),
                    lower: pitched(READY.lower.x, size * beat(0.0)),
                    along: pitched(0.0, 1.3 * size * beat(0.04)),
                    ..READY
                };
                (shape, Fingers::Flat)
            }
        }
    }
}
