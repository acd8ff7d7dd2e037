//! A place for the hand, and what contact alone does not tell of it: whether people hold the thing that way.

use glam::Affine3A;
use rigsmith_core::internal::grip::HandShape;
use rigsmith_core::internal::math::{angle_about, angle_of, reject, smoothstep, turn_between};
use rigsmith_core::internal::model::Finger;

use super::fitter::Fitter;
use super::handles::HandleCandidate;
use super::pinch_sites::PinchSite;
use super::score::{Touch, Touches};
use super::starts::{STOUT, THUMB_ROOM};

/// Each of these costs about as much as a finger that misses: a tool rolled from the knuckles and a vessel tipped by
/// so many radians, and a slide from the site by so many millimetres of the hand.
const ROLL: f32 = 0.25;
const TIPPED: f32 = 0.2;
const SLIDE: f32 = 20.0;
/// The sine of the least slant of a pan's handle from the row of knuckles.
const LEVEL: f32 = 0.55;

/// The part of the prop that a placement holds, in the prop's frame.
#[derive(Clone, Copy)]
pub enum Site {
    HandleCandidate(HandleCandidate),
    PinchSite(PinchSite),
    /// A loop, or wherever another hand held it: the start says all.
    Given,
}

#[derive(Clone, Copy)]
pub struct Placement {
    pub socket: Affine3A,
    pub opposition: f32,
    /// What the prop's shape says of this place, before any closing.
    pub merit: f32,
    pub score: f32,
    /// The socket that it started from. It may be improved, but not into some other grip.
    pub start: Affine3A,
    pub site: Site,
}

impl Placement {
    pub fn new(socket: Affine3A, merit: f32, site: Site) -> Self {
        Self { socket, opposition: 0.0, merit, score: 0.0, start: socket, site }
    }
}

fn weighed(touches: &Touches, costs: [f32; 5], fault: impl Fn(&Touch) -> f32) -> f32 {
    touches.iter().zip(costs).filter_map(|(touch, cost)| Some(cost * fault(touch.as_ref()?))).sum()
}

impl Fitter {
    /// 0 at best.
    pub fn manner(&self, placement: &Placement, shape: &HandShape, touches: &Touches) -> f32 {
        match &placement.site {
            Site::HandleCandidate(bar) => {
                -self.off_the_bar(&placement.socket, bar, touches)
                    - self.askew(&placement.socket, bar)
                    - self.slid(&placement.socket, bar)
            }
            Site::PinchSite(nip) => -self.off_the_nip(&placement.socket, nip, shape),
            Site::Given => -self.unhooked(&placement.socket, shape),
        }
    }

    /// The cost of digits that have ended on something other than the bar's side.
    fn off_the_bar(&self, socket: &Affine3A, bar: &HandleCandidate, touches: &Touches) -> f32 {
        let (centre, axis) = (socket.transform_point3a(bar.centre), socket.transform_vector3a(bar.axis));
        // A digit that presses along the bar is on a rim, a shoulder or a pommel.
        let endwise = |touch: &Touch| {
            let normals = touch.contacts.iter().flatten().map(|contact| contact.1.dot(axis).abs());
            smoothstep(0.3, 0.8, normals.fold(0.0, f32::max))
        };

        // A digit that touches far out from the bar has been caught by a guard or a pommel.
        let caught = |touch: &Touch| {
            let radii = touch.contacts.iter().flatten().map(|contact| reject(contact.0 - centre, axis).length());
            smoothstep(1.5, 7.0, (radii.fold(0.0, f32::max) - bar.radius) / self.hand.millimetre())
        };
        // On a gun, the thumb and the index finger belong on the frame and the trigger.
        let costs = if self.gun.is_some() { [0.0, 0.0, 1.5, 1.5, 1.5] } else { [3.5, 1.5, 1.5, 1.5, 1.5] };
        bar.straightness * weighed(touches, [3.0, 1.0, 1.0, 1.0, 1.0], endwise) + weighed(touches, costs, caught)
    }

    /// The cost of having slid along a bar, and of tipping a vessel. A ball has no axis for either.
    fn slid(&self, socket: &Affine3A, bar: &HandleCandidate) -> f32 {
        let (hand, axis) = (&self.hand, socket.transform_vector3a(bar.axis));
        let is_vessel = bar.head.is_none() && 2.0 * bar.radius > STOUT * hand.millimetre();
        let (aside, tipped) = if is_vessel { (THUMB_ROOM, reject(axis, hand.across).length()) } else { (0.0, 0.0) };
        let slide = (hand.knuckles - socket.transform_point3a(bar.centre)).dot(axis) / hand.millimetre() + aside;
        bar.straightness * ((slide / SLIDE).powi(2) + (tipped / TIPPED).powi(2))
    }

    /// The cost of a thumb that has left the nip for an edge, and of a long end that points back at the hand.
    fn off_the_nip(&self, socket: &Affine3A, nip: &PinchSite, shape: &HandShape) -> f32 {
        let (hand, centre) = (&self.hand, socket.transform_point3a(nip.centre));
        let aside = hand.finger(Finger::Thumb).map_or(0.0, |thumb| {
            reject(thumb.tip(&thumb.pose(&shape[0])).0 - centre, socket.transform_vector3a(nip.axis)).length()
        });
        let ahead = socket.transform_vector3a(nip.tail).dot((centre - hand.origin).normalize_or_zero());
        (aside / (SLIDE * hand.millimetre())).powi(2) + 3.0 * (nip.tail.length() - ahead)
    }

    /// A tool strikes the way that the knuckles face.
    fn askew(&self, socket: &Affine3A, bar: &HandleCandidate) -> f32 {
        let Some(head) = bar.head else { return 0.0 };
        let [axis, edge] = [bar.axis, head.edge].map(|way| socket.transform_vector3a(way));
        let roll = angle_about(axis, self.hand.along, edge).abs();
        let roll = if head.is_reversible { roll.min(std::f32::consts::PI - roll) } else { roll };
        // A pan that stands square in the fist could only be levelled by the whole arm.
        let tipped = if head.is_level { (LEVEL - axis.dot(self.hand.along)).max(0.0) } else { 0.0 };
        (roll / ROLL).powi(2) + (tipped / TIPPED).powi(2)
    }

    /// How far two sockets are apart: the slide of the palm on the prop in millimetres, and the turn in radians.
    pub fn apart(&self, a: &Affine3A, b: &Affine3A) -> (f32, f32) {
        let palm = self.hand.palm_centre();
        let moved = a.transform_point3a(b.inverse().transform_point3a(palm)) - palm;
        (reject(moved, self.hand.palm).length() / self.hand.millimetre(), angle_of(turn_between(a, b)))
    }

    /// The cost of having strayed from the start.
    pub fn wander(&self, placement: &Placement) -> f32 {
        let (slide, turn) = self.apart(&placement.socket, &placement.start);
        (slide / 25.0).powi(2) + (turn / 0.45).powi(2)
    }
}
