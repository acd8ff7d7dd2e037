//! The clips that trees play, and what is measured of each: its strides, and its root motion.

use std::f32::consts::{PI, TAU};
use std::sync::{Arc, OnceLock};

use glam::{Affine3A, Vec2, Vec3A};

use super::root_motion::RootMotion;
use crate::features::gait::BoundGait;
use crate::features::gait::{ClipStrides, Footprint};
use crate::model::math::{axis_angle, inverse, reject, to_local, turn_between, twist_about};
use crate::model::{Clip, CompiledClip, Humanoid, JointId, Pose, Posed, Role, SIDES, Skeleton, Trs};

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
    /// Once its travel is taken out. `None` too while nothing reads the gait.
    strides: Option<ClipStrides>,
    /// Between the shoulders in the first frame.
    pub shoulders: Vec3A,
    /// At even intervals over the clip. Empty for one that ends where it starts.
    path: Vec<RootMotion>,
    tops: Vec<Top>,
}

/// One of the highest joints that a clip moves.
#[derive(Clone, Debug)]
struct Top {
    joint: JointId,
    /// Its parent's matrix, which is constant.
    parent: Affine3A,
}

struct BankedClip {
    clip: Arc<Clip>,
    facts: OnceLock<ClipFacts>,
}

/// Clips are compiled and measured when they are first played, since a rig may have hundreds that never are.
pub struct ClipBank {
    pub skeleton: Arc<Skeleton>,
    pub rest_weights: Vec<f32>,
    pub up: Vec3A,
    clips: Vec<BankedClip>,
    hips: Option<JointId>,
    feet: Vec<JointId>,
    legs: BoundGait,
    arms: Vec<JointId>,
}

impl ClipBank {
    /// `feet` starts with a left one and a right one, where there are any.
    pub fn new(
        skeleton: Arc<Skeleton>,
        rest_weights: Vec<f32>,
        humanoid: &Humanoid,
        hips: Option<JointId>,
        feet: Vec<JointId>,
        legs: BoundGait,
        clips: impl Iterator<Item = Arc<Clip>>,
    ) -> Self {
        Self {
            up: humanoid.body_frame(&skeleton) * Vec3A::Y,
            clips: clips.map(|clip| BankedClip { clip, facts: OnceLock::new() }).collect(),
            arms: humanoid.present(SIDES.map(Role::UpperArm)),
            skeleton,
            rest_weights,
            hips,
            feet,
            legs,
        }
    }

    /// Takes what an earlier binding has measured, where it is still true. That is most of the cost of an edit.
    pub fn learn_from(&self, old: &Self) {
        let is_same_body = Arc::ptr_eq(&self.skeleton, &old.skeleton)
            && (self.up, self.hips, &self.feet, &self.arms) == (old.up, old.hips, &old.feet, &old.arms)
            && self.legs == old.legs;
        if !is_same_body {
            return;
        }
        for (new, old) in self.clips.iter().zip(&old.clips) {
            if Arc::ptr_eq(&new.clip, &old.clip)
                && let Some(known) = old.facts.get()
            {
                new.facts.get_or_init(|| known.clone());
            }
        }
    }

    pub fn seconds(&self, clip: usize) -> f32 {
        self.clips[clip].clip.duration
    }

    pub fn compiled(&self, clip: usize) -> &CompiledClip {
        self.clips[clip].clip.compiled(self.skeleton.rest(), &self.rest_weights)
    }

    pub fn facts(&self, clip: usize) -> &ClipFacts {
        self.clips[clip].facts.get_or_init(|| self.measure(clip))
    }

    fn measure(&self, clip: usize) -> ClipFacts {
        let skeleton = &*self.skeleton;
        let mut weights = self.rest_weights.clone();
        let rest = Posed::at_rest(skeleton);
        let frame = |sample: usize| {
            let mut pose = rest.clone();
            self.compiled(clip).sample(
                self.seconds(clip) * sample as f32 / SAMPLES as f32,
                &mut pose.local,
                &mut weights,
            );
            pose.refresh_all(skeleton);
            pose
        };
        let frames: Vec<Posed> = (0..=SAMPLES).map(frame).collect();
        let mut moves = vec![false; skeleton.len()];
        let moving = self.clips[clip].clip.tracks().iter().filter(|track| !track.is_constant());
        moving.filter_map(|track| track.channel.joint()).for_each(|joint| moves[joint] = true);
        let tops = skeleton.joints().filter(|&joint| moves[joint] && !skeleton.ancestors(joint).any(|up| moves[up]));
        let parent = |joint: JointId| skeleton.parent(joint).map_or(Affine3A::IDENTITY, |up| frames[0].model[up]);
        let tops: Vec<_> = tops.map(|joint| Top { joint, parent: parent(joint) }).collect();
        let carrier =
            tops.iter().map(|top| top.joint).find(|&top| self.hips.is_none_or(|hips| skeleton.carries(top, hips)));
        let arms = self.arms.iter().map(|&arm| frames[0].position(arm));
        let facts = ClipFacts {
            gait: self.gait(&frames[..SAMPLES]),
            strides: None,
            shoulders: arms.sum::<Vec3A>() / self.arms.len().max(1) as f32,
            path: carrier.map(|carrier| self.path(&frames, carrier)).unwrap_or_default(),
            tops,
        };
        ClipFacts { strides: self.strides(clip, &facts), ..facts }
    }

    fn strides(&self, clip: usize, facts: &ClipFacts) -> Option<ClipStrides> {
        let (skeleton, legs, seconds) = (&*self.skeleton, &self.legs.legs, self.seconds(clip));
        if legs.is_empty() || seconds <= 0.0 {
            return None;
        }
        let count = ClipStrides::sample_count(seconds);
        let mut weights = self.rest_weights.clone();
        let mut pose = Posed::at_rest(skeleton);
        let mut tracks = vec![Vec::with_capacity(count); legs.len()];
        for part in (0..count).map(|sample| sample as f32 / count as f32) {
            self.compiled(clip).sample(seconds * part, &mut pose.local, &mut weights);
            facts.remove_root_motion(&mut pose.local, part, self.up);
            pose.refresh_all(skeleton);
            tracks
                .iter_mut()
                .zip(legs)
                .for_each(|(track, leg)| track.push(Footprint::of(&self.legs, leg, skeleton, &pose)));
        }
        ClipStrides::measure(&self.legs, &tracks, seconds)
    }

    /// From the strongest Fourier term of how much higher the left foot is than the right. That works whichever way it walks.
    fn gait(&self, frames: &[Posed]) -> Option<Gait> {
        let [left, right] = *self.feet.first_chunk()?;
        let wave = |strides: usize| {
            let sum = frames.iter().enumerate().map(|(sample, pose)| {
                let lift = (pose.position(left) - pose.position(right)).dot(self.up);
                Vec2::from_angle(-TAU * (strides * sample) as f32 / frames.len() as f32) * lift
            });
            (strides, sum.sum::<Vec2>() * 2.0 / frames.len() as f32)
        };
        let (strides, wave) = (1..=MAX_STRIDES).map(wave).max_by(|a, b| a.1.length().total_cmp(&b.1.length()))?;
        let gait = Gait { strides: strides as f64, phase: f64::from(wave.to_angle() / TAU) };
        (wave.length() > LEAST_LIFT * self.skeleton.size()).then_some(gait)
    }

    /// A root bone's path is the animator's own. Hips also sway, so they are taken to go straight to where they end.
    fn path(&self, frames: &[Posed], carrier: JointId) -> Vec<RootMotion> {
        let up = self.up;
        let start = frames[0].position(carrier);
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
            let part = |sample: usize| sample as f32 / SAMPLES as f32;
            places = (0..=SAMPLES).map(|sample| (shift * part(sample), yaw * part(sample))).collect();
        }
        let root_motion = |(shift, yaw)| RootMotion { shift, yaw: 0.0 }.then(RootMotion::round(start, yaw, up), up);
        places.into_iter().map(root_motion).collect()
    }
}

impl ClipFacts {
    /// Its strides, unless its travel is left in its pose. A loop that only fails to close has none to speak of.
    pub fn strides_on_the_spot(&self, has_root_motion: bool) -> Option<&ClipStrides> {
        const SLIGHT: f32 = 0.2;
        let shift = self.path.last().map_or(0.0, |whole| whole.shift.length());
        self.strides.as_ref().filter(|strides| has_root_motion || shift < SLIGHT * strides.travel.length())
    }

    /// `part` runs from 0 to 1 over the clip.
    fn root_motion_at(&self, part: f32) -> RootMotion {
        let at = part.clamp(0.0, 1.0) * SAMPLES as f32;
        let sample = (at as usize).min(SAMPLES - 1);
        let t = at - sample as f32;
        RootMotion::default().plus(self.path[sample], 1.0 - t).plus(self.path[sample + 1], t)
    }

    /// The way that it goes between two times, which count whole plays of the clip.
    pub fn root_motion(&self, from: f64, to: f64, up: Vec3A) -> RootMotion {
        /// More laps than this in one frame are a pause in the game, and are not made up.
        const MAX_LAPS: f64 = 64.0;
        let Some(&whole) = self.path.last() else { return RootMotion::default() };
        let laps = to.floor() - from.floor();
        let lap = if laps < 0.0 { whole.inverse(up) } else { whole };
        let [start, end] = [from, to].map(|time| self.root_motion_at((time - time.floor()) as f32));
        (0..laps.abs().min(MAX_LAPS) as usize).fold(start.inverse(up), |sum, _| sum.then(lap, up)).then(end, up)
    }

    /// Takes the root motion out of a pose that was sampled at `part` of the clip.
    pub fn remove_root_motion(&self, pose: &mut Pose, part: f32, up: Vec3A) {
        if self.path.is_empty() {
            return;
        }
        let back = self.root_motion_at(part).inverse(up);
        for Top { joint, parent } in &self.tops {
            let Some(inside) = inverse(parent) else { continue };
            let local = pose.get(*joint);
            let translation = (inside * back.matrix(up) * *parent).transform_point3a(local.translation);
            let rotation = to_local(parent, axis_angle(up, back.yaw)) * local.rotation;
            pose.set(*joint, &Trs { translation, rotation, ..local });
        }
    }
}
