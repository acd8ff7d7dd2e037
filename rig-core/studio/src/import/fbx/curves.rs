//! A take's curves, baked to linear keys from its start to its end.

use glam::{Vec3, Vec4};
use rigsmith_core::internal::model::{Trs, keep_signs_continuous};
use ufbx::{AnimCurve, AnimStack, BakedAnim, BakedNode, BakedVec3, ElementType, Scene};

use super::convert::{quat, vec3};
use super::shapes::Morph;
use crate::import::builder::Element;

/// Values that differ by this share of their size are the same but for rounding.
const ROUNDING: f32 = 1e-5;

/// The curves of a take that have keys and drive this kind of thing.
pub fn curves_of(take: &AnimStack, driven: ElementType) -> impl Iterator<Item = &AnimCurve> {
    let properties = take.layers.iter().flat_map(|layer| &layer.anim_props);
    let properties = properties.filter(move |property| property.element.type_ == driven);
    let curves = properties.flat_map(|property| property.anim_value.curves.iter().flatten());
    curves.map(|curve| &**curve).filter(|curve| !curve.keyframes.is_empty())
}

/// Whether any take moves a node.
pub fn has_motion(scene: &Scene) -> bool {
    let mut curves = scene.anim_stacks.iter().flat_map(|take| curves_of(take, ElementType::Node));
    curves.any(|curve| curve.keyframes.iter().any(|key| key.value != curve.keyframes[0].value))
}

/// The part of the file's timeline that a take plays, in seconds.
#[derive(Clone, Copy)]
pub struct Span {
    pub start: f64,
    pub end: f64,
}

impl Span {
    /// The take's own range or, where it has none or none of its keys is in it, that of its keys.
    pub fn of(take: &AnimStack, baked: &BakedAnim) -> Self {
        let own = Self { start: take.time_begin, end: take.time_end };
        let keys = Self::of_keys(baked);
        let misses_keys = keys.seconds() > 0.0 && (keys.end <= own.start || own.end <= keys.start);
        if own.seconds() <= 0.0 || misses_keys { keys } else { own }
    }

    pub fn of_keys(baked: &BakedAnim) -> Self {
        Self { start: baked.key_time_min, end: baked.key_time_max }
    }

    pub fn seconds(self) -> f64 {
        self.end - self.start
    }

    fn clip_time(self, time: f64) -> f32 {
        (time - self.start) as f32
    }

    /// Its ends and the rising `times` between them, no two the same once they are a clip's.
    fn cut(self, times: impl Iterator<Item = f64>) -> Vec<f64> {
        let inside = times.filter(|&time| self.start < time && time < self.end);
        let mut times: Vec<f64> = [self.start].into_iter().chain(inside).chain([self.end]).collect();
        times.dedup_by(|later, kept| self.clip_time(*later) <= self.clip_time(*kept));
        times
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Property {
    Translation,
    Rotation,
    Scale,
    Weights,
}

impl Property {
    pub fn path(self) -> &'static str {
        match self {
            Self::Translation => "translation",
            Self::Rotation => "rotation",
            Self::Scale => "scale",
            Self::Weights => "weights",
        }
    }

    pub fn element(self) -> Element {
        match self {
            Self::Translation | Self::Scale => Element::Vec3,
            Self::Rotation => Element::Vec4,
            Self::Weights => Element::Scalar,
        }
    }
}

/// One channel of a glTF animation.
pub struct Track {
    pub node: usize,
    pub property: Property,
    /// From the clip's start. There is at least one.
    pub times: Vec<f32>,
    /// As many for each time.
    pub numbers: Vec<f32>,
    /// Whether it has the value throughout that its node has at rest.
    pub is_at_rest: bool,
    pub is_still: bool,
}

impl Track {
    /// One that is still keeps only the keys at its ends.
    fn new(node: usize, property: Property, span: Span, times: &[f64], numbers: Vec<f32>, rest: &[f32]) -> Self {
        let first = &numbers[..rest.len()];
        let tolerance = ROUNDING * first.iter().fold(0.0, |size: f32, number| size.max(number.abs()));
        let is_first = |key: &[f32], sign: f32| key.iter().zip(first).all(|(a, b)| (sign * a - b).abs() <= tolerance);
        let is_still = numbers.chunks(rest.len()).all(|key| is_first(key, 1.0));
        let is_at_rest = is_still && (is_first(rest, 1.0) || property == Property::Rotation && is_first(rest, -1.0));
        let ends = span.cut(std::iter::empty());
        let (times, numbers) = if is_still { (&ends[..], first.repeat(ends.len())) } else { (times, numbers) };
        let times = times.iter().map(|&time| span.clip_time(time)).collect();
        Self { node, property, times, numbers, is_at_rest, is_still }
    }

    /// A node's three tracks. Where the take has no keys for it, it stays as it was saved.
    pub fn of_node(node: usize, baked: Option<&BakedNode>, span: Span, saved: &Trs, rest: &Trs) -> [Self; 3] {
        let vectors = |property, keys: &[BakedVec3], saved: Vec3, rest: Vec3| {
            let times = span.cut(keys.iter().map(|key| key.time));
            let at = |time| if keys.is_empty() { saved } else { vec3(ufbx::evaluate_baked_vec3(keys, time)) };
            let numbers = times.iter().flat_map(|&time| at(time).to_array()).collect();
            Self::new(node, property, span, &times, numbers, &rest.to_array())
        };
        let keys = baked.map_or(&[][..], |baked| &baked.rotation_keys);
        let times = span.cut(keys.iter().map(|key| key.time));
        let at = |time| if keys.is_empty() { saved.rotation } else { quat(ufbx::evaluate_baked_quat(keys, time)) };
        let mut rotations: Vec<Vec4> = times.iter().map(|&time| at(time).into()).collect();
        keep_signs_continuous(&mut rotations);
        let rotations = rotations.iter().flat_map(Vec4::to_array).collect();
        let translations = baked.map_or(&[][..], |baked| &baked.translation_keys);
        let scales = baked.map_or(&[][..], |baked| &baked.scale_keys);
        [
            vectors(Property::Translation, translations, saved.translation.into(), rest.translation.into()),
            Self::new(node, Property::Rotation, span, &times, rotations, &rest.rotation.to_array()),
            vectors(Property::Scale, scales, saved.scale.into(), rest.scale.into()),
        ]
    }
}

/// The keys that a take has for a mesh's shapes. glTF gives all of them one timeline.
pub struct ShapeKeys<'a> {
    morphs: &'a [Morph<'a>],
    /// For each morph, its channel's keys in per cent, or none.
    keys: Vec<&'a [BakedVec3]>,
    span: Span,
    times: Vec<f64>,
}

impl<'a> ShapeKeys<'a> {
    /// `None` when the take keys none of them.
    pub fn new(morphs: &'a [Morph<'a>], baked: &'a BakedAnim, span: Span) -> Option<Self> {
        let keys_of = |morph: &Morph| -> Option<&'a [BakedVec3]> {
            let id = morph.channel.element.element_id;
            let place = baked.elements.binary_search_by_key(&id, |element| element.element_id).ok()?;
            baked.elements[place].props.iter().find(|prop| prop.name == "DeformPercent").map(|prop| &*prop.keys)
        };
        let keys: Vec<&[BakedVec3]> = morphs.iter().map(|morph| keys_of(morph).unwrap_or_default()).collect();
        let mut times = Vec::new();
        for (morph, keys) in morphs.iter().zip(&keys) {
            times.extend(keys.iter().map(|key| key.time));
            times.extend(morph.knots().flat_map(|knot| crossings(keys, 100.0 * knot)));
        }
        times.sort_by(f64::total_cmp);
        (!times.is_empty()).then(|| Self { morphs, keys, span, times: span.cut(times.into_iter()) })
    }

    /// How many weights its track has.
    pub fn count(&self) -> usize {
        self.times.len() * self.morphs.len()
    }

    pub fn track(&self, node: usize) -> Track {
        let weights_at = |&time: &f64| {
            self.morphs.iter().zip(&self.keys).map(move |(morph, keys)| match keys {
                [] => morph.saved_weight(),
                _ => morph.weight_at(ufbx::evaluate_baked_vec3(keys, time).x / 100.0),
            })
        };
        let numbers = self.times.iter().flat_map(weights_at).collect();
        let rest: Vec<f32> = self.morphs.iter().map(Morph::saved_weight).collect();
        Track::new(node, Property::Weights, self.span, &self.times, numbers, &rest)
    }
}

/// The times between keys at which a curve passes a value.
fn crossings(keys: &[BakedVec3], value: f64) -> impl Iterator<Item = f64> {
    keys.array_windows().filter_map(move |[from, to]| {
        let share = (value - from.value.x) / (to.value.x - from.value.x);
        (0.0 < share && share < 1.0).then_some(from.time + share * (to.time - from.time))
    })
}
