//! Gives each shape its region, and finds how far it shuts the eyes.

use std::collections::BTreeMap;

use glam::{Vec2, Vec3A};

use super::motion::{Motion, Moves};
use super::names::Names;
use crate::features::face::settings::{Face, FaceShape, Region, face_shape_keys};
use crate::model::math::Bounds;
use crate::model::{Character, Humanoid, JointId, Role, SIDES, shape_keys};

/// Where the eyes and the mouth usually are, from the chin (0) to the crown (1).
const EYE_LEVEL: f32 = 0.5;
const MOUTH_LEVEL: f32 = 0.2;
/// Where the mid face starts and ends, from the mouth (0) to the eyes (1).
const MID_START: f32 = 0.4;
const MID_END: f32 = 0.72;
/// A shape with this much of its movement on the lower face, and as much on the upper, is of the whole face.
const WHOLE_SHARE: f32 = 0.15;
/// Less of a blink than this is only the skin round the eye following a brow or a cheek.
const LEAST_SHUT: f32 = 0.1;
/// A shape widens the eyes only if this much of its movement is on the lids. A raised brow must not dip at each blink.
const ON_THE_LIDS: f32 = 0.6;

/// By the keys of `face.shapes`. Shapes that are no part of the face are left out.
pub fn measure(character: &Character, roles: &Humanoid, face: &Face, names: &Names) -> BTreeMap<String, FaceShape> {
    if character.shapes.is_empty() {
        return BTreeMap::new();
    }
    let motion = Motion::new(character);
    let gauge = Gauge::new(character, roles, face, &motion);
    let mut by_key = BTreeMap::<String, (usize, Moves)>::new();
    for (shape, (moves, key)) in motion.shapes.iter().zip(face_shape_keys(&character.shapes)).enumerate() {
        by_key.entry(key).or_insert((shape, Moves::new())).1.extend(moves);
    }
    let shape_keys: Vec<_> = shape_keys(&character.shapes).collect();
    let measured = by_key.into_iter().filter_map(|(key, (shape, moves))| {
        let shape_key = &*shape_keys[shape];
        let is_viseme = face.visemes.values().flat_map(|viseme| &viseme.shapes).any(|entry| entry.shape == shape_key);
        let is_eyes = face.eyes.values().flat_map(|eyes| &eyes.shapes).any(|entry| entry.shape == shape_key);
        let by_use = is_viseme.then_some(Region::Lower).or(is_eyes.then_some(Region::Upper));
        let region = names.region(shape).or(by_use).unwrap_or_else(|| gauge.region(&moves));
        (region != Region::None)
            .then(|| (key, FaceShape { region, shuts: gauge.shuts(&moves), ..FaceShape::default() }))
    });
    measured.collect()
}

/// Heights along the body's up.
#[derive(Clone, Copy)]
struct Levels {
    mouth: f32,
    eyes: f32,
}

/// A point of an eyelid.
#[derive(Clone, Copy)]
struct Lid {
    /// How a blink moves it.
    blink: Vec3A,
    /// 1 for the eye that it belongs to: x is the left and y the right.
    eye: Vec2,
}

struct Gauge<'a> {
    motion: &'a Motion<'a>,
    /// For each point of the surface.
    on_head: Vec<bool>,
    up: Vec3A,
    levels: Option<Levels>,
    /// By point of the surface.
    lids: BTreeMap<usize, Lid>,
    /// For each eye, the squared length of the whole blink.
    blink: Vec2,
}

impl<'a> Gauge<'a> {
    fn new(character: &Character, roles: &Humanoid, face: &Face, motion: &'a Motion) -> Self {
        let skeleton = &character.skeleton;
        let points = &motion.surface.points;
        let frame = roles.body_frame(skeleton);
        let (left, up) = (frame * Vec3A::X, frame * Vec3A::Y);
        let blink = motion.of(face.eyes.get("blink"));
        let lips = motion.of(face.visemes.get("pp").or(face.visemes.get("ou")));
        let head = roles.get(Role::Head);
        // With no skeleton to say, the model is taken for a head if it has eyes or a mouth.
        let is_face = !blink.is_empty() || !lips.is_empty();
        let is_head = |owner: JointId| head.map_or(is_face, |head| skeleton.carries(head, owner));
        // Hair has bones of its own, and would lower the chin.
        let skull = motion.surface.points_of(|owner| Some(owner) == head || Some(owner) == roles.get(Role::Jaw));
        let skull = if skull.is_empty() { motion.surface.points_of(is_head) } else { skull };
        let box_of = Bounds::of(skull.into_iter().map(|point| frame.inverse() * point));

        let between_eyes = motion.centre(&blink);
        let eye_bone = roles.present(SIDES.map(Role::Eye)).first().map(|&eye| skeleton.position(eye));
        let levels = box_of.map(|head| {
            let eyes = between_eyes.or(eye_bone).map_or(head.min.y + EYE_LEVEL * head.size().y, |eye| eye.dot(up));
            let mouth = motion.centre(&lips).map(|mouth| mouth.dot(up)).filter(|&mouth| mouth < eyes);
            Levels { mouth: mouth.unwrap_or(head.min.y + (eyes - head.min.y) * MOUTH_LEVEL / EYE_LEVEL), eyes }
        });
        let eye_of = |point: usize| {
            if (points[point] - between_eyes.unwrap_or_default()).dot(left) > 0.0 { Vec2::X } else { Vec2::Y }
        };
        let lids: BTreeMap<_, _> =
            blink.into_iter().map(|(point, blink)| (point, Lid { blink, eye: eye_of(point) })).collect();
        Self {
            on_head: motion.surface.owners.iter().map(|&owner| is_head(owner)).collect(),
            blink: lids.values().map(|lid| lid.eye * lid.blink.length_squared()).sum(),
            motion,
            up,
            levels,
            lids,
        }
    }

    fn region(&self, moves: &Moves) -> Region {
        let Some(Levels { mouth, eyes }) = self.levels else { return Region::None };
        let (mut lower, mut mid, mut upper, mut elsewhere) = (0.0_f32, 0.0_f32, 0.0_f32, 0.0_f32);
        for &(point, offset) in moves {
            let height = (self.motion.surface.points[point].dot(self.up) - mouth) / (eyes - mouth);
            let share = if !self.on_head[point] {
                &mut elsewhere
            } else if height > MID_END {
                &mut upper
            } else if height > MID_START {
                &mut mid
            } else {
                &mut lower
            };
            *share += offset.length();
        }
        if lower + mid + upper <= elsewhere {
            Region::None
        } else if lower.min(upper) >= WHOLE_SHARE * (lower + mid + upper) {
            Region::Whole
        } else if lower >= mid.max(upper) {
            Region::Lower
        } else if upper >= mid {
            Region::Upper
        } else {
            Region::Mid
        }
    }

    /// The part of a blink that a movement has in it, for each eye.
    fn shuts(&self, moves: &Moves) -> [f32; 2] {
        let on_lids = || moves.iter().filter_map(|(point, offset)| Some((*offset, *self.lids.get(point)?)));
        let along: Vec2 = on_lids().map(|(offset, lid)| lid.eye * offset.dot(lid.blink)).sum();
        let parts = along / self.blink.max(Vec2::splat(f32::MIN_POSITIVE));
        let whole: f32 = moves.iter().map(|(_, offset)| offset.length_squared()).sum();
        let is_lids = along.dot(parts) >= ON_THE_LIDS * ON_THE_LIDS * whole;
        let counts = |part: f32| part >= LEAST_SHUT || (part <= -LEAST_SHUT && is_lids);
        parts.to_array().map(|part| if counts(part) { (part.clamp(-1.0, 1.0) * 100.0).round() / 100.0 } else { 0.0 })
    }
}
