use glam::{Affine3A, Vec3A};

use crate::features::contact::{ContactSlot, slot_index};
use crate::features::layers::TouchPoints;
use crate::features::reach::{PerEffector, ReachSlot};
use crate::frame::{Bound, ResolvedTarget, Target, rotation_of};
use crate::model::math::{inverse, weight};
use crate::model::{Transform, Trs};
use crate::solve::Plane;

/// More contact limbs than any creature has. It bounds what a wrong index can allocate.
pub const MAX_LIMBS: usize = 256;
pub const MAX_OBJECTS: usize = 8;
/// A direction is taken as a point this many times the size of the character away.
const FAR: f32 = 1e3;

/// What the world tells a character. Everything is in world space, and stays set until it is changed.
///
/// A setter returns false, and clears that input, when it is given numbers that are not finite or a direction with no
/// length.
#[derive(Clone, Debug, Default)]
pub struct Inputs {
    pub(crate) world_from_model: Affine3A,
    pub(crate) model_from_world: Affine3A,
    pub(crate) gaze: Option<(Target, f32)>,
    pub(crate) pointing: Option<(Target, f32)>,
    objects: [Option<Affine3A>; MAX_OBJECTS],
    floors: Vec<Floor>,
    pub(crate) reach: PerEffector<Option<Trs>>,
    pub(crate) touches: TouchPoints,
    pub(crate) wind: Vec3A,
    /// Empty unless the game has given its own.
    pub(crate) shape_weights: Vec<f32>,
}

/// What the game says of the ground under one limb.
#[derive(Clone, Copy, Debug, Default)]
struct Floor {
    /// With its weight.
    plane: Option<(Plane, f32)>,
    object: Option<u8>,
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
        let back = if root.scale.x > 0.0 { inverse(&matrix) } else { None };
        (self.world_from_model, self.model_from_world) = back.map(|back| (matrix, back)).unwrap_or_default();
        back.is_some()
    }

    /// Looks at a target, with a weight from 0 to 1. `None` eases back to the animation.
    pub fn set_gaze(&mut self, target: Option<Target>, gaze_weight: f32) -> bool {
        self.gaze = target.filter(is_sound).map(|target| (target, weight(gaze_weight)));
        self.gaze.is_some() == target.is_some()
    }

    /// [`set_gaze`](Self::set_gaze) for a point in the world.
    pub fn set_look_at(&mut self, point: Option<[f32; 3]>, look_weight: f32) -> bool {
        self.set_gaze(point.map(Target::World), look_weight)
    }

    /// Points at a target, with a weight from 0 to 1. `None` lowers the arm.
    pub fn set_pointing(&mut self, target: Option<Target>, pointing_weight: f32) -> bool {
        self.pointing = target.filter(is_sound).map(|target| (target, weight(pointing_weight)));
        self.pointing.is_some() == target.is_some()
    }

    /// Places one of eight objects, numbered from 0, that a [`Target::Object`] follows or that is a moving floor. With
    /// `None` it is gone, and what follows it eases back to the animation.
    pub fn set_object(&mut self, object: usize, place: Option<Transform>) -> bool {
        let Some(matrix) = self.objects.get_mut(object) else { return false };
        *matrix = place.map(|place| Trs::from_plain(&place).matrix()).filter(Affine3A::is_finite);
        matrix.is_some() == place.is_some()
    }

    pub(crate) fn object(&self, object: usize) -> Option<&Affine3A> {
        self.objects.get(object)?.as_ref()
    }

    /// The velocity of the air, in units a second. It bends springs as much as moving through still air at that speed.
    pub fn set_wind(&mut self, velocity: [f32; 3]) -> bool {
        let is_sound = is_near(velocity.into());
        self.wind = if is_sound { velocity.into() } else { Vec3A::ZERO };
        is_sound
    }

    /// The morph weights of the game's own animation, in the order of [`Solver::shape_names`](crate::Solver::shape_names).
    /// With a pose from the game, the face and the layers work on these as they do on a clip's. Shapes past the end of
    /// the list rest, as all do with `None`. Only the first call allocates.
    pub fn set_shape_weights(&mut self, weights: Option<&[f32]>) -> bool {
        let sound = weights.filter(|weights| weights.iter().all(|weight| weight.is_finite()));
        self.shape_weights.clear();
        self.shape_weights.extend_from_slice(sound.unwrap_or_default());
        sound.is_some() == weights.is_some()
    }

    /// A target in model space. Angles are measured from `origin`.
    pub(crate) fn resolve(
        &self,
        target: Option<(Target, f32)>,
        bound: &Bound,
        origin: Vec3A,
    ) -> Option<ResolvedTarget> {
        let (target, weight) = target?;
        let in_model = |point: Vec3A| (self.model_from_world.transform_point3a(point), true);
        let (point, is_in_world) = match target {
            Target::World(point) => in_model(point.into()),
            Target::Object { object, offset } => in_model(self.objects[object]?.transform_point3a(offset.into())),
            Target::Local(point) => (
                bound.game_space.map_or(point.into(), |space| space.model_from_game.transform_point3a(point.into())),
                false,
            ),
            Target::Angles { azimuth, elevation } => {
                let turn = bound.torso.frame * rotation_of(glam::vec2(azimuth.to_radians(), elevation.to_radians()));
                (origin + turn * Vec3A::Z * (FAR * bound.torso.height), false)
            }
        };
        is_near(point).then_some(ResolvedTarget { point, weight, is_in_world })
    }

    /// Inputs that can [`follow`](Self::follow) any others without allocating.
    pub(crate) fn with_room() -> Self {
        Self { floors: Vec::with_capacity(MAX_LIMBS), touches: TouchPoints::with_room(), ..Self::default() }
    }

    /// Becomes `other` as a model sees it that is not at its root.
    pub(crate) fn follow(&mut self, other: &Self, root_from_model: Affine3A) {
        let mut floors = std::mem::take(&mut self.floors);
        let mut touches = std::mem::take(&mut self.touches);
        floors.clone_from(&other.floors);
        touches.copy_from(&other.touches);
        *self = Self {
            world_from_model: other.world_from_model * root_from_model,
            model_from_world: root_from_model.inverse() * other.model_from_world,
            floors,
            touches,
            // A frame takes them from the game's own inputs.
            shape_weights: Vec::new(),
            ..*other
        };
    }

    /// Gives a limb the plane through `point` whose `normal` points to the free side, with a weight from 0 to 1.
    pub fn set_floor(&mut self, limb: ContactSlot, point: [f32; 3], normal: [f32; 3], floor_weight: f32) -> bool {
        let Some(floor) = self.floor_mut(limb) else { return false };
        let normal = if is_near(point.into()) { Vec3A::from(normal).try_normalize() } else { None };
        floor.plane = normal.map(|normal| (Plane { point: point.into(), normal }, weight(floor_weight)));
        normal.is_some()
    }

    /// Takes a limb's plane away, as when its ray cast hits nothing.
    pub fn clear_floor(&mut self, limb: ContactSlot) {
        if let Some(floor) = self.floors.get_mut(slot_index(limb)) {
            floor.plane = None;
        }
    }

    /// Says that a limb's plane belongs to a floor that moves as this [object](Self::set_object) does, so that the limb
    /// is planted on that. `None` is the still world.
    pub fn set_floor_object(&mut self, limb: ContactSlot, object: Option<usize>) -> bool {
        let Some(floor) = self.floor_mut(limb) else { return false };
        floor.object = object.filter(|&object| object < MAX_OBJECTS).map(|object| object as u8);
        floor.object.is_some() == object.is_some()
    }

    fn floor_mut(&mut self, limb: ContactSlot) -> Option<&mut Floor> {
        let index = Some(slot_index(limb)).filter(|&index| index < MAX_LIMBS)?;
        self.floors.resize(self.floors.len().max(index + 1), Floor::default());
        self.floors.get_mut(index)
    }

    pub(crate) fn floor_object(&self, index: usize) -> Option<u8> {
        self.floors.get(index)?.object
    }

    /// Sets where a reach effector's bone should be, and how it should be turned from its rest orientation. `None`
    /// goes back to the rig's own target. The scale is ignored.
    pub fn set_reach_target(&mut self, effector: ReachSlot, target: Option<Transform>) -> bool {
        let sound = target.as_ref().map(Trs::from_plain).filter(|target| is_near(target.translation));
        self.reach[effector] = sound;
        sound.is_some() == target.is_some()
    }

    /// A limb's plane in model space, with its weight.
    pub(crate) fn floor(&self, index: usize) -> Option<(Plane, f32)> {
        let (plane, weight) = self.floors.get(index)?.plane.filter(|(_, weight)| *weight > 0.0)?;
        let normal = self.model_from_world.transform_vector3a(plane.normal).try_normalize()?;
        Some((Plane { point: self.model_from_world.transform_point3a(plane.point), normal }, weight))
    }
}

pub fn is_sound(target: &Target) -> bool {
    match *target {
        Target::World(point) | Target::Local(point) => is_near(point.into()),
        Target::Angles { azimuth, elevation } => azimuth.is_finite() && elevation.is_finite(),
        Target::Object { object, offset } => object < MAX_OBJECTS && is_near(offset.into()),
    }
}

/// Finite, and small enough that its square is too.
pub fn is_near(point: Vec3A) -> bool {
    point.abs().cmplt(Vec3A::splat(1e15)).all()
}

pub fn floor_of(inputs: &Inputs, limb: ContactSlot) -> Option<Plane> {
    inputs.floor(slot_index(limb)).map(|(plane, _)| plane)
}
