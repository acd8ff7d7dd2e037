//! Following the ground and planting: the parts of contact that pull a limb down or hold it still.

use glam::{Affine3A, Quat, Vec3A};
use serde::{Deserialize, Serialize};

use super::markers::Markers;
use super::pelvis::Pelvis;
use crate::model::math::{reject, rotation_arc, scale_rotation, smoothstep};
use crate::solve::{Eased, Goal, LimbPoints, Plane};

/// A limb is down below the first of these heights over the clip's floor and up above the second, as fractions of
/// its length.
const DOWN_HEIGHT: f32 = 0.035;
const UP_HEIGHT: f32 = 0.06;
/// The limb has given up the ground's slope at this height.
const LEVEL_HEIGHT: f32 = 0.2;
/// An arm has stopped following the ground at this height.
const ARM_HEIGHT: f32 = 0.5;
/// The furthest that ground is followed, up or down.
const MAX_RISE: f32 = 0.6;
/// A limb that moves faster than this many of its lengths a second is swinging, however low.
pub const SWING_SPEED: f32 = 0.6;
/// A planted limb that the clip has left this far behind lets go.
const MAX_SLIP: f32 = 0.25;
/// A leg that is less extended than this reaches down to lower ground before the pelvis does.
const CROUCH: f32 = 0.75;
/// How long the ground's height and slope take to be followed.
const FOLLOW_SECONDS: f32 = 0.15;
/// How long a plant takes to be let go.
const RELEASE_SECONDS: f32 = 0.3;

/// What one limb remembers from frame to frame.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Footing {
    /// Whether the clip has the limb on its floor.
    pub down: bool,
    /// The ground's height over the clip's floor.
    rise: Option<Eased<f32>>,
    slope: Eased<Vec3A>,
    /// The point of the clip's floor that was under the limb, in world space.
    under: Vec3A,
    /// What `rise` was heading for, and how fast the plane itself was rising, a second.
    last_rise: f32,
    plane_speed: f32,
    /// How fast the ground under the limb rises in the world, a second, as the limb follows it.
    pub climb: f32,
    /// In use only in the first foot that follows the ground.
    pub pelvis: Pelvis,
    planted: bool,
    /// What takes the limb from where the clip has it to where it is planted, in world space.
    slip: Eased<Vec3A>,
    /// As the clip last had them, in world space.
    last: Option<PlateEnds>,
}

/// The middle of a plate's heel row, and of the row that it rolls off the floor on.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct PlateEnds {
    heel: Vec3A,
    ball: Vec3A,
}

impl Footing {
    /// The ground's height over the clip's floor.
    pub fn rise(&self) -> f32 {
        self.rise.map_or(0.0, |rise| rise.value)
    }

    /// Takes what it remembers along with a floor that has moved.
    pub fn ride(&mut self, motion: &Affine3A) {
        let carried = |point: Vec3A| motion.transform_point3a(point);
        self.under = carried(self.under);
        self.last = self.last.map(|ends| PlateEnds { heel: carried(ends.heel), ball: carried(ends.ball) });
        self.slip.value = motion.transform_vector3a(self.slip.value);
        self.pelvis.ride(motion);
    }
}

pub struct GroundJob<'a> {
    /// The floor that the clip was made on, in model space.
    pub clip_floor: Plane,
    /// The ground under the limb now, in model space.
    pub ground: Option<Plane>,
    /// The plate as the clip has it: its tip is the row that it rolls off the floor on.
    pub plate: Markers,
    /// Of the plate over the clip's floor, in lengths of the limb.
    pub height: f32,
    /// The point of the clip's floor that is under the plate.
    pub under: Vec3A,
    pub length: f32,
    pub weight: f32,
    pub world_from_model: &'a Affine3A,
    pub model_from_world: &'a Affine3A,
}

impl GroundJob<'_> {
    /// From 0 to 1, how much an arm is being used as a leg, as in a crawl.
    pub fn bearing(&self) -> f32 {
        smoothstep(ARM_HEIGHT, UP_HEIGHT, self.height)
    }

    /// Advances the limb's state. It must run once a frame, before [`Self::follow`] and [`Self::plant`]. An
    /// infinite `dt` skips the easing.
    pub fn advance(&self, footing: &mut Footing, dt: f32) {
        footing.down = self.height < if footing.down { UP_HEIGHT } else { DOWN_HEIGHT };
        self.advance_level(footing, dt);
        self.advance_slip(footing, dt);
    }

    fn advance_level(&self, footing: &mut Footing, dt: f32) {
        let up = self.clip_floor.normal;
        let under = self.under;
        // Walls are met, not followed.
        let ground = self.ground.filter(|ground| ground.normal.dot(up) > 0.5);
        let rise = ground.map_or(0.0, |ground| -ground.height(under) / ground.normal.dot(up));
        let limit = MAX_RISE * self.length;
        let rise = rise.clamp(-limit, limit);
        let normal = ground.map_or(up, |ground| ground.normal);
        let last = std::mem::replace(&mut footing.under, self.world_from_model.transform_point3a(under));
        let last_rise = std::mem::replace(&mut footing.last_rise, rise);
        let eased = match &mut footing.rise {
            Some(eased) if dt.is_finite() => eased,
            _ => {
                footing.rise = Some(Eased::at(rise));
                footing.slope = Eased::at(normal - up);
                footing.plane_speed = 0.0;
                footing.climb = 0.0;
                return;
            }
        };
        // Only a jump of the plane is eased. What the root's motion does, or the limb's along a slope, is known at once,
        // and so is a plane that moves as it did a frame ago: a limb that trailed it would be knocked up by it.
        let moved = self.model_from_world.transform_vector3a(footing.under - last);
        let before = eased.value;
        let known = if ground.is_some() { -moved.dot(normal) / normal.dot(up) } else { 0.0 };
        let change = rise - last_rise - known;
        let expected = footing.plane_speed * dt;
        eased.value = (before + known + change.max(expected.min(0.0)).min(expected.max(0.0))).clamp(-limit, limit);
        eased.step(rise, FOLLOW_SECONDS, dt);
        footing.slope.step(normal - up, FOLLOW_SECONDS, dt);
        if dt > 0.0 {
            footing.plane_speed = change / dt;
            footing.climb = if ground.is_some() { (eased.value - before + moved.dot(up)) / dt } else { 0.0 };
        }
    }

    fn advance_slip(&self, footing: &mut Footing, dt: f32) {
        let up = self.clip_floor.normal;
        let heel = self.plate.heel.middle();
        let ball = self.plate.tip.middle();
        let is_on_ball = self.clip_floor.height(ball) < self.clip_floor.height(heel);
        let lower = |ends: PlateEnds| if is_on_ball { ends.ball } else { ends.heel };
        let now = PlateEnds {
            heel: self.world_from_model.transform_point3a(heel),
            ball: self.world_from_model.transform_point3a(ball),
        };
        let world_up = self.world_from_model.transform_vector3a(up);
        let length = self.length * world_up.length();
        let slide =
            footing.last.replace(now).map(|last| reject(lower(now) - lower(last), world_up.normalize_or_zero()));
        let is_slow = slide.is_none_or(|slide| slide.length() <= SWING_SPEED * length * dt);
        let is_near = footing.slip.value.length() < MAX_SLIP * length * if footing.planted { 1.0 } else { 0.5 };
        let was_planted = footing.planted;
        footing.planted = footing.down && is_slow && is_near && self.ground.is_some();
        if footing.planted && was_planted && dt.is_finite() {
            footing.slip = Eased::at(footing.slip.value - slide.unwrap_or_default());
        } else {
            footing.slip.step(Vec3A::ZERO, RELEASE_SECONDS, dt);
        }
    }

    /// Moves a goal from the clip's floor to the ground, keeping its height over it. Returns how far up it went.
    pub fn follow(&self, footing: &Footing, goal: &mut Goal) -> f32 {
        let up = self.clip_floor.normal;
        let rise = footing.rise() * self.weight;
        let slope = rotation_arc(up, up + footing.slope.value);
        let tilt = scale_rotation(slope, smoothstep(LEVEL_HEIGHT, DOWN_HEIGHT, self.height) * self.weight);
        let under = self.under;
        goal.position = under + up * rise + tilt * (goal.position - under);
        goal.turn = Some(tilt * goal.turn.unwrap_or(Quat::IDENTITY));
        rise
    }

    /// How far up a hip can go with its leg no straighter than in the clip. That is less than the ground's rise where a
    /// slope or a plant takes the ankle away from it, and more for a crouching leg, which may unfold a little.
    pub fn room(&self, footing: &Footing, points: LimbPoints, plants: bool) -> f32 {
        let LimbPoints { root: hip, end: ankle, .. } = points;
        let up = self.clip_floor.normal;
        let mut goal = Goal::at(ankle, None);
        self.follow(footing, &mut goal);
        if plants {
            self.plant(footing, &mut goal);
        }
        let moved = goal.position - ankle;
        let leg = (hip - ankle).normalize_or_zero();
        let slack = (CROUCH * self.length - hip.distance(ankle)).max(0.0);
        moved.dot(up) + reject(moved, up).dot(leg) / leg.dot(up).max(0.7) + slack
    }

    /// Moves a goal to where the limb is planted.
    pub fn plant(&self, footing: &Footing, goal: &mut Goal) {
        let slip = self.model_from_world.transform_vector3a(footing.slip.value) * self.weight;
        let up = self.clip_floor.normal;
        // Along the ground, not into it or off it.
        let climb =
            self.ground.filter(|g| g.normal.dot(up) > 0.5).map_or(0.0, |g| -slip.dot(g.normal) / g.normal.dot(up));
        goal.position += slip + up * climb;
    }
}
