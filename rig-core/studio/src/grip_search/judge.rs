//! Measuring a closed hand: how each finger ended, and whether the whole of it holds.

use glam::{Affine3A, Vec3A};
use rigsmith_core::internal::grip::{
    Capsules, Closed, Distance, FAR, GripHand, Hand, HandPose, HandShape, Moved, Probe,
};
use rigsmith_core::internal::model::{FINGERS, Finger};

use super::field::Exact;
use super::fitter::Fitter;
use super::grasp_prior::Placing;
use super::loops::HOOKED;
use super::mesh::SurfacePoint;
use super::score::{self, Score, Term, Touch, Touches};
use super::skin::{Phalanx, poses_of};
use super::stability::Stability;
use super::weights::{self, ON_TRIGGER, OPPOSED, SOUND_SINK, TOUCH};

/// The palm presses on what is within this many millimetres of the hand.
const PALM_GIVES: f32 = 6.0;

/// A hand closed on a prop.
#[derive(Clone, Debug)]
pub struct Fit {
    /// The prop in model space, with the hand at rest.
    pub socket: Affine3A,
    pub shape: HandShape,
    pub touches: Touches,
    /// The deepest that any skin is in the prop, in scene units.
    pub sink: f32,
    /// The fingers that the gesture needs and that do not touch.
    pub missed: Vec<Finger>,
    /// Those that do not touch because the artist has lifted them. They are not missed.
    pub lifted: Vec<Finger>,
    pub is_opposed: bool,
    /// The total of `closure`. Higher is better.
    pub score: f32,
    pub closure: Score,
    pub stability: Stability,
    /// All zero unless the search placed it.
    pub placing: Placing,
}

impl Fit {
    /// Whether it holds: nothing missed, the thumb opposed, and the skin out of the prop.
    pub fn is_sound(&self, hand: &Hand) -> bool {
        self.missed.is_empty() && self.is_opposed && self.sink < SOUND_SINK * hand.millimetre()
    }

    /// With no fault found in the fingers that a stored hand lifts on purpose.
    pub fn allowing_for(mut self, stored: &GripHand) -> Self {
        let is_lifted = |finger: &Finger| stored.tweaks.get(finger).is_some_and(|tweak| tweak.lifts(*finger));
        (self.lifted, self.missed) = self.missed.iter().partition(|finger| is_lifted(finger));
        self.is_opposed |= self.lifted.contains(&Finger::Thumb);
        self
    }

    /// What the search orders the fits at one place by: the sum of [`Self::terms`].
    pub fn rank(&self) -> f32 {
        self.placing.added_to(self.score)
    }

    pub fn terms(&self) -> impl Iterator<Item = Term> {
        self.closure.terms().chain(self.placing.terms())
    }
}

impl Fitter {
    fn stability(&self, socket: &Affine3A, touches: &Touches) -> Stability {
        let hand = &self.hand;
        let millimetre = hand.millimetre();
        let solid = Moved::new(&self.field, socket);
        let on_palm = [hand.palm_centre(), hand.knuckles + hand.palm * hand.palm_depth]
            .into_iter()
            .filter(|&point| solid.distance(point) < PALM_GIVES * millimetre)
            .map(|point| SurfacePoint { point, normal: solid.normal(point, millimetre) });
        let contacts = touches.iter().flatten().flat_map(|touch| touch.contacts).flatten().chain(on_palm);
        let contacts: Vec<SurfacePoint> =
            contacts.map(|contact| SurfacePoint { point: contact.point / millimetre, ..contact }).collect();
        let mass = socket.transform_point3a(self.survey.form.mass * millimetre) / millimetre;
        Stability::of(&contacts, mass, [hand.along, hand.across, hand.palm])
    }

    /// Measures a hand as it is.
    pub fn judge(&self, socket: &Affine3A, shape: &HandShape) -> Fit {
        let hand = &self.hand;
        let millimetre = self.hand.millimetre();
        let exact = Exact(&self.field);
        let (rough, exact) = (Moved::new(&self.field, socket), Moved::new(&exact, socket));
        let mut closed = Closed { shape: *shape, gaps: [[FAR; 3]; 5] };
        let touches;
        let mut least;
        if self.skin.covers(hand) {
            let mut nearest = [[Vec3A::ZERO; 3]; 5];
            least = FAR;
            for (point, owner) in self.skin.posed(&poses_of(hand, shape)) {
                let guess = rough.distance(point);
                let best = owner.map_or(0.0, |Phalanx { finger, bone }| {
                    closed.gaps[finger][bone].clamp(0.0, 2.0 * TOUCH * millimetre)
                });
                let gap = if guess - self.field.cell >= best {
                    guess
                } else if guess > self.field.cell {
                    exact.clearance(point)
                } else {
                    exact.distance(point)
                };
                least = least.min(gap);
                if let Some(Phalanx { finger, bone }) = owner
                    && gap < closed.gaps[finger][bone]
                {
                    closed.gaps[finger][bone] = gap;
                    nearest[finger][bone] = point;
                }
            }
            touches = FINGERS.map(|finger| {
                let model = hand.finger(finger)?;
                let gaps = closed.gaps[finger];
                let contact = |bone: usize| {
                    let point = nearest[finger][bone];
                    (gaps[bone] < TOUCH * millimetre)
                        .then(|| SurfacePoint { point, normal: exact.normal(point, 0.5 * millimetre) })
                };
                Some(Touch {
                    gap: score::gripping_bones(model).map(|bone| gaps[bone]).fold(FAR, f32::min),
                    contacts: std::array::from_fn(contact),
                })
            });
        } else {
            let probe = Capsules { solid: &exact, thickness: 1.0 };
            for (finger, bone) in
                hand.fingers.iter().flat_map(|finger| (0..finger.bone_count()).map(move |bone| (finger, bone)))
            {
                closed.gaps[finger.finger][bone] =
                    probe.gap(finger, &finger.pose(&shape[finger.finger]), bone, FAR, false);
            }
            least = closed.gaps.as_flattened().iter().copied().fold(probe.palm_gap(hand), f32::min);
            touches = score::capsule_touches(hand, &closed, &exact);
        }
        let needed = match self.gesture {
            HandPose::IndexPinch => 2,
            HandPose::FullPinch => 3,
            _ => 5,
        };
        let misses = |finger: &Finger| touches[*finger].is_some_and(|touch| touch.gap > TOUCH * millimetre);
        let on_trigger = |finger: &Finger| {
            *finger == Finger::Index
                && self.trigger_error(socket, shape).is_some_and(|error| error < ON_TRIGGER * millimetre)
        };
        let is_locked = self.wraps() && score::is_thumb_locked(hand, shape, &touches);
        let sink = (-least).max(0.0);
        let idle = self.beside_loop(socket);
        let is_excused =
            |finger: &Finger| on_trigger(finger) || idle[*finger] || (is_locked && *finger == Finger::Thumb);
        let stability = self.stability(socket, &touches);
        let closure = Score {
            force_closure: weights::FORCE_CLOSURE.of(stability.force_closure),
            weight_torque: -weights::TORQUE.of(stability.torque),
            off_trigger: -self.trigger_cost(socket, shape),
            ..score::score(hand, self.gesture, &closed, &touches, &rough, sink, idle)
        };
        Fit {
            socket: *socket,
            shape: *shape,
            missed: hand
                .fingers
                .iter()
                .take(needed)
                .map(|finger| finger.finger)
                .filter(|finger| misses(finger) && !is_excused(finger))
                .collect(),
            lifted: Vec::new(),
            // Fingers that are hooked through a loop need no thumb against them.
            is_opposed: score::opposition(hand, &touches) < OPPOSED
                || is_locked
                || (self.is_in_loop(socket) && self.unhooked(socket, shape) < HOOKED),
            score: closure.total(),
            closure,
            stability,
            placing: Placing::default(),
            touches,
            sink,
        }
    }
}
