//! Driving the character with keys: it turns to where it is told, stands when it is let go, and stops at walls.

use glam::Vec3A;
use rigsmith_core::Instance;
use rigsmith_core::internal::math::{angle_about, reject};

use super::walker::{Build, Stand};
use crate::scene::ground::Terrain;

/// In lengths of the leg: how near the body comes to a wall, and how much further ahead it starts to stop for one.
const RADIUS: f32 = 0.4;
const BRAKING: f32 = 0.2;
/// How far before a face the ground is looked at, in lengths of the leg.
const TOEHOLD: f32 = 0.03;
/// It goes along a wall while at least this share of the way that it is told does.
const LEAST_SLIDE: f32 = 0.45;

/// What the keys say.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Steering {
    /// In the world. Zero stands still.
    pub direction: Vec3A,
    /// Whether the body keeps its facing.
    pub strafes: bool,
}

/// The actions or clips of a character that is driven.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Gaits {
    pub moving: String,
    pub still: String,
}

#[derive(Clone)]
pub struct Driver {
    pub steering: Steering,
    gaits: Gaits,
    /// From the way that the body faces to the way that it goes, in radians.
    drift: f32,
}

impl Driver {
    pub fn new(gaits: Gaits) -> Self {
        Self { steering: Steering::default(), gaits, drift: 0.0 }
    }

    /// `distance` is how far the clips that play have gone.
    pub fn go(
        &mut self,
        build: &Build,
        stand: &mut Stand,
        terrain: &Terrain,
        instance: &mut Instance,
        distance: f32,
        dt: f32,
    ) {
        let room = build.nose + RADIUS * build.leg;
        let wish = reject(self.steering.direction, build.up).try_normalize();
        let wish = wish.and_then(|wish| past_walls(build, terrain, stand.position, wish, room + BRAKING * build.leg));
        let action = if wish.is_some() { &self.gaits.moving } else { &self.gaits.still };
        if instance.action() != Some(action) {
            _ = instance.play(action);
        }
        if let Some(wish) = wish {
            let way = if distance > 0.0 { build.turned(stand.yaw + self.drift, wish, dt) } else { build.yaw_for(wish) };
            if !self.steering.strafes {
                stand.yaw = build.turned(stand.yaw, wish, dt);
            }
            self.drift = angle_about(build.up, build.heading_at(stand.yaw), build.heading_at(way));
        }
        let way = build.heading_at(stand.yaw + self.drift);
        stand.position += past_walls(build, terrain, stand.position, way, room + distance)
            .map_or(Vec3A::ZERO, |open| open * (open.dot(way) * distance));
    }
}

/// A direction itself if it is open for `reach`, or else the way along the wall that it meets, if that is.
fn past_walls(build: &Build, terrain: &Terrain, position: Vec3A, direction: Vec3A, reach: f32) -> Option<Vec3A> {
    let Some(normal) = wall_ahead(build, terrain, position, direction, reach) else { return Some(direction) };
    let along = reject(direction, normal);
    let along = along.try_normalize().filter(|_| along.length() >= LEAST_SLIDE)?;
    wall_ahead(build, terrain, position, along, reach).is_none().then_some(along)
}

/// The level normal of the first thing that is more than a step higher than the ground before it. A flight of stairs is
/// in the way of a level ray too, so the ray goes on from a step above the ground at each face that it meets.
fn wall_ahead(build: &Build, terrain: &Terrain, position: Vec3A, direction: Vec3A, reach: f32) -> Option<Vec3A> {
    let toehold = TOEHOLD * build.leg;
    let (mut foot, mut left) = (position, reach);
    while left > 0.0 {
        let face = terrain.ray(foot + build.up * build.step, direction, left)?;
        let before = face.point - direction * toehold - build.up * build.step;
        let ground = build.ground_under(terrain, before).map_or(before, |ground| ground.point);
        if (ground - foot).dot(build.up) < 2.0 * toehold {
            return Some(reject(face.normal, build.up).normalize_or(-direction));
        }
        left -= (ground - foot).dot(direction).max(toehold);
        foot = ground;
    }
    None
}
