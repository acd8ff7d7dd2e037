use glam::{Affine3A, Vec3A};

use crate::model::math::{inverse, weight};
use crate::model::{Transform, Trs};
use crate::rig::{ContactSlot, ReachSlot, reach_index, slot_index};
use crate::solve::Plane;

/// More contact limbs than any creature has. It bounds what a wrong index can allocate.
const MAX_LIMBS: usize = 1024;

/// What the world tells a character. Everything is in world space, and stays set until it is changed.
///
/// A setter returns false, and clears that input, when it is given numbers that are not finite or a direction with no
/// length.
#[derive(Clone, Debug, Default)]
pub struct Inputs {
    pub(crate) world_from_model: Affine3A,
    pub(crate) model_from_world: Affine3A,
    pub(crate) look: Option<(Vec3A, f32)>,
    floors: Vec<Option<(Plane, f32)>>,
    pub(crate) reach: [Option<Trs>; 5],
    pub(crate) touches: crate::layers::TouchPoints,
}

impl Inputs {
    /// No targets and no floors, with the character at the world's origin.
    pub fn new() -> Self {
        Self::default()
    }

    /// Places the model in the world. The scale must be the same on all axes; its X is used.
    pub fn set_root(&mut self, root: Transform) -> bool {
        let root = Trs::from_plain(&root);
        let matrix = Trs { scale: Vec3A::splat(root.scale.x), ..root }.matrix();
        let back = inverse(&matrix).filter(|_| root.scale.x > 0.0);
        (self.world_from_model, self.model_from_world) = back.map(|back| (matrix, back)).unwrap_or_default();
        back.is_some()
    }

    /// Looks at a point, with a weight from 0 to 1. `None` eases back to the animation.
    pub fn set_look_at(&mut self, point: Option<[f32; 3]>, look_weight: f32) -> bool {
        self.look = point.map(Vec3A::from).filter(|point| is_near(*point)).map(|point| (point, weight(look_weight)));
        self.look.is_some() == point.is_some()
    }

    /// Gives a limb the plane through `point` whose `normal` points to the free side, with a weight from 0 to 1.
    pub fn set_floor(&mut self, limb: ContactSlot, point: [f32; 3], normal: [f32; 3], floor_weight: f32) -> bool {
        let index = slot_index(limb);
        if index >= MAX_LIMBS {
            return false;
        }
        self.floors.resize(self.floors.len().max(index + 1), None);
        let normal = Vec3A::from(normal).try_normalize().filter(|_| is_near(point.into()));
        self.floors[index] = normal.map(|normal| (Plane { point: point.into(), normal }, weight(floor_weight)));
        normal.is_some()
    }

    /// Takes a limb's plane away, as when its ray cast hits nothing.
    pub fn clear_floor(&mut self, limb: ContactSlot) {
        self.floors.get_mut(slot_index(limb)).map(Option::take);
    }

    /// Sets where a reach effector's bone should be, and how it should be turned from its rest orientation. `None`
    /// goes back to the rig's own target. The scale is ignored.
    pub fn set_reach_target(&mut self, effector: ReachSlot, target: Option<Transform>) -> bool {
        let sound = target.as_ref().map(Trs::from_plain).filter(|target| is_near(target.translation));
        self.reach[reach_index(effector)] = sound;
        sound.is_some() == target.is_some()
    }

    /// A limb's plane in model space, with its weight.
    pub(crate) fn floor(&self, index: usize) -> Option<(Plane, f32)> {
        let (plane, weight) = (*self.floors.get(index)?).filter(|(_, weight)| *weight > 0.0)?;
        let normal = self.model_from_world.transform_vector3a(plane.normal).try_normalize()?;
        Some((Plane { point: self.model_from_world.transform_point3a(plane.point), normal }, weight))
    }
}

/// Finite, and small enough that its square is too.
fn is_near(point: Vec3A) -> bool {
    point.abs().cmplt(Vec3A::splat(1e15)).all()
}

pub fn floor_of(inputs: &Inputs, limb: ContactSlot) -> Option<Plane> {
    inputs.floor(slot_index(limb)).map(|(plane, _)| plane)
}
