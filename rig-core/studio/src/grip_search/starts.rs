//! Where the search starts: the ways that people first lay a hand on each kind of site.

use std::f32::consts::FRAC_PI_4;

use glam::{Affine3A, Mat3A, Vec3A};
use rigsmith_core::internal::grip::{Distance, HandPose, tip_gap};
use rigsmith_core::internal::math::{axis_angle, reject};
use rigsmith_core::internal::model::{FINGERS, Finger, Sided};

use super::colliders::main_axis;
use super::fitter::Fitter;
use super::grasp_prior::{Placement, Site};
use super::handles::{HandleCandidate, handle_candidates};
use super::pinch_sites::pinch_sites;
use super::search::Region;
use super::trigger::Gun;
use super::weights;

/// A candidate thicker than this, in millimetres of the hand, is a vessel's body and not a handle.
pub const STOUT: f32 = 55.0;
/// The thumb needs some of a vessel's wall too, so the fingers take it this far below its middle, likewise.
pub const THUMB_ROOM: f32 = 12.0;
/// From the middle of a gun's grip to its front, likewise.
const GUN_GRIP: f32 = 28.0;

/// How a handle lies in the hand.
#[derive(Clone, Copy, PartialEq)]
struct Lie {
    /// From the row of knuckles, in radians.
    slant: f32,
    /// From the knuckles towards the wrist, in millimetres of the hand.
    inset: f32,
}

/// A handle lies slantwise: at the root of the index finger, and towards the heel of the hand.
const HANDLE: &[Lie] = &[
    Lie { slant: 0.12, inset: -4.0 },
    Lie { slant: 0.12, inset: 8.0 },
    Lie { slant: 0.3, inset: 4.0 },
    Lie { slant: 0.3, inset: 16.0 },
];
/// A pan is kept level, so its handle lies more along the forearm.
const LEVEL: &[Lie] = &[
    Lie { slant: 0.42, inset: 4.0 },
    Lie { slant: 0.42, inset: 16.0 },
    Lie { slant: 0.6, inset: 12.0 },
    Lie { slant: 0.6, inset: 24.0 },
];
/// A vessel stands square, and further out, so that the thumb has room to go round it.
const VESSEL: &[Lie] = &[
    Lie { slant: 0.05, inset: -24.0 },
    Lie { slant: 0.05, inset: -12.0 },
    Lie { slant: 0.05, inset: 0.0 },
    Lie { slant: 0.2, inset: -6.0 },
];
/// The arm comes to a fore-end from behind, so that lies more along the hand than across it.
const FORE_END: &[Lie] = &[
    Lie { slant: 0.55, inset: 4.0 },
    Lie { slant: 0.55, inset: 16.0 },
    Lie { slant: 0.8, inset: 12.0 },
    Lie { slant: 0.8, inset: 26.0 },
];

pub fn frame(origin: Vec3A, x: Vec3A, y: Vec3A) -> Affine3A {
    let y = reject(y, x).normalize_or(x.any_orthonormal_vector());
    Affine3A { matrix3: Mat3A::from_cols(x, y, x.cross(y)), translation: origin }
}

impl Fitter {
    /// Placements with a handle lying across the palm.
    pub fn round_handles(&self, region: Region) -> Vec<Placement> {
        let hand = &self.hand;
        let millimetre = self.hand.millimetre();
        match (self.gun, region) {
            (Some(gun), Region::Besides(_)) => self.under_fore_end(&gun),
            (Some(gun), _) => self.round_gun_grip(&gun),
            (None, Region::Besides(taken)) => {
                let found = handle_candidates(&self.samples, millimetre, 40);
                let free = found.iter().filter(|handle| handle.centre.distance(taken) > hand.width);
                free.take(5).flat_map(|handle| self.round_handle(handle)).collect()
            }
            (None, _) => {
                // Fingers may close well on a blade too, so a place that looks much worse than the best is not tried.
                let found = handle_candidates(&self.samples, millimetre, 5);
                let likely = found.iter().filter(|handle| handle.merit > found[0].merit - 0.7);
                likely.flat_map(|handle| self.round_handle(handle)).collect()
            }
        }
    }

    /// The direction from a handle to the palm that has the knuckles facing `ahead`.
    fn palm_side(&self, axis: Vec3A, ahead: Vec3A) -> Vec3A {
        ahead.cross(axis).normalize_or_zero() * -self.hand.side.sign()
    }

    fn round_handle(&self, handle: &HandleCandidate) -> Vec<Placement> {
        let Some(head) = handle.head else {
            let sides = (0..8).map(|step| axis_angle(handle.axis, step as f32 * FRAC_PI_4) * handle.wide);
            let lies = |outward: Vec3A| {
                let width = self.radius_towards(handle, outward) + self.radius_towards(handle, -outward);
                if width > STOUT * self.hand.millimetre() { VESSEL } else { HANDLE }
            };
            return sides.flat_map(|outward| self.laid(handle, outward, lies(outward))).collect();
        };
        let edges = [head.edge, -head.edge].into_iter().take(1 + usize::from(head.is_reversible));
        let sides = edges.flat_map(|edge| {
            [-0.2, 0.0, 0.2].map(|roll| axis_angle(handle.axis, roll) * self.palm_side(handle.axis, edge))
        });
        sides.flat_map(|outward| self.laid(handle, outward, if head.is_level { LEVEL } else { HANDLE })).collect()
    }

    fn round_gun_grip(&self, gun: &Gun) -> Vec<Placement> {
        let millimetre = self.hand.millimetre();
        let outward = self.palm_side(gun.grip_up, gun.forward);
        let sides = [0.0, 0.3, 0.6, 1.0].map(|back| (outward - reject(gun.forward, gun.grip_up) * back).normalize());
        let candidates = [-10.0, 0.0, 10.0, 20.0, 30.0].map(|rise| HandleCandidate {
            centre: gun.grip + gun.grip_up * rise * millimetre,
            axis: gun.grip_up,
            wide: gun.forward,
            radius: GUN_GRIP * millimetre,
            ..HandleCandidate::default()
        });
        candidates
            .iter()
            .flat_map(|handle| sides.into_iter().flat_map(|outward| self.laid(handle, outward, HANDLE)))
            .collect()
    }

    /// The second hand cups the fore-end with its knuckles on the far side, which puts its wrist below.
    fn under_fore_end(&self, gun: &Gun) -> Vec<Placement> {
        let millimetre = self.hand.millimetre();
        let mut points = self.samples.clone();
        points.retain(|sample| (70.0..330.0).contains(&((sample.point - gun.trigger).dot(gun.forward) / millimetre)));
        let along = handle_candidates(&points, millimetre, 12)
            .into_iter()
            .filter(|handle| handle.axis.dot(gun.forward).abs() > 0.9);
        let below = -reject(gun.grip_up, gun.forward).normalize_or_zero();
        let outward = self.palm_side(gun.grip_up, gun.forward);
        let sides = [-1.0, -0.6, -0.25].map(|aside| (below + outward * aside).normalize());
        let candidates = along.take(5).map(|handle| HandleCandidate { axis: gun.forward, head: None, ..handle });
        candidates
            .flat_map(|handle| sides.into_iter().flat_map(move |outward| self.laid(&handle, outward, FORE_END)))
            .collect()
    }

    fn radius_towards(&self, handle: &HandleCandidate, outward: Vec3A) -> f32 {
        let reach = 120.0 * self.hand.millimetre();
        let step = 0.5 * self.hand.millimetre();
        self.field.cast(handle.centre + outward * reach, -outward, reach, step).map_or(0.0, |far| reach - far)
    }

    /// A handle laid in the hand in each of some ways, with the palm on its `outward` side.
    fn laid(&self, handle: &HandleCandidate, outward: Vec3A, lies: &[Lie]) -> Vec<Placement> {
        let hand = &self.hand;
        let on_prop = frame(handle.centre + outward * self.radius_towards(handle, outward), handle.axis, outward);
        let aside = if lies == VESSEL { THUMB_ROOM } else { 0.0 };
        let placement = |&Lie { slant, inset }: &Lie| {
            let offset = (hand.across * aside - hand.along * inset) * hand.millimetre() + hand.palm * hand.palm_depth;
            let axis = hand.across * slant.cos() + hand.along * slant.sin();
            let on_hand = frame(hand.knuckles + offset, axis, -hand.palm);
            Placement::new(
                on_hand * on_prop.inverse(),
                weights::HANDLE_MERIT * handle.merit,
                Site::HandleCandidate(*handle),
            )
        };
        lies.iter().map(placement).collect()
    }

    /// Placements with the prop where the fingertips pass on their way to meeting.
    pub fn between_tips(&self) -> Vec<Placement> {
        let hand = &self.hand;
        let millimetre = self.hand.millimetre();
        let partner = if self.gesture == HandPose::IndexPinch { 1 } else { 2.min(hand.fingers.len() - 1) };
        let Some((thumb, finger)) = hand.finger(Finger::Thumb).zip(hand.fingers.get(partner)) else {
            return Vec::new();
        };
        let closing = self.closing(None);
        let shape_at = |progress: f32| FINGERS.map(|digit| closing.angles(digit, [progress; 3]));
        let points: Vec<Vec3A> = self.samples.iter().map(|sample| sample.point).collect();
        let mut starts = Vec::new();
        for site in pinch_sites(&self.samples, &self.field.exact, millimetre, 3) {
            let shape = (0..=40)
                .map(|step| shape_at(step as f32 / 40.0))
                .find(|shape| tip_gap(shape, thumb, finger) <= site.width)
                .unwrap_or(closing.goal);
            let [a, b] = [thumb, finger].map(|digit| digit.tip(&digit.pose(&shape[digit.finger])).centre);
            let on_hand = frame(a.midpoint(b), (b - a).normalize_or(hand.along), hand.across);
            let long = main_axis(&points, site.axis);
            for (flip, step) in [1.0, -1.0].into_iter().flat_map(|flip| (0..8).map(move |step| (flip, step))) {
                let on_prop =
                    frame(site.centre, site.axis * flip, axis_angle(site.axis, step as f32 * FRAC_PI_4) * long);
                starts.push(Placement::new(on_hand * on_prop.inverse(), site.merit, Site::PinchSite(site)));
            }
        }
        starts
    }
}
