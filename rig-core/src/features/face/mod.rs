//! The face resolver: drivers ask for shapes, and it makes one face of them.

mod bind;
mod blink;
mod bound;
mod calls;
mod lids;
mod resolver;
mod run;
mod settings;
#[cfg(feature = "setup")]
mod setup;
mod slots;
mod speech;
mod spelling;
mod state;
mod talk;

pub use self::bound::BoundFace;
pub use self::resolver::{Asks, resolve_bones, resolve_shapes};
pub use self::run::{advance, resolve};
pub use self::settings::{
    BoneOffset, Expression, ExpressionKind, Face, FaceScene, FaceShape, Region, Scope, ShapeWeight, VrmOverride,
    face_shape_keys, undotted,
};
#[cfg(feature = "setup")]
pub use self::setup::expression_named;
pub use self::slots::{BLINK, Driver, EYES, FIRST_EMOTION, FIRST_LOOK, SILENCE, VISEMES, viseme_slot};
pub use self::speech::{MAX_LINE_SECONDS, Speech, cues_of};
pub use self::state::FaceState;

/// The drivers that layers have paused.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pauses {
    pub blink: bool,
    pub speech: bool,
}
