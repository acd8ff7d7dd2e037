//! What a clip that walks on the spot says about its own gait: how fast it goes, and when each foot stands.

use std::ops::Range;

use glam::Vec3A;
use rigsmith_core::internal::api::{bound, solver_of, state, state_mut};
use rigsmith_core::internal::contact::{BoundContactLimb, Markers, SWING_SPEED};
use rigsmith_core::internal::math::{quantile, reject};
use rigsmith_core::internal::solve::Plane;
use rigsmith_core::{Inputs, Instance};

use crate::scene::preview::STEP;

/// A foot is taken to be down for at least this share of the time, and its floor to be the height that it is then under.
/// The lowest that it ever gets will not do, since many clips dip a toe through the floor as it leaves.
const DOWN_SHARE: f32 = 0.33;
/// A marker within this much of the leg's length from that floor is on it.
const ON_FLOOR: f32 = 0.025;
/// A foot that stands again within this many [`STEP`]s has only slipped.
const MIN_SWING: usize = 6;

/// One limb's markers at evenly spaced frames of a clip, in model space.
#[derive(Default)]
pub struct Track {
    pub markers: Vec<Markers>,
    pub length: f32,
    pub follows_ground: bool,
}

impl Track {
    /// For each frame but the last, how far each marker that is on the floor slides along it.
    fn slides(&self, floor: &Plane) -> impl Iterator<Item = Vec<Vec3A>> {
        let lowest = |markers: &Markers| markers.iter().map(|marker| floor.height(marker)).fold(f32::MAX, f32::min);
        let top = quantile(self.markers.iter().map(lowest), DOWN_SHARE).unwrap_or(0.0) + ON_FLOOR * self.length;
        self.markers.windows(2).map(move |pair| {
            let low = pair[0].iter().zip(pair[1].iter()).filter(|&(a, b)| floor.height(a).max(floor.height(b)) < top);
            low.map(|(a, b)| reject(b - a, floor.normal)).collect()
        })
    }

    /// The runs of [`STEP`]s in which part of the sole is on the floor and all but still on it.
    pub fn stances(&self, floor: &Plane, velocity: Vec3A) -> Vec<Range<usize>> {
        let slow = (SWING_SPEED * self.length).max(0.5 * velocity.length());
        let is_still = |slide: &Vec3A| (*slide / STEP as f32 + velocity).length() < slow;
        let mut stances: Vec<Range<usize>> = Vec::new();
        for (frame, _) in self.slides(floor).enumerate().filter(|(_, slides)| slides.iter().any(is_still)) {
            match stances.last_mut().filter(|stance| frame < stance.end + MIN_SWING) {
                Some(stance) => stance.end = frame + 1,
                None => stances.push(frame..frame + 1),
            }
        }
        stances
    }

    /// The frame of a stance at which the sole lies flattest.
    pub fn flattest(&self, floor: &Plane, stance: Range<usize>) -> usize {
        let raised = |frame: usize| self.markers[frame].iter().map(|marker| floor.height(marker)).sum::<f32>();
        stance.clone().min_by(|&a, &b| raised(a).total_cmp(&raised(b))).unwrap_or(stance.start)
    }
}

/// A track for each contact limb. It is empty unless the limb is a leg and `wanted`.
pub fn marker_tracks(
    playing: &Instance,
    count: usize,
    dt: f32,
    wanted: impl Fn(&BoundContactLimb) -> bool,
) -> Vec<Track> {
    let bound = bound(solver_of(playing));
    let mut instance = playing.clone();
    if let Some(action) = &mut state_mut(&mut instance).actions.playing {
        action.may_loop = true;
    }
    let mut tracks: Vec<Track> = bound.contact.limbs.iter().map(|_| Track::default()).collect();
    for frame in 0..count {
        instance.update(if frame == 0 { 0.0 } else { dt }, &Inputs::new());
        for (track, limb) in tracks.iter_mut().zip(&bound.contact.limbs) {
            if let Some(limb) = limb.as_ref().filter(|limb| limb.is_leg && wanted(limb)) {
                track.markers.push(limb.sole.posed(&bound.skeleton, &state(&instance).pose));
                track.length = bound.limbs[limb.limb].length;
                track.follows_ground = limb.follow_ground;
            }
        }
    }
    tracks
}

/// The velocity at which a clip that stays on the spot seems to travel: the opposite of that of its feet while they
/// are down.
pub fn stride_velocity(playing: &Instance, seconds: f32) -> Option<Vec3A> {
    const SAMPLES: usize = 64;
    let bound = bound(solver_of(playing));
    let dt = seconds / SAMPLES as f32;
    let tracks = marker_tracks(playing, SAMPLES, dt, |_| true);
    let slides = tracks.iter().flat_map(|track| track.slides(&bound.contact.clip_floor)).flatten();
    let velocities: Vec<Vec3A> = slides.map(|slide| -slide / dt).collect();
    // The median, since a foot that skims the floor goes the other way, and faster.
    let median = Vec3A::from(
        [0, 1, 2].map(|axis| quantile(velocities.iter().map(|velocity| velocity[axis]), 0.5).unwrap_or(0.0)),
    );
    let (heading, speed) = (median.try_normalize()?, median.length());
    let length = tracks.iter().map(|track| track.length).fold(0.0, f32::max);
    // A gait goes straight ahead or straight aside. What is left over is the feet's own sway.
    let axes = [Vec3A::X, Vec3A::Z, Vec3A::NEG_X, Vec3A::NEG_Z].map(|axis| bound.torso.frame * axis);
    (speed > 0.1 * length).then(|| axes.into_iter().find(|axis| axis.dot(heading) > 0.95).unwrap_or(heading) * speed)
}
