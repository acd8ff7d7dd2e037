use glam::{Quat, Vec3A};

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
    end_position: Vec3A,
    end_turn: Quat,
}

impl LimbGoal {
    /// The goal that changes nothing, whatever the body does.
    pub fn free(at: &LimbPose) -> Self {
        Self::riding(at.goal())
    }

    /// The same from [`LimbPose::goal`].
    pub fn riding(goal: Goal) -> Self {
        Self {
            goal,
            rides: GoalWeights::both(1.0),
            is_soft: false,
            is_standing: false,
            end_position: goal.position,
            end_turn: goal.turn.unwrap_or_default(),
        }
    }

    /// Catches up with a body that has moved. The limb itself must not have been solved yet.
    pub fn ride(&mut self, at: &LimbPose) {
        let Self { end_position, end_turn, .. } = Self::free(at);
        if end_position == self.end_position && end_turn == self.end_turn {
            return;
        }
        self.goal.position += (end_position - self.end_position) * self.rides.position;
        let carried = scale_rotation(end_turn * self.end_turn.inverse(), self.rides.turn);
        self.goal.turn = self.goal.turn.map(|turn| carried * turn);
        self.end_position = end_position;
        self.end_turn = end_turn;
    }
}
