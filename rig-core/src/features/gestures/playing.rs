//! Gestures: motions of some joints, laid over the pose in three stages.

use glam::{Quat, Vec3A};
use serde::{Deserialize, Serialize};

use super::settings::MAX_CHANNELS;
use super::stock::Stock;
use crate::features::actions::{ClipBank, Sample};
use crate::features::pointing::Arm;
use crate::frame::BothPoses;
use crate::model::math::smoothstep;
use crate::model::{JointMask, JointRange, PerSide, Side, Sided};
use crate::solve::Ramp;

/// The most gestures at once. One more takes the place of the oldest.
const MAX_PLAYING: usize = 4;

pub struct BoundGesture {
    pub name: String,
    pub mask: JointMask,
    /// It has the mask's joints and all that they carry.
    pub moved: JointRange,
    pub additive: bool,
    pub fade_seconds: f32,
    pub channels: Vec<BoundChannel>,
}

#[derive(Clone, Copy, Debug)]
pub struct BoundChannel {
    pub source: GestureSource,
    /// Until a game sets another.
    pub weight: f32,
}

#[derive(Clone, Copy, Debug)]
pub enum GestureSource {
    /// A clip, and the times at which its stages start and the last ends.
    Clip { clip: usize, times: [f32; 4] },
    /// With the side of the arm.
    Stock(Stock, Side),
}

impl GestureSource {
    fn stage_seconds(self) -> [f32; 3] {
        match self {
            Self::Clip { times, .. } => std::array::from_fn(|stage| times[stage + 1] - times[stage]),
            Self::Stock(stock, _) => stock.stage_seconds(),
        }
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Playing {
    gesture: usize,
    /// From 0 to 2.
    stage: usize,
    /// How much of the stage is done.
    part: f32,
    /// How many times stage 2 has yet to begin.
    repeats: u32,
    seconds: f32,
    /// It falls when the gesture is started again, so that the new one takes over without a jump.
    presence: Ramp,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Gestures {
    /// Oldest first.
    pub playing: [Option<Playing>; MAX_PLAYING],
    /// For each of the rig's gestures.
    pub channel_weights: Vec<[Ramp; MAX_CHANNELS]>,
    /// Whether any of those may be on its way to a new value.
    pub are_weights_moving: bool,
}

/// What gestures are made of.
#[derive(Clone, Copy)]
pub struct Repertoire<'a> {
    pub gestures: &'a [BoundGesture],
    pub bank: &'a ClipBank,
    pub arms: &'a PerSide<Option<Arm>>,
    /// The body's frame at rest.
    pub frame: Quat,
}

impl BoundGesture {
    /// The length of each stage: the mean of the channels', by their weights.
    pub fn stage_seconds(&self, weights: &[Ramp; MAX_CHANNELS]) -> [f32; 3] {
        let parts = self.channels.iter().zip(weights).map(|(channel, weight)| (channel.source, weight.value + 1e-9));
        let (sum, total) = parts.fold((Vec3A::ZERO, 0.0), |(sum, total), (source, weight)| {
            (sum + Vec3A::from(source.stage_seconds()) * weight, total + weight)
        });
        (sum / total).to_array()
    }
}

impl Playing {
    fn seconds_left(&self, lengths: [f32; 3]) -> f32 {
        let later = if self.stage < 2 { self.repeats as f32 * lengths[1] + lengths[2] } else { 0.0 };
        (1.0 - self.part) * lengths[self.stage] + later
    }

    /// False once it is over.
    fn advance(&mut self, lengths: [f32; 3], mut dt: f32) -> bool {
        self.seconds += dt;
        loop {
            let left = (1.0 - self.part) * lengths[self.stage];
            if dt < left {
                self.part += dt / lengths[self.stage];
                return true;
            }
            if self.stage == 2 {
                return false;
            }
            dt -= left;
            self.part = 0.0;
            // The repeats that fit wholly in the time that is left.
            let skipped = if lengths[1] > 0.0 { ((dt / lengths[1]) as u32).min(self.repeats) } else { self.repeats };
            dt = (dt - skipped as f32 * lengths[1]).max(0.0);
            self.repeats -= skipped;
            self.stage = if self.repeats > 0 { 1 } else { 2 };
            self.repeats = self.repeats.saturating_sub(1);
        }
    }
}

impl Gestures {
    pub fn new(gestures: &[BoundGesture]) -> Self {
        let weights = |gesture: &BoundGesture| {
            std::array::from_fn(|i| Ramp::at(gesture.channels.get(i).map_or(0.0, |channel| channel.weight)))
        };
        let channel_weights = gestures.iter().map(weights).collect();
        Self { playing: [None; MAX_PLAYING], channel_weights, are_weights_moving: false }
    }

    pub fn is_playing(&self) -> bool {
        self.playing.iter().any(Option::is_some)
    }

    pub fn start(&mut self, gestures: &[BoundGesture], gesture: usize, repeats: u32) {
        let again = self.playing.iter_mut().flatten().filter(|old| old.gesture == gesture);
        again.for_each(|old| old.presence.go_to(0.0, 2.0 * gestures[gesture].fade_seconds));
        let freed = self.playing.iter().position(Option::is_none).unwrap_or(0);
        self.playing[freed..].rotate_left(1);
        self.playing[MAX_PLAYING - 1] =
            Some(Playing { gesture, stage: 0, part: 0.0, repeats, seconds: 0.0, presence: Ramp::at(1.0) });
    }

    /// Goes on to stage 3 as soon as that leaves time to fade out.
    pub fn finish(&mut self, gestures: &[BoundGesture], gesture: usize) {
        let lengths = gestures[gesture].stage_seconds(&self.channel_weights[gesture]);
        for playing in self.playing.iter_mut().flatten().filter(|playing| playing.gesture == gesture) {
            let is_short = Playing { repeats: 0, ..*playing }.seconds_left(lengths) < gestures[gesture].fade_seconds;
            playing.repeats = playing.repeats.min(u32::from(is_short));
        }
    }

    /// From 1 to 3.
    pub fn stage(&self, gesture: usize) -> Option<u8> {
        self.playing.iter().flatten().rfind(|playing| playing.gesture == gesture).map(|playing| playing.stage as u8 + 1)
    }

    /// Time passes by `dt`, and weights change by `ease_dt`.
    pub fn advance(&mut self, gestures: &[BoundGesture], dt: f32, ease_dt: f32) {
        self.move_weights(0.5 * ease_dt);
        for slot in &mut self.playing {
            slot.take_if(|playing| {
                playing.presence.step(ease_dt);
                let lengths = gestures[playing.gesture].stage_seconds(&self.channel_weights[playing.gesture]);
                !playing.advance(lengths, dt) || playing.presence.value <= 0.0
            });
        }
        self.move_weights(0.5 * ease_dt);
    }

    fn move_weights(&mut self, dt: f32) {
        if self.are_weights_moving {
            let weights = self.channel_weights.as_flattened_mut();
            weights.iter_mut().for_each(|weight| weight.step(dt));
            self.are_weights_moving = weights.iter().any(|weight| weight.value != weight.target);
        }
    }

    /// Lays the gestures over the poses. It needs three spares.
    pub fn apply(&self, from: Repertoire, mut poses: BothPoses, spares: &mut [Sample]) {
        let [now, first, spares @ ..] = spares else { return };
        for playing in self.playing.iter().flatten() {
            let gesture = &from.gestures[playing.gesture];
            let weights = &self.channel_weights[playing.gesture];
            let channels =
                || gesture.channels.iter().zip(weights).map(|(channel, weight)| (channel.source, weight.value));
            let faded = |seconds: f32| smoothstep(0.0, gesture.fade_seconds.max(1e-6), seconds);
            let amount = channels().map(|(_, weight)| weight).sum::<f32>().min(1.0)
                * faded(playing.seconds)
                * faded(playing.seconds_left(gesture.stage_seconds(weights)))
                * smoothstep(0.0, 1.0, playing.presence.value);
            if amount <= 0.0 {
                continue;
            }
            now.mix(channels(), spares, |source, out, _| from.sample(source, playing.stage, playing.part, out));
            if gesture.additive {
                first.mix(channels(), spares, |source, out, _| from.sample(source, 0, 0.0, out));
            }
            for pose in poses.iter_mut().flatten() {
                if gesture.additive {
                    pose.local.add_difference(&now.pose, &first.pose, &gesture.mask, amount);
                } else {
                    pose.local.blend_masked(&now.pose, &gesture.mask, amount);
                }
                pose.refresh_range(&from.bank.skeleton, gesture.moved.clone());
            }
        }
    }
}

impl Repertoire<'_> {
    fn sample(&self, source: GestureSource, stage: usize, part: f32, out: &mut Sample) {
        match source {
            GestureSource::Clip { clip, times } => {
                out.of_clip(self.bank, clip, times[stage] + (times[stage + 1] - times[stage]) * part);
            }
            GestureSource::Stock(stock, side) => {
                out.rest(self.bank);
                let Some(arm) = &self.arms[side] else { return };
                let (shape, fingers) = stock.shape(stage as f32 + part);
                let shape = shape.map(|direction| self.frame * (direction * Vec3A::new(arm.side.sign(), 1.0, 1.0)));
                arm.write(&self.bank.skeleton, &shape, fingers, &mut out.pose);
            }
        }
    }
}
