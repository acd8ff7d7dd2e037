//! The hold: the goal that takes a limb back to where it would be without gaze, breath and sway.

use glam::{Quat, Vec3A};

use super::settings::{OverReach, SolverMode};
use crate::model::math::{angle_of, scale_rotation, smoothstep, turn_between};
use crate::model::{JointId, Posed, Skeleton};
use crate::solve::{Goal, Limb, LimbPoints, soften};

/// Adaptive glides from folding to reaching while the shoulder is drawn away by this much of the limb's length.
const GLIDE: f32 = 0.12;
/// Blend Out starts to let go at this much of the limb's length, or at the animation's own extension if that is more.
const FADE_START: f32 = 0.95;
/// And has let go this much further on.
const FADE_LENGTH: f32 = 0.3;
/// A pull below this, in radians or as a fraction of the limb, is rounding. The pose is left alone.
const NO_PULL: f32 = 2e-6;

/// What all of a rig's holds share.
#[derive(Clone, Copy, Debug)]
pub struct HoldStyle {
    pub mode: SolverMode,
    pub over_reach: OverReach,
    /// The joint that elbows turn with. `None` keeps them still in the world.
    pub torso: Option<JointId>,
}

pub struct HoldJob<'a> {
    pub skeleton: &'a Skeleton,
    pub limb: &'a Limb,
    /// The pose with the pull in it.
    pub pulled: &'a Posed,
    /// The same frame without it.
    pub reference: &'a Posed,
    pub style: HoldStyle,
    /// From 0 to 1.
    pub weight: f32,
    pub pin_rotation: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Held {
    /// `None` when the limb should be left alone.
    pub goal: Option<Goal>,
    /// The weight that is left after over-reach.
    pub strength: f32,
    /// Where the animation has the end.
    pub point: Vec3A,
}

impl HoldJob<'_> {
    pub fn run(&self) -> Held {
        let Self { skeleton, limb, pulled, reference, style, .. } = *self;
        let LimbPoints { root: shoulder, end: free, .. } = limb.points(pulled);
        let point = reference.position(limb.end);
        let pull_on = |joint: JointId| turn_between(&reference.model[joint], &pulled.model[joint]);
        let (limb_pull, end_pull) = (pull_on(limb.hinge().upper), pull_on(limb.end));
        let reach = limb.reach(pulled);
        let moved = free.distance(point).max(shoulder.distance(limb.points(reference).root));
        if moved <= NO_PULL * reach && angle_of(end_pull).max(angle_of(limb_pull)) <= NO_PULL {
            return Held { goal: None, strength: self.weight, point };
        }

        let sharing_for = |target: Vec3A| match style.mode {
            SolverMode::Swivel => 0.0,
            SolverMode::Fabrik => 1.0,
            SolverMode::Adaptive => {
                let drawn_away = (target.distance(shoulder) - free.distance(shoulder)) / reach;
                // An arm with little bend left must glide sooner, or it would be straight before the shoulder helps.
                smoothstep(0.0, (1.0 - limb.extension(pulled)).clamp(0.2 * GLIDE, GLIDE), drawn_away)
            }
        };
        let wanted = free.lerp(point, self.weight);
        let demand = limb.demand(pulled, wanted, sharing_for(wanted));
        let fade_start = FADE_START.max(limb.extension(pulled));
        let kept = match style.over_reach {
            OverReach::Clamp => 1.0,
            OverReach::Release => f32::from(demand <= 1.0 + 1e-5),
            OverReach::BlendOut => smoothstep(fade_start + FADE_LENGTH, fade_start, demand),
        };
        let strength = self.weight * kept;
        if strength <= 0.0 {
            return Held { goal: None, strength, point };
        }

        let mut position = free.lerp(point, strength);
        let sharing = sharing_for(position);
        if style.over_reach == OverReach::BlendOut {
            let demand = limb.demand(pulled, position, sharing);
            position -= (position - shoulder).normalize_or_zero() * (demand - soften(demand, fade_start)) * reach;
        }
        let elbow_frame = style.torso.map_or(Quat::IDENTITY, pull_on);
        let turn = scale_rotation(end_pull.inverse(), strength) * pulled.turn_from_rest(skeleton, limb.end);
        let goal = Goal {
            position,
            turn: self.pin_rotation.then_some(turn),
            swivel: scale_rotation(elbow_frame * limb_pull.inverse(), strength),
            sharing,
        };
        Held { goal: Some(goal), strength, point }
    }
}
