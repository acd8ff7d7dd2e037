//! Measuring feet and hands for contact: from the skin in its bind pose, or from the bones where there is none.

use glam::{Affine3A, Vec3A};

use crate::features::contact::Dimensions;
use crate::features::grip::{FingerModel, Hand};
use crate::model::math::{Bounds, angle_between, axis_angle, inverse, range_along, reject, turn_between};
use crate::model::{Character, Finger, JointId, Skeleton, Skin};

/// A hand with no skin to measure, in lengths of its forearm.
const USUAL_HAND: Dimensions =
    Dimensions { bottom: 0.07, back: 0.02, middle: 0.36, front: 0.34, in_side: 0.17, out_side: 0.17 };

/// How far the toes are bent to see what the skin does, in radians.
pub const BEND: f32 = 0.7;
/// The shaft of a boot begins this many legs over the sole, or at the ankle if that is higher.
const SHAFT_HEIGHT: f32 = 0.1;

/// A sole's axes in model space at rest, and its six dimensions.
#[derive(Clone, Copy, Debug)]
pub struct Measured {
    pub forward: Vec3A,
    pub up: Vec3A,
    pub dimensions: Dimensions,
    /// From the sole to the top of the toes or the back of the hand.
    pub thickness: f32,
}

impl Measured {
    /// Where the shaft of a boot begins, over the ankle.
    pub fn top(&self, leg: f32) -> f32 {
        (SHAFT_HEIGHT * leg - self.dimensions.bottom).max(0.0)
    }

    fn area(&self) -> f32 {
        let Dimensions { back, middle, front, in_side, out_side, .. } = self.dimensions;
        (back + middle + front) * (in_side + out_side)
    }
}

/// A foot to measure.
pub struct Foot<'a> {
    pub character: &'a Character,
    /// The limb's upper joint, its end, and the joint at the ball.
    pub hip: JointId,
    pub ankle: JointId,
    pub toes: Option<JointId>,
    /// The body's own up and forward.
    pub up: Vec3A,
    pub forward: Vec3A,
    /// 1 on the left, -1 on the right.
    pub side: f32,
}

/// The box round points given from the joint, with the ball at `middle` along it.
fn boxed(points: &[Vec3A], forward: Vec3A, up: Vec3A, side: f32, middle: Option<f32>) -> Measured {
    let (heel, tip) = range_along(points, forward);
    let (outer, inner) = range_along(points, forward.cross(up) * side);
    let (sole, top) = range_along(points, up);
    // The ball of a human foot is about 72% of the way from heel to tip.
    let middle = middle.unwrap_or(heel + 0.72 * (tip - heel)).clamp(0.0, tip.max(0.0));
    let dimensions =
        Dimensions { bottom: -sole, back: -heel, middle, front: tip - middle, in_side: inner, out_side: -outer }
            .map(|length| length.max(0.0));
    Measured { forward, up, dimensions, thickness: (dimensions.bottom + top).max(0.0) }
}

impl Foot<'_> {
    pub fn measure(&self) -> Measured {
        let skeleton = &*self.character.skeleton;
        let bind = self.character.bind_pose(self.ankle);
        let ankle = skeleton.position(self.ankle);
        let leg = skeleton.position(self.hip).distance(ankle);
        let skin: Vec<Vec3A> = self.skin(&bind).into_iter().map(|point| point - ankle).collect();
        let toes = self.toes.map(|toes| bind[toes].translation - ankle);
        if skin.len() < 4 {
            return self.estimate(skeleton, leg, toes);
        }
        let up = self.sole_up(&skin, leg);
        // The shaft of a boot is no part of the outline.
        let top = (range_along(&skin, up).0 + SHAFT_HEIGHT * leg).max(0.0);
        let low: Vec<Vec3A> = skin.iter().copied().filter(|point| point.dot(up) <= top).collect();
        let centre = Bounds::of(low.iter().copied()).map(|bounds| bounds.centre());
        let heading =
            toes.into_iter().chain(centre).map(|point| reject(point, up)).find(|heading| heading.length() > 0.03 * leg);
        let heading = heading.filter(|heading| toes.is_some() || angle_between(*heading, self.forward) < 1.0);
        let forward = heading.unwrap_or(reject(self.forward, up)).normalize_or(up.any_orthonormal_vector());
        let measure = |forward: Vec3A| boxed(&low, forward, up, self.side, toes.map(|toes| toes.dot(forward)));
        // A round hoof points nowhere, so without toes a heading must earn its place by giving a tighter outline.
        let straight = if toes.is_none() { reject(self.forward, up).try_normalize().map(measure) } else { None };
        let headed = measure(forward);
        let sole = straight.filter(|straight| 0.9 * straight.area() <= headed.area()).unwrap_or(headed);
        // What lies behind the ball rises into the leg.
        let cap = skin.iter().filter(|point| point.dot(sole.forward) >= sole.dimensions.middle);
        Measured { thickness: cap.map(|point| sole.dimensions.bottom + point.dot(up)).fold(0.0, f32::max), ..sole }
    }

    /// The skin that the ankle carries, under these matrices.
    pub fn skin(&self, model: &[Affine3A]) -> Vec<Vec3A> {
        self.character.body_surface(model, &[]).points_of(|owner| self.character.skeleton.carries(self.ankle, owner))
    }

    /// The bound skin with the toes bent up by [`BEND`], and their joint. `None` with no toes.
    pub fn bent_skin(&self, sole: &Measured) -> Option<(Vec<Vec3A>, Vec3A)> {
        let toes = self.toes.filter(|&toes| self.character.skeleton.carries(self.ankle, toes))?;
        Some(self.turned_skin(sole, toes))
    }

    /// The same for any joint of the foot.
    pub fn turned_skin(&self, sole: &Measured, joint: JointId) -> (Vec<Vec3A>, Vec3A) {
        let mut bent = self.character.bind_pose(self.ankle);
        let hinge = bent[joint].translation;
        let turn = axis_angle(sole.forward.cross(sole.up), BEND);
        let bend = Affine3A::from_rotation_translation(turn, (hinge - turn * hinge).into());
        for below in self.character.skeleton.subtree(joint) {
            bent[below] = bend * bent[below];
        }
        (self.skin(&bent), hinge)
    }

    /// How far the skin leaves the two plates as the toes bend. Skin that follows both bones does.
    pub fn bulge(&self, sole: &Measured) -> f32 {
        let skeleton = &*self.character.skeleton;
        let Some((skin, hinge)) = self.bent_skin(sole) else { return 0.0 };
        let turn = axis_angle(sole.forward.cross(sole.up), BEND);
        let below_hinge = (hinge - skeleton.position(self.ankle)).dot(sole.up) + sole.dimensions.bottom;
        let sinks = [sole.up, turn * sole.up].map(|up| hinge.dot(up) - below_hinge - range_along(&skin, up).0);
        sinks.into_iter().fold(0.0, f32::max) / BEND.sin()
    }

    /// The body's up, unless the file was saved with the foot in the air: then the up that it was bound with.
    fn sole_up(&self, skin: &[Vec3A], leg: f32) -> Vec3A {
        let skeleton = &self.character.skeleton;
        let bound = |joint: JointId, skin: &Skin| {
            inverse(&skin.inverse_binds[skin.joints.iter().position(|&skinned| skinned == joint)?])
        };
        let as_bound = self.character.skins.iter().find_map(|skin| {
            let (ankle, hip) = (bound(self.ankle, skin)?, bound(self.hip, skin)?);
            let rise = hip.translation - ankle.translation;
            let axis = Vec3A::AXES[rise.abs().max_position()];
            Some(turn_between(&ankle, &skeleton.rest_model()[self.ankle]) * (axis * rise.dot(axis).signum()))
        });
        // The true up is the one that leaves the longer stretch of the foot near its lowest point.
        let footprint = |up: Vec3A| {
            let floor = range_along(skin, up).0 + 0.01 * leg;
            let touching = skin.iter().copied().filter(|point| point.dot(up) <= floor);
            Bounds::of(touching).map_or(0.0, |bounds| bounds.size().length())
        };
        as_bound
            .filter(|&up| angle_between(up, self.up) > 0.02 && footprint(up) > footprint(self.up))
            .unwrap_or(self.up)
    }

    /// A foot of usual proportions, down to the lowest joint under the ankle.
    fn estimate(&self, skeleton: &Skeleton, leg: f32, toes: Option<Vec3A>) -> Measured {
        let ankle = skeleton.position(self.ankle);
        let heading = toes.map(|toes| reject(toes, self.up)).filter(|heading| heading.length() > 0.03 * leg);
        let middle = heading.map_or(0.15 * leg, Vec3A::length);
        let lowest = skeleton
            .subtree(self.ankle)
            .map(|joint| (ankle - skeleton.position(joint)).dot(self.up))
            .fold(0.0, f32::max);
        // A model usually stands on its origin's level.
        let over_origin = Some(ankle.dot(self.up)).filter(|height| (lowest - 0.01 * leg..0.2 * leg).contains(height));
        let bottom = over_origin.unwrap_or(if lowest > 0.0 { lowest + 0.015 * leg } else { 0.09 * leg }).max(0.0);
        let size = if heading.is_none() && bottom < 0.03 * leg { 0.1 } else { 1.0 };
        Measured {
            forward: heading.map_or(self.forward, Vec3A::normalize),
            up: self.up,
            dimensions: Dimensions {
                bottom,
                back: 0.4 * middle * size,
                middle: middle * size,
                front: 0.5 * middle * size,
                in_side: 0.35 * middle * size,
                out_side: 0.35 * middle * size,
            },
            thickness: 0.25 * middle * size,
        }
    }
}

/// A hand with fingers: the plate lies on its palm, and reaches as far as its fingers do when straight.
pub fn measure_hand(hand: &Hand, palm_skin: &[Vec3A], side: f32) -> Measured {
    let knuckles = (hand.knuckles - hand.origin).dot(hand.along);
    let aside = (hand.knuckles - hand.origin).dot(hand.across);
    let corners = [1.0, -1.0].map(|edge| hand.across * (aside + 0.5 * hand.width * edge) + hand.palm * hand.palm_depth);
    let mut points: Vec<Vec3A> = palm_skin
        .iter()
        .map(|&point| point - hand.origin)
        .filter(|point| point.dot(hand.along) > -0.15 * knuckles)
        .collect();
    points.extend(corners.into_iter().chain([hand.along * hand.length, hand.along * -0.05 * knuckles]));
    boxed(&points, hand.along, -hand.palm, side, Some(knuckles))
}

/// From each joint of a finger to the skin on its back. With no skin there, as far as to its pad.
pub fn measure_knuckles(finger: &FingerModel, skin: &[Vec3A]) -> Vec<[f32; 3]> {
    let pose = finger.pose(&finger.rest);
    let knuckle = |bone: usize| {
        // The root of a thumb is inside the palm, and a sphere as thick as that would stand out of it.
        if finger.finger == Finger::Thumb && bone == 0 {
            return [0.0; 3];
        }
        let back = -finger.pad(&pose, bone);
        let radius = finger.radii[bone];
        let offsets = skin.iter().map(|&point| point - finger.points[bone]);
        let depths = offsets.filter(|&offset| reject(offset, back).length() < radius).map(|offset| offset.dot(back));
        // Skin further off than this is another finger's, or the palm's.
        let depth = depths.filter(|depth| (0.0..3.0 * radius).contains(depth)).reduce(f32::max);
        (back * depth.unwrap_or(radius)).to_array()
    };
    (0..finger.bone_count()).map(knuckle).collect()
}

/// A hand with no fingers. Its palm is taken to face down, or towards the body if the arm hangs.
pub fn measure_mitten(skin: &[Vec3A], wrist: Vec3A, elbow: Vec3A, body_forward: Vec3A, side: f32) -> Measured {
    let forward = (wrist - elbow).normalize_or(Vec3A::X);
    let up = (body_forward.cross(forward) * side).normalize_or(forward.any_orthonormal_vector());
    let length = wrist.distance(elbow);
    let points: Vec<Vec3A> = skin.iter().map(|&point| point - wrist).collect();
    if points.len() < 4 {
        let dimensions = USUAL_HAND.map(|part| part * length);
        return Measured { forward, up, dimensions, thickness: 2.0 * dimensions.bottom };
    }
    boxed(&points, forward, up, side, Some(0.55 * range_along(&points, forward).1))
}
