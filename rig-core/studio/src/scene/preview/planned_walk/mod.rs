//! A walk across the preview's surfaces, planned ahead. A ray cast under a swinging foot would meet each stair only
//! once the foot was inside it, and the foot would jump.
//!
//! It is only for a scene with `travel` whose rig has foot placement off, since released rigs keep their poses. With
//! placement on, `game.rs` plays the scene and the runtime does the planning.

mod gait;
mod swing;

use glam::Vec3A;
use rigsmith_core::Instance;
use rigsmith_core::internal::api::{bound, solver_of, state};
use rigsmith_core::internal::contact::Markers;
use rigsmith_core::internal::math::{quantile, reject, smoothstep};
use rigsmith_core::internal::solve::Plane;

use self::gait::{Track, marker_tracks, stride_velocity};
use self::swing::swing_levels;
use super::{FOOT_CLIMB, STEP};
use crate::scene::ground::Terrain;

/// The longest walk, in seconds.
pub const MAX_SECONDS: f32 = 120.0;
/// How hard a foot's plane may leave a stair or come down on one, in lengths of the leg a second squared.
const MAX_ACCELERATION: f32 = 25.0;
/// A swinging sole is kept clear of the ground this much of its length ahead, for the cap of the toes,
/// and a third as much behind, since Plant may hold it back a little.
const MARGIN: f32 = 0.15;
/// How many places to start from are tried, to either side of the origin.
const STARTS: i32 = 16;
/// The body's height is that of the ground averaged over this much of its size, or a step, ahead and behind.
const BODY_SPAN: f32 = 0.22;

#[derive(Clone)]
pub struct PlannedWalk {
    /// What keeps the feet from sliding.
    velocity: Vec3A,
    pub seconds: f32,
    /// How far along the way from the origin it starts.
    start: f32,
    /// Half of the way from one foothold to the same foot's next.
    step_length: Option<f32>,
    terrain: Terrain,
    floor: Plane,
    size: f32,
    /// For each contact limb that walks, its plane at each [`STEP`]. Empty for the others.
    planes: Vec<Vec<Plane>>,
}

/// Where a foot stands.
#[derive(Clone, Copy)]
struct Foothold {
    heel: Vec3A,
    tip: Vec3A,
}

/// How fast a scene walks. `None` for a clip that does not walk on the spot, or whose root motion carries it already.
pub fn velocity(playing: &Instance, clip_seconds: f32, travel: f32) -> Option<Vec3A> {
    let action = state(playing).actions.mixer.action()?;
    if travel <= 0.0 || bound(solver_of(playing)).actions.trees[action].root_motion {
        return None;
    }
    stride_velocity(playing, clip_seconds)
}

impl PlannedWalk {
    /// `None` where there is no [`velocity`].
    pub fn new(playing: &Instance, clip_seconds: f32, travel: f32, terrain: &Terrain) -> Option<Self> {
        let bound = bound(solver_of(playing));
        let velocity = velocity(playing, clip_seconds, travel)?;
        let floor = bound.contact.clip_floor;
        let size = bound.torso.height;
        let hips = bound.reach.body.as_ref().map_or(Vec3A::ZERO, |body| bound.skeleton.position(body.hips));
        let mut walk = Self {
            velocity,
            start: 0.0,
            step_length: None,
            seconds: (travel / velocity.length()).min(MAX_SECONDS),
            terrain: terrain.clone(),
            floor: Plane { point: hips - floor.normal * floor.height(hips), ..floor },
            size,
            planes: Vec::new(),
        };
        // A second more than the walk, so that its last swing knows where it lands.
        let count = ((walk.seconds + 1.0) / STEP as f32) as usize;
        let tracks = marker_tracks(playing, count, STEP as f32, |limb| limb.enabled && !terrain.is_empty());
        let footholds: Vec<_> = tracks.iter().map(|track| walk.footholds(track)).collect();
        let strides =
            footholds.iter().flat_map(|of_foot| of_foot.windows(2)).map(|pair| pair[0].heel.distance(pair[1].heel));
        walk.step_length = quantile(strides, 0.5).map(|stride| 0.5 * stride);
        walk.start = walk.best_start(&footholds.concat());
        let roots: Vec<Vec3A> = (0..count).map(|frame| walk.root(frame as f64 * STEP)).collect();
        walk.planes = tracks.iter().map(|track| walk.plan(track, &roots)).collect();
        Some(walk)
    }

    /// Each footfall of a walk on level ground from the origin.
    fn footholds(&self, track: &Track) -> Vec<Foothold> {
        let place = |stance| {
            let frame = track.flattest(&self.floor, stance);
            let markers = track.markers[frame];
            let root = self.velocity * (frame as f32 * STEP as f32);
            Foothold { heel: markers.heel.middle() + root, tip: markers.tip.middle() + root }
        };
        // The first and the last may be cut short before the foot is flat.
        let is_whole = |stance: &std::ops::Range<usize>| stance.start > 0 && stance.end + 1 < track.markers.len();
        track.stances(&self.floor, self.velocity).into_iter().filter(is_whole).map(place).collect()
    }

    /// The start, within half a step of the origin, that keeps the footholds furthest from edges.
    fn best_start(&self, footholds: &[Foothold]) -> f32 {
        let up = self.floor.normal;
        let heading = self.velocity.normalize();
        let unevenness = |start: f32| -> f32 {
            let of_foothold = |&Foothold { heel, tip }: &Foothold| {
                let ground =
                    |part: f32| self.terrain.under(heel.lerp(tip, part) + heading * start, up, 4.0 * self.size);
                let Some(middle) = ground(0.5) else { return 0.0 };
                let round = [0.0, 1.0, -0.1, 1.1, -0.25, 1.25, -0.45, 1.45, -0.7, 1.7].into_iter().filter_map(ground);
                round.map(|ground| middle.height(ground.point).abs()).sum()
            };
            footholds.iter().map(of_foothold).sum()
        };
        let spacing = 0.5 * self.step_length.unwrap_or(0.0) / STARTS as f32;
        // Where the ground makes no difference, the walk starts at the origin.
        let cost = |start: f32| (unevenness(start) + 0.01 * start.abs(), start);
        let costs = (-STARTS..=STARTS).map(|place| cost(place as f32 * spacing));
        costs.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(0.0, |(_, start)| start)
    }

    /// Where the model's origin is. Stairs carry it as a ramp would.
    pub fn root(&self, time: f64) -> Vec3A {
        const SAMPLES: i32 = 48;
        let along = self.start + self.velocity.length() * time as f32;
        let up = self.floor.normal;
        // Samples stay where they are on the ground and only their weights move, so the height has no ripple.
        let spacing = (BODY_SPAN * self.size).max(self.step_length.unwrap_or(0.0)) / SAMPLES as f32;
        let middle = along / spacing;
        let (mut sum, mut total) = (0.0, 0.0);
        for sample in (-SAMPLES..=SAMPLES).map(|offset| middle.round() + offset as f32) {
            let point = self.floor.point + self.velocity.normalize() * (sample * spacing);
            let weight = (SAMPLES as f32 - (sample - middle).abs()).max(0.0);
            let ground = self.terrain.under(point, up, 4.0 * self.size);
            sum += weight * ground.map_or(0.0, |ground| self.floor.height(ground.point));
            total += weight;
        }
        self.velocity.normalize() * along + up * (sum / total)
    }

    /// The plane of the contact limb with this index. `None` when it is not one that walks.
    pub fn plane(&self, index: usize, time: f64) -> Option<Plane> {
        let planes = self.planes.get(index)?;
        let at = (time / STEP).clamp(0.0, planes.len().checked_sub(2)? as f64);
        let (a, b) = (planes[at as usize], planes[at as usize + 1]);
        let part = at.fract() as f32;
        Some(Plane { point: a.point.lerp(b.point, part), normal: a.normal.lerp(b.normal, part).normalize() })
    }

    /// One plane for as long as the foot stands, and between two of those a smooth way over what lies there.
    fn plan(&self, track: &Track, roots: &[Vec3A]) -> Vec<Plane> {
        let (floor, up) = (self.floor, self.floor.normal);
        let under = |(markers, &root): (&Markers, &Vec3A)| {
            let markers = markers.map(|marker| marker + root);
            let centre = markers.centre();
            let level = Plane { point: centre - up * floor.height(centre), normal: up };
            self.terrain.support(&markers, up, FOOT_CLIMB * track.length).unwrap_or(level)
        };
        let mut planes: Vec<Plane> = track.markers.iter().zip(roots).map(under).collect();
        let stances = track.stances(&floor, self.velocity);
        for stance in &stances {
            let chosen = planes[track.flattest(&floor, stance.clone())];
            planes[stance.clone()].iter_mut().for_each(|plane| *plane = chosen.at(plane.point, up));
        }
        // The planes of the last frame of each stance and of the first of the next.
        let lifts = std::iter::once(0).chain(stances.iter().map(|stance| stance.end - 1));
        let landings = stances.iter().map(|stance| stance.start).chain(planes.len().checked_sub(1));
        for (lift, landing) in lifts.zip(landings) {
            let (from, to) = (planes[lift], planes[landing]);
            let swing = lift + 1..landing;
            for frame in swing.clone() {
                let part = smoothstep(lift as f32, landing as f32, frame as f32);
                planes[frame].normal = from.normal.lerp(to.normal, part).normalize();
            }
            let needs: Vec<f32> =
                swing.clone().map(|frame| self.need(track, frame, roots[frame], &planes[frame])).collect();
            let acceleration = MAX_ACCELERATION * track.length * (STEP * STEP) as f32;
            for (frame, level) in swing.zip(swing_levels(from.point.dot(up), to.point.dot(up), &needs, acceleration)) {
                planes[frame].point = reject(planes[frame].point, up) + up * level;
            }
        }
        planes
    }

    /// The lowest level for a plane's point at which a swinging sole is clear of the ground.
    fn need(&self, track: &Track, frame: usize, root: Vec3A, plane: &Plane) -> f32 {
        let Markers { heel, ball, tip } = track.markers[frame];
        let up = self.floor.normal;
        let along = (0..=6).map(|place| place as f32 / 6.0);
        let edges = heel.iter().zip(ball.iter()).zip(tip.iter()).flat_map(|((heel, ball), tip)| {
            let margin = self.velocity.normalize() * (MARGIN * heel.distance(tip));
            along.clone().map(move |part| heel.lerp(ball, part)).chain([tip, tip + margin, heel - margin * 0.3])
        });
        let need = |point: Vec3A| {
            let ground = self.terrain.under(point + root, up, FOOT_CLIMB * track.length)?;
            // Following the ground keeps the height that the clip gives a foot over its floor.
            let lift = if track.follows_ground { self.floor.height(point).max(0.0) } else { 0.0 };
            Some(plane.height(ground.point) / plane.normal.dot(up) - lift)
        };
        plane.point.dot(up) + edges.filter_map(need).fold(f32::MIN, f32::max)
    }
}
