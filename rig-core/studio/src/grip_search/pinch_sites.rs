//! Where on a prop two fingertips might pinch it.

use glam::Vec3A;
use rigsmith_core::internal::grip::Distance;
use rigsmith_core::internal::math::{range_along, smoothstep};

use super::colliders::main_axis;
use super::mesh::SurfacePoint;
use super::weights;

/// The radius of a fingertip's pad, in millimetres of the hand.
const PAD: f32 = 8.0;

/// Two opposite points that fingertips can pinch.
#[derive(Clone, Copy, Debug)]
pub struct PinchSite {
    pub centre: Vec3A,
    pub axis: Vec3A,
    pub width: f32,
    /// Towards the far end of a prop that is held by one end. Its length is from 0 to 1, by how far that sticks out.
    pub tail: Vec3A,
    /// The top of a prop that stands, such as a glass.
    pub up: Option<Vec3A>,
    pub merit: f32,
}

/// The best few sites: narrow enough to pinch, between faces that are parallel and fill a pad, near where the prop
/// balances or else to the point that was `shown`.
pub fn pinch_sites(
    samples: &[SurfacePoint],
    solid: &dyn Distance,
    millimetre: f32,
    shown: Option<Vec3A>,
    up: Option<Vec3A>,
    count: usize,
) -> Vec<PinchSite> {
    let bulk = samples.iter().map(|sample| sample.point).sum::<Vec3A>() / samples.len() as f32;
    let (bulk, off_place) = shown.map_or((bulk, weights::PINCH_OFF_BALANCE), |point| (point, weights::PINCH_OFF_SHOWN));
    let points: Vec<Vec3A> = samples.iter().map(|sample| sample.point).collect();
    let long = main_axis(&points, Vec3A::ZERO);
    let (butt, point_end) = range_along(&points, long);
    let top = up.filter(|_| shown.is_none()).map(|up| (up, range_along(&points, up).1));
    let reach = 100.0 * millimetre;
    let site_at = |&SurfacePoint { point, normal }: &SurfacePoint| {
        // Both sides are found from outside, so that a hollow prop is pinched across and not by its wall.
        let sides = [normal, -normal].map(|out| {
            let from = point + out * reach;
            Some(from - out * solid.cast(from, -out, 2.0 * reach, 0.1 * millimetre)?)
        });
        let (near, far) = (sides[0]?, sides[1]?);
        let width = near.distance(far);
        let parallel = solid.normal(far - normal * millimetre, 0.5 * millimetre).dot(-normal);
        let centre = near.midpoint(far);
        let (u, v) = normal.any_orthonormal_pair();
        let rim = [u, -u, v, -v].map(|way| solid.distance(near + way * PAD * millimetre).max(0.0));
        let overhang = rim.iter().sum::<f32>() / (PAD * millimetre);
        let beyond = butt + point_end - 2.0 * centre.dot(long);
        let tail = long * beyond.signum() * smoothstep(5.0, 25.0, beyond.abs() / millimetre);
        let plumb = up.filter(|_| shown.is_none()).map_or(Vec3A::ZERO, |up| up * (centre - bulk).dot(up));
        let lever = (centre - bulk - plumb * (1.0 - weights::PLUMB)).length();
        let of_vessel = top.map_or(0.0, |(up, top)| {
            weights::PINCH_ENDWISE * normal.dot(up).powi(2)
                + weights::PINCH_AT_RIM.of((top - centre.dot(up)) / millimetre)
        });
        let merit = weights::PARALLEL * (parallel - 1.0)
            - weights::OVERHANG * overhang
            - of_vessel
            - lever / (off_place * millimetre)
            - width / (weights::PINCH_WIDTH * millimetre);
        (width < 0.9 * reach).then_some(PinchSite { centre, axis: normal, width, tail, up, merit })
    };
    let mut sites: Vec<PinchSite> = samples.iter().step_by((samples.len() / 200).max(1)).filter_map(site_at).collect();
    sites.sort_by(|a, b| b.merit.total_cmp(&a.merit));
    let mut kept: Vec<PinchSite> = Vec::new();
    for site in sites {
        if kept.len() < count
            && kept.iter().all(|other| {
                other.centre.distance(site.centre) > 10.0 * millimetre || other.axis.dot(site.axis).abs() < 0.8
            })
        {
            kept.push(site);
        }
    }
    kept
}
