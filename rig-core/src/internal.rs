//! What the studio, the viewport and the editor use besides the public API. None of it is promised to stay.
//!
//! It is a list of names, so that whatever else falls out of use is reported as dead.

pub mod actions {
    pub use crate::features::actions::{
        Action, ActionInput, ActionKind, MAX_DEPTH, MAX_INPUTS, Mask, Parameter, Space,
    };
}

pub mod api {
    pub use crate::api::{bind, bound, floor_of, state, state_mut};
}

pub mod contact {
    pub use crate::features::contact::{
        ContactGroup, ContactLimb, ContactSlot, ContactType, DigitMode, Extremity, Pivot, SWING_SPEED, slot_index,
        slot_label, slot_path,
    };
}

pub mod document {
    #[cfg(feature = "internal")]
    pub use crate::document::is_unknown_key;
    #[cfg(feature = "internal")]
    pub use crate::document::unknown_keys;
    #[cfg(feature = "internal")]
    pub use crate::document::unknown_keys_in;
    pub use crate::document::{
        BUILTIN, Bone, Choice, ClipSource, Cue, CueKind, Fix, Ground, GroundKind, Keys, MANNEQUIN, Rig, SavedCamera,
        Scene, fix_of, match_shapes, rebind, same_value, to_value, unique_name, value_at,
    };
}

pub mod error {
    pub use crate::error::InFile;
}

pub mod face {
    pub use crate::features::face::{
        Asks, BLINK, BoneOffset, Driver, EYES, Expression, ExpressionKind, FIRST_EMOTION, FIRST_LOOK, Face, FaceScene,
        FaceShape, Pauses, Region, SILENCE, Scope, ShapeWeight, VISEMES, VrmOverride, cues_of, face_shape_keys,
        resolve_shapes, undotted, viseme_slot,
    };
}

pub mod files {
    pub use crate::files::{MAX_FILE_BYTES, folder_of, read};
}

pub mod frame {
    pub use crate::frame::{Bound, Playable, Stages, Subject, angles_of, rotation_of};
}

pub mod gaze {
    pub use crate::features::gaze::{Gaze, TorsoPose};
}

pub mod gestures {
    pub use crate::features::gestures::{Gesture, GestureChannel, MAX_CHANNELS};
}

pub mod ghost {
    pub use crate::features::grip::ghost::idle_pose;
}

#[cfg(feature = "gltf")]
pub mod gltf {
    pub use crate::gltf::{Document, Writer, import};
}

pub mod grip {
    #[cfg(feature = "poser")]
    pub use crate::features::grip::Fit;
    #[cfg(feature = "poser")]
    pub use crate::features::grip::Fitter;
    #[cfg(feature = "poser")]
    pub use crate::features::grip::FitterParts;
    #[cfg(feature = "poser")]
    pub use crate::features::grip::HandSkin;
    #[cfg(feature = "poser")]
    pub use crate::features::grip::Region;
    #[cfg(feature = "poser")]
    pub use crate::features::grip::Solid;
    #[cfg(feature = "poser")]
    pub use crate::features::grip::TOUCH;
    #[cfg(feature = "poser")]
    pub use crate::features::grip::Triangle;
    #[cfg(feature = "poser")]
    pub use crate::features::grip::fit_automatically;
    #[cfg(feature = "poser")]
    pub use crate::features::grip::fit_collider;
    pub use crate::features::grip::{
        Capsules, Closing, Collider, ColliderShape, Distance, Grip, GripHand, GripMode, Hand, HandPose, HandShape,
        HandSpec, IdlePose, Moved, Place, Posable, Poser, Poses, PositionMode, RotationMode, SCENERY_LAYER, Turns,
        Tweak, finger_gap, limits_of, tip_gap, within_limits,
    };
}

pub mod hold {
    pub use crate::features::hold::{Effector, HoldSlot, HoldSource, OverReach, SolverMode, SwivelReference};
}

pub mod json {
    pub use crate::json::{decode, has_comments, lines_of, read_values};
}

pub mod layers {
    pub use crate::features::layers::{
        BoundLayers, EntryKind, EntrySource, EntryTouch, HoldTheRest, Layer, LayerCondition, LayerEntry, LayerSet,
        LayerTarget, LayerTest, LayerValue, Layers, LayersScene, MaterialProperty, OwnLayer, OwnState, OwnTransition,
        OwnTree, OwnTreeChild, Parameter, ParameterKind, Playing, Property, Rank, SourceMode, TouchBall, TouchMode,
        Voice, WriteDefaults, material_start,
    };
}

#[cfg(feature = "gltf")]
pub mod limits {
    pub use crate::gltf::limits::{
        MAX_CLIP_SECONDS, MAX_DECODED_BYTES, MAX_DEPTH, MAX_NODES, MAX_SHAPES, MAX_VERTICES,
    };
}

pub mod math {
    pub use crate::model::math::{
        Bounds, about, across, along_segment, angle_about, angle_between, angle_of, arc, facing, seen_from,
        twist_about, unit,
    };
}

pub mod model {
    pub use crate::model::{
        Alpha, Channel, Character, Clip, FINGERS, Finger, Humanoid, Interpolation, LANES, Material, MaterialValues,
        Mesh, MorphDelta, Node, Part, Pose, Posed, Role, SIDES, Shape, Sided, Skeleton, Texture, Track, Trs,
        find_shapes, frame_times, keep_signs_continuous, material_key, shape_key, shape_keys,
    };
}

pub mod motion {
    pub use crate::motion::{MAX_ARM_SPACE, STANDING};
}

pub mod overrides {
    pub use crate::features::overrides::{JointOverride, Override, freedoms_of};
}

#[cfg(feature = "internal")]
pub mod project {
    pub use crate::project::{
        Checkpoint, Extras, Finding, Flaw, KeepGoing, Library, MODEL_ENDINGS, Model, Preview, Project, RIG_SUFFIX,
        RigFile, STEP, Saved, Stamp, Trace, absolute, bake, call, export_holding, fit_stairs, is_rig_path,
        is_same_file, resolve, stamp_of, stem_of, surface_matrix, walk, write, write_all,
    };
}

pub mod reach {
    pub use crate::features::reach::{REACH_SLOTS, ReachSlot};
}

#[cfg(feature = "setup")]
pub mod setup {
    pub use crate::setup::{Mapping, SetupReport, auto_setup, map_roles};
}

pub mod solve {
    pub use crate::solve::{AimJob, Goal, Limb, Plane, Ramp, TwoBone};
}
