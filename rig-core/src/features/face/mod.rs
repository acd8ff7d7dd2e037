//! The face resolver: drivers ask for shapes, and it makes one face of them.

mod bind;
mod blink;
mod bound;
mod calls;
mod lids;
mod materials;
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

use serde::{Deserialize, Serialize};

pub use self::bound::BoundFace;
pub use self::resolver::{Asks, resolve_bones, resolve_shapes};
pub use self::run::{advance, resolve};
pub use self::settings::{
    BoneOffset, Expression, ExpressionKind, Face, FaceScene, FaceShape, MaterialChange, Region, Scope, ShapeWeight,
    VrmOverride, face_shape_keys, undotted,
};
#[cfg(feature = "setup")]
pub use self::setup::expression_named;
pub use self::slots::{BLINK, Driver, EYES, FIRST_EMOTION, FIRST_LOOK, SILENCE, VISEMES, WINKS, viseme_slot};
pub use self::speech::{MAX_LINE_SECONDS, Speech, cues_of};
pub use self::state::FaceState;

/// The drivers that layers have paused.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pauses {
    pub blink: bool,
    pub speech: bool,
}
