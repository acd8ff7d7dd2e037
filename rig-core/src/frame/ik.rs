//! One pass of IK. Features edit one goal for each limb, the body moves, and then each limb is solved once.

use glam::{Quat, Vec3A};

use super::row::{Row, Step, unrolled};
use super::{Bound, Detail, GoalWeights, LimbGoal, State, Work, schedule};
use crate::api::Inputs;
use crate::model::math::{scale_rotation, smoothstep};
use crate::model::{LimbId, Posed};
use crate::solve::{Goal, Limb, LimbPose};

/// The least extension of an arm at which its collar bone helps, and how much more makes it help in full.
const COLLAR_START: f32 = 0.9;
const COLLAR_RAMP: f32 = 0.08;

pub struct IkPass<'a> {
    pub bound: &'a Bound,
    pub state: &'a State,
    pub inputs: &'a Inputs,
    /// The stage that it follows. A feature that names another does nothing.
    pub stage: u8,
    /// Given in the pass in which an active hold takes its goals.
    pub reference: Option<&'a Posed>,
    pub work: &'a mut Work,
}

/// Where the end of a limb is wanted, in model space.
#[derive(Clone, Copy, Debug)]
pub struct EndTarget {
    pub position: Vec3A,
    /// From its orientation at rest.
    pub turn: Quat,
}

impl<'a> IkPass<'a> {
    pub(super) fn new(bound: &'a Bound, state: &'a State, inputs: &'a Inputs, stage: u8, work: &'a mut Work) -> Self {
        Self { bound, state, inputs, stage, reference: None, work }
    }

    /// Runs the rows that go as far as this level of detail.
    #[inline(never)]
    pub(super) fn run(&mut self, pose: &mut Posed, detail: Detail) {
        self.work.goals.fill(None);
        unrolled(
            schedule::IK,
            #[inline(always)]
            |_, row| {
                if let Row(_, furthest, Step::Ik(step)) = row
                    && detail <= *furthest
                {
                    step(self, pose);
                }
            },
        );
    }

    /// One of the solver's limbs, or of those that the game added.
    pub fn limb(&self, limb: LimbId) -> &'a Limb {
        let index = limb.index();
        self.bound.limbs.get(index).unwrap_or_else(|| &self.state.added_limbs[index - self.bound.limbs.len()])
    }

    pub fn limb_in<'pose>(&self, pose: &'pose Posed, limb: LimbId) -> LimbPose<'pose>
    where
        'a: 'pose,
    {
        LimbPose { skeleton: &self.bound.skeleton, limb: self.limb(limb), pose }
    }

    /// A limb's goal, which starts as the one that changes nothing.
    pub fn goal(&mut self, pose: &Posed, limb: LimbId) -> &mut LimbGoal {
        let at = self.limb_in(pose, limb);
        self.work.goals[limb].get_or_insert_with(|| LimbGoal::riding(&at, None)).with_turn(&at)
    }

    /// Takes the goals along after the body has moved.
    pub fn ride(&mut self, pose: &Posed) {
        for limb in (0..self.work.goals.len()).map(LimbId::new) {
            let at = self.limb_in(pose, limb);
            if let Some(goal) = &mut self.work.goals[limb] {
                goal.ride(&at);
            }
        }
    }

    /// Moves a limb's goal part of the way to a target.
    pub fn blend_goal(&mut self, pose: &Posed, limb: LimbId, target: EndTarget, weights: GoalWeights) -> &mut LimbGoal {
        let at = self.limb_in(pose, limb);
        let blended = self.work.goals[limb].get_or_insert_with(|| LimbGoal::riding(&at, None));
        if weights.turn > 0.0 {
            blended.with_turn(&at);
        }
        let LimbGoal { goal, rides, is_standing, .. } = blended;
        rides.position *= 1.0 - weights.position;
        rides.turn *= 1.0 - weights.turn;
        *is_standing &= weights.position < 1.0;
        goal.position = goal.position.lerp(target.position, weights.position);
        if weights.turn > 0.0 {
            let now = goal.turn.or_else(|| at.goal().turn).unwrap_or_default();
            goal.turn = Some(scale_rotation(target.turn * now.inverse(), weights.turn) * now);
        }
        // The collar bone helps only as the arm runs out.
        let demand = at.limb.demand(pose, goal.position, 0.0);
        if demand > COLLAR_START {
            let start = at.limb.extension(pose).max(COLLAR_START);
            goal.sharing = goal.sharing.max(smoothstep(start, start + COLLAR_RAMP, demand));
        }
        blended
    }
}

pub fn solve_limbs(pass: &mut IkPass, pose: &mut Posed) {
    for limb in (0..pass.work.goals.len()).map(LimbId::new) {
        if pass.work.goals[limb].is_some() {
            solve_limb(pass, pose, limb);
        }
    }
}

fn solve_limb(pass: &mut IkPass, pose: &mut Posed, id: LimbId) {
    let (skeleton, limb) = (&*pass.bound.skeleton, pass.limb(id));
    let Some(wanted) = &mut pass.work.goals[id] else { return };
    let at = LimbPose { skeleton, limb, pose };
    let position = if wanted.is_soft { at.softened(&wanted.goal) } else { wanted.goal.position };
    if wanted.keeps_turn(&at) {
        limb.solve_keeping_turn(skeleton, pose, &Goal { position, ..wanted.goal });
    } else {
        let goal = Goal { position, ..wanted.with_turn(&at).goal };
        limb.solve(skeleton, pose, &goal);
    }
}
