//! The springs' row of the schedule: keeps their clock, tells motion from teleports, and turns the bones.

use glam::{Affine3A, Mat3A, Quat, Vec3A};

use super::bind::BoundSprings;
use super::state::{Entry, STILL, SpringState, Whereabouts, Written};
use super::step::{STEP, Surroundings};
use crate::features::contact::ContactState;
use crate::frame::{Detail, Frame, State, Work};
use crate::model::math::{angle_of, smoothstep, unit, unit_axes};
use crate::model::{Posed, Skeleton};
use crate::solve::Plane;

/// Of a longer frame, only this many seconds are simulated.
const LONGEST_FRAME: f32 = 0.25;
/// A frame that ends within this share of a step from one ends on it. A sixtieth is not exact as a float.
const ON_STEP: f64 = 1e-3;
/// A body has teleported if, in one frame, it goes further than this many times its size,
const JUMP_SIZES: f32 = 0.1;
/// and this many more for each second.
const JUMP_SIZES_PER_SECOND: f32 = 8.0;
/// The same for a turn, in radians.
const JUMP_TURN: f32 = 0.8;
const JUMP_TURN_PER_SECOND: f32 = 12.0;
/// The most steps that chains are given to come to rest in, and the extra drag that they have in them.
const SETTLING_STEPS: usize = 120;
const SETTLING_DRAG: f32 = 0.2;
/// A rotation this near to the one that was given out is that one, back from the game.
const ECHO: f32 = 1e-5;

pub fn simulate(frame: &Frame, state: &mut State, pose: &mut Posed, _: &mut Work) {
    let (springs, skeleton) = (&frame.bound.springs, &*frame.bound.skeleton);
    let (contact, state) = (&state.contact, &mut state.springs);
    state.weight.step(frame.time.ease_dt.min(f32::MAX));
    if springs.links.is_empty() {
        return;
    }
    if frame.game_pose.is_some() {
        undo_echoes(springs, skeleton, &state.written, pose);
    }
    let weight = smoothstep(0.0, 1.0, state.weight.value) * frame.level.weight(Detail::Full);
    if weight == 0.0 {
        state.entry = Entry::Wake;
        return;
    }
    if frame.time.ease_dt > frame.time.dt {
        state.entry = Entry::Settle;
    }
    let whereabouts = Whereabouts {
        world_from_model: frame.inputs.world_from_model,
        model_from_body: Affine3A::from_rotation_translation(
            pose.turn_from_rest(skeleton, springs.body),
            pose.position(springs.body).into(),
        ),
    };
    let surroundings = surroundings(frame, contact, pose);
    std::mem::swap(&mut state.last, &mut state.now);
    state.now.read(springs, pose);
    match state.entry {
        Entry::Continue | Entry::Jump => {
            let now_from_last = state.follow(&whereabouts, springs.size * surroundings.scale, frame.time.dt);
            state.advance(springs, &surroundings, &now_from_last, frame.time.dt.min(LONGEST_FRAME));
        }
        Entry::Wake => state.restart(springs, &surroundings, 0),
        Entry::Settle => state.restart(springs, &surroundings, SETTLING_STEPS),
    }
    state.whereabouts = whereabouts;
    // A pose with a flat or a vast bone in it must not spoil the frames after it.
    let sum: Vec3A = state.simulation.solved.iter().map(|solved| solved.bone.end).sum();
    if sum.is_finite() {
        state.entry = Entry::Continue;
        state.turn_bones(springs, skeleton, pose, weight);
    } else {
        state.entry = Entry::Wake;
    }
}

/// An engine leaves a bone that no clip keys as it was, so the game passes back the last frame's swing. That would be
/// taken for animation, and the chain would never spring back.
fn undo_echoes(springs: &BoundSprings, skeleton: &Skeleton, written: &[Written], pose: &mut Posed) {
    let mut has_echo = false;
    for (link, Written { animated, swung }) in springs.links.iter().zip(written) {
        let given = pose.local.rotation(link.joint);
        if animated != swung && (given.abs_diff_eq(*swung, ECHO) || given.abs_diff_eq(-*swung, ECHO)) {
            pose.local.set_rotation(link.joint, *animated);
            has_echo = true;
        }
    }
    if has_echo {
        springs.tops.iter().for_each(|&top| pose.refresh(skeleton, top));
    }
}

fn surroundings(&Frame { bound, inputs, .. }: &Frame, contact: &[ContactState], pose: &Posed) -> Surroundings {
    let body = bound.springs.body;
    let size_of = |matrix: &Affine3A| matrix.matrix3.x_axis.length();
    let scale = size_of(&pose.model[body]) / size_of(&bound.skeleton.rest_model()[body]);
    let lowest_floor = || {
        let legs = bound.contact.limbs.iter().enumerate().filter(|(_, limb)| limb.as_ref().is_some_and(|it| it.is_leg));
        let given = legs.filter_map(|(index, _)| contact[index].floor(inputs, index)).map(|(plane, _)| plane);
        let depth = |plane: &Plane| plane.height(pose.position(body));
        given.max_by(|a, b| depth(a).total_cmp(&depth(b))).unwrap_or(bound.contact.clip_floor)
    };
    Surroundings {
        model_from_world: unit(Quat::from_mat3a(&unit_axes(&inputs.model_from_world))),
        wind: inputs.model_from_world.transform_vector3a(inputs.wind),
        floor: bound.springs.has_floor.then(lowest_floor),
        scale: if scale.is_finite() { scale } else { 1.0 },
    }
}

/// From the model space of one frame to that of the next. A change of the root's scale takes the chains along.
fn root_move(last: &Affine3A, now: &Affine3A) -> Affine3A {
    if last == now {
        return Affine3A::IDENTITY;
    }
    let back: Mat3A = unit_axes(now).transpose();
    // The difference comes first, for a character that is far from the origin.
    let translation = back * (last.translation - now.translation) / now.matrix3.x_axis.length();
    Affine3A { matrix3: back * unit_axes(last), translation }
}

impl SpringState {
    /// Where the last frame's model space is in this one's. Across a teleport it is where it would have been had the
    /// body gone on as it was going, so the chains feel nothing.
    fn follow(&mut self, now: &Whereabouts, size: f32, dt: f32) -> Affine3A {
        let now_from_last = root_move(&self.whereabouts.world_from_model, &now.world_from_model);
        let body_move = now.model_from_body.inverse() * now_from_last * self.whereabouts.model_from_body;
        let is_motion = self.entry == Entry::Continue
            && dt <= LONGEST_FRAME
            && body_move.translation.length() <= size * (JUMP_SIZES + JUMP_SIZES_PER_SECOND * dt)
            && angle_of(Quat::from_mat3a(&body_move.matrix3)) <= JUMP_TURN + JUMP_TURN_PER_SECOND * dt;
        if is_motion {
            if f64::from(dt) > ON_STEP * STEP {
                self.velocity = -body_move.translation / dt;
            }
            return now_from_last;
        }
        let usual_move = Affine3A::from_translation((-self.velocity * dt.min(LONGEST_FRAME)).into());
        now.model_from_body * usual_move * self.whereabouts.model_from_body.inverse()
    }

    /// Takes the steps that fall in this frame, and solves the part of one that is left.
    fn advance(&mut self, springs: &BoundSprings, surroundings: &Surroundings, now_from_last: &Affine3A, dt: f32) {
        let Self { simulation, last, now, between, .. } = self;
        if *now_from_last != Affine3A::IDENTITY {
            simulation.move_by(now_from_last);
        }
        let frame_steps = f64::from(dt) / STEP;
        self.phase += frame_steps;
        while self.phase > 1.0 + ON_STEP {
            self.phase -= 1.0;
            between.blend(last, now_from_last, now, (1.0 - self.phase / frame_steps) as f32);
            simulation.solve(springs, between, surroundings, 1.0);
            simulation.commit(springs, between);
        }
        if self.phase < 1.0 - ON_STEP {
            simulation.solve(springs, now, surroundings, self.phase as f32);
        } else {
            self.phase = 0.0;
            simulation.solve(springs, now, surroundings, 1.0);
            simulation.commit(springs, now);
        }
    }

    /// Starts again from the animation's pose, and gives the chains some steps to come to rest in.
    fn restart(&mut self, springs: &BoundSprings, surroundings: &Surroundings, most_steps: usize) {
        let Self { simulation, now, .. } = self;
        simulation.start_from(now);
        for _ in 0..most_steps {
            simulation.solve(springs, now, surroundings, 1.0);
            simulation.commit(springs, now);
            if simulation.slow_down(SETTLING_DRAG) < STILL * springs.size {
                break;
            }
        }
        simulation.slow_down(1.0);
        if most_steps == 0 {
            simulation.solve(springs, now, surroundings, 0.0);
        }
        self.phase = 0.0;
        self.velocity = Vec3A::ZERO;
    }

    fn turn_bones(&mut self, springs: &BoundSprings, skeleton: &Skeleton, pose: &mut Posed, weight: f32) {
        let solved = &self.simulation.solved;
        for (index, (link, written)) in springs.links.iter().zip(&mut self.written).enumerate() {
            let mut turn = solved[index].turn;
            if let Some(parent) = link.parent {
                turn = solved[parent].turn.conjugate() * turn;
            }
            if weight < 1.0 {
                turn = Quat::IDENTITY.lerp(turn, weight);
            }
            written.animated = pose.local.rotation(link.joint);
            pose.turn_later(skeleton, link.joint, turn);
            written.swung = pose.local.rotation(link.joint);
        }
        springs.tops.iter().for_each(|&top| pose.refresh(skeleton, top));
    }
}
