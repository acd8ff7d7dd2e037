//! The examples of the manual and of the crate's front page, each with the values that it assumes as arguments.

use rigsmith_core::{Bone, ContactLimb, Error, Inputs, Instance, Side, Solver, Speech, Transform};

pub struct Hit {
    pub point: [f32; 3],
    pub normal: [f32; 3],
}

/// The crate's front page.
pub fn front_page(rig: &str) -> Result<Instance, Error> {
    let solver = Solver::load(rig)?;
    let mut hero = solver.instance();
    hero.play("idle");
    hero.set_hand_weight(Side::Left, 1.0, 0.25);

    let mut inputs = Inputs::new();
    inputs.set_look_at(Some([2.0, 1.6, 1.0]), 1.0);
    inputs.set_floor(ContactLimb::Foot(Side::Right), [0.0, 0.1, 0.0], [0.0, 1.0, 0.0], 1.0);
    hero.update(1.0 / 60.0, &inputs);

    for bone in 0..solver.bone_count() {
        println!("{:?}", hero.local(bone));
    }
    Ok(hero)
}

/// docs/games.md
pub fn games(rig: &str, bones: Vec<Bone>, hero_transform: Transform, hit: Hit, dt: f32) -> Result<Instance, Error> {
    let mut pose: Vec<Transform> = bones.iter().map(|bone| bone.rest).collect();
    let solver = Solver::load(rig)?.for_skeleton(&bones)?;
    let (mut hero, mut inputs) = (solver.instance(), Inputs::new());

    inputs.set_root(hero_transform);
    inputs.set_look_at(Some([2.0, 1.6, 1.0]), 1.0);
    inputs.set_floor(ContactLimb::Foot(Side::Left), hit.point, hit.normal, 1.0);
    hero.update_from(&pose, dt, &inputs);
    hero.read_pose(&mut pose);
    Ok(hero)
}

/// docs/face.md
pub fn face(mut hero: Instance, json: Vec<u8>, dt: f32, inputs: Inputs) -> Result<Vec<f32>, Error> {
    hero.set_emotion("happy", 1.0, 0.3);
    hero.speak(&Speech::from_rhubarb(&json)?, 0.0);
    hero.update(dt, &inputs);
    let weights = hero.shape_weights();
    Ok(weights.to_vec())
}
