//! One hand and one prop: closes the fingers on the skin, and says how each of them ended.

use std::sync::Arc;

use glam::{Affine3A, Vec3A};

use super::field::{Field, Scaled};
use super::mesh::scatter;
use super::score::{self, TOUCH, Touch, Touches};
use super::skin::{SkinProbe, poses_of};
use super::trigger::{Gun, find_gun};
use super::{HandSkin, Solid};
use crate::model::Finger;
use crate::poser::{
    Approach, Capsules, Closed, Closing, Distance, FAR, Hand, HandShape, Moved, Poses, Probe, TooFar, Union, fit,
    opened_gap, rest_on_palm,
};
use crate::rig::{GripHand, HandPose, Posable, Poser};

/// The side of a cell of the distance grid, in millimetres of the hand.
const CELL: f32 = 3.5;
/// A prop's longest side must be within these, in millimetres of the hand.
pub const PROP_SIZES: [f32; 2] = [3.0, 3000.0];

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
    pub(super) poses: Poses,
    pub(super) poser: Poser,
    pub(super) posable: Posable,
    pub(super) field: Field,
    pub(super) samples: Vec<(Vec3A, Vec3A)>,
    pub(super) gun: Option<Gun>,
    skin: Arc<HandSkin>,
    obstacles: Vec<(Scaled, Affine3A)>,
}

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
    pub is_opposed: bool,
    /// Higher is better.
    pub score: f32,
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
    pub fn new(parts: FitterParts, poser: &Poser, posable: &Posable, gesture: HandPose) -> Self {
        let FitterParts { hand, poses, skin, solid, scale, obstacles } = parts;
        let triangles: Vec<_> = solid.triangles.iter().map(|triangle| triangle.map(|corner| corner * scale)).collect();
        let samples = scatter(&triangles, 3000);
        let points: Vec<Vec3A> = samples.iter().map(|sample| sample.0).collect();
        Self {
            gun: find_gun(&triangles, &points, hand.millimetre()).filter(|_| gesture == HandPose::Power),
            field: Field::new(Scaled { solid, scale }, CELL * hand.millimetre()),
            obstacles: obstacles
                .into_iter()
                .map(|other| (Scaled { solid: other.solid, scale: other.scale }, other.place))
                .collect(),
            poser: poser.clone(),
            posable: posable.clone(),
            hand,
            gesture,
            poses,
            skin,
            samples,
        }
    }

    pub fn scale(&self) -> f32 {
        self.field.exact.scale
    }

    /// The closing for a placement. On a gun, an index finger that can reach the trigger goes there.
    pub(super) fn closing(&self, socket: &Affine3A, opposition: Option<f32>) -> Closing {
        let mut closing = Closing::new(&self.poses, &self.hand, &self.poser, &self.posable, self.gesture);
        if let Some(opposition) = opposition.filter(|_| !closing.forced) {
            closing = closing.opposed(opposition);
        }
        if let Some((trigger, index)) =
            self.trigger(socket).zip(self.hand.finger(Finger::Index)).filter(|_| !closing.forced)
        {
            let mut shape = *self.poses.get(HandPose::IndexPinch);
            fit(&mut shape, &[index], |shape| index.tip(&index.pose(&shape[1])).0.distance(trigger) / index.length);
            (closing.opened[1][0], closing.goal[1]) = (shape[1][0], shape[1]);
        }
        closing
    }

    pub(super) fn trigger(&self, socket: &Affine3A) -> Option<Vec3A> {
        let (trigger, index) = (socket.transform_point3a(self.gun?.trigger), self.hand.finger(Finger::Index)?);
        (trigger.distance(index.points[0]) < 1.25 * index.length).then_some(trigger)
    }

    /// Runs something with the finest probe that the hand allows, on the prop at `socket`.
    fn feel<T>(
        &self,
        socket: &Affine3A,
        others: &HandShape,
        with_obstacles: bool,
        job: impl FnOnce(&dyn Probe) -> T,
    ) -> T {
        let obstacles = self
            .obstacles
            .iter()
            .filter(|_| with_obstacles)
            .map(|(solid, place)| Moved::new(solid, &(*socket * *place)));
        let counts = !with_obstacles || self.poser.counts_layer(&self.posable.layer);
        let with = |prop| obstacles.clone().chain(counts.then(|| Moved::new(prop, socket))).collect::<Vec<_>>();
        let (rough, exact) = (with(&self.field), with(&self.field.exact));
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
    pub(super) fn on_palm(&self, socket: &Affine3A, closing: &Closing) -> Option<Affine3A> {
        rest_on_palm(&self.hand, socket, self.posable.stand_off, |socket| {
            self.feel(socket, &closing.opened, false, |probe| opened_gap(&self.hand, closing, probe))
        })
    }

    /// Closes the hand on a prop that the artist has put at `socket`. `last` gives the tweaks, the locked fingers and
    /// the thumb's place, which is kept so that a drag does not flicker.
    pub fn place(&self, socket: &Affine3A, last: &GripHand) -> Result<Fit, TooFar> {
        let Self { hand, poser, posable, .. } = self;
        let approach = Approach { hand, poser, posable, solid: &self.field.exact, scale: self.scale() };
        let brought = approach.ghost_socket(socket)?;
        let closing = self.closing_from(socket, last);
        let closing = if last.thumb_opposition.is_some() { closing } else { closing.thumb_aside() };
        let is_own_place =
            posable.point_for(hand.side).is_none() && posable.position_mode == crate::rig::PositionMode::PosePoint;
        let socket = if poser.ghost_matches_master_wrist || (is_own_place && !closing.wraps) {
            *socket
        } else {
            let as_put = is_own_place.then(|| self.on_palm(socket, &closing)).flatten();
            as_put.or_else(|| self.on_palm(&brought, &closing)).unwrap_or(brought)
        };
        Ok(self.close(&socket, last))
    }

    fn closing_from(&self, socket: &Affine3A, last: &GripHand) -> Closing {
        let shape = self.hand.shape_of(&last.angles, self.poses.get(HandPose::Opened));
        let opposition = last.thumb_opposition.filter(|degrees| degrees.is_finite()).map(f32::to_radians);
        self.closing(socket, opposition).tweaked(|finger| last.tweaks.get(&finger).cloned(), &shape)
    }

    /// Closes the hand with the prop exactly at `socket`.
    pub fn close(&self, socket: &Affine3A, last: &GripHand) -> Fit {
        let mut closing = self.closing_from(socket, last);
        if last.thumb_opposition.is_none() && !last.tweaks.contains_key(&Finger::Thumb) {
            closing = self.feel(socket, &closing.opened, true, |probe| closing.clone().thumb_clear(&self.hand, probe));
        }
        self.close_on_skin(socket, &closing)
    }

    pub(super) fn close_on_skin(&self, socket: &Affine3A, closing: &Closing) -> Fit {
        // The skin between two fingers follows both, so each is closed with the others about where they will be.
        let guess = closing.close(&self.hand, &Capsules { solid: &Moved::new(&self.field, socket), thickness: 1.0 });
        let closed = self.feel(socket, &guess.shape, true, |probe| closing.close(&self.hand, probe));
        let first = self.judge(socket, &closed.shape);
        if first.sink < self.hand.millimetre() {
            return first;
        }
        let again = self.feel(socket, &closed.shape, true, |probe| closing.close(&self.hand, probe));
        Some(self.judge(socket, &again.shape)).filter(|second| second.sink < first.sink).unwrap_or(first)
    }

    /// Measures a hand as it is.
    pub fn judge(&self, socket: &Affine3A, shape: &HandShape) -> Fit {
        let (hand, millimetre) = (&self.hand, self.hand.millimetre());
        let (rough, exact) = (Moved::new(&self.field, socket), Moved::new(&self.field.exact, socket));
        let mut closed = Closed { shape: *shape, gaps: [[FAR; 3]; 5] };
        let (touches, mut least);
        if self.skin.covers(hand) {
            let mut nearest = [[Vec3A::ZERO; 3]; 5];
            least = FAR;
            for (point, owner) in self.skin.posed(&poses_of(hand, shape)) {
                let guess = rough.distance(point);
                let best =
                    owner.map_or(0.0, |(finger, bone)| closed.gaps[finger][bone].clamp(0.0, 2.0 * TOUCH * millimetre));
                let gap = if guess - self.field.cell < best { exact.distance(point) } else { guess };
                least = least.min(gap);
                if let Some((finger, bone)) = owner.filter(|&(finger, bone)| gap < closed.gaps[finger][bone]) {
                    (closed.gaps[finger][bone], nearest[finger][bone]) = (gap, point);
                }
            }
            touches = crate::model::FINGERS.map(|finger| {
                let (own, gaps) = (hand.finger(finger)?, closed.gaps[finger as usize]);
                let contact = |bone: usize| {
                    let point = nearest[finger as usize][bone];
                    (gaps[bone] < TOUCH * millimetre).then(|| (point, exact.normal(point, 0.5 * millimetre)))
                };
                Some(Touch {
                    gap: score::holding_bones(own).map(|bone| gaps[bone]).fold(FAR, f32::min),
                    contacts: std::array::from_fn(contact),
                })
            });
        } else {
            let probe = Capsules { solid: &exact, thickness: 1.0 };
            for (finger, bone) in
                hand.fingers.iter().flat_map(|finger| (0..finger.bone_count()).map(move |bone| (finger, bone)))
            {
                let index = finger.finger as usize;
                closed.gaps[index][bone] = probe.gap(finger, &finger.pose(&shape[index]), bone, FAR, false);
            }
            least = closed.gaps.as_flattened().iter().copied().fold(probe.palm_gap(hand), f32::min);
            touches = score::capsule_touches(hand, &closed, &exact);
        }
        let needed = match self.gesture {
            HandPose::IndexPinch => 2,
            HandPose::FullPinch => 3,
            _ => 5,
        };
        let misses = |finger: &Finger| touches[*finger as usize].is_some_and(|touch| touch.gap > TOUCH * millimetre);
        let on_trigger = |finger: &Finger| {
            *finger == Finger::Index && self.trigger_error(socket, shape).is_some_and(|error| error < 12.0 * millimetre)
        };
        let sink = (-least).max(0.0);
        Fit {
            socket: *socket,
            shape: *shape,
            missed: hand
                .fingers
                .iter()
                .take(needed)
                .map(|finger| finger.finger)
                .filter(|finger| misses(finger) && !on_trigger(finger))
                .collect(),
            is_opposed: score::opposition(hand, &touches) < -0.35,
            score: score::score(hand, self.gesture, &closed, &touches, &rough, sink) - self.trigger_cost(socket, shape),
            touches,
            sink,
        }
    }

    /// How far the index fingertip is from a gun's trigger.
    pub fn trigger_error(&self, socket: &Affine3A, shape: &HandShape) -> Option<f32> {
        let index = self.hand.finger(Finger::Index)?;
        Some(index.tip(&index.pose(&shape[1])).0.distance(socket.transform_point3a(self.gun?.trigger)))
    }

    pub(super) fn trigger_cost(&self, socket: &Affine3A, shape: &HandShape) -> f32 {
        self.trigger_error(socket, shape).map_or(0.0, |error| (0.12 * error / self.hand.millimetre()).min(6.0))
    }
}

impl Fit {
    /// Whether it holds: nothing missed, the thumb opposed, and the skin out of the prop.
    pub fn is_sound(&self, hand: &Hand) -> bool {
        self.missed.is_empty() && self.is_opposed && self.sink < 1.5 * hand.millimetre()
    }
}
