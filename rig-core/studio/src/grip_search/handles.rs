//! Where on a prop a hand might close round it, judged by the prop's shape alone.

use glam::Vec3A;
use rigsmith_core::internal::math::{range_along, reject, smoothstep};
use rigsmith_core::internal::model::hash;

use super::colliders::main_axis;
use super::head::Head;

/// Lengths here are in millimetres of the hand. A section is taken over this much of a handle to each side, and out
/// to this distance from the point that it is taken at.
const SLAB: f32 = 36.0;
const RADIUS: f32 = 100.0;
/// About how many points sections are taken at.
const STARTS: usize = 160;
/// A hand holds a long tool about this far from its butt.
const FROM_BUTT: f32 = 62.0;
/// It holds a sword this far under its guard instead, and no guard is longer than this.
const UNDER_GUARD: f32 = 52.0;
const GUARD_LENGTH: f32 = 80.0;

/// A length of the prop that fingers can go round.
#[derive(Clone, Copy, Debug, Default)]
pub struct HandleCandidate {
    pub centre: Vec3A,
    /// Along it, towards where the thumb should be.
    pub axis: Vec3A,
    /// The wider way across it.
    pub wide: Vec3A,
    /// Half of its width that way, at the slimmer end: a pommel is no part of a handle.
    pub radius: f32,
    /// From 1 for a cylinder to 0 for a ball, which has no axis to respect.
    pub straightness: f32,
    /// What is on the end of a tool's handle, unless that is the same all round.
    pub head: Option<Head>,
    /// How much it looks like the part that is meant to be held. About 0 at best.
    pub merit: f32,
}

/// The middle of some points along an axis, and their length.
pub fn span(points: &[Vec3A], axis: Vec3A) -> (f32, f32) {
    let (low, high) = range_along(points, axis);
    (0.5 * (low + high), (high - low).max(0.0))
}

/// The best few bars, none within a finger's width of another.
pub fn bars(samples: &[(Vec3A, Vec3A)], millimetre: f32, count: usize) -> Vec<HandleCandidate> {
    let points: Vec<Vec3A> = samples.iter().map(|sample| sample.0 / millimetre).collect();
    let normals: Vec<Vec3A> = samples.iter().map(|sample| sample.1).collect();
    let (bulk, long) = (points.iter().sum::<Vec3A>() / points.len() as f32, main_axis(&points, Vec3A::ZERO));
    let (middle, length) = span(&points, long);
    let mut bars = Vec::new();
    // Points come in the mesh's order, often strip by strip, so an even stride could take the same end of every strip.
    let stride = (points.len() / STARTS).max(1);
    let starts = points
        .chunks(stride)
        .enumerate()
        .map(|(i, own)| own[(hash(0, i as u32) * own.len() as f64) as usize % own.len()]);
    for start in starts {
        let near: Vec<Vec3A> = points.iter().copied().filter(|point| point.distance(start) < 0.6 * RADIUS).collect();
        // A mug is hardly longer than wide, and stands on its file's Y.
        let axes = [main_axis(&near, Vec3A::ZERO), long, Vec3A::Y];
        let distinct = (0..3).filter(|&i| axes[..i].iter().all(|other| other.dot(axes[i]).abs() < 0.999));
        bars.extend(distinct.filter_map(|i| section(&points, &normals, start, axes[i])));
    }
    for (bar, width) in &mut bars {
        let from_bulk = (bulk - bar.centre).dot(bar.axis);
        // A chunky haft is told from a bottle by the length of the whole.
        let is_slim = *width < 48.0 || (*width < 75.0 && length > 6.0 * *width);
        let is_tool = length > 150.0 && is_slim && from_bulk.abs() > 0.1 * length;
        let towards = if is_tool {
            from_bulk
        } else if bar.axis.y.abs() > 0.5 {
            bar.axis.y
        } else {
            from_bulk
        };
        bar.axis *= towards.signum();
        bar.head = is_tool.then(|| Head::beyond(&points, bar.centre, bar.axis)).flatten();
        let from_end = 0.5 * length - (bar.centre.dot(long) - middle).abs();
        let off_centre = bar.centre.distance(bulk);
        // A thick thing is held where it balances, and a thin one near its butt.
        bar.merit -= if let Some(guard) = is_tool.then(|| guard_beyond(&points, bar, *width)).flatten() {
            ((guard - UNDER_GUARD).abs() / 60.0).min(1.5)
        } else if is_tool || (is_slim && length > 220.0) {
            ((from_end - FROM_BUTT).abs() / 60.0).min(1.5)
        } else {
            off_centre / 100.0
        };
        bar.merit += 0.2 * bar.axis.y.abs();
    }
    bars.sort_by(|a, b| b.0.merit.total_cmp(&a.0.merit));
    let mut kept: Vec<HandleCandidate> = Vec::new();
    for (bar, _) in bars {
        if kept.len() < count
            && kept.iter().all(|other| other.centre.distance(bar.centre) > 14.0 || other.axis.dot(bar.axis).abs() < 0.8)
        {
            kept.push(bar);
        }
    }
    kept.into_iter()
        .map(|bar| HandleCandidate { centre: bar.centre * millimetre, radius: bar.radius * millimetre, ..bar })
        .collect()
}

/// How far along a handle its guard is: something short and wide, with a long and narrower blade beyond it.
fn guard_beyond(points: &[Vec3A], handle: &HandleCandidate, width: f32) -> Option<f32> {
    let measure = |point: &Vec3A| (*point - handle.centre).dot(handle.axis);
    let aside = |point: &Vec3A| reject(*point - handle.centre, handle.axis).length();
    let wide = points.iter().filter(|point| aside(point) > 0.5 * width + 25.0).map(measure);
    let guard = wide.filter(|&along| along > 0.0).reduce(f32::min)?;
    let widest = |from: f32, to: f32| {
        points.iter().filter(|point| (from..to).contains(&measure(point))).map(aside).fold(0.0, f32::max)
    };
    let (butt, tip) =
        points.iter().map(measure).fold((0.0_f32, 0.0_f32), |(low, high), own| (low.min(own), high.max(own)));
    let is_narrower = widest(guard + GUARD_LENGTH, f32::MAX) < 0.7 * widest(guard, guard + GUARD_LENGTH);
    (is_narrower && tip - guard > 1.5 * (guard - butt)).then_some(guard)
}

/// The bar through a point along an axis, with its greater width.
fn section(points: &[Vec3A], normals: &[Vec3A], start: Vec3A, axis: Vec3A) -> Option<(HandleCandidate, f32)> {
    let in_slab =
        |point: &&Vec3A| (**point - start).dot(axis).abs() < SLAB && reject(**point - start, axis).length() < RADIUS;
    let slab: Vec<Vec3A> = points.iter().filter(in_slab).copied().collect();
    if slab.len() < 8 {
        return None;
    }
    // The surface of a bar faces across it, not along it.
    let lengthwise = points
        .iter()
        .zip(normals)
        .filter(|(point, _)| in_slab(point))
        .map(|(_, normal)| normal.dot(axis).abs())
        .sum::<f32>()
        / slab.len() as f32;
    let wide = main_axis(&slab, axis);
    let ((x, width), (y, depth), (z, filled)) = (span(&slab, wide), span(&slab, axis.cross(wide)), span(&slab, axis));
    let (width, depth) = (width.max(depth), width.min(depth));
    let halves = [1.0, -1.0].map(|half: f32| {
        let own: Vec<Vec3A> = slab.iter().copied().filter(|point| (point.dot(axis) - z) * half > 0.4 * SLAB).collect();
        span(&own, wide).1
    });
    let too_thick = smoothstep(75.0, 130.0, width) + smoothstep(75.0, 110.0, depth);
    // A blade is flat and a handle round; a handle is long enough for four fingers, and does not taper.
    let blade = smoothstep(0.7, 0.2, depth / width.max(1e-3));
    let taper = (halves[0] - halves[1]).abs() / width.max(1.0);
    let merit = depth.min(60.0) / 60.0
        - 1.0
        - 2.5 * too_thick
        - 4.0 * blade
        - 2.0 * taper
        - 5.0 * lengthwise
        - 3.0 * (1.0 - filled / (2.0 * SLAB));
    let (centre, straightness) = (wide * x + axis.cross(wide) * y + axis * z, smoothstep(0.42, 0.3, lengthwise));
    Some((
        HandleCandidate {
            centre,
            axis,
            wide,
            radius: 0.5 * halves[0].min(halves[1]).max(0.6 * width),
            straightness,
            head: None,
            merit,
        },
        width,
    ))
}
