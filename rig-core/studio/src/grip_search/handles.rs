//! Where on a prop a hand might close round it, judged by the prop's shape alone.

use glam::Vec3A;
use rigsmith_core::internal::math::{range_along, reject, smoothstep};
use rigsmith_core::internal::model::hash;

use super::colliders::main_axis;
use super::head::Head;
use super::mesh::SurfacePoint;
use super::weights;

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

/// Where some points lie along an axis.
pub struct Span {
    pub middle: f32,
    pub length: f32,
}

pub fn span(points: &[Vec3A], axis: Vec3A) -> Span {
    let (low, high) = range_along(points, axis);
    Span { middle: 0.5 * (low + high), length: (high - low).max(0.0) }
}

/// The best few candidates, none within a finger's width of another.
pub fn handle_candidates(samples: &[SurfacePoint], millimetre: f32, count: usize) -> Vec<HandleCandidate> {
    let points: Vec<Vec3A> = samples.iter().map(|sample| sample.point / millimetre).collect();
    let normals: Vec<Vec3A> = samples.iter().map(|sample| sample.normal).collect();
    let bulk = points.iter().sum::<Vec3A>() / points.len() as f32;
    let long = main_axis(&points, Vec3A::ZERO);
    let Span { middle, length } = span(&points, long);
    let mut candidates = Vec::new();
    // Points come in the mesh's order, often strip by strip, so an even stride could take the same end of every strip.
    let stride = (points.len() / STARTS).max(1);
    let starts = points
        .chunks(stride)
        .enumerate()
        .map(|(i, chunk)| chunk[(hash(0, i as u32) * chunk.len() as f64) as usize % chunk.len()]);
    for start in starts {
        let near: Vec<Vec3A> = points.iter().copied().filter(|point| point.distance(start) < 0.6 * RADIUS).collect();
        // A mug is hardly longer than wide, and stands on its file's Y.
        let axes = [main_axis(&near, Vec3A::ZERO), long, Vec3A::Y];
        let distinct = (0..3).filter(|&i| axes[..i].iter().all(|other| other.dot(axes[i]).abs() < 0.999));
        candidates.extend(distinct.filter_map(|i| section(&points, &normals, start, axes[i])));
    }
    for Section { handle, width } in &mut candidates {
        let from_bulk = (bulk - handle.centre).dot(handle.axis);
        // A chunky haft is told from a bottle by the length of the whole.
        let is_slim = *width < 48.0 || (*width < 75.0 && length > 6.0 * *width);
        let is_tool = length > 150.0 && is_slim && from_bulk.abs() > 0.1 * length;
        let towards = if is_tool {
            from_bulk
        } else if handle.axis.y.abs() > 0.5 {
            handle.axis.y
        } else {
            from_bulk
        };
        handle.axis *= towards.signum();
        handle.head = is_tool.then(|| Head::beyond(&points, handle.centre, handle.axis)).flatten();
        let from_end = 0.5 * length - (handle.centre.dot(long) - middle).abs();
        let off_centre = handle.centre.distance(bulk);
        // A thick thing is held where it balances, and a thin one near its butt.
        handle.merit -= if let Some(guard) = is_tool.then(|| guard_beyond(&points, handle, *width)).flatten() {
            ((guard - UNDER_GUARD).abs() / weights::OFF_USUAL_PLACE).min(weights::MOST_OFF_USUAL_PLACE)
        } else if is_tool || (is_slim && length > 220.0) {
            ((from_end - FROM_BUTT).abs() / weights::OFF_USUAL_PLACE).min(weights::MOST_OFF_USUAL_PLACE)
        } else {
            off_centre / weights::HANDLE_OFF_BALANCE
        };
        handle.merit += weights::UPRIGHT * handle.axis.y.abs();
    }
    candidates.sort_by(|a, b| b.handle.merit.total_cmp(&a.handle.merit));
    let mut kept: Vec<HandleCandidate> = Vec::new();
    for Section { handle, .. } in candidates {
        if kept.len() < count
            && kept
                .iter()
                .all(|other| other.centre.distance(handle.centre) > 14.0 || other.axis.dot(handle.axis).abs() < 0.8)
        {
            kept.push(handle);
        }
    }
    kept.into_iter()
        .map(|handle| HandleCandidate {
            centre: handle.centre * millimetre,
            radius: handle.radius * millimetre,
            ..handle
        })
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
        points.iter().map(measure).fold((0.0_f32, 0.0_f32), |(low, high), along| (low.min(along), high.max(along)));
    let is_narrower = widest(guard + GUARD_LENGTH, f32::MAX) < 0.7 * widest(guard, guard + GUARD_LENGTH);
    (is_narrower && tip - guard > 1.5 * (guard - butt)).then_some(guard)
}

/// A cut through the prop.
struct Section {
    handle: HandleCandidate,
    /// The greater of its widths.
    width: f32,
}

/// The section through a point along an axis.
fn section(points: &[Vec3A], normals: &[Vec3A], start: Vec3A, axis: Vec3A) -> Option<Section> {
    let in_slab =
        |point: &&Vec3A| (**point - start).dot(axis).abs() < SLAB && reject(**point - start, axis).length() < RADIUS;
    let slab: Vec<Vec3A> = points.iter().filter(in_slab).copied().collect();
    if slab.len() < 8 {
        return None;
    }
    // The surface of a handle faces across it, not along it.
    let lengthwise = points
        .iter()
        .zip(normals)
        .filter(|(point, _)| in_slab(point))
        .map(|(_, normal)| normal.dot(axis).abs())
        .sum::<f32>()
        / slab.len() as f32;
    let wide = main_axis(&slab, axis);
    let Span { middle: x, length: width } = span(&slab, wide);
    let Span { middle: y, length: depth } = span(&slab, axis.cross(wide));
    let Span { middle: z, length: filled } = span(&slab, axis);
    let (width, depth) = (width.max(depth), width.min(depth));
    let halves = [1.0, -1.0].map(|half: f32| {
        let outer: Vec<Vec3A> =
            slab.iter().copied().filter(|point| (point.dot(axis) - z) * half > 0.4 * SLAB).collect();
        span(&outer, wide).length
    });
    let too_thick = smoothstep(75.0, 130.0, width) + smoothstep(75.0, 110.0, depth);
    let blade = smoothstep(0.7, 0.2, depth / width.max(1e-3));
    let taper = (halves[0] - halves[1]).abs() / width.max(1.0);
    let merit = depth.min(weights::FULL_DEPTH) / weights::FULL_DEPTH
        - 1.0
        - weights::TOO_THICK * too_thick
        - weights::BLADE * blade
        - weights::TAPER * taper
        - weights::FACES_LENGTHWISE * lengthwise
        - weights::TOO_SHORT * (1.0 - filled / (2.0 * SLAB));
    let centre = wide * x + axis.cross(wide) * y + axis * z;
    let straightness = smoothstep(0.42, 0.3, lengthwise);
    Some(Section {
        handle: HandleCandidate {
            centre,
            axis,
            wide,
            radius: 0.5 * halves[0].min(halves[1]).max(0.6 * width),
            straightness,
            head: None,
            merit,
        },
        width,
    })
}
