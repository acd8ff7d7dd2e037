//! The gait's row of the schedule.

use glam::Vec3A;

use super::bind::BoundGait;
use super::footprint::Footprint;
use super::forecast::Walks;
use super::state::GaitState;
use super::watch::{LEAST_SPEED, Sighting};
use crate::frame::{Frame, FrameTime, State};
use crate::model::Posed;
use crate::model::math::smoothstep;

/// Where more than this much of the mix walks, its clips say when a foot is down.
const TRUSTED_WEIGHT: f32 = 0.15;
/// How long a game's pose takes to count as a walk.
const WEIGHT_SECONDS: f32 = 0.25;

pub fn advance(&Frame { bound, game_pose, time, .. }: &Frame, state: &mut State, pose: &Posed) {
    let gait = &bound.gait;
    if gait.legs.is_empty() {
        return;
    }
    let (mixer, state) = (&state.actions.mixer, &mut state.gait);
    let is_cut = time.ease_dt.is_infinite() || !std::mem::replace(&mut state.has_started, true);
    for (leg, foot) in gait.legs.iter().zip(&mut state.feet) {
        let print = Footprint::of(gait, leg, &bound.skeleton, pose);
        if is_cut {
            foot.velocity = Vec3A::ZERO;
            foot.watch.restart(&print, leg.length);
        } else if time.dt > 0.0 {
            foot.velocity = (print.centre - foot.print.centre) / time.dt;
        }
        foot.print = print;
    }
    if game_pose.is_some() {
        watch_game(gait, state, time);
    } else {
        follow_clips(gait, state, &Walks::of(&bound.actions, mixer), mixer.cadence, time.dt);
    }
}

fn follow_clips(gait: &BoundGait, state: &mut GaitState, walks: &Walks, cadence: f32, dt: f32) {
    (state.velocity, state.weight) = (walks.velocity(), walks.weight());
    for (index, (leg, foot)) in gait.legs.iter().zip(&mut state.feet).enumerate() {
        foot.forecast = if state.weight > TRUSTED_WEIGHT { walks.forecast(index) } else { None };
        let known = foot.forecast.as_ref().map(|forecast| forecast.seconds_to_lift_off() > 0.0);
        if known.is_some() || dt > 0.0 {
            let pose_velocity = state.velocity * cadence;
            let sighting =
                Sighting { print: foot.print, velocity: foot.velocity, pose_velocity, leg_length: leg.length, dt };
            foot.watch.advance(&sighting, known);
        }
    }
}

fn watch_game(gait: &BoundGait, state: &mut GaitState, time: FrameTime) {
    let FrameTime { dt, ease_dt } = time;
    state.treadmill.advance(gait, &state.feet, time);
    state.velocity = gait.straightened(state.treadmill.steady.value);
    let least = LEAST_SPEED * gait.size();
    let walks = smoothstep(least, 2.0 * least, state.velocity.length());
    state.weight = state.eased_weight.step(walks, WEIGHT_SECONDS, ease_dt).clamp(0.0, 1.0);
    for (leg, foot) in gait.legs.iter().zip(&mut state.feet) {
        if dt > 0.0 {
            let pose_velocity = state.treadmill.now;
            let sighting =
                Sighting { print: foot.print, velocity: foot.velocity, pose_velocity, leg_length: leg.length, dt };
            foot.watch.advance(&sighting, None);
        }
        foot.forecast = if walks > 0.0 { foot.watch.forecast(&foot.print, state.velocity, leg.length) } else { None };
    }
}
