//! One hand and one prop: closes the fingers on the skin.

use std::ops::RangeInclusive;
use std::sync::Arc;

use glam::Affine3A;
use rigsmith_core::internal::grip::{
    Approach, Capsules, Closing, GripHand, Hand, HandPose, HandShape, Moved, Posable, Poser, Poses, PositionMode,
    Probe, TooFar, Union, opened_gap, rest_on_palm,
};
use rigsmith_core::internal::model::Finger;

use super::colliders::Solid;
use super::evidence::Evidence;
use super::field::{Exact, Field, Scaled};
use super::judge::Fit;
use super::key::find_key;
use super::loops::Loop;
use super::mesh::SurfacePoint;
use super::pinch_sites::PinchSite;
use super::places::Wanted;
use super::preshape::Trigger;
use super::skin::{HandSkin, SkinProbe, poses_of};
use super::survey::{Handle, Survey, Use};

/// The side of a cell of the distance grid, in millimetres of the hand.
const CELL: f32 = 3.5;
/// A prop's longest side must be within these, in millimetres of the hand.
pub const PROP_SIZES: RangeInclusive<f32> = 3.0..=3000.0;

/// Another solid that can stop the fingers.
pub struct Obstacle {
    pub solid: Arc<Solid>,
    pub scale: f32,
    /// Where it is in the prop's frame, at the character's scale.
    pub place: Affine3A,
}

pub struct Fitter {
    pub hand: Hand,
    pub gesture: HandPose,
    pub poses: Poses,
    pub poser: Poser,
    pub posable: Posable,
    pub field: Field,
    pub samples: Vec<SurfacePoint>,
    pub survey: Arc<Survey>,
    /// The survey's handles as this prop's names and hint rank them, best first. In millimetres of the hand.
    pub handles: Vec<Handle>,
    /// What the artist has shown, likewise.
    pub shown: Wanted,
    pub trigger: Option<Trigger>,
    pub loops: Vec<Loop>,
    pub key: Option<PinchSite>,
    pub skin: Arc<HandSkin>,
    obstacles: Vec<(Scaled, Affine3A)>,
}

/// What a [`Fitter`] is made from.
pub struct FitterParts {
    pub hand: Hand,
    pub poses: Poses,
    pub skin: Arc<HandSkin>,
    pub solid: Arc<Solid>,
    /// The character's units in one unit of the prop.
    pub scale: f32,
    pub obstacles: Vec<Obstacle>,
}

impl Fitter {
    /// `None` for a prop with no surface at this size.
    pub fn new(parts: FitterParts, poser: &Poser, posable: &Posable, gesture: HandPose) -> Option<Self> {
        let FitterParts { hand, poses, skin, solid, scale, obstacles } = parts;
        let millimetre = hand.millimetre();
        let survey = solid.survey(scale / millimetre)?;
        let in_scene = |sample: &SurfacePoint| SurfacePoint { point: sample.point * millimetre, ..*sample };
        let samples: Vec<SurfacePoint> = survey.form.samples.iter().map(in_scene).collect();
        let exact = Scaled { solid, scale };
        let mut fitter = Self {
            key: (gesture == HandPose::IndexPinch).then(|| find_key(&samples, &exact, millimetre)).flatten(),
            field: Field::new(exact, CELL * millimetre),
            obstacles: obstacles
                .into_iter()
                .map(|other| (Scaled { solid: other.solid, scale: other.scale }, other.place))
                .collect(),
            poser: poser.clone(),
            posable: posable.clone(),
            handles: Vec::new(),
            shown: Wanted::default(),
            trigger: None,
            loops: Vec::new(),
            survey,
            hand,
            gesture,
            poses,
            skin,
            samples,
        };
        fitter.weigh_handles(&Evidence::default(), None);
        Some(fitter)
    }

    /// Takes ranked handles. A fist starts with a finger at the trigger, or its fingers in a loop, of any that is a
    /// place of its own.
    pub fn set_handles(&mut self, handles: Vec<Handle>) {
        self.handles = handles;
        let millimetre = self.hand.millimetre();
        let places = if self.gesture == HandPose::Power { self.places() } else { Vec::new() };
        let trigger = places.iter().find_map(|place| match place.purpose {
            Use::PistolGrip(gun) => Some(Trigger { grip: place.centre * millimetre, point: gun.trigger? * millimetre }),
            _ => None,
        });
        let guard = places.first().and_then(|place| Loop::of_guard(place, &self.survey.form, millimetre));
        self.loops = places.iter().filter_map(|place| Loop::of(place, millimetre)).chain(guard).collect();
        self.trigger = trigger;
    }

    /// Makes this a second hand's, which closes on `with_first_hand` and leaves the trigger and the hint to the first.
    pub fn make_second(&mut self, with_first_hand: Arc<Solid>) {
        self.field = Field::new(Scaled { solid: with_first_hand, scale: self.scale() }, CELL * self.hand.millimetre());
        if self.shown.near.is_some() {
            self.weigh_handles(&Evidence::default(), None);
        }
        self.trigger = None;
    }

    pub fn scale(&self) -> f32 {
        self.field.exact.scale
    }

    /// The gesture's closing, with the thumb at its own place round the palm unless one is given.
    pub fn closing(&self, opposition: Option<f32>) -> Closing {
        let closing = Closing::new(&self.poses, &self.hand, &self.poser, &self.posable, self.gesture);
        match opposition {
            Some(opposition) if !closing.forced => closing.opposed(opposition),
            _ => closing,
        }
    }

    /// Runs something with the finest probe that the hand allows, on the prop at `socket`.
    pub fn feel<T>(
        &self,
        socket: &Affine3A,
        others: &HandShape,
        with_obstacles: bool,
        job: impl FnOnce(&dyn Probe) -> T,
    ) -> T {
        let obstacles = if with_obstacles { &self.obstacles[..] } else { &[] };
        let obstacles = obstacles.iter().map(|(solid, place)| Moved::new(solid, &(*socket * *place)));
        let exact = Exact(&self.field);
        let counts = !with_obstacles || self.poser.counts_layer(&self.posable.layer);
        let with = |prop| obstacles.clone().chain(counts.then(|| Moved::new(prop, socket))).collect::<Vec<_>>();
        let (rough, exact) = (with(&self.field), with(&exact));
        if !self.skin.covers(&self.hand) {
            return job(&Capsules { solid: &Union(&exact), thickness: self.posable.bone_thickness });
        }
        job(&SkinProbe {
            skin: &self.skin,
            others: poses_of(&self.hand, others),
            rough: &Union(&rough),
            error: 0.6 * self.field.cell,
            exact: &Union(&exact),
            padding: (self.posable.bone_thickness - 1.0) * self.hand.fingers[self.hand.fingers.len() / 2].radii[1],
        })
    }

    /// Slides the prop until it lies on the skin of the opened hand.
    pub fn on_palm(&self, socket: &Affine3A, closing: &Closing) -> Option<Affine3A> {
        // What hangs in the fingers need not lie on the palm, and must only stay out of it.
        if self.is_in_loop(socket) {
            let gap_of =
                |socket: &Affine3A| self.feel(socket, &closing.opened, false, |probe| probe.palm_gap(&self.hand));
            let is_clear = gap_of(socket) >= 0.0;
            return if is_clear {
                Some(*socket)
            } else {
                rest_on_palm(&self.hand, socket, self.posable.stand_off, gap_of)
            };
        }
        rest_on_palm(&self.hand, socket, self.posable.stand_off, |socket| {
            self.feel(socket, &closing.opened, false, |probe| opened_gap(&self.hand, closing, probe))
        })
    }

    pub fn approach(&self) -> Approach<'_> {
        let Self { hand, poser, posable, .. } = self;
        Approach { hand, poser, posable, solid: &self.field.exact, scale: self.scale() }
    }

    /// Closes the hand on a prop that the artist has put at `socket`. `last` gives the tweaks, the locked fingers and
    /// the thumb's place, which is kept so that a drag does not flicker.
    pub fn place(&self, socket: &Affine3A, last: &GripHand) -> Result<Fit, TooFar> {
        let Self { hand, poser, posable, .. } = self;
        let brought = self.approach().ghost_socket(socket)?;
        let closing = self.tweaked(self.closing(opposition_of(last)), last);
        let closing = if last.thumb_opposition.is_some() { closing } else { closing.thumb_aside() };
        let is_as_put = posable.point_for(hand.side).is_none() && posable.position_mode == PositionMode::PosePoint;
        let socket = if poser.ghost_matches_master_wrist || (is_as_put && !closing.wraps) {
            *socket
        } else {
            let as_put = is_as_put.then(|| self.on_palm(socket, &closing)).flatten();
            as_put.or_else(|| self.on_palm(&brought, &closing)).unwrap_or(brought)
        };
        Ok(self.close(&socket, last))
    }

    fn tweaked(&self, closing: Closing, last: &GripHand) -> Closing {
        let shape = self.hand.shape_of(&last.angles, self.poses.get(HandPose::Opened));
        closing.tweaked(|finger| last.tweaks.get(&finger).cloned(), &shape)
    }

    /// Closes the hand with the prop exactly at `socket`.
    pub fn close(&self, socket: &Affine3A, last: &GripHand) -> Fit {
        let mut closing = self.tweaked(self.preshaped_on_skin(socket, self.closing(opposition_of(last))), last);
        if last.thumb_opposition.is_none() && !last.tweaks.contains_key(&Finger::Thumb) {
            closing = self.feel(socket, &closing.opened, true, |probe| closing.clone().thumb_clear(&self.hand, probe));
        }
        self.close_on_skin(socket, &closing).allowing_for(last)
    }

    pub fn close_on_skin(&self, socket: &Affine3A, closing: &Closing) -> Fit {
        // The skin between two fingers follows both, so each is closed with the others about where they will be.
        let guess = closing.close(&self.hand, &Capsules { solid: &Moved::new(&self.field, socket), thickness: 1.0 });
        let closed = self.feel(socket, &guess.shape, true, |probe| closing.close(&self.hand, probe));
        let first = self.judge(socket, &closed.shape);
        if first.sink < self.hand.millimetre() {
            return first;
        }
        let again = self.feel(socket, &closed.shape, true, |probe| closing.close(&self.hand, probe));
        let second = self.judge(socket, &again.shape);
        if second.sink < first.sink { second } else { first }
    }
}

fn opposition_of(stored: &GripHand) -> Option<f32> {
    stored.thumb_opposition.filter(|degrees| degrees.is_finite()).map(f32::to_radians)
}
