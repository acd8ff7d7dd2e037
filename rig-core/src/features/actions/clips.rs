//! The clips that trees play, and what is measured of each: its steps, and the way that it travels.

use std::f32::consts::{PI, TAU};
use std::sync::{Arc, OnceLock};

use glam::{Affine3A, Vec2, Vec3A};

use super::root_motion::RootMotion;
use crate::model::math::{axis_angle, inverse, reject, to_local, turn_between, twist_about};
use crate::model::{Clip, CompiledClip, Humanoid, Pose, Posed, Role, SIDES, Skeleton, Trs};

/// How many times a clip is sampled to measure it.
const SAMPLES: usize = 96;
/// The most strides that a looping gait is taken to have.
const MAX_STRIDES: usize = 6;
/// Feet that take turns to rise by less than this much of the skeleton's size are not walking.
const LEAST_LIFT: f32 = 0.008;

#[derive(Clone, Copy, Debug)]
pub struct Gait {
    /// How many strides the clip has.
    pub strides: f64,
    /// How far into a stride the clip starts. A stride starts with the left foot at the top of its swing.
    pub phase: f64,
}

#[derive(Clone, Debug)]
pub struct ClipFacts {
    pub gait: Option<Gait>,
    /// Between the shoulders in the first frame.
    pub shoulders: Vec3A,
    /// At even steps over the clip. Empty for one that ends where it starts.
    path: Vec<RootMotion>,
    /// The highest joints that the clip moves, each with its parent's matrix, which is constant.
    tops: Vec<(usize, Affine3A)>,
}

/// Clips are compiled and measured when they are first played, since a rig may have hundreds that never are.
pub struct ClipBank {
    pub skeleton: Arc<Skeleton>,
    pub rest_weights: Vec<f32>,
    pub up: Vec3A,
    clips: Vec<(Arc<Clip>, OnceLock<ClipFacts>)>,
    hips: Option<usize>,
    feet: Vec<usize>,
    arms: Vec<usize>,
}

impl ClipBank {
    /// `feet` starts with a left one and a right one, where there are any.
    pub fn new(
        skeleton: Arc<Skeleton>,
        rest_weights: Vec<f32>,
        humanoid: &Humanoid,
        (hips, feet): (Option<usize>, Vec<usize>),
        clips: impl Iterator<Item = Arc<Clip>>,
    ) -> Self {
        Self {
            up: humanoid.body_frame(&skeleton) * Vec3A::Y,
            clips: clips.map(|clip| (clip, OnceLock::new())).collect(),
            arms: humanoid.present(SIDES.map(Role::UpperArm)),
            skeleton,
            rest_weights,
            hips,
            feet,
        }
    }

    /// Takes what an earlier binding has measured, where it still holds. That is most of the cost of an edit.
    pub fn learn_from(&self, old: &Self) {
        let is_same_body = Arc::ptr_eq(&self.skeleton, &old.skeleton)
            && (self.up, self.hips, &self.feet, &self.arms) == (old.up, old.hips, &old.feet, &old.arms);
        for ((clip, facts), (old_clip, known)) in self.clips.iter().zip(&old.clips).filter(|_| is_same_body) {
            if let Some(known) = known.get().filter(|_| Arc::ptr_eq(clip, old_clip)) {
                facts.get_or_init(|| known.clone());
            }
        }
    }

    pub fn seconds(&self, clip: usize) -> f32 {
        self.clips[clip].0.duration
    }

    pub fn compiled(&self, clip: usize) -> &CompiledClip {
        self.clips[clip].0.compiled(self.skeleton.rest(), &self.rest_weights)
    }

    pub fn facts(&self, clip: usize) -> &ClipFacts {
        self.clips[clip].1.get_or_init(|| self.measure(clip))
    }

    fn measure(&self, clip: usize) -> ClipFacts {
        let (skeleton, mut weights) = (&*self.skeleton, self.rest_weights.clone());
        let rest = Posed::at_rest(skeleton);
        let frame = |step: usize| {
            let mut pose = rest.clone();
            self.compiled(clip).sample(
                self.seconds(clip) * step as f32 / SAMPLES as f32,
                &mut pose.local,
                &mut weights,
            );
            pose.refresh_all(skeleton);
            pose
        };
        let frames: Vec<Posed> = (0..=SAMPLES).map(frame).collect();
        let mut moves = vec![false; skeleton.len()];
        let moving = self.clips[clip].0.tracks().iter().filter(|track| !track.is_constant());
        moving.filter_map(|track| track.channel.joint()).for_each(|joint| moves[joint] = true);
        let tops = skeleton.joints().filter(|&joint| moves[joint] && !skeleton.ancestors(joint).any(|up| moves[up]));
        let parent = |joint: usize| skeleton.parent(joint).map_or(Affine3A::IDENTITY, |up| frames[0].model[up]);
        let tops: Vec<_> = tops.map(|joint| (joint, parent(joint))).collect();
        let carrier =
            tops.iter().map(|top| top.0).find(|&top| self.hips.is_none_or(|hips| skeleton.carries(top, hips)));
        let arms = self.arms.iter().map(|&arm| frames[0].position(arm));
        ClipFacts {
            gait: self.gait(&frames[..SAMPLES]),
            shoulders: arms.sum::<Vec3A>() / self.arms.len().max(1) as f32,
            path: carrier.map(|carrier| self.path(&frames, carrier)).unwrap_or_default(),
            tops,
        }
    }

    /// From the strongest wave in how much higher the left foot is than the right. That holds whichever way it walks.
    fn gait(&self, frames: &[Posed]) -> Option<Gait> {
        let [left, right] = *self.feet.first_chunk()?;
        let wave = |strides: usize| {
            let sum = frames.iter().enumerate().map(|(step, pose)| {
                let lift = (pose.position(left) - pose.position(right)).dot(self.up);
                Vec2::from_angle(-TAU * (strides * step) as f32 / frames.len() as f32) * lift
            });
            (strides, sum.sum::<Vec2>() * 2.0 / frames.len() as f32)
        };
        let (strides, wave) = (1..=MAX_STRIDES).map(wave).max_by(|a, b| a.1.length().total_cmp(&b.1.length()))?;
        let gait = Gait { strides: strides as f64, phase: f64::from(wave.to_angle() / TAU) };
        (wave.length() > LEAST_LIFT * self.skeleton.size()).then_some(gait)
    }

    /// A root bone's path is the animator's own. Hips also sway, so they are taken to go straight to where they end.
    fn path(&self, frames: &[Posed], carrier: usize) -> Vec<RootMotion> {
        let (up, start) = (self.up, frames[0].position(carrier));
        let mut yaw = 0.0;
        let place = |pose: &Posed| {
            let turn = turn_between(&frames[0].model[carrier], &pose.model[carrier]);
            yaw += (twist_about(up, turn) - yaw + PI).rem_euclid(TAU) - PI;
            (reject(pose.position(carrier) - start, up), yaw)
        };
        let mut places: Vec<(Vec3A, f32)> = frames.iter().map(place).collect();
        let (shift, yaw) = places[SAMPLES];
        if shift.length() < 1e-3 * self.skeleton.size() && yaw.abs() < 0.02 {
            return Vec::new();
        }
        if self.hips == Some(carrier) {
            // A fall or a roll twists the hips without being a turn.
            let upright = |pose: &Posed| (pose.turn_from_rest(&self.skeleton, carrier) * up).dot(up) > 0.5;
            let yaw = if frames.iter().all(upright) { yaw } else { 0.0 };
            let part = |step: usize| step as f32 / SAMPLES as f32;
            places = (0..=SAMPLES).map(|step| (shift * part(step), yaw * part(step))).collect();
        }
        let travel = |(shift, yaw)| RootMotion { shift, yaw: 0.0 }.then(RootMotion::round(start, yaw, up), up);
        places.into_iter().map(travel).collect()
    }
}

impl ClipFacts {
    /// `part` runs from 0 to 1 over the clip.
    fn travel_at(&self, part: f32) -> RootMotion {
        let at = part.clamp(0.0, 1.0) * SAMPLES as f32;
        let step = (at as usize).min(SAMPLES - 1);
        let t = at - step as f32;
        RootMotion::default().plus(self.path[step], 1.0 - t).plus(self.path[step + 1], t)
    }

    /// The way that it goes between two times, which count whole plays of the clip.
    pub fn travel(&self, from: f64, to: f64, up: Vec3A) -> RootMotion {
        /// More laps than this in one step are a pause in the game, and are not made up.
        const MAX_LAPS: f64 = 64.0;
        let Some(&whole) = self.path.last() else { return RootMotion::default() };
        let laps = to.floor() - from.floor();
        let lap = if laps < 0.0 { whole.inverse(up) } else { whole };
        let [start, end] = [from, to].map(|time| self.travel_at((time - time.floor()) as f32));
        (0..laps.abs().min(MAX_LAPS) as usize).fold(start.inverse(up), |sum, _| sum.then(lap, up)).then(end, up)
    }

    /// Takes the travel out of a pose that was sampled at `part` of the clip.
    pub fn stay(&self, pose: &mut Pose, part: f32, up: Vec3A) {
        if self.path.is_empty() {
            return;
        }
        let back = self.travel_at(part).inverse(up);
        for (joint, parent) in &self.tops {
            let (Some(inside), own) = (inverse(parent), pose.get(*joint)) else { continue };
            let translation = (inside * back.matrix(up) * *parent).transform_point3a(own.translation);
            let rotation = to_local(parent, axis_angle(up, back.yaw)) * own.rotation;
            pose.set(*joint, &Trs { translation, rotation, ..own });
        }
    }
}
