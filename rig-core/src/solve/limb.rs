//! A limb, and the one solve that takes it to the goal that the IK steps have agreed on.

use std::f32::consts::PI;

use glam::{Quat, Vec3A};
use serde::{Deserialize, Serialize};

use super::chain::is_twist_name;
use super::fabrik::{MAX_CHAIN, fabrik};
use super::two_bone::{Bend, TwoBone};
use crate::model::math::{
    along_segment, angle_about, angle_of, axis_angle, clamp_angle, inverse, reject, rotation_arc, scale_rotation,
    smoothstep, turn_between, twist_about,
};
use crate::model::{JointId, Posed, Skeleton};

/// How far a joint above the last two may swing. A collar bone that goes further reads as dislocated.
const LEAD_LIMIT: f32 = 35.0 * PI / 180.0;
/// An end that is this many of its limb's lengths from its target has arrived.
const SOLVED_GAP: f32 = 1e-4;

/// Joints that bend, and the bone that they place. Bones between them stay rigid.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Limb {
    /// From the body outwards: from two to `MAX_CHAIN`.
    pub joints: Vec<JointId>,
    pub end: JointId,
    /// The end is not under the last joint, as a foot that is an IK control is not. It is moved along with it.
    pub detached: bool,
    /// Bones along the last segment.
    pub twists: Vec<TwistBone>,
    /// The way that the middle joint goes when the limb folds, in the upper bone's own space.
    fold: Vec3A,
    /// Of the last two bones, at rest.
    pub length: f32,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct TwistBone {
    pub joint: JointId,
    /// How far along the last segment it lies, from 0 to 1.
    pub fraction: f32,
}

/// The last two bending joints of a limb.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hinge {
    pub upper: JointId,
    pub lower: JointId,
}

/// Shoulder, elbow and hand, or hip, knee and foot.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct LimbPoints {
    pub root: Vec3A,
    pub mid: Vec3A,
    pub end: Vec3A,
}

impl LimbPoints {
    #[inline]
    pub fn map(self, mut change: impl FnMut(Vec3A) -> Vec3A) -> Self {
        Self { root: change(self.root), mid: change(self.mid), end: change(self.end) }
    }

    /// From the body outwards.
    #[inline]
    pub fn to_array(self) -> [Vec3A; 3] {
        [self.root, self.mid, self.end]
    }
}

/// Where a limb's end should be, and how the limb should get it there.
#[derive(Clone, Copy, Debug)]
pub struct Goal {
    pub position: Vec3A,
    /// The end's rotation from rest, in model space. `None` lets it ride on the last bone.
    pub turn: Option<Quat>,
    /// See [`TwoBone::swivel`].
    pub swivel: Quat,
    /// From 0, only the last two joints bend, to 1, the whole chain shares the work.
    pub sharing: f32,
}

impl Goal {
    pub fn at(position: Vec3A, turn: Option<Quat>) -> Self {
        Self { position, turn, swivel: Quat::IDENTITY, sharing: 0.0 }
    }
}

impl Limb {
    /// `usual_fold` is the way that such a limb bends, for one that is straight at rest.
    pub fn new(skeleton: &Skeleton, joints: Vec<JointId>, end: JointId, usual_fold: Vec3A) -> Self {
        let [upper, lower] = [joints[joints.len() - 2], joints[joints.len() - 1]];
        let [root, middle, tip] = [upper, lower, end].map(|joint| skeleton.position(joint));
        let length = root.distance(middle) + middle.distance(tip);
        let bend = reject(middle - root, (tip - root).normalize_or_zero());
        let on_segment = |joint: JointId| {
            let (fraction, distance) = along_segment(middle, tip, skeleton.position(joint));
            let is_twist = (0.15..1.05).contains(&fraction) && distance < 0.1 * middle.distance(tip);
            // A bone at the very end that carries nothing is a tip marker, or a sibling palm bone with fingers.
            let is_marker = fraction > 0.95 && !is_twist_name(skeleton.name(joint));
            (is_twist && !is_marker && !skeleton.carries(end, joint))
                .then_some(TwistBone { joint, fraction: fraction.min(1.0) })
        };
        // A clear bend at rest outweighs the usual direction; a slight one is modelling noise.
        let fold = bend * (bend.length() / (0.1 * length).powi(2).max(f32::MIN_POSITIVE)) + usual_fold;
        let mut limb = Self {
            detached: !skeleton.carries(lower, end),
            twists: skeleton.descendants(lower).filter_map(on_segment).collect(),
            fold,
            joints,
            end,
            length,
        };
        limb.set_fold(skeleton, fold);
        limb
    }

    /// The way that it folds, in model space at rest.
    pub fn fold(&self, skeleton: &Skeleton) -> Vec3A {
        skeleton.rest_model()[self.hinge().upper].transform_vector3a(self.fold)
    }

    pub fn set_fold(&mut self, skeleton: &Skeleton, fold: Vec3A) {
        self.fold =
            inverse(&skeleton.rest_model()[self.hinge().upper]).map_or(fold, |inside| inside.transform_vector3a(fold));
    }

    pub fn hinge(&self) -> Hinge {
        Hinge { upper: self.joints[self.joints.len() - 2], lower: self.joints[self.joints.len() - 1] }
    }

    /// Shoulder, elbow and hand in a pose.
    pub fn points(&self, pose: &Posed) -> LimbPoints {
        let Hinge { upper, lower } = self.hinge();
        LimbPoints { root: pose.position(upper), mid: pose.position(lower), end: pose.position(self.end) }
    }

    /// The length of the last two bones in a pose.
    pub fn reach(&self, pose: &Posed) -> f32 {
        let LimbPoints { root, mid, end } = self.points(pose);
        (root.distance(mid) + mid.distance(end)).max(f32::MIN_POSITIVE)
    }

    /// How straight the limb is in a pose, from 0 to 1.
    pub fn extension(&self, pose: &Posed) -> f32 {
        let LimbPoints { root, end, .. } = self.points(pose);
        (root.distance(end) / self.reach(pose)).min(1.0)
    }

    /// How much of the limb's length it takes to reach a point, with the joints above helping by `sharing`.
    #[inline]
    pub fn demand(&self, pose: &Posed, target: Vec3A, sharing: f32) -> f32 {
        let root =
            if sharing > 0.0 { self.helped_root(pose, target, sharing) } else { pose.position(self.hinge().upper) };
        root.distance(target) / self.reach(pose)
    }

    /// Where the shoulder can get to, on its way to a point.
    fn helped_root(&self, pose: &Posed, target: Vec3A, sharing: f32) -> Vec3A {
        let mut points = self.chain_points(pose);
        let count = self.joints.len();
        for lead in 0..count - 2 {
            let swing = rotation_arc(points[count - 2] - points[lead], target - points[lead]);
            carry(&mut points[lead..=count], clamp_angle(swing, LEAD_LIMIT * sharing));
        }
        points[count - 2]
    }

    fn chain_points(&self, pose: &Posed) -> [Vec3A; MAX_CHAIN + 1] {
        std::array::from_fn(|index| pose.position(*self.joints.get(index).unwrap_or(&self.end)))
    }

    /// Bends the limb to a goal, and returns how far short its end stays.
    pub fn solve(&self, skeleton: &Skeleton, pose: &mut Posed, goal: &Goal) -> f32 {
        if !goal.position.is_finite() {
            return 0.0;
        }
        let lower = self.hinge().lower;
        let mut goal = *goal;
        let mut tip = pose.position(self.end);
        let is_plain = self.is_plain();
        // One pass is exact unless a bone is scaled unevenly, when turning it also shears what it carries.
        for _ in 0..4 {
            let before = pose.model[lower];
            let change = |turn: Quat| turn * pose.turn_from_rest(skeleton, self.end).inverse();
            let change = goal.turn.filter(|_| is_plain).map(change);
            self.bend(skeleton, pose, &goal, change);
            if self.detached {
                let carried = pose.model[lower].transform_point3a(before.inverse().transform_point3a(tip));
                if carried.is_finite() {
                    pose.move_to(skeleton, self.end, carried);
                }
                if goal.turn.is_none() {
                    pose.turn(skeleton, self.end, turn_between(&before, &pose.model[lower]));
                }
            }
            tip = pose.position(self.end);
            if self.is_solved(pose, goal.position) {
                break;
            }
            goal = Goal::at(goal.position, goal.turn);
        }
        if !is_plain && let Some(turn) = goal.turn {
            self.turn_end(skeleton, pose, turn);
        }
        pose.position(self.end).distance(goal.position)
    }

    /// The same for an end that is to stay turned as it is, which most often needs no turn from rest worked out.
    pub fn solve_keeping_turn(&self, skeleton: &Skeleton, pose: &mut Posed, goal: &Goal) {
        let before = pose.model[self.end];
        let mut left = *goal;
        if self.is_plain() && goal.position.is_finite() {
            self.bend(skeleton, pose, goal, Some(Quat::IDENTITY));
            if self.is_solved(pose, goal.position) {
                return;
            }
            left = Goal::at(goal.position, None);
        }
        self.solve(skeleton, pose, &Goal { turn: Some(skeleton.turn_from_rest(self.end, &before)), ..left });
    }

    /// An end that shares its turn with no other bone is turned along with the bend.
    fn is_plain(&self) -> bool {
        !self.detached && self.twists.is_empty()
    }

    /// Whether the end is at a point, or as near as the limb's length lets it get.
    #[inline]
    fn is_solved(&self, pose: &Posed, target: Vec3A) -> bool {
        let short = || (pose.position(self.hinge().upper).distance(target) - self.reach(pose)).max(0.0);
        let excess = pose.position(self.end).distance(target) - SOLVED_GAP * self.length;
        excess < 0.0 || excess < short()
    }

    /// `end_change` is the model-space rotation from how the end is to how it is to be.
    fn bend(&self, skeleton: &Skeleton, pose: &mut Posed, goal: &Goal, end_change: Option<Quat>) {
        let Hinge { upper, lower } = self.hinge();
        let fold = pose.model[upper].transform_vector3a(self.fold);
        let mut job = TwoBone { points: self.points(pose), target: goal.position, fold, swivel: goal.swivel };
        let carried = (goal.sharing > 0.0).then(|| self.lead(skeleton, pose, goal, &mut job));
        let Bend { upper: mut swing, lower: mut total } = job.solve();
        let mut fold = swing.inverse() * total;
        if let Some(carried) = carried {
            swing = carried.inverse() * swing * carried;
            fold = carried.inverse() * fold * carried;
            total *= carried;
        }
        pose.turn_later(skeleton, upper, swing);
        pose.turn_later(skeleton, lower, fold);
        if let Some(change) = end_change {
            pose.turn_later(skeleton, self.end, total.inverse() * change);
        }
        pose.refresh(skeleton, if carried.is_some() { self.joints[0] } else { upper });
    }

    /// Swings the joints above the last two, and leaves `job` what is still to do. Returns the rotation that they have
    /// given to everything below them.
    #[inline(never)]
    fn lead(&self, skeleton: &Skeleton, pose: &mut Posed, goal: &Goal, job: &mut TwoBone) -> Quat {
        let count = self.joints.len();
        let before = self.chain_points(pose);
        let mut points = before;
        let mut carried = Quat::IDENTITY;
        let mut dragged = before;
        fabrik(&mut dragged[..=count], goal.position);
        let reach = self.reach(pose);
        for lead in 0..count - 2 {
            let swing = rotation_arc(points[lead + 1] - points[lead], dragged[lead + 1] - dragged[lead]);
            // A bone that FABRIK turns right round could have gone either way, so it is left where it is.
            let sure = smoothstep(PI, 0.5 * PI, angle_of(swing));
            let swing = scale_rotation(clamp_angle(swing, LEAD_LIMIT), goal.sharing * sure);
            let arm = points[count - 2] - points[lead];
            let swing = lean(arm, goal.position - points[lead], swing, reach, LEAD_LIMIT * goal.sharing);
            carry(&mut points[lead..=count], swing);
            pose.turn_later(skeleton, self.joints[lead], carried.inverse() * swing * carried);
            carried = swing * carried;
        }
        // FABRIK's own elbow: the limb's swing to the dragged line, and its roll about that line.
        let line = |points: &[Vec3A]| (points[count] - points[count - 2], points[count - 1] - points[count - 2]);
        let ((old_line, old_upper), (new_line, new_upper)) = (line(&before), line(&dragged));
        let line_swing = rotation_arc(old_line, new_line);
        let axis = new_line.normalize_or_zero();
        let bent = reject(old_upper, old_line.normalize_or_zero()).length() / reach;
        // Its sine, since FABRIK can throw the elbow to the far side, where the angle itself would wrap round.
        let roll = angle_about(axis, line_swing * old_upper, new_upper).sin()
            * smoothstep(0.0, 0.1, bent.min(reject(new_upper, axis).length() / reach));
        let swivel = axis_angle(axis, roll) * line_swing;

        job.points = LimbPoints { root: points[count - 2], mid: points[count - 1], end: points[count] };
        job.fold = carried * job.fold;
        job.swivel = scale_rotation(swivel * goal.swivel.inverse(), goal.sharing) * goal.swivel * carried.inverse();
        carried
    }

    /// Gives the end a rotation from rest, and shares the twist of the change with the bones along the last segment.
    pub fn turn_end(&self, skeleton: &Skeleton, pose: &mut Posed, turn: Quat) {
        let change = |pose: &Posed| turn * pose.turn_from_rest(skeleton, self.end).inverse();
        let LimbPoints { mid, end, .. } = self.points(pose);
        let twist = twist_about((end - mid).normalize_or_zero(), change(pose));
        let twists: &[TwistBone] = if self.detached { &[] } else { &self.twists };
        for (index, &TwistBone { joint, fraction }) in twists.iter().enumerate() {
            let mut above = twists[..index].iter().rev().filter(|other| skeleton.carries(other.joint, joint));
            let inherited = above.next().map_or(0.0, |other| other.fraction);
            // About the line to the end, so that a twist bone that carries the hand does not move it.
            let axis = if skeleton.carries(joint, self.end) { end - pose.position(joint) } else { end - mid };
            let axis = axis.try_normalize().unwrap_or((end - mid).normalize_or(Vec3A::X));
            pose.turn(skeleton, joint, axis_angle(axis, twist * (fraction - inherited)));
        }
        pose.turn(skeleton, self.end, change(pose));
    }
}

/// Turns points about the first of them.
fn carry(points: &mut [Vec3A], rotation: Quat) {
    let pivot = points[0];
    points.iter_mut().for_each(|point| *point = pivot + rotation * (*point - pivot));
}

/// Adds to the swing of a leading joint until the shoulder, at `arm` from it, has the target within `reach`. FABRIK
/// alone gets there too slowly on a chain that is nearly straight.
fn lean(arm: Vec3A, target: Vec3A, swing: Quat, reach: f32, limit: f32) -> Quat {
    let (a, d) = (arm.length(), target.length());
    let allowed = ((a * a + d * d - reach * reach) / (2.0 * a * d).max(f32::MIN_POSITIVE)).clamp(-1.0, 1.0).acos();
    let within = |swing: Quat| {
        let rest = rotation_arc(swing * arm, target);
        clamp_angle(rest, (angle_of(rest) - allowed).max(0.0)) * swing
    };
    let leaned = within(swing);
    let over = angle_of(leaned) / limit.max(f32::MIN_POSITIVE);
    if over <= 1.0 {
        return leaned;
    }
    // At its limit the joint spends all its swing on the straight way to the target.
    let direct = clamp_angle(within(Quat::IDENTITY), limit);
    let capped = clamp_angle(leaned, limit);
    scale_rotation(direct * capped.inverse(), smoothstep(1.0, 1.02, over)) * capped
}
