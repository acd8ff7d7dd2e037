use super::settings::MotionTexture;
use crate::frame::{Binder, Bound, Edit, Feature, State};
use crate::model::{JointId, hash};

/// Cycles a second of the waves that make up a sway. No two share a period, so it does not repeat.
const SWAY_RATES: [f64; 3] = [0.071, 0.131, 0.233];

pub struct BoundTexture {
    pub settings: MotionTexture,
    /// For each rate of the sway: its wave about each axis, and then the breath's.
    pub waves: [[Wave; 4]; 3],
}

#[derive(Clone, Copy)]
pub struct Wave {
    /// Cycles a second.
    pub rate: f64,
    /// In cycles.
    pub phase: f64,
}

impl BoundTexture {
    pub fn bind(binder: &mut Binder) -> Self {
        let settings = binder.rig.motion.texture.clone();
        let breath = Wave { rate: f64::from(settings.breaths_per_minute) / 60.0, phase: hash(settings.seed, 0) };
        let waves = std::array::from_fn(|index| {
            let about =
                |axis: u32| Wave { rate: SWAY_RATES[index], phase: hash(settings.seed, 1 + 3 * axis + index as u32) };
            [about(0), about(1), about(2), breath]
        });
        Self { settings, waves }
    }
}

impl Feature for BoundTexture {
    type State = ();

    fn start(&self) {}

    fn reads(&self, bound: &Bound) -> Vec<JointId> {
        bound.torso.joints.iter().map(|link| link.joint).collect()
    }

    /// It follows the clock alone.
    fn carry_over(_: &Edit, _: &mut State) {}
}
