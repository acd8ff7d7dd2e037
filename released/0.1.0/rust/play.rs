//! Loads an exported rig as a game does, and prints its pose.
//!
//! `cargo run -p rigsmith-core --no-default-features --example play -- RIG [CLIP [SECONDS [X,Y,Z [GRIP]]]]`
//!
//! X,Y,Z is a point to look at. Each line is a bone's place in model space, then its name.

use rigsmith_core::{Inputs, Solver};

fn main() -> Result<(), String> {
    print!("{}", pose(&std::env::args().skip(1).collect::<Vec<_>>())?);
    Ok(())
}

pub fn pose(arguments: &[String]) -> Result<String, String> {
    let solver =
        Solver::load(arguments.first().ok_or("give the path of an exported rig")?).map_err(|e| e.to_string())?;
    let mut character = solver.instance();
    if let Some(clip) = arguments.get(1).filter(|clip| !character.play(clip)) {
        return Err(format!("there is no clip {clip}"));
    }
    let seconds = arguments.get(2).map_or(Ok(0.0), |text| text.parse()).map_err(|_| "SECONDS must be a number")?;
    let mut inputs = Inputs::new();
    if let Some(text) = arguments.get(3) {
        let numbers: Vec<f32> = text.split(',').filter_map(|number| number.parse().ok()).collect();
        inputs.set_look_at(Some(numbers.try_into().map_err(|_| "X,Y,Z must be three numbers")?), 1.0);
    }
    if let Some(grip) = arguments.get(4).filter(|grip| !character.set_grip_weight(grip, 1.0, 0.0)) {
        return Err(format!("there is no grip {grip}"));
    }

    // A game calls `update` once a frame. `settle` skips the easing, as after a cut.
    character.update(seconds, &inputs);
    character.settle(&inputs);

    let line = |bone: usize| {
        let [.., x, y, z, _] = character.model_matrix(bone)?;
        Some(format!("{x:10.5} {y:10.5} {z:10.5}  {}\n", solver.bone_name(bone)?))
    };
    Ok((0..solver.bone_count()).filter_map(line).collect())
}
