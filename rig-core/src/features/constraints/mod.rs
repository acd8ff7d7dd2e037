//! Node constraints, as `VRMC_node_constraint` defines them: a bone rolls with another, aims at it, or copies its turn.
//!
//! Each replaces the bone's rotation with `slerp(identity, turn, weight) * rest`, where `turn` is in the space of the
//! bone's parent. With `delta = source * inverse(source's rest)`, a roll's turn is the twist of `delta` about its axis.
//! A rotation's is `delta` taken from the source's own axes to the bone's. An aim's is the shortest arc from its axis
//! to the source.

mod bind;
mod calls;
mod order;
mod run;
mod settings;
#[cfg(feature = "setup")]
mod setup;

pub use self::bind::BoundConstraints;
pub use self::run::apply;
pub use self::settings::{ConstraintKind, Constraints, NodeConstraint};
