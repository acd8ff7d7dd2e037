//! Poses the body by one moment's offsets.
//!
//! Bones are turned first. The back then bends, by cyclic coordinate descent, for the head and for a hand that is out of
//! reach. The hips give way to the limbs that must stay, and last each limb is solved by two-bone IK. No joint goes further
//! past its range than the clip has it, unless a planted or pinned limb needs that.

use std::sync::Arc;

use glam::{Affine3A, Quat, Vec3A};
use rigsmith_core::internal::body::{BoundBody, BoundRange};
use rigsmith_core::internal::document::{CorrectionKey, Keys};
use rigsmith_core::internal::math::{angle_of, axis_angle, inverse, rotation_arc, smoothstep, turn_between};
use rigsmith_core::internal::model::{Humanoid, JointId, Posed, Role, SIDES, Skeleton};
use rigsmith_core::internal::solve::{Goal, Limb, LimbPoints, soften};

use super::layer::{Offset, Offsets};
use super::parts::{BodyLimb, Target};
use crate::project::{Model, Project};
use crate::retarget::{Figure, Follower, move_part, riders, turn_part};

/// In lengths of the limb over the height of an ankle: a hand or a foot lower than the first is planted, and one higher
/// than the second goes along with the body.
const PLANTED: f32 = 0.12;
const LIFTED: f32 = 0.35;
/// Past this share of its length a limb is helped by the body, so that it never snaps straight.
const EASY_REACH: f32 = 0.97;
const BACK: [Role; 3] = [Role::Spine, Role::Chest, Role::UpperChest];
const BACK_AND_NECK: [Role; 4] = [Role::Spine, Role::Chest, Role::UpperChest, Role::Neck];
const BENDING_PASSES: usize = 3;
const GIVING_PASSES: usize = 8;
/// An angle in radians, or a length over the body's size, that is rounding.
const NEGLIGIBLE: f32 = 1e-5;

/// A character's body, ready to be corrected.
pub struct Corrector {
    model: Arc<Model>,
    roles: Humanoid,
    keys: Keys,
    body: BoundBody,
    /// From +X left, +Y up and +Z forward to model space.
    pub frame: Quat,
    size: f32,
    /// Along up, at rest.
    ankle_height: f32,
    limbs: Vec<(BodyLimb, Limb)>,
    riders: Vec<Follower>,
}

/// Where a limb's end is to be.
struct EndGoal<'a> {
    which: BodyLimb,
    limb: &'a Limb,
    position: Vec3A,
    /// From rest.
    turn: Quat,
    /// How firmly it is planted or pinned, from 0 to 1.
    firmness: f32,
    /// The longest that the limb is to get.
    reach: f32,
}

impl Corrector {
    pub fn new(project: &Project) -> Self {
        let (skeleton, roles) = (project.skeleton(), project.roles());
        let frame = roles.body_frame(skeleton);
        let limb = |which: BodyLimb| {
            let [upper, lower, end] = which.roles().map(|role| roles.get(role));
            let fold = frame * if matches!(which, BodyLimb::Leg(_)) { Vec3A::Z } else { Vec3A::NEG_Z };
            let limb = Limb::new(skeleton, vec![upper?, lower?], end?, fold);
            (limb.length > 0.0 && skeleton.carries(upper?, lower?)).then_some((which, limb))
        };
        let height = |joint: JointId| skeleton.position(joint).dot(frame * Vec3A::Y);
        Self {
            model: project.model.clone(),
            keys: project.keys.clone(),
            body: BoundBody::new(&project.rig.body, skeleton, &roles),
            size: project.body_size(),
            ankle_height: roles.present(SIDES.map(Role::Foot)).into_iter().map(height).reduce(f32::min).unwrap_or(0.0),
            limbs: BodyLimb::all().filter_map(limb).collect(),
            riders: riders(Figure { character: project.character(), roles: &roles }),
            frame,
            roles,
        }
    }

    pub fn figure(&self) -> Figure<'_> {
        Figure { character: &self.model.character, roles: &self.roles }
    }

    pub fn skeleton(&self) -> &Skeleton {
        &self.model.character.skeleton
    }

    /// The joint of a bone key, or of a name that was typed into the file.
    pub fn joint(&self, key: &str) -> Option<JointId> {
        self.keys.joint(key).or_else(|| self.skeleton().find(key))
    }

    pub fn limb(&self, which: BodyLimb) -> Option<&Limb> {
        self.limbs.iter().find(|(known, _)| *known == which).map(|(_, limb)| limb)
    }

    /// `None` if the character has no such part.
    pub fn joint_of(&self, target: Target) -> Option<JointId> {
        match target {
            Target::Pose => self.skeleton().joints().next(),
            Target::Hips => self.roles.get(Role::Hips),
            Target::Head => self.roles.get(Role::Head),
            Target::End(which) => self.limb(which).map(|limb| limb.end),
            Target::Middle(which) => self.limb(which).map(|limb| limb.hinge().lower),
            Target::Bone(joint) => Some(joint),
        }
    }

    pub fn target_of(&self, key: &CorrectionKey) -> Option<Target> {
        let target = Target::of_part(key.part).or_else(|| Some(Target::Bone(self.joint(key.bone.as_ref()?)?)))?;
        self.joint_of(target).and(Some(target))
    }

    /// What a turn of this joint is keyed on.
    pub fn target_turning(&self, joint: JointId) -> Target {
        let is_it = |&target: &Target| !matches!(target, Target::Middle(_)) && self.joint_of(target) == Some(joint);
        Target::handles().find(is_it).unwrap_or(Target::Bone(joint))
    }

    /// From the axes of a key's move to model space, in a pose.
    pub(super) fn shift_axes(&self, target: Target, pose: &Posed) -> Quat {
        match (target, self.roles.get(Role::Hips)) {
            (Target::Head | Target::End(BodyLimb::Arm(_)), Some(hips)) => self.turn_of(pose, hips) * self.frame,
            _ => self.frame,
        }
    }

    pub(super) fn turn_of(&self, pose: &Posed, joint: JointId) -> Quat {
        pose.turn_from_rest(self.skeleton(), joint)
    }

    /// A turn from rest with an offset's turn added.
    fn turned(&self, turn: Quat, offset: Offset) -> Quat {
        turn * Quat::from_scaled_axis((self.frame * offset.turn).into())
    }

    pub(super) fn apply(&self, pose: &mut Posed, offsets: &Offsets) {
        if offsets.parts.is_empty() && offsets.pins.is_empty() {
            return;
        }
        let base = pose.clone();
        self.turn_bones(pose, &base, offsets);
        self.place_head(pose, &base, offsets.of(Target::Head));
        let goals: Vec<EndGoal> =
            self.limbs.iter().map(|(which, limb)| self.goal(*which, limb, pose, &base, offsets)).collect();
        let unhelped = pose.clone();
        self.help_limbs(pose, &base, &goals, offsets);
        for goal in goals {
            self.solve_limb(pose, &base, &unhelped, &goal, offsets);
        }
        self.carry_riders(pose, &base);
    }

    fn turn_bones(&self, pose: &mut Posed, base: &Posed, offsets: &Offsets) {
        for (&target, &offset) in &offsets.parts {
            let (Target::Hips | Target::Bone(_), Some(joint)) = (target, self.joint_of(target)) else { continue };
            let now = self.turn_of(pose, joint);
            let rotation = self.turned(now, offset) * now.inverse();
            match self.roles.role_of(joint) {
                Some(role) => {
                    turn_part(self.figure(), pose, role, rotation);
                    self.limit(pose, base, role, 1.0);
                }
                None => pose.turn(self.skeleton(), joint, rotation),
            }
        }
        self.shift_hips(pose, self.frame * offsets.of(Target::Hips).shift);
    }

    /// The back bends to take the head there, and the hips make up the rest. The head looks where it did, and turns.
    fn place_head(&self, pose: &mut Posed, base: &Posed, offset: Offset) {
        let Some(head) = self.roles.get(Role::Head) else { return };
        if offset.shift == Vec3A::ZERO && offset.turn == Vec3A::ZERO {
            return;
        }
        let turn = self.turned(self.turn_of(pose, head), offset);
        if offset.shift != Vec3A::ZERO {
            let place = pose.position(head) + self.shift_axes(Target::Head, base) * offset.shift;
            self.bend(pose, base, &BACK_AND_NECK, head, place);
            self.shift_hips(pose, place - pose.position(head));
        }
        turn_part(self.figure(), pose, Role::Head, turn * self.turn_of(pose, head).inverse());
        self.limit(pose, base, Role::Head, 1.0);
    }

    /// From 1, for a limb whose end is on the floor, to 0.
    pub fn plantedness(&self, limb: &Limb, pose: &Posed) -> f32 {
        let lift = (pose.position(limb.end).dot(self.frame * Vec3A::Y) - self.ankle_height) / limb.length;
        smoothstep(LIFTED, PLANTED, lift)
    }

    fn goal<'a>(&self, which: BodyLimb, limb: &'a Limb, pose: &Posed, base: &Posed, offsets: &Offsets) -> EndGoal<'a> {
        let end = limb.end;
        let mut firmness = self.plantedness(limb, base);
        let offset = offsets.of(Target::End(which));
        let mut position = pose.position(end).lerp(base.position(end), firmness)
            + self.shift_axes(Target::End(which), base) * offset.shift;
        let mut turn = self.turned(self.turn_of(pose, end).slerp(self.turn_of(base, end), firmness), offset);
        for pin in offsets.pins.iter().filter(|pin| pin.limb == which) {
            position = position.lerp(pin.frame.position(end) + self.frame * pin.offset.shift, pin.weight);
            turn = turn.slerp(self.turned(self.turn_of(pin.frame, end), pin.offset), pin.weight);
            firmness = firmness.max(pin.weight);
        }
        let length = limb.reach(pose);
        let needed = limb.points(pose).root.distance(position) / length;
        let easy = EASY_REACH.max(limb.extension(base)).max(limb.extension(pose));
        EndGoal { which, limb, position, turn, firmness, reach: length * soften(needed, easy).clamp(easy, 1.0) }
    }

    /// Brings each limb's root within reach of its goal.
    fn help_limbs(&self, pose: &mut Posed, base: &Posed, goals: &[EndGoal], offsets: &Offsets) {
        let lack = |pose: &Posed, goal: &EndGoal| {
            let (way, distance) = (goal.position - goal.limb.points(pose).root).normalize_and_length();
            (distance > goal.reach + NEGLIGIBLE * self.size).then(|| way * (distance - goal.reach))
        };
        let is_moved = |goal: &EndGoal| offsets.of(Target::End(goal.which)).shift != Vec3A::ZERO;
        let mut asking: Vec<&EndGoal> = goals.iter().filter(|goal| goal.firmness > 0.0 || is_moved(goal)).collect();
        for goal in asking.iter().filter(|goal| matches!(goal.which, BodyLimb::Arm(_))) {
            if let Some(lack) = lack(pose, goal) {
                let shoulder = goal.limb.hinge().upper;
                self.bend(pose, base, &BACK, shoulder, pose.position(shoulder) + lack);
            }
        }
        // A limb that is being moved gives way to one that stays.
        asking.sort_by_key(|goal| !is_moved(goal));
        for pass in 0..GIVING_PASSES {
            for goal in &asking {
                let share = match (is_moved(goal), goal.which) {
                    (true, _) if pass >= GIVING_PASSES / 2 => 0.0,
                    (true, BodyLimb::Leg(_)) => 1.0,
                    _ => goal.firmness,
                };
                self.shift_hips(pose, lack(pose, goal).unwrap_or_default() * share);
            }
        }
    }

    /// `unhelped` is the pose that the goal was set in.
    fn solve_limb(&self, pose: &mut Posed, base: &Posed, unhelped: &Posed, goal: &EndGoal, offsets: &Offsets) {
        let EndGoal { which, limb, firmness, .. } = *goal;
        let LimbPoints { root, end, .. } = limb.points(pose);
        let (mut position, mut turn) = (goal.position, goal.turn);
        // A free limb rides on the body as that helps the others.
        if offsets.of(Target::End(which)).shift == Vec3A::ZERO {
            position += (end - unhelped.position(limb.end)) * (1.0 - firmness);
            let carried = turn_between(&unhelped.model[limb.end], &pose.model[limb.end]);
            turn = Quat::IDENTITY.slerp(carried, 1.0 - firmness) * turn;
        }
        let position = root + (position - root).clamp_length_max(goal.reach.max(root.distance(end)));
        let swivel = offsets.of(Target::Middle(which)).swivel;
        let is_turned = angle_of(turn * self.turn_of(pose, limb.end).inverse()) > NEGLIGIBLE;
        if position.distance(end) < NEGLIGIBLE * self.size && swivel == 0.0 && !is_turned {
            return;
        }
        let swivel = axis_angle((end - root).normalize_or_zero(), swivel);
        limb.solve(self.skeleton(), pose, &Goal { swivel, ..Goal::at(position, Some(turn)) });
        for role in which.roles() {
            self.limit(pose, base, role, 1.0 - firmness);
        }
    }

    /// Shares the turn that takes a joint towards a place among the joints of a chain.
    fn bend(&self, pose: &mut Posed, base: &Posed, chain: &[Role], joint: JointId, place: Vec3A) {
        let chain: Vec<(Role, JointId)> =
            chain.iter().filter_map(|&role| Some((role, self.roles.get(role)?))).collect();
        for _ in 0..BENDING_PASSES {
            for (index, &(role, pivot)) in chain.iter().enumerate() {
                let pivot = pose.position(pivot);
                // A joint near the one that is moved would turn far and do little.
                let lever = pose.position(joint) - pivot;
                let longest = pose.position(joint).distance(pose.position(chain[0].1)).max(f32::MIN_POSITIVE);
                let share = (lever.length() / longest).min(1.0) / (chain.len() - index) as f32;
                turn_part(self.figure(), pose, role, Quat::IDENTITY.slerp(rotation_arc(lever, place - pivot), share));
                self.limit(pose, base, role, 1.0);
            }
        }
    }

    fn shift_hips(&self, pose: &mut Posed, shift: Vec3A) {
        if shift != Vec3A::ZERO {
            move_part(self.figure(), pose, Role::Hips, shift);
        }
    }

    /// Takes a joint this share of the way back into its range, or to as far out of it as the clip has it.
    fn limit(&self, pose: &mut Posed, base: &Posed, role: Role, share: f32) {
        let Some(range) = self.body.range(role) else { return };
        let skeleton = self.skeleton();
        let in_clip = range.angles(skeleton, base);
        let range = BoundRange { min: range.min.min(in_clip), max: range.max.max(in_clip), ..*range };
        let turn = range.axes.turn(skeleton, pose);
        let angles = range.axes.angles_of(turn);
        if share > 0.0 && angles.distance(range.clamp(angles)) > NEGLIGIBLE {
            let axes = range.axes.parent_frame(skeleton, pose);
            let back = axes * range.axes.turn_of(range.clamp(angles)) * (axes * turn).inverse();
            turn_part(self.figure(), pose, role, Quat::IDENTITY.slerp(back, share));
        }
    }

    fn carry_riders(&self, pose: &mut Posed, base: &Posed) {
        for &Follower { joint, leader, .. } in &self.riders {
            let Some(back) = inverse(&base.model[leader]) else { continue };
            let matrix: Affine3A = pose.model[leader] * back * base.model[joint];
            if pose.model[leader] != base.model[leader] {
                pose.turn(self.skeleton(), joint, turn_between(&pose.model[joint], &matrix));
                pose.move_to(self.skeleton(), joint, matrix.translation);
            }
        }
    }
}
