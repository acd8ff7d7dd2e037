//! Turns the rig's expressions inside out: for each shape and bone, the expressions that move it.

use std::ops::RangeInclusive;

use glam::{Affine3A, Quat, Vec2, Vec3A};

use super::blink::BlinkJob;
use super::bound::{BoundBone, BoundFace, Channel, Overridable, Rules, YieldedRegions};
use super::lids::{BlinkShape, ClosingShape, Lids};
use super::settings::{BoneOffset, Expression, ExpressionKind, Region, Scope, face_shape_keys};
use super::slots::{BLINK, Driver, EYES, FIRST_EMOTION, VISEMES, stand_ins, viseme_slot};
use super::talk::Yielding;
use crate::document::{Fix, ProblemKind};
use crate::frame::Binder;
use crate::model::math::{inverse, to_local, unit};

/// Stands in for a time of zero, which frames would divide by.
const INSTANT: f32 = 1e-4;
/// A bone that moves further than this many times the skeleton's size has a wrong number.
const MAX_SHIFT: f32 = 10.0;

impl BoundFace {
    pub fn bind(binder: &mut Binder) -> Self {
        binder.face()
    }
}

impl Binder<'_> {
    fn face(&mut self) -> BoundFace {
        let first = self.problems.len();
        let face = self.whole_face();
        if self.rig.face.enabled {
            return face;
        }
        // What is wrong with a face that is off stops no export.
        self.problems[first..].iter_mut().for_each(|problem| problem.is_error = false);
        if self.rig.face.look_while_off && face.looks_with_shapes { only_looks(face) } else { BoundFace::default() }
    }

    fn whole_face(&mut self) -> BoundFace {
        let rig = &self.rig.face;
        let keys = face_shape_keys(self.subject.shapes);
        let region = |key| rig.shapes.get(key).map_or(Region::None, |shape| shape.region);
        let [lower, mid, upper] =
            [rig.lower_scope, rig.mid_scope, rig.upper_scope].map(|scope| scope == Scope::PerRegion);
        let seconds = self.face_number("face.blink.seconds", rig.blink.seconds, 0.05..=2.0);
        let period = 60.0 / f64::from(self.face_number("face.blink.perMinute", rig.blink.per_minute, 0.0..=120.0));
        let mut face = BoundFace {
            is_enabled: true,
            has_strict_binary: rig.strict_binary,
            rules: vec![Rules::default(); FIRST_EMOTION + rig.emotions.len()],
            emotions: rig.emotions.keys().cloned().collect(),
            shapes: keys.iter().map(|key| Channel { region: region(key), terms: Vec::new() }).collect(),
            blink: BlinkJob::new(rig.blink.enabled, period, seconds, rig.blink.seed),
            speech_share: self.face_number("face.speechShare", rig.speech_share, 0.0..=1.0),
            yields: YieldedRegions { lower, mid, upper },
            yielding: Yielding {
                leave: self.face_number("face.yieldSeconds", rig.yield_seconds, 0.0..=10.0).max(INSTANT),
                wait: self.face_number("face.waitSeconds", rig.wait_seconds, 0.0..=10.0),
                back: self.face_number("face.returnSeconds", rig.return_seconds, 0.0..=10.0).max(INSTANT),
            },
            ..BoundFace::default()
        };
        for kind in ExpressionKind::ALL {
            rig.table(kind).iter().for_each(|(name, expression)| self.expression(&mut face, kind, name, expression));
        }
        borrow_visemes(&mut face, |slot| {
            rig.visemes.iter().any(|(name, viseme)| viseme_slot(name) == Some(slot) && !viseme.is_empty())
        });
        face.lids = self.lids(&face, &keys);
        face.looks_with_shapes = rig.look_with_shapes && face.has(Driver::Gaze);
        if rig.look_with_shapes && !face.looks_with_shapes {
            let message = "No look expression moves anything. Give shapes to lookLeft and the others.";
            self.warning(ProblemKind::NoEffect, "face.lookWithShapes", message, None);
        }
        if self.rig.scene.face.is_line_cut() {
            self.warning(
                ProblemKind::Limit,
                "scene.face.line",
                "A line lasts an hour at most, so the rest is not spoken. Shorten it.",
                None,
            );
        }
        if let Err(error) = self.rig.scene.face.speech() {
            self.warning(
                ProblemKind::OutOfRange,
                "scene.face.track",
                format!("The track is not played: {error}"),
                Some(Fix::Reset),
            );
        }
        face
    }

    fn face_number(&mut self, path: &str, value: f32, range: RangeInclusive<f32>) -> f32 {
        let (low, high) = (*range.start(), *range.end());
        let used = if value > low { value.min(high) } else { low };
        if used != value {
            self.warning(
                ProblemKind::OutOfRange,
                path,
                format!("This runs from {low} to {high}, so {used} is used."),
                Some(Fix::Reset),
            );
        }
        used
    }

    fn expression(&mut self, face: &mut BoundFace, kind: ExpressionKind, name: &str, expression: &Expression) {
        let path = kind.path(name);
        let Some(slot) = face.slot(kind, name) else {
            let names = if kind == ExpressionKind::Viseme { VISEMES.join(", ") } else { EYES.join(", ") };
            return self.warning(
                ProblemKind::UnknownKey,
                path,
                format!("\"{name}\" is ignored. Call it one of: {names}."),
                Some(Fix::Reset),
            );
        };
        face.rules[slot].binary = expression.binary;
        if self.rig.face.vrm_overrides && kind == ExpressionKind::Emotion {
            face.rules[slot].overrides = Overridable {
                speech: expression.override_mouth,
                blink: expression.override_blink,
                look: expression.override_look_at,
            };
        }
        for (index, entry) in expression.shapes.iter().enumerate() {
            let path = format!("{path}.shapes.{index}");
            let weight = self.face_number(&format!("{path}.weight"), entry.weight, 0.0..=1.0);
            for shape in self.shapes(&path, entry.mesh.as_deref(), &entry.shape) {
                face.shapes[shape].terms.push((slot, weight));
            }
        }
        for (index, offset) in expression.bones.iter().enumerate() {
            self.bone_offset(face, &format!("{path}.bones.{index}"), slot, offset);
        }
        for (index, change) in expression.materials.iter().enumerate() {
            face.materials.add(self, &format!("{path}.materials.{index}"), slot, change);
        }
    }

    fn bone_offset(&mut self, face: &mut BoundFace, path: &str, slot: usize, offset: &BoneOffset) {
        let Some(joint) = offset.bone.as_ref().and_then(|key| self.joint(&format!("{path}.bone"), key)) else { return };
        let skeleton = self.skeleton;
        let mut shift = Vec3A::from(offset.translation);
        if !shift.is_finite() || shift.length() > MAX_SHIFT * skeleton.size() {
            let message = "This moves the bone far outside the character, so it is ignored.";
            self.warning(ProblemKind::OutOfRange, format!("{path}.translation"), message, Some(Fix::Reset));
            shift = Vec3A::ZERO;
        }
        let parent = skeleton.parent(joint).map_or(Affine3A::IDENTITY, |parent| skeleton.rest_model()[parent]);
        let turn = to_local(&parent, unit(Quat::from_array(offset.rotation)));
        let turn = if turn.w < 0.0 { -turn } else { turn }.to_scaled_axis().into();
        let shift = inverse(&parent).map_or(Vec3A::ZERO, |inside| inside.transform_vector3a(shift));
        let known = face.bones.iter().position(|bone| bone.joint == joint).unwrap_or_else(|| {
            let channel = || Channel { region: offset.region, terms: Vec::new() };
            face.bones.push(BoundBone { joint, turn: channel(), shift: channel() });
            face.bones.len() - 1
        });
        face.bones[known].turn.terms.push((slot, turn));
        face.bones[known].shift.terms.push((slot, shift));
    }

    fn lids(&self, face: &BoundFace, keys: &[String]) -> Lids {
        let mut lids = Lids::default();
        for (shape, key) in keys.iter().enumerate() {
            let shuts = self.rig.face.shapes.get(key).map(|known| Vec2::from(known.shuts));
            let shuts = shuts.filter(|shuts| shuts.is_finite()).unwrap_or_default();
            let blink = face.shapes[shape].terms.iter().find(|&&(slot, weight)| slot == BLINK && weight > 0.0);
            if let Some(&(_, full)) = blink {
                lids.blinking.push(BlinkShape { shape, full, shuts });
            } else if shuts.max_element() > 0.0 {
                // The figure is for all the meshes that have the shape, together.
                let meshes = keys.iter().filter(|other| *other == key).count() as f32;
                lids.closing.push(ClosingShape { shape, shuts: shuts.clamp(Vec2::ZERO, Vec2::ONE) / meshes });
            } else if shuts.min_element() < 0.0 {
                lids.widening.push(ClosingShape { shape, shuts });
            }
        }
        lids
    }
}

/// The face with nothing but its look expressions, which gaze drives. A game's calls find it off.
fn only_looks(mut face: BoundFace) -> BoundFace {
    let is_look = |slot: usize| Driver::of_slot(slot) == Driver::Gaze;
    face.shapes.iter_mut().for_each(|channel| channel.terms.retain(|&(slot, _)| is_look(slot)));
    for channel in face.bones.iter_mut().flat_map(|bone| [&mut bone.turn, &mut bone.shift]) {
        channel.terms.retain(|&(slot, _)| is_look(slot));
    }
    face.materials.retain(is_look);
    face.blink.automatic = false;
    BoundFace { is_enabled: false, emotions: Vec::new(), lids: Lids::default(), ..face }
}

/// Gives each viseme that the rig lacks a part of one that it has.
fn borrow_visemes(face: &mut BoundFace, has: impl Fn(usize) -> bool) {
    fn copy<T: Copy + std::ops::Mul<f32, Output = T>>(channel: &mut Channel<T>, from: usize, to: usize, part: f32) {
        let copies: Vec<_> =
            channel.terms.iter().filter(|&&(slot, _)| slot == from).map(|&(_, value)| (to, value * part)).collect();
        channel.terms.extend(copies);
    }
    for (slot, name) in VISEMES.into_iter().enumerate().filter(|&(slot, _)| !has(slot)) {
        let mut others = stand_ins(name).iter().filter_map(|&(other, part)| Some((viseme_slot(other)?, part)));
        if let Some((from, part)) = others.find(|&(other, _)| has(other)) {
            // Part of a mouth that is drawn in a texture would be the wrong picture.
            let is_binary = face.has_strict_binary && face.rules[from].binary;
            let part = if is_binary { part.round() } else { part };
            face.rules[slot].binary |= is_binary;
            face.materials.copy(from, slot, part);
            face.shapes.iter_mut().for_each(|channel| copy(channel, from, slot, part));
            face.bones
                .iter_mut()
                .flat_map(|bone| [&mut bone.turn, &mut bone.shift])
                .for_each(|channel| copy(channel, from, slot, part));
        }
    }
}
