//! A game's character controller, at its plainest. It moves the root along a path or as keys say, and keeps it on the
//! ground with a ray. It knows nothing of feet: the runtime places those, from the answers to its probes.

use std::sync::Arc;

use glam::{Affine3A, Vec3A};
use rigsmith_core::internal::api::{bound, solver_of, state};
use rigsmith_core::internal::frame::Bound;
use rigsmith_core::internal::gait::walking_velocity;
use rigsmith_core::internal::math::{angle_about, axis_angle, reject};
use rigsmith_core::internal::model::Trs;
use rigsmith_core::internal::solve::Eased;
use rigsmith_core::{Inputs, Instance, Solver};

use super::driving::Driver;
use super::rehearsal::Rehearsal;
use crate::scene::ground::{GroundHit, Terrain};
use crate::scene::route::Route;

/// In lengths of the leg: how far before a corner a turn starts, how far along the path the body looks to face it, and
/// how wide a gap in the ground is stepped over.
const ROUNDING: f32 = 1.0;
const FACING_SPAN: f32 = 0.25;
const HALF_GAP: f32 = 0.2;
/// A start with less room over it than this many legs is inside something. Room is sought through this many surfaces.
const HEADROOM: f32 = 1.6;
const MAX_STOREYS: usize = 8;
/// In lengths of the leg a second squared. It is the Earth's for a person.
const GRAVITY: f32 = 11.0;
/// In radians a second.
const TURN_RATE: f32 = 5.0;
/// A path that turns by more than this many radians within one leg's length is walked slower, down to this share.
const TIGHT_BEND: f32 = 1.2;
const LEAST_BEND_PACE: f32 = 0.4;
/// How long the camera takes to follow the root up a step, in seconds.
const CAMERA_SECONDS: f32 = 0.5;

/// What the controller knows of a character, in model space.
#[derive(Clone, Copy)]
pub struct Build {
    /// On the floor under the hips.
    pub anchor: Vec3A,
    pub up: Vec3A,
    /// The way that its walk goes.
    pub forward: Vec3A,
    pub leg: f32,
    /// The highest step that it takes.
    pub step: f32,
    /// How far ahead of the anchor its foremost foot stands.
    pub nose: f32,
}

/// Where the character is in the world.
#[derive(Clone, Copy)]
pub struct Stand {
    /// Of its anchor.
    pub position: Vec3A,
    /// In radians.
    pub yaw: f32,
    /// The position's height without the jolt of each step.
    pub eased_height: Eased<f32>,
}

#[derive(Clone)]
pub enum Guide {
    /// `turned` is how far floors that it rode have turned what is left of the route, in radians.
    Route {
        route: Arc<Route>,
        along: f32,
        turned: f32,
    },
    /// It goes where another walk went, to be compared with that.
    Track(Arc<Rehearsal>),
    Keys(Driver),
}

#[derive(Clone)]
pub struct Walker {
    pub build: Build,
    pub stand: Stand,
    pub guide: Guide,
    /// Whether there is ground within a step of it.
    pub is_on_ground: bool,
    fall_speed: f32,
    /// The moving surface that it stands on, and where that was.
    ride: Option<(usize, Affine3A)>,
    /// The rig with the strides of its clips measured.
    pacer: Solver,
}

impl Build {
    /// `pace` is the velocity of its walk, or zero.
    pub fn of(bound: &Bound, pace: Vec3A) -> Self {
        let floor = bound.contact.clip_floor;
        let hips = bound.reach.body.as_ref().map_or(Vec3A::ZERO, |body| bound.skeleton.position(body.hips));
        let legs = || bound.contact.limbs.iter().flatten().filter(|limb| limb.is_leg).map(|leg| &bound.limbs[leg.limb]);
        let leg = legs().map(|leg| leg.length).reduce(f32::max).unwrap_or(0.45 * bound.torso.height);
        let facing = reject(bound.torso.frame * Vec3A::Z, floor.normal).normalize_or(Vec3A::Z);
        Self {
            anchor: hips - floor.normal * floor.height(hips),
            up: floor.normal,
            forward: pace.normalize_or(facing),
            leg,
            step: bound.placement.step_height * leg,
            nose: legs().map(|leg| (bound.skeleton.position(leg.end) - hips).dot(facing)).fold(0.0, f32::max),
        }
    }

    /// The yaw at which its walk goes this way.
    pub fn yaw_for(&self, heading: Vec3A) -> f32 {
        angle_about(self.up, self.forward, heading)
    }

    pub fn heading_at(&self, yaw: f32) -> Vec3A {
        axis_angle(self.up, yaw) * self.forward
    }

    /// Turns a yaw towards a heading, by the short way and for `dt` seconds.
    pub fn turned(&self, yaw: f32, heading: Vec3A, dt: f32) -> f32 {
        yaw + angle_about(self.up, self.heading_at(yaw), heading).clamp(-TURN_RATE * dt, TURN_RATE * dt)
    }

    /// The first ground below the height of one step over a point. So a lintel overhead is never stood on.
    pub fn ground_under(&self, terrain: &Terrain, point: Vec3A) -> Option<GroundHit> {
        terrain.ray(point + self.up * self.step, -self.up, f32::MAX)
    }
}

impl Walker {
    /// It stands on the ground under `start` or, where there is none or no room to stand, on the first above that has room.
    pub fn new(build: Build, pacer: Solver, terrain: &Terrain, start: Vec3A, yaw: f32, guide: Guide) -> Self {
        let lowest = build.ground_under(terrain, start).or_else(|| terrain.ray(start, build.up, f32::MAX));
        let overhead = |ground: &GroundHit| {
            terrain.ray(ground.point + build.up * build.step, build.up, HEADROOM * build.leg - build.step)
        };
        let ground = std::iter::successors(lowest, overhead).take(MAX_STOREYS).last();
        let position = ground.map_or(start, |ground| ground.point);
        let stand = Stand { position, yaw, eased_height: Eased::at(position.dot(build.up)) };
        Self { build, stand, guide, is_on_ground: ground.is_some(), fall_speed: 0.0, ride: None, pacer }
    }

    /// At the first of some points, and facing along them. `None` with no points.
    pub fn on_path(build: Build, pacer: Solver, terrain: &Terrain, points: &[Vec3A]) -> Option<Self> {
        let route = Route::new(points, build.up, ROUNDING * build.leg + build.nose)?;
        let yaw = route.heading(0.0, FACING_SPAN * build.leg).map_or(0.0, |heading| build.yaw_for(heading));
        Some(Self::new(
            build,
            pacer,
            terrain,
            points[0],
            yaw,
            Guide::Route { route: Arc::new(route), along: 0.0, turned: 0.0 },
        ))
    }

    /// How far it has come along a route that goes anywhere, and how long that is.
    pub fn progress(&self) -> Option<(f32, f32)> {
        match &self.guide {
            Guide::Route { route, along, .. } if route.length() > 0.0 => Some((*along, route.length())),
            _ => None,
        }
    }

    /// Whether it stays where it is, but for root motion and the floor that it rides.
    pub fn goes_nowhere(&self) -> bool {
        matches!(&self.guide, Guide::Route { route, .. } if route.length() == 0.0)
    }

    /// Moves the root for a frame that ends at `time`. The terrain is at that time already.
    pub fn advance(&mut self, terrain: &Terrain, instance: &mut Instance, inputs: &mut Inputs, time: f64, dt: f32) {
        if let Guide::Track(rehearsal) = &self.guide {
            self.stand = rehearsal.stand_at(time);
        } else {
            self.ride_floor(terrain);
            self.go(terrain, instance, dt);
            self.keep_to_ground(terrain, dt);
            self.stand.eased_height.step(self.stand.position.dot(self.build.up), CAMERA_SECONDS, dt);
            instance.set_grounded(self.fall_speed == 0.0);
        }
        let rotation = axis_angle(self.build.up, self.stand.yaw);
        inputs.set_root(Trs { rotation, ..Trs::at(self.stand.position - rotation * self.build.anchor) }.plain());
    }

    fn ride_floor(&mut self, terrain: &Terrain) {
        let Some((mesh, was)) = self.ride.take().and_then(|(index, was)| Some((terrain.meshes.get(index)?, was)))
        else {
            return;
        };
        let (motion, build) = (mesh.world_from_mesh * was.inverse(), &self.build);
        let turn = build.yaw_for(motion.transform_vector3a(build.forward));
        self.stand.position = motion.transform_point3a(self.stand.position);
        self.stand.yaw += turn;
        if let Guide::Route { turned, .. } = &mut self.guide {
            *turned += turn;
        }
    }

    /// By the last frame's root motion or, for a clip on the spot, at its pace.
    fn distance_gone(&self, instance: &Instance, dt: f32) -> f32 {
        let actions = &state(instance).actions;
        let has_moved = actions.root_motion.yaw == 0.0 && actions.root_motion.shift != Vec3A::ZERO;
        if has_moved || actions.makes_root_motion(&bound(solver_of(instance)).actions) {
            return actions.root_motion.shift.length();
        }
        walking_velocity(&bound(&self.pacer).actions, &actions.mixer).length() * instance.speed_factor() * dt
    }

    fn go(&mut self, terrain: &Terrain, instance: &mut Instance, dt: f32) {
        let distance = self.distance_gone(instance, dt);
        let root_motion = state(instance).actions.root_motion;
        let Self { build, stand, guide, .. } = self;
        match guide {
            Guide::Route { route, .. } if route.length() == 0.0 => {
                let moved = root_motion.matrix(build.up).transform_point3a(build.anchor) - build.anchor;
                stand.position += axis_angle(build.up, stand.yaw) * moved;
                stand.yaw += root_motion.yaw;
            }
            Guide::Route { route, along, turned } => {
                let (from, turn) = (route.point(*along), axis_angle(build.up, *turned));
                *along += distance * pace_in_bend(build, route, *along);
                stand.position += turn * (route.point(*along) - from);
                if let Some(heading) = route.heading(*along, FACING_SPAN * build.leg) {
                    stand.yaw = build.turned(stand.yaw, turn * heading, dt);
                }
            }
            Guide::Keys(driver) => driver.go(build, stand, terrain, instance, distance, dt),
            Guide::Track(_) => {}
        }
    }

    /// It takes a step up or down at once, and falls down more. With nothing below, it stays at its height.
    fn keep_to_ground(&mut self, terrain: &Terrain, dt: f32) {
        let (build, position) = (self.build, self.stand.position);
        let drop_to = |ground: &GroundHit| (position - ground.point).dot(build.up);
        let below = build.ground_under(terrain, position);
        let ahead = build.heading_at(self.stand.yaw) * (HALF_GAP * build.leg);
        let round = [ahead, -ahead, ahead.cross(build.up), -ahead.cross(build.up)];
        let across_gap = round.into_iter().filter_map(|offset| build.ground_under(terrain, position + offset));
        let reach = if self.fall_speed > 0.0 { self.fall_speed * dt } else { build.step };
        let near = below.into_iter().chain(across_gap).find(|ground| drop_to(ground) <= reach);
        self.is_on_ground = near.is_some();
        match (near, below) {
            (Some(ground), _) => {
                self.stand.position -= build.up * drop_to(&ground);
                self.fall_speed = 0.0;
                let moving = ground.mesh.filter(|&mesh| terrain.meshes[mesh].object.is_some());
                self.ride = moving.map(|mesh| (mesh, terrain.meshes[mesh].world_from_mesh));
            }
            (None, Some(_)) => {
                self.stand.position -= build.up * (self.fall_speed * dt);
                self.fall_speed += GRAVITY * build.leg * dt;
            }
            (None, None) => self.fall_speed = 0.0,
        }
    }
}

/// The share of its pace that it keeps at a place on a route. In a hairpin whole strides would cross the legs.
fn pace_in_bend(build: &Build, route: &Route, along: f32) -> f32 {
    let heading = |legs: f32| route.heading(along + legs * build.leg, FACING_SPAN * build.leg);
    let (Some(before), Some(after)) = (heading(-0.5), heading(0.5)) else { return 1.0 };
    (TIGHT_BEND / angle_about(build.up, before, after).abs()).clamp(LEAST_BEND_PACE, 1.0)
}
