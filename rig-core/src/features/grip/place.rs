//! Bringing the palm to a prop before the fingers close.

use glam::{Affine3A, Vec3A};

use super::close::Closing;
use super::distance::{Distance, FAR};
use super::hand::Hand;
use super::probe::Probe;
use super::settings::{Posable, Poser, PositionMode, RotationMode};
use crate::model::Finger;
use crate::model::math::rotation_arc;

/// The reach of the palm's ray when the rig sets none, in lengths of the hand.
const DEFAULT_REACH: f32 = 3.0;
/// The opposition of a thumb that is out of the way, in radians.
const THUMB_ASIDE: f32 = 0.0;

/// The prop is further from the palm than Max Distance allows. Both are in scene units.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TooFar {
    pub distance: f32,
    pub limit: f32,
}

pub fn max_distance(poser: &Poser, hand: &Hand) -> f32 {
    if poser.max_distance > 0.0 { poser.max_distance } else { DEFAULT_REACH * hand.length }
}

/// A prop near a hand.
pub struct Approach<'a> {
    pub hand: &'a Hand,
    pub poser: &'a Poser,
    pub posable: &'a Posable,
    /// In the prop's own frame, at the character's scale.
    pub solid: &'a dyn Distance,
    /// The character's units in one unit of the prop.
    pub scale: f32,
}

impl Approach<'_> {
    /// Whether the prop's surface is within Max Distance of the middle of the palm.
    pub fn check_distance(&self, hand_from_prop: &Affine3A) -> Result<(), TooFar> {
        let palm = hand_from_prop.inverse() * self.hand.palm_frame();
        let distance = self.solid.distance(palm.translation);
        let limit = max_distance(self.poser, self.hand);
        if distance > limit { Err(TooFar { distance, limit }) } else { Ok(()) }
    }

    /// Where the prop is relative to the ghost hand, given where it is relative to the master hand. The palm is on
    /// the chosen point; [`rest_on_palm`] then makes room for the flesh.
    pub fn ghost_socket(&self, hand_from_prop: &Affine3A) -> Result<Affine3A, TooFar> {
        let Self { hand, posable, solid, .. } = *self;
        let step = 0.5 * hand.millimetre();
        let palm = hand_from_prop.inverse() * hand.palm_frame();
        self.check_distance(hand_from_prop)?;
        let limit = max_distance(self.poser, hand);
        if self.poser.ghost_matches_master_wrist {
            return Ok(*hand_from_prop);
        }
        let point = posable.point_for(hand.side).map(|point| {
            let matrix = point.matrix();
            Affine3A { translation: matrix.translation * self.scale, ..matrix }
        });
        let nearest = || solid.nearest(palm.translation, step);
        let position = match (posable.position_mode, point) {
            (PositionMode::PosePoint, Some(point)) => point.translation,
            (PositionMode::RayHit, _) => {
                let ray = point.map_or(Vec3A::ZERO, |point| point.translation) - palm.translation;
                let ray = ray.normalize_or(-palm.matrix3.y_axis);
                solid.cast(palm.translation, ray, limit, step).map_or_else(nearest, |far| palm.translation + ray * far)
            }
            _ => nearest(),
        };
        let facing = |normal: Vec3A| glam::Mat3A::from_quat(rotation_arc(palm.matrix3.y_axis, normal)) * palm.matrix3;
        let axes = match (posable.rotation_mode, point) {
            (RotationMode::MatchPoint, Some(point)) => point.matrix3,
            (RotationMode::MatchNormal, Some(point)) => facing(point.matrix3.y_axis),
            // Over a wide step, so that the hand rolls round an edge instead of snapping from face to face.
            _ => facing(solid.normal(position, 8.0 * step)),
        };
        Ok(hand.palm_frame() * Affine3A { matrix3: axes, translation: position }.inverse())
    }
}

impl Closing {
    /// With a wrapping thumb laid beside the palm, where it does not keep the prop off.
    pub fn thumb_aside(&self) -> Self {
        let aside = if self.wraps && !self.forced { THUMB_ASIDE } else { f32::MAX };
        if aside < self.opened[Finger::Thumb].spread { self.clone().opposed(aside) } else { self.clone() }
    }

    /// With the thumb swung from there as far in front of the palm as the prop lets it.
    pub fn thumb_clear(self, hand: &Hand, probe: &dyn Probe) -> Self {
        let mut clear = self.thumb_aside().opened[Finger::Thumb].spread;
        let mut blocked = self.opened[Finger::Thumb].spread;
        let thumb = match hand.finger(Finger::Thumb) {
            Some(thumb) if clear < blocked => thumb,
            _ => return self,
        };
        let is_clear = |opposition: f32| {
            let pose = thumb.pose(&self.clone().opposed(opposition).angles(Finger::Thumb, [self.start; 3]));
            (0..thumb.bone_count()).all(|bone| probe.gap(thumb, &pose, bone, 0.0, false) > -0.5 * hand.millimetre())
        };
        if is_clear(blocked) {
            return self;
        }
        for _ in 0..7 {
            let middle = 0.5 * (clear + blocked);
            if is_clear(middle) {
                clear = middle;
            } else {
                blocked = middle;
            }
        }
        self.opposed(clear)
    }
}

/// The least gap between a prop and the hand as it is before closing.
pub fn opened_gap(hand: &Hand, closing: &Closing, probe: &dyn Probe) -> f32 {
    let fingers = hand.fingers.iter().flat_map(|finger| {
        let pose = finger.pose(&closing.angles(finger.finger, [closing.start; 3]));
        (0..finger.bone_count()).map(move |bone| probe.gap(finger, &pose, bone, 4.0 * hand.millimetre(), false))
    });
    fingers.fold(FAR, f32::min).min(probe.palm_gap(hand))
}

/// Slides a prop along the palm's normal until `gap_of` it is nothing, then lifts it by `stand_off`. `None` if it
/// finds no such place within a hand's length.
pub fn rest_on_palm(
    hand: &Hand,
    socket: &Affine3A,
    stand_off: f32,
    gap_of: impl Fn(&Affine3A) -> f32,
) -> Option<Affine3A> {
    let at = |lift: f32| Affine3A { translation: socket.translation + hand.palm * lift, ..*socket };
    let stand_off = if stand_off.is_finite() { stand_off } else { 0.0 };
    let tolerance = 0.15 * hand.millimetre();
    let mut lift = 0.0_f32;
    let (mut inside, mut outside) = (None, None);
    for _ in 0..24 {
        let excess = gap_of(&at(lift)) - tolerance;
        if excess.abs() <= tolerance {
            return Some(at(lift + stand_off));
        }
        if excess < 0.0 {
            inside = Some(lift);
        } else {
            outside = Some(lift);
        }
        lift = match (inside, outside) {
            (Some(low), Some(high)) if high - low < tolerance => break,
            (Some(low), Some(high)) if !(low < lift - excess && lift - excess < high) => 0.5 * (low + high),
            (Some(_), None) => lift - 1.5 * excess + hand.millimetre(),
            _ => lift - excess,
        };
        if lift.abs() > hand.length {
            return None;
        }
    }
    outside.map(|lift| at(lift + stand_off))
}
