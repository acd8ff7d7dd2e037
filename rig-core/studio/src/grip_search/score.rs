//! How good a closed hand is: contact, opposition and comfort.

use rigsmith_core::internal::grip::{
    Capsule, Closed, Distance, FAR, FingerModel, Hand, HandPose, HandShape, PerFinger, finger_gap,
};
use rigsmith_core::internal::math::reject;
use rigsmith_core::internal::model::{FINGERS, Finger};

use super::mesh::SurfacePoint;
use super::weights::{self, TOUCH};

/// How one finger meets the prop.
#[derive(Clone, Copy, Debug)]
pub struct Touch {
    /// The least gap of its outer two bones, in scene units: negative where they overlap.
    pub gap: f32,
    /// For each bone that is at or near the prop: the point of the prop that is nearest.
    pub contacts: [Option<SurfacePoint>; 3],
}

pub type Touches = PerFinger<Option<Touch>>;

/// The bones of a finger that count as gripping: its outer two.
pub fn gripping_bones(finger: &FingerModel) -> std::ops::Range<usize> {
    finger.bone_count().saturating_sub(2)..finger.bone_count()
}

/// Touches from the capsules, for the search.
pub fn capsule_touches(hand: &Hand, closed: &Closed, solid: &dyn Distance) -> Touches {
    FINGERS.map(|finger| {
        let model = hand.finger(finger)?;
        let gaps = closed.gaps[finger];
        let pose = model.pose(&closed.shape[finger]);
        let contact = |bone: usize| {
            (bone < model.bone_count() && gaps[bone] < 2.0 * TOUCH * hand.millimetre()).then(|| {
                let Capsule { start, end, radius } = model.capsule(&pose, bone);
                let centre = [start.lerp(end, 0.4), end]
                    .into_iter()
                    .min_by(|a, b| solid.distance(*a).total_cmp(&solid.distance(*b)))
                    .unwrap_or(end);
                let normal = solid.normal(centre, hand.millimetre());
                SurfacePoint { point: centre - normal * radius, normal }
            })
        };
        Some(Touch {
            gap: gripping_bones(model).map(|bone| gaps[bone]).fold(FAR, f32::min),
            contacts: std::array::from_fn(contact),
        })
    })
}

/// The cosine between the prop's normals under the thumb and under the finger that faces it best. -1 is opposite.
pub fn opposition(hand: &Hand, touches: &Touches) -> f32 {
    let normals = |finger: &FingerModel| {
        let contacts = touches[finger.finger].map(|touch| touch.contacts).unwrap_or_default();
        // The root of a finger takes the thumb's push as well as its tip does.
        let bones = if finger.finger == Finger::Thumb { gripping_bones(finger) } else { 0..finger.bone_count() };
        bones.filter_map(move |bone| Some(contacts[bone]?.normal))
    };
    let Some(thumb) = hand.finger(Finger::Thumb) else { return -1.0 };
    let fingers = hand.fingers[1..].iter().flat_map(normals);
    fingers.flat_map(|of_finger| normals(thumb).map(move |of_thumb| of_finger.dot(of_thumb))).fold(1.0, f32::min)
}

/// Whether the thumb lies on the back of a finger that grips the prop, as it does round a thin handle.
pub fn is_thumb_locked(hand: &Hand, shape: &HandShape, touches: &Touches) -> bool {
    let near = TOUCH * hand.millimetre();
    let grips = |finger: &FingerModel| touches[finger.finger].is_some_and(|touch| touch.gap < near);
    let is_fisted = |finger: &FingerModel| shape[finger.finger].base + shape[finger.finger].middle > weights::FISTED;
    hand.finger(Finger::Thumb).is_some_and(|thumb| {
        !grips(thumb)
            && hand.row().any(|finger| grips(finger) && is_fisted(finger) && finger_gap(shape, thumb, finger) < near)
    })
}

/// What one digit adds to a [`Score`].
#[derive(Clone, Copy, Debug, Default)]
pub struct FingerScore {
    pub contact: f32,
    /// For each bone, from the palm outwards.
    pub pads: [f32; 3],
    pub daylight: f32,
    pub unbent: f32,
    pub short_wrap: f32,
    pub loose_tip: f32,
}

/// How good a closed hand is, term by term. Higher is better: a cost is negative, and a term that does not apply is 0.
/// The table of weights gives the reason for each.
#[derive(Clone, Copy, Debug, Default)]
pub struct Score {
    pub opposition: f32,
    pub sink: f32,
    pub fingers: PerFinger<FingerScore>,
    pub thumb_lock: f32,
    pub palm_gap: f32,
    pub thumb_place: f32,
    pub thumb_raised: f32,
    pub thumb_unbent: f32,
    pub tips_out_of_line: f32,
    pub forearm: f32,
    pub off_trigger: f32,
    /// These two are measured only on the skin.
    pub force_closure: f32,
    pub weight_torque: f32,
}

/// One line of a [`Score`].
#[derive(Clone, Copy, Debug)]
pub struct Term {
    pub name: &'static str,
    /// `None` for a term of the whole hand.
    pub finger: Option<Finger>,
    pub value: f32,
}

impl Term {
    pub fn of_hand(name: &'static str, value: f32) -> Self {
        Self { name, finger: None, value }
    }
}

impl FingerScore {
    fn terms(self, finger: Finger) -> [Term; 8] {
        let Self { contact, pads: [first_pad, second_pad, third_pad], daylight, unbent, short_wrap, loose_tip } = self;
        let term = |name, value| Term { name, finger: Some(finger), value };
        [
            term("contact", contact),
            term("first pad", first_pad),
            term("second pad", second_pad),
            term("third pad", third_pad),
            term("daylight", daylight),
            term("unbent", unbent),
            term("short wrap", short_wrap),
            term("loose tip", loose_tip),
        ]
    }
}

impl Score {
    /// Every term, in the order that they are summed in. Another order rounds differently, and so finds other grips.
    pub fn terms(self) -> impl Iterator<Item = Term> {
        let term = Term::of_hand;
        let first = [term("opposition", self.opposition), term("sink", self.sink)];
        let of_fingers = FINGERS.into_iter().flat_map(move |finger| self.fingers[finger].terms(finger));
        let last = [
            term("thumb lock", self.thumb_lock),
            term("palm gap", self.palm_gap),
            term("thumb place", self.thumb_place),
            term("thumb raised", self.thumb_raised),
            term("thumb unbent", self.thumb_unbent),
            term("tips out of line", self.tips_out_of_line),
            term("forearm", self.forearm),
            term("off trigger", self.off_trigger),
            term("force closure", self.force_closure),
            term("torque of the weight", self.weight_torque),
        ];
        first.into_iter().chain(of_fingers).chain(last)
    }

    pub fn total(self) -> f32 {
        self.terms().fold(0.0, |sum, term| sum + term.value)
    }
}

pub fn is_wrap(gesture: HandPose) -> bool {
    !matches!(gesture, HandPose::IndexPinch | HandPose::FullPinch)
}

/// `sink` is how deep the hand is in the prop, in scene units. Nothing is asked of `idle` fingers. The trigger's term
/// is left to the caller, who knows whether the prop is a gun.
pub fn score(
    hand: &Hand,
    gesture: HandPose,
    closed: &Closed,
    touches: &Touches,
    solid: &dyn Distance,
    sink: f32,
    idle: PerFinger<bool>,
) -> Score {
    let millimetre = hand.millimetre();
    let forearm_gaps =
        weights::FOREARM_POINTS.map(|back| solid.distance(hand.origin - hand.along * back * hand.length) / millimetre);
    let mut score = Score {
        opposition: weights::OPPOSITION.of(opposition(hand, touches)),
        sink: -weights::SINK.above(sink / millimetre),
        forearm: -forearm_gaps.into_iter().map(|gap| weights::FOREARM.below(gap)).sum::<f32>(),
        ..Score::default()
    };
    for (place, finger) in hand.fingers.iter().enumerate() {
        if let Some(touch) = &touches[finger.finger]
            && !idle[finger.finger]
        {
            score.fingers[finger.finger] = score_finger(hand, place, gesture, closed, touch);
        }
    }
    if is_wrap(gesture) {
        let angles = closed.shape[Finger::Thumb];
        if is_thumb_locked(hand, &closed.shape, touches) {
            let [_, second_gap, third_gap] = closed.gaps[Finger::Thumb];
            score.thumb_lock = weights::THUMB_LOCK.of(second_gap.min(third_gap) / millimetre);
        }
        score.palm_gap = -weights::PALM_GAP.of(solid.distance(hand.palm_centre()) / millimetre);
        score.thumb_place = -(weights::THUMB_STRAINED.of(angles.spread) + weights::THUMB_BESIDE.of(angles.spread));
        if let Some((thumb, index)) = hand.finger(Finger::Thumb).zip(hand.row().next()) {
            let height = (thumb.tip(&thumb.pose(&angles)).centre - index.points[0]).dot(hand.across) / millimetre;
            score.thumb_raised = -weights::THUMB_RAISED.above(height);
            score.thumb_unbent = -weights::THUMB_UNBENT.of(angles.middle + angles.tip);
        }
    } else if gesture == HandPose::IndexPinch
        && let Some([thumb, finger]) = hand.fingers.first_chunk()
    {
        let [a, b] = [thumb, finger].map(|digit| digit.tip(&digit.pose(&closed.shape[digit.finger])).centre);
        let aside = reject(b - a, solid.normal(b, millimetre)).length() / millimetre;
        score.tips_out_of_line = -weights::TIPS_OUT_OF_LINE.of_length(aside);
    }
    score
}

/// What a digit earns by touching. `place` counts the digits that the hand has, from 0.
fn contact_weight(gesture: HandPose, finger: Finger, place: usize) -> f32 {
    match gesture {
        _ if finger == Finger::Thumb => weights::THUMB_CONTACT,
        HandPose::IndexPinch if place == 1 => weights::INDEX_PINCH_CONTACT,
        HandPose::IndexPinch => weights::INDEX_PINCH_STRAY,
        HandPose::FullPinch if place <= 2 => weights::FULL_PINCH_CONTACT,
        HandPose::FullPinch => weights::FULL_PINCH_HELPER,
        _ if finger == Finger::Little => weights::WRAP_LITTLE_CONTACT,
        _ => weights::WRAP_CONTACT,
    }
}

fn score_finger(hand: &Hand, place: usize, gesture: HandPose, closed: &Closed, touch: &Touch) -> FingerScore {
    let millimetre = hand.millimetre();
    let finger = &hand.fingers[place];
    let angles = closed.shape[finger.finger];
    let gaps = closed.gaps[finger.finger].map(|gap| gap / millimetre);
    let pose = finger.pose(&angles);
    let last = finger.bone_count() - 1;
    let importance = contact_weight(gesture, finger.finger, place);
    let mut score =
        FingerScore { contact: importance * weights::NEARNESS.of(touch.gap / millimetre), ..FingerScore::default() };
    for (bone, contact) in touch.contacts.iter().enumerate() {
        let Some(contact) = contact else { continue };
        let wanted = if is_wrap(gesture) {
            weights::WRAP_PAD
        } else if bone == last {
            weights::PINCH_PAD * f32::from(importance > 0.0)
        } else {
            weights::PINCH_INNER_BONE
        };
        let facing = -finger.pad(&pose, bone).dot(contact.normal);
        let share = (weights::PAD_FACING_GAIN * facing - weights::PAD_FACING_OFFSET).min(1.0);
        score.pads[bone] = weights::NEARNESS.of(gaps[bone]) * if wanted > 0.0 { wanted * share } else { wanted };
    }
    if is_wrap(gesture) {
        let is_thumb = finger.finger == Finger::Thumb;
        let wrapping = &gaps[usize::from(is_thumb)..finger.bone_count()];
        score.daylight = -wrapping.iter().map(|&gap| weights::DAYLIGHT.of(gap)).sum::<f32>();
        if !is_thumb {
            score.unbent = -weights::UNBENT.of(angles.base + angles.middle + angles.tip);
            let lacking = weights::SHORT_WRAP.limit - angles.base - angles.middle;
            score.short_wrap = -(weights::SHORT_WRAP.weight * lacking.max(0.0));
            score.loose_tip = -weights::LOOSE_TIP.of(gaps[last]);
        }
    }
    score
}

#[cfg(test)]
mod tests {
    use glam::Affine3A;
    use rigsmith_core::Side;
    use rigsmith_core::internal::document::MANNEQUIN;
    use rigsmith_core::internal::grip::{Collider, ColliderShape, GripHand, Posable, Poses};

    use super::*;
    use crate::grip_search::{Fitter, FitterParts, HandSkin, Region, Solid};
    use crate::project::{Library, Project};

    #[test]
    fn the_terms_of_a_score_add_up_to_it() {
        const RADIUS: f32 = 0.036;
        let (project, _) = Project::import(MANNEQUIN, Library::new(|_| Some(rigsmith_assets::mannequin()))).unwrap();
        let hand = project.hand(Side::Right).unwrap();
        let socket =
            Affine3A::from_translation((hand.knuckles + hand.palm * (hand.palm_depth + RADIUS + 0.003)).into());
        let ball = Collider { shape: ColliderShape::Sphere, size: [2.0 * RADIUS; 3], ..Collider::default() };
        let parts = FitterParts {
            poses: Poses::stored(&hand, &project.rig.poser.right),
            skin: HandSkin::new(project.character(), &hand).into(),
            solid: Solid::new(&[glam::Vec3A::AXES.map(|axis| axis * RADIUS)], &[ball]).unwrap().into(),
            hand,
            scale: 1.0,
            obstacles: Vec::new(),
        };
        let fitter = Fitter::new(parts, &project.rig.poser, &Posable::default(), HandPose::Power).unwrap();
        let fit = fitter.close(&socket, &GripHand::default());

        let terms: Vec<Term> = fit.terms().collect();
        assert_eq!(terms.iter().map(|term| term.value).sum::<f32>(), fit.score);
        assert_eq!(fit.rank(), fit.score, "a fit that no search placed has no more terms");
        let labels: std::collections::BTreeSet<_> = terms.iter().map(|term| (term.finger, term.name)).collect();
        assert_eq!(labels.len(), terms.len(), "two terms have one name");
        // The fingers reach the ball, and the palm stands a little off it.
        assert!(terms.iter().any(|term| term.name == "contact" && term.value > 0.0), "{terms:?}");
        assert!(terms.iter().any(|term| term.name == "palm gap" && term.value < 0.0), "{terms:?}");

        let found = fitter.search(Region::Anywhere, &|_| true);
        assert!(!found.is_empty() && found[0].stability.force_closure > 0.0);
        for fit in &found {
            let sum: f32 = fit.terms().map(|term| term.value).sum();
            assert!((sum - fit.rank()).abs() < 1e-4, "{sum} is not {}", fit.rank());
            assert_eq!(fit.placing.sound > 0.0, fit.is_sound(&fitter.hand));
        }
    }
}
