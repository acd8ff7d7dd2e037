//! How nearly a pose stands, and the frame of a file's clips that stands best.

use glam::Vec3A;
use rigsmith_core::Side;
use rigsmith_core::internal::math::{angle_between, quantile};
use rigsmith_core::internal::model::{Posed, Role, SIDES};

use super::{Figure, play};

/// One pose is preferred to another when it is less posed by this much. See [`posedness`].
pub const CLEARLY_POSED: f32 = 0.12;
/// How many frames are looked at, over all the clips.
const CANDIDATES: usize = 240;
/// A clip often starts in its T-pose, so any other frame must be better by this much.
const LATER_FRAME: f32 = 0.05;
/// The share of them in which a foot is taken to be down.
const PLANTED_SHARE: f32 = 0.25;

/// The frame that is least posed, upright and on the floor, if it is clearly better than a pose of this posedness.
pub fn best_standing_frame(Figure { character, roles }: Figure, leg: f32, to_beat: f32) -> Option<Posed> {
    let (mut frames, mut firsts) = (Vec::new(), Vec::new());
    for clip in character.clips.iter().take(CANDIDATES) {
        let count = (CANDIDATES / character.clips.len()).max(1);
        let times: Vec<f32> = (0..count).map(|index| clip.duration * index as f32 / count as f32).collect();
        firsts.push(frames.len());
        play(character, clip, &times, |pose| frames.push(pose.clone()));
    }
    let feet = roles.present(SIDES.map(Role::Foot));
    let lower_ankle = |pose: &Posed| feet.iter().map(|&foot| pose.position(foot).y).fold(f32::MAX, f32::min);
    let planted = quantile(frames.iter().map(lower_ankle), PLANTED_SHARE)?;
    let cost = |pose: &Posed| {
        let at = |role: Role| roles.get(role).map(|joint| pose.position(joint));
        let middle = |role: fn(Side) -> Role| Some(at(role(Side::Left))?.midpoint(at(role(Side::Right))?));
        let tilt = angle_between(middle(Role::UpperArm)? - middle(Role::Foot)?, Vec3A::Y);
        Some(posedness(&at)? + 0.5 * tilt + (lower_ankle(pose) - planted).abs() / leg)
    };
    let rated = frames.into_iter().enumerate().filter_map(|(index, pose)| {
        let handicap = if firsts.contains(&index) { 0.0 } else { LATER_FRAME };
        Some((cost(&pose)? + handicap, pose))
    });
    let (least, best) = rated.min_by(|(a, _), (b, _)| a.total_cmp(b))?;
    (least + CLEARLY_POSED < to_beat).then_some(best)
}

/// How far a pose is from standing, whichever way it is turned: how unlike its two sides are and how far its legs are
/// folded, both in lengths of the leg, and half the angle between its legs and its back.
pub fn posedness(at: &dyn Fn(Role) -> Option<Vec3A>) -> Option<f32> {
    let both = |role: fn(Side) -> Role| at(role(Side::Left)).zip(at(role(Side::Right)));
    let middle = |role: fn(Side) -> Role| both(role).map(|(left, right)| left.midpoint(right));
    let (hip, other_hip) = both(Role::UpperLeg)?;
    let (pelvis, left) = (hip.midpoint(other_hip), (hip - other_hip).try_normalize()?);
    let (knee, foot) = (at(Role::LowerLeg(Side::Left))?, at(Role::Foot(Side::Left))?);
    let leg = hip.distance(knee) + knee.distance(foot);
    let joints: [fn(Side) -> Role; 5] = [Role::UpperArm, Role::LowerArm, Role::Hand, Role::LowerLeg, Role::Foot];
    let mirrored = |point: Vec3A| point - 2.0 * left * (point - pelvis).dot(left);
    let errors: Vec<f32> =
        joints.into_iter().filter_map(both).map(|(ours, theirs)| mirrored(ours).distance(theirs)).collect();
    let lopsided = errors.iter().sum::<f32>() / errors.len() as f32 / leg;
    let folded = 1.0 - hip.distance(foot) / leg;
    let lean = angle_between(middle(Role::UpperArm)? - pelvis, pelvis - middle(Role::Foot)?);
    Some(lopsided + folded + 0.5 * lean).filter(|value| value.is_finite())
}
