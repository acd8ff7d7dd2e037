//! Following the ground and planting: the parts of contact that pull a limb down or hold it still.

use glam::{Affine3A, Quat, Vec3A};

use super::{Eased, Goal, Plane};
use crate::model::math::{across, arc, part_of, smoothstep};

/// A limb is down below the first of these heights over the clip's floor and up above the second, as fractions of
/// its length.
const DOWN: [f32; 2] = [0.035, 0.06];
/// The limb has given up the ground's slope at this height.
const LEVEL_HEIGHT: f32 = 0.2;
/// An arm has stopped following the ground at this height.
const ARM_HEIGHT: f32 = 0.5;
/// The furthest that ground is followed, up or down.
const MAX_STEP: f32 = 0.6;
/// A limb that moves faster than this many of its lengths a second is swinging, however low.
pub const SWING_SPEED: f32 = 0.6;
/// A planted limb that the clip has left this far behind lets go.
const MAX_SLIP: f32 = 0.25;
/// How long the ground's height and slope take to be followed.
const FOLLOW_SECONDS: f32 = 0.15;
/// How long a climbing pelvis takes to arrive, and the most that it trails by, as a fraction of the limb.
const CLIMB_SECONDS: f32 = 0.2;
const MAX_LAG: f32 = 0.15;
/// How long a plant takes to be let go.
const RELEASE_SECONDS: f32 = 0.3;

/// What one limb remembers from frame to frame.
#[derive(Clone, Copy, Debug, Default)]
pub struct Footing {
    /// Whether the clip has the limb on its floor.
    pub down: bool,
    /// The ground's height over the clip's floor.
    rise: Option<Eased<f32>>,
    slope: Eased<Vec3A>,
    /// The point of the clip's floor that was under the limb, in world space.
    under: Vec3A,
    /// The eased height of the pelvis over the clip's, and where the root was, in world space.
    pelvis: Option<(Eased<f32>, Vec3A)>,
    /// How far that height trails the lowest ground under the feet. Never above zero.
    pub pelvis_lag: f32,
    planted: bool,
    /// What takes the limb from where the clip has it to where it is planted, in world space.
    slip: Eased<Vec3A>,
    /// The heel and the ball as the clip last had them, in world space.
    last: Option<[Vec3A; 2]>,
}

impl Footing {
    /// The ground's height over the clip's floor.
    pub fn rise(&self) -> f32 {
        self.rise.map_or(0.0, |rise| rise.value)
    }
}

pub struct GroundJob {
    /// The floor that the clip was made on, in model space.
    pub clip_floor: Plane,
    /// The ground under the limb now, in model space.
    pub ground: Option<Plane>,
    /// The plate as the clip has it: the heel pair first, and last the pair that it rolls off the floor on.
    pub plate: [Vec3A; 6],
    pub length: f32,
    pub weight: f32,
    pub world_from_model: Affine3A,
    /// Infinite to skip the easing.
    pub dt: f32,
}

impl GroundJob {
    fn height(&self) -> f32 {
        self.plate.iter().map(|&marker| self.clip_floor.height(marker)).fold(f32::MAX, f32::min) / self.length
    }

    /// The point of the clip's floor that is under the limb.
    pub fn under(&self) -> Vec3A {
        self.clip_floor.at(self.plate.iter().sum::<Vec3A>() / 6.0, self.clip_floor.normal).point
    }

    /// From 0 to 1, how much an arm is being used as a leg, as in a crawl.
    pub fn bearing(&self) -> f32 {
        smoothstep(ARM_HEIGHT, DOWN[1], self.height())
    }

    /// Advances the limb's state. It must run once a frame, before [`Self::follow`] and [`Self::plant`].
    pub fn advance(&self, footing: &mut Footing) {
        footing.down = self.height() < DOWN[usize::from(footing.down)];
        self.advance_level(footing);
        self.advance_slip(footing);
    }

    fn advance_level(&self, footing: &mut Footing) {
        let (up, under) = (self.clip_floor.normal, self.under());
        // Walls are met, not followed.
        let ground = self.ground.filter(|ground| ground.normal.dot(up) > 0.5);
        let rise = ground.map_or(0.0, |ground| -ground.height(under) / ground.normal.dot(up));
        let limit = MAX_STEP * self.length;
        let (rise, normal) = (rise.clamp(-limit, limit), ground.map_or(up, |ground| ground.normal));
        let last = std::mem::replace(&mut footing.under, self.world_from_model.transform_point3a(under));
        let Some(eased) = &mut footing.rise else {
            (footing.rise, footing.slope) = (Some(Eased::at(rise)), Eased::at(normal - up));
            return;
        };
        // Only a change of plane is eased. What the root's motion, or the limb's along a slope, does is known at once.
        if ground.is_some() {
            let moved = self.world_from_model.inverse().transform_vector3a(footing.under - last);
            eased.value = (eased.value - moved.dot(normal) / normal.dot(up)).clamp(-limit, limit);
        }
        eased.step(rise, FOLLOW_SECONDS, self.dt);
        footing.slope.step(normal - up, FOLLOW_SECONDS, self.dt);
    }

    /// Eases the pelvis up to the `lowest` ground under the feet. That height stops rising at once when the trailing
    /// foot passes the leading one, which would snap the leading knee straight. Going down needs no ease.
    pub fn advance_pelvis(&self, footing: &mut Footing, lowest: f32) {
        let root = self.world_from_model.translation;
        let (mut height, last) = footing.pelvis.filter(|_| self.ground.is_some()).unwrap_or((Eased::at(lowest), root));
        height.value -= self.world_from_model.inverse().transform_vector3a(root - last).dot(self.clip_floor.normal);
        if height.step(lowest, CLIMB_SECONDS, self.dt) > lowest - 1e-6 * self.length {
            height = Eased::at(lowest);
        }
        height.value = height.value.max(lowest - MAX_LAG * self.length);
        (footing.pelvis, footing.pelvis_lag) = (Some((height, root)), height.value - lowest);
    }

    fn advance_slip(&self, footing: &mut Footing) {
        let up = self.clip_floor.normal;
        let ends = [0, 4].map(|row| self.plate[row].midpoint(self.plate[row + 1]));
        let lower = usize::from(self.clip_floor.height(ends[1]) < self.clip_floor.height(ends[0]));
        let now = ends.map(|point| self.world_from_model.transform_point3a(point));
        let world_up = self.world_from_model.transform_vector3a(up);
        let length = self.length * world_up.length();
        let step = footing.last.replace(now).map(|last| across(now[lower] - last[lower], world_up.normalize_or_zero()));
        let is_slow = step.is_none_or(|step| step.length() <= SWING_SPEED * length * self.dt);
        let is_near = footing.slip.value.length() < MAX_SLIP * length * if footing.planted { 1.0 } else { 0.5 };
        let was_planted = std::mem::replace(&mut footing.planted, false);
        footing.planted = footing.down && is_slow && is_near && self.ground.is_some();
        if footing.planted && was_planted && self.dt.is_finite() {
            footing.slip = Eased::at(footing.slip.value - step.unwrap_or_default());
        } else {
            footing.slip.step(Vec3A::ZERO, RELEASE_SECONDS, self.dt);
        }
    }

    /// Moves a goal from the clip's floor to the ground, keeping its height over it. Returns how far up it went.
    pub fn follow(&self, footing: &Footing, goal: &mut Goal) -> f32 {
        let up = self.clip_floor.normal;
        let rise = footing.rise() * self.weight;
        let slope = arc(up, up + footing.slope.value);
        let tilt = part_of(slope, smoothstep(LEVEL_HEIGHT, DOWN[0], self.height()) * self.weight);
        let under = self.under();
        goal.position = under + up * rise + tilt * (goal.position - under);
        goal.turn = Some(tilt * goal.turn.unwrap_or(Quat::IDENTITY));
        rise
    }

    /// Moves a goal to where the limb is planted.
    pub fn plant(&self, footing: &Footing, goal: &mut Goal) {
        let slip = self.world_from_model.inverse().transform_vector3a(footing.slip.value) * self.weight;
        let up = self.clip_floor.normal;
        // Along the ground, not into it or off it.
        let climb =
            self.ground.filter(|g| g.normal.dot(up) > 0.5).map_or(0.0, |g| -slip.dot(g.normal) / g.normal.dot(up));
        goal.position += slip + up * climb;
    }
}
