//! Where the search starts: the ways that people first lay a hand on each kind of site.

use std::f32::consts::FRAC_PI_4;

use glam::{Affine3A, Mat3A, Vec3A};
use rigsmith_core::internal::grip::{Distance, HandPose, tip_gap};
use rigsmith_core::internal::math::{axis_angle, reject};
use rigsmith_core::internal::model::{FINGERS, Finger, Sided};

use super::colliders::main_axis;
use super::fitter::Fitter;
use super::grasp_prior::{Placement, Site};
use super::loops::Loop;
use super::pinch_sites::pinch_sites;
use super::survey::{Handle, Head, Use, uprightness};

/// A candidate thicker than this, in millimetres of the hand, is a vessel's body and not a handle.
const STOUT: f32 = 55.0;
/// The thumb needs some of a vessel's wall too, so the fingers take it this far below its middle, likewise.
pub const THUMB_ROOM: f32 = 12.0;
/// A stock's wrist lies along the barrel within this cosine.
const ALONG_BARREL: f32 = 0.75;
/// How far up a gun's grip the hand starts, in millimetres of the hand. On a wrist the thumb must clear the receiver.
const GRIP_RISES: [f32; 3] = [-8.0, 4.0, 16.0];
const WRIST_RISES: [f32; 3] = [-26.0, -10.0, 6.0];
/// A prop stands when its shape says this surely which way is up.
const STANDS: f32 = 0.3;

/// A bar that a fist is laid on, in the prop's frame at the character's scale.
#[derive(Clone, Copy, Debug, Default)]
pub struct HandleCandidate {
    pub centre: Vec3A,
    /// Along it, towards the thumb.
    pub axis: Vec3A,
    /// The wider way across it, and half of its width that way.
    pub wide: Vec3A,
    pub radius: f32,
    /// From 1 for a cylinder to 0 for a ball, which has no axis to respect.
    pub straightness: f32,
    /// Which way round it goes, where that matters.
    pub head: Option<Head>,
    pub is_vessel: bool,
    /// The way that a gun points, for its grip.
    pub barrel: Option<Vec3A>,
}

/// How a handle lies in the hand.
#[derive(Clone, Copy, PartialEq)]
pub struct Lie {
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
pub const FORE_END: &[Lie] = &[
    Lie { slant: 0.55, inset: 4.0 },
    Lie { slant: 0.55, inset: 16.0 },
    Lie { slant: 0.8, inset: 12.0 },
    Lie { slant: 0.8, inset: 26.0 },
];

/// A second hand has the first deep in its palm, so that its fingers get round the front, and is tilted down.
pub const CUPPED: &[Lie] = &[
    Lie { slant: 0.15, inset: 14.0 },
    Lie { slant: 0.15, inset: 28.0 },
    Lie { slant: 0.4, inset: 14.0 },
    Lie { slant: 0.4, inset: 28.0 },
];

pub fn frame(origin: Vec3A, x: Vec3A, y: Vec3A) -> Affine3A {
    let y = reject(y, x).normalize_or(x.any_orthonormal_vector());
    Affine3A { matrix3: Mat3A::from_cols(x, y, x.cross(y)), translation: origin }
}

impl Fitter {
    /// The ways to lay the hand on a handle.
    pub fn starts_on(&self, handle: &Handle) -> Vec<Placement> {
        let candidate = self.candidate(handle);
        if let Some(bail) = Loop::of(handle, self.hand.millimetre()).filter(|_| self.gesture == HandPose::Power) {
            return self.through_loop(&bail);
        }
        match handle.purpose {
            Use::PistolGrip(gun) => self.round_pistol_grip(&candidate, gun.forward, gun.up),
            Use::Surface { outward } => self.flat_on(&candidate, outward),
            _ => self.round_handle(&candidate),
        }
    }

    pub fn candidate(&self, handle: &Handle) -> HandleCandidate {
        let millimetre = self.hand.millimetre();
        let facing = |edge: Vec3A| Head { edge, is_reversible: false, is_level: false };
        let head = match handle.purpose {
            Use::Haft => Head::beyond(&self.survey.form.points, handle.centre, handle.axis),
            Use::Stave { ahead } => ahead.map(facing),
            Use::Bail(opening) => Some(facing(opening.inward)),
            Use::Rim { outward } => Some(Head { is_reversible: true, ..facing(-outward) }),
            Use::PistolGrip(_) | Use::Body | Use::Surface { .. } => None,
        };
        let barrel = if let Use::PistolGrip(gun) = handle.purpose { Some(gun.forward) } else { None };
        let shown = if barrel.is_some() { None } else { self.shown.ahead };
        HandleCandidate {
            centre: handle.centre * millimetre,
            axis: handle.axis,
            wide: handle.wide,
            radius: handle.radius * millimetre,
            straightness: handle.straightness,
            head: shown.map(facing).or(head),
            is_vessel: matches!(handle.purpose, Use::Body) && 2.0 * handle.radius > STOUT,
            barrel,
        }
    }

    /// The direction from a handle to the palm that has the knuckles facing `ahead`.
    pub fn palm_side(&self, axis: Vec3A, ahead: Vec3A) -> Vec3A {
        ahead.cross(axis).normalize_or_zero() * -self.hand.side.sign()
    }

    fn round_handle(&self, handle: &HandleCandidate) -> Vec<Placement> {
        let lies = |outward: Vec3A| {
            let width = self.radius_towards(handle, outward) + self.radius_towards(handle, -outward);
            match handle.head {
                Some(head) if head.is_level => LEVEL,
                _ if width > STOUT * self.hand.millimetre() => VESSEL,
                _ => HANDLE,
            }
        };
        let sides: Vec<Vec3A> = match handle.head {
            None => (0..8).map(|step| axis_angle(handle.axis, step as f32 * FRAC_PI_4) * handle.wide).collect(),
            Some(head) => {
                let edges = [head.edge, -head.edge].into_iter().take(1 + usize::from(head.is_reversible));
                let rolled = |edge: Vec3A| {
                    [-0.2, 0.0, 0.2].map(|roll| axis_angle(handle.axis, roll) * self.palm_side(handle.axis, edge))
                };
                edges.flat_map(rolled).collect()
            }
        };
        sides.into_iter().flat_map(|outward| self.laid(handle, outward, lies(outward))).collect()
    }

    fn round_pistol_grip(&self, grip: &HandleCandidate, forward: Vec3A, up: Vec3A) -> Vec<Placement> {
        // A stock's wrist lies slantwise in the hand, so that the knuckles still face along the barrel.
        let is_wrist = grip.axis.dot(forward) > ALONG_BARREL;
        let outward = self.palm_side(up, forward);
        let back = -reject(forward - up, grip.axis).normalize_or_zero();
        let sides = [0.0, 0.35, 0.8].map(|share| (outward + back * share).normalize());
        let heights = if is_wrist { WRIST_RISES } else { GRIP_RISES }.map(|rise| HandleCandidate {
            centre: grip.centre + grip.axis * rise * self.hand.millimetre(),
            straightness: 0.0,
            ..*grip
        });
        let lies = if is_wrist { FORE_END } else { HANDLE };
        heights.iter().flat_map(|grip| sides.into_iter().flat_map(|side| self.laid(grip, side, lies))).collect()
    }

    /// The palm on a surface, with the hand tipped a little each way to suit its curve.
    fn flat_on(&self, side: &HandleCandidate, outward: Vec3A) -> Vec<Placement> {
        let hand = &self.hand;
        let on_prop = frame(side.centre, outward, side.axis);
        let placement = |tilt: f32| {
            let towards_hand = -(hand.palm - hand.along * tilt).normalize();
            let on_hand = frame(hand.knuckles + hand.palm * hand.palm_depth, towards_hand, hand.across);
            Placement::new(on_hand * on_prop.inverse(), 0.0, Site::Surface)
        };
        [-0.15, 0.0, 0.15, 0.3].map(placement).to_vec()
    }

    fn radius_towards(&self, handle: &HandleCandidate, outward: Vec3A) -> f32 {
        // From just outside it, since another part of the prop may be beyond.
        let reach = handle.radius + 14.0 * self.hand.millimetre();
        let step = 0.5 * self.hand.millimetre();
        self.field.cast(handle.centre + outward * reach, -outward, reach, step).map_or(0.0, |far| reach - far)
    }

    /// A handle laid in the hand in each of some ways, with the palm on its `outward` side.
    pub fn laid(&self, handle: &HandleCandidate, outward: Vec3A, lies: &[Lie]) -> Vec<Placement> {
        let hand = &self.hand;
        let on_prop = frame(handle.centre + outward * self.radius_towards(handle, outward), handle.axis, outward);
        let aside = if lies == VESSEL { THUMB_ROOM } else { 0.0 };
        let placement = |&Lie { slant, inset }: &Lie| {
            let offset = (hand.across * aside - hand.along * inset) * hand.millimetre() + hand.palm * hand.palm_depth;
            let axis = hand.across * slant.cos() + hand.along * slant.sin();
            let on_hand = frame(hand.knuckles + offset, axis, -hand.palm);
            Placement::new(on_hand * on_prop.inverse(), 0.0, Site::HandleCandidate(*handle))
        };
        lies.iter().map(placement).collect()
    }

    /// The top of a prop that is held by its body and has one.
    fn top(&self) -> Option<Vec3A> {
        let body = self.survey.handles.first().filter(|best| matches!(best.purpose, Use::Body))?;
        (uprightness(&self.survey.form, body.centre, body.axis) > STANDS).then_some(body.axis)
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
        let shown = self.shown.near.map(|near| near * millimetre);
        let up = self.top();
        for site in pinch_sites(&self.samples, &self.field.exact, millimetre, shown, up, 3) {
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
