//! Closing fingers until they touch. When a bone touches, it and the bones nearer the wrist stop, and the others go on.

use glam::Vec3A;

use super::{Angles, Distance, FAR, FingerModel, FingerPose, Hand, HandShape, Poses, within_limits};
use crate::model::math::{along_segment, weight};
use crate::model::{FINGERS, Finger};
use crate::rig::{HandPose, Posable, Poser, Tweak};

/// Halvings of the step in which a bone touched: enough to end within a tenth of a millimetre of the surface.
const BACK_OFF_STEPS: usize = 6;
/// How far skin that has already stopped may be pressed in by the bones that go on, in millimetres of the hand.
const GIVE: f32 = 0.8;
/// Fingers are soft and narrower than they are deep, so against each other they count for this much of their radius.
const SOFTNESS: f32 = 0.85;

/// How a finger finds the surface.
pub trait Probe {
    /// The gap between a bone and the solid: negative where they overlap. A gap above `enough` may be understated.
    /// `outside` promises that the bone was clear a small step ago.
    fn gap(&self, finger: &FingerModel, pose: &FingerPose, bone: usize, enough: f32, outside: bool) -> f32;

    /// The same for the palm.
    fn palm_gap(&self, hand: &Hand) -> f32;
}

/// Feels with a row of spheres along each bone.
pub struct Capsules<'a> {
    pub solid: &'a dyn Distance,
    /// A factor on the radii.
    pub thickness: f32,
}

impl Probe for Capsules<'_> {
    fn gap(&self, finger: &FingerModel, pose: &FingerPose, bone: usize, enough: f32, outside: bool) -> f32 {
        let (start, end, radius) = finger.capsule(pose, bone);
        let feel = |t: f32| {
            let point = start.lerp(end, t);
            (if outside { self.solid.clearance(point) } else { self.solid.distance(point) }) - radius * self.thickness
        };
        // The root of the first bone does not move, and belongs to the palm.
        let (span, middle) = (start.distance(end), feel(0.65));
        if middle - 0.35 * span > enough {
            return middle - 0.35 * span;
        }
        middle.min(feel(0.3)).min(feel(1.0))
    }

    fn palm_gap(&self, hand: &Hand) -> f32 {
        let radius = hand.palm_depth.max(4.0 * hand.millimetre());
        let sunk = hand.palm * (hand.palm_depth - radius);
        let spheres = hand.fingers.iter().flat_map(|finger| {
            let root = hand.origin + hand.across * (finger.points[0] - hand.knuckles).dot(hand.across) * 0.6;
            [0.1, 0.4, 0.7, 1.0].map(|t| root.lerp(finger.points[0], t) + sunk)
        });
        spheres.map(|centre| self.solid.distance(centre) - radius).fold(FAR, f32::min)
    }
}

/// One closing's settings.
#[derive(Clone, Debug)]
pub struct Closing {
    pub opened: HandShape,
    pub goal: HandShape,
    /// Where it starts and stops, as fractions of the way from `opened` to `goal`.
    pub span: [f32; 2],
    pub iterations: u32,
    pub only_tips: bool,
    /// Ignores what is in the way.
    pub forced: bool,
    /// The knuckles lead and the outer joints follow, so that the fingers wrap instead of clawing.
    pub wraps: bool,
    /// Radians added to each joint afterwards.
    pub curls: [f32; 5],
    /// Fingers that keep these angles.
    pub locked: [Option<Angles>; 5],
}

#[derive(Clone, Copy, Debug)]
pub struct Closed {
    pub shape: HandShape,
    /// For each finger and bone, the gap to the solid. [`FAR`] where there is no such bone.
    pub gaps: [[f32; 3]; 5],
}

impl Closing {
    pub fn new(poses: &Poses, hand: &Hand, poser: &Poser, posable: &Posable, gesture: HandPose) -> Self {
        let own_goal = posable.custom_end_pose.as_ref().filter(|_| gesture == HandPose::Custom);
        let mut goal = own_goal.map_or(*poses.get(gesture), |angles| hand.shape_of(angles, poses.get(gesture)));
        let mut opened = *poses.get(HandPose::Opened);
        // The thumb swings in front of the palm before it closes, as it does when a hand approaches something.
        if gesture != HandPose::Opened {
            opened[0][0] = goal[0][0];
            opened[0][1] = opened[0][1].max(72_f32.to_radians());
        }
        let wraps = matches!(gesture, HandPose::Power | HandPose::Precision);
        // In the pose the thumb rests on the fingers. Round a prop it must be free to go on until something stops it.
        if wraps && !posable.force_end_pose {
            let [_, lift, first, second] = goal[0];
            goal[0][1..].copy_from_slice(&[lift.min(0.3), first.max(0.7), second.max(0.9)]);
        }
        Self {
            opened,
            goal,
            span: [weight(posable.start), weight(posable.stop).max(weight(posable.start))],
            iterations: poser.max_iterations.clamp(1, 1000),
            only_tips: poser.only_finger_tips,
            forced: posable.force_end_pose,
            wraps,
            curls: [0.0; 5],
            locked: [None; 5],
        }
    }

    /// Closes the thumb from another place round the palm.
    pub fn opposed(mut self, opposition: f32) -> Self {
        (self.opened[0][0], self.goal[0][0]) = (opposition, opposition);
        self
    }

    /// Applies the artist's changes. `last` is the shape that locked fingers keep.
    pub fn tweaked(mut self, tweak_of: impl Fn(Finger) -> Option<Tweak>, last: &HandShape) -> Self {
        for (index, tweak) in FINGERS.into_iter().enumerate().filter_map(|(i, finger)| Some((i, tweak_of(finger)?))) {
            let radians = |degrees: f32| if degrees.is_finite() { degrees.to_radians() } else { 0.0 };
            self.opened[index][0] += radians(tweak.spread);
            self.goal[index][0] += radians(tweak.spread);
            self.curls[index] = radians(tweak.curl);
            self.locked[index] = tweak.locked.then_some(last[index]);
        }
        self
    }

    /// A finger's angles with each bone some fraction of the way.
    pub fn angles(&self, finger: Finger, progress: [f32; 3]) -> Angles {
        let (from, to) = (self.opened[finger as usize], self.goal[finger as usize]);
        std::array::from_fn(|i| from[i] + (to[i] - from[i]) * progress[i.saturating_sub(1)])
    }

    /// Closes the fingers, then the thumb, which they can stop as the prop does.
    pub fn close(&self, hand: &Hand, probe: &dyn Probe) -> Closed {
        let mut closed = Closed { shape: self.opened, gaps: [[FAR; 3]; 5] };
        let mut neighbour: Option<&FingerModel> = None;
        for finger in hand.fingers.iter().filter(|finger| finger.finger != Finger::Thumb) {
            let mut own = self.clone();
            // Where it would cross the finger before it, it tries again further from the thumb.
            for _ in 0..6 {
                own.close_finger(hand, finger, probe, &mut closed);
                if neighbour.is_none_or(|other| !crosses(&closed.shape, finger, other))
                    || self.locked[finger.finger as usize].is_some()
                {
                    break;
                }
                own.opened[finger.finger as usize][0] -= 0.04;
                own.goal[finger.finger as usize][0] -= 0.04;
            }
            neighbour = Some(finger);
        }
        if let Some(thumb) = hand.finger(Finger::Thumb) {
            self.close_finger(hand, thumb, probe, &mut closed);
        }
        closed
    }

    /// Closes one finger and records it in `closed`.
    pub fn close_finger(&self, hand: &Hand, finger: &FingerModel, probe: &dyn Probe, closed: &mut Closed) {
        let index = finger.finger as usize;
        let angles = self.locked[index].unwrap_or_else(|| {
            let progress =
                if self.forced { [self.span[1]; 3] } else { self.advance(hand, finger, probe, &closed.shape) };
            let mut angles = self.angles(finger.finger, progress);
            if self.curls[index] != 0.0 {
                let first = if finger.finger == Finger::Thumb { 2 } else { 1 };
                angles[first..].iter_mut().for_each(|angle| *angle += self.curls[index]);
                angles = within_limits(finger.finger, angles);
            }
            angles
        });
        let pose = finger.pose(&angles);
        closed.shape[index] = angles;
        for bone in 0..finger.bone_count() {
            closed.gaps[index][bone] = probe.gap(finger, &pose, bone, 12.0 * hand.millimetre(), false);
        }
    }

    /// How far each bone gets.
    fn advance(&self, hand: &Hand, finger: &FingerModel, probe: &dyn Probe, others: &HandShape) -> [f32; 3] {
        let (count, [start, stop]) = (finger.bone_count(), self.span);
        let step = (stop - start) / self.iterations as f32;
        let (from, to) = (self.opened[finger.finger as usize], self.goal[finger.finger as usize]);
        // The most that any point of the finger moves in one step.
        let stride =
            (0..4).map(|i| (to[i] - from[i]).abs() * [1.0, 1.0, 0.65, 0.35][i]).sum::<f32>() * finger.length * step;
        let own_body = OwnBody::new(hand, finger, others);
        let gap_at = |pose: &FingerPose, bone: usize, outside: bool| {
            probe.gap(finger, pose, bone, hand.millimetre(), outside).min(own_body.gap(finger, pose, bone))
        };
        let feelers = if self.only_tips { count - 1 } else { 0 };
        let mut progress = [start; 3];
        // A bone that starts inside something may move, but no deeper.
        let opened = finger.pose(&self.angles(finger.finger, progress));
        let mut floors: [f32; 3] =
            std::array::from_fn(|bone| if bone < count { gap_at(&opened, bone, false).min(0.0) } else { 0.0 });
        let started_clear = floors.iter().all(|&floor| floor > -0.5 * finger.radii[0]);
        floors.iter_mut().filter(|floor| **floor < 0.0).for_each(|floor| *floor -= 0.1 * hand.millimetre());

        let (mut free, mut strides) = (0, 1.0);
        while free < count && step > 0.0 {
            if progress[free] >= stop {
                free += 1;
                continue;
            }
            let after = |steps: f32| -> [f32; 3] {
                let speed = |bone: usize| if self.wraps { [1.0, 0.6, 0.45][bone - free] } else { 1.0 };
                std::array::from_fn(|b| {
                    if b < free { progress[b] } else { (progress[b] + step * steps * speed(b)).min(stop) }
                })
            };
            // The outermost bone that has gone too far, or else the least gap of those that move.
            let feel = |steps: f32| -> Result<f32, usize> {
                let pose = finger.pose(&self.angles(finger.finger, after(steps)));
                (free.saturating_sub(1).max(feelers)..count).rev().try_fold(FAR, |least, bone| {
                    let gap = gap_at(&pose, bone, started_clear) - floors[bone];
                    match bone < free {
                        true if gap < -GIVE * hand.millimetre() => Err(free),
                        true => Ok(least),
                        false if gap < 0.0 => Err(bone),
                        false => Ok(least.min(gap)),
                    }
                })
            };
            match feel(strides) {
                Ok(gap) => {
                    (progress, strides) = (after(strides), (gap / stride.max(f32::MIN_POSITIVE)).clamp(1.0, 8.0))
                }
                Err(mut touched) => {
                    let (mut clear, mut blocked) = (0.0, strides);
                    for _ in 0..BACK_OFF_STEPS {
                        let middle = 0.5 * (clear + blocked);
                        match feel(middle) {
                            Ok(_) => clear = middle,
                            Err(bone) => (blocked, touched) = (middle, bone),
                        }
                    }
                    (progress, free, strides) = (after(clear), touched + 1, 1.0);
                }
            }
        }
        progress
    }
}

/// The parts of its own hand that can stop a finger: the palm, and for the thumb the fingers.
struct OwnBody<'a> {
    hand: &'a Hand,
    capsules: [(Vec3A, Vec3A, f32); 12],
    count: usize,
}

impl<'a> OwnBody<'a> {
    fn new(hand: &'a Hand, finger: &FingerModel, shape: &HandShape) -> Self {
        let mut body = Self { hand, capsules: Default::default(), count: 0 };
        for other in hand.fingers.iter().skip(1).filter(|_| finger.finger == Finger::Thumb) {
            let pose = other.pose(&shape[other.finger as usize]);
            for bone in 0..other.bone_count() {
                body.capsules[body.count] = other.capsule(&pose, bone);
                body.count += 1;
            }
        }
        body
    }

    fn gap(&self, finger: &FingerModel, pose: &FingerPose, bone: usize) -> f32 {
        if bone == 0 {
            return FAR;
        }
        let (hand, (start, end, radius)) = (self.hand, finger.capsule(pose, bone));
        let offset = end - hand.origin;
        let past_knuckles = offset.dot(hand.along) - (hand.knuckles - hand.origin).dot(hand.along) * 0.9;
        let beside = (end - hand.knuckles).dot(hand.across).abs() - 0.5 * hand.width;
        let above = offset.dot(hand.palm) - hand.palm_depth - radius * SOFTNESS;
        let to_palm = if bone + 1 == finger.bone_count() { above.max(past_knuckles).max(beside) } else { FAR };
        let to_fingers = self.capsules[..self.count].iter().map(|&other| capsule_gap((start, end, radius), other));
        to_fingers.fold(to_palm, f32::min)
    }
}

fn capsule_gap(a: (Vec3A, Vec3A, f32), b: (Vec3A, Vec3A, f32)) -> f32 {
    let to_b = |point: Vec3A| point.distance(b.0.lerp(b.1, along_segment(b.0, b.1, point).0.clamp(0.0, 1.0)));
    [0.2, 0.6, 1.0].map(|t| to_b(a.0.lerp(a.1, t))).into_iter().fold(FAR, f32::min) - (a.2 + b.2) * SOFTNESS
}

/// The least gap between two fingers' outer bones.
pub fn finger_gap(shape: &HandShape, a: &FingerModel, b: &FingerModel) -> f32 {
    let (own, other) = (a.pose(&shape[a.finger as usize]), b.pose(&shape[b.finger as usize]));
    let pairs = (1..a.bone_count()).flat_map(|i| (1..b.bone_count()).map(move |j| (i, j)));
    pairs.map(|(i, j)| capsule_gap(a.capsule(&own, i), b.capsule(&other, j))).fold(FAR, f32::min)
}

/// Whether two fingers overlap by more than their knuckles do: thick fingers touch all along.
fn crosses(shape: &HandShape, a: &FingerModel, b: &FingerModel) -> bool {
    let at_knuckles = a.points[0].distance(b.points[0]) - (a.radii[0] + b.radii[0]) * SOFTNESS;
    finger_gap(shape, a, b) < at_knuckles.min(0.0) - 0.05 * a.radii[0]
}
