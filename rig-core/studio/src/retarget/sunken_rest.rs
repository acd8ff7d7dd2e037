//! A clip that was converted from BVH often rests with its hips at the origin and its legs under the
//! floor, while its keys hold the hips' true height. Taken as travel, that height would lift the target into the air.

use glam::Vec3A;
use rigsmith_core::internal::math::quantile;
use rigsmith_core::internal::model::{Clip, Posed, Role, SIDES};

use super::reference::Reference;

/// How many moments of a clip are measured.
const MOMENTS: usize = 60;
/// In leg lengths: how near to 0 a height is to count as on the floor, and how high hips are that have risen from it.
const NEAR_FLOOR: f32 = 0.25;
const RISEN: f32 = 0.5;
/// The share of moments in which the feet are taken to be down.
const PLANTED_SHARE: f32 = 0.25;

/// The move that stands the source's rest pose on the floor that its clip plays on. `None` if it is there already.
pub fn lift_to_floor(source: &Reference, clip: &Clip) -> Option<Vec3A> {
    let skeleton = &*source.character.skeleton;
    let leg = source.leg_length()?;
    let up = source.up();
    let hips = source.roles.get(Role::Hips)?;
    let feet = source.roles.present(SIDES.into_iter().flat_map(|side| [Role::Foot(side), Role::Toes(side)]));
    let lowest_foot = |pose: &Posed| feet.iter().map(|&foot| pose.position(foot).dot(up)).reduce(f32::min);
    let mut pose = source.pose.clone();
    let at_rest = lowest_foot(&pose)?;
    if pose.position(hips).dot(up).abs() > NEAR_FLOOR * leg || at_rest > -RISEN * leg {
        return None;
    }
    let mut weights = source.character.rest_weights();
    let compiled = clip.compiled(skeleton.rest(), &weights);
    let (mut foot_heights, mut has_risen) = (Vec::new(), false);
    for moment in 0..MOMENTS {
        compiled.sample(clip.duration * moment as f32 / MOMENTS as f32, &mut pose.local, &mut weights);
        pose.refresh_all(skeleton);
        foot_heights.push(lowest_foot(&pose)?);
        has_risen |= pose.position(hips).dot(up) > RISEN * leg;
    }
    // A character that is modelled round its hips plays its clips down there too.
    let stays_over_floor = foot_heights.iter().all(|&height| height > -NEAR_FLOOR * leg);
    let planted = quantile(foot_heights, PLANTED_SHARE).filter(|&height| height < NEAR_FLOOR * leg).unwrap_or(0.0);
    (has_risen && stays_over_floor).then(|| up * (planted - at_rest))
}
