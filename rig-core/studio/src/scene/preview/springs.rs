//! Springs in a preview: a loop starts with them as it leaves them, and a bake steps them as the editor does.

use std::sync::Arc;

use glam::Vec3A;
use rigsmith_core::internal::api::{state, state_mut};
use rigsmith_core::internal::math::{angle_of, smoothstep};
use rigsmith_core::internal::model::Pose;

use super::footing::copy_footholds;
use super::{Preview, STEP};

/// The steps that a loop is played for before its start.
const LEAD_IN_STEPS: usize = 240;
/// An action can only be played from its start, and one longer than this, in seconds, would hold every edit up.
const LONGEST_ACTION: f32 = 30.0;
/// A clip is a loop if no bone ends further than this from how it began, in radians. Many leave out their last frame.
const NEARLY_CLOSED: f32 = 0.45;
/// How long the end of a baked loop takes to fade into its start.
const FADE_SECONDS: f32 = 0.5;
/// An action is back at its start at its very end, so its end is read this many seconds before.
const JUST_BEFORE: f64 = 1e-4;
/// A clip whose body ends further than this share of its size from where it began travels.
const TRAVELS: f32 = 0.02;

impl Preview {
    pub(super) fn has_springs(&self) -> bool {
        !self.bound().springs.links.is_empty()
    }

    pub(super) fn are_springs_moving(&self) -> bool {
        let springs = &self.bound().springs;
        self.has_springs() && (self.scene.wind != [0.0; 3] || self.state().springs.is_moving(springs))
    }

    /// Has a loop start with its springs as they are after some turns of it, and not hanging still. The same goes for
    /// the feet of a walk on the treadmill.
    pub fn with_springs_under_way(mut self) -> Self {
        let is_too_long = self.start.is_some() && self.duration() > LONGEST_ACTION;
        if !self.has_springs() && self.belt().is_none() || is_too_long || !self.is_loop() {
            return self;
        }
        let duration = f64::from(self.duration());
        let time_at = |steps_left: usize| (-(steps_left as f64) * STEP).rem_euclid(duration);
        let mut earlier = self.clone();
        earlier.settle_at(time_at(LEAD_IN_STEPS));
        // That puts the springs' own steps on these.
        earlier.settle(earlier.time);
        for steps_left in (0..LEAD_IN_STEPS).rev() {
            earlier.advance_to(time_at(steps_left), STEP as f32);
        }
        self.looped = Some(Arc::new(earlier.instance));
        self.settle_at(0.0);
        self
    }

    pub(super) fn resume_loop(&mut self) {
        if self.time == 0.0
            && let Some(looped) = &self.looped
        {
            state_mut(&mut self.instance).springs.resume(&state(looped).springs);
            if self.belt().is_some() {
                copy_footholds(&mut self.instance, looped);
            }
            self.step(0.0, 0.0);
        }
    }

    /// A plain clip that travels is back where it began when it starts again, which is no motion.
    pub(super) fn wrap_springs(&mut self) {
        if !self.has_springs() {
            return;
        }
        let mut first = self.clone();
        first.instance.set_spring_weight(0.0, 0.0);
        first.step(0.0, 0.0);
        let springs = &self.bound().springs;
        let body = |preview: &Self| -> Vec3A { preview.pose().position(springs.body) };
        if body(self).distance(body(&first)) > TRAVELS * springs.size {
            state_mut(&mut self.instance).springs.jump();
        }
    }

    /// Whether the scene runs on into its start, in much the same pose.
    fn is_loop(&self) -> bool {
        let duration = f64::from(self.duration());
        if duration <= STEP || !self.is_seamless() {
            return false;
        }
        let [first, last] = [0.0, duration - JUST_BEFORE].map(|time| {
            let mut preview = self.clone();
            preview.settle_at(time);
            preview.instance.set_spring_weight(0.0, 0.0);
            preview.step(time, 0.0);
            preview.pose().local.clone()
        });
        self.bound()
            .skeleton
            .joints()
            .all(|joint| angle_of(first.rotation(joint) * last.rotation(joint).inverse()) <= NEARLY_CLOSED)
    }

    /// [`Self::advance_to`], with a frame at each of the springs' steps on the way. So any rate of keys bakes the motion
    /// that the editor shows.
    pub fn advance_through_spring_steps(&mut self, time: f64, dt: f32) {
        if !self.has_springs() {
            return self.advance_to(time, dt);
        }
        loop {
            let next_step = ((self.time + JUST_BEFORE) / STEP).floor() * STEP + STEP;
            let is_last = next_step > time - JUST_BEFORE;
            let next = if is_last { time } else { next_step };
            self.advance_to(next, (next - self.time) as f32);
            if is_last {
                return;
            }
        }
    }

    /// Makes the springs of a loop that has just been recorded run on through its seam, which gusts and the timing of
    /// steps keep them from doing exactly. It plays on past the end, and fades from that into the recorded start.
    pub fn close_spring_loop<'a>(&mut self, times: &[f32], poses: impl Iterator<Item = &'a mut Pose>) {
        if self.looped.is_none() || !self.has_springs() {
            return;
        }
        let fade = FADE_SECONDS.min(self.duration());
        // The end is the start again, so no time passes.
        self.time = 0.0;
        state_mut(&mut self.instance).springs.jump();
        for (&time, pose) in times.iter().zip(poses).take_while(|&(&time, _)| time < fade) {
            if time == 0.0 {
                // The last frame's own rotations, before the jump is solved.
                self.blend_springs_into(pose, 1.0);
                self.step(0.0, 0.0);
            } else {
                self.advance_through_spring_steps(f64::from(time), time - self.time as f32);
                self.blend_springs_into(pose, smoothstep(fade, 0.0, time));
            }
        }
    }

    fn blend_springs_into(&self, pose: &mut Pose, share: f32) {
        for joint in self.bound().springs.joints() {
            pose.set_rotation(joint, pose.rotation(joint).lerp(self.pose().local.rotation(joint), share));
        }
    }
}
