//! Keeps retargeted frames within the body's shape: joints in their ranges, and arms out of the trunk, head and thighs.
//!
//! An arm is swung about its shoulder, and its elbow gives where a swing alone would do little. Each frame's correction
//! `w` is first found alone, by projecting spheres along the arm out of the capsules, as position-based dynamics does.
//! Then all frames are relaxed together: `w ← (1 - DECAY) blur(w) + push(w)`. The push is bounded, and so the
//! correction's acceleration is too: where only a jump would keep an arm clear, it passes through.

use std::f32::consts::{PI, TAU};

use glam::{Quat, Vec3A, Vec4};
use rigsmith_core::Side;
use rigsmith_core::internal::body::{BoundBody, BoundCapsule, BoundRange, Gap, JointAxes, TaperedCapsule, is_part_of};
use rigsmith_core::internal::math::{self, angle_about, axis_angle, smoothstep};
use rigsmith_core::internal::model::{JointId, PerSide, Pose, Posed, Role, SIDES, Skeleton};

use super::Figure;

/// The shoulder's swing as a rotation vector, and in `w` the angle by which the elbow folds, all in radians. As one
/// vector it is blurred, bounded and made least as a whole.
type Correction = Vec4;

/// The most that an arm is corrected. More would be another motion.
const MAX_CORRECTION: f32 = 60_f32.to_radians();
/// An arm that needs more than this on average over a clip would stand out stiffly. Only its end is then kept outside.
const MAX_MEAN_CORRECTION: f32 = 25_f32.to_radians();
/// The steps that free one frame by itself, and the most that each turns.
const FREEING_STEPS: usize = 20;
const FREEING_STEP: f32 = 4_f32.to_radians();
/// The passes over the whole clip, and the most that each pushes a frame.
const RELAXING_PASSES: usize = 40;
const RELAXING_STEP: f32 = 1_f32.to_radians();
/// A quick motion hides a quick correction, so that step grows by this share of the arm's own turn in a frame, up to
/// [`FREEING_STEP`].
const HASTE: f32 = 0.2;
/// The share of its correction that a frame gives up in a pass. One then fades over `1 / sqrt(4 DECAY)` frames.
const DECAY: f32 = 1.0 / 64.0;
/// Passes with no push that end the work. They round off the moment at which an arm meets the body, as flesh does.
const SOFTENING_PASSES: usize = 2;
/// An angle too small to act on, in radians.
const NEGLIGIBLE: f32 = 1e-4;
/// A clip whose arm ends within this share of its reach from where it began is a loop, and so is its correction.
const SEAM: f32 = 0.02;
/// The share of an upper arm's radius that presses into the ribs, as flesh and sleeves do.
const UPPER_ARM_GIVE: f32 = 0.5;
/// A sphere gives way too while it is nearer the shoulder than this many of its radii, or a stubby arm would stand level.
const STUBBY: f32 = 5.0;
/// A sphere that a swing moves out by less than this share of its own travel is pushed gently, or it would thrash.
const POOR_LEVERAGE: f32 = 0.3;
/// How strongly a sphere at the very middle of a capsule is drawn to its own side, against 1 for the nearest way out.
const OUTWARD: f32 = 2.0;
/// A thigh that is raised by the second of these angles is no obstacle. Arms rest on it and pass over it, in the source too,
/// and taking them round it would flick them from side to side.
const LOW_THIGH: f32 = 30_f32.to_radians();
const RAISED_THIGH: f32 = 65_f32.to_radians();
/// Under this sine of its bend, an arm is too straight to show which way it folds, and its elbow's own axis counts.
const STRAIGHT: f32 = 0.2;

/// Turns each joint that is past its range back to the nearest angles in it, in one pose or in a run of frames. A twist
/// is followed from frame to frame, so one that passes half a turn stays at the limit that it left.
pub fn clamp_to_ranges(target: Figure, body: &BoundBody, frames: &mut [Pose]) {
    let skeleton = &*target.character.skeleton;
    if body.ranges.is_empty() {
        return;
    }
    let mut pose = Posed::at_rest(skeleton);
    let mut last_twists = vec![0.0; body.ranges.len()];
    for frame in frames {
        load(skeleton, frame, &mut pose);
        for (range, last_twist) in body.ranges.iter().zip(&mut last_twists) {
            let turn = range.axes.turn(skeleton, &pose);
            let mut angles = range.axes.angles_of(turn);
            if !(range.min.twist..=range.max.twist).contains(&angles.twist) {
                angles.twist += TAU * ((*last_twist - angles.twist) / TAU).round();
            }
            *last_twist = angles.twist;
            let clamped = range.clamp(angles);
            if angles.distance(clamped) > NEGLIGIBLE {
                let axes = range.axes.parent_frame(skeleton, &pose);
                turn_part(target, &mut pose, range.role, axes * range.axes.turn_of(clamped) * (axes * turn).inverse());
            }
        }
        frame.clone_from(&pose.local);
    }
}

/// Swings the arms out of the body, in frames that are about a thirtieth of a second apart.
///
/// `weight` is asked for each frame and side. It scales the correction: at 0 the arm is left exactly as it is, for a
/// hand that is meant to touch. It is not smoothed, so ease it in and out.
pub fn clear_arms(target: Figure, body: &BoundBody, frames: &mut [Pose], weight: impl Fn(usize, Side) -> f32) {
    let skeleton = &*target.character.skeleton;
    let mut pose = Posed::at_rest(skeleton);
    for arm in SIDES.into_iter().filter_map(|side| Arm::new(target, body, side)) {
        let moment_of = |(index, frame): (usize, &Pose)| {
            load(skeleton, frame, &mut pose);
            arm.moment(skeleton, &pose, math::weight(weight(index, arm.side)))
        };
        let mut moments: Vec<Moment> = frames.iter().enumerate().map(moment_of).collect();
        let mut found = corrections(&moments);
        if found.iter().map(|correction| correction.length()).sum::<f32>() > MAX_MEAN_CORRECTION * found.len() as f32 {
            moments.iter_mut().for_each(|moment| moment.is_end_only = true);
            found = corrections(&moments);
        }
        for ((frame, moment), correction) in frames.iter_mut().zip(&moments).zip(found) {
            let correction = correction * moment.weight;
            if correction.length() > NEGLIGIBLE {
                load(skeleton, frame, &mut pose);
                let axes = arm.shoulder.parent_frame(skeleton, &pose);
                let fold = axis_angle(axes * moment.elbow.axis, correction.w);
                turn_part(target, &mut pose, Role::LowerArm(arm.side), fold);
                turn_part(target, &mut pose, Role::UpperArm(arm.side), axes * swing_of(correction) * axes.inverse());
                frame.clone_from(&pose.local);
            }
        }
    }
}

fn load(skeleton: &Skeleton, frame: &Pose, pose: &mut Posed) {
    pose.local.clone_from(frame);
    pose.refresh_all(skeleton);
}

fn swing_of(correction: Correction) -> Quat {
    Quat::from_scaled_axis(correction.truncate())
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
    /// It is on the hand, or at the end of an arm that has none.
    is_end: bool,
    /// For each obstacle, how near its middle may come.
    clearances: Vec<f32>,
}

struct Arm<'a> {
    side: Side,
    shoulder: JointAxes,
    shoulder_range: Option<&'a BoundRange>,
    /// With the wrist's joint. `None` for an arm that has no hand to show its bend.
    elbow: Option<(JointAxes, JointId)>,
    elbow_range: Option<&'a BoundRange>,
    hips: PerSide<Option<JointAxes>>,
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
        let origin = skeleton.position(target.roles.get(shoulder)?);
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
                let (centre, radius) = (at_rest.centre_at(fraction), at_rest.radius_at(fraction));
                let firmness = firmness * smoothstep(0.0, STUBBY * radius, centre.distance(origin));
                // An overlap that the character was modelled with is no fault.
                let clearance = |obstacle: &&BoundCapsule| {
                    let modelled = obstacle.posed(skeleton, &rest).gap(centre).distance;
                    modelled.min(firmness * radius)
                };
                let is_end = match capsule.role {
                    Role::UpperArm(_) => false,
                    Role::LowerArm(_) => fraction == 1.0 && target.roles.get(Role::Hand(side)).is_none(),
                    _ => true,
                };
                probes.push(Probe { capsule, fraction, is_end, clearances: obstacles.iter().map(clearance).collect() });
            }
        }
        let elbow = Role::LowerArm(side);
        (!probes.is_empty()).then_some(Self {
            side,
            shoulder: JointAxes::new(skeleton, target.roles, shoulder)?,
            shoulder_range: body.range(shoulder),
            elbow: JointAxes::new(skeleton, target.roles, elbow).zip(target.roles.get(Role::Hand(side))),
            elbow_range: body.range(elbow),
            hips: PerSide::from_fn(|side| JointAxes::new(skeleton, target.roles, Role::UpperLeg(side))),
            probes,
            obstacles,
        })
    }

    fn moment(&self, skeleton: &Skeleton, pose: &Posed, weight: f32) -> Moment<'_> {
        let origin = pose.position(self.shoulder.joint);
        let back = self.shoulder.parent_frame(skeleton, pose).inverse();
        let place = |capsule: &BoundCapsule| {
            let posed = capsule.posed(skeleton, pose);
            TaperedCapsule { start: back * (posed.start - origin), end: back * (posed.end - origin), ..posed }
        };
        let obstacle = |capsule: &&BoundCapsule| {
            let hip = capsule.role.side().and_then(|side| self.hips[side].as_ref());
            let raised = hip.map_or(0.0, |hip| hip.angles_of(hip.turn(skeleton, pose)).bend);
            Obstacle {
                shape: place(capsule),
                is_central: capsule.role.side().is_none(),
                give: smoothstep(LOW_THIGH, RAISED_THIGH, raised),
            }
        };
        let turn = self.shoulder.turn(skeleton, pose);
        // A shoulder that is past its range already goes no further.
        let range = self.shoulder_range.map(|range| {
            let angles = range.axes.angles_of(turn);
            BoundRange { min: range.min.min(angles), max: range.max.max(angles), ..*range }
        });
        let elbow = self.elbow(skeleton, pose).unwrap_or(Elbow::STIFF);
        Moment {
            probes: &self.probes,
            centres: self.probes.iter().map(|probe| place(probe.capsule).centre_at(probe.fraction)).collect(),
            obstacles: self.obstacles.iter().map(obstacle).collect(),
            elbow: Elbow { position: back * elbow.position, axis: back * elbow.axis, ..elbow },
            turn,
            range,
            weight,
            is_end_only: false,
        }
    }

    /// From the shoulder joint, in model space.
    fn elbow(&self, skeleton: &Skeleton, pose: &Posed) -> Option<Elbow> {
        let (axes, wrist) = self.elbow?;
        let upper = pose.position(axes.joint) - pose.position(self.shoulder.joint);
        let lower = pose.position(wrist) - pose.position(axes.joint);
        let own_axis = axes.parent_frame(skeleton, pose) * Vec3A::X;
        let plane = upper.try_normalize()?.cross(lower.try_normalize()?);
        // An elbow that is bent backwards still folds forwards.
        let axis = (plane + own_axis * (STRAIGHT - plane.dot(own_axis).min(0.0))).try_normalize()?;
        let bend = angle_about(axis, upper, lower);
        let (least, most) = self.elbow_range.map_or((0.0, PI), |range| (range.min.bend.max(0.0), range.max.bend));
        Some(Elbow { position: upper, axis, least_fold: (least - bend).min(0.0), most_fold: (most - bend).max(0.0) })
    }
}

struct Obstacle {
    shape: TaperedCapsule,
    /// False for a thigh, which a hand may pass on either side.
    is_central: bool,
    /// From 0 for a solid body to 1 for one that an arm passes through.
    give: f32,
}

impl Obstacle {
    /// Near the surface, the normal. Deep inside, the nearest side changes from frame to frame, so the way leans to the
    /// arm's own side, which is +Y in a shoulder's axes. An arm then goes round the body and not through it.
    fn way_out(&self, gap: Gap, clearance: f32) -> Vec3A {
        if !self.is_central {
            return gap.normal;
        }
        let depth = math::weight((clearance - gap.distance) / (clearance + self.shape.radius_at(0.5)));
        (gap.normal + Vec3A::Y * OUTWARD * depth).normalize_or_zero()
    }
}

struct Elbow {
    position: Vec3A,
    /// What it folds about.
    axis: Vec3A,
    /// How far it may go from where the clip has it, in radians.
    least_fold: f32,
    most_fold: f32,
}

impl Elbow {
    const STIFF: Self = Self { position: Vec3A::ZERO, axis: Vec3A::X, least_fold: 0.0, most_fold: 0.0 };

    /// Whether it has room to fold on in the direction of `change`.
    fn gives(&self, fold: f32, change: f32) -> bool {
        if change > 0.0 { fold < self.most_fold } else { fold > self.least_fold }
    }
}

/// An arm and the body in one frame, from the shoulder joint and in its axes.
struct Moment<'a> {
    probes: &'a [Probe<'a>],
    centres: Vec<Vec3A>,
    obstacles: Vec<Obstacle>,
    elbow: Elbow,
    /// The shoulder's.
    turn: Quat,
    range: Option<BoundRange>,
    weight: f32,
    is_end_only: bool,
}

impl Moment<'_> {
    /// The least further correction that takes the spheres out, one after another and to first order.
    fn push(&self, correction: Correction) -> Correction {
        let mut push = Correction::ZERO;
        if self.weight == 0.0 {
            return push;
        }
        let (swing, fold) = (swing_of(correction), axis_angle(self.elbow.axis, correction.w));
        for (probe, &centre) in self.probes.iter().zip(&self.centres) {
            if self.is_end_only && !probe.is_end {
                continue;
            }
            let is_above_elbow = matches!(probe.capsule.role, Role::UpperArm(_));
            let from_elbow = if is_above_elbow { Vec3A::ZERO } else { fold * (centre - self.elbow.position) };
            let centre = swing * if is_above_elbow { centre } else { self.elbow.position + from_elbow };
            for (obstacle, &clearance) in self.obstacles.iter().zip(&probe.clearances) {
                let gap = obstacle.shape.gap(centre);
                let clearance = clearance
                    - obstacle.give * (clearance + obstacle.shape.radius_at(0.0).max(obstacle.shape.radius_at(1.0)));
                if gap.distance >= clearance {
                    continue;
                }
                let way_out = obstacle.way_out(gap, clearance);
                let by_folding = way_out.dot(swing * self.elbow.axis.cross(from_elbow));
                let by_folding = if self.elbow.gives(correction.w, by_folding) { by_folding } else { 0.0 };
                let lever = centre.cross(way_out).extend(by_folding);
                let depth = (clearance - gap.distance - push.dot(lever)).max(0.0);
                let least = POOR_LEVERAGE * POOR_LEVERAGE * centre.length_squared();
                push += lever * depth / lever.length_squared().max(least);
            }
        }
        if push.is_finite() { push } else { Correction::ZERO }
    }

    /// The nearest correction that the joints allow.
    fn limited(&self, correction: Correction) -> Correction {
        let mut correction = correction.clamp_length_max(MAX_CORRECTION);
        correction.w = correction.w.max(self.elbow.least_fold).min(self.elbow.most_fold);
        let Some(range) = &self.range else { return correction };
        let angles = range.axes.angles_of(swing_of(correction) * self.turn);
        let clamped = range.clamp(angles);
        if angles.distance(clamped) > NEGLIGIBLE {
            let allowed = range.axes.turn_of(clamped) * self.turn.inverse();
            return if allowed.w < 0.0 { -allowed } else { allowed }.to_scaled_axis().extend(correction.w);
        }
        correction
    }

    /// The correction that this frame needs, whatever its neighbours do.
    fn freed(&self) -> Correction {
        let mut correction = Correction::ZERO;
        for _ in 0..FREEING_STEPS {
            let push = self.push(correction);
            if push.length() < NEGLIGIBLE {
                break;
            }
            correction = self.limited(correction + push.clamp_length_max(FREEING_STEP));
        }
        correction
    }

    /// The furthest that a sphere is from its place in another frame, over the arm's reach. That is about an angle.
    fn travel(&self, other: &Self) -> f32 {
        let reach = self.centres.iter().map(|centre| centre.length()).fold(f32::MIN_POSITIVE, f32::max);
        self.centres.iter().zip(&other.centres).map(|(ours, &theirs)| ours.distance(theirs)).fold(0.0, f32::max) / reach
    }
}

/// One for each frame.
fn corrections(moments: &[Moment]) -> Vec<Correction> {
    let is_loop = matches!(moments, [first, _, .., last] if first.travel(last) <= SEAM);
    // The last frame of a loop is its first again.
    let moments = &moments[..moments.len() - usize::from(is_loop)];
    let mut corrections: Vec<Correction> = moments.iter().map(Moment::freed).collect();
    let step_of = |index: usize| {
        let travel = moments[index].travel(&moments[index.saturating_sub(1)]);
        (RELAXING_STEP + HASTE * travel).min(FREEING_STEP)
    };
    let steps: Vec<f32> = (0..moments.len()).map(step_of).collect();
    for _ in 0..RELAXING_PASSES {
        corrections = blurred(&corrections, is_loop);
        for ((correction, moment), &step) in corrections.iter_mut().zip(moments).zip(&steps) {
            if correction.length() > NEGLIGIBLE {
                let eased = *correction * (1.0 - DECAY);
                *correction = moment.limited(eased + moment.push(eased).clamp_length_max(step));
            }
        }
    }
    for _ in 0..SOFTENING_PASSES {
        let softened = blurred(&corrections, is_loop).into_iter().zip(moments);
        corrections = softened.map(|(correction, moment)| moment.limited(correction)).collect();
    }
    if is_loop {
        corrections.push(corrections[0]);
    }
    corrections
}

/// By the binomial kernel 1, 2, 1.
fn blurred(corrections: &[Correction], is_loop: bool) -> Vec<Correction> {
    let count = corrections.len();
    let blur = |index: usize| {
        let (before, after) = if is_loop {
            ((index + count - 1) % count, (index + 1) % count)
        } else {
            (index.saturating_sub(1), (index + 1).min(count - 1))
        };
        corrections[index].midpoint(corrections[before].midpoint(corrections[after]))
    };
    (0..count).map(blur).collect()
}
