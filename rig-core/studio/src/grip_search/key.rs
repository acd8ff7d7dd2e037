//! A key is not held between fingertips. The thumb presses it on the side of the curled index finger, so
//! that it points along the forearm.

use glam::{Affine3A, Vec3A};
use rigsmith_core::internal::grip::{
    Capsules, Closing, Distance, FAR, FingerAngles, FingerModel, FingerPose, Probe, within_limits,
};
use rigsmith_core::internal::math::range_along;
use rigsmith_core::internal::model::Finger;

use super::fitter::Fitter;
use super::judge::Fit;
use super::mesh::SurfacePoint;
use super::pinch_sites::{PinchSite, pinch_sites};
use super::score::Touch;
use super::starts::frame;
use super::weights;

/// The thickest thing that is held like this, in millimetres of the hand.
const FLAT: f32 = 7.0;
/// The thumb presses this far from its end, likewise.
const BOW: f32 = 12.0;
/// In degrees: the index finger, how much more each finger after it curls, and the thumb.
const INDEX: FingerAngles = FingerAngles::new(0.0, 48.0, 72.0, 38.0);
const CASCADE: FingerAngles = FingerAngles::new(0.0, 9.0, 6.0, 3.0);
const THUMB: FingerAngles = FingerAngles::new(50.0, 35.0, 15.0, 15.0);
/// The index finger comes sideways onto the key, from and to this many radians off its place.
const SIDEWAYS: f32 = 0.07;
/// The thumb comes from this many millimetres above the key, and would go on to this many below its face.
const PRESS_FROM: f32 = 14.0;
const PRESS_TO: f32 = -7.0;

/// If the thumb lands on its knuckle, its tip goes on down by this many radians.
const TIP_DOWN: f32 = 0.3;

/// Where a flat thing with a long end is pinched.
pub fn find_key(samples: &[SurfacePoint], solid: &dyn Distance, millimetre: f32) -> Option<PinchSite> {
    let site = pinch_sites(samples, solid, millimetre, None, None, 1).pop()?;
    let tail = site.tail.try_normalize()?;
    let points: Vec<Vec3A> = samples.iter().map(|sample| sample.point).collect();
    let behind = site.centre.dot(tail) - range_along(&points, tail).0;
    let centre = site.centre - tail * (behind - BOW * millimetre).max(0.0);
    let is_key =
        site.width < FLAT * millimetre && site.tail.length() > 0.3 && solid.distance(centre) < 2.0 * millimetre;
    is_key.then_some(PinchSite { centre, tail, ..site })
}

/// The point of the index finger's line that a key lies beside: just short of its last joint.
fn seat(index: &FingerModel, pose: &FingerPose) -> Vec3A {
    let bone = 1.min(index.bone_count() - 1);
    pose.points[bone].lerp(pose.points[bone + 1], 0.75)
}

impl Fitter {
    /// The best way to hold the prop as a key, if it is one.
    pub fn keyed(&self) -> Vec<Fit> {
        let hand = &self.hand;
        let Some((site, index)) = self.key.zip(hand.finger(Finger::Index)) else {
            return Vec::new();
        };
        let tries = [-5.0, 5.0, 15.0]
            .into_iter()
            .flat_map(|curl| [(0.0, 0.0), (0.25, 0.0), (0.0, 6.0), (0.25, 6.0)].map(|(tilt, back)| (curl, tilt, back)));
        let fits = tries.map(|(curl, tilt, back): (f32, f32, f32)| {
            let pose = index.pose(&FingerAngles { base: INDEX.base + curl, ..INDEX }.map(f32::to_radians));
            let up = (hand.across + hand.palm * tilt).normalize();
            let ahead = hand.along + hand.palm * 0.3;
            let centre =
                seat(index, &pose) + up * (index.radii[1] + 0.5 * site.width) - ahead * back * hand.millimetre();
            let socket = frame(centre, up, ahead) * frame(site.centre, site.axis, site.tail).inverse();
            let fit = self.close_on_skin(&socket, &self.preshaped_on_skin(&socket, self.closing(None)));
            // The two pads should meet on its middle, or it would tip.
            let off_middle = |touch: &Option<Touch>| {
                let contacts = touch.iter().flat_map(|touch| touch.contacts).flatten();
                contacts.map(|contact| contact.point.distance(centre)).fold(FAR, f32::min)
            };
            (fit.touches[..2].iter().map(off_middle).sum::<f32>() + weights::KEY_SINK * fit.sink, fit)
        });
        let sound = fits.filter(|entry| entry.1.is_sound(hand));
        sound.min_by(|a, b| a.0.total_cmp(&b.0)).map(|entry| entry.1).into_iter().collect()
    }

    /// The pinch site of a key that lies flat on the thumb's side of the fist, in model space and facing up.
    pub fn lies_flat(&self, socket: &Affine3A) -> Option<PinchSite> {
        let site = self.key?;
        let axis = socket.transform_vector3a(site.axis);
        let centre = socket.transform_point3a(site.centre);
        let flatness = axis.dot(self.hand.across);
        (flatness.abs() > 0.85).then_some(PinchSite { centre, axis: axis * flatness.signum(), ..site })
    }

    /// Makes a closing the key's own, if the key lies flat beside the index finger.
    pub fn pinch_key(&self, socket: &Affine3A, closing: &mut Closing, probe: &dyn Probe) {
        let hand = &self.hand;
        let millimetre = self.hand.millimetre();
        let digits = hand.finger(Finger::Thumb).zip(hand.finger(Finger::Index));
        let Some((site, (thumb, index))) = self.lies_flat(socket).zip(digits) else { return };
        let centre = site.centre;
        let up = site.axis;
        let under = centre - up * (index.radii[1] + 0.5 * site.width);
        let usual = seat(index, &index.pose(&INDEX.map(f32::to_radians)));
        if under.distance(usual) > 22.0 * millimetre {
            return;
        }
        let angles = self.preshape(index, INDEX, probe, |pose| seat(index, pose).distance(under)).angles;
        for (place, finger) in hand.row().enumerate() {
            let curled = angles.zip_with(CASCADE, |angle, more| angle + more.to_radians() * place as f32);
            let curled = within_limits(finger.finger, FingerAngles { spread: 0.0, ..curled });
            closing.opened[finger.finger] = curled;
            closing.goal[finger.finger] = curled;
        }
        closing.opened[Finger::Index].spread = angles.spread - SIDEWAYS;
        closing.goal[Finger::Index].spread = angles.spread + SIDEWAYS;
        let air = Capsules { solid: &|_: Vec3A| FAR, thickness: 1.0 };
        let thumb_at = |above: f32| {
            let place = centre + up * (thumb.radii[thumb.bone_count() - 1] + 0.5 * site.width + above * millimetre);
            self.preshape(thumb, THUMB, &air, |pose| thumb.tip(pose).centre.distance(place)).angles
        };
        closing.opened[Finger::Thumb] = thumb_at(PRESS_FROM);
        closing.goal[Finger::Thumb] = thumb_at(PRESS_TO);
        closing.goal[Finger::Thumb].tip += TIP_DOWN;
    }
}
