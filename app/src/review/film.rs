//! The moments that a review shows, and the camera at each.

use std::f32::consts::TAU;

use glam::Vec3A;
use rigsmith_core::internal::document::Scene;
use rigsmith_core::internal::error::Result;
use rigsmith_core::internal::math::Bounds;
use rigsmith_core::internal::model::{JointId, Role, SIDES};
use rigsmith_studio::project::Project;
use rigsmith_studio::scene::{Preview, STEP};
use rigsmith_viewport::Camera;

use super::{Framing, Review};
use crate::hand_view::HandView;
use crate::picture::Shot;

/// How long a turn takes unless it goes with a longer scene, in seconds.
const TURN_SECONDS: f32 = 4.0;
/// To fit the camera, the skin is measured at this many frames at most, and seen from this many sides of a turn.
const FITTED_FRAMES: usize = 60;
const FITTED_SIDES: usize = 16;
/// The sides that are tried on a level, best first: degrees from the usual one, and how much higher.
const TURNS: [f32; 9] = [0.0, -53.0, 45.0, -100.0, -27.0, 90.0, -145.0, 135.0, 153.0];
const RAISES: [f32; 3] = [0.0, 0.45, 1.2];
/// In heights of the character: the places on it that should be seen, and about how far away the camera is.
const SEEN_HEIGHTS: [f32; 3] = [0.15, 0.5, 0.9];
const CAMERA_HEIGHTS: f32 = 3.0;

#[derive(Clone)]
pub struct Film<'a> {
    pub frame_count: usize,
    review: &'a Review,
    project: &'a Project,
    scene: &'a Scene,
    after: Preview,
    before: Option<Preview>,
    /// In seconds, within the scene.
    start: f64,
    /// With its target measured from [`Self::followed`], and before any turn.
    camera: Camera,
}

impl<'a> Film<'a> {
    pub fn new(review: &'a Review, project: &'a Project, scene: &'a Scene) -> Result<Self> {
        let mut after = Preview::new(project, &project.solver(), scene)?.with_springs_under_way();
        let before = review.shows_before.then(|| Preview::new(project, &project.solver_before(), scene));
        let mut before = before.transpose()?;
        let start = review.start.clamp(0.0, after.duration());
        before.iter_mut().chain([&mut after]).for_each(|preview| preview.play_to(f64::from(start)));
        let seconds = review.seconds.unwrap_or_else(|| usual_seconds(review, after.duration(), start));
        let frame_count = if review.is_moving() { (seconds * review.fps as f32).round().max(1.0) as usize } else { 1 };
        let start = f64::from(start);
        let mut film = Self { frame_count, review, project, scene, after, before, start, camera: Camera::default() };
        film.camera = match review.framing {
            Framing::Camera(camera) => camera,
            Framing::Fit { focus, view } => film.fitted_camera(focus, view),
        };
        Ok(film)
    }

    pub fn after(&self) -> Shot<'_> {
        Shot { project: self.project, scene: self.scene, preview: &self.after }
    }

    pub fn before(&self) -> Option<Shot<'_>> {
        self.before.as_ref().map(|preview| Shot { preview, ..self.after() })
    }

    /// Plays on to a frame, and returns its camera.
    pub fn go_to(&mut self, frame: usize) -> Camera {
        if self.review.plays {
            let time = self.start + frame as f64 / f64::from(self.review.fps);
            self.before.iter_mut().chain([&mut self.after]).for_each(|preview| play_looping(preview, time));
        }
        let turn = if self.review.turns { TAU * frame as f32 / self.frame_count as f32 } else { 0.0 };
        Camera { target: self.camera.target + self.followed(), yaw: self.camera.yaw + turn, ..self.camera }
    }

    /// The point that the camera goes along with: the bone in focus, or else the character's root.
    fn followed(&self) -> Vec3A {
        match self.review.framing {
            Framing::Fit { focus: Some(joint), .. } if self.review.plays => self.after().at(joint),
            Framing::Fit { .. } if !self.review.plays => Vec3A::ZERO,
            _ => self.after.steady_root(),
        }
    }

    fn fitted_camera(&self, focus: Option<JointId>, view: Option<[f32; 2]>) -> Camera {
        let mut camera = self.turned_camera(focus, view);
        let Some(bounds) = self.swept_bounds(focus) else { return camera };
        let [width, height] = self.review.view_size();
        let aspect = width as f32 / height as f32;
        camera.frame(&bounds, aspect);
        if self.review.turns {
            for side in 1..FITTED_SIDES {
                let mut turned = Camera { yaw: camera.yaw + TAU * side as f32 / FITTED_SIDES as f32, ..camera };
                turned.frame(&bounds, aspect);
                camera.distance = camera.distance.max(turned.distance);
            }
        }
        camera
    }

    fn turned_camera(&self, focus: Option<JointId>, view: Option<[f32; 2]>) -> Camera {
        let mut camera = Camera::default();
        if let Some([yaw, pitch]) = view {
            camera.look_from(self.after().facing());
            camera.yaw += yaw.to_radians();
            camera.pitch = pitch.clamp(-89.9, 89.9).to_radians();
            return camera;
        }
        let shot = self.after();
        let roles = self.project.roles();
        let hand = SIDES.into_iter().find(|&side| focus.is_some() && roles.get(Role::Hand(side)) == focus);
        let clear_side = |side| Some(HandView::new(&shot, side)?.clear_side(shot.palm_side(side)?, Vec3A::Y));
        camera.look_from(hand.and_then(clear_side).unwrap_or_else(|| self.open_side()));
        camera
    }

    /// The character's front or, where a level would hide it from there, the side from which it is hidden least.
    fn open_side(&self) -> Vec3A {
        let (front, preview) = (self.after().front(), &self.after);
        let trail = preview.trail();
        let first = ((self.start / STEP) as usize).min(trail.len());
        let shown = if self.review.plays { &trail[first..] } else { &trail[first..trail.len().min(first + 1)] };
        let height = preview.bound().torso.height;
        let times_hidden = |side: &Vec3A| {
            let places = shown.iter().step_by(shown.len().div_ceil(FITTED_FRAMES).max(1));
            let points = places.flat_map(|&place| SEEN_HEIGHTS.map(|share| place + Vec3A::Y * (share * height)));
            points
                .filter(|&point| preview.terrain.ray(point, side.normalize(), CAMERA_HEIGHTS * height).is_some())
                .count()
        };
        let turned = |degrees: f32| glam::Quat::from_rotation_y(degrees.to_radians()) * front;
        let sides = RAISES.into_iter().flat_map(|raise| TURNS.map(|degrees| turned(degrees) + Vec3A::Y * raise));
        sides.min_by_key(times_hidden).unwrap_or(front)
    }

    /// The box round all that is shown over the whole film, measured from the point that is followed.
    fn swept_bounds(&self, focus: Option<JointId>) -> Option<Bounds> {
        let mut rehearsal = self.clone();
        let frames = if self.review.plays { self.frame_count } else { 1 };
        let mut corners = Vec::new();
        for frame in (0..frames).step_by(frames.div_ceil(FITTED_FRAMES)).chain((frames > 1).then_some(frames - 1)) {
            rehearsal.go_to(frame);
            let origin = rehearsal.followed();
            let boxes = rehearsal.before().into_iter().chain([rehearsal.after()]).filter_map(|shot| shot.bounds(focus));
            corners.extend(boxes.flat_map(|bounds| [bounds.min - origin, bounds.max - origin]));
        }
        Bounds::of(corners)
    }
}

fn usual_seconds(review: &Review, duration: f32, start: f32) -> f32 {
    match (review.plays && duration > 0.0, review.turns) {
        // Whole plays, so that the video loops.
        (true, true) => (TURN_SECONDS / duration).ceil() * duration,
        (false, true) => TURN_SECONDS,
        (_, false) => duration - start,
    }
}

/// Plays on to a time that may be past the scene's end, where it starts again.
fn play_looping(preview: &mut Preview, time: f64) {
    let duration = f64::from(preview.duration());
    if duration <= 0.0 {
        return;
    }
    let time = if time > duration { time % duration } else { time };
    if time < preview.time {
        preview.play_to(duration);
        preview.advance_to(0.0, 0.0);
    }
    preview.play_to(time);
}
