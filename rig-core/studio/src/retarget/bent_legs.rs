//! Legs that stand folded, as an animal's do. Matching their bones' directions would straighten them, so the leg is
//! matched as a whole: it points where the source's does, and is as far stretched from its own stance.

use rigsmith_core::Side;
use rigsmith_core::internal::math::{angle_between, axis_angle, rotation_arc};
use rigsmith_core::internal::model::{Posed, Role};

use glam::Vec3A;

use super::reference::Reference;

/// A knee is never quite straight, so that it keeps its side.
const MOST_STRETCH: f32 = 0.995;

/// Bends the knee and turns the thigh until the ankle is `span` from the hip. The foot keeps its turn.
pub fn reach(figure: &Reference, pose: &mut Posed, side: Side, span: Vec3A) -> Option<()> {
    let [thigh, shin, foot, _] = Role::leg(side).map(|role| figure.roles.get(role));
    let (thigh, shin, foot) = (thigh?, shin?, foot?);
    let foot_turn = figure.turn(pose, foot);
    let ankle = |pose: &Posed| figure.carried(pose, shin, figure.position(foot));
    let (hip, knee) = (pose.position(thigh), pose.position(shin));
    let (upper, lower) = (knee - hip, ankle(pose) - knee);
    let (a, b) = (upper.length(), lower.length());
    let distance = span.length().min(MOST_STRETCH * (a + b));
    let bend = ((distance * distance - a * a - b * b) / (2.0 * a * b)).clamp(-1.0, 1.0).acos();
    let hinge = upper.cross(lower).try_normalize().filter(|_| bend.is_finite())?;
    pose.turn(figure.skeleton, shin, axis_angle(hinge, bend - angle_between(upper, lower)));
    pose.turn(figure.skeleton, thigh, rotation_arc((ankle(pose) - hip).try_normalize()?, span.try_normalize()?));
    figure.set_turn(pose, foot, foot_turn);
    Some(())
}
