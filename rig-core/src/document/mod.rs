//! The rig document: names and options, as the file holds them. Binding turns it into something that runs.
//!
//! Lengths are in scene units. Points and directions on the body are in model space with the skeleton at rest, so
//! that they mean the same whatever axes an importer gives the bones.

#[macro_use]
mod macros;

mod auto;
mod bones;
mod clip_edit;
mod contacts;
mod corrections;
mod cues;
mod envelope;
mod motion;
mod patch;
mod problem;
mod rebind;
mod rig;
mod scene;
mod section;
mod shared;
mod text;

pub use self::auto::{same_value, to_value, value_at};
pub use self::bones::{Bone, Keys};
pub use self::clip_edit::{ClipEdit, ClipTravel};
pub use self::contacts::{BodyPart, ClipContact, RetargetedLimb, Support};
pub use self::corrections::{AcceptedFinding, CorrectedPart, CorrectionKey, Corrections, PosedBone, SavedPose};
pub use self::cues::{Cue, CueKind};
pub use self::envelope::{Envelope, envelopes};
pub use self::motion::Easing;
pub use self::problem::{Fix, Problem, ProblemKind, fix_of, rig_error, rig_warning};
pub use self::rebind::{Rebound, folded, match_by_name, match_shapes, rebind};
pub use self::rig::{BUILTIN, ClipSource, ExportRecord, FORMAT, MANNEQUIN, Rig, unique_name};
pub use self::scene::{Ground, GroundKind, GroundMotion, SavedCamera, Scene, Steps};
pub use self::section::{Field, read_fields};
use crate::model::{SIDES, Side, Sided};

/// A closed set of options.
pub trait Choice: Copy + PartialEq + 'static {
    const ALL: &[Self];

    fn label(self) -> &'static str;
}

impl Choice for Side {
    const ALL: &[Self] = &SIDES;

    fn label(self) -> &'static str {
        Sided::title(self)
    }
}

/// For a key that is left out of the file while it has its default.
pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// The stage that an IK step follows unless it names another: the last that moves the body.
pub const DEFAULT_IK_STAGE: u8 = 6;
pub const NO_ROTATION: [f32; 4] = [0.0, 0.0, 0.0, 1.0];
