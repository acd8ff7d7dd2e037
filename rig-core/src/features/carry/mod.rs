//! Carrying a prop with the whole arm, and aiming its barrel.
//!
//! A carry stands in for the clip's arms before any stage, so gaze, gestures and IK go on top of it as they would on
//! a clip. An aim turns the spine there too, and places the arms after all other IK, where nothing can spoil it.

mod aim;
mod arm;
mod bind;
mod calls;
mod hands;
mod keys;
mod obstacles;
mod run;
mod settings;
mod spine;
mod state;

pub use self::aim::{advance, aim_origin};
pub use self::arm::{ArmPose, ArmTriangle, CarryArm};
pub use self::bind::{BoundCarries, BoundCarry, SecondHand};
pub use self::keys::{CarryKeys, CarryOffset};
pub use self::obstacles::{Obstacles, Rod};
pub use self::run::{apply, finish};
pub use self::settings::{BarrelAim, Carry, CarryStyle, Elbows, Muzzle, PropCapsule, WristTurn};
