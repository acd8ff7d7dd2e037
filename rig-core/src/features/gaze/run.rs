//! Gaze's rows of the schedule.

use glam::{Vec2, Vec3A};

use super::bind::MAX_LEGS;
use super::job::{GIVE_UP, TorsoPose};
use super::state::GazeState;
use super::turning::Turning;
use crate::features::actions::RootMotion;
use crate::frame::{Bound, Frame, ResolvedTarget, State, Work};
use crate::model::math::{angle_about, axis_angle};
use crate::model::{PerSide, Posed};
use crate::solve::{Goal, Limb, LimbPose};

/// A target nearer the body's axis than this part of its height is over its head or under its feet, and has no side.
const OVERHEAD: f32 = 0.1;
/// The least range, in degrees, outside which the feet step round.
const LEAST_RANGE: f32 = 5.0;
const LEAST_STEP_SECONDS: f32 = 0.05;
const MOST_STEP_SECONDS: f32 = 5.0;
/// While the body steps round, the look is ahead by this part of its own easing time, and at most this part of
/// [`GIVE_UP`] from the front.
const LEAD: f32 = 0.4;
const MOST_LEAD: f32 = 0.85;
/// How far the hips sink for each unit that a straight leg lacks.
const SINK: f32 = 1.5;

/// Steps round, which makes root motion.
pub fn advance_turn(frame: &Frame, state: &mut State, _: &Posed) {
    let pivot = frame.bound.gaze.pivot;
    let up = frame.bound.actions.bank.up;
    let gaze = &mut state.gaze;
    let root_motion = &mut state.actions.root_motion;
    if gaze.steps_round && gaze.turning.is_none() {
        gaze.turning = wanted_turn(frame, *root_motion);
    }
    if let Some(turning) = &mut gaze.turning {
        *root_motion = root_motion.then(RootMotion::round(pivot, turning.advance(frame.time.ease_dt), up), up);
        gaze.turning.take_if(|turning| turning.is_over());
    }
}

fn wanted_turn(&Frame { bound, inputs, .. }: &Frame, root_motion: RootMotion) -> Option<Turning> {
    let gaze = &bound.gaze;
    let up = bound.actions.bank.up;
    let target = inputs.resolve(inputs.gaze, bound, gaze.pivot)?;
    if !target.is_in_world || target.weight <= 0.0 {
        return None;
    }
    let span = bound.root_from_model(Some(root_motion)).inverse().transform_point3a(target.point) - gaze.pivot;
    let angle = angle_about(up, bound.torso.frame * Vec3A::Z, span);
    let has_side = span.cross(up).length() > OVERHEAD * bound.torso.height;
    (has_side && angle.abs() > gaze.settings.range_degrees.max(LEAST_RANGE).to_radians())
        .then(|| Turning::new(angle, gaze.settings.step_seconds.clamp(LEAST_STEP_SECONDS, MOST_STEP_SECONDS)))
}

/// Moves the feet of a turn.
pub fn step_round(&Frame { bound, .. }: &Frame, state: &State, pose: &mut Posed, _: &mut Work) {
    if let (Some(turning), Some(body), &[left, right]) = (&state.gaze.turning, &bound.reach.body, &bound.gaze.legs[..])
        && state.stages.shows_gaze()
    {
        let legs = PerSide { left: &bound.limbs[left], right: &bound.limbs[right] };
        turning.move_feet(&bound.skeleton, pose, body, legs, bound.gaze.pivot, bound.actions.bank.up);
    }
}

pub fn advance(&Frame { bound, inputs, time, .. }: &Frame, state: &mut State, pose: &Posed) {
    let at = TorsoPose { torso: &bound.torso, skeleton: &bound.skeleton, pose };
    let target =
        if inputs.gaze.is_some() { at.eye().and_then(|eye| inputs.resolve(inputs.gaze, bound, eye)) } else { None };
    let target = target.map(|target| lead_turn(bound, &state.gaze, target));
    bound.gaze.job.advance(at, &mut state.gaze.look, target, time.ease_dt);
    state.gaze.look.eyes = Vec2::ZERO;
}

/// While the body steps round, the look goes where the target is about to be, so that the head does not overshoot;
/// and it leads the turn, even to a target that is right behind.
fn lead_turn(bound: &Bound, gaze: &GazeState, target: ResolvedTarget) -> ResolvedTarget {
    let Some(turning) = gaze.turning else { return target };
    if !target.is_in_world {
        return target;
    }
    let pivot = bound.gaze.pivot;
    let up = bound.actions.bank.up;
    let span = axis_angle(up, -turning.ahead(LEAD * gaze.look.pace.seconds.max(0.0))) * (target.point - pivot);
    let angle = angle_about(up, bound.torso.frame * Vec3A::Z, span);
    let limit = (MOST_LEAD * GIVE_UP).copysign(turning.ahead(f32::INFINITY));
    let span = if angle.abs() > limit.abs() { axis_angle(up, limit - angle) * span } else { span };
    ResolvedTarget { point: pivot + span, ..target }
}

/// Turns the body to look, and leaves the feet where they stand.
pub fn turn_body(&Frame { bound, .. }: &Frame, state: &State, pose: &mut Posed, _: &mut Work) {
    let skeleton = &*bound.skeleton;
    let gaze = &bound.gaze;
    let look = &state.gaze.look;
    if !look.turns_hips() {
        return gaze.job.turn_body(&bound.torso, skeleton, pose, look);
    }
    let leg = |index: usize| gaze.legs.get(index).map(|&leg| &bound.limbs[leg]);
    let goals: [_; MAX_LEGS] =
        std::array::from_fn(|index| leg(index).map(|limb| (limb, LimbPose { skeleton, limb, pose }.goal())));
    gaze.job.turn_body(&bound.torso, skeleton, pose, look);
    if let Some(body) = &bound.reach.body {
        // The hips sink as far as a straight leg needs to keep its foot down.
        let lack = |&(limb, goal): &(&Limb, Goal)| limb.points(pose).root.distance(goal.position) - limb.reach(pose);
        let lack = goals.iter().flatten().map(lack).fold(0.0, f32::max);
        body.shift(skeleton, pose, bound.actions.bank.up * (-SINK * lack));
    }
    goals.iter().flatten().for_each(|(limb, goal)| _ = limb.solve(skeleton, pose, goal));
}

/// Turns the eyes' bones, or records how far the face is to turn them.
pub fn turn_eyes(&Frame { bound, .. }: &Frame, state: &mut State, pose: &mut Posed, _: &mut Work) {
    bound.gaze.job.turn_eyes(&bound.torso, &bound.skeleton, pose, &mut state.gaze.look);
}
