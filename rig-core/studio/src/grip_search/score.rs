//! How good a closed hand is: contact, opposition and comfort.

use glam::Vec3A;
use rigsmith_core::internal::grip::{Closed, Distance, FAR, FingerModel, Hand, HandPose, HandShape, finger_gap};
use rigsmith_core::internal::math::{reject, smoothstep};
use rigsmith_core::internal::model::{FINGERS, Finger};

/// A finger touches when its skin is within this many millimetres of the hand.
pub const TOUCH: f32 = 2.5;

/// How one finger meets the prop.
#[derive(Clone, Copy, Debug)]
pub struct Touch {
    /// The least gap of its outer two bones, in scene units: negative where they overlap.
    pub gap: f32,
    /// For each bone that is at or near the prop: the point of the prop that is nearest, and the prop's normal there.
    pub contacts: [Option<(Vec3A, Vec3A)>; 3],
}

pub type Touches = [Option<Touch>; 5];

/// The bones of a finger that count as holding: its outer two.
pub fn holding_bones(finger: &FingerModel) -> std::ops::Range<usize> {
    finger.bone_count().saturating_sub(2)..finger.bone_count()
}

/// Touches from the capsules, for the search.
pub fn capsule_touches(hand: &Hand, closed: &Closed, solid: &dyn Distance) -> Touches {
    FINGERS.map(|finger| {
        let (own, gaps) = (hand.finger(finger)?, closed.gaps[finger as usize]);
        let pose = own.pose(&closed.shape[finger as usize]);
        let contact = |bone: usize| {
            (bone < own.bone_count() && gaps[bone] < 2.0 * TOUCH * hand.millimetre()).then(|| {
                let (start, end, radius) = own.capsule(&pose, bone);
                let centre = [start.lerp(end, 0.4), end]
                    .into_iter()
                    .min_by(|a, b| solid.distance(*a).total_cmp(&solid.distance(*b)))
                    .unwrap_or(end);
                let normal = solid.normal(centre, hand.millimetre());
                (centre - normal * radius, normal)
            })
        };
        Some(Touch {
            gap: holding_bones(own).map(|bone| gaps[bone]).fold(FAR, f32::min),
            contacts: std::array::from_fn(contact),
        })
    })
}

/// The cosine between the prop's normals under the thumb and under the finger that faces it best. -1 is opposite.
pub fn opposition(hand: &Hand, touches: &Touches) -> f32 {
    let normals = |finger: &FingerModel| {
        let contacts = touches[finger.finger as usize].map(|touch| touch.contacts).unwrap_or_default();
        // The root of a finger takes the thumb's push as well as its tip does.
        let bones = if finger.finger == Finger::Thumb { holding_bones(finger) } else { 0..finger.bone_count() };
        bones.filter_map(move |bone| Some(contacts[bone]?.1))
    };
    let Some(thumb) = hand.finger(Finger::Thumb) else { return -1.0 };
    let fingers = hand.fingers[1..].iter().flat_map(normals);
    fingers.flat_map(|own| normals(thumb).map(move |theirs| own.dot(theirs))).fold(1.0, f32::min)
}

/// Whether the thumb lies on the back of a finger that holds the prop, as it does round a thin handle.
pub fn is_thumb_locked(hand: &Hand, shape: &HandShape, touches: &Touches) -> bool {
    let near = TOUCH * hand.millimetre();
    let holds = |finger: &FingerModel| touches[finger.finger as usize].is_some_and(|touch| touch.gap < near);
    let is_fisted = |finger: &FingerModel| shape[finger.finger as usize][1..3].iter().sum::<f32>() > 2.0;
    hand.finger(Finger::Thumb).is_some_and(|thumb| {
        !holds(thumb) && hand.row().any(|own| holds(own) && is_fisted(own) && finger_gap(shape, thumb, own) < near)
    })
}

/// Higher is better. `sink` is how deep the hand is in the prop, in scene units. Nothing is asked of `idle` fingers.
pub fn score(
    hand: &Hand,
    gesture: HandPose,
    closed: &Closed,
    touches: &Touches,
    solid: &dyn Distance,
    sink: f32,
    idle: [bool; 5],
) -> f32 {
    let millimetre = hand.millimetre();
    let wraps = !matches!(gesture, HandPose::IndexPinch | HandPose::FullPinch);
    let mut score = 3.0 * smoothstep(0.2, -0.7, opposition(hand, touches)) - 1.2 * (sink / millimetre - 0.5).max(0.0);
    for (place, finger) in hand.fingers.iter().enumerate() {
        let (index, is_thumb) = (finger.finger as usize, finger.finger == Finger::Thumb);
        let Some(touch) = touches[index].filter(|_| !idle[index]) else { continue };
        let near = |gap: f32| smoothstep(3.0 * TOUCH, 0.4 * TOUCH, gap / millimetre);
        let importance = match gesture {
            _ if is_thumb => 2.5,
            HandPose::IndexPinch => {
                if place == 1 {
                    2.5
                } else {
                    -0.3
                }
            }
            HandPose::FullPinch => {
                if place <= 2 {
                    1.5
                } else {
                    0.4
                }
            }
            _ => {
                if finger.finger == Finger::Little {
                    0.8
                } else {
                    1.2
                }
            }
        };
        score += importance * near(touch.gap);

        let (pose, last) = (finger.pose(&closed.shape[index]), finger.bone_count() - 1);
        for (bone, contact) in
            touch.contacts.iter().enumerate().filter_map(|(bone, contact)| Some((bone, contact.as_ref()?)))
        {
            // Pads hold. A nail or the side of a knuckle only bumps.
            let facing = -finger.pad(&pose, bone).dot(contact.1);
            let wanted = if wraps {
                0.3
            } else if bone == last {
                0.7 * f32::from(importance > 0.0)
            } else {
                -0.4
            };
            score += near(closed.gaps[index][bone])
                * if wanted > 0.0 { wanted * (1.6 * facing - 0.4).min(1.0) } else { wanted };
        }
        if wraps {
            // Daylight between a finger and the prop reads as a claw.
            let gaps = closed.gaps[index][usize::from(is_thumb)..finger.bone_count()].iter();
            score -= gaps.map(|gap| 0.04 * (gap / millimetre).clamp(0.0, 12.0)).sum::<f32>();
            // So does a finger that was stopped before it could bend.
            if !is_thumb {
                score -= 1.2 * smoothstep(1.3, 0.4, closed.shape[index][1..].iter().sum());
                // The further round a finger gets, the firmer the hold. Its tip is what shows a loose one.
                score -= 0.7 * (2.5 - closed.shape[index][1] - closed.shape[index][2]).max(0.0);
                score -= 0.08 * (closed.gaps[index][last] / millimetre).clamp(0.0, 12.0);
            }
        }
    }
    if wraps {
        if is_thumb_locked(hand, &closed.shape, touches) {
            score += 3.0 * smoothstep(0.4 * TOUCH, 3.0 * TOUCH, closed.gaps[0][1].min(closed.gaps[0][2]) / millimetre);
        }
        score -= 0.06 * (solid.distance(hand.palm_centre()) / millimetre).clamp(0.0, 50.0);
        // The thumb goes round the other way: neither strained across the palm, nor left lying beside it.
        score -= 1.5 * smoothstep(1.5, 2.0, closed.shape[0][0]) + 1.5 * smoothstep(1.15, 0.6, closed.shape[0][0]);
        // Nor does it stand up off the fist, or poke at the prop without a bend.
        if let Some((thumb, index)) = hand.finger(Finger::Thumb).zip(hand.row().next()) {
            let height = (thumb.tip(&thumb.pose(&closed.shape[0])).0 - index.points[0]).dot(hand.across) / millimetre;
            score -= 0.15 * (height - 18.0).max(0.0);
            score -= 0.8 * smoothstep(0.9, 0.2, closed.shape[0][2] + closed.shape[0][3]);
        }
    } else if let Some([thumb, finger]) = hand.fingers.first_chunk().filter(|_| gesture == HandPose::IndexPinch) {
        // Tips that are not in line would spin the prop out from between them.
        let [a, b] = [thumb, finger].map(|own| own.tip(&own.pose(&closed.shape[own.finger as usize])).0);
        score -= 0.12 * (reject(b - a, solid.normal(b, millimetre)).length() / millimetre).min(30.0);
    }
    // The forearm needs room too.
    let forearm =
        [0.0, 0.25, 0.5].map(|back| solid.distance(hand.origin - hand.along * back * hand.length) / millimetre);
    score - forearm.into_iter().map(|gap| 0.1 * (22.0 - gap).max(0.0)).sum::<f32>()
}
