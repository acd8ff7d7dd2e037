//! Looking at a point with hips, spine, chest, neck, head and eyes.

use std::f32::consts::PI;

use glam::{Mat3A, Quat, Vec2, Vec3A, Vec4, Vec4Swizzles};
use serde::{Deserialize, Serialize};

use super::ranges::EyeRanges;
use super::settings::{Gaze, GazeExtent};
use crate::frame::{Pace, ResolvedTarget, Smoothed, angles_of, rotation_of};
use crate::model::math::{scale_rotation, smoothstep};
use crate::model::{JointId, Posed, Side, Skeleton, Torso, TorsoPart};
use crate::solve::LookAtJob;

/// From this far round, in radians, the look relaxes, and it is straight ahead again with the target right behind.
/// So a target that passes behind never makes the body change sides at once.
pub const GIVE_UP: f32 = 2.35;
const GIVE_UP_COSINE: f32 = -0.7027;
/// The eyes take this much of the head's time.
const EYES_LEAD: f32 = 0.2;
/// Indices in [`crate::features::gaze::settings::Gaze::PARTS`].
const HIPS: usize = 0;
const SPINE: usize = 1;
const CHEST: usize = 2;
const NECK: usize = 3;
const HEAD: usize = 4;
const EYES: usize = 5;
/// Lanes of [`Look::gates`].
const HEAD_GATE: usize = 0;
const TORSO_GATE: usize = 1;
const HIPS_GATE: usize = 2;

/// A rig's gaze settings, bound to its torso.
#[derive(Clone, Debug)]
pub struct GazeJob {
    /// Lowest first.
    joints: Vec<GazeJoint>,
    eye_share: f32,
    eye_limits: Vec2,
    /// Whether the eyes are turned by the face's shapes, and not by their bones.
    has_look_shapes: bool,
    /// Those of the shapes or of the bones, whichever turn the eyes.
    ranges: Option<EyeRanges>,
    left_eye: Option<JointId>,
}

#[derive(Clone, Copy, Debug)]
struct GazeJoint {
    joint: JointId,
    /// Which of [`Look::gates`] lets it take part.
    gate: usize,
    share: f32,
    /// Of yaw and pitch, in radians.
    limits: Vec2,
}

/// What all the joints of one part of the body do together.
#[derive(Default)]
struct Part {
    share: f32,
    /// Of yaw and pitch, in radians.
    limits: Vec2,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Look {
    pub pace: Pace,
    pub extent: GazeExtent,
    /// Yaw and pitch of the look in the chest's frame, times the weight; and that weight.
    look: Smoothed,
    /// The direction from the eyes to their target in model space, and the inverse of its distance.
    glance: Smoothed,
    /// How much the head, the torso and the hips take part.
    gates: Smoothed,
    /// The eyes' target in model space, which they keep while they ease away from it.
    pub target: Vec3A,
    /// How far the eyes are turned in the head, to the left and up, each from -1 to 1 of their limits.
    pub eyes: Vec2,
}

/// Its index in [`Gaze::PARTS`].
fn place_of(part: TorsoPart) -> usize {
    match part {
        TorsoPart::Spine => SPINE,
        TorsoPart::Chest => CHEST,
        TorsoPart::Neck => NECK,
        TorsoPart::Head => HEAD,
    }
}

fn gates_of(extent: GazeExtent) -> Vec4 {
    let has = |least: GazeExtent| f32::from(extent >= least);
    Vec4::new(has(GazeExtent::Head), has(GazeExtent::Torso), has(GazeExtent::Body), 0.0)
}

impl Look {
    pub fn new(settings: &Gaze) -> Self {
        Self {
            pace: Pace { seconds: settings.ease_seconds, easing: settings.easing },
            extent: settings.extent,
            look: Smoothed::default(),
            glance: Smoothed::default(),
            gates: Smoothed::at(gates_of(settings.extent)),
            target: Vec3A::ZERO,
            eyes: Vec2::ZERO,
        }
    }

    /// Takes up the look of another binding of the same character, and keeps its own settings.
    pub fn carry_on(&mut self, old: &Self) {
        *self = Self { pace: self.pace, extent: self.extent, ..*old };
    }

    pub fn weight(&self) -> f32 {
        self.look.value().z
    }

    pub fn turns_hips(&self) -> bool {
        self.weight() > 0.0 && self.gates.value().z > 0.0
    }

    pub fn has_arrived(&self) -> bool {
        self.look.has_arrived() && self.gates.has_arrived()
    }
}

/// Yaw and pitch that are continuous: yaw fades out behind and overhead, where it would flip.
fn comfortable_angles(direction: Vec3A) -> Vec2 {
    let Some(direction) = direction.try_normalize() else { return Vec2::ZERO };
    let angles = angles_of(direction);
    let level = smoothstep(0.0, 0.4, (1.0 - direction.y * direction.y).max(0.0).sqrt());
    angles * Vec2::new(smoothstep(PI, GIVE_UP, angles.x.abs()) * level, smoothstep(-1.0, GIVE_UP_COSINE, direction.z))
}

impl GazeJob {
    /// `hips` carries the legs.
    pub fn new(
        settings: &Gaze,
        skeleton: &Skeleton,
        torso: &Torso,
        hips: Option<JointId>,
        has_look_shapes: bool,
        left_eye: Option<JointId>,
    ) -> Self {
        let sound = |value: f32| if value.is_finite() { value.max(0.0) } else { 0.0 };
        let mut parts = settings.parts().map(|part| Part {
            share: sound(part.share),
            limits: Vec2::new(sound(part.max_yaw).to_radians(), sound(part.max_pitch).to_radians()),
        });
        let hips = hips.filter(|&hips| torso.joints.first().is_some_and(|lowest| skeleton.carries(hips, lowest.joint)));
        let joints = hips.map(|hips| (hips, HIPS)).into_iter();
        let joints: Vec<_> = joints.chain(torso.joints.iter().map(|link| (link.joint, place_of(link.part)))).collect();
        let count = |part: usize| match part {
            EYES => torso.eyes.len() + usize::from(has_look_shapes),
            _ => joints.iter().filter(|&&(_, joint_part)| joint_part == part).count(),
        };
        let eye_limits = parts[EYES].limits;
        // A part that the skeleton lacks hands its share to its neighbour.
        for (from, to) in [(SPINE, CHEST), (CHEST, SPINE), (SPINE, NECK), (NECK, HEAD), (EYES, HEAD)] {
            if count(from) == 0 {
                let Part { share, limits } = std::mem::take(&mut parts[from]);
                parts[to].share += share;
                parts[to].limits += if from == EYES { Vec2::ZERO } else { limits };
            }
        }
        let of_joint = |&(joint, part): &(JointId, usize)| GazeJoint {
            joint,
            gate: match part {
                HIPS => HIPS_GATE,
                SPINE | CHEST => TORSO_GATE,
                _ => HEAD_GATE,
            },
            share: parts[part].share / count(part) as f32,
            limits: parts[part].limits / count(part) as f32,
        };
        Self {
            joints: joints.iter().map(of_joint).collect(),
            eye_share: parts[EYES].share,
            eye_limits,
            has_look_shapes,
            ranges: if has_look_shapes { settings.expression_ranges.clone() } else { settings.bone_ranges.clone() },
            left_eye,
        }
    }

    /// Eases towards a target, or back to the animation.
    pub fn advance(&self, at: TorsoPose, state: &mut Look, target: Option<ResolvedTarget>, dt: f32) {
        let was_looking = state.weight() > 0.0;
        if !was_looking {
            state.gates = Smoothed::at(gates_of(state.extent));
        }
        let mut wanted = Vec4::ZERO;
        let mut has_leapt = true;
        if let Some((target, eye)) = target.zip(at.eye()) {
            let span = target.point - eye;
            wanted = comfortable_angles(at.frame().inverse() * span).extend(1.0).extend(0.0) * target.weight;
            let size = at.torso.height.max(f32::MIN_POSITIVE);
            let glance = span.normalize_or_zero().extend((size / span.length()).min(1e3));
            // However fast the chest swings under the look, that is a steady move.
            has_leapt =
                state.glance.leaps_to(glance, dt) || state.look.leaps_to(state.look.target().with_z(wanted.z), dt);
            let lead = 1.0 + (EYES_LEAD - 1.0) * state.gates.value().x;
            let pace = Pace { seconds: if was_looking { state.pace.seconds * lead } else { 0.0 }, ..state.pace };
            let glance = state.glance.step(glance, pace, dt);
            state.target = eye + Vec3A::from_vec4(glance).normalize_or_zero() * (size / glance.w.max(1e-6));
        } else if !was_looking {
            return;
        }
        let gates = gates_of(state.extent);
        if state.gates.value() != gates && state.gates.step(gates, state.pace, dt).abs_diff_eq(gates, 1e-5) {
            state.gates = Smoothed::at(gates);
        }
        if state.look.follow(wanted, has_leapt, state.pace, dt).z < 1e-5 && wanted.z == 0.0 {
            state.look = Smoothed::default();
            state.eyes = Vec2::ZERO;
        }
    }

    /// Turns everything but the eyes. The legs go with the hips.
    pub fn turn_body(&self, torso: &Torso, skeleton: &Skeleton, pose: &mut Posed, state: &Look) {
        let gates = state.gates.value();
        let takes_part = state.weight() > 0.0 && gates.x > 0.0;
        if !takes_part {
            return;
        }
        let Some(head) = self.joints.last() else { return };
        let frame = TorsoPose { torso, skeleton, pose }.frame();
        let animated = comfortable_angles((frame.inverse() * torso.axes(skeleton, pose, head.joint)) * Vec3A::Z);
        let taking_part = || self.joints.iter().filter(|link| link.share > 0.0 && gates[link.gate] > 0.0);
        let total = self.eye_share + taking_part().map(|link| link.share * gates.with_x(1.0)[link.gate]).sum::<f32>();
        let turn = (state.look.value().xy() - animated * state.weight()) / total.max(f32::MIN_POSITIVE);
        let from_animated = (frame * rotation_of(animated)).inverse();
        let mut owed = Vec2::ZERO;
        let mut done = Vec2::ZERO;
        let mut carried = Quat::IDENTITY;
        // The torso bends forwards and back, which does nothing for a look to the side: it would only bow.
        let ahead = Vec2::new(1.0, state.look.value().x.cos().max(0.0));
        for link in taking_part() {
            // What a joint's limit refuses passes to the joints above it that take part in the look.
            owed += turn * (link.share * gates[link.gate]);
            let part = owed.clamp(-link.limits * gates[link.gate], link.limits * gates[link.gate]);
            let part = if link.gate != HEAD_GATE { part * ahead } else { part };
            owed -= part;
            done += part;
            let total = frame * rotation_of(animated + done) * from_animated;
            let added = carried.inverse() * total;
            pose.turn_later(skeleton, link.joint, added);
            for collar in torso.collars.iter().filter(|collar| collar.neck == link.joint) {
                pose.turn_later(skeleton, collar.joint, added.inverse());
            }
            carried = total;
        }
        pose.refresh_each(skeleton, taking_part().map(|link| link.joint));
    }

    /// Turns each eye to the target, within its limits.
    pub fn turn_eyes(&self, torso: &Torso, skeleton: &Skeleton, pose: &mut Posed, state: &mut Look) {
        let has_eyes = self.has_look_shapes || !torso.eyes.is_empty();
        let is_looking = has_eyes && state.weight() > 0.0;
        if !is_looking {
            return;
        }
        let Some(head) = self.joints.last() else { return };
        let frame = torso.axes(skeleton, pose, head.joint);
        let weight = state.weight().min(1.0);
        let towards = |from: Vec3A| comfortable_angles(frame.inverse() * (state.target - from));
        let origin = match self.ranges.as_ref().and_then(|ranges| ranges.origin) {
            Some(offset) => {
                Some(pose.position(head.joint) + pose.turn_from_rest(skeleton, head.joint) * Vec3A::from(offset))
            }
            None => TorsoPose { torso, skeleton, pose }.eye(),
        };
        let is_shared = self.has_look_shapes || self.ranges.is_some();
        let look = origin.filter(|_| is_shared).map_or(Vec2::ZERO, towards);
        if self.has_look_shapes {
            let limits = self.eye_limits;
            state.eyes = match &self.ranges {
                Some(ranges) => ranges.weights(look) * weight,
                None => look.clamp(-limits, limits) * weight / limits.max(Vec2::splat(1e-6)),
            };
            return;
        }
        for &eye in &torso.eyes {
            let axes = Mat3A::from_quat(torso.axes(skeleton, pose, eye));
            let angles = match &self.ranges {
                Some(ranges) => {
                    let side = if Some(eye) == self.left_eye { Side::Left } else { Side::Right };
                    ranges.turn_of_bone(look, side)
                }
                None => towards(pose.position(eye)),
            };
            let wanted = frame * rotation_of(angles.clamp(-self.eye_limits, self.eye_limits));
            let look_at =
                LookAtJob { forward: axes.z_axis, up: axes.y_axis, towards: wanted * Vec3A::Z, pole: frame * Vec3A::Y };
            pose.turn(skeleton, eye, scale_rotation(look_at.solve(), weight));
        }
    }
}

/// A torso in a pose.
#[derive(Clone, Copy)]
pub struct TorsoPose<'a> {
    pub torso: &'a Torso,
    pub skeleton: &'a Skeleton,
    pub pose: &'a Posed,
}

impl TorsoPose<'_> {
    /// The chest's axes, in which a look's angles are measured.
    fn frame(&self) -> Quat {
        let base = self.torso.chest().or_else(|| self.skeleton.parent(self.torso.joints.first()?.joint));
        base.map_or(self.torso.frame, |joint| self.torso.axes(self.skeleton, self.pose, joint))
    }

    /// The point that it looks from. `None` with no head.
    pub fn eye(&self) -> Option<Vec3A> {
        let head = self.torso.joints.last()?.joint;
        let eyes = &self.torso.eyes;
        let sum = eyes.iter().map(|&eye| self.pose.position(eye)).sum::<Vec3A>();
        Some(if eyes.is_empty() { self.pose.position(head) } else { sum / eyes.len() as f32 })
    }
}
