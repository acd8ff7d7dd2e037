//! A place for the hand, and what contact alone does not tell of it: whether people hold the thing that way.

use glam::{Affine3A, Vec3A};
use rigsmith_core::internal::grip::HandShape;
use rigsmith_core::internal::math::{angle_about, angle_between, angle_of, reject, turn_between};
use rigsmith_core::internal::model::{FINGERS, Finger};

use super::fitter::Fitter;
use super::pinch_sites::PinchSite;
use super::score::{Term, Touch, Touches};
use super::starts::{HandleCandidate, THUMB_ROOM};
use super::weights::{self, ByDigit, ROLL, SLIDE, TIPPED};

/// The part of the prop that a placement holds, in the prop's frame.
#[derive(Clone, Copy)]
pub enum Site {
    HandleCandidate(HandleCandidate),
    PinchSite(PinchSite),
    /// The side of something too big to close on.
    Surface,
    /// The first hand, which the second goes round.
    Cupped,
    /// A loop, or wherever another hand held it: the start says all.
    Given,
}

impl Site {
    /// Whether the thumb lies beside the fingers, and not against them.
    pub fn is_open_handed(&self) -> bool {
        matches!(self, Self::Surface | Self::Cupped)
    }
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

/// How far two sockets are from each other.
pub struct Apart {
    /// Of the palm on the prop, in millimetres of the hand.
    pub slide: f32,
    /// In radians.
    pub turn: f32,
}

/// How like the usual way of taking its site a closed hand is. Each term is 0 at best, and less otherwise.
#[derive(Clone, Copy, Debug, Default)]
pub struct GraspPrior {
    pub off_handle: f32,
    pub roll: f32,
    pub slide: f32,
    pub off_pinch_site: f32,
    pub unhooked: f32,
    pub way_round: f32,
}

impl GraspPrior {
    fn terms(self) -> [Term; 6] {
        [
            Term::of_hand("off handle", self.off_handle),
            Term::of_hand("roll", self.roll),
            Term::of_hand("slide", self.slide),
            Term::of_hand("off pinch site", self.off_pinch_site),
            Term::of_hand("unhooked", self.unhooked),
            Term::of_hand("way round", self.way_round),
        ]
    }

    pub fn total(self) -> f32 {
        self.terms().iter().map(|term| term.value).sum()
    }
}

/// What the search adds to a closed hand's score for where on the prop it is. A cost is negative.
#[derive(Clone, Copy, Debug, Default)]
pub struct Placing {
    pub site_merit: f32,
    pub prior: GraspPrior,
    pub drift: f32,
    pub sound: f32,
}

impl Placing {
    pub fn terms(self) -> impl Iterator<Item = Term> {
        let last = [Term::of_hand("drift", self.drift), Term::of_hand("sound", self.sound)];
        std::iter::once(Term::of_hand("site merit", self.site_merit)).chain(self.prior.terms()).chain(last)
    }

    /// Another grouping rounds differently, and so finds other grips.
    pub fn added_to(self, score: f32) -> f32 {
        score + self.site_merit + (self.prior.total() + self.drift) + self.sound
    }
}

fn weighed(touches: &Touches, costs: ByDigit, fault: impl Fn(&Touch) -> f32) -> f32 {
    FINGERS.into_iter().filter_map(|finger| Some(costs.of(finger) * fault(touches[finger].as_ref()?))).sum()
}

impl Fitter {
    pub fn grasp_prior(&self, placement: &Placement, shape: &HandShape, touches: &Touches) -> GraspPrior {
        let socket = &placement.socket;
        let mut prior = GraspPrior { way_round: -self.way_round_cost(placement), ..GraspPrior::default() };
        match &placement.site {
            Site::HandleCandidate(handle) => {
                prior.off_handle = -self.off_handle_cost(socket, handle, touches);
                prior.roll = -self.roll_cost(socket, handle);
                prior.slide = -self.slide_cost(socket, handle);
            }
            Site::PinchSite(site) => prior.off_pinch_site = -self.off_site_cost(socket, site, shape),
            Site::Given => {
                prior.unhooked = -self.unhooked(socket, shape);
                prior.roll = -self.hanging_cost(socket);
            }
            Site::Surface | Site::Cupped => {}
        }
        prior
    }

    /// The cost of a pinch that is turned from what was shown, or that tips what stands. Other sites start that way.
    fn way_round_cost(&self, placement: &Placement) -> f32 {
        let Site::PinchSite(site) = placement.site else { return 0.0 };
        let cost = |wanted: Option<Vec3A>, of_hand: Vec3A| {
            let angle = wanted.map_or(0.0, |way| angle_between(placement.socket.transform_vector3a(way), of_hand));
            (angle / weights::WAY_ROUND).powi(2)
        };
        cost(self.shown.thumbward.or(site.up), self.hand.across) + cost(self.shown.ahead, self.hand.along)
    }

    /// The cost of digits that have ended on something other than the handle's side.
    fn off_handle_cost(&self, socket: &Affine3A, handle: &HandleCandidate, touches: &Touches) -> f32 {
        let (centre, axis) = (socket.transform_point3a(handle.centre), socket.transform_vector3a(handle.axis));
        let endwise = |touch: &Touch| {
            let normals = touch.contacts.iter().flatten().map(|contact| contact.normal.dot(axis).abs());
            weights::ENDWISE.of(normals.fold(0.0, f32::max))
        };

        let caught = |touch: &Touch| {
            let radii = touch.contacts.iter().flatten().map(|contact| reject(contact.point - centre, axis).length());
            weights::CAUGHT.of((radii.fold(0.0, f32::max) - handle.radius) / self.hand.millimetre())
        };
        let costs = if handle.barrel.is_some() { weights::CAUGHT_ON_GUN } else { weights::CAUGHT_BY_FINGER };
        handle.straightness * weighed(touches, weights::ENDWISE_BY_FINGER, endwise) + weighed(touches, costs, caught)
    }

    /// The cost of having slid along a handle, and of tipping a vessel. A ball has no axis for either.
    fn slide_cost(&self, socket: &Affine3A, handle: &HandleCandidate) -> f32 {
        let hand = &self.hand;
        let axis = socket.transform_vector3a(handle.axis);
        let is_vessel = handle.is_vessel;
        let (aside, tipped) = if is_vessel { (THUMB_ROOM, reject(axis, hand.across).length()) } else { (0.0, 0.0) };
        let slide = (hand.knuckles - socket.transform_point3a(handle.centre)).dot(axis) / hand.millimetre() + aside;
        handle.straightness * ((slide / SLIDE).powi(2) + (tipped / TIPPED).powi(2))
    }

    /// The cost of a thumb that has left the pinch site for an edge, and of a long end that points back at the hand.
    fn off_site_cost(&self, socket: &Affine3A, site: &PinchSite, shape: &HandShape) -> f32 {
        let hand = &self.hand;
        let centre = socket.transform_point3a(site.centre);
        let aside = hand.finger(Finger::Thumb).map_or(0.0, |thumb| {
            reject(thumb.tip(&thumb.pose(&shape[Finger::Thumb])).centre - centre, socket.transform_vector3a(site.axis))
                .length()
        });
        let ahead = socket.transform_vector3a(site.tail).dot((centre - hand.origin).normalize_or_zero());
        (aside / (SLIDE * hand.millimetre())).powi(2) + weights::TAIL_BACKWARDS * (site.tail.length() - ahead)
    }

    /// A tool strikes the way that the knuckles face, and a gun points about that way.
    fn roll_cost(&self, socket: &Affine3A, handle: &HandleCandidate) -> f32 {
        if let Some(barrel) = handle.barrel {
            let angle = angle_between(socket.transform_vector3a(barrel), self.hand.along);
            return ((angle - weights::BARREL_FREE).max(0.0) / weights::OFF_BARREL).powi(2);
        }
        let Some(head) = handle.head else { return 0.0 };
        let [axis, edge] = [handle.axis, head.edge].map(|way| socket.transform_vector3a(way));
        let roll = angle_about(axis, self.hand.along, edge).abs();
        let roll = if head.is_reversible { roll.min(std::f32::consts::PI - roll) } else { roll };
        let tipped = if head.is_level { (weights::PAN_SLANT - axis.dot(self.hand.along)).max(0.0) } else { 0.0 };
        (roll / ROLL).powi(2) + (tipped / TIPPED).powi(2)
    }

    pub fn apart(&self, a: &Affine3A, b: &Affine3A) -> Apart {
        let palm = self.hand.palm_centre();
        let moved = a.transform_point3a(b.inverse().transform_point3a(palm)) - palm;
        Apart {
            slide: reject(moved, self.hand.palm).length() / self.hand.millimetre(),
            turn: angle_of(turn_between(a, b)),
        }
    }

    /// The cost of having strayed from the start.
    pub fn drift_cost(&self, placement: &Placement) -> f32 {
        let Apart { slide, turn } = self.apart(&placement.socket, &placement.start);
        (slide / weights::DRIFT_SLIDE).powi(2) + (turn / weights::DRIFT_TURN).powi(2)
    }
}
