//! The Rust example on the engines' sample, which has placement on and so takes its step from the example's rays.

use glam::{Affine3A, Quat};
use rigsmith_core::Transform;

use self::game::EngineBone;
use crate::support::EXPORT;

#[allow(dead_code, reason = "the example's `main` is not called here")]
#[path = "../../examples/game.rs"]
mod game;

fn model_from_bone(skeleton: &[EngineBone], pose: &[Transform], bone: usize) -> Affine3A {
    let Transform { translation, rotation, scale } = pose[bone];
    let local = Affine3A::from_scale_rotation_translation(scale.into(), Quat::from_array(rotation), translation.into());
    skeleton[bone].1.map_or(local, |parent| model_from_bone(skeleton, pose, parent) * local)
}

#[test]
fn the_rust_example_stands_with_one_foot_on_the_step_that_its_rays_find() {
    let rig = EXPORT.to_str().unwrap();
    let skeleton = game::import(rig).unwrap();
    let rest: Vec<Transform> = skeleton.iter().map(|(.., rest)| *rest).collect();
    let solved = game::run(rig, &skeleton).unwrap();
    for (foot, wanted) in [("leftFoot", 0.0), ("rightFoot", 0.15)] {
        let bone = skeleton.iter().position(|(name, ..)| name == foot).unwrap();
        let height = |pose| model_from_bone(&skeleton, pose, bone).translation.y;
        let rise = height(&solved) - height(&rest);
        assert!((rise - wanted).abs() < 0.005, "{foot} rose by {rise}");
    }
}
