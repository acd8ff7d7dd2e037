//! The placement's rows of the schedule that move its state on.

use glam::{Quat, Vec3A};

use super::bind::MAX_LEGS;
use super::body::{Carriage, FootGoal};
use super::foot::Foot;
use super::landing::Stride;
use super::stance::{Leg, Raised, Stance};
use super::state::PlacementState;
use super::warp::Source;
use super::world::World;
use crate::features::floors::MovingFloors;
use crate::features::gait::{FootGait, Footprint, GaitLeg, GaitState};
use crate::frame::{Bound, Frame, State};
use crate::model::Posed;
use crate::model::math::{angle_about, axis_angle, rotation_arc, smoothstep};
use crate::solve::Plane;

/// A root has been teleported when it goes further in a frame than this many legs, and this many more a second.
const TELEPORT_DISTANCE: f32 = 0.75;
const TELEPORT_SPEED: f32 = 15.0;
/// The same in a frame that skips the easing.
const CUT_DISTANCE: f32 = 0.05;
/// A root whose scale changes by this share in a frame starts again.
const RESIZING: f32 = 0.2;
/// After a longer frame than this, in seconds, what the feet knew is of no use.
const LONG_FRAME: f32 = 0.3;
/// Steps are taken only with the hips this many legs over the floor.
const STANDING_HEIGHT: f32 = 0.55;
/// The share of a swing over which the body begins to drop for the leg to reach its foothold.
const ARRIVING: f32 = 0.4;
/// The share at each end over which a foot that is out of reach starts to give way softly.
const LEAVING: f32 = 0.1;
/// It gives way straight up in a step that climbs this many legs, and towards the hip in a level one.
const FULL_CLIMB: f32 = 0.35;

fn source(frame: &Frame, state: &State) -> Source {
    if frame.game_pose.is_some() {
        Source::Game
    } else if state.actions.makes_root_motion(&frame.bound.actions) {
        Source::RootMotion
    } else {
        Source::Action
    }
}

/// Reads the last frame's pose, before the source pose takes its place.
pub fn note_ankles(&Frame { bound, .. }: &Frame, state: &mut State, pose: &Posed) {
    for (&leg, foot) in bound.placement.legs.iter().zip(&mut state.placement.feet) {
        let (sole, turn_of) = (&bound.gait.legs[leg].sole, |joint| pose.turn_from_rest(&bound.skeleton, joint));
        let is_read = sole.shape.has_shin() && foot.stance.bears_body();
        foot.ankle_bend = is_read.then(|| turn_of(sole.origin).inverse() * turn_of(sole.shin));
    }
}

/// Takes what is remembered along with its floor, and follows the root.
pub fn advance_warp(frame: &Frame, state: &mut State, _: &Posed) {
    let bound = frame.bound;
    if bound.placement.legs.is_empty() {
        return;
    }
    let (world, source) = (World::new(bound, frame.inputs, frame.time), source(frame, state));
    let (floors, gait, state) = (&state.floors, &state.gait, &mut state.placement);
    state.feet.iter_mut().for_each(|foot| foot.ride(floors));
    if let Some(motion) = floors.motion(state.floor) {
        state.warp.carry(motion);
    }
    state.has_teleported = false;
    if let Some(last) = state.last_root.replace(world.world_from_model) {
        let last = floors.motion(state.floor).map_or(last, |motion| *motion * last);
        let distance =
            last.translation.distance(world.world_from_model.translation) / (bound.gait.size() * world.scale);
        let allowed = if world.time.ease_dt.is_finite() { TELEPORT_DISTANCE } else { CUT_DISTANCE };
        state.has_teleported = distance > allowed + TELEPORT_SPEED * world.time.dt || world.time.dt > LONG_FRAME;
        if (last.x_axis.length() / world.scale - 1.0).abs() > RESIZING {
            state.start_again();
        } else if state.has_teleported {
            let motion = world.world_from_model * last.inverse();
            state.feet.iter_mut().for_each(|foot| foot.carry(&motion));
            state.warp.carry(&motion);
        } else {
            state.warp.follow_root(&world, &last, gait, source);
        }
    }
    let climb = state.feet.iter().filter_map(Foot::climb).reduce(f32::max);
    state.warp.advance(&bound.placement, &world, gait, source, climb);
}

/// Moves each foot on, and the body with them, and makes the probes for the game to cast.
pub fn advance(frame: &Frame, state: &mut State, pose: &Posed) {
    let bound = frame.bound;
    if bound.placement.legs.is_empty() {
        return;
    }
    let (world, source) = (World::new(bound, frame.inputs, frame.time), source(frame, state));
    let State { floors, gait, placement, contact, actions, .. } = state;
    let stride = stride(bound, &world, floors, gait, placement, source, pose);
    let is_changed = placement.warp.flattens() || placement.warp.hips_angle(bound) != 0.0;
    let leg_of = |(&index, placed): (&usize, &Foot)| {
        let (leg, foot) = (&bound.gait.legs[index], &gait.feet[index]);
        Leg {
            stride: &stride,
            bound: leg,
            gait: foot,
            print: placed_print(bound, leg, foot, is_changed.then_some(pose), placed.ankle_bend),
            warped: stride.warped(foot),
            heading: stride.heading(foot.print.heading),
            unit: stride.unit(leg),
            body_level: 0.0,
        }
    };
    // On the stack, since a frame allocates nothing.
    let mut placed_legs = bound.placement.legs.iter().zip(&placement.feet).map(leg_of);
    let Some(first) = placed_legs.next() else { return };
    let mut room = [first; MAX_LEGS];
    room[1..].iter_mut().zip(placed_legs).for_each(|(place, leg)| *place = leg);
    let legs = &mut room[..bound.placement.legs.len()];

    placement.feet.iter_mut().zip(&*legs).for_each(|(foot, leg)| foot.advance_clock(leg));
    let before = Carriage::of(bound, &world, &placement.feet);
    legs.iter_mut().for_each(|leg| leg.body_level = placement.posture.level_in_world(before));
    let is_given = |leg: &Leg| frame.inputs.floor(leg.bound.slot).is_some();
    placement.change_stances(legs, is_given);
    let hips = legs
        .iter()
        .map(|leg| bound.gait.floor.height(bound.limbs[leg.bound.limb].points(pose).root) / leg.bound.length);
    placement.plan(legs, hips.fold(f32::MAX, f32::min) > STANDING_HEIGHT);
    let after = Carriage::of(bound, &world, &placement.feet);
    placement.posture.advance(&world, &placement.feet, before, after, &stride);
    legs.iter_mut().for_each(|leg| leg.body_level = placement.posture.level * world.scale);

    for ((foot, leg), goal) in placement.feet.iter_mut().zip(&*legs).zip(&mut placement.goals) {
        foot.fading.step(if world.time.ease_dt.is_finite() { 0.0 } else { f32::INFINITY });
        let is_placed = foot.stance.has_ground() || !foot.fading.is_over();
        let placed = is_placed.then(|| goal_of(bound, foot, leg, pose));
        *goal = placed.map(|(goal, _)| goal);
        contact[leg.bound.slot].is_walking = matches!(foot.stance, Stance::Planted(_)) && leg.gait.forecast.is_some();
        contact[leg.bound.slot].placed = placed.and_then(|(_, plane)| foot.stance.has_ground().then_some(plane));
    }
    placement.posture.advance_drop(bound, pose, &mut placement.feet, &placement.goals, &stride);
    placement.probes.begin_update();
    if placement.is_grounded {
        placement.ask(legs, is_given);
    }
    let factor = placement.wanted_factor(legs);
    placement.warp.steer_factor(&bound.placement, factor, world.time.ease_dt);
    actions.mixer.cadence = placement.warp.cadence(source);
    actions.mixer.travel_factor = placement.warp.factor.value;
}

/// A foot's print in the pose whose legs are turned, where they are. The skin of its heel goes with the shin that it
/// had when it was last placed.
fn placed_print(
    bound: &Bound,
    leg: &GaitLeg,
    foot: &FootGait,
    turned: Option<&Posed>,
    ankle_bend: Option<Quat>,
) -> Footprint {
    if turned.is_none() && ankle_bend.is_none() {
        return foot.print;
    }
    let mut sole = turned.map_or(foot.print.pose, |pose| leg.sole.pose(&bound.skeleton, pose));
    sole.shin_turn = ankle_bend.map_or(sole.shin_turn, |bend| sole.turn * bend);
    Footprint::of_sole(&bound.gait, leg, sole)
}

fn stride<'a>(
    bound: &'a Bound,
    world: &'a World,
    floors: &'a MovingFloors,
    gait: &'a GaitState,
    state: &PlacementState,
    source: Source,
    pose: &Posed,
) -> Stride<'a> {
    let warp = &state.warp;
    let (floor, pattern_turn) = (bound.gait.floor, warp.pattern_turn(bound));
    let hips = bound.reach.body.as_ref().map_or(Vec3A::ZERO, |body| pose.position(body.hips));
    let of_clip = world.vector(pattern_turn * gait.velocity).normalize_or(world.forward);
    let cadence = warp.cadence(source);
    Stride {
        settings: &bound.placement,
        world,
        floors,
        gait,
        direction: warp.direction(of_clip, bound.gait.size() * world.scale),
        pace: warp.expected_pace(),
        speed: warp.pace() * warp.factor.value * cadence,
        yaw_rate: warp.yaw_rate.value,
        cadence,
        level_stride: warp.level_stride,
        stride: warp.stride(),
        factor: warp.factor.value,
        wanted_factor: warp.wanted_factor,
        factors: warp.factors(&bound.placement, source),
        lift: warp.roll.value,
        pivot: hips - floor.normal * floor.height(hips),
        pattern_turn,
        foot_turn: axis_angle(floor.normal, warp.hips_angle(bound)),
    }
}

/// Takes the foot of the pose from its footprint to its sole's place. The plane is the one that it keeps above.
fn goal_of(bound: &Bound, foot: &Foot, leg: &Leg, pose: &Posed) -> (FootGoal, Plane) {
    let (world, up) = (leg.stride.world, bound.gait.floor.normal);
    let Raised { place, lift } = foot.sole(leg);
    let centre = world.model_from_world.transform_point3a(place.centre);
    let normal = world.direction_in_model(place.normal);
    let yaw = angle_about(up, leg.print.heading, world.direction_in_model(place.heading));
    let change: Quat = rotation_arc(up, normal) * axis_angle(up, yaw);
    let end = bound.limbs[leg.bound.limb].end;
    let mut goal = FootGoal {
        position: centre + change * (pose.position(end) - leg.print.centre - up * leg.print.height),
        turn: change * pose.turn_from_rest(&bound.skeleton, end),
        bearing: f32::from(matches!(foot.stance, Stance::Planted(_))),
        freedom: 0.0,
        climbing: 0.0,
        fall: 0.0,
    };
    if let (Stance::Stepping(step), Some(support)) = (&foot.stance, foot.stance.support(world.up)) {
        goal.bearing = smoothstep(1.0 - ARRIVING, 1.0, step.phase);
        goal.freedom = smoothstep(0.0, LEAVING, step.phase.min(1.0 - step.phase)).max(f32::EPSILON);
        goal.climbing = smoothstep(0.0, FULL_CLIMB, step.arc.climb);
        goal.fall = ((place.centre - support).dot(world.up) - lift).max(0.0) / world.scale;
    }
    (goal, Plane { point: centre - up * (lift / world.scale), normal })
}
