//! Keeps retargeted frames within the body's shape: joints in their ranges, and arms out of the trunk, head and thighs.
//!
//! An arm is swung whole about its shoulder, so the elbow and the wrist keep their motion. Each frame's swing `w` is a
//! rotation vector. It is first found alone, by projecting spheres along the arm out of the capsules, as position-based
//! dynamics does. Then all frames are relaxed together: `w ← (1 - DECAY) blur(w) + push(w)`. The push is bounded, and so
//! the swing's acceleration is too: where only a jump would keep an arm clear, it passes through.

use glam::{Quat, Vec3A};
use rigsmith_core::Side;
use rigsmith_core::internal::body::{BoundBody, BoundCapsule, BoundRange, JointAxes, TaperedCapsule, is_part_of};
use rigsmith_core::internal::model::{JointId, PerSide, Pose, Posed, Role, SIDES, Skeleton};

use super::Figure;

/// The most that an arm is swung. More would be another motion.
const MAX_SWING: f32 = 60_f32.to_radians();
/// The steps that free one frame by itself, and the most that each turns.
const FREEING_STEPS: usize = 20;
const FREEING_STEP: f32 = 4_f32.to_radians();
/// The passes over the whole clip, and the most that each pushes a frame.
const RELAXING_PASSES: usize = 40;
const RELAXING_STEP: f32 = 1_f32.to_radians();
/// The share of its swing that a frame gives up in a pass. A swing then fades over `1 / sqrt(4 DECAY)` frames.
const DECAY: f32 = 1.0 / 64.0;
/// An angle too small to act on, in radians.
const NEGLIGIBLE: f32 = 1e-4;
/// A clip whose arm ends within this share of its reach from where it began is a loop, and so is its swing.
const SEAM: f32 = 0.02;
/// The share of an upper arm's radius that presses into the ribs, as flesh and sleeves do.
const UPPER_ARM_GIVE: f32 = 0.5;
/// A sphere that a swing moves out by less than this share of its own travel is pushed gently, or it would thrash.
const POOR_LEVERAGE: f32 = 0.3;

/// Turns each joint that is past its range back to the nearest angles in it. `pose` must have current matrices.
pub fn clamp_to_ranges(target: Figure, body: &BoundBody, pose: &mut Posed) {
    let skeleton = &*target.character.skeleton;
    for range in &body.ranges {
        let turn = range.axes.turn(skeleton, pose);
        let angles = range.axes.angles_of(turn);
        let clamped = range.clamp(angles);
        if angles.distance(clamped) > NEGLIGIBLE {
            let frame = range.axes.parent_frame(skeleton, pose);
            let rotation = frame * range.axes.turn_of(clamped) * (frame * turn).inverse();
            turn_part(target, pose, range.role, rotation);
        }
    }
}

/// Swings the arms out of the body, in frames that are about a thirtieth of a second apart.
///
/// `weight` is asked for each frame and side. It scales the swing: at 0 the arm is left exactly as it is, for a hand
/// that is meant to touch. It is not smoothed, so ease it in and out.
pub fn clear_arms(target: Figure, body: &BoundBody, frames: &mut [Pose], weight: impl Fn(usize, Side) -> f32) {
    let skeleton = &*target.character.skeleton;
    let arms: Vec<Arm> = SIDES.into_iter().filter_map(|side| Arm::new(target, body, side)).collect();
    if arms.is_empty() {
        return;
    }
    let mut pose = Posed::at_rest(skeleton);
    let mut moments = PerSide::<Vec<Moment>>::default();
    for (index, frame) in frames.iter().enumerate() {
        load(skeleton, frame, &mut pose);
        for arm in &arms {
            let weight = rigsmith_core::internal::math::weight(weight(index, arm.side));
            moments[arm.side].push(arm.moment(skeleton, &pose, weight));
        }
    }
    for arm in &arms {
        let moments = &moments[arm.side];
        for ((frame, moment), swing) in frames.iter_mut().zip(moments).zip(swings(moments)) {
            let swing = swing * moment.weight;
            if swing.length() > NEGLIGIBLE {
                load(skeleton, frame, &mut pose);
                let axes = arm.axes.parent_frame(skeleton, &pose);
                turn_part(target, &mut pose, Role::UpperArm(arm.side), rotation_of(axes * swing));
                frame.clone_from(&pose.local);
            }
        }
    }
}

fn load(skeleton: &Skeleton, frame: &Pose, pose: &mut Posed) {
    pose.local.clone_from(frame);
    pose.refresh_all(skeleton);
}

fn rotation_of(swing: Vec3A) -> Quat {
    Quat::from_scaled_axis(swing.into())
}

/// Turns a part about its joint, with the parts that hang from it and no others, whatever the file's hierarchy is: a
/// loose hand comes along, and a Biped's thighs stay when its spine bends.
fn turn_part(Figure { character, roles }: Figure, pose: &mut Posed, top: Role, rotation: Quat) {
    let skeleton = &*character.skeleton;
    let Some(top_joint) = roles.get(top) else { return };
    let pivot = pose.position(top_joint);
    let follows = |role: Role| is_part_of(role, top);
    let is_carried =
        |joint: JointId| skeleton.ancestors(joint).find_map(|above| roles.role_of(above)).is_some_and(follows);
    let exceptions = roles.joints.iter().filter(|&(&role, &joint)| follows(role) != is_carried(joint));
    let mut turns: Vec<(JointId, Quat)> =
        exceptions.map(|(&role, &joint)| (joint, if follows(role) { rotation } else { rotation.inverse() })).collect();
    turns.sort_by_key(|&(joint, _)| joint);
    for (joint, rotation) in turns {
        if joint != top_joint {
            pose.move_to(skeleton, joint, pivot + rotation * (pose.position(joint) - pivot));
        }
        pose.turn(skeleton, joint, rotation);
    }
}

/// One of the spheres that stand for an arm.
struct Probe<'a> {
    capsule: &'a BoundCapsule,
    /// Of the way along the capsule.
    fraction: f32,
    /// For each obstacle, how near its middle may come.
    clearances: Vec<f32>,
}

struct Arm<'a> {
    side: Side,
    axes: JointAxes,
    range: Option<&'a BoundRange>,
    probes: Vec<Probe<'a>>,
    obstacles: Vec<&'a BoundCapsule>,
}

impl<'a> Arm<'a> {
    fn new(target: Figure, body: &'a BoundBody, side: Side) -> Option<Self> {
        let skeleton = &*target.character.skeleton;
        let shoulder = Role::UpperArm(side);
        let is_obstacle = |role: Role| Role::TRUNK.contains(&role) || matches!(role, Role::UpperLeg(_));
        let obstacles: Vec<_> = body.capsules.iter().filter(|capsule| is_obstacle(capsule.role)).collect();
        let rest = Posed::at_rest(skeleton);
        let mut probes = Vec::new();
        for capsule in body.capsules.iter().filter(|capsule| is_part_of(capsule.role, shoulder)) {
            // The top of an upper arm is always in the chest, and no swing moves it.
            let (fractions, firmness): (&[f32], f32) = match capsule.role {
                Role::UpperArm(_) => (&[0.7, 1.0], 1.0 - UPPER_ARM_GIVE),
                Role::LowerArm(_) => (&[0.15, 0.4, 0.7, 1.0], 1.0),
                _ => (&[0.0, 0.5, 1.0], 1.0),
            };
            let at_rest = capsule.posed(skeleton, &rest);
            for &fraction in fractions {
                // An overlap that the character was modelled with is no fault.
                let clearance = |obstacle: &&BoundCapsule| {
                    let modelled = obstacle.posed(skeleton, &rest).gap(at_rest.centre_at(fraction)).distance;
                    modelled.min(firmness * at_rest.radius_at(fraction))
                };
                probes.push(Probe { capsule, fraction, clearances: obstacles.iter().map(clearance).collect() });
            }
        }
        let axes = JointAxes::new(skeleton, target.roles, shoulder)?;
        (!probes.is_empty()).then_some(Self { side, axes, range: body.range(shoulder), probes, obstacles })
    }

    fn moment(&self, skeleton: &Skeleton, pose: &Posed, weight: f32) -> Moment<'_> {
        let (origin, back) = (pose.position(self.axes.joint), self.axes.parent_frame(skeleton, pose).inverse());
        let place = |capsule: &BoundCapsule| {
            let posed = capsule.posed(skeleton, pose);
            TaperedCapsule { start: back * (posed.start - origin), end: back * (posed.end - origin), ..posed }
        };
        let turn = self.axes.turn(skeleton, pose);
        // A shoulder that is past its range already goes no further.
        let range = self.range.map(|range| {
            let angles = range.axes.angles_of(turn);
            BoundRange { min: range.min.min(angles), max: range.max.max(angles), ..*range }
        });
        Moment {
            probes: &self.probes,
            centres: self.probes.iter().map(|probe| place(probe.capsule).centre_at(probe.fraction)).collect(),
            obstacles: self.obstacles.iter().map(|&obstacle| place(obstacle)).collect(),
            turn,
            range,
            weight,
        }
    }
}

/// An arm and the body in one frame, from the shoulder joint and in its axes.
struct Moment<'a> {
    probes: &'a [Probe<'a>],
    centres: Vec<Vec3A>,
    obstacles: Vec<TaperedCapsule>,
    turn: Quat,
    range: Option<BoundRange>,
    weight: f32,
}

impl Moment<'_> {
    /// The least further swing that takes the spheres out, one after another and to first order.
    fn push(&self, swing: Vec3A) -> Vec3A {
        let mut push = Vec3A::ZERO;
        if self.weight == 0.0 {
            return push;
        }
        let rotation = rotation_of(swing);
        for (probe, &centre) in self.probes.iter().zip(&self.centres) {
            let centre = rotation * centre;
            for (obstacle, &clearance) in self.obstacles.iter().zip(&probe.clearances) {
                let gap = obstacle.gap(centre);
                let lever = centre.cross(gap.normal);
                let depth = clearance - gap.distance - push.dot(lever);
                if depth > 0.0 && gap.distance < clearance {
                    let least = POOR_LEVERAGE * POOR_LEVERAGE * centre.length_squared();
                    push += lever * depth / lever.length_squared().max(least).max(f32::MIN_POSITIVE);
                }
            }
        }
        if push.is_finite() { push } else { Vec3A::ZERO }
    }

    /// The nearest swing that the shoulder allows.
    fn limited(&self, swing: Vec3A) -> Vec3A {
        let swing = swing.clamp_length_max(MAX_SWING);
        let Some(range) = &self.range else { return swing };
        let angles = range.axes.angles_of(rotation_of(swing) * self.turn);
        let clamped = range.clamp(angles);
        if angles.distance(clamped) > NEGLIGIBLE {
            let allowed = range.axes.turn_of(clamped) * self.turn.inverse();
            return if allowed.w < 0.0 { -allowed } else { allowed }.to_scaled_axis().into();
        }
        swing
    }

    /// The swing that this frame needs, whatever its neighbours do.
    fn freed(&self) -> Vec3A {
        let mut swing = Vec3A::ZERO;
        for _ in 0..FREEING_STEPS {
            let push = self.push(swing);
            if push.length() < NEGLIGIBLE {
                break;
            }
            swing = self.limited(swing + push.clamp_length_max(FREEING_STEP));
        }
        swing
    }

    fn is_like(&self, other: &Self) -> bool {
        let reach = self.centres.iter().map(|centre| centre.length()).fold(0.0, f32::max);
        self.centres.iter().zip(&other.centres).all(|(ours, &theirs)| ours.distance(theirs) <= SEAM * reach)
    }
}

/// Each frame's swing.
fn swings(moments: &[Moment]) -> Vec<Vec3A> {
    let is_loop = matches!(moments, [first, _, .., last] if first.is_like(last));
    // The last frame of a loop is its first again.
    let moments = &moments[..moments.len() - usize::from(is_loop)];
    let mut swings: Vec<Vec3A> = moments.iter().map(Moment::freed).collect();
    for _ in 0..RELAXING_PASSES {
        swings = blurred(&swings, is_loop);
        for (swing, moment) in swings.iter_mut().zip(moments).filter(|(swing, _)| swing.length() > NEGLIGIBLE) {
            let eased = *swing * (1.0 - DECAY);
            *swing = moment.limited(eased + moment.push(eased).clamp_length_max(RELAXING_STEP));
        }
    }
    if is_loop {
        swings.push(swings[0]);
    }
    swings
}

/// By the binomial kernel 1, 2, 1.
fn blurred(swings: &[Vec3A], is_loop: bool) -> Vec<Vec3A> {
    let count = swings.len();
    let blur = |index: usize| {
        let (before, after) = if is_loop {
            ((index + count - 1) % count, (index + 1) % count)
        } else {
            (index.saturating_sub(1), (index + 1).min(count - 1))
        };
        swings[index].midpoint(swings[before].midpoint(swings[after]))
    };
    (0..count).map(blur).collect()
}
