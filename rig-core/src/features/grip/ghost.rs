use std::sync::{Mutex, PoisonError};

use glam::{Affine3A, Vec3A};

use super::angles::HandShape;
use super::close::Closing;
use super::distance::{FAR, Moved};
use super::place::{Approach, opened_gap, rest_on_palm};
use super::probe::Capsules;
use super::settings::{HandPose, IdlePose, Posable};
use super::state::GhostPose;
use crate::api::{Instance, Solver};
use crate::model::math::weight;
use crate::model::{Side, Transform, Trs};

type Listener = Box<dyn FnMut(Option<&str>) + Send>;

/// Something other than the prop that could stop a ghost's fingers.
#[derive(Clone, Copy)]
pub struct Collider<'a> {
    layer: &'a str,
    distance: &'a dyn Fn([f32; 3]) -> f32,
}

impl<'a> Collider<'a> {
    /// `distance` is from a point in world space to its surface: negative inside.
    pub fn new(layer: &'a str, distance: &'a dyn Fn([f32; 3]) -> f32) -> Self {
        Self { layer, distance }
    }
}

/// A ghost hand that closes live on a game's own colliders. Its pose is then blended onto the master hand.
pub struct Ghost {
    solver: Solver,
    side: Side,
    posable: Option<String>,
    /// Never locked. It makes the ghost `Sync`, which a listener need not be.
    listeners: Mutex<Vec<Listener>>,
    /// `None` while it follows the master hand.
    shape: Option<HandShape>,
    wrist: Transform,
}

impl Ghost {
    /// `None` when the rig has no fingers on that side.
    pub fn new(solver: &Solver, side: Side) -> Option<Self> {
        solver.0.grips.hands[side].as_ref()?;
        let solver = solver.clone();
        Some(Self { solver, side, posable: None, listeners: Mutex::default(), shape: None, wrist: Transform::IDENTITY })
    }

    fn listeners(&mut self) -> &mut Vec<Listener> {
        self.listeners.get_mut().unwrap_or_else(PoisonError::into_inner)
    }

    /// Adds a listener for On Set Posable.
    pub fn on_set_posable(&mut self, listener: impl FnMut(Option<&str>) + Send + 'static) {
        self.listeners().push(Box::new(listener));
    }

    /// Chooses what to close on, and tells the listeners. A name that the rig lacks gets the default settings.
    pub fn set_posable(&mut self, posable: Option<&str>) {
        self.set_posable_quietly(posable);
        self.listeners().iter_mut().for_each(|listener| listener(posable));
    }

    /// The same without the event.
    pub fn set_posable_quietly(&mut self, posable: Option<&str>) {
        self.posable = posable.map(str::to_owned);
    }

    /// Poses the ghost. `prop` is the posable's transform in the world, scale included, and `distance` the signed
    /// distance to it; `others` is whatever else could stop the fingers. False when the hand took its idle pose
    /// instead, because there is no posable or it is beyond Max Distance.
    pub fn close(
        &mut self,
        master: &Instance,
        prop: Transform,
        distance: &dyn Fn([f32; 3]) -> f32,
        others: &[Collider],
    ) -> bool {
        let bound = &self.solver.0;
        let state = &master.state;
        let Some(holder) = &bound.grips.hands[self.side] else { return false };
        if state.pose.model.len() != bound.skeleton.len() {
            return false;
        }
        let hand = &holder.hand;
        let poser = &bound.grips.poser;
        let carried = hand.posed_from_rest(&bound.skeleton, &state.pose);
        let wrist_at =
            |model_from_rest: Affine3A| master.in_world(model_from_rest * bound.skeleton.rest_model()[hand.wrist]);
        self.wrist = wrist_at(carried);

        let unlisted = Posable::default();
        let posable = self.posable.as_ref().map(|name| bound.grips.posables.get(name).unwrap_or(&unlisted));
        let in_model = Trs::from_matrix(&(state.world_from_model.inverse() * Trs::from_plain(&prop).matrix()));
        let model_from_prop = Trs { scale: Vec3A::ONE, ..in_model }.matrix();
        let world_from_prop = state.world_from_model * model_from_prop;
        let unit = state.world_from_model.x_axis.length();
        let felt = |distance: &dyn Fn([f32; 3]) -> f32, point: Vec3A| {
            let found = distance(world_from_prop.transform_point3a(point).to_array()) / unit;
            if found.is_nan() { FAR } else { found.clamp(-FAR, FAR) }
        };
        let solid = |point: Vec3A| felt(distance, point);
        let approach = posable.and_then(|posable| {
            if !in_model.is_finite() {
                return None;
            }
            let approach = Approach { hand, poser, posable, solid: &solid, scale: in_model.scale.x.abs() };
            Some((posable, approach.ghost_socket(&(carried.inverse() * model_from_prop)).ok()?))
        });
        let Some((posable, mut socket)) = approach else {
            self.shape = match idle_pose(poser.when_pose_point_is_null) {
                Some(pose) => Some(*holder.poses.get(pose)),
                None if poser.when_pose_point_is_null == IdlePose::Last => self.shape,
                None => None,
            };
            return false;
        };

        let closing = Closing::new(&holder.poses, hand, poser, posable, posable.gesture);
        let thickness = posable.bone_thickness;
        if !poser.ghost_matches_master_wrist {
            let opened = closing.thumb_aside();
            let gap_of = |socket: &Affine3A| {
                opened_gap(hand, &opened, &Capsules { solid: &Moved::new(&solid, socket), thickness })
            };
            socket = rest_on_palm(hand, &socket, posable.stand_off, gap_of).unwrap_or(socket);
        }
        let in_the_way = |point: Vec3A| {
            let to_prop = if poser.counts_layer(&posable.layer) { solid(point) } else { FAR };
            let others = others.iter().filter(|other| posable.other_bodies && poser.counts_layer(other.layer));
            others.map(|other| felt(other.distance, point)).fold(to_prop, f32::min)
        };
        let probe = Capsules { solid: &Moved::new(&in_the_way, &socket), thickness };
        self.shape = Some(closing.thumb_clear(hand, &probe).close(hand, &probe).shape);
        self.wrist = wrist_at(model_from_prop * socket.inverse());
        true
    }

    /// Where the ghost's wrist bone is in the world: where to snap the master hand to.
    pub fn wrist(&self) -> Transform {
        self.wrist
    }

    /// Gives the master hand the ghost's fingers from its next frame on, with a blend from 0 to 1.
    pub fn apply(&self, master: &mut Instance, blend: f32) {
        let holder = self.solver.0.grips.hands[self.side].as_ref();
        let turns = holder.zip(self.shape).map(|(holder, shape)| holder.hand.turns_of(&shape));
        master.state.grips.ghosts[self.side] = turns.map(|turns| GhostPose { turns, blend: weight(blend) });
    }
}

/// The named pose of an idle choice, if it is one.
pub fn idle_pose(idle: IdlePose) -> Option<HandPose> {
    match idle {
        IdlePose::Opened => Some(HandPose::Opened),
        IdlePose::IndexPinch => Some(HandPose::IndexPinch),
        IdlePose::FullPinch => Some(HandPose::FullPinch),
        IdlePose::Precision => Some(HandPose::Precision),
        IdlePose::Power => Some(HandPose::Power),
        IdlePose::Custom => Some(HandPose::Custom),
        IdlePose::Master | IdlePose::Last => None,
    }
}
