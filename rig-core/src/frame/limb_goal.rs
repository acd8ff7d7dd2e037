use glam::{Quat, Vec3A};

use crate::model::math::scale_rotation;
use crate::solve::{Goal, LimbPose};

/// A limb's goal while the steps of one stage are still editing it.
#[derive(Clone, Copy, Debug)]
pub struct LimbGoal {
    pub goal: Goal,
    /// For its place and for its turn: from 0, it is fixed in the scene, to 1, it goes where the body takes it.
    pub rides: [f32; 2],
    /// Whether it gives a little near full reach, so that the knee or the elbow does not snap straight.
    pub is_soft: bool,
    /// Whether it is fixed only because the body stands on it, and not by a target.
    pub is_standing: bool,
    /// The end's place and turn when the body last moved.
    end: (Vec3A, Quat),
}

impl LimbGoal {
    /// The aim that changes nothing, whatever the body does.
    pub fn free(at: &LimbPose) -> Self {
        let goal = at.goal();
        Self {
            goal,
            rides: [1.0; 2],
            is_soft: false,
            is_standing: false,
            end: (goal.position, goal.turn.unwrap_or_default()),
        }
    }

    /// Catches up with a body that has moved. The limb itself must not have been solved yet.
    pub fn ride(&mut self, at: &LimbPose) {
        let now = Self::free(at).end;
        if now == self.end {
            return;
        }
        self.goal.position += (now.0 - self.end.0) * self.rides[0];
        self.goal.turn = self.goal.turn.map(|turn| scale_rotation(now.1 * self.end.1.inverse(), self.rides[1]) * turn);
        self.end = now;
    }
}
