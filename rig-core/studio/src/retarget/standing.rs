//! A pose for a character that has no clip: arms down and bent, so that holds and grips can be seen to work.

use glam::Vec3A;
use rigsmith_core::internal::math::rotation_arc;
use rigsmith_core::internal::model::{Clip, Posed, Role, SIDES, Sided};

use super::Figure;
use super::alignment::rest_direction;
use super::reference::Reference;

pub const STANDING: &str = "standing (generated)";
const SECONDS: f32 = 2.0;

/// `None` for a character with no arms.
pub fn standing_clip(figure: Figure) -> Option<Clip> {
    let skeleton = &*figure.character.skeleton;
    let frame = figure.roles.body_frame(skeleton);
    let rest = Reference::at_rest(figure);
    let mut pose = Posed::at_rest(skeleton);
    for side in SIDES {
        let upper = (Role::UpperArm(side), Vec3A::new(0.3 * side.sign(), -1.0, -0.05));
        let lower = (Role::LowerArm(side), Vec3A::new(0.1 * side.sign(), -0.45, 1.0));
        for (role, wanted) in [upper, lower] {
            if let Some((joint, direction)) = figure.roles.get(role).zip(rest_direction(&rest, role)) {
                pose.turn(
                    skeleton,
                    joint,
                    rotation_arc(pose.turn_from_rest(skeleton, joint) * direction, frame * wanted),
                );
            }
        }
    }
    let frames = [(pose.local.clone(), Vec::new()), (pose.local, Vec::new())];
    let clip = Clip::from_frames(STANDING, &[0.0, SECONDS], &frames, (skeleton.rest(), &[]));
    (!clip.tracks().is_empty()).then_some(clip)
}
