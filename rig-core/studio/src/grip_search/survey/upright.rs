//! Which end of a thing is its top.

use std::f32::consts::FRAC_PI_3;

use glam::Vec3A;
use rigsmith_core::internal::math::{axis_angle, reject};

use super::form::{Form, span};
use crate::grip_search::weights::Graded;

/// A vessel is open at the top. By how much deeper a rod goes in at one end, as a share of the height.
const OPENING: Graded = Graded::new(1.5, 0.05, 0.35);
/// It stands on the end that is broader, where the other is a neck, a dome or a lid's knob. By the narrower's share.
const BASE: Graded = Graded::new(0.8, 0.85, 0.35);
/// A base is flat where a top may be domed: what faces that way, by this cosine, is within this one of its mean.
const FLAT_BASE: f32 = 0.3;
const FACES_OUT: f32 = 0.9;
const LEVEL: f32 = 0.9993;
/// An end is this share of the height.
const END: f32 = 0.02;
/// A plate does not stand but hangs, with its point down. By the prop's thickness over its width.
const PLATE: Graded = Graded::new(1.0, 0.45, 0.3);
/// Where the shape says nothing, as on a plain can, glTF's up settles it.
const FILE_UP: f32 = 0.2;

/// How surely `up` is towards the top, for a body whose axis runs through `centre`. Negative when it is towards the
/// bottom, and about 1 when there is no doubt.
pub fn uprightness(form: &Form, centre: Vec3A, up: Vec3A) -> f32 {
    let height = span(&form.points, up).length.max(1.0);
    let [top, bottom] = [up, -up].map(|way| End::of(form, centre, way, height));
    let deeper = (top.hollow - bottom.hollow) / height;
    let narrower = top.breadth.min(bottom.breadth) / top.breadth.max(bottom.breadth).max(1.0);
    let stands = 1.0 - 2.0 * PLATE.of(form.size[2] / form.size[1]);
    let base =
        BASE.of(narrower) * (bottom.breadth - top.breadth).signum() + FLAT_BASE * (bottom.flatness - top.flatness);
    OPENING.of(deeper.abs()) * deeper.signum() + stands * base
}

/// The cost of a thumb towards `thumbward`, given how surely that is up.
pub fn way_up_cost(uprightness: f32, thumbward: Vec3A) -> f32 {
    (-uprightness - FILE_UP * thumbward.y).max(0.0)
}

struct End {
    /// The diameter of what would touch a table.
    breadth: f32,
    /// How far in from there the middle is.
    hollow: f32,
    /// The share of it that is level.
    flatness: f32,
}

impl End {
    fn of(form: &Form, centre: Vec3A, way: Vec3A, height: f32) -> Self {
        let reach = form.reach(centre, way);
        let rim: Vec<Vec3A> =
            form.points.iter().copied().filter(|&point| (point - centre).dot(way) > reach - END * height).collect();
        let aside = reject(rim.first().map_or(Vec3A::ZERO, |&point| point - centre), way);
        let aside = aside.normalize_or(way.any_orthonormal_vector());
        let sides = [0.0, 1.0, 2.0].map(|step| axis_angle(way, step * FRAC_PI_3) * aside);
        let breadth = sides.iter().map(|&side| span(&rim, side).length).sum::<f32>() / sides.len() as f32;
        let above = centre + way * (reach + 1.0);
        let depths = sides
            .into_iter()
            .flat_map(|side| [side, -side])
            .map(|side| form.mesh.ray(above + side * 0.15 * breadth, -way, height).map_or(0.0, |depth| depth - 1.0));
        let outermost = form.samples.iter().filter(|sample| (sample.point - centre).dot(way) > reach - END * height);
        let facing: Vec<Vec3A> =
            outermost.map(|sample| sample.normal).filter(|normal| normal.dot(way) > FACES_OUT).collect();
        let mean = facing.iter().sum::<Vec3A>().normalize_or_zero();
        let level = facing.iter().filter(|normal| normal.dot(mean) > LEVEL).count();
        Self { breadth, hollow: depths.fold(f32::MAX, f32::min), flatness: level as f32 / facing.len().max(1) as f32 }
    }
}
