//! How the footholds carry the body, and the placement's rows of IK.

use glam::{Quat, Vec2, Vec3A};
use serde::{Deserialize, Serialize};

use super::fading::Fading;
use super::foot::Foot;
use super::landing::Stride;
use super::rail::MAX_SLOPE;
use super::stance::Stance;
use super::world::World;
use crate::frame::{Bound, IkPass, LimbGoal};
use crate::model::Posed;
use crate::model::math::{axis_angle, reject, scale_rotation};
use crate::solve::{Eased, LimbPose};

/// How long the body takes to follow a change of the feet's plans, and to crouch.
const LEVEL_SECONDS: f32 = 0.35;
const CROUCH_SECONDS: f32 = 0.5;
/// On its way up or down, the body is lower by this share of how far the ground falls between it and a foot that lands.
const CROUCH_SHARE: f32 = 0.4;
/// Legs that are spread less than this many of their lengths from front to back say little of the slope.
const LEAST_SPREAD: f32 = 0.1;
/// In legs: the width of the rounded corner where a walking body starts to drop for a leg, and the most that it drops.
const DROP_SOFTNESS: f32 = 0.03;
const MAX_DROP: f32 = 0.5;
/// How long it takes to come up again, and the most speed that it goes on down with, in legs a second.
const RECOVERY_SECONDS: f32 = 0.3;
const MAX_DROP_SPEED: f32 = 1.0;
/// In seconds. What changes in a shorter frame is rounding, and tells no speed.
const SHORTEST_FRAME: f32 = 1e-4;
/// A leg is taken to slant by no more than this sine, since dropping the hip does less for it the more it does.
const MAX_SLANT: f32 = 0.8;

/// Where a placed limb's end goes, in model space.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct FootGoal {
    pub position: Vec3A,
    pub turn: Quat,
    /// From 0 to 1, how much the body drops for the leg to reach it.
    pub bearing: f32,
    /// From 0 to 1, how free it is to rise when it is out of reach.
    pub freedom: f32,
    /// From 0 to 1, whether there is anything before it to rise over.
    pub climbing: f32,
    /// How far it is over the height that it carries the body at, which it has yet to come down by.
    pub fall: f32,
}

/// The line that best fits the feet's supports from back to front, in the world's units.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Carriage {
    /// Over the clip's floor, in the middle of the legs.
    level: f32,
    slope: f32,
    /// How far the lowest support is under it.
    sag: f32,
}

impl Carriage {
    pub fn of(bound: &Bound, world: &World, feet: &[Foot]) -> Self {
        let places = &bound.placement.places;
        let supports = || {
            feet.iter().zip(places).filter_map(|(foot, place)| {
                Some(Vec2::new(place * world.scale, world.height(foot.stance.support(world.up)?)))
            })
        };
        let count = supports().count();
        if count == 0 {
            return Self::default();
        }
        let mean = supports().sum::<Vec2>() / count as f32;
        let moments: Vec2 = supports().map(|support| (support - mean) * (support.x - mean.x)).sum();
        let slope = moments.y / moments.x.max((LEAST_SPREAD * bound.gait.size() * world.scale).powi(2));
        let level = mean.y - slope * mean.x;
        Self { level, slope, sag: supports().map(|support| level + slope * support.x - support.y).fold(0.0, f32::max) }
    }
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Posture {
    /// Level and slope.
    fading: Fading<Vec2>,
    crouch: Eased<f32>,
    /// In model units: how far the body is raised,
    pub level: f32,
    /// and how far it pitches, as rise over run.
    slope: f32,
    /// In model units: how far each end has dropped for a leg to reach. It is pushed down, and springs back.
    drop: Ends<Eased<f32>>,
}

/// Two legs are both hind ones.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
struct Ends<T> {
    front: T,
    hind: T,
}

impl Posture {
    /// `before` is what the feet gave in this frame before any of them changed its plan.
    pub fn advance(&mut self, world: &World, feet: &[Foot], before: Carriage, after: Carriage, stride: &Stride) {
        let dt = world.time.ease_dt;
        self.fading.step(dt);
        if before != after && dt.is_finite() {
            self.fading.add(
                Vec2::new(before.level - after.level, before.slope - after.slope),
                Vec2::ZERO,
                LEVEL_SECONDS,
            );
        }
        let walking =
            feet.iter().map(|foot| steepness(foot, world) * foot.next_landing.map_or(0.0, |landing| landing.reach));
        let walking = CROUCH_SHARE * stride.factor * walking.sum::<f32>() / feet.len() as f32;
        let crouch = self.crouch.step(after.sag + (walking - after.sag) * stride.gait.weight, CROUCH_SECONDS, dt);
        self.level = (after.level + self.fading.value.x - crouch) / world.scale;
        self.slope = after.slope + self.fading.value.y;
    }

    /// Drops the body as far as the legs need, and lets it up again slowly, so that it does not jump as a foot lifts.
    pub fn advance_drop(
        &mut self,
        bound: &Bound,
        pose: &Posed,
        feet: &mut [Foot],
        goals: &[Option<FootGoal>],
        stride: &Stride,
    ) {
        let (up, dt) = (bound.gait.floor.normal, stride.world.time.ease_dt);
        let mut needed = Ends::default();
        // A body that pitches for one end moves the other too, so it takes a second pass.
        for pass in 0..if bound.placement.is_biped() { 1 } else { 2 } {
            let (drop, slope) = self.dropped(bound, needed);
            let (pivot, pitch) = pitch(bound, pose, slope);
            let mut more = Ends::<f32>::default();
            for (index, goal) in goals.iter().enumerate() {
                let Some(goal) = goal else { continue };
                let limb = &bound.limbs[bound.gait.legs[bound.placement.legs[index]].limb];
                let hip = pivot + pitch * (limb.points(pose).root - pivot) + up * (self.level - drop);
                let at = LimbPose { skeleton: &bound.skeleton, limb, pose };
                let mut excess = excess(&at, hip - goal.position + up * goal.fall, up);
                if pass == 0 {
                    feet[index].overreach = excess / limb.length;
                    excess = rounded_max(excess, 0.0, DROP_SOFTNESS * stride.gait.weight * limb.length);
                }
                let end = if bound.placement.places[index] > 0.0 { &mut more.front } else { &mut more.hind };
                *end = end.max(excess * goal.bearing);
            }
            needed = Ends { front: needed.front + more.front, hind: needed.hind + more.hind };
        }
        let most = MAX_DROP_SPEED * bound.gait.size();
        for (drop, needed) in [(&mut self.drop.front, needed.front), (&mut self.drop.hind, needed.hind)] {
            let before = *drop;
            if drop.step(0.0, RECOVERY_SECONDS, dt) < needed {
                let speed = if dt >= SHORTEST_FRAME { (needed - before.value) / dt } else { before.speed };
                *drop = Eased { value: needed, speed: speed.clamp(-most, most) };
            }
        }
    }

    /// How far the middle of the body drops when its ends drop so far, and the slope that it is left at.
    fn dropped(&self, bound: &Bound, Ends { front, hind }: Ends<f32>) -> (f32, f32) {
        let half_length = bound.placement.places.iter().copied().fold(0.0, f32::max);
        if half_length > LEAST_SPREAD * bound.gait.size() {
            // A body that is pitched already turns further for the same drop.
            let secant = self.slope.hypot(1.0);
            (front.midpoint(hind), self.slope - 0.5 * (front - hind) / half_length * secant.powi(3))
        } else {
            (front.max(hind), self.slope)
        }
    }

    /// Takes the ground that the body is carried on now, before the feet have changed their plans.
    pub fn level_in_world(&self, carriage: Carriage) -> f32 {
        carriage.level + self.fading.value.x - self.crouch.value
    }
}

/// A point between the hips and the shoulders, and the turn about it for a slope.
fn pitch(bound: &Bound, pose: &Posed, slope: f32) -> (Vec3A, Quat) {
    if slope == 0.0 {
        return (Vec3A::ZERO, Quat::IDENTITY);
    }
    let roots = bound.placement.legs.iter().map(|&leg| bound.limbs[bound.gait.legs[leg].limb].points(pose).root);
    let pivot = roots.sum::<Vec3A>() / bound.placement.legs.len() as f32;
    (pivot, axis_angle(bound.gait.frame * Vec3A::NEG_X, slope.atan()))
}

/// Of a foot's step, or of its next while it stands, as rise over run.
fn steepness(foot: &Foot, world: &World) -> f32 {
    let way = match (&foot.stance, foot.planner.plan.and_then(|plan| plan.to)) {
        (Stance::Stepping(step), _) => step.to.place.centre - step.from.place.centre,
        (Stance::Planted(planted), Some(to)) => to.place.centre - planted.foothold.place.centre,
        _ => return 0.0,
    };
    (way.dot(world.up).abs() / world.level(way).length().max(f32::MIN_POSITIVE)).min(MAX_SLOPE)
}

pub fn set_goals(pass: &mut IkPass, pose: &mut Posed) {
    let IkPass { bound, state, stage, .. } = *pass;
    if stage != bound.contact.stage {
        return;
    }
    for (&leg, placed) in bound.placement.legs.iter().zip(&state.placement.goals) {
        let Some(placed) = placed else { continue };
        let limb = bound.gait.legs[leg].limb;
        let LimbGoal { goal, rides, is_soft, is_standing, .. } = pass.goal(pose, limb);
        // A limb that has a target of its own is already where it is wanted.
        let weight = rides.position.max(f32::from(*is_standing));
        let turn = goal.turn.unwrap_or(placed.turn);
        goal.position = goal.position.lerp(placed.position, weight);
        goal.turn = Some(scale_rotation(placed.turn * turn.inverse(), weight) * turn);
        rides.position *= 1.0 - weight;
        rides.turn *= 1.0 - weight;
        *is_soft |= weight > 0.0;
    }
}

/// Raises and pitches the body, and then drops it until no leg that bears it has too far to reach.
pub fn move_body(pass: &mut IkPass, pose: &mut Posed) {
    let IkPass { bound, state, stage, .. } = *pass;
    let Some(body) =
        bound.reach.body.as_ref().filter(|_| stage == bound.contact.stage && !bound.placement.legs.is_empty())
    else {
        return;
    };
    let (posture, up) = (&state.placement.posture, bound.gait.floor.normal);
    let (mut drop, slope) =
        posture.dropped(bound, Ends { front: posture.drop.front.value, hind: posture.drop.hind.value });
    let (pivot, pitch) = pitch(bound, pose, slope);
    body.tilt(&bound.skeleton, pose, pivot, pitch);
    // The stages since the drop was worked out may have moved the hips.
    for (&leg, placed) in bound.placement.legs.iter().zip(&state.placement.goals) {
        let limb = bound.gait.legs[leg].limb;
        if let (Some(placed), Some(goal)) = (placed, &pass.work.goals[limb]) {
            let at = pass.limb_in(pose, limb);
            let span = at.limb.points(pose).root + up * posture.level - goal.goal.position;
            drop = drop.max(excess(&at, span, up) * placed.bearing);
        }
    }
    if posture.level != drop || pitch != Quat::IDENTITY {
        body.shift(&bound.skeleton, pose, up * (posture.level - drop));
        pass.ride(pose);
    }
    // A swinging foot that is out of reach goes up. Drawn straight towards the hip, it would go into the riser.
    for (&leg, placed) in bound.placement.legs.iter().zip(&state.placement.goals) {
        let limb = bound.gait.legs[leg].limb;
        let at = pass.limb_in(pose, limb);
        if let (Some(placed), Some(LimbGoal { goal, .. })) = (placed, &mut pass.work.goals[limb])
            && placed.freedom > 0.0
        {
            let excess = excess(&at, at.limb.points(pose).root - goal.position, up);
            goal.position +=
                up * rounded_max(excess, 0.0, DROP_SOFTNESS * at.limb.length * placed.freedom) * placed.climbing;
        }
    }
}

/// How far a hip must come down for its leg to span from its goal to it, no straighter than the pose has it.
fn excess(at: &LimbPose, span: Vec3A, up: Vec3A) -> f32 {
    let reach = at.soft_start() * at.limb.reach(at.pose);
    let slant = reject(span, up).length().min(MAX_SLANT * reach);
    (span.dot(up) - (reach * reach - slant * slant).sqrt()).min(MAX_DROP * at.limb.length)
}

/// The larger of two, with the corner rounded off above them where they are within `width` of each other.
fn rounded_max(a: f32, b: f32, width: f32) -> f32 {
    let nearness = (width - (a - b).abs()).max(0.0);
    a.max(b) + nearness * nearness / (4.0 * width).max(f32::MIN_POSITIVE)
}
