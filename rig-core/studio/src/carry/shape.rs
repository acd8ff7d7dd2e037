//! A prop's surface as the hand that holds it sees it.

use std::sync::Arc;

use glam::{Affine3A, Quat, Vec3A};
use rigsmith_core::internal::grip::Grip;
use rigsmith_core::internal::math::{facing, range_along};

use crate::grip_search::{Use, main_axis, scatter};
use crate::project::Project;

const SAMPLES: usize = 3000;
/// The middle of a closed fist, from the knuckles, in lengths of the hand: out of the palm, and back to the wrist.
const FIST_DEPTH: f32 = 0.17;
const FIST_SETBACK: f32 = 0.02;

/// The ways to the fingertips and to the thumb's side.
pub const FINGERS: Vec3A = Vec3A::Z;
pub const THUMB: Vec3A = Vec3A::Y;

/// The part that the hand is on, as the grip search judges it.
#[derive(Clone, Copy, Debug)]
pub enum HeldPart {
    PistolGrip { ahead: Vec3A, top: Vec3A },
    Haft,
    Other,
}

/// In lengths of the hand, from the middle of the fist, along [`FINGERS`] and [`THUMB`].
pub struct HeldShape {
    /// Spread evenly over the surface.
    pub points: Vec<Vec3A>,
    pub normals: Vec<Vec3A>,
    pub centre: Vec3A,
    /// The directions of most, middle and least spread, and the size along each.
    pub axes: [Vec3A; 3],
    pub sizes: [f32; 3],
    pub wrist: Vec3A,
    pub part: HeldPart,
    /// In the character's units.
    pub hand_length: f32,
    prop_from_held: Affine3A,
}

impl HeldPart {
    fn of(project: &Project, grip: &Grip, held_from_prop: &Affine3A) -> Option<Self> {
        // The hand's skin is slow to measure, and has no say in this.
        let fitter = project.fitter(&grip.posable, grip.hand, grip.gesture, Some(Arc::default())).ok()?;
        let handle = fitter.handle_under(&fitter.on_prop(&fitter.hand.socket_of(&grip.hold)))?;
        let held = |direction: Vec3A| held_from_prop.transform_vector3a(direction).try_normalize();
        Some(match handle.purpose {
            Use::PistolGrip(gun) => Self::PistolGrip { ahead: held(gun.forward)?, top: held(gun.up)? },
            Use::Haft => Self::Haft,
            _ => Self::Other,
        })
    }
}

impl HeldShape {
    /// `None` for a grip, a hand or a prop that is missing, and for a prop with no area.
    pub fn new(project: &Project, grip: &str) -> Option<Self> {
        let grip = project.rig.grips.get(grip)?;
        let hand = project.hand(grip.hand).ok()?;
        let model = project.library.get(&project.rig.posables.get(&grip.posable)?.model).ok()?;
        let fist = hand.knuckles + (hand.palm * FIST_DEPTH - hand.along * FIST_SETBACK) * hand.length;
        let scale = |factor: f32| glam::Vec3::splat(factor);
        let held_from_model =
            Affine3A::from_scale_rotation_translation(scale(hand.length), facing(hand.along, hand.across), fist.into())
                .inverse();
        let held_from_prop =
            held_from_model * hand.socket_of(&grip.hold) * Affine3A::from_scale(scale(grip.prop_scale));
        let samples = scatter(model.triangles(), SAMPLES);
        let points: Vec<Vec3A> = samples.iter().map(|sample| held_from_prop.transform_point3a(sample.point)).collect();
        let normals = samples.iter().map(|sample| held_from_prop.transform_vector3a(sample.normal).normalize_or_zero());
        let axes = axes_of(&points);
        let shape = Self {
            normals: normals.collect(),
            centre: mean(&points)?,
            sizes: axes.map(|axis| size_along(&points, axis)),
            axes,
            points,
            wrist: held_from_model.transform_point3a(hand.joint),
            part: HeldPart::of(project, grip, &held_from_prop).unwrap_or(HeldPart::Other),
            hand_length: hand.length,
            prop_from_held: held_from_prop.inverse(),
        };
        (shape.prop_from_held.is_finite() && shape.centre.is_finite()).then_some(shape)
    }

    pub fn point_in_prop(&self, point: Vec3A) -> Vec3A {
        self.prop_from_held.transform_point3a(point)
    }

    pub fn direction_in_prop(&self, direction: Vec3A) -> Vec3A {
        self.prop_from_held.transform_vector3a(direction).normalize_or_zero()
    }

    pub fn length_in_prop(&self, length: f32) -> f32 {
        self.prop_from_held.matrix3.x_axis.length() * length
    }

    pub fn point_from_prop(&self, point: [f32; 3]) -> Vec3A {
        self.prop_from_held.inverse().transform_point3a(point.into())
    }

    pub fn turn_from_prop(&self, turn: Quat) -> Quat {
        let held_from_prop = self.prop_from_held.inverse();
        facing(held_from_prop.transform_vector3a(turn * Vec3A::Z), held_from_prop.transform_vector3a(turn * Vec3A::Y))
    }

    /// The points from one place to another along a direction.
    pub fn between(&self, direction: Vec3A, from: f32, to: f32) -> Vec<Vec3A> {
        self.points.iter().copied().filter(|point| (from..=to).contains(&point.dot(direction))).collect()
    }
}

pub fn mean(points: &[Vec3A]) -> Option<Vec3A> {
    (!points.is_empty()).then(|| points.iter().sum::<Vec3A>() / points.len() as f32)
}

pub fn size_along(points: &[Vec3A], direction: Vec3A) -> f32 {
    let (least, most) = range_along(points, direction);
    (most - least).max(0.0)
}

/// The principal axes, from most spread to least.
pub fn axes_of(points: &[Vec3A]) -> [Vec3A; 3] {
    let long = main_axis(points, Vec3A::ZERO);
    let wide = main_axis(points, long);
    [long, wide, long.cross(wide).normalize_or(long.any_orthonormal_vector())]
}

/// The direction or its opposite, whichever is nearer to `side`.
pub fn towards(direction: Vec3A, side: Vec3A) -> Vec3A {
    if direction.dot(side) < 0.0 { -direction } else { direction }
}
