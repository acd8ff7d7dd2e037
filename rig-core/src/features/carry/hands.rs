//! Both hands of a carry as one rigid thing with the prop, placed by the leading wrist.

use glam::Vec3A;

use super::arm::{ArmPose, CarryArm};
use super::bind::{BoundCarry, Lifts, SecondHand};
use super::obstacles::{Obstacles, Rod};
use crate::frame::EndTarget;
use crate::model::{Posed, Skeleton};

/// How often the prop is moved to get out of the body. Each move is by its depth, which is continuous in the pose,
/// where the way to the nearest surface is not.
const PUSHES: usize = 3;
/// A depth that is not worth another move, in lengths of the arm.
const SHALLOW: f32 = 2e-3;

pub struct Hands<'a> {
    pub carry: &'a BoundCarry,
    pub skeleton: &'a Skeleton,
    /// The body's left, which tells where under an arm is.
    pub left: Vec3A,
    pub lifts: Lifts,
    /// From 0 to 1, for the leading arm, and the share of that for the second.
    pub weight: f32,
    pub second_weight: f32,
}

impl SecondHand {
    pub fn target(&self, lead: EndTarget) -> EndTarget {
        EndTarget {
            position: lead.position + lead.turn * self.from_lead.position,
            turn: lead.turn * self.from_lead.turn,
        }
    }
}

impl Hands<'_> {
    fn second(&self) -> Option<&SecondHand> {
        self.carry.second.as_ref().filter(|_| self.second_weight > 0.0)
    }

    /// Brings the second arm's shoulder forward where its hand is far.
    pub fn reach_with_collar(&self, pose: &mut Posed, lead: EndTarget, weight: f32) {
        if let Some(second) = self.second() {
            let weight = weight * self.second_weight;
            second.arm.reach_with_collar(self.skeleton, pose, second.target(lead).position, weight);
        }
    }

    /// How far the prop must come back for both arms to reach it.
    pub fn shortfall(&self, pose: &Posed, lead: EndTarget) -> Vec3A {
        let of_second = self.second().map_or(Vec3A::ZERO, |second| {
            second.arm.shortfall(pose, second.target(lead).position) * self.second_weight
        });
        of_second + self.carry.lead.shortfall(pose, lead.position - of_second)
    }

    /// How deep the prop and the leading fist are in the body.
    pub fn prop_depth(&self, obstacles: &Obstacles, lead: EndTarget) -> f32 {
        let rods = self.carry.outline.iter().chain([&self.carry.lead.fist]);
        rods.map(|rod| obstacles.depth(&rod.moved(lead.position, lead.turn))).fold(0.0, f32::max)
    }

    /// How deep the wrists' halves of the forearms are. The other halves are cleared by lifting the elbows.
    pub fn forearm_depth(&self, pose: &Posed, obstacles: &Obstacles, lead: EndTarget) -> f32 {
        let depth = |arm: &CarryArm, wrist: Vec3A, lift: f32| {
            let elbow = arm.triangle(pose, wrist, self.left).elbow(lift);
            obstacles.depth(&Rod { start: elbow.midpoint(wrist), end: wrist, radius: arm.radius })
        };
        let of_second = self.second().map_or(0.0, |second| {
            depth(&second.arm, second.target(lead).position, self.lifts.second) * self.second_weight
        });
        depth(&self.carry.lead, lead.position, self.lifts.lead).max(of_second)
    }

    /// Moves the leading hand along `outward` until nothing has any `depth`.
    pub fn push_out(&self, mut lead: EndTarget, outward: Vec3A, depth: impl Fn(EndTarget) -> f32) -> EndTarget {
        for _ in 0..PUSHES {
            let depth = depth(lead);
            lead.position += outward * depth;
            if depth < SHALLOW * self.carry.lead.limb.length {
                break;
            }
        }
        lead
    }

    /// Leaves the elbows on the sides where the pose has them.
    pub fn move_hands(&self, pose: &mut Posed, lead: EndTarget) {
        self.carry.lead.blend_to(self.skeleton, pose, lead, self.weight);
        if let Some(second) = self.second() {
            second.arm.blend_to(self.skeleton, pose, second.target(lead), self.weight * self.second_weight);
        }
    }

    pub fn pose_arms(&self, pose: &mut Posed, lead: EndTarget, obstacles: Option<&Obstacles>) {
        let arm = &self.carry.lead;
        arm.pose(self.skeleton, pose, &self.plan(pose, arm, lead, self.lifts.lead, obstacles), self.weight);
        if let Some(second) = self.second() {
            self.pose_other_arm(pose, second, lead, obstacles);
        }
    }

    pub fn pose_other_arm(&self, pose: &mut Posed, other: &SecondHand, lead: EndTarget, obstacles: Option<&Obstacles>) {
        let plan = self.plan(pose, &other.arm, other.target(lead), self.lifts.second, obstacles);
        other.arm.pose(self.skeleton, pose, &plan, self.weight * self.second_weight);
    }

    fn plan(&self, pose: &Posed, arm: &CarryArm, hand: EndTarget, lift: f32, obstacles: Option<&Obstacles>) -> ArmPose {
        let triangle = arm.triangle(pose, hand.position, self.left);
        let lift = obstacles.map_or(lift, |obstacles| arm.clear_lift(&triangle, lift, obstacles));
        ArmPose { triangle, lift, turn: hand.turn }
    }
}
