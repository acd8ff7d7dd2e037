//! What the clips that are playing will do with each foot.

use glam::Vec3A;
use serde::{Deserialize, Serialize};

use super::swing::Swing;
use crate::features::actions::{BoundActions, Mixer, WalkingClip};

/// How many walking clips are heard at once. The faintest of more is left out.
const MAX_WALKS: usize = 6;
/// A clip whose foot lands further than this share of a cycle from the strongest clip's is out of step with it.
const IN_STEP: f32 = 0.25;

/// A foot's swing that is under way, or else its next. Times are at a cadence of 1.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Forecast {
    pub seconds_to_landing: f32,
    pub swing: Swing,
}

impl Forecast {
    /// Not above 0 while it swings.
    pub fn seconds_to_lift_off(&self) -> f32 {
        self.seconds_to_landing - self.swing.seconds
    }
}

/// At which a mix of clips travels at a cadence of 1, in model space. Zero unless the actions were bound with a gait.
pub fn walking_velocity(actions: &BoundActions, mixer: &Mixer) -> Vec3A {
    Walks::of(actions, mixer).velocity()
}

/// The walking clips of a mix.
#[derive(Default)]
pub struct Walks<'a> {
    walks: [Option<WalkingClip<'a>>; MAX_WALKS],
}

impl<'a> Walks<'a> {
    pub fn of(actions: &'a BoundActions, mixer: &Mixer) -> Self {
        let mut walks = Self::default();
        mixer.visit_walks(actions, |clip| {
            let weight = |walk: &Option<WalkingClip>| walk.map_or(0.0, |walk| walk.weight);
            let faintest = walks.walks.iter_mut().min_by(|a, b| weight(a).total_cmp(&weight(b)));
            if let Some(faintest) = faintest.filter(|faintest| weight(faintest) < clip.weight) {
                *faintest = Some(clip);
            }
        });
        walks
    }

    fn iter(&self) -> impl Iterator<Item = &WalkingClip<'a>> {
        self.walks.iter().flatten()
    }

    /// How much of the mix walks forwards in time.
    pub fn weight(&self) -> f32 {
        self.iter().filter(|walk| walk.rate > 0.0).map(|walk| walk.weight).sum()
    }

    /// At which the mix travels, in model space.
    pub fn velocity(&self) -> Vec3A {
        self.iter().map(|walk| walk.strides.travel * (walk.rate * walk.weight)).sum()
    }

    /// The mean of the clips that are in step with the strongest.
    pub fn forecast(&self, leg: usize) -> Option<Forecast> {
        let lead = self.iter().max_by(|a, b| a.weight.total_cmp(&b.weight))?;
        let mut mean = lead.forecast(leg)?;
        let (lead_landing, mut total) = (mean.seconds_to_landing, lead.weight);
        for walk in self.iter().filter(|&walk| !std::ptr::eq(walk, lead)) {
            let Some(Forecast { seconds_to_landing, swing }) = walk.forecast(leg) else { continue };
            let cycles = (seconds_to_landing - lead_landing) / swing.cycle_seconds;
            let apart = cycles - cycles.round();
            if apart.abs() < IN_STEP {
                total += walk.weight;
                let landing = lead_landing + apart * swing.cycle_seconds;
                mean.seconds_to_landing += (landing - mean.seconds_to_landing) * walk.weight / total;
                mean.swing.blend(&swing, walk.weight / total);
            }
        }
        if mean.seconds_to_landing <= 0.0 {
            mean.seconds_to_landing += mean.swing.cycle_seconds;
        }
        Some(mean)
    }
}

impl WalkingClip<'_> {
    fn forecast(&self, leg: usize) -> Option<Forecast> {
        /// A clip that plays slower than this has stopped.
        const LEAST_SPEED: f32 = 1e-3;
        let (plays, swing) = self.strides.next_landing(leg, self.plays).filter(|_| self.speed > LEAST_SPEED)?;
        Some(Forecast {
            seconds_to_landing: plays / self.rate,
            swing: Swing {
                seconds: swing.seconds / self.speed,
                cycle_seconds: swing.cycle_seconds / self.speed,
                ..*swing
            },
        })
    }
}
