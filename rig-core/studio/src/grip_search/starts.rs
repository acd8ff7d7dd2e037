//! Where the search starts: the ways that people first lay a hand on each kind of site.

use std::f32::consts::FRAC_PI_4;

use glam::{Affine3A, Mat3A, Vec3A};
use rigsmith_core::internal::grip::{Distance, HandPose, tip_gap};
use rigsmith_core::internal::math::{axis_angle, reject};
use rigsmith_core::internal::model::{FINGERS, Finger, Sided};

use super::colliders::main_axis;
use super::fitter::Fitter;
use super::grasp_prior::{Placement, Site};
use super::handles::{HandleCandidate, bars};
use super::pinch_sites::nips;
use super::search::Region;
use super::trigger::Gun;

/// A bar thicker than this, in millimetres of the hand, is a vessel's body and not a handle.
pub const STOUT: f32 = 55.0;
/// The thumb needs some of a vessel's wall too, so the fingers take it this far below its middle, likewise.
pub const THUMB_ROOM: f32 = 12.0;
/// From the middle of a gun's grip to its front, likewise.
const GUN_GRIP: f32 = 28.0;

/// How a bar lies in the hand: its slant from the row of knuckles in radians, and how many millimetres it is from
/// them towards the wrist.
type Lie = (f32, f32);
/// A handle lies slantwise: at the root of the index finger, and towards the heel of the hand.
const HANDLE: &[Lie] = &[(0.12, -4.0), (0.12, 8.0), (0.3, 4.0), (0.3, 16.0)];
/// A pan is kept level, so its handle lies more along the forearm.
const LEVEL: &[Lie] = &[(0.42, 4.0), (0.42, 16.0), (0.6, 12.0), (0.6, 24.0)];
/// A vessel stands square, and further out, so that the thumb has room to go round it.
const VESSEL: &[Lie] = &[(0.05, -24.0), (0.05, -12.0), (0.05, 0.0), (0.2, -6.0)];
/// The arm comes to a fore-end from behind, so that lies more along the hand than across it.
const FORE_END: &[Lie] = &[(0.55, 4.0), (0.55, 16.0), (0.8, 12.0), (0.8, 26.0)];

pub fn frame(origin: Vec3A, x: Vec3A, y: Vec3A) -> Affine3A {
    let y = reject(y, x).normalize_or(x.any_orthonormal_vector());
    Affine3A { matrix3: Mat3A::from_cols(x, y, x.cross(y)), translation: origin }
}

impl Fitter {
    /// Placements with a bar lying across the palm.
    pub fn round_bars(&self, region: Region) -> Vec<Placement> {
        let (hand, millimetre) = (&self.hand, self.hand.millimetre());
        match (self.gun, region) {
            (Some(gun), Region::Besides(_)) => self.under_fore_end(&gun),
            (Some(gun), _) => self.round_gun_grip(&gun),
            (None, Region::Besides(taken)) => {
                let found = bars(&self.samples, millimetre, 40);
                let free = found.iter().filter(|bar| bar.centre.distance(taken) > hand.width);
                free.take(5).flat_map(|bar| self.round_bar(bar)).collect()
            }
            (None, _) => {
                // Fingers may close well on a blade too, so a place that looks much worse than the best is not tried.
                let found = bars(&self.samples, millimetre, 5);
                let likely = found.iter().filter(|bar| bar.merit > found[0].merit - 0.7);
                likely.flat_map(|bar| self.round_bar(bar)).collect()
            }
        }
    }

    /// The direction from a bar to the palm that has the knuckles facing `ahead`.
    fn palm_side(&self, axis: Vec3A, ahead: Vec3A) -> Vec3A {
        ahead.cross(axis).normalize_or_zero() * -self.hand.side.sign()
    }

    fn round_bar(&self, bar: &HandleCandidate) -> Vec<Placement> {
        let Some(head) = bar.head else {
            let sides = (0..8).map(|step| axis_angle(bar.axis, step as f32 * FRAC_PI_4) * bar.wide);
            let lies = |outward: Vec3A| {
                let width = self.radius_towards(bar, outward) + self.radius_towards(bar, -outward);
                if width > STOUT * self.hand.millimetre() { VESSEL } else { HANDLE }
            };
            return sides.flat_map(|outward| self.laid(bar, outward, lies(outward))).collect();
        };
        let edges = [head.edge, -head.edge].into_iter().take(1 + usize::from(head.is_reversible));
        let sides = edges
            .flat_map(|edge| [-0.2, 0.0, 0.2].map(|roll| axis_angle(bar.axis, roll) * self.palm_side(bar.axis, edge)));
        sides.flat_map(|outward| self.laid(bar, outward, if head.is_level { LEVEL } else { HANDLE })).collect()
    }

    fn round_gun_grip(&self, gun: &Gun) -> Vec<Placement> {
        let (millimetre, outward) = (self.hand.millimetre(), self.palm_side(gun.grip_up, gun.forward));
        let sides = [0.0, 0.3, 0.6, 1.0].map(|back| (outward - reject(gun.forward, gun.grip_up) * back).normalize());
        let bars = [-10.0, 0.0, 10.0, 20.0, 30.0].map(|rise| HandleCandidate {
            centre: gun.grip + gun.grip_up * rise * millimetre,
            axis: gun.grip_up,
            wide: gun.forward,
            radius: GUN_GRIP * millimetre,
            ..HandleCandidate::default()
        });
        bars.iter().flat_map(|bar| sides.into_iter().flat_map(|outward| self.laid(bar, outward, HANDLE))).collect()
    }

    /// The second hand cups the fore-end with its knuckles on the far side, which puts its wrist below.
    fn under_fore_end(&self, gun: &Gun) -> Vec<Placement> {
        let (millimetre, mut points) = (self.hand.millimetre(), self.samples.clone());
        points.retain(|&(point, _)| (70.0..330.0).contains(&((point - gun.trigger).dot(gun.forward) / millimetre)));
        let along = bars(&points, millimetre, 12).into_iter().filter(|bar| bar.axis.dot(gun.forward).abs() > 0.9);
        let below = -reject(gun.grip_up, gun.forward).normalize_or_zero();
        let outward = self.palm_side(gun.grip_up, gun.forward);
        let sides = [-1.0, -0.6, -0.25].map(|aside| (below + outward * aside).normalize());
        let bars = along.take(5).map(|bar| HandleCandidate { axis: gun.forward, head: None, ..bar });
        bars.flat_map(|bar| sides.into_iter().flat_map(move |outward| self.laid(&bar, outward, FORE_END))).collect()
    }

    fn radius_towards(&self, bar: &HandleCandidate, outward: Vec3A) -> f32 {
        let (reach, step) = (120.0 * self.hand.millimetre(), 0.5 * self.hand.millimetre());
        self.field.cast(bar.centre + outward * reach, -outward, reach, step).map_or(0.0, |far| reach - far)
    }

    /// A bar laid in the hand in each of some ways, with the palm on its `outward` side.
    fn laid(&self, bar: &HandleCandidate, outward: Vec3A, lies: &[Lie]) -> Vec<Placement> {
        let hand = &self.hand;
        let on_prop = frame(bar.centre + outward * self.radius_towards(bar, outward), bar.axis, outward);
        let aside = if lies == VESSEL { THUMB_ROOM } else { 0.0 };
        let placement = |&(slant, inset): &Lie| {
            let offset = (hand.across * aside - hand.along * inset) * hand.millimetre() + hand.palm * hand.palm_depth;
            let axis = hand.across * slant.cos() + hand.along * slant.sin();
            let on_hand = frame(hand.knuckles + offset, axis, -hand.palm);
            Placement::new(on_hand * on_prop.inverse(), 3.0 * bar.merit, Site::HandleCandidate(*bar))
        };
        lies.iter().map(placement).collect()
    }

    /// Placements with the prop where the fingertips pass on their way to meeting.
    pub fn between_tips(&self) -> Vec<Placement> {
        let (hand, millimetre) = (&self.hand, self.hand.millimetre());
        let partner = if self.gesture == HandPose::IndexPinch { 1 } else { 2.min(hand.fingers.len() - 1) };
        let Some((thumb, finger)) = hand.finger(Finger::Thumb).zip(hand.fingers.get(partner)) else {
            return Vec::new();
        };
        let closing = self.closing(None);
        let shape_at = |progress: f32| FINGERS.map(|own| closing.angles(own, [progress; 3]));
        let points: Vec<Vec3A> = self.samples.iter().map(|sample| sample.0).collect();
        let mut starts = Vec::new();
        for nip in nips(&self.samples, &self.field.exact, millimetre, 3) {
            let shape = (0..=40)
                .map(|step| shape_at(step as f32 / 40.0))
                .find(|shape| tip_gap(shape, thumb, finger) <= nip.width)
                .unwrap_or(closing.goal);
            let [a, b] = [thumb, finger].map(|own| own.tip(&own.pose(&shape[own.finger as usize])).0);
            let on_hand = frame(a.midpoint(b), (b - a).normalize_or(hand.along), hand.across);
            let long = main_axis(&points, nip.axis);
            for (flip, step) in [1.0, -1.0].into_iter().flat_map(|flip| (0..8).map(move |step| (flip, step))) {
                let on_prop = frame(nip.centre, nip.axis * flip, axis_angle(nip.axis, step as f32 * FRAC_PI_4) * long);
                starts.push(Placement::new(on_hand * on_prop.inverse(), nip.merit, Site::PinchSite(nip)));
            }
        }
        starts
    }
}
