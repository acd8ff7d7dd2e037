//! A game that has its own skeleton and its own animation, and lets Rigsmith finish each frame.
//!
//! `cargo run -p rigsmith-core --no-default-features --example game -- export/hero.rig.json`

use rigsmith_core::{Bone, ContactLimb, Error, Hit, Inputs, Probe, Side, Solver, Transform};

/// What an engine knows of a bone: its name, its parent and its rest transform.
pub type EngineBone = (String, Option<usize>, Transform);

const STEP_HEIGHT: f32 = 0.15;
const UP: [f32; 3] = [0.0, 1.0, 0.0];

/// Stands in for an engine's ray cast. The level is a floor, with a step on the character's right.
fn cast(probe: &Probe) -> Option<Hit> {
    let [x, y, z] = probe.origin();
    let ground = if x < 0.0 { STEP_HEIGHT } else { 0.0 };
    (0.0..=probe.length()).contains(&(y - ground)).then(|| Hit::new([x, ground, z], UP))
}

/// Returns the pose after a second with one foot on a step, looking to the left.
pub fn run(rig: &str, skeleton: &[EngineBone]) -> Result<Vec<Transform>, Error> {
    let bones: Vec<Bone> =
        skeleton.iter().map(|(name, parent, rest)| Bone { name, parent: *parent, rest: *rest }).collect();
    let solver = Solver::load(rig)?.for_skeleton(&bones)?;
    solver.problems().iter().for_each(|problem| eprintln!("{problem}"));
    let (mut hero, mut inputs) = (solver.instance(), Inputs::new());
    hero.set_hand_weight(Side::Left, 1.0, 0.25);

    let mut pose = Vec::new();
    for _ in 0..60 {
        pose = bones.iter().map(|bone| bone.rest).collect(); // The engine's animation goes here.
        inputs.set_root(Transform::IDENTITY);
        inputs.set_look_at(Some([2.0, 1.6, 1.0]), 1.0);
        hero.update_from(&pose, 1.0 / 60.0, &inputs);
        hero.read_pose(&mut pose);
        hero.cast_probes(&inputs, cast);
        if hero.probes().is_empty() {
            // A rig with placement off asks for no rays. The game can still give a limb a plane of its own.
            inputs.set_floor(ContactLimb::Foot(Side::Right), [0.0, STEP_HEIGHT, 0.0], UP, 1.0);
        }
    }
    Ok(pose)
}

/// Stands in for an engine's importer, which sorts the bones its own way and rewrites their names.
pub fn import(rig: &str) -> Result<Vec<EngineBone>, Error> {
    let solver = Solver::load(rig)?;
    let last = solver.bone_count().saturating_sub(1);
    let bone = |bone| {
        Some((
            solver.bone_name(bone)?.replace(':', "_"),
            solver.bone_parent(bone).map(|up| last - up),
            solver.bone_rest(bone)?,
        ))
    };
    Ok((0..=last).rev().filter_map(bone).collect())
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let rig = std::env::args().nth(1).ok_or("usage: game RIG")?;
    let skeleton = import(&rig)?;
    skeleton.iter().zip(run(&rig, &skeleton)?).for_each(|((name, ..), local)| println!("{name}: {local:?}"));
    Ok(())
}
