//! The public API that belongs to no one feature. Each feature adds its own calls, in its `calls.rs`.

mod batch;
pub mod clip_data;
mod detail;
mod export;
mod foreign;
mod godot_names;
mod id;
mod inputs;
mod instance;
mod pace;
mod reload;
mod saved_state;
mod solver;
mod stage_pose;

pub use self::batch::Batch;
pub use self::clip_data::{read_clip_data, write_clip_data};
pub use self::export::checksum;
pub use self::foreign::{Bone, Origin};
pub use self::godot_names::godot_bone_name;
pub use self::id::{Id, IdKind};
pub use self::inputs::{Inputs, MAX_LIMBS, MAX_OBJECTS, floor_of, is_near, is_sound};
pub use self::instance::{Instance, carry_over, solver_of, state, state_mut};
pub use self::pace::Follower;
pub use self::solver::{Solver, bind, bound};
pub use self::stage_pose::StagePose;
