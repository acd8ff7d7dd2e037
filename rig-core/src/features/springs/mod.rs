//! Springs: chains of bones that swing, for hair, tails and cloth.
//!
//! The method is VRM's. The far end of each bone, its tail, is a particle that Verlet integration moves in steps of a
//! sixtieth of a second `h`:
//!
//! ```text
//! next = tail + (1 - drag) (tail - previous) + h (stiffness axis + gravity + drag wind)
//! ```
//!
//! `axis` is the way that the animation points the bone. The tail is then put back at the bone's length, and pushed
//! out of the colliders. A step that falls between two frames reads a blend of their poses, and a frame that falls
//! between two steps shows a part of the next one, which is not kept. So the frame rate changes neither the motion nor
//! its timing.

mod bind;
mod calls;
mod cloth;
mod collider;
mod run;
mod settings;
#[cfg(feature = "setup")]
mod setup;
mod snapshot;
mod state;
mod step;

pub use self::bind::BoundSprings;
pub use self::run::simulate;
pub use self::settings::{SpringChain, SpringCollider, SpringKind, SpringShape, Springs};
#[cfg(feature = "setup")]
pub use self::setup::{add_spring_chain, spring_collider_on};
