//! Skeletons, poses, clips and meshes: plain data that knows no file format and no rig.

mod blend;
mod character;
mod clip;
mod compiled;
mod humanoid;
mod material_values;
pub mod math;
mod pose;
mod posed;
mod shapes;
mod skeleton;
mod skin;
mod transform;

pub use blend::*;
pub use character::*;
pub use clip::*;
pub use compiled::*;
pub use humanoid::*;
pub use material_values::*;
pub use pose::*;
pub use posed::*;
pub use shapes::*;
pub use skeleton::*;
pub use skin::*;
pub use transform::*;
