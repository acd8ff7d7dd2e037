use glam::{Affine3A, Quat};

use crate::model::math::scale_rotation;
use crate::solve::{Goal, LimbPose};

/// A number from 0 to 1 for each part of a goal.
#[derive(Clone, Copy, Debug)]
pub struct GoalWeights {
    pub position: f32,
    pub turn: f32,
}

impl GoalWeights {
    pub fn both(weight: f32) -> Self {
        Self { position: weight, turn: weight }
    }
}

/// A limb's goal while a pass of IK is still editing it.
#[derive(Clone, Copy, Debug)]
pub struct LimbGoal {
    pub goal: Goal,
    /// From 0, it is fixed in the scene, to 1, it goes where the body takes it.
    pub rides: GoalWeights,
    /// Whether it gives a little near full reach, so that the knee or the elbow does not snap straight.
    pub is_soft: bool,
    /// Whether it is fixed only because the body stands on it, and not by a target.
    pub is_standing: bool,
    /// The limb's end when the body last moved.
    end: Affine3A,
    /// Its turn from rest. Until [`with_turn`](Self::with_turn) has worked that out, `goal` has no turn either, and
    /// stands for keeping this one.
    end_turn: Option<Quat>,
}

impl LimbGoal {
    /// The goal that changes nothing, whatever the body does.
    pub fn free(at: &LimbPose) -> Self {
        Self::riding(at, at.goal().turn)
    }

    /// The same from the end's turn from rest. A goal that only moves the end can do without it.
    pub fn riding(at: &LimbPose, end_turn: Option<Quat>) -> Self {
        let end = at.pose.model[at.limb.end];
        let goal = Goal::at(end.translation, end_turn);
        Self { goal, rides: GoalWeights::both(1.0), is_soft: false, is_standing: false, end, end_turn }
    }

    /// It must come before the goal's turn is read or changed.
    pub fn with_turn(&mut self, at: &LimbPose) -> &mut Self {
        if self.end_turn.is_none() {
            self.end_turn = Some(at.skeleton.turn_from_rest(at.limb.end, &self.end));
            self.goal.turn = self.end_turn;
        }
        self
    }

    /// Whether the end is to stay turned as it is in a pose.
    pub fn keeps_turn(&self, at: &LimbPose) -> bool {
        self.end_turn.is_none() && self.end == at.pose.model[at.limb.end]
    }

    /// Catches up with a body that has moved. The limb itself must not have been solved yet.
    pub fn ride(&mut self, at: &LimbPose) {
        let end = at.pose.model[at.limb.end];
        self.goal.position += (end.translation - self.end.translation) * self.rides.position;
        if end.matrix3 != self.end.matrix3 {
            let before = self.with_turn(at).end_turn.unwrap_or_default();
            let now = at.skeleton.turn_from_rest(at.limb.end, &end);
            let carried = scale_rotation(now * before.inverse(), self.rides.turn);
            self.goal.turn = self.goal.turn.map(|turn| carried * turn);
            self.end_turn = Some(now);
        }
        self.end = end;
    }
}
