//! Telling a gun by its outline: long and flat, with a finger-sized hole below the barrel and a grip behind that.

use glam::{Vec2, Vec3A};

use super::main_axis;
use super::mesh::Triangle;
use crate::model::math::Bounds;

/// The side of a pixel of the outline, in millimetres of the hand.
const PIXEL: f32 = 2.0;
/// The least and the most area of a trigger guard's opening, in square millimetres.
const OPENING: [f32; 2] = [60.0, 2500.0];

#[derive(Clone, Copy, Debug)]
pub struct Gun {
    /// Where the index finger's pad belongs.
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
    let pixel = PIXEL * millimetre;
    let flat = |point: Vec3A| Vec2::new(point[long] - bounds.min[long], point[tall] - bounds.min[tall]) / pixel + 1.5;
    let outline = Outline::new(triangles.iter().map(|triangle| triangle.map(flat)), flat(bounds.max) + 2.0);
    // A hole near an end is for hanging the thing up.
    let is_inboard = |hole: &Vec2| (0.15..0.85).contains(&(hole.x / outline.width as f32));
    let gun_at = |hole: Vec2| {
        let mut trigger = bounds.centre();
        (trigger[long], trigger[tall]) =
            (bounds.min[long] + (hole.x - 1.5) * pixel, bounds.min[tall] + (hole.y - 1.5) * pixel);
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
        (extent.size()[tall] > 25.0 * millimetre)
            .then_some((grip.len(), Gun { trigger, forward, grip: extent.centre(), grip_up }))
    };
    outline.holes().into_iter().filter(is_inboard).filter_map(gun_at).max_by_key(|entry| entry.0).map(|entry| entry.1)
}

/// Which pixels the prop covers, seen from the side.
struct Outline {
    width: usize,
    covered: Vec<bool>,
}

impl Outline {
    fn new(triangles: impl Iterator<Item = [Vec2; 3]>, size: Vec2) -> Self {
        let width = size.x as usize;
        let mut covered = vec![false; width * size.y as usize];
        for [a, b, c] in triangles {
            let (low, high) = (a.min(b).min(c).as_uvec2(), a.max(b).max(c).as_uvec2());
            for (x, y) in (low.y..=high.y).flat_map(|y| (low.x..=high.x).map(move |x| (x, y))) {
                let centre = Vec2::new(x as f32, y as f32) + 0.5;
                // Half a pixel of slack, so that a thin guard leaves no gap.
                let sides =
                    [(a, b), (b, c), (c, a)].map(|(from, to)| (to - from).normalize_or_zero().perp_dot(centre - from));
                let is_covered = sides.iter().all(|&side| side > -0.5) || sides.iter().all(|&side| side < 0.5);
                if is_covered && let Some(pixel) = covered.get_mut(y as usize * width + x as usize) {
                    *pixel = true;
                }
            }
        }
        Self { width, covered }
    }

    /// The centres of the enclosed openings that a finger fits.
    fn holes(&self) -> Vec<Vec2> {
        let (mut seen, mut holes) = (self.covered.clone(), Vec::new());
        for start in 0..seen.len() {
            let (mut pending, mut sum, mut count) = (vec![start], Vec2::ZERO, 0.0);
            while let Some(index) = pending.pop() {
                if seen.get_mut(index).is_some_and(|seen| !std::mem::replace(seen, true)) {
                    (sum, count) =
                        (sum + Vec2::new((index % self.width) as f32, (index / self.width) as f32) + 0.5, count + 1.0);
                    pending.extend([
                        index + 1,
                        index.wrapping_sub(1),
                        index + self.width,
                        index.wrapping_sub(self.width),
                    ]);
                }
            }
            // The first pixel is outside.
            if start > 0 && (OPENING[0]..OPENING[1]).contains(&(count * PIXEL * PIXEL)) {
                holes.push(sum / count);
            }
        }
        holes
    }
}
