//! Moving floors: how each of the game's objects has moved since the last frame. What contact and placement remember of
//! a floor rides on it.

use glam::{Affine3A, Vec3A};
use serde::{Deserialize, Serialize};

use crate::api::MAX_OBJECTS;
use crate::features::contact::BoundContact;
use crate::frame::{Binder, Bound, Edit, Feature, Frame, State};
use crate::model::math::inverse;
use crate::model::{JointId, Posed};

pub struct BoundFloors {
    is_on: bool,
}

/// An object that the game has taken away stays where it was last. No object is the still world.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct MovingFloors {
    /// For each object, or empty where no limb has contact on.
    floors: Vec<Option<Floor>>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Floor {
    world_from_object: Affine3A,
    object_from_world: Affine3A,
    /// Takes a point of it from the last frame to this one. `None` while it is still.
    motion: Option<Affine3A>,
}

impl BoundFloors {
    pub fn bind(_: &mut Binder, contact: &BoundContact) -> Self {
        Self { is_on: contact.is_on }
    }
}

impl Feature for BoundFloors {
    type State = MovingFloors;

    fn start(&self) -> Self::State {
        MovingFloors { floors: vec![None; if self.is_on { MAX_OBJECTS } else { 0 }] }
    }

    fn reads(&self, _: &Bound) -> Vec<JointId> {
        Vec::new()
    }

    fn carry_over(edit: &Edit, state: &mut State) {
        state.floors.floors.iter_mut().zip(&edit.old.floors.floors).for_each(|(new, old)| *new = *old);
    }
}

pub fn advance(frame: &Frame, state: &mut State, _: &Posed) {
    for (object, floor) in state.floors.floors.iter_mut().enumerate() {
        if let Some(floor) = floor {
            floor.motion = None;
        }
        let Some(&place) = frame.inputs.object(object) else { continue };
        if floor.is_none_or(|floor| floor.world_from_object != place)
            && let Some(object_from_world) = inverse(&place)
        {
            let motion = floor.map(|floor| place * floor.object_from_world).filter(Affine3A::is_finite);
            *floor = Some(Floor { world_from_object: place, object_from_world, motion });
        }
    }
}

impl MovingFloors {
    fn floor(&self, object: Option<u8>) -> Option<&Floor> {
        self.floors.get(usize::from(object?))?.as_ref()
    }

    /// Takes a point of a floor from the last frame to this one. `None` for one that has not moved.
    pub fn motion(&self, object: Option<u8>) -> Option<&Affine3A> {
        self.floor(object)?.motion.as_ref()
    }

    /// As the object was in the last frame. `None` for one that no frame has seen.
    pub fn world_from_object(&self, object: Option<u8>) -> Option<&Affine3A> {
        self.floor(object).map(|floor| &floor.world_from_object)
    }

    pub fn to_object(&self, object: Option<u8>, point: Vec3A) -> Vec3A {
        self.floor(object).map_or(point, |floor| floor.object_from_world.transform_point3a(point))
    }

    pub fn to_world(&self, object: Option<u8>, point: Vec3A) -> Vec3A {
        self.floor(object).map_or(point, |floor| floor.world_from_object.transform_point3a(point))
    }
}
