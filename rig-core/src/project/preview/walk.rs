//! A walk across the preview's surfaces, planned ahead. A ray cast under a swinging foot would meet each stair only
//! once the foot was inside it, and the foot would jump.

use glam::Vec3A;

use super::{CLIMB, STEP, Terrain};
use crate::model::math::{across, smoothstep};
use crate::runtime::{Bound, BoundContactLimb, Inputs, Instance, bound, state};
use crate::solve::{Plane, SWING_SPEED};

/// The longest walk, in seconds.
const MAX_SECONDS: f32 = 120.0;
/// A marker within this much of the leg's length from the lowest that it ever gets is on the floor.
const ON_FLOOR: f32 = 0.025;
/// How fast a foot's plane may rise off a step or come down on one, in lengths of the leg a second.
const MAX_CLIMB_SPEED: f32 = 2.0;
/// Each pass rounds the corners of a swing a little more.
const SMOOTHING_PASSES: usize = 6;
/// The body's height is that of the ground averaged over this much of its size, ahead and behind.
const BODY_SPAN: f32 = 0.22;

#[derive(Clone)]
pub struct Walk {
    /// What keeps the feet from sliding.
    velocity: Vec3A,
    pub seconds: f32,
    /// Only what lies along the way, since a walk casts many rays.
    terrain: Terrain,
    floor: Plane,
    size: f32,
    /// For each contact limb that walks, its plane at each [`STEP`]. Empty for the others.
    planes: Vec<Vec<Plane>>,
}

impl Walk {
    /// `None` for a clip that does not walk on the spot.
    pub fn new(playing: &Instance, clip_seconds: f32, travel: f32, terrain: &Terrain) -> Option<Self> {
        let bound = bound(&playing.solver);
        let velocity = stride_velocity(playing, clip_seconds).filter(|_| travel > 0.0)?;
        let (floor, size) = (bound.contact.clip_floor, bound.skeleton.size());
        let hips = bound.reach.body.as_ref().map_or(Vec3A::ZERO, |body| bound.skeleton.position(body.hips));
        let mut walk = Self {
            velocity,
            seconds: (travel / velocity.length()).min(MAX_SECONDS),
            terrain: terrain.beside(hips, floor.normal.cross(velocity).normalize_or_zero(), 0.6 * size),
            floor: Plane { point: hips - floor.normal * floor.height(hips), ..floor },
            size,
            planes: Vec::new(),
        };
        // A second more than the walk, so that its last swing knows where it lands.
        let count = ((walk.seconds + 1.0) / STEP as f32) as usize;
        let tracks = marker_tracks(playing, count, STEP as f32, |limb| limb.enabled && !terrain.is_empty());
        let roots: Vec<Vec3A> = (0..count).map(|step| walk.root(step as f64 * STEP)).collect();
        walk.planes = tracks.iter().map(|track| walk.plan(track, &roots)).collect();
        Some(walk)
    }

    /// Where the model's origin is. Stairs carry it as a ramp would.
    pub fn root(&self, time: f64) -> Vec3A {
        const SAMPLES: i32 = 48;
        let (place, up) = (self.velocity * time as f32, self.floor.normal);
        // Samples stay where they are on the ground and only their weights move, so the height has no ripple.
        let spacing = BODY_SPAN * self.size / SAMPLES as f32;
        let middle = place.length() / spacing;
        let (mut sum, mut total) = (0.0, 0.0);
        for step in (-SAMPLES..=SAMPLES).map(|step| middle.round() + step as f32) {
            let point = self.floor.point + self.velocity.normalize() * (step * spacing);
            let weight = (SAMPLES as f32 - (step - middle).abs()).max(0.0);
            let ground = self.terrain.under(point, up, 4.0 * self.size);
            sum += weight * ground.map_or(0.0, |ground| self.floor.height(ground.point));
            total += weight;
        }
        place + up * (sum / total)
    }

    /// The plane of the contact limb with this index. `None` when it is not one that walks.
    pub fn plane(&self, index: usize, time: f64) -> Option<Plane> {
        let planes = self.planes.get(index)?;
        let at = (time / STEP).clamp(0.0, planes.len().checked_sub(2)? as f64);
        let (a, b, part) = (planes[at as usize], planes[at as usize + 1], at.fract() as f32);
        Some(Plane { point: a.point.lerp(b.point, part), normal: a.normal.lerp(b.normal, part).normalize() })
    }

    /// One plane for as long as the foot stands, and between two of those a smooth way over what lies there.
    fn plan(&self, track: &Track, roots: &[Vec3A]) -> Vec<Plane> {
        let (floor, up) = (self.floor, self.floor.normal);
        let under = |(markers, &root): (&[Vec3A; 6], &Vec3A)| {
            let markers = markers.map(|marker| marker + root);
            let centre = markers.iter().sum::<Vec3A>() / 6.0;
            let own = Plane { point: centre - up * floor.height(centre), normal: up };
            self.terrain.support(&markers, up, CLIMB[0] * track.length).unwrap_or(own)
        };
        let mut planes: Vec<Plane> = track.markers.iter().zip(roots).map(under).collect();
        let stands = track.stances(&floor, self.velocity);
        let steps: Vec<usize> = (0..planes.len()).collect();
        let runs = || steps.chunk_by(|&a, &b| stands[a] == stands[b]);
        for stance in runs().filter(|run| stands[run[0]]) {
            let raised = |step: usize| track.markers[step].iter().map(|&marker| floor.height(marker)).sum::<f32>();
            let flattest = stance.iter().copied().min_by(|&a, &b| raised(a).total_cmp(&raised(b)));
            let chosen = planes[flattest.unwrap_or(stance[0])];
            stance.iter().for_each(|&step| planes[step] = chosen.at(planes[step].point, up));
        }
        for swing in runs().filter(|run| !stands[run[0]]) {
            let ends = swing[0].saturating_sub(1)..=(swing[swing.len() - 1] + 1).min(steps.len() - 1);
            smooth_swing(&mut planes[ends], up, MAX_CLIMB_SPEED * track.length * STEP as f32);
        }
        planes
    }
}

/// Draws a taut line from the first plane to the last over those between. Where it would have to leave or land faster
/// than `max_step` a plane, it cuts the corner: a toe that brushes a stair shows less than a jump.
fn smooth_swing(planes: &mut [Plane], up: Vec3A, max_step: f32) {
    let last = planes.len() - 1;
    let (from, to) = (planes[0], planes[last]);
    let mut levels: Vec<f32> = planes.iter().map(|plane| plane.point.dot(up)).collect();
    let max_step = max_step.max((levels[last] - levels[0]).abs() / last.max(1) as f32);
    for step in 1..last {
        let limit = f32::min(levels[0] + max_step * step as f32, levels[last] + max_step * (last - step) as f32);
        levels[step] = levels[step].min(limit);
    }
    for step in 1..last {
        let slopes = (step..=last).map(|ahead| (levels[ahead] - levels[step - 1]) / (ahead - step + 1) as f32);
        levels[step] = levels[step - 1] + slopes.fold(f32::MIN, f32::max);
    }
    for _ in 0..SMOOTHING_PASSES {
        let before = levels.clone();
        (1..last).for_each(|step| levels[step] = 0.25 * (before[step - 1] + 2.0 * before[step] + before[step + 1]));
    }
    for (step, (plane, level)) in planes.iter_mut().zip(levels).enumerate() {
        plane.point = across(plane.point, up) + up * level;
        plane.normal = from.normal.lerp(to.normal, smoothstep(0.0, last as f32, step as f32)).normalize();
    }
}

/// One limb's markers at even steps of a clip, in model space.
#[derive(Default)]
struct Track {
    markers: Vec<[Vec3A; 6]>,
    length: f32,
}

impl Track {
    /// For each step but the last, how far each marker that is on the floor slides along it.
    fn slides(&self, floor: &Plane) -> impl Iterator<Item = Vec<Vec3A>> {
        let lowest = self.markers.iter().flatten().map(|&marker| floor.height(marker)).fold(f32::MAX, f32::min);
        let top = lowest + ON_FLOOR * self.length;
        self.markers.windows(2).map(move |pair| {
            let low = pair[0].into_iter().zip(pair[1]).filter(|&(a, b)| floor.height(a).max(floor.height(b)) < top);
            low.map(|(a, b)| across(b - a, floor.normal)).collect()
        })
    }

    /// For each [`STEP`], whether part of the sole is on the floor and all but still on it.
    fn stances(&self, floor: &Plane, velocity: Vec3A) -> Vec<bool> {
        let slow = (SWING_SPEED * self.length).max(0.5 * velocity.length());
        let is_still = |slide: &Vec3A| (*slide / STEP as f32 + velocity).length() < slow;
        self.slides(floor).map(|slides| slides.iter().any(is_still)).chain([false]).collect()
    }
}

/// A track for each contact limb. It is empty unless the limb is a leg and `wanted`.
fn marker_tracks(playing: &Instance, count: usize, dt: f32, wanted: impl Fn(&BoundContactLimb) -> bool) -> Vec<Track> {
    let (mut instance, bound): (_, &Bound) = (playing.clone(), bound(&playing.solver));
    let own = crate::runtime::state_mut(&mut instance);
    own.playing = own.playing.map(|(clip, _)| (clip, true));
    let mut tracks: Vec<Track> = bound.contact.limbs.iter().map(|_| Track::default()).collect();
    for step in 0..count {
        instance.update(if step == 0 { 0.0 } else { dt }, &Inputs::new());
        for (track, limb) in tracks.iter_mut().zip(&bound.contact.limbs) {
            if let Some(limb) = limb.as_ref().filter(|limb| limb.is_leg && wanted(limb)) {
                track.markers.push(limb.sole.posed(&bound.skeleton, &state(&instance).pose));
                track.length = bound.limbs[limb.limb].length;
            }
        }
    }
    tracks
}

/// The velocity at which a clip that stays on the spot seems to travel: the opposite of that of its feet while they
/// are down.
fn stride_velocity(playing: &Instance, seconds: f32) -> Option<Vec3A> {
    const SAMPLES: usize = 64;
    let (bound, dt) = (bound(&playing.solver), seconds / SAMPLES as f32);
    let tracks = marker_tracks(playing, SAMPLES, dt, |_| true);
    let slides = tracks.iter().flat_map(|track| track.slides(&bound.contact.clip_floor)).flatten();
    let mut steps: Vec<Vec3A> = slides.map(|slide| -slide / dt).collect();
    let heading = steps.iter().sum::<Vec3A>().try_normalize()?;
    steps.sort_by(|a, b| a.dot(heading).total_cmp(&b.dot(heading)));
    let speed = steps[steps.len() / 2].dot(heading);
    let length = tracks.iter().map(|track| track.length).fold(0.0, f32::max);
    // A gait goes straight ahead or straight aside. What is left over is the feet's own sway.
    let axes = [Vec3A::X, Vec3A::Z, Vec3A::NEG_X, Vec3A::NEG_Z].map(|axis| bound.torso.frame * axis);
    (speed > 0.1 * length).then(|| axes.into_iter().find(|axis| axis.dot(heading) > 0.95).unwrap_or(heading) * speed)
}
