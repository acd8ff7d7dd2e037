//! Telling a gun by its outline: long and flat, with a finger-sized hole below the barrel and a grip behind that.

use std::ops::Range;

use glam::Vec3A;
use rigsmith_core::internal::math::Bounds;

use super::colliders::main_axis;
use super::handles::span;
use super::mesh::Triangle;
use super::outline::{Hole, Outline};

/// The room that a fingertip takes, as a radius in millimetres of the hand.
const FINGER: f32 = 8.0;
/// The least and the most area of a trigger guard's opening, in square millimetres.
const OPENING: Range<f32> = 60.0..2500.0;
/// An opening that is longer than this many millimetres is for the whole hand, as on a case.
const LONGEST: f32 = 75.0;

#[derive(Clone, Copy, Debug)]
pub struct Gun {
    /// Where the middle of the index fingertip belongs.
    pub trigger: Vec3A,
    pub forward: Vec3A,
    /// The middle of the grip, and its direction towards the barrel.
    pub grip: Vec3A,
    pub grip_up: Vec3A,
}

/// `samples` are points on the surface, and `millimetre` is that of the hand.
pub fn find_gun(triangles: &[Triangle], samples: &[Vec3A], millimetre: f32) -> Option<Gun> {
    let bounds = Bounds::of(triangles.iter().flatten().copied())?;
    let size = bounds.size() / millimetre;
    let (long, thin) = (size.max_position(), size.min_position());
    let tall = (0..3).find(|&axis| axis != long && axis != thin)?;
    if !(110.0..1600.0).contains(&size[long]) || !(70.0..450.0).contains(&size[tall]) || size[thin] > 0.5 * size[tall] {
        return None;
    }
    let outline = Outline::new(triangles, Vec3A::AXES[long], Vec3A::AXES[tall], millimetre)?;
    let is_guard = |hole: &&Hole| {
        // A hole near an end is for hanging the thing up.
        let is_inboard = (hole.centre() - bounds.centre())[long].abs() < 0.35 * bounds.size()[long];
        let is_short = span(&hole.points, Vec3A::AXES[long]).length < LONGEST * millimetre;
        is_inboard && is_short && OPENING.contains(&(hole.area / (millimetre * millimetre)))
    };
    let gun_at = |hole: &Hole| {
        let trigger = hole.centre();
        let widest = hole.widest();
        let forward = Vec3A::AXES[long] * (bounds.centre()[long] - trigger[long]).signum();
        let ahead: Vec<f32> = samples
            .iter()
            .filter(|point| (**point - trigger).dot(forward) > 0.5 * (size[long] * millimetre * 0.5))
            .map(|point| point[tall] - trigger[tall])
            .collect();
        let up = Vec3A::AXES[tall] * ahead.iter().sum::<f32>().signum();
        let in_grip = |point: &&Vec3A| {
            let offset = (**point - trigger) / millimetre;
            (-95.0..-18.0).contains(&offset.dot(up)) && (-110.0..-5.0).contains(&offset.dot(forward))
        };
        let grip: Vec<Vec3A> = samples.iter().filter(in_grip).copied().collect();
        let extent = Bounds::of(grip.iter().copied())?;
        let axis = main_axis(&grip, Vec3A::AXES[thin]);
        // A stubby grip has no direction of its own; a usual one leans forward at the top.
        let grip_up =
            if axis.dot(up).abs() > 0.8 { axis * axis.dot(up).signum() } else { (up + forward * 0.3).normalize() };
        // The finger goes in where there is most room, and comes back until it meets the trigger.
        let back = (0..40).map(|step| widest - forward * step as f32 * millimetre);
        let trigger = back.take_while(|&point| hole.room(point) >= FINGER * millimetre).last().unwrap_or(widest);
        let likeness = grip.len() as f32 * hole.room(widest).min(FINGER * millimetre);
        (extent.size()[tall] > 25.0 * millimetre)
            .then_some((likeness, Gun { trigger, forward, grip: extent.centre(), grip_up }))
    };
    let holes = outline.holes();
    holes.iter().filter(is_guard).filter_map(gun_at).max_by(|a, b| a.0.total_cmp(&b.0)).map(|entry| entry.1)
}
